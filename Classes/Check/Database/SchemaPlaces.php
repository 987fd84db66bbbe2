<?php

declare(strict_types=1);

namespace DevMcp\Check\Database;

use DevMcp\Bridge\Tca\TcaKey;
use DevMcp\Check\Scope;
use DevMcp\Context\Location;
use DevMcp\Reader\Tca\TcaOrigins;

/**
 * Where the project asks for a table or a column.
 *
 * @internal
 */
final readonly class SchemaPlaces
{
    public function __construct(private TcaOrigins $origins) {}

    /**
     * @param list<Declaration> $declarations
     * @return Location|null null if it is asked for outside the scope, as by an extension of others
     */
    public function locate(TcaKey $key, array $declarations, Scope $scope): ?Location
    {
        $file = $this->origins->addingFile($key);
        if ($file !== null && $scope->coversFile($file)) {
            return $this->origins->definitionOf($key);
        }
        $name = $key->name === '' ? $key->table : "$key->table.$key->name";
        foreach ($declarations as $declaration) {
            if ($declaration->name === $name) {
                return $declaration->at;
            }
        }

        return null;
    }
}
