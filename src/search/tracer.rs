//! Finds the paths of one word, one at a time, in cell order.
//!
//! The stack is explicit and borrows nothing, so a search can wait between two paths, or at any
//! step, without holding a thread.

use super::referee::letter_weight;
use super::supply::Supply;
use crate::bits::Bits;
use crate::budget::Meter;
use crate::tiles::TileId;
use crate::{Puzzle, Result};

/// What trying one cell costs, in a sweep's steps.
const STEP: usize = 4;

#[derive(Debug)]
pub(crate) struct Tracer {
    supply: Supply,
    word: String,
    letters: usize,
    /// For each byte offset in the word, what is still to come.
    rests: Vec<Rest>,
    /// One for the empty path, then one for each of `cells`.
    frames: Vec<Frame>,
    reaches: Vec<Reach>,
    cells: Vec<u32>,
    visits: Vec<u16>,
    distinct_cells: usize,
    required_left: usize,
    lookahead: Lookahead,
    scratch: Vec<char>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rest {
    letters: usize,
    best_value: i64,
}

/// How far into the word the path has come. A tile such as `a|ab` leaves several answers.
#[derive(Clone, Copy, Debug)]
struct Reach {
    offset: usize,
    value: i64,
}

#[derive(Debug)]
struct Frame {
    /// How many of the cells that could come next have been tried.
    tried: usize,
    /// This frame's reaches run from here to the next frame's.
    first_reach: usize,
    multiplier: i64,
    /// No longer path that starts like this one scores more. `None` if there can be none.
    ceiling: Option<i64>,
}

/// The cells from which the word could be finished if cells could be used twice. Rows are worked
/// out from the word's end, and only as fast as the search itself runs, so easy words pay nothing.
#[derive(Debug, Default)]
struct Lookahead {
    /// A row for each of the word's last bytes, in reverse.
    rows: Vec<Bits>,
    credit: usize,
}

impl Tracer {
    pub fn new(puzzle: &Puzzle) -> Self {
        Self {
            supply: Supply::new(puzzle),
            word: String::new(),
            letters: 0,
            rests: Vec::new(),
            frames: Vec::new(),
            reaches: Vec::new(),
            cells: Vec::new(),
            visits: vec![0; puzzle.tiles.len()],
            distinct_cells: 0,
            required_left: puzzle.board.rules().required_cells.len(),
            lookahead: Lookahead::default(),
            scratch: Vec::new(),
        }
    }

    /// Starts on a normalized word. Every call must be given the puzzle that made this tracer.
    pub fn start(&mut self, puzzle: &Puzzle, word: &str) {
        while !self.frames.is_empty() {
            self.retreat(puzzle);
        }
        if !self.supply.may_spell(word, &mut self.scratch) {
            return;
        }
        word.clone_into(&mut self.word);
        self.lookahead.rows.clear();
        self.lookahead.credit = 0;
        self.rests.clear();
        self.rests.resize(word.len() + 1, Rest::default());
        let (points, mut rest) = (&puzzle.board.rules().points, Rest::default());
        for (offset, letter) in word.char_indices().rev() {
            let value = points.for_letter(letter);
            let best = if value > 0 { value * self.supply.best_weight(letter) } else { 0 };
            rest = Rest { letters: rest.letters + 1, best_value: rest.best_value.saturating_add(best) };
            self.rests[offset] = rest;
        }
        self.letters = rest.letters;
        self.reaches.push(Reach { offset: 0, value: 0 });
        self.push_frame(puzzle, 0, 1);
    }

    /// The cells of the path that [`Self::next`] last found.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// Finds the next path that scores more than `to_beat`, and returns its score. After an error
    /// it can be called again, and loses nothing.
    pub fn next(&mut self, puzzle: &Puzzle, to_beat: Option<i64>, meter: &mut Meter) -> Result<Option<i64>> {
        let graph = puzzle.board.graph();
        while let Some(frame) = self.frames.last_mut() {
            meter.spend(STEP)?;
            let candidate = match self.cells.last() {
                Some(&from) => graph.successors(from as usize).get(frame.tried).copied(),
                None => (frame.tried < graph.cell_count()).then_some(frame.tried as u32),
            };
            let Some(cell) = candidate.filter(|_| frame.ceiling > to_beat) else {
                self.retreat(puzzle);
                continue;
            };
            frame.tried += 1;
            self.lookahead.credit += 1;
            if self.lookahead.credit > 256 + graph.edge_count() && self.lookahead.rows.len() < self.word.len()
            {
                self.look_further_ahead(puzzle);
            }
            if let Some(score) = self.advance(puzzle, cell).filter(|&score| Some(score) > to_beat) {
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// Steps onto `cell` if its tile fits. Returns the score if that completes a path.
    #[inline]
    fn advance(&mut self, puzzle: &Puzzle, cell: u32) -> Option<i64> {
        let (rules, index) = (puzzle.board.rules(), cell as usize);
        if self.visits[index] > 0 && !rules.reuse_tiles {
            return None;
        }
        let frame = self.frames.last()?;
        let (first_reach, special) = (self.reaches.len(), puzzle.tiles.special(index));
        let weight = if rules.points.has_letter_values() { special.map_or(1, letter_weight) } else { 0 };
        for at in frame.first_reach..first_reach {
            let from = self.reaches[at];
            if self.lookahead.rules_out(self.word.len() - from.offset, index) {
                continue;
            }
            for_each_match(puzzle, index, &self.word, from.offset, |offset| {
                let letters = self.word[from.offset..offset].chars().filter(|_| weight != 0);
                let value = letters.fold(from.value, |value, letter| {
                    value.saturating_add(rules.points.for_letter(letter) * weight)
                });
                match self.reaches[first_reach..].iter_mut().find(|reach| reach.offset == offset) {
                    Some(reach) => reach.value = reach.value.max(value),
                    None => self.reaches.push(Reach { offset, value }),
                }
            });
        }
        if self.reaches.len() == first_reach {
            return None;
        }

        let multiplier =
            frame.multiplier.saturating_mul(special.map_or(1, |tile| tile.word_multiplier.into()));
        self.cells.push(cell);
        self.visits[index] += 1;
        if self.visits[index] == 1 {
            self.distinct_cells += 1;
            self.required_left -= usize::from(rules.required_cells.binary_search(&cell).is_ok());
        }
        self.push_frame(puzzle, first_reach, multiplier);
        let whole = self.reaches[first_reach..]
            .iter()
            .find(|reach| reach.offset == self.word.len() && self.required_left == 0)?;
        Some(rules.points.total(
            whole.value,
            multiplier,
            self.letters,
            self.distinct_cells == self.supply.open_cells,
        ))
    }

    fn push_frame(&mut self, puzzle: &Puzzle, first_reach: usize, multiplier: i64) {
        let points = &puzzle.board.rules().points;
        let ceilings = self.reaches[first_reach..].iter().filter_map(|reach| {
            let rest = self.rests[reach.offset];
            let may_win_bonus = points.rules.all_tiles_bonus > 0
                && self.distinct_cells + rest.letters >= self.supply.open_cells;
            let value = reach.value.saturating_add(rest.best_value);
            let multiplier = if value > 0 { self.supply.best_multiplier(self.letters) } else { multiplier };
            (rest.letters >= self.required_left.max(1))
                .then(|| points.total(value, multiplier, self.letters, may_win_bonus))
        });
        self.frames.push(Frame { tried: 0, first_reach, multiplier, ceiling: ceilings.max() });
    }

    fn retreat(&mut self, puzzle: &Puzzle) {
        let Some(frame) = self.frames.pop() else { return };
        self.reaches.truncate(frame.first_reach);
        let Some(cell) = self.cells.pop() else { return };
        self.visits[cell as usize] -= 1;
        if self.visits[cell as usize] == 0 {
            self.distinct_cells -= 1;
            self.required_left +=
                usize::from(puzzle.board.rules().required_cells.binary_search(&cell).is_ok());
        }
    }

    #[cold]
    fn look_further_ahead(&mut self, puzzle: &Puzzle) {
        let (graph, word) = (puzzle.board.graph(), &self.word);
        let offset = word.len() - self.lookahead.rows.len() - 1;
        let mut row = Bits::new(graph.cell_count());
        for cell in (0..graph.cell_count()).filter(|_| word.is_char_boundary(offset)) {
            for_each_match(puzzle, cell, word, offset, |end| {
                let goes_on = |&next: &u32| !self.lookahead.rules_out(word.len() - end, next as usize);
                if end == word.len() || graph.successors(cell).iter().any(goes_on) {
                    row.insert(cell);
                }
            });
        }
        self.lookahead.rows.push(row);
        self.lookahead.credit = 0;
    }
}

impl Lookahead {
    /// Whether it is known that the word's last `bytes` cannot be spelt starting on `cell`.
    #[inline]
    fn rules_out(&self, bytes: usize, cell: usize) -> bool {
        bytes == 0 || self.rows.get(bytes - 1).is_some_and(|row| !row.contains(cell))
    }
}

/// Calls `reach` with each offset that the cell's tile can bring the word to from `offset`.
#[inline]
fn for_each_match(puzzle: &Puzzle, cell: usize, word: &str, offset: usize, mut reach: impl FnMut(usize)) {
    match puzzle.tiles.cells()[cell] {
        TileId::Letter(letter) if word[offset..].starts_with(letter) => reach(offset + letter.len_utf8()),
        TileId::Letter(_) => {}
        TileId::Special(number) => puzzle.tiles.specials()[number as usize]
            .matches(word, offset)
            .for_each(|length| reach(offset + length)),
    }
}
