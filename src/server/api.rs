//! The methods of the API, each as a gRPC route and a JSON route to the same call.

use std::sync::Arc;
use std::time::Instant;

use axum::Router;
use axum::extract::rejection::PathRejection;
use axum::extract::{Path, Request};
use axum::response::Response;
use axum::routing::{get, post};
use serde::de::DeserializeOwned;
use tonic::Status;

use super::json::Shape;
use super::upload::Uploads;
use super::{grpc, headers, json};
use crate::engine::{self, Call, Reply};
use crate::proto;
use crate::service::{Input, Opened, Service, before};

pub(super) const SOLVER: &str = "tilewalk.v1.SolverService";
pub(super) const CATALOG: &str = "tilewalk.v1.CatalogService";

pub(super) struct Api {
    pub grpc: Router,
    pub json: Router,
    uploads: Arc<Uploads>,
}

/// How a method is reached as JSON.
enum Route {
    Post(&'static str, Shape),
    Get(&'static str),
    /// Its request is in its path, so it has a handler of its own.
    Elsewhere,
}

/// Opens a call.
trait Open<Q, R>:
    Fn(Arc<Service>, Input<Q>, Option<Instant>) -> Self::Opening + Copy + Send + Sync + 'static
{
    type Opening: Future<Output = Opened<R>> + Send;
}

impl<Q, R, O, F> Open<Q, R> for O
where
    O: Fn(Arc<Service>, Input<Q>, Option<Instant>) -> F + Copy + Send + Sync + 'static,
    F: Future<Output = Opened<R>> + Send,
{
    type Opening = F;
}

impl Api {
    pub fn new(uploads: Arc<Uploads>) -> Self {
        let shared = uploads.clone();
        let json = Router::new()
            .route("/v1/boards/{name}", get(move |name, request| get_board(shared, name, request)));
        Self { grpc: Router::new(), json, uploads }
            .call::<engine::Solve>(SOLVER, Route::Post("/v1/solve", Shape::Stream))
            .call::<engine::FindPaths>(SOLVER, Route::Post("/v1/find-paths", Shape::Stream))
            .call::<engine::CheckBoggleable>(SOLVER, Route::Post("/v1/check-boggleable", Shape::Stream))
            .call::<engine::ScoreBoards>(SOLVER, Route::Post("/v1/score-boards", Shape::Stream))
            .call::<engine::GenerateBoard>(SOLVER, Route::Post("/v1/generate-board", Shape::Stream))
            .method(
                SOLVER,
                engine::CheckWords::METHOD,
                Route::Post("/v1/check-words", Shape::Unary),
                Service::check_words,
            )
            .call::<engine::ListBoards>(CATALOG, Route::Get("/v1/boards"))
            .call::<engine::GetBoard>(CATALOG, Route::Elsewhere)
            .call::<engine::ListDictionaries>(CATALOG, Route::Get("/v1/dictionaries"))
            .method(
                CATALOG,
                "ListKnownWords",
                Route::Post("/v1/list-known-words", Shape::Stream),
                Service::known_words,
            )
    }

    fn call<C: Call<Reply: Reply>>(self, service: &str, route: Route) -> Self {
        self.method(service, C::METHOD, route, Service::call::<C>)
    }

    fn method<Q, R>(self, service: &str, method: &'static str, route: Route, open: impl Open<Q, R>) -> Self
    where
        Q: prost::Message + DeserializeOwned + Default + 'static,
        R: Reply,
    {
        let uploads = self.uploads.clone();
        let over_grpc = move |request: Request| async move {
            grpc::respond(receive(&uploads, method, request, grpc::read, open).await)
        };
        let over_json = |shape| {
            let uploads = self.uploads.clone();
            move |request: Request| async move {
                json::respond(receive(&uploads, method, request, json::read, open).await, shape)
            }
        };
        let json = match route {
            Route::Post(path, shape) => self.json.route(path, post(over_json(shape))),
            Route::Get(path) => self.json.route(path, get(over_json(Shape::Unary))),
            Route::Elsewhere => self.json,
        };
        Self {
            grpc: self.grpc.route(&format!("/{service}/{method}"), post(over_grpc)),
            json,
            uploads: self.uploads,
        }
    }
}

/// Reads a request and opens its call. The deadline and the metrics cover both.
async fn receive<Q, R, Reading: Future<Output = Result<Input<Q>, Status>>>(
    uploads: &Arc<Uploads>,
    method: &'static str,
    request: Request,
    read: impl FnOnce(Request, usize) -> Reading,
    open: impl Open<Q, R>,
) -> Opened<R> {
    let traceparent = headers::traceparent(request.headers());
    let opening = async {
        let deadline = headers::deadline(request.headers())?;
        let reading = read(request.map(|body| uploads.watch(body)), uploads.max_request_bytes);
        let input = before(deadline, reading).await??;
        open(uploads.service.clone(), input, deadline).await
    };
    uploads.service.observe(method, traceparent, opening).await
}

async fn get_board(
    uploads: Arc<Uploads>,
    name: Result<Path<String>, PathRejection>,
    request: Request,
) -> Response {
    let read = async |_, _| match name {
        Ok(Path(name)) => Ok(Input::Message(proto::GetBoardRequest { name })),
        Err(_) => Err(Status::invalid_argument("name: it is not UTF-8")),
    };
    let open = Service::call::<engine::GetBoard>;
    json::respond(receive(&uploads, engine::GetBoard::METHOD, request, read, open).await, Shape::Unary)
}
