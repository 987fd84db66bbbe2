//! What agents read about the tools. It gives no advice on TYPO3 and no "call this first": both raise an agent's cost.

use anyhow::{Result, bail};

pub const FILE: &str = ".ai/guidelines/typo3.md";
/// What agents read by themselves. Of several that are links to one file, the first decides what it holds.
pub const READERS: [&str; 3] = ["AGENTS.md", "CLAUDE.md", "GEMINI.md"];
const START: &str = "<!-- typo3-dev-mcp:guidelines:start -->";
const END: &str = "<!-- typo3-dev-mcp:guidelines:end -->";
const GIST_CHARACTERS: usize = 80;

/// `tools` are names with descriptions.
pub fn compose(tools: &[(String, String)], under_ddev: bool) -> String {
    let mut text = "# TYPO3\n\nThe MCP server typo3-dev-mcp answers from the running installation:\n\n".to_owned();
    for (name, description) in tools {
        text += &format!("- `{name}`: {}\n", gist(description));
    }
    text + if under_ddev {
        "\nThis project runs in DDEV: run PHP, Composer and `typo3` through `ddev exec`.\n"
    } else {
        ""
    }
}

/// Whether this package or the one that it replaces wrote the file.
pub fn is_generated(text: &str) -> bool {
    text.trim().is_empty() || text.contains("typo3-dev-mcp") || text.contains("`tca_schema`")
}

/// The document with this text between our markers, or without them.
pub fn with_block(document: &str, text: Option<&str>) -> Result<String> {
    let block = text.map(|text| format!("{START}\n{}\n{END}\n", text.trim_end())).unwrap_or_default();
    let (mut result, mut open, mut placed, mut fenced) = (String::new(), None, false, false);
    for (number, line) in (1..).zip(document.split_inclusive('\n')) {
        fenced ^= open.is_none() && line.trim_start().starts_with("```");
        match (line.trim(), open) {
            (START, None) if !fenced => open = Some(number),
            (START, Some(_)) => break,
            (END, Some(_)) => {
                if text.is_none() && result.ends_with("\n\n") {
                    result.pop();
                }
                result += if placed { "" } else { &block };
                (open, placed) = (None, true);
            }
            (_, None) => result += line,
            (_, Some(_)) => {}
        }
    }
    if let Some(number) = open {
        bail!("line {number}: this start marker has no end marker. Add {END} where our text ends, or delete the line");
    }
    if placed || text.is_none() {
        return Ok(result);
    }
    if fenced {
        bail!("a code block in it is never closed");
    }
    Ok(match document {
        "" => block,
        _ => format!("{document}{}\n{block}", if document.ends_with('\n') { "" } else { "\n" }),
    })
}

/// The first clause, on one line.
fn gist(description: &str) -> String {
    let line = description.split_whitespace().collect::<Vec<_>>().join(" ");
    let end = [". ", ": ", ", with ", ", or ", "; "]
        .iter()
        .filter_map(|mark| line.find(mark))
        .filter(|at| *at >= 10)
        .min()
        .unwrap_or(line.len());
    let clause = line[..end].trim_end_matches('.');
    match clause.char_indices().nth(GIST_CHARACTERS) {
        Some((cut, _)) => format!("{} …", clause[..cut].rsplit_once(' ').map_or(&clause[..cut], |(words, _)| words)),
        None => clause.to_owned(),
    }
}
