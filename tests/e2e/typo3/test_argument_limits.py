"""Input past a limit gets a refusal that states it."""

import json


def test_every_argument_of_a_built_in_tool_has_a_limit(site):
    server = site.serve(env={"DEV_MCP_ALLOW_WRITE": "1", "DEV_MCP_FEEDBACK_DIR": "var/feedback"})
    tools = {name: tool for name, tool in server.tools().items() if "outputSchema" in tool}
    assert "maxBytes" not in json.dumps(tools)
    too_much = {"string": "Z" * 70_000, "array": ["Z"] * 201, "object": {"Z": "Z" * (3 << 20)}}
    for name, tool in tools.items():
        for argument, rules in tool["inputSchema"]["properties"].items():
            if rules["type"] in too_much and "enum" not in rules:
                message = server.error(name, **{argument: too_much[rules["type"]]})
                assert f'"{argument}"' in message and "at most" in message and "Z" not in message, (name, message)
    query = "SELECT 1 AS one /* */"
    assert server.call("database_query", query=query.replace("/*", "/*" + " " * ((64 << 10) - len(query))))["result"]["rows"] == [[1]]
    assert "64 KiB" in server.error("database_query", query="Z" * 70_000)
    assert server.probe(f"return strlen('{'Z' * 70_000}');") == 70_000
