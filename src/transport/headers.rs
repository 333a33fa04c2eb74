//! What a request's headers say about its call.

use std::time::{Duration, Instant};

use axum::http::{HeaderMap, header};

use crate::api::{CallError, Cause};
use crate::error::quote;
use crate::service::{Caller, Trace};

pub(super) fn text<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    headers.get(name)?.to_str().ok()
}

/// Whether the request is gRPC or gRPC-Web.
pub(super) fn is_grpc(headers: &HeaderMap) -> bool {
    headers.get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"application/grpc"))
}

/// Reads `grpc-encoding` or `content-encoding`.
pub(super) fn is_gzip(headers: &HeaderMap, name: &str) -> Result<bool, CallError> {
    let Some(encoding) = text(headers, name) else { return Ok(false) };
    match &*encoding.to_ascii_lowercase() {
        "gzip" | "x-gzip" => Ok(true),
        "br" | "compress" | "deflate" | "zstd" => Err(unsupported(name, encoding)),
        // Some HTTP clients write a character set here, such as UTF-8.
        _ if name == "content-encoding" => Ok(false),
        "identity" => Ok(false),
        _ => Err(unsupported(name, encoding)),
    }
}

fn unsupported(name: &str, encoding: &str) -> CallError {
    CallError::new(Cause::ContentEncoding, format!("{name}: {} is not gzip or identity", quote(encoding)))
}

pub(super) fn caller(headers: &HeaderMap) -> Result<Caller, CallError> {
    Ok(Caller { deadline: deadline(headers)?, trace: text(headers, "traceparent").and_then(trace) })
}

/// From `grpc-timeout`, which JSON callers may send too.
fn deadline(headers: &HeaderMap) -> Result<Option<Instant>, CallError> {
    let Some(value) = headers.get("grpc-timeout") else { return Ok(None) };
    let timeout = value.to_str().ok().and_then(timeout).ok_or_else(|| {
        CallError::invalid("grpc-timeout: write a number and one of H, M, S, m, u and n, as in 5S or 500m")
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

/// Reads `traceparent` as W3C Trace Context says to. Only its four known fields can reach the log.
fn trace(header: &str) -> Option<Trace> {
    const LENGTHS: [usize; 4] = [2, 32, 16, 2];
    let fields: Vec<&str> = header.splitn(5, '-').collect();
    let &[version, trace_id, parent_id, flags, ref more @ ..] = &fields[..] else { return None };
    let is_hex = |field: &str| field.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'a'..=b'f'));
    let is_zero = |id: &str| id.bytes().all(|byte| byte == b'0');
    // A later version may add fields, and ff is never a version.
    let is_valid = fields.iter().zip(LENGTHS).all(|(field, length)| field.len() == length && is_hex(field))
        && version != "ff"
        && (version != "00" || more.is_empty())
        && !is_zero(trace_id)
        && !is_zero(parent_id);
    let is_sampled = u8::from_str_radix(flags, 16).ok()? & 1 == 1;
    is_valid.then(|| Trace { traceparent: fields[..4].join("-"), is_sampled })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_traceparent_is_read_as_its_specification_says() {
        let ids = "0af7651916cd43dd8448eb211c80319c-b7ad6b7169203331";
        let cases = [
            (format!("00-{ids}-01"), Some(true)),
            (format!("00-{ids}-02"), Some(false)),
            (format!("cc-{ids}-03-what-comes-later"), Some(true)),
            (format!("cc-{ids}-01.more"), None),
            (format!("00-{ids}-01-more"), None),
            (format!("ff-{ids}-01"), None),
            (format!("00-{}-01", ids.to_uppercase()), None),
            (format!("00-{}-b7ad6b7169203331-01", "0".repeat(32)), None),
            (format!("00-{}-{}-01", "a".repeat(32), "0".repeat(16)), None),
            (format!("00-{ids}"), None),
        ];
        for (header, is_sampled) in cases {
            let expected =
                is_sampled.map(|is_sampled| Trace { traceparent: header[..55].to_owned(), is_sampled });
            assert_eq!(trace(&header), expected, "{header}");
        }
    }
}
