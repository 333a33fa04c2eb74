//! Makes boards to order.
//!
//! The search goes in rounds. Each rolls a pool of boards, and tries small changes to its members,
//! keeping the best, until they stop getting better. The first pool is one board, which settles an
//! easy request quickly. Later ones are larger, and so less often caught by a second-best idea.
//!
//! Every board that this module makes from a seed is a promise to users. So it uses integers only,
//! counts effort in boards tried, and must not change the order or number of its random draws.

mod aim;
mod effort;
mod feasibility;
mod planting;
mod pool;
mod tray;
mod wishes;

use aim::Aim;
use effort::Effort;
use foldhash::HashSet;
use planting::{Planter, Planting};
use pool::{Member, Pool};
use tray::Tray;
use wishes::Appraisal;
pub(crate) use wishes::Wishes;

use crate::budget::Meter;
use crate::error::count;
use crate::random::Random;
use crate::{Board, Dictionary, Error, ErrorKind, Puzzle, Result, Solver, Totals};

const MAX_POOL: usize = 128;
/// These two bound the memory of a search, at some tens of megabytes.
const MAX_POOLED_DICE: usize = 1 << 19;
const MAX_SEEN: usize = 1 << 18;
/// How many boards in a row may turn out to have been seen before that counts as a try.
const DRAWS_PER_TRY: usize = 16;
/// If no long word has fitted beside the included ones by then, the search must come upon one.
const MAX_ROLLS_WITH_LONG_WORD: usize = 4 * MAX_POOL;

/// A board that meets the wishes.
#[derive(Debug)]
pub(crate) struct Made {
    pub puzzle: Puzzle,
    pub totals: Totals,
}

/// A search that can be left and taken up again at any point, with the same outcome.
///
/// It never looks at how many tries are left, so more tries only carry the same search further.
#[derive(Debug)]
pub(crate) struct Generator {
    wishes: Wishes,
    random: Random,
    planter: Planter,
    tray: Tray,
    /// The tray holds a board that has not been appraised.
    is_pending: bool,
    round: Round,
    effort: Effort,
    best_score: Option<i32>,
    nearest: Option<Appraisal>,
}

#[derive(Debug)]
struct Round {
    number: usize,
    pool: Pool,
    rolls: usize,
    /// The fingerprints of the boards tried.
    seen: HashSet<u64>,
    tries_without_progress: usize,
}

impl Round {
    fn new(number: usize, capacity: usize) -> Self {
        Self {
            number,
            pool: Pool::new(capacity),
            rolls: 0,
            seen: HashSet::default(),
            tries_without_progress: 0,
        }
    }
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
        Ok(Self {
            planter: Planter::new(board, dictionary.folding(), &wishes, long_words),
            tray: Tray::new(board, wishes.ignore_dice),
            effort: Effort::new(board, &wishes),
            wishes,
            random,
            is_pending: false,
            round: Round::new(0, 1),
            best_score: None,
            nearest: None,
        })
    }

    /// The next board that meets the wishes and beats those before it.
    pub fn next(&mut self, solver: &mut Solver) -> Result<Option<Made>> {
        while self.has_tries_left() && (self.wishes.maximize_score || self.best_score.is_none()) {
            if !self.is_pending {
                self.propose(solver.meter())?;
            } else if let Some(made) = self.judge(solver)? {
                return Ok(Some(made));
            }
        }
        if self.best_score.is_some() {
            return Ok(None);
        }
        let (tries, outcome) = (self.effort.tries, self.outcome());
        let tries = if tries == 1 { "1 try".to_owned() } else { format!("{tries} tries") };
        let message = format!("no board met the request in {tries}: {outcome}; relax it, or raise max_tries");
        Err(Error::new(ErrorKind::Exhausted, message))
    }

    pub fn has_tries_left(&self) -> bool {
        !self.effort.is_spent()
    }

    /// How far the search has come.
    pub fn outcome(&self) -> String {
        match (self.best_score, &self.nearest) {
            (Some(score), _) => {
                format!("the best score was {score}, and max_tries {} would end there", self.effort.tries)
            }
            (None, Some(nearest)) => format!("the nearest board had {}", self.wishes.describe(nearest)),
            (None, None) if self.round.rolls > 0 && !self.is_pending => self.planter.outcome(),
            (None, None) => format!("{} had been tried", count(self.effort.tries, "board")),
        }
    }

    /// Puts the next board to try in the tray, or spends a try on finding none.
    fn propose(&mut self, meter: &mut Meter) -> Result<()> {
        let (cells, capacity) = (self.tray.puzzle().tiles.len(), self.round.pool.capacity());
        if self.round.pool.is_empty() || self.round.rolls < capacity {
            return self.roll(meter);
        }
        if self.round.tries_without_progress > cells * (16 + 3 * capacity / 2) {
            let most = (MAX_POOLED_DICE / self.tray.size()).clamp(1, MAX_POOL);
            self.round = Round::new(self.round.number + 1, most.min(4 * capacity));
            return Ok(());
        }
        meter.spend(DRAWS_PER_TRY * self.tray.size())?;
        let Round { pool, seen, tries_without_progress, .. } = &mut self.round;
        if seen.len() >= MAX_SEEN {
            seen.clear();
        }
        self.is_pending = (0..DRAWS_PER_TRY).any(|_| {
            let (parent, donor) = (pool.pick(&mut self.random), pool.pick(&mut self.random));
            self.tray.vary(parent, donor, &mut self.random);
            seen.insert(self.tray.fingerprint())
        });
        self.effort.waste(usize::from(!self.is_pending));
        // With nothing new in reach, as where every cell is planted, the round should soon end.
        *tries_without_progress += if self.is_pending { 1 } else { 4 * DRAWS_PER_TRY };
        Ok(())
    }

    fn roll(&mut self, meter: &mut Meter) -> Result<()> {
        // A planted long word costs a high score dearly, so every other round does without.
        let with_long_word = (!self.wishes.maximize_score || self.round.number.is_multiple_of(2))
            && self.round.rolls < MAX_ROLLS_WITH_LONG_WORD;
        // On a copy of the generator, so that a pause in the middle leaves no trace.
        let mut random = self.random.clone();
        let planting = self.planter.plant(with_long_word, &mut random, meter)?;
        self.random = random;
        self.round.rolls += 1;
        match planting {
            Planting::Laid(planted) => {
                self.tray.roll(&planted, &mut self.random);
                self.round.seen.insert(self.tray.fingerprint());
                self.is_pending = true;
            }
            Planting::Failed { tries } => self.effort.waste(tries),
        }
        Ok(())
    }

    /// Appraises the board in the tray. Nothing changes until all that can run out of steps is done.
    fn judge(&mut self, solver: &mut Solver) -> Result<Option<Made>> {
        let (wishes, puzzle) = (&self.wishes, self.tray.puzzle());
        let mut made = None;
        if let Some(appraisal) = wishes.appraise(puzzle, self.round.pool.bar(), solver)? {
            let aim = Aim::new(puzzle, &appraisal, wishes, solver)?;
            let (totals, rank) = (appraisal.totals, wishes.rank(&appraisal));
            if self.round.pool.admit(Member { layout: self.tray.layout(), totals, rank, aim }) {
                self.round.tries_without_progress = 0;
            }
            if rank.shortfall == 0 && Some(totals.score) > self.best_score {
                self.best_score = Some(totals.score);
                made = Some(Made { puzzle: puzzle.clone(), totals });
            }
            if self.nearest.as_ref().is_none_or(|nearest| rank < wishes.rank(nearest)) {
                self.nearest = Some(appraisal);
            }
        }
        self.is_pending = false;
        self.effort.spend_on(self.tray.puzzle());
        Ok(made)
    }
}
