//! From the fields that requests share to boards, puzzles and dictionaries.

use std::sync::Arc;

use super::{Engine, definition};
use crate::catalog::{self, Served};
use crate::error::{ensure, quote};
use crate::proto::board_ref::Source;
use crate::proto::{BoardRef, DictionaryRef};
use crate::text::Folding;
use crate::{Board, Dictionary, DictionaryBuilder, Error, Puzzle, Result};

/// The side of the board of a request that names none and has no letters.
const DEFAULT_SIDE: usize = 4;

pub(crate) fn board_named(name: Option<String>) -> Option<BoardRef> {
    name.map(|name| BoardRef { source: Some(Source::Name(name)) })
}

pub(crate) fn dictionary_named(name: Option<String>) -> Option<DictionaryRef> {
    name.filter(|name| !name.is_empty()).map(|name| DictionaryRef { name, ..DictionaryRef::default() })
}

/// The words that count for one request.
#[derive(Clone, Debug)]
pub(super) struct Lexicon {
    pub dictionary: Dictionary,
    pub version: String,
    /// The named dictionary that it started from.
    pub served: Option<Arc<Served>>,
}

impl Lexicon {
    /// For a call that goes through the words, which a remote service cannot list.
    pub fn listed(self) -> Result<Self> {
        if self.dictionary.is_empty() && self.served.as_ref().is_some_and(|served| served.remote.is_some()) {
            return Err(Error::precondition(
                "dictionary: it is remote and lists no words, so it can only check words; give it a word list, or use CheckWords",
            ));
        }
        Ok(self)
    }
}

impl Engine {
    /// `None` where the letters are to give the size.
    pub(super) fn named_board(&self, board: Option<&BoardRef>) -> Result<Option<Board>> {
        match board.and_then(|board| board.source.as_ref()) {
            None => Ok(None),
            Some(Source::Name(name)) if name.is_empty() => Ok(None),
            Some(Source::Name(name)) => {
                self.catalog.board(name).map(Some).map_err(|error| error.within("board.name"))
            }
            Some(Source::Definition(written)) => {
                let board = definition::read(written, &self.catalog.standard, &self.settings.limits);
                board.map(Some).map_err(|error| error.within("board.definition"))
            }
        }
    }

    pub(crate) fn board(&self, board: Option<&BoardRef>) -> Result<Board> {
        self.named_board(board)?.map_or_else(|| self.catalog.rectangle(DEFAULT_SIDE, DEFAULT_SIDE), Ok)
    }

    pub(crate) fn puzzle(&self, board: Option<&BoardRef>, letters: &str, tiles: &[String]) -> Result<Puzzle> {
        let board = self.named_board(board)?;
        match (letters, tiles) {
            ("", []) => Err(Error::invalid("letters: there are none; set letters or tiles")),
            (_, []) => self.typed_puzzle(board.as_ref(), letters).map_err(|error| error.within("letters")),
            ("", _) => self.tiled_puzzle(board, tiles).map_err(|error| error.within("tiles")),
            _ => Err(Error::invalid("tiles: set letters or tiles, not both")),
        }
    }

    pub(super) fn typed_puzzle(&self, board: Option<&Board>, letters: &str) -> Result<Puzzle> {
        let limits = &self.settings.limits;
        match board {
            Some(board) => Puzzle::read(board, letters, limits),
            None => Puzzle::read_rectangle(letters, &self.catalog.standard, limits, |rows, columns| {
                self.catalog.rectangle(rows, columns)
            }),
        }
    }

    fn tiled_puzzle(&self, board: Option<Board>, tiles: &[String]) -> Result<Puzzle> {
        let (tiles, side) = (Puzzle::read_tiles(tiles, &self.settings.limits)?, tiles.len().isqrt());
        ensure!(
            board.is_some() || side * side == tiles.len(),
            "there are {}, and with no board named they must make a square",
            tiles.len()
        );
        Puzzle::new(&board.map_or_else(|| self.catalog.rectangle(side, side), Ok)?, tiles)
    }

    pub(super) fn lexicon(&self, wanted: Option<&DictionaryRef>) -> Result<Lexicon> {
        let whole = |name: &str| {
            let served = self.catalog.dictionary(name).map_err(|error| error.within("dictionary.name"))?;
            Ok::<_, Error>(Lexicon {
                dictionary: served.dictionary.clone(),
                version: served.version.clone(),
                served: Some(served.clone()),
            })
        };
        let Some(wanted) = wanted else { return whole(&self.catalog.default_dictionary) };
        let mut lexicon = match (&wanted.name[..], &wanted.words[..]) {
            ("", []) => {
                return Err(Error::invalid(
                    "dictionary: it has neither a name nor words; leave it unset for the default",
                ));
            }
            ("", words) => Lexicon {
                dictionary: self.own_words(words, &Folding::default())?,
                version: String::new(),
                served: None,
            },
            (name, []) => whole(name)?,
            (name, words) => {
                let named = whole(name)?;
                let more = self.own_words(words, named.dictionary.folding())?;
                Lexicon { dictionary: named.dictionary.with(&more, &self.settings.limits)?, ..named }
            }
        };
        if !wanted.exclude.is_empty() {
            lexicon.dictionary = lexicon.dictionary.without(&wanted.exclude);
        }
        if !wanted.words.is_empty() || !wanted.exclude.is_empty() {
            let remote = lexicon.served.as_ref().and_then(|served| served.remote.as_deref());
            lexicon.version = catalog::version(&lexicon.dictionary, remote);
        }
        // A caller may have the version from the catalog, or from a reply to a request like this.
        let listed = lexicon.served.as_ref().map_or(&lexicon.version, |served| &served.version);
        if !wanted.version.is_empty() && wanted.version != lexicon.version && wanted.version != *listed {
            return Err(Error::precondition(format!(
                "dictionary.version: {} was asked for, and the version here is {listed}",
                quote(&wanted.version)
            )));
        }
        Ok(lexicon)
    }

    /// How a dictionary folds accents, for a call that has no use for its words.
    pub(super) fn folding(&self, wanted: Option<&DictionaryRef>) -> Result<Folding> {
        Ok(self.lexicon(wanted)?.dictionary.folding().clone())
    }

    fn own_words(&self, words: &[String], folding: &Folding) -> Result<Dictionary> {
        let mut builder = DictionaryBuilder::with_folding(folding.clone()).with_limits(self.settings.limits);
        for (index, word) in words.iter().enumerate() {
            builder.insert(word).map_err(|error| error.within(format_args!("dictionary.words[{index}]")))?;
        }
        builder.build().map_err(|error| error.within("dictionary.words"))
    }

    /// Refuses a list in which a word is past the limit.
    pub(super) fn check_lengths(&self, field: &str, words: &[String]) -> Result<()> {
        words.iter().enumerate().try_for_each(|(index, word)| {
            let checked = self.settings.limits.check_word(&crate::text::normalize(crate::text::trim(word)));
            checked.map_err(|error| error.within(format_args!("{field}[{index}]")))
        })
    }
}
