//! What to keep of the paths that a sweep finds.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::kernel::{Hit, Lattice, Level, Stamps};
use super::referee::{Referee, letter_weight};
use super::solution::Findings;
use crate::dictionary::Layer;
use crate::tiles::Tile;
use crate::{Error, ErrorKind, Result};

/// One puzzle against one layer of a dictionary.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub referee: Referee<'a>,
    pub layer: &'a Layer,
}

impl<'a> Task<'a> {
    /// Whether a word's length is all that has to be known to count and score it.
    #[inline]
    pub fn is_scored_by_length(&self) -> bool {
        self.layer.shows_all() && !self.referee.points.has_letter_values()
    }

    /// The text and length of a word, if it counts.
    #[inline]
    pub fn word(&self, rank: u32) -> Option<(&'a str, usize)> {
        let word = self.layer.index.words.get(rank as usize);
        let letters = if word.is_ascii() { word.len() } else { word.chars().count() };
        (letters >= self.referee.puzzle.min_length && self.layer.shows(rank as usize))
            .then_some((word, letters))
    }

    fn rank(&self, hit: Hit) -> u32 {
        self.layer.index.trie.ranks()[hit.node as usize]
    }
}

pub(super) trait Recorder: Send {
    /// Returns the steps that it took beyond the sweep's own.
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize>;

    /// The words whose later paths are of no interest.
    fn finished(&self) -> Option<&Stamps> {
        None
    }
}

/// How much to keep about each word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Detail {
    /// Only how many there are, and their points.
    #[default]
    Totals,
    Words,
    Paths,
}

/// Keeps each word the first time that it is seen, and scores it as if its depth were its length.
#[derive(Debug, Default)]
pub(super) struct FirstSeen {
    detail: Detail,
    pub stamps: Stamps,
    /// The number of words, and their points.
    pub totals: (usize, i64),
    pub findings: Findings,
    fresh: Vec<Hit>,
}

impl FirstSeen {
    pub fn reset(&mut self, task: &Task, detail: Detail) {
        self.stamps.reset(task.layer.index.trie.nodes().len());
        self.findings.clear();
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
        let (mut note, points) = (self.stamps.noter(), task.referee.points.for_length(level.depth));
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
        let ranks = task.layer.index.trie.ranks();
        for &hit in &fresh[..kept] {
            self.findings.push_with(ranks[hit.node as usize], points, |cells| {
                if self.detail == Detail::Paths {
                    level.trace(hit, cells);
                }
            });
        }
        Ok(0)
    }
}

/// Scores every path, and keeps each word's best.
#[derive(Debug, Default)]
pub(super) struct BestPaths {
    /// Where each node's word is in `findings`.
    places: HashMap<u32, usize>,
    pub findings: Findings,
    cells: Vec<u32>,
    /// Each cell's letter weight and word multiplier. Empty unless they and `values` settle a score.
    weights: Vec<(u32, u32)>,
    /// Of each symbol.
    values: [i64; 32],
}

impl BestPaths {
    pub fn reset(&mut self, task: &Task, lattice: &Lattice) {
        self.places.clear();
        self.findings.clear();
        self.weights.clear();
        if lattice.has_one_symbol_a_letter() && task.layer.shows_all() && task.referee.only_tiles_decide() {
            let tiles = &task.referee.puzzle.tiles;
            let weigh = |tile: &Tile| (letter_weight(tile) as u32, tile.word_multiplier);
            self.weights.extend((0..tiles.len()).map(|cell| tiles.special(cell).map_or((1, 1), weigh)));
            for (value, &letter) in self.values.iter_mut().zip(task.layer.index.alphabet.letters()) {
                *value = task.referee.points.for_letter(letter);
            }
        }
    }

    pub fn for_task(task: &Task, lattice: &Lattice) -> Self {
        let mut recorder = Self::default();
        recorder.reset(task, lattice);
        recorder
    }

    /// From the symbols alone, which saves fetching the word and tracing a path that is no better.
    #[inline]
    fn quick_score(&self, task: &Task, level: &Level, hit: Hit) -> i64 {
        let (value, multiplier) = level.backwards(hit).fold((0_i64, 1_i64), |(value, multiplier), step| {
            let (letter, word) = self.weights[step.cell as usize];
            let word = if step.ends_tile { word } else { 1 };
            (
                value.saturating_add(self.values[step.symbol] * i64::from(letter)),
                multiplier.saturating_mul(word.into()),
            )
        });
        task.referee.points.total(value, multiplier, level.depth, false)
    }

    /// `None` for a path that does not count.
    fn full_score(&mut self, task: &Task, level: &Level, hit: Hit) -> Option<i64> {
        self.cells.clear();
        level.trace(hit, &mut self.cells);
        let (word, _) = task.referee.allows(&self.cells).then(|| task.word(task.rank(hit)))??;
        let (alphabet, mut steps) = (&task.layer.index.alphabet, level.backwards(hit));
        let letters = word
            .chars()
            .rev()
            .map_while(|letter| Some((letter, steps.nth(alphabet.width(letter) - 1)?.cell)));
        Some(task.referee.score(word, &self.cells, letters))
    }
}

impl Recorder for BestPaths {
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize> {
        let is_quick = !self.weights.is_empty();
        for hit in level.hits() {
            let score = if is_quick {
                Some(self.quick_score(task, level, hit))
            } else {
                self.full_score(task, level, hit)
            };
            let Some(score) = score else { continue };
            match self.places.entry(hit.node) {
                Entry::Occupied(place) if is_quick && score <= self.findings.score(*place.get()) => {}
                Entry::Occupied(place) => {
                    self.cells.clear();
                    level.trace(hit, &mut self.cells);
                    self.findings.improve(*place.get(), score, &self.cells);
                }
                Entry::Vacant(place) => {
                    place.insert(self.findings.len());
                    self.findings.push_with(task.rank(hit), score, |cells| level.trace(hit, cells));
                }
            }
        }
        Ok(level.hits().len() * level.depth * 4)
    }
}

/// How many words can use a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CellUse {
    pub starting: usize,
    pub passing: usize,
}

/// Notes which cells each word starts on and passes through, on any of its paths.
#[derive(Debug, Default)]
pub(super) struct Coverage {
    /// For a node and a block of 64 cells: the cells it starts on, and those it passes through.
    marks: HashMap<(u32, u32), (u64, u64)>,
    cells: Vec<u32>,
}

impl Coverage {
    /// 100 MB.
    const MAX_MARKS: usize = 3_000_000;

    pub fn add_to(&self, uses: &mut [CellUse]) {
        for (&(_, block), &(starts, mut passes)) in &self.marks {
            while passes != 0 {
                let bit = passes.trailing_zeros();
                let cell = &mut uses[(block * 64 + bit) as usize];
                cell.starting += (starts >> bit & 1) as usize;
                cell.passing += 1;
                passes &= passes - 1;
            }
        }
    }
}

impl Recorder for Coverage {
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize> {
        for hit in level.hits() {
            self.cells.clear();
            level.trace(hit, &mut self.cells);
            if !task.referee.allows(&self.cells) || task.word(task.rank(hit)).is_none() {
                continue;
            }
            let mut start = 1 << (self.cells[0] % 64);
            for run in self.cells.chunk_by(|a, b| a / 64 == b / 64) {
                let (starts, passes) = self.marks.entry((hit.node, run[0] / 64)).or_default();
                *starts |= std::mem::take(&mut start);
                run.iter().for_each(|cell| *passes |= 1 << (cell % 64));
            }
        }
        if self.marks.len() > Self::MAX_MARKS {
            return Err(too_open_for_statistics());
        }
        Ok(level.hits().len() * level.depth * 4)
    }
}

pub(super) fn too_open_for_statistics() -> Error {
    Error::new(ErrorKind::Exhausted, "the board has too many paths to count the words through each cell")
}
