//! The searches. `docs/design.md` tells how they fit together.

mod bands;
mod boggleable;
pub(crate) mod generate;
mod kernel;
mod paths;
mod recorders;
mod referee;
mod solution;
mod solver;
mod supply;
mod sweep;
pub(crate) mod tracer;
mod word_by_word;

pub use boggleable::{DiceChecker, Placement, Verdict};
pub use kernel::Kernel;
pub use paths::{Path, Paths};
pub use referee::Scorer;
pub use solution::{FoundWord, Solution, Totals, WordOrder};
pub use solver::Solver;
pub(crate) use sweep::CELLS_FOR_TWO_THREADS;
