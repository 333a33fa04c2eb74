//! How many boards have been tried, and how many may be.
//!
//! With no `max_tries`, a search may do some seconds' work. That is estimated from the boards alone,
//! so that it ends at the same one on every machine.

use super::order::Order;
use crate::tiles::{Face, Tile};
use crate::{Board, Puzzle};

/// The default work, in the walks that [`walks`] counts. It is 500,000 tries on a 4x4 board.
const DEFAULT_WORK: u64 = 400_000_000_000;
const DEFAULT_TRIES: (u64, u64) = (200, 500_000);
/// How many times dearer a try is if it lists the words or their paths, if it lays words, and for each
/// wildcard in sixteen cells.
const LISTING: u64 = 4;
const LAYING: u64 = 8;
const WILDCARD: u64 = 10;

/// What a try changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    Dice,
    Words,
}

#[derive(Debug)]
pub(super) struct Effort {
    pub tries: usize,
    /// Zero leaves it to the work.
    max_tries: usize,
    work: u64,
    work_per_try: u64,
}

impl Effort {
    pub fn new(order: &Order) -> Self {
        let (constraints, board) = (&order.constraints, &order.board);
        let (points, path_rules) = (&board.rules().points, board.path_rules());
        let goes_by_paths =
            points.has_letter_values() || path_rules.may_revisit() || !path_rules.required_cells().is_empty();
        let lists = constraints.list_words()
            || constraints.use_every_tile
            || (goes_by_paths && board.goal().is_none());
        let work = if constraints.is_plain_roll(board) {
            0
        } else {
            walks(board).saturating_mul(if lists { LISTING } else { 1 })
        };
        let work_per_try = work.clamp(DEFAULT_WORK / DEFAULT_TRIES.1, DEFAULT_WORK / DEFAULT_TRIES.0);
        Self { tries: 0, max_tries: constraints.max_tries, work: 0, work_per_try }
    }

    pub fn is_spent(&self) -> bool {
        if self.max_tries > 0 { self.tries >= self.max_tries } else { self.has_done_default() }
    }

    pub fn has_done_default(&self) -> bool {
        self.work >= DEFAULT_WORK
    }

    /// Counts a try, which may not have come to a board.
    pub fn spend(&mut self, change: Change, puzzle: Option<&Puzzle>) {
        self.add(if change == Change::Words { LAYING } else { 1 }, puzzle);
    }

    /// Counts a try that came nearer than any before. A large board needs many of those, so only its
    /// wildcards are charged for.
    pub fn spend_on_progress(&mut self, puzzle: &Puzzle) {
        self.add(0, Some(puzzle));
    }

    fn add(&mut self, plain_tries: u64, puzzle: Option<&Puzzle>) {
        let for_wildcards = WILDCARD.saturating_pow(puzzle.map_or(0, wildcards_in_sixteen)) - 1;
        let work = self.work_per_try.saturating_mul(for_wildcards.saturating_add(plain_tries));
        (self.tries, self.work) = (self.tries + 1, self.work.saturating_add(work));
    }
}

/// The time to search a board grows with its walks of six steps.
fn walks(board: &Board) -> u64 {
    /// What a cell costs however few its walks are, as on a straight grid.
    const PER_CELL: u64 = 20_000;
    let mut from_cell = vec![1_u64; board.cell_count()];
    for _ in 0..if board.rules().straight { 0 } else { 6 } {
        let onward = |cell| {
            board
                .successors(cell)
                .iter()
                .fold(0, |sum: u64, &next| sum.saturating_add(from_cell[next as usize]))
        };
        from_cell = (0..board.cell_count()).map(onward).collect();
    }
    from_cell.iter().fold(0, |sum: u64, &walks| sum.saturating_add(walks.max(PER_CELL)))
}

fn wildcards_in_sixteen(puzzle: &Puzzle) -> u32 {
    let is_wild = |tile: &Tile| tile.face == Face::Wildcard || tile.texts().len() > 2;
    let cells = puzzle.tiles.len();
    let wildcards = (0..cells).filter(|&cell| puzzle.tiles.special(cell).is_some_and(is_wild)).count();
    (16 * wildcards).div_ceil(cells.max(16)) as u32
}
