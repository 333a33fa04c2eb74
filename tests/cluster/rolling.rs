//! The proof that restarts and reloads are invisible to callers.

use std::path::Path;
use std::time::Instant;

use crate::cluster::Cluster;
use crate::load::Load;
use crate::{Result, questions};

pub async fn prove(program: &Path, calls: u64) -> Result {
    let editions = questions::editions()?;
    let mut cluster = Cluster::start(program, &editions[0]).await?;
    let load = Load::new(cluster.address, 4, questions::everyday_mix(&editions)?).await?;

    let (start, replicas, mut restarts) = (Instant::now(), cluster.replicas.len(), 0);
    let rolling = async {
        while restarts < replicas || load.asked() < calls {
            cluster.publish(&editions[(restarts + 1) % editions.len()]).await?;
            let replica = &mut cluster.replicas[restarts % replicas];
            replica.restart().await?;
            replica.endpoint.wait_until_called().await?;
            restarts += 1;
        }
        Ok(())
    };
    let outcomes = load.during(16, rolling).await?;

    println!("{restarts} restarts and as many changes of dictionary in {:.0?}", start.elapsed());
    println!("{outcomes}");
    println!(
        "latency: median {:.1?}, 99th percentile {:.1?}",
        outcomes.percentile(50),
        outcomes.percentile(99)
    );
    outcomes.ensure_right_or(&[])
}
