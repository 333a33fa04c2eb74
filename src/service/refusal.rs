//! Turning a caller away.

use crate::api::{CallError, Cause};

/// Why something was turned away before it had any result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    Queue,
    Streams,
    Memory,
    Uploads,
    Connections,
    Token,
    Origin,
    Host,
}

impl Refusal {
    pub(super) const ALL: [Self; 8] = [
        Self::Queue,
        Self::Streams,
        Self::Memory,
        Self::Uploads,
        Self::Connections,
        Self::Token,
        Self::Origin,
        Self::Host,
    ];

    pub(super) fn label(self) -> &'static str {
        match self {
            Self::Queue => "queue",
            Self::Streams => "streams",
            Self::Memory => "memory",
            Self::Uploads => "uploads",
            Self::Connections => "connections",
            Self::Token => "token",
            Self::Origin => "origin",
            Self::Host => "host",
        }
    }
}

impl From<Refusal> for CallError {
    fn from(refusal: Refusal) -> Self {
        match refusal {
            Refusal::Token => Self::new(
                Cause::Token,
                "the token is missing or wrong; send the header \"authorization: Bearer TOKEN\"",
            ),
            Refusal::Origin => Self::new(
                Cause::Origin,
                "pages from that origin may not call this server; see --allow-origin",
            ),
            Refusal::Host => Self::new(
                Cause::Host,
                "this server answers browsers and MCP clients only under localhost or an IP address; \
                 to use another host name, send a valid token (--token-file) or name it in --allow-host",
            ),
            full => Self::new(
                Cause::ServerFull,
                format!("the server is full ({}); try again shortly", full.label()),
            ),
        }
    }
}
