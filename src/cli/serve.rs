//! `tilewalk serve` and `tilewalk mcp`: the commands that keep running.

use std::time::Duration;

use rmcp::ServiceExt;
use tracing::level_filters::LevelFilter;

use super::Failure;
use super::logging::{self, LogFormat};
use super::options::Common;
use super::server_options::{MemoryArgument, ServerArguments};
use crate::directories::Pick;
use crate::mcp::McpServer;
use crate::service::{Capacity, Service};
use crate::transport;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilewalk serve
  tilewalk serve --listen 0.0.0.0:50051 --token-file tokens --dicts /srv/words --log-format json")]
pub(super) struct Serve {
    #[command(flatten)]
    server: ServerArguments,
    /// How to write each line of the log
    #[arg(long, env = "TILEWALK_LOG_FORMAT", value_name = "FORMAT", default_value = "text")]
    log_format: LogFormat,
    /// off, error, warn, info, or debug, which logs every call
    #[arg(long, env = "TILEWALK_LOG_LEVEL", value_name = "LEVEL", default_value = "info")]
    log_level: LevelFilter,
    #[command(flatten)]
    common: Common,
}

impl Serve {
    pub fn run(self) -> Result<(), Failure> {
        let (options, mut setup) = (self.server.options()?, self.common.setup()?);
        setup.settings.max_request_bytes = self.server.max_request_bytes;
        let capacity = self.server.capacity(setup.threads);
        if let Pick::Name(name) = &setup.sources.default_dictionary {
            setup.directories().loader.check_dictionary_name(name).map_err(|error| error.within("--dict"))?;
        }
        logging::start(self.log_level, self.log_format);
        block_on(capacity.threads, async {
            Ok(transport::run(setup.service_config(capacity), options).await?)
        })
    }
}

#[derive(Debug, clap::Args)]
#[command(after_help = "In a client's configuration:
  {\"mcpServers\": {\"tilewalk\": {\"command\": \"tilewalk\", \"args\": [\"mcp\"]}}}")]
pub(super) struct Mcp {
    #[command(flatten)]
    memory: MemoryArgument,
    #[command(flatten)]
    common: Common,
}

impl Mcp {
    pub fn run(self) -> Result<(), Failure> {
        let setup = self.common.setup()?;
        logging::warnings_only();
        // There is one client, and its replies are read as fast as they are made.
        let capacity = Capacity {
            threads: setup.threads,
            max_queue: 256,
            max_streams: 256,
            memory_budget: self.memory.budget(),
            stall_timeout: Duration::from_secs(30),
        };
        let service = Service::start(setup.service_config(capacity))?;
        block_on(1, async {
            let session = McpServer(service.clone())
                .serve(rmcp::transport::stdio())
                .await
                .map_err(|cause| Failure::bad_input(format_args!("no MCP session began: {cause}")))?;
            session.waiting().await.map_err(Failure::system)?;
            service.remotes.stop_waiting();
            service.remotes.drain().await;
            Ok(())
        })
    }
}

fn block_on(threads: usize, main: impl Future<Output = Result<(), Failure>>) -> Result<(), Failure> {
    let runtime = tokio::runtime::Builder::new_multi_thread().worker_threads(threads).enable_all().build()?;
    let outcome = runtime.block_on(main);
    // Dropping it would wait for searches whose callers are gone.
    runtime.shutdown_background();
    outcome
}
