//! Words on an otherwise empty board, and the interface of the ways to lay them.

use std::fmt::Debug;

use super::letters::Cutter;
use super::order::Order;
use crate::Result;
use crate::budget::Meter;
use crate::random::Random;
use crate::tiles::Tile;

#[derive(Clone, Debug)]
pub(super) struct LaidWord {
    pub word: String,
    /// Where tiles fall, these are the cells where they start.
    pub cells: Vec<u32>,
}

/// A tile that a word needs, with the index in the set of the die that shows it.
#[derive(Debug)]
pub(super) struct LaidTile {
    pub cell: usize,
    pub tile: Tile,
    pub die: usize,
}

#[derive(Debug, Default)]
pub(super) struct Laying {
    /// Where tiles fall, they are in order of play.
    pub words: Vec<LaidWord>,
    /// Those of the words, and of any message.
    pub tiles: Vec<LaidTile>,
}

impl Laying {
    /// With tiles that come from no die.
    pub fn of(words: Vec<LaidWord>, cutter: &Cutter) -> Self {
        let mut laying = Self::default();
        words.iter().for_each(|laid| laying.spell(&laid.word, &laid.cells, cutter));
        Self { words, ..laying }
    }

    pub fn spell(&mut self, text: &str, cells: &[u32], cutter: &Cutter) {
        let tiles = cutter.tiles(text).zip(cells);
        self.tiles.extend(tiles.map(|(tile, &cell)| LaidTile {
            cell: cell as usize,
            tile: Tile::plain(tile),
            die: 0,
        }));
    }
}

/// The words of an earlier board, and cells where it should change. The default has neither.
#[derive(Clone, Copy, Default)]
pub(super) struct Revision<'a> {
    pub words: &'a [LaidWord],
    pub cells: &'a [u32],
}

/// One [`Method`](super::constraints::Method) of laying words.
pub(super) trait LayWords: Debug + Send + Sync {
    /// One attempt to lay all that the order needs. It may keep earlier words that are away from the
    /// cells to be changed. An error leaves it able to make the same attempt again.
    fn lay(
        &mut self,
        order: &Order,
        earlier: Revision,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Laying>>;
}
