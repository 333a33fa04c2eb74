//! Loads a catalog from two directories, and follows them as they change. It needs no async runtime.

pub(crate) mod container;
mod directory;
mod files;
mod sources;
#[cfg(test)]
mod tests;
mod watch;
mod writers;

pub use files::Directories;
pub use sources::{Pick, Sources};
pub use watch::Following;
