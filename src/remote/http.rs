//! One request to the service, and what its reply means.

use std::fmt;
use std::sync::{Arc, OnceLock};
use std::time::{Duration, SystemTime};

use reqwest::header::{DATE, HeaderMap, RETRY_AFTER};
use reqwest::{Response, StatusCode, redirect, retry};

use super::causes::with_causes;
use super::settings::RemoteSettings;
use super::tls;

const MAX_REPLY_BYTES: usize = 1 << 20;
/// A pause is stored, so one absurd header could otherwise close a dictionary for good.
const LONGEST_RETRY_AFTER: Duration = Duration::from_secs(24 * 60 * 60);

/// Why a request gave no answer. It holds nothing of the URL, the headers or the reply's body.
#[derive(Clone)]
pub(super) enum RequestFault {
    Timeout,
    Network(String),
    Status { status: StatusCode, retry_after: Option<Duration> },
    Oversized,
    NotJson,
    LacksKnownWord,
    HasNonWord,
}

impl RequestFault {
    pub fn retry_after(&self) -> Option<Duration> {
        if let Self::Status { retry_after, .. } = self { *retry_after } else { None }
    }

    /// Whether the service was reached, and said something other than yes.
    pub fn is_reply(&self) -> bool {
        matches!(self, Self::Status { .. } | Self::NotJson)
    }

    pub fn concerns_every_word(&self) -> bool {
        matches!(self, Self::Status { status, retry_after }
            if retry_after.is_some() || matches!(status.as_u16(), 401 | 429))
    }

    /// A 403 may refuse the key, or only a word that the plan does not cover.
    pub fn may_refuse_one_word(&self) -> bool {
        matches!(self, Self::Status { status: StatusCode::FORBIDDEN, retry_after: None })
    }

    pub fn label(&self) -> &'static str {
        match self {
            Self::Timeout => "timeout",
            Self::Network(_) => "network",
            Self::Status { status, .. } => match status.as_u16() {
                401 | 403 => "denied",
                429 => "throttled",
                _ => "bad_status",
            },
            Self::Oversized | Self::NotJson | Self::LacksKnownWord | Self::HasNonWord => "bad_reply",
        }
    }
}

impl From<reqwest::Error> for RequestFault {
    fn from(error: reqwest::Error) -> Self {
        if error.is_timeout() { Self::Timeout } else { Self::Network(with_causes(&error.without_url())) }
    }
}

impl fmt::Display for RequestFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Timeout => write!(f, "it did not answer within `timeout`"),
            Self::Network(cause) => write!(f, "{cause}"),
            Self::Status { status, .. } if status.is_redirection() => {
                write!(f, "it answered {status}, and redirects are not followed; correct `url`")
            }
            Self::Status { status, .. } => write!(f, "it answered {status}"),
            Self::Oversized => write!(f, "its reply is longer than {MAX_REPLY_BYTES} bytes"),
            Self::NotJson => write!(f, "its reply is not JSON, which `word_at` needs"),
            Self::LacksKnownWord => {
                write!(f, "it said no to a word that it should have; check `url`, `known_word` and `word_at`")
            }
            Self::HasNonWord => write!(f, "it said yes to a non-word; check `url`, or set `word_at`"),
        }
    }
}

pub(super) struct HttpClient {
    settings: Arc<RemoteSettings>,
    /// Made on first use, because it reads the system's certificates.
    http: OnceLock<Result<reqwest::Client, RequestFault>>,
}

impl HttpClient {
    pub fn new(settings: Arc<RemoteSettings>) -> Self {
        Self { settings, http: OnceLock::new() }
    }

    /// Whether the service has `word`.
    pub async fn ask(&self, word: &str) -> Result<bool, RequestFault> {
        let RemoteSettings { url, headers, word_at, .. } = &*self.settings;
        let http = self.http.get_or_init(|| self.build()).clone()?;
        let response = http.get(url.with(word)).headers(headers.clone()).send().await?;
        let status = response.status();
        if !matches!(status, StatusCode::OK | StatusCode::NOT_FOUND) {
            return Err(RequestFault::Status { status, retry_after: retry_after(response.headers()) });
        }
        let body = read_body(response).await?;
        if status == StatusCode::NOT_FOUND || word_at.is_empty() {
            return Ok(status == StatusCode::OK);
        }
        let reply = serde_json::from_slice(&body).map_err(|_| RequestFault::NotJson)?;
        Ok(word_at.iter().any(|path| path.finds(word, &reply)))
    }

    fn build(&self) -> Result<reqwest::Client, RequestFault> {
        let builder = reqwest::Client::builder()
            .tls_backend_preconfigured(
                tls::builder().with_root_certificates(tls::system_roots()).with_no_client_auth(),
            )
            .user_agent(concat!("tilewalk/", env!("CARGO_PKG_VERSION")))
            .timeout(self.settings.timeout)
            // A redirect could carry the keys to another host, and both it and a retry would be
            // requests that the quota never counted.
            .redirect(redirect::Policy::none())
            .retry(retry::never());
        // A proxy's loopback is not this machine's, and it would see the keys of a plain request.
        Ok(if self.settings.url.is_loopback { builder.no_proxy() } else { builder }.build()?)
    }
}

async fn read_body(mut response: Response) -> Result<Vec<u8>, RequestFault> {
    let mut body = Vec::new();
    while let Some(chunk) = response.chunk().await? {
        if body.len() + chunk.len() > MAX_REPLY_BYTES {
            return Err(RequestFault::Oversized);
        }
        body.extend_from_slice(&chunk);
    }
    Ok(body)
}

/// `Retry-After` is a number of seconds, or a date by the service's own clock.
fn retry_after(headers: &HeaderMap) -> Option<Duration> {
    let text = |name| headers.get(name)?.to_str().ok();
    let date = |name| httpdate::parse_http_date(text(name)?).ok();
    let wait = match text(RETRY_AFTER)?.parse() {
        Ok(seconds) => Duration::from_secs(seconds),
        Err(_) => date(RETRY_AFTER)?.duration_since(date(DATE).unwrap_or_else(SystemTime::now)).ok()?,
    };
    Some(wait.min(LONGEST_RETRY_AFTER))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn retry_after_is_seconds_or_a_date() {
        let cases = [
            ("120", Some(120)),
            ("Sun, 06 Nov 1994 08:51:00 GMT", Some(90)),
            ("Sun, 06 Nov 1994 08:00:00 GMT", None),
            ("18446744073709551615", Some(86_400)),
            ("-1", None),
            ("soon", None),
        ];
        for (text, seconds) in cases {
            let headers = [(RETRY_AFTER, text), (DATE, "Sun, 06 Nov 1994 08:49:30 GMT")];
            let headers = headers.into_iter().map(|(name, text)| (name, text.parse().unwrap())).collect();
            assert_eq!(retry_after(&headers), seconds.map(Duration::from_secs), "{text}");
        }
    }
}
