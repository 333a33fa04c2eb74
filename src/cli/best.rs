//! `tilewalk best`.

use std::io::{self, Write};

use super::options::Common;
use super::puzzle::{BoardArguments, LetterArguments};
use super::runner::Runner;
use super::style::{self, FAINT, GOOD, ODD, STRONG};
use super::{Failure, draw, write_json};
use crate::Puzzle;
use crate::api::proto;

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each line is a word, its score, its cells and its swaps. In a drawing, each tile of the word has its
place in it, and a swap is shown as K>Z.

Examples:
  tilewalk best --board spellcast --swaps 1 'wi[k:3l][a:2w]r/ttttd/eeeee/nnnnn/ooooo'
  tilewalk best --board spellcast --swaps 3 --file board.txt --limit 5 --draw 5"
)]
pub(super) struct Best {
    #[command(flatten)]
    letters: LetterArguments,
    #[command(flatten)]
    board: BoardArguments,
    /// The most tiles that a move may swap for any letter, up to 3
    #[arg(long, value_name = "N", default_value_t = 0)]
    swaps: i32,
    /// The most moves to list, up to 1000 [default: 10]
    #[arg(long, value_name = "N")]
    limit: Option<i32>,
    /// The fewest letters in a word [default: the board's own]
    #[arg(long, value_name = "N")]
    min_length: Option<i32>,
    /// How many of the moves to draw on the board
    #[arg(long, value_name = "N", default_value_t = 1)]
    draw: usize,
    /// Print one FindBestMovesResponse as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Best {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let request = proto::FindBestMovesRequest {
            board: self.board.resolve(&mut setup)?,
            letters: self.letters.require(&setup.settings.limits)?,
            tiles: Vec::new(),
            dictionary: setup.dictionary(),
            min_length: self.min_length.unwrap_or(0),
            swaps: self.swaps,
            limit: self.limit.unwrap_or(0),
        };
        let mut runner = Runner::new(setup)?;
        let response = runner.whole(&request)?;
        if self.json {
            return Ok(write_json(out, &response)?);
        }
        if response.moves.is_empty() {
            style::say(format_args!("{FAINT}no word fits{FAINT:#}"));
        }
        let puzzle = runner.puzzle(request.board.as_ref(), &request.letters, &[])?;
        Ok(write_moves(out, &puzzle, &response.moves, self.draw)?)
    }
}

fn write_moves(
    out: &mut impl Write,
    puzzle: &Puzzle,
    moves: &[proto::Move],
    drawings: usize,
) -> io::Result<()> {
    let tiles = Vec::from_iter(puzzle.tiles());
    let moves = Vec::from_iter(moves.iter().filter_map(|found| Some((found.word.as_ref()?, &found.swaps))));
    let word_width = style::widest(moves.iter().map(|(found, _)| &found.word));
    let score_width = moves.iter().map(|(found, _)| found.score.to_string().len()).max().unwrap_or(0);
    for (number, (found, swaps)) in moves.into_iter().enumerate() {
        let (word, path) = (style::padded(&found.word, word_width), draw::path(&found.cells));
        write!(
            out,
            "{STRONG}{word}{STRONG:#}  {GOOD}{:>score_width$}{GOOD:#}  {FAINT}{path}{FAINT:#}",
            found.score
        )?;
        for swap in swaps {
            write!(out, "  {ODD}{}{ODD:#} at {}", draw::swap(puzzle.board(), &tiles, swap), swap.cell)?;
        }
        if !found.spellings.is_empty() {
            write!(out, "  ({})", found.spellings.join(", "))?;
        }
        writeln!(out)?;
        if number < drawings {
            writeln!(out)?;
            draw::best_move(out, puzzle.board(), &tiles, &found.cells, swaps)?;
            writeln!(out)?;
        }
    }
    Ok(())
}
