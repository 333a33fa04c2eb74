//! What to keep of the paths that a sweep finds.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::kernel::{Hit, Level};
use super::referee::Referee;
use super::solution::Findings;
use crate::dictionary::Layer;
use crate::{Error, ErrorKind, Result};

/// One puzzle against one layer of a dictionary.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub referee: Referee<'a>,
    pub layer: &'a Layer,
}

impl<'a> Task<'a> {
    /// The rank, text and length of the word at a node, if it counts.
    #[inline]
    fn word(&self, node: u32) -> Option<(u32, &'a str, usize)> {
        let rank = self.layer.index.trie.ranks()[node as usize];
        let word = self.layer.index.words.get(rank as usize);
        let letters = if word.is_ascii() { word.len() } else { word.chars().count() };
        (letters >= self.referee.puzzle.min_length && self.layer.shows(rank as usize))
            .then_some((rank, word, letters))
    }
}

pub(super) trait Recorder: Send {
    /// Returns the steps that it took beyond the sweep's own.
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize>;
}

/// How much to keep about each word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Detail {
    /// Only how many there are, and their points for length, taking a word's depth as its length.
    #[default]
    Totals,
    Words,
    Paths,
}

/// Keeps each word the first time that it is seen.
#[derive(Debug, Default)]
pub(super) struct FirstSeen {
    detail: Detail,
    /// For each trie node, the last sweep that found its word. A byte is quicker to test and set
    /// than a bit, and needs clearing only when the count of sweeps wraps.
    stamps: Vec<u8>,
    stamp: u8,
    totals: (usize, i64),
    hits: Vec<Hit>,
    cells: Vec<u32>,
    path_ends: Vec<u32>,
}

impl FirstSeen {
    pub fn reset(&mut self, task: &Task, detail: Detail) {
        let nodes = task.layer.index.trie.nodes().len();
        if self.stamps.len() < nodes {
            (self.stamps, self.stamp) = (vec![0; nodes], 0);
        } else if self.stamp == u8::MAX {
            self.stamps.fill(0);
            self.stamp = 0;
        }
        self.stamp += 1;
        self.hits.clear();
        self.cells.clear();
        self.path_ends.clear();
        (self.totals, self.detail) = ((0, 0), detail);
    }

    pub fn for_task(task: &Task, detail: Detail) -> Self {
        let mut recorder = Self::default();
        recorder.reset(task, detail);
        recorder
    }

    pub fn size(&self) -> usize {
        self.hits.capacity()
    }

    /// The number of words, and their points.
    pub fn totals(&self) -> (usize, i64) {
        self.totals
    }

    pub fn add_to(&self, findings: &mut Findings, task: &Task) {
        findings.reserve(self.hits.len(), self.cells.len());
        let mut start = 0;
        for (at, hit) in self.hits.iter().enumerate() {
            let end = self.path_ends.get(at).map_or(0, |&end| end as usize);
            if let Some((rank, word, letters)) = task.word(hit.node) {
                findings.push(rank, task.referee.plain_score(word, letters), &self.cells[start..end]);
            }
            start = end;
        }
    }
}

impl Recorder for FirstSeen {
    #[inline]
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize> {
        let (stamps, stamp) = (&mut self.stamps[..], self.stamp);
        let mut is_new =
            |hit: Hit| usize::from(std::mem::replace(&mut stamps[hit.node as usize], stamp) != stamp);
        if self.detail == Detail::Totals {
            let words: usize = level.hits.iter().map(|&hit| is_new(hit)).sum();
            self.totals.0 += words;
            self.totals.1 += words as i64 * task.referee.points.for_length(level.depth);
            return Ok(0);
        }
        let start = self.hits.len();
        self.hits.extend_from_slice(level.hits);
        let (fresh, mut kept) = (&mut self.hits[start..], 0);
        for &hit in level.hits {
            fresh[kept] = hit;
            kept += is_new(hit);
        }
        self.hits.truncate(start + kept);
        if self.detail == Detail::Paths {
            for &hit in &self.hits[start..] {
                level.trace(hit, &mut self.cells);
                self.path_ends.push(self.cells.len() as u32);
            }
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
}

impl BestPaths {
    pub fn reset(&mut self) {
        self.places.clear();
        self.findings.clear();
    }

    pub fn size(&self) -> usize {
        self.places.capacity()
    }
}

impl Recorder for BestPaths {
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize> {
        let alphabet = &task.layer.index.alphabet;
        for &hit in level.hits {
            self.cells.clear();
            level.trace(hit, &mut self.cells);
            let Some((rank, word, _)) =
                task.referee.allows(&self.cells).then(|| task.word(hit.node)).flatten()
            else {
                continue;
            };
            let mut symbols = level.backwards(hit);
            let letters = word
                .chars()
                .rev()
                .map_while(|letter| Some((letter, symbols.nth(alphabet.width(letter) - 1)?.0)));
            let score = task.referee.score(word, &self.cells, letters);
            match self.places.entry(hit.node) {
                Entry::Occupied(place) => self.findings.improve(*place.get(), score, &self.cells),
                Entry::Vacant(place) => {
                    place.insert(self.findings.len());
                    self.findings.push(rank, score, &self.cells);
                }
            }
        }
        Ok(level.hits.len() * level.depth * 4)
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
        for &hit in level.hits {
            self.cells.clear();
            level.trace(hit, &mut self.cells);
            if !task.referee.allows(&self.cells) || task.word(hit.node).is_none() {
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
        Ok(level.hits.len() * level.depth * 4)
    }
}

pub(super) fn too_open_for_statistics() -> Error {
    Error::new(ErrorKind::Exhausted, "the board has too many paths to count the words through each cell")
}
