<?php

$EM_CONF[$_EXTKEY] = [
    'title' => 'Dev MCP',
    'description' => 'An MCP server that lets coding agents ask the running TYPO3 installation. For development only.',
    'category' => 'misc',
    'state' => 'beta',
    'version' => '0.1.0',
    'constraints' => [
        // A range cannot have a gap, so only composer.json can leave out 14.0 to 14.2.
        'depends' => [
            'php' => '8.2.0-8.5.99',
            'typo3' => '13.4.15-14.99.99',
            'backend' => '13.4.15-14.99.99',
            'fluid' => '13.4.15-14.99.99',
            'frontend' => '13.4.15-14.99.99',
            'install' => '13.4.15-14.99.99',
        ],
        'conflicts' => ['dev_mcp' => ''],
    ],
];
