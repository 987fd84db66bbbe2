"""The guides, the prompts and server_scope, with no TYPO3 at all."""

import json

import pytest

from harness.client import column, records, size


def prompt(server, **arguments):
    return server.request("prompts/get", {"name": "commit_message", "arguments": arguments})["result"]["messages"][0]["content"]["text"]


def prompts(server):
    return [each["name"] for each in server.request("prompts/list")["result"]["prompts"]]


def test_guides_are_given_for_both_majors_and_marked(bare):
    server = bare()
    answer = server.call("task_guide", task="add an Extbase plugin")
    assert answer["versions"] == [13, 14] and {"13", "14", "13, 14"} == set(column(answer["steps"], "versions"))
    review = server.call("commit_message_guide", summary="deprecate the old way", keyword="!!!task", issue="#12", workflow="core")
    assert review["draft"] == "[!!!][TASK] Deprecate the old way\n\nResolves: #12"
    assert column(review["diagnostics"], "code") == ["deprecation-breaking", "releases-missing", "changelog"]
    assert "not installed" in server.error("icon_lookup", query="trash")
    instructions = server.server_info["instructions"]
    assert len(instructions) < 1_000 and all(word in instructions[:512] for word in ["English", "icon_lookup", "project_check"])


@pytest.mark.parametrize("modern", [False, True])
def test_the_prompt_rejoins_what_a_client_has_split(bare, modern):
    server = bare(modern=modern)
    assert "[BUGFIX] Fix the link\n\nResolves: #7\n" in prompt(server, summary="fix the link", keyword="bugfix", workflow="project", issue="7")
    assert 'arrived: "Fix the link".\n' in prompt(server, summary="Fix", keyword="the", workflow="link")
    assert 'arrived: "Add task queue"' in prompt(server, summary="Add", keyword="task", workflow="queue")
    assert "may have dropped" in prompt(server, summary="Fix", keyword="a", workflow="broken", issue="link")
    assert server.request("prompts/get", {"name": "commit_message"})["error"]["code"] == -32602


def test_feedback_exists_only_when_it_is_switched_on(bare, tmp_path):
    server = bare()
    assert prompts(server) == ["commit_message"] and "feedback_record" not in server.tools()
    assert "error" in server.request("prompts/get", {"name": "debrief"})
    server = bare(env={"DEV_MCP_FEEDBACK_DIR": "notes/mcp"})
    assert prompts(server) == ["commit_message", "debrief"] and "feedback_record" in str(server.request("prompts/get", {"name": "debrief"})["result"])
    files = {server.call("feedback_record", observation='Too "long"', tool="../x")["file"] for _ in range(2)}
    assert len(files) == 2 and all(json.loads((tmp_path / file).read_text())["observation"] == 'Too "long"' for file in files)
    assert "at most" in server.error("feedback_record", observation="x" * 30_000)


def test_excluded_tools_are_gone_and_named(bare):
    server = bare(env={"DEV_MCP_EXCLUDE_TOOLS": " Flush_Cache, task_guide,tca_shema"})
    assert not {"flush_cache", "task_guide"} & set(server.tools()) and server.result("task_guide", task="x")["isError"]
    assert 'names "tca_shema", but there is no such tool' in server.stderr()
    scope = server.call("server_scope")
    assert records(scope["leftOut"])[0] == {"tools": "flush_cache, task_guide", "reason": "DEV_MCP_EXCLUDE_TOOLS"}
    assert "not installed" in scope["boot"] and size(scope) < 2_000
