//! A tall grid, compiled a band of rows at a time.
//!
//! The lattice of a million cells takes 130 MB, and one thread a third of the whole search to
//! make. No path goes further than the longest word, so a band with that margin on each side holds
//! every path that starts in it, and each thread can compile its own.

use super::kernel::Lattice;
use super::recorders::Task;
use crate::board::shape::Shape;

/// A narrow grid gets bands of at least this many cells, so that changing band costs little.
const FEWEST_CELLS: usize = 1 << 14;

pub(super) struct Bands {
    /// A band with its margins. At the grid's top and bottom it slides inwards, so one serves all.
    window: Shape,
    /// In cells, and each a whole number of rows.
    pub size: usize,
    margin: usize,
}

impl Bands {
    /// `None` for a board whose rows are not all alike, or that has too few.
    pub fn new(task: &Task) -> Option<Self> {
        let grid = task.referee.puzzle.board.shape().grid()?;
        // Every window starts on an even row, because a hex grid's odd rows have other steps.
        let margin = grid.reach().0.checked_mul(task.layer.index.longest_bytes)?.next_multiple_of(2);
        let band = margin.saturating_mul(2).max(FEWEST_CELLS.div_ceil(grid.columns).next_multiple_of(2));
        let rows = band.checked_add(2 * margin + grid.rows % 2).filter(|&rows| rows <= grid.rows / 2)?;
        Some(Self {
            window: Shape::from_grid(grid.with_rows(rows)?),
            size: band * grid.columns,
            margin: margin * grid.columns,
        })
    }

    /// Compiles the band whose first cell is `start`. Returns whether it can be swept.
    pub fn compile(&self, task: &Task, start: usize, lattice: &mut Lattice) -> bool {
        let puzzle = task.referee.puzzle;
        let first_cell = start.saturating_sub(self.margin).min(puzzle.tiles.len() - self.window.cell_count());
        lattice.compile(puzzle, &self.window, first_cell, &task.layer.index)
    }
}
