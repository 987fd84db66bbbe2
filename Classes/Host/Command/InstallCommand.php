<?php

declare(strict_types=1);

namespace DevMcp\Host\Command;

use DevMcp\Runtime\Cli\Setup;
use DevMcp\Runtime\Package;
use DevMcp\Runtime\Process\Php;
use Symfony\Component\Console\Command\Command;
use Symfony\Component\Console\Input\InputInterface;
use Symfony\Component\Console\Input\InputOption;
use Symfony\Component\Console\Output\OutputInterface;
use TYPO3\CMS\Core\Core\Environment;

/**
 * Becomes `devmcp install`.
 *
 * @internal
 */
final class InstallCommand extends Command
{
    protected function configure(): void
    {
        foreach (Setup::INSTALL_OPTIONS as $name => $help) {
            $mode = str_ends_with($name, '=') ? InputOption::VALUE_REQUIRED | InputOption::VALUE_IS_ARRAY : InputOption::VALUE_NONE;
            $this->addOption(rtrim($name, '='), null, $mode, $help);
        }
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $words = $input->isInteractive() ? [] : ['--no-interaction'];
        foreach (array_keys(Setup::INSTALL_OPTIONS) as $name) {
            foreach (array_filter((array) $input->getOption(rtrim($name, '='))) as $value) {
                $words[] = $value === true ? "--$name" : "--$name$value";
            }
        }
        Php::replaceProcess([Package::path('php/bin/devmcp'), 'install', ...$words, '--project=' . Environment::getProjectPath()]);
    }
}
