//! Runs the engine's calls for many callers at once, within bounds, whatever the transport.

mod job;
mod metrics;
mod observation;
mod replies;
#[cfg(test)]
mod tests;
mod workers;

use std::sync::Arc;
use std::time::{Duration, Instant};

use arc_swap::ArcSwap;
use futures_util::{StreamExt, TryStreamExt, stream};
use job::Job;
pub(crate) use job::{Input, before, status};
use metrics::Metrics;
use observation::Observation;
pub(crate) use observation::status_name;
pub(crate) use replies::Replies;
use tokio::sync::{OwnedSemaphorePermit, mpsc};
use tonic::Status;
pub(crate) use workers::Capacity;
use workers::Workers;

use crate::catalog::{Catalog, Loader, watch};
use crate::engine::{Call, CheckWords, Engine};
use crate::error::quote;
use crate::proto;
use crate::remote::Remotes;

pub(crate) struct Service {
    engine: ArcSwap<Engine>,
    workers: Workers,
    pub remotes: Remotes,
    pub metrics: Metrics,
}

/// Why something was turned away before any work was done for it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Refusal {
    Queue,
    Streams,
    Uploads,
    Connections,
    Token,
    Origin,
}

impl Refusal {
    const ALL: [Self; 6] =
        [Self::Queue, Self::Streams, Self::Uploads, Self::Connections, Self::Token, Self::Origin];

    fn label(self) -> &'static str {
        match self {
            Self::Queue => "queue",
            Self::Streams => "streams",
            Self::Uploads => "uploads",
            Self::Connections => "connections",
            Self::Token => "token",
            Self::Origin => "origin",
        }
    }
}

/// What opens a call: the replies, or why there will be none.
pub(crate) type Opened<R> = Result<Replies<R>, Status>;

impl Service {
    pub fn new(engine: Engine, capacity: Capacity, remotes: Remotes) -> Arc<Self> {
        let metrics = Metrics::new(engine.settings.kernel, &remotes);
        let service =
            Self { engine: ArcSwap::from_pointee(engine), workers: Workers::new(capacity), remotes, metrics };
        service.report(&service.engine().catalog, None);
        Arc::new(service)
    }

    pub fn engine(&self) -> Arc<Engine> {
        self.engine.load_full()
    }

    /// Serves each new version of the loader's files from now on.
    pub fn follow(self: &Arc<Self>, loader: Loader) -> std::io::Result<()> {
        let service = self.clone();
        watch::spawn(loader, move |catalog| {
            let earlier = service.engine();
            service.metrics.reloads.inc();
            service.report(&catalog, Some(&earlier.catalog));
            service.engine.store(Arc::new(Engine { catalog, settings: earlier.settings }));
        })
    }

    /// Logs and counts what is new in a catalog.
    fn report(&self, catalog: &Catalog, earlier: Option<&Catalog>) {
        let is_new = |note: &&_| {
            earlier
                .is_none_or(|earlier| earlier.errors().chain(earlier.warnings()).all(|known| known != *note))
        };
        for error in catalog.errors().filter(is_new) {
            self.metrics.reload_failures.inc();
            tracing::error!(file = error.file, cause = error.message, "a file failed to load");
        }
        for warning in catalog.warnings().filter(is_new) {
            tracing::warn!(file = warning.file, cause = warning.message, "a file needs a look");
        }
        for (name, served) in catalog.dictionaries.iter() {
            if earlier
                .and_then(|earlier| earlier.dictionary(name).ok())
                .is_none_or(|known| known.version != served.version)
            {
                tracing::info!(
                    name,
                    version = served.version,
                    words = served.dictionary.len(),
                    "dictionary loaded"
                );
            }
        }
        for (name, board) in catalog.boards.iter() {
            if earlier.is_some_and(|earlier| !earlier.board(name).is_ok_and(|known| known.is(board))) {
                tracing::info!(name, cells = board.cell_count(), "board loaded");
            }
        }
        self.metrics.record_catalog(catalog);
    }

    pub fn render_metrics(&self) -> Result<String, std::fmt::Error> {
        self.metrics.render(&self.workers)
    }

    /// Counts a refusal, and gives the status that tells the caller of it.
    pub fn refuse(&self, reason: Refusal) -> Status {
        self.metrics.record_refusal(reason);
        match reason {
            Refusal::Token => Status::unauthenticated(
                "the token is missing or wrong; send the header \"authorization: Bearer TOKEN\"",
            ),
            Refusal::Origin => Status::permission_denied(
                "pages from that origin may not call this server; see --allow-origin",
            ),
            full => Status::resource_exhausted(format!(
                "the server is full ({}); try again shortly",
                full.label()
            )),
        }
    }

    /// Counts, times and logs the call that `opening` opens.
    pub async fn observe<R>(
        self: &Arc<Self>,
        method: &'static str,
        traceparent: Option<String>,
        opening: impl Future<Output = Opened<R>>,
    ) -> Opened<R> {
        let observation = Observation::start(self.clone(), method, traceparent);
        match opening.await {
            Ok(replies) => Ok(replies.observed(observation)),
            Err(status) => {
                observation.finish(status.code(), status.message());
                Err(status)
            }
        }
    }

    pub async fn call<C: Call>(
        self: Arc<Self>,
        input: Input<C::Request>,
        deadline: Option<Instant>,
    ) -> Opened<C::Reply> {
        let mut job = Job::<C>::new(self.engine(), input, deadline);
        let first = job.next(&self).await?;
        if job.is_done() {
            return Ok(Replies::new(first, None));
        }
        let room = self.workers.open_stream().ok_or_else(|| self.refuse(Refusal::Streams))?;
        let (sender, mut receiver) = mpsc::channel(1);
        // A task of its own, because nothing polls the stream of a reader that has stalled.
        let producer = tokio::spawn(self.produce(job, sender, room));
        // The end of the channel says nothing of how the call ended. Only the task's outcome does.
        let ending =
            stream::once(async { producer.await.unwrap_or_else(|_| Err(job::panicked())).err().map(Err) });
        let rest = stream::poll_fn(move |context| receiver.poll_recv(context))
            .map(Ok)
            .chain(ending.filter_map(std::future::ready));
        Ok(Replies::new(first, Some(rest.boxed())))
    }

    async fn produce<C: Call>(
        self: Arc<Self>,
        mut job: Job<C>,
        sender: mpsc::Sender<C::Reply>,
        _room: OwnedSemaphorePermit,
    ) -> Result<(), Status> {
        let patience = self.workers.capacity.stall_timeout;
        while !job.is_done() {
            let Ok(slot) = before(job.deadline, tokio::time::timeout(patience, sender.reserve())).await?
            else {
                return Err(Status::deadline_exceeded(format!(
                    "the caller read nothing for {} seconds",
                    patience.as_secs_f64()
                )));
            };
            let Ok(slot) = slot else { break };
            tokio::select! {
                reply = job.next(&self) => reply?.into_iter().zip([slot]).for_each(|(reply, slot)| slot.send(reply)),
                () = sender.closed() => break,
            }
            // Light steps never wait, so without this a fast reader would keep the thread.
            tokio::task::yield_now().await;
        }
        Ok(())
    }

    pub async fn check_words(
        self: Arc<Self>,
        input: Input<proto::CheckWordsRequest>,
        deadline: Option<Instant>,
    ) -> Opened<proto::CheckWordsResponse> {
        let engine = self.engine();
        let patience = engine.settings.work_limit;
        let ruling =
            Job::<CheckWords>::new(engine, input, deadline).next(&self).await?.ok_or_else(job::panicked)?;
        // A little before the deadline, so that the caller gets the answers that there are.
        let now = Instant::now();
        let left = deadline.map(|deadline| deadline.saturating_duration_since(now));
        let patience =
            left.map_or(patience, |left| patience.min(left - (left / 10).min(Duration::from_millis(250))));
        let response = ruling.finish(&self.remotes, now + patience).await.map_err(status)?;
        Ok(Replies::new(Some(response), None))
    }

    pub async fn known_words(
        self: Arc<Self>,
        input: Input<proto::ListKnownWordsRequest>,
        deadline: Option<Instant>,
    ) -> Opened<proto::ListKnownWordsResponse> {
        let (engine, request) = (self.engine(), input.decode().map_err(status)?);
        let served =
            engine.catalog.dictionary(&request.name).map_err(|error| status(error.within("name")))?.clone();
        let remote = served.remote.clone().ok_or_else(|| {
            Status::failed_precondition(format!("name: {} is not a remote dictionary", quote(&request.name)))
        })?;
        let pages = stream::try_unfold(String::new(), move |after| {
            let (remotes, remote, served) = (self.remotes.clone(), remote.clone(), served.clone());
            async move {
                let page =
                    before(deadline, remotes.known(&remote, &after)).await?.map_err(Status::unavailable)?;
                let Some((last, _)) = page.last().cloned() else { return Ok(None) };
                let mut reply = proto::ListKnownWordsResponse::default();
                for (word, is_word) in page {
                    // The files may have changed since the answer was stored, and they come first.
                    let counts = served.dictionary.contains(&word) || (is_word && !served.excludes(&word));
                    if counts { &mut reply.words } else { &mut reply.non_words }.push(word);
                }
                Ok(Some((reply, last)))
            }
        });
        let mut pages = pages.boxed();
        let first = pages.try_next().await?;
        let rest = first.is_some().then_some(pages);
        Ok(Replies::new(Some(first.unwrap_or_default()), rest))
    }
}
