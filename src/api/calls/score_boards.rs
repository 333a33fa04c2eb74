//! ScoreBoards.

use super::batch::Batch;
use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::engine::Engine;
use crate::api::proto;
use crate::{Budget, Result, Totals};

pub(in crate::api) struct ScoreBoards {
    batch: Batch,
    /// Those of the current group, which make one reply.
    totals: Vec<Totals>,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::ScoreBoardsRequest,
    budget: &Budget,
) -> Result<ScoreBoards> {
    let batch = Batch::new(engine, (request.board, request.dictionary), request.letters, budget)?;
    Ok(ScoreBoards { batch, totals: Vec::new() })
}

impl Handler for ScoreBoards {
    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let (totals, outcome) = self.batch.advance(turn, |game, _, boards| game.score_boards(boards));
        self.totals.extend(totals);
        outcome?;
        let (scores, word_counts) =
            self.totals.drain(..).map(|totals| (totals.score, totals.word_count as i32)).unzip();
        let dictionary_version = self.batch.dictionary.version.clone();
        let reply = proto::ScoreBoardsResponse { scores, word_counts, dictionary_version };
        Ok(Step::reply_ending(reply, !self.batch.start_group()))
    }

    fn footprint(&self, threads: usize) -> usize {
        self.batch.footprint(threads)
    }

    fn weight(&self) -> Weight {
        self.batch.weight()
    }

    fn is_parallel(&self) -> bool {
        true
    }
}
