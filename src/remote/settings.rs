//! The `remote:` key of a dictionary's settings.
//!
//! The URL and the headers may hold keys, so no message here repeats either.

use std::fmt;
use std::net::IpAddr;
use std::time::Duration;

use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use reqwest::Url;
use reqwest::header::{HeaderMap, HeaderName, HeaderValue};
use sha2::{Digest, Sha256};

use super::quota::Quota;
use super::retention::Retention;
use super::word_path::WordPath;
use crate::error::quote;
use crate::text;
use crate::yaml::{Node, Reader, Value};

/// A settings file may come with a checkout or a download, so it cannot send just any variable.
const SECRET_PREFIX: &str = "TILEWALK_SECRET_";
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(5);
const MAX_TIMEOUT: Duration = Duration::from_secs(60);

/// How to ask a service about a word, how often, and how long to keep what it says.
#[derive(PartialEq)]
pub(crate) struct RemoteSettings {
    /// Names the answers in the store. It changes with whatever could change an answer.
    pub source: String,
    pub(super) url: UrlTemplate,
    pub(super) headers: HeaderMap,
    pub(super) known_word: Option<String>,
    pub(super) word_at: Vec<WordPath>,
    pub(super) timeout: Duration,
    pub(super) quota: Quota,
    pub(super) retention: Retention,
}

impl RemoteSettings {
    pub const KEYS: [&str; 9] = [
        "url",
        "headers",
        "known_word",
        "word_at",
        "timeout",
        "requests_per_minute",
        "requests_per_month",
        "remember_yes",
        "remember_no",
    ];

    pub fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        if matches!(node.value, Value::Text(_)) {
            return reader.fault(node.at, "expected a map, and found text", "put the address under `url:`");
        }
        let [url, headers, known_word, word_at, timeout, per_minute, per_month, yes, no] =
            reader.fields(node, Self::KEYS);
        let url = reader.required(node, "url", url).and_then(|url| UrlTemplate::read(reader, url));
        let headers = headers.map(|headers| read_headers(reader, headers)).unwrap_or_default();
        let known_word = known_word.and_then(|word| read_word(reader, word));
        let word_at = word_at.and_then(|paths| reader.each(paths, WordPath::read)).unwrap_or_default();
        let timeout = timeout.and_then(|span| read_timeout(reader, span)).unwrap_or(DEFAULT_TIMEOUT);
        let [per_minute, per_month] = [per_minute, per_month]
            .map(|limit| limit.and_then(|limit| reader.integer(limit, 0..=i32::MAX)).map(i64::from));
        let retention = Retention::read(reader, yes, no);

        let (url, quota) = (url?, Quota { per_minute, per_month });
        let source = fingerprint(&url, &word_at);
        Some(Self { source, url, headers, known_word, word_at, timeout, quota, retention })
    }
}

impl fmt::Debug for RemoteSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RemoteSettings").field("source", &self.source).finish_non_exhaustive()
    }
}

/// A URL with `{word}` in its path or query.
#[derive(PartialEq)]
pub(super) struct UrlTemplate {
    text: String,
    /// The scheme, host and port. Requests are counted against this.
    pub origin: String,
    pub is_loopback: bool,
}

impl UrlTemplate {
    fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        let text = read_expanded(reader, node)?;
        Self::parse(text).map_or_else(
            |why| reader.fault(node.at, why, "write it as \"https://dictionary.example/entries/{word}\""),
            Some,
        )
    }

    fn parse(text: String) -> Result<Self, String> {
        let sample = |word| {
            Url::parse(&text.replace("{word}", word)).map_err(|why| format!("this is not a URL: {why}"))
        };
        let (one, other) = (sample("a")?, sample("b")?);
        if !matches!(one.scheme(), "http" | "https") {
            return Err("the URL must start with https:// or http://".into());
        }
        if one.origin() != other.origin() {
            return Err("{word} is in the URL's host, so a player could choose who is asked".into());
        }
        if (one.path(), one.query()) == (other.path(), other.query()) {
            return Err("the URL has no {word} in its path or query".into());
        }
        let host = one.host_str().unwrap_or_default().trim_matches(['[', ']']);
        let is_loopback =
            host == "localhost" || host.parse().is_ok_and(|address: IpAddr| address.is_loopback());
        Ok(Self { origin: one.origin().ascii_serialization(), is_loopback, text })
    }

    pub fn with(&self, word: &str) -> String {
        self.text.replace("{word}", &utf8_percent_encode(word, NON_ALPHANUMERIC).to_string())
    }
}

/// Stores hold this, so how it is made must never change. It is a hash because a URL may hold a key.
fn fingerprint(url: &UrlTemplate, word_at: &[WordPath]) -> String {
    let mut hash = Sha256::new_with_prefix(&url.text);
    for path in word_at {
        hash.update("\n");
        hash.update(path.as_str());
    }
    hash.finalize()[..16].iter().map(|byte| format!("{byte:02x}")).collect()
}

fn read_headers(reader: &mut Reader, node: &Node) -> HeaderMap {
    let mut headers = HeaderMap::new();
    if !matches!(node.value, Value::Map(_)) {
        reader.reject(
            node.at,
            "expected a map of headers",
            "write it as {app_key: \"${TILEWALK_SECRET_KEY}\"}",
        );
        return headers;
    }
    for (name, key, value) in reader.entries(node) {
        let name = HeaderName::try_from(name).ok().or_else(|| {
            reader.fault(
                key.at,
                "this is not a header's name",
                "use letters, digits, - and _ before the colon",
            )
        });
        let text = read_expanded(reader, value).and_then(|text| {
            // A secret that was made with `echo` ends in a line break.
            HeaderValue::try_from(text.trim()).ok().or_else(|| {
                reader.fault(value.at, "this header holds a control character", "keep it to one line")
            })
        });
        if let (Some(name), Some(mut text)) = (name, text) {
            text.set_sensitive(true);
            if headers.try_append(name, text).is_err() {
                reader.reject(key.at, "there are too many headers", "keep those that the service needs");
            }
        }
    }
    headers
}

/// Text in which each `${NAME}` is replaced by that environment variable.
fn read_expanded(reader: &mut Reader, node: &Node) -> Option<String> {
    let mut parts = reader.text(node)?.split("${");
    let mut expanded = parts.next().map(str::to_owned);
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    for part in parts {
        let Some((name, rest)) = part.split_once('}').filter(|(name, _)| is_name(name)) else {
            return reader.fault(
                node.at,
                "`${` starts no variable's name",
                "write it as ${TILEWALK_SECRET_KEY}",
            );
        };
        if !name.starts_with(SECRET_PREFIX) {
            let message =
                format!("{} cannot be sent, as it does not start with {SECRET_PREFIX}", quote(name));
            return reader.fault(node.at, message, "rename the variable, here and in the environment");
        }
        let value = std::env::var(name).ok().filter(|value| !value.trim().is_empty()).or_else(|| {
            let message = format!("the environment variable {} is not set, or is empty", quote(name));
            reader.fault(node.at, message, "set it before the program starts")
        });
        expanded = expanded.zip(value).map(|(start, value)| start + value.trim() + rest);
    }
    expanded
}

fn read_word(reader: &mut Reader, node: &Node) -> Option<String> {
    reader.scalar(node, "a word", "use letters alone", |word| {
        text::is_word(word).then(|| text::lower_case(word).into_owned())
    })
}

fn read_timeout(reader: &mut Reader, node: &Node) -> Option<Duration> {
    reader.scalar(node, "a span of time up to 60s", "write it as 5s or 500ms", |span| {
        humantime::parse_duration(span).ok().filter(|span| !span.is_zero() && *span <= MAX_TIMEOUT)
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::yaml;

    fn read(text: &str) -> crate::Result<RemoteSettings> {
        yaml::read(text, RemoteSettings::read).into_result()
    }

    #[test]
    fn the_word_is_escaped() {
        let settings = read("url: https://dictionary.example/{word}?q={word}").unwrap();
        assert_eq!(settings.url.with("é/?"), "https://dictionary.example/%C3%A9%2F%3F?q=%C3%A9%2F%3F");
    }

    #[test]
    fn only_the_url_and_the_body_check_name_the_answers() {
        let source =
            |more: &str| read(&format!("url: https://dictionary.example/{{word}}{more}")).unwrap().source;
        assert_eq!(source(""), source("\nheaders: {key: new}\nremember_no: 1d\nrequests_per_month: 5"));
        assert_ne!(source(""), source("?language=fr"));
        assert_ne!(source(""), source("\nword_at: /word"));
    }

    #[test]
    fn faults_name_their_cause_and_repeat_no_key() {
        let url = "url: https://dictionary.example/{word}\n";
        let cases = [
            ("https://dictionary.example/{word}?key=hush".to_owned(), "under `url:`"),
            ("known_word: house".to_owned(), "`url` is missing"),
            ("url: dictionary.example/{word}?key=hush".to_owned(), "not a URL"),
            ("url: file:///hush/{word}".to_owned(), "must start with"),
            ("url: https://{word}.example/hush".to_owned(), "host"),
            ("url: https://dictionary.example/hush#{word}".to_owned(), "no {word}"),
            ("url: https://dictionary.example/{word}?hush=${".to_owned(), "no variable"),
            (format!("{url}headers: key hush"), "map of headers"),
            (format!("{url}headers: {{key hush: a}}"), "header's name"),
            (format!("{url}headers: {{key: \"hush\\nmore: a\"}}"), "control character"),
            (format!("{url}headers: {{key: \"hush${{TILEWALK_SECRET_UNSET}}\"}}"), "is not set"),
            (format!("{url}headers: {{key: \"hush${{PATH}}\"}}"), "start with TILEWALK_SECRET_"),
            ("url: https://dictionary.example/{word}?hush=${PATH}".to_owned(), "start with TILEWALK_SECRET_"),
            (format!("{url}known_word: ice cream"), "a word"),
            (format!("{url}word_at: results.word"), "starts with /"),
            (format!("{url}timeout: 2h"), "up to 60s"),
            (format!("{url}requests_per_month: -1"), "whole number"),
            (format!("{url}remember_no: never"), "forever"),
        ];
        for (text, cause) in cases {
            let message = read(&text).unwrap_err().to_string();
            assert!(message.contains(cause) && !message.contains("hush"), "{text}: {message}");
        }
    }

    #[test]
    fn debug_shows_no_key() {
        let settings = read("url: https://dictionary.example/{word}?key=hush\nheaders: {key: hush}").unwrap();
        assert!(!format!("{settings:?}").contains("hush"));
    }
}
