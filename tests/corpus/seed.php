<?php

declare(strict_types=1);

// Gives each package that has sets a site with all of them, so that their TypoScript is compiled. Run it in the site's folder.

use Symfony\Component\Yaml\Yaml;
use TYPO3\CMS\Core\Core\Bootstrap;
use TYPO3\CMS\Core\Core\SystemEnvironmentBuilder;
use TYPO3\CMS\Core\Database\ConnectionPool;
use TYPO3\CMS\Core\Package\PackageManager;

$classLoader = require 'vendor/autoload.php';
SystemEnvironmentBuilder::run(1, SystemEnvironmentBuilder::REQUESTTYPE_CLI);
$container = Bootstrap::init($classLoader);
$pool = $container->get(ConnectionPool::class);

$themes = ['bootstrap_package', 'theme_camino', 'blog'];
$setsBySite = [];
foreach ($container->get(PackageManager::class)->getActivePackages() as $key => $package) {
    $isOfCore = str_starts_with($package->getValueFromComposerManifest('name'), 'typo3/cms-') && $key !== 'styleguide';
    foreach (glob($package->getPackagePath() . 'Configuration/Sets/*/config.yaml') as $file) {
        $setsBySite[$isOfCore ? 'core' : $key][] = Yaml::parseFile($file)['name'];
    }
}
unset($setsBySite['site_package']);
foreach ($setsBySite as $key => $sets) {
    $pages = $pool->getConnectionForTable('pages');
    $pages->insert('pages', ['pid' => 0, 'title' => $key, 'slug' => '/', 'is_siteroot' => 1, 'doktype' => 1]);
    $root = (int) $pages->lastInsertId();
    $pool->getConnectionForTable('tt_content')->insert('tt_content', ['pid' => $root, 'CType' => 'text', 'header' => $key]);
    mkdir("config/sites/$key");
    file_put_contents("config/sites/$key/config.yaml", Yaml::dump([
        'rootPageId' => $root,
        'base' => "/$key/",
        // Whatever is no theme needs a page and content elements around it.
        'dependencies' => in_array($key, $themes, true) ? $sets : ['acme/main', ...$sets],
        'languages' => [['languageId' => 0, 'title' => 'English', 'base' => '/', 'locale' => 'C.UTF-8']],
    ], 4));
}
