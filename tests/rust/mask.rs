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
        "deeplKey",
        "passwordSmtp",
        "tokenForApi",
        "GOOGLE_MAPS_KEY",
        "API_SECRET",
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
        "passwordReset",
        "labelKey",
        "policyForPassword",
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

#[test]
fn where_the_key_leaves_it_open_the_value_decides() {
    let random = "f63c02c5-a1b7-4e0d";
    let mut secret = json!({
        "acmeKey": random, "passwordCrm": random, "slackWebhookUrl": "https://chat.example.com/a/b",
        "proxy": "me:pa/ss@proxy:8080",
    });
    let readable = json!({
        "acmeKey": "news_pi1", "extensionKey": "t3_2024_theme", "cacheKey": random, "key": random, "webhookTimeout": "5",
        "passwordPolicy": "default", "labelKey": "login.password.2fa", "mail": "mailto:me@example.com",
    });
    let mut shown = readable.clone();
    Masker::new(vec![]).by_key(&mut secret);
    Masker::new(vec![]).by_key(&mut shown);
    let expected = json!({
        "acmeKey": MASKED, "passwordCrm": MASKED, "slackWebhookUrl": MASKED, "proxy": format!("{MASKED}@proxy:8080"),
    });
    assert_eq!((secret, shown), (expected, readable));
}

/// `§` stands for the secret.
const NOTATIONS: &[&str] = &[
    "https://maps.example.com/js?key=§&v=3",
    "<a href=\"/x?v=3&amp;sig=§\">",
    "Sent Authorization: Bearer § to the API",
    "{\"Authorization\":[\"Basic §\"]}",
    "array ( 'user' => 'me', 'password' => '§', )",
    "Array\n(\n    [password] => §\n)",
    "[\"apiKey\"]=>\n  string(9) \"§\"",
    "{\"body\":\"{\\\"token\\\":\\\"§\\\"}\"}",
    "Login failed, password: §",
    "public const API_SECRET = '§';",
    "plugin.tx_acme {\r\n  deeplKey = §\r\n  # old.password = §\r\n}",
    "acme.privateKey (\n§\n)\nacme.title = Shown",
    "a:2:{s:4:\"user\";s:2:\"me\";s:12:\"access_token\";s:9:\"§\";}",
    "<field index=\"settings.apiKey\">\n <value index=\"vDEF\">§</value></field>",
    "<password>§</password>",
    "X-Auth-Token: § sent",
    "cfg password = § used",
    "Cookie: be_typo_user=§; lang=de",
    "a.password=§",
    "b.apiKey := §",
    "-----BEGIN PRIVATE KEY-----§-----END PRIVATE KEY-----",
    "POST https://hooks.slack.com/§ failed",
    "syntax error, unexpected single-quoted string \"§\", expecting \"]\"",
    "syntax error, unexpected string content \"§\"",
];

#[test]
fn a_secret_is_masked_in_every_notation_wherever_it_stands() {
    for_seeds(20, |rng| {
        let secret: String = (0..8).map(|_| rng.alphanumeric()).chain(['7']).collect();
        let lead = "é ".repeat(rng.usize(..4)) + "\n";
        for notation in NOTATIONS {
            let masked = Masker::new(vec![]).free_text(&(lead.clone() + &notation.replace('§', &secret)));
            assert_eq!(masked, lead.clone() + &notation.replace('§', MASKED));
        }
    });
}

#[test]
fn a_password_may_hold_a_slash_and_a_parse_error_a_whole_line() {
    for (text, masked) in [
        ("http://me:pa/ss@proxy", "http://#@proxy"),
        ("http://me:12/34@proxy:8080", "http://#@proxy:8080"),
        ("Malformed at line 2 (near \"apiKey: 'a b\").", "Malformed at line 2 (near \"#\")."),
    ] {
        assert_eq!(Masker::new(vec![]).text(text), masked.replace('#', MASKED));
    }
}

#[test]
fn what_only_looks_like_a_secret_stays() {
    for text in [
        "<f:translate key=\"password.forgot\"/> key=login.password",
        "'password' => 'LLL:EXT:acme/locallang.xlf:password', 'token' => ''",
        "acme.apiKey = {$acme.apiKey}\npasswordPolicy = default\nsplit.token = pagets__",
        "acme.apiKey: None of the site's sets defines it.",
        "<a href=\"/x?token=\" title=\"a\">https://host:8080/a@b.png</a>",
        "<field index=\"settings.extensionKey\"><value index=\"vDEF\">news</value></field>",
        "Invalid token: expired\nUnexpected token: \"}\"\nshowForgotPassword = 1\n_LOCAL_LANG.de.password = Kennwort",
        "Send a Bearer token. Unexpected at line 2 (near \"base: [\").",
        "syntax error, unexpected identifier \"oops\", expecting \";\"",
    ] {
        assert_eq!(Masker::new(vec![]).free_text(text), text);
    }
}

#[test]
fn a_doubtful_key_hides_its_own_value_and_nothing_else() {
    let mut settings = json!({"dbPasswordReadonly": "frontend", "clientSecretDe": "Sommer-Regen!", "auth": "frontend"});
    let mut secrets = Secrets::default();
    secrets.learn(&settings);
    Masker::new(secrets.values()).by_key(&mut settings);
    assert_eq!(settings, json!({"dbPasswordReadonly": MASKED, "clientSecretDe": MASKED, "auth": "frontend"}));
    assert_eq!(Masker::new(vec![]).free_text("a.password=two words"), format!("a.password={MASKED}"));
}

#[test]
fn the_name_in_one_cell_tells_what_the_value_in_another_is() {
    let columns = ["entry_key", "entry_value"].map(String::from);
    for (name, shown) in [("formProtectionSessionToken:1", MASKED), ("lastRun", "s:3:\"abc\";")] {
        let mut row = [json!(name), json!("s:3:\"abc\";")];
        Masker::new(vec![]).row(&columns, &mut row, 100);
        assert_eq!(row, [json!(name), json!(shown)]);
    }
}

#[test]
fn any_text_around_a_key_is_safe_to_mask() {
    for_seeds(2000, |rng| {
        let key = ["password", "?key", "token\";s:9:\"", "<secret>"][rng.usize(..4)];
        let (before, after) = (any_text(rng, 12), any_text(rng, 12));
        let masked = Masker::new(vec![]).free_text(&format!("{before}{key}{after}"));
        assert!(masked.contains(MASKED) || masked == format!("{before}{key}{after}"));
    });
}
