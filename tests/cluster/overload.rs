//! The proof that a replica with too much to do refuses the excess and does the rest.

use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use tempfile::TempDir;
use tilewalk::{Board, Dictionary, Game};
use tonic::Code;

use crate::load::Load;
use crate::outcomes::Outcomes;
use crate::process::{free_addresses, on_one_core};
use crate::questions::Question;
use crate::replica::Replica;
use crate::{Result, ensure};

/// The loads, as multiples of capacity. The last is repeated to show whether memory goes on growing.
const MULTIPLES: [f64; 6] = [0.5, 0.9, 2.0, 5.0, 10.0, 10.0];
/// An answer that takes longer is of no use.
const USEFUL_WITHIN: Duration = Duration::from_secs(2);
/// Enough that the limit on one connection's streams never holds calls back in the driver.
const CONNECTIONS: usize = 16;
const LEAST_SHARE_OF_PEAK: f64 = 0.8;
/// From twice capacity, where the queue is already full, to the end.
const MOST_MEMORY_GROWTH: f64 = 1.5;

#[derive(clap::Args)]
pub struct Calls {
    /// Each call solves a board of this many rows and columns, and asks for ten of its words.
    #[arg(long, default_value_t = 32)]
    size: usize,
    /// The length of each step.
    #[arg(long, default_value_t = 8, value_parser = clap::value_parser!(u64).range(1..=60))]
    seconds: u64,
}

/// One replica on one core, and the calls to make of it.
pub struct Bench {
    replica: Replica,
    load: Arc<Load>,
    span: Duration,
    _home: TempDir,
}

/// What one load did to the replica.
struct Step {
    outcomes: Outcomes,
    offered_per_second: f64,
    useful_per_second: f64,
    peak_megabytes: f64,
}

pub async fn prove(program: &Path, calls: &Calls, checks_speed: bool) -> Result {
    let bench = Bench::start(program, calls).await?;
    let capacity = bench.measure_capacity().await?;
    println!("load  offered/s  useful/s  refused/s  median ms  99% ms  peak MB");
    let mut steps = Vec::new();
    for multiple in MULTIPLES {
        let step = bench.offer(multiple, capacity).await?;
        step.outcomes.ensure_right_or(&[Code::ResourceExhausted])?;
        steps.push(step);
    }

    let [_, _, saturated, _, before, last] = &steps[..] else {
        unreachable!("there is a step for each load")
    };
    ensure!(last.outcomes.failed() > 0, "nothing was refused, so this run shows nothing");
    ensure!(last.outcomes.failed() < last.outcomes.calls(), "everything was refused");
    ensure!(
        last.peak_megabytes <= saturated.peak_megabytes * MOST_MEMORY_GROWTH,
        "memory grows with the load"
    );

    let peak = steps.iter().map(|step| step.useful_per_second).fold(capacity, f64::max);
    let share = before.useful_per_second.min(last.useful_per_second) / peak;
    println!("at the highest load, useful throughput is {:.0}% of its peak", share * 100.0);
    if checks_speed {
        ensure!(last.offered_per_second > 8.5 * capacity, "the driver fell behind; use a larger --size");
        ensure!(share >= LEAST_SHARE_OF_PEAK, "useful throughput fell too far");
    }
    Ok(())
}

impl Bench {
    pub async fn start(program: &Path, calls: &Calls) -> Result<Self> {
        let (board, english) = (Board::rectangle(calls.size, calls.size)?, [Dictionary::english()]);
        let game = Game::new(&board, &english[0]);
        let question = |seed| Question::solve(&game.roll(seed)?, Some(10), "english", &english);
        let questions = (0..64).map(question).collect::<Result<_>>()?;

        let (home, [address]) = (TempDir::new()?, free_addresses()?);
        let replica = Replica::start(on_one_core(program)?, home.path(), address).await?;
        let load = Load::new(address, CONNECTIONS, questions).await?;
        Ok(Self { replica, load, span: Duration::from_secs(calls.seconds), _home: home })
    }

    /// Calls a second, with enough of them open to keep the worker busy and too few to be refused.
    pub async fn measure_capacity(&self) -> Result<f64> {
        let process = &self.replica.process;
        let (start, cpu_before) = (Instant::now(), process.cpu_time()?);
        let waiting = async {
            tokio::time::sleep(self.span).await;
            Ok(())
        };
        let outcomes = self.load.during(8, waiting).await?;
        outcomes.ensure_right_or(&[])?;
        let capacity = outcomes.calls() as f64 / start.elapsed().as_secs_f64();
        let cost = (process.cpu_time()? - cpu_before).div_f64(outcomes.calls() as f64);
        println!("{capacity:.0} calls a second, at {cost:.2?} of the replica's processor time each");
        println!("peak memory since it started: {:.1} MB", process.take_peak_megabytes()?);
        Ok(capacity)
    }

    /// Runs one step, and prints its row.
    async fn offer(&self, multiple: f64, capacity: f64) -> Result<Step> {
        let start = Instant::now();
        let outcomes = self.load.at_rate(multiple * capacity, self.span).await;
        // This includes the wait for the last answers, or a long queue would count as throughput.
        let seconds = start.elapsed().as_secs_f64();
        let offered_per_second = outcomes.calls() as f64 / seconds;
        let useful_per_second = outcomes.right_within(USEFUL_WITHIN) as f64 / seconds;
        let refused_per_second = outcomes.failed_with(Code::ResourceExhausted) as f64 / seconds;
        let (median, slowest) = (outcomes.percentile(50).as_millis(), outcomes.percentile(99).as_millis());
        let peak_megabytes = self.replica.process.take_peak_megabytes()?;
        println!(
            "{multiple:>3}x {offered_per_second:>10.0} {useful_per_second:>9.0} {refused_per_second:>10.0} \
             {median:>10} {slowest:>7} {peak_megabytes:>8.1}"
        );
        Ok(Step { outcomes, offered_per_second, useful_per_second, peak_megabytes })
    }
}
