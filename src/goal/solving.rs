//! The solutions of a puzzle, each once, fewest words first.

use foldhash::HashSet;
use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::chains::Chains;
use super::clearings::Clearings;
use super::covers::Covers;
use super::laying::Arrangement;
use super::lengths::{Lengths, letters};
use super::places::{Keep, Places, Word};
use super::progress::Progress;
use super::search::{LayoutSearch, MemoryLeft, PlacedWord};
use super::seen::Seen;
use crate::budget::Meter;
use crate::tiles::TileId;
use crate::{Dictionary, Footprint, FoundWords, Goal, Path, Puzzle, Result};

/// Which solutions a search is to give. Words are keys. The default is all that have the fewest words.
#[derive(Debug, Default)]
pub(crate) struct Wanted {
    /// The most words in a solution. `None`: only the solutions with the fewest.
    pub max_words: Option<usize>,
    /// Words that every solution has.
    pub included: Vec<String>,
    /// The lengths of a solution's words. Empty: any.
    pub lengths: Vec<usize>,
    /// Every solution starts with one of these, which all have the same words. Empty: with anything.
    pub openings: Vec<PlayedWords>,
}

/// One way for a solution's first words to lie.
#[derive(Debug)]
pub(crate) struct PlayedWords {
    pub words: Vec<PlacedWord>,
    pub progress: Progress,
}

impl From<&Arrangement<'_>> for PlayedWords {
    fn from(arrangement: &Arrangement) -> Self {
        let words = arrangement.words.iter().flatten().map(|placed| PlacedWord::clone(placed));
        Self { words: words.collect(), progress: arrangement.progress.clone() }
    }
}

/// The search for a puzzle's solutions. It borrows nothing, so it can wait between any two of them.
#[derive(Debug)]
pub struct GoalSearch {
    /// A solution that took no search.
    ready: Option<Vec<PlacedWord>>,
    layouts: Option<Layouts>,
    wants_fewest_only: bool,
    /// Whether the same words in another order are another solution.
    is_ordered: bool,
    /// A hash of the words of each solution that has been given, if it could be found again.
    given: HashSet<u128>,
    unpaid_steps: usize,
}

impl GoalSearch {
    /// The most bytes that a search holds, besides the puzzle.
    pub(crate) const MAX_BYTES: usize = MemoryLeft::BYTES + Seen::BYTES;

    /// `found` are all the words of `dictionary` that the puzzle has at the start, in alphabetical order.
    pub(crate) fn new(
        puzzle: &Puzzle,
        dictionary: &Dictionary,
        found: &FoundWords,
        Wanted { max_words, included, lengths, mut openings }: Wanted,
        meter: &mut Meter,
    ) -> Result<Self> {
        let goal = puzzle.board.goal();
        let mut search = Self {
            ready: None,
            layouts: None,
            wants_fewest_only: max_words.is_none(),
            is_ordered: goal == Some(Goal::Chain),
            given: HashSet::default(),
            unpaid_steps: 0,
        };
        if openings.is_empty() {
            openings.push(PlayedWords { words: Vec::new(), progress: Progress::start(puzzle) });
        }
        let played: HashSet<String> = openings[0].words.iter().map(|placed| placed.word.clone()).collect();
        let included: HashSet<&str> =
            included.iter().map(String::as_str).filter(|&word| !played.contains(word)).collect();
        let mut lengths = Lengths::new(&lengths);
        let Some(most_words) = max_words.unwrap_or(usize::MAX).checked_sub(played.len()) else {
            return Ok(search);
        };
        if !played.iter().all(|word| lengths.take(letters(word))) {
            return Ok(search);
        }
        let unplayed = found.slice(0..found.words().len()).filter(|found| !played.contains(found.word()));

        if goal == Some(Goal::AllWords) {
            MemoryLeft(MemoryLeft::BYTES)
                .take(unplayed.clone().map(|found| 256 + 16 * found.word().len()).sum())?;
            let rest = Vec::from_iter(unplayed.map(|found| PlacedWord {
                word: found.word().to_owned(),
                path: Path { cells: found.cells().to_vec(), score: found.score() },
            }));
            let fits = rest.len() <= most_words
                && rest.iter().all(|placed| lengths.take(letters(&placed.word)))
                && lengths.are_all_taken();
            search.ready =
                Some([openings.swap_remove(0).words, rest].concat()).filter(|all| fits && !all.is_empty());
            return Ok(search);
        }

        let (finished, openings): (Vec<_>, Vec<_>) =
            openings.into_iter().partition(|opening| opening.progress.unused_count() == 0);
        if !played.is_empty() && included.is_empty() && lengths.are_all_taken() {
            search.ready = finished.into_iter().next().map(|opening| opening.words);
        }
        if openings.is_empty() || (search.ready.is_some() && search.wants_fewest_only) {
            return Ok(search);
        }

        let mut memory = MemoryLeft(MemoryLeft::BYTES);
        let words = openings.iter().flat_map(|opening| &opening.words);
        memory.take(words.map(|placed| 128 + 8 * placed.word.len()).sum())?;
        let exact_words = lengths.left().map(<[u32]>::len);
        let rest: Option<Box<dyn LayoutSearch>> = if goal == Some(Goal::Clear) {
            let clearings =
                Clearings::new(puzzle, dictionary, &played, &included, lengths, &mut memory, meter)?;
            clearings.map(|clearings| Box::new(clearings) as _)
        } else {
            let has_one_path_each = has_distinct_letters(puzzle);
            let words = unplayed.map(|found| Word {
                text: found.word(),
                is_included: included.contains(found.word()),
                only_path: has_one_path_each.then(|| (found.cells(), found.score())),
            });
            place_words(puzzle, words, Keep::Distinct, lengths, &openings, &mut memory, meter)?
        };
        search.layouts = rest.map(|rest| Layouts {
            words: exact_words.unwrap_or(1).max(1),
            most_words: most_words.min(rest.most_words()).min(exact_words.unwrap_or(usize::MAX)),
            ..Layouts::new(rest, openings, memory)
        });
        Ok(search)
    }

    /// The words of the next solution, each with its path there.
    ///
    /// # Errors
    /// If the search is past its limit of memory, or the meter's budget runs out. If that only
    /// [ran out of steps](crate::Error::is_out_of_steps), this can be called again and loses nothing.
    pub fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<PlacedWord>>> {
        let (None, Some(layouts)) = (&self.ready, &mut self.layouts) else { return Ok(self.ready.take()) };
        let may_repeat = layouts.openings.len() > 1 || layouts.search.may_repeat();
        loop {
            meter.spend(std::mem::take(&mut self.unpaid_steps))?;
            let Some(layout) = layouts.next(meter)? else { return Ok(None) };
            self.unpaid_steps = 64 * layout.len();
            if may_repeat {
                let hashes = (0..).zip(&layout).map(|(place, placed)| {
                    xxh3_128_with_seed(placed.word.as_bytes(), if self.is_ordered { place } else { 0 })
                });
                if !self.given.insert(hashes.fold(0, u128::wrapping_add)) {
                    continue;
                }
                // The table is up to half empty, and has an old copy while it grows.
                layouts.memory.take(4 * size_of::<u128>())?;
            }
            if self.wants_fewest_only {
                layouts.most_words = layout.len() - layouts.openings[0].words.len();
            }
            return Ok(Some(layout));
        }
    }
}

impl Footprint for GoalSearch {
    fn footprint(&self) -> usize {
        Self::MAX_BYTES
    }
}

/// The ways to meet the goal, fewest words first. The same words may come again on other paths.
#[derive(Debug)]
struct Layouts {
    search: Box<dyn LayoutSearch>,
    memory: MemoryLeft,
    openings: Vec<PlayedWords>,
    /// How many words after the opening are being tried, and how many openings have had their turn at that.
    words: usize,
    started: usize,
    most_words: usize,
}

impl Layouts {
    fn new(search: Box<dyn LayoutSearch>, openings: Vec<PlayedWords>, memory: MemoryLeft) -> Self {
        Self { most_words: search.most_words(), search, memory, openings, words: 1, started: 0 }
    }

    fn next(&mut self, meter: &mut Meter) -> Result<Option<Vec<PlacedWord>>> {
        loop {
            if let Some(mut layout) = self.search.next(&mut self.memory, meter)? {
                layout.splice(..0, self.openings[self.started - 1].words.iter().cloned());
                return Ok(Some(layout));
            }
            if self.started == self.openings.len() {
                (self.words, self.started) = (self.words + 1, 0);
            }
            if self.words > self.most_words {
                return Ok(None);
            }
            self.search.start(&self.openings[self.started].progress, self.words, meter)?;
            self.started += 1;
        }
    }
}

/// The search for a chain or a cover of these words. `None` if it is plain that there is none.
fn place_words<'a>(
    puzzle: &Puzzle,
    words: impl Iterator<Item = Word<'a>> + Clone,
    keep: Keep,
    lengths: Lengths,
    openings: &[PlayedWords],
    memory: &mut MemoryLeft,
    meter: &mut Meter,
) -> Result<Option<Box<dyn LayoutSearch>>> {
    let starts = Vec::from_iter(openings.iter().map(|opening| &opening.progress));
    let all = Places::new(puzzle, words, keep, &lengths, &starts, memory, meter)?;
    if !all.reach_every_item(&starts) {
        return Ok(None);
    }
    // The searches' tables by cell.
    memory.take(32 * all.item_bound)?;
    Ok(match puzzle.board.goal() {
        Some(Goal::Chain) => Some(Box::new(Chains::new(all, lengths, &starts, memory, meter)?)),
        Some(Goal::Cover) => Some(Box::new(Covers::new(all, lengths, meter)?)),
        Some(Goal::Clear | Goal::AllWords) | None => None,
    })
}

/// Whether every tile is a plain letter and no two are alike, so that no word has two paths.
pub(crate) fn has_distinct_letters(puzzle: &Puzzle) -> bool {
    let mut seen = HashSet::default();
    puzzle.tiles.cells().iter().all(|&tile| matches!(tile, TileId::Letter(_)) && seen.insert(tile))
}

/// Up to `most` ways in which some of `words` make a chain or a cover. The same words on other paths
/// count again, even on the same cells in another order. The words must be distinct keys.
pub(crate) fn layouts(
    puzzle: &Puzzle,
    words: &[impl AsRef<str>],
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Vec<PlacedWord>>> {
    let words = words.iter().map(|word| Word { text: word.as_ref(), is_included: false, only_path: None });
    let start = vec![PlayedWords { words: Vec::new(), progress: Progress::start(puzzle) }];
    let mut memory = MemoryLeft(MemoryLeft::BYTES);
    let Some(search) = place_words(puzzle, words, Keep::All, Lengths::default(), &start, &mut memory, meter)?
    else {
        return Ok(Vec::new());
    };
    let mut layouts = Layouts::new(search, start, memory);
    std::iter::from_fn(|| layouts.next(meter).transpose()).take(most).collect()
}
