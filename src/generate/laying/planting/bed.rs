//! The faces that planted words have put on the board, each with a die to show it.

use std::sync::Arc;

use foldhash::HashMap;

use super::course::Course;
use crate::board::dice::Dice;
use crate::boggleable::matching::Matching;
use crate::budget::Meter;
use crate::generate::laid::LaidTile;
use crate::generate::order::Order;
use crate::random::Random;
use crate::tiles::{Face, Tile};
use crate::{Board, Result};

#[derive(Debug)]
pub(super) struct Bed {
    board: Board,
    /// As the dictionary reads them.
    dice: Arc<Dice>,
    /// Each distinct face, with the kinds of dice that have it.
    faces: Vec<(Tile, Vec<usize>)>,
    matching: Matching,
    /// The face on each cell.
    on_cell: Vec<Option<usize>>,
    /// The cells that have a face, in the order of the matching's tiles.
    taken: Vec<usize>,
    shuns_wildcards: bool,
}

/// The search for one word's path.
struct Sowing<'a> {
    word: &'a str,
    course: &'a Course,
    path: Vec<u32>,
    steps_left: usize,
    random: &'a mut Random,
}

impl Bed {
    /// A fresh start is a better use of time than a long search around a bad one.
    const STEPS_PER_LETTER: usize = 200;
    /// Many words that are picked for a tour cannot be laid at all.
    const STEPS_PER_LETTER_OF_TOUR: usize = 16;

    pub fn new(order: &Order) -> Self {
        let (dice, cells) = (order.board.rules().dice.folded(order.folding()), order.board.cell_count());
        let matching =
            Matching::new(&dice, if order.constraints.ignore_dice { cells } else { dice.sets_for(cells) });
        let mut faces: Vec<(Tile, Vec<usize>)> = Vec::new();
        let mut numbers: HashMap<&Tile, usize> = HashMap::default();
        for (kind, die) in matching.kinds() {
            for face in &dice.set()[die] {
                let number = *numbers.entry(face).or_insert(faces.len());
                faces.resize_with(numbers.len(), || (face.clone(), Vec::new()));
                faces[number].1.push(kind);
            }
        }
        let (board, on_cell) = (order.board.clone(), vec![None; cells]);
        Self { board, dice, faces, matching, on_cell, taken: Vec::new(), shuns_wildcards: true }
    }

    pub fn cell_count(&self) -> usize {
        self.on_cell.len()
    }

    pub fn has_wildcard(&self) -> bool {
        self.faces.iter().any(|(face, _)| face.face == Face::Wildcard)
    }

    /// With `shuns_wildcards`, words take a wildcard only where no other face will do.
    pub fn clear(&mut self, shuns_wildcards: bool) {
        self.uproot(0);
        self.shuns_wildcards = shuns_wildcards;
    }

    /// Lays the word on at most `new_cells` empty cells, and returns its path.
    pub fn plant(
        &mut self,
        word: &str,
        course: &Course,
        new_cells: usize,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Vec<u32>>> {
        let steps =
            if course.visited.is_empty() { Self::STEPS_PER_LETTER } else { Self::STEPS_PER_LETTER_OF_TOUR };
        let mut sowing =
            Sowing { word, course, path: Vec::new(), steps_left: steps * word.chars().count(), random };
        Ok(self.grow(&mut sowing, 0, new_cells, meter)?.then_some(sowing.path))
    }

    /// Each face as its die shows it.
    pub fn tiles(&self, meter: &mut Meter) -> Result<Vec<LaidTile>> {
        meter.spend(
            self.dice.size()
                + self.taken.len() * (self.taken.len() + self.dice.size() / self.dice.set().len()),
        )?;
        let tiles = self.taken.iter().enumerate().filter_map(|(tile, &cell)| {
            let (die, wanted) =
                (self.matching.die(tile).1 % self.dice.set().len(), &self.faces[self.on_cell[cell]?].0);
            let face = self.dice.set()[die].iter().position(|face| face == wanted)?;
            Some(LaidTile { cell, die, tile: self.board.rules().dice.set()[die][face].clone() })
        });
        Ok(tiles.collect())
    }

    /// Lays the word from byte `offset` on.
    fn grow(
        &mut self,
        sowing: &mut Sowing,
        offset: usize,
        new_cells: usize,
        meter: &mut Meter,
    ) -> Result<bool> {
        let (board, word) = (self.board.clone(), sowing.word);
        let rules = board.path_rules();
        let cells_to_go =
            rules.missing_cells(&sowing.path).count().max(sowing.course.cells_to_go(&sowing.path));
        meter.spend(32 + 4 * (rules.required_cells().len() + sowing.course.visited.len()))?;
        if offset == word.len() || cells_to_go > word.len() - offset {
            return Ok(cells_to_go == 0);
        }
        let cells = self.next_cells(sowing, meter)?;
        let fitting =
            if new_cells > 0 { self.fitting_faces(word, offset, sowing.random) } else { Vec::new() };
        for cell in cells {
            sowing.path.push(cell);
            let (planted, kept) = (self.on_cell[cell as usize], self.taken.len());
            // Faces that spell the same part of the word have the same ways on, so only one is followed.
            let mut followed = Vec::new();
            for &face in if planted.is_some() { planted.as_slice() } else { &fitting } {
                meter.spend(8 + self.faces[face].0.texts().len() + self.matching.take_steps())?;
                let lengths = Vec::from_iter(
                    self.faces[face].0.matches(word, offset).filter(|length| !followed.contains(length)),
                );
                if lengths.is_empty() || (planted.is_none() && !self.take(cell as usize, face)) {
                    self.uproot(kept);
                    continue;
                }
                for &length in &lengths {
                    let Some(steps_left) = sowing.steps_left.checked_sub(1) else { break };
                    sowing.steps_left = steps_left;
                    if self.grow(
                        sowing,
                        offset + length,
                        new_cells - usize::from(planted.is_none()),
                        meter,
                    )? {
                        return Ok(true);
                    }
                }
                followed.extend(lengths);
                self.uproot(kept);
            }
            sowing.path.pop();
            if sowing.steps_left == 0 {
                break;
            }
        }
        Ok(false)
    }

    /// Where the path may go on to, the most promising first.
    fn next_cells(&self, sowing: &mut Sowing, meter: &mut Meter) -> Result<Vec<u32>> {
        let (rules, Sowing { course, path, random, .. }) = (self.board.path_rules(), sowing);
        let candidates = if path.is_empty() { self.cell_count() } else { self.board.shape().max_degree() };
        meter.spend(candidates * rules.step_cost() + self.dice.size())?;
        let mut cells = Vec::from_iter(rules.next_cells(path).filter(|&cell| course.allows(path, cell)));
        random.shuffle(&mut cells);
        if course.visited.is_empty() {
            let lacks_required = !rules.may_end(path);
            cells.sort_by_key(|&cell| {
                (self.on_cell[cell as usize].is_none(), lacks_required && !rules.is_required(cell))
            });
        } else {
            cells.sort_by_cached_key(|&cell| course.priority(&self.board, path, cell));
        }
        Ok(cells)
    }

    /// The faces that an empty cell could have, in the order to try them.
    fn fitting_faces(&self, word: &str, offset: usize, random: &mut Random) -> Vec<usize> {
        let would_repeat = |face| {
            self.board.rules().deal.distinct_tiles
                && self.taken.iter().any(|&cell| self.on_cell[cell] == Some(face))
        };
        let fits =
            |&face: &usize| self.faces[face].0.matches(word, offset).next().is_some() && !would_repeat(face);
        let mut fitting = Vec::from_iter((0..self.faces.len()).filter(fits));
        random.shuffle(&mut fitting);
        fitting.sort_by_key(|&face| self.shuns_wildcards && self.faces[face].0.face == Face::Wildcard);
        fitting
    }

    /// Puts the face on the cell. Returns whether a die can be found for it.
    fn take(&mut self, cell: usize, face: usize) -> bool {
        self.on_cell[cell] = Some(face);
        self.taken.push(cell);
        self.matching.push(&|tile| {
            self.on_cell[self.taken[tile]].iter().flat_map(|&face| &self.faces[face].1).copied()
        })
    }

    /// Clears all but the first `kept` cells that were taken.
    fn uproot(&mut self, kept: usize) {
        self.matching.truncate(kept);
        self.taken.drain(kept..).for_each(|cell| self.on_cell[cell] = None);
    }
}
