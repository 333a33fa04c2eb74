//! CheckBoggleable.

use std::collections::VecDeque;
use std::sync::Arc;

use super::{Call, Engine, REPLY_BYTES, Weight, Work};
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
    type Reply = proto::CheckBoggleableResponse;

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
        let (mut results, mut bytes) = (Vec::new(), 0);
        let mut meter = work.budget.meter();
        while let Some(word) = self.words.first().filter(|_| bytes < 2 * REPLY_BYTES) {
            let result = match self.checker.check_metered(word, &mut meter) {
                Ok(verdict) => result(word, verdict),
                // What is known goes out first. The error comes again on the next turn, if it holds.
                Err(_) if bytes > 0 => break,
                Err(error) => return Err(error),
            };
            bytes += 8
                + word.len()
                + result.reason.len()
                + result.placements.iter().map(|placement| 8 + placement.face.len()).sum::<usize>();
            results.push(result);
            self.words.advance();
        }
        Ok(Some(Self::Reply { results }))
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

fn result(word: &str, verdict: Verdict) -> proto::Boggleability {
    let (verdict, placements, reason) = match verdict {
        Verdict::Yes(placements) => (proto::Verdict::Yes, placements, String::new()),
        Verdict::No(reason) => (proto::Verdict::No, Vec::new(), reason),
        Verdict::Unknown => {
            (proto::Verdict::Unknown, Vec::new(), "the work limit for one word ran out".to_owned())
        }
    };
    let placements = placements.into_iter().map(|placed| proto::Placement {
        die: placed.die as i32,
        face: placed.face,
        cell: placed.cell as i32,
    });
    proto::Boggleability {
        word: word.to_owned(),
        verdict: verdict.into(),
        placements: placements.collect(),
        reason,
    }
}
