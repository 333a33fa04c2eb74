//! Three replicas that share a directory of dictionaries, behind the haproxy that `deploy/` ships.

use std::fs;
use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;
use tilewalk::Dictionary;
use tokio::net::TcpStream;

use crate::Result;
use crate::process::{Process, free_addresses, wait_until};
use crate::questions::CHANGING_DICTIONARY;
use crate::replica::Replica;

pub struct Cluster {
    /// The balancer's.
    pub address: SocketAddr,
    _balancer: Process,
    pub replicas: Vec<Replica>,
    home: TempDir,
}

impl Cluster {
    pub async fn start(program: &Path, edition: &Dictionary) -> Result<Self> {
        let home = TempDir::new()?;
        fs::create_dir(home.path().join("dicts"))?;
        write_dictionary(home.path(), edition)?;

        let [address, backends @ ..] = free_addresses::<4>()?;
        let mut haproxy = Command::new("haproxy");
        haproxy.args(["-db", "-q", "-f", concat!(env!("CARGO_MANIFEST_DIR"), "/deploy/haproxy.cfg")]);
        haproxy.env("LISTEN", address.to_string());
        let mut replicas = Vec::new();
        for (number, backend) in (1..).zip(backends) {
            let mut command = Command::new(program);
            // Some streams are long, and left unread on purpose. A busy machine must not end them.
            command.env("TILEWALK_STALL_TIMEOUT", "10m").env("TILEWALK_WORK_LIMIT", "10m");
            replicas.push(Replica::start(command, home.path(), backend).await?);
            haproxy.env(format!("REPLICA_{number}"), backend.to_string());
        }
        let balancer = Process::start(&mut haproxy)?;
        wait_until("haproxy listens", async || Ok(TcpStream::connect(address).await.is_ok())).await?;
        Ok(Self { address, _balancer: balancer, replicas, home })
    }

    /// Replaces the changing dictionary, and waits until every replica serves the new edition.
    pub async fn publish(&self, edition: &Dictionary) -> Result {
        write_dictionary(self.home.path(), edition)?;
        let version = edition.version();
        for replica in &self.replicas {
            let has_reloaded =
                async || Ok(replica.endpoint.metric("tilewalk_dictionary_info", &version).await? > 0.0);
            wait_until("the dictionary is reloaded", has_reloaded).await?;
        }
        Ok(())
    }
}

fn write_dictionary(home: &Path, edition: &Dictionary) -> Result {
    let draft = home.join("draft");
    fs::write(&draft, edition.words().collect::<Vec<_>>().join("\n"))?;
    Ok(fs::rename(draft, home.join(format!("dicts/{CHANGING_DICTIONARY}.txt")))?)
}
