//! CheckBoggleable.

use std::collections::VecDeque;
use std::sync::Arc;

use super::wire::Wire;
use super::{Call, Engine, REPLY_BYTES, Reply, Weight, Work};
use crate::dictionary::{Cursor, WordId};
use crate::{DiceChecker, Dictionary, Error, Result, Verdict, proto};

pub(crate) struct CheckBoggleable {
    checker: DiceChecker,
    words: Words,
}

/// The words that are still to be checked.
enum Words {
    Listed(VecDeque<String>),
    OfDictionary(Dictionary, Cursor, Option<WordId>),
}

impl Words {
    fn first(&self) -> Option<&str> {
        match self {
            Self::Listed(words) => words.front().map(String::as_str),
            Self::OfDictionary(dictionary, _, first) => first.map(|id| dictionary.word(id)),
        }
    }

    fn advance(&mut self) {
        match self {
            Self::Listed(words) => drop(words.pop_front()),
            Self::OfDictionary(dictionary, cursor, first) => *first = cursor.next(dictionary),
        }
    }
}

impl Call for CheckBoggleable {
    const METHOD: &str = "CheckBoggleable";
    type Request = proto::CheckBoggleableRequest;
    type Reply = Results;

    fn start(engine: &Arc<Engine>, request: Self::Request) -> Result<Self> {
        let board = engine.board(request.board.as_ref())?;
        let (words, folding) = match (request.words.is_empty(), &request.dictionary) {
            (true, None) => return Err(Error::invalid("words: there are none; set words or dictionary")),
            (false, Some(_)) => return Err(Error::invalid("dictionary: set words or dictionary, not both")),
            (false, None) => {
                engine.check_lengths("words", &request.words)?;
                (Words::Listed(request.words.into()), engine.folding(None)?)
            }
            (true, Some(wanted)) => {
                let dictionary = engine.lexicon(Some(wanted))?.listed()?.dictionary;
                let (mut cursor, folding) = (dictionary.cursor(), dictionary.folding().clone());
                let first = cursor.next(&dictionary);
                (Words::OfDictionary(dictionary, cursor, first), folding)
            }
        };
        Ok(Self {
            checker: DiceChecker::folding(&board, &folding).map_err(|error| error.within("board"))?,
            words,
        })
    }

    fn next(&mut self, work: &Work) -> Result<Option<Self::Reply>> {
        let (mut wire, mut meter) = (Wire(Vec::with_capacity(2 * REPLY_BYTES + 1024)), work.budget.meter());
        while let Some(word) = self.words.first().filter(|_| wire.0.len() < 2 * REPLY_BYTES) {
            match self.checker.check_metered(word, &mut meter) {
                Ok(verdict) => wire.nested(1, |wire| write_result(wire, word, &verdict, &self.checker)),
                // What is known goes out first. The error comes again on the next turn, if it holds.
                Err(_) if !wire.0.is_empty() => break,
                Err(error) => return Err(error),
            }
            self.words.advance();
        }
        Ok(Some(Results(wire.0)))
    }

    fn is_done(&self) -> bool {
        self.words.first().is_none()
    }

    fn weight(&self) -> Weight {
        match &self.words {
            Words::Listed(words) if words.len() <= 256 => Weight::Light,
            _ => Weight::Medium,
        }
    }
}

/// A `Boggleability`, written directly: a whole dictionary has millions of placements.
fn write_result(wire: &mut Wire, word: &str, verdict: &Verdict, checker: &DiceChecker) {
    let (number, reason) = match verdict {
        Verdict::Yes(_) => (proto::Verdict::Yes, ""),
        Verdict::No(reason) => (proto::Verdict::No, reason.as_str()),
        Verdict::Unknown => (proto::Verdict::Unknown, "the work limit for one word ran out"),
    };
    wire.text(1, word);
    wire.number(2, number.into());
    for (die, face, cell) in
        (number == proto::Verdict::Yes).then(|| checker.placements()).into_iter().flatten()
    {
        wire.nested(3, |wire| {
            wire.number(1, die as i32);
            wire.text(2, face);
            wire.number(3, cell as i32);
        });
    }
    wire.text(4, reason);
}

/// A `CheckBoggleableResponse`, already encoded.
pub(crate) struct Results(Vec<u8>);

impl Reply for Results {
    type Message = proto::CheckBoggleableResponse;

    fn into_message(self) -> Self::Message {
        prost::Message::decode(&self.0[..]).expect("it was written as this message")
    }

    fn encode(&self) -> Vec<u8> {
        self.0.clone()
    }
}
