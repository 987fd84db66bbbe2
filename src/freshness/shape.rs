//! What of a PHP class can shape the DI container: all but the bodies of its instance methods.

use memchr::memmem;

/// Code that runs while the container is compiled, and syntax that the scan below does not follow.
const TAKEN_WHOLE: [&str; 6] =
    ["ContainerBuilder", "ContainerConfigurator", "CompilerPass", "ServiceProvider", "<<<", "?>"];

/// When in doubt, the whole code.
pub fn of(code: &[u8]) -> Vec<u8> {
    let is_special = TAKEN_WHOLE.iter().any(|sign| memmem::find(code, sign.as_bytes()).is_some());
    if is_special { None } else { without_bodies(code) }.unwrap_or_else(|| code.to_vec())
}

fn without_bodies(code: &[u8]) -> Option<Vec<u8>> {
    let (mut kept, mut member) = (Vec::new(), Vec::new());
    let (mut at, mut depth, mut is_in_body) = (0, 0_usize, false);
    while at < code.len() {
        let token = &code[at..at + token_length(&code[at..])?];
        at += token.len();
        match token {
            b"{" => {
                // The compiler calls some static methods, such as getSubscribedServices().
                is_in_body |= depth == 1 && has_word(&member, b"function") && !has_word(&member, b"static");
                depth += 1;
            }
            b"}" => {
                depth = depth.checked_sub(1)?;
                is_in_body &= depth > 1;
            }
            _ => {}
        }
        match token {
            b"{" | b"}" | b";" => member.clear(),
            [byte] => member.push(byte.to_ascii_lowercase()),
            _ => member.push(b' '),
        }
        if !is_in_body {
            kept.extend(token);
        }
    }
    (depth == 0).then_some(kept)
}

/// A comment, a string, or one byte. None if it has no end, or a string holds code with quotes of its own.
fn token_length(rest: &[u8]) -> Option<usize> {
    Some(match rest {
        [b'/', b'*', inner @ ..] => memmem::find(inner, b"*/")? + 4,
        [b'#', b'[', ..] => 1,
        [b'/', b'/', ..] | [b'#', ..] => memchr::memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
        [quote @ (b'\'' | b'"' | b'`'), ..] => {
            let mut end = 1;
            while rest.get(end)? != quote {
                end += if rest[end] == b'\\' { 2 } else { 1 };
            }
            let open = memmem::rfind(&rest[..end], b"{$").filter(|_| *quote != b'\'');
            open.is_none_or(|open| rest[open..end].contains(&b'}')).then_some(end + 1)?
        }
        _ => 1,
    })
}

/// Before the parameters, since "static" may also be the return type.
fn has_word(member: &[u8], word: &[u8]) -> bool {
    let head = memmem::find(member, b"function").map_or(member, |at| &member[..member.len().min(at + 9)]);
    head.split(|byte| !byte.is_ascii_alphanumeric() && !b"_$".contains(byte)).any(|each| each == word)
}
