//! The dice of a board that is being searched for, and the small changes that can be made to them.

use super::planting::Planted;
use crate::random::Random;
use crate::tiles::{TileId, Tiles};
use crate::{Board, Puzzle};

/// A die, as its place in the set, with the face that is up.
#[derive(Clone, Copy, Debug)]
struct Slot {
    die: usize,
    face: TileId,
    /// The face is part of a planted word, and stays whichever die shows it.
    planted: bool,
}

#[derive(Debug)]
pub(super) struct Tray {
    puzzle: Puzzle,
    ignore_dice: bool,
    /// The faces of each die in the set.
    dice: Vec<Vec<TileId>>,
    all_faces: Vec<TileId>,
    /// One for each cell, then the dice that are left over.
    slots: Vec<Slot>,
    /// What the last stir replaced.
    journal: Vec<(usize, Slot)>,
}

impl Tray {
    pub fn new(board: &Board, ignore_dice: bool) -> Self {
        let mut tiles = Tiles::default();
        let dice: Vec<Vec<TileId>> = board
            .rules()
            .dice
            .set()
            .iter()
            .map(|die| die.iter().map(|face| tiles.id(face)).collect())
            .collect();
        tiles.cells_mut().resize(board.cell_count(), dice[0][0]);
        Self {
            puzzle: Puzzle::unchecked(board, tiles),
            ignore_dice,
            all_faces: dice.concat(),
            dice,
            slots: Vec::new(),
            journal: Vec::new(),
        }
    }

    pub fn puzzle(&self) -> &Puzzle {
        &self.puzzle
    }

    /// Rolls every cell that has nothing planted. With nothing planted at all, and the dice heeded,
    /// this makes the same draws as [`Puzzle::roll`].
    pub fn roll(&mut self, planted: &[Planted], random: &mut Random) {
        let cells = self.puzzle.tiles.len();
        let mut loose = self.puzzle.board.rules().dice.shuffled(cells, random);
        let mut slots = vec![None; loose.len()];
        for plant in planted {
            let (die, face) = plant.die_and_face;
            slots[plant.cell] = Some(Slot { die, face: self.dice[die][face], planted: true });
            if let Some(taken) = loose.iter().position(|&other| other == die) {
                loose.remove(taken);
            }
        }
        let mut loose = loose.into_iter();
        let mut roll_one = || {
            let die = loose.next().unwrap_or(0);
            Slot { die, face: self.any_face(die, random), planted: false }
        };
        self.slots = slots.into_iter().map(|slot| slot.unwrap_or_else(&mut roll_one)).collect();
        if self.ignore_dice {
            self.slots.truncate(cells);
        }
        self.puzzle.tiles.cells_mut().iter_mut().zip(&self.slots).for_each(|(tile, slot)| *tile = slot.face);
    }

    fn any_face(&self, die: usize, random: &mut Random) -> TileId {
        *random.pick(if self.ignore_dice { &self.all_faces } else { &self.dice[die] })
    }

    /// Makes small changes, which [`Self::undo`] can take back.
    pub fn stir(&mut self, changes: usize, random: &mut Random) {
        self.journal.clear();
        for _ in 0..changes {
            // Where nearly everything is planted, there may be nothing to change.
            (0..16).any(|_| self.try_change(random));
        }
    }

    /// Turns one die, or swaps two. Returns whether the board looks different.
    fn try_change(&mut self, random: &mut Random) -> bool {
        let cell = random.below(self.puzzle.tiles.len());
        let here = self.slots[cell];
        if random.below(100) >= super::tune("SW", 50) {
            let face = if here.planted { here.face } else { self.any_face(here.die, random) };
            return self.set(cell, Slot { face, ..here });
        }
        let other = random.below(self.slots.len());
        let there = self.slots[other];
        let mut arriving = |slot: Slot, from: Slot, from_board: bool| match slot.planted {
            true => self.dice[from.die].contains(&slot.face).then_some(Slot { die: from.die, ..slot }),
            false if from.planted || !from_board => {
                Some(Slot { die: from.die, face: self.any_face(from.die, random), planted: false })
            }
            false => Some(from),
        };
        match arriving(here, there, other < self.puzzle.tiles.len()).zip(arriving(there, here, true)) {
            Some((to_here, to_there)) => self.set(cell, to_here) | self.set(other, to_there),
            None => false,
        }
    }

    fn set(&mut self, place: usize, slot: Slot) -> bool {
        let old = std::mem::replace(&mut self.slots[place], slot);
        self.journal.push((place, old));
        self.show(place) && old.face != slot.face
    }

    /// Returns whether the place is on the board.
    fn show(&mut self, place: usize) -> bool {
        self.puzzle.tiles.cells_mut().get_mut(place).map(|tile| *tile = self.slots[place].face).is_some()
    }

    pub fn undo(&mut self) {
        while let Some((place, slot)) = self.journal.pop() {
            self.slots[place] = slot;
            self.show(place);
        }
    }
}
