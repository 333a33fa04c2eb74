//! What CheckWords and CheckRound share. Each takes a further step for each dictionary that is remote.

use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{cell_numbers, not_negative};
use crate::api::proto;
use crate::api::question::{Answer, Answers, KeyedWord, Question, Topic};
use crate::{
    Budget, CheckedWord, DictionaryRole, Footprint, Game, Lookups, Play, PlayerResult, Result, Round,
    UnlistedWord, WordStatus,
};

pub(in crate::api) struct JudgeCall {
    game: Game,
    round: Round,
    judged: Judged,
    /// The main dictionary, and then any bonus one.
    dictionaries: Vec<(DictionaryRole, ChosenDictionary)>,
    lookups: Option<Lookups>,
    /// How many of the dictionaries have had their say.
    consulted: usize,
    /// The words of the last question, until they are answered.
    asked: Vec<UnlistedWord>,
}

/// Which of the two calls it is.
pub(super) enum Judged {
    Words,
    Round,
}

impl JudgeCall {
    pub(super) fn new(game: Game, dictionary: ChosenDictionary, round: Round, judged: Judged) -> Self {
        let dictionaries = vec![(DictionaryRole::Main, dictionary)];
        Self { game, round, judged, dictionaries, lookups: None, consulted: 0, asked: Vec::new() }
    }

    /// Takes the request's `min_length`.
    pub(super) fn with_min_length(self, letters: i32) -> Result<Self> {
        Ok(match not_negative("min_length", letters)? {
            0 => self,
            letters => Self { round: self.round.with_min_length(letters), ..self },
        })
    }

    /// Takes the request's `bonus_dictionary`.
    pub(super) fn with_bonus(
        mut self,
        engine: &Engine,
        wanted: Option<&proto::DictionaryRef>,
        budget: &Budget,
    ) -> Result<Self> {
        if wanted.is_some() {
            let folding = self.game.dictionary().folding();
            let bonus = engine.dictionary("bonus_dictionary", wanted, folding, &mut budget.meter())?;
            self.round = self.round.with_bonus(&bonus.words);
            self.dictionaries.push((DictionaryRole::Bonus, bonus));
        }
        Ok(self)
    }

    /// The question for the next dictionary that is remote, if any is left.
    fn next_question(&mut self) -> Option<Question> {
        let lookups = self.lookups.as_ref()?;
        while let Some((role, dictionary)) = self.dictionaries.get(self.consulted) {
            self.consulted += 1;
            if dictionary.remote().is_none() {
                continue;
            }
            self.asked = lookups.unlisted(*role);
            self.asked.retain(|word| dictionary.may_ask(&word.key));
            // One player's spellings must not settle another's.
            let words = self.asked.iter().map(|UnlistedWord { player, key, spelling, .. }| KeyedWord {
                key: format!("{player} {key}"),
                spelling: spelling.clone(),
            });
            let held = self.round.players().iter().map(Vec::len).sum();
            return dictionary.question(Topic::Words {
                words: words.collect(),
                listed: lookups.listed(*role),
                held,
            });
        }
        None
    }
}

impl Handler for JudgeCall {
    fn footprint(&self, threads: usize) -> usize {
        let dictionaries = self.dictionaries.iter().map(|(_, dictionary)| dictionary.footprint());
        dictionaries.sum::<usize>() + self.round.judging(self.game.dictionary(), threads).footprint()
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let game = turn.on(&self.game);
        // What the host has not answered by now is unknown.
        self.answer(Answers::Words(Vec::new()));
        if self.lookups.is_none() {
            self.lookups = Some(game.look_up(&self.round)?);
        }
        if let Some(question) = self.next_question() {
            return Ok(Step::Question(question));
        }
        let Some(lookups) = &self.lookups else { return Ok(Step::End) };
        let results = game.judge(&self.round, lookups)?.into_iter().zip(self.round.players());
        let mut players = results.map(|(result, plays)| write_player(result, plays));
        let dictionary_version = self.dictionaries[0].1.version.clone();
        Ok(match self.judged {
            Judged::Round => {
                Step::last(proto::CheckRoundResponse { players: players.collect(), dictionary_version })
            }
            Judged::Words => {
                let proto::PlayerResult { results, score, .. } = players.next().unwrap_or_default();
                Step::last(proto::CheckWordsResponse { results, score, dictionary_version })
            }
        })
    }

    fn weight(&self) -> Weight {
        Weight::of_cells(self.round.puzzle().map_or(0, |puzzle| puzzle.board().cell_count()))
    }

    fn answer(&mut self, answers: Answers) {
        let (Answers::Words(answers), Some(lookups)) = (answers, &mut self.lookups) else { return };
        let answers = answers.into_iter().chain(std::iter::repeat(Answer::Unknown));
        for (word, answer) in std::mem::take(&mut self.asked).iter().zip(answers) {
            match answer {
                Answer::Yes => lookups.answer(word, Some(true)),
                Answer::No => lookups.answer(word, Some(false)),
                Answer::Unknown => lookups.answer(word, None),
                Answer::EarlierSpelling => {}
            }
        }
    }
}

/// A negative number becomes one that no board has, and so makes a wrong path.
pub(super) fn read_play(play: proto::Play) -> Play {
    Play::traced(play.word, Vec::from_iter(play.cells.into_iter().map(i32::cast_unsigned)))
}

fn write_player(result: PlayerResult, plays: &[Play]) -> proto::PlayerResult {
    proto::PlayerResult {
        results: result
            .words
            .into_iter()
            .zip(plays)
            .map(|(checked, play)| write_word(checked, play))
            .collect(),
        score: result.score,
        goal_met: result.goal_met,
        positions: result.positions.into_iter().map(|cell| cell.map_or(-1, u32::cast_signed)).collect(),
    }
}

fn write_word(checked: CheckedWord, play: &Play) -> proto::CheckedWord {
    let status = match checked.status {
        WordStatus::Repeated => proto::WordStatus::Repeated,
        WordStatus::TooShort => proto::WordStatus::TooShort,
        WordStatus::NotOnBoard => proto::WordStatus::NotOnBoard,
        WordStatus::NotAWord => proto::WordStatus::NotAWord,
        WordStatus::Unknown => proto::WordStatus::Unknown,
        WordStatus::Valid => proto::WordStatus::Valid,
        WordStatus::WrongPath => proto::WordStatus::WrongPath,
        WordStatus::BreaksChain => proto::WordStatus::BreaksChain,
        WordStatus::Overlaps => proto::WordStatus::Overlaps,
        WordStatus::Shared => proto::WordStatus::Shared,
    };
    let is_valid = checked.status == WordStatus::Valid;
    let path = checked.path.filter(|_| is_valid);
    proto::CheckedWord {
        word: if play.word.is_empty() { checked.key.clone() } else { play.word.clone() },
        status: status.into(),
        cells: path.as_ref().map(|path| cell_numbers(&path.cells)).unwrap_or_default(),
        score: path.map_or(0, |path| path.score),
        key: checked.key,
        bonus: checked.is_bonus,
        lacks_required_cell: checked.lacks_required_cell,
        spellings: if is_valid { checked.spellings } else { Vec::new() },
    }
}
