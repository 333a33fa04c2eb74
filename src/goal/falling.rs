//! The rule of falling tiles. Judging, solving and making all go by [`Columns::settle`].
//!
//! A tile keeps the number of the cell where it started, so the set of tiles that are left tells where
//! each one lies.

use super::lists::Lists;
use crate::tiles::{Face, Tile, Tiles};
use crate::{Board, Goal, Puzzle};

/// The cells of each column of a grid, lowest first.
#[derive(Debug)]
pub(crate) struct Columns(Lists);

impl Columns {
    /// A board that is no grid has none.
    pub fn of(board: &Board) -> Self {
        let Some(grid) = board.shape().grid() else { return Self(Lists::default()) };
        let cells = grid.reading_order().rev().map(|cell| (grid.locate(cell as usize).1, cell));
        Self(Lists::group(grid.columns, cells))
    }

    /// From left to right.
    pub fn iter(&self) -> impl Iterator<Item = &[u32]> {
        (0..self.0.len()).map(|column| self.0.get(column))
    }

    /// Each tile that is left, with the cell that it has fallen to.
    #[inline]
    pub fn settle(&self, is_left: impl Fn(u32) -> bool + Copy) -> impl Iterator<Item = (u32, u32)> {
        self.iter().flat_map(move |column| {
            let cells = column.iter().copied();
            cells.clone().filter(move |&tile| is_left(tile)).zip(cells)
        })
    }

    /// The tile on each cell, if there is one.
    pub fn tiles_by_cell(&self, is_left: impl Fn(u32) -> bool + Copy) -> Vec<Option<u32>> {
        let mut tiles = vec![None; self.0.all().len()];
        self.settle(is_left).for_each(|(tile, cell)| tiles[cell as usize] = Some(tile));
        tiles
    }

    /// The cell of each tile, if it is left.
    pub fn cells_by_tile(&self, is_left: impl Fn(u32) -> bool + Copy) -> Vec<Option<u32>> {
        let mut cells = vec![None; self.0.all().len()];
        self.settle(is_left).for_each(|(tile, cell)| cells[tile as usize] = Some(cell));
        cells
    }
}

/// What each cell shows, given [`Columns::tiles_by_cell`]. An empty cell is blocked.
pub(crate) fn fallen(tiles: &Tiles, by_cell: &[Option<u32>]) -> Tiles {
    let mut fallen = tiles.clone();
    let blocked = fallen.id(&Tile { face: Face::Blocked, ..Tile::plain("") });
    for (shown, tile) in fallen.cells_mut().iter_mut().zip(by_cell) {
        *shown = tile.map_or(blocked, |tile| tiles.cells()[tile as usize]);
    }
    fallen
}

/// Where tiles fall on `board`, lets those that were typed over a gap do so. Each cell of the puzzle's
/// board then has the number of the tile that lands there. So every search sees the tiles settled, and
/// gives their typed numbers.
pub(crate) fn settle_at_start(puzzle: &mut Puzzle, board: &Board) {
    if board.goal() != Some(Goal::Clear) {
        return;
    }
    let tiles = &puzzle.tiles;
    let mut gaps = (0..tiles.len() as u32).filter(|&tile| tiles.is_blocked(tile as usize)).peekable();
    let renumbered = gaps.peek().is_some().then(|| {
        let landed = Columns::of(board).tiles_by_cell(|tile| !tiles.is_blocked(tile as usize));
        board.renumbered(&Vec::from_iter(landed.into_iter().filter_map(|tile| tile.or_else(|| gaps.next()))))
    });
    puzzle.board = renumbered.flatten().unwrap_or_else(|| board.clone());
}
