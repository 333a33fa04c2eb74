//! Reads options' values, and gathers their faults so that all are reported at once.

use std::time::Duration;

use super::Failure;
use crate::error::{ensure, quote};
use crate::{Error, Result};

/// The faults found in the options so far.
#[derive(Debug, Default)]
pub(crate) struct Checked(Vec<String>);

impl Checked {
    pub fn add(&mut self, option: &str, fault: Error) {
        self.0.push(fault.within(option).to_string());
    }

    pub fn value<T: Default>(&mut self, option: &str, outcome: Result<T>) -> T {
        self.optional(option, outcome.map(Some)).unwrap_or_default()
    }

    pub fn optional<T>(&mut self, option: &str, outcome: Result<Option<T>>) -> Option<T> {
        outcome.map_err(|fault| self.add(option, fault)).ok().flatten()
    }

    pub fn each<T>(&mut self, option: &str, texts: &[String], read: fn(&str) -> Result<T>) -> Vec<T> {
        texts.iter().filter_map(|text| self.optional(option, read(text).map(Some))).collect()
    }

    pub(super) fn finish(self) -> Result<(), Failure> {
        if self.0.is_empty() { Ok(()) } else { Err(Failure::BadInput(self.0)) }
    }
}

pub(crate) fn positive(text: &str) -> Result<usize> {
    up_to(i32::MAX as usize, text)
}

pub(super) fn up_to(most: usize, text: &str) -> Result<usize> {
    let number = text.trim().parse().ok().filter(|number| (1..=most).contains(number));
    number.ok_or_else(|| Error::invalid(format!("{} is not a whole number from 1 to {most}", quote(text))))
}

/// A bare number is seconds.
pub(crate) fn duration(text: &str) -> Result<Duration> {
    const YEAR: Duration = Duration::from_secs(366 * 24 * 3600);
    let seconds = text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let span = seconds.or_else(|| humantime::parse_duration(text).ok()).filter(|&span| span <= YEAR);
    span.ok_or_else(|| {
        Error::invalid(format!("{} is not a span of up to a year, such as 500ms, 30s or 5m", quote(text)))
    })
}

pub(crate) fn positive_duration(text: &str) -> Result<Duration> {
    let span = duration(text)?;
    ensure!(!span.is_zero(), "it must be more than zero");
    Ok(span)
}
