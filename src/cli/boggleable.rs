//! `tilewalk boggleable`.

use std::io::Write;

use super::options::Common;
use super::puzzle::BoardArguments;
use super::runner::Runner;
use super::style::{BAD, GOOD, ODD};
use super::{Failure, write_json};
use crate::api::{dictionary_named, proto};
use crate::error::printable;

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
        let all = self.all.then(|| dictionary_named(setup.sources.default_dictionary.name()));
        let request = proto::CheckBoggleableRequest {
            board,
            words: self.words,
            dictionary: setup.dictionary().or(all),
        };
        for reply in Runner::new(setup)?.replies(&request)? {
            let reply = reply?;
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
