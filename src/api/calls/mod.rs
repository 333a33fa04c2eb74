//! Each method's call. They translate messages to a [`Game`](crate::Game) and back, and hold no rule.

mod batch;
pub(super) mod check_boggleable;
pub(super) mod check_round;
pub(super) mod check_words;
pub(super) mod find_best_moves;
pub(super) mod find_paths;
pub(super) mod find_solutions;
pub(super) mod generate_board;
pub(super) mod get_board;
mod judging;
pub(super) mod list_known_words;
pub(super) mod listings;
pub(super) mod score_boards;
pub(super) mod solve;
pub(super) mod solve_boards;
