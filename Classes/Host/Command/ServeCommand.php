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
    private const OPTIONS = [
        'user' => 'Act as this backend user: a uid or username',
        'scopes' => 'Only these of reference, content, write and system',
    ];

    protected function configure(): void
    {
        foreach (self::OPTIONS as $name => $help) {
            $this->addOption($name, null, InputOption::VALUE_REQUIRED, $help);
        }
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        // What the site's configuration has printed so far must not reach the client.
        while (ob_get_level() > 0) {
            fwrite(STDERR, (string) ob_get_clean());
        }
        $words = ['serve'];
        foreach (array_keys(self::OPTIONS) as $name) {
            $value = $input->getOption($name);
            if (is_string($value)) {
                $words[] = "--$name=$value";
            }
        }
        $words[] = '--project=' . Environment::getProjectPath();
        Php::replaceProcess([Package::path('php/bin/devmcp'), ...$words]);
    }
}
