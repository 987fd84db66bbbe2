<?php

declare(strict_types=1);

namespace DevMcp\Host\Command;

use DevMcp\Runtime\Package;
use DevMcp\Runtime\Process\Php;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;
use TYPO3\CMS\Core\Core\Environment;

/**
 * Becomes `devmcp serve`, so that the server holds nothing of the TYPO3 that started it.
 *
 * @internal
 */
final class ServeCommand extends Command
{
    protected function configure(): void
    {
        $this->addOption('user', null, InputOption::VALUE_REQUIRED, 'Act as this backend user: a uid or username');
        $this->addOption('scopes', null, InputOption::VALUE_REQUIRED, 'Only these of reference, content, write and system');
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        // What the site's configuration has printed so far must not reach the client.
        while (ob_get_level() > 0) {
            fwrite(STDERR, (string) ob_get_clean());
        }
        $given = array_filter(['user' => $input->getOption('user'), 'scopes' => $input->getOption('scopes')], is_string(...));
        $options = array_map(static fn(string $name, string $value): string => "--$name=$value", array_keys($given), $given);
        Php::replaceProcess([Package::path('php/bin/devmcp'), 'serve', ...$options, '--project=' . Environment::getProjectPath()]);
    }
}
