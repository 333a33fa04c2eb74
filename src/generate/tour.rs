//! Chooses a tour: words that visit every cell, each starting where the last one ended.
//!
//! A chain is a tour, and a pangram is a tour of one word. Dice seldom fall so that there is a short
//! one, so it is laid first. Here words are chosen by their letters alone, and may not fit.

use std::collections::VecDeque;

use super::letters::Cutter;
use super::picker::{Picker, Traits};
use crate::budget::Meter;
use crate::random::Random;
use crate::{Board, Result};

/// How far the words of a tour have come.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tour {
    letters: u128,
    /// Where tiles may repeat, this is only the most cells that the words can visit.
    visited: usize,
    cells: usize,
    distinct_tiles: bool,
}

impl Tour {
    /// One with no words yet.
    pub fn on(board: &Board) -> Self {
        let distinct_tiles = board.rules().deal.distinct_tiles;
        Self { letters: 0, visited: 0, cells: board.cell_count(), distinct_tiles }
    }

    fn with(self, word: &Traits) -> Self {
        let letters = self.letters | word.letters;
        let visited = if self.distinct_tiles {
            letters.count_ones() as usize
        } else {
            self.visited.max(1) + word.cells - 1
        };
        Self { letters, visited, ..self }
    }

    /// Some `count` of the words, in an order in which they make a tour.
    pub fn among(
        self,
        words: &[&String],
        count: usize,
        cutter: &Cutter,
        meter: &mut Meter,
    ) -> Result<Vec<String>> {
        /// More words than a maker would mean as a tour could take for ever to put in order.
        const MOST_STEPS: usize = 100_000;
        let traits = Vec::from_iter(words.iter().map(|word| Traits::of(word, cutter)));
        // Each word so far, with the tour before it.
        let (mut chosen, mut tour, mut next): (Vec<(usize, Self)>, _, _) = (Vec::new(), self, 0);
        for _ in 0..MOST_STEPS {
            meter.spend(4 + count)?;
            if chosen.len() == count && tour.visited == self.cells {
                return Ok(chosen.iter().map(|&(index, _)| words[index].clone()).collect());
            }
            let Some(word) = traits.get(next).filter(|_| chosen.len() < count && tour.visited < self.cells)
            else {
                let Some((last, before)) = chosen.pop() else { break };
                (tour, next) = (before, last + 1);
                continue;
            };
            let follows = chosen.last().is_none_or(|&(last, _)| traits[last].last == word.first);
            if follows && chosen.iter().all(|&(index, _)| index != next) {
                chosen.push((next, tour));
                (tour, next) = (tour.with(word), 0);
            } else {
                next += 1;
            }
        }
        Ok(Vec::new())
    }

    /// Picks the words of a tour. `None` if those that came first leave no way to finish.
    pub fn pick(self, wish: &Wish, random: &mut Random, meter: &mut Meter) -> Result<Option<Vec<String>>> {
        let mut words: VecDeque<(String, Traits)> =
            wish.word.iter().map(|&word| (word.clone(), Traits::of(word, wish.cutter))).collect();
        let mut tour = words.iter().fold(self, |tour, (_, traits)| tour.with(traits));
        // Words of like lengths are best, but a short dictionary may have none.
        let is_loose = random.below(4) == 0;
        while words.len() < wish.count {
            let (words_left, unvisited) = (wish.count - words.len(), self.cells.saturating_sub(tour.visited));
            let share = unvisited.div_ceil(words_left);
            let new_visits = match (words_left, is_loose) {
                (1, true) if !self.distinct_tiles => unvisited..=usize::MAX,
                (1, _) => unvisited..=unvisited,
                (_, true) => 1..=unvisited.saturating_sub(words_left - 1),
                (_, false) => share..=(share + 2).min(unvisited.saturating_sub(words_left - 1)),
            };
            let (goes_first, fewest_cells) =
                (random.below(2) == 0, if words.is_empty() { wish.first_cells } else { 0 });
            let ends = words.front().zip(words.back()).map(|(front, back)| (front.1.first, back.1.last));
            let suits = |word: &Traits| {
                ends.is_none_or(
                    |(first, last)| if goes_first { word.last == first } else { word.first == last },
                ) && word.cells >= fewest_cells
                    && new_visits.contains(&(tour.with(word).visited - tour.visited))
                    && (words_left > 1 || wish.letters & !(tour.letters | word.letters) == 0)
                    && (wish.letters | tour.letters | word.letters).count_ones() as usize <= self.cells
            };
            let taken = Vec::from_iter(words.iter().map(|(word, _)| word.clone()));
            let Some(word) = wish.picker.pick(suits, &taken, random, meter)? else { return Ok(None) };
            let traits = Traits::of(&word, wish.cutter);
            tour = tour.with(&traits);
            words.insert(if goes_first { 0 } else { words.len() }, (word, traits));
        }
        Ok(Some(words.into_iter().map(|(word, _)| word).collect()))
    }
}

/// The tour to pick.
pub(super) struct Wish<'a> {
    pub picker: &'a Picker,
    pub cutter: &'a Cutter,
    /// How many words it has.
    pub count: usize,
    /// One of them.
    pub word: Option<&'a String>,
    /// The letters of other words that are to be on the board, as bits.
    pub letters: u128,
    /// The fewest cells in the word that is picked first.
    pub first_cells: usize,
}
