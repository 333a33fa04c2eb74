//! The replies of a call that has been accepted.

use std::pin::Pin;
use std::sync::{Arc, Mutex, PoisonError};
use std::task::{Context, Poll, ready};

use bytes::Bytes;
use futures_util::stream::{self, BoxStream};
use futures_util::{Stream, StreamExt};
use tokio::sync::mpsc;

use super::job::{Encoder, Job};
use super::{CallContext, Refusal, before};
use crate::api::{CallError, Cause, Code, Input};

/// The first reply is made before anything is sent, so a refusal always comes before any result.
pub(crate) struct ReplyStream {
    context: Arc<CallContext>,
    first: Option<Bytes>,
    rest: Option<BoxStream<'static, Result<Bytes, CallError>>>,
}

impl ReplyStream {
    /// Makes a call's first reply now, and each of the others once the one before has been read.
    pub async fn open(context: &Arc<CallContext>, input: Input, encode: Encoder) -> Result<Self, CallError> {
        Self::accept(context, input, encode).await.map_err(|error| context.fail(error))
    }

    async fn accept(context: &Arc<CallContext>, input: Input, encode: Encoder) -> Result<Self, CallError> {
        let mut job = Job::new(context, input, encode)?;
        let first = job.next(context).await?;
        if job.is_done() {
            return Ok(Self { context: context.clone(), first, rest: None });
        }
        let service = &context.service;
        let slot = service.workers.open_stream().ok_or_else(|| service.refuse(Refusal::Streams))?;
        let (sender, receiver) = mpsc::channel(1);
        let receiver = Arc::new(Mutex::new(receiver));
        let (unread, producer_context) = (Arc::downgrade(&receiver), context.clone());
        // A task of its own, because nothing polls the stream of a reader that has stalled.
        let producer = tokio::spawn(async move {
            let outcome = produce(&producer_context, job, sender).await;
            // Only a stall or a deadline leaves a reply unread, and it is not kept for that reader.
            if let Some(unread) = unread.upgrade() {
                drop(unread.lock().unwrap_or_else(PoisonError::into_inner).try_recv());
            }
            let outcome = outcome.map_err(|error| producer_context.fail(error));
            drop(slot);
            outcome
        });
        let made =
            stream::poll_fn(move |cx| receiver.lock().unwrap_or_else(PoisonError::into_inner).poll_recv(cx));
        // The end of the channel says nothing of how the call ended. Only the task's outcome does.
        let failure = stream::once(producer)
            .filter_map(async |outcome| outcome.unwrap_or_else(|_| Err(CallError::panicked())).err());
        let rest = Some(made.map(Ok).chain(failure.map(Err)).boxed());
        Ok(Self { context: context.clone(), first, rest })
    }
}

/// Ends once the last reply has been read, so that the job's memory covers every reply.
async fn produce(context: &CallContext, mut job: Job, sender: mpsc::Sender<Bytes>) -> Result<(), CallError> {
    let timeout = context.service.capacity.stall_timeout;
    let stalled = |_| {
        let message = format!("the caller read nothing for {} seconds", timeout.as_secs_f64());
        CallError::new(Cause::CallerStalled, message)
    };
    loop {
        let waiting = tokio::time::timeout(timeout, sender.reserve());
        let slot = before(context.deadline, waiting).await?.map_err(stalled)?;
        let slot = slot.map_err(|_| CallError::cancelled())?;
        if job.is_done() {
            return Ok(());
        }
        tokio::select! {
            reply = job.next(context) => if let Some(reply) = reply? {
                slot.send(reply);
            },
            () = sender.closed() => return Err(CallError::cancelled()),
        }
        // Light steps never wait, so without this a fast reader would keep the thread.
        tokio::task::yield_now().await;
    }
}

impl Stream for ReplyStream {
    type Item = Result<Bytes, CallError>;

    fn poll_next(mut self: Pin<&mut Self>, cx: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let item = match (self.first.take(), &mut self.rest) {
            (Some(first), _) => Some(Ok(first)),
            (None, Some(rest)) => ready!(rest.as_mut().poll_next(cx)),
            (None, None) => None,
        };
        match &item {
            Some(Ok(_)) => return Poll::Ready(item),
            Some(Err(error)) => self.context.finish(error.code(), Some(&error.message)),
            None => self.context.finish(Code::Ok, None),
        }
        self.rest = None;
        Poll::Ready(item)
    }
}
