//! Joins the replies that are ready together into one system call.
//!
//! HTTP/2 flushes after each reply, and that write costs several times the search.

use std::future::poll_fn;
use std::io;
use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll};

use tokio::io::{AsyncRead, AsyncWrite, BufWriter, ReadBuf};

/// A stream that ignores `flush`, so whatever uses it must be run by [`Corked::drive`].
pub(super) struct Corked<S>(Arc<Mutex<BufWriter<S>>>);

impl<S: AsyncWrite + Unpin> Corked<S> {
    /// Less than this is a probe's answer, a refusal or a control frame, and goes out at once.
    const WORTH_WAITING: usize = 256;

    pub fn new(stream: S) -> Self {
        Self(Arc::new(Mutex::new(BufWriter::with_capacity(32 << 10, stream))))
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
        poll_fn(|context| match Pin::new(&mut connection).poll(context) {
            Poll::Pending => {
                has_waited = !has_waited && self.with(|stream| stream.buffer().len()) >= Self::WORTH_WAITING;
                if has_waited {
                    // To the back of the run queue, behind any calls that are about to reply too.
                    context.waker().wake_by_ref();
                } else if let Poll::Ready(Err(cause)) = self.with(|stream| stream.poll_flush(context)) {
                    return Poll::Ready(Err(cause.into()));
                }
                Poll::Pending
            }
            // It may have failed, and written why. That goes out if there is room for it.
            ended => {
                drop(self.with(|stream| stream.poll_flush(context)));
                ended
            }
        })
        .await
    }

    fn with<T>(&self, act: impl FnOnce(Pin<&mut BufWriter<S>>) -> T) -> T {
        act(Pin::new(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner)))
    }
}

impl<S: AsyncRead + AsyncWrite + Unpin> AsyncRead for Corked<S> {
    fn poll_read(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        self.with(|stream| stream.poll_read(context, buffer))
    }
}

impl<S: AsyncWrite + Unpin> AsyncWrite for Corked<S> {
    fn poll_write(self: Pin<&mut Self>, context: &mut Context<'_>, bytes: &[u8]) -> Poll<io::Result<usize>> {
        self.with(|stream| stream.poll_write(context, bytes))
    }

    fn poll_flush(self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        Poll::Ready(Ok(()))
    }

    /// This does flush, so a connection that closes in good order loses nothing.
    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.with(|stream| stream.poll_shutdown(context))
    }
}
