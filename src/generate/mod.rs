//! Makes boards to order.
//!
//! A board is made by laying words, and rolling dice for the cells that they leave. The search keeps a
//! pool of its best boards and tries small changes to them: it turns a die, or lays some words again.
//!
//! | Module | Job |
//! |---|---|
//! | [`constraints`], [`order`] | The request, as it is given and as the search reads it |
//! | [`feasibility`] | Refuses an order that plainly cannot be met |
//! | [`picker`], [`laying`] | Choose words, and lay them as each kind of game needs |
//! | [`candidate`] | The board that is being tried |
//! | [`flaws`], [`appraisal`] | What is wrong with it, and how far it is from the order |
//! | [`generator`], [`pool`], [`effort`] | The search, and when it ends |
//! | [`answer`] | The key and the warnings |
//!
//! A seed gives the same board on any machine, so the search uses integers only, and counts its effort
//! in boards tried.

mod answer;
mod appraisal;
mod candidate;
mod constraints;
mod distinct;
mod effort;
mod feasibility;
mod flaws;
mod generator;
mod laid;
mod laying;
mod letters;
mod multipliers;
mod order;
mod picker;
mod pool;
mod refusal;
mod targets;
mod tour;

pub use answer::GeneratedBoard;
pub use constraints::Constraints;
pub(crate) use flaws::shows_any;
pub use generator::{Generator, Making};
