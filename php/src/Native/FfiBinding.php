<?php

declare(strict_types=1);

namespace DevMcp\Runtime\Native;

use DevMcp\Runtime\Package;

/**
 * @internal
 */
final readonly class FfiBinding implements Binding
{
    private \FFI $library;

    public function __construct(string $file)
    {
        $this->library = \FFI::cdef((string) file_get_contents(Package::path('php/devmcp.h')), $file);
    }

    public function version(): string
    {
        return $this->call('devmcp_version');
    }

    public function invoke(string $function, string $arguments): string
    {
        $reply = $this->call('devmcp_invoke', $function, $arguments);
        try {
            return \FFI::string($reply);
        } finally {
            $this->call('devmcp_free', $reply);
        }
    }

    private function call(string $function, mixed ...$arguments): mixed
    {
        return $this->library->{$function}(...$arguments);
    }
}
