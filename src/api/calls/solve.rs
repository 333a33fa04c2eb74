//! Solve.

use prost::Message;

use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{self, not_negative, one_of};
use crate::api::proto;
use crate::api::reply::{LISTED_CELLS, REPLY_BYTES};
use crate::api::wire::Wire;
use crate::{Budget, Footprint, FoundWords, Game, Outline, Puzzle, Query, Result, WordOrder};

pub(in crate::api) struct Solve {
    game: Game,
    dictionary: ChosenDictionary,
    bonus: Option<ChosenDictionary>,
    query: Query<'static>,
    include_statistics: bool,
    stage: SolveStage,
}

enum SolveStage {
    Unsolved(Puzzle),
    /// The puzzle is gone by now, so a slow reader holds only the words.
    Sending {
        found: FoundWords,
        sent: usize,
        summary: proto::SolveSummary,
    },
}

pub(in crate::api) fn start(engine: &Engine, request: proto::SolveRequest, budget: &Budget) -> Result<Solve> {
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let stage = SolveStage::Unsolved(fields::puzzle(&game, &request.letters, &request.tiles)?);
    let dictionary = dictionary.listed()?;
    let bonus = request.bonus_dictionary.as_ref().map(|wanted| {
        engine
            .dictionary("bonus_dictionary", Some(wanted), dictionary.words.folding(), &mut budget.meter())?
            .listed()
    });
    let (bonus, query) = (bonus.transpose()?, query(request.min_length, request.order, request.limit)?);
    Ok(Solve { game, dictionary, bonus, query, include_statistics: request.include_statistics, stage })
}

/// Reads the request's fields of these names.
pub(super) fn query(min_length: i32, order: i32, limit: i32) -> Result<Query<'static>> {
    let if_set = |field, count| not_negative(field, count).map(|count| (count > 0).then_some(count));
    Ok(Query {
        min_length: if_set("min_length", min_length)?,
        order: match one_of("order", order)? {
            proto::WordOrder::Unspecified => WordOrder::Alphabetical,
            proto::WordOrder::HighestScore => WordOrder::HighestScore,
            proto::WordOrder::Longest => WordOrder::Longest,
        },
        limit: if_set("limit", limit)?,
        ..Query::default()
    })
}

impl Handler for Solve {
    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let (found, sent, summary) = match &mut self.stage {
            SolveStage::Sending { found, sent, summary } => (found, sent, summary),
            SolveStage::Unsolved(_) => {
                self.solve(turn)?;
                return self.step(turn);
            }
        };
        let mut reply = Wire::for_words(found.words().len() - *sent + summary.tiles.len() / 4, REPLY_BYTES);
        *sent = reply.words(1, found, *sent, REPLY_BYTES);
        let is_last = *sent == found.words().len();
        if is_last {
            reply.nested(2, |reply| summary.encode_raw(&mut reply.0));
        }
        Ok(Step::reply_ending(reply.into_message::<proto::SolveResponse>(), is_last))
    }

    fn footprint(&self, threads: usize) -> usize {
        let held = match &self.stage {
            SolveStage::Unsolved(puzzle) => {
                let counts_cells = self.include_statistics && is_listed(puzzle);
                let mut search = Outline::of(puzzle).with_dictionary(self.game.dictionary());
                if let Some(bonus) = &self.bonus {
                    search = search.with_dictionary(&bonus.words);
                }
                puzzle.footprint() + search.with_threads(threads).with_cell_uses(counts_cells).footprint()
            }
            SolveStage::Sending { found, .. } => found.footprint(),
        };
        self.dictionary.footprint() + self.bonus.footprint() + held + 16 * REPLY_BYTES
    }

    fn weight(&self) -> Weight {
        match &self.stage {
            SolveStage::Unsolved(puzzle) => Weight::of_cells(puzzle.board().cell_count()),
            SolveStage::Sending { .. } => Weight::Light,
        }
    }

    fn is_parallel(&self) -> bool {
        matches!(&self.stage, SolveStage::Unsolved(puzzle) if Outline::of(puzzle).is_parallel())
    }
}

impl Solve {
    fn solve(&mut self, turn: &Turn) -> Result<()> {
        let SolveStage::Unsolved(puzzle) = &self.stage else { return Ok(()) };
        let game = turn.on(&self.game);
        let found = game
            .query(puzzle, &Query { bonus: self.bonus.as_ref().map(|bonus| &bonus.words), ..self.query })?;
        let summary = proto::SolveSummary {
            word_count: found.totals().word_count as i32,
            score: found.totals().score,
            tiles: if is_listed(puzzle) { puzzle.tiles().collect() } else { Vec::new() },
            dictionary_version: self.dictionary.version.clone(),
            statistics: self
                .include_statistics
                .then(|| self.statistics(&game, puzzle, &found))
                .transpose()?,
            bonus_word_count: found.bonus_word_count() as i32,
            tile_values: if is_listed(puzzle) { tile_values(puzzle) } else { Vec::new() },
        };
        self.stage = SolveStage::Sending { found, sent: 0, summary };
        Ok(())
    }

    fn statistics(&self, game: &Game, puzzle: &Puzzle, found: &FoundWords) -> Result<proto::SolveStatistics> {
        let uses = if is_listed(puzzle) { game.cell_uses(puzzle, &self.query)? } else { Vec::new() };
        let by_length = found.words_by_length().into_iter();
        Ok(proto::SolveStatistics {
            words_by_length: by_length.map(|(letters, words)| (letters as i32, words as i32)).collect(),
            words_starting: uses.iter().map(|cell| cell.starting as i32).collect(),
            words_through: uses.iter().map(|cell| cell.passing as i32).collect(),
            median_rank: found.median_rank().unwrap_or(0) as i32,
        })
    }
}

/// A value past the limit is shown as the limit. Only a word that has its tile would fail.
fn tile_values(puzzle: &Puzzle) -> Vec<proto::TileValues> {
    let shown = |value: i64| value.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
    let of_tile = |values: Vec<i64>| proto::TileValues { values: values.into_iter().map(shown).collect() };
    puzzle.tile_values().into_iter().map(of_tile).collect()
}

/// Whether replies have their lists of the puzzle's cells.
fn is_listed(puzzle: &Puzzle) -> bool {
    puzzle.board().cell_count() <= LISTED_CELLS
}
