//! What to keep of the paths that a sweep finds.

use foldhash::HashMap;

use crate::Result;
use crate::board::scoring::{Factors, PathScore};
use crate::search::kernel::{Hit, Level, Stamps};
use crate::search::task::{DependsOn, Task};
use crate::search::word_paths::{TracedWord, WordPaths};
use crate::tiles::TileId;

pub(in crate::search) trait Recorder: Send {
    /// Returns the steps that it took beyond the sweep's own.
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize>;

    /// The words whose later paths are of no interest.
    fn finished(&self) -> Option<&Stamps> {
        None
    }
}

/// How much to keep about each word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::search) enum Detail {
    /// Only how many there are, and their points.
    #[default]
    Totals,
    Words,
    Paths,
}

/// Keeps each word the first time that it is seen, and scores it as if its depth were its length.
#[derive(Debug, Default)]
pub(in crate::search) struct FirstSeen {
    detail: Detail,
    pub stamps: Stamps,
    /// The number of words, and their points.
    pub totals: (usize, i64),
    pub found: WordPaths,
    fresh: Vec<Hit>,
}

impl FirstSeen {
    pub fn reset(&mut self, task: &Task, detail: Detail) {
        self.stamps.reset(task.layer.index.trie.nodes().len());
        self.found.clear();
        (self.totals, self.detail) = ((0, 0), detail);
    }

    pub fn for_task(task: &Task, detail: Detail) -> Self {
        let mut recorder = Self::default();
        recorder.reset(task, detail);
        recorder
    }
}

impl Recorder for FirstSeen {
    fn finished(&self) -> Option<&Stamps> {
        Some(&self.stamps)
    }

    #[inline]
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize> {
        let (mut note, points) = (self.stamps.noter(), task.points.for_length(level.depth));
        let mut is_new = |hit: Hit| usize::from(note(hit.node));
        if self.detail == Detail::Totals {
            let words: usize = level.hits().map(is_new).sum();
            self.totals = (self.totals.0 + words, self.totals.1 + words as i64 * points);
            return Ok(0);
        }
        self.fresh.resize(self.fresh.len().max(level.hits().len()), Hit::default());
        let (fresh, mut kept) = (&mut self.fresh[..], 0);
        for hit in level.hits() {
            fresh[kept] = hit;
            kept += is_new(hit);
        }
        let (fresh, WordPaths { words, cells }) = (&fresh[..kept], &mut self.found);
        let (first_word, first_cell) = (words.len(), cells.len());
        // In a loop of its own, so that the cache misses for the ids overlap.
        words.extend(fresh.iter().map(|hit| TracedWord::new(task.word_at(hit.node), points, 0..0)));
        if self.detail == Detail::Paths {
            cells.resize(first_cell + kept * level.depth, 0);
            let (rooms, mut start) = (cells[first_cell..].chunks_exact_mut(level.depth), first_cell);
            for ((word, &hit), room) in words[first_word..].iter_mut().zip(fresh).zip(rooms) {
                word.cells = (start + level.trace_into(hit, room)) as u32..(start + level.depth) as u32;
                start += level.depth;
            }
        }
        Ok(0)
    }
}

/// Scores every path, and keeps each word's best.
#[derive(Debug, Default)]
pub(in crate::search) struct BestPaths {
    /// For each node whose word has been seen, its index in `found`.
    indices: HashMap<u32, usize>,
    /// For each node, the [`bar`] of its word's best score, or zero. Most hits need only this.
    bars: Vec<u32>,
    pub found: WordPaths,
    cells: Vec<u32>,
    /// The value of each symbol's letter.
    values: [i64; 32],
    /// Those of a plain letter, and then of each special tile.
    factors: Vec<Factors>,
    /// The hits of a level that beat their word's best, with their scores.
    better: Vec<(Hit, i64)>,
}

/// A score as a number above zero, in the same order. Scores that will not fit may tie.
#[inline]
fn bar(score: i64) -> u32 {
    score.saturating_sub(i32::MIN.into()).clamp(1, u32::MAX.into()) as u32
}

/// Where a tile's factors are in [`BestPaths::factors`].
#[inline]
fn factors_index(tile: TileId) -> usize {
    let (is_special, number) = match tile {
        TileId::Letter(letter) => (false, letter.into()),
        TileId::Special(number) => (true, number),
    };
    std::hint::select_unpredictable(is_special, number as usize + 1, 0)
}

impl BestPaths {
    pub fn reset(&mut self, task: &Task) {
        self.indices.drain().for_each(|(node, _)| self.bars[node as usize] = 0);
        let nodes = task.layer.index.trie.nodes().len();
        if self.bars.len() < nodes {
            self.bars = vec![0; nodes];
        }
        self.found.clear();
        for (value, &letter) in self.values.iter_mut().zip(task.layer.index.alphabet.letters()) {
            *value = task.points.for_letter(letter);
        }
        self.factors.clear();
        self.factors
            .extend([None].into_iter().chain(task.puzzle.tiles.specials().iter().map(Some)).map(Factors::of));
    }

    pub fn for_task(task: &Task) -> Self {
        let mut recorder = Self::default();
        recorder.reset(task);
        recorder
    }

    /// Scores from the symbols alone. No branch depends on a hit, so each one's bar is fetched from memory
    /// while its path is added up.
    #[inline]
    fn list_better_by_symbols(&mut self, task: &Task, level: &Level) {
        let (tiles, factors, bars) = (task.puzzle.tiles.cells(), &self.factors[..], &self.bars[..]);
        self.better.resize(level.hits().len(), (Hit::default(), 0));
        let (better, mut kept) = (&mut self.better[..], 0);
        for hit in level.hits() {
            let to_beat = bars[hit.node as usize];
            let letters = level.backwards(hit).fold(PathScore::EMPTY, |path, step| {
                let factors = factors[factors_index(tiles[step.cell as usize])];
                path.add(self.values[step.symbol % 32], factors, step.ends_tile)
            });
            let score = task.points.total(letters, false);
            better[kept] = (hit, score);
            kept += usize::from(bar(score) > to_beat);
        }
        self.better.truncate(kept);
    }

    /// `None` for a path that does not count.
    fn score_cells(&mut self, task: &Task, level: &Level, hit: Hit) -> Option<i64> {
        let cells = level.trace(hit, &mut self.cells);
        let word =
            task.puzzle.board.path_rules().may_end(cells).then(|| task.word(task.word_at(hit.node)))??;
        let (mut steps, mut letters) = (level.backwards(hit), PathScore::EMPTY);
        for letter in word.chars().rev() {
            let last = steps.next()?;
            steps.by_ref().take(task.layer.index.alphabet.width(letter) - 1).for_each(drop);
            letters = letters.add(task.points.for_letter(letter), task.factors(last.cell), last.ends_tile);
        }
        Some(task.path_score(word, cells, letters))
    }
}

impl Recorder for BestPaths {
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize> {
        self.better.clear();
        // Here paths also come in cell order, so a later one must score more to be better.
        if task.depends_on <= DependsOn::Tiles && level.has_one_symbol_a_letter() {
            self.list_better_by_symbols(task, level);
        } else {
            for hit in level.hits() {
                let scored = self.score_cells(task, level, hit).map(|score| (hit, score));
                self.better.extend(scored.filter(|&(_, score)| bar(score) >= self.bars[hit.node as usize]));
            }
        }
        for &(hit, score) in &self.better {
            self.bars[hit.node as usize] = bar(score).max(self.bars[hit.node as usize]);
            let cells = level.trace(hit, &mut self.cells);
            match *self.indices.entry(hit.node).or_insert(self.found.len()) {
                new if new == self.found.len() => self.found.push(task.word_at(hit.node), score, cells),
                known => self.found.improve(known, score, cells),
            }
        }
        Ok(level.hits().len() * level.depth * 4)
    }
}
