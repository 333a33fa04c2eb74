//! Bounds the memory and the time that requests can take up while they arrive.

use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::Body;
use bytes::Bytes;
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body as HttpBody, Frame};
use tokio::time::Sleep;
use tonic::Status;

use crate::service::{Refusal, Service};

/// What all the requests that are arriving share.
pub(super) struct Uploads {
    pub service: Arc<Service>,
    pub max_request_bytes: usize,
    timeout: Duration,
    bytes: AtomicUsize,
}

impl Uploads {
    /// How many requests of the largest size may be arriving at once.
    const LARGEST_AT_ONCE: usize = 32;
    /// This much of each request is not counted, so that large ones cannot crowd out small ones.
    const FREE_BYTES: usize = 16 << 10;

    pub fn new(service: Arc<Service>, max_request_bytes: usize, timeout: Duration) -> Arc<Self> {
        Arc::new(Self { service, max_request_bytes, timeout, bytes: AtomicUsize::new(0) })
    }

    pub fn watch(self: &Arc<Self>, body: Body) -> Body {
        Body::new(Upload { body, uploads: self.clone(), received: 0, counted: 0, timer: None })
    }
}

/// The whole of a body.
pub(super) async fn collect(body: Body, max_bytes: usize) -> Result<Bytes, Status> {
    match Limited::new(body, max_bytes).collect().await {
        Ok(whole) => Ok(whole.to_bytes()),
        Err(cause) if cause.is::<LengthLimitError>() => {
            Err(Status::out_of_range(format!("the request is past the limit of {max_bytes} bytes")))
        }
        Err(cause) => Err(Status::from_error(cause)),
    }
}

struct Upload {
    body: Body,
    uploads: Arc<Uploads>,
    received: usize,
    counted: usize,
    /// Set the first time that the request is waited for, which most never are.
    timer: Option<Pin<Box<Sleep>>>,
}

impl HttpBody for Upload {
    type Data = Bytes;
    type Error = Status;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, Status>>> {
        let Self { body, uploads, received, counted, timer } = &mut *self;
        let Poll::Ready(frame) = Pin::new(body).poll_frame(context) else {
            ready!(
                timer
                    .get_or_insert_with(|| Box::pin(tokio::time::sleep(uploads.timeout)))
                    .as_mut()
                    .poll(context)
            );
            let message =
                format!("the request did not arrive within {} seconds", uploads.timeout.as_secs_f64());
            return Poll::Ready(Some(Err(Status::deadline_exceeded(message))));
        };
        let frame = frame.transpose().map_err(|cause| Status::from_error(cause.into_inner()))?;
        *received += frame.as_ref().and_then(Frame::data_ref).map_or(0, Bytes::len);
        if *received > Uploads::FREE_BYTES {
            let more = *received - std::mem::replace(counted, *received);
            if uploads.bytes.fetch_add(more, Relaxed) + more
                > uploads.max_request_bytes.saturating_mul(Uploads::LARGEST_AT_ONCE)
            {
                return Poll::Ready(Some(Err(uploads.service.refuse(Refusal::Uploads))));
            }
        }
        Poll::Ready(frame.map(Ok))
    }

    fn is_end_stream(&self) -> bool {
        self.body.is_end_stream()
    }
}

impl Drop for Upload {
    fn drop(&mut self) {
        if self.counted > 0 {
            self.uploads.bytes.fetch_sub(self.counted, Relaxed);
        }
    }
}
