<?php

declare(strict_types=1);

// Prints the cases of every rule's fixture as JSON, by code. With the argument `proofs` it prints those.

use DevMcp\Check\Catalogue;
use DevMcp\Check\Fixture\Fixture;

require dirname(__DIR__, 3) . '/php/autoload.php';

$fixtures = [];
foreach (Catalogue::definitions() as $class => $definition) {
    $fixtures[$definition->code] = in_array('proofs', $argv, true) ? Fixture::proofsOf($class) : Fixture::of($class);
}
echo json_encode($fixtures, JSON_THROW_ON_ERROR);
