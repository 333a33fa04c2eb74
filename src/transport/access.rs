//! Who may call: tokens, and the origins and host names that browsers' requests may have.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::Request;
use axum::http::uri::Authority;
use axum::http::{HeaderName, HeaderValue, Method, header};
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::{Reloading, ServerOptions, Tokens, headers};
use crate::api::CallError;
use crate::service::{Refusal, Service};

pub(super) struct Access {
    /// Counts the refusals. The probe port has none.
    service: Option<Arc<Service>>,
    tokens: Option<Reloading<Tokens>>,
    origins: Vec<HeaderValue>,
    hosts: Vec<Authority>,
}

impl Access {
    pub fn new(service: Option<&Arc<Service>>, options: &ServerOptions) -> Arc<Self> {
        Arc::new(Self {
            service: service.cloned(),
            tokens: options.tokens.clone(),
            origins: options.allow_origin.clone(),
            hosts: options.allow_host.clone(),
        })
    }

    /// A site can point its own name at this server, and its pages are then of the same origin, so
    /// only the host name gives them away.
    pub fn check_host(&self, request: &Request) -> Result<(), CallError> {
        self.require(!is_from_browser(request) || self.allows_host(request), Refusal::Host)
    }

    /// With tokens, the page's files are served under any name, so that the page can ask for one.
    pub fn check_page(&self, request: &Request) -> Result<(), CallError> {
        if self.tokens.is_some() { Ok(()) } else { self.check_host(request) }
    }

    pub fn check_json(&self, request: &Request) -> Result<(), CallError> {
        self.require(self.allows_origin(request), Refusal::Origin)?;
        self.require(self.tokens.is_none() || self.has_token(request), Refusal::Token)?;
        self.check_host(request)
    }

    /// With no tokens, CORS alone serves: a page cannot send gRPC's content types to another origin
    /// without asking first.
    pub fn check_grpc(&self, request: &Request) -> Result<(), CallError> {
        if self.tokens.is_some() { self.check_json(request) } else { self.check_host(request) }
    }

    /// The host name is checked for every client, as MCP's specification asks.
    pub fn check_mcp(&self, request: &Request) -> Result<(), CallError> {
        self.check_json(request)?;
        self.require(self.allows_host(request), Refusal::Host)
    }

    /// `None` if no other origin is allowed.
    pub fn cors(&self) -> Option<CorsLayer> {
        const EXPOSED: [&str; 5] = [
            "grpc-status",
            "grpc-message",
            "grpc-status-details-bin",
            "grpc-retry-pushback-ms",
            "retry-after",
        ];
        let origins = match &self.origins[..] {
            [] => return None,
            origins if origins.iter().any(|origin| origin == "*") => AllowOrigin::any(),
            origins => AllowOrigin::list(origins.iter().cloned()),
        };
        let cors = CorsLayer::new()
            .allow_origin(origins)
            .allow_methods([Method::GET, Method::POST])
            .allow_headers(AllowHeaders::mirror_request())
            .expose_headers(EXPOSED.map(HeaderName::from_static))
            .max_age(Duration::from_secs(600));
        Some(cors)
    }

    fn require(&self, holds: bool, otherwise: Refusal) -> Result<(), CallError> {
        match &self.service {
            _ if holds => Ok(()),
            Some(service) => Err(service.refuse(otherwise)),
            None => Err(otherwise.into()),
        }
    }

    /// CORS only hides the answer from another site's page. This stops the call itself.
    fn allows_origin(&self, request: &Request) -> bool {
        let Some(origin) = request.headers().get(header::ORIGIN) else { return true };
        let origin_host =
            origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
        // The browser's own word holds even behind a proxy that changes the host.
        headers::text(request.headers(), "sec-fetch-site") == Some("same-origin")
            || (origin_host.is_some() && origin_host == host(request))
            || self.origins.iter().any(|allowed| allowed == origin || allowed == "*")
    }

    fn has_token(&self, request: &Request) -> bool {
        let authorization = headers::text(request.headers(), "authorization");
        self.tokens.as_ref().is_some_and(|tokens| tokens.current().admit(authorization))
    }

    /// No other site can have `localhost` or an address as its name, or know a token.
    fn allows_host(&self, request: &Request) -> bool {
        let is_allowed = |asked: Authority| {
            let is_named = |name: &str| asked.host().eq_ignore_ascii_case(name);
            is_named("localhost")
                || asked.host().trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
                || self.hosts.iter().any(|allowed| {
                    // A name with no port holds for every port.
                    is_named(allowed.host())
                        && allowed.port_u16().is_none_or(|port| asked.port_u16() == Some(port))
                })
        };
        host(request).and_then(|host| host.parse().ok()).is_some_and(is_allowed) || self.has_token(request)
    }
}

/// A browser's POST always has `Origin`. Its GET over plain HTTP may have none of the three headers,
/// but every browser's `User-Agent` says "Gecko".
fn is_from_browser(request: &Request) -> bool {
    let headers = request.headers();
    ["origin", "referer", "sec-fetch-site"].iter().any(|name| headers.contains_key(*name))
        || (request.method().is_safe()
            && headers::text(headers, "user-agent").is_some_and(|agent| agent.contains("Gecko")))
}

fn host(request: &Request) -> Option<&str> {
    request.uri().authority().map(Authority::as_str).or(headers::text(request.headers(), "host"))
}
