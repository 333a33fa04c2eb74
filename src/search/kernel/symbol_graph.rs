//! A puzzle compiled for the kernels: a graph in which every step reads one trie symbol.
//!
//! A *vertex* is where a path stands. Vertices `0..cells` are the ends of the cells' tiles, and only
//! there can a word end. A tile of several symbols has a vertex inside it for each symbol but the
//! last. An *edge* is one way on from a vertex, so a wildcard or `a|e` is several edges. Every kind of
//! tile, shape and script is settled here, and the kernels know of none.

use std::ops::Range;

use super::layout::{Arrival, Edge, LANES, Row, State, Test};
use crate::Puzzle;
use crate::board::shape::Shape;
use crate::dictionary::alphabet::{Alphabet, ESCAPE, SYMBOLS, Symbol};
use crate::dictionary::trie::Node;
use crate::tiles::{End, Face, Tile, TileId, Tiles};

/// The kernels rely on these for memory safety: the first three arrays are of one length, and the
/// vertex of every move, and every one of `more_rows`, is an index into them. Where `widest` is one,
/// `more_rows` is left empty.
#[derive(Debug, Default)]
pub(crate) struct SymbolGraph {
    /// The first row of each vertex.
    pub(super) rows: Vec<Row>,
    /// The bits that a state keeps on arriving at each vertex: the symbols of the edges from there,
    /// the end of a word if it is a cell, and every visited bit but the cell's own.
    pub(super) filters: Vec<State>,
    /// The further rows of each vertex that has more than eight edges.
    pub(super) more_rows: Vec<Range<u32>>,
    /// The edges into each cell.
    entries: Vec<Edge>,
    /// Where each cell's entries start. Empty where every cell has exactly one.
    entry_bounds: Vec<u32>,
    /// The puzzle's cell at vertex zero, and how many cells follow from there.
    pub(super) first_cell: usize,
    pub(super) cells: usize,
    /// The most rows that one vertex has.
    pub(super) widest: usize,
    /// To this depth, no path can meet two cells that share a visited bit.
    pub(super) exact_depth: usize,
    one_symbol_a_letter: bool,
    max_rows: usize,
}

impl SymbolGraph {
    /// A row, its filter, and its share of the other arrays.
    pub const BYTES_PER_ROW: usize = size_of::<Row>() + size_of::<State>() + 20;

    /// The most rows that so many cells may compile to. A tile with choices takes more than one.
    pub fn max_rows(cells: usize) -> usize {
        cells.saturating_mul(3).clamp(1 << 19, Arrival::MAX_VERTICES)
    }

    /// Replaces the content with the puzzle's tiles from `first_cell` on, laid on `shape`. Returns
    /// false if it would take too much memory.
    pub fn compile(
        &mut self,
        puzzle: &Puzzle,
        shape: &Shape,
        first_cell: usize,
        alphabet: &Alphabet,
    ) -> bool {
        (self.first_cell, self.cells) = (first_cell, shape.cell_count());
        self.max_rows = Self::max_rows(self.cells);
        self.cells <= self.max_rows && {
            self.start_afresh(shape, puzzle.board.path_rules().may_revisit());
            self.add_entries(&puzzle.tiles, alphabet) && self.connect(&puzzle.tiles, shape)
        }
    }

    /// A vertex for each cell, with no way in or out.
    fn start_afresh(&mut self, shape: &Shape, reuse: bool) {
        self.one_symbol_a_letter = true;
        self.widest = 1;
        self.exact_depth = if reuse { usize::MAX } else { exact_depth(shape) };
        self.rows.clear();
        self.more_rows.clear();
        self.filters.clear();
        // With room for the vertices inside Qu and its like, since growing would copy them all.
        self.rows.reserve(self.cells + self.cells / 8);
        self.filters.reserve(self.cells + self.cells / 8);
        self.rows.resize(self.cells, Row::CLOSED);
        let all_but = |cell_bit: usize| filter(Node::ENDS_WORD, !(u64::from(!reuse) << cell_bit));
        match shape.grid().filter(|_| self.cells > VISITED_BITS) {
            Some(grid) => {
                self.filters.extend(grid.cells().map(|(row, column)| all_but(row % 8 * 8 + column % 8)))
            }
            None => self.filters.extend((0..self.cells).map(|cell| all_but(cell % VISITED_BITS))),
        }
    }

    fn add_entries(&mut self, tiles: &Tiles, alphabet: &Alphabet) -> bool {
        self.entries.clear();
        self.entries.reserve(self.cells);
        self.entry_bounds.clear();
        let is_simple =
            |tile: &Tile| tile.only.is_none() && tile.face != Face::Wildcard && tile.texts().len() <= 1;
        let one_entry_each = tiles.specials().iter().all(is_simple);
        for (cell, &id) in tiles.cells()[self.first_cell..][..self.cells].iter().enumerate() {
            if !one_entry_each {
                self.entry_bounds.push(self.entries.len() as u32);
            }
            match id {
                TileId::Letter(letter) => match alphabet.single(letter) {
                    Some(symbol) => self.entries.push(self.entry(cell, symbol, cell)),
                    None => self.add_text(cell, letter.encode_utf8(&mut [0; 4]), alphabet),
                },
                TileId::Special(number) => self.add_tile(cell, &tiles.specials()[number as usize], alphabet),
            }
            if self.rows.len().max(self.entries.len()) > self.max_rows {
                return false;
            }
        }
        if !one_entry_each {
            self.entry_bounds.push(self.entries.len() as u32);
        }
        true
    }

    fn connect(&mut self, tiles: &Tiles, shape: &Shape) -> bool {
        if self.entry_bounds.is_empty() && shape.max_degree() <= LANES {
            let entries = &self.entries[..];
            let connect = |(row, filter): (&mut Row, &mut State), successors: &[u32]| {
                filter.node.mask |= row.fill(successors.iter().map(|&to| entries[to as usize]));
            };
            let vertices = self.rows.iter_mut().zip(&mut self.filters);
            match shape.stored_graph() {
                Some(graph) => vertices.zip(graph.all_successors()).for_each(|(from, to)| connect(from, to)),
                None => vertices
                    .zip(0..self.cells)
                    .for_each(|(from, cell)| connect(from, &shape.successors(cell))),
            }
            return true;
        }
        let first_cell = self.first_cell;
        let only = |cell: usize| tiles.special(first_cell + cell).and_then(|tile| tile.only);
        let (may_leave, may_enter) =
            (|cell| End::allows(only(cell), true, false), |cell| End::allows(only(cell), false, true));
        let mut edges = Vec::new();
        (0..self.cells).filter(|&cell| may_leave(cell)).all(|cell| {
            edges.clear();
            for to in shape.successors(cell).iter().map(|&to| to as usize).filter(|&to| may_enter(to)) {
                edges.extend(self.entries_of(to..to + 1));
            }
            self.set_edges(cell, &edges);
            self.rows.len() <= self.max_rows
        })
    }

    /// Whether a word's depth in the trie is its length, for every word on this puzzle.
    pub fn has_one_symbol_a_letter(&self) -> bool {
        self.one_symbol_a_letter
    }

    /// The work that it took to compile, in a budget's steps.
    pub fn steps(&self) -> usize {
        LANES * self.rows.len()
    }

    pub fn size(&self) -> usize {
        self.rows.capacity()
    }

    /// The first moves of the paths that start on these cells of the puzzle.
    pub(super) fn starts(&self, cells: Range<usize>) -> impl Iterator<Item = Arrival> {
        let cells = cells.start - self.first_cell..cells.end - self.first_cell;
        self.entries_of(cells).iter().filter(|edge| edge.test.0 != Test::NEVER.0).map(|edge| edge.to)
    }

    fn entries_of(&self, cells: Range<usize>) -> &[Edge] {
        match &self.entry_bounds[..] {
            [] => &self.entries[cells],
            bounds => &self.entries[bounds[cells.start] as usize..bounds[cells.end] as usize],
        }
    }

    /// The edge that enters `cell` by reading `symbol`, and arrives at `vertex`.
    #[inline]
    fn entry(&self, cell: usize, symbol: Symbol, vertex: usize) -> Edge {
        let taken = !self.filters[cell].free;
        Edge {
            test: Test::new(symbol, (taken != 0).then(|| taken.trailing_zeros() as u8)),
            to: Arrival::new(vertex, symbol),
        }
    }

    fn add_tile(&mut self, cell: usize, tile: &Tile, alphabet: &Alphabet) {
        match &tile.face {
            Face::Blocked => self.entries.push(Edge::CLOSED),
            Face::Texts(texts) => texts.iter().for_each(|text| self.add_text(cell, text, alphabet)),
            Face::Wildcard => {
                for symbol in alphabet.single_symbols() {
                    self.entries.push(self.entry(cell, symbol, cell));
                }
                if alphabet.digits() > 0 {
                    self.one_symbol_a_letter = false;
                    let vertex =
                        (0..alphabet.digits()).fold(cell, |next, _| self.add_inner_vertex(0..SYMBOLS, next));
                    self.entries.push(self.entry(cell, ESCAPE, vertex));
                }
            }
        }
    }

    /// Adds one entry, which is closed if no word has one of the letters.
    fn add_text(&mut self, cell: usize, text: &str, alphabet: &Alphabet) {
        // From the last symbol back, so that each vertex can name the one after it.
        let (mut first, mut vertex) = (None, cell);
        for letter in text.chars().rev() {
            let Some(code) = alphabet.code(letter) else { return self.entries.push(Edge::CLOSED) };
            self.one_symbol_a_letter &= code.symbols().len() == 1;
            for &symbol in code.symbols().iter().rev() {
                if let Some(later) = first.replace(symbol) {
                    vertex = self.add_inner_vertex(later..later + 1, vertex);
                }
            }
        }
        self.entries.push(first.map_or(Edge::CLOSED, |symbol| self.entry(cell, symbol, vertex)));
    }

    /// A vertex inside a tile, from which any of `symbols` leads to `next`.
    fn add_inner_vertex(&mut self, symbols: Range<Symbol>, next: usize) -> usize {
        let vertex = self.add_row();
        let mut edges = [Edge::CLOSED; SYMBOLS as usize];
        for (edge, symbol) in edges.iter_mut().zip(symbols.clone()) {
            *edge = Edge { test: Test::new(symbol, None), to: Arrival::new(next, symbol) };
        }
        self.set_edges(vertex, &edges[..symbols.len()]);
        vertex
    }

    fn add_row(&mut self) -> usize {
        self.rows.push(Row::CLOSED);
        self.filters.push(filter(0, !0));
        if self.widest > 1 {
            self.more_rows.push(0..0);
        }
        self.rows.len() - 1
    }

    fn set_edges(&mut self, vertex: usize, edges: &[Edge]) {
        let start = self.rows.len();
        for (index, chunk) in edges.chunks(LANES).enumerate() {
            let row = if index == 0 { vertex } else { self.add_row() };
            self.filters[vertex].node.mask |= self.rows[row].fill(chunk.iter().copied());
        }
        if self.rows.len() > start {
            self.widest = self.widest.max(1 + self.rows.len() - start);
            self.more_rows.resize(self.rows.len(), 0..0);
            self.more_rows[vertex] = start as u32..self.rows.len() as u32;
        }
    }
}

fn filter(mask: u32, free: u64) -> State {
    State { node: Node { mask, base: !0 }, free }
}

/// A state has this many bits for the cells that it has visited. A small board gives each cell its
/// own, and a large grid repeats them every eight rows and columns.
const VISITED_BITS: usize = 64;

/// How many cells a path can have before two of them might share a visited bit.
fn exact_depth(shape: &Shape) -> usize {
    if shape.cell_count() <= VISITED_BITS {
        return usize::MAX;
    }
    let Some(grid) = shape.grid() else { return 1 };
    let along = |size: usize, reach: usize| {
        let gap = if grid.wrap && !size.is_multiple_of(8) { size % 8 } else { 8 };
        if size <= 8 || reach == 0 { usize::MAX } else { 1 + (gap - 1) / reach }
    };
    along(grid.rows, grid.reach().0).min(along(grid.columns, grid.reach().1))
}
