//! Plays towards a board's goal: lays a player's words, and finds the words that would meet it.
//!
//! | Module | Job |
//! |---|---|
//! | [`progress`], [`falling`] | What the words so far mean for the next one |
//! | [`table`], [`laying`] | Where one word can lie after them, and where a player's words lie best |
//! | [`solving`] | Gives each solution once, fewest words first, from any progress |
//! | [`places`], [`chains`], [`covers`] | Turn each path of each word into a set, and search those |
//! | [`clearings`] | Searches the positions of falling tiles |
//!
//! A search keeps its own stack and borrows nothing, so it can wait between any two steps.

mod chains;
mod clearings;
mod covers;
pub(crate) mod falling;
pub(crate) mod laying;
mod lengths;
mod lists;
mod places;
mod prices;
pub(crate) mod progress;
mod search;
mod seen;
mod sets;
mod solving;
pub(crate) mod steps;
pub(crate) mod table;

pub use search::PlacedWord;
pub use solving::GoalSearch;
pub(crate) use solving::{PlayedWords, Wanted, has_distinct_letters, layouts};
