<?php

declare(strict_types=1);

namespace DevMcp\Host\Worker;

use BalatD\DevMcp\Mcp\ToolInterface;
use DevMcp\Context\Files;
use DevMcp\Context\Installation;
use DevMcp\Context\Refusal;
use DevMcp\Runtime\Failure;
use DevMcp\Runtime\Package;
use DevMcp\Tool\BuiltInTool;
use DevMcp\Tool\WorksWithoutTypo3;

/**
 * Offers the built-in tools without any class of TYPO3. Those that need one give the boot error.
 *
 * @internal
 */
final readonly class RescueHost implements Host
{
    public function __construct(private Installation $installation) {}

    public function warmUp(): void {}

    public function beginCall(): void {}

    /** Nobody's rights can be read now. */
    public function signIn(string $user): never
    {
        throw new Refusal((string) $this->installation->bootError());
    }

    public function tools(): array
    {
        $tools = [];
        foreach (Files::glob(Package::path(), '/Classes/Tool/*/*Tool.php') as $file) {
            /** @var class-string<BuiltInTool> $class */
            $class = 'DevMcp\\Tool\\' . basename(dirname($file)) . '\\' . basename($file, '.php');
            $tool = is_subclass_of($class, WorksWithoutTypo3::class)
                ? $class::withoutTypo3($this->installation)
                : (new \ReflectionClass($class))->newInstanceWithoutConstructor();
            if ($tool::isOffered($this->installation)) {
                $tools[$tool->getName()] = $tool;
            }
        }
        ksort($tools);
        return $tools;
    }

    /** None, so that the rescue template starts sooner. */
    public function builtInTools(): array
    {
        return [];
    }

    public function execute(ToolInterface $tool, array $arguments): mixed
    {
        if (!$tool instanceof WorksWithoutTypo3) {
            throw new Failure($this->installation->bootError() . "\nFix it and call again. No restart is needed.");
        }

        return $tool->execute($arguments);
    }

    public function disconnect(): void {}
}
