//! Shell scripts around a command, for clients that start it in another folder than the project's.
//!
//! The paths are arguments of a script, so no character in them can become code. An entry is recognised by its script,
//! so a script that has been released must stay known here. A changed one gets the next number.

/// Goes up to the folder whose client file, `$0`, names us. Without one it stays where it is.
const UPWARDS: &str = concat!(
    r#": devmcp-start-1; cd "$(until grep -qs typo3-dev-mcp "$0"; do [ . -ef / ] && exit; cd -P .. || exit; done; pwd)"; "#,
    r#"exec "$@""#,
);
/// Goes to the folder `$0`, for a program with an absolute path.
const IN_FOLDER: &str = r#"cd "$0" && PATH="${1%/*}:$PATH:/usr/local/bin" exec "$@""#;
/// The same for a program whose path is not known. A desktop application's PATH lacks the package managers' folders.
const IN_FOLDER_SEARCHING: &str = concat!(
    r#": devmcp-start-1; cd "$0" && "#,
    r#"PATH="$PATH:/usr/local/bin:/opt/homebrew/bin:/home/linuxbrew/.linuxbrew/bin" exec "$@""#,
);

pub fn upwards(client_file: &str, command: Vec<String>) -> Vec<String> {
    wrap(UPWARDS, client_file, command)
}

pub fn in_folder(folder: &str, command: Vec<String>) -> Vec<String> {
    wrap(if command[0].contains('/') { IN_FOLDER } else { IN_FOLDER_SEARCHING }, folder, command)
}

/// In the folder of the client's file, the search upwards does nothing.
pub fn without_upwards(command: &[String]) -> &[String] {
    unwrap(command, &[UPWARDS]).map_or(command, |(_, inner)| inner)
}

/// The folder and the command that [`in_folder`] was given.
pub fn folder_and_command(command: &[String]) -> Option<(&str, &[String])> {
    unwrap(command, &[IN_FOLDER, IN_FOLDER_SEARCHING])
}

fn wrap(script: &str, argument: &str, command: Vec<String>) -> Vec<String> {
    ["/bin/sh", "-c", script, argument].map(str::to_owned).into_iter().chain(command).collect()
}

fn unwrap<'a>(command: &'a [String], scripts: &[&str]) -> Option<(&'a str, &'a [String])> {
    match command {
        [_, _, script, argument, inner @ ..] if scripts.contains(&script.as_str()) => Some((argument, inner)),
        _ => None,
    }
}
