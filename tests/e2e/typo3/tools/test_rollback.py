"""records_write has undone a dry run or a failed batch by the time that it replies."""

import hashlib

from harness.site import PACKAGE

WRITE = {"DEV_MCP_ALLOW_WRITE": "1"}
# A hook that keeps a statement, and with it the connection, and that nests a transaction of its own.
HOOK = """<?php
final class AcmeUntidyHook {
    public static $kept;
    public function processDatamap_afterAllOperations($handler) {
        $connection = (new TYPO3\\CMS\\Core\\Database\\ConnectionPool())->getConnectionForTable('tt_content');
        self::$kept = $connection->executeQuery('SELECT uid FROM tt_content');
        $connection->beginTransaction();
        match ($handler->datamap['tt_content'][3]['header'] ?? '') {
            'throw' => throw new RuntimeException('Untidy'), 'exit' => exit(), 'fatal' => str_repeat('x', 1 << 40), default => null,
        };
    }
}
$GLOBALS['TYPO3_CONF_VARS']['SC_OPTIONS']['t3lib/class.t3lib_tcemain.php']['processDatamapClass'][] = AcmeUntidyHook::class;
"""


def state(site):
    database = site.database
    return {file.name: hashlib.sha256(file.read_bytes()).hexdigest() for file in database.parent.glob(f"{database.name}*")}


def large(count):
    return {f"NEW{number}": {"pid": 2, "CType": "html", "bodytext": "x" * 15_000} for number in range(count)}


def test_the_database_file_is_as_it_was_when_the_reply_comes(site):
    site.append(f"{PACKAGE}/ext_localconf.php", HOOK.removeprefix("<?php"))
    # SQLite does not journal the free pages that it reuses, so a rollback alone would not restore these.
    site.sql("INSERT INTO tt_content (pid, bodytext) VALUES (-9, ?)", "y" * 3_000_000)
    site.sql("DELETE FROM tt_content WHERE pid = -9")
    server, before = site.serve(env=WRITE), state(site)

    assert not server.result("records_write", data={"tt_content": large(200)}, dryRun=True).get("isError")
    assert state(site) == before
    for header, is_dry, cause in [("throw", True, "Untidy"), ("throw", False, "Untidy"), ("exit", False, "exit()"), ("fatal", True, "memory")]:
        assert cause in server.error("records_write", data={"tt_content": {"3": {"header": header}}}, dryRun=is_dry)
        assert state(site) == before, (header, is_dry)

    refusal = server.error("records_write", data={"tt_content": {f"NEW{number}": {"pid": 2} for number in range(200)}}, commands={"pages": {"3": {"delete": 1}}})
    assert "201 records" in refusal and "at most 200" in refusal and state(site) == before

    server.call("records_write", data={"tt_content": {"3": {"header": "Kept"}}})
    assert site.sql("SELECT header FROM tt_content WHERE uid = 3") == [("Kept",)]
