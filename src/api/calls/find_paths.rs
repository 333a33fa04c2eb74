//! FindPaths.

use std::borrow::Cow;

use crate::api::call::{Handler, Step, Turn};
use crate::api::engine::Engine;
use crate::api::fields::{self, cell_numbers, count_or};
use crate::api::proto;
use crate::api::reply::{REPLY_BYTES, STEPS_TO_FILL_A_REPLY};
use crate::{Budget, Footprint, Paths, Result};

const DEFAULT_LIMIT: usize = 10_000;

pub(in crate::api) struct FindPaths {
    paths: Paths<'static>,
    limit: usize,
    sent: usize,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::FindPathsRequest,
    budget: &Budget,
) -> Result<FindPaths> {
    let game = engine.wordless_game(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let puzzle = fields::puzzle(&game, &request.letters, &request.tiles)?;
    let paths = game.paths_in(Cow::Owned(puzzle), &request.word).map_err(|error| error.in_field("word"))?;
    Ok(FindPaths { paths, limit: count_or("limit", request.limit, DEFAULT_LIMIT)?, sent: 0 })
}

impl Handler for FindPaths {
    fn footprint(&self, _: usize) -> usize {
        self.paths.footprint() + 16 * REPLY_BYTES
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let mut meter = turn.budget.meter();
        let (mut reply, mut bytes) = (proto::FindPathsResponse::default(), 0);
        while bytes < REPLY_BYTES {
            let found = match self.paths.next_within(&mut meter) {
                Err(error) if error.is_out_of_steps() && bytes > 0 => break,
                found => found?,
            };
            let truncated = found.is_some();
            let Some(path) = found.filter(|_| self.sent < self.limit) else {
                reply.summary = Some(proto::FindPathsSummary { path_count: self.sent as i32, truncated });
                return Ok(Step::last(reply));
            };
            if bytes == 0 {
                meter.limit_to(STEPS_TO_FILL_A_REPLY);
            }
            reply.paths.push(proto::Path { cells: cell_numbers(&path.cells), score: path.score });
            bytes += 6 + 2 * path.cells.len();
            self.sent += 1;
        }
        Ok(Step::reply(reply))
    }
}
