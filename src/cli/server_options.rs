//! The options of `serve`, and the checks that they pass before anything is bound.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use axum::http::HeaderValue;
use axum::http::uri::Authority;
use reqwest::Url;
use rustls::ServerConfig;

use super::values::{duration, input_size, memory_size, positive, positive_duration};
use crate::api::Settings;
use crate::error::ensure;
use crate::service::{Capacity, MemoryPool};
use crate::transport::{self, Reloading, ServerOptions, Tokens};
use crate::{Error, Result};

#[derive(Debug, clap::Args)]
#[command(next_help_heading = "Server")]
pub(super) struct ServerArguments {
    /// Where to serve everything
    #[arg(long, env = "TILEWALK_LISTEN", value_name = "ADDRESS", default_value = "127.0.0.1:50051")]
    #[arg(value_parser = address)]
    listen: SocketAddr,
    /// A second, plain port with only health, the probes and metrics
    #[arg(long, env = "TILEWALK_PROBE_LISTEN", value_name = "ADDRESS", value_parser = address)]
    probe_listen: Option<SocketAddr>,
    /// Bearer tokens, one a line; reloaded when it changes
    #[arg(long, env = "TILEWALK_TOKEN_FILE", value_name = "FILE")]
    token_file: Option<PathBuf>,
    /// The certificate chain, as PEM; reloaded when it changes
    #[arg(long, env = "TILEWALK_TLS_CERT", value_name = "FILE")]
    tls_cert: Option<PathBuf>,
    /// Its private key, as PEM
    #[arg(long, env = "TILEWALK_TLS_KEY", value_name = "FILE")]
    tls_key: Option<PathBuf>,
    /// Admit only clients with a certificate from these authorities
    #[arg(long, env = "TILEWALK_TLS_CLIENT_CA", value_name = "FILE")]
    tls_client_ca: Option<PathBuf>,
    /// Let pages from these origins call the server, or * for any
    #[arg(long, env = "TILEWALK_ALLOW_ORIGIN", value_name = "ORIGIN", value_delimiter = ',')]
    #[arg(value_parser = origin)]
    allow_origin: Vec<HeaderValue>,
    /// Answer browsers and MCP clients under these host names, besides localhost and IP addresses
    #[arg(long, env = "TILEWALK_ALLOW_HOST", value_name = "HOST", value_delimiter = ',')]
    #[arg(value_parser = host)]
    allow_host: Vec<Authority>,
    /// Calls that may wait for a worker, in each of the two queues
    #[arg(long, env = "TILEWALK_MAX_QUEUE", value_name = "N", default_value = "64")]
    max_queue: usize,
    /// Calls that may be in the middle of sending their replies
    #[arg(long, env = "TILEWALK_MAX_STREAMS", value_name = "N", default_value = "256")]
    #[arg(value_parser = positive)]
    max_streams: usize,
    #[command(flatten)]
    memory: MemoryArgument,
    /// Open connections
    #[arg(long, env = "TILEWALK_MAX_CONNECTIONS", value_name = "N", default_value = "1000")]
    #[arg(value_parser = positive)]
    max_connections: usize,
    /// Open calls on one connection
    #[arg(long, env = "TILEWALK_MAX_CALLS_PER_CONNECTION", value_name = "N", default_value = "256")]
    #[arg(value_parser = positive)]
    max_calls_per_connection: usize,
    /// Bytes in a request, after inflating
    #[arg(long, env = "TILEWALK_MAX_REQUEST_BYTES", value_name = "SIZE", default_value_t = Settings::default().max_request_bytes)]
    #[arg(value_parser = input_size)]
    pub max_request_bytes: usize,
    /// When to ask a client to reconnect, so that new replicas get calls
    #[arg(long, env = "TILEWALK_MAX_CONNECTION_AGE", value_name = "SPAN", default_value = "5m")]
    #[arg(value_parser = positive_duration)]
    max_connection_age: Duration,
    /// How long a peer may keep the server waiting
    #[arg(long, env = "TILEWALK_STALL_TIMEOUT", value_name = "SPAN", default_value = "30s")]
    #[arg(value_parser = positive_duration)]
    stall_timeout: Duration,
    /// How long an HTTP/1.1 connection stays open between requests; keep it above your balancer's
    #[arg(long, env = "TILEWALK_IDLE_TIMEOUT", value_name = "SPAN", default_value = "620s")]
    #[arg(value_parser = positive_duration)]
    idle_timeout: Duration,
    /// How long to keep taking calls after SIGTERM, while balancers catch up
    #[arg(long, env = "TILEWALK_SHUTDOWN_DELAY", value_name = "SPAN", default_value = "2s")]
    #[arg(value_parser = duration)]
    shutdown_delay: Duration,
    /// How long open calls then have to finish
    #[arg(long, env = "TILEWALK_SHUTDOWN_TIMEOUT", value_name = "SPAN", default_value = "15s")]
    #[arg(value_parser = duration)]
    shutdown_timeout: Duration,
}

impl ServerArguments {
    /// Reads the files that the options name.
    pub fn options(&self) -> Result<ServerOptions> {
        ensure!(
            self.listen.port() == 0 || Some(self.listen) != self.probe_listen,
            "--probe-listen: it is the same address as --listen"
        );
        let tokens = self.token_file.clone().map(Tokens::load).transpose();
        Ok(ServerOptions {
            listen: self.listen,
            probe_listen: self.probe_listen,
            tokens: tokens.map_err(|error| error.within("--token-file"))?,
            tls: self.tls().map_err(|error| error.within("TLS"))?,
            allow_origin: self.allow_origin.clone(),
            allow_host: self.allow_host.clone(),
            max_connections: self.max_connections,
            max_calls_per_connection: self.max_calls_per_connection as u32,
            max_connection_age: self.max_connection_age,
            idle_timeout: self.idle_timeout,
            shutdown_delay: self.shutdown_delay,
            shutdown_timeout: self.shutdown_timeout,
        })
    }

    pub fn capacity(&self, threads: usize) -> Capacity {
        let &Self { max_queue, max_streams, stall_timeout, .. } = self;
        Capacity { threads, max_queue, max_streams, memory_budget: self.memory.budget(), stall_timeout }
    }

    fn tls(&self) -> Result<Option<Reloading<ServerConfig>>> {
        let paths: Vec<PathBuf> =
            [&self.tls_cert, &self.tls_key, &self.tls_client_ca].into_iter().flatten().cloned().collect();
        if paths.is_empty() {
            return Ok(None);
        }
        ensure!(self.tls_cert.is_some() && self.tls_key.is_some(), "it needs both --tls-cert and --tls-key");
        transport::load_tls(paths).map(Some)
    }
}

/// The one option of a server that `tilewalk mcp` has too.
#[derive(Debug, clap::Args)]
pub(super) struct MemoryArgument {
    /// Memory for all open calls together [default: 40% of the container's limit, or else 400MiB]
    #[arg(long, env = "TILEWALK_MEMORY_BUDGET", value_name = "SIZE", value_parser = memory_size)]
    memory_budget: Option<usize>,
}

impl MemoryArgument {
    pub fn budget(&self) -> usize {
        self.memory_budget.unwrap_or_else(MemoryPool::default_limit)
    }
}

fn address(text: &str) -> Result<SocketAddr> {
    let numeric =
        text.strip_prefix("localhost:").map_or_else(|| text.to_owned(), |port| format!("127.0.0.1:{port}"));
    numeric
        .parse()
        .map_err(|_| Error::invalid("it is not an address and a port, such as 127.0.0.1:50051 or [::]:50051"))
}

/// As a browser writes it, since origins are compared as text.
fn origin(text: &str) -> Result<HeaderValue> {
    let is_bare = |url: &Url| matches!(url.path(), "" | "/") && url.query().is_none() && url.has_host();
    let written = match text.trim() {
        "*" => Some("*".to_owned()),
        text => {
            ensure!(!text.contains('*'), "it has a * inside it; name each origin, or give * alone");
            Url::parse(text).ok().filter(is_bare).map(|url| url.as_str().trim_end_matches('/').to_owned())
        }
    };
    written
        .and_then(|origin| origin.try_into().ok())
        .ok_or_else(|| Error::invalid("it is not an origin, such as https://game.example"))
}

fn host(text: &str) -> Result<Authority> {
    let host = text.trim().parse().ok().filter(|_| !text.contains(['*', '@']));
    host.ok_or_else(|| Error::invalid("it is not a host name, such as words.example"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_is_read_as_kubernetes_and_people_write_it() {
        let cases =
            [("400MiB", 400 << 20), ("1.5Gi", 3 << 29), ("2 GB", 2_000_000_000), ("2000000", 2_000_000)];
        for (typed, bytes) in cases {
            assert_eq!(memory_size(typed).unwrap(), bytes, "{typed}");
        }
        for typed in ["400", "-1GiB", "40%", "MiB", "4 bits", ""] {
            assert!(memory_size(typed).is_err(), "{typed}");
        }
    }

    #[test]
    fn an_origin_is_written_as_a_browser_sends_it() {
        let cases = [
            ("HTTPS://Game.Example:443/", "https://game.example"),
            ("http://localhost:5173", "http://localhost:5173"),
            ("https://bücher.example", "https://xn--bcher-kva.example"),
            ("capacitor://localhost", "capacitor://localhost"),
        ];
        for (typed, sent) in cases {
            assert_eq!(origin(typed).unwrap(), sent);
        }
        for typed in ["game.example", "localhost:5173", "https://*.game.example", "https://game.example/play"]
        {
            assert!(origin(typed).is_err(), "{typed}");
        }
    }
}
