//! The prompts. They need no TYPO3.

use rmcp::{
    ErrorData,
    model::{GetPromptResult, JsonObject, Prompt},
};
use serde_json::{Value, from_value, json};

use crate::commit::{self, Request};

const COMMIT_ARGUMENTS: [(&str, &str); 4] = [
    ("summary", "What the commit does"),
    ("keyword", "BUGFIX, FEATURE, TASK, DOCS or SECURITY"),
    ("workflow", "project or core"),
    ("issue", "The number of the issue that it resolves"),
];
const DEBRIEF: &str = "Look back over this session's use of the typo3-dev-mcp tools. For each case where an answer was \
    wrong, missing or too large, or where you had to find something elsewhere, call feedback_record once. In \
    \"observation\" say what you asked, what came back, and what you had to find elsewhere and where. Name the \"tool\", \
    and add a \"suggestion\" if you have one. Leave out secrets and personal data. If all went well, record nothing and say so.";

pub fn list(with_feedback: bool) -> Vec<Prompt> {
    let arguments = COMMIT_ARGUMENTS
        .map(|(name, about)| json!({ "name": name, "description": about, "required": name == "summary" }));
    let commit = json!({ "name": "commit_message", "description": "Drafts a commit message by TYPO3's rules.", "arguments": arguments });
    let debrief = json!({ "name": "debrief", "description": "Records where the tools fell short in this session." });
    [commit].into_iter().chain(with_feedback.then_some(debrief)).flat_map(from_value).collect()
}

pub fn get(name: &str, arguments: &JsonObject, with_feedback: bool) -> Result<GetPromptResult, ErrorData> {
    let text = match name {
        "commit_message" => commit_message(arguments),
        "debrief" if with_feedback => Ok(DEBRIEF.to_owned()),
        _ => Err("There is no such prompt.".to_owned()),
    };
    let text = text.map_err(|message| ErrorData::invalid_params(message, None))?;
    from_value(json!({ "resultType": "complete", "messages": [{ "role": "user", "content": { "type": "text", "text": text } }] }))
        .map_err(|error| ErrorData::internal_error(error.to_string(), None))
}

fn commit_message(arguments: &JsonObject) -> Result<String, String> {
    let mut values = COMMIT_ARGUMENTS.map(|(name, _)| {
        let text = arguments
            .get(name)
            .filter(|value| !value.is_null())
            .map(|value| value.as_str().map_or(value.to_string(), str::to_owned));
        text.map(|text| text.trim().to_owned()).filter(|text| !text.is_empty())
    });
    let was_full = rejoin(&mut values) == COMMIT_ARGUMENTS.len();
    let [summary, keyword, workflow, issue] = values;
    let arrived = summary.clone().ok_or("The prompt needs a summary.")?;
    let review = commit::review(&Request { summary, keyword, workflow, issue, ..Request::default() })
        .map_err(|error| error.to_string())?;
    let diagnostics: String =
        review.diagnostics.iter().map(|each| format!("- {}: {}\n", each.level, each.message)).collect();
    let doubt = if was_full {
        " The client split it into words and may have dropped the rest: ask me if it looks cut."
    } else {
        ""
    };
    Ok(format!(
        "Write the commit message for the current changes. The summary that arrived: {}.{doubt}\n\nThe draft:\n\n{}\n\n{diagnostics}\
         Add a body that says why, and check the whole with commit_message_guide.",
        Value::from(arrived),
        review.draft
    ))
}

/// Some clients spread the typed words over the arguments. All up to the last that cannot be its argument go back
/// to the summary. Returns how many that were.
fn rejoin(values: &mut [Option<String>; 4]) -> usize {
    let can_be: [fn(&str) -> bool; 4] = [
        |_| true,
        commit::is_keyword,
        |word| ["project", "core"].contains(&word.to_lowercase().as_str()),
        |word| word.split(',').all(|number| number.trim().trim_start_matches('#').parse::<u32>().is_ok()),
    ];
    let last = (0..values.len()).rfind(|&at| values[at].as_deref().is_some_and(|value| !can_be[at](value)));
    let Some(last) = last else { return 0 };
    let words: Vec<_> = values[..=last].iter_mut().filter_map(Option::take).collect();
    values[0] = Some(words.join(" "));
    words.len()
}
