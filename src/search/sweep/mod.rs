//! Runs the kernel over a whole board: on several threads if the board is large, and in a race with
//! the word-by-word search if it explodes.

mod bands;
mod coverage;
mod pruning;
mod race;
mod recorders;

use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

pub(super) use bands::Bands;
pub use coverage::CellUse;
pub(super) use coverage::Coverage;
use pruning::Pruning;
use race::Race;
pub(super) use recorders::{BestPaths, Detail, FirstSeen, Recorder};

use super::kernel::{Frontier, Kernel, Level, SymbolGraph};
use super::task::{DependsOn, Task};
use super::threads::with_helpers;
use super::word_paths::{LayerWords, Union, WordPaths};
use crate::budget::Meter;
use crate::{Error, Result};

/// How many cells are swept at a time as the starts of paths.
const BLOCK: usize = 256;
/// Fewer cells than this are searched before a thread could start.
const CELLS_PER_THREAD: usize = 2048;

/// How many of the `available` threads a board of so many cells is split between.
pub(super) fn threads_for(cells: usize, available: usize) -> usize {
    available.min(cells / CELLS_PER_THREAD).max(1)
}

pub(super) struct Sweep<'a> {
    pub task: Task<'a>,
    pub kernel: Kernel,
    pub source: GraphSource<'a>,
    pub threads: usize,
    /// Whether the word-by-word search would answer the same question.
    pub may_race: bool,
    pub tally: SweepTally,
}

/// For a [`SearchReport`](crate::SearchReport).
#[derive(Default)]
pub(super) struct SweepTally {
    /// The threads that started beside the caller's.
    pub helpers: AtomicUsize,
    /// How many times the threads have pruned their tries.
    pub prunings: AtomicUsize,
}

/// Where the symbol graph for some starting cells comes from.
#[derive(Clone, Copy)]
pub(super) enum GraphSource<'a> {
    Whole(&'a SymbolGraph),
    Bands(&'a Bands),
}

pub(super) enum Outcome<T> {
    Swept(T),
    /// The word-by-word search finished first, and the recorder is incomplete.
    Overtaken(WordPaths),
    /// A band would take too much memory.
    Unfit,
}

impl<T> Outcome<T> {
    fn map<U>(self, finish: impl FnOnce(T) -> U) -> Outcome<U> {
        match self {
            Self::Swept(swept) => Outcome::Swept(finish(swept)),
            Self::Overtaken(found) => Outcome::Overtaken(found),
            Self::Unfit => Outcome::Unfit,
        }
    }
}

enum Halt {
    Failed(Error),
    Overtaken(Box<WordPaths>),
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
    /// Stands in for the next cell, to stop every thread.
    const RECALL: usize = usize::MAX / 2;

    /// Keeps each word's first path, for a game in which that is its best.
    pub fn first_paths(
        &self,
        frontier: &mut Frontier,
        recorder: &mut FirstSeen,
        detail: Detail,
        meter: &mut Meter,
    ) -> Result<Outcome<LayerWords>> {
        let task = &self.task;
        let depth_decides = task.depends_on == DependsOn::Length
            && matches!(self.source, GraphSource::Whole(graph) if graph.has_one_symbol_a_letter());
        // The words themselves are needed to score them, to leave some out, or to merge threads' finds.
        let needs_words = !depth_decides || !task.layer.shows_all() || self.helpers() > 0;
        let detail = if needs_words { detail.max(Detail::Words) } else { detail };
        recorder.reset(task, detail);
        Ok(self.run(frontier, recorder, || FirstSeen::for_task(task, detail), meter)?.map(|others| {
            if detail == Detail::Totals {
                return LayerWords::Totals(recorder.totals.0, recorder.totals.1);
            }
            let mut found = Union::of(&recorder.found, others.iter().map(|other| &other.found));
            if !depth_decides {
                found.rescore(|id, _| task.word(id).map(|word| task.word_score(word)));
            } else if !task.layer.shows_all() {
                found.rescore(|id, score| task.layer.shows(id as usize).then_some(score));
            }
            LayerWords::Listed(found)
        }))
    }

    /// Scores every path of every word.
    pub fn best_paths(
        &self,
        frontier: &mut Frontier,
        recorder: &mut BestPaths,
        meter: &mut Meter,
    ) -> Result<Outcome<LayerWords>> {
        let task = &self.task;
        recorder.reset(task);
        Ok(self.run(frontier, recorder, || BestPaths::for_task(task), meter)?.map(|others| {
            let mut found = Union::of(&recorder.found, others.iter().map(|other| &other.found));
            found.rescore(|id, score| task.layer.shows(id as usize).then_some(score));
            LayerWords::Listed(found)
        }))
    }

    /// Gives the other threads' recorders, which `another` makes.
    #[inline]
    pub fn run<R: Recorder>(
        &self,
        frontier: &mut Frontier,
        recorder: &mut R,
        another: impl Fn() -> R + Sync,
        meter: &mut Meter,
    ) -> Result<Outcome<Vec<R>>> {
        let helpers = self.helpers();
        let next_cell = AtomicUsize::new(0);
        let mut race = self.may_race.then(|| Race::new(self.task, helpers + 1));
        let budget = meter.budget();
        let help = || {
            self.tally.helpers.fetch_add(1, Relaxed);
            let mut recorder = another();
            self.work(&next_cell, &mut Frontier::default(), &mut recorder, None, &mut budget.meter())
                .map(|()| recorder)
        };
        let own = || self.work(&next_cell, frontier, recorder, race.as_mut(), meter);
        let (own, others) = with_helpers(helpers, help, own);
        Self::outcome(own, others)
    }

    /// How many threads are asked for beside the caller's.
    fn helpers(&self) -> usize {
        threads_for(self.cells(), self.threads) - 1
    }

    fn cells(&self) -> usize {
        self.task.puzzle.tiles.len()
    }

    #[inline]
    fn outcome<R>(own: Result<(), Halt>, helpers: Vec<Result<R, Halt>>) -> Result<Outcome<Vec<R>>> {
        let mut recorders = Vec::new();
        for result in
            [own.map(|()| None)].into_iter().chain(helpers.into_iter().map(|helper| helper.map(Some)))
        {
            match result {
                Ok(recorder) => recorders.extend(recorder),
                Err(Halt::Recalled) => {}
                Err(Halt::Overtaken(found)) => return Ok(Outcome::Overtaken(*found)),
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
        let (mut pruning, mut band) = (Pruning::new(&index.trie), SymbolGraph::default());
        // In rising order, so each thread meets a word's paths in cell order.
        while let Some(share) = self.take_share(next_cell) {
            let graph = match self.source {
                GraphSource::Whole(graph) => graph,
                GraphSource::Bands(bands) if bands.compile(&self.task, share.start, &mut band) => {
                    meter.spend(band.steps()).inspect_err(|_| recall())?;
                    &band
                }
                GraphSource::Bands(_) => {
                    recall();
                    return Err(Halt::Unfit);
                }
            };
            for start in share.clone().step_by(BLOCK) {
                let (block, mut steps_taken) = (start..share.end.min(start + BLOCK), 0);
                let mut visit = |level: &Level| {
                    let counts = level.depth >= self.task.min_length;
                    let steps = level.steps + if counts { recorder.record(&self.task, level)? } else { 0 };
                    steps_taken += steps;
                    meter.spend(steps)?;
                    match &mut race {
                        _ if next_cell.load(Relaxed) >= Self::RECALL => Err(Halt::Recalled),
                        Some(race) => race.keep_up(steps).map_or(Ok(()), |found| Err(Halt::Overtaken(found))),
                        None => Ok(()),
                    }
                };
                self.kernel
                    .sweep(frontier, graph, pruning.trie(), index.max_depth(), block, &mut visit)
                    .inspect_err(|_| recall())?;
                if start + BLOCK < self.cells() {
                    pruning.advance(steps_taken, recorder.finished());
                }
            }
        }
        if pruning.count > 0 {
            self.tally.prunings.fetch_add(pruning.count, Relaxed);
        }
        Ok(())
    }

    #[inline]
    fn take_share(&self, next_cell: &AtomicUsize) -> Option<Range<usize>> {
        let size = match self.source {
            GraphSource::Whole(_) => BLOCK,
            GraphSource::Bands(bands) => bands.size,
        };
        let start = next_cell.fetch_add(size, Relaxed);
        (start < self.cells()).then(|| start..self.cells().min(start + size))
    }
}
