<?php

declare(strict_types=1);

// Unpacks a zip into the classic installation in the working directory, through the extension manager's own classes.
// Usage: php extension_manager.php ZIP upload|download

use Psr\Http\Message\ResponseInterface;
use TYPO3\CMS\Core\Core\Bootstrap;
use TYPO3\CMS\Core\Core\SystemEnvironmentBuilder;
use TYPO3\CMS\Core\Http\Response;
use TYPO3\CMS\Core\Http\Stream;
use TYPO3\CMS\Core\Localization\LanguageServiceFactory;
use TYPO3\CMS\Core\Package\PackageManager;
use TYPO3\CMS\Core\Service\Archive\ZipService;
use TYPO3\CMS\Core\Service\OpcodeCacheService;
use TYPO3\CMS\Extensionmanager\Remote\TerExtensionRemote;
use TYPO3\CMS\Extensionmanager\Utility\EmConfUtility;
use TYPO3\CMS\Extensionmanager\Utility\FileHandlingUtility;

/** Writes the file that the TER makes of an upload: its files as one serialized array. */
function writeT3x(string $zip, string $t3x): void
{
    $archive = new ZipArchive();
    $archive->open($zip);
    $files = [];
    for ($index = 0; $index < $archive->count(); $index++) {
        $name = $archive->getNameIndex($index);
        if (!str_ends_with($name, '/')) {
            $files[$name] = ['name' => $name, 'content' => $archive->getFromIndex($index)];
        }
    }
    $_EXTKEY = 'devmcp';
    require "zip://$zip#ext_emconf.php";
    $content = serialize(['extKey' => $_EXTKEY, 'EM_CONF' => $EM_CONF[$_EXTKEY], 'FILES' => $files]);
    file_put_contents($t3x, md5($content) . ':gzcompress:' . gzcompress($content));
}

[, $zip, $way] = $argv;
if ($way === 'download') {
    // The TER's work does not count against the site's memory.
    $limit = ini_set('memory_limit', '-1');
    writeT3x($zip, '../devmcp.t3x');
    ini_set('memory_limit', $limit);
    memory_reset_peak_usage();
}

$_SERVER['argv'] = [getcwd() . '/typo3/sysext/core/bin/typo3'];
$loader = require '../typo3_src/vendor/autoload.php';
SystemEnvironmentBuilder::run(4, SystemEnvironmentBuilder::REQUESTTYPE_CLI);
$container = Bootstrap::init($loader);
$files = new FileHandlingUtility(
    $container->get(PackageManager::class),
    new EmConfUtility(),
    new OpcodeCacheService(),
    new ZipService(),
    $container->get(LanguageServiceFactory::class),
);

if ($way === 'upload') {
    $files->unzipExtensionFromFile($zip, 'devmcp');
} else {
    $ter = new class ('ter') extends TerExtensionRemote {
        protected function downloadFile(string $remotePath): ResponseInterface
        {
            return new Response(new Stream('../devmcp.t3x', 'r'));
        }
    };
    $ter->downloadExtension('devmcp', '0.1.0', $files);
}
printf("Peak memory: %d MB\n", memory_get_peak_usage(true) >> 20);
