//! A puzzle compiled for the kernels: a graph in which every step reads one trie symbol.
//!
//! A *place* is where a path stands. Places `0..cells` are the ends of the cells' tiles, and only
//! there can a word end. A tile of several symbols has a place inside it for each symbol but the
//! last. A *lane* is one way on from a place, so a wildcard or `a|e` is several lanes. Every kind of
//! tile, shape and script is settled here, and the kernels know of none.

use std::ops::Range;

use super::{Frontier, LANES, State};
use crate::Puzzle;
use crate::board::graph::Graph;
use crate::board::shape::Shape;
use crate::dictionary::alphabet::{Alphabet, ESCAPE, SYMBOLS, Symbol};
use crate::dictionary::index::Index;
use crate::dictionary::trie::Node;
use crate::tiles::{End, Face, Tile, TileId, Tiles};

/// A place and the symbol that was read to reach it.
#[derive(Clone, Copy, Debug, Default)]
#[repr(transparent)]
pub(super) struct Move(pub u32);

impl Move {
    const SYMBOL_SHIFT: u32 = 27;
    /// A place is kept as the offset of its filter, which saves the hottest loops a shift.
    const PLACE_SHIFT: u32 = size_of::<State>().ilog2();
    const NOWHERE: Self = Self::new(0, SYMBOLS);

    #[inline]
    const fn new(place: usize, symbol: Symbol) -> Self {
        Self((symbol as u32) << Self::SYMBOL_SHIFT | (place as u32) << Self::PLACE_SHIFT)
    }

    #[inline]
    pub fn place(self) -> usize {
        ((self.0 % (1 << Self::SYMBOL_SHIFT)) >> Self::PLACE_SHIFT) as usize
    }

    #[inline]
    pub fn symbol(self) -> usize {
        (self.0 >> Self::SYMBOL_SHIFT) as usize
    }
}

/// Two bits of a [`State`] that must both be set for a lane to be taken:
/// "the node has this symbol" and "this cell is free". It holds the index of each one's byte, then
/// each one's mask, so that one byte shuffle fetches both for every lane.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(4))]
pub(super) struct Test(pub [u8; 4]);

impl Test {
    /// Fetches zero in every kernel: a shuffle does for the top bit, and the portable kernel keeps
    /// byte 4 clear.
    const NEVER: Self = Self([0x84, 0x84, 0xff, 0xff]);
    /// Where `State::free` starts.
    const FREE_BYTES: u8 = 8;

    #[inline]
    fn new(symbol: Symbol, color: Option<u8>) -> Self {
        let (byte, bit) = color.map_or((0, 0), |color| (color / 8, 1 << (color % 8)));
        Self([symbol / 8, Self::FREE_BYTES + byte, 1 << (symbol % 8), bit])
    }
}

#[derive(Clone, Copy, Debug)]
struct Lane {
    test: Test,
    to: Move,
}

impl Lane {
    const CLOSED: Self = Self { test: Test::NEVER, to: Move::NOWHERE };
}

/// Eight lanes, in one cache line.
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(super) struct Row {
    pub tests: [Test; LANES],
    pub moves: [u32; LANES],
}

impl Row {
    const CLOSED: Self = Self { tests: [Test::NEVER; LANES], moves: [Move::NOWHERE.0; LANES] };

    /// Returns the symbols that the lanes read, a bit for each.
    #[inline]
    fn fill(&mut self, lanes: impl Iterator<Item = Lane>) -> u32 {
        let mut symbols = 0;
        for ((test, to), lane) in self.tests.iter_mut().zip(&mut self.moves).zip(lanes) {
            (*test, *to) = (lane.test, lane.to.0);
            symbols |= 1 << lane.to.symbol();
        }
        symbols & !Node::ENDS_WORD
    }
}

/// The kernels rely on these for memory safety: the first three arrays are of one length, and the
/// place of every move, and every one of `more_rows`, is an index into them. Where `widest` is one,
/// `more_rows` is left empty.
#[derive(Debug, Default)]
pub(crate) struct Lattice {
    /// The first row of each place.
    pub(super) rows: Vec<Row>,
    /// The bits that a state keeps on arriving at each place: the symbols of the lanes from there,
    /// the end of a word if it is a cell, and every colour but the cell's own.
    pub(super) filters: Vec<State>,
    /// The further rows of each place that has more than eight lanes.
    pub(super) more_rows: Vec<Range<u32>>,
    /// The lanes into each cell.
    entries: Vec<Lane>,
    /// Where each cell's entries start. Empty where every cell has exactly one.
    entry_bounds: Vec<u32>,
    /// The puzzle's cell at place zero, and how many cells follow from there.
    pub(super) first_cell: usize,
    pub(super) cells: usize,
    /// The most rows that one place has.
    pub(super) widest: usize,
    /// To this depth, no path can meet two cells of one colour.
    pub(super) exact_depth: usize,
    pub(super) has_inner_places: bool,
    one_symbol_a_letter: bool,
    max_rows: usize,
}

impl Lattice {
    /// 280 MB, and three for each cell of the largest board.
    const MAX_ROWS: usize = 3 << 20;

    /// Replaces the content with the puzzle's tiles from `first_cell` on, laid on `shape`. Returns
    /// false if it, or a sweep of it, would take too much memory.
    pub fn compile(&mut self, puzzle: &Puzzle, shape: &Shape, first_cell: usize, index: &Index) -> bool {
        (self.first_cell, self.cells) = (first_cell, shape.cell_count());
        // A part gets its share, since other threads may hold the other parts.
        self.max_rows = (Self::MAX_ROWS as u64 * self.cells as u64 / puzzle.tiles.len() as u64) as usize;
        self.cells <= self.max_rows && {
            self.start_afresh(shape, puzzle.board.rules().reuse_tiles);
            self.add_entries(&puzzle.tiles, &index.alphabet)
                && self.add_edges(&puzzle.tiles, shape.graph())
                && Frontier::can_sweep(self, index)
        }
    }

    /// A place for each cell, with no way in or out.
    fn start_afresh(&mut self, shape: &Shape, reuse: bool) {
        self.one_symbol_a_letter = true;
        self.has_inner_places = false;
        self.widest = 1;
        self.exact_depth = if reuse { usize::MAX } else { exact_depth(shape) };
        self.rows.clear();
        self.more_rows.clear();
        self.filters.clear();
        // With room for the places inside Qu and its like, since growing would copy them all.
        self.rows.reserve(self.cells + self.cells / 8);
        self.filters.reserve(self.cells + self.cells / 8);
        self.rows.resize(self.cells, Row::CLOSED);
        let all_but = |color: usize| filter(Node::ENDS_WORD, !(u64::from(!reuse) << color));
        match shape.grid().filter(|_| self.cells > COLORS) {
            Some(grid) => {
                self.filters.extend(grid.cells().map(|(row, column)| all_but(row % 8 * 8 + column % 8)))
            }
            None => self.filters.extend((0..self.cells).map(|cell| all_but(cell % COLORS))),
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

    fn add_edges(&mut self, tiles: &Tiles, graph: &Graph) -> bool {
        if self.entry_bounds.is_empty() && graph.max_degree() <= LANES {
            let (places, entries) = (self.rows.iter_mut().zip(&mut self.filters), &self.entries[..]);
            for ((row, filter), successors) in places.zip(graph.all_successors()) {
                filter.node.mask |= row.fill(successors.iter().map(|&to| entries[to as usize]));
            }
            return true;
        }
        let first_cell = self.first_cell;
        let only = |cell: usize| tiles.special(first_cell + cell).and_then(|tile| tile.only);
        let mut lanes = Vec::new();
        (0..self.cells).filter(|&cell| only(cell) != Some(End::Last)).all(|cell| {
            lanes.clear();
            for to in graph
                .successors(cell)
                .iter()
                .map(|&to| to as usize)
                .filter(|&to| only(to) != Some(End::First))
            {
                lanes.extend(self.entries_of(to..to + 1));
            }
            self.set_lanes(cell, &lanes);
            self.rows.len() <= self.max_rows
        })
    }

    /// Whether a word's depth in the trie is its length, for every word on this puzzle.
    pub fn has_one_symbol_a_letter(&self) -> bool {
        self.one_symbol_a_letter
    }

    pub fn size(&self) -> usize {
        self.rows.capacity()
    }

    /// The first moves of the paths that start on these cells of the puzzle.
    pub(super) fn starts(&self, cells: Range<usize>) -> impl Iterator<Item = Move> {
        let cells = cells.start - self.first_cell..cells.end - self.first_cell;
        self.entries_of(cells).iter().filter(|lane| lane.test.0 != Test::NEVER.0).map(|lane| lane.to)
    }

    fn entries_of(&self, cells: Range<usize>) -> &[Lane] {
        match &self.entry_bounds[..] {
            [] => &self.entries[cells],
            bounds => &self.entries[bounds[cells.start] as usize..bounds[cells.end] as usize],
        }
    }

    /// The lane that enters `cell` by reading `symbol`, and arrives at `place`.
    #[inline]
    fn entry(&self, cell: usize, symbol: Symbol, place: usize) -> Lane {
        let taken = !self.filters[cell].free;
        Lane {
            test: Test::new(symbol, (taken != 0).then(|| taken.trailing_zeros() as u8)),
            to: Move::new(place, symbol),
        }
    }

    fn add_tile(&mut self, cell: usize, tile: &Tile, alphabet: &Alphabet) {
        match &tile.face {
            Face::Blocked => self.entries.push(Lane::CLOSED),
            Face::Texts(texts) => texts.iter().for_each(|text| self.add_text(cell, text, alphabet)),
            Face::Wildcard => {
                for symbol in alphabet.single_symbols() {
                    self.entries.push(self.entry(cell, symbol, cell));
                }
                if alphabet.digits() > 0 {
                    self.one_symbol_a_letter = false;
                    let place =
                        (0..alphabet.digits()).fold(cell, |next, _| self.add_inner_place(0..SYMBOLS, next));
                    self.entries.push(self.entry(cell, ESCAPE, place));
                }
            }
        }
    }

    /// Adds one entry, which is closed if no word has one of the letters.
    fn add_text(&mut self, cell: usize, text: &str, alphabet: &Alphabet) {
        // From the last symbol back, so that each place can name the one after it.
        let (mut first, mut place) = (None, cell);
        for letter in text.chars().rev() {
            let Some(code) = alphabet.code(letter) else { return self.entries.push(Lane::CLOSED) };
            self.one_symbol_a_letter &= code.symbols().len() == 1;
            for &symbol in code.symbols().iter().rev() {
                if let Some(later) = first.replace(symbol) {
                    place = self.add_inner_place(later..later + 1, place);
                }
            }
        }
        self.entries.push(first.map_or(Lane::CLOSED, |symbol| self.entry(cell, symbol, place)));
    }

    /// A place inside a tile, from which any of `symbols` leads to `next`.
    fn add_inner_place(&mut self, symbols: Range<Symbol>, next: usize) -> usize {
        self.has_inner_places = true;
        let place = self.add_row();
        let mut lanes = [Lane::CLOSED; SYMBOLS as usize];
        for (lane, symbol) in lanes.iter_mut().zip(symbols.clone()) {
            *lane = Lane { test: Test::new(symbol, None), to: Move::new(next, symbol) };
        }
        self.set_lanes(place, &lanes[..symbols.len()]);
        place
    }

    fn add_row(&mut self) -> usize {
        self.rows.push(Row::CLOSED);
        self.filters.push(filter(0, !0));
        if self.widest > 1 {
            self.more_rows.push(0..0);
        }
        self.rows.len() - 1
    }

    fn set_lanes(&mut self, place: usize, lanes: &[Lane]) {
        let start = self.rows.len();
        for (index, chunk) in lanes.chunks(LANES).enumerate() {
            let row = if index == 0 { place } else { self.add_row() };
            self.filters[place].node.mask |= self.rows[row].fill(chunk.iter().copied());
        }
        if self.rows.len() > start {
            self.widest = self.widest.max(1 + self.rows.len() - start);
            self.more_rows.resize(self.rows.len(), 0..0);
            self.more_rows[place] = start as u32..self.rows.len() as u32;
        }
    }
}

fn filter(mask: u32, free: u64) -> State {
    State { node: Node { mask, base: !0 }, free }
}

/// A state remembers the colours of the cells that it has visited, a bit for each. A small board
/// gives each cell its own, and a large grid repeats them every eight rows and columns.
const COLORS: usize = 64;

/// How many cells a path can have before two of them might share a colour.
fn exact_depth(shape: &Shape) -> usize {
    if shape.cell_count() <= COLORS {
        return usize::MAX;
    }
    let Some(grid) = shape.grid() else { return 1 };
    let along = |size: usize, reach: usize| {
        let gap = if grid.wrap && !size.is_multiple_of(8) { size % 8 } else { 8 };
        if size <= 8 || reach == 0 { usize::MAX } else { 1 + (gap - 1) / reach }
    };
    along(grid.rows, grid.reach().0).min(along(grid.columns, grid.reach().1))
}
