//! Solve.

use std::ops::Range;
use std::sync::Arc;

use prost::Message;

use super::resolve::{self, Lexicon};
use super::wire::Wire;
use super::{Call, Engine, LISTED_CELLS, REPLY_BYTES, Reply, Weight, Work, cell_numbers, count_or, one_of};
use crate::search::memory::Outline;
use crate::{Budget, FoundWord, FoundWords, Game, Puzzle, Result, Statistics, WordOrder, proto};

pub(crate) struct Solve {
    game: Game,
    lexicon: Lexicon,
    bonus: Option<Lexicon>,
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
pub(crate) struct Words {
    solution: Arc<FoundWords>,
    range: Range<usize>,
    summary: Option<proto::SolveSummary>,
}

impl Call for Solve {
    const METHOD: &str = "Solve";
    type Request = proto::SolveRequest;
    type Reply = Words;

    fn start(engine: &Arc<Engine>, request: Self::Request, budget: &Budget) -> Result<Self> {
        let (game, lexicon) = engine.game(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
        let puzzle = resolve::puzzle(&game, &request.letters, &request.tiles)?;
        Self::new(engine, game, lexicon, puzzle, &request, budget)
    }

    fn memory(&self, threads: usize) -> usize {
        let dictionary = self.game.dictionary();
        let held = match &self.stage {
            Stage::Unsolved(puzzle) => {
                let (outline, counts_cells) =
                    (Outline::of(puzzle), self.include_statistics && is_listed(puzzle));
                let cell_uses = if counts_cells { outline.to_count_cell_uses(dictionary) } else { 0 };
                let bonus =
                    self.bonus.as_ref().map_or(0, |bonus| 2 * outline.to_solve(&bonus.dictionary, threads));
                puzzle.memory() + outline.to_solve(dictionary, threads) + cell_uses + bonus
            }
            Stage::Sending(words) => words.solution.memory(),
            Stage::Done => 0,
        };
        self.lexicon.memory() + self.bonus.as_ref().map_or(0, Lexicon::memory) + held + 16 * REPLY_BYTES
    }

    fn next(&mut self, work: &Work) -> Result<Option<Words>> {
        if let Stage::Unsolved(puzzle) = &self.stage {
            self.stage = Stage::Sending(self.solve(puzzle, work)?);
        }
        let Stage::Sending(mut rest) = std::mem::replace(&mut self.stage, Stage::Done) else {
            return Ok(None);
        };
        let end = rest.range.start + rest.fitting();
        if end == rest.range.end {
            return Ok(Some(rest));
        }
        let first = Words { solution: rest.solution.clone(), range: rest.range.start..end, summary: None };
        rest.range.start = end;
        self.stage = Stage::Sending(rest);
        Ok(Some(first))
    }

    fn is_done(&self) -> bool {
        matches!(self.stage, Stage::Done)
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

pub(super) fn word_message(found: FoundWord) -> proto::FoundWord {
    proto::FoundWord {
        word: found.word().to_owned(),
        cells: cell_numbers(found.cells()),
        score: found.score(),
        spellings: found.spellings().map(str::to_owned).collect(),
        bonus: found.is_bonus(),
        rank: found.rank().unwrap_or(0) as i32,
    }
}

fn statistics_message(statistics: Statistics) -> proto::SolveStatistics {
    let numbers = |counts: Vec<usize>| counts.into_iter().map(|count| count as i32).collect();
    let by_length =
        statistics.words_by_length.into_iter().map(|(letters, words)| (letters as i32, words as i32));
    proto::SolveStatistics {
        words_by_length: by_length.collect(),
        words_starting: numbers(statistics.words_starting),
        words_through: numbers(statistics.words_through),
    }
}

impl Solve {
    /// Solves these tiles, of the same board, in place of those that it was made with.
    pub(super) fn set_tiles(&mut self, other: Puzzle) {
        if let Stage::Unsolved(puzzle) = &mut self.stage {
            *puzzle = Puzzle { min_length: puzzle.min_length, ..other };
        }
    }

    /// Takes the request's options. Its board, letters and dictionary have been read.
    pub(super) fn new(
        engine: &Engine,
        game: Game,
        lexicon: Lexicon,
        mut puzzle: Puzzle,
        request: &proto::SolveRequest,
        budget: &Budget,
    ) -> Result<Self> {
        let lexicon = lexicon.listed()?;
        let bonus = request.bonus_dictionary.as_ref().map(|wanted| {
            engine
                .lexicon("bonus_dictionary", Some(wanted), lexicon.dictionary.folding(), &mut budget.meter())?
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
        Ok(Self { game, lexicon, bonus, order, limit, include_statistics, stage: Stage::Unsolved(puzzle) })
    }

    /// The most words that the replies can have.
    pub(super) fn most_words(&self) -> usize {
        self.limit.min(
            self.lexicon.dictionary.len() + self.bonus.as_ref().map_or(0, |bonus| bonus.dictionary.len()),
        )
    }

    fn solve(&self, puzzle: &Puzzle, work: &Work) -> Result<Words> {
        let game = work.on(&self.game);
        let mut solution = match &self.bonus {
            Some(bonus) => game.solve_with_bonus(puzzle, &bonus.dictionary)?,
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
            dictionary_version: self.lexicon.version.clone(),
            statistics: statistics.map(statistics_message),
            bonus_word_count: (all_words - totals.word_count) as i32,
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
}

impl Reply for Words {
    type Message = proto::SolveResponse;

    fn into_message(self) -> proto::SolveResponse {
        proto::SolveResponse { words: self.words().map(word_message).collect(), summary: self.summary }
    }

    /// Straight from the solution: making a message for each word would cost more than the search.
    fn encode(&self) -> Vec<u8> {
        let mut wire = Wire(Vec::with_capacity(256 + 32 * self.range.len()));
        // A loop this short has all its cache misses in flight at once, and the next one has none.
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
    use crate::{Board, Dictionary, DictionaryBuilder, Solver};

    #[test]
    fn the_direct_encoding_is_the_generated_one() {
        let long = "é".repeat(128);
        let mut builder = DictionaryBuilder::folding_accents("");
        ["eee", "éée", "eeee", "eeeee", &long].into_iter().try_for_each(|word| builder.insert(word)).unwrap();
        let dictionary = builder.build().unwrap();
        let board =
            Board::from_yaml("grid: {rows: 1, columns: 300}\nscoring: {by_length: {3: -5, 4: 0, 5: 70000}}")
                .unwrap();
        let solution = Solver::new(&dictionary)
            .solve(&Puzzle::on(&board, &("x".repeat(100) + &"e".repeat(200))).unwrap())
            .unwrap();
        let summary = proto::SolveSummary { tiles: vec!["e".to_owned(); 300], ..Default::default() };
        let words = Words { solution: Arc::new(solution), range: 0..4, summary: Some(summary) };
        assert_eq!(words.encode(), words.into_message().encode_to_vec());

        let solution = Game::any_rectangle(&Dictionary::built_in("english-modern").unwrap())
            .solve_with_bonus(
                &Puzzle::parse("ligdr/manes/ietil/dsrac/sepes").unwrap(),
                &Dictionary::english(),
            )
            .unwrap();
        let range = 0..solution.words().len();
        let words = Words { range, solution: Arc::new(solution), summary: None };
        assert_eq!(words.encode(), words.into_message().encode_to_vec());
    }
}
