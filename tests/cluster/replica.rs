//! One running server.

use std::net::SocketAddr;
use std::path::Path;
use std::process::Command;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::process::{Process, wait_until};
use crate::{Result, ensure};

pub struct Replica {
    pub endpoint: Endpoint,
    pub process: Process,
    command: Command,
}

/// Where a server answers probes and gives its metrics, whoever started it.
#[derive(Clone, Copy)]
pub struct Endpoint {
    pub address: SocketAddr,
}

impl Replica {
    /// Serves the `dicts` directory of `home`, and returns once it is ready.
    pub async fn start(mut command: Command, home: &Path, address: SocketAddr) -> Result<Self> {
        command.current_dir(home).args(["serve", "--log-level", "warn", "--listen", &address.to_string()]);
        let replica =
            Self { endpoint: Endpoint { address }, process: Process::start(&mut command)?, command };
        replica.endpoint.wait_until_ready().await?;
        Ok(replica)
    }

    /// Stops it as Kubernetes would, then starts another at the same address.
    pub async fn restart(&mut self) -> Result {
        let status = self.process.terminate().await?;
        ensure!(status.success(), "the replica at {} stopped with {status}", self.endpoint.address);
        self.process = Process::start(&mut self.command)?;
        self.endpoint.wait_until_ready().await
    }
}

impl Endpoint {
    /// The sum of this metric's series that have `label` among their labels.
    pub async fn metric(&self, name: &str, label: &str) -> Result<f64> {
        let metrics = self.get("/metrics").await?;
        let series = metrics.lines().filter_map(|line| line.strip_prefix(name)?.rsplit_once(' '));
        series.filter(|(labels, _)| labels.contains(label)).map(|(_, value)| Ok(value.parse::<f64>()?)).sum()
    }

    /// Waits until it has answered a call, which shows that the balancer sends it some.
    pub async fn wait_until_called(&self) -> Result {
        let answered = async || Ok(self.metric("tilewalk_calls_total", r#"status="OK""#).await? > 0.0);
        wait_until("the replica gets calls", answered).await
    }

    /// Waits until its calls have given all their memory back. The scrape itself holds a little.
    pub async fn wait_until_idle(&self) -> Result {
        let is_idle = async || Ok(self.metric("tilewalk_memory_reserved_bytes", "").await? < 20_000.0);
        wait_until("the replica's calls hold no memory", is_idle).await
    }

    async fn wait_until_ready(&self) -> Result {
        wait_until("the replica is ready", async || self.get("/readyz").await.map(|_| true)).await
    }

    pub async fn get(&self, path: &str) -> Result<String> {
        let mut connection = TcpStream::connect(self.address).await?;
        connection.write_all(format!("GET {path} HTTP/1.0\r\nHost: localhost\r\n\r\n").as_bytes()).await?;
        let mut reply = String::new();
        connection.read_to_string(&mut reply).await?;
        let (head, body) = reply.split_once("\r\n\r\n").ok_or("the reply is not HTTP")?;
        ensure!(head.split(' ').nth(1) == Some("200"), "{path} answered {head}");
        Ok(body.to_owned())
    }
}
