//! `tilewalk solutions`.

use std::io::Write;

use super::judge::read_plays;
use super::options::Common;
use super::puzzle::{BoardArguments, LetterArguments};
use super::runner::Runner;
use super::style::{self, FAINT, STRONG};
use super::{Failure, draw, write_json};
use crate::api::proto;
use crate::error::count;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each solution is a line of words. In a drawing, each tile has the numbers of the words that use it.

Examples:
  tilewalk solutions --board box gwh oei rln byd
  tilewalk solutions --board box gwhoeirlnbyd --max-words 3 --include growly --draw 0
  tilewalk solutions --board strands --file today.txt --dict theme.txt
  tilewalk solutions --board falling:3x4 elep/milk/tnah --word-lengths 4,8 --played milk"
)]
pub(super) struct Solutions {
    #[command(flatten)]
    letters: LetterArguments,
    #[command(flatten)]
    board: BoardArguments,
    /// The most words in a solution [default: only those with the fewest]
    #[arg(long, value_name = "N")]
    max_words: Option<i32>,
    /// Words that every solution has
    #[arg(long, aliases = ["include-word", "include-words"], value_name = "WORD", value_delimiter = ',')]
    include: Vec<String>,
    /// The moves so far, which every solution starts with. cat:0-1-2 gives the cells that were traced
    #[arg(long, value_name = "PLAYS")]
    played: Vec<String>,
    /// The lengths of a solution's words, in any order [default: any]
    #[arg(long, alias = "lengths", value_name = "N,N", value_delimiter = ',')]
    word_lengths: Vec<i32>,
    /// The fewest letters in a word [default: the board's own]
    #[arg(long, value_name = "N")]
    min_length: Option<i32>,
    /// The most solutions to list [default: 100]
    #[arg(long, value_name = "N")]
    limit: Option<i32>,
    /// How many of them to draw on the board
    #[arg(long, value_name = "N", default_value_t = 1)]
    draw: usize,
    /// Print each FindSolutionsResponse as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Solutions {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let request = proto::FindSolutionsRequest {
            board: self.board.resolve(&mut setup)?,
            letters: self.letters.require(&setup.settings.limits)?,
            max_words: self.max_words.unwrap_or(0),
            include_words: self.include,
            limit: self.limit.unwrap_or(0),
            dictionary: setup.dictionary(),
            played: read_plays(&self.played.join(" "))?,
            word_lengths: self.word_lengths,
            min_length: self.min_length.unwrap_or(0),
            tiles: Vec::new(),
        };
        let mut drawings = 0..self.draw;
        let mut runner = Runner::new(setup)?;
        let puzzle = runner.puzzle(request.board.as_ref(), &request.letters, &[])?;
        for response in runner.replies(&request)? {
            let response = response?;
            if self.json {
                write_json(out, &response)?;
                out.flush()?;
                continue;
            }
            for solution in &response.solutions {
                let words: Vec<&str> = solution.words.iter().map(|found| found.word.as_str()).collect();
                writeln!(out, "{STRONG}{}{STRONG:#}", words.join(" "))?;
                if drawings.next().is_some() {
                    writeln!(out)?;
                    draw::solution(out, puzzle.board(), &Vec::from_iter(puzzle.tiles()), &solution.words)?;
                    writeln!(out)?;
                }
            }
            out.flush()?;
            if let Some(summary) = response.summary {
                let more = if summary.truncated { ", and more past the --limit" } else { "" };
                style::say(format_args!(
                    "{FAINT}{}{more}{FAINT:#}",
                    count(summary.solution_count, "solution")
                ));
            }
        }
        Ok(())
    }
}
