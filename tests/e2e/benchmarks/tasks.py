"""Questions and faults with their answers from the fixture, and the calls that an agent who knows the tools would make."""

from harness.site import PACKAGE, SET

from .measures import json_form, tokens

SETUP = f"{SET}/setup.typoscript"
TEMPLATE = f"{PACKAGE}/Resources/Private/Templates/Content/Teaser.html"
TCA = f"{PACKAGE}/Configuration/TCA/Overrides/tt_content.php"
CHECK = [("project_check", {})]
# The question, a fault to plant, the calls, and what the last answer must hold. A pair stands for the place of that text.
TASKS = [
    ("Which values may the tone field have?", None, [("tca_schema", {"table": "tt_content", "field": "tx_acme_tone"})], ["calm", "loud"]),
    ("Which template renders a teaser?", None, [("content_elements", {"type": "acme_teaser"})], [TEMPLATE]),
    ("Where does the About page's footer come from?", None, [("page_describe", {"url": "/about"}), ("typoscript", {"pageId": 2, "search": "About Acme"})], [(SETUP, "About Acme")]),
    ("Who sets the greeting?", None, [("site_sets", {"site": "main"})], ["Welcome", "config/sites/main/settings.yaml:1"]),
    ("Why is there no table element on the page 2?", None, [("content_elements", {"type": "table", "pageId": 2})], [(f"{SET}/page.tsconfig", "addToList")]),
    ("What is the German URL of the page 2?", None, [("page_describe", {"pageId": 2})], ["/de/ueber-uns"]),
    ("Why does /draft answer 404?", None, [("page_describe", {"url": "/draft"})], ["hidden"]),
    ("Who adds the teaser's inline style?", None, [("list_events", {"event": "BeforeStylesheetsRenderingEvent"})], ["AddTeaserStyles"]),
    ("How many columns does the teaser 1 have?", None, [("flexform_schema", {"uid": 1})], ["settings.columns|2"]),
    ("Is the feature acme.teasers on?", None, [("get_config", {"path": "SYS/features/acme.teasers"})], ["true"]),
    ("What is the German text of \"Calm\"?", None, [("label_lookup", {"query": "Calm", "language": "de"})], ["Ruhig"]),
    ("Which icon is a trash can?", None, [("icon_lookup", {"query": "trash"})], ["actions-delete|"]),
    ("What replaced GeneralUtility::_GP()?", None, [("class_describe", {"name": "GeneralUtility::_GP"})], ["getQueryParams"]),
    ("What does the tool that counts teasers get injected?", None, [("service_lookup", {"query": "CountTeasersTool"})], ["ConnectionPool"]),
    ("The footer is gone", (SETUP, "30 = TEXT", "30 = TXT"), CHECK, [(SETUP, "TXT")]),
    ("The page has no content", (SETUP, "table = tt_content", "table tt_content"), CHECK, [(SETUP, "table tt")]),
    ("The greeting ignores its setting", ("config/sites/main/settings.yaml", "greeting", "greting"), CHECK, ["acme.greeting"]),
    ("Teasers show \"Oops\"", (TEMPLATE, "<h2>", '<f:render partial="Gone"/><h2>'), [("page_render", {})], [(TEMPLATE, "Gone")]),
    ("A label in the form is empty", (TCA, "'tone.calm'", "'tone.clam'"), CHECK, [(TCA, "tone.clam")]),
    ("The whole site is down", (TCA, "$labels = ", "$labels = = "), CHECK, [(TCA, "= =")]),
]


def solve(site, server):
    """The results of each task's calls."""
    for question, fault, calls, expected in TASKS:
        original = fault and site.read(fault[0])
        if fault:
            site.replace(*fault)
        results = [server.result(tool, **arguments) for tool, arguments in calls]
        text = results[-1]["text"]
        for each in expected:
            wanted = site.line_of(*each) if isinstance(each, tuple) else each
            assert wanted in text or wanted.replace(":", "|") in text, (question, text)
        if fault:
            site.write(fault[0], original)
        yield results


def costs(site, server):
    """The tokens of each task, as text and as JSON. Some clients show the model the one, some the other."""
    solved = list(solve(site, server))
    as_text = tokens("\n".join(result["text"] for result in results) for results in solved)
    as_json = tokens("\n".join(json_form(result) for result in results) for results in solved)
    return as_text, as_json


def measure(site):
    as_text, as_json = costs(site, site.serve())
    print("| Question or fault | Calls | Tokens as text | As JSON |\n|---|---|--:|--:|")
    for (question, _, calls, _), text, structured in zip(TASKS, as_text, as_json):
        print(f"| {question} | `{'`, `'.join(tool for tool, _ in calls)}` | {text} | {structured} |")
    print(f"\n{len(TASKS)} tasks, {sum(len(task[2]) for task in TASKS)} calls, {sum(as_text)} tokens as text, {sum(as_json)} as JSON")
