//! Every way that some words can lie on a puzzle. One word on one path is a *place*, and what it uses
//! up is its *claim*.

use std::ops::Range;

use foldhash::HashMap;

use super::lengths::{Lengths, letters};
use super::progress::Progress;
use super::search::{MemoryLeft, PlacedWord};
use super::sets;
use crate::board::goal::{square_bound, squares};
use crate::board::scoring;
use crate::budget::Meter;
use crate::search::trace::Tracer;
use crate::{Board, Goal, Path, Puzzle, Result};

/// A word to be placed.
pub(super) struct Word<'a> {
    pub text: &'a str,
    /// Every solution must have it.
    pub is_included: bool,
    /// Its cells and score, if it is known to have just one path.
    pub only_path: Option<(&'a [u32], i32)>,
}

/// Which paths of a word are kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Keep {
    All,
    /// Of those that serve the goal alike, the best.
    Distinct,
}

/// One word on one path.
#[derive(Clone, Debug)]
struct Place {
    /// The word's index in [`Places::words`].
    word: u32,
    cells: Range<u32>,
    score: i64,
}

/// A claim is a set of numbers: first one for each cell, then one for each included word, and then one
/// for each square that a cover's words may cross. A solution needs every open cell and every included
/// word, and these are called its items.
#[derive(Debug)]
pub(super) struct Places {
    list: Vec<Place>,
    /// Each word that has a place, as a part of `text`, with its length in letters.
    words: Vec<(Range<usize>, u32)>,
    text: String,
    cells: Vec<u32>,
    claims: Vec<u64>,
    /// The length of every set's slice.
    pub width: usize,
    pub items: Vec<u64>,
    pub open_cells: Vec<u64>,
    /// Every item's number is below this.
    pub item_bound: usize,
    cell_count: usize,
}

impl Places {
    /// What the searches hold for each place, besides its claim and cells.
    const BYTES_EACH: usize = 96;

    /// Leaves out what the `lengths` do not allow, and in a cover what fits after none of the `starts`.
    pub fn new<'a>(
        puzzle: &Puzzle,
        words: impl Iterator<Item = Word<'a>> + Clone,
        keep: Keep,
        lengths: &Lengths,
        starts: &[&Progress],
        memory: &mut MemoryLeft,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (board, cell_count) = (&puzzle.board, puzzle.tiles.len());
        meter.spend(8 * cell_count)?;
        let included = words.clone().filter(|word| word.is_included).count();
        let mut all = Self::empty(puzzle, cell_count + included, starts);
        let (mut tracer, mut included_items) = (Tracer::new(puzzle), cell_count..all.item_bound);
        let is_cover = board.goal() == Some(Goal::Cover);
        let fits =
            |path: &[u32], cell| !is_cover || starts.iter().any(|start| start.allows_step(board, path, cell));
        // The place that has each role, among those of the current word.
        let mut holders: HashMap<Vec<u64>, u32> = HashMap::default();

        for word in words {
            let own_item = word.is_included.then(|| included_items.next()).flatten();
            let (index, placed_before, length) = (all.words.len() as u32, all.len(), letters(word.text));
            if !lengths.allows(length) {
                continue;
            }
            if let Some((path, score)) = word.only_path {
                meter.spend(32 + 2 * (path.len() + all.width))?;
                all.push_claim(board, path, own_item);
                all.push(index, path, score.into(), memory)?;
            } else {
                meter.spend(16 * word.text.len())?;
                holders.clear();
                tracer.start(puzzle, word.text);
                while let Some(score) = tracer.next_where(puzzle, None, fits, meter)? {
                    let (path, id) = (tracer.cells(), all.len() as u32);
                    meter.spend(32 + 8 * path.len() + 2 * all.width)?;
                    all.push_claim(board, path, own_item);
                    let holder = match keep {
                        Keep::All => id,
                        Keep::Distinct => *holders.entry(role(board, path, all.claim(id))).or_insert(id),
                    };
                    if holder == id {
                        all.push(index, path, score, memory)?;
                    } else {
                        all.claims.truncate(all.len() * all.width);
                        all.improve(holder as usize, path, score, memory)?;
                    }
                }
            }
            if all.len() > placed_before {
                memory.take(48 + 2 * word.text.len())?;
                all.words.push((all.text.len()..all.text.len() + word.text.len(), length));
                all.text.push_str(word.text);
            }
        }
        Ok(all)
    }

    /// Works out the claim of the next place.
    #[inline]
    fn push_claim(&mut self, board: &Board, path: &[u32], own_item: Option<usize>) {
        let start = self.claims.len();
        self.claims.resize(start + self.width, 0);
        let mut insert = |thing| sets::insert(&mut self.claims[start..], thing);
        path.iter().for_each(|&cell| insert(cell as usize));
        own_item.into_iter().for_each(&mut insert);
        squares(board, path).for_each(|square| insert(self.item_bound + square));
    }

    #[inline]
    fn push(&mut self, word: u32, path: &[u32], score: i64, memory: &mut MemoryLeft) -> Result<()> {
        // Lists grow by doubling, and the claim is copied to compare it with the word's other places.
        memory.take(Self::BYTES_EACH + 40 * self.width)?;
        let cells = self.store(path, memory)?;
        self.list.push(Place { word, cells, score });
        Ok(())
    }

    fn empty(puzzle: &Puzzle, item_bound: usize, starts: &[&Progress]) -> Self {
        let width = (item_bound + square_bound(&puzzle.board)).div_ceil(64);
        let (cell_count, mut open_cells) = (puzzle.tiles.len(), vec![0; width]);
        for start in starts {
            open_cells.iter_mut().zip(&start.unused).for_each(|(open, unused)| *open |= unused);
        }
        let mut items = open_cells.clone();
        (cell_count..item_bound).for_each(|item| sets::insert(&mut items, item));
        let (list, words, text, cells, claims) = Default::default();
        Self { list, words, text, cells, claims, width, items, open_cells, item_bound, cell_count }
    }

    /// The items that a solution still needs after `progress`.
    pub fn missing_after(&self, progress: &Progress) -> Vec<u64> {
        let mut missing = progress.unused.clone();
        missing.resize(self.width, 0);
        (self.cell_count..self.item_bound).for_each(|item| sets::insert(&mut missing, item));
        missing
    }

    /// What a cover's words so far have claimed.
    pub fn taken_by(&self, progress: &Progress) -> Vec<u64> {
        let mut taken = vec![0; self.width];
        let used = (0..self.cell_count).filter(|&cell| !progress.is_unused(cell as u32));
        let squares = sets::members(&progress.squares).map(|square| self.item_bound + square);
        used.chain(squares).for_each(|thing| sets::insert(&mut taken, thing));
        taken
    }

    /// Moves a place to `path`, if that scores more.
    fn improve(&mut self, id: usize, path: &[u32], score: i64, memory: &mut MemoryLeft) -> Result<()> {
        if score > self.list[id].score {
            (self.list[id].cells, self.list[id].score) = (self.store(path, memory)?, score);
        }
        Ok(())
    }

    #[inline]
    fn store(&mut self, path: &[u32], memory: &mut MemoryLeft) -> Result<Range<u32>> {
        // The cells may double, and a cover's search lists them again by place and by cell.
        memory.take(4 * size_of_val(path))?;
        let start = self.cells.len() as u32;
        self.cells.extend(path);
        Ok(start..self.cells.len() as u32)
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    pub fn ids(&self) -> Range<u32> {
        0..self.len() as u32
    }

    /// Whether some word can lie in several ways.
    pub fn has_alternatives(&self) -> bool {
        self.len() > self.word_count()
    }

    /// How many words have a place.
    pub fn word_count(&self) -> usize {
        self.words.len()
    }

    #[inline]
    pub fn word(&self, id: u32) -> u32 {
        self.list[id as usize].word
    }

    #[inline]
    pub fn claim(&self, id: u32) -> &[u64] {
        &self.claims[id as usize * self.width..][..self.width]
    }

    #[inline]
    pub fn cells(&self, id: u32) -> &[u32] {
        let Range { start, end } = self.list[id as usize].cells;
        &self.cells[start as usize..end as usize]
    }

    /// Its first cell and its last.
    #[inline]
    pub fn ends(&self, id: u32) -> [u32; 2] {
        let Range { start, end } = self.list[id as usize].cells;
        [start, end - 1].map(|at| self.cells[at as usize])
    }

    /// The length of its word.
    #[inline]
    pub fn letters(&self, id: u32) -> u32 {
        self.words[self.word(id) as usize].1
    }

    pub fn placed_words(&self, ids: &[u32]) -> Result<Vec<PlacedWord>> {
        let placed = ids.iter().map(|&id| {
            let path =
                Path { cells: self.cells(id).to_vec(), score: scoring::fit(self.list[id as usize].score)? };
            Ok(PlacedWord { word: self.text[self.words[self.word(id) as usize].0.clone()].to_owned(), path })
        });
        placed.collect()
    }

    /// Whether, after one of the `starts`, each missing item is in some claim. If not, there is no solution.
    pub fn reach_every_item(&self, starts: &[&Progress]) -> bool {
        let mut unreached = self.items.clone();
        self.claims.chunks(self.width).for_each(|claim| sets::remove_all(&mut unreached, claim));
        starts.iter().any(|start| sets::are_disjoint(&self.missing_after(start), &unreached))
    }
}

/// What a place does for the goal. Of a word's paths that do the same, only the best is needed.
fn role(board: &Board, path: &[u32], claim: &[u64]) -> Vec<u64> {
    let ends = [path[0], path[path.len() - 1]].map(u64::from);
    [claim, if board.goal() == Some(Goal::Chain) { &ends } else { &[] }].concat()
}
