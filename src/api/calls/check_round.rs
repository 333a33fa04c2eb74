//! CheckRound.

use super::judging::{JudgeCall, Judged, read_play};
use crate::api::engine::Engine;
use crate::api::{fields, proto};
use crate::error::ensure;
use crate::{Budget, Result, Round, SharedWords};

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::CheckRoundRequest,
    budget: &Budget,
) -> Result<JudgeCall> {
    engine.check_word_count("players", request.players.len())?;
    let most = engine.settings.max_checked_words;
    let plays: usize = request.players.iter().map(|player| player.plays.len()).sum();
    ensure!(in "players": plays <= most, "their {plays} plays are past the limit of {most}");
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let puzzle = fields::puzzle(&game, &request.letters, &request.tiles)?;
    let players = request.players.into_iter().map(|player| player.plays.into_iter().map(read_play).collect());
    let shared = if request.cancel_shared_words { SharedWords::Cancel } else { SharedWords::Score };
    JudgeCall::new(
        game,
        dictionary,
        Round::new(puzzle, players.collect()).with_shared_words(shared),
        Judged::Round,
    )
    .with_min_length(request.min_length)?
    .with_bonus(engine, request.bonus_dictionary.as_ref(), budget)
}
