//! The ways that a word can touch two opposite sides of a grid.

use crate::board::grid::Grid;

/// From one side to the opposite one.
#[derive(Debug)]
pub(super) struct Span {
    /// The cells of the first side.
    pub starts: Vec<u32>,
    /// For each cell, the fewest steps that could lead to the other side.
    steps_to_go: Vec<usize>,
}

impl Span {
    /// Down, up, right and left. On a masked grid, the sides are the outermost rows and columns that have cells.
    pub fn all(grid: &Grid) -> Vec<Self> {
        let (rows, columns): (Vec<usize>, Vec<usize>) = grid.cells().unzip();
        let mut spans = Vec::new();
        for (lines, reach) in [(rows, grid.reach().0), (columns, grid.reach().1)] {
            let (low, high) =
                lines.iter().fold((usize::MAX, 0), |(low, high), &line| (low.min(line), high.max(line)));
            // One step round the back of a wrapped grid crosses it.
            let reach = if grid.wrap { high + 1 } else { reach.max(1) };
            spans.extend([(low, high), (high, low)].map(|(from, to)| Self {
                starts: (0..).zip(&lines).filter(|&(_, &line)| line == from).map(|(cell, _)| cell).collect(),
                steps_to_go: lines.iter().map(|line| line.abs_diff(to).div_ceil(reach)).collect(),
            }));
        }
        // Any word touches the top and the bottom of a single row, so that counts only on a single cell.
        if grid.cell_count() > 1 {
            spans.retain(|span| span.fewest_letters() > 1);
        }
        spans
    }

    pub fn fewest_letters(&self) -> usize {
        1 + self.steps_to_go[self.starts[0] as usize]
    }

    /// Whether a path that has touched the first side could touch the other by the time it has `length` cells.
    pub fn is_within_reach(&self, path: &[u32], length: usize) -> bool {
        let steps_from = |cell: &u32| self.steps_to_go[*cell as usize];
        path.iter().any(|cell| steps_from(cell) == 0)
            || path.last().is_some_and(|last| steps_from(last) <= length - path.len())
    }
}
