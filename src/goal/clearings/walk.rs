//! Every path of every word in one position of falling tiles.
//!
//! Solve gives each word's best path, and has tables to make for each board. Here every path counts,
//! and the positions are many and mostly small, so a plain walk of the trie does better.

use crate::board::path_rules::PathRules;
use crate::budget::Meter;
use crate::dictionary::trie::Trie;
use crate::dictionary::{Layer, WordRef};
use crate::goal::steps::{follow_tile, word_at};
use crate::tiles::{End, TileId};
use crate::{Dictionary, Puzzle, Result};

/// In place of one symbol's bit, for a tile that has to be looked at.
const ANY_SYMBOLS: u32 = u32::MAX;

/// Calls `found` with each word of up to `most_letters`, its length, and the cells of its path.
/// `tiles` has the tile on each cell.
pub(super) fn for_each_path(
    puzzle: &Puzzle,
    tiles: &[Option<u32>],
    dictionary: &Dictionary,
    most_letters: u32,
    meter: &mut Meter,
    mut found: impl FnMut(WordRef, u32, &[u32]) -> Result<()>,
) -> Result<()> {
    puzzle.board.shape().prepare(meter)?;
    let starts = Vec::from_iter((0..).zip(tiles).filter_map(|(cell, tile)| tile.and(Some(cell))));
    for (number, layer) in (0..).zip(dictionary.layers()) {
        let symbol_bit = |tile: u32| match puzzle.tiles.cells()[tile as usize] {
            TileId::Letter(letter) => {
                layer.index.alphabet.single(letter).map_or(ANY_SYMBOLS, |symbol| 1 << symbol)
            }
            TileId::Special(_) => ANY_SYMBOLS,
        };
        let mut walk = PositionWalk {
            puzzle,
            rules: puzzle.board.path_rules(),
            tiles,
            symbols: tiles.iter().map(|tile| tile.map_or(0, symbol_bit)).collect(),
            layer,
            most_letters,
            path: Vec::with_capacity(16),
            found: |id, letters, path: &[u32]| found(WordRef { layer: number, id }, letters, path),
        };
        walk.try_cells(&starts, Trie::ROOT, 0, meter)?;
    }
    Ok(())
}

struct PositionWalk<'a, F> {
    puzzle: &'a Puzzle,
    rules: PathRules<'a>,
    tiles: &'a [Option<u32>],
    /// For each cell, its tile's bit in a node's mask. Zero for an empty one.
    symbols: Vec<u32>,
    layer: &'a Layer,
    most_letters: u32,
    path: Vec<u32>,
    found: F,
}

impl<F: FnMut(u32, u32, &[u32]) -> Result<()>> PositionWalk<'_, F> {
    /// Goes on to each of `cells` from a path that has spelt so many `letters`, and come to `node`.
    fn try_cells(&mut self, cells: &[u32], node: usize, letters: u32, meter: &mut Meter) -> Result<()> {
        meter.spend(self.rules.step_cost() + cells.len())?;
        let parent = self.layer.index.trie.nodes()[node];
        for cells in cells.chunks(u32::BITS as usize) {
            // Few cells fit, and which cannot be foreseen, so they are sorted out without a branch.
            let fits = cells.iter().map(|&cell| u32::from(parent.mask & self.symbols[cell as usize] != 0));
            let mut fitting = fits.rev().fold(0, |fitting, fits| fitting << 1 | fits);
            while fitting != 0 {
                let cell = cells[fitting.trailing_zeros() as usize];
                fitting &= fitting - 1;
                if !self.rules.may_extend(&self.path, cell) {
                    continue;
                }
                match self.symbols[cell as usize] {
                    ANY_SYMBOLS => self.try_special(cell, node, letters, meter)?,
                    bit => self.enter(
                        cell,
                        (parent.base + bit.trailing_zeros()) as usize,
                        letters + 1,
                        None,
                        meter,
                    )?,
                }
            }
        }
        Ok(())
    }

    #[cold]
    fn try_special(&mut self, cell: u32, node: usize, letters: u32, meter: &mut Meter) -> Result<()> {
        let (Some(tile), mut children) = (self.tiles[cell as usize], Vec::new()) else { return Ok(()) };
        let only = self.puzzle.tiles.special(tile as usize).and_then(|tile| tile.only);
        let reach = |child, more| children.push((child, letters + more));
        meter.spend(follow_tile(&self.layer.index, node, &self.puzzle.tiles, tile, reach))?;
        children.into_iter().try_for_each(|(child, letters)| self.enter(cell, child, letters, only, meter))
    }

    /// Steps onto a cell, whose tile leads to `node` and may be for `only` one end of a path.
    #[inline]
    fn enter(
        &mut self,
        cell: u32,
        node: usize,
        letters: u32,
        only: Option<End>,
        meter: &mut Meter,
    ) -> Result<()> {
        let is_first = self.path.is_empty();
        self.path.push(cell);
        if let Some(id) = word_at(self.layer, node)
            && End::allows(only, is_first, true)
            && self.rules.may_end(&self.path)
        {
            meter.spend(16 + 2 * self.path.len())?;
            (self.found)(id, letters, &self.path)?;
        }
        if letters < self.most_letters && End::allows(only, is_first, false) {
            self.try_cells(&self.puzzle.board.shape().successors(cell as usize), node, letters, meter)?;
        }
        self.path.pop();
        Ok(())
    }
}
