//! Everything on the one port, and what guards it.

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::{HeaderMap, HeaderName, HeaderValue, Method, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use tonic::Status;
use tonic_web::GrpcWebLayer;
use tower_http::cors::{AllowOrigin, CorsLayer};

use super::api::Api;
use super::health::Health;
use super::secrets::Reloading;
use super::tokens::Tokens;
use super::upload::{self, Uploads};
use super::{Options, headers, json, page};
use crate::service::{Refusal, Service};
use crate::{mcp, proto};

/// Health and the probes, which need no token.
pub(super) fn probes(
    health: &Health,
    metrics: impl Fn() -> Option<String> + Clone + Send + Sync + 'static,
) -> Router {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let readiness = health.clone();
    Router::new()
        .route_service("/grpc.health.v1.Health/{*method}", health.service())
        .route_layer(GrpcWebLayer::new())
        .route("/livez", get(async || "live\n"))
        .route(
            "/readyz",
            get(async move || {
                if readiness.is_ready() {
                    (StatusCode::OK, "ready\n")
                } else {
                    (StatusCode::SERVICE_UNAVAILABLE, "not ready\n")
                }
            }),
        )
        .route(
            "/metrics",
            get(async move || {
                metrics()
                    .map(|text| ([(header::CONTENT_TYPE, OPEN_METRICS)], text))
                    .ok_or(StatusCode::SERVICE_UNAVAILABLE)
            }),
        )
}

pub(super) fn all(
    service: &Arc<Service>,
    probes: Router,
    tokens: Option<Reloading<Tokens>>,
    options: &Options,
) -> Result<Router, tonic_reflection::server::Error> {
    let uploads = Uploads::new(service.clone(), options.max_request_bytes, options.stall_timeout);
    let Api { grpc, json, .. } = Api::new(uploads.clone());
    let reflection = || {
        let builder = tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(proto::DESCRIPTORS);
        builder.register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let grpc = grpc
        .route_service("/grpc.reflection.v1.ServerReflection/{*method}", reflection().build_v1()?)
        .route_service("/grpc.reflection.v1alpha.ServerReflection/{*method}", reflection().build_v1alpha()?);
    let plain =
        json.merge(mcp_over_http(uploads, options)).method_not_allowed_fallback(async |method: Method| {
            json::failure(&Status::unimplemented(format!(
                "this route does not take {}; calls are POST, and listings are GET",
                crate::error::quote(method.as_str())
            )))
        });

    let guard = Arc::new(Guard { service: service.clone(), tokens, origins: options.allow_origin.clone() });
    let guarded = |routes: Router| {
        let guard = guard.clone();
        routes.route_layer(middleware::from_fn(move |request, next| guard.clone().admit(request, next)))
    };
    // A browser cannot send gRPC's content types to another origin without asking first.
    let grpc = if guard.tokens.is_some() { guarded(grpc) } else { grpc };
    let routes = grpc
        .route_layer(GrpcWebLayer::new())
        .merge(guarded(plain))
        .merge(probes)
        .merge(page::routes())
        .fallback(no_such_route);
    Ok(if options.allow_origin.is_empty() { routes } else { routes.layer(cors(&options.allow_origin)) })
}

pub(super) async fn no_such_route(request: Request) -> Response {
    let message = format!("there is nothing at {}", crate::error::quote(request.uri().path()));
    let status = if headers::is_grpc(request.headers()) {
        Status::unimplemented(message)
    } else {
        Status::not_found(message)
    };
    failure(request.headers(), status)
}

fn failure(headers: &HeaderMap, status: Status) -> Response {
    if headers::is_grpc(headers) {
        status.into_http::<axum::body::Body>().into_response()
    } else {
        json::failure(&status)
    }
}

/// With no sessions, so that any replica can answer any request.
fn mcp_over_http(uploads: Arc<Uploads>, options: &Options) -> Router {
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(options.max_request_bytes);
    // The default admits loopback names only, which stops DNS rebinding on a desktop. Anywhere
    // else the server cannot know its own names.
    let config = match &options.allow_host[..] {
        [] if options.listen.ip().is_loopback() => config,
        [] => config.disable_allowed_hosts(),
        hosts => {
            let hosts: Vec<String> = config.allowed_hosts.iter().chain(hosts).cloned().collect();
            config.with_allowed_hosts(hosts)
        }
    };
    let tools = mcp::Tools::new(uploads.service.clone());
    let transport = StreamableHttpService::new(
        move || Ok(tools.clone()),
        Arc::new(NeverSessionManager::default()),
        config,
    );
    // Read here, because the transport answers any fault in a body with a 500.
    let receive = move |request: Request, next: Next| {
        let (head, body) = request.into_parts();
        let reading = upload::collect(uploads.watch(body), uploads.max_request_bytes);
        async move {
            match reading.await {
                Ok(bytes) => next.run(Request::from_parts(head, bytes.into())).await,
                Err(status) => json::failure(&status),
            }
        }
    };
    Router::new().route_service("/mcp", transport).route_layer(middleware::from_fn(receive))
}

struct Guard {
    service: Arc<Service>,
    tokens: Option<Reloading<Tokens>>,
    origins: Vec<HeaderValue>,
}

impl Guard {
    async fn admit(self: Arc<Self>, request: Request, next: Next) -> Response {
        let authorization = headers::text(request.headers(), "authorization");
        let refusal = match &self.tokens {
            _ if !self.admits_origin(&request) => Refusal::Origin,
            Some(tokens) if !tokens.current().admit(authorization) => Refusal::Token,
            _ => return next.run(request).await,
        };
        failure(request.headers(), self.service.refuse(refusal))
    }

    /// CORS only hides the answer from another site's page. This stops the call itself.
    fn admits_origin(&self, request: &Request) -> bool {
        let Some(origin) = request.headers().get(header::ORIGIN) else { return true };
        let host = request
            .uri()
            .authority()
            .map(|authority| authority.as_str())
            .or(headers::text(request.headers(), "host"));
        let origin_host =
            origin.to_str().ok().and_then(|origin| origin.split_once("://")).map(|(_, host)| host);
        // The browser's own word holds even behind a proxy that changes the host.
        headers::text(request.headers(), "sec-fetch-site") == Some("same-origin")
            || (origin_host.is_some() && origin_host == host)
            || self.origins.iter().any(|allowed| allowed == origin || allowed == "*")
    }
}

fn cors(origins: &[HeaderValue]) -> CorsLayer {
    let origins = if origins.iter().any(|origin| origin == "*") {
        AllowOrigin::any()
    } else {
        AllowOrigin::list(origins.iter().cloned())
    };
    CorsLayer::new()
        .allow_origin(origins)
        .allow_methods([Method::GET, Method::POST])
        .allow_headers(tower_http::cors::AllowHeaders::mirror_request())
        .expose_headers(["grpc-status", "grpc-message"].map(HeaderName::from_static))
        .max_age(std::time::Duration::from_secs(600))
}
