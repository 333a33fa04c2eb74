//! What a request's headers say about its call.

use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};
use tonic::Status;

pub(super) fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

pub(super) fn is_grpc(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/grpc"))
}

/// From `grpc-timeout`, which JSON callers may send too.
pub(crate) fn deadline(headers: &HeaderMap) -> Result<Option<Instant>, Status> {
    let Some(value) = headers.get("grpc-timeout") else { return Ok(None) };
    let timeout = value.to_str().ok().and_then(timeout).ok_or_else(|| {
        Status::invalid_argument(
            "grpc-timeout: write a number and one of H, M, S, m, u and n, as in 5S or 500m",
        )
    })?;
    Ok(Instant::now().checked_add(timeout))
}

fn timeout(written: &str) -> Option<Duration> {
    let (digits, unit) = written.split_at_checked(written.len().checked_sub(1)?)?;
    let number: u64 = digits.parse().ok()?;
    match unit {
        "H" => Some(Duration::from_secs(number.saturating_mul(3600))),
        "M" => Some(Duration::from_secs(number.saturating_mul(60))),
        "S" => Some(Duration::from_secs(number)),
        "m" => Some(Duration::from_millis(number)),
        "u" => Some(Duration::from_micros(number)),
        "n" => Some(Duration::from_nanos(number)),
        _ => None,
    }
}

/// The W3C trace context, if it is well formed, so that nothing else reaches the log through it.
pub(crate) fn traceparent(headers: &HeaderMap) -> Option<String> {
    let value = text(headers, "traceparent")?;
    let is_hex = |part: &str| part.bytes().all(|byte| byte.is_ascii_hexdigit());
    (value.split('-').map(str::len).eq([2, 32, 16, 2]) && value.split('-').all(is_hex))
        .then(|| value.to_owned())
}
