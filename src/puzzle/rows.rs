//! Fits the rows that were typed to a board, or finds the rectangle that they form.

use super::tokens::Size;
use crate::board::grid::Grid;
use crate::board::shape::Shape;
use crate::error::{count, ensure};
use crate::tiles::Tiles;
use crate::{Error, Result};

/// How the tiles were laid out in the text.
pub(super) struct TypedRows<'a> {
    pub ends: &'a [usize],
    pub header: Option<Size>,
}

impl TypedRows<'_> {
    pub fn fit(&self, shape: Option<&Shape>, tiles: &mut Tiles) -> Result<Option<Size>> {
        let total = tiles.len();
        let Some(shape) = shape else {
            let side = total.isqrt();
            let size = self.rectangle()?.unwrap_or((side, side));
            ensure!(
                size.0 * size.1 == total,
                "read {} in one run, and expected a square number such as {} or {}; split the rows with / or name a board",
                count(total, "tile"),
                side.pow(2),
                (side + 1).pow(2)
            );
            return Ok(Some(size));
        };
        let cells = shape.cell_count();
        ensure!(
            total == cells || total == shape.typed_cell_count(),
            "read {}, and the board has {}",
            self.describe(),
            count(cells, "cell")
        );

        let grid = shape.typed_grid();
        let Some(grid) =
            grid.filter(|grid| grid.rows * grid.columns == total || self.shows_holes(grid, tiles))
        else {
            return Ok(None);
        };
        let layer_to_a_row = shape.layers().map(|layers| (layers.count, total / layers.count));
        let fits = self
            .rectangle()?
            .is_none_or(|size| size == (grid.rows, grid.columns) || Some(size) == layer_to_a_row);
        ensure!(
            fits,
            "read {}, and the board has {} of {}",
            self.describe(),
            count(grid.rows, "row"),
            grid.columns
        );
        if total > cells {
            if let Some(hole) =
                (0..total).find(|&position| !grid.has_cell(position) && !tiles.is_blocked(position))
            {
                let (row, column) = (hole / grid.columns + 1, hole % grid.columns + 1);
                return Err(Error::invalid(format!(
                    "read a tile at row {row}, column {column}, where the board has a hole; type . there"
                )));
            }
            let mut positions = 0..;
            tiles.cells_mut().retain(|_| positions.next().is_some_and(|position| grid.has_cell(position)));
        }
        Ok(None)
    }

    /// Whether these are the grid's own rows, typed with their holes, however many there are.
    fn shows_holes(&self, grid: &Grid, tiles: &Tiles) -> bool {
        let mut holes = (0..tiles.len()).filter(|&position| !grid.has_cell(position)).peekable();
        self.ends.len() > 1
            && self.lengths().all(|length| length == grid.columns)
            && holes.peek().is_some()
            && holes.all(|hole| tiles.is_blocked(hole))
    }

    fn lengths(&self) -> impl Iterator<Item = usize> {
        self.ends.iter().scan(0, |start, &end| Some(end - std::mem::replace(start, end)))
    }

    /// The rectangle that was typed, or `None` for one run with no header.
    fn rectangle(&self) -> Result<Option<Size>> {
        let (rows, columns) = (self.ends.len(), self.ends[0]);
        if let Some((row, length)) = (1..).zip(self.lengths()).find(|&(_, length)| length != columns) {
            return Err(Error::invalid(format!(
                "row {row} has {}, and row 1 has {columns}; rows must be of one length",
                count(length, "tile")
            )));
        }
        let Some(header) = self.header else { return Ok((rows > 1).then_some((rows, columns))) };
        let agrees =
            header == (rows, columns) || (rows == 1 && header.0.checked_mul(header.1) == Some(columns));
        ensure!(
            agrees,
            "read {}, and the first line says {} of {}",
            self.describe(),
            count(header.0, "row"),
            header.1
        );
        Ok(Some(header))
    }

    fn describe(&self) -> String {
        let tiles = count(self.ends[self.ends.len() - 1], "tile");
        if self.ends.len() == 1 { tiles } else { format!("{tiles} in {} rows", self.ends.len()) }
    }
}
