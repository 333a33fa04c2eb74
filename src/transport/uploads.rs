//! Bounds the memory and the time that a request can take up while it arrives.

use std::error::Error;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};

use axum::body::Body;
use axum::http::HeaderMap;
use bytes::Bytes;
use http_body_util::{BodyExt, Limited};
use hyper::body::{Body as HttpBody, Frame};
use tokio::time::Sleep;

use super::headers;
use crate::api::{CallError, Cause, Code, Input, Weight};
use crate::service::{Refusal, Reservation, Service};

/// A request's body, which holds a part of the memory budget until it is dropped.
pub(super) struct Upload {
    body: Body,
    service: Arc<Service>,
    /// The length that the request says it has. `None` until a gRPC message's header has come.
    announced: Option<usize>,
    received: usize,
    memory: Reservation,
    /// Set the first time that the request is waited for, which most never are.
    timer: Option<Pin<Box<Sleep>>>,
}

impl Upload {
    /// A flag and a length.
    const GRPC_HEADER_BYTES: usize = 5;

    fn new(service: &Arc<Service>, body: Body, announced: Option<usize>) -> Self {
        let memory = service.memory.charge(0);
        Self { body, service: service.clone(), announced, received: 0, memory, timer: None }
    }

    pub fn of_grpc(service: &Arc<Service>, body: Body) -> Self {
        Self::new(service, body, None)
    }

    /// The whole of a JSON body.
    pub async fn read_json(
        service: &Arc<Service>,
        headers: &HeaderMap,
        body: Body,
    ) -> Result<Input, CallError> {
        let is_gzip = headers::is_gzip(headers, "content-encoding")?;
        let max_bytes = service.max_request_bytes();
        let announced = body.size_hint().lower().min(max_bytes as u64) as usize;
        let mut upload = Self::new(service, body, Some(announced));
        let mut bytes = Vec::new();
        while let Some(frame) = upload.frame().await {
            let data = match frame {
                Ok(frame) => frame.into_data().unwrap_or_default(),
                Err(refusal) if refusal.code() == Code::ResourceExhausted => {
                    drop(bytes);
                    upload.discard().await;
                    return Err(refusal);
                }
                Err(error) => return Err(error),
            };
            if bytes.len() + data.len() > max_bytes {
                return Err(CallError::request_too_large(max_bytes));
            }
            bytes.reserve_exact(announced.saturating_sub(bytes.len()));
            bytes.extend_from_slice(&data);
        }
        Ok(Input { is_gzip, ..Input::json(bytes.into_boxed_slice()) })
    }

    /// Many HTTP/1 clients read nothing until they have sent all, and would miss a refusal.
    async fn discard(self) {
        drop(self.memory);
        let mut rest = Limited::new(self.body, self.service.max_request_bytes());
        let reading = async { while let Some(Ok(_)) = rest.frame().await {} };
        _ = tokio::time::timeout(self.service.capacity.stall_timeout, reading).await;
    }

    /// Reserves the whole of an announced length at once, since its buffer is made at once.
    /// A request cannot wait for memory, as the peer goes on sending it.
    fn reserve(&mut self, data: &[u8]) -> Result<(), CallError> {
        let max_bytes = self.service.max_request_bytes();
        let announced = *self.announced.get_or_insert_with(|| match data {
            &[_, a, b, c, d, ..] => {
                let length = u32::from_be_bytes([a, b, c, d]) as usize;
                if length <= max_bytes { Self::GRPC_HEADER_BYTES + length } else { 0 }
            }
            _ => 0,
        });
        self.received += data.len();
        // Past that length, the buffer doubles as it grows.
        let bytes = if self.received <= announced { announced } else { 2 * self.received };
        if self.memory.try_resize(bytes, Weight::of_request(bytes)) {
            return Ok(());
        }
        self.service.memory.check_fits(bytes)?;
        Err(self.service.refuse(Refusal::Uploads))
    }
}

impl HttpBody for Upload {
    type Data = Bytes;
    type Error = CallError;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, CallError>>> {
        let Poll::Ready(frame) = Pin::new(&mut self.body).poll_frame(cx) else {
            let timeout = self.service.capacity.stall_timeout;
            let timer = self.timer.get_or_insert_with(|| Box::pin(tokio::time::sleep(timeout)));
            ready!(timer.as_mut().poll(cx));
            let message = format!("the request did not arrive within {} seconds", timeout.as_secs_f64());
            return Poll::Ready(Some(Err(CallError::new(Cause::CallerStalled, message))));
        };
        let frame = frame.transpose().map_err(|cause| broken(&cause))?;
        if let Some(data) = frame.as_ref().and_then(Frame::data_ref) {
            self.reserve(data)?;
        }
        Poll::Ready(frame.map(Ok))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

/// Over HTTP/2, a body breaks off when its caller resets the stream or goes away.
fn broken(error: &(dyn Error + 'static)) -> CallError {
    match std::iter::successors(Some(error), |&error| error.source()).any(|cause| cause.is::<h2::Error>()) {
        true => CallError::cancelled(),
        false => CallError::unreadable(error),
    }
}
