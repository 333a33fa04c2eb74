//! Finds the chains and covers that meet a board's goal, fewest words first.
//!
//! | Module | Job |
//! |---|---|
//! | [`placements`] | Turns the goal's rules, and each path of each word, into sets |
//! | [`chains`], [`covers`] | Search those sets for the solutions of one length |
//! | [`weights`] | Bounds how few words can finish a cover |
//!
//! A search keeps its own stack and borrows nothing, so it can wait between any two steps.

mod chains;
mod covers;
pub(crate) mod falling;
mod lists;
mod placements;
mod sets;
mod weights;

use std::fmt::Debug;

use chains::Chains;
use covers::Covers;
use foldhash::HashSet;
use placements::{Keep, Placements, Word};

use crate::budget::Meter;
use crate::tiles::TileId;
use crate::{Error, ErrorKind, FoundWord, FoundWords, Goal, Path, Puzzle, Result};

/// A word, and the path that it takes.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedWord {
    /// The word as the tiles spell it, in lower case.
    pub word: String,
    /// Where it lies, and what it scores there.
    pub path: Path,
}

/// A search for the solutions that have one number of words.
trait Search: Debug + Send + Sync {
    /// No solution has more words than this.
    fn most_words(&self, all: &Placements) -> usize;

    /// Turns to the solutions of `length` words. Lengths go up by one, each once the last has no more.
    fn start(&mut self, all: &Placements, length: usize, meter: &mut Meter) -> Result<()>;

    /// The placements of the next solution. If the meter runs out, it can be called again.
    fn next(&mut self, all: &Placements, room: &mut Room, meter: &mut Meter) -> Result<Option<Vec<u32>>>;
}

/// The bytes that a search may still take. How many it needs cannot be told beforehand.
#[derive(Clone, Debug)]
struct Room(usize);

impl Room {
    const BYTES: usize = 24 << 20;
    /// Besides the above.
    const DEAD_END_BYTES: usize = 1 << 20;

    #[inline]
    fn take(&mut self, bytes: usize) -> Result<()> {
        self.0 = self.0.checked_sub(bytes).ok_or_else(|| {
            let message = format!(
                "the words can lie in so many ways that the search is past its limit of {} MiB; \
                 use fewer words or wildcards, or ask for fewer solutions",
                Self::BYTES >> 20
            );
            Error::new(ErrorKind::Exhausted, message)
        })?;
        Ok(())
    }
}

/// The layouts that meet the goal, fewest words first. The same words may come again on other paths.
#[derive(Debug)]
struct Layouts {
    all: Placements,
    search: Box<dyn Search>,
    room: Room,
    length: usize,
    most_words: usize,
}

impl Layouts {
    /// `None` if it is plain that there are none.
    fn new<'a>(
        puzzle: &Puzzle,
        goal: Goal,
        words: impl Iterator<Item = Word<'a>> + Clone,
        keep: Keep,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        let mut room = Room(Room::BYTES);
        let all = Placements::new(puzzle, words, keep, &mut room, meter)?;
        if !all.reach_every_item() {
            return Ok(None);
        }
        // The searches' tables by cell.
        room.take(32 * all.item_bound)?;
        let search: Box<dyn Search> = match goal {
            Goal::Chain => Box::new(Chains::new(&all, &mut room, meter)?),
            Goal::Cover | Goal::Clear | Goal::AllWords => Box::new(Covers::new(&all, meter)?),
        };
        Ok(Some(Self { most_words: search.most_words(&all), all, search, room, length: 0 }))
    }

    fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<u32>>> {
        loop {
            let layout = self.search.next(&self.all, &mut self.room, meter)?;
            if layout.is_some() || self.length >= self.most_words {
                return Ok(layout);
            }
            self.search.start(&self.all, self.length + 1, meter)?;
            self.length += 1;
        }
    }
}

/// The solutions of a puzzle, each once however many ways its words can lie.
#[derive(Debug)]
pub(crate) struct GoalSearch {
    words: FoundWords,
    layouts: Option<Layouts>,
    wants_fewest_only: bool,
    /// The words of the solutions that have been given, if they could be found again.
    given: HashSet<Box<[u32]>>,
    unpaid_steps: usize,
}

impl GoalSearch {
    /// The most bytes that a search holds, besides the puzzle's words.
    #[cfg(feature = "service")]
    pub const MAX_BYTES: usize = Room::BYTES + Room::DEAD_END_BYTES;

    /// `words` are all those of the puzzle, in alphabetical order. With no `max_words`, only the
    /// solutions that have the fewest are given.
    pub fn new(
        puzzle: &Puzzle,
        goal: Goal,
        words: FoundWords,
        is_included: impl Fn(&str) -> bool,
        max_words: Option<usize>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let has_one_path_each = has_distinct_letters(puzzle);
        let listed = words.slice(0..words.words().len()).map(|found| Word {
            text: found.word(),
            is_included: is_included(found.word()),
            only_path: has_one_path_each.then(|| (found.cells(), found.score())),
        });
        let mut layouts = Layouts::new(puzzle, goal, listed, Keep::Distinct, meter)?;
        if let Some((layouts, max_words)) = layouts.as_mut().zip(max_words) {
            layouts.most_words = layouts.most_words.min(max_words);
        }
        let wants_fewest_only = max_words.is_none();
        Ok(Self { words, layouts, wants_fewest_only, given: HashSet::default(), unpaid_steps: 0 })
    }

    /// The most bytes that it may hold while it gives so many more solutions.
    #[cfg(feature = "service")]
    pub fn memory(&self, solutions: usize) -> usize {
        let searching = self.layouts.as_ref().map_or(0, |Layouts { all, room, most_words, .. }| {
            let levels = 2 * size_of::<u32>() * all.len() * most_words;
            let given = if all.has_alternatives() { Self::bytes_to_remember(*most_words) } else { 0 };
            Self::MAX_BYTES
                - room.0.saturating_sub(given.saturating_mul(solutions + 1).saturating_add(levels))
        });
        self.words.memory() + searching
    }

    fn bytes_to_remember(words: usize) -> usize {
        48 + size_of::<u32>() * words
    }

    /// The words of the next solution, each with its path there. If the meter runs out of steps, this
    /// can be called again and loses nothing.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<(FoundWord<'_>, Path)>>> {
        let Some(layouts) = &mut self.layouts else { return Ok(None) };
        let layout = loop {
            meter.spend(std::mem::take(&mut self.unpaid_steps))?;
            let Some(layout) = layouts.next(meter)? else { return Ok(None) };
            self.unpaid_steps = 32 * layout.len();
            let words = || layout.iter().map(|&id| layouts.all.word(id)).collect();
            if !layouts.all.has_alternatives() {
                break layout;
            }
            if self.given.insert(words()) {
                layouts.room.take(Self::bytes_to_remember(layout.len()))?;
                break layout;
            }
        };
        if self.wants_fewest_only {
            layouts.most_words = layout.len();
        }
        let placed = layout.iter().flat_map(|&id| {
            let (all, index) = (&layouts.all, layouts.all.word(id) as usize);
            self.words.slice(index..index + 1).map(move |found| Ok((found, all.path(id)?)))
        });
        placed.collect::<Result<_>>().map(Some)
    }
}

/// Whether every tile is a plain letter, and no two are alike.
fn has_distinct_letters(puzzle: &Puzzle) -> bool {
    let mut seen = HashSet::default();
    puzzle.tiles.cells().iter().all(|&tile| matches!(tile, TileId::Letter(_)) && seen.insert(tile))
}

/// Up to `most` ways in which some of `words` meet the goal. The same words on other paths count
/// again, even on the same cells in another order. The words must be distinct keys.
pub(crate) fn layouts(
    puzzle: &Puzzle,
    words: &[impl AsRef<str>],
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<PlacedWord>>> {
    let listed = words.iter().map(|word| Word { text: word.as_ref(), is_included: false, only_path: None });
    let mut found = Vec::new();
    let Some(goal) = puzzle.board.goal() else { return Ok(found) };
    let Some(mut layouts) = Layouts::new(puzzle, goal, listed, Keep::All, meter)? else {
        return Ok(found);
    };
    while found.len() < most
        && let Some(layout) = layouts.next(meter)?
    {
        let place = |id| {
            let word = words[layouts.all.word(id) as usize].as_ref().to_owned();
            Ok(PlacedWord { word, path: layouts.all.path(id)? })
        };
        found.push(layout.into_iter().map(place).collect::<Result<_>>()?);
    }
    Ok(found)
}
