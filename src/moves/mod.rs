//! The words that score most when some tiles may be swapped for any letter.
//!
//! Three swaps give a board thousands of times as many paths, so this search goes by words:
//!
//! 1. [`candidates`] lists the words that might fit, by a [`sieve`], each with a [`ceiling`] on its score.
//! 2. [`lay`] finds one word's best move exactly. Words are laid from the highest ceiling down, until
//!    no ceiling is left that could beat the moves in hand.
//!
//! Both prune with [`reach`], which follows all paths at once by letting them use a cell twice.

mod candidates;
mod ceiling;
mod lay;
mod reach;
mod sieve;

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

use candidates::CandidateWord;
use ceiling::Ceilings;
pub use lay::Swap;
use lay::{Fitter, Laid};
use reach::Reachability;

use crate::board::scoring;
use crate::budget::Meter;
use crate::error::ensure;
use crate::{
    Dictionary, Error, Footprint, FoundWord, Outline, Path, PlacedWord, Puzzle, Query, Result, Solver,
    WordOrder,
};

/// Which moves are wanted. The default is the best ten, with no swaps.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoveQuery {
    /// The most tiles that a move may swap, up to [`Self::MAX_SWAPS`].
    pub swaps: usize,
    /// The most moves to give, up to [`Self::MAX_LIMIT`].
    pub limit: usize,
    /// The fewest letters in a word, in place of the puzzle's own rule.
    pub min_length: Option<usize>,
}

/// A word, with the path and the swaps that score most for it. Among equals it has the fewest swaps,
/// and then the first path in cell order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// The word as the tiles spell it after the swaps, with its cells and its score.
    pub word: PlacedWord,
    /// In the path's order.
    pub swaps: Vec<Swap>,
}

impl Move {
    fn new(word: &str, cells: Vec<u32>, score: i32, swaps: Vec<Swap>) -> Self {
        Self { word: PlacedWord { word: word.to_owned(), path: Path { cells, score } }, swaps }
    }
}

impl Default for MoveQuery {
    fn default() -> Self {
        Self { swaps: 0, limit: 10, min_length: None }
    }
}

impl MoveQuery {
    /// The most swaps that can be asked for.
    pub const MAX_SWAPS: usize = reach::LANES - 1;
    /// The most moves that can be asked for.
    pub const MAX_LIMIT: usize = 1000;

    /// The search that this would make of a puzzle, for a host that must know its memory first.
    pub fn outline<'a>(self, puzzle: &'a Puzzle, dictionary: &'a Dictionary) -> impl Footprint + 'a {
        MoveSearch { query: self, puzzle, dictionary }
    }
}

pub(crate) struct MoveSearch<'a> {
    pub query: MoveQuery,
    pub puzzle: &'a Puzzle,
    pub dictionary: &'a Dictionary,
}

impl MoveSearch<'_> {
    /// `solver` must have the same dictionary.
    pub fn run(&self, solver: &mut Solver) -> Result<Vec<Move>> {
        let MoveQuery { swaps, limit, min_length } = self.query;
        let (most_swaps, most_moves) = (MoveQuery::MAX_SWAPS, MoveQuery::MAX_LIMIT);
        ensure!(in "swaps": swaps <= most_swaps, "{swaps} is past the limit of {most_swaps}");
        ensure!(in "limit": limit <= most_moves, "{limit} is past the limit of {most_moves}");
        if swaps == 0 {
            let query =
                Query { min_length, order: WordOrder::HighestScore, limit: Some(limit), ..Query::default() };
            let unswapped =
                |found: FoundWord| Move::new(found.word(), found.cells().into(), found.score(), Vec::new());
            return Ok(solver.query(self.puzzle, &query)?.words().map(unswapped).collect());
        }
        if self.puzzle.board.path_rules().may_revisit() {
            let message = "the board reuses tiles, so one swap could stand for many letters; ask for none";
            return Err(Error::precondition(message).in_field("swaps"));
        }
        let best = self.with_swaps(solver.meter())?.into_iter();
        best.map(|((_, word), laid)| Ok(Move::new(word, laid.cells, scoring::fit(laid.score)?, laid.swaps)))
            .collect()
    }

    /// The moves, in order of score and word.
    fn with_swaps(&self, meter: &mut Meter) -> Result<BTreeMap<(Reverse<i64>, &str), Laid>> {
        let MoveQuery { swaps, limit, min_length } = self.query;
        let puzzle = self.puzzle.folded(self.dictionary.folding());
        let (reach, ceilings) = (Reachability::new(&puzzle, meter)?, Ceilings::new(&puzzle));
        let min_length = min_length.unwrap_or(puzzle.min_length);
        let mut candidates =
            BinaryHeap::from(candidates::list(self.dictionary, &reach, &ceilings, swaps, min_length, meter)?);

        let mut fitter = Fitter::new(&puzzle, &reach, &ceilings, swaps);
        let mut best: BTreeMap<(Reverse<i64>, &str), Laid> = BTreeMap::new();
        while let Some(CandidateWord { ceiling, word }) = candidates.pop() {
            meter.spend(32)?;
            let text = self.dictionary.word(word);
            let floor = match best.last_key_value().filter(|_| best.len() == limit) {
                Some((&(Reverse(last_score), _), _)) if ceiling < last_score => break,
                // Ties are alphabetical.
                Some((&(Reverse(last_score), last_word), _)) => {
                    last_score.saturating_add((text > last_word).into())
                }
                None => i64::MIN,
            };
            if ceiling >= floor
                && let Some(laid) = fitter.best_move(text, floor, meter)?
            {
                best.insert((Reverse(laid.score), text), laid);
            }
            if best.len() > limit {
                best.pop_last();
            }
        }
        Ok(best)
    }
}

impl Footprint for MoveSearch<'_> {
    fn footprint(&self) -> usize {
        let longest =
            self.dictionary.layers().iter().map(|layer| layer.index.longest_bytes).max().unwrap_or(0);
        // Each move is held as it is found, and again as it is given.
        let moves = self.query.limit.min(MoveQuery::MAX_LIMIT) * 2 * (size_of::<Move>() + 8 * longest);
        moves
            + match self.query.swaps {
                0 => Outline::of(self.puzzle).with_dictionary(self.dictionary).footprint(),
                _ => Reachability::most_bytes(self.puzzle, longest) + candidates::most_bytes(self.dictionary),
            }
    }
}
