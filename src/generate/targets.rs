//! Where to change a board next, and on how many cells.
//!
//! A small board can afford one blind change a try. A large one gets few tries, so each must make
//! many changes, and those help only if they fall on the right cells.

use crate::Board;
use crate::random::Random;

/// The default has no cell to blame.
#[derive(Debug, Default)]
pub(super) struct Targets {
    /// The cells most worth changing.
    pub cells: Vec<u32>,
    /// How many of them could change at once without overshooting.
    pub most_changes: usize,
    /// The cells of faults that only laying words again can mend.
    pub laid_cells: Vec<u32>,
}

impl Targets {
    /// How many changes to make: the most, halved a random number of times, since the best number is not known.
    pub fn changes(&self, random: &mut Random) -> usize {
        match self.most_changes {
            0 | 1 => 1,
            most => {
                most >> random.below(most.ilog2() as usize + 1).min(random.below(most.ilog2() as usize + 1))
            }
        }
    }

    pub fn cell(&self, board: &Board, random: &mut Random) -> usize {
        let is_blind = self.cells.is_empty() || (self.most_changes <= 1 && random.below(2) == 0);
        if is_blind {
            return random.below(board.cell_count());
        }
        // The fault may be a neighbour's, and the target itself may be laid.
        let target = *random.pick(&self.cells) as usize;
        match board.successors(target) {
            neighbours @ [_, ..] if random.below(16) == 0 => *random.pick(neighbours) as usize,
            _ => target,
        }
    }

    /// The cells around which to lay words again.
    pub fn cells_to_lay(&self, board: &Board, random: &mut Random) -> Vec<u32> {
        if self.laid_cells.is_empty() {
            return vec![self.cell(board, random) as u32];
        }
        let changes = 1 + random.below(1 + (self.laid_cells.len() / 16).min(board.cell_count() / 256));
        (0..changes).map(|_| *random.pick(&self.laid_cells)).collect()
    }
}
