//! FindSolutions.

use prost::Message;

use super::judging::read_play;
use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{self, count_or, not_negative};
use crate::api::proto;
use crate::api::reply::{REPLY_BYTES, STEPS_TO_FILL_A_REPLY};
use crate::error::ensure;
use crate::{Budget, Footprint, Game, GoalSearch, Puzzle, Result, SolutionFilter};

const DEFAULT_LIMIT: usize = 100;

pub(in crate::api) struct FindSolutions {
    game: Game,
    dictionary: ChosenDictionary,
    puzzle: Puzzle,
    filter: SolutionFilter,
    search: Option<GoalSearch>,
    limit: usize,
    sent: usize,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::FindSolutionsRequest,
    budget: &Budget,
) -> Result<FindSolutions> {
    engine.check_word_count("include_words", request.include_words.len())?;
    engine.check_word_count("played", request.played.len())?;
    engine.check_word_count("word_lengths", request.word_lengths.len())?;
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let mut puzzle = fields::puzzle(&game, &request.letters, &request.tiles)?;
    if request.min_length != 0 {
        puzzle = puzzle.with_min_length(not_negative("min_length", request.min_length)?);
    }
    let word_lengths = request.word_lengths.iter().map(|&letters| {
        ensure!(in "word_lengths": letters > 0, "one is {letters}, and a word has at least one letter");
        Ok(letters as usize)
    });
    let filter = SolutionFilter {
        max_words: Some(not_negative("max_words", request.max_words)?).filter(|&words| words > 0),
        word_lengths: word_lengths.collect::<Result<_>>()?,
        include_words: request.include_words,
        played: request.played.into_iter().map(read_play).collect(),
    };
    let limit = count_or("limit", request.limit, DEFAULT_LIMIT)?;
    Ok(FindSolutions { game, dictionary: dictionary.listed()?, puzzle, filter, search: None, limit, sent: 0 })
}

impl Handler for FindSolutions {
    fn footprint(&self, threads: usize) -> usize {
        let searching = match &self.search {
            Some(search) => search.footprint(),
            None => self.filter.solving(&self.puzzle, self.game.dictionary(), threads).footprint(),
        };
        self.dictionary.footprint() + self.puzzle.footprint() + searching + 16 * REPLY_BYTES
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let search = match &mut self.search {
            Some(search) => search,
            unstarted => unstarted.insert(turn.on(&self.game).goal_search(&self.puzzle, &self.filter)?),
        };
        let filling = turn.budget.clone().with_steps(STEPS_TO_FILL_A_REPLY);
        let mut meter = turn.budget.meter();
        let (mut response, mut bytes) = (proto::FindSolutionsResponse::default(), 0);
        while bytes < REPLY_BYTES {
            let found = match search.next(&mut meter) {
                Err(error) if error.is_out_of_steps() && bytes > 0 => break,
                found => found?,
            };
            let truncated = found.is_some();
            let Some(words) = found.filter(|_| self.sent < self.limit) else {
                let (solution_count, dictionary_version) =
                    (self.sent as i32, self.dictionary.version.clone());
                response.summary =
                    Some(proto::FindSolutionsSummary { solution_count, truncated, dictionary_version });
                return Ok(Step::last(response));
            };
            if bytes == 0 {
                meter = filling.meter();
            }
            let words = words.into_iter().map(|placed| self.dictionary.found_word(placed));
            let solution = proto::Solution { words: words.collect() };
            bytes += solution.encoded_len();
            response.solutions.push(solution);
            self.sent += 1;
        }
        Ok(Step::reply(response))
    }

    /// Laying out the words is never light, and would start again if it ran out of steps.
    fn weight(&self) -> Weight {
        match self.search {
            None => Weight::of_cells(self.puzzle.board().cell_count()).max(Weight::Medium),
            Some(_) => Weight::Light,
        }
    }
}
