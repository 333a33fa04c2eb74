//! What a player's words must achieve together. Judging, solving and generating all go by these rules.

use super::Board;
use super::grid::{Grid, Neighbors};
use super::shape::Shape;
use crate::Result;
use crate::error::ensure;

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

/// The squares that a word of a cover keeps for itself, by crossing them on a diagonal.
#[inline]
pub(crate) fn squares(board: &Board, path: &[u32]) -> impl Iterator<Item = usize> {
    let path = if cover_grid(board).is_some() { path } else { &[] };
    path.windows(2).filter_map(|step| square_between(board, step[0], step[1]))
}

/// Every square's number is below this.
pub(crate) fn square_bound(board: &Board) -> usize {
    cover_grid(board).map_or(0, |_| board.shape().typed_cell_count())
}

/// The square of four grid positions that a step of a cover crosses, if the step is diagonal. It has
/// the number of its top left position. Two words share no cell, so if they share a square they cross.
pub(crate) fn square_between(board: &Board, from: u32, to: u32) -> Option<usize> {
    let grid = cover_grid(board)?;
    let split =
        |cell: u32| board.shape().layers().map_or((0, cell as usize), |layers| layers.split(cell as usize));
    let ((layer, from), (to_layer, to)) = (split(from), split(to));
    let (from, to) = (grid.locate(from), grid.locate(to));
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
    (is_diagonal && layer == to_layer).then_some((layer * grid.rows + row) * grid.columns + column)
}

/// One layer of it, where there are several.
#[inline]
fn cover_grid(board: &Board) -> Option<&Grid> {
    board
        .shape()
        .grid()
        .or(board.shape().layers().map(|layers| &layers.grid))
        .filter(|_| board.goal() == Some(Goal::Cover))
}
