//! What a puzzle's tiles offer, wherever they lie. It rules words out before any path is tried.

use foldhash::HashMap;

use crate::Puzzle;
use crate::board::scoring::Factors;
use crate::tiles::{Face, TileId};

#[derive(Debug)]
pub(super) struct LetterInventory {
    letters: HashMap<char, Stock>,
    wildcards: usize,
    reuse: bool,
    /// The product of all the word multipliers, or with reuse the largest.
    multiplier: i64,
    pub open_cells: usize,
}

#[derive(Clone, Copy, Debug, Default)]
struct Stock {
    /// At least as many as one path can use.
    count: usize,
    best_factor: i64,
}

impl LetterInventory {
    pub fn new(puzzle: &Puzzle) -> Self {
        let reuse = puzzle.board.path_rules().may_revisit();
        let mut inventory = Self {
            letters: HashMap::default(),
            wildcards: 0,
            reuse,
            multiplier: 1,
            open_cells: puzzle.tiles.open_cells(),
        };
        let mut copies = vec![0; puzzle.tiles.specials().len()];
        for &id in puzzle.tiles.cells() {
            match id {
                TileId::Letter(letter) => inventory.add(letter, 1, 1),
                TileId::Special(number) => copies[number as usize] += 1,
            }
        }
        for (tile, copies) in puzzle.tiles.specials().iter().zip(copies).filter(|&(_, copies)| copies > 0) {
            let factors = Factors::of(Some(tile));
            inventory.wildcards += if tile.face == Face::Wildcard { copies } else { 0 };
            tile.texts()
                .iter()
                .flat_map(|text| text.chars())
                .for_each(|letter| inventory.add(letter, copies, factors.letter.into()));
            let factor = i64::from(factors.word);
            inventory.multiplier = if reuse {
                inventory.multiplier.max(factor)
            } else {
                inventory.multiplier.saturating_mul(factor.saturating_pow(copies as u32))
            };
        }
        inventory
    }

    fn add(&mut self, letter: char, count: usize, factor: i64) {
        let stock = self.letters.entry(letter).or_default();
        *stock = Stock { count: stock.count + count, best_factor: stock.best_factor.max(factor) };
    }

    fn stock(&self, letter: char) -> Stock {
        self.letters.get(&letter).copied().unwrap_or_default()
    }

    /// False only if the tiles lack the letters for `word`. `scratch` is overwritten.
    pub fn may_spell(&self, word: &str, scratch: &mut Vec<char>) -> bool {
        if self.reuse {
            return self.wildcards > 0 || word.chars().all(|letter| self.stock(letter).count > 0);
        }
        scratch.clear();
        scratch.extend(word.chars());
        scratch.sort_unstable();
        let short =
            scratch.chunk_by(|a, b| a == b).map(|run| run.len().saturating_sub(self.stock(run[0]).count));
        short.sum::<usize>() <= self.wildcards
    }

    /// No tile multiplies the letter's value by more than this.
    pub fn best_factor(&self, letter: char) -> i64 {
        self.stock(letter).best_factor
    }

    /// No path of a word this long has a larger word multiplier.
    pub fn best_multiplier(&self, letters: usize) -> i64 {
        if self.reuse { self.multiplier.saturating_pow(letters as u32) } else { self.multiplier }
    }
}
