//! How far a board is from what was asked for.

use std::cmp::Reverse;

use super::candidate::Candidate;
use super::flaws::{FlawKind, Flaws, Inspection, LARGE_BOARD_CELLS, Severity};
use super::laid::LaidWord;
use super::order::Order;
use super::targets::Targets;
use crate::error::count;
use crate::{FoundWords, Puzzle, Result, Solver, Totals};

#[derive(Debug, Default)]
pub(super) struct Appraisal {
    /// Zero unless the order goes by them.
    pub totals: Totals,
    too_few_words: usize,
    too_many_words: usize,
    letters_short: usize,
    median_rank: u32,
    /// How many words would have to be rarer, or commoner, to bring the median within its bounds.
    words_misranked: usize,
    unused_cells: Vec<u32>,
    pub flaws: Flaws,
    has_rolled_cell: bool,
}

/// The lower the better. No score makes up for a missed constraint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fitness {
    /// No turn of the dice can mend these, so they come first.
    flaws_on_laid_cells: usize,
    shortfall: usize,
    score: Reverse<i32>,
}

impl Fitness {
    pub fn is_nearer_than(self, other: Self) -> bool {
        self.shortfall < other.shortfall
    }
}

impl Appraisal {
    /// `None` if the board's fitness turns out to be worse than `bar`.
    pub fn of(
        candidate: &Candidate,
        order: &Order,
        bar: Option<Fitness>,
        solver: &mut Solver,
    ) -> Result<Option<Self>> {
        let (constraints, puzzle) = (&order.constraints, &*candidate.puzzle().folded(order.folding()));
        let mut appraisal = Self { has_rolled_cell: candidate.has_rolled_cell(), ..Self::default() };
        // Each question can only worsen the fitness, so most boards are never asked the dearer ones.
        let passes = |appraisal: &Self, flaws: &Flaws| {
            bar.is_none_or(|bar| appraisal.fitness_with(flaws, order) <= bar)
        };
        if constraints.count_words(&order.board) {
            appraisal.count(puzzle, order, solver)?;
        }
        if !passes(&appraisal, &appraisal.flaws) {
            return Ok(None);
        }
        let mut inspection = Inspection::new(order, candidate, puzzle);
        inspection.find_banned_words(solver.meter())?;
        if constraints.use_every_tile && passes(&appraisal, &inspection.flaws) {
            let uses = (0..).zip(solver.cell_uses(puzzle)?);
            let unused =
                uses.filter(|(cell, uses)| uses.passing == 0 && !puzzle.tiles.is_blocked(*cell as usize));
            appraisal.unused_cells = unused.map(|(cell, _)| cell).collect();
        }
        if passes(&appraisal, &inspection.flaws) {
            inspection.find_broken_rules(solver)?;
        }
        Ok(passes(&appraisal, &inspection.flaws).then_some(Self { flaws: inspection.flaws, ..appraisal }))
    }

    fn count(&mut self, puzzle: &Puzzle, order: &Order, solver: &mut Solver) -> Result<()> {
        let constraints = &order.constraints;
        if constraints.list_words() {
            let found = solver.solve(puzzle)?;
            let longest = found.words().map(|found| found.word().chars().count()).max();
            self.totals = found.totals();
            self.letters_short = constraints.min_longest_word.saturating_sub(longest.unwrap_or(0));
            self.rank(&found, order);
        } else {
            self.totals = solver.totals(puzzle)?;
        }
        let most = if constraints.max_word_count > 0 { constraints.max_word_count } else { usize::MAX };
        self.too_few_words = constraints.min_word_count.saturating_sub(self.totals.word_count);
        self.too_many_words = self.totals.word_count.saturating_sub(most);
        Ok(())
    }

    fn rank(&mut self, found: &FoundWords, order: &Order) {
        let (lowest, highest) = (order.constraints.min_median_rank, order.constraints.max_median_rank);
        if (lowest, highest) == (0, 0) {
            return;
        }
        self.median_rank = found.median_rank().unwrap_or(0);
        let ranked_to =
            |most| found.words().filter(|word| word.rank().is_some_and(|rank| rank <= most)).count();
        let middle = found.words().len().div_ceil(2);
        self.words_misranked = match self.median_rank {
            median if median < lowest.max(1) => {
                1 + ranked_to(lowest.saturating_sub(1)).saturating_sub(middle)
            }
            median if highest > 0 && median > highest => middle.saturating_sub(ranked_to(highest)).max(1),
            _ => 0,
        };
    }

    /// The worst thing about the board. `None` if it is all that was asked for.
    pub fn severity(&self) -> Option<Severity> {
        let misses = self.words_off() + self.letters_short + self.unused_cells.len();
        self.flaws.list.iter().map(|flaw| flaw.severity).chain((misses > 0).then_some(Severity::Fatal)).max()
    }

    fn words_off(&self) -> usize {
        self.too_few_words + self.too_many_words + self.words_misranked
    }

    pub fn fitness(&self, order: &Order) -> Fitness {
        self.fitness_with(&self.flaws, order)
    }

    fn fitness_with(&self, flaws: &Flaws, order: &Order) -> Fitness {
        // In words. A missing letter, an unused tile or a flaw counts as a share of the words asked for.
        let words_per_fault = 2 + order.constraints.min_word_count / 16;
        let fatal = flaws.list.iter().filter(|flaw| flaw.severity == Severity::Fatal).count();
        let for_flaws = flaws.list.len() + fatal + 2 * flaws.offensive_words;
        let faults = self.letters_short + self.unused_cells.len() + for_flaws;
        Fitness {
            flaws_on_laid_cells: if self.has_rolled_cell { flaws.on_laid_cells } else { 0 },
            shortfall: self.words_off() + faults.saturating_mul(words_per_fault),
            score: Reverse(if order.constraints.maximize_score { self.totals.score } else { 0 }),
        }
    }

    /// Where to change the board.
    pub fn targets(&self, puzzle: &Puzzle, order: &Order, solver: &mut Solver) -> Result<Targets> {
        let (cells, flaws) = (puzzle.tiles.len(), &self.flaws);
        let laid_cells = flaws.laid_cells.clone();
        if !flaws.rolled_cells.is_empty() {
            let most_changes = (flaws.list.len() / 2).min(cells / 16);
            return Ok(Targets {
                cells: [&flaws.rolled_cells[..], &self.unused_cells].concat(),
                most_changes,
                laid_cells,
            });
        }
        let cells_off = match self.words_off() {
            0 if order.constraints.maximize_score && self.unused_cells.is_empty() => cells,
            words => {
                (cells as u64 * words as u64 / (1 + self.totals.word_count) as u64).min(cells as u64) as usize
            }
        };
        if cells < LARGE_BOARD_CELLS || cells_off <= self.unused_cells.len() {
            let most_changes = (self.unused_cells.len() / 2).min(cells / 32);
            return Ok(Targets { cells: self.unused_cells.clone(), most_changes, laid_cells });
        }
        let mut words_through = vec![0_usize; cells];
        for found in solver.solve(puzzle)?.words() {
            found.cells().iter().for_each(|&cell| words_through[cell as usize] += 1);
        }
        let mut weakest = Vec::from_iter(0..cells as u32);
        weakest.sort_by_key(|&cell| words_through[cell as usize]);
        if self.too_many_words > 0 {
            weakest.reverse();
        }
        weakest.truncate(cells / 6);
        Ok(Targets { cells: weakest, most_changes: cells_off.min(cells / 16), laid_cells })
    }

    /// What the board has, and each constraint that it misses.
    pub fn describe(&self, words: &[LaidWord], order: &Order) -> String {
        let constraints = &order.constraints;
        let (fewest, most, longest) =
            (constraints.min_word_count, constraints.max_word_count, constraints.min_longest_word);
        let (short, unused, median) = (self.letters_short, self.unused_cells.len(), self.median_rank);
        let fewest_field = if fewest == order.board.rules().deal.min_words {
            "the deal's min_words"
        } else {
            "min_word_count"
        };
        let rank_bound = match constraints.min_median_rank {
            lowest if median < lowest => format!("below min_median_rank {lowest}"),
            _ => format!("against max_median_rank {}", constraints.max_median_rank),
        };
        let misses = [
            (usize::from(constraints.count_words(&order.board)), count(self.totals.word_count, "word")),
            (self.too_few_words, format!("fewer than {fewest_field} {fewest}")),
            (self.too_many_words, format!("more than max_word_count {most}")),
            (short, format!("the longest {} short of min_longest_word {longest}", count(short, "letter"))),
            (self.words_misranked, format!("a median rank of {median}, {rank_bound}")),
            (unused, format!("leaving {} unused against use_every_tile", count(unused, "tile"))),
        ];
        let mut kinds: Vec<FlawKind> = self.flaws.list.iter().map(|flaw| flaw.kind).collect();
        kinds.dedup_by_key(|kind| std::mem::discriminant(kind));
        let misses = misses.into_iter().filter(|(by, _)| *by > 0).map(|(_, what)| what);
        Vec::from_iter(misses.chain(kinds.iter().map(|kind| kind.describe(&self.flaws, words, order))))
            .join(", ")
    }
}
