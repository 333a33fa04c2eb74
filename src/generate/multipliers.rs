//! Deals multipliers to tiles. This is part of a plain roll, so its random draws never change.

use crate::Board;
use crate::board::deal::Multiplier;
use crate::random::Random;
use crate::tiles::{Face, Tile, TileId, Tiles};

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
