//! Finds where to draw every cell.

use std::f32::consts::{PI, TAU};

use super::grid::{Grid, Neighbors};
use super::shape::{Coordinates, Shape};

/// Up to this many cells fit on a ring, where no edge can pass through a third cell.
const LARGEST_RING: usize = 32;

/// The author's positions, with any cell that lacks one placed below them.
pub(crate) fn positions(shape: &Shape) -> Vec<Coordinates> {
    if let Some(grid) = shape.grid() {
        return on_grid(grid).collect();
    }
    if let Some(layers) = shape.layers() {
        // Side by side, with the width of a tile between them.
        let width = on_grid(&layers.grid).map(|(x, _)| x).fold(0.0, f32::max) + 2.0;
        let layer = |number: usize| on_grid(&layers.grid).map(move |(x, y)| (x + number as f32 * width, y));
        return (0..layers.count).flat_map(layer).collect();
    }
    let given = shape.given_positions();
    let top = given.iter().flatten().map(|&(_, y)| y + 1.5).fold(0.0, f32::max);
    let missing = given.iter().filter(|at| at.is_none()).count();
    let mut spare = (0..missing).map(|index| spare_position(index, missing)).map(|(x, y)| (x, y + top));
    given.iter().filter_map(|at| at.or_else(|| spare.next())).collect()
}

fn on_grid(grid: &Grid) -> impl Iterator<Item = Coordinates> {
    let shift = |row: usize| if grid.neighbors == Neighbors::Hex && row % 2 == 1 { 0.5 } else { 0.0 };
    grid.cells().map(move |(row, column)| (column as f32 + shift(row), row as f32))
}

fn spare_position(index: usize, total: usize) -> Coordinates {
    const SPACING: f32 = 1.5;
    if (3..=LARGEST_RING).contains(&total) {
        let radius = SPACING / 2.0 / (PI / total as f32).sin();
        let (sin, cos) = (TAU * index as f32 / total as f32).sin_cos();
        let rounded = |value: f32| (value * 100.0).round() / 100.0;
        return (rounded(radius * (1.0 + sin)), rounded(radius * (1.0 - cos)));
    }
    // Rows run back and forth, so that cells with neighbouring numbers are neighbours.
    let columns = (total - 1).isqrt() + 1;
    let (row, column) = (index / columns, index % columns);
    let column = if row % 2 == 0 { column } else { columns - 1 - column };
    (column as f32 * SPACING, row as f32 * SPACING)
}
