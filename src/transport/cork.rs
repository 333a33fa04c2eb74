//! Runs a connection in turns: each reads a bounded amount, and writes all its replies at once.
//!
//! HTTP/2 flushes after each reply, and that write costs several times the search. It also reads all
//! that has arrived before any call sees it, and until then the memory budget cannot count it.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, BufWriter, ReadBuf};

/// A stream that ignores `flush`, so whatever uses it must be run by [`Corked::drive`].
pub(super) struct Corked<S>(Arc<Mutex<Shared<S>>>);

struct Shared<S> {
    stream: BufWriter<S>,
    read_this_turn: usize,
}

impl<S: AsyncWrite + Unpin> Corked<S> {
    /// Less than this is a probe's answer, a refusal or a control frame, and goes out at once.
    const WORTH_WAITING: usize = 256;
    const MAX_READ_IN_A_TURN: usize = 32 << 10;

    pub fn new(stream: S) -> Self {
        Self(Arc::new(Mutex::new(Shared {
            stream: BufWriter::with_capacity(32 << 10, stream),
            read_this_turn: 0,
        })))
    }

    pub fn share(&self) -> Self {
        Self(self.0.clone())
    }

    /// Runs a connection, and flushes whenever it has nothing more to do for now.
    pub async fn drive<E: From<io::Error>>(
        &self,
        mut connection: impl Future<Output = Result<(), E>> + Unpin,
    ) -> Result<(), E> {
        let mut has_waited = false;
        poll_fn(|cx| match Pin::new(&mut connection).poll(cx) {
            Poll::Pending => {
                self.lock().read_this_turn = 0;
                has_waited = !has_waited && self.with(|stream| stream.buffer().len()) >= Self::WORTH_WAITING;
                if has_waited {
                    // To the back of the run queue, behind any calls that are about to reply too.
                    cx.waker().wake_by_ref();
                } else if let Poll::Ready(Err(cause)) = self.with(|stream| stream.poll_flush(cx)) {
                    return Poll::Ready(Err(cause.into()));
                }
                Poll::Pending
            }
            // It may have failed, and written why. That goes out if there is room for it.
            ended => {
                drop(self.with(|stream| stream.poll_flush(cx)));
                ended
            }
        })
        .await
    }

    fn with<T>(&self, act: impl FnOnce(Pin<&mut BufWriter<S>>) -> T) -> T {
        act(Pin::new(&mut self.lock().stream))
    }

    fn lock(&self) -> MutexGuard<'_, Shared<S>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Corked<S> {
    fn poll_read(
        self: Pin<&mut Self>,
        cx: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        let mut shared = self.lock();
        if shared.read_this_turn >= Self::MAX_READ_IN_A_TURN {
            cx.waker().wake_by_ref();
            return Poll::Pending;
        }
        let filled = buffer.filled().len();
        let outcome = Pin::new(&mut shared.stream).poll_read(cx, buffer);
        shared.read_this_turn += buffer.filled().len() - filled;
        outcome
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Corked<S> {
    fn poll_write(self: Pin<&mut Self>, cx: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.with(|stream| stream.poll_write(cx, bytes))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// This does flush, so a connection that closes in good order loses nothing.
    fn poll_shutdown(self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.with(|stream| stream.poll_shutdown(cx))
    }
}
