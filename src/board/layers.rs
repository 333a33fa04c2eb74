//! Copies of one grid, and the links that join cells besides its steps.

use super::graph::Graph;
use super::grid::Grid;
use crate::budget::Meter;
use crate::error::ensure;
use crate::{Limits, Result};

/// Two cells that are joined both ways.
pub type Link = (u32, u32);

/// The layers' cells are numbered one layer after another. To a search they are a graph like any other.
#[derive(Debug)]
pub struct Layers {
    /// One layer.
    pub grid: Grid,
    /// How many layers there are.
    pub count: usize,
    /// As the author listed them.
    pub links: Vec<Link>,
    /// Both directions of each link, ascending.
    link_edges: Vec<(u32, u32)>,
    pub(crate) max_degree: usize,
}

impl Layers {
    pub(crate) fn new(grid: Grid, count: usize, links: Vec<Link>, limits: &Limits) -> Result<Self> {
        let (rows, columns) = (grid.rows, grid.columns);
        ensure!(
            count.saturating_mul(rows * columns) <= limits.cells,
            "{count} layers of {rows}x{columns} are past the limit of {} cells",
            limits.cells
        );
        check_links(&links, count * grid.cell_count())?;
        let mut link_edges = Vec::from_iter(links.iter().flat_map(|&(a, b)| [(a, b), (b, a)]));
        link_edges.sort_unstable();
        let most_links = link_edges.chunk_by(|a, b| a.0 == b.0).map(<[_]>::len).max().unwrap_or(0);
        let layers = Self { max_degree: grid.max_degree() + most_links, grid, count, links, link_edges };
        ensure!(
            layers.edge_bound() <= limits.edges(),
            "the layers and links are past the limit of {} edges",
            limits.edges()
        );
        Ok(layers)
    }

    pub(crate) fn cell_count(&self) -> usize {
        self.count * self.grid.cell_count()
    }

    /// The cell's layer, and its number within that.
    pub(crate) fn split(&self, cell: usize) -> (usize, usize) {
        (cell / self.grid.cell_count(), cell % self.grid.cell_count())
    }

    pub(crate) fn edge_bound(&self) -> usize {
        self.count * self.grid.edge_bound() + self.link_edges.len()
    }

    pub(crate) fn graph(&self, meter: &mut Meter) -> Result<Graph> {
        let mut link_edges = self.link_edges.iter().peekable();
        Graph::build(self.cell_count(), self.edge_bound(), meter, |cell, successors| {
            let (_, within) = self.split(cell);
            successors.extend(self.grid.neighbors_of(within).map(|to| to + (cell - within) as u32));
            while let Some(&(_, to)) = link_edges.next_if(|&&(from, _)| from as usize == cell) {
                successors.push(to);
            }
        })
    }
}

/// Refuses a link to a cell that the board lacks.
pub(crate) fn check_links(links: &[Link], cells: usize) -> Result<()> {
    for &(from, to) in links {
        ensure!(
            in "links": (from.max(to) as usize) < cells,
            "a link joins {} and {}, and the cells are 0 to {}",
            from as i32,
            to as i32,
            cells as i64 - 1
        );
    }
    Ok(())
}
