"""The keys of TypoScript and TSconfig, for key_mutations.py."""

import re

from .key_mutations import Key, Language

STATEMENT = re.compile(r"(\s*)((?:\\\.|[\w.-])+?)\s*(=<|=|:=|<|\{|\()(.*)")

# Patterns for the path above a name that the user chooses, or that a table, a field or a tag gives.
FREE_IN_SETUP = re.compile(
    r"^(|lib|styles|temp|tt_content|plugin|module)$|^styles\.content$|^lib\.tx_\w+$|^plugin\.tx_seo\.config$"
    r"|(^|\.)(settings|_LOCAL_LANG|inlineSettings|features|meta|ignoreFlexFormSettingsIfEmpty)(\.|$)"
    r"|\.(variables|include(CSS|JS)\w*|inlineLanguageLabelFiles|tags|fixAttrib|externalBlocks|remapTag|addAttributes(\.\w+)?|markers|attributes"
    r"|pageTitleProviders|recordLinks|formatToPageTypeMapping|conf|short|layout|sourceCollection|sitemaps|classes)$")
FREE_IN_TSCONFIG = re.compile(
    r"^(|TCEFORM(\.\w+)?|TCAdefaults.*|templates.*|tx_.*|RTE\..*|setup\..*)$"
    r"|\.(BackendLayouts|wizardItems|elements|tt_content_defValues|altLabels|altIcons|addItems|types|linkHandler|table|preview|items"
    r"|fieldDefinitions|searchFields|allowed|disallowed|cropVariants\b.*|enable|colors|palettes|tableDisplayOrder|disableDelete|saveDocNew"
    r"|showDuplicate|fieldToParameterMap|additionalGetParameters\b.*)$")


def statements(lines):
    """Each with its line's number, the path of its block, the line that opens that, and the match."""
    blocks, closer = [], None
    for number, line in enumerate(lines, 1):
        text, match = line.strip(), STATEMENT.match(line)
        if closer:
            closer = None if re.search(closer, text) else closer
        elif text.startswith("/*"):
            closer = None if "*/" in text else r"\*/"
        elif text.startswith("}"):
            blocks = blocks[:-1]
        elif match:
            written = tuple(re.split(r"(?<!\\)\.", match[2]))
            yield number, blocks, written, match
            if match[3] == "{":
                blocks = [*blocks, (number, written)]
            closer = r"^\)" if match[3] == "(" else None


def options_outside(free):
    def keys(file, lines):
        all_statements = [(number, blocks, sum((keys for _, keys in blocks), ()) + written, written, match)
                          for number, blocks, written, match in statements(lines)]
        with_free_keys = {path for _, _, path, _, match in all_statements if match[4].strip() in ("CASE", "LOAD_REGISTER")}
        for number, blocks, path, written, match in all_statements:
            is_free = free.search(".".join(path[:-1])) or path[:-1] in with_free_keys
            if is_free or not re.fullmatch(r"[A-Za-z_]\w+", path[-1]) or "constants" in file.lower():
                continue
            stands_alone = match[3] == "=" and len(written) == 1 and blocks and len(blocks[-1][1]) == 1
            can_move = stands_alone and not free.search(".".join(path[:-2]))
            yield Key(file, number, match.end(2) - len(path[-1]), path, blocks[-1][0] if can_move else None)

    return keys


LANGUAGES = [
    Language("TypoScript", "typoscript-key", ["Configuration/**/*.typoscript"], options_outside(FREE_IN_SETUP)),
    Language("TSconfig", "tsconfig-key", ["Configuration/**/*.tsconfig"], options_outside(FREE_IN_TSCONFIG)),
]
