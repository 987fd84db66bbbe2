<?php

declare(strict_types=1);

namespace DevMcp\Runtime;

/**
 * A failure whose message is all that the reader needs: the cause and the next step.
 *
 * @internal
 */
class Failure extends \RuntimeException {}
