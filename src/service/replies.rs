//! The replies of a call that has been accepted.

use std::pin::Pin;
use std::task::{Context, Poll, ready};

use futures_util::Stream;
use futures_util::stream::BoxStream;
use tonic::{Code, Status};

use super::observation::Observation;

/// The first reply is made before anything is sent, so a refusal always comes before any result.
pub(crate) struct Replies<R> {
    first: Option<R>,
    rest: Option<BoxStream<'static, Result<R, Status>>>,
    observation: Option<Observation>,
}

impl<R> Replies<R> {
    pub(super) fn new(first: Option<R>, rest: Option<BoxStream<'static, Result<R, Status>>>) -> Self {
        Self { first, rest, observation: None }
    }

    pub(super) fn observed(self, observation: Observation) -> Self {
        Self { observation: Some(observation), ..self }
    }

    /// Ends the call with an error that the transport found.
    pub fn fail(&mut self, status: Status) -> Status {
        (self.first, self.rest) = (None, None);
        if let Some(observation) = self.observation.take() {
            observation.finish(status.code(), status.message());
        }
        status
    }
}

impl<R> Unpin for Replies<R> {}

impl<R> Stream for Replies<R> {
    type Item = Result<R, Status>;

    fn poll_next(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Option<Self::Item>> {
        let item = match (self.first.take(), &mut self.rest) {
            (Some(first), _) => Some(Ok(first)),
            (None, Some(rest)) => ready!(rest.as_mut().poll_next(context)),
            (None, None) => None,
        };
        Poll::Ready(match item {
            Some(Ok(reply)) => Some(Ok(reply)),
            Some(Err(status)) => Some(Err(self.fail(status))),
            None => {
                self.rest = None;
                self.observation.take().into_iter().for_each(|observation| observation.finish(Code::Ok, ""));
                None
            }
        })
    }
}
