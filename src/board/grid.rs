//! Cells in rows and columns.

use std::sync::Arc;

use crate::error::{count, ensure, quote};
use crate::{Limits, Result};

/// A move, as rows down and columns right.
pub type Offset = (i32, i32);

/// How a path moves on a grid.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Neighbors {
    /// One cell in any of eight directions.
    #[default]
    King,
    /// One cell up, down, left or right.
    Rook,
    /// Two cells one way and one the other.
    Knight,
    /// Odd rows sit half a tile to the right.
    Hex,
    /// One-way moves.
    Steps(Vec<Offset>),
    /// One direction of another kind: its move from an even row, and from an odd one.
    #[doc(hidden)]
    Direction([Offset; 2]),
}

impl Neighbors {
    /// A direction has the same index in every row.
    #[inline]
    fn steps(&self, row: usize) -> &[Offset] {
        match self {
            Self::King => &[(-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1)],
            Self::Rook => &[(-1, 0), (0, -1), (0, 1), (1, 0)],
            Self::Knight => &[(-2, -1), (-2, 1), (-1, -2), (-1, 2), (1, -2), (1, 2), (2, -1), (2, 1)],
            Self::Hex if row.is_multiple_of(2) => &[(-1, -1), (-1, 0), (0, -1), (0, 1), (1, -1), (1, 0)],
            Self::Hex => &[(-1, 0), (-1, 1), (0, -1), (0, 1), (1, 0), (1, 1)],
            Self::Steps(steps) => steps,
            Self::Direction(steps) => &steps[row % 2..][..1],
        }
    }
}

/// A grid within the limits. Its positions are numbered row by row, and its cells are the positions
/// that the mask keeps.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) neighbors: Neighbors,
    pub(crate) wrap: bool,
    /// `None` where every position is a cell.
    mask: Option<Arc<Mask>>,
}

#[derive(Debug)]
struct Mask {
    /// The cell at each position, or [`Self::HOLE`].
    cells: Vec<u32>,
    /// The position of each cell.
    positions: Vec<u32>,
}

impl Mask {
    const HOLE: u32 = u32::MAX;

    fn of(rows: &[impl AsRef<str>]) -> Self {
        let mut mask = Self { cells: Vec::new(), positions: Vec::new() };
        for (position, mark) in (0..).zip(rows.iter().flat_map(|row| row.as_ref().bytes())) {
            mask.cells.push(if mark == b'.' { Self::HOLE } else { mask.positions.len() as u32 });
            mask.positions.extend((mark != b'.').then_some(position));
        }
        mask
    }
}

impl Grid {
    /// With `wrap`, opposite edges join.
    ///
    /// # Errors
    /// If it has no cells, or is past a limit.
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
        let positions = rows.saturating_mul(columns);
        ensure!(
            positions <= limits.cells,
            "a {rows}x{columns} grid is past the limit of {} cells",
            limits.cells
        );
        let steps = neighbors.steps(0).len();
        ensure!(
            positions.saturating_mul(steps) <= limits.edges(),
            "{steps} steps from {positions} cells are past the limit of {} edges",
            limits.edges()
        );
        Ok(Self { rows, columns, neighbors, wrap, mask: None })
    }

    /// Keeps only the positions marked `x`, with a string for each row.
    ///
    /// # Errors
    /// If the strings do not fit the grid, or leave no cells.
    pub fn masked(self, rows: &[impl AsRef<str>]) -> Result<Self> {
        ensure!(
            rows.len() == self.rows,
            "the mask has {}, and the grid has {}",
            count(rows.len(), "row"),
            self.rows
        );
        rows.iter().try_for_each(|row| Self::check_mask_row(row.as_ref(), self.columns))?;
        let mask = Mask::of(rows);
        ensure!(!mask.positions.is_empty(), "the mask leaves no cells");
        Ok(Self { mask: Some(Arc::new(mask)), ..self })
    }

    /// This grid with only one of its directions.
    pub(crate) fn along(&self, direction: usize) -> Self {
        let neighbors = Neighbors::Direction([0, 1].map(|row| self.neighbors.steps(row)[direction]));
        Self { neighbors, mask: self.mask.clone(), ..*self }
    }

    /// The same grid, in which each cell has the number that `numbers` gives for it.
    pub(crate) fn renumbered(&self, numbers: &[u32]) -> Self {
        let mut mask =
            Mask { cells: vec![Mask::HOLE; self.rows * self.columns], positions: vec![0; numbers.len()] };
        for (cell, &number) in numbers.iter().enumerate() {
            let (row, column) = self.locate(cell);
            mask.cells[row * self.columns + column] = number;
            mask.positions[number as usize] = (row * self.columns + column) as u32;
        }
        Self { mask: Some(Arc::new(mask)), ..self.clone() }
    }

    /// The cells, row by row. That is the order of their numbers, unless they were renumbered.
    pub(crate) fn reading_order(&self) -> impl DoubleEndedIterator<Item = u32> + Clone {
        let cell_at = |position| self.mask.as_ref().map_or(position as u32, |mask| mask.cells[position]);
        (0..self.rows * self.columns).map(cell_at).filter(|&cell| cell != Mask::HOLE)
    }

    /// A grid that plays as any such run of this one's rows does. `None` if it wraps or has holes.
    pub(crate) fn with_rows(&self, rows: usize) -> Option<Self> {
        (!self.wrap && self.mask.is_none()).then(|| Self { rows, ..self.clone() })
    }

    /// So many copies of its rows, one below another. Only its positions mean anything, not its steps.
    pub(crate) fn stacked(&self, copies: usize) -> Self {
        let rows = Vec::from_iter(std::iter::repeat_n(self.mask_rows(), copies).flatten());
        Self {
            rows: copies * self.rows,
            mask: self.mask.as_ref().map(|_| Arc::new(Mask::of(&rows))),
            ..self.clone()
        }
    }

    pub(crate) fn check_mask_row(row: &str, columns: usize) -> Result<()> {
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

    /// Its rows and columns.
    pub fn size(&self) -> (usize, usize) {
        (self.rows, self.columns)
    }

    /// How a path moves.
    pub fn neighbors(&self) -> &Neighbors {
        &self.neighbors
    }

    /// Whether opposite edges join.
    pub fn wraps(&self) -> bool {
        self.wrap
    }

    /// The strings that [`Self::masked`] takes. Empty where every position is a cell.
    pub fn mask_rows(&self) -> Vec<String> {
        let mark = |&cell: &u32| if cell == Mask::HOLE { '.' } else { 'x' };
        let rows = self.mask.iter().flat_map(|mask| mask.cells.chunks(self.columns));
        rows.map(|row| row.iter().map(mark).collect()).collect()
    }

    #[inline]
    pub(crate) fn has_cell(&self, position: usize) -> bool {
        self.mask.as_ref().is_none_or(|mask| mask.cells.get(position) != Some(&Mask::HOLE))
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.mask.as_ref().map_or(self.rows * self.columns, |mask| mask.positions.len())
    }

    /// The cell's row and column.
    #[inline]
    pub(crate) fn locate(&self, cell: usize) -> (usize, usize) {
        let position = self.mask.as_ref().map_or(cell, |mask| mask.positions[cell] as usize);
        (position / self.columns, position % self.columns)
    }

    /// The row and column of each cell, in order.
    pub(crate) fn cells(&self) -> impl Iterator<Item = (usize, usize)> {
        let positions = (0..self.rows).flat_map(|row| (0..self.columns).map(move |column| (row, column)));
        positions.filter(|&(row, column)| self.has_cell(row * self.columns + column))
    }

    pub(crate) fn max_degree(&self) -> usize {
        self.neighbors.steps(0).len()
    }

    /// At least the number of edges, and of cells.
    pub(crate) fn edge_bound(&self) -> usize {
        self.rows * self.columns * self.max_degree().max(1)
    }

    /// The furthest that one step goes, in rows and in columns.
    pub(crate) fn reach(&self) -> (usize, usize) {
        let steps = self.neighbors.steps(0).iter().chain(self.neighbors.steps(1));
        steps.fold((0, 0), |(rows, columns), step| {
            (rows.max(step.0.unsigned_abs() as usize), columns.max(step.1.unsigned_abs() as usize))
        })
    }

    /// The cell that each direction leads to, where it leads to one.
    #[inline]
    pub(crate) fn neighbors_of(&self, cell: usize) -> impl Iterator<Item = u32> {
        let from = self.locate(cell);
        self.neighbors.steps(from.0).iter().filter_map(move |&step| self.moved(from, step))
    }

    /// The cell that is one step from `cell` in a direction, which is below [`Self::max_degree`].
    pub(crate) fn next_in_line(&self, cell: u32, direction: usize) -> Option<u32> {
        let from = self.locate(cell as usize);
        self.moved(from, self.neighbors.steps(from.0)[direction])
    }

    /// Whether one direction leads along all of `path` and then to `cell`.
    pub(crate) fn continues_line(&self, path: &[u32], cell: u32) -> bool {
        (0..self.max_degree()).any(|direction| {
            let mut later = cell;
            path.iter().rev().all(|&earlier| {
                self.next_in_line(earlier, direction) == Some(std::mem::replace(&mut later, earlier))
            })
        })
    }

    #[inline]
    fn moved(&self, from: (usize, usize), (down, right): Offset) -> Option<u32> {
        let along = |from: usize, by: i32, size: usize| match from.wrapping_add_signed(by as isize) {
            to if to < size => Some(to),
            _ => self.wrap.then(|| (from as i64 + i64::from(by)).rem_euclid(size as i64) as usize),
        };
        let to = (along(from.0, down, self.rows)?, along(from.1, right, self.columns)?);
        // Wrapping all the way round a narrow grid is no edge from a cell to itself.
        if to == from && (down, right) != (0, 0) {
            return None;
        }
        let position = to.0 * self.columns + to.1;
        let cell = self.mask.as_ref().map_or(position as u32, |mask| mask.cells[position]);
        (cell != Mask::HOLE).then_some(cell)
    }
}
