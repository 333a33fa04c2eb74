//! What CheckWords and CheckRound share: verdicts that a remote dictionary may have to complete.

use std::collections::HashSet;

use crate::api::dictionary::ChosenDictionary;
use crate::api::fields::cell_numbers;
use crate::api::proto;
use crate::api::question::{Answer, Answers, KeyedWord, Question, Topic};
use crate::search::memory::Outline;
use crate::{CheckedWord, Puzzle, WordStatus, text};

/// Each player's checked words.
pub(super) struct Verdicts {
    pub lists: Vec<Vec<CheckedWord>>,
    /// The player and the index of each word that is being asked about, or has had no answer. Its own
    /// status is not `Valid`.
    unknown: Vec<(usize, usize)>,
}

/// The most bytes that judging these words may take.
pub(super) fn footprint<'a>(
    puzzle: Option<&Puzzle>,
    words: impl Iterator<Item = &'a String>,
    threads: usize,
) -> usize {
    let (count, bytes) = words.fold((0, 0), |(count, bytes), word| (count + 1, bytes + word.len()));
    let search = puzzle
        .map_or(0, |puzzle| puzzle.memory() + Outline::of(puzzle).to_solve_words(count, bytes, threads));
    search + 640 * count + 48 * bytes
}

impl Verdicts {
    /// Also gives the question that is to complete them, if the dictionary is remote. `written` gives
    /// a word as it was played, by its player and its index.
    pub fn new<'a>(
        lists: Vec<Vec<CheckedWord>>,
        dictionary: &ChosenDictionary,
        written: impl Fn(usize, usize) -> &'a str,
    ) -> (Self, Option<Question>) {
        let (mut unknown, mut words) = (Vec::new(), Vec::new());
        for (player, list) in lists.iter().enumerate() {
            let (mut open_keys, mut asked) = (HashSet::new(), HashSet::new());
            for (index, CheckedWord { key, status, .. }) in list.iter().enumerate() {
                if *status == WordStatus::NotAWord && dictionary.may_ask(key) {
                    open_keys.insert(key);
                }
                // The service may know `café` and not `cafe`, so each new spelling of an open key is asked.
                if open_keys.contains(key) {
                    let typed = text::trim(written(player, index));
                    let spelling = dictionary.words.headword(typed);
                    // One player's spellings must not settle another's.
                    let word = KeyedWord { key: format!("{player} {key}"), spelling };
                    if asked.insert(word.clone()) {
                        unknown.push((player, index));
                        words.push(word);
                    }
                }
            }
        }
        let all = lists.iter().flatten();
        let listed = all.clone().filter(|word| word.status == WordStatus::Valid).count();
        let question = dictionary.question(Topic::Words { words, listed, held: all.count() });
        (Self { lists, unknown }, question)
    }

    pub fn answer(&mut self, answers: Answers) {
        let Answers::Words(answers) = answers else { return };
        let mut answers = answers.into_iter();
        self.unknown.retain(|&(player, index)| {
            let answer = answers.next().unwrap_or(Answer::Unknown);
            self.lists[player][index].status = match answer {
                Answer::Yes => WordStatus::Valid,
                Answer::No | Answer::Unknown => WordStatus::NotAWord,
                Answer::EarlierSpelling => WordStatus::Repeated,
            };
            answer == Answer::Unknown
        });
    }

    /// One player's results, given the words as they were played and as they were judged in the end.
    pub fn messages(
        &self,
        player: usize,
        written: impl Iterator<Item = String>,
        judged: &[CheckedWord],
    ) -> Vec<proto::CheckedWord> {
        let message = |(index, (word, checked)): (usize, (String, &CheckedWord))| {
            let status = match checked.status {
                _ if self.unknown.binary_search(&(player, index)).is_ok() => proto::WordStatus::Unknown,
                WordStatus::Repeated => proto::WordStatus::Repeated,
                WordStatus::TooShort => proto::WordStatus::TooShort,
                WordStatus::NotOnBoard => proto::WordStatus::NotOnBoard,
                WordStatus::NotAWord => proto::WordStatus::NotAWord,
                WordStatus::Valid => proto::WordStatus::Valid,
                WordStatus::WrongPath => proto::WordStatus::WrongPath,
                WordStatus::BreaksChain => proto::WordStatus::BreaksChain,
                WordStatus::Overlaps => proto::WordStatus::Overlaps,
                WordStatus::Shared => proto::WordStatus::Shared,
            };
            let path = checked.path.as_ref().filter(|_| status == proto::WordStatus::Valid);
            let (cells, score) = path.map(|path| (cell_numbers(&path.cells), path.score)).unwrap_or_default();
            proto::CheckedWord {
                word,
                status: status.into(),
                cells,
                score,
                key: checked.key.clone(),
                ..Default::default()
            }
        };
        written.zip(judged).enumerate().map(message).collect()
    }
}
