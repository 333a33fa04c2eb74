//! Where a word's letters could lie, if a path could use a cell twice and turn anywhere.
//!
//! Every real path is such a path, so what this rules out is impossible. Cells are bits, 32 to a block,
//! and a step moves a whole block for every number of swaps at once.

use std::array;

use foldhash::HashMap;

use crate::budget::Meter;
use crate::tiles::{Face, Tile, TileId, Tiles};
use crate::{Puzzle, Result};

/// One for each number of swaps, from none.
pub(super) const LANES: usize = 4;
pub(super) const BLOCK_CELLS: usize = u32::BITS as usize;

/// For each number of swaps, the cells of one block that are reached with no more than that.
pub(super) type Block = [u32; LANES];

/// The edges from one block to another that move a cell's bit by the same amount. A grid has about one
/// of these for each direction and pair of blocks.
#[derive(Clone, Copy)]
struct Edges {
    from_block: u32,
    to_block: u32,
    rotation: u32,
    from_cells: u32,
}

/// Asks only for the paths that put some letter which `suits` on one of `cells`.
pub(super) struct Detour<'a> {
    /// For each block.
    pub cells: &'a [u32],
    pub suits: &'a dyn Fn(char) -> bool,
    /// The word's rows with no detour.
    pub rows: &'a [Block],
}

pub(super) struct Reachability {
    edges: Vec<Edges>,
    /// For each block, the cells that are not blocked.
    pub open: Vec<u32>,
    wildcards: Vec<u32>,
    /// For each letter, the blocks that have it, with the cells.
    showing: HashMap<char, Vec<(usize, u32)>>,
}

impl Reachability {
    pub fn new(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self> {
        let (shape, tiles) = (puzzle.board.shape(), &puzzle.tiles);
        shape.prepare(meter)?;
        let wildcards = cells_where(tiles, |tile| tile.face == Face::Wildcard);
        let mut reach = Self {
            edges: Vec::new(),
            open: vec![0; wildcards.len()],
            wildcards,
            showing: HashMap::default(),
        };
        // Where each kind of edge from the current block is in `reach.edges`.
        let mut kinds: HashMap<(u32, u32), usize> = HashMap::default();
        for cell in (0..tiles.len()).filter(|&cell| !tiles.is_blocked(cell)) {
            let (block, bit) = (cell / BLOCK_CELLS, 1 << (cell % BLOCK_CELLS));
            if reach.open[block] == 0 {
                kinds.clear();
            }
            reach.open[block] |= bit;
            let texts = tiles.special(cell).map_or(&[][..], |tile| tile.texts());
            match tiles.cells()[cell] {
                TileId::Letter(letter) => reach.show(letter, block, bit),
                TileId::Special(_) => texts
                    .iter()
                    .flat_map(|text| text.chars())
                    .for_each(|letter| reach.show(letter, block, bit)),
            }
            // A tile such as Qu shows both letters, and a path may stay on it for the second.
            let stay = texts.iter().any(|text| text.chars().nth(1).is_some()).then_some(cell as u32);
            let successors = shape.successors(cell);
            meter.spend(4 * (1 + successors.len() + texts.iter().map(String::len).sum::<usize>()))?;
            for to in successors.iter().copied().filter(|&to| !tiles.is_blocked(to as usize)).chain(stay) {
                let (to_block, rotation) = (to / u32::BITS, to.wrapping_sub(cell as u32) % u32::BITS);
                let kind = *kinds.entry((to_block, rotation)).or_insert_with(|| {
                    reach.edges.push(Edges { from_block: block as u32, to_block, rotation, from_cells: 0 });
                    reach.edges.len() - 1
                });
                reach.edges[kind].from_cells |= bit;
            }
        }
        Ok(reach)
    }

    /// With three sets of the rows of [`Self::trace_back`] for a word of so many letters.
    pub fn most_bytes(puzzle: &Puzzle, letters: usize) -> usize {
        let (shape, tiles) = (puzzle.board.shape(), &puzzle.tiles);
        let blocks = tiles.len().div_ceil(BLOCK_CELLS);
        let edges = shape.edge_bound().min(blocks.saturating_pow(2).saturating_mul(BLOCK_CELLS)) + blocks;
        let shown = |cell| tiles.special(cell).map_or(1, |tile| tile.texts().iter().map(String::len).sum());
        let shown: usize = (0..tiles.len()).map(shown).sum();
        // A list that grows may have twice the room that it needs.
        2 * (size_of::<Edges>() * edges
            + size_of::<(usize, u32)>() * shown
            + size_of::<Block>() * blocks * 3 * (letters + 2))
    }

    fn show(&mut self, letter: char, block: usize, bit: u32) {
        let blocks = self.showing.entry(letter).or_default();
        match blocks.last_mut() {
            Some((last, cells)) if *last == block => *cells |= bit,
            _ => blocks.push((block, bit)),
        }
    }

    /// The cells that can be this letter without a swap, on a board of one block.
    pub fn showing(&self, letter: char) -> u32 {
        self.wildcards[0] | self.showing.get(&letter).map_or(0, |blocks| blocks[0].1)
    }

    /// The cells that one step leads to, on a board of one block.
    pub fn successors(&self, cells: u32) -> u32 {
        self.edges.iter().fold(0, |all, edges| all | (cells & edges.from_cells).rotate_left(edges.rotation))
    }

    /// Fills `rows` with a row of blocks for each letter: the cells from which the rest of the word could
    /// be spelt. Returns whether all of it could, within `swaps`.
    pub fn trace_back(
        &self,
        word: &str,
        swaps: usize,
        detour: Option<Detour>,
        rows: &mut Vec<Block>,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (blocks, letters) = (self.open.len(), word.chars().count());
        rows.resize((letters + 1) * blocks, [0; LANES]);
        // A spare row at the end holds the cells that lead on to the next letter's.
        let (rows, leading_on) = rows.split_at_mut(letters * blocks);
        for (block, &open) in leading_on.iter_mut().zip(&self.open) {
            *block = [if detour.is_none() { open } else { 0 }; LANES];
        }
        let is_empty = |row: &[Block]| row.iter().all(|block| block[swaps] == 0);
        for (letter, (nth, row)) in word.chars().rev().zip(rows.chunks_exact_mut(blocks).enumerate().rev()) {
            meter.spend(4 + 2 * blocks + self.edges.len())?;
            for ((block, &cells), &wildcards) in row.iter_mut().zip(&*leading_on).zip(&self.wildcards) {
                *block = spelling(cells, wildcards);
            }
            for &(block, showing) in self.showing.get(&letter).into_iter().flatten() {
                row[block] = spelling(leading_on[block], self.wildcards[block] | showing);
            }
            match &detour {
                None if is_empty(row) => return Ok(false),
                Some(Detour { cells, suits, rows }) if suits(letter) => {
                    for ((block, any_way), cells) in row.iter_mut().zip(&rows[nth * blocks..]).zip(*cells) {
                        *block = array::from_fn(|lane| block[lane] | any_way[lane] & cells);
                    }
                }
                _ => {}
            }
            leading_on.fill([0; LANES]);
            for edges in &self.edges {
                let (from, to) = (&mut leading_on[edges.from_block as usize], row[edges.to_block as usize]);
                *from = array::from_fn(|lane| {
                    from[lane] | to[lane].rotate_right(edges.rotation) & edges.from_cells
                });
            }
        }
        Ok(!is_empty(&rows[..blocks]))
    }
}

/// Those of `cells` that can be a letter: the ones `showing` it, and any other for one more swap.
#[inline]
pub(super) fn spelling(cells: Block, showing: u32) -> Block {
    array::from_fn(|lane| cells[lane] & showing | if lane > 0 { cells[lane - 1] } else { 0 })
}

/// For each block, the cells whose tiles are of a kind.
pub(super) fn cells_where(tiles: &Tiles, is_wanted: impl Fn(&Tile) -> bool) -> Vec<u32> {
    let mut blocks = vec![0; tiles.len().div_ceil(BLOCK_CELLS)];
    for cell in (0..tiles.len()).filter(|&cell| tiles.special(cell).is_some_and(&is_wanted)) {
        blocks[cell / BLOCK_CELLS] |= 1 << (cell % BLOCK_CELLS);
    }
    blocks
}

/// The numbers of the bits that are set, ascending.
#[inline]
pub(super) fn ones(mut bits: u32) -> impl Iterator<Item = u32> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros())?;
        bits &= bits - 1;
        Some(lowest)
    })
}
