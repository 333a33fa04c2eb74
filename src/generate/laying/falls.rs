//! Lays words so that they clear a board of falling tiles.
//!
//! The game is played through on blank tiles. Each word takes a random path among those that are left,
//! and its letters are written on them, so the words clear the board in that order.

use crate::budget::Meter;
use crate::generate::laid::{LaidWord, LayWords, Laying, Revision};
use crate::generate::order::Order;
use crate::goal::falling::Columns;
use crate::random::Random;
use crate::{Board, Result};

/// How many paths a word tries, for one that does not part the tiles that are left.
const PATHS_TRIED: usize = 16;

#[derive(Debug)]
pub(super) struct Falls(Columns);

impl Falls {
    pub fn new(board: &Board) -> Self {
        Self(Columns::of(board))
    }

    /// Changes a word, or its way through its own tiles. The other words then fall as they did.
    fn revise(
        &self,
        order: &Order,
        earlier: Revision,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Laying>> {
        let (mut laid, mut is_left) = (earlier.words.to_vec(), vec![true; order.board.cell_count()]);
        let mut taken = Vec::from_iter(laid.iter().map(|laid| laid.word.clone()));
        for LaidWord { word, cells } in &mut laid {
            meter.spend(cells.len() * earlier.cells.len())?;
            if cells.iter().any(|tile| earlier.cells.contains(tile)) {
                meter.spend(is_left.len() * cells.len())?;
                let mut by_cell = self.0.tiles_by_cell(|tile| is_left[tile as usize]);
                by_cell.iter_mut().for_each(|tile| *tile = tile.filter(|tile| cells.contains(tile)));
                if let Some(path) = walk(&order.board, &by_cell, cells.len(), random, meter)? {
                    *cells = path.iter().filter_map(|&cell| by_cell[cell as usize]).collect();
                }
                if let Some(other) = order.pick_in_place_of(word, &taken, random, meter)? {
                    taken.push(other.clone());
                    *word = other;
                }
            }
            cells.iter().for_each(|&tile| is_left[tile as usize] = false);
        }
        Ok(Some(Laying::of(laid, &order.cutter)))
    }

    /// Whether no empty column lies between two that have tiles. No word could cross it.
    fn is_whole(&self, is_left: impl Fn(u32) -> bool) -> bool {
        let mut has_tiles =
            Vec::from_iter(self.0.iter().map(|column| column.iter().any(|&tile| is_left(tile))));
        has_tiles.dedup();
        has_tiles.iter().filter(|&&has_tiles| has_tiles).count() <= 1
    }
}

impl LayWords for Falls {
    fn lay(
        &mut self,
        order: &Order,
        earlier: Revision,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Laying>> {
        if !earlier.words.is_empty() && random.below(4) > 0 {
            return self.revise(order, earlier, random, meter);
        }
        let Some(mut words) = order.words_to_fill(random, meter)? else { return Ok(None) };
        random.shuffle(&mut words);
        let (mut is_left, mut laid) = (vec![true; order.board.cell_count()], Vec::new());
        for word in words {
            let (by_cell, mut tiles) = (self.0.tiles_by_cell(|tile| is_left[tile as usize]), None);
            for _ in 0..PATHS_TRIED {
                meter.spend(8 * by_cell.len())?;
                let Some(path) = walk(&order.board, &by_cell, order.cutter.cells(&word), random, meter)?
                else {
                    continue;
                };
                let taken =
                    tiles.insert(Vec::from_iter(path.iter().filter_map(|&cell| by_cell[cell as usize])));
                if self.is_whole(|tile| is_left[tile as usize] && !taken.contains(&tile)) {
                    break;
                }
            }
            let Some(cells) = tiles else { return Ok(None) };
            cells.iter().for_each(|&tile| is_left[tile as usize] = false);
            laid.push(LaidWord { word, cells });
        }
        Ok(Some(Laying::of(laid, &order.cutter)))
    }
}

/// A random path through cells that have tiles. `None` if it comes to a dead end.
fn walk(
    board: &Board,
    by_cell: &[Option<u32>],
    length: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Vec<u32>>> {
    let (rules, mut path) = (board.path_rules(), Vec::new());
    let takes_all = by_cell.iter().flatten().count() == length;
    while path.len() < length {
        let is_free = |cell: &u32| by_cell[*cell as usize].is_some() && !path.contains(cell);
        let mut cells = Vec::from_iter(rules.next_cells(&path).filter(is_free));
        meter.spend((1 + cells.len()) * (rules.step_cost() + path.len()))?;
        random.shuffle(&mut cells);
        // The last word goes first to the cells that it could most easily strand.
        let ways_on = |cell: &u32| {
            if takes_all {
                board.successors(*cell as usize).iter().filter(|&next| is_free(next)).count()
            } else {
                0
            }
        };
        let Some(cell) = cells.into_iter().min_by_key(ways_on) else { return Ok(None) };
        path.push(cell);
    }
    Ok(Some(path).filter(|path| rules.may_end(path)))
}
