//! A board's cells and edges, apart from its rules.

use std::ops::Deref;
use std::sync::OnceLock;

use super::graph::Graph;
use super::grid::Grid;
use super::layers::{Layers, Link, check_links};
use crate::budget::Meter;
use crate::error::ensure;
use crate::{Footprint, Limits, Result};

/// Where to draw a cell: x and y in tile widths from the top left.
pub type Coordinates = (f32, f32);

/// A board's cells and edges.
#[derive(Debug)]
pub struct Shape {
    form: Form,
    cell_count: usize,
    /// A grid's edges are made on first use, and for a large one most searches do without them.
    graph: OnceLock<Graph>,
}

#[derive(Debug)]
enum Form {
    Grid(Grid),
    Layers(Layers),
    /// Listed one by one, with the positions that the author gave.
    Cells(Vec<Option<Coordinates>>),
}

/// A cell as a file or a request lists it.
#[derive(Clone, Debug, Default)]
pub struct Cell {
    /// The cells that a path may step to.
    pub to: Vec<u32>,
    /// Where to draw it.
    pub at: Option<Coordinates>,
}

/// The cells that one cell leads to, ascending.
pub(crate) enum Successors<'a> {
    Stored(&'a [u32]),
    Computed([u32; Shape::MAX_COMPUTED], usize),
}

impl Deref for Successors<'_> {
    type Target = [u32];

    #[inline]
    fn deref(&self) -> &[u32] {
        match self {
            Self::Stored(cells) => cells,
            Self::Computed(cells, count) => &cells[..*count],
        }
    }
}

impl Shape {
    /// Up to this many edges, a grid's graph is quicker to make than to do without.
    const ALWAYS_STORED: usize = 1 << 17;
    const MAX_COMPUTED: usize = 8;
    /// Far enough for a row of the most cells, and near enough that sums stay exact.
    pub(crate) const MAX_COORDINATE: f32 = 1e7;

    pub(crate) fn from_grid(grid: Grid) -> Self {
        Self { cell_count: grid.cell_count(), form: Form::Grid(grid), graph: OnceLock::new() }
    }

    /// So many copies of a grid, with links besides its steps.
    ///
    /// # Errors
    /// If it is past a limit, or a link names a cell that it lacks.
    pub fn from_layers(grid: Grid, count: usize, links: Vec<Link>, limits: &Limits) -> Result<Self> {
        ensure!(count > 0, "a grid needs at least one layer");
        if count == 1 && links.is_empty() {
            return Ok(Self::from_grid(grid));
        }
        let layers = Layers::new(grid, count, links, limits)?;
        Ok(Self { cell_count: layers.cell_count(), form: Form::Layers(layers), graph: OnceLock::new() })
    }

    /// Listed cells, with links besides their own edges.
    ///
    /// # Errors
    /// If there are no cells, it is past a limit, or an edge names a cell that it lacks.
    pub fn from_linked_cells(mut cells: Vec<Cell>, links: &[Link], limits: &Limits) -> Result<Self> {
        check_links(links, cells.len())?;
        for &(a, b) in links {
            cells[a as usize].to.push(b);
            cells[b as usize].to.push(a);
        }
        Self::from_cells(&cells, limits).map_err(|error| error.in_field("cells"))
    }

    pub(crate) fn from_cells(cells: &[Cell], limits: &Limits) -> Result<Self> {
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
        let graph =
            Graph::build(cell_count, edges, &mut Meter::unlimited(), |cell, to| to.extend(&cells[cell].to))?;
        Ok(Self {
            cell_count,
            form: Form::Cells(cells.iter().map(|cell| cell.at).collect()),
            graph: graph.into(),
        })
    }

    #[inline]
    pub(crate) fn cell_count(&self) -> usize {
        self.cell_count
    }

    /// How many tiles there are when a masked grid is typed with its holes.
    pub fn typed_cell_count(&self) -> usize {
        match &self.form {
            Form::Grid(grid) => grid.rows * grid.columns,
            Form::Layers(Layers { grid, count, .. }) => count * grid.rows * grid.columns,
            Form::Cells(_) => self.cell_count,
        }
    }

    /// The rows in which its letters are typed. Layers go one below another.
    pub(crate) fn typed_grid(&self) -> Option<Grid> {
        self.grid().cloned().or_else(|| self.layers().map(|layers| layers.grid.stacked(layers.count)))
    }

    /// A search calls [`Self::prepare`] first, so that making the graph is metered.
    #[inline]
    pub(crate) fn graph(&self) -> &Graph {
        self.graph.get_or_init(|| {
            self.make_graph(&mut Meter::unlimited()).expect("an unlimited meter does not run out")
        })
    }

    /// Makes the graph, if [`Self::successors`] will need it.
    #[inline]
    pub(crate) fn prepare(&self, meter: &mut Meter) -> Result<()> {
        if self.graph.get().is_none() && self.needs_graph() {
            let made = self.make_graph(meter)?;
            self.graph.get_or_init(|| made);
        }
        Ok(())
    }

    fn make_graph(&self, meter: &mut Meter) -> Result<Graph> {
        match &self.form {
            Form::Grid(grid) => {
                Graph::build(self.cell_count, self.cell_count * grid.max_degree(), meter, |cell, to| {
                    to.extend(grid.neighbors_of(cell))
                })
            }
            Form::Layers(layers) => layers.graph(meter),
            Form::Cells(_) => unreachable!("listed cells come with their graph"),
        }
    }

    /// The graph, unless this is a large grid that does without one.
    #[inline]
    pub(crate) fn stored_graph(&self) -> Option<&Graph> {
        self.graph.get().or_else(|| self.needs_graph().then(|| self.graph()))
    }

    #[inline]
    pub(crate) fn successors(&self, cell: usize) -> Successors<'_> {
        match (self.stored_graph(), &self.form) {
            (None, Form::Grid(grid)) => computed_successors(grid, cell),
            (graph, _) => Successors::Stored(graph.unwrap_or_else(|| self.graph()).successors(cell)),
        }
    }

    /// No cell has more successors.
    pub(crate) fn max_degree(&self) -> usize {
        match &self.form {
            Form::Grid(grid) => grid.max_degree(),
            Form::Layers(layers) => layers.max_degree,
            Form::Cells(_) => self.graph().max_degree(),
        }
    }

    fn needs_graph(&self) -> bool {
        self.grid().is_none()
            || self.edge_bound() <= Self::ALWAYS_STORED
            || self.max_degree() > Self::MAX_COMPUTED
    }

    /// At least the number of edges, found without making them.
    pub fn edge_bound(&self) -> usize {
        match &self.form {
            Form::Grid(grid) => grid.edge_bound(),
            Form::Layers(layers) => layers.edge_bound(),
            Form::Cells(_) => self.cell_count + self.graph().edge_count(),
        }
    }

    /// The grid, if its steps are all the edges that there are. One with layers or links is not.
    pub fn grid(&self) -> Option<&Grid> {
        if let Form::Grid(grid) = &self.form { Some(grid) } else { None }
    }

    /// The grid that has layers or links, if it is one.
    pub fn layers(&self) -> Option<&Layers> {
        if let Form::Layers(layers) = &self.form { Some(layers) } else { None }
    }

    /// Empty unless the cells were listed.
    pub fn given_positions(&self) -> &[Option<Coordinates>] {
        if let Form::Cells(positions) = &self.form { positions } else { &[] }
    }
}

/// Once it is prepared.
impl Footprint for Shape {
    fn footprint(&self) -> usize {
        if self.needs_graph() { 4 * self.edge_bound() + 16 * self.cell_count } else { 0 }
    }
}

#[inline]
fn computed_successors(grid: &Grid, cell: usize) -> Successors<'static> {
    let (mut cells, mut count) = ([0; Shape::MAX_COMPUTED], 0);
    for to in grid.neighbors_of(cell) {
        // They ascend already, except where the grid wraps or the steps are the author's.
        if count == 0 || cells[count - 1] < to {
            (cells[count], count) = (to, count + 1);
        } else if let Err(index) = cells[..count].binary_search(&to) {
            cells.copy_within(index..count, index + 1);
            (cells[index], count) = (to, count + 1);
        }
    }
    Successors::Computed(cells, count)
}
