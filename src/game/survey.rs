//! How a board plays, over many rolls.

use std::collections::BTreeMap;

use super::Game;
use crate::error::ensure;
use crate::{Dictionary, Puzzle, Result};

/// What a board's rolls are like, for someone who has drawn a new one.
///
/// ```
/// use tilewalk::{Board, Dictionary, Game, Survey};
///
/// let game = Game::new(&Board::rectangle(2, 5)?, &Dictionary::english());
/// let survey = Survey::of(&game, 100)?;
/// assert!((10..50).contains(&survey.word_counts.percentile(50)));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Survey {
    /// How many words each roll has.
    pub word_counts: Spread,
    /// How many of those are [common](Dictionary::COMMON_RANK), if the dictionary has ranks.
    pub common_word_counts: Option<Spread>,
    /// Where the words lie. `None` if there are none, or the board is too large to follow them on.
    pub traffic: Option<Traffic>,
}

/// A number for each roll.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Spread(
    /// Ascending, and never empty.
    Vec<usize>,
);

/// The share of all words that have a path through each part of a board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Traffic {
    /// For each cell.
    pub cells: Vec<f64>,
    /// For each pair of cells that an edge joins, the lower number first. Either way across counts.
    pub links: BTreeMap<(u32, u32), f64>,
}

impl Survey {
    /// The most rolls that can be asked for.
    pub const MAX_ROLLS: usize = 1_000_000;
    /// A roll with fewer words than this is not much of a game.
    const FEW_WORDS: usize = 15;

    /// Solves the game's [rolls](Game::roll) for the seeds from zero.
    ///
    /// # Errors
    /// If `rolls` is zero or past the limit, the board cannot be rolled, or the game's budget runs out.
    pub fn of(game: &Game, rolls: usize) -> Result<Self> {
        Self::run(game, rolls, TrafficCount::new(game))
    }

    /// [`Self::of`] without the traffic, which takes most of its time.
    ///
    /// # Errors
    /// As [`Self::of`].
    pub fn of_word_counts(game: &Game, rolls: usize) -> Result<Self> {
        Self::run(game, rolls, None)
    }

    fn run(game: &Game, rolls: usize, mut tally: Option<TrafficCount>) -> Result<Self> {
        ensure!(in "rolls": (1..=Self::MAX_ROLLS).contains(&rolls), "{rolls} is not from 1 to {}", Self::MAX_ROLLS);
        let mut solver = game.solver();
        let (mut word_counts, mut common_word_counts) = (Vec::new(), Vec::new());
        for seed in 0..rolls as u64 {
            let puzzle = game.roll(seed)?;
            let found = solver.solve(&puzzle)?;
            word_counts.push(found.totals().word_count);
            let ranks = found.words().filter_map(|found| found.rank());
            common_word_counts.push(ranks.filter(|&rank| rank <= Dictionary::COMMON_RANK).count());
            // The words that are followed are spread evenly over the rolls, and over each roll's list.
            if let Some(tally) = &mut tally {
                let every = 1 + found.words().len() * rolls / TrafficCount::WORDS;
                for found in found.words().skip(seed as usize % every).step_by(every) {
                    tally.add(game, &puzzle, found.word())?;
                }
            }
        }
        Ok(Self {
            word_counts: Spread::of(word_counts),
            common_word_counts: game.dictionary().has_ranks().then(|| Spread::of(common_word_counts)),
            traffic: tally.and_then(TrafficCount::into_traffic),
        })
    }

    /// Says so if half of the rolls have too few words to play.
    pub fn warning(&self) -> Option<String> {
        let (counts, kind) = match &self.common_word_counts {
            Some(common) => (common, "common word"),
            None => (&self.word_counts, "word"),
        };
        let median = counts.percentile(50);
        (median < Self::FEW_WORDS).then(|| {
            format!(
                "half of the rolls have at most {}; add cells or links, or set `deal.min_words`",
                crate::error::count(median, kind)
            )
        })
    }
}

impl Spread {
    fn of(mut numbers: Vec<usize>) -> Self {
        numbers.sort_unstable();
        Self(numbers)
    }

    /// The least number that so many in a hundred do not exceed. 0 gives the lowest, and 100 the highest.
    pub fn percentile(&self, percent: usize) -> usize {
        self.0[(self.0.len() * percent.min(100)).div_ceil(100).saturating_sub(1)]
    }

    /// About a dozen ranges of one round width, each with how many rolls fall in it. The last one also
    /// takes the highest few, which would otherwise squeeze the rest together.
    pub fn histogram(&self) -> Vec<(std::ops::RangeInclusive<usize>, usize)> {
        const MOST_BARS: usize = 14;
        let (low, high) = (self.percentile(0), self.percentile(99));
        let mut widths = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
        let width = widths.find(|width| high / width - low / width < MOST_BARS).unwrap_or(1);
        let bar = |number: usize| {
            let end = if number == high / width { self.percentile(100) } else { 0 };
            let range = number * width..=end.max((number + 1) * width - 1);
            (range.clone(), self.0.iter().filter(|number| range.contains(number)).count())
        };
        (low / width..=high / width).map(bar).collect()
    }
}

impl Traffic {
    /// The cells that words use less than half as much as the average one, the least used first.
    pub fn seldom_used_cells(&self) -> Vec<(u32, f64)> {
        seldom_used((0..).zip(self.cells.iter().copied()).collect())
    }

    /// The links that words use less than half as much as the average one, the least used first.
    pub fn seldom_used_links(&self) -> Vec<((u32, u32), f64)> {
        seldom_used(self.links.clone().into_iter().collect())
    }
}

fn seldom_used<T>(mut shares: Vec<(T, f64)>) -> Vec<(T, f64)> {
    let average = shares.iter().map(|(_, share)| share).sum::<f64>() / shares.len() as f64;
    shares.retain(|&(_, share)| share < average / 2.0);
    shares.sort_by(|a, b| a.1.total_cmp(&b.1));
    shares
}

/// [`Traffic`] as counts of words.
struct TrafficCount {
    words: usize,
    cells: Vec<usize>,
    links: BTreeMap<(u32, u32), usize>,
}

impl TrafficCount {
    /// About how many words are followed, which is enough for shares of a few in a thousand.
    const WORDS: usize = 50_000;
    const PATHS_OF_A_WORD: usize = 64;
    const MAX_EDGES: usize = 4096;

    fn new(game: &Game) -> Option<Self> {
        let (board, cells) = (game.board(), game.board().cell_count());
        let edges =
            (0..cells).flat_map(|from| board.successors(from).iter().map(move |&to| link(from as u32, to)));
        (board.shape().edge_bound() <= Self::MAX_EDGES).then(|| Self {
            words: 0,
            cells: vec![0; cells],
            links: edges.map(|link| (link, 0)).collect(),
        })
    }

    fn add(&mut self, game: &Game, puzzle: &Puzzle, word: &str) -> Result<()> {
        let (mut cells, mut links) = (Vec::new(), Vec::new());
        for path in game.paths(puzzle, word)?.take(Self::PATHS_OF_A_WORD) {
            let path = path?.cells;
            links.extend(path.windows(2).map(|step| link(step[0], step[1])));
            cells.extend(path);
        }
        self.words += 1;
        distinct(cells).for_each(|cell| self.cells[cell as usize] += 1);
        distinct(links).for_each(|link| *self.links.entry(link).or_default() += 1);
        Ok(())
    }

    fn into_traffic(self) -> Option<Traffic> {
        let share = |words: usize| words as f64 / self.words as f64;
        (self.words > 0).then(|| Traffic {
            cells: self.cells.iter().copied().map(share).collect(),
            links: self.links.iter().map(|(&link, &words)| (link, share(words))).collect(),
        })
    }
}

fn link(from: u32, to: u32) -> (u32, u32) {
    (from.min(to), from.max(to))
}

fn distinct<T: Ord>(mut items: Vec<T>) -> impl Iterator<Item = T> {
    items.sort_unstable();
    items.dedup();
    items.into_iter()
}
