//! Remote dictionaries, as seen by the callers of a real server and by the service that it asks.
//!
//! The tests that need PostgreSQL are ignored here, and run by `.ci/postgres`.

#[path = "../common/mod.rs"]
mod common;

mod database;
mod replica;
mod stand_in;

mod faults;
mod layers;
mod postgres;
mod probes;
mod quota;
mod replicas;
mod secrets;
mod settings;
mod spellings;
mod store;
