//! The log, on standard error.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub(super) enum LogFormat {
    Text,
    Json,
}

pub(super) fn warnings_only() {
    start(LevelFilter::WARN, LogFormat::Text);
}

/// Only the first call counts.
pub(super) fn start(level: LevelFilter, format: LogFormat) {
    // Libraries are held to errors: at other levels they may print headers, and so tokens and keys.
    let filter = Targets::new()
        .with_default(level.min(LevelFilter::ERROR))
        .with_target(env!("CARGO_CRATE_NAME"), level);
    let lines = tracing_subscriber::fmt::layer()
        .with_writer(io::stderr)
        .with_target(false)
        .log_internal_errors(false);
    let has_color = io::stderr().is_terminal() && std::env::var_os("NO_COLOR").is_none();
    let lines = if format == LogFormat::Json {
        lines.json().flatten_event(true).boxed()
    } else {
        lines.with_ansi(has_color).boxed()
    };
    drop(tracing_subscriber::registry().with(lines).with(filter).try_init());
    std::panic::set_hook(Box::new(|panic| tracing::error!(cause = panic.to_string(), "panic")));
}
