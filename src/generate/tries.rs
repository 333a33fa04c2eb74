//! How many boards have been tried, and how many may be.

use super::constraints::Constraints;
use crate::tiles::{Face, Tile, Tiles};
use crate::{Board, Goal, Puzzle};

#[derive(Debug)]
pub(super) struct Tries {
    pub made: usize,
    max_tries: usize,
    /// A try's cost depends on how many wildcards have turned up, which cannot be told beforehand. So
    /// the default effort also ends when their costs have used this up.
    allowance: Option<u64>,
}

impl Tries {
    const WILDCARD_ALLOWANCE: u64 = 5_000_000;

    pub fn new(board: &Board, constraints: &Constraints) -> Self {
        let is_default = constraints.max_tries == 0;
        Self {
            made: 0,
            max_tries: if is_default { default_tries(board, constraints) } else { constraints.max_tries },
            allowance: (is_default && wildcard_slowdown(board) > 1).then_some(Self::WILDCARD_ALLOWANCE),
        }
    }

    pub fn is_spent(&self) -> bool {
        self.made == self.max_tries || self.allowance == Some(0)
    }

    pub fn left(&self) -> usize {
        self.max_tries - self.made
    }

    /// For tries that came to no board.
    pub fn waste(&mut self, tries: usize) {
        self.made = self.max_tries.min(self.made + tries);
    }

    pub fn spend_on(&mut self, puzzle: &Puzzle) {
        self.made += 1;
        self.allowance = self.allowance.map(|left| left.saturating_sub(wildcard_cost(&puzzle.tiles)));
    }
}

/// Some seconds' worth on any board, from an estimate of what one try costs.
pub(super) fn default_tries(board: &Board, constraints: &Constraints) -> usize {
    let (rules, cells) = (board.rules(), board.cell_count());
    let has_plain_scoring = !rules.points.has_letter_values()
        && rules.points.rules.all_tiles_bonus == 0
        && board.path_rules().required_cells().is_empty();
    // The slowdowns are measured. Of those that come from asking more than the totals, one dominates.
    let questions = match constraints {
        _ if !has_plain_scoring => 5,
        Constraints { use_every_tile: true, .. } => 4,
        Constraints { min_longest_word: 1.., .. } => 2,
        _ => 1,
    };
    let size = if cells >= 32 { 2 } else { 1 };
    let reuse = if board.path_rules().may_revisit() { 3 } else { 1 };
    let cost = walks(board).saturating_mul(questions * size * reuse * wildcard_slowdown(board));
    let fewest = match constraints {
        // Each try mends only some of the paths that should not be there.
        Constraints { avoid: Some(_), maximize_score: false, .. } => 1000,
        Constraints { use_every_tile: true, .. } => 100,
        _ => 150,
    };
    // A try on a board with a goal is a search for its solutions too.
    let most = match board.goal() {
        Some(Goal::Chain) => 3000,
        Some(Goal::Cover | Goal::Clear) => 10_000,
        _ if constraints.avoid.is_some() => 200_000,
        _ => 500_000,
    };
    (400_000_000_000 / cost).clamp(fewest, most) as usize
}

/// The time to solve a board grows with its walks of six steps.
fn walks(board: &Board) -> u64 {
    let mut from_cell = vec![1_u64; board.cell_count()];
    for _ in 0..6 {
        let onward = |cell| {
            board
                .successors(cell)
                .iter()
                .fold(0, |sum: u64, &next| sum.saturating_add(from_cell[next as usize]))
        };
        from_cell = (0..board.cell_count()).map(onward).collect();
    }
    from_cell.iter().fold(0, |sum: u64, &walks| sum.saturating_add(walks.max(20_000)))
}

/// A search for words turns up every wildcard that it can, and each one multiplies the paths.
fn wildcard_slowdown(board: &Board) -> u64 {
    /// By the wild dice in sixteen.
    const SLOWDOWNS: [u64; 3] = [1, 32, 250];
    let dice = board.rules().dice.set();
    let wild_dice = dice.iter().filter(|die| die.iter().any(is_wild)).count();
    SLOWDOWNS[(16 * wild_dice).div_ceil(dice.len()).min(SLOWDOWNS.len() - 1)]
}

/// About the microseconds that wildcards add to a try with a full English dictionary.
fn wildcard_cost(tiles: &Tiles) -> u64 {
    /// For sixteen cells, by the wildcards in them. Past the last, the word-by-word search takes over.
    const COSTS: [u64; 7] = [0, 200, 1500, 15_000, 80_000, 300_000, 1_500_000];
    let wildcards = (0..tiles.len()).filter(|&cell| tiles.special(cell).is_some_and(is_wild)).count();
    let cells = tiles.len().max(16);
    COSTS[(16 * wildcards).div_ceil(cells).min(COSTS.len() - 1)] * cells as u64 / 16
}

fn is_wild(tile: &Tile) -> bool {
    tile.face == Face::Wildcard || tile.texts().len() > 2
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a search for the best score ends decides its answer.
    #[test]
    fn the_default_effort_is_part_of_the_promise() {
        let constraints = Constraints { maximize_score: true, ..Constraints::default() };
        let named = ["classic", "big", "super-big", "cube", "multipliers", "bee"];
        let tries = named.map(|name| default_tries(&Board::built_in(name).unwrap(), &constraints));
        assert_eq!(tries, [500_000, 254_328, 64_229, 3_240, 138_456, 32_380]);
        assert_eq!(default_tries(&Board::rectangle(100, 100).unwrap(), &constraints), 150);
    }

    #[test]
    fn wildcards_use_up_the_default_effort_and_no_other() {
        let tries = |dice: &str, max_tries| {
            let board = Board::from_yaml(&format!("grid: {{rows: 4, columns: 4}}\ndice: [{dice}]")).unwrap();
            let puzzle = Puzzle::thrown(&board, 1);
            let mut effort = Tries::new(&board, &Constraints { max_tries, ..Constraints::default() });
            while !effort.is_spent() {
                effort.spend_on(&puzzle);
            }
            effort.made
        };
        assert_eq!([tries("'?'", 0), tries("'?'", 99), tries("e a", 0)], [4, 99, 500_000]);
    }
}
