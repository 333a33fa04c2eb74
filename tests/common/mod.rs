//! Starts the real program, and talks to it as a client would.

#![allow(dead_code, reason = "each test program uses its own part")]

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

pub use clients::catalog_service_client::CatalogServiceClient;
pub use clients::solver_service_client::SolverServiceClient;
use serde::de::DeserializeOwned;
use serde_json::Value;
use tempfile::TempDir;
pub use tilewalk::api::proto;
use tonic::transport::{Channel, Endpoint};
use tonic::{Response, Status, Streaming};

#[allow(clippy::all, missing_docs, reason = "generated code")]
pub mod clients {
    include!(concat!(env!("OUT_DIR"), "/clients/tilewalk.v1.rs"));
}

/// Long enough for the slowest machine. It bounds a hang, and is no target for speed.
pub const TIMEOUT: Duration = Duration::from_secs(60);

/// The program, with none of the settings of whoever runs the tests.
pub fn program() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tilewalk"));
    for (name, _) in std::env::vars_os().filter(|(name, _)| name.to_string_lossy().starts_with("TILEWALK_")) {
        command.env_remove(name);
    }
    command.env_remove("CLICOLOR_FORCE");
    command
}

/// A directory with empty `boards` and `dicts`, to run the program in.
pub struct Home(TempDir);

impl Home {
    pub fn new() -> Self {
        let home = Self(tempfile::tempdir().unwrap());
        ["boards", "dicts"].into_iter().for_each(|name| fs::create_dir(home.path(name)).unwrap());
        home
    }

    pub fn with(files: &[(&str, &str)]) -> Self {
        let home = Self::new();
        files.iter().for_each(|(name, content)| home.write(name, content));
        home
    }

    pub fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    /// Renames the content into place.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path.with_file_name(".next"), content).unwrap();
        fs::rename(path.with_file_name(".next"), path).unwrap();
    }

    pub fn command(&self) -> Command {
        let mut command = program();
        command.current_dir(self.path("")).env("XDG_DATA_HOME", self.path("data"));
        command
    }

    pub async fn serve(&self, arguments: &[&str]) -> Server {
        self.serve_with(arguments, &[]).await
    }

    /// Returns once the server says that it is listening.
    pub async fn serve_with(&self, arguments: &[&str], environment: &[(&str, &str)]) -> Server {
        let log = tempfile::NamedTempFile::new().unwrap();
        let mut command = self.command();
        command
            .args(["serve", "--listen", "127.0.0.1:0", "--log-format", "json"])
            .args(arguments)
            .envs(environment.iter().copied());
        let child = command.stdin(Stdio::null()).stderr(log.reopen().unwrap()).spawn().unwrap();
        let mut server = Server { child, log, address: String::new() };
        eventually(async || {
            assert!(server.child.try_wait().unwrap().is_none(), "the server stopped: {}", server.log());
            !server.events("listening").is_empty()
        })
        .await;
        server.address = server.events("listening")[0]["address"].as_str().unwrap().to_owned();
        server
    }
}

/// Killed when it is dropped.
pub struct Server {
    child: Child,
    log: tempfile::NamedTempFile,
    pub address: String,
}

impl Server {
    /// A connection of its own.
    pub fn channel(&self) -> Channel {
        Endpoint::from_shared(self.url("")).unwrap().connect_lazy()
    }

    pub fn solver(&self) -> SolverServiceClient<Channel> {
        SolverServiceClient::new(self.channel())
    }

    pub fn catalog(&self) -> CatalogServiceClient<Channel> {
        CatalogServiceClient::new(self.channel())
    }

    pub fn url(&self, path: &str) -> String {
        format!("http://{}{path}", self.address)
    }

    /// All the replies of a Solve, as one.
    pub async fn solve(&self, request: Value) -> Result<proto::SolveResponse, Status> {
        let replies = all(self.solver().solve(message::<proto::SolveRequest>(request)).await).await?;
        let summary = replies.last().unwrap().summary.clone();
        assert!(summary.is_some() && replies.iter().filter(|reply| reply.summary.is_some()).count() == 1);
        Ok(proto::SolveResponse {
            words: replies.into_iter().flat_map(|reply| reply.words).collect(),
            summary,
        })
    }

    pub async fn get(&self, path: &str) -> (u16, String) {
        let response = http().get(self.url(path)).send().await.unwrap();
        (response.status().as_u16(), response.text().await.unwrap())
    }

    /// The sum of the series whose line starts with `prefix`.
    pub async fn metric(&self, prefix: &str) -> f64 {
        let (_, text) = self.get("/metrics").await;
        text.lines()
            .filter(|line| line.starts_with(prefix))
            .map(|line| line.rsplit(' ').next().unwrap().parse::<f64>().unwrap())
            .sum()
    }

    pub fn log(&self) -> String {
        fs::read_to_string(self.log.path()).unwrap()
    }

    /// The lines of the log that have this message.
    pub fn events(&self, message: &str) -> Vec<Value> {
        self.log()
            .lines()
            .filter_map(|line| serde_json::from_str::<Value>(line).ok())
            .filter(|event| event["message"] == message)
            .collect()
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    pub fn terminate(&self) {
        assert!(
            Command::new("sh").args(["-c", &format!("kill -TERM {}", self.id())]).status().unwrap().success()
        );
    }

    pub async fn exit_status(&mut self) -> ExitStatus {
        eventually(async || self.child.try_wait().unwrap().is_some()).await;
        self.child.wait().unwrap()
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        drop(self.child.kill());
        drop(self.child.wait());
    }
}

/// A client for plain HTTP on loopback.
pub fn http() -> reqwest::Client {
    #[allow(deprecated, reason = "the program's own provider")]
    drop(rustls::crypto::ring::default_provider().install_default());
    reqwest::Client::builder().no_proxy().tls_certs_only([]).timeout(TIMEOUT).build().unwrap()
}

/// A message from its JSON form.
pub fn message<M: DeserializeOwned>(json: Value) -> M {
    serde_json::from_value(json).unwrap()
}

/// Every reply of a stream that ends with OK.
pub async fn all<M>(opened: Result<Response<Streaming<M>>, Status>) -> Result<Vec<M>, Status> {
    let (mut stream, mut replies) = (opened?.into_inner(), Vec::new());
    while let Some(reply) = stream.message().await? {
        replies.push(reply);
    }
    Ok(replies)
}

#[track_caller]
pub fn eventually(mut holds: impl AsyncFnMut() -> bool) -> impl Future<Output = ()> {
    let (place, started) = (std::panic::Location::caller(), Instant::now());
    async move {
        while !holds().await {
            assert!(started.elapsed() < TIMEOUT, "the condition at {place} never held");
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    }
}

/// The bytes that wait in Linux's buffers, either way, on the connections that were made to this port.
pub fn socket_bytes(port: u16) -> usize {
    let (sockets, port) = (fs::read_to_string("/proc/net/tcp").unwrap_or_default(), format!(":{port:04X}"));
    let sockets = sockets.lines().map(|line| Vec::from_iter(line.split_whitespace()));
    let queues = sockets.filter(|fields| fields[1].ends_with(&port)).flat_map(|fields| fields[4].split(':'));
    queues.map(|bytes| usize::from_str_radix(bytes, 16).unwrap()).sum()
}
