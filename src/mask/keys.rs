//! Tells from a key's last words whether its value is a secret: `deeplApiKey` is one, `passwordPolicy` is not.

use serde_json::Value;

/// Secret as the end of a word, as in `dbpassword`.
const ENDINGS: &[&str] = &[
    "password",
    "passwords",
    "passwd",
    "passwort",
    "passphrase",
    "secret",
    "secrets",
    "token",
    "apikey",
    "privatekey",
    "secretkey",
    "accesskey",
    "authkey",
    "encryptionkey",
    "licensekey",
    "credential",
    "credentials",
];
const WORDS: &[&str] = &["pass", "pwd", "pw", "salt", "pepper", "authorization", "bearer"];
/// What makes a "key" a secret one, unlike an extension key or a sorting key.
const KINDS_OF_KEY: &[&str] = &[
    "api",
    "app",
    "access",
    "account",
    "admin",
    "auth",
    "client",
    "consumer",
    "crypto",
    "decryption",
    "encryption",
    "hmac",
    "jwt",
    "licence",
    "license",
    "master",
    "private",
    "secret",
    "server",
    "shared",
    "signature",
    "signing",
    "subscription",
    "webhook",
];
const PAIRS: &[(&str, &str)] =
    &[("ses", "id"), ("ses", "data"), ("session", "id"), ("session", "data"), ("forgot", "hash")];
/// Words after the telling one that only say which of several it is.
const QUALIFIERS: &[&str] = &[
    "live",
    "test",
    "prod",
    "production",
    "dev",
    "development",
    "stage",
    "staging",
    "sandbox",
    "old",
    "new",
    "plain",
    "value",
    "hash",
    "hashed",
    "base",
    "v",
];

pub fn is_secret_key(key: &str) -> bool {
    // A class name that ends in "Password" is a key in many registries.
    if key.contains('\\') {
        return false;
    }
    let words = words(key);
    let mut words = words.as_slice();
    while let [rest @ .., last] = words {
        let before = rest.last().map_or("", String::as_str);
        // TypoScript's stdWrap has this property.
        if (before, last.as_str()) == ("split", "token") {
            return false;
        }
        if ENDINGS.iter().any(|ending| last.ends_with(ending))
            || WORDS.contains(&last.as_str())
            || (["key", "keys"].contains(&last.as_str()) && KINDS_OF_KEY.contains(&before))
            || PAIRS.contains(&(before, last))
            || (last == "mfa" && before != "require")
        {
            return true;
        }
        if !QUALIFIERS.contains(&last.as_str()) {
            return false;
        }
        words = rest;
    }
    false
}

/// Whether all that stands under the key is secret.
pub(super) fn guards(key: &str, value: &Value) -> bool {
    match value {
        // One secret is flat. A tree under such a key, like the password policy `secretToken`, holds settings.
        Value::Object(fields) => is_secret_key(key) && (key.ends_with('s') || !fields.values().any(Value::is_object)),
        // Guzzle's `auth` option holds a user and a password.
        _ => is_secret_key(key) || key.eq_ignore_ascii_case("auth"),
    }
}

fn words(key: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut before = ' ';
    for letter in key.chars() {
        match words.last_mut() {
            _ if !letter.is_ascii_alphabetic() => {}
            Some(word)
                if before.is_ascii_alphabetic() && !(before.is_ascii_lowercase() && letter.is_ascii_uppercase()) =>
            {
                word.push(letter.to_ascii_lowercase());
            }
            _ => words.push(letter.to_ascii_lowercase().into()),
        }
        before = letter;
    }
    words
}
