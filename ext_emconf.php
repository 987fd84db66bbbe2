<?php

$EM_CONF[$_EXTKEY] = [
    'title' => 'Dev MCP',
    'description' => 'An MCP server that lets coding agents ask the running TYPO3 installation. For development only.',
    'category' => 'misc',
    'state' => 'beta',
    'version' => '0.1.0',
    'constraints' => [
        'depends' => ['php' => '8.2.0-8.5.99', 'typo3' => '13.4.0-14.99.99'],
        'conflicts' => ['dev_mcp' => ''],
    ],
];
