//! How many boards to try when the request does not say.

use super::wishes::Wishes;
use crate::Board;
use crate::tiles::{Face, Tile};

/// Some seconds' worth on any board, from an estimate of what one try costs.
pub(super) fn default_tries(board: &Board, wishes: &Wishes) -> usize {
    let (rules, cells) = (board.rules(), board.cell_count());
    let has_plain_scoring = !rules.points.has_letter_values()
        && rules.points.rules.all_tiles_bonus == 0
        && rules.required_cells.is_empty();
    // The slowdowns are measured. Of those that come from asking more than the totals, one dominates.
    let questions = match wishes {
        _ if !has_plain_scoring => 5,
        Wishes { use_every_tile: true, .. } => 4,
        Wishes { min_longest_word: 1.., .. } => 2,
        _ => 1,
    };
    let size = if cells >= 32 { 2 } else { 1 };
    let reuse = if rules.reuse_tiles { 3 } else { 1 };
    let wildcards = wildcard_slowdown(board, wishes);
    let cost = walks(board).saturating_mul(questions * size * reuse * wildcards);
    let fewest = match wishes {
        Wishes { maximize_score: true, .. } if wildcards > 1 => 12,
        Wishes { use_every_tile: true, .. } => 100,
        _ => 150,
    };
    (400_000_000_000 / cost).clamp(fewest, 500_000) as usize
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

/// Each wildcard multiplies the paths, and a search for the best score turns up all that it can.
fn wildcard_slowdown(board: &Board, wishes: &Wishes) -> u64 {
    /// By the wildcards in sixteen cells. Past the last, the word-by-word search takes over.
    const SLOWDOWNS: [u64; 6] = [1, 32, 250, 1500, 8000, 40_000];
    let dice = board.rules().dice.set();
    let is_wild = |face: &Tile| face.face == Face::Wildcard || face.texts().len() > 2;
    let wild_dice = dice.iter().filter(|die| die.iter().any(is_wild)).count();
    let wildcards = match (16 * wild_dice).div_ceil(dice.len()) {
        0 => 0,
        some if !wishes.maximize_score => some.min(3),
        _ if wishes.ignore_dice => 16,
        some => some,
    };
    SLOWDOWNS[wildcards.min(SLOWDOWNS.len() - 1)]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Where a search for the best score ends decides its answer.
    #[test]
    fn the_default_effort_is_part_of_the_promise() {
        let wishes = Wishes { maximize_score: true, ..Wishes::default() };
        let named = ["classic", "big", "super-big", "cube", "multipliers", "bee"];
        let tries = named.map(|name| default_tries(&Board::built_in(name).unwrap(), &wishes));
        assert_eq!(tries, [500_000, 254_328, 64_229, 3_240, 138_456, 32_380]);
        assert_eq!(default_tries(&Board::rectangle(100, 100).unwrap(), &wishes), 150);
        let wild = Board::from_yaml("grid: {rows: 4, columns: 4}\ndice: ['? e a s t r']").unwrap();
        assert_eq!(default_tries(&wild, &wishes), 17);
    }
}
