//! Makes boards to order, by simulated annealing.
//!
//! Every board that this module makes from a seed is a promise to users. So it uses integers only,
//! counts effort in boards tried, and must not change the order or number of its random draws.

mod feasibility;
mod planting;
mod tray;

use planting::Planter;
use tray::Tray;

use crate::error::count;
use crate::random::Random;
use crate::{Board, Dictionary, Error, ErrorKind, Puzzle, Result, Solver, Totals};

/// What a board must be like. Zero leaves a bound open.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Wishes {
    pub min_word_count: usize,
    pub max_word_count: usize,
    pub min_longest_word: usize,
    /// As the dictionary's keys.
    pub include_words: Vec<String>,
    pub use_every_tile: bool,
    pub maximize_score: bool,
    pub ignore_dice: bool,
    pub max_tries: usize,
}

/// A board that meets the wishes.
#[derive(Debug)]
pub(crate) struct Made {
    pub puzzle: Puzzle,
    pub totals: Totals,
}

/// How far a board is from the wishes.
#[derive(Clone, Copy, Debug, Default)]
struct Appraisal {
    totals: Totals,
    words_off: usize,
    letters_short: usize,
    unused_tiles: usize,
}

impl Appraisal {
    /// In words. A missing letter or an unused tile weighs as a share of the board's words.
    fn shortfall(&self) -> usize {
        self.words_off + (self.letters_short + self.unused_tiles) * (1 + self.totals.word_count / 16)
    }

    /// What the search minimises, and the size of a large change in it.
    fn cost(&self, wishes: &Wishes) -> (i64, i64) {
        let (words, score, shortfall) =
            (self.totals.word_count as i64, i64::from(self.totals.score), self.shortfall() as i64);
        match wishes.maximize_score {
            true => (4 * shortfall * (1 + score.abs() / (1 + words)) - score, 16 + score.abs()),
            false => (shortfall, 16 + words.min(4 * shortfall)),
        }
    }
}

/// A search that can be left and taken up again at any point, with the same outcome.
#[derive(Debug)]
pub(crate) struct Generator {
    wishes: Wishes,
    random: Random,
    planter: Planter,
    tray: Tray,
    tries: usize,
    max_tries: usize,
    /// Each round starts from a fresh roll, and cools as it goes.
    round: usize,
    round_length: usize,
    tries_in_round: usize,
    current: Option<Appraisal>,
    /// Set while the tray holds a board that has not been appraised: the highest cost to accept.
    pending: Option<i64>,
    best_score: Option<i32>,
    nearest: Option<Appraisal>,
}

impl Generator {
    /// Fails at once for wishes that plainly cannot be met.
    pub fn new(
        board: &Board,
        dictionary: &Dictionary,
        wishes: Wishes,
        seed: u64,
        solver: &mut Solver,
    ) -> Result<Self> {
        solver.meter().spend(8 * board.shape().weight())?;
        let mut random = Random::new(seed);
        let long_words = feasibility::check(board, dictionary, &wishes, &mut random, solver.meter())?;
        let max_tries = if wishes.max_tries > 0 { wishes.max_tries } else { default_tries(board) };
        let cells = board.cell_count();
        let round_length = if wishes.maximize_score { cells * cells * tune("RL", 100) } else { cells * 150 };
        Ok(Self {
            planter: Planter::new(board, dictionary.folding(), &wishes, long_words),
            tray: Tray::new(board, wishes.ignore_dice),
            round_length: max_tries / (max_tries / round_length).max(1),
            wishes,
            random,
            tries: 0,
            max_tries,
            round: 0,
            tries_in_round: 0,
            current: None,
            pending: None,
            best_score: None,
            nearest: None,
        })
    }

    /// The next board that meets the wishes and beats those before it.
    pub fn next(&mut self, solver: &mut Solver) -> Result<Option<Made>> {
        while self.has_tries_left() && (self.wishes.maximize_score || self.best_score.is_none()) {
            let Some(acceptable) = self.pending else {
                self.propose(solver)?;
                continue;
            };
            let accepted = self.appraise(acceptable, solver)?;
            self.pending = None;
            self.tries += 1;
            self.tries_in_round += 1;
            let Some(appraisal) = accepted else {
                self.tray.undo();
                continue;
            };
            self.current = accepted;
            if self.nearest.is_none_or(|nearest| appraisal.shortfall() < nearest.shortfall()) {
                self.nearest = accepted;
            }
            if appraisal.shortfall() == 0 && Some(appraisal.totals.score) > self.best_score {
                self.best_score = Some(appraisal.totals.score);
                return Ok(Some(Made { puzzle: self.tray.puzzle().clone(), totals: appraisal.totals }));
            }
        }
        if self.best_score.is_some() { Ok(None) } else { Err(self.gave_up()) }
    }

    /// Puts the next board to try in the tray, unless its words could not be planted.
    fn propose(&mut self, solver: &mut Solver) -> Result<()> {
        if let Some(current) = self.current.filter(|_| self.tries_in_round < self.round_length) {
            self.tray.stir(self.changes_for(&current), &mut self.random);
            let (cost, scale) = current.cost(&self.wishes);
            self.pending = Some(cost + self.tolerance(scale));
            return Ok(());
        }
        // On a copy of the generator, so that a pause in the middle leaves no trace.
        let mut random = self.random.clone();
        // A planted long word costs a high score dearly, so every other round does without.
        let plants_long_word =
            !self.wishes.maximize_score || self.round % 2 == 1 || self.round_length * 2 > self.max_tries;
        let planted = self.planter.plant(plants_long_word, &mut random, solver.meter())?;
        self.random = random;
        (self.current, self.tries_in_round) = (None, 0);
        match planted {
            Some(planted) => {
                self.tray.roll(&planted, &mut self.random);
                self.pending = Some(i64::MAX);
                self.round += 1;
            }
            None => self.tries += Planter::TRIES_PER_FAILURE,
        }
        Ok(())
    }

    /// One change at a time would never move a large board far enough.
    fn changes_for(&self, current: &Appraisal) -> usize {
        let cells = self.tray.puzzle().tiles.len();
        let share = cells * current.words_off / (1 + current.words_off + current.totals.word_count);
        1 + (share / 64).max(cells / 1024)
    }

    /// How much worse a board may be and still be accepted: the Metropolis rule, in integers.
    fn tolerance(&mut self, scale: i64) -> i64 {
        // The temperature as a share of the scale, in millionths for a board of 16 cells.
        let (hot, cold) = if self.wishes.maximize_score {
            (tune("HOT", 60_000) as i64, tune("COLD", 20_000) as i64)
        } else {
            (40_000, 10_000)
        };
        let temperature = hot - (hot - cold) * self.tries_in_round as i64 / self.round_length as i64;
        // Minus the base-2 logarithm of a uniform draw, in 256ths, with straight lines between powers of two.
        let draw = self.random.next() | 1 << 32;
        let halvings = draw.leading_zeros();
        let surprise = i64::from(halvings + 1) * 256 - (draw << (halvings + 1) >> 56) as i64;
        let cells = self.tray.puzzle().tiles.len() as i128;
        (i128::from(scale) * i128::from(temperature * surprise) * 16 / (cells * 256_000_000)) as i64
    }

    /// Appraises the board in the tray, unless it turns out to cost more than is `acceptable`.
    fn appraise(&self, acceptable: i64, solver: &mut Solver) -> Result<Option<Appraisal>> {
        let (wishes, puzzle) = (&self.wishes, self.tray.puzzle());
        let totals = solver.totals(puzzle)?;
        let too_many = if wishes.max_word_count > 0 {
            totals.word_count.saturating_sub(wishes.max_word_count)
        } else {
            0
        };
        let words_off = too_many + wishes.min_word_count.saturating_sub(totals.word_count);
        let mut appraisal = Appraisal { totals, words_off, ..Appraisal::default() };
        // The dearer questions can only raise the cost, so most boards are never asked them.
        let passes = |appraisal: &Appraisal| appraisal.cost(wishes).0 <= acceptable;
        if wishes.min_longest_word > 0 && passes(&appraisal) {
            let longest = solver.solve(puzzle)?.words().map(|found| found.word().chars().count()).max();
            appraisal.letters_short = wishes.min_longest_word.saturating_sub(longest.unwrap_or(0));
        }
        if wishes.use_every_tile && passes(&appraisal) {
            let used = solver.cell_uses(puzzle)?.iter().filter(|cell| cell.passing > 0).count();
            appraisal.unused_tiles = puzzle.tiles.open_cells() - used;
        }
        Ok(Some(appraisal).filter(passes))
    }

    pub fn has_tries_left(&self) -> bool {
        self.tries < self.max_tries
    }

    /// How near the search has come, if it has found no answer yet.
    pub fn nearest_miss(&self) -> Option<String> {
        let Some(nearest) = self.nearest else {
            return Some("the words that must appear never fitted on the board together".to_owned());
        };
        let Wishes { min_word_count, max_word_count, min_longest_word, .. } = self.wishes;
        let words = nearest.totals.word_count;
        let misses = [
            (words < min_word_count, format!("fewer than min_word_count {min_word_count}")),
            (
                words > min_word_count && nearest.words_off > 0,
                format!("more than max_word_count {max_word_count}"),
            ),
            (
                nearest.letters_short > 0,
                format!(
                    "the longest {} short of min_longest_word {min_longest_word}",
                    count(nearest.letters_short, "letter")
                ),
            ),
            (
                nearest.unused_tiles > 0,
                format!("leaving {} unused against use_every_tile", count(nearest.unused_tiles, "tile")),
            ),
        ];
        let misses: Vec<String> =
            misses.into_iter().filter_map(|(missed, what)| missed.then_some(what)).collect();
        self.best_score
            .is_none()
            .then(|| format!("the nearest board had {}, {}", count(words, "word"), misses.join(", ")))
    }

    fn gave_up(&self) -> Error {
        let nearest = self.nearest_miss().unwrap_or_default();
        Error::new(
            ErrorKind::Exhausted,
            format!(
                "no board met the request in {} tries: {nearest}; relax it, or raise max_tries",
                self.max_tries
            ),
        )
    }
}

fn tune(name: &str, default: usize) -> usize {
    static V: std::sync::LazyLock<Vec<(String, usize)>> = std::sync::LazyLock::new(|| {
        ["RL", "HOT", "COLD", "SW"]
            .iter()
            .filter_map(|k| Some((k.to_string(), std::env::var(k).ok()?.parse().ok()?)))
            .collect()
    });
    V.iter().find(|v| v.0 == name).map_or(default, |v| v.1)
}

/// Some seconds' worth on any board. The time to solve one grows with its walks of six steps.
fn default_tries(board: &Board) -> usize {
    let graph = board.graph();
    let mut walks = vec![1_u64; graph.cell_count()];
    for _ in 0..6 {
        let onward = |cell| {
            graph.successors(cell).iter().fold(0, |sum: u64, &next| sum.saturating_add(walks[next as usize]))
        };
        walks = (0..graph.cell_count()).map(onward).collect();
    }
    let total = walks.iter().fold(0, |sum: u64, &walks| sum.saturating_add(walks.max(4_000)));
    (300_000_000_000 / total).clamp(500, 500_000) as usize
}
