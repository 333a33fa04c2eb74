//! Cells in rows and columns.

use super::graph::Graph;
use crate::error::{count, ensure, quote};
use crate::{Limits, Result};

/// A move, as rows down and columns right.
pub(crate) type Step = (i32, i32);

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) enum Neighbors {
    #[default]
    King,
    Rook,
    Knight,
    /// Odd rows sit half a tile to the right.
    Hex,
    /// One-way moves.
    Steps(Vec<Step>),
}

impl Neighbors {
    fn steps(&self, row: usize) -> &[Step] {
        match self {
            Self::King => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Rook => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Knight => &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)],
            Self::Hex if row.is_multiple_of(2) => &[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
            Self::Hex => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)],
            Self::Steps(steps) => steps,
        }
    }
}

/// A grid within the limits. Its places are numbered row by row, and its cells are the places that
/// the mask keeps.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub rows: usize,
    pub columns: usize,
    pub neighbors: Neighbors,
    pub wrap: bool,
    /// Whether each place is a cell. Empty where all are.
    mask: Vec<bool>,
}

impl Grid {
    pub fn new(
        rows: usize,
        columns: usize,
        neighbors: Neighbors,
        wrap: bool,
        limits: &Limits,
    ) -> Result<Self> {
        ensure!(
            rows > 0 && columns > 0,
            "a grid needs at least one row and one column, not {rows}x{columns}"
        );
        let places = rows.saturating_mul(columns);
        ensure!(
            places <= limits.cells,
            "a {rows}x{columns} grid is past the limit of {} cells",
            limits.cells
        );
        let steps = neighbors.steps(0).len();
        ensure!(
            places.saturating_mul(steps) <= limits.edges(),
            "{steps} steps from {places} cells are past the limit of {} edges",
            limits.edges()
        );
        Ok(Self { rows, columns, neighbors, wrap, mask: Vec::new() })
    }

    /// Keeps only the places marked `x`, with a string for each row.
    pub fn masked(self, rows: &[impl AsRef<str>]) -> Result<Self> {
        ensure!(
            rows.len() == self.rows,
            "the mask has {}, and the grid has {}",
            count(rows.len(), "row"),
            self.rows
        );
        rows.iter().try_for_each(|row| Self::check_mask_row(row.as_ref(), self.columns))?;
        let mask: Vec<bool> =
            rows.iter().flat_map(|row| row.as_ref().bytes()).map(|mark| mark != b'.').collect();
        ensure!(mask.contains(&true), "the mask leaves no cells");
        Ok(Self { mask, ..self })
    }

    /// A grid that plays as any such run of this one's rows does. `None` if it wraps or has holes.
    pub fn with_rows(&self, rows: usize) -> Option<Self> {
        (!self.wrap && self.mask.is_empty()).then(|| Self { rows, ..self.clone() })
    }

    pub fn check_mask_row(row: &str, columns: usize) -> Result<()> {
        ensure!(
            row.bytes().all(|mark| b"xX.".contains(&mark)),
            "the mask row {} may hold only x and .",
            quote(row)
        );
        ensure!(
            row.len() == columns,
            "the mask row {} has {}, and the grid has {columns}",
            quote(row),
            count(row.len(), "column")
        );
        Ok(())
    }

    pub fn mask_rows(&self) -> Vec<String> {
        self.mask
            .chunks(self.columns)
            .map(|row| row.iter().map(|&cell| if cell { 'x' } else { '.' }).collect())
            .collect()
    }

    #[inline]
    pub fn has_cell(&self, place: usize) -> bool {
        self.mask.get(place).copied().unwrap_or(true)
    }

    pub fn cell_count(&self) -> usize {
        self.rows * self.columns - self.mask.iter().filter(|&&cell| !cell).count()
    }

    /// The row and column of each cell, in order.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let places = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)));
        places.filter(|&(row, column)| self.has_cell(row * self.columns + column))
    }

    pub fn max_degree(&self) -> usize {
        self.neighbors.steps(0).len()
    }

    /// The furthest that one step goes, in rows and in columns.
    pub fn reach(&self) -> (usize, usize) {
        let steps = self.neighbors.steps(0).iter();
        steps.fold((0, 0), |(rows, columns), step| {
            (rows.max(step.0.unsigned_abs() as usize), columns.max(step.1.unsigned_abs() as usize))
        })
    }

    pub fn graph(&self) -> Graph {
        let number_cells =
            |next: &mut u32, &cell: &bool| Some(std::mem::replace(next, *next + u32::from(cell)));
        let cell_numbers: Vec<u32> = self.mask.iter().scan(0, number_cells).collect();
        let moved = |from: usize, by: i32, size: usize| match from.wrapping_add_signed(by as isize) {
            to if to < size => Some(to),
            _ => self.wrap.then(|| (from as i64 + i64::from(by)).rem_euclid(size as i64) as usize),
        };
        let (cell_count, mut cells) = (self.cell_count(), self.cells());
        Graph::build(cell_count, cell_count * self.max_degree().min(8), |_, successors| {
            let Some((row, column)) = cells.next() else { return };
            for &(down, right) in self.neighbors.steps(row) {
                let Some(to) = moved(row, down, self.rows).zip(moved(column, right, self.columns)) else {
                    continue;
                };
                let place = to.0 * self.columns + to.1;
                // Wrapping all the way round a narrow grid is no edge from a cell to itself.
                if self.has_cell(place) && (to != (row, column) || (down, right) == (0, 0)) {
                    successors.push(cell_numbers.get(place).copied().unwrap_or(place as u32));
                }
            }
        })
    }
}
