//! What other dice take from those of the default board.

use std::sync::{Arc, LazyLock};

use super::dice::Dice;
use super::{Board, Origin};
use crate::tiles::Tile;

/// The face of two letters that the default dice have, such as Qu.
#[derive(Clone, Copy)]
pub(crate) struct Digraph {
    pub tile: &'static Tile,
    pub text: &'static str,
    /// Its first letter, where that is short for it because the dice cannot show the letter alone.
    pub short: Option<char>,
}

impl Dice {
    /// Stands for the dice that a [`Game`](crate::Game) makes from its dictionary. Without one, it
    /// rolls as the default dice do.
    pub fn from_words() -> Arc<Self> {
        static DICE: LazyLock<Arc<Dice>> = LazyLock::new(|| {
            let mut dice = Dice::clone(&Board::standard().rules().dice);
            dice.origin = Origin::Words;
            Arc::new(dice)
        });
        DICE.clone()
    }

    /// `None` for dice that are made from words, which owe nothing to the default ones.
    pub(crate) fn digraph(&self) -> Option<Digraph> {
        static DEFAULT: LazyLock<Option<(&Tile, &str, char)>> = LazyLock::new(|| {
            let tile = Board::standard().rules().dice.faces().find(|face| face.letter().is_none())?;
            Some((tile, tile.plain_text()?, tile.plain_text()?.chars().next()?))
        });
        let (tile, text, first) = DEFAULT.filter(|_| self.origin != Origin::Words)?;
        let shows = |wanted: &str| self.faces().flat_map(Tile::texts).any(|text| text == wanted);
        let is_short = *self.shows_only_digraph.get_or_init(|| shows(text) && !shows(&first.to_string()));
        Some(Digraph { tile, text, short: is_short.then_some(first) })
    }
}
