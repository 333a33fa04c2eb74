//! CheckWords, up to the point where a remote service must be asked.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;
use std::time::Instant;

use super::resolve::Lexicon;
use super::{Call, Engine, Work, cell_numbers};
use crate::board::scoring;
use crate::error::ensure;
use crate::proto::{self, WordStatus};
use crate::remote::{Answer, Inquiry, RemoteSettings, Remotes};
use crate::{DictionaryBuilder, Puzzle, Result, text};

pub(crate) struct CheckWords {
    engine: Arc<Engine>,
    puzzle: Option<Puzzle>,
    lexicon: Lexicon,
    /// The name of the dictionary, and the keys of the words that the request excludes.
    name: String,
    excluded: HashSet<String>,
    words: Vec<String>,
    is_done: bool,
}

/// The verdicts that can be given locally, and the words that are left to ask about.
pub(crate) struct Ruling {
    response: proto::CheckWordsResponse,
    name: String,
    remote: Option<Arc<RemoteSettings>>,
}

impl Call for CheckWords {
    const METHOD: &str = "CheckWords";
    type Request = proto::CheckWordsRequest;
    type Reply = Ruling;

    fn start(engine: &Arc<Engine>, request: Self::Request) -> Result<Self> {
        let most = engine.settings.max_checked_words;
        ensure!(request.words.len() <= most, "words: {} are past the limit of {most}", request.words.len());
        engine.check_lengths("words", &request.words)?;
        let puzzle = match request.letters.is_empty() && request.tiles.is_empty() {
            true => engine.named_board(request.board.as_ref()).map(|_| None)?,
            false => Some(engine.puzzle(request.board.as_ref(), &request.letters, &request.tiles)?),
        };
        let lexicon = engine.lexicon(request.dictionary.as_ref())?;
        let wanted = request.dictionary.unwrap_or_else(|| proto::DictionaryRef {
            name: engine.catalog.default_dictionary.clone(),
            ..Default::default()
        });
        let excluded = wanted
            .exclude
            .iter()
            .map(|word| lexicon.dictionary.folding().key(text::trim(word)).into_owned())
            .collect();
        Ok(Self {
            engine: engine.clone(),
            puzzle,
            lexicon,
            name: wanted.name,
            excluded,
            words: request.words,
            is_done: false,
        })
    }

    fn next(&mut self, work: &Work) -> Result<Option<Ruling>> {
        let folding = self.lexicon.dictionary.folding();
        let keys: Vec<_> = self.words.iter().map(|word| folding.key(text::trim(word))).collect();
        // The words are solved as a dictionary of their own, so the judge cannot disagree with Solve.
        let solve = |puzzle: &Puzzle| {
            let mut builder = DictionaryBuilder::with_folding(folding.clone())
                .with_limits(crate::Limits { dictionary_words: usize::MAX, ..self.engine.settings.limits });
            // What cannot be put in is not all letters, or has folded to too many, and so is on no board.
            keys.iter().for_each(|key| drop(builder.insert(key)));
            self.engine.solver(&builder.build()?, work).solve(puzzle)
        };
        let solution = self.puzzle.as_ref().map(solve).transpose()?;
        let on_board: HashMap<_, _> = solution
            .iter()
            .flat_map(|solution| solution.words())
            .map(|found| (found.word(), found))
            .collect();

        let mut seen = HashSet::new();
        let results = self.words.iter().zip(&keys).map(|(word, key)| {
            let found = on_board.get(&**key);
            let status = match &self.puzzle {
                _ if !seen.insert(key) => WordStatus::Repeated,
                Some(puzzle) if key.chars().count() < puzzle.min_length => WordStatus::TooShort,
                Some(_) if found.is_none() => WordStatus::NotOnBoard,
                _ if self.lexicon.dictionary.find(key).is_some() => WordStatus::Valid,
                _ if self.may_ask(key) => WordStatus::Unknown,
                _ => WordStatus::NotAWord,
            };
            let (cells, score) =
                found.map(|found| (cell_numbers(found.cells()), found.score())).unwrap_or_default();
            proto::CheckedWord { word: word.clone(), status: status.into(), cells, score }
        });
        let response = proto::CheckWordsResponse {
            results: results.collect(),
            score: 0,
            dictionary_version: self.lexicon.version.clone(),
        };
        self.is_done = true;
        Ok(Some(Ruling {
            response,
            name: self.name.clone(),
            remote: self.lexicon.served.as_ref().and_then(|served| served.remote.clone()),
        }))
    }

    fn is_done(&self) -> bool {
        self.is_done
    }
}

impl CheckWords {
    fn may_ask(&self, key: &str) -> bool {
        self.lexicon.served.as_ref().is_some_and(|served| {
            served.remote.is_some()
                && text::is_word(key)
                && !self.excluded.contains(key)
                && !served.excludes(key)
        })
    }
}

impl Ruling {
    /// Asks the remote dictionary about the words that are still unknown, then adds up the round.
    pub async fn finish(mut self, remotes: &Remotes, give_up: Instant) -> Result<proto::CheckWordsResponse> {
        if self.remote.is_some() {
            remotes.count_listed(
                &self.name,
                self.response.results.iter().filter(|result| result.status() == WordStatus::Valid).count(),
            );
        }
        let words_held = self.response.results.len();
        let results = self.response.results.iter_mut();
        let open: Vec<_> = results.filter(|result| result.status() == WordStatus::Unknown).collect();
        if let Some(remote) = self.remote.as_ref().filter(|_| !open.is_empty()) {
            // Accents and all, as the service spells its words.
            let words = open.iter().map(|result| text::headword(text::trim(&result.word))).collect();
            let answers = remotes.ask(&self.name, remote, Inquiry { words, words_held, give_up }).await;
            for (result, answer) in open.into_iter().zip(answers) {
                result.set_status(match answer {
                    Answer::Yes => WordStatus::Valid,
                    Answer::No => WordStatus::NotAWord,
                    Answer::Unknown => WordStatus::Unknown,
                });
            }
        }
        for result in self.response.results.iter_mut().filter(|result| result.status() != WordStatus::Valid) {
            (result.cells, result.score) = (Vec::new(), 0);
        }
        self.response.score =
            scoring::fit(self.response.results.iter().map(|result| i64::from(result.score)).sum())?;
        Ok(self.response)
    }
}

/// A status as people and models are shown it, such as `not_on_board`.
pub(crate) fn status_label(status: WordStatus) -> String {
    status.as_str_name().trim_start_matches("WORD_STATUS_").to_ascii_lowercase()
}
