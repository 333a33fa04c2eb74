//! The searches for words. `docs/design.md` works through them on one small board.
//!
//! | Module | Job |
//! |---|---|
//! | [`query`] | What a caller asks for |
//! | [`strategy`] | Chooses a search for a puzzle |
//! | [`solver`] | Runs it, and the next one if the puzzle does not fit |
//! | [`kernel`] | The vector loops: the small-board search, and the sweep's inner part |
//! | [`sweep`] | Takes the kernel over a board of any size, and keeps what it finds |
//! | [`trace`] | Looks for one word at a time |
//! | [`outline`] | Tells how much memory all that may take |

mod found;
mod kernel;
mod outline;
mod query;
mod scratch;
mod solver;
mod strategy;
mod sweep;
mod task;
pub(crate) mod threads;
pub(crate) mod trace;
mod word_paths;

pub use found::{FoundWord, FoundWords};
pub use kernel::Kernel;
pub use outline::Outline;
pub use query::{Query, Scorer, WordOrder};
pub use solver::Solver;
pub use strategy::{SearchReport, Strategy};
pub use sweep::CellUse;
pub use trace::{Path, Paths};
pub use word_paths::Totals;
