//! Whether this replica wants calls, for gRPC's health service and for `/readyz` alike.

use axum::body::{Body, HttpBody};
use axum::extract::Request;
use axum::http::HeaderMap;
use axum::middleware::Next;
use futures_util::StreamExt;
use futures_util::stream::{self, BoxStream};
use http_body_util::{BodyExt, StreamBody};
use hyper::body::Frame;
use tokio::sync::watch;
use tokio_util::sync::CancellationToken;
use tonic::{Response, Status};
use tonic_health::pb::health_check_response::ServingStatus;
use tonic_health::pb::{HealthCheckRequest, HealthCheckResponse, health_server};

use super::{grpc, headers};
use crate::api::{CallError, Cause, METHODS};
use crate::error::quote;
use crate::service::before;

#[derive(Clone)]
pub(super) struct Health {
    is_ready: watch::Sender<bool>,
    ending: CancellationToken,
}

impl Health {
    pub fn not_ready() -> Self {
        Self { is_ready: watch::Sender::new(false), ending: CancellationToken::new() }
    }

    pub fn is_ready(&self) -> bool {
        *self.is_ready.borrow()
    }

    pub fn set_ready(&self, is_ready: bool) {
        self.is_ready.send_replace(is_ready);
    }

    /// Ends the streams that have no end of their own, and so would hold a shutdown until its timeout.
    pub fn end_streams(&self) {
        self.ending.cancel();
    }

    /// Makes [`Self::end_streams`] end this request's body, as if its caller had.
    pub fn ending_at_shutdown(&self, request: Request) -> Request {
        let ending = self.ending.clone().cancelled_owned();
        request.map(|body| Body::from_stream(body.into_data_stream().take_until(ending)))
    }
}

/// Gives a health watch or a reflection stream its deadline, which tonic's servers ignore.
pub(super) async fn end_at_deadline(request: Request, next: Next) -> axum::response::Response {
    let deadline = match headers::caller(request.headers()) {
        Ok(caller) => caller.deadline,
        Err(error) => return grpc::failure(error),
    };
    let next_frame = move |body: Option<Body>| async move {
        let mut body = body?;
        Some(match before(deadline, body.frame()).await {
            Ok(frame) => (frame?, Some(body)),
            Err(error) => {
                let mut trailers = HeaderMap::new();
                let added = grpc::status(error).add_header(&mut trailers).map_err(axum::Error::new);
                (added.map(|()| Frame::trailers(trailers)), None)
            }
        })
    };
    next.run(request).await.map(|body| match body.is_end_stream() {
        true => body,
        false => Body::new(StreamBody::new(stream::unfold(Some(body), next_frame))),
    })
}

/// The empty name is the server as a whole.
fn is_known(service: &str) -> bool {
    service.is_empty() || METHODS.iter().any(|method| method.service == service)
}

fn response(is_ready: bool) -> HealthCheckResponse {
    HealthCheckResponse {
        status: if is_ready { ServingStatus::Serving } else { ServingStatus::NotServing }.into(),
    }
}

#[tonic::async_trait]
impl health_server::Health for Health {
    async fn check(
        &self,
        request: tonic::Request<HealthCheckRequest>,
    ) -> Result<Response<HealthCheckResponse>, Status> {
        match &request.get_ref().service {
            service if is_known(service) => Ok(Response::new(response(self.is_ready()))),
            service => Err(grpc::status(CallError::new(
                Cause::NoSuchRoute,
                format!("no service is named {}", quote(service)),
            ))),
        }
    }

    type WatchStream = BoxStream<'static, Result<HealthCheckResponse, Status>>;

    async fn watch(
        &self,
        request: tonic::Request<HealthCheckRequest>,
    ) -> Result<Response<Self::WatchStream>, Status> {
        let ending = self.ending.clone();
        if !is_known(&request.get_ref().service) {
            let unknown = HealthCheckResponse { status: ServingStatus::ServiceUnknown.into() };
            let silence = stream::pending().take_until(ending.cancelled_owned());
            return Ok(Response::new(stream::iter([Ok(unknown)]).chain(silence).boxed()));
        }
        let mut readiness = self.is_ready.subscribe();
        readiness.mark_changed();
        let changes = stream::unfold((readiness, ending), |(mut readiness, ending)| async move {
            // A change comes first, so that a watcher hears NOT_SERVING even with no shutdown delay.
            tokio::select! {
                biased;
                Ok(()) = readiness.changed() => {}
                () = ending.cancelled() => return None,
            }
            let is_ready = *readiness.borrow_and_update();
            Some((Ok(response(is_ready)), (readiness, ending)))
        });
        Ok(Response::new(changes.boxed()))
    }
}
