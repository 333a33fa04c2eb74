//! FindSolutions.

use prost::Message;

use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{self, cell_numbers, count_or, not_negative};
use crate::api::proto;
use crate::api::reply::{REPLY_BYTES, STEPS_TO_FILL_A_REPLY};
use crate::goal::GoalSearch;
use crate::search::memory::Outline;
use crate::{Budget, Footprint, Game, Puzzle, Result, SolutionFilter};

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
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let puzzle = fields::puzzle(&game, &request.letters, &request.tiles)?;
    puzzle.goal()?;
    let max_words = Some(not_negative("max_words", request.max_words)?).filter(|&words| words > 0);
    Ok(FindSolutions {
        game,
        dictionary: dictionary.listed()?,
        puzzle,
        filter: SolutionFilter { max_words, include_words: request.include_words },
        search: None,
        limit: count_or("limit", request.limit, DEFAULT_LIMIT)?,
        sent: 0,
    })
}

impl Handler for FindSolutions {
    fn footprint(&self, threads: usize) -> usize {
        let searching = match &self.search {
            Some(search) => search.memory(self.limit - self.sent),
            None => {
                let (outline, included) = (Outline::of(&self.puzzle), &self.filter.include_words);
                let bytes = included.iter().map(String::len).sum();
                let checking = outline.to_solve_words(included.len(), bytes, threads);
                outline.to_solve(self.game.dictionary(), threads).max(checking) + GoalSearch::MAX_BYTES
            }
        };
        self.dictionary.footprint() + self.puzzle.memory() + searching + 16 * REPLY_BYTES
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
            let words = words.into_iter().map(|(found, path)| proto::FoundWord {
                cells: cell_numbers(&path.cells),
                score: path.score,
                ..fields::word_message(found)
            });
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
            None => Weight::of_cells(self.puzzle.tiles.len()).max(Weight::Medium),
            Some(_) => Weight::Light,
        }
    }
}
