//! `tilewalk serve`: from binding the port to the last open call.
//!
//! A request passes from [`connections`] through [`routes`] and [`access`] to [`grpc`], [`json`] or
//! [`mcp`].

mod access;
mod connections;
mod cork;
mod grpc;
mod headers;
mod health;
mod json;
mod mcp;
mod openapi;
mod options;
mod page;
mod responses;
mod routes;
mod secrets;
mod signals;
mod tls;
mod tokens;
mod uploads;

use std::io;
use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use connections::Acceptor;
use health::Health;
pub(crate) use options::ServerOptions;
use routes::Routes;
pub(crate) use secrets::Reloading;
use signals::{Signals, Stop};
pub(crate) use tls::load as load_tls;
pub(crate) use tokens::Tokens;
use tokio::net::TcpListener;

use crate::Error;
use crate::directories::container;
use crate::service::{Config, Service, StartError};

/// Serves until a signal says to stop.
pub(crate) async fn run(config: Config, options: ServerOptions) -> Result<(), StartError> {
    let (capacity, kernel) = (config.capacity, config.settings.kernel.name());
    let mut signals = Signals::listen()?;
    // Bound at once, so that a port in use is found before a long load. Callers wait in the backlog.
    let listener = bind("--listen", options.listen).await?;
    let health = Health::not_ready();
    let loaded: Arc<OnceLock<Arc<Service>>> = Arc::default();
    let metrics_source = loaded.clone();
    let probes = routes::probes(&health, move || metrics_source.get()?.render_metrics().ok());
    if let Some(address) = options.probe_listen {
        let listener = bind("--probe-listen", address).await?;
        tracing::info!(address = %listener.local_addr()?, "probes are open");
        Acceptor::new(Routes::only(probes.clone(), &options), None, &options, capacity.stall_timeout)
            .listen(listener);
    }

    let service = tokio::select! {
        service = tokio::task::spawn_blocking(|| Service::start(config)) => service.map_err(io::Error::other)??,
        _ = signals.next() => return Ok(()),
    };
    release_idle_memory()?;
    loaded.get_or_init(|| service.clone());
    if let Some(tokens) = &options.tokens {
        tokens.follow("tokens", service.clone())?;
    }
    if let Some(tls) = &options.tls {
        tls.follow("certificates", service.clone())?;
    }

    let routes = Routes::all(&service, probes, &health, &options).map_err(io::Error::other)?;
    let acceptor = Acceptor::new(routes, options.tls.clone(), &options, capacity.stall_timeout);
    let address = listener.local_addr()?;
    if options.tokens.is_none() && options.tls.is_none() && !options.listen.ip().is_loopback() {
        tracing::warn!("anyone who can reach this address can call it; see --token-file and --tls-cert");
    }
    if let Some(limit) = container::memory_limit().filter(|&limit| capacity.memory_budget >= limit) {
        tracing::warn!(limit, "--memory-budget is not below the container's limit, so calls can exceed that");
    }
    health.set_ready(true);
    acceptor.listen(listener);
    let page = format!("{}://{address}/", if options.tls.is_some() { "https" } else { "http" });
    let (threads, memory_budget) = (capacity.threads, capacity.memory_budget);
    tracing::info!(%address, %page, kernel, threads, memory_budget, "listening");

    let stop = signals.next().await;
    tracing::info!("stopping");
    health.set_ready(false);
    let stopping = async {
        // Balancers take a moment to notice. Someone at a keyboard has none to wait for.
        if stop == Stop::Terminate {
            tokio::time::sleep(options.shutdown_delay).await;
        }
        health.end_streams();
        tokio::time::timeout(options.shutdown_timeout, drain(&acceptor, &service, &options)).await
    };
    tokio::select! {
        drained = stopping => match drained {
            Ok(()) => tracing::info!("stopped"),
            Err(_) => tracing::warn!("stopped at the timeout, so some calls were cut off"),
        },
        () = signals.interrupted() => tracing::warn!("stopped at once, so any open calls were cut off"),
    }
    Ok(())
}

/// Waits for the open calls, and then for the answers that remote dictionaries still owe.
async fn drain(acceptor: &Acceptor, service: &Service, options: &ServerOptions) {
    // In time for a call that waits on a slow dictionary to send the answers that it has.
    if tokio::time::timeout(options.shutdown_timeout / 2, acceptor.drain()).await.is_err() {
        service.remotes.stop_waiting();
        acceptor.drain().await;
    }
    service.remotes.drain().await;
}

/// The allocator gives memory back only while it is being used, so what a load or a large board
/// freed would otherwise stay with an idle server.
fn release_idle_memory() -> io::Result<()> {
    let release = || {
        let heap = mimalloc::Heap::new();
        loop {
            heap.collect(true);
            std::thread::sleep(Duration::from_secs(1));
        }
    };
    std::thread::Builder::new().name("memory".to_owned()).spawn::<_, ()>(release).map(drop)
}

async fn bind(option: &str, address: SocketAddr) -> Result<TcpListener, StartError> {
    TcpListener::bind(address).await.map_err(|cause| {
        StartError::Option(Error::invalid(format!("cannot listen on {address}: {cause}")).within(option))
    })
}
