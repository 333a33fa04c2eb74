//! The dice of a board that is being searched for, and the small changes that can be made to them.

use std::sync::Arc;

use super::distinct::DistinctFaces;
use super::laid::{LaidWord, Laying};
use super::multipliers::Multipliers;
use super::targets::Targets;
use crate::budget::Meter;
use crate::random::Random;
use crate::tiles::{TileId, Tiles};
use crate::{Board, Puzzle, Result};

/// A die, as its index in the set, with the face that is up.
#[derive(Clone, Copy, Debug)]
struct Slot {
    die: usize,
    face: TileId,
    /// The face was laid, and stays whichever die shows it.
    laid: bool,
}

/// All that it takes to go on from a board.
#[derive(Clone, Debug, Default)]
pub(super) struct Layout {
    /// One for each cell, then the dice that are left over.
    slots: Vec<Slot>,
    pub words: Arc<[LaidWord]>,
    /// Whether some cell was rolled, and not laid.
    pub has_rolled_cell: bool,
}

#[derive(Debug)]
pub(super) struct Candidate {
    /// The faces that are up.
    puzzle: Puzzle,
    multipliers: Option<Multipliers>,
    /// The faces with those multipliers, and how many found no tile.
    multiplied: Option<(Puzzle, usize)>,
    ignore_dice: bool,
    /// The faces of each die in the set.
    dice: Vec<Vec<TileId>>,
    /// The same, sorted.
    sorted_dice: Vec<Vec<TileId>>,
    all_faces: Vec<TileId>,
    slots: Vec<Slot>,
    words: Arc<[LaidWord]>,
    has_rolled_cell: bool,
}

impl Candidate {
    pub fn new(board: &Board, ignore_dice: bool, seed: u64) -> Self {
        let mut tiles = Tiles::default();
        let dice: Vec<Vec<TileId>> = board
            .rules()
            .dice
            .set()
            .iter()
            .map(|die| die.iter().map(|face| tiles.id(face)).collect())
            .collect();
        let mut sorted_dice = dice.clone();
        sorted_dice.iter_mut().for_each(|die| die.sort_unstable());
        tiles.cells_mut().resize(board.cell_count(), dice[0][0]);
        Self {
            puzzle: Puzzle::unchecked(board, tiles),
            multipliers: Multipliers::new(board, seed),
            multiplied: None,
            ignore_dice,
            all_faces: dice.concat(),
            sorted_dice,
            dice,
            slots: Vec::new(),
            words: Arc::default(),
            has_rolled_cell: true,
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        self.multiplied.as_ref().map_or(&self.puzzle, |(puzzle, _)| puzzle)
    }

    pub fn words(&self) -> &[LaidWord] {
        &self.words
    }

    /// How many of the deal's multipliers found no tile.
    pub fn missing_multipliers(&self) -> usize {
        self.multiplied.as_ref().map_or(0, |&(_, missing)| missing)
    }

    /// How many tiles repeat another, where the deal forbids that.
    pub fn forbidden_repeats(&self) -> usize {
        if !self.forbids_repeats() {
            return 0;
        }
        self.cells() - foldhash::HashSet::from_iter(self.puzzle.tiles.cells()).len()
    }

    pub fn is_laid(&self, cell: u32) -> bool {
        self.slots[cell as usize].laid
    }

    pub fn has_rolled_cell(&self) -> bool {
        self.has_rolled_cell
    }

    pub fn layout(&self) -> Layout {
        Layout { slots: self.slots.clone(), words: self.words.clone(), has_rolled_cell: self.has_rolled_cell }
    }

    /// How many dice there are, on the board and beside it.
    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// A hash of the faces on the board, the same on every machine.
    pub fn fingerprint(&self) -> u64 {
        self.puzzle.tiles.cells().iter().fold(0, |hash, &face| {
            let number = match face {
                TileId::Letter(letter) => u64::from(letter),
                TileId::Special(number) => !u64::from(number),
            };
            Random::new(hash ^ number).next()
        })
    }

    /// Rolls every cell that has nothing laid. Where any face may go anywhere, those that `earlier`
    /// rolled stay. With nothing laid, and the dice heeded, this is the plain roll.
    pub fn roll(
        &mut self,
        laying: Laying,
        earlier: Option<&Layout>,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<()> {
        let mut loose = self.puzzle.board.rules().dice.shuffled(self.cells(), random);
        meter.spend(
            4 * loose.len() + laying.tiles.len() * if self.ignore_dice { 16 } else { loose.len() / 4 },
        )?;
        let mut slots = match earlier.filter(|_| self.ignore_dice) {
            Some(earlier) => earlier.slots.iter().map(|slot| (!slot.laid).then_some(*slot)).collect(),
            None => vec![None; if self.ignore_dice { self.cells() } else { loose.len() }],
        };
        for laid in &laying.tiles {
            slots[laid.cell] =
                Some(Slot { die: laid.die, face: self.puzzle.tiles.id(&laid.tile), laid: true });
            if !self.ignore_dice
                && let Some(taken) = loose.iter().position(|&other| other == laid.die)
            {
                loose.remove(taken);
            }
        }
        let mut loose = loose.into_iter();
        let mut roll_one = || {
            let die = loose.next().unwrap_or(0);
            let face = *random.pick(if self.ignore_dice { &self.all_faces } else { &self.dice[die] });
            Slot { die, face, laid: false }
        };
        self.slots = slots.into_iter().map(|slot| slot.unwrap_or_else(&mut roll_one)).collect();
        self.words = laying.words.into();
        self.has_rolled_cell = self.slots[..self.cells()].iter().any(|slot| !slot.laid);
        if self.forbids_repeats() && self.has_rolled_cell {
            self.make_distinct(random, meter)?;
        }
        self.show();
        Ok(())
    }

    fn forbids_repeats(&self) -> bool {
        self.puzzle.board.rules().deal.distinct_tiles
    }

    /// Turns dice, and brings in spare ones, until no two tiles are alike or no more can be done.
    fn make_distinct(&mut self, random: &mut Random, meter: &mut Meter) -> Result<()> {
        let (cells, mut distinct) = (self.cells(), DistinctFaces::default());
        self.slots.iter().filter(|slot| slot.laid).for_each(|slot| distinct.reserve(slot.face));
        let faces_of = |slot: usize| {
            if self.ignore_dice { &self.all_faces[..] } else { &self.dice[self.slots[slot].die][..] }
        };
        let most = cells.min(foldhash::HashSet::from_iter(&self.all_faces).len());
        for (number, slot) in self.slots.iter().enumerate().filter(|(_, slot)| !slot.laid) {
            if distinct.len() < most {
                distinct.add(number, slot.face, faces_of, random, meter)?;
            }
        }
        for (number, slot) in self.slots.iter_mut().enumerate() {
            slot.face = distinct.face_of(number).unwrap_or(slot.face);
        }
        let mut spares = (cells..self.slots.len()).filter(|&spare| distinct.face_of(spare).is_some());
        for cell in (0..cells).filter(|&cell| distinct.face_of(cell).is_none()) {
            if !self.slots[cell].laid
                && let Some(spare) = spares.next()
            {
                self.slots.swap(cell, spare);
            }
        }
        Ok(())
    }

    /// Lays out the parent with small changes. Faces that do well on the donor are likely to be tried.
    pub fn vary(&mut self, parent: &Layout, targets: &Targets, donor: &Layout, random: &mut Random) {
        self.slots.clone_from(&parent.slots);
        (self.words, self.has_rolled_cell) = (parent.words.clone(), parent.has_rolled_cell);
        for _ in 0..targets.changes(random) {
            let cell = targets.cell(&self.puzzle.board, random);
            match random.below(4) {
                0 => self.swap(cell, random.below(self.cells())),
                1 => self.swap(cell, self.neighbour(cell, random)),
                _ if self.ignore_dice => self.replace(cell, donor, random),
                2 => self.turn(cell, random),
                _ => self.trade(cell, random),
            }
        }
        self.show();
    }

    fn cells(&self) -> usize {
        self.puzzle.tiles.len()
    }

    fn neighbour(&self, cell: usize, random: &mut Random) -> usize {
        match self.puzzle.board.successors(cell) {
            [] => cell,
            neighbours => *random.pick(neighbours) as usize,
        }
    }

    fn swap(&mut self, cell: usize, other: usize) {
        if !self.slots[cell].laid && !self.slots[other].laid {
            self.slots.swap(cell, other);
        }
    }

    fn replace(&mut self, cell: usize, donor: &Layout, random: &mut Random) {
        if !self.slots[cell].laid {
            self.slots[cell].face = if random.below(5) == 0 {
                *random.pick(&self.all_faces)
            } else {
                random.pick(&donor.slots).face
            };
        }
    }

    fn turn(&mut self, cell: usize, random: &mut Random) {
        let slot = &mut self.slots[cell];
        if !slot.laid {
            slot.face = *random.pick(&self.dice[slot.die]);
        }
    }

    /// Rolls another die in the cell: a spare, or one whose face the cell's own die can take over.
    /// That reaches more faces than a turn does, and still changes only one tile.
    fn trade(&mut self, cell: usize, random: &mut Random) {
        let here = self.slots[cell];
        let can_show = |die: usize, face| self.sorted_dice[die].binary_search(&face).is_ok();
        let can_trade = |&other: &usize| {
            let there = self.slots[other];
            (other >= self.cells() || can_show(here.die, there.face))
                && (!here.laid || can_show(there.die, here.face))
        };
        if let Some(other) = (0..8).map(|_| random.below(self.slots.len())).find(can_trade) {
            self.slots[cell].die = std::mem::replace(&mut self.slots[other].die, here.die);
        }
        self.turn(cell, random);
    }

    fn show(&mut self) {
        self.puzzle.tiles.cells_mut().iter_mut().zip(&self.slots).for_each(|(tile, slot)| *tile = slot.face);
        self.multiplied = self.multipliers.as_ref().map(|multipliers| {
            let mut puzzle = self.puzzle.clone();
            let missing = multipliers.deal(&mut puzzle.tiles);
            (puzzle, missing)
        });
    }
}
