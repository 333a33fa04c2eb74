//! The library's tests of its searches, for WebAssembly. `run.mjs` runs them under Node.

#![cfg(target_arch = "wasm32")]

#[path = "../library/properties.rs"]
mod properties;
#[path = "../library/reference.rs"]
mod reference;
#[path = "../library/strategies.rs"]
mod strategies;
