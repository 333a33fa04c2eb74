//! Everything about a game but its shape.

use std::sync::Arc;

use super::deal::Deal;
use super::dice::Dice;
use super::goal::Goal;
use super::scoring::Points;
use crate::error::quote;
use crate::tiles::Tile;
use crate::{Error, Result};

/// Everything about a game but its shape.
#[derive(Clone, Debug)]
pub struct Rules {
    /// What a roll throws.
    pub dice: Arc<Dice>,
    /// What a path scores.
    pub points: Arc<Points>,
    /// The fewest letters in a word.
    pub min_length: usize,
    /// Whether a path may visit a cell again.
    pub reuse_tiles: bool,
    /// The cells that every path must visit.
    pub required_cells: Vec<u32>,
    /// On a grid, every step of a path goes in the direction of its first.
    pub straight: bool,
    /// What a player's words must achieve together.
    pub goal: Option<Goal>,
    /// What every rolled or generated board has.
    pub deal: Deal,
}

impl Rules {
    pub(crate) const DEFAULT_MIN_LENGTH: usize = 3;

    /// The rules of a board that names these dice and points, and nothing else.
    pub(crate) fn new(dice: Arc<Dice>, points: Arc<Points>) -> Self {
        Self {
            dice,
            points,
            min_length: Self::DEFAULT_MIN_LENGTH,
            reuse_tiles: false,
            required_cells: Vec::new(),
            straight: false,
            goal: None,
            deal: Deal::default(),
        }
    }

    pub(crate) fn check_multipliers<'a>(&self, mut tiles: impl Iterator<Item = &'a Tile>) -> Result<()> {
        match tiles.find(|tile| tile.has_multiplier() && !self.points.has_letter_values()) {
            Some(tile) => Err(Error::invalid(format!(
                "{} has a multiplier, and the board's scoring has no letter values to multiply",
                quote(&tile.to_string())
            ))),
            None => Ok(()),
        }
    }
}
