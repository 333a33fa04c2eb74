//! The parts of a deal that need no dictionary: distinct tiles and multipliers.

use std::collections::VecDeque;

use foldhash::HashMap;

use crate::board::deal::{Deal, Multiplier};
use crate::budget::Meter;
use crate::random::Random;
use crate::tiles::{Face, Tile, TileId, Tiles};
use crate::{Board, Result};

impl Board {
    /// Whether a roll takes more than a throw of the dice.
    pub(crate) fn is_dealt(&self) -> bool {
        self.goal().is_some() || self.rules().deal != Deal::default()
    }
}

/// Gives dice faces that all differ, by bipartite matching.
#[derive(Debug, Default)]
pub(super) struct DistinctFaces {
    /// The die that shows each face. `None` for one that may not be turned.
    holders: HashMap<TileId, Option<usize>>,
    shown: HashMap<usize, TileId>,
}

impl DistinctFaces {
    /// How many faces are showing.
    pub fn len(&self) -> usize {
        self.holders.len()
    }

    pub fn reserve(&mut self, face: TileId) {
        self.holders.insert(face, None);
    }

    pub fn face_of(&self, die: usize) -> Option<TileId> {
        self.shown.get(&die).copied()
    }

    /// Adds a die, which keeps its `rolled` face if it can, and turns others if it must. It is left
    /// out if no arrangement works.
    pub fn add<'a>(
        &mut self,
        die: usize,
        rolled: TileId,
        faces_of: impl Fn(usize) -> &'a [TileId],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<()> {
        // For each die that might be turned, the die that wants its face.
        let mut wanted_by: HashMap<usize, usize> = HashMap::default();
        let mut queue = VecDeque::from([die]);
        while let Some(turned) = queue.pop_front() {
            let faces = faces_of(turned);
            meter.spend(4 * faces.len())?;
            let is_free = |face: &TileId| !self.holders.contains_key(face);
            let free: Vec<TileId> = if turned == die && is_free(&rolled) {
                vec![rolled]
            } else {
                faces.iter().copied().filter(is_free).collect()
            };
            if !free.is_empty() {
                let mut next = Some((turned, *random.pick(&free)));
                while let Some((turned, face)) = next {
                    self.holders.insert(face, Some(turned));
                    next = wanted_by.get(&turned).copied().zip(self.shown.insert(turned, face));
                }
                return Ok(());
            }
            for holder in faces.iter().filter_map(|face| self.holders[face]) {
                wanted_by.entry(holder).or_insert_with(|| {
                    queue.push_back(holder);
                    turned
                });
            }
        }
        Ok(())
    }
}

/// Where a deal's multipliers go. That depends on the seed alone, so a search moves tiles under them.
#[derive(Debug)]
pub(super) struct Multipliers {
    /// One for each tile that is to have one.
    multipliers: Vec<Multiplier>,
    /// Every cell, in the order that they are offered one.
    cells: Vec<usize>,
}

impl Multipliers {
    /// `None` for a deal that has none.
    pub fn new(board: &Board, seed: u64) -> Option<Self> {
        let counts = board.rules().deal.multipliers.iter();
        let multipliers =
            Vec::from_iter(counts.flat_map(|(&multiplier, &tiles)| std::iter::repeat_n(multiplier, tiles)));
        (!multipliers.is_empty()).then(|| {
            let mut cells: Vec<usize> = (0..board.cell_count()).collect();
            // A stream of its own, so that the letters are those of the same game without multipliers.
            Random::new(!seed).shuffle(&mut cells);
            Self { multipliers, cells }
        })
    }

    /// Returns how many found no tile that is open and has no multiplier of its own.
    pub fn deal(&self, tiles: &mut Tiles) -> usize {
        let mut left = &self.multipliers[..];
        for &cell in &self.cells {
            let [multiplier, rest @ ..] = left else { break };
            let tile = match tiles.cells()[cell] {
                TileId::Letter(letter) => Tile::plain(letter),
                TileId::Special(number) => tiles.specials()[number as usize].clone(),
            };
            if tile.face != Face::Blocked && !tile.has_multiplier() {
                tiles.cells_mut()[cell] = tiles.id(&match *multiplier {
                    Multiplier::Letter(letter_multiplier) => Tile { letter_multiplier, ..tile },
                    Multiplier::Word(word_multiplier) => Tile { word_multiplier, ..tile },
                });
                left = rest;
            }
        }
        left.len()
    }
}
