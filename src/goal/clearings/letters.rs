//! What the letters that are left say about a position, wherever they lie.

use foldhash::HashMap;

use crate::bits::Bits;
use crate::budget::Meter;
use crate::goal::falling::Columns;
use crate::goal::prices::log2;
use crate::goal::progress::Progress;
use crate::goal::sets;
use crate::random::Random;
use crate::tiles::TileId;
use crate::{Dictionary, Puzzle, Result};

/// How hard each tile is to use up. A position with less of that left is searched sooner.
///
/// A tile is as hard as its letter is rare: the logarithm of the odds against it, in 256ths. The
/// constants were measured on 6x6 puzzles of English words. They change the order of the search, and
/// never what it finds.
#[derive(Debug)]
pub(super) struct Difficulty {
    /// For each tile: how hard it is alone, and a number that it shares with those like it.
    tiles: Vec<(i32, u32)>,
    kinds: usize,
}

impl Difficulty {
    /// With this, even the commonest letter adds to the difficulty, so longer words go first.
    const EACH_TILE: i32 = -286;
    /// A tile of the first or last column has few neighbours, and always will.
    const OUTER_COLUMN: i32 = 185;
    /// For each two tiles that are alike, since few words have a letter twice.
    const EACH_PAIR: i32 = 110;
    /// Enough words to tell common letters from rare ones.
    const SAMPLE: usize = 1024;

    pub fn new(
        puzzle: &Puzzle,
        columns: &Columns,
        dictionary: &Dictionary,
        meter: &mut Meter,
    ) -> Result<Self> {
        meter.spend(32 * (Self::SAMPLE + puzzle.tiles.len()))?;
        let (mut counts, mut total) = (HashMap::<char, u32>::default(), 1);
        for words in dictionary.layers().iter().map(|layer| &layer.index.words) {
            let sample = (0..words.len()).step_by(1 + dictionary.len() / Self::SAMPLE).take(Self::SAMPLE);
            for letter in sample.flat_map(|id| words.get(id).chars()) {
                *counts.entry(letter).or_default() += 1;
                total += 1;
            }
        }
        let rarity =
            |letter| log2(f64::from(total) / f64::from(1 + counts.get(&letter).unwrap_or(&0))) as i32;
        let mut kinds = HashMap::default();
        let tiles = (0..).zip(puzzle.tiles.cells()).map(|(tile, id)| {
            let rarity = only_text(puzzle, tile).and_then(|mut text| text.next()).map_or(0, rarity);
            let next_kind = kinds.len() as u32;
            (rarity + Self::EACH_TILE, *kinds.entry(id).or_insert(next_kind))
        });
        let mut tiles = Vec::from_iter(tiles);
        let outer = columns.iter().next().into_iter().chain(columns.iter().last());
        outer.flatten().for_each(|&tile| tiles[tile as usize].0 += Self::OUTER_COLUMN);
        Ok(Self { tiles, kinds: kinds.len() })
    }

    /// The difficulty of a position, and how much less it would be without each tile.
    pub fn of(&self, progress: &Progress) -> (i64, Vec<i32>) {
        let (mut copies, mut total) = (vec![0; self.kinds], 0);
        for (alone, kind) in sets::members(&progress.unused).map(|tile| self.tiles[tile]) {
            total += i64::from(alone + Self::EACH_PAIR * copies[kind as usize]);
            copies[kind as usize] += 1;
        }
        let relief = |&(alone, kind): &(i32, u32)| alone + Self::EACH_PAIR * (copies[kind as usize] - 1);
        (total, self.tiles.iter().map(relief).collect())
    }
}

/// The letters of a tile that always spells the same.
pub(super) fn only_text(puzzle: &Puzzle, tile: usize) -> Option<impl Iterator<Item = char>> {
    let (letter, text) = match puzzle.tiles.cells()[tile] {
        TileId::Letter(letter) => (Some(letter), ""),
        TileId::Special(number) => match puzzle.tiles.specials()[number as usize].texts() {
            [text] => (None, text.as_str()),
            _ => return None,
        },
    };
    Some(letter.into_iter().chain(text.chars()))
}

/// Tells with one look-up that some tiles are no word in any order, and so cannot be the last.
///
/// Letters are hashed by adding up a random number for each, so their order does not matter. The tiles
/// must each spell just one text, and be used just once.
#[derive(Debug)]
pub(super) struct Anagrams {
    /// A bit for each word's hash. Others may share it, so a yes only means perhaps.
    words: Bits,
    bits: u64,
    tiles: Vec<u64>,
}

impl Anagrams {
    pub const MAX_BYTES: usize = 1 << 20;

    pub fn new(puzzle: &Puzzle, dictionary: &Dictionary, meter: &mut Meter) -> Result<Self> {
        let bits = (32 * dictionary.len()).next_power_of_two().min(8 * Self::MAX_BYTES);
        let mut words = Bits::new(bits);
        for word in dictionary.words() {
            meter.spend(8 + word.len())?;
            words.insert((hash(word.chars()) % bits as u64) as usize);
        }
        let tiles = (0..puzzle.tiles.len()).map(|tile| only_text(puzzle, tile).map_or(0, hash)).collect();
        Ok(Self { words, bits: bits as u64, tiles })
    }

    pub fn hash_of(&self, tiles: impl Iterator<Item = usize>) -> u64 {
        tiles.map(|tile| self.tiles[tile]).fold(0, u64::wrapping_add)
    }

    pub fn may_be_word(&self, hash: u64) -> bool {
        self.words.contains((hash & (self.bits - 1)) as usize)
    }
}

fn hash(letters: impl Iterator<Item = char>) -> u64 {
    letters.map(|letter| Random::new(letter.into()).next()).fold(0, u64::wrapping_add)
}
