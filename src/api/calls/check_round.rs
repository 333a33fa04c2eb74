//! CheckRound. With a remote dictionary it takes two steps, since where a word may lie depends on
//! which of the earlier ones are words.

use super::judging::{self, Verdicts};
use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{self, count_or};
use crate::api::proto;
use crate::api::question::Answers;
use crate::error::ensure;
use crate::{Budget, Footprint, Game, Play, Puzzle, Result, SharedWords};

pub(in crate::api) struct CheckRound {
    game: Game,
    puzzle: Puzzle,
    dictionary: ChosenDictionary,
    players: Vec<Vec<Play>>,
    shared: SharedWords,
    /// Set once each word has been judged by itself.
    verdicts: Option<Verdicts>,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::CheckRoundRequest,
    budget: &Budget,
) -> Result<CheckRound> {
    engine.check_word_count("players", request.players.len())?;
    let most = engine.settings.max_checked_words;
    let plays: usize = request.players.iter().map(|player| player.plays.len()).sum();
    ensure!(in "players": plays <= most, "their {plays} plays are past the limit of {most}");
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let mut puzzle = fields::puzzle(&game, &request.letters, &request.tiles)?;
    puzzle.min_length = count_or("min_length", request.min_length, puzzle.min_length)?;
    // A negative number becomes one that no board has, and so makes a wrong path.
    let read = |play: proto::Play| {
        Play::traced(play.word, Vec::from_iter(play.cells.into_iter().map(i32::cast_unsigned)))
    };
    let players = request.players.into_iter().map(|player| player.plays.into_iter().map(read).collect());
    Ok(CheckRound {
        game,
        puzzle,
        players: players.collect(),
        dictionary,
        shared: if request.cancel_shared_words { SharedWords::Cancel } else { SharedWords::Score },
        verdicts: None,
    })
}

impl Handler for CheckRound {
    fn footprint(&self, threads: usize) -> usize {
        let words = self.players.iter().flatten().map(|play| &play.word);
        let longest = words.clone().map(String::len).max().unwrap_or(0).min(1 << 10);
        let tracing = (2 + longest) * (self.puzzle.tiles.len() / 8 + 32 * longest);
        self.dictionary.footprint()
            + judging::footprint(Some(&self.puzzle), words, threads)
            + tracing
            + 256 * self.players.len()
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let game = turn.on(&self.game);
        let verdicts = match &self.verdicts {
            Some(verdicts) => verdicts,
            None => {
                let lists = game.check_plays(&self.puzzle, &self.players)?;
                let written = |player: usize, index: usize| &*self.players[player][index].word;
                let (verdicts, question) = Verdicts::new(lists, &self.dictionary, written);
                let verdicts = self.verdicts.insert(verdicts);
                if let Some(question) = question {
                    return Ok(Step::Question(question));
                }
                verdicts
            }
        };
        let results =
            game.apply_round_rules(&self.puzzle, &self.players, verdicts.lists.clone(), self.shared)?;
        let players = self.players.iter().zip(results).enumerate().map(|(player, (plays, result))| {
            let results =
                verdicts.messages(player, plays.iter().map(|play| play.word.clone()), &result.words);
            proto::PlayerResult {
                results,
                score: result.score,
                goal_met: result.goal_met,
                ..Default::default()
            }
        });
        let dictionary_version = self.dictionary.version.clone();
        let response = proto::CheckRoundResponse { players: players.collect(), dictionary_version };
        Ok(Step::last(response))
    }

    fn weight(&self) -> Weight {
        Weight::of_cells(self.puzzle.tiles.len())
    }

    fn answer(&mut self, answers: Answers) {
        if let Some(verdicts) = &mut self.verdicts {
            verdicts.answer(answers);
        }
    }
}
