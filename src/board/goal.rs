//! What a player's words must achieve together. Judging, solving and generating all go by these rules.

use foldhash::HashSet;

use super::Board;
use super::grid::{Grid, Neighbors};
use super::shape::Shape;
use crate::bits::Bits;
use crate::error::ensure;
use crate::{Puzzle, Result};

/// What a player's words must achieve together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Goal {
    /// Each word starts on the cell where the last one ended, until every open cell has been visited.
    Chain,
    /// Every open cell is in exactly one word. On a grid, no two words cross.
    Cover,
    /// On a grid, a word's tiles go and those above them fall, until none is left. A tile keeps the
    /// number of the cell where it started.
    Clear,
    /// Every word of the dictionary that the board has is found.
    AllWords,
}

impl Goal {
    pub(super) fn check(self, shape: &Shape) -> Result<()> {
        ensure!(
            self != Self::Clear || shape.grid().is_some(),
            "tiles fall down columns, so a board to clear must be a grid with no layers or links"
        );
        Ok(())
    }
}

impl Board {
    /// `None` where each word stands alone.
    pub fn goal(&self) -> Option<Goal> {
        self.rules().goal
    }
}

/// How far some words have come towards a board's goal.
#[derive(Clone, Debug)]
pub(crate) struct Progress<'a> {
    board: &'a Board,
    visited: Bits,
    unvisited_cells: usize,
    /// Where the last word ended.
    end: Option<u32>,
    squares: HashSet<usize>,
}

impl<'a> Progress<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        Self::on(&puzzle.board, puzzle.tiles.open_cells())
    }

    pub fn on(board: &'a Board, open_cells: usize) -> Self {
        let visited = Bits::new(board.cell_count());
        Self { board, visited, unvisited_cells: open_cells, end: None, squares: HashSet::default() }
    }

    /// Whether the next word, having come along `path`, may go on to `cell`.
    pub fn allows_step(&self, path: &[u32], cell: u32) -> bool {
        match self.board.goal() {
            None | Some(Goal::Clear | Goal::AllWords) => true,
            Some(Goal::Chain) => !path.is_empty() || self.end.is_none_or(|end| end == cell),
            Some(Goal::Cover) => {
                let square = path.last().and_then(|&from| square_between(self.board, from, cell));
                !self.visited.contains(cell as usize) && square.is_none_or(|it| !self.squares.contains(&it))
            }
        }
    }

    /// Whether the next word may lie on `path`.
    pub fn allows(&self, path: &[u32]) -> bool {
        path.iter().enumerate().all(|(steps, &cell)| self.allows_step(&path[..steps], cell))
    }

    pub fn add(&mut self, path: &[u32]) {
        self.unvisited_cells -= path.iter().filter(|&&cell| self.visited.insert(cell as usize)).count();
        self.squares.extend(squares(self.board, path));
        self.end = path.last().copied();
    }

    /// Never, on a board with no goal.
    pub fn is_met(&self) -> bool {
        self.board.goal().is_some() && self.end.is_some() && self.unvisited_cells == 0
    }
}

/// The squares that a word of a cover keeps for itself, by crossing them on a diagonal.
#[inline]
pub(crate) fn squares(board: &Board, path: &[u32]) -> impl Iterator<Item = usize> {
    let path = if cover_grid(board).is_some() { path } else { &[] };
    path.windows(2).filter_map(|step| square_between(board, step[0], step[1]))
}

/// Every square's number is below this.
pub(crate) fn square_bound(board: &Board) -> usize {
    cover_grid(board).map_or(0, |grid| grid.rows * grid.columns)
}

/// The square of four grid positions that a step of a cover crosses, if the step is diagonal. It has
/// the number of its top left position. Two words share no cell, so if they share a square they cross.
pub(crate) fn square_between(board: &Board, from: u32, to: u32) -> Option<usize> {
    let grid = cover_grid(board)?;
    let (from, to) = (grid.locate(from as usize), grid.locate(to as usize));
    // The direction of the step, and the first of the two rows or columns that it joins.
    let along = |from: usize, to: usize, size: usize| match from.abs_diff(to) {
        1 => Some((if from < to { 1 } else { -1 }, from.min(to))),
        gap if grid.wrap && gap > 1 && gap == size - 1 => Some((if from < to { -1 } else { 1 }, gap)),
        _ => None,
    };
    let ((down, row), (right, column)) =
        (along(from.0, to.0, grid.rows)?, along(from.1, to.1, grid.columns)?);
    let is_diagonal = match &grid.neighbors {
        Neighbors::Steps(steps) => steps.contains(&(down, right)),
        neighbors => *neighbors == Neighbors::King,
    };
    is_diagonal.then_some(row * grid.columns + column)
}

#[inline]
fn cover_grid(board: &Board) -> Option<&Grid> {
    board.shape().grid().filter(|_| board.goal() == Some(Goal::Cover))
}
