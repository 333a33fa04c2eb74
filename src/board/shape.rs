//! A board's cells and edges, apart from its rules.

use std::sync::OnceLock;

use super::graph::Graph;
use super::grid::Grid;
use crate::error::ensure;
use crate::{Limits, Result};

/// Where to draw a cell: x and y in tile widths from the top left.
pub(crate) type Position = (f32, f32);

#[derive(Debug)]
pub(crate) struct Shape {
    form: Form,
    cell_count: usize,
}

#[derive(Debug)]
enum Form {
    /// The edges are made on first use, so a huge grid with the wrong letters is refused cheaply.
    Grid(Grid, OnceLock<Graph>),
    Cells(Graph, Vec<Option<Position>>),
}

/// A cell as a file or a request lists it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cell {
    pub to: Vec<u32>,
    pub at: Option<Position>,
}

impl Shape {
    /// Far enough for a row of the most cells, and near enough that sums stay exact.
    pub const MAX_COORDINATE: f32 = 1e7;

    pub fn from_grid(grid: Grid) -> Self {
        Self { cell_count: grid.cell_count(), form: Form::Grid(grid, OnceLock::new()) }
    }

    pub fn from_cells(cells: &[Cell], limits: &Limits) -> Result<Self> {
        let (cell_count, edges) = (cells.len(), cells.iter().map(|cell| cell.to.len()).sum());
        ensure!(cell_count > 0, "a board needs at least one cell");
        ensure!(cell_count <= limits.cells, "{cell_count} cells are past the limit of {}", limits.cells);
        ensure!(edges <= limits.edges(), "{edges} edges are past the limit of {}", limits.edges());
        for (from, cell) in cells.iter().enumerate() {
            for &to in &cell.to {
                ensure!(
                    (to as usize) < cell_count,
                    "cell {from} has an edge to {}, and the cells are 0 to {}",
                    to as i32,
                    cell_count - 1
                );
            }
            let (x, y) = cell.at.unwrap_or_default();
            ensure!(
                x.abs() <= Self::MAX_COORDINATE && y.abs() <= Self::MAX_COORDINATE,
                "cell {from} is at {x}, {y}, which is too far away to draw"
            );
        }
        let graph = Graph::build(cell_count, edges, |cell, successors| successors.extend(&cells[cell].to));
        Ok(Self { cell_count, form: Form::Cells(graph, cells.iter().map(|cell| cell.at).collect()) })
    }

    #[inline]
    pub fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// How many tiles there are when a masked grid is typed with its holes.
    pub fn typed_cell_count(&self) -> usize {
        self.grid().map_or(self.cell_count, |grid| grid.rows * grid.columns)
    }

    #[inline]
    pub fn graph(&self) -> &Graph {
        match &self.form {
            Form::Grid(grid, graph) => graph.get_or_init(|| grid.graph()),
            Form::Cells(graph, _) => graph,
        }
    }

    /// At least the number of edges, found without making them.
    pub fn weight(&self) -> usize {
        match &self.form {
            Form::Grid(grid, _) => grid.rows * grid.columns * grid.max_degree().max(1),
            Form::Cells(graph, _) => graph.cell_count() + graph.edge_count(),
        }
    }

    pub fn grid(&self) -> Option<&Grid> {
        match &self.form {
            Form::Grid(grid, _) => Some(grid),
            Form::Cells(..) => None,
        }
    }

    /// The positions that the author gave. Empty for a grid.
    pub fn given_positions(&self) -> &[Option<Position>] {
        match &self.form {
            Form::Grid(..) => &[],
            Form::Cells(_, positions) => positions,
        }
    }
}
