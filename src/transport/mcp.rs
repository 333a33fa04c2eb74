//! MCP over HTTP, with no sessions, so that any replica can answer any request.

use std::convert::Infallible;
use std::sync::Arc;

use axum::body::Body;
use axum::extract::Request;
use axum::response::Response;
use futures_util::FutureExt;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tower::ServiceExt;

use super::headers;
use super::uploads::Upload;
use crate::api::json::JsonCounts;
use crate::api::{CallError, Input};
use crate::mcp::McpServer;
use crate::service::{Reservation, Service, before};

#[derive(Clone)]
pub(super) struct McpEndpoint {
    service: Arc<Service>,
    transport: StreamableHttpService<McpServer, NeverSessionManager>,
}

impl McpEndpoint {
    pub fn new(service: &Arc<Service>) -> Self {
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(service.max_request_bytes())
            // `Access` checks them, as it does for the other routes.
            .disable_allowed_hosts();
        let tools = McpServer(service.clone());
        let transport = StreamableHttpService::new(move || Ok(tools.clone()), Arc::default(), config);
        Self { service: service.clone(), transport }
    }

    pub async fn serve(self, request: Request) -> Result<Response, CallError> {
        let (service, (mut head, body)) = (self.service.clone(), request.into_parts());
        let caller = headers::caller(&head.headers)?;
        let deadline = caller.deadline;
        head.extensions.insert(caller);
        let mut input = before(deadline, Upload::read_json(&service, &head.headers, body)).await??;
        let (mut memory, weight) = (service.memory.charge(0), input.weight());
        service.reserve(&mut memory, input.bytes.len(), weight)?;

        let parse = move || {
            self.admit(&mut input, &mut memory)?;
            let mut responding =
                Box::pin(self.transport.oneshot(Request::from_parts(head, Body::from(input.bytes))));
            // The transport parses the body when it is first polled, so that is done here, on a worker.
            Ok((responding.as_mut().now_or_never(), responding, memory))
        };
        let (early, responding, _memory) = service.run(weight, deadline, parse).await?;
        let Ok::<_, Infallible>(response) = match early {
            Some(response) => response,
            None => responding.await,
        };
        Ok(response.map(Body::new))
    }

    /// The transport builds several trees of the whole body, at up to a kilobyte for each value. So
    /// the values are counted first, against what the largest legal call has.
    fn admit(&self, input: &mut Input, memory: &mut Reservation) -> Result<(), CallError> {
        let service = &self.service;
        if input.is_gzip {
            let max_bytes = service.max_request_bytes();
            service.reserve(memory, input.bytes_to_inflate(max_bytes), input.weight())?;
            input.inflate(max_bytes)?;
        }
        let (counts, words) = (JsonCounts::of(&input.bytes), service.engine().settings.max_checked_words);
        let most = words.saturating_add(1000);
        if counts.strings_and_containers / 8 > most || counts.commas / 32 > most {
            let message = format!("the request has too many values; a tool takes at most {words} words");
            return Err(CallError::invalid(message));
        }
        let bytes =
            (64 << 10) + 8 * input.bytes.len() + 1024 * counts.strings_and_containers + 128 * counts.commas;
        service.reserve(memory, bytes, input.weight())
    }
}
