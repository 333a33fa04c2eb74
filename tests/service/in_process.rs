//! Runs calls through `api`, for the tests that no transport has a part in.

use prost::Message;
use serde_json::Value;
use tilewalk::api::{CallError, Engine, Input, Request, Settings, Step, Turn, proto};
use tilewalk::directories::{Directories, Sources};
use tilewalk::loader::Scope;

use crate::common::Home;

pub struct InProcess {
    pub engine: Engine,
    pub threads: usize,
}

impl InProcess {
    pub fn new() -> Self {
        Self::with(&[])
    }

    /// The built-in boards and dictionaries, and these files.
    pub fn with(files: &[(&str, &str)]) -> Self {
        let (home, settings) = (Home::with(files), Settings::default());
        let mut directories =
            Directories::new(Sources::new(home.path("boards"), home.path("dicts")), settings.limits);
        Self {
            engine: Engine::new(directories.load(Scope::All, Scope::All).unwrap(), settings, || 1),
            threads: 1,
        }
    }

    /// Every reply to a request that is given in its JSON form.
    pub fn replies<R: Request>(&self, request: Value) -> Result<Vec<R::Response>, CallError> {
        let (turn, mut replies) = (Turn { threads: self.threads, ..Turn::default() }, Vec::new());
        let mut call = self.engine.start(R::METHOD, &Input::json(request.to_string()), &turn.budget)?;
        while let Step::Reply(reply) = call.step(&turn)? {
            replies.push(R::Response::decode(&reply.into_protobuf()[..]).unwrap());
        }
        assert!(call.is_done());
        Ok(replies)
    }

    /// The replies joined as one.
    pub fn call<R: Request>(&self, request: Value) -> Result<R::Response, CallError> {
        let bytes = Vec::from_iter(self.replies::<R>(request)?.iter().flat_map(Message::encode_to_vec));
        Ok(R::Response::decode(&bytes[..]).unwrap())
    }

    pub fn solve(&self, request: Value) -> Result<proto::SolveResponse, CallError> {
        self.call::<proto::SolveRequest>(request)
    }
}

#[track_caller]
pub fn assert_fails<T: std::fmt::Debug>(outcome: Result<T, CallError>, reason: &str, cause: &str) {
    let error = outcome.unwrap_err();
    assert!(
        error.reason() == reason && error.message.contains(cause),
        "expected {reason} with {cause:?}, and got {error:?}"
    );
}
