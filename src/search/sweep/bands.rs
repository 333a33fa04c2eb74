//! A tall grid, compiled a band of rows at a time.
//!
//! The symbol graph of a million cells takes 130 MB, and one thread a third of the whole search to
//! make. No path goes further than the longest word, so a band with that margin on each side holds
//! every path that starts in it, and each thread can compile its own.

use crate::board::shape::Shape;
use crate::search::kernel::{Frontier, SymbolGraph};
use crate::search::task::Task;

/// A narrow grid gets bands of at least this many cells, so that changing band costs little.
const FEWEST_CELLS: usize = 1 << 14;

pub(in crate::search) struct Bands {
    /// A band with its margins. At the grid's top and bottom it slides inwards, so one serves all.
    pub window: Shape,
    /// In cells, and each a whole number of rows.
    pub size: usize,
    margin: usize,
}

impl Bands {
    /// `None` for a board whose rows are not all alike, or that has too few.
    #[inline]
    pub fn new(shape: &Shape, longest_word: usize) -> Option<Self> {
        let grid = shape.grid().filter(|_| shape.cell_count() > FEWEST_CELLS)?;
        // Every window starts on an even row, because a hex grid's odd rows have other steps.
        let margin = grid.reach().0.checked_mul(longest_word)?.next_multiple_of(2);
        let band = margin.saturating_mul(2).max(FEWEST_CELLS.div_ceil(grid.columns).next_multiple_of(2));
        let rows = band.checked_add(2 * margin + grid.rows % 2).filter(|&rows| rows <= grid.rows / 2)?;
        Some(Self {
            window: Shape::from_grid(grid.with_rows(rows)?),
            size: band * grid.columns,
            margin: margin * grid.columns,
        })
    }

    /// Compiles the band whose first cell is `start`. Returns whether it can be swept.
    pub fn compile(&self, task: &Task, start: usize, graph: &mut SymbolGraph) -> bool {
        let puzzle = task.puzzle;
        let first_cell = start.saturating_sub(self.margin).min(puzzle.tiles.len() - self.window.cell_count());
        // Every band has the same edges, so they are worth storing, however many there are.
        self.window.graph();
        let index = &task.layer.index;
        graph.compile(puzzle, &self.window, first_cell, &index.alphabet) && Frontier::can_sweep(graph, index)
    }
}
