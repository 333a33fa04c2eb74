//! Runs a command's calls in its own process.

use std::time::{Duration, Instant};

use prost::Message;

use super::options::Setup;
use super::{Failure, logging, style};
use crate::api::{Answers, Call, Catalog, Engine, Input, Question, Request, Step, Turn, proto};
use crate::directories::{Directories, Pick};
use crate::loader::Scope;
use crate::remote::Remotes;
use crate::service::{self, fresh_seed};
use crate::{Budget, Puzzle, Result};

/// An engine with only the files that a command needs. A file that fails stops the command, where
/// a server would carry on.
pub(super) struct Runner {
    pub engine: Engine,
    setup: Setup,
    directories: Directories,
    /// The dictionaries that have been asked for.
    wanted: Vec<String>,
}

impl Runner {
    pub fn new(setup: Setup) -> Result<Self, Failure> {
        let mut directories = setup.directories();
        let wanted = Vec::from_iter(setup.sources.dictionaries().map(Pick::name));
        let catalog = load(&mut directories, &setup, &wanted)?;
        catalog.warnings().for_each(style::warn);
        Ok(Self { engine: Engine::new(catalog, setup.settings, fresh_seed), setup, directories, wanted })
    }

    /// For a command that has loaded all that it needs.
    pub fn with_catalog(setup: Setup, catalog: Catalog) -> Self {
        let (engine, directories) = (Engine::new(catalog, setup.settings, fresh_seed), setup.directories());
        Self { engine, setup, directories, wanted: Vec::new() }
    }

    /// All of the work limit from now, on every thread.
    pub fn turn(&self) -> Turn {
        self.turn_after(Duration::ZERO)
    }

    fn turn_after(&self, worked: Duration) -> Turn {
        let budget = Budget::unlimited().with_work_limit(self.setup.settings.work_limit, worked);
        Turn { budget, threads: self.setup.threads }
    }

    /// Starts something, after loading any further dictionary that it turns out to need.
    pub fn start<T>(&mut self, start: impl Fn(&Self) -> Result<T>) -> Result<T, Failure> {
        loop {
            let error = match start(self) {
                Ok(started) => return Ok(started),
                Err(error) => error,
            };
            let name = error.unloaded().filter(|&name| self.wanted.iter().all(|wanted| wanted != name));
            self.wanted.push(name.ok_or_else(|| error.clone())?.to_owned());
            self.engine.catalog = load(&mut self.directories, &self.setup, &self.wanted)?;
        }
    }

    /// The replies of a call, each made as it is asked for.
    pub fn replies<R: Request>(
        &mut self,
        request: &R,
    ) -> Result<impl Iterator<Item = Result<R::Response, Failure>> + use<'_, R>, Failure> {
        let mut call = self.call(request)?;
        let mut worked = Duration::ZERO;
        let replies = std::iter::from_fn(move || self.next(&mut call, &mut worked).transpose());
        Ok(replies.map(|reply| R::Response::decode(&reply?[..]).map_err(Failure::system)))
    }

    /// The reply of a call that has one, or the replies of a stream joined as one.
    pub fn whole<R: Request>(&mut self, request: &R) -> Result<R::Response, Failure> {
        let mut call = self.call(request)?;
        let (mut whole, mut worked) = (R::Response::default(), Duration::ZERO);
        while let Some(reply) = self.next(&mut call, &mut worked)? {
            whole.merge(&reply[..]).map_err(Failure::system)?;
        }
        Ok(whole)
    }

    /// The puzzle of a request's letters or tiles, for drawing.
    pub fn puzzle(&self, board: Option<&proto::BoardRef>, letters: &str, tiles: &[String]) -> Result<Puzzle> {
        self.engine.puzzle(board, self.setup.dictionary().as_ref(), (letters, tiles), &self.turn().budget)
    }

    fn call<R: Request>(&mut self, request: &R) -> Result<Call, Failure> {
        let input = Input::protobuf(request.encode_to_vec());
        self.start(|runner| runner.engine.start(R::METHOD, &input, &runner.turn().budget))
    }

    fn next(&self, call: &mut Call, worked: &mut Duration) -> Result<Option<Vec<u8>>, Failure> {
        loop {
            let started = Instant::now();
            let step = call.step(&self.turn_after(*worked))?;
            *worked += started.elapsed();
            match step {
                Step::Reply(reply) => return Ok(Some(reply.into_protobuf())),
                Step::Question(question) => call.answer(self.ask(question)?),
                Step::End => return Ok(None),
            }
        }
    }

    fn ask(&self, question: Question) -> Result<Answers, Failure> {
        logging::warnings_only();
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let remotes = Remotes::new(self.setup.store.clone());
        let answers = runtime.block_on(service::ask(
            &remotes,
            question,
            Instant::now() + self.setup.settings.work_limit,
        ));
        runtime.block_on(remotes.drain());
        answers.map_err(Failure::bad_input)
    }
}

fn load(directories: &mut Directories, setup: &Setup, dictionaries: &[String]) -> Result<Catalog, Failure> {
    let boards = Vec::from_iter(setup.sources.board.iter().map(Pick::name));
    let catalog = directories.load(Scope::Only(&boards), Scope::Only(dictionaries))?;
    let errors = Vec::from_iter(catalog.errors().map(ToString::to_string));
    if errors.is_empty() { Ok(catalog) } else { Err(Failure::BadInput(errors)) }
}
