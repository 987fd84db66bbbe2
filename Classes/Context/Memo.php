<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * Keeps a reader's data from one child to the next. It all goes when a watched file changes, so a key has
 * to hold only what else the data depends on, such as database rows. Never keep a whole answer here.
 *
 * @internal
 */
final readonly class Memo
{
    public function __construct(private Installation $installation) {}

    /**
     * @template T
     * @param array<mixed> $key
     * @param \Closure(): T $compute
     * @param (\Closure(T): bool)|null $isStillValid for data that knows which unwatched files it was read from
     * @return T
     */
    public function get(array $key, \Closure $compute, ?\Closure $isStillValid = null): mixed
    {
        if ($this->installation->generation === null) {
            return $compute();
        }
        $file = $this->installation->generation . '/memo-' . hash('xxh128', serialize($key));
        $kept = @file_get_contents($file);
        if ($kept !== false) {
            $value = unserialize($kept);
            if ($isStillValid === null || $isStillValid($value)) {
                return $value;
            }
        }
        $value = $compute();
        $this->write($file, serialize($value));
        return $value;
    }

    /**
     * The folder may have been deleted, and a child beside us may be reading. The draft of a killed child goes
     * with the template.
     */
    public function write(string $file, string $data): void
    {
        if ($this->installation->generation === null) {
            return;
        }
        $draft = $this->installation->generation . '/draft-' . getmypid();
        if (@file_put_contents($draft, $data) === strlen($data)) {
            @rename($draft, $file);
        }
    }

    /**
     * For the parts of a large value that most calls do not look at.
     *
     * @return \Closure(array<mixed>): ?Packed
     */
    public function packer(): \Closure
    {
        $folder = $this->installation->generation;
        if ($folder === null) {
            return static fn(array $value): null => null;
        }

        return Packed::packer("$folder/packed-" . bin2hex(random_bytes(8)));
    }
}
