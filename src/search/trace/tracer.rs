//! Finds the paths of one word, one at a time, in cell order.
//!
//! The stack is explicit and borrows nothing, so a search can wait between two paths, or at any
//! step, without holding a thread.

use super::inventory::LetterInventory;
use crate::bits::Bits;
use crate::board::scoring::{Factors, PathScore};
use crate::budget::Meter;
use crate::tiles::TileId;
use crate::{Footprint, Puzzle, Result};

#[derive(Debug)]
pub(crate) struct Tracer {
    inventory: LetterInventory,
    word: String,
    letters: usize,
    /// For each byte offset in the word, what is still to come.
    rests: Vec<Rest>,
    /// One for the empty path, then one for each of `cells`.
    frames: Vec<Frame>,
    reaches: Vec<Reach>,
    cells: Vec<u32>,
    /// The most texts that one tile offers.
    most_choices: usize,
    board_cells: usize,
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
    score: PathScore,
}

#[derive(Debug)]
struct Frame {
    /// How many of the cells that could come next have been tried.
    tried: usize,
    /// This frame's reaches run from here to the next frame's.
    first_reach: usize,
    /// The letter that the word needs next, if it has just one reach.
    next_letter: Option<char>,
    distinct_cells: usize,
    /// How many of the required cells the path has yet to visit.
    missing_cells: usize,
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
            inventory: LetterInventory::new(puzzle),
            word: String::new(),
            letters: 0,
            rests: Vec::new(),
            frames: Vec::new(),
            reaches: Vec::new(),
            cells: Vec::new(),
            most_choices: puzzle.tiles.specials().iter().map(|tile| tile.texts().len()).max().unwrap_or(0),
            board_cells: puzzle.tiles.len(),
            lookahead: Lookahead::default(),
            scratch: Vec::new(),
        }
    }

    /// Starts on a normalized word. Every call must be given the puzzle that made this tracer.
    pub fn start(&mut self, puzzle: &Puzzle, word: &str) {
        self.frames.clear();
        self.reaches.clear();
        self.cells.clear();
        if !self.inventory.may_spell(word, &mut self.scratch) {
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
            let best = if value > 0 { value * self.inventory.best_factor(letter) } else { 0 };
            rest = Rest { letters: rest.letters + 1, best_value: rest.best_value.saturating_add(best) };
            self.rests[offset] = rest;
        }
        self.letters = rest.letters;
        self.reaches.push(Reach { offset: 0, score: PathScore::EMPTY });
        self.push_frame(puzzle, 0, 0, puzzle.board.path_rules().required_cells().len());
    }

    /// The cells of the path that [`Self::next`] last found.
    pub fn cells(&self) -> &[u32] {
        &self.cells
    }

    /// Finds the next path that scores more than `to_beat`, and returns its score. After an error
    /// it can be called again, and loses nothing.
    pub fn next(&mut self, puzzle: &Puzzle, to_beat: Option<i64>, meter: &mut Meter) -> Result<Option<i64>> {
        self.next_where(puzzle, to_beat, |_, _| true, meter)
    }

    /// The same among the paths that `allows_step` lets go on to each of their cells.
    #[inline]
    pub fn next_where(
        &mut self,
        puzzle: &Puzzle,
        to_beat: Option<i64>,
        allows_step: impl Fn(&[u32], u32) -> bool,
        meter: &mut Meter,
    ) -> Result<Option<i64>> {
        let (shape, rules, tiles) = (puzzle.board.shape(), puzzle.board.path_rules(), puzzle.tiles.cells());
        shape.prepare(meter)?;
        let (step_cost, row_cost) = (rules.step_cost() + self.most_choices, shape.edge_bound());
        while let Some(frame) = self.frames.last_mut() {
            // Most cells have the wrong letter, and are passed over in a short loop.
            let unfit = frame.next_letter.filter(|_| frame.ceiling > to_beat).map_or(0, |wanted| {
                let is_other =
                    |cell: usize| matches!(tiles[cell], TileId::Letter(letter) if letter != wanted);
                rules.count_unfit(&self.cells, frame.tried..frame.tried + 64, is_other)
            });
            (frame.tried, self.lookahead.credit) = (frame.tried + unfit, self.lookahead.credit + unfit);
            meter.spend(step_cost + unfit)?;
            let Some(cell) = rules.candidate(&self.cells, frame.tried).filter(|_| frame.ceiling > to_beat)
            else {
                self.retreat();
                continue;
            };
            frame.tried += 1;
            self.lookahead.credit += 1;
            if self.lookahead.credit > 256 + row_cost && self.lookahead.rows.len() < self.word.len() {
                self.look_further_ahead(puzzle);
            }
            if rules.may_extend(&self.cells, cell)
                && allows_step(&self.cells, cell)
                && let Some(score) = self.advance(puzzle, cell).filter(|&score| Some(score) > to_beat)
            {
                return Ok(Some(score));
            }
        }
        Ok(None)
    }

    /// In place of a search: the score of `cells`, if they are a path of the word.
    pub fn follow(&mut self, puzzle: &Puzzle, cells: &[u32], meter: &mut Meter) -> Result<Option<i64>> {
        let (rules, mut score) = (puzzle.board.path_rules(), None);
        puzzle.board.shape().prepare(meter)?;
        for (steps, &cell) in cells.iter().enumerate() {
            meter.spend(rules.step_cost() + self.most_choices)?;
            // A tile that does not fit leaves the path one short.
            if self.cells.len() < steps || !rules.may_step(&self.cells, cell) {
                return Ok(None);
            }
            score = self.advance(puzzle, cell);
        }
        Ok(score)
    }

    /// Steps onto `cell` if its tile fits. Returns the score if that completes a path.
    #[inline]
    fn advance(&mut self, puzzle: &Puzzle, cell: u32) -> Option<i64> {
        let (points, index) = (&puzzle.board.rules().points, cell as usize);
        let (frame, first_reach) = (self.frames.last()?, self.reaches.len());
        for at in frame.first_reach..first_reach {
            let from = self.reaches[at];
            if self.lookahead.rules_out(self.word.len() - from.offset, index) {
                continue;
            }
            for_each_match(puzzle, index, &self.word, from.offset, |offset| {
                let factors = Factors::of(puzzle.tiles.special(index));
                let score = points.add_tile(from.score, &self.word[from.offset..offset], factors);
                match self.reaches[first_reach..].iter_mut().find(|reach| reach.offset == offset) {
                    Some(reach) => reach.score = reach.score.max(score),
                    None => self.reaches.push(Reach { offset, score }),
                }
            });
        }
        if self.reaches.len() == first_reach {
            return None;
        }

        let rules = puzzle.board.path_rules();
        let is_new = !rules.may_revisit() || !self.cells.contains(&cell);
        let distinct_cells = frame.distinct_cells + usize::from(is_new);
        let missing_cells = frame.missing_cells - usize::from(is_new && rules.is_required(cell));
        self.cells.push(cell);
        self.push_frame(puzzle, first_reach, distinct_cells, missing_cells);
        let whole = self.reaches[first_reach..].iter().find(|reach| reach.offset == self.word.len())?;
        rules
            .may_end(&self.cells)
            .then(|| points.total(whole.score, distinct_cells == self.inventory.open_cells))
    }

    fn push_frame(
        &mut self,
        puzzle: &Puzzle,
        first_reach: usize,
        distinct_cells: usize,
        missing_cells: usize,
    ) {
        let points = &puzzle.board.rules().points;
        let ceilings = self.reaches[first_reach..].iter().filter_map(|&Reach { offset, score }| {
            let rest = self.rests[offset];
            let may_win_bonus = points.rules.all_tiles_bonus > 0
                && distinct_cells + rest.letters >= self.inventory.open_cells;
            let value = score.value.saturating_add(rest.best_value);
            let multiplier =
                if value > 0 { self.inventory.best_multiplier(self.letters) } else { score.multiplier };
            let at_best = PathScore { value, multiplier, letters: self.letters };
            (rest.letters >= missing_cells.max(1)).then(|| points.total(at_best, may_win_bonus))
        });
        self.frames.push(Frame {
            tried: 0,
            first_reach,
            next_letter: match self.reaches[first_reach..] {
                [only] => self.word[only.offset..].chars().next(),
                _ => None,
            },
            distinct_cells,
            missing_cells,
            ceiling: ceilings.max(),
        });
    }

    fn retreat(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.reaches.truncate(frame.first_reach);
            self.cells.pop();
        }
    }

    #[cold]
    fn look_further_ahead(&mut self, puzzle: &Puzzle) {
        let (shape, word) = (puzzle.board.shape(), &self.word);
        let offset = word.len() - self.lookahead.rows.len() - 1;
        let mut row = Bits::new(shape.cell_count());
        for cell in (0..shape.cell_count()).filter(|_| word.is_char_boundary(offset)) {
            for_each_match(puzzle, cell, word, offset, |end| {
                let goes_on = |&next: &u32| !self.lookahead.rules_out(word.len() - end, next as usize);
                if end == word.len() || shape.successors(cell).iter().any(goes_on) {
                    row.insert(cell);
                }
            });
        }
        self.lookahead.rows.push(row);
        self.lookahead.credit = 0;
    }
}

/// The most that it can come to hold for its word.
impl Footprint for Tracer {
    fn footprint(&self) -> usize {
        self.word.len() * (self.board_cells / 8 + size_of::<Reach>() * self.word.len())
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
