//! `tilewalk score`: any number of boards, in constant memory.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::PathBuf;

use super::options::{Common, show};
use super::puzzle::BoardArguments;
use super::runner::Runner;
use super::{Failure, style};
use crate::error::ensure;
use crate::{ErrorKind, Result, Totals, encoding, text};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each line of output is a board's score, a tab, and its number of words. Empty lines are skipped.

Examples:
  echo perslatgsineters | tilewalk score -
  tilewalk score boards.txt --board big --threads 8"
)]
pub(super) struct Score {
    /// A board a line, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    board: BoardArguments,
    #[command(flatten)]
    common: Common,
}

impl Score {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let board = self.board.resolve(&mut setup)?;
        let in_file = |error: crate::Error| {
            error.within(if self.file == *"-" { "standard input".to_owned() } else { show(&self.file) })
        };
        let (source, size): (Box<dyn Read>, _) = if self.file == *"-" {
            (Box::new(io::stdin()), None)
        } else {
            let file = File::open(&self.file).map_err(|cause| in_file(encoding::unreadable(cause)))?;
            let size =
                file.metadata().ok().filter(|metadata| metadata.is_file()).map(|metadata| metadata.len());
            (Box::new(file), size)
        };
        let (dictionary, runner) = (setup.dictionary(), Runner::new(setup)?);
        let turn = runner.turn();
        let game = runner
            .engine
            .game(board.as_ref(), dictionary.as_ref(), true, &turn.budget)?
            .with_threads(turn.threads);
        let is_typing = size.is_none() && io::stdin().is_terminal();
        let progress = if is_typing { indicatif::ProgressBar::hidden() } else { style::progress(size) };

        let mut input = WholeLines::new(source, &runner.engine.settings.limits);
        let (mut lines_read, mut scored, mut printed) = (0, 0, Vec::new());
        while let Some(lines) = input.next().map_err(in_file)? {
            let numbered = encoding::numbered_lines(&lines).map(|(_, line)| {
                lines_read += 1;
                (lines_read, line)
            });
            let (numbers, boards): (Vec<usize>, Vec<&str>) =
                numbered.filter(|(_, line)| !text::trim(line).is_empty()).unzip();
            let mut done = 0;
            while done < boards.len() {
                let (totals, failure) =
                    game.clone().with_budget(&runner.turn().budget).score_boards(&boards[done..]);
                printed.clear();
                totals.iter().for_each(|totals| print(totals, &mut printed));
                progress.suspend(|| out.write_all(&printed).and_then(|()| out.flush()))?;
                done += totals.len();
                // The work limit is for one board, so it starts again while there is progress.
                if let Some(error) =
                    failure.filter(|error| error.kind() != ErrorKind::Exhausted || totals.is_empty())
                {
                    return Err(in_file(error.within(format_args!("line {}", numbers[done]))).into());
                }
            }
            scored += boards.len();
            progress.set_position(input.bytes_read);
            progress.set_message(format!("{scored} boards"));
        }
        Ok(())
    }
}

/// As `writeln!` would, which takes as long as a tenth of the search.
fn print(totals: &Totals, line: &mut Vec<u8>) {
    let mut digits = itoa::Buffer::new();
    line.extend(digits.format(totals.score).as_bytes());
    line.push(b'\t');
    line.extend(digits.format(totals.word_count).as_bytes());
    line.push(b'\n');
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
