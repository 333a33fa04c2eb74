//! How much memory a search may take, told before it starts.

use super::kernel::{Frontier, SymbolGraph};
use super::sweep::{self, Bands, Coverage};
use crate::board::shape::Shape;
use crate::tiles::{Face, Tile};
use crate::{Board, Dictionary, Footprint, Puzzle};

/// A search that has not started, in as much detail as its [`Footprint`] depends on. That covers the
/// words that it finds, and not the puzzle or the dictionaries.
///
/// ```
/// use tilewalk::{Dictionary, Footprint, Game, Outline};
///
/// let game = Game::any_rectangle(&Dictionary::english());
/// let bytes = |puzzle| Outline::of(&puzzle).with_dictionary(game.dictionary()).footprint();
/// assert!(bytes(game.puzzle("lnto epro stie nesi")?) < bytes(game.puzzle("ln?o epro st?e nesi")?));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Outline<'a> {
    /// `None` for a rectangle whose sides are not known yet.
    shape: Option<&'a Shape>,
    cells: usize,
    /// The most texts that one tile offers, and the most rows of a symbol graph that they take.
    choices: usize,
    inner_rows: usize,
    may_revisit: bool,
    layers: Vec<LayerSize>,
    threads: usize,
    counts_cell_uses: bool,
}

#[derive(Clone, Copy, Debug)]
struct LayerSize {
    words: usize,
    nodes: usize,
    longest_word: usize,
    max_depth: usize,
}

impl<'a> Outline<'a> {
    const WILDCARD_CHOICES: usize = 32;

    /// A search of this puzzle, on one thread, for no words so far.
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self::of_board(&puzzle.board).with_tiles(puzzle.tiles.specials().iter())
    }

    /// A search of any roll of the board's dice, on one thread, for no words so far.
    pub fn of_rolls(board: &'a Board) -> Self {
        Self::of_board(board).with_tiles(board.rules().dice.faces())
    }

    /// Looks for the words of this dictionary too.
    #[must_use]
    pub fn with_dictionary(mut self, dictionary: &Dictionary) -> Self {
        self.layers.extend(dictionary.layers().iter().map(|layer| LayerSize {
            words: layer.index.words.len(),
            nodes: layer.index.trie.nodes().len(),
            longest_word: layer.index.longest_bytes,
            max_depth: layer.index.max_depth(),
        }));
        self
    }

    /// Looks for so many words too, which have so many bytes in all and are yet to be indexed.
    #[must_use]
    pub fn with_words(mut self, words: usize, bytes: usize) -> Self {
        self.layers.push(LayerSize { words, nodes: bytes, longest_word: bytes, max_depth: bytes.min(128) });
        self
    }

    /// Splits a large board between up to this many threads.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Whether the [words through each cell](crate::Game::cell_uses) are counted too.
    #[must_use]
    pub fn with_cell_uses(self, counts_cell_uses: bool) -> Self {
        Self { counts_cell_uses, ..self }
    }

    /// Whether the board is large enough to be split between threads.
    pub fn is_parallel(&self) -> bool {
        sweep::threads_for(self.cells, 2) > 1
    }

    /// With plain tiles.
    pub(crate) fn of_board(board: &'a Board) -> Self {
        let may_revisit = board.path_rules().may_revisit();
        Self { shape: Some(board.shape()), may_revisit, ..Self::of_rectangle(board.cell_count()) }
    }

    /// A rectangle of at most so many cells, with plain tiles.
    pub(crate) fn of_rectangle(cells: usize) -> Self {
        Self {
            shape: None,
            cells,
            choices: 1,
            inner_rows: 1,
            may_revisit: false,
            layers: Vec::new(),
            threads: 1,
            counts_cell_uses: false,
        }
    }

    /// With wildcards, which are the dearest tiles in common use.
    pub(crate) fn with_any_tiles(self) -> Self {
        Self { choices: Self::WILDCARD_CHOICES, ..self }
    }

    fn with_tiles<'t>(mut self, tiles: impl Iterator<Item = &'t Tile>) -> Self {
        for tile in tiles {
            let choices =
                if tile.face == Face::Wildcard { Self::WILDCARD_CHOICES } else { tile.texts().len() };
            self.choices = self.choices.max(choices);
            self.inner_rows =
                self.inner_rows.max(tile.texts().iter().map(|text| text.chars().count() - 1).sum());
        }
        self
    }

    fn for_layer(&self, layer: &LayerSize) -> usize {
        let threads = sweep::threads_for(self.cells, self.threads);
        let graphs = match self.shape.and_then(|shape| Bands::new(shape, layer.longest_word)) {
            Some(bands) => threads * self.graph(bands.window.cell_count()) + 4 * bands.window.edge_bound(),
            None => self.graph(self.cells),
        };
        // A byte of stamps for each node. A search that goes on for long also prunes, and then has two
        // copies of the trie.
        let may_prune =
            self.cells > 256 && (!self.is_plain() || 8 * self.cells * self.degree() > layer.nodes);
        let per_node = if may_prune { 24 } else { 1 };
        let per_thread = Frontier::BYTES_PER_STATE * self.states(layer.max_depth) + per_node * layer.nodes;
        // Each thread's words, and then their union.
        graphs + threads * per_thread + (threads + 1) * self.words(layer) * 112
    }

    fn for_cell_uses(&self) -> usize {
        let words: usize = self.layers.iter().map(|layer| self.words(layer)).sum();
        // A hash table is up to half empty, and has an old copy while it grows.
        self.graph(self.cells) + 56 * words.saturating_mul(self.cells.div_ceil(64)).min(Coverage::MAX_MARKS)
    }

    fn degree(&self) -> usize {
        self.shape.map_or(8, Shape::max_degree).max(1)
    }

    /// The most rows of edges that one cell has.
    fn widest(&self) -> usize {
        (self.degree() * self.choices).div_ceil(8)
    }

    fn graph(&self, cells: usize) -> usize {
        // Tiles of two letters, such as Qu, are few.
        let rows = cells.saturating_mul(self.widest() + self.inner_rows.saturating_sub(1)) + cells / 8;
        SymbolGraph::BYTES_PER_ROW * rows.min(SymbolGraph::max_rows(cells))
    }

    /// A chunk for each depth.
    fn states(&self, max_depth: usize) -> usize {
        let depth =
            if self.is_plain() && self.inner_rows <= 1 { max_depth.min(self.cells + 4) } else { max_depth };
        ((768 + 8 * self.widest()) * depth).min(Frontier::MAX_STATES)
    }

    fn is_plain(&self) -> bool {
        self.choices == 1 && !self.may_revisit
    }

    /// In a language's dictionary, plain tiles spell fewer words for each edge than three times the
    /// degree: the best 5x5 has 15 with a degree of 8, and 25 cells that all touch have 34.
    fn words(&self, layer: &LayerSize) -> usize {
        layer.words.min(if self.is_plain() {
            self.cells.saturating_mul(3 * self.degree().pow(2))
        } else {
            usize::MAX
        })
    }
}

impl Footprint for Outline<'_> {
    fn footprint(&self) -> usize {
        let searches: usize = self.layers.iter().map(|layer| self.for_layer(layer)).sum();
        searches + if self.counts_cell_uses { self.for_cell_uses() } else { 0 }
    }
}
