//! Chooses the search for a puzzle.
//!
//! [`Plan::choose`] takes the rules and the query apart field by field, so a new rule or option does
//! not compile until it says here which searches can keep it.

use super::kernel::SmallBoardSearch;
use super::query::Query;
use super::task::{DependsOn, Task};
use crate::Puzzle;
use crate::board::Rules;
use crate::board::scoring::Scoring;
use crate::dictionary::Layer;
use crate::tiles::{Face, Tile};

/// A way to find all the words of a puzzle. Each gives the same answers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Strategy {
    /// Keeps a board of up to 31 letters in vector registers.
    SmallBoard,
    /// Visits every path of a tall grid, a band of rows at a time.
    Bands,
    /// Visits every path of any board.
    Sweep,
    /// Looks for each word of the dictionary in turn.
    WordByWord,
}

/// How a puzzle was searched. It is for tests and profiling, and may differ between releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchReport {
    /// The search that gave the answer.
    pub strategy: Strategy,
    /// How many threads it had.
    pub threads: usize,
    /// How many times it took the words found so far out of the dictionary.
    pub prunings: usize,
}

impl SearchReport {
    pub(super) fn of(strategy: Strategy) -> Self {
        Self { strategy, threads: 1, prunings: 0 }
    }
}

/// How to search one layer of a dictionary.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub task: Task<'a>,
    /// The quickest search that can keep the rules and the query. If the puzzle turns out not to fit
    /// its memory, the solver goes on to a later one.
    pub strategy: Strategy,
}

impl<'a> Plan<'a> {
    #[inline]
    pub fn choose(puzzle: &'a Puzzle, query: &Query<'a>, (layer_number, layer): (u32, &'a Layer)) -> Self {
        // The totals count every word, so no search may stop at a limit: the words are put in order and
        // cut afterwards. A bonus dictionary's layers each get a plan of their own.
        let &Query { min_length, scorer, order: _, limit: _, bonus: _ } = query;
        // Every search applies `min_length`, the points for length, and `reuse_tiles`.
        let Rules {
            dice: _,
            min_length: _,
            points,
            reuse_tiles: _,
            required_cells,
            straight,
            goal: _,
            deal: _,
        } = puzzle.board.rules();
        let Scoring {
            by_length: _,
            each_further_letter: _,
            letter_values,
            values_origin: _,
            all_tiles_bonus,
        } = &points.rules;

        let has_values = !letter_values.is_empty();
        let mut depends_on = if has_values { DependsOn::Word } else { DependsOn::Length };
        if scorer.is_some() || *all_tiles_bonus != 0 || !required_cells.is_empty() {
            depends_on = DependsOn::Cells;
        }
        // A tile for only one end of a word takes edges away, and changes no score.
        for Tile { face, only: _, letter_multiplier, word_multiplier } in puzzle.tiles.specials() {
            depends_on = depends_on.max(match face {
                // With `a|ab`, a sweep does not meet a word's paths in cell order, so they are compared.
                Face::Texts(texts)
                    if texts.len() > 1 && texts.iter().any(|text| text.chars().nth(1).is_some()) =>
                {
                    DependsOn::Cells
                }
                Face::Wildcard if has_values => DependsOn::Tiles,
                _ if (*letter_multiplier, *word_multiplier) != (1, 1) => DependsOn::Tiles,
                Face::Texts(_) | Face::Wildcard | Face::Blocked => DependsOn::Length,
            });
        }

        let task = Task {
            puzzle,
            layer,
            layer_number,
            points,
            scorer,
            min_length: min_length.unwrap_or(puzzle.min_length),
            depends_on,
            bonus_cells: (*all_tiles_bonus != 0).then(|| puzzle.tiles.open_cells()),
        };
        let is_small = puzzle.tiles.len() <= SmallBoardSearch::MAX_LETTERS;
        let suits_small_board = is_small && !straight && depends_on <= DependsOn::Tiles;
        Self { task, strategy: if suits_small_board { Strategy::SmallBoard } else { Strategy::Sweep } }
    }
}
