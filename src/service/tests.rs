//! What cannot be seen from outside, or that no real call can be made to do.

use std::sync::Arc;
use std::time::Duration;

use futures_util::StreamExt;
use prost::Message;

use super::{CallContext, Caller, Capacity, ReplyStream, Service};
use crate::api::{
    Call, CallError, Catalog, Code, Engine, Handler, Input, Method, Replies, Route, Settings, Step, Turn,
    Weight, proto,
};
use crate::remote::{Remotes, StoreLocation};
use crate::{Budget, Dictionary, Result};

/// Sends `down` replies and then panics, on a worker if `right` is set.
struct Doomed(proto::Step);

static DOOMED: Method = method(|_, input, _| Ok(Call::new(Doomed(input.decode()?))));

impl Handler for Doomed {
    fn footprint(&self, _: usize) -> usize {
        0
    }

    fn step(&mut self, _: &Turn) -> Result<Step> {
        self.0.down -= 1;
        assert!(self.0.down >= 0, "as planned");
        Ok(Step::reply(self.0))
    }

    fn weight(&self) -> Weight {
        if self.0.right == 0 { Weight::Light } else { Weight::Heavy }
    }
}

/// Replies with how many threads it got, each of which takes `down` MiB. Starting takes `right` steps.
struct Parallel(proto::Step);

static PARALLEL: Method = method(|_, input, budget| {
    let request: proto::Step = input.decode()?;
    budget.meter().spend(request.right as usize)?;
    Ok(Call::new(Parallel(request)))
});

impl Handler for Parallel {
    fn footprint(&self, threads: usize) -> usize {
        (threads * self.0.down as usize) << 20
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        Ok(Step::last(proto::Step { down: turn.threads as i32, right: 0 }))
    }

    fn is_parallel(&self) -> bool {
        true
    }
}

const fn method(start: fn(&Engine, &Input, &Budget) -> Result<Call>) -> Method {
    Method { service: "test", name: "Test", route: Route::Post("/"), replies: Replies::Parts, start }
}

/// Each reply's `down`, or the error in its place.
async fn outcomes(
    service: &Arc<Service>,
    method: &'static Method,
    down: i32,
    right: i32,
) -> Vec<Result<i32, Code>> {
    let context = CallContext::begin(service, method, Caller::default());
    let input = Input::protobuf(proto::Step { down, right }.encode_to_vec());
    let read = |reply: Result<_, CallError>| {
        reply.map(|bytes| proto::Step::decode(bytes).unwrap().down).map_err(|error| error.code())
    };
    match ReplyStream::open(&context, input, |reply| Ok(reply.into_protobuf().into())).await {
        Ok(replies) => replies.map(read).collect().await,
        Err(error) => vec![Err(error.code())],
    }
}

/// With four workers for each queue, and 16 MiB.
fn service() -> Arc<Service> {
    let catalog = Catalog::with_default("few", Dictionary::from_words(["cat"]).unwrap());
    let capacity = Capacity {
        threads: 4,
        max_queue: 0,
        max_streams: 1,
        memory_budget: 16 << 20,
        stall_timeout: Duration::from_secs(60),
    };
    Service::new(
        Engine::new(catalog, Settings::default(), || 0),
        capacity,
        Remotes::new(StoreLocation::default()),
    )
}

#[tokio::test]
async fn a_call_that_starts_on_a_worker_gets_the_idle_threads_that_memory_allows() {
    let service = service();
    for (mebibytes, steps, threads) in [(1, 0, 1), (1, 100_000, 4), (1, 100_000_000, 4), (6, 100_000, 2)] {
        assert_eq!(
            outcomes(&service, &PARALLEL, mebibytes, steps).await,
            [Ok(threads)],
            "{mebibytes} MiB each, and {steps} steps"
        );
    }
}

#[tokio::test]
async fn a_panic_fails_one_call_and_frees_what_it_held() {
    let service = service();
    for (down, right) in [(0, 0), (0, 1), (3, 0), (3, 1), (1, 1)] {
        let expected = Vec::from_iter((0..down).rev().map(Ok).chain([Err(Code::Internal)]));
        assert_eq!(outcomes(&service, &DOOMED, down, right).await, expected);
        assert_eq!(service.memory.reserved(), 0);
    }
}
