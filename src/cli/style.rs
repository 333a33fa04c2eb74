//! Colour and progress, which only a terminal gets.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};
use std::time::Duration;

use anstream::{AutoStream, ColorChoice, StripStream};
use anstyle::{AnsiColor, Style};
use indicatif::{ProgressBar, ProgressStyle};
use unicode_width::UnicodeWidthStr;

pub(super) const STRONG: Style = Style::new().bold();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const TILE: Style = AnsiColor::Cyan.on_default().bold();
pub(super) const GOOD: Style = AnsiColor::Green.on_default();
pub(super) const BAD: Style = AnsiColor::Red.on_default().bold();
pub(super) const ODD: Style = AnsiColor::Yellow.on_default().bold();

/// Standard output, buffered. It is not locked, because `mcp` writes to it from other threads.
pub(super) fn stdout() -> impl Write {
    let buffered =
        |inner: Box<dyn Write>| -> Box<dyn Write> { Box::new(BufWriter::with_capacity(64 << 10, inner)) };
    buffered(match AutoStream::choice(&io::stdout()) {
        // Stripping writes a piece at a time, which would cost a system call for every line.
        ColorChoice::Never => Box::new(StripStream::new(buffered(Box::new(io::stdout())))),
        _ => Box::new(anstream::stdout()),
    })
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn say(line: impl Display) {
    drop(writeln!(anstream::stderr(), "{line}"));
}

pub(super) fn warn(message: impl Display) {
    say(format_args!("{ODD}warning:{ODD:#} {message}"));
}

pub(super) fn error(message: impl Display) {
    say(format_args!("{BAD}error:{BAD:#} {message}"));
}

/// The text with spaces after it, to fill so many columns of a terminal.
pub(super) fn padded(text: &str, columns: usize) -> String {
    text.to_owned() + &" ".repeat(columns.saturating_sub(text.width()))
}

pub(super) fn widest<'a>(texts: impl IntoIterator<Item = &'a String>) -> usize {
    texts.into_iter().map(|text| text.width()).max().unwrap_or(0)
}

/// A line on standard error that clears itself, with a bar if the `total` is known.
pub(super) fn progress(total: Option<u64>) -> ProgressBar {
    let (progress, template) = match total {
        Some(total) => (ProgressBar::new(total), "{bar:30} {percent:>3}%  {msg}  {eta} left"),
        None => (ProgressBar::new_spinner(), "{spinner} {elapsed}  {msg}"),
    };
    ProgressStyle::with_template(template).into_iter().for_each(|style| progress.set_style(style));
    if !progress.is_hidden() {
        progress.enable_steady_tick(Duration::from_millis(120));
    }
    progress
}
