//! Bounds the memory and the time that a response can take up while its peer does not read it.

use std::cell::Cell;
use std::future::poll_fn;
use std::pin::Pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::{Context, Poll, ready};
use std::time::Duration;

use axum::body::Body;
use axum::http::HeaderMap;
use bytes::Bytes;
use futures_util::task::AtomicWaker;
use hyper::body::{Body as HttpBody, Frame, SizeHint};
use tokio::time::{Instant, sleep_until};

use crate::service::{MemoryPool, Reservation};

/// What an open request takes by itself: its task, its stream, and a small call's state.
const REQUEST_BYTES: usize = 12 << 10;
/// A longer frame goes out in parts, so that a slow reader is seen to make progress.
const PART_BYTES: usize = 64 << 10;
/// A response goes no further, and does not end, while more than this is still to be written.
const MAX_UNWRITTEN_BYTES: usize = 16 << 10;

/// A request and its response, until the last byte has been written to the connection.
pub(super) struct Exchange {
    budget: Arc<MemoryPool>,
    _memory: Reservation,
    unwritten: AtomicUsize,
    written: AtomicWaker,
}

impl Exchange {
    pub fn new(budget: &Arc<MemoryPool>, headers: &HeaderMap) -> Arc<Self> {
        let header_bytes: usize =
            headers.iter().map(|(name, value)| 128 + name.as_str().len() + value.len()).sum();
        Arc::new(Self {
            budget: budget.clone(),
            _memory: budget.charge(REQUEST_BYTES + header_bytes),
            unwritten: AtomicUsize::new(0),
            written: AtomicWaker::new(),
        })
    }

    pub fn send(self: Arc<Self>, body: Body) -> Outgoing {
        Outgoing { body, exchange: self, rest: Bytes::new() }
    }

    /// The same bytes, counted until the connection drops them.
    fn count(self: &Arc<Self>, bytes: Bytes) -> Bytes {
        self.unwritten.fetch_add(bytes.len(), SeqCst);
        Bytes::from_owner(Unwritten {
            _memory: self.budget.charge(bytes.len()),
            bytes,
            exchange: self.clone(),
        })
    }

    fn poll_written(&self, cx: &Context<'_>) -> Poll<()> {
        let is_written = || self.unwritten.load(SeqCst) <= MAX_UNWRITTEN_BYTES;
        if !is_written() {
            self.written.register(cx.waker());
        }
        if is_written() { Poll::Ready(()) } else { Poll::Pending }
    }
}

struct Unwritten {
    bytes: Bytes,
    _memory: Reservation,
    exchange: Arc<Exchange>,
}

impl AsRef<[u8]> for Unwritten {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl Drop for Unwritten {
    fn drop(&mut self) {
        self.exchange.unwritten.fetch_sub(self.bytes.len(), SeqCst);
        self.exchange.written.wake();
    }
}

/// A response's body. It ends only once it is nearly written, because until then [`StreamTasks`]
/// must be able to reset its stream.
pub(super) struct Outgoing {
    body: Body,
    exchange: Arc<Exchange>,
    /// What is left of the frame that is going out.
    rest: Bytes,
}

impl HttpBody for Outgoing {
    type Data = Bytes;
    type Error = axum::Error;

    fn poll_frame(
        mut self: Pin<&mut Self>,
        cx: &mut Context<'_>,
    ) -> Poll<Option<Result<Frame<Bytes>, axum::Error>>> {
        if self.rest.is_empty() {
            ready!(self.exchange.poll_written(cx));
            set_waiting_for_peer(None);
            match ready!(Pin::new(&mut self.body).poll_frame(cx)).transpose()?.map(Frame::into_data) {
                Some(Ok(bytes)) if bytes.is_empty() => {}
                Some(Ok(bytes)) => self.rest = self.exchange.count(bytes),
                Some(Err(trailers)) => return Poll::Ready(Some(Ok(trailers))),
                None => return Poll::Ready(None),
            }
        }
        set_waiting_for_peer(Some(Instant::now()));
        let part = match self.rest.len() {
            0..=PART_BYTES => std::mem::take(&mut self.rest),
            _ => self.rest.split_to(PART_BYTES),
        };
        Poll::Ready(Some(Ok(Frame::data(part))))
    }

    fn is_end_stream(&self) -> bool {
        self.rest.is_empty()
            && self.body.is_end_stream()
            && self.exchange.unwritten.load(SeqCst) <= MAX_UNWRITTEN_BYTES
    }

    fn size_hint(&self) -> SizeHint {
        match self.body.size_hint().exact() {
            Some(bytes) => SizeHint::with_exact(bytes + self.rest.len() as u64),
            None => SizeHint::new(),
        }
    }
}

tokio::task_local! {
    /// Since when this task's HTTP/2 stream has had bytes that its peer does not take.
    static WAITING_FOR_PEER: Cell<Option<Instant>>;
}

/// Over HTTP/1 there is no such task, and the connection's own write timeout serves.
fn set_waiting_for_peer(since: Option<Instant>) {
    _ = WAITING_FOR_PEER.try_with(|waiting| waiting.set(since));
}

/// Runs each HTTP/2 stream as a task, and resets one whose peer takes nothing for `timeout`.
///
/// hyper does not poll a body while the stream's window is closed, so the body cannot do this itself.
#[derive(Clone)]
pub(super) struct StreamTasks {
    pub timeout: Duration,
}

impl<F: Future<Output = ()> + Send + 'static> hyper::rt::Executor<F> for StreamTasks {
    fn execute(&self, stream: F) {
        let (timeout, mut stream, mut timer) = (self.timeout, Box::pin(stream), None);
        let watched = poll_fn(move |cx| {
            if stream.as_mut().poll(cx).is_ready() {
                return Poll::Ready(());
            }
            let Some(since) = WAITING_FOR_PEER.with(Cell::get) else { return Poll::Pending };
            let timer = timer.get_or_insert_with(|| Box::pin(sleep_until(since + timeout)));
            timer.as_mut().reset(since + timeout);
            timer.as_mut().poll(cx)
        });
        tokio::spawn(WAITING_FOR_PEER.scope(Cell::new(None), watched));
    }
}
