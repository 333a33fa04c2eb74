//! Finds words on letter boards of any shape.
//!
//! ```
//! use tilewalk::{Dictionary, Game};
//!
//! let game = Game::any_rectangle(&Dictionary::english());
//! let found = game.solve(&game.puzzle("lnto epro stie nesi")?)?;
//! assert_eq!(found.totals().word_count, 293);
//! assert_eq!(found.get("triplets").unwrap().cells(), [2, 6, 10, 5, 0, 4, 9, 8]);
//! # Ok::<(), tilewalk::Error>(())
//! ```
//!
//! A [`Board`] is a graph of cells with its dice and rules, and a [`Puzzle`] is a board with tiles on
//! it. A [`Game`] binds a board to a [`Dictionary`], and solves, judges and generates. With
//! `default-features = false` the crate is this library alone, and needs no async runtime.

mod bits;
mod board;
mod boggleable;
mod budget;
mod built_in;
mod dictionary;
mod encoding;
pub mod error;
mod footprint;
mod game;
mod generate;
mod goal;
mod judge;
mod language;
mod limits;
pub mod loader;
mod moves;
mod puzzle;
mod random;
mod search;
mod text;
mod tiles;
mod yaml;

#[cfg(feature = "api")]
pub mod api;

#[cfg(feature = "service")]
mod cli;
#[cfg(feature = "service")]
mod descriptors;
#[cfg(feature = "watch")]
pub mod directories;
#[cfg(feature = "service")]
mod mcp;
#[cfg(feature = "service")]
mod remote;
#[cfg(feature = "service")]
mod service;
#[cfg(feature = "service")]
mod transport;

/// The program's entry point. Not part of the library's API.
#[cfg(feature = "service")]
#[doc(hidden)]
pub use cli::main;

pub use board::goal::Goal;
pub use board::*;
pub use boggleable::{DiceChecker, Placement, Verdict};
pub use budget::{Budget, Meter};
pub use dictionary::{Dictionary, DictionaryBuilder, WordQueue, list};
pub use error::{Error, ErrorKind, Reason, Result};
pub use footprint::Footprint;
pub use game::*;
pub use generate::*;
pub use goal::*;
pub use judge::*;
pub use language::Folding;
pub use limits::Limits;
pub use moves::{Move, MoveQuery, Swap};
pub use puzzle::Puzzle;
pub use search::*;
pub use yaml::{Fault, Report};
