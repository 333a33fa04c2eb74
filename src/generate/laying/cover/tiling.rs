//! Divides a board's cells into paths of given lengths, no two of which cross.
//!
//! Each path is grown from the cell that is most hemmed in, and is kept only if the gaps that it
//! leaves could still be filled. Where none is, the paths around that cell are lifted and laid again.

use foldhash::HashSet;

use super::span::Span;
use crate::board::goal::{square_between, squares};
use crate::budget::Meter;
use crate::random::Random;
use crate::{Board, Result};

/// How many paths may be grown from one cell before its surroundings are blamed.
const GROWTHS: usize = 24;
/// How many times, for each path, surroundings may be lifted.
const LIFTS_PER_PATH: usize = 8;

/// A board's edges, without their directions.
#[derive(Debug)]
pub(super) struct Contacts(Vec<Vec<u32>>);

impl Contacts {
    pub fn new(board: &Board) -> Self {
        let mut contacts = vec![Vec::new(); board.cell_count()];
        for from in 0..board.cell_count() {
            for &to in board.successors(from).iter().filter(|&&to| to as usize != from) {
                contacts[from].push(to);
                contacts[to as usize].push(from as u32);
            }
        }
        for cells in &mut contacts {
            cells.sort_unstable();
            cells.dedup();
        }
        Self(contacts)
    }
}

pub(super) struct Tiling<'a> {
    board: &'a Board,
    contacts: &'a Contacts,
    lengths: Vec<usize>,
    /// Empty for one that is not laid.
    paths: Vec<Vec<u32>>,
    /// The path on each cell.
    owners: Vec<Option<usize>>,
    /// The squares that a path goes through on a diagonal.
    squares: HashSet<usize>,
}

impl<'a> Tiling<'a> {
    pub fn new(board: &'a Board, contacts: &'a Contacts, lengths: Vec<usize>) -> Self {
        let (paths, owners) = (vec![Vec::new(); lengths.len()], vec![None; board.cell_count()]);
        Self { board, contacts, lengths, paths, owners, squares: HashSet::default() }
    }

    pub fn into_paths(self) -> Vec<Vec<u32>> {
        self.paths
    }

    pub fn owner(&self, cell: u32) -> Option<usize> {
        self.owners[cell as usize]
    }

    pub fn put(&mut self, number: usize, path: Vec<u32>) {
        path.iter().for_each(|&cell| self.owners[cell as usize] = Some(number));
        self.squares.extend(squares(self.board, &path));
        self.paths[number] = path;
    }

    fn lift(&mut self, number: usize) {
        let path = std::mem::take(&mut self.paths[number]);
        path.iter().for_each(|&cell| self.owners[cell as usize] = None);
        for square in squares(self.board, &path) {
            self.squares.remove(&square);
        }
    }

    /// Lifts the path on a cell, and those on up to two of the cells that touch it.
    pub fn lift_around(&mut self, cell: u32, random: &mut Random) {
        let own = self.owner(cell);
        let mut others: Vec<usize> =
            self.contacts.0[cell as usize].iter().filter_map(|&near| self.owner(near)).collect();
        others.retain(|&other| Some(other) != own);
        random.shuffle(&mut others);
        own.into_iter().chain(others.into_iter().take(random.below(3))).for_each(|number| self.lift(number));
    }

    /// Lays every path that is not laid, and returns whether it could. `spanning` is one that is to
    /// touch opposite sides, with the ways that it can.
    pub fn fill(
        &mut self,
        spanning: Option<(usize, &[Span])>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        let mut lifts_left = LIFTS_PER_PATH * self.paths.len();
        while let Some(gap) = self.gaps(meter)?.into_iter().min_by_key(Vec::len) {
            let start = self.most_hemmed_in(&gap, random);
            let is_laid = match spanning.filter(|&(number, _)| self.paths[number].is_empty()) {
                Some((number, spans)) => self.lay_across(number, spans, random, meter)?,
                None => self.lay_from(start, gap.len(), random, meter)?,
            };
            if !is_laid {
                if lifts_left == 0 {
                    return Ok(false);
                }
                lifts_left -= 1;
                // Any cell of the gap, since one in its middle touches nothing that could be lifted.
                let cell = if random.below(2) == 0 { start } else { *random.pick(&gap) };
                self.lift_around(cell, random);
            }
        }
        Ok(true)
    }

    fn lay_from(&mut self, start: u32, room: usize, random: &mut Random, meter: &mut Meter) -> Result<bool> {
        let fitting: Vec<usize> = self.unlaid().filter(|&number| self.lengths[number] <= room).collect();
        for _ in (0..GROWTHS).take_while(|_| !fitting.is_empty()) {
            // The longer of two, since short paths are the easier to fit at the end.
            let pair = [*random.pick(&fitting), *random.pick(&fitting)];
            let number = std::cmp::max_by_key(pair[0], pair[1], |&number| self.lengths[number]);
            if self.try_path(number, start, None, random, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn lay_across(
        &mut self,
        number: usize,
        spans: &[Span],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        for _ in 0..GROWTHS {
            let span = random.pick(spans);
            let start = *random.pick(&span.starts);
            if self.owner(start).is_none() && self.try_path(number, start, Some(span), random, meter)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn try_path(
        &mut self,
        number: usize,
        start: u32,
        span: Option<&Span>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<bool> {
        let Some(path) = self.grow(start, self.lengths[number], span, random, meter)? else {
            return Ok(false);
        };
        self.put(number, path);
        let is_kept = self.gaps_may_be_filled(meter)?;
        if !is_kept {
            self.lift(number);
        }
        Ok(is_kept)
    }

    /// Grows a path of free cells at both ends, leaning to cells that have few free neighbours.
    fn grow(
        &self,
        start: u32,
        length: usize,
        span: Option<&Span>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let (rules, mut path) = (self.board.path_rules(), vec![start]);
        // A spanning path that hugged the walls would not divide the board, as players expect it to.
        let noise = if span.is_some() { 32 } else { 3 };
        while path.len() < length {
            let after =
                self.open_steps(path[path.len() - 1]).map(|cell| (cell, [&path[..], &[cell]].concat()));
            let before = self.open_steps(path[0]).map(|cell| (cell, [&[cell], &path[..]].concat()));
            let mut choices = Vec::new();
            for (cell, longer) in after.chain(before).filter(|(cell, _)| !path.contains(cell)) {
                meter.spend(longer.len() * (rules.step_cost() + self.contacts.0[cell as usize].len()))?;
                if self.is_path(&longer) && span.is_none_or(|span| span.is_within_reach(&longer, length)) {
                    let ways_on = self.open_steps(cell).filter(|next| !path.contains(next)).count();
                    choices.push((16 * ways_on + random.below(16 * noise), longer));
                }
            }
            let Some((_, longer)) = choices.into_iter().min_by_key(|&(cost, _)| cost) else {
                return Ok(None);
            };
            path = longer;
        }
        Ok(Some(path).filter(|path| rules.may_end(path)))
    }

    fn is_path(&self, cells: &[u32]) -> bool {
        (1..cells.len()).all(|end| {
            self.board.successors(cells[end - 1] as usize).binary_search(&cells[end]).is_ok()
                && self.board.path_rules().may_extend(&cells[..end], cells[end])
        })
    }

    /// The free cells that touch `cell` with no path in between.
    fn open_steps(&self, cell: u32) -> impl Iterator<Item = u32> {
        self.contacts.0[cell as usize].iter().copied().filter(move |&near| {
            self.owner(near).is_none()
                && square_between(self.board, cell, near).is_none_or(|square| !self.squares.contains(&square))
        })
    }

    fn most_hemmed_in(&self, gap: &[u32], random: &mut Random) -> u32 {
        let costs = gap.iter().map(|&cell| ((self.open_steps(cell).count(), random.next()), cell));
        costs.min().map_or(gap[0], |(_, cell)| cell)
    }

    fn unlaid(&self) -> impl Iterator<Item = usize> {
        (0..self.paths.len()).filter(|&number| self.paths[number].is_empty())
    }

    /// The free cells, in groups that no step joins.
    fn gaps(&self, meter: &mut Meter) -> Result<Vec<Vec<u32>>> {
        meter.spend(4 * self.board.shape().edge_bound())?;
        let mut is_seen: Vec<bool> = self.owners.iter().map(Option::is_some).collect();
        let mut is_new = |cell: u32| !std::mem::replace(&mut is_seen[cell as usize], true);
        let mut gaps = Vec::new();
        for first in 0..self.owners.len() as u32 {
            let (mut gap, mut next) = (Vec::from_iter(is_new(first).then_some(first)), 0);
            while let Some(&cell) = gap.get(next) {
                gap.extend(self.open_steps(cell).filter(|&near| is_new(near)));
                next += 1;
            }
            gaps.extend((!gap.is_empty()).then_some(gap));
        }
        Ok(gaps)
    }

    /// Whether each gap but the largest is as large as some of the unlaid paths together.
    fn gaps_may_be_filled(&self, meter: &mut Meter) -> Result<bool> {
        let mut sizes: Vec<usize> = self.gaps(meter)?.iter().map(Vec::len).collect();
        sizes.sort_unstable();
        sizes.pop();
        let most = sizes.last().copied().unwrap_or(0);
        meter.spend(most * self.paths.len())?;
        let mut is_sum = vec![false; most + 1];
        is_sum[0] = true;
        for length in self.unlaid().map(|number| self.lengths[number]) {
            (length..=most).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - length]);
        }
        Ok(sizes.into_iter().all(|size| is_sum[size]))
    }
}
