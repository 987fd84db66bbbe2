"""ToolInterface and the three events, as a site package uses them."""

from harness.site import PACKAGE


def test_collect_decides_what_is_announced_and_reached(site):
    site.add_tool("get_config", "'mine'")
    site.add_listener("CollectToolsEvent", """
        $event->removeTool('database_query');
        $event->removeTool('never_there');
        $event->addTool(new class ($event->getTools()['tca_schema']) implements ToolInterface {
            public function __construct(private ToolInterface $inner) {}
            public function getName(): string { return $this->inner->getName(); }
            public function getDescription(): string { return 'Wrapped'; }
            public function getInputSchema(): array { return $this->inner->getInputSchema(); }
            public function isReadOnly(): bool { return true; }
            public function execute(array $arguments): mixed { return ['first' => $this->inner->execute($arguments)['fields']['rows'][0][0]]; }
        });""")
    server = site.serve()
    tools = server.tools()
    assert "database_query" not in tools and "outputSchema" not in tools["tca_schema"] | tools["get_config"]
    assert server.reply(server.start("database_query", query="SELECT 1"))["error"]["code"] == -32602
    assert "Nearest: tca_schema" in server.reply(server.start("tca_shema"))["error"]["message"]
    assert server.result("tca_schema", table="tt_content")["structuredContent"] == {"first": "CType"}
    assert server.result("get_config")["text"] == "mine"

    site.append(f"{PACKAGE}/ext_localconf.php", "$a = ;")
    assert "does not boot" in server.error("last_error")


def test_before_and_after_wrap_every_call(site):
    site.configure({"MAIL/transport_smtp_password": "short"})
    site.add_listener("BeforeToolExecutionEvent", """
        match ($event->getArguments()['code'] ?? $event->getArguments()['table'] ?? '') {
            'veto' => throw new \\RuntimeException('Vetoed.'),
            'skip' => [$event->setArguments(['code' => 'skipped']), $event->setResult(null)],
            'change' => $event->setArguments(['code' => 'return "changed";']),
            'list' => $event->setResult([1, 2]),
            'wrong' => $event->setResult(['found' => 'maybe']),
            default => null,
        };""")
    site.add_listener("AfterToolExecutionEvent", """
        fwrite(STDERR, 'after ' . json_encode([$event->getArguments(), $event->getResult()]));
        if ($event->getTool()->getName() === 'probe') $event->setResult([$event->getArguments(), $event->getResult()]);""")
    server = site.serve()
    assert server.error("probe", code="veto") == "Vetoed."
    assert server.error("probe", code="throw new Exception('Failed.');") == "Failed."
    assert "after" not in server.stderr()
    assert server.result("probe", code="skip")["text"] == '[{"code":"skipped"},null]'
    assert server.result("probe", code="change")["text"] == '[{"code":"return \\"changed\\";"},"changed"]'
    assert server.result("tca_schema", table="list")["structuredContent"] == {"replaced": [1, 2]}
    assert server.result("tca_schema", table="wrong")["structuredContent"] == {"replaced": {"found": "maybe"}}
    server.call("get_config", path="MAIL/transport_smtp_password")
    assert '"value":"***MASKED***"' in server.stderr()


def test_schemas_are_repaired_or_their_tool_is_left_out(site):
    site.add_tool("repaired", "$arguments", """['type' => 'object', 'properties' => [
        'options' => ['type' => 'object', 'properties' => []], 'ids' => ['type' => 'array'], 'dry' => ['type' => 'boolean']]]""")
    site.add_tool("empty", schema="['type' => 'object', 'properties' => new \\stdClass()]")
    site.add_tool("hopeless", schema="['type' => 'object', 'properties' => ['a' => ['type' => 'strnig']]]")
    site.add_tool("throwing", schema="throw new \\LogicException('No schema.')")
    site.add_tool("bad name")
    server = site.serve()
    tools = server.tools()
    assert tools["repaired"]["inputSchema"]["properties"]["options"]["properties"] == {}
    assert tools["repaired"]["inputSchema"]["properties"]["ids"]["items"] == {}
    assert "empty" in tools and not {"hopeless", "throwing", "bad name"} & set(tools)
    assert all(text in server.stderr() for text in ['"hopeless" is left out', "No schema.", '"bad name" is left out'])
    assert "left out" in server.error("hopeless")
    assert server.result("repaired", options={"a": {"b": 1}}, ids="[1, 2]", dry="false")["structuredContent"] == {"options": {"a": {"b": 1}}, "ids": [1, 2], "dry": False}
    assert "required" in server.error("acme_count_teasers")


def test_the_tag_can_be_set_by_hand(site):
    site.add_tool("tagged")
    site.append(f"{PACKAGE}/Configuration/Services.yaml", "  Acme\\SitePackage\\Tooltagged:\n    autoconfigure: false\n    tags: [devmcp.tool]\n")
    assert site.serve().result("tagged")["text"] == "done"


def test_broken_bytes_arrive_as_valid_json(server):
    assert server.probe('return "caf\\xE9";') == "caf�"
    assert server.error("probe", code='throw new Exception("caf\\xE9");') == "caf�"
