//! The proof that the legal calls which cost the most memory keep a replica within its pod.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use futures_util::future::try_join_all;
use tempfile::TempDir;

use crate::common::socket_bytes;
use crate::heavy_calls::bursts;
use crate::process::{Process, free_addresses};
use crate::replica::{Endpoint, Replica};
use crate::{Result, ensure};

/// 80% of the limit in the shipped manifests.
const MOST_MEGABYTES: f64 = 819.0;

#[derive(clap::Args)]
pub struct Options {
    /// The deadline of each call.
    #[arg(long, default_value_t = 8)]
    seconds: u64,
    /// Only the kinds of call with this in their name.
    #[arg(long)]
    only: Option<String>,
    /// The most to have open at once.
    #[arg(long, default_value_t = 960)]
    connections: usize,
    /// Call this server, such as a pod of your own, and start none. It must stay alive, at any size.
    #[arg(long)]
    server: Option<SocketAddr>,
}

pub async fn prove(program: &Path, options: &Options) -> Result {
    if let Some(address) = options.server {
        return send_bursts(Endpoint { address }, None, options).await;
    }
    let (home, [address]) = (TempDir::new()?, free_addresses()?);
    let mut command = Command::new(program);
    command
        .env("TILEWALK_THREADS", "2")
        .env("TILEWALK_MEMORY_BUDGET", (((1 << 30) / 5 * 2) as u64).to_string());
    let replica = Replica::start(command, home.path(), address).await?;
    send_bursts(replica.endpoint, Some(&replica.process), options).await
}

/// Each kind of call by itself, and then all of them at once if there is a connection for each.
async fn send_bursts(server: Endpoint, process: Option<&Process>, options: &Options) -> Result {
    let mut bursts = bursts();
    bursts.retain(|burst| options.only.as_ref().is_none_or(|part| burst.name.contains(part)));
    ensure!(!bursts.is_empty(), "no kind of call has that in its name");

    println!("{:<44} calls  answered  peak MB  slowest probe ms", "");
    let together = (options.connections >= bursts.len()).then_some(("all of these at once", &bursts[..]));
    for (name, bursts) in bursts.chunks(1).map(|one| (one[0].name, one)).chain(together) {
        let share = options.connections / bursts.len();
        let calling =
            try_join_all(bursts.iter().map(|burst| burst.run(server.address, share, options.seconds)));
        let mut worst = Worst::default();
        let calls = tokio::select! {
            calls = calling => calls?.concat(),
            error = probe(server, &mut worst) => return error,
        };
        server.wait_until_idle().await?;
        let answered = calls.iter().filter(|&&is_answered| is_answered).count();
        // A container is charged for its sockets too.
        let resident = process.map(Process::take_peak_megabytes).transpose()?;
        let peak = resident.map(|resident| resident + (worst.socket_bytes >> 20) as f64);
        let shown = peak.map_or("-".to_owned(), |peak| format!("{peak:.0}"));
        println!("{name:<44} {:>5} {answered:>9} {shown:>8} {:>17}", calls.len(), worst.probe.as_millis());
        ensure!(peak.is_none_or(|peak| peak < MOST_MEGABYTES), "the replica reached {shown} MB");
    }
    Ok(())
}

#[derive(Default)]
struct Worst {
    probe: Duration,
    socket_bytes: usize,
}

/// Goes on until a probe fails.
async fn probe(server: Endpoint, worst: &mut Worst) -> Result {
    loop {
        let asked = Instant::now();
        server.get("/livez").await?;
        worst.probe = asked.elapsed().max(worst.probe);
        worst.socket_bytes = socket_bytes(server.address.port()).max(worst.socket_bytes);
        tokio::time::sleep(Duration::from_millis(200)).await;
    }
}
