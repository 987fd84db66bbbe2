"""The official SDK's client, started from a client's config file."""

import asyncio
import json
import tomllib

from mcp import Client, StdioServerParameters

SERVER = "typo3-dev-mcp"


def entry_in(file):
    text = file.read_text(encoding="utf-8-sig")
    whole = tomllib.loads(text) if file.suffix == ".toml" else json.loads(text)
    return next(servers[SERVER] for servers in whole.values() if isinstance(servers, dict) and SERVER in servers)


def command_of(entry):
    return entry["command"] if isinstance(entry["command"], list) else [entry["command"], *entry["args"]]


def assert_answers(entry, folder, **environment):
    """Asks through the very command of the entry, with the SDK's bare environment."""
    program, *arguments = command_of(entry)

    async def ask():
        async with Client(StdioServerParameters(command=program, args=arguments, cwd=folder, env=environment)) as client:
            return await client.call_tool("tca_schema", {"table": "tt_content", "field": "tx_acme_tone"})

    result = asyncio.run(ask())
    assert not result.is_error and result.structured_content["config"]["default"] == "calm", result
