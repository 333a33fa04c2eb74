//! Solve.

use std::ops::Range;
use std::sync::Arc;

use prost::Message;

use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{self, count_or, one_of, word_message};
use crate::api::proto;
use crate::api::reply::{self, Encode, LISTED_CELLS, REPLY_BYTES};
use crate::api::wire::Wire;
use crate::search::memory::Outline;
use crate::{Budget, Footprint, FoundWord, FoundWords, Game, Puzzle, Result, Statistics, WordOrder};

pub(in crate::api) struct Solve {
    game: Game,
    dictionary: ChosenDictionary,
    bonus: Option<ChosenDictionary>,
    order: WordOrder,
    limit: usize,
    include_statistics: bool,
    stage: Stage,
}

enum Stage {
    Unsolved(Puzzle),
    /// The puzzle is gone by now, so a slow reader holds only the words.
    Sending(Words),
    Done,
}

/// Some of a solution's words, and the summary if they are the last.
struct Words {
    solution: Arc<FoundWords>,
    range: Range<usize>,
    summary: Option<proto::SolveSummary>,
}

pub(in crate::api) fn start(engine: &Engine, request: proto::SolveRequest, budget: &Budget) -> Result<Solve> {
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let mut puzzle = fields::puzzle(&game, &request.letters, &request.tiles)?;
    let dictionary = dictionary.listed()?;
    let bonus = request.bonus_dictionary.as_ref().map(|wanted| {
        engine
            .dictionary("bonus_dictionary", Some(wanted), dictionary.words.folding(), &mut budget.meter())?
            .listed()
    });
    let bonus = bonus.transpose()?;
    puzzle.min_length = count_or("min_length", request.min_length, puzzle.min_length)?;
    let order = match one_of("order", request.order)? {
        proto::WordOrder::Unspecified => WordOrder::Alphabetical,
        proto::WordOrder::HighestScore => WordOrder::HighestScore,
        proto::WordOrder::Longest => WordOrder::Longest,
    };
    let (limit, include_statistics) =
        (count_or("limit", request.limit, usize::MAX)?, request.include_statistics);
    Ok(Solve { game, dictionary, bonus, order, limit, include_statistics, stage: Stage::Unsolved(puzzle) })
}

impl Handler for Solve {
    fn footprint(&self, threads: usize) -> usize {
        let dictionary = self.game.dictionary();
        let held = match &self.stage {
            Stage::Unsolved(puzzle) => {
                let (outline, counts_cells) =
                    (Outline::of(puzzle), self.include_statistics && is_listed(puzzle));
                let cell_uses = if counts_cells { outline.to_count_cell_uses(dictionary) } else { 0 };
                let bonus =
                    self.bonus.as_ref().map_or(0, |bonus| 2 * outline.to_solve(&bonus.words, threads));
                puzzle.memory() + outline.to_solve(dictionary, threads) + cell_uses + bonus
            }
            Stage::Sending(words) => words.solution.memory(),
            Stage::Done => 0,
        };
        self.dictionary.footprint() + self.bonus.footprint() + held + 16 * REPLY_BYTES
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        if let Stage::Unsolved(puzzle) = &self.stage {
            self.stage = Stage::Sending(self.solve(puzzle, turn)?);
        }
        let Stage::Sending(mut rest) = std::mem::replace(&mut self.stage, Stage::Done) else {
            return Ok(Step::End);
        };
        let end = rest.range.start + rest.fitting();
        if end == rest.range.end {
            return Ok(Step::last(rest));
        }
        let first = Words { solution: rest.solution.clone(), range: rest.range.start..end, summary: None };
        rest.range.start = end;
        self.stage = Stage::Sending(rest);
        Ok(Step::reply(first))
    }

    fn weight(&self) -> Weight {
        match &self.stage {
            Stage::Unsolved(puzzle) => Weight::of_cells(puzzle.tiles.len()),
            _ => Weight::Light,
        }
    }

    fn is_parallel(&self) -> bool {
        matches!(&self.stage, Stage::Unsolved(puzzle) if puzzle.tiles.len() >= crate::search::CELLS_FOR_TWO_THREADS)
    }
}

/// Whether replies have their lists of the puzzle's cells.
fn is_listed(puzzle: &Puzzle) -> bool {
    puzzle.tiles.len() <= LISTED_CELLS
}

fn statistics_message(statistics: Statistics) -> proto::SolveStatistics {
    let numbers = |counts: Vec<usize>| counts.into_iter().map(|count| count as i32).collect();
    let by_length =
        statistics.words_by_length.into_iter().map(|(letters, words)| (letters as i32, words as i32));
    proto::SolveStatistics {
        words_by_length: by_length.collect(),
        words_starting: numbers(statistics.words_starting),
        words_through: numbers(statistics.words_through),
        ..Default::default()
    }
}

impl Solve {
    fn solve(&self, puzzle: &Puzzle, turn: &Turn) -> Result<Words> {
        let game = turn.on(&self.game);
        let mut solution = match &self.bonus {
            Some(bonus) => game.solve_with_bonus(puzzle, &bonus.words)?,
            None => game.solve(puzzle)?,
        };
        solution.sort(self.order);
        let statistics = match self.include_statistics.then(|| solution.words_by_length()) {
            Some(by_length) if is_listed(puzzle) => Some(game.with_cell_counts(by_length, puzzle)?),
            by_length => {
                by_length.map(|words_by_length| Statistics { words_by_length, ..Statistics::default() })
            }
        };
        let (totals, all_words) = (solution.totals(), solution.words().len());
        let summary = proto::SolveSummary {
            word_count: totals.word_count as i32,
            score: totals.score,
            tiles: if is_listed(puzzle) { puzzle.tiles().collect() } else { Vec::new() },
            dictionary_version: self.dictionary.version.clone(),
            statistics: statistics.map(statistics_message),
            bonus_word_count: (all_words - totals.word_count) as i32,
            ..Default::default()
        };
        Ok(Words {
            solution: Arc::new(solution),
            range: 0..all_words.min(self.limit),
            summary: Some(summary),
        })
    }
}

impl Words {
    /// How many of the words make one message.
    fn fitting(&self) -> usize {
        // Even the longest words that the limit allows are far from 4 MiB at this count.
        if self.range.len() <= 256 {
            return self.range.len();
        }
        let mut bytes = 0;
        let sizes = self.words().map(|found| {
            8 + found.word().len() + 2 * found.cells().len() + found.spellings().map(str::len).sum::<usize>()
        });
        sizes
            .take_while(|size| {
                bytes += size;
                bytes - size < REPLY_BYTES
            })
            .count()
    }

    fn words(&self) -> impl Iterator<Item = FoundWord<'_>> {
        self.solution.slice(self.range.clone())
    }

    fn message(&self) -> proto::SolveResponse {
        proto::SolveResponse {
            words: self.words().map(word_message).collect(),
            summary: self.summary.clone(),
        }
    }
}

impl Encode for Words {
    fn into_json(self: Box<Self>) -> Vec<u8> {
        reply::json(&self.message())
    }

    /// Straight from the solution: making a message for each word would cost more than the search.
    fn into_protobuf(self: Box<Self>) -> Vec<u8> {
        let mut wire = Wire(Vec::with_capacity(256 + 32 * self.range.len()));
        // Touching each word's text first lets the cache misses overlap, which they cannot while encoding.
        std::hint::black_box(
            self.words().map(|found| found.word().bytes().next().unwrap_or(0)).fold(0, u8::wrapping_add),
        );
        self.words().for_each(|found| wire.word(found));
        if let Some(summary) = &self.summary {
            wire.nested(2, |wire| summary.encode_raw(&mut wire.0));
        }
        wire.0
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Board, Dictionary, DictionaryBuilder};

    #[test]
    fn the_direct_encoding_is_the_generated_one() {
        let long = "é".repeat(128);
        let mut builder = DictionaryBuilder::folding_accents("");
        ["eee", "éée", "eeee", "eeeee", &long].into_iter().try_for_each(|word| builder.insert(word)).unwrap();
        let dictionary = builder.build().unwrap();
        let board =
            Board::from_yaml("grid: {rows: 1, columns: 300}\nscoring: {by_length: {3: -5, 4: 0, 5: 70000}}")
                .unwrap();
        let game = Game::new(&board, &dictionary);
        let solution = game.solve(&game.puzzle(&("x".repeat(100) + &"e".repeat(200))).unwrap()).unwrap();
        let summary = proto::SolveSummary { tiles: vec!["e".to_owned(); 300], ..Default::default() };
        let words = Words { solution: Arc::new(solution), range: 0..4, summary: Some(summary) };
        assert_eq!(words.message().encode_to_vec(), Box::new(words).into_protobuf());

        let game = Game::any_rectangle(&Dictionary::built_in("english-modern").unwrap());
        let puzzle = game.puzzle("ligdr/manes/ietil/dsrac/sepes").unwrap();
        let solution = game.solve_with_bonus(&puzzle, &Dictionary::english()).unwrap();
        let range = 0..solution.words().len();
        let words = Words { range, solution: Arc::new(solution), summary: None };
        assert_eq!(words.message().encode_to_vec(), Box::new(words).into_protobuf());
    }
}
