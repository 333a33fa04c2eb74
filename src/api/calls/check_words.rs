//! CheckWords.

use super::judging::{JudgeCall, Judged};
use crate::api::engine::Engine;
use crate::api::{fields, proto};
use crate::{Budget, Result, Round};

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::CheckWordsRequest,
    budget: &Budget,
) -> Result<JudgeCall> {
    engine.check_word_count("words", request.words.len())?;
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let has_board = !request.letters.is_empty() || !request.tiles.is_empty();
    let puzzle = has_board.then(|| fields::puzzle(&game, &request.letters, &request.tiles)).transpose()?;
    JudgeCall::new(game, dictionary, Round::of_words(puzzle, request.words), Judged::Words)
        .with_min_length(request.min_length)?
        .with_bonus(engine, request.bonus_dictionary.as_ref(), budget)
}
