//! Finds every word of a dictionary on a puzzle.

use super::found::FoundWords;
use super::kernel::{Count, Frontier, Kernel, SmallBoardWords};
use super::query::Query;
use super::scratch::{Scratch, Spare};
use super::strategy::{Plan, SearchReport, Strategy};
use super::sweep::{Bands, CellUse, Coverage, Detail, GraphSource, Outcome, Sweep};
use super::task::{DependsOn, Task};
use super::trace::WordByWord;
use super::word_paths::{LayerWords, Totals, Union, WordPaths};
use crate::board::scoring;
use crate::board::shape::Shape;
use crate::budget::Meter;
use crate::{Budget, Dictionary, Error, Puzzle, Result};

/// Solves the puzzles of a [`Game`](crate::Game). Keep one for many puzzles: it reuses its memory.
#[derive(Debug)]
pub struct Solver<'a> {
    dictionary: &'a Dictionary,
    meter: Meter<'a>,
    kernel: Kernel,
    threads: usize,
    scratch: Spare,
    report: Option<SearchReport>,
}

impl<'a> Solver<'a> {
    /// A solver on one thread, with the fastest kernel and no limit on its work.
    pub(crate) fn new(dictionary: &'a Dictionary) -> Self {
        Self {
            dictionary,
            meter: Meter::unlimited(),
            kernel: Kernel::default(),
            threads: 1,
            scratch: Spare::take(),
            report: None,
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

    /// Every word in alphabetical order, each with its best path.
    ///
    /// # Errors
    /// If the budget runs out, or a score does not fit an `i32`.
    pub fn solve(&mut self, puzzle: &Puzzle) -> Result<FoundWords> {
        self.query(puzzle, &Query::default())
    }

    /// The words that `query` asks for, each with its best path.
    ///
    /// # Errors
    /// As [`Self::solve`], or if the two dictionaries would read a bonus word differently.
    #[inline]
    pub fn query(&mut self, puzzle: &Puzzle, query: &Query) -> Result<FoundWords> {
        let puzzle = puzzle.folded(self.dictionary.folding());
        let mut found = self.list(self.dictionary, &puzzle, query)?;
        if let Some(bonus) = query.bonus {
            let bonus = bonus.shared_under(self.dictionary.folding()).ok_or_else(|| {
                Error::precondition(
                    "the bonus dictionary has other letter rules; give the two lists the same `language`",
                )
            })?;
            found.add_bonus(self.list(&bonus, &puzzle, query)?);
        }
        found.arrange(query);
        Ok(found)
    }

    /// The totals of [`Self::solve`], found faster.
    ///
    /// # Errors
    /// If the budget runs out, or a score does not fit an `i32`.
    pub fn totals(&mut self, puzzle: &Puzzle) -> Result<Totals> {
        let puzzle = puzzle.folded(self.dictionary.folding());
        let (mut word_count, mut score) = (0, 0);
        for layer in (0..).zip(self.dictionary.layers()) {
            let (words, points) =
                match self.search(&Plan::choose(&puzzle, &Query::default(), layer), false)? {
                    LayerWords::Totals(words, points) => (words, points),
                    LayerWords::Listed(found) => {
                        found.totals().map(|totals| (totals.word_count, totals.score.into()))?
                    }
                };
            word_count += words;
            score += points;
        }
        Ok(Totals { word_count, score: scoring::fit(score)? })
    }

    /// How the last puzzle was searched.
    ///
    /// ```
    /// use tilewalk::{Dictionary, Game, Strategy};
    ///
    /// let game = Game::any_rectangle(&Dictionary::from_words(["cat"])?);
    /// let mut solver = game.solver();
    /// solver.solve(&game.puzzle("ca/ts")?)?;
    /// assert_eq!(solver.last_search().unwrap().strategy, Strategy::SmallBoard);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn last_search(&self) -> Option<SearchReport> {
        self.report
    }

    /// For each cell, how many words start there and how many pass through, on any of their paths.
    pub(crate) fn cell_uses(&mut self, puzzle: &Puzzle) -> Result<Vec<CellUse>> {
        self.cell_uses_in(puzzle, &Query::default())
    }

    pub(crate) fn cell_uses_in(&mut self, puzzle: &Puzzle, query: &Query) -> Result<Vec<CellUse>> {
        let puzzle = puzzle.folded(self.dictionary.folding());
        let mut uses = vec![CellUse::default(); puzzle.tiles.len()];
        for layer in (0..).zip(self.dictionary.layers()) {
            let (task, mut coverage) = (Plan::choose(&puzzle, query, layer).task, Coverage::default());
            let mut cover = |shape: &Shape| {
                if !self.compile(&task, shape)? {
                    return Err(Coverage::too_many_paths());
                }
                let Scratch { graph, frontier, .. } = &mut *self.scratch;
                let (source, tally) = (GraphSource::Whole(graph), Default::default());
                let sweep = Sweep { task, kernel: self.kernel, source, threads: 1, may_race: false, tally };
                sweep.run(frontier, &mut coverage, Coverage::default, &mut self.meter).map(drop)
            };
            match puzzle.board.path_rules().directions() {
                Some(mut directions) => directions.try_for_each(|shape| cover(&shape))?,
                None => cover(puzzle.board.shape())?,
            }
            coverage.add_to(&mut uses);
        }
        Ok(uses)
    }

    pub(crate) fn meter(&mut self) -> &mut Meter<'a> {
        &mut self.meter
    }

    /// In alphabetical order.
    fn list(&mut self, dictionary: &Dictionary, puzzle: &Puzzle, query: &Query) -> Result<FoundWords> {
        let mut all = WordPaths::default();
        for layer in (0..).zip(dictionary.layers()) {
            match self.search(&Plan::choose(puzzle, query, layer), true)? {
                LayerWords::Listed(found) if all.words.is_empty() => all = found,
                LayerWords::Listed(found) => all.interleave(&found, dictionary),
                LayerWords::Totals(..) => unreachable!("paths were asked for"),
            }
        }
        FoundWords::new(dictionary, all)
    }

    /// Starts with the plan's strategy, and goes on to a more general one if the puzzle does not fit.
    #[inline]
    fn search(&mut self, Plan { task, strategy }: &Plan, wants_paths: bool) -> Result<LayerWords> {
        self.meter.spend(16 + task.puzzle.tiles.specials().len())?;
        let quick = (*strategy == Strategy::SmallBoard).then(|| self.small_board(task, wants_paths));
        let (found, report) = match quick.transpose()?.flatten() {
            Some(found) => (found, SearchReport::of(Strategy::SmallBoard)),
            None => self.any_board(task, wants_paths)?,
        };
        // Later layers are a few added words, and say little about the search.
        if task.layer_number == 0 {
            self.report = Some(report);
        }
        Ok(found)
    }

    /// `None` if the puzzle does not fit that search.
    #[inline]
    fn small_board(&mut self, task: &Task, wants_paths: bool) -> Result<Option<LayerWords>> {
        let Scratch { small_board, first_seen, .. } = &mut *self.scratch;
        if !wants_paths && task.depends_on == DependsOn::Length {
            let count = self.kernel.count(small_board, task, &mut first_seen.stamps);
            self.meter.spend(small_board.take_steps())?;
            return Ok(count.map(|Count { words, points }| LayerWords::Totals(words, points)));
        }
        let listing = self.kernel.solve(small_board, task);
        self.meter.spend(small_board.take_steps())?;
        let Some(SmallBoardWords { mut found, long_words }) = listing else { return Ok(None) };
        if !long_words.is_empty() {
            let mut search = WordByWord::among(*task, long_words.into_iter());
            search.run(&mut self.meter)?;
            found.words.extend(search.found.words.iter().map(|long| long.moved(found.cells.len())));
            found.cells.extend(search.found.cells);
            self.kernel.sort(&mut self.scratch.sort, task, &mut found);
        }
        Ok(Some(LayerWords::Listed(found)))
    }

    #[inline(never)]
    fn any_board(&mut self, task: &Task, wants_paths: bool) -> Result<(LayerWords, SearchReport)> {
        let swept = match task.puzzle.board.path_rules().directions() {
            Some(directions) => self.sweep_each(task, directions, wants_paths)?,
            None => self.sweep(
                task,
                task.puzzle.board.shape(),
                if wants_paths { Detail::Paths } else { Detail::Totals },
            )?,
        };
        let (mut found, report) = match swept {
            Some(swept) => swept,
            None => {
                let mut search = WordByWord::new(*task);
                search.run(&mut self.meter)?;
                (LayerWords::Listed(search.found), SearchReport::of(Strategy::WordByWord))
            }
        };
        if wants_paths && let LayerWords::Listed(found) = &mut found {
            self.kernel.sort(&mut self.scratch.sort, task, found);
        }
        Ok((found, report))
    }

    /// Sweeps a straight grid, one direction at a time.
    fn sweep_each(
        &mut self,
        task: &Task,
        directions: impl Iterator<Item = Shape>,
        wants_paths: bool,
    ) -> Result<Option<(LayerWords, SearchReport)>> {
        let (mut all, mut report) = (Union::default(), SearchReport::of(Strategy::Sweep));
        for shape in directions {
            match self.sweep(task, &shape, if wants_paths { Detail::Paths } else { Detail::Words })? {
                Some((LayerWords::Listed(found), last)) if last.strategy != Strategy::WordByWord => {
                    self.meter.spend(4 * found.len())?;
                    all.add(&found);
                    report = last;
                }
                // The word-by-word search answers for every direction at once.
                other => return Ok(other),
            }
        }
        Ok(Some((LayerWords::Listed(all.found), report)))
    }

    /// `None` if the puzzle cannot be swept within the bounds on memory. It may keep more than `detail`.
    fn sweep(
        &mut self,
        task: &Task,
        shape: &Shape,
        detail: Detail,
    ) -> Result<Option<(LayerWords, SearchReport)>> {
        let bands = Bands::new(shape, task.layer.index.longest_bytes);
        if let Some(bands) = &bands {
            self.meter.spend(bands.window.edge_bound())?;
        } else if !self.compile(task, shape)? {
            return Ok(None);
        }
        let Scratch { graph, frontier, first_seen, best_paths, .. } = &mut *self.scratch;
        let source = bands.as_ref().map_or(GraphSource::Whole(graph), GraphSource::Bands);
        let (kernel, threads, meter) = (self.kernel, self.threads, &mut self.meter);
        let sweep = Sweep { task: *task, kernel, source, threads, may_race: true, tally: Default::default() };
        let outcome = match task.depends_on {
            DependsOn::Length | DependsOn::Word => sweep.first_paths(frontier, first_seen, detail, meter)?,
            DependsOn::Tiles | DependsOn::Cells => sweep.best_paths(frontier, best_paths, meter)?,
        };
        Ok(match outcome {
            Outcome::Unfit => None,
            Outcome::Overtaken(found) => {
                Some((LayerWords::Listed(found), SearchReport::of(Strategy::WordByWord)))
            }
            Outcome::Swept(found) => {
                let strategy = if bands.is_some() { Strategy::Bands } else { Strategy::Sweep };
                let (threads, prunings) =
                    (1 + sweep.tally.helpers.into_inner(), sweep.tally.prunings.into_inner());
                Some((found, SearchReport { strategy, threads, prunings }))
            }
        })
    }

    /// Returns whether the whole shape can be swept within the bounds on memory.
    fn compile(&mut self, task: &Task, shape: &Shape) -> Result<bool> {
        self.meter.spend(shape.edge_bound())?;
        shape.prepare(&mut self.meter)?;
        let (graph, index) = (&mut self.scratch.graph, &task.layer.index);
        let fits = graph.compile(task.puzzle, shape, 0, &index.alphabet) && Frontier::can_sweep(graph, index);
        // Tiles with choices make more edges than the shape has.
        self.meter.spend(graph.steps().saturating_sub(shape.edge_bound())).map(|()| fits)
    }
}
