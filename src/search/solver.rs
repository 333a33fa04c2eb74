//! Finds every word of a dictionary on a puzzle.

use std::sync::{Mutex, PoisonError};

use super::bands::Bands;
use super::kernel::{Frontier, Kernel, Lattice, Tally};
use super::recorders::{self, BestPaths, CellUse, Coverage, Detail, FirstSeen, Task};
use super::referee::{Referee, Scorer};
use super::solution::{Findings, Solution, Totals};
use super::sweep::{Outcome, Sweep, Terrain};
use super::word_by_word::WordByWord;
use crate::board::scoring;
use crate::budget::Meter;
use crate::{Budget, Dictionary, Puzzle, Result};

/// Solves puzzles with one dictionary. Keep one for many puzzles: it reuses its memory.
#[derive(Debug)]
pub struct Solver<'a> {
    dictionary: &'a Dictionary,
    meter: Meter<'a>,
    kernel: Kernel,
    threads: usize,
    scratch: Scratch,
}

/// What a layer's search leaves behind.
enum Found {
    /// Nothing else was asked for, and nothing else was worked out.
    Totals(usize, i64),
    Words(Findings),
}

impl<'a> Solver<'a> {
    /// A solver on one thread, with the fastest kernel and no limit on its work.
    pub fn new(dictionary: &'a Dictionary) -> Self {
        Self {
            dictionary,
            meter: Meter::unlimited(),
            kernel: Kernel::default(),
            threads: 1,
            scratch: Scratch::borrow(),
        }
    }

    /// Stops searching, with an error, when the budget runs out.
    #[must_use]
    pub fn with_budget(mut self, budget: &'a Budget) -> Self {
        self.meter = budget.meter();
        self
    }

    /// Splits a large board between up to this many threads. The answers do not depend on it.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// Uses this kernel. The answers do not depend on it.
    #[must_use]
    pub fn with_kernel(mut self, kernel: Kernel) -> Self {
        self.kernel = kernel;
        self
    }

    /// Every word, each with its best path.
    ///
    /// # Errors
    /// If the budget runs out, or a score does not fit an `i32`.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<Solution> {
        self.solution(puzzle, None)
    }

    /// As [`Self::solve`], with the caller's own scoring.
    ///
    /// # Errors
    /// If the budget runs out, or the total does not fit an `i32`.
    pub fn solve_with(&mut self, puzzle: &Puzzle, scorer: &dyn Scorer) -> Result<Solution> {
        self.solution(puzzle, Some(scorer))
    }

    /// The totals of [`Self::solve`], found faster.
    ///
    /// # Errors
    /// If the budget runs out, or a score does not fit an `i32`.
    pub fn totals(&mut self, puzzle: &Puzzle) -> Result<Totals> {
        let puzzle = puzzle.folded(self.dictionary.folding());
        let referee = Referee::new(&puzzle, None);
        let (mut word_count, mut score) = (0, 0);
        for layer in self.dictionary.layers() {
            let task = Task { referee, layer };
            let (words, points) = match self.tally(&task)?.map_or_else(|| self.search(task, false), Ok)? {
                Found::Totals(words, points) => (words, points),
                Found::Words(findings) => {
                    findings.totals().map(|totals| (totals.word_count, totals.score.into()))?
                }
            };
            word_count += words;
            score += points;
        }
        Ok(Totals { word_count, score: scoring::fit(score)? })
    }

    /// For each cell, how many words start there and how many pass through, on any of their paths.
    pub(crate) fn cell_uses(&mut self, puzzle: &Puzzle) -> Result<Vec<CellUse>> {
        let puzzle = puzzle.folded(self.dictionary.folding());
        let mut uses = vec![CellUse::default(); puzzle.tiles.len()];
        for layer in self.dictionary.layers() {
            let task = Task { referee: Referee::new(&puzzle, None), layer };
            if !self.compile(&task)? {
                return Err(recorders::too_open_for_statistics());
            }
            let Scratch { lattice, frontier, .. } = &mut self.scratch;
            let mut coverage = Coverage::default();
            let terrain = Terrain::Whole(lattice);
            let sweep = Sweep { task, kernel: self.kernel, terrain, threads: 1, may_race: false };
            sweep.run(frontier, &mut coverage, Coverage::default, &mut self.meter)?;
            coverage.add_to(&mut uses);
        }
        Ok(uses)
    }

    pub(crate) fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    fn solution(&mut self, puzzle: &Puzzle, scorer: Option<&dyn Scorer>) -> Result<Solution> {
        let puzzle = puzzle.folded(self.dictionary.folding());
        let referee = Referee::new(&puzzle, scorer);
        let mut all = Findings::default();
        for (number, layer) in (0..).zip(self.dictionary.layers()) {
            match self.search(Task { referee, layer }, true)? {
                Found::Words(findings) if number == 0 => all = findings,
                Found::Words(mut findings) => {
                    findings.set_layer(number);
                    all.append(&findings);
                }
                Found::Totals(..) => unreachable!("paths were asked for"),
            }
        }
        Solution::new(self.dictionary, all)
    }

    /// The totals by the quickest way, where length is all that scores and the board suits it.
    #[inline]
    fn tally(&mut self, task: &Task) -> Result<Option<Found>> {
        let Task { referee, layer } = task;
        if !task.is_scored_by_length() || !referee.first_path_wins() {
            return Ok(None);
        }
        let Scratch { tally, first_seen, .. } = &mut self.scratch;
        let Some(count) = self.kernel.tally(tally, referee.puzzle, &layer.index, &mut first_seen.stamps)
        else {
            return Ok(None);
        };
        self.meter.spend(16 + count.steps)?;
        Ok(Some(Found::Totals(count.words, count.points)))
    }

    /// Returns whether the whole puzzle can be swept within the bounds on memory.
    fn compile(&mut self, task: &Task) -> Result<bool> {
        let (puzzle, shape) = (task.referee.puzzle, task.referee.puzzle.board.shape());
        self.meter.spend(shape.weight())?;
        Ok(self.scratch.lattice.compile(puzzle, shape, 0, &task.layer.index))
    }

    /// Takes the quickest way that stays within the bounds on memory.
    fn search(&mut self, task: Task, wants_paths: bool) -> Result<Found> {
        let (first_path_wins, mut found) = (task.referee.first_path_wins(), None);
        if first_path_wins && let Some(bands) = Bands::new(&task) {
            found = self.first_paths(task, Some(&bands), wants_paths)?;
        }
        if found.is_none() && self.compile(&task)? {
            found = if first_path_wins {
                self.first_paths(task, None, wants_paths)
            } else {
                self.best_paths(task)
            }?;
        }
        found.map_or_else(|| self.word_by_word(task), Ok)
    }

    fn word_by_word(&mut self, task: Task) -> Result<Found> {
        let mut search = WordByWord::new(task);
        search.run(&mut self.meter).map(|()| Found::Words(search.findings))
    }

    fn first_paths(&mut self, task: Task, bands: Option<&Bands>, wants_paths: bool) -> Result<Option<Found>> {
        let Scratch { lattice, frontier, first_seen, .. } = &mut self.scratch;
        let terrain = bands.map_or(Terrain::Whole(lattice), Terrain::Bands);
        let sweep = Sweep { task, kernel: self.kernel, terrain, threads: self.threads, may_race: true };
        let depth_decides =
            bands.is_none() && lattice.has_one_symbol_a_letter() && task.is_scored_by_length();
        let detail = match wants_paths {
            true => Detail::Paths,
            false if depth_decides && sweep.helpers() == 0 => Detail::Totals,
            false => Detail::Words,
        };
        first_seen.reset(&task, detail);
        let another = || FirstSeen::for_task(&task, detail);
        Ok(Some(match sweep.run(frontier, first_seen, another, &mut self.meter)? {
            Outcome::Unfit => return Ok(None),
            Outcome::Overtaken(findings) => Found::Words(findings),
            Outcome::Swept(_) if detail == Detail::Totals => {
                Found::Totals(first_seen.totals.0, first_seen.totals.1)
            }
            Outcome::Swept(others) => {
                let mut findings =
                    Findings::merged(&first_seen.findings, others.iter().map(|other| &other.findings));
                if !depth_decides {
                    findings.rescore(|rank| {
                        task.word(rank).map(|(word, letters)| task.referee.plain_score(word, letters))
                    });
                }
                Found::Words(findings)
            }
        }))
    }

    fn best_paths(&mut self, task: Task) -> Result<Option<Found>> {
        let Scratch { lattice, frontier, best_paths, .. } = &mut self.scratch;
        let terrain = Terrain::Whole(lattice);
        let sweep = Sweep { task, kernel: self.kernel, terrain, threads: self.threads, may_race: true };
        best_paths.reset(&task, lattice);
        let another = || BestPaths::for_task(&task, lattice);
        Ok(Some(Found::Words(match sweep.run(frontier, best_paths, another, &mut self.meter)? {
            Outcome::Unfit => return Ok(None),
            Outcome::Overtaken(findings) => findings,
            Outcome::Swept(others) => {
                Findings::merged(&best_paths.findings, others.iter().map(|other| &other.findings))
            }
        })))
    }
}

impl Drop for Solver<'_> {
    fn drop(&mut self) {
        std::mem::take(&mut self.scratch).give_back();
    }
}

/// Memory that outlives a solver, so that making one for each call costs no allocation.
#[derive(Debug, Default)]
struct Scratch {
    lattice: Lattice,
    frontier: Frontier,
    first_seen: FirstSeen,
    best_paths: BestPaths,
    tally: Tally,
}

static SPARE_SCRATCH: Mutex<Vec<Scratch>> = Mutex::new(Vec::new());

impl Scratch {
    const MAX_SPARES: usize = 16;
    /// What a large board grew is freed, so that an idle process is small.
    const MAX_SPARE_ITEMS: usize = 1 << 14;

    fn borrow() -> Self {
        SPARE_SCRATCH.lock().unwrap_or_else(PoisonError::into_inner).pop().unwrap_or_default()
    }

    fn give_back(self) {
        let items = self.lattice.size()
            + self.frontier.size()
            + self.first_seen.findings.capacity()
            + self.best_paths.findings.capacity();
        if items <= Self::MAX_SPARE_ITEMS && !std::thread::panicking() {
            let mut spares = SPARE_SCRATCH.lock().unwrap_or_else(PoisonError::into_inner);
            if spares.len() < Self::MAX_SPARES {
                spares.push(self);
            }
        }
    }
}
