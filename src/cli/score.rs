//! `tilewalk score`.

use std::io::Write;
use std::path::PathBuf;

use super::options::Common;
use super::puzzle::BoardArguments;
use super::{Failure, board_file};
use crate::Totals;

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
    /// Print a line of JSON for each board, with its index, wordCount and score
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Score {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let (board, json) = (self.board.resolve(&mut setup)?, self.json);
        board_file::answer_each(&self.file, setup, board.as_ref(), out, |game, first, boards, printed| {
            let (totals, failure) = game.score_boards(boards);
            (first..).zip(&totals).for_each(|(index, totals)| print(json.then_some(index), totals, printed));
            (totals.len(), failure)
        })
    }
}

/// In JSON, if there is an index. `writeln!` would take as long as a tenth of the search.
fn print(index: Option<usize>, totals: &Totals, line: &mut Vec<u8>) {
    let mut number = |before: &str, number: i64| {
        line.extend(before.as_bytes());
        line.extend(itoa::Buffer::new().format(number).as_bytes());
    };
    if let Some(index) = index {
        number(r#"{"index":"#, index as i64);
        number(r#","wordCount":"#, totals.word_count as i64);
        number(r#","score":"#, totals.score.into());
        line.push(b'}');
    } else {
        number("", totals.score.into());
        number("\t", totals.word_count as i64);
    }
    line.push(b'\n');
}
