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
            $takesValues = str_ends_with($name, '=');
            $mode = $takesValues ? InputOption::VALUE_REQUIRED | InputOption::VALUE_IS_ARRAY : InputOption::VALUE_NONE;
            $this->addOption(rtrim($name, '='), null, $mode, $help);
        }
    }

    protected function execute(InputInterface $input, OutputInterface $output): int
    {
        $words = ['install', ...$this->optionsOf($input), '--project=' . Environment::getProjectPath()];
        Php::replaceProcess([Package::path('php/bin/devmcp'), ...$words]);
    }

    /**
     * @return list<string>
     */
    private function optionsOf(InputInterface $input): array
    {
        $options = $input->isInteractive() ? [] : ['--no-interaction'];
        foreach (array_keys(Setup::INSTALL_OPTIONS) as $declaration) {
            $name = rtrim($declaration, '=');
            $given = $input->getOption($name);
            if ($given === true) {
                $options[] = "--$name";
            }
            if (is_array($given)) {
                foreach (array_filter($given) as $value) {
                    $options[] = "--$name=$value";
                }
            }
        }
        return $options;
    }
}
