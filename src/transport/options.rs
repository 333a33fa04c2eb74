//! The settings of a server's ports and connections.

use std::net::SocketAddr;
use std::time::Duration;

use axum::http::HeaderValue;
use axum::http::uri::Authority;
use rustls::ServerConfig;

use super::secrets::Reloading;
use super::tokens::Tokens;

/// What a server needs beyond its service's settings.
pub(crate) struct ServerOptions {
    pub listen: SocketAddr,
    pub probe_listen: Option<SocketAddr>,
    pub tokens: Option<Reloading<Tokens>>,
    pub tls: Option<Reloading<ServerConfig>>,
    pub allow_origin: Vec<HeaderValue>,
    pub allow_host: Vec<Authority>,
    pub max_connections: usize,
    pub max_calls_per_connection: u32,
    pub max_connection_age: Duration,
    pub idle_timeout: Duration,
    pub shutdown_delay: Duration,
    pub shutdown_timeout: Duration,
}
