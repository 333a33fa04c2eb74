//! Finds the chains that have a given number of words.
//!
//! What can follow some words depends only on the cell that they end on and the items that they have
//! yet to reach, and many beginnings come to the same. So a dead end is remembered, and is searched once.
//! The last word must have every missing item, and a sieve tells at once whether there is such a word.

mod sieve;

use std::ops::Range;
use std::sync::Arc;

use sieve::EndingSieve;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::lengths::Lengths;
use super::lists::Lists;
use super::places::Places;
use super::progress::Progress;
use super::search::{LayoutSearch, MemoryLeft, PlacedWord};
use super::seen::Seen;
use super::sets;
use crate::Result;
use crate::budget::Meter;

#[derive(Debug)]
pub(super) struct Chains {
    all: Arc<Places>,
    lengths: Lengths,
    /// The places that start on each cell, and last of all every place. The largest come first.
    starting: Lists,
    sieve: EndingSieve,
    /// How many items each place has.
    sizes: Vec<u32>,
    largest: usize,
    is_possible: bool,
    words: usize,
    levels: Vec<ChainLevel>,
    /// A place for each level but the last.
    chosen: Vec<u32>,
    /// For each level, the set of items that are still to be reached.
    missing: Vec<u64>,
    dead_ends: Seen,
    /// Steps are paid for between two moves, where the search can stop and lose nothing.
    unpaid_steps: usize,
}

#[derive(Debug)]
struct ChainLevel {
    /// Which list of `starting` it goes through, and the positions that are left of it.
    list: usize,
    untried: Range<usize>,
    /// The first level whose choice mattered here, because its word could not be played again. If it
    /// is an earlier level, this may be no dead end after other words.
    depends_on: usize,
    has_solution: bool,
}

impl Chains {
    pub fn new(
        all: Places,
        lengths: Lengths,
        starts: &[&Progress],
        memory: &mut MemoryLeft,
        meter: &mut Meter,
    ) -> Result<Self> {
        meter.spend((16 + all.width) * all.len() + 2 * all.item_bound + EndingSieve::STEPS)?;
        memory.take(EndingSieve::MAX_TABLE_BYTES)?;
        let sizes: Vec<u32> = all.ids().map(|id| sets::len(all.claim(id)) as u32).collect();
        let largest = sizes.iter().max().map_or(0, |&size| size as usize);
        let by_size = Lists::group(largest + 1, sizes.iter().map(|&size| largest - size as usize).zip(0..));
        let mut starting =
            Lists::group(all.item_bound, by_size.all().iter().map(|&id| (all.ends(id)[0] as usize, id)));
        starting.push(by_size.all());
        Ok(Self {
            is_possible: can_reach_every_item(&all, &starting, starts, memory.clone(), meter)?,
            sieve: EndingSieve::new(&all, starting.all()),
            starting,
            largest,
            sizes,
            words: 0,
            levels: Vec::new(),
            chosen: Vec::new(),
            missing: Vec::new(),
            dead_ends: Seen::default(),
            unpaid_steps: 0,
            lengths,
            all: Arc::new(all),
        })
    }

    /// The level's set of missing items must be there already.
    fn descend(&mut self, list: usize, width: usize) {
        let later_words = self.words - self.levels.len() - 1;
        let missing = sets::len(&self.missing[self.missing.len() - width..]);
        // A place with fewer items would leave too many for the words after it.
        let least_size = missing.saturating_sub(later_words * self.largest);
        let is_large = |&id: &u32| self.sizes[id as usize] as usize >= least_size;
        let start = self.starting.range(list).start;
        let untried = start..start + self.starting.get(list).partition_point(is_large);
        self.levels.push(ChainLevel { list, untried, depends_on: usize::MAX, has_solution: false });
    }

    fn ascend(&mut self, width: usize) {
        let Some(done) = self.levels.pop() else { return };
        let depth = self.levels.len();
        if !done.has_solution && done.depends_on >= depth && depth > 0 {
            self.dead_ends.insert(self.state(done.list, self.words - depth, &self.missing[depth * width..]));
        }
        self.missing.truncate(depth * width);
        if let Some(id) = self.chosen.pop() {
            self.lengths.put_back(self.all.letters(id));
        }
        if let Some(parent) = self.levels.last_mut() {
            parent.has_solution |= done.has_solution;
            parent.depends_on = parent.depends_on.min(done.depends_on);
        }
    }

    /// A hash of all that decides whether a chain can be finished from `cell` in so many words.
    fn state(&self, cell: usize, words: usize, missing: &[u64]) -> u64 {
        let seed = xxh3_64_with_seed(bytemuck::bytes_of(&[cell as u32, words as u32]), self.lengths.hash());
        xxh3_64_with_seed(bytemuck::cast_slice(missing), seed)
    }

    /// Whether the place's word has been played already. If so, the last level depends on that.
    fn is_repeat(&mut self, all: &Places, id: u32) -> bool {
        let earlier = self.chosen.iter().position(|&chosen| all.word(chosen) == all.word(id));
        if let Some((earlier, level)) = earlier.zip(self.levels.last_mut()) {
            level.depends_on = level.depends_on.min(earlier);
        }
        earlier.is_some()
    }

    /// Goes on from a word that is not the last, unless that is known to be in vain.
    fn try_word(&mut self, all: &Places, id: u32) {
        let (start, words_left) = (self.missing.len(), self.words - self.levels.len());
        self.missing.extend_from_within(start - all.width..);
        sets::remove_all(&mut self.missing[start..], all.claim(id));
        self.lengths.take(all.letters(id));
        let (end, missing) = (all.ends(id)[1] as usize, &self.missing[start..]);
        // A chain ends with the word that visits its last cell.
        let may_go_on = !sets::are_disjoint(missing, &all.open_cells)
            && sets::len(missing) <= words_left * self.largest
            && !self.dead_ends.contains(self.state(end, words_left, missing));
        if may_go_on && !self.is_repeat(all, id) {
            self.chosen.push(id);
            self.descend(end, all.width);
        } else {
            self.missing.truncate(start);
            self.lengths.put_back(all.letters(id));
        }
    }
}

impl LayoutSearch for Chains {
    fn most_words(&self) -> usize {
        if self.is_possible { self.all.word_count() } else { 0 }
    }

    fn may_repeat(&self) -> bool {
        self.all.has_alternatives()
    }

    fn start(&mut self, from: &Progress, words: usize, meter: &mut Meter) -> Result<()> {
        meter.spend(16 + self.all.width)?;
        // Shorter chains have too few beginnings to be worth remembering.
        if words >= 4 && self.words < 4 {
            self.dead_ends = Seen::new();
        }
        (self.words, self.missing) = (words, self.all.missing_after(from));
        self.descend(first_list(&self.all, from), self.all.width);
        Ok(())
    }

    fn next(&mut self, _: &mut MemoryLeft, meter: &mut Meter) -> Result<Option<Vec<PlacedWord>>> {
        let all = &*self.all.clone();
        while let Some(level) = self.levels.last_mut() {
            meter.spend(std::mem::take(&mut self.unpaid_steps) + 8 * all.width + self.chosen.len())?;
            let missing = &self.missing[self.chosen.len() * all.width..];
            let words_left = self.words - self.chosen.len();
            let position = match words_left {
                1 => self.sieve.last_word(missing, level.untried.clone()),
                2 => self.sieve.last_word_but_one(missing, level.untried.clone()),
                _ => level.untried.clone().next(),
            };
            let tried = position.map_or(level.untried.end, |position| position + 1);
            self.unpaid_steps += tried - std::mem::replace(&mut level.untried.start, tried);
            match position.map(|position| self.starting.all()[position]) {
                None => self.ascend(all.width),
                Some(id) if !self.lengths.allows(all.letters(id)) => {}
                Some(id) if words_left > 1 => self.try_word(all, id),
                Some(id) if !sets::is_subset(missing, all.claim(id)) => {}
                Some(id) if self.is_repeat(all, id) => {}
                Some(id) => {
                    self.levels[self.words - 1].has_solution = true;
                    return all.placed_words(&[&self.chosen[..], &[id]].concat()).map(Some);
                }
            }
        }
        Ok(None)
    }
}

/// Which list of [`Chains::starting`] has the words that may come next.
fn first_list(all: &Places, progress: &Progress) -> usize {
    progress.end.map_or(all.item_bound, |end| end as usize)
}

/// Whether any chain, however long, could reach every item if words could be played twice. Without
/// this, proving that there is no chain would mean trying every length.
fn can_reach_every_item(
    all: &Places,
    starting: &Lists,
    starts: &[&Progress],
    mut memory: MemoryLeft,
    meter: &mut Meter,
) -> Result<bool> {
    // For each cell, the sets of items that chains which end there still miss. None holds another.
    let mut best: Vec<Vec<Vec<u64>>> = vec![Vec::new(); starting.len()];
    let mut unexplored =
        Vec::from_iter(starts.iter().map(|start| (first_list(all, start), all.missing_after(start), 0)));
    let mut after = all.items.clone();
    while let Some((list, missing, next)) = unexplored.last_mut() {
        let Some(&id) = starting.get(*list).get(*next) else {
            unexplored.pop();
            continue;
        };
        *next += 1;
        let end = all.ends(id)[1] as usize;
        meter.spend((4 + best[end].len()) * all.width)?;
        after.clone_from(missing);
        sets::remove_all(&mut after, all.claim(id));
        if sets::len(&after) == 0 {
            return Ok(true);
        }
        if !best[end].iter().any(|known| sets::is_subset(known, &after)) {
            memory.take(128 + 2 * size_of_val(&after[..]))?;
            best[end].retain(|known| !sets::is_subset(&after, known));
            best[end].push(after.clone());
            unexplored.push((end, after.clone(), 0));
        }
    }
    Ok(false)
}
