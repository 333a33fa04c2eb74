//! The dice of a game.

use std::sync::{Arc, OnceLock};

use super::Origin;
use crate::error::ensure;
use crate::language::Folding;
use crate::random::Random;
use crate::tiles::{Tile, Tiles};
use crate::{Error, Result};

/// One set of dice. A board with more cells than dice uses the whole set as often as it needs.
#[derive(Clone, Debug)]
pub struct Dice {
    dice: Vec<Vec<Tile>>,
    size: usize,
    pub(crate) origin: Origin,
    /// Whether some face shows the digraph, and none its first letter alone.
    pub(super) shows_only_digraph: OnceLock<bool>,
}

impl Dice {
    /// Takes the faces of each die.
    ///
    /// # Errors
    /// If there are no dice, or one has no faces.
    pub fn new(dice: Vec<Vec<Tile>>) -> Result<Self> {
        ensure!(!dice.is_empty(), "there are no dice");
        if let Some(blank) = dice.iter().position(Vec::is_empty) {
            return Err(Error::invalid(format!("die {blank} has no faces")));
        }
        let size = dice.iter().flatten().map(|face| face.texts().len().max(1)).sum();
        Ok(Self { size, dice, origin: Origin::Own, shows_only_digraph: OnceLock::new() })
    }

    /// Whether they are to be made from the words of a dictionary.
    pub fn are_from_words(&self) -> bool {
        self.origin == Origin::Words
    }

    /// The faces of each die in one set.
    pub fn set(&self) -> &[Vec<Tile>] {
        &self.dice
    }

    pub(crate) fn faces(&self) -> impl Iterator<Item = &Tile> {
        self.dice.iter().flatten()
    }

    /// How many texts the faces show, and at least one for each face. Work on the dice grows with this.
    pub fn size(&self) -> usize {
        self.size
    }

    /// How many whole sets it takes to fill the cells.
    pub(crate) fn sets_for(&self, cells: usize) -> usize {
        cells.div_ceil(self.dice.len())
    }

    pub(crate) fn folded(self: &Arc<Self>, folding: &Folding) -> Arc<Self> {
        if *folding == Folding::default() {
            return self.clone();
        }
        Arc::new(Self {
            dice: self.dice.iter().map(|die| die.iter().map(|face| face.folded(folding)).collect()).collect(),
            shows_only_digraph: OnceLock::new(),
            ..**self
        })
    }

    /// Every die that the cells call for, as its index in the set, in a random order.
    pub(crate) fn shuffled(&self, cells: usize, random: &mut Random) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.sets_for(cells)).flat_map(|_| 0..self.dice.len()).collect();
        random.shuffle(&mut order);
        order
    }

    /// Every order of dice and every face is equally likely.
    pub(crate) fn roll(&self, cells: usize, random: &mut Random) -> Tiles {
        let mut tiles = Tiles::default();
        for &die in &self.shuffled(cells, random)[..cells] {
            tiles.push(random.pick(&self.dice[die]));
        }
        tiles
    }
}
