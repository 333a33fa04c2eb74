//! A load driver that checks every answer, and four proofs made with it.
//!
//! It starts its own replicas and haproxy on loopback, and stops them. `docs/performance.md` has the
//! commands and the figures.

#![allow(clippy::print_stdout, reason = "the report is this program's output")]

mod burst;
mod cluster;
#[path = "../common/mod.rs"]
mod common;
mod heavy_calls;
mod killed;
mod load;
mod memory;
mod outcomes;
mod overload;
mod process;
mod questions;
mod replica;
mod rolling;

use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Fails the proof with this message unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $($message:tt)+) => {
        let holds: bool = $condition;
        if !holds {
            return Err(format!($($message)+).into());
        }
    };
}
use ensure;

/// Puts tilewalk replicas under load, and checks every answer against the library.
#[derive(Parser)]
struct Options {
    /// The server to test.
    #[arg(long, env = "TILEWALK_PROGRAM", default_value = env!("CARGO_BIN_EXE_tilewalk"))]
    program: PathBuf,
    /// Give up after this long.
    #[arg(long, default_value = "10m", value_parser = humantime::parse_duration)]
    time_limit: Duration,
    #[command(subcommand)]
    proof: Proof,
}

#[derive(Subcommand)]
enum Proof {
    /// No call fails or is wrong while replicas restart in turn and their dictionary changes.
    RollingRestart {
        /// Go on until this many calls are made, and every replica has restarted.
        #[arg(long, default_value_t = 100_000)]
        calls: u64,
    },
    /// No answer is wrong or silently cut when a replica is killed.
    KilledReplica {
        /// Half come before the kill, and half after.
        #[arg(long, default_value_t = 20_000)]
        calls: u64,
    },
    /// At ten times its capacity, a replica keeps its throughput and its size.
    Overload {
        #[command(flatten)]
        calls: overload::Calls,
        /// Report throughput without judging it, on a machine that has other work.
        #[arg(long)]
        no_speed_check: bool,
    },
    /// The calls that cost the most memory keep a replica within 80% of 1 GiB.
    Memory(memory::Options),
    /// Only the first step of `overload`: what one call costs a replica.
    Cost(overload::Calls),
}

// One thread, so that the driver takes at most one core from the replicas.
#[tokio::main(flavor = "current_thread")]
async fn main() -> ExitCode {
    let Options { program, time_limit, proof } = Options::parse();
    let proof = async {
        let program = std::path::absolute(program)?;
        match proof {
            Proof::RollingRestart { calls } => rolling::prove(&program, calls).await,
            Proof::KilledReplica { calls } => killed::prove(&program, calls).await,
            Proof::Overload { calls, no_speed_check } => {
                overload::prove(&program, &calls, !no_speed_check).await
            }
            Proof::Memory(options) => memory::prove(&program, &options).await,
            Proof::Cost(calls) => {
                overload::Bench::start(&program, &calls).await?.measure_capacity().await.map(drop)
            }
        }
    };
    match tokio::time::timeout(time_limit, proof).await {
        Ok(Ok(())) => return ExitCode::SUCCESS,
        Ok(Err(error)) => eprintln!("error: {error}"),
        Err(_) => eprintln!("error: not done after {}", humantime::format_duration(time_limit)),
    }
    ExitCode::FAILURE
}
