//! A file with a board on each line, of any length, in constant memory.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;

use super::options::{Setup, show};
use super::runner::Runner;
use super::{Failure, style};
use crate::api::proto::BoardRef;
use crate::error::ensure;
use crate::{Error, ErrorKind, Game, Result, encoding, text};

/// Prints an answer for each board, as its line arrives. Empty lines are skipped.
///
/// `answer` is given some boards, with the index of the first. It appends the answers of as many as it likes,
/// and returns how many those are, and why the next one failed if it did.
pub(super) fn answer_each(
    path: &Path,
    setup: Setup,
    board: Option<&BoardRef>,
    out: &mut impl Write,
    answer: impl Fn(&Game, usize, &[&str], &mut Vec<u8>) -> (usize, Option<Error>),
) -> Result<(), Failure> {
    let in_file =
        |error: Error| error.within(if path == "-" { "standard input".to_owned() } else { show(path) });
    let (source, size): (Box<dyn Read>, _) = if path == "-" {
        (Box::new(io::stdin()), None)
    } else {
        let file = File::open(path).map_err(|cause| in_file(encoding::unreadable(cause)))?;
        let size = file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
        (Box::new(file), size)
    };
    let (dictionary, runner) = (setup.dictionary(), Runner::new(setup)?);
    let turn = runner.turn();
    let game = runner.engine.game(board, dictionary.as_ref(), true, &turn.budget)?.with_threads(turn.threads);
    let is_typing = size.is_none() && io::stdin().is_terminal();
    let progress = if is_typing { indicatif::ProgressBar::hidden() } else { style::progress(size) };

    let mut input = WholeLines::new(source, &runner.engine.settings.limits);
    let (mut lines_read, mut answered, mut printed) = (0, 0, Vec::new());
    while let Some(lines) = input.next().map_err(in_file)? {
        let numbered = encoding::numbered_lines(&lines).map(|(_, line)| {
            lines_read += 1;
            (lines_read, line)
        });
        let (numbers, boards): (Vec<usize>, Vec<&str>) =
            numbered.filter(|(_, line)| !text::trim(line).is_empty()).unzip();
        let mut done = 0;
        while done < boards.len() {
            printed.clear();
            let game = game.clone().with_budget(&runner.turn().budget);
            let (count, failure) = answer(&game, answered + done, &boards[done..], &mut printed);
            progress.suspend(|| out.write_all(&printed).and_then(|()| out.flush()))?;
            done += count;
            // The work limit is for one board, so it starts again while there is progress.
            if let Some(error) = failure.filter(|error| error.kind() != ErrorKind::Exhausted || count == 0) {
                return Err(in_file(error.within(format_args!("line {}", numbers[done]))).into());
            }
        }
        answered += boards.len();
        progress.set_position(input.bytes_read);
        progress.set_message(format!("{answered} boards"));
    }
    Ok(())
}

/// Hands over whatever whole lines have arrived, so that a pipe is answered as it is fed.
struct WholeLines {
    source: Box<dyn Read>,
    /// A byte order mark overrides its encoding. `None` after the end.
    decoder: Option<encoding_rs::Decoder>,
    buffer: Vec<u8>,
    pending: String,
    /// The last line ended in a carriage return, so a line feed that comes next is part of it.
    after_return: bool,
    max_line_bytes: usize,
    bytes_read: u64,
}

impl WholeLines {
    fn new(source: Box<dyn Read>, limits: &crate::Limits) -> Self {
        let decoder = Some(limits.encoding.unwrap_or(encoding_rs::UTF_8).new_decoder());
        Self {
            source,
            decoder,
            buffer: vec![0; 256 << 10],
            pending: String::new(),
            after_return: false,
            max_line_bytes: limits.file_bytes,
            bytes_read: 0,
        }
    }

    fn next(&mut self) -> Result<Option<String>> {
        while let Some(decoder) = &mut self.decoder {
            let length = self.source.read(&mut self.buffer).map_err(encoding::unreadable)?;
            self.bytes_read += length as u64;
            let old = self.pending.len();
            self.pending.reserve(decoder.max_utf8_buffer_length(length).unwrap_or(0));
            // A byte that does not decode becomes U+FFFD, which then fails its own line by name.
            let _ = decoder.decode_to_string(&self.buffer[..length], &mut self.pending, length == 0);
            if !self.pending.is_empty()
                && std::mem::take(&mut self.after_return)
                && self.pending.starts_with('\n')
            {
                self.pending.remove(0);
            }
            self.decoder.take_if(|_| length == 0);
            if let Some(end) = self.pending[old..].rfind(['\n', '\r']) {
                let rest = self.pending.split_off(old + end + 1);
                self.after_return = rest.is_empty() && self.pending.ends_with('\r');
                return Ok(Some(std::mem::replace(&mut self.pending, rest)));
            }
            ensure!(
                self.pending.len() <= self.max_line_bytes,
                "a line is past the limit of {} bytes",
                self.max_line_bytes
            );
        }
        Ok(Some(std::mem::take(&mut self.pending)).filter(|last| !last.is_empty()))
    }
}
