<?php

declare(strict_types=1);

namespace DevMcp\Context;

/**
 * The caller may not do this, or anything.
 *
 * @internal
 */
final class Refusal extends \RuntimeException {}
