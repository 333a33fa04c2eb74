//! Everything on the one port, and what guards each part.

use std::sync::Arc;

use axum::Router;
use axum::extract::Request;
use axum::http::{self, HeaderMap, HeaderName, HeaderValue, StatusCode, Version, header};
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{MethodFilter, any, get, on, post};
use tonic_health::pb::health_server::HealthServer;
use tonic_web::GrpcWebLayer;
use tower::{Layer, Service as _};

use super::access::Access;
use super::health::{Health, end_at_deadline};
use super::mcp::McpEndpoint;
use super::responses::{Exchange, Outgoing};
use super::{ServerOptions, grpc, headers, json, openapi, page};
use crate::api::{CallError, Cause, METHODS, Method, Route, proto};
use crate::error::quote;
use crate::service::{CallContext, Caller, MemoryPool, Refusal, Service};

const GRPC_ACCEPT_ENCODING: HeaderName = HeaderName::from_static("grpc-accept-encoding");
/// A request for health or reflection holds no more than a name.
const MAX_NAME_REQUEST_BYTES: usize = 2 << 10;
/// The probe port has a budget of its own, so that it answers however full the main port is.
const PROBE_PORT_MEMORY: usize = 16 << 20;

/// What one port serves.
pub(super) struct Routes {
    router: Router,
    memory: Arc<MemoryPool>,
    /// The probe port has none, as it opens before there is a service.
    calls: Option<Arc<Calls>>,
}

impl Routes {
    pub fn only(probes: Router, options: &ServerOptions) -> Self {
        Self {
            router: guarded(probes, &Access::new(None, options), Access::check_host).fallback(no_such_route),
            memory: MemoryPool::new(PROBE_PORT_MEMORY),
            calls: None,
        }
    }

    pub fn all(
        service: &Arc<Service>,
        probes: Router,
        health: &Health,
        options: &ServerOptions,
    ) -> Result<Self, tonic_reflection::server::Error> {
        let access = Access::new(Some(service), options);
        let calls = Calls::new(service, &access);
        let guarded = |routes, check| guarded(routes, &access, check);
        let mcp = McpEndpoint::new(service);
        let mcp = async move |request| {
            mcp.clone().serve(request).await.unwrap_or_else(|error| json::failure(&error))
        };

        let mut router =
            with_grpc_web(calls.grpc_routes().merge(guarded(reflection(health)?, Access::check_grpc)))
                .merge(guarded(calls.json_routes(), Access::check_json))
                .merge(guarded(Router::new().route("/mcp", any(mcp)), Access::check_mcp))
                .merge(guarded(probes.merge(openapi::routes()), Access::check_host))
                .merge(guarded(page::routes(), Access::check_page))
                .fallback(no_such_route);
        // Outside the guards, since a preflight has no token.
        if let Some(cors) = access.cors() {
            router = router.layer(cors);
        }
        Ok(Self { router, memory: service.memory.clone(), calls: Some(calls) })
    }

    pub fn service(&self) -> Option<&Arc<Service>> {
        self.calls.as_ref().map(|calls| &calls.service)
    }

    /// An error resets the stream, or over HTTP/1 closes the connection.
    pub async fn respond(&self, request: Request) -> Result<Response<Outgoing>, h2::Error> {
        if self.memory.is_overdrawn() {
            if let Some(service) = self.service() {
                service.refuse(Refusal::Memory);
            }
            return Err(h2::Reason::REFUSED_STREAM.into());
        }
        let exchange = Exchange::new(&self.memory, request.headers());
        let is_grpc = headers::is_grpc(request.headers());
        let mut response = match (&self.calls, plain_grpc_method(&request)) {
            (Some(calls), Some(method)) => calls.grpc(method, request).await,
            _ => self.router.clone().call(request).await.unwrap_or_else(|never| match never {}),
        };
        if is_grpc {
            response.headers_mut().insert(GRPC_ACCEPT_ENCODING, HeaderValue::from_static("gzip,identity"));
        }
        Ok(response.map(|body| exchange.send(body)))
    }
}

/// A gRPC call that no browser made needs none of the router's layers, and is quicker without them.
fn plain_grpc_method(request: &Request) -> Option<&'static Method> {
    let is_plain = request.version() == Version::HTTP_2
        && request.method() == http::Method::POST
        && request.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind == "application/grpc")
        && !request.headers().contains_key(header::ORIGIN);
    Method::named(request.uri().path()).filter(|_| is_plain)
}

/// Serves the methods of the API.
struct Calls {
    service: Arc<Service>,
    access: Arc<Access>,
}

impl Calls {
    fn new(service: &Arc<Service>, access: &Arc<Access>) -> Arc<Self> {
        Arc::new(Self { service: service.clone(), access: access.clone() })
    }

    fn grpc_routes(self: &Arc<Self>) -> Router {
        METHODS.iter().fold(Router::new(), |routes, method| {
            let calls = self.clone();
            let serve = move |request| async move { calls.grpc(method, request).await };
            routes.route(&format!("/{}/{}", method.service, method.name), post(serve))
        })
    }

    fn json_routes(self: &Arc<Self>) -> Router {
        let routes = METHODS.iter().fold(Router::new(), |routes, method| {
            let calls = self.clone();
            let serve = move |request| async move { calls.json(method, request).await };
            match method.route {
                Route::Get(path) => routes.route(path, on(MethodFilter::GET, serve)),
                Route::Post(path) => routes.route(path, on(MethodFilter::POST, serve)),
            }
        });
        routes.method_not_allowed_fallback(async |method: http::Method| {
            let message = format!(
                "this route does not take {}; calls are POST, and listings are GET",
                quote(method.as_str())
            );
            json::failure(&CallError::new(Cause::NoSuchMethod, message))
        })
    }

    async fn grpc(&self, method: &'static Method, request: Request) -> Response {
        match self.access.check_grpc(&request).and_then(|()| self.begin(method, request.headers())) {
            Ok(context) => grpc::serve(context, request).await,
            Err(error) => grpc::failure(error),
        }
    }

    async fn json(&self, method: &'static Method, request: Request) -> Response {
        match self.begin(method, request.headers()) {
            Ok(context) => json::serve(context, request).await,
            Err(error) => json::failure(&error),
        }
    }

    fn begin(&self, method: &'static Method, headers: &HeaderMap) -> Result<Arc<CallContext>, CallError> {
        let begin = |caller| CallContext::begin(&self.service, method, caller);
        headers::caller(headers).map(begin).map_err(|error| begin(Caller::default()).fail(error))
    }
}

/// Health and the probes, which need no token.
pub(super) fn probes(
    health: &Health,
    metrics: impl Fn() -> Option<String> + Clone + Send + Sync + 'static,
) -> Router {
    const OPEN_METRICS: &str = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    let checks = HealthServer::new(health.clone()).max_decoding_message_size(MAX_NAME_REQUEST_BYTES);
    let checks = checks.accept_compressed(tonic::codec::CompressionEncoding::Gzip);
    let health = health.clone();
    let readiness = async move || match health.is_ready() {
        true => (StatusCode::OK, "ready\n"),
        false => (StatusCode::SERVICE_UNAVAILABLE, "not ready\n"),
    };
    let metrics = async move || match metrics() {
        Some(text) => Ok(([(header::CONTENT_TYPE, OPEN_METRICS)], text)),
        None => Err(StatusCode::SERVICE_UNAVAILABLE),
    };
    let checks = Router::new().route_service("/grpc.health.v1.Health/{*method}", checks);
    with_grpc_web(checks.route_layer(middleware::from_fn(end_at_deadline)))
        .route("/livez", get(async || "live\n"))
        .route("/readyz", get(readiness))
        .route("/metrics", get(metrics))
}

fn reflection(health: &Health) -> Result<Router, tonic_reflection::server::Error> {
    const GZIP: tonic::codec::CompressionEncoding = tonic::codec::CompressionEncoding::Gzip;
    let builder = || {
        tonic_reflection::server::Builder::configure()
            .register_encoded_file_descriptor_set(proto::DESCRIPTORS)
            .register_encoded_file_descriptor_set(tonic_health::pb::FILE_DESCRIPTOR_SET)
    };
    let v1 = builder().build_v1()?.max_decoding_message_size(MAX_NAME_REQUEST_BYTES).accept_compressed(GZIP);
    let alpha =
        builder().build_v1alpha()?.max_decoding_message_size(MAX_NAME_REQUEST_BYTES).accept_compressed(GZIP);
    let health = health.clone();
    let ending = tower::util::MapRequestLayer::new(move |request| health.ending_at_shutdown(request));
    Ok(Router::new()
        .route_service("/grpc.reflection.v1.ServerReflection/{*method}", ending.layer(v1))
        .route_service("/grpc.reflection.v1alpha.ServerReflection/{*method}", ending.layer(alpha))
        .route_layer(middleware::from_fn(end_at_deadline)))
}

/// Serves gRPC routes as gRPC-Web too, and refuses any other content type.
fn with_grpc_web(routes: Router) -> Router {
    let require_grpc = async |request: Request, next: Next| {
        if headers::is_grpc(request.headers()) {
            return next.run(request).await;
        }
        let message = "this route takes application/grpc or application/grpc-web; JSON routes are under /v1";
        json::failure(&CallError::new(Cause::ContentType, message))
    };
    routes.route_layer(GrpcWebLayer::new()).route_layer(middleware::from_fn(require_grpc))
}

fn guarded(
    routes: Router,
    access: &Arc<Access>,
    check: fn(&Access, &Request) -> Result<(), CallError>,
) -> Router {
    let access = access.clone();
    routes.route_layer(middleware::from_fn(move |request: Request, next: Next| {
        let refusal = check(&access, &request).err().map(|error| failure(request.headers(), error));
        async move {
            match refusal {
                Some(refusal) => refusal,
                None => next.run(request).await,
            }
        }
    }))
}

async fn no_such_route(request: Request) -> Response {
    let cause = if headers::is_grpc(request.headers()) { Cause::NoSuchMethod } else { Cause::NoSuchRoute };
    failure(
        request.headers(),
        CallError::new(cause, format!("there is nothing at {}", quote(request.uri().path()))),
    )
}

/// An error in the form that the request's content type calls for.
fn failure(request: &HeaderMap, error: CallError) -> Response {
    if !headers::is_grpc(request) {
        return json::failure(&error);
    }
    let mut response = grpc::failure(error);
    response.headers_mut().insert(header::CONTENT_TYPE, request[header::CONTENT_TYPE].clone());
    response
}
