//! CheckWords.

use super::judging::{self, Verdicts};
use crate::api::call::{Handler, Step, Turn};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{self, count_or};
use crate::api::proto;
use crate::api::question::Answers;
use crate::game::total_score;
use crate::{Budget, Footprint, Game, Puzzle, Result};

pub(in crate::api) struct CheckWords {
    game: Game,
    puzzle: Option<Puzzle>,
    min_length: usize,
    dictionary: ChosenDictionary,
    words: Vec<String>,
    /// Set while a remote dictionary is asked.
    verdicts: Option<Verdicts>,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::CheckWordsRequest,
    budget: &Budget,
) -> Result<CheckWords> {
    engine.check_word_count("words", request.words.len())?;
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let has_board = !request.letters.is_empty() || !request.tiles.is_empty();
    let puzzle = has_board.then(|| fields::puzzle(&game, &request.letters, &request.tiles)).transpose()?;
    let own_length = puzzle.as_ref().map_or(0, |puzzle| puzzle.min_length);
    let min_length = count_or("min_length", request.min_length, own_length)?;
    Ok(CheckWords {
        game,
        puzzle: puzzle.map(|puzzle| puzzle.with_min_length(min_length)),
        min_length,
        dictionary,
        verdicts: None,
        words: request.words,
    })
}

impl Handler for CheckWords {
    fn footprint(&self, threads: usize) -> usize {
        self.dictionary.footprint() + judging::footprint(self.puzzle.as_ref(), self.words.iter(), threads)
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let verdicts = match &self.verdicts {
            Some(verdicts) => verdicts,
            None => {
                let checked =
                    turn.on(&self.game).check_list(self.puzzle.as_ref(), self.min_length, &self.words)?;
                let (verdicts, question) =
                    Verdicts::new(vec![checked], &self.dictionary, |_, index| &self.words[index]);
                let verdicts = self.verdicts.insert(verdicts);
                if let Some(question) = question {
                    return Ok(Step::Question(question));
                }
                verdicts
            }
        };
        let checked = &verdicts.lists[0];
        Ok(Step::last(proto::CheckWordsResponse {
            results: verdicts.messages(0, self.words.drain(..), checked),
            score: total_score(checked)?,
            dictionary_version: self.dictionary.version.clone(),
        }))
    }

    fn answer(&mut self, answers: Answers) {
        if let Some(verdicts) = &mut self.verdicts {
            verdicts.answer(answers);
        }
    }
}
