//! Runs the kernel over a whole board: on several threads if the board is large, and in a race with
//! the word-by-word search if it explodes.

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::bands::Bands;
use super::kernel::{Frontier, Kernel, Lattice, Level, Stamps};
use super::recorders::{Recorder, Task};
use super::solution::Findings;
use super::word_by_word::WordByWord;
use crate::budget::Meter;
use crate::dictionary::trie::Trie;
use crate::{Budget, Error, Result};

/// How many cells are swept at a time as the starts of paths.
const BLOCK: usize = 256;
/// Fewer cells than this are searched before a thread could start.
const CELLS_PER_THREAD: usize = 2048;
pub(crate) const CELLS_FOR_TWO_THREADS: usize = 2 * CELLS_PER_THREAD;

pub(super) struct Sweep<'a> {
    pub task: Task<'a>,
    pub kernel: Kernel,
    pub terrain: Terrain<'a>,
    pub threads: usize,
    /// Whether the word-by-word search would answer the same question.
    pub may_race: bool,
}

/// Where the lattice for some starting cells comes from.
#[derive(Clone, Copy)]
pub(super) enum Terrain<'a> {
    Whole(&'a Lattice),
    Bands(&'a Bands),
}

pub(super) enum Outcome<R> {
    /// The caller's recorder holds the answer, together with those of any other threads.
    Swept(Vec<R>),
    /// The word-by-word search finished first, and the recorder is incomplete.
    Overtaken(Findings),
    /// A band would take more than its share of memory.
    Unfit,
}

enum Halt {
    Failed(Error),
    Overtaken(Box<Findings>),
    Unfit,
    /// Another thread has halted, and reports why.
    Recalled,
}

impl From<Error> for Halt {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

impl Sweep<'_> {
    /// Takes the place of the next cell, to stop every thread.
    const RECALL: usize = usize::MAX / 2;

    #[inline]
    pub fn run<R: Recorder>(
        &self,
        frontier: &mut Frontier,
        recorder: &mut R,
        another: impl Fn() -> R + Sync,
        meter: &mut Meter,
    ) -> Result<Outcome<R>> {
        let helpers = self.helpers();
        let next_cell = AtomicUsize::new(0);
        let mut race = Race::new(self, helpers + 1);
        if helpers == 0 {
            return Self::outcome(
                self.work(&next_cell, frontier, recorder, race.as_mut(), meter),
                Vec::new(),
            );
        }
        let budget = meter.budget();
        std::thread::scope(|scope| {
            let help = || {
                let mut recorder = another();
                self.work(&next_cell, &mut Frontier::default(), &mut recorder, None, &mut budget.meter())
                    .map(|()| recorder)
            };
            let helpers: Vec<_> = (0..helpers).map(|_| scope.spawn(help)).collect();
            let own = self.work(&next_cell, frontier, recorder, race.as_mut(), meter);
            Self::outcome(
                own,
                helpers
                    .into_iter()
                    .map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
                    .collect(),
            )
        })
    }

    /// How many threads work beside the caller's.
    pub fn helpers(&self) -> usize {
        self.threads.min(self.cells() / CELLS_PER_THREAD).saturating_sub(1)
    }

    fn cells(&self) -> usize {
        self.task.referee.puzzle.tiles.len()
    }

    #[inline]
    fn outcome<R>(own: Result<(), Halt>, helpers: Vec<Result<R, Halt>>) -> Result<Outcome<R>> {
        let mut recorders = Vec::new();
        for result in
            [own.map(|()| None)].into_iter().chain(helpers.into_iter().map(|helper| helper.map(Some)))
        {
            match result {
                Ok(recorder) => recorders.extend(recorder),
                Err(Halt::Recalled) => {}
                Err(Halt::Overtaken(findings)) => return Ok(Outcome::Overtaken(*findings)),
                Err(Halt::Unfit) => return Ok(Outcome::Unfit),
                Err(Halt::Failed(error)) => return Err(error),
            }
        }
        Ok(Outcome::Swept(recorders))
    }

    /// Takes shares of the cells until none are left, and recalls the other threads if it halts.
    fn work<'a>(
        &'a self,
        next_cell: &AtomicUsize,
        frontier: &mut Frontier,
        recorder: &mut impl Recorder,
        mut race: Option<&mut Race<'a>>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let recall = || next_cell.store(Self::RECALL, Relaxed);
        let index = &self.task.layer.index;
        let (mut pruning, mut band) = (Pruning::new(&index.trie), Lattice::default());
        // In rising order, so each thread meets a word's paths in cell order.
        while let Some(share) = self.take_share(next_cell) {
            let lattice = match self.terrain {
                Terrain::Whole(lattice) => lattice,
                Terrain::Bands(bands) if bands.compile(&self.task, share.start, &mut band) => &band,
                Terrain::Bands(_) => {
                    recall();
                    return Err(Halt::Unfit);
                }
            };
            for start in share.clone().step_by(BLOCK) {
                let (block, mut steps_taken) = (start..share.end.min(start + BLOCK), 0);
                let visit = |level: &Level| {
                    let counts = level.depth >= self.task.referee.puzzle.min_length;
                    let steps = level.steps + if counts { recorder.record(&self.task, level)? } else { 0 };
                    steps_taken += steps;
                    meter.spend(steps)?;
                    match &mut race {
                        _ if next_cell.load(Relaxed) >= Self::RECALL => Err(Halt::Recalled),
                        Some(race) => race.keep_up(steps),
                        None => Ok(()),
                    }
                };
                frontier
                    .sweep(self.kernel, lattice, pruning.trie(), index.max_depth(), block, visit)
                    .inspect_err(|_| recall())?;
                if start + BLOCK < self.cells() {
                    pruning.advance(steps_taken, recorder.finished());
                }
            }
        }
        Ok(())
    }

    #[inline]
    fn take_share(&self, next_cell: &AtomicUsize) -> Option<Range<usize>> {
        let size = match self.terrain {
            Terrain::Whole(_) => BLOCK,
            Terrain::Bands(bands) => bands.size,
        };
        let start = next_cell.fetch_add(size, Relaxed);
        (start < self.cells()).then(|| start..self.cells().min(start + size))
    }
}

/// A large board finds most of its words early, and then need not look for them.
struct Pruning<'a> {
    whole: &'a Trie,
    pruned: Option<Trie>,
    steps_taken: usize,
    next_at: usize,
}

impl<'a> Pruning<'a> {
    /// It costs a pass over the trie, which pays once the search has taken this many steps a node.
    const STEPS_PER_NODE: usize = 8;

    fn new(whole: &'a Trie) -> Self {
        Self { whole, pruned: None, steps_taken: 0, next_at: Self::STEPS_PER_NODE * whole.nodes().len() }
    }

    fn trie(&self) -> &Trie {
        self.pruned.as_ref().unwrap_or(self.whole)
    }

    /// Takes the `finished` words out of the trie, each time that the steps have doubled.
    fn advance(&mut self, steps: usize, finished: Option<&Stamps>) {
        self.steps_taken += steps;
        if let Some(finished) = finished.filter(|_| self.steps_taken > self.next_at) {
            self.pruned = Some(self.trie().without(|node| finished.has(node)));
            self.next_at = 2 * self.steps_taken;
        }
    }
}

/// Gives the word-by-word search a step for each of the sweep's, once the sweep has taken far
/// longer than an ordinary board does. Both are exact, so whichever ends first is the answer, and
/// the total is about twice the better one's time at worst.
struct Race<'a> {
    task: Task<'a>,
    rival: Option<Box<WordByWord<'a>>>,
    steps_until_turn: usize,
}

impl<'a> Race<'a> {
    const TURN: usize = 1 << 15;

    #[inline]
    fn new(sweep: &Sweep<'a>, threads: usize) -> Option<Self> {
        let head_start = 2000 * sweep.cells() / threads + 32 * sweep.task.layer.index.words.len();
        sweep.may_race.then_some(Self { task: sweep.task, rival: None, steps_until_turn: head_start })
    }

    #[inline]
    fn keep_up(&mut self, steps: usize) -> Result<(), Halt> {
        self.steps_until_turn = self.steps_until_turn.saturating_sub(steps);
        if self.steps_until_turn > 0 { Ok(()) } else { self.take_turn() }
    }

    #[cold]
    fn take_turn(&mut self) -> Result<(), Halt> {
        self.steps_until_turn = Self::TURN;
        let rival = self.rival.get_or_insert_with(|| Box::new(WordByWord::new(self.task)));
        match rival.run(&mut Budget::unlimited().with_steps(Self::TURN as u64).meter()) {
            Ok(()) => Err(Halt::Overtaken(Box::new(std::mem::take(&mut rival.findings)))),
            Err(_turn_is_over) => Ok(()),
        }
    }
}
