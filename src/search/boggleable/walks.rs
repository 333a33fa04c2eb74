//! Whether a board has a path of so many cells, whatever is on them.

use std::collections::hash_map::Entry;

use foldhash::{HashMap, HashSet};

use super::Effort;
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
    pub fn of_length(&mut self, board: &Board, length: usize, effort: &mut Effort) -> Result<&Walk> {
        Ok(match self.0.entry(length) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(find(board, length, effort)?),
        })
    }
}

fn find(board: &Board, length: usize, effort: &mut Effort) -> Result<Walk> {
    let required = &board.rules().required_cells;
    if length > board.cell_count() || length < required.len() {
        return Ok(Walk::Impossible);
    }
    effort.spend(board.shape().weight())?;
    let mut search = Search { board, length, cells: Vec::new(), visited: vec![false; board.cell_count()] };
    for start in required.iter().copied().chain(0..board.cell_count() as u32) {
        if search.extend(start, effort)? {
            return Ok(Walk::Found(search.cells));
        }
        if effort.is_spent() {
            return Ok(Walk::Unknown);
        }
    }
    Ok(Walk::Impossible)
}

struct Search<'a> {
    board: &'a Board,
    length: usize,
    cells: Vec<u32>,
    visited: Vec<bool>,
}

impl Search<'_> {
    fn extend(&mut self, cell: u32, effort: &mut Effort) -> Result<bool> {
        self.cells.push(cell);
        self.visited[cell as usize] = true;
        if !effort.is_spent() && self.has_room(cell, effort)? {
            if self.cells.len() == self.length {
                return Ok(true);
            }
            // Warnsdorff's rule: the cell with the fewest ways on first, so that none is stranded.
            let mut next: Vec<u32> = self.free_successors(cell).collect();
            effort.spend(next.iter().map(|&next| self.board.successors(next as usize).len()).sum())?;
            next.sort_by_cached_key(|&next| self.free_successors(next).count());
            for next in next {
                if self.extend(next, effort)? {
                    return Ok(true);
                }
            }
        }
        self.visited[cell as usize] = false;
        self.cells.pop();
        Ok(false)
    }

    fn free_successors(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.board.successors(cell as usize).iter().copied().filter(|&next| !self.visited[next as usize])
    }

    /// Whether enough cells, and every required one, are still within reach of `from`.
    fn has_room(&self, from: u32, effort: &mut Effort) -> Result<bool> {
        let left = self.length - self.cells.len();
        let required = self.board.rules().required_cells.iter().filter(|&&cell| !self.visited[cell as usize]);
        let enough = |reached: &HashSet<u32>| {
            reached.len() >= left && required.clone().all(|cell| reached.contains(cell))
        };
        let (mut reached, mut edge) = (HashSet::default(), vec![from]);
        for _ in 0..left {
            if edge.is_empty() || enough(&reached) {
                break;
            }
            effort
                .spend(edge.iter().map(|&cell| 16 + 4 * self.board.successors(cell as usize).len()).sum())?;
            edge = edge
                .iter()
                .flat_map(|&cell| self.free_successors(cell))
                .filter(|&next| reached.insert(next))
                .collect();
        }
        Ok(required.clone().count() <= left && enough(&reached))
    }
}
