//! A board with letters on it.

mod gaps;
mod pasted;
mod rows;
mod several;
mod tokens;
mod typed;

use std::borrow::Cow;

use typed::LetterReader;

use crate::error::{count, ensure};
use crate::language::Folding;
use crate::random::Random;
use crate::tiles::{Face, Tile, TileId, Tiles};
use crate::{Board, Footprint, Limits, Result};

/// A [`Board`] with a tile on every cell. A [`Game`](crate::Game) reads or rolls one.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(crate) board: Board,
    pub(crate) tiles: Tiles,
    pub(crate) min_length: usize,
    /// What the tiles have been folded by, and so what a word must be to be sought on them.
    pub(crate) folding: Folding,
}

impl Puzzle {
    /// The dice as they fall, whatever the board's deal.
    pub(crate) fn thrown(board: &Board, seed: u64) -> Self {
        Self::unchecked(board, board.rules().dice.roll(board.cell_count(), &mut Random::new(seed)))
    }

    /// Counts only words of at least this many letters, whatever the board's own rule.
    #[must_use]
    pub fn with_min_length(self, letters: usize) -> Self {
        Self { min_length: letters, ..self }
    }

    /// The board under the tiles.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The tile on each cell, in tile notation.
    pub fn tiles(&self) -> impl Iterator<Item = String> {
        self.tiles.written()
    }

    /// What each cell's tile scores before any multiplier, with a value for each text that it offers. A
    /// wildcard has a zero, and a blocked cell has none. Empty where letters have no values.
    pub fn tile_values(&self) -> Vec<Vec<i64>> {
        let points = &self.board.rules().points;
        let of_text = |text: &String| text.chars().map(|letter| points.for_letter(letter)).sum();
        let of_tile = |&id: &TileId| match id {
            TileId::Letter(letter) => vec![points.for_letter(letter)],
            TileId::Special(number) => match &self.tiles.specials()[number as usize].face {
                Face::Blocked => Vec::new(),
                Face::Wildcard => vec![0],
                Face::Texts(texts) => texts.iter().map(of_text).collect(),
            },
        };
        self.tiles.cells().iter().take_while(|_| points.has_letter_values()).map(of_tile).collect()
    }

    pub(crate) fn new(board: &Board, tiles: Tiles) -> Result<Self> {
        let (given, cells) = (tiles.len(), board.cell_count());
        ensure!(given == cells, "read {}, and the board has {}", count(given, "tile"), count(cells, "cell"));
        board.rules().check_multipliers(tiles.specials().iter())?;
        Ok(Self::unchecked(board, tiles))
    }

    pub(crate) fn unchecked(board: &Board, tiles: Tiles) -> Self {
        Self {
            board: board.clone(),
            tiles,
            min_length: board.rules().min_length,
            folding: Folding::default(),
        }
    }

    /// A puzzle that must be typed before it is searched.
    pub(crate) fn blank(board: &Board) -> Self {
        Self::unchecked(board, Tiles::default())
    }

    /// Lays other letters on the same board. After an error the puzzle must not be searched.
    pub(crate) fn retype(&mut self, letters: &str, limits: &Limits) -> Result<()> {
        let rules = self.board.rules();
        self.folding = Folding::default();
        LetterReader::new(&self.board, Some(self.board.shape()), limits).read(letters, &mut self.tiles)?;
        rules.check_multipliers(self.tiles.specials().iter())
    }

    /// As [`Self::retype`], on the rectangle that the letters form, with the same dice and scoring.
    pub(crate) fn retype_and_resize(&mut self, letters: &str, limits: &Limits) -> Result<()> {
        self.folding = Folding::default();
        let reader = LetterReader::new(&self.board, None, limits);
        let (rows, columns) = reader.read(letters, &mut self.tiles)?.unwrap_or((1, self.tiles.len()));
        if self.board.shape().grid().is_none_or(|grid| (grid.rows, grid.columns) != (rows, columns)) {
            self.board = self.board.rectangle_like(rows, columns, limits)?;
        }
        self.board.rules().check_multipliers(self.tiles.specials().iter())
    }

    pub(crate) fn read_tiles(
        written: impl IntoIterator<Item = impl AsRef<str>>,
        folding: &Folding,
        limits: &Limits,
    ) -> Result<Tiles> {
        let mut tiles = Tiles::default();
        for (cell, tile) in written.into_iter().enumerate() {
            ensure!(cell < limits.cells, "there are more than the limit of {} cells", limits.cells);
            tiles.push(
                &Tile::parse(tile.as_ref(), folding, limits)
                    .map_err(|error| error.within(format_args!("cell {cell}")))?,
            );
        }
        Ok(tiles)
    }

    pub(crate) fn fold(&mut self, folding: &Folding) {
        if self.folding != *folding {
            if let Some(folded) = self.tiles.folded(folding) {
                self.tiles = folded;
            }
            self.folding = folding.clone();
        }
    }

    /// The puzzle as a dictionary with this folding sees it.
    #[inline]
    pub(crate) fn folded(&self, folding: &Folding) -> Cow<'_, Self> {
        match (self.folding != *folding).then(|| self.tiles.folded(folding)).flatten() {
            Some(tiles) => {
                Cow::Owned(Self { board: self.board.clone(), tiles, folding: folding.clone(), ..*self })
            }
            None => Cow::Borrowed(self),
        }
    }
}

/// With its board's edges.
impl Footprint for Puzzle {
    fn footprint(&self) -> usize {
        self.tiles.footprint() + self.board.footprint()
    }
}
