//! Lays words on a straight grid as a word search has them: in every direction, with some crossing.

use std::cmp::Reverse;

use crate::Result;
use crate::board::grid::Grid;
use crate::budget::Meter;
use crate::generate::laid::{LaidWord, LayWords, Laying, Revision};
use crate::generate::order::Order;
use crate::generate::picker::shuffled;
use crate::random::Random;

/// A word takes the best of this many places where it fits.
const PLACES_COMPARED: usize = 256;

#[derive(Debug)]
pub(super) struct Lines;

/// The grid as it fills.
struct Sheet<'a> {
    order: &'a Order,
    grid: &'a Grid,
    tiles: Vec<Option<&'a str>>,
}

/// What makes one place for a word better than another.
#[derive(Clone, Copy)]
enum Aim {
    /// That it goes this way, and shares so many cells.
    Variety { direction: usize, shared: usize },
    /// That it leaves the most room.
    Economy,
}

impl LayWords for Lines {
    fn lay(
        &mut self,
        order: &Order,
        earlier: Revision,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Laying>> {
        let Some(grid) = order.board.shape().grid() else { return Ok(None) };
        let (included, message) = (&order.constraints.include_words, &order.constraints.message);
        meter.spend(earlier.words.iter().map(|laid| 16 + laid.cells.len() * earlier.cells.len()).sum())?;
        let is_kept = |laid: &&LaidWord| !laid.cells.iter().any(|cell| earlier.cells.contains(cell));
        let mut kept = Vec::from_iter(earlier.words.iter().filter(is_kept).cloned());
        // The message moves only when a word does.
        if !kept.is_empty() && kept.len() == earlier.words.len() {
            kept.swap_remove(random.below(kept.len()));
        }
        let mut words = Vec::from_iter(kept.iter().map(|laid| laid.word.clone()));
        let is_laid = foldhash::HashSet::from_iter(kept.iter().map(|laid| &laid.word));
        words.extend(included.iter().filter(|word| !is_laid.contains(word)).cloned());
        let picks = included.len() + order.picked_words() - words.len();
        if !order.add_picks(&mut words, picks, random, meter)? {
            return Ok(None);
        }
        let unlaid = &mut words[kept.len()..];
        random.shuffle(unlaid);
        unlaid.sort_by_cached_key(|word| Reverse(order.cutter.cells(word)));

        for is_crowded in [false, true] {
            let mut sheet = Sheet { order, grid, tiles: vec![None; grid.cell_count()] };
            kept.iter().for_each(|laid| sheet.put(&laid.word, &laid.cells));
            let Some(laid) = sheet.put_all(unlaid, is_crowded, random, meter)? else { continue };
            let unused = Vec::from_iter(
                (0..).zip(&sheet.tiles).filter(|(_, tile)| tile.is_none()).map(|(cell, _)| cell),
            );
            if unused.len() >= order.cutter.cells(message) {
                let mut laying = Laying::of([&kept[..], &laid].concat(), &order.cutter);
                laying.spell(message, &unused, &order.cutter);
                return Ok(Some(laying));
            }
        }
        Ok(None)
    }
}

impl<'a> Sheet<'a> {
    fn put(&mut self, word: &'a str, cells: &[u32]) {
        for (tile, &cell) in self.order.cutter.tiles(word).zip(cells) {
            self.tiles[cell as usize] = Some(tile);
        }
    }

    fn put_all(
        &mut self,
        words: &'a [String],
        is_crowded: bool,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<LaidWord>>> {
        let mut directions = Vec::from_iter(0..self.grid.max_degree().max(1));
        random.shuffle(&mut directions);
        let mut laid = Vec::new();
        for (word, &direction) in words.iter().zip(directions.iter().cycle()) {
            let aim = if is_crowded {
                Aim::Economy
            } else {
                Aim::Variety { direction, shared: usize::from(random.below(3) == 0) }
            };
            let Some(cells) = self.best_place(word, aim, random, meter)? else { return Ok(None) };
            self.put(word, &cells);
            laid.push(LaidWord { word: word.clone(), cells });
        }
        Ok(Some(laid))
    }

    fn best_place(
        &self,
        word: &str,
        aim: Aim,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let (tiles, directions) = (Vec::from_iter(self.order.cutter.tiles(word)), self.grid.max_degree());
        let (mut best, mut best_merit, mut places, mut cells) = (None, 0, 0, Vec::new());
        for line in shuffled(self.tiles.len() * directions, random) {
            let direction = line % directions;
            let shared = self.fit(&tiles, (line / directions) as u32, direction, &mut cells);
            meter.spend(8 + 8 * cells.len())?;
            let Some(shared) = shared else { continue };
            let merit = 1 + match aim {
                // One word along another would be hard to see.
                Aim::Variety { .. } if shared > 1 || shared == tiles.len() => 0,
                Aim::Variety { direction: way, shared: wanted } => {
                    1 + 2 * usize::from(direction == way) + usize::from(shared == wanted)
                }
                Aim::Economy => {
                    2 * directions * shared
                        + cells.iter().map(|&cell| directions - self.empty_around(cell)).sum::<usize>()
                }
            };
            if merit > best_merit {
                (best, best_merit) = (Some(cells.clone()), merit);
            }
            places += 1;
            if places == PLACES_COMPARED {
                break;
            }
        }
        Ok(best)
    }

    /// Writes the cells of a line, and returns how many have their tile already. `None` if it will not do.
    fn fit(&self, tiles: &[&str], start: u32, direction: usize, cells: &mut Vec<u32>) -> Option<usize> {
        let (rules, mut shared, mut next) = (self.order.board.path_rules(), 0, Some(start));
        cells.clear();
        for &tile in tiles {
            let cell = next.filter(|&cell| cells.is_empty() || cell != start)?;
            match self.tiles[cell as usize] {
                Some(there) if there != tile || self.order.constraints.no_shared_cells => return None,
                there => shared += usize::from(there.is_some()),
            }
            cells.push(cell);
            next = self.grid.next_in_line(cell, direction);
        }
        rules.may_end(cells).then_some(shared)
    }

    fn empty_around(&self, cell: u32) -> usize {
        self.grid.neighbors_of(cell as usize).filter(|&near| self.tiles[near as usize].is_none()).count()
    }
}
