//! `tilewalk boggleable` and `tilewalk check-words`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Instant;

use super::options::Common;
use super::puzzle::{self, BoardArguments};
use super::style::{self, BAD, FAINT, GOOD, ODD};
use super::{Failure, draw, serve, write_json};
use crate::error::printable;
use crate::remote::Remotes;
use crate::{engine, proto};

#[derive(Debug, clap::Args)]
#[command(after_help = "Each line is a word, a tab, yes, no or unknown, a tab, and the dice or the reason.

Examples:
  tilewalk boggleable sweater fork
  tilewalk boggleable --all --dict english-common --board big")]
pub(super) struct Boggleable {
    /// The words, which need not be in a dictionary
    #[arg(required_unless_present = "all", value_name = "WORD")]
    words: Vec<String>,
    /// Check every word of the dictionary
    #[arg(long, conflicts_with = "words")]
    all: bool,
    #[command(flatten)]
    board: BoardArguments,
    /// Print each CheckBoggleableResponse as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Boggleable {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let board = self.board.resolve(&mut setup)?;
        let engine = setup.engine()?;
        let dictionary =
            engine::dictionary_named(self.all.then(|| engine.catalog.default_dictionary.clone()));
        for reply in engine.run::<engine::CheckBoggleable>(
            proto::CheckBoggleableRequest { board, words: self.words, dictionary },
            1,
        )? {
            let reply = engine::Reply::into_message(reply?);
            if self.json {
                write_json(out, &reply)?;
                continue;
            }
            for result in reply.results {
                let (style, verdict) = match result.verdict() {
                    proto::Verdict::Yes => (GOOD, "yes"),
                    proto::Verdict::No => (BAD, "no"),
                    _ => (ODD, "unknown"),
                };
                write!(out, "{}\t{style}{verdict}{style:#}\t{}", printable(&result.word), result.reason)?;
                for (at, placed) in result.placements.iter().enumerate() {
                    write!(
                        out,
                        "{}{} from die {} on cell {}",
                        if at == 0 { "" } else { ", " },
                        placed.face,
                        placed.die,
                        placed.cell
                    )?;
                }
                writeln!(out)?;
            }
        }
        Ok(())
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Each line is a word, its status, its score and its path, with tabs between.

Examples:
  tilewalk check-words triplets zebra --letters 'lnto epro stie nesi'
  tilewalk check-words serendipity --dict online")]
pub(super) struct CheckWords {
    /// What the player wrote
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    /// The board's letters. With none, only the dictionary is asked
    #[arg(long, short, allow_hyphen_values = true)]
    letters: Option<String>,
    /// Read the board from a file, or - for standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "letters")]
    file: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArguments,
    /// Print the CheckWordsResponse as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl CheckWords {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let board = self.board.resolve(&mut setup)?;
        let letters = self
            .file
            .map(|path| puzzle::read_text(&path, &setup.settings.limits))
            .transpose()?
            .or(self.letters);
        if letters.as_ref().is_some_and(String::is_empty) {
            return Err(Failure::bad_input("letters: there are none"));
        }
        let request = proto::CheckWordsRequest {
            board,
            letters: letters.unwrap_or_default(),
            words: self.words,
            ..Default::default()
        };
        serve::log_warnings();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let remotes = Remotes::new(setup.store.clone());
        for ruling in setup.engine()?.run::<engine::CheckWords>(request, setup.threads)? {
            let response =
                runtime.block_on(ruling?.finish(&remotes, Instant::now() + setup.settings.work_limit))?;
            runtime.block_on(remotes.drain());
            if self.json {
                return Ok(write_json(out, &response)?);
            }
            for result in &response.results {
                let style = if result.status() == proto::WordStatus::Valid { GOOD } else { BAD };
                let (word, status, path) = (
                    printable(&result.word),
                    engine::status_label(result.status()),
                    draw::path(&result.cells),
                );
                writeln!(out, "{word}\t{style}{status}{style:#}\t{}\t{FAINT}{path}{FAINT:#}", result.score)?;
            }
            out.flush()?;
            style::say(format_args!("{FAINT}total {}{FAINT:#}", response.score));
        }
        Ok(())
    }
}
