//! FindPaths.

use std::sync::Arc;

use super::{Call, Engine, REPLY_BYTES, Work, cell_numbers, not_negative};
use crate::board::scoring;
use crate::search::tracer::Tracer;
use crate::{Puzzle, Result, proto};

const DEFAULT_LIMIT: usize = 10_000;
/// How long a path that has been found waits for others to share its message.
const STEPS_TO_FILL_A_REPLY: u64 = 200_000;

pub(crate) struct FindPaths {
    puzzle: Puzzle,
    tracer: Tracer,
    limit: usize,
    sent: usize,
    is_done: bool,
}

impl Call for FindPaths {
    const METHOD: &str = "FindPaths";
    type Request = proto::FindPathsRequest;
    type Reply = proto::FindPathsResponse;

    fn start(engine: &Arc<Engine>, request: Self::Request) -> Result<Self> {
        let mut puzzle = engine.puzzle(request.board.as_ref(), &request.letters, &request.tiles)?;
        let folding = engine.folding(request.dictionary.as_ref())?;
        puzzle.fold(&folding);
        let tracer = puzzle
            .tracer_for(&folding.key(&request.word), &engine.settings.limits)
            .map_err(|error| error.within("word"))?;
        let limit =
            Some(not_negative("limit", request.limit)?).filter(|&limit| limit > 0).unwrap_or(DEFAULT_LIMIT);
        Ok(Self { puzzle, tracer, limit, sent: 0, is_done: false })
    }

    fn next(&mut self, work: &Work) -> Result<Option<Self::Reply>> {
        let filling = work.budget.clone().with_steps(STEPS_TO_FILL_A_REPLY);
        let mut meter = work.budget.meter();
        let (mut reply, mut bytes) = (Self::Reply::default(), 0);
        while bytes < REPLY_BYTES {
            let found = match self.tracer.next(&self.puzzle, None, &mut meter) {
                Err(error) if error.is_out_of_steps() && bytes > 0 => break,
                found => found?,
            };
            let Some(score) = found.filter(|_| self.sent < self.limit) else {
                reply.summary = Some(proto::FindPathsSummary {
                    path_count: self.sent as i32,
                    truncated: found.is_some(),
                });
                self.is_done = true;
                break;
            };
            if bytes == 0 {
                meter = filling.meter();
            }
            reply
                .paths
                .push(proto::Path { cells: cell_numbers(self.tracer.cells()), score: scoring::fit(score)? });
            bytes += 6 + 2 * self.tracer.cells().len();
            self.sent += 1;
        }
        Ok(Some(reply))
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}
