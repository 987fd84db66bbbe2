use devmcp::mask::{MASKED, Masker, Secrets, is_secret_key};
use serde_json::json;

use crate::{any_text, for_seeds};

#[test]
fn keys_tell_secrets_by_their_last_words() {
    for key in [
        "password",
        "deeplApiKey",
        "APIKey",
        "transport_smtp_password",
        "installToolPassword",
        "DB_PASSWORD_2",
        "encryptionKey",
        "client-secret",
        "acme.stripe.secretKeyLive",
        "ses_id",
        "mfa",
        "password_reset_token",
        "felogin_forgotHash",
        "dbpassword",
    ] {
        assert!(is_secret_key(key), "{key}");
    }
    for key in [
        "passwordPolicy",
        "passwordHashing",
        "extensionKey",
        "key",
        "tokenLifetime",
        "bypass",
        "cHash",
        "requireMfa",
        "A\\Password",
    ] {
        assert!(!is_secret_key(key), "{key}");
    }
}

#[test]
fn text_loses_credentials_and_hashes() {
    for (text, masked) in [
        ("smtp://me:p@ss@host:25/x", "smtp://#@host:25/x"),
        ("https://key123@sentry.example.com/1", "https://#@sentry.example.com/1"),
        ("redis://:pw@host", "redis://#@host"),
        (r#""mysql:\/\/me:pw@db""#, r#""mysql:\/\/#@db""#),
        ("ssh://git@host/a https://host/a@b me@example.com", "ssh://git@host/a https://host/a@b me@example.com"),
        ("is $argon2i$v=19$m=65536,t=16,p=1$c2FsdA$aGFzaA.", "is #."),
        ("$2y$12$abcdefghijklmnopqrstuvABCDEFGHIJKLMNOPQRSTUVWXYZ01234 costs $5", "# costs $5"),
        (
            r#"{"user":"a","apiKey":"b\"c","url":"/x?token=d&id=1"}"#,
            r##"{"user":"a","apiKey":"#","url":"/x?token=#&id=1"}"##,
        ),
        ("mysql:host=db;password=db", "mysql:host=db;password=#"),
    ] {
        assert_eq!(Masker::new(vec![]).free_text(text), masked.replace('#', MASKED));
    }
}

#[test]
fn configuration_is_masked_by_key_but_shows_what_is_unset() {
    let mut value = json!({"a": {"password": "db", "token": "", "secret": false, "user": "db"}, "auth": ["me", "pw"], "credentials": {"x": {"y": 1}}});
    Masker::new(vec![]).by_key(&mut value);
    assert_eq!(
        value,
        json!({"a": {"password": MASKED, "token": "", "secret": false, "user": "db"}, "auth": [MASKED, MASKED], "credentials": {"x": {"y": MASKED}}})
    );
}

#[test]
fn short_and_ordinary_values_go_by_key_only() {
    let mut secrets = Secrets::default();
    secrets.learn(
        &json!({"password": "db", "adminPassword": "password", "apiKey": "%env(API_KEY)%", "sitename": "A long name"}),
    );
    assert_eq!(secrets.values(), [""; 0]);
}

#[test]
fn no_part_of_a_known_secret_survives_masking_and_cutting() {
    for_seeds(300, |rng| {
        let secret = format!("QQQQ{}QQQQ", any_text(rng, 12));
        let mut secrets = Secrets::default();
        secrets.learn(&json!({"deep": [{"apiKey": secret, "password": "QQQQQQQQQQ"}]}));
        let masker = Masker::new(secrets.values());
        let spelt = if rng.bool() { json!(secret).to_string() } else { secret };
        let text = any_text(rng, 80) + &spelt + &any_text(rng, 80);
        let mut row = [json!(text)];
        masker.row(&["title".into()], &mut row, rng.usize(40..200));
        let mut result = json!({&text: [text]});
        masker.everywhere(&mut result);
        assert!(!format!("{}{result}", row[0]).contains('Q'));
    });
}
