//! How many boards to try when the request does not say.

use super::aim::LARGE_BOARD_CELLS;
use super::wishes::Wishes;
use crate::Board;
use crate::tiles::{Face, Tile};

/// Some seconds' worth on any board, from an estimate of what one try costs.
pub(super) fn default_tries(board: &Board, wishes: &Wishes) -> usize {
    let (rules, cells) = (board.rules(), board.cell_count());
    let has_plain_scoring = !rules.points.has_letter_values()
        && rules.points.rules.all_tiles_bonus == 0
        && rules.required_cells.is_empty();
    // Measured slowdowns. Those of the wishes are for the worst case, where every board is asked.
    let slowdowns = [
        (cells >= 32, 2),
        (!has_plain_scoring, 5),
        (rules.reuse_tiles, 3),
        (wishes.use_every_tile, 8),
        (!wishes.use_every_tile && (wishes.min_longest_word > 0 || cells >= LARGE_BOARD_CELLS), 2),
        (true, wildcard_slowdown(board, wishes)),
    ];
    let cost = slowdowns
        .into_iter()
        .filter(|&(applies, _)| applies)
        .fold(walks(board), |cost, (_, slowdown)| cost.saturating_mul(slowdown));
    (400_000_000_000 / cost).clamp(100, 500_000) as usize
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
fn wildcard_slowdown(board: &Board, wishes: &Wishes) -> u64 {
    let dice = board.rules().dice.set();
    let is_wild = |face: &Tile| face.face == Face::Wildcard || face.texts().len() > 2;
    let wild_dice = match dice.iter().filter(|die| die.iter().any(is_wild)).count() {
        0 => return 1,
        _ if wishes.ignore_dice => dice.len(),
        some => some,
    };
    (2 + 32 * wild_dice / dice.len()).pow(3) as u64
}
