<?php

declare(strict_types=1);

namespace DevMcp\Reader\Fluid\Node;

/**
 * A node of a template's tree: part of its content, or of an argument's value.
 *
 * @internal
 */
interface Part {}
