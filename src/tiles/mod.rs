//! What lies on a board's cells.

pub(crate) mod tile;

use foldhash::HashMap;
pub(crate) use tile::{End, Face, Tile};

use crate::Footprint;
use crate::language::Folding;

/// One tile for each cell. Nearly all are a single letter, and those need no allocation.
#[derive(Clone, Debug, Default)]
pub(crate) struct Tiles {
    cells: Vec<TileId>,
    specials: Vec<Tile>,
    numbers: HashMap<Tile, u32>,
}

/// A tile, in the [`Tiles`] that issued it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum TileId {
    Letter(char),
    /// An index into [`Tiles::specials`].
    Special(u32),
}

impl Tiles {
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline]
    pub fn cells(&self) -> &[TileId] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut Vec<TileId> {
        &mut self.cells
    }

    /// Each distinct tile that is more than one plain letter.
    #[inline]
    pub fn specials(&self) -> &[Tile] {
        &self.specials
    }

    /// The cell's tile, unless it is one plain letter.
    #[inline]
    pub fn special(&self, cell: usize) -> Option<&Tile> {
        match self.cells[cell] {
            TileId::Letter(_) => None,
            TileId::Special(number) => Some(&self.specials[number as usize]),
        }
    }

    pub fn is_blocked(&self, cell: usize) -> bool {
        self.special(cell).is_some_and(|tile| tile.face == Face::Blocked)
    }

    pub fn open_cells(&self) -> usize {
        (0..self.len()).filter(|&cell| !self.is_blocked(cell)).count()
    }

    /// Each tile in its notation.
    pub fn written(&self) -> impl Iterator<Item = String> {
        self.cells.iter().map(|&id| match id {
            TileId::Letter(letter) => letter.to_string(),
            TileId::Special(number) => self.specials[number as usize].to_string(),
        })
    }

    pub fn id(&mut self, tile: &Tile) -> TileId {
        if let Some(letter) = tile.letter() {
            return TileId::Letter(letter);
        }
        if self.specials.first() == Some(tile) {
            return TileId::Special(0);
        }
        TileId::Special(self.numbers.get(tile).copied().unwrap_or_else(|| {
            let number = self.specials.len() as u32;
            self.numbers.insert(tile.clone(), number);
            self.specials.push(tile.clone());
            number
        }))
    }

    pub fn push(&mut self, tile: &Tile) {
        let id = self.id(tile);
        self.cells.push(id);
    }

    /// Empties it for another board. A lone tile of two plain letters is kept, because the dice that
    /// have such a face show it every few boards.
    pub fn clear(&mut self) {
        self.cells.clear();
        let is_kept = |tile: &Tile| tile.plain_text().is_some_and(|text| text.len() == 2 && text.is_ascii());
        if !self.specials.is_empty() && !matches!(&self.specials[..], [only] if is_kept(only)) {
            self.specials.clear();
            self.numbers.clear();
        }
    }

    /// The tiles as a dictionary with this folding sees them, or `None` if that changes nothing.
    pub fn folded(&self, folding: &Folding) -> Option<Self> {
        if !folding.may_change(false) {
            return None;
        }
        let is_ascii =
            self.cells.iter().all(|id| !matches!(id, TileId::Letter(letter) if !letter.is_ascii()))
                && self.specials.iter().flat_map(Tile::texts).all(|text| text.is_ascii());
        if !folding.may_change(is_ascii) {
            return None;
        }
        let mut folded = Self::default();
        let mut known = HashMap::default();
        for &id in &self.cells {
            let id = *known.entry(id).or_insert_with(|| match id {
                TileId::Letter(letter) => folded.id(&Tile::plain(letter).folded(folding)),
                TileId::Special(number) => folded.id(&self.specials[number as usize].folded(folding)),
            });
            folded.cells.push(id);
        }
        Some(folded)
    }
}

impl Footprint for Tiles {
    fn footprint(&self) -> usize {
        let texts = self.specials.iter().flat_map(Tile::texts).map(|text| 40 + text.len());
        // A special tile is in the list and in the map.
        size_of::<TileId>() * self.cells.capacity() + 192 * self.specials.len() + 2 * texts.sum::<usize>()
    }
}
