//! Finds one word's best move, by branch and bound.

use std::cmp::{Ordering, Reverse};

use super::ceiling::{self, Ceilings, Values};
use super::reach::{self, BLOCK_CELLS, Block, Detour, Reachability};
use crate::board::scoring::{Factors, PathScore};
use crate::budget::Meter;
use crate::tiles::{Tile, TileId};
use crate::{Puzzle, Result};

/// A tile that is changed for one letter. It scores as that letter, and keeps its multipliers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Swap {
    /// Where the tile is.
    pub cell: u32,
    /// What it becomes.
    pub letter: char,
}

/// A word on a path, or the start of one.
#[derive(Clone, Debug, Default)]
pub(super) struct Laid {
    pub score: i64,
    pub cells: Vec<u32>,
    pub swaps: Vec<Swap>,
}

impl Laid {
    /// The least is the best.
    fn order(&self) -> impl Ord + '_ {
        (Reverse(self.score), self.swaps.len(), &self.cells, &self.swaps)
    }
}

/// How far into the word a path has come.
#[derive(Clone, Copy)]
struct PartialWord {
    offset: usize,
    score: PathScore,
    /// The [`ceiling::extra_letters`] of the tiles that it has not used.
    extra_letters: i64,
    /// For each of [`MULTIPLIERS`], whether it has yet to meet one, and must to reach the floor.
    needs: [bool; 2],
}

/// Whether a tile has a word multiplier, and whether it has a letter multiplier.
const MULTIPLIERS: [fn(&Tile) -> bool; 2] =
    [|tile| tile.word_multiplier > 1, |tile| tile.letter_multiplier > 1];

/// Lays one word after another on a puzzle, in the same memory.
pub(super) struct Fitter<'a> {
    puzzle: &'a Puzzle,
    reach: &'a Reachability,
    ceilings: &'a Ceilings<'a>,
    most_swaps: usize,
    word: &'a str,
    /// A move that scores less is not wanted.
    floor: i64,
    /// From [`Reachability::trace_back`].
    rows: Vec<Block>,
    /// For each of [`MULTIPLIERS`]: the cells that have one, and the rows of the paths that meet one.
    detours: [(Vec<u32>, Vec<Block>); 2],
    /// The values of the word's last letters: of one, of two, and so on to all.
    endings: Vec<Values>,
    path: Laid,
    best: Option<Laid>,
}

impl<'a> Fitter<'a> {
    pub fn new(
        puzzle: &'a Puzzle,
        reach: &'a Reachability,
        ceilings: &'a Ceilings,
        most_swaps: usize,
    ) -> Self {
        let (rows, endings, path) = Default::default();
        let detours = MULTIPLIERS.map(|kind| (reach::cells_where(&puzzle.tiles, kind), Vec::new()));
        Self {
            puzzle,
            reach,
            ceilings,
            most_swaps,
            word: "",
            floor: 0,
            rows,
            detours,
            endings,
            path,
            best: None,
        }
    }

    /// `None` if the word has no move that scores at least `floor`.
    pub fn best_move(&mut self, word: &'a str, floor: i64, meter: &mut Meter) -> Result<Option<Laid>> {
        if !self.reach.trace_back(word, self.most_swaps, None, &mut self.rows, meter)? {
            return Ok(None);
        }
        (self.word, self.floor) = (word, floor);
        self.endings.clear();
        self.endings.extend(word.chars().rev().scan(Values::default(), |values, letter| {
            *values = values.with(self.ceilings.points.for_letter(letter));
            Some(*values)
        }));
        if let Some(needs) = self.plan_detours(meter)? {
            let extra_letters = self.ceilings.extra_letters;
            self.extend(PartialWord { offset: 0, score: PathScore::EMPTY, extra_letters, needs }, meter)?;
        }
        Ok(self.best.take())
    }

    /// Which multipliers the word needs to reach the floor. `None` if it cannot get to one of those, which
    /// settles most words.
    fn plan_detours(&mut self, meter: &mut Meter) -> Result<Option<[bool; 2]>> {
        let (ceilings, floor, letters) = (self.ceilings, self.floor, self.endings.len());
        let values = self.endings[letters - 1];
        let is_enough = |value: i64| ceilings.of_word(letters, values.multiplying_at_most(value)) >= floor;
        let needs = [ceilings.of_unmultiplied_word(letters, values) < floor, !is_enough(0)];
        let suitable: [&dyn Fn(char) -> bool; 2] =
            [&|_| true, &|letter| is_enough(ceilings.points.for_letter(letter))];
        for kind in (0..needs.len()).filter(|&kind| needs[kind]) {
            let (cells, rows) = &mut self.detours[kind];
            let detour = Detour { cells, suits: suitable[kind], rows: &self.rows };
            if !self.reach.trace_back(self.word, self.most_swaps, Some(detour), rows, meter)? {
                return Ok(None);
            }
        }
        Ok(Some(needs))
    }

    /// Tries every cell that could come next. It recurses once for each tile of the word.
    fn extend(&mut self, at: PartialWord, meter: &mut Meter) -> Result<()> {
        let (board, letters) = (&self.puzzle.board, self.endings.len());
        let letters_left = letters - at.score.letters;
        if letters_left == 0 {
            self.finish(at.score);
            return Ok(());
        }
        let ceiling =
            self.ceilings.of_path(at.score, letters, self.endings[letters_left - 1], at.extra_letters);
        if ceiling < self.floor
            || board.path_rules().missing_cells(&self.path.cells).nth(letters_left).is_some()
        {
            return Ok(());
        }
        let Some(&last) = self.path.cells.last() else {
            for block in 0..self.reach.open.len() {
                for bit in reach::ones(self.finishing(at, block, self.most_swaps)) {
                    self.enter((block * BLOCK_CELLS) as u32 + bit, at, ceiling, meter)?;
                }
            }
            return Ok(());
        };
        let (successors, swaps_left) =
            (board.shape().successors(last as usize), self.most_swaps - self.path.swaps.len());
        meter.spend(4 + successors.len())?;
        for cells in successors.chunk_by(|a, b| a / u32::BITS == b / u32::BITS) {
            let finishing = self.finishing(at, cells[0] as usize / BLOCK_CELLS, swaps_left);
            for &cell in cells.iter().filter(|&cell| finishing >> (cell % u32::BITS) & 1 == 1) {
                if board.path_rules().may_extend(&self.path.cells, cell) {
                    self.enter(cell, at, ceiling, meter)?;
                }
            }
        }
        Ok(())
    }

    /// Goes on through `cell`, with its tile as it is, and swapped.
    fn enter(&mut self, cell: u32, at: PartialWord, ceiling: i64, meter: &mut Meter) -> Result<()> {
        let (tiles, word) = (&self.puzzle.tiles, self.word);
        let (tile, letter) =
            (tiles.special(cell as usize), word[at.offset..].chars().next().unwrap_or_default());
        meter
            .spend(self.puzzle.board.path_rules().step_cost() + tile.map_or(0, |tile| tile.texts().len()))?;
        self.path.cells.push(cell);
        if let Some(swaps_left) = self.swaps_left(ceiling).filter(|&left| self.could_finish(at, cell, left)) {
            let is_letter = tiles.cells()[cell as usize] == TileId::Letter(letter);
            let own_lengths = tile.into_iter().flat_map(|tile| tile.matches(word, at.offset));
            for length in own_lengths.chain(is_letter.then_some(letter.len_utf8())) {
                self.extend(self.advance(at, length, tile, Factors::of(tile)), meter)?;
            }
            if swaps_left > 0 && !is_letter {
                // A wildcard's letter is worth nothing, and the letter that it is swapped for has its value.
                let factors =
                    Factors { letter: tile.map_or(1, |tile| tile.letter_multiplier), ..Factors::of(tile) };
                self.path.swaps.push(Swap { cell, letter });
                self.extend(self.advance(at, letter.len_utf8(), tile, factors), meter)?;
                self.path.swaps.pop();
            }
        }
        self.path.cells.pop();
        Ok(())
    }

    /// `at` after a tile that spells so many more bytes.
    fn advance(&self, at: PartialWord, length: usize, tile: Option<&Tile>, factors: Factors) -> PartialWord {
        PartialWord {
            offset: at.offset + length,
            score: self.ceilings.points.add_tile(at.score, &self.word[at.offset..][..length], factors),
            extra_letters: at.extra_letters - tile.map_or(0, ceiling::extra_letters),
            needs: std::array::from_fn(|kind| at.needs[kind] && !tile.is_some_and(MULTIPLIERS[kind])),
        }
    }

    /// Whether the rest of the word might be spelt from `cell` on.
    fn could_finish(&self, at: PartialWord, cell: u32, swaps: usize) -> bool {
        self.finishing(at, cell as usize / BLOCK_CELLS, swaps) >> (cell as usize % BLOCK_CELLS) & 1 == 1
    }

    /// The cells of one block from which the rest of the word might be spelt.
    fn finishing(&self, at: PartialWord, block: usize, swaps: usize) -> u32 {
        let index = at.score.letters * self.reach.open.len() + block;
        let mut cells = self.rows[index][swaps];
        for ((_, rows), is_needed) in self.detours.iter().zip(&at.needs) {
            if *is_needed {
                cells &= rows[index][swaps];
            }
        }
        cells
    }

    /// How many more swaps the path can make and still beat the best move. `None` if it cannot beat it.
    fn swaps_left(&self, ceiling: i64) -> Option<usize> {
        let most = match self.best.as_ref().map(|best| (ceiling.cmp(&best.score), best)) {
            None | Some((Ordering::Greater, _)) => self.most_swaps,
            Some((Ordering::Equal, best)) => {
                best.swaps.len().checked_sub((self.path.cells > best.cells).into())?
            }
            Some((Ordering::Less, _)) => return None,
        };
        most.checked_sub(self.path.swaps.len())
    }

    fn finish(&mut self, score: PathScore) {
        self.path.score =
            self.ceilings.points.total(score, self.path.cells.len() == self.ceilings.open_cells);
        if self.path.score >= self.floor
            && self.puzzle.board.path_rules().may_end(&self.path.cells)
            && self.best.as_ref().is_none_or(|best| self.path.order() < best.order())
        {
            (self.floor, self.best) = (self.path.score, Some(self.path.clone()));
        }
    }
}
