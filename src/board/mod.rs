//! A game: a directed graph of cells, with its dice and rules.

pub(crate) mod deal;
pub(crate) mod default_dice;
pub(crate) mod dice;
pub(crate) mod file;
pub(crate) mod goal;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod layers;
mod layout;
mod origin;
pub(crate) mod path_rules;
mod reach;
mod rules;
pub(crate) mod scoring;
pub(crate) mod shape;

/// What [`Board::new`] puts a board together from, for a program that has no board file.
pub mod parts {
    pub use super::deal::{Deal, Multiplier};
    pub use super::dice::Dice;
    pub use super::grid::{Grid, Neighbors, Offset};
    pub use super::layers::{Layers, Link};
    pub use super::origin::Origin;
    pub use super::rules::Rules;
    pub use super::scoring::{Points, Scoring};
    pub use super::shape::{Cell, Coordinates, Shape};
    pub use crate::tiles::tile::Tile;
}

use std::sync::{Arc, LazyLock, OnceLock};

use dice::Dice;
use graph::Graph;
use grid::{Grid, Neighbors};
pub(crate) use origin::Origin;
pub(crate) use rules::Rules;
use scoring::Points;
use shape::{Cell, Shape};

use crate::error::ensure;
use crate::language::Folding;
use crate::{Error, Footprint, Limits, Result, built_in};

/// A game's cells, edges, dice and rules, without any letters on it. Cloning one is cheap.
///
/// ```
/// use tilewalk::{Board, Dictionary, Game};
///
/// let one_way = Board::from_successors([vec![1], vec![2], vec![]])?;
/// let game = Game::new(&one_way, &Dictionary::from_words(["tip", "pit"])?);
/// let solution = game.solve(&game.puzzle("tip")?)?;
/// assert!(solution.words().map(|found| found.word()).eq(["tip"]));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Board(Arc<Parts>);

#[derive(Debug)]
struct Parts {
    description: String,
    shape: Arc<Shape>,
    rules: Rules,
    /// How its letters are typed and drawn. A [`Game`](crate::Game) gives it its dictionary's.
    folding: Folding,
    version: OnceLock<u64>,
}

impl Board {
    /// The name of the board whose dice and scoring every other has, unless it says otherwise.
    pub const DEFAULT_NAME: &str = built_in::DEFAULT_BOARD;

    /// Puts a board together from its [parts].
    ///
    /// # Errors
    /// If the rules do not suit the shape.
    pub fn new(description: String, shape: Shape, mut rules: Rules) -> Result<Self> {
        // Every description is in the one reply that lists the boards.
        const MAX_DESCRIPTION: usize = 2000;
        ensure!(
            description.chars().count() <= MAX_DESCRIPTION,
            "the description is past the limit of {MAX_DESCRIPTION} characters"
        );
        rules.required_cells.sort_unstable();
        rules.required_cells.dedup();
        for &cell in &rules.required_cells {
            ensure!(
                (cell as usize) < shape.cell_count(),
                "cell {} is required, and the cells are 0 to {}",
                cell as i32,
                shape.cell_count() - 1
            );
        }
        rules.goal.map_or(Ok(()), |goal| goal.check(&shape))?;
        ensure!(
            !rules.straight || shape.layers().is_none(),
            "a straight grid can have no layers or links, since a link has no direction to keep to"
        );
        rules.check_multipliers(rules.dice.faces())?;
        rules.deal.check(shape.cell_count(), rules.points.has_letter_values())?;
        Ok(Self::from_parts(description, Arc::new(shape), rules, Folding::default()))
    }

    fn from_parts(description: String, shape: Arc<Shape>, rules: Rules, folding: Folding) -> Self {
        Self(Arc::new(Parts { description, shape, rules, folding, version: OnceLock::new() }))
    }

    /// One of the boards that ship with the crate, such as `classic` or `hexagon`.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self> {
        let text = built_in::board(name)
            .ok_or_else(|| Error::not_found("built-in board", name, built_in::board_names()))?;
        Self::from_yaml(text)
    }

    /// Reads a board file. It may take its dice or scoring from a built-in board.
    ///
    /// # Errors
    /// With every fault in the text, each with its line and column.
    pub fn from_yaml(text: &str) -> Result<Self> {
        Self::check_yaml(text).into_result()
    }

    /// A rectangle of king's moves, with the classic rules.
    ///
    /// # Errors
    /// If it has no cells, or more than the default limit.
    pub fn rectangle(rows: usize, columns: usize) -> Result<Self> {
        Self::standard().rectangle_like(rows, columns, &Limits::DEFAULT)
    }

    /// Any directed graph, with the classic rules. Each item lists the cells that one cell leads to.
    ///
    /// # Errors
    /// If it has no cells, passes a default limit, or has an edge to a cell that it lacks.
    pub fn from_successors(cells: impl IntoIterator<Item = impl IntoIterator<Item = u32>>) -> Result<Self> {
        let cells: Vec<Cell> =
            cells.into_iter().map(|to| Cell { to: to.into_iter().collect(), at: None }).collect();
        Self::new(String::new(), Shape::from_cells(&cells, &Limits::DEFAULT)?, Self::standard().basic_rules())
    }

    /// The built-in board that the others take their defaults from.
    pub fn standard() -> &'static Self {
        static STANDARD: LazyLock<Board> =
            LazyLock::new(|| Board::built_in(built_in::DEFAULT_BOARD).expect("the default board is valid"));
        &STANDARD
    }

    /// The same game on a grid of another size.
    ///
    /// ```
    /// let board = tilewalk::Board::built_in("word-search")?.resized(15, 17, &Default::default())?;
    /// assert_eq!(board.cell_count(), 255);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is not a plain grid, the size is past a limit, or its rules do not fit that size.
    pub fn resized(&self, rows: usize, columns: usize, limits: &Limits) -> Result<Self> {
        let obstacle = match self.shape().grid() {
            None if self.shape().layers().is_some() => "has layers or links",
            None => "lists its cells one by one",
            Some(grid) if grid.cell_count() < grid.rows * grid.columns => "has a mask",
            Some(_) if !self.rules().required_cells.is_empty() => "has required cells",
            Some(grid) => {
                let grid = Grid::new(rows, columns, grid.neighbors.clone(), grid.wrap, limits)?;
                return Self::new(
                    self.description().to_owned(),
                    Shape::from_grid(grid),
                    self.rules().clone(),
                );
            }
        };
        Err(Error::invalid(format!("only a plain grid can take another size, and this board {obstacle}")))
    }

    /// A rectangle of king's moves with this board's dice and scoring, and none of its other rules.
    ///
    /// # Errors
    /// If it has no cells, or is past a limit.
    pub fn rectangle_like(&self, rows: usize, columns: usize, limits: &Limits) -> Result<Self> {
        /// Rectangles below this size share one graph, since each call would otherwise make its own.
        const SHARED_SIDE: usize = 13;
        static SHARED: [[OnceLock<Arc<Shape>>; SHARED_SIDE]; SHARED_SIDE] =
            [const { [const { OnceLock::new() }; SHARED_SIDE] }; SHARED_SIDE];

        let grid = Grid::new(rows, columns, Neighbors::King, false, limits)?;
        let make = || Arc::new(Shape::from_grid(grid));
        let shape = match SHARED.get(rows).and_then(|row| row.get(columns)) {
            Some(shared) => shared.get_or_init(make).clone(),
            None => make(),
        };
        Ok(Self::from_parts(String::new(), shape, self.basic_rules(), self.folding().clone()))
    }

    /// The same game with these dice and points, as it is played with a dictionary that folds so.
    pub(crate) fn adapted(&self, dice: Arc<Dice>, points: Arc<Points>, folding: &Folding) -> Self {
        let rules = Rules { dice, points, ..self.rules().clone() };
        Self::from_parts(self.0.description.clone(), self.0.shape.clone(), rules, folding.clone())
    }

    /// The same cells under other rules, which must suit them.
    pub(crate) fn with_rules(&self, rules: Rules) -> Self {
        Self::from_parts(String::new(), self.0.shape.clone(), rules, self.folding().clone())
    }

    /// The same game, in which each cell has the number that `numbers` gives for it. It must be a grid.
    pub(crate) fn renumbered(&self, numbers: &[u32]) -> Option<Self> {
        let (shape, mut rules) =
            (Shape::from_grid(self.shape().grid()?.renumbered(numbers)), self.rules().clone());
        rules.required_cells.iter_mut().for_each(|cell| *cell = numbers[*cell as usize]);
        rules.required_cells.sort_unstable();
        Some(Self::from_parts(self.0.description.clone(), Arc::new(shape), rules, self.folding().clone()))
    }

    pub(crate) fn folding(&self) -> &Folding {
        &self.0.folding
    }

    /// Its dice and scoring, with the default for every other rule.
    pub fn basic_rules(&self) -> Rules {
        Rules::new(self.rules().dice.clone(), self.rules().points.clone())
    }

    /// What the board's file says about it.
    pub fn description(&self) -> &str {
        &self.0.description
    }

    /// How many cells there are. They are numbered from zero.
    pub fn cell_count(&self) -> usize {
        self.shape().cell_count()
    }

    /// How many edges there are. A step that goes both ways is two.
    pub fn edge_count(&self) -> usize {
        self.graph().edge_count()
    }

    /// The cells that a path may step to from `cell`, ascending.
    ///
    /// # Panics
    /// If there is no such cell.
    pub fn successors(&self, cell: usize) -> &[u32] {
        self.graph().successors(cell)
    }

    /// Where to draw each cell: x and y in tile widths from the top left. Layers lie side by side.
    pub fn positions(&self) -> Vec<(f32, f32)> {
        layout::positions(self.shape())
    }

    /// The pairs of cells that are joined both ways besides a grid's own steps.
    pub fn links(&self) -> &[(u32, u32)] {
        self.shape().layers().map_or(&[], |layers| &layers.links)
    }

    /// Its cells and edges.
    #[inline]
    pub fn shape(&self) -> &Shape {
        &self.0.shape
    }

    #[inline]
    pub(crate) fn graph(&self) -> &Graph {
        self.shape().graph()
    }

    /// Everything else about it.
    #[inline]
    pub fn rules(&self) -> &Rules {
        &self.0.rules
    }

    /// The tiles as one line of typed letters, which reads back as the same tiles on this board.
    pub fn write(&self, tiles: &[String]) -> String {
        let rows: Vec<usize> = self
            .shape()
            .typed_grid()
            .map(|grid| grid.cells().map(|(row, _)| row).collect())
            .unwrap_or_default();
        let digraph = self.rules().dice.digraph();
        let own_tiles = self.folding().language().map_or(&[][..], |language| &language.tiles);
        let starts_longer_tile = |cell: usize| {
            let mut longer = own_tiles.iter().map(String::as_str).chain(digraph.map(|digraph| digraph.text));
            let next = tiles.get(cell + 1);
            longer.any(|text| {
                text.strip_prefix(&tiles[cell]).zip(next).is_some_and(|(rest, next)| rest.starts_with(next))
            })
        };
        let mut typed = String::new();
        for (cell, tile) in tiles.iter().enumerate() {
            if cell > 0 && rows.get(cell) != rows.get(cell - 1) {
                typed.push('/');
            }
            let is_bare = match tile.parse::<char>() {
                Ok(letter) if digraph.is_some_and(|digraph| digraph.short == Some(letter)) => false,
                // From the combining marks on, a letter might fuse with the one before it.
                Ok(letter) => (letter < '\u{300}' || letter.is_lowercase()) && !starts_longer_tile(cell),
                Err(_) => digraph.is_some_and(|digraph| digraph.text == tile),
            };
            typed.extend(if is_bare { ["", tile, ""] } else { ["[", tile, "]"] });
        }
        typed
    }

    /// A hash of what `definition` gives, which is asked only once.
    pub fn version(&self, definition: impl FnOnce() -> Vec<u8>) -> String {
        format!("{:016x}", self.0.version.get_or_init(|| xxhash_rust::xxh3::xxh3_64(&definition())))
    }

    /// Whether the two are clones of one value.
    pub fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Its edges, once a search has made them.
impl Footprint for Board {
    fn footprint(&self) -> usize {
        self.shape().footprint()
    }
}
