<?php

declare(strict_types=1);

use DevMcp\Host\Consent\ConsentController;

return [
    'devmcp_consent' => [
        'path' => '/devmcp/consent',
        'target' => ConsentController::class . '::main',
        'redirect' => ['enable' => true, 'parameters' => ['question' => true]],
    ],
];
