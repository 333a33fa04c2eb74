//! CheckBoggleable.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use prost::Message;

use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::engine::Engine;
use crate::api::proto;
use crate::api::reply::{self, Encode, REPLY_BYTES};
use crate::api::wire::Wire;
use crate::{Budget, DiceChecker, Error, Footprint, Game, Result, Verdict, WordQueue};

pub(in crate::api) struct CheckBoggleable {
    game: Game,
    /// Made for the first reply, since it may be many times the size of the request.
    checker: Option<DiceChecker>,
    words: Words,
    has_sent_dice: bool,
    memory: usize,
}

/// The words that are still to be checked.
enum Words {
    Listed(VecDeque<String>),
    OfDictionary(WordQueue),
}

impl Words {
    fn first(&self) -> Option<&str> {
        match self {
            Self::Listed(words) => words.front().map(String::as_str),
            Self::OfDictionary(words) => words.first(),
        }
    }

    fn advance(&mut self) {
        match self {
            Self::Listed(words) => drop(words.pop_front()),
            Self::OfDictionary(words) => words.advance(),
        }
    }
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::CheckBoggleableRequest,
    budget: &Budget,
) -> Result<CheckBoggleable> {
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let listed: usize = request.words.iter().map(|word| 48 + word.len()).sum();
    let memory =
        dictionary.footprint() + listed + DiceChecker::outline(game.board()).footprint() + 32 * REPLY_BYTES;
    let words = match (request.words.is_empty(), request.dictionary.is_some()) {
        (true, false) => {
            return Err(Error::invalid("there are none; set words or dictionary").in_field("words"));
        }
        (false, _) => {
            engine.settings.limits.check_words("words", &request.words, &mut budget.meter())?;
            Words::Listed(request.words.into())
        }
        (true, true) => Words::OfDictionary(WordQueue::new(dictionary.listed()?.words)),
    };
    Ok(CheckBoggleable { game, checker: None, words, has_sent_dice: false, memory })
}

impl Handler for CheckBoggleable {
    fn footprint(&self, _: usize) -> usize {
        self.memory
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let checker = match &mut self.checker {
            Some(checker) => checker,
            unmade => {
                unmade.insert(turn.on(&self.game).dice_checker().map_err(|error| error.in_field("board"))?)
            }
        };
        let (mut results, mut meter) = (Results::new(checker), turn.budget.meter());
        while let Some(word) = self.words.first().filter(|_| results.bytes < 2 * REPLY_BYTES) {
            match checker.check_metered(word, &mut meter) {
                Ok(verdict) => results.push(word, &verdict, checker),
                // What is known goes out first. The error comes again on the next turn, if it holds.
                Err(_) if !results.entries.is_empty() => break,
                Err(error) => return Err(error),
            }
            self.words.advance();
        }
        if !std::mem::replace(&mut self.has_sent_dice, true) {
            results.dice = checker.dice().map(|faces| proto::Die { faces }).collect();
        }
        Ok(Step::reply_ending(results, self.words.first().is_none()))
    }

    fn weight(&self) -> Weight {
        match &self.words {
            Words::Listed(words) if words.len() <= 256 => Weight::Light,
            _ => Weight::Medium,
        }
    }
}

/// Some words' verdicts, in a few allocations: a whole dictionary has millions of placements.
struct Results {
    faces: Arc<[String]>,
    dice: Vec<proto::Die>,
    entries: Vec<WordVerdict>,
    /// The words and the reasons.
    text: String,
    /// Each is a die, an index into `faces`, and a cell.
    placements: Vec<(i32, u32, i32)>,
    /// About the size of the message.
    bytes: usize,
}

struct WordVerdict {
    word: Range<usize>,
    verdict: proto::Verdict,
    placements: Range<usize>,
    reason: Range<usize>,
}

impl Results {
    fn new(checker: &DiceChecker) -> Self {
        Self {
            faces: checker.faces().clone(),
            dice: Vec::new(),
            entries: Vec::new(),
            text: String::new(),
            placements: Vec::new(),
            bytes: 0,
        }
    }

    fn push(&mut self, word: &str, verdict: &Verdict, checker: &DiceChecker) {
        let (verdict, reason) = match verdict {
            Verdict::Yes(_) => (proto::Verdict::Yes, ""),
            Verdict::No(reason) => (proto::Verdict::No, reason.as_str()),
            Verdict::Unknown => (proto::Verdict::Unknown, "the work limit for one word ran out"),
        };
        self.bytes += 8 + word.len() + reason.len();
        let [word, reason] = [word, reason].map(|text| {
            self.text.push_str(text);
            self.text.len() - text.len()..self.text.len()
        });
        let first = self.placements.len();
        if verdict == proto::Verdict::Yes {
            for (die, face, cell) in checker.placements() {
                self.bytes += 8 + self.faces[face as usize].len();
                self.placements.push((die as i32, face, cell as i32));
            }
        }
        self.entries.push(WordVerdict { word, verdict, placements: first..self.placements.len(), reason });
    }

    fn placements(&self, entry: &WordVerdict) -> impl Iterator<Item = (i32, &str, i32)> {
        self.placements[entry.placements.clone()]
            .iter()
            .map(|&(die, face, cell)| (die, &*self.faces[face as usize], cell))
    }
}

impl Encode for Results {
    fn into_json(self: Box<Self>) -> Vec<u8> {
        let placement =
            |(die, face, cell): (_, &str, _)| proto::Placement { die, face: face.to_owned(), cell };
        let results = self.entries.iter().map(|entry| proto::Boggleability {
            word: self.text[entry.word.clone()].to_owned(),
            verdict: entry.verdict.into(),
            placements: self.placements(entry).map(placement).collect(),
            reason: self.text[entry.reason.clone()].to_owned(),
        });
        reply::json(&proto::CheckBoggleableResponse { results: results.collect(), dice: self.dice })
    }

    /// Directly, since a message for each placement would cost more than the search.
    fn into_protobuf(self: Box<Self>) -> Vec<u8> {
        let mut wire = Wire(Vec::with_capacity(self.bytes + self.bytes / 4));
        for entry in &self.entries {
            wire.nested(1, |wire| {
                wire.text(1, &self.text[entry.word.clone()]);
                wire.number(2, entry.verdict.into());
                for (die, face, cell) in self.placements(entry) {
                    wire.nested(3, |wire| {
                        wire.number(1, die);
                        wire.text(2, face);
                        wire.number(3, cell);
                    });
                }
                wire.text(4, &self.text[entry.reason.clone()]);
            });
        }
        self.dice.iter().for_each(|die| wire.nested(2, |wire| die.encode_raw(&mut wire.0)));
        wire.0
    }
}
