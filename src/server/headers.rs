//! What a request's headers say about its call.

use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};

pub(super) fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub(super) fn is_grpc(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/grpc"))
}

/// From `grpc-timeout`, which JSON callers may send too.
pub(crate) fn deadline(headers: &HeaderMap) -> Option<Instant> {
    let timeout = text(headers, "grpc-timeout")?;
    let (digits, unit) = timeout.split_at_checked(timeout.len().checked_sub(1)?)?;
    let unit = match unit {
        "H" => Duration::from_secs(3600),
        "M" => Duration::from_secs(60),
        "S" => Duration::from_secs(1),
        "m" => Duration::from_millis(1),
        "u" => Duration::from_micros(1),
        "n" => Duration::from_nanos(1),
        _ => return None,
    };
    Instant::now().checked_add(unit * digits.parse().ok()?)
}

/// The W3C trace context, if it is well formed, so that nothing else reaches the log through it.
pub(crate) fn traceparent(headers: &HeaderMap) -> Option<String> {
    let value = text(headers, "traceparent")?;
    let is_hex = |part: &str| part.bytes().all(|byte| byte.is_ascii_hexdigit());
    (value.split('-').map(str::len).eq([2, 32, 16, 2]) && value.split('-').all(is_hex))
        .then(|| value.to_owned())
}
