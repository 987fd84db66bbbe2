<?php

declare(strict_types=1);

namespace DevMcp\Bridge\Tca;

/**
 * One outdated setting that core has reported while it migrated the TCA.
 *
 * @internal
 */
final readonly class Migration
{
    /**
     * @param string $sentence what core says of it
     * @param string|null $option the outdated setting, if it is known
     */
    public function __construct(public string $sentence, public TcaKey $key, public ?string $option) {}
}
