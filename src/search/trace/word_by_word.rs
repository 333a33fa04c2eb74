//! Solves a puzzle by looking for each word of the dictionary in turn.
//!
//! A sweep visits every path, which is hopeless on a board of wildcards or of one letter. This
//! search stops at each word's best path, and skips words that the board lacks the letters for.

use std::iter::Peekable;
use std::ops::Range;

use super::tracer::Tracer;
use crate::Result;
use crate::budget::Meter;
use crate::search::task::Task;
use crate::search::word_paths::WordPaths;

pub(in crate::search) struct WordByWord<'a, Ids: Iterator = Range<u32>> {
    task: Task<'a>,
    tracer: Tracer,
    ids: Peekable<Ids>,
    started: bool,
    best: Option<i64>,
    best_cells: Vec<u32>,
    pub found: WordPaths,
}

impl<'a> WordByWord<'a> {
    pub fn new(task: Task<'a>) -> Self {
        Self::among(task, 0..task.layer.index.words.len() as u32)
    }
}

impl<'a, Ids: Iterator<Item = u32>> WordByWord<'a, Ids> {
    /// Looks for just these words.
    pub fn among(task: Task<'a>, ids: Ids) -> Self {
        Self {
            task,
            tracer: Tracer::new(task.puzzle),
            ids: ids.peekable(),
            started: false,
            best: None,
            best_cells: Vec::new(),
            found: WordPaths::default(),
        }
    }

    /// Runs to the end. After an error it can be called again, and loses nothing.
    pub fn run(&mut self, meter: &mut Meter) -> Result<()> {
        let Task { puzzle, layer, scorer, .. } = self.task;
        while let Some(&id) = self.ids.peek() {
            let word = layer.index.words.get(id as usize);
            if !self.started {
                meter.spend(4 * word.len())?;
                if self.task.word(id).is_none() {
                    self.ids.next();
                    continue;
                }
                self.tracer.start(puzzle, word);
                self.started = true;
            }
            // Nothing bounds a caller's own scorer, so it has to see every path.
            while let Some(score) = self.tracer.next(puzzle, self.best.filter(|_| scorer.is_none()), meter)? {
                let score = scorer.map_or(score, |scorer| scorer.score(word, self.tracer.cells()).into());
                if Some(score) > self.best {
                    self.best = Some(score);
                    self.tracer.cells().clone_into(&mut self.best_cells);
                }
            }
            if let Some(score) = self.best.take() {
                self.found.push(id, score, &self.best_cells);
            }
            self.ids.next();
            self.started = false;
        }
        Ok(())
    }
}
