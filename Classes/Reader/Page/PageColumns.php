<?php

declare(strict_types=1);

namespace DevMcp\Reader\Page;

use DevMcp\Bridge\Database\Connections;
use DevMcp\Bridge\Database\Dialect;
use DevMcp\Context\Memo;
use Symfony\Component\DependencyInjection\Attribute\Autowire;
use TYPO3\CMS\Core\Cache\Frontend\FrontendInterface;
use TYPO3\CMS\Core\Database\Schema\Information\TableInfo;

/**
 * For the rootline of a subpage, core has Doctrine inspect the table `pages`, which takes as long as the rest of a call.
 *
 * @internal
 */
final readonly class PageColumns
{
    public function __construct(
        private Connections $connections,
        private Memo $memo,
        #[Autowire(service: 'cache.runtime')]
        private FrontendInterface $cache,
    ) {}

    /**
     * Gives core what an earlier child has found, if the table is still the same.
     */
    public function recall(): void
    {
        // Early releases of 13.4 lack it.
        if (!class_exists(TableInfo::class)) {
            return;
        }
        $connection = $this->connections->forTable('pages');
        $information = $connection->getSchemaInformation();
        $entry = (new \ReflectionProperty($information, 'connectionIdentifier'))->getValue($information) . '-tableinfo-pages';
        if (!$this->cache->has($entry)) {
            $definition = $connection->fetchAllNumeric(match (Dialect::of($connection)) {
                Dialect::Sqlite => "SELECT sql FROM sqlite_master WHERE tbl_name = 'pages'",
                Dialect::Mysql => 'SHOW FULL COLUMNS FROM pages',
                Dialect::Postgresql => 'SELECT attname, atttypid, atttypmod, attnotnull, adbin FROM pg_attribute'
                    . " LEFT JOIN pg_attrdef ON adrelid = attrelid AND adnum = attnum WHERE attrelid = 'pages'::regclass ORDER BY attnum",
            });
            $this->cache->set($entry, $this->memo->get([self::class, $definition], static fn(): TableInfo => $information->getTableInfo('pages')));
        }
    }
}
