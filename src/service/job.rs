//! Drives one call, a reply at a time, on whichever thread suits the next step.
//!
//! A step reserves memory only once it has a thread, so a call in a queue holds little. If there is
//! no room, it gives the thread back before it waits: the calls that hold the memory may need it.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::time::{Duration, Instant};

use bytes::Bytes;

use super::workers::Worker;
use super::{CallContext, Refusal, Reservation, before, remote};
use crate::api::{Call, CallError, Engine, Input, Method, Question, Reply, Step, Turn, Weight};
use crate::{Budget, Footprint};

/// Puts a reply in its transport's form. It runs on the thread that made the reply.
pub(crate) type Encoder = fn(Reply) -> Result<Bytes, CallError>;

/// Dropping it stops the work, wherever that is running, and gives its memory back.
pub(super) struct Job {
    /// Away while a worker has it, and gone after an error.
    state: Option<Box<JobState>>,
    budget: Budget,
}

struct JobState {
    engine: Arc<Engine>,
    method: &'static Method,
    stage: JobStage,
    encode: Encoder,
    worked: Duration,
    /// What the decoded request may hold for as long as the call lives.
    request_memory: usize,
    memory: Reservation,
    has_replied: bool,
}

enum JobStage {
    Unread(Input),
    Started(Call),
}

/// A [`Step`], with its reply encoded.
enum Stepped {
    Reply(Option<Bytes>),
    Question(Question),
}

/// Why a step made no reply.
enum Setback {
    /// It needs more steps than its weight allows.
    TooHeavy,
    /// It needs a reservation of this many bytes.
    NoRoom(usize),
    Failed(CallError),
}

impl From<CallError> for Setback {
    fn from(error: CallError) -> Self {
        Self::Failed(error)
    }
}

impl From<crate::Error> for Setback {
    fn from(error: crate::Error) -> Self {
        if error.is_out_of_steps() { Self::TooHeavy } else { Self::Failed(error.into()) }
    }
}

impl Job {
    pub fn new(context: &CallContext, input: Input, encode: Encoder) -> Result<Self, CallError> {
        let service = &context.service;
        let mut memory = service.memory.charge(0);
        service.reserve(&mut memory, input.bytes.len(), input.weight())?;
        let state = JobState {
            engine: service.engine(),
            method: context.method,
            stage: JobStage::Unread(input),
            encode,
            worked: Duration::ZERO,
            request_memory: 0,
            memory,
            has_replied: false,
        };
        let budget = match context.deadline {
            Some(deadline) => Budget::unlimited().with_deadline(deadline),
            None => Budget::unlimited(),
        };
        Ok(Self { state: Some(Box::new(state)), budget })
    }

    pub fn is_done(&self) -> bool {
        self.state
            .as_ref()
            .is_none_or(|state| matches!(&state.stage, JobStage::Started(call) if call.is_done()))
    }

    /// The next reply, or `None` if there turns out to be none.
    pub async fn next(&mut self, context: &CallContext) -> Result<Option<Bytes>, CallError> {
        let service = &context.service;
        let Some(mut state) = self.state.take() else { return Ok(None) };
        let (mut weight, mut has_waited) = (Weight::Light, state.has_replied);
        loop {
            if context.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
                return Err(CallError::deadline_passed());
            }
            weight = weight.max(state.weight());
            let outcome = if weight == Weight::Light {
                let budget = self.budget_at(weight, &state, context);
                catch_unwind(AssertUnwindSafe(|| state.step(weight, budget, None)))
                    .map_err(|_| CallError::panicked())?
            } else {
                let worker = before(context.deadline, service.workers.acquire(weight, has_waited)).await?;
                let worker = worker.ok_or_else(|| service.refuse(Refusal::Queue))?;
                let budget = self.budget_at(weight, &state, context);
                let outcome;
                (outcome, state) =
                    worker.run(move |worker| (state.step(weight, budget, Some(worker)), state)).await?;
                outcome
            };
            match outcome {
                Ok(Stepped::Reply(reply)) => {
                    state.has_replied = true;
                    self.state = Some(state);
                    return Ok(reply);
                }
                Ok(Stepped::Question(question)) => {
                    // Boxed, or every call's future would be as large as this one.
                    Box::pin(state.ask(question, context)).await?;
                    has_waited = true;
                }
                Err(Setback::Failed(error)) => return Err(error),
                Err(Setback::TooHeavy) if weight == Weight::Light => weight = Weight::Medium,
                Err(Setback::TooHeavy) => weight = Weight::Heavy,
                Err(Setback::NoRoom(bytes)) => {
                    wait_for_memory(context, &mut state.memory, bytes, weight).await?;
                    has_waited = true;
                }
            }
        }
    }

    fn budget_at(&self, weight: Weight, state: &JobState, context: &CallContext) -> Budget {
        match context.service.workers.steps_at(weight, state.has_replied) {
            Some(steps) => self.budget.clone().with_steps(steps),
            None => self.budget.clone(),
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        self.budget.cancel();
    }
}

/// Smaller calls may take what is freed, again and again, so the wait has a timeout.
async fn wait_for_memory(
    context: &CallContext,
    memory: &mut Reservation,
    bytes: usize,
    weight: Weight,
) -> Result<(), CallError> {
    let (service, capacity) = (&context.service, &context.service.capacity);
    service.memory.check_fits(bytes)?;
    let waiting =
        tokio::time::timeout(capacity.stall_timeout, memory.resize(bytes, weight, capacity.max_queue));
    match before(context.deadline, waiting).await? {
        Ok(true) => Ok(()),
        _ => Err(service.refuse(Refusal::Memory)),
    }
}

/// When to stop waiting: a little before the deadline, so that the caller gets the answers that there are.
fn give_up(deadline: Option<Instant>, longest_wait: Duration) -> Instant {
    let now = Instant::now();
    let Some(deadline) = deadline else { return now + longest_wait };
    let left = deadline.saturating_duration_since(now);
    let margin = (left / 10).min(Duration::from_millis(250));
    now + longest_wait.min(left - margin)
}

impl JobState {
    fn weight(&self) -> Weight {
        match &self.stage {
            JobStage::Unread(input) => input.weight(),
            JobStage::Started(call) => call.weight(),
        }
    }

    async fn ask(&mut self, question: Question, context: &CallContext) -> Result<(), CallError> {
        let give_up = give_up(context.deadline, self.engine.settings.work_limit);
        let answers =
            before(context.deadline, remote::ask(&context.service.remotes, question, give_up)).await??;
        if let JobStage::Started(call) = &mut self.stage {
            call.answer(answers);
        }
        Ok(())
    }

    /// Goes as far as the next reply, and encodes it.
    fn step(
        &mut self,
        weight: Weight,
        budget: Budget,
        worker: Option<&mut Worker>,
    ) -> Result<Stepped, Setback> {
        let started = Instant::now();
        let budget = budget.with_work_limit(self.engine.settings.work_limit, self.worked);
        let step = self.start(weight, &budget).and_then(|()| self.search(weight, budget, worker));
        self.worked += started.elapsed();
        Ok(match step? {
            Step::Reply(reply) => Stepped::Reply(Some((self.encode)(reply)?)),
            Step::Question(question) => Stepped::Question(question),
            Step::End => Stepped::Reply(None),
        })
    }

    /// Reads the request and starts its call, unless an earlier step has.
    fn start(&mut self, weight: Weight, budget: &Budget) -> Result<(), Setback> {
        let JobStage::Unread(input) = &mut self.stage else { return Ok(()) };
        if input.is_gzip {
            let max_bytes = self.engine.settings.max_request_bytes;
            reserve(&mut self.memory, input.bytes_to_inflate(max_bytes), weight)?;
            input.inflate(max_bytes)?;
            self.memory.set(input.bytes.len());
            if input.weight() > weight {
                return Err(Setback::TooHeavy);
            }
        }
        self.request_memory = input.footprint();
        reserve(&mut self.memory, self.request_memory + input.bytes_to_start(), weight)?;
        let call = (self.method.start)(&self.engine, input, budget)
            .inspect_err(|_| self.memory.set(input.bytes.len()))?;
        self.memory.set(self.memory.bytes().min(self.request_memory.saturating_add(call.footprint(1))));
        self.stage = JobStage::Started(call);
        Ok(())
    }

    fn search(
        &mut self,
        weight: Weight,
        budget: Budget,
        worker: Option<&mut Worker>,
    ) -> Result<Step, Setback> {
        let JobStage::Started(call) = &mut self.stage else { return Ok(Step::End) };
        if call.weight() > weight {
            return Err(Setback::TooHeavy);
        }
        let needed = |call: &Call, threads| self.request_memory.saturating_add(call.footprint(threads));
        // A call that has sent a reply is never refused, so it gets what it asks for.
        if self.has_replied {
            self.memory.set(needed(call, 1));
        } else {
            reserve(&mut self.memory, needed(call, 1), weight)?;
        }
        let threads = match worker {
            Some(worker) if call.is_parallel() => {
                worker.take_idle(|threads| self.memory.try_resize(needed(call, threads), weight))
            }
            _ => 1,
        };
        let step = call.step(&Turn { budget, threads });
        // After the last step the reservation stays as it is, for the reply.
        if !call.is_done() {
            self.memory.set(needed(call, 1));
        }
        Ok(step?)
    }
}

fn reserve(memory: &mut Reservation, bytes: usize, weight: Weight) -> Result<(), Setback> {
    if memory.try_resize(bytes, weight) { Ok(()) } else { Err(Setback::NoRoom(bytes)) }
}
