//! Reads options' values, for clap, which repeats the value beside the message.

use std::time::Duration;

use crate::error::ensure;
use crate::{Error, Result};

pub(super) fn positive(text: &str) -> Result<usize> {
    up_to::<{ i32::MAX as usize }>(text)
}

pub(super) fn up_to<const MOST: usize>(text: &str) -> Result<usize> {
    let number = text.trim().parse().ok().filter(|number| (1..=MOST).contains(number));
    number.ok_or_else(|| Error::invalid(format!("it is not a whole number from 1 to {MOST}")))
}

pub(super) fn memory_size(text: &str) -> Result<usize> {
    let bytes = bytes(text);
    ensure!((1 << 20..=1 << 50).contains(&bytes), "it is not a size of 1MiB or more, such as 400MiB or 2GiB");
    Ok(bytes.try_into().unwrap_or(usize::MAX))
}

pub(super) fn input_size(text: &str) -> Result<usize> {
    let bytes = bytes(text);
    ensure!(
        (1..1 << 31).contains(&bytes),
        "it is not a size from 1 to 2147483647 bytes, such as 4096 or 4MiB"
    );
    Ok(bytes as usize)
}

/// Zero if it is not a size. Units are as Kubernetes writes them, with or without a `B`.
fn bytes(text: &str) -> u64 {
    let (number, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
    let unit = match unit.trim().to_ascii_lowercase().trim_end_matches('b') {
        "" => 1.0,
        "k" => 1e3,
        "m" => 1e6,
        "g" => 1e9,
        "ki" => 1024.0,
        "mi" => 1024.0 * 1024.0,
        "gi" => 1024.0 * 1024.0 * 1024.0,
        _ => 0.0,
    };
    number.trim().parse().map_or(0, |number: f64| (number * unit) as u64)
}

/// A bare number is seconds.
pub(super) fn duration(text: &str) -> Result<Duration> {
    const YEAR: Duration = Duration::from_secs(366 * 24 * 3600);
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let span = seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|&span| span <= YEAR);
    span.ok_or_else(|| Error::invalid("it is not a span of up to a year, such as 500ms, 30s or 5m"))
}

pub(super) fn positive_duration(text: &str) -> Result<Duration> {
    let span = duration(text)?;
    ensure!(!span.is_zero(), "it must be more than zero");
    Ok(span)
}
