//! Whether a board has a path of so many cells, whatever is on them.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::word_meter::WordMeter;
use crate::board::path_rules::PathRules;
use crate::board::shape::Shape;
use crate::{Board, Result};

/// The answers so far, by length. A dictionary's words ask the same few questions again and again.
#[derive(Debug, Default)]
pub(super) struct Walks(HashMap<usize, Walk>);

#[derive(Debug)]
pub(super) enum Walk {
    Found(Vec<u32>),
    Impossible,
    /// The problem is NP-hard, and the search gave up.
    Unknown,
}

impl Walks {
    pub fn of_length(&mut self, board: &Board, length: usize, meter: &mut WordMeter) -> Result<&Walk> {
        Ok(match self.0.entry(length) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(find(board, length, meter)?),
        })
    }
}

fn find(board: &Board, length: usize, meter: &mut WordMeter) -> Result<Walk> {
    let (shape, rules) = (board.shape(), board.path_rules());
    let required = rules.required_cells();
    if length > board.cell_count() || length < required.len() {
        return Ok(Walk::Impossible);
    }
    shape.prepare(meter.call)?;
    let mut search = WalkSearch { shape, rules, length, cells: Vec::new() };
    for start in required.iter().copied().chain(0..board.cell_count() as u32) {
        if search.extend(start, meter)? {
            return Ok(Walk::Found(search.cells));
        }
        if meter.is_spent() {
            return Ok(Walk::Unknown);
        }
    }
    Ok(Walk::Impossible)
}

struct WalkSearch<'a> {
    shape: &'a Shape,
    rules: PathRules<'a>,
    length: usize,
    cells: Vec<u32>,
}

impl WalkSearch<'_> {
    fn extend(&mut self, cell: u32, meter: &mut WordMeter) -> Result<bool> {
        self.cells.push(cell);
        meter.call.spend(self.rules.step_cost() * (1 + self.degree(cell)))?;
        if !meter.is_spent() && self.has_room(cell, meter)? {
            if self.cells.len() == self.length {
                return Ok(true);
            }
            // Warnsdorff's rule: the cell with the fewest ways on first, so that none is stranded.
            let mut next: Vec<u32> = self.rules.next_cells(&self.cells).collect();
            meter.spend(next.iter().map(|&next| self.degree(next)).sum())?;
            next.sort_by_cached_key(|&next| {
                self.shape.successors(next as usize).iter().filter(self.is_free()).count()
            });
            for next in next {
                if self.extend(next, meter)? {
                    return Ok(true);
                }
            }
        }
        self.cells.pop();
        Ok(false)
    }

    fn degree(&self, cell: u32) -> usize {
        self.shape.successors(cell as usize).len()
    }

    fn is_free(&self) -> impl Fn(&&u32) -> bool {
        |cell| !self.cells.contains(cell)
    }

    /// Whether enough cells, and every required one, are still within reach of `from`.
    fn has_room(&self, from: u32, meter: &mut WordMeter) -> Result<bool> {
        let (left, missing) = (self.length - self.cells.len(), self.rules.missing_cells(&self.cells));
        let enough = |reached: &HashSet<u32>| {
            reached.len() >= left && missing.clone().all(|cell| reached.contains(&cell))
        };
        let (mut reached, mut outermost) = (HashSet::default(), vec![from]);
        for _ in 0..left {
            if outermost.is_empty() || enough(&reached) {
                break;
            }
            meter.spend(outermost.iter().map(|&cell| 16 + 4 * self.degree(cell)).sum())?;
            for cell in std::mem::take(&mut outermost) {
                let successors = self.shape.successors(cell as usize);
                outermost
                    .extend(successors.iter().filter(self.is_free()).filter(|&&next| reached.insert(next)));
            }
        }
        Ok(missing.clone().count() <= left && enough(&reached))
    }
}
