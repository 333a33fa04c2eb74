//! The search for a board.

use std::cmp::Reverse;

use super::answer::{self, GeneratedBoard};
use super::appraisal::{Appraisal, Fitness};
use super::candidate::{Candidate, Layout};
use super::constraints::{Constraints, Method};
use super::effort::{Change, Effort};
use super::flaws::Severity;
use super::laid::{LayWords, Laying, Revision};
use super::order::Order;
use super::picker::PickerOf;
use super::pool::{Member, Pool, PoolOf};
use super::{feasibility, laying};
use crate::budget::Meter;
use crate::error::{Reason, count};
use crate::goal::GoalSearch;
use crate::random::Random;
use crate::{
    Board, DiceChecker, Dictionary, Error, ErrorKind, Footprint, Limits, Outline, Puzzle, Result, Solver,
};

/// How many changes in a row may give a board that was tried before, until that counts as a try.
const DRAWS_PER_TRY: usize = 16;
/// After so many tries with no better board, flaws that the maker's words may force are put up with.
/// An offensive word gets three times as many.
const PATIENCE: usize = 2500;

/// A search for a board that has not started. Its footprint covers the solver that it is given too.
#[derive(Clone, Copy, Debug)]
pub struct Making<'a> {
    pub(crate) board: &'a Board,
    pub(crate) dictionary: &'a Dictionary,
    pub(crate) constraints: &'a Constraints,
    pub(crate) threads: usize,
}

/// A search for a board. If its solver runs out of steps, it can go on under another to the same end.
#[derive(Debug)]
pub struct Generator {
    /// As the caller gave it.
    board: Board,
    order: Order,
    seed: u64,
    dice_warning: Option<String>,
    random: Random,
    /// `None` where no word is laid.
    layer: Option<Box<dyn LayWords>>,
    candidate: Candidate,
    /// How the candidate came about, until it has been appraised.
    pending: Option<Change>,
    pool: Pool,
    largest_pool: PoolOf,
    effort: Effort,
    best: Option<Best>,
    /// The board that came nearest, for a refusal.
    nearest: Option<(Fitness, Appraisal, Layout)>,
}

/// The best board that could be the answer.
#[derive(Debug)]
struct Best {
    /// Its offensive words, its flaws and its score. The lower the better.
    standing: (usize, usize, Reverse<i32>),
    /// `None` once it has been given out.
    board: Option<GeneratedBoard>,
    /// The number of tries from which it will do.
    suffices_from: usize,
}

impl Footprint for Making<'_> {
    fn footprint(&self) -> usize {
        let Self { board, dictionary, constraints, threads } = *self;
        let own_words = constraints.include_words.iter().chain(&constraints.word_pool);
        // A word is held as it was given and as it plays, in a list of its own, in the key and in a warning.
        let own_bytes =
            own_words.chain([&constraints.message]).map(|word| 512 + 160 * word.len()).sum::<usize>();
        let dice = board.cell_count() + board.rules().dice.set().len();
        // The checkers, the planter and the candidate each index the dice.
        let indexes =
            2 * DiceChecker::outline(board).footprint() + 4 * board.shape().edge_bound() + 256 * dice;
        let search = Outline::of_rolls(board).with_dictionary(dictionary).with_threads(threads);
        let roll = indexes + search.with_cell_uses(constraints.use_every_tile).footprint();
        if constraints.is_plain_roll(board) {
            return roll;
        }
        let picks = constraints.pick_words(board) || constraints.min_longest_word > 0;
        let picker = picks.then(|| PickerOf(dictionary.len().max(constraints.word_pool.len())));
        let goal = board.goal().map_or(0, |_| GoalSearch::MAX_BYTES + 16 * board.shape().edge_bound());
        let built_in = dictionary.offensive().and_then(Dictionary::block_list);
        let tour = constraints.tour_words(board).map(|_| dictionary);
        let lists = [constraints.avoid.as_ref(), constraints.offensive.as_ref().or(built_in.as_ref()), tour];
        let searches = lists.into_iter().flatten().map(|list| {
            let refolded =
                if list.shared_under(dictionary.folding()).is_some() { 0 } else { 4 * list.footprint() };
            refolded
                + Outline::of_rolls(board).with_dictionary(list).footprint()
                + 64 * list.len().min(64 * dice)
        });
        roll + own_bytes
            + largest_pool(board, constraints).footprint()
            + picker.footprint()
            + goal
            + searches.sum::<usize>()
    }
}

fn largest_pool(board: &Board, constraints: &Constraints) -> PoolOf {
    let dice = board.rules().dice.set().len();
    let included: usize = constraints.include_words.iter().map(|word| 2 + word.len() / 8).sum();
    let picked = constraints.picked_word_count.min(board.cell_count() * 64).saturating_mul(4);
    PoolOf(board.cell_count().next_multiple_of(dice) + included + picked)
}

impl Generator {
    /// Fails at once for constraints that plainly cannot be met.
    pub(crate) fn new(
        making: Making,
        limits: &Limits,
        seed: u64,
        dice_warning: Option<String>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let Making { board, dictionary, constraints, .. } = making;
        meter.spend(8 * board.shape().edge_bound() + 128 * board.rules().dice.size())?;
        let (order, mut random) =
            (Order::new(board, dictionary, constraints, limits, meter)?, Random::new(seed));
        feasibility::check(&order, meter)?;
        let rolls_dice = order.method == Method::Dice && order.own_tour.is_empty();
        Ok(Self {
            board: board.clone(),
            layer: laying::for_order(&order, &mut random, meter)?,
            candidate: Candidate::new(&order.board, order.constraints.ignore_dice, seed),
            effort: Effort::new(&order),
            largest_pool: largest_pool(board, &order.constraints),
            dice_warning: dice_warning.filter(|_| rolls_dice),
            order,
            seed,
            random,
            pending: None,
            pool: Pool::new(1),
            best: None,
            nearest: None,
        })
    }

    /// The next board that meets the constraints and beats those before it. There is at least one,
    /// and more only with `maximize_score`. `solver` must be of the game that made this.
    ///
    /// # Errors
    /// If no board that was tried met the constraints, or the solver's budget runs out.
    pub fn next(&mut self, solver: &mut Solver) -> Result<Option<GeneratedBoard>> {
        self.search(solver).map_err(|error| {
            let is_cut_short =
                error.kind() == ErrorKind::Exhausted && !error.is_out_of_steps() && !self.effort.is_spent();
            if is_cut_short {
                Error::new(ErrorKind::Exhausted, format!("{error}: {}", self.outcome()))
            } else {
                error
            }
        })
    }

    fn search(&mut self, solver: &mut Solver) -> Result<Option<GeneratedBoard>> {
        while !self.effort.is_spent() && (self.order.constraints.maximize_score || !self.best_suffices()) {
            if let Some(change) = self.pending {
                self.judge(change, solver)?;
                if let Some(best) =
                    self.best.as_mut().filter(|best| best.suffices_from == 0 && best.board.is_some())
                {
                    return Ok(best.board.take());
                }
            } else {
                // On a copy, so that a pause in the middle leaves no trace.
                let mut random = self.random.clone();
                self.propose(&mut random, solver.meter())?;
                self.random = random;
            }
        }
        let may_settle = self.best_suffices() || self.effort.has_done_default();
        if let Some(best) = self.best.as_mut().filter(|_| may_settle) {
            return Ok(best.board.take());
        }
        let tries =
            if self.effort.tries == 1 { "1 try".to_owned() } else { format!("{} tries", self.effort.tries) };
        let message =
            format!("no board met the request in {tries}: {}; relax it, or raise max_tries", self.outcome());
        Err(Error::new(ErrorKind::Exhausted, message).because(Reason::TriesExhausted))
    }

    fn best_suffices(&self) -> bool {
        self.best.as_ref().is_some_and(|best| self.effort.tries >= best.suffices_from)
    }

    /// How far the search has come.
    fn outcome(&self) -> String {
        match (&self.best, &self.nearest) {
            (Some(Best { standing: (.., Reverse(score)), suffices_from: 0, .. }), _) => {
                format!("the best score was {score}, and max_tries {} would end there", self.effort.tries)
            }
            (_, Some((_, nearest, layout))) => {
                format!("the nearest board had {}", nearest.describe(&layout.words, &self.order))
            }
            _ if self.effort.tries == 0 => "no board had been tried".to_owned(),
            _ => self.why_nothing_fitted(),
        }
    }

    fn why_nothing_fitted(&self) -> String {
        let (order, constraints) = (&self.order, &self.order.constraints);
        let picked = match (&order.picker, order.tour_words()) {
            (None, _) => None,
            (_, Some(1)) => Some("a pangram".to_owned()),
            (_, Some(words)) => Some(format!("a chain of {words} words")),
            _ if order.picked_words() > 0 => {
                Some(format!("{} for picked_word_count", count(order.picked_words(), "word")))
            }
            _ => Some("picked words".to_owned()),
        };
        let included = format!("the {} of include_words", count(constraints.include_words.len(), "word"));
        let things = [
            (!constraints.include_words.is_empty()).then_some(included),
            picked,
            (!constraints.spanning_word.is_empty()).then(|| "spanning_word from side to side".to_owned()),
            (!constraints.message.is_empty()).then(|| "the message".to_owned()),
            (constraints.min_longest_word > 0).then(|| "a word for min_longest_word".to_owned()),
        ];
        format!(
            "no way was found to fit {} on the board",
            Vec::from_iter(things.into_iter().flatten()).join(" and ")
        )
    }

    /// Makes the next board to try the candidate, or spends a try on finding none.
    fn propose(&mut self, random: &mut Random, meter: &mut Meter) -> Result<()> {
        if self.pool.wants_fresh_board() {
            self.lay(None, &[], random, meter)?;
            self.pool.fresh_boards += 1;
            return Ok(());
        }
        if let Some(pool) = self.pool.successor(self.board.cell_count(), self.largest_pool) {
            self.pool = pool;
            return Ok(());
        }
        meter.spend(DRAWS_PER_TRY * self.candidate.size())?;
        for _ in 0..DRAWS_PER_TRY {
            let (parent, donor, seen) = self.pool.breed(random);
            let has_laid_flaw = !parent.targets.laid_cells.is_empty();
            if !parent.layout.has_rolled_cell || (has_laid_flaw && random.below(2) == 0) {
                let (layout, cells) =
                    (parent.layout.clone(), parent.targets.cells_to_lay(&self.order.board, random));
                self.lay(Some(&layout), &cells, random, meter)?;
                self.pool.tries_without_progress += 2;
                return Ok(());
            }
            self.candidate.vary(&parent.layout, &parent.targets, &donor.layout, random);
            if self.candidate.forbidden_repeats() == 0 && seen.insert(self.candidate.fingerprint()) {
                self.pending = Some(Change::Dice);
                self.pool.tries_without_progress += 1;
                return Ok(());
            }
        }
        // With nothing new in reach, the pool should soon give way.
        self.pool.tries_without_progress += 4 * DRAWS_PER_TRY;
        self.effort.spend(Change::Dice, None);
        Ok(())
    }

    /// Lays the words, afresh or again around some cells of an earlier board, and rolls the rest.
    fn lay(
        &mut self,
        earlier: Option<&Layout>,
        cells: &[u32],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<()> {
        let revision =
            earlier.map_or_else(Revision::default, |layout| Revision { words: &layout.words, cells });
        let (change, laying) = match &mut self.layer {
            Some(layer) => (Change::Words, layer.lay(&self.order, revision, random, meter)?),
            None => (Change::Dice, Some(Laying::default())),
        };
        match laying {
            Some(laying) => {
                self.candidate.roll(laying, earlier, random, meter)?;
                self.pending = Some(change);
            }
            None => self.effort.spend(change, None),
        }
        Ok(())
    }

    /// Appraises the candidate. Nothing changes until all that can run out of steps is done.
    fn judge(&mut self, change: Change, solver: &mut Solver) -> Result<()> {
        let (order, candidate) = (&self.order, &self.candidate);
        solver.meter().spend(candidate.size())?;
        let mut is_nearest = false;
        if let Some(appraisal) = Appraisal::of(candidate, order, self.pool.bar(), solver)? {
            let (fitness, flaws) = (appraisal.fitness(order), &appraisal.flaws);
            let targets = appraisal.targets(candidate.puzzle(), order, solver)?;
            let score = if order.constraints.maximize_score { appraisal.totals.score } else { 0 };
            let standing = (flaws.offensive_words, flaws.list.len(), Reverse(score));
            let suffices_from = match appraisal.severity() {
                None => Some(0),
                Some(Severity::Forced) => {
                    Some(self.effort.tries + PATIENCE * (1 + 2 * flaws.offensive_words.min(1)))
                }
                Some(Severity::Unwanted) => Some(usize::MAX),
                Some(Severity::Fatal) => None,
            };
            if let Some(suffices_from) = suffices_from
                && self.best.as_ref().is_none_or(|best| standing < best.standing)
            {
                self.best =
                    Some(Best { standing, board: Some(self.answer(&appraisal, solver)?), suffices_from });
            }
            self.pool.admit(Member {
                layout: candidate.layout(),
                totals: appraisal.totals,
                fitness,
                targets,
            });
            is_nearest = self.nearest.as_ref().is_none_or(|(nearest, ..)| fitness.is_nearer_than(*nearest));
            if is_nearest {
                self.nearest = Some((fitness, appraisal, candidate.layout()));
            }
        }
        if is_nearest {
            self.effort.spend_on_progress(self.candidate.puzzle());
        } else {
            self.effort.spend(change, Some(self.candidate.puzzle()));
        }
        self.pending = None;
        Ok(())
    }

    fn answer(&self, appraisal: &Appraisal, solver: &mut Solver) -> Result<GeneratedBoard> {
        let (order, laid, shown) = (&self.order, self.candidate.words(), self.candidate.puzzle());
        let puzzle = shown.folded(order.folding());
        let solution = answer::key(&puzzle, laid, order, solver.meter())?;
        let spellings = solution.iter().filter_map(|placed| order.own_words.get_key_value(&placed.word));
        let mut warnings = answer::warnings(&puzzle, laid, &appraisal.flaws, order);
        warnings.extend(self.dice_warning.clone());
        Ok(GeneratedBoard {
            puzzle: Puzzle { board: self.board.clone(), ..shown.clone() },
            totals: if order.constraints.count_words(&order.board) {
                appraisal.totals
            } else {
                solver.totals(&puzzle)?
            },
            seed: self.seed,
            spellings: spellings.map(|(word, given)| (word.clone(), given.clone())).collect(),
            solution,
            warnings,
        })
    }
}
