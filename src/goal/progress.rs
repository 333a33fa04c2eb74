//! How far some words have come towards a board's goal.

use super::sets;
use crate::board::goal::{square_between, square_bound, squares};
use crate::{Board, Goal, Puzzle};

/// All that the words so far mean for those to come. Two ways to play that have the same progress can
/// go on in the same ways.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// The open tiles that no word has used.
    pub(super) unused: Vec<u64>,
    /// The squares that a cover's words cross.
    pub(super) squares: Vec<u64>,
    /// Where a chain's last word ended.
    pub(super) end: Option<u32>,
}

impl Progress {
    /// Before the first word.
    pub fn start(puzzle: &Puzzle) -> Self {
        let mut unused = vec![0; puzzle.tiles.len().div_ceil(64)];
        let open = (0..puzzle.tiles.len()).filter(|&tile| !puzzle.tiles.is_blocked(tile));
        open.for_each(|tile| sets::insert(&mut unused, tile));
        Self { unused, squares: vec![0; square_bound(&puzzle.board).div_ceil(64)], end: None }
    }

    #[inline]
    pub fn is_unused(&self, tile: u32) -> bool {
        sets::contains(&self.unused, tile as usize)
    }

    pub fn unused_count(&self) -> usize {
        sets::len(&self.unused)
    }

    /// Whether the next word, having come along `path`, may go on to `cell`.
    pub fn allows_step(&self, board: &Board, path: &[u32], cell: u32) -> bool {
        match board.goal() {
            Some(Goal::Chain) => !path.is_empty() || self.end.is_none_or(|end| end == cell),
            Some(Goal::Cover) => {
                let square = path.last().and_then(|&from| square_between(board, from, cell));
                self.is_unused(cell) && square.is_none_or(|square| !sets::contains(&self.squares, square))
            }
            Some(Goal::Clear | Goal::AllWords) | None => true,
        }
    }

    /// Whether the next word may lie on `path`.
    pub fn allows(&self, board: &Board, path: &[u32]) -> bool {
        path.iter().enumerate().all(|(steps, &cell)| self.allows_step(board, &path[..steps], cell))
    }

    pub fn add(&mut self, board: &Board, path: &[u32]) {
        path.iter().for_each(|&tile| sets::remove(&mut self.unused, tile as usize));
        squares(board, path).for_each(|square| sets::insert(&mut self.squares, square));
        self.end = path.last().copied().filter(|_| board.goal() == Some(Goal::Chain));
    }
}
