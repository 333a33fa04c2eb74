//! Finds the covers that have a given number of words.
//!
//! It is an exact cover search. Each level keeps the places that still fit, dearest first, and
//! drops those that are too cheap for the words that are left (see [`prices`]). It then tries each
//! one that has the item which the fewest of them have.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::lengths::Lengths;
use super::lists::Lists;
use super::places::Places;
use super::progress::Progress;
use super::search::{LayoutSearch, MemoryLeft, PlacedWord};
use super::{prices, sets};
use crate::Result;
use crate::budget::Meter;

#[derive(Debug)]
pub(super) struct Covers {
    all: Arc<Places>,
    lengths: Lengths,
    /// The items of each place.
    items: Lists,
    prices: Vec<i64>,
    item_prices: Vec<i64>,
    dearest_first: Vec<u32>,
    /// The fewest items that a place has.
    smallest: usize,
    words: usize,
    /// The places that fit at each level, one level after another.
    fitting: Vec<u32>,
    /// How long `fitting` has been, and so how much of it has been paid for.
    most_fitting: usize,
    levels: Vec<CoverLevel>,
    /// A place for each level but the last.
    chosen: Vec<u32>,
    /// How many of a level's places have each item.
    counts: Vec<u32>,
    /// The items that no chosen place has.
    free: Vec<u64>,
    /// Steps are paid for between two moves, where the search can stop and lose nothing.
    unpaid_steps: usize,
}

#[derive(Debug)]
struct CoverLevel {
    fitting: Range<usize>,
    /// Where in `fitting` to look for the next place to try.
    next: usize,
    item: usize,
    free_price: i64,
}

impl Covers {
    pub fn new(all: Places, lengths: Lengths, meter: &mut Meter) -> Result<Self> {
        meter.spend((64 + all.width) * all.len())?;
        let items_of = |id| sets::members(all.claim(id)).take_while(|&thing| thing < all.item_bound);
        let items = Lists::collect(all.ids().map(|id| items_of(id).map(|item| item as u32)));
        let pairs =
            all.ids().flat_map(|id| items.get(id as usize).iter().map(move |&item| (item as usize, id)));
        let item_prices = prices::balance(&Lists::group(all.item_bound, pairs), all.len(), meter)?;

        let price_of = |id| items.get(id).iter().map(|&item| item_prices[item as usize]).sum();
        let prices: Vec<i64> = (0..all.len()).map(price_of).collect();
        let mut dearest_first: Vec<u32> = all.ids().collect();
        dearest_first.sort_unstable_by_key(|&id| (Reverse(prices[id as usize]), id));
        Ok(Self {
            smallest: (0..all.len()).map(|id| items.get(id).len()).min().unwrap_or(1),
            items,
            prices,
            dearest_first,
            words: 0,
            fitting: Vec::new(),
            most_fitting: 0,
            levels: Vec::new(),
            chosen: Vec::new(),
            counts: vec![0; all.item_bound],
            free: Vec::new(),
            unpaid_steps: 0,
            item_prices,
            lengths,
            all: Arc::new(all),
        })
    }

    /// Marks a place's items as taken if they are free, or as free if they are taken.
    fn toggle(&mut self, all: &Places, id: u32) {
        let flips = all.claim(id).iter().zip(&all.items).map(|(things, items)| things & items);
        self.free.iter_mut().zip(flips).for_each(|(free, flip)| *free ^= flip);
    }

    fn unchoose(&mut self, all: &Places) {
        if let Some(id) = self.chosen.pop() {
            self.toggle(all, id);
            self.lengths.put_back(all.letters(id));
        }
    }

    /// Opens a level with those of the `candidates` that `fit` and are dear enough. Returns false, and
    /// opens none, if they cannot finish the cover.
    fn descend(&mut self, candidates: Range<usize>, free_price: i64, fit: impl Fn(u32) -> bool) -> bool {
        let (words_left, start) = (self.words - self.chosen.len(), self.fitting.len());
        if sets::len(&self.free) < words_left * self.smallest {
            return false;
        }
        self.counts.fill(0);
        let (mut dearest, mut steps) = (None, self.counts.len());
        for index in candidates {
            let id = self.fitting[index];
            let price = self.prices[id as usize];
            if price + (words_left as i64 - 1) * dearest.unwrap_or(price) < free_price {
                break;
            }
            steps += 1;
            if fit(id) && self.lengths.allows(self.all.letters(id)) {
                dearest.get_or_insert(price);
                self.fitting.push(id);
                let items = self.items.get(id as usize);
                items.iter().for_each(|&item| self.counts[item as usize] += 1);
                steps += items.len() / 2;
            }
        }
        self.unpaid_steps += steps;
        let rarest = sets::members(&self.free).min_by_key(|&item| self.counts[item]);
        let Some(item) = rarest.filter(|&item| self.counts[item] > 0) else {
            self.fitting.truncate(start);
            return false;
        };
        self.levels.push(CoverLevel { fitting: start..self.fitting.len(), next: start, item, free_price });
        true
    }
}

impl LayoutSearch for Covers {
    fn most_words(&self) -> usize {
        self.all.word_count().min(sets::len(&self.all.items) / self.smallest)
    }

    fn may_repeat(&self) -> bool {
        self.all.has_alternatives()
    }

    fn start(&mut self, from: &Progress, words: usize, meter: &mut Meter) -> Result<()> {
        meter.spend(8 * self.dearest_first.len() + 4 * self.counts.len())?;
        let all = self.all.clone();
        (self.words, self.free) = (words, all.missing_after(from));
        self.fitting.clone_from(&self.dearest_first);
        let (taken, price) =
            (all.taken_by(from), sets::members(&self.free).map(|item| self.item_prices[item]).sum());
        self.descend(0..self.fitting.len(), price, |id| sets::are_disjoint(all.claim(id), &taken));
        Ok(())
    }

    fn next(&mut self, memory: &mut MemoryLeft, meter: &mut Meter) -> Result<Option<Vec<PlacedWord>>> {
        let all = &*self.all.clone();
        while let Some(level) = self.levels.last_mut() {
            meter.spend(std::mem::take(&mut self.unpaid_steps) * all.width)?;
            memory.take(2 * size_of::<u32>() * self.fitting.len().saturating_sub(self.most_fitting))?;
            self.most_fitting = self.most_fitting.max(self.fitting.len());

            let untried = &self.fitting[level.next..level.fitting.end];
            let has_item = |&id: &u32| sets::contains(all.claim(id), level.item);
            let Some(skipped) = untried.iter().position(has_item) else {
                self.unpaid_steps += 4 + untried.len();
                self.fitting.truncate(level.fitting.start);
                self.levels.pop();
                self.unchoose(all);
                continue;
            };
            let id = untried[skipped];
            level.next += skipped + 1;
            let (candidates, free_price) =
                (level.fitting.clone(), level.free_price - self.prices[id as usize]);
            self.unpaid_steps += 4 + skipped;
            if self.chosen.len() + 1 == self.words {
                if sets::is_subset(&self.free, all.claim(id)) {
                    let mut cover = [&self.chosen[..], &[id]].concat();
                    cover.sort_unstable();
                    return all.placed_words(&cover).map(Some);
                }
                continue;
            }
            self.chosen.push(id);
            self.lengths.take(all.letters(id));
            self.toggle(all, id);
            let (word, taken) = (all.word(id), all.claim(id));
            let fit = |other| sets::are_disjoint(all.claim(other), taken) && all.word(other) != word;
            if !self.descend(candidates, free_price, fit) {
                self.unchoose(all);
            }
        }
        Ok(None)
    }
}
