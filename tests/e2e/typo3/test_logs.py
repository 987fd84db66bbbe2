import os
import time
from email.utils import formatdate

from harness.site import PACKAGE

WRITER = "TYPO3\\CMS\\Core\\Log\\Writer\\FileWriter"
LOGGER = "$logger = fn ($name) => $container->get(TYPO3\\CMS\\Core\\Log\\LogManager::class)->getLogger($name);"


def line(message, when=0, level="ERROR"):
    date = formatdate(time.time() + when).replace("-0000", "+0000")
    return f'{date} [{level}] request="abc" component="acme": '.encode() + message + b" \n"


def messages(answer):
    return [entry["message"] for entry in answer["entries"]]


def test_the_configured_writers_are_followed_and_repeats_grouped(site):
    site.configure({"LOG/Shop/writerConfiguration": {"info": {WRITER: {"logFile": str(site.root / "var/log/shop.txt")}}}})
    site.ask_typo3(LOGGER + """$logger('Other')->warning('First'); sleep(1); $logger('Shop')->info('Sold {n}', ['n' => 3]); sleep(1);
        foreach ([1, 2, 3] as $n) $logger('Other')->error("Two\\nlines caf\\xE9", ['try' => $n]);""")
    server = site.serve()
    answer = server.call("read_log_entries")
    assert messages(answer) == ["Two\nlines caf�", "Sold 3", "First"] and answer["entries"][0]["count"] == 3
    assert messages(server.call("read_log_entries", level="warning")) == ["Two\nlines caf�", "First"]
    assert messages(server.call("read_log_entries", search="SOLD")) == ["Sold 3"]
    assert [messages(page) for page in server.pages("read_log_entries", n=1)] == [[message] for message in messages(answer)]
    assert server.call("read_log_entries", full=True)["entries"][1]["context"] == '{"n":3}'
    assert "switched off" in server.call("read_log_entries", source="deprecations")["note"]

    site.configure({f"LOG/TYPO3/CMS/deprecations/writerConfiguration/notice/{WRITER}/disabled": False})
    site.ask_typo3("trigger_error('Going away.', E_USER_DEPRECATED);")
    assert "Going away." in messages(server.call("read_log_entries", source="deprecations"))[0]


def test_last_error_of_a_real_request_has_the_projects_frame_first(site, server):
    listener = f"{PACKAGE}/Classes/EventListener/AddTeaserStyles.php"
    site.replace(listener, "if ($event->isInline()", "\\TYPO3\\CMS\\Core\\Utility\\GeneralUtility::makeInstance('');\nif ($event->isInline()")
    os.utime(site.root / listener, (time.time() - 5,) * 2)
    assert server.call("last_error")["found"] is False
    site.configure({"SYS/displayErrors": 1})
    time.sleep(1)
    with site.web_server() as fetch:
        assert fetch("/")[0] == 500
    answer = server.call("last_error")
    assert "$className must be a non empty string" in answer["error"]["message"]
    assert answer["error"]["at"].startswith("vendor/typo3/cms-core/Classes/Utility/GeneralUtility.php:")
    assert site.line_of(listener, "makeInstance") in answer["error"]["frames"][0]
    assert answer["age"].endswith(" s") and answer["filesChangedSince"] is False
    time.sleep(1.1)
    site.append(listener, "// Edited.")
    assert server.call("last_error")["changedFiles"] == [listener]


def test_sys_log_has_its_placeholders_filled(site, server):
    site.sql("DELETE FROM sys_log")
    insert = "INSERT INTO sys_log (tstamp, level, error, details, log_data) VALUES (?, ?, ?, ?, ?)"
    for number in range(450):
        site.sql(insert, 1_700_000_000, "info", 0, "Saved {table}:{uid}", f'{{"table": "pages", "uid": {number}}}')
    site.sql(insert, 1_700_000_001, "info", 1, "User %s is 100%% wrong", '["ann"]')
    found = [message for page in server.pages("read_log_entries", source="syslog", n=500) for message in messages(page)]
    assert found == ["User ann is 100% wrong"] + [f"Saved pages:{number}" for number in reversed(range(450))]
    assert messages(server.call("read_log_entries", source="syslog", level="error")) == ["User ann is 100% wrong"]
    assert server.call("last_error")["error"]["message"] == "User ann is 100% wrong"


def test_since_takes_an_age_or_a_date(site, server):
    site.log.write_bytes(line(b"Old", -7200) + line(b"New", -60))
    assert messages(server.call("read_log_entries", since="10m")) == ["New"]
    assert messages(server.call("read_log_entries", since="2001-01-01")) == ["New", "Old"]
    assert "such as 10m" in server.error("read_log_entries", since="01/02/2024")
    assert '"before"' in server.error("read_log_entries", before="x")


def test_a_1_gb_log_that_ends_in_a_5_mb_line(site):
    with site.log.open("wb") as log:
        log.seek(1 << 30)
        log.write(b"\n" + b"".join(line(b"Entry %d" % number) for number in range(100)) + line("😀".encode() * (5 << 18)))
    server = site.serve(env={"DEV_MCP_MEMORY_LIMIT": "256M"})
    answer = server.call("read_log_entries")
    assert messages(answer)[1:] == [f"Entry {number}" for number in range(99, 80, -1)]
    assert messages(answer)[0].startswith("😀") and "[cut, 524" in messages(answer)[0] and "�" not in messages(answer)[0]
    assert int(answer["more"]["omitted"].split()[0]) > 1 << 30
    assert "more" in server.call("read_log_entries", search="nowhere")
