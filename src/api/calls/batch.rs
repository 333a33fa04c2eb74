//! What ScoreBoards and SolveBoards share: the way through a request's boards.

use std::ops::Range;

use crate::api::call::{Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::proto::{BoardRef, DictionaryRef};
use crate::api::reply::REPLY_BYTES;
use crate::{BatchOutline, Budget, Error, ErrorKind, Footprint, Game, Result};

/// About the cells in one group: some milliseconds of work.
const LETTERS_PER_GROUP: usize = 64 << 10;

/// The boards are taken in groups, and a reply never spans two. Where a group ends depends on the
/// request alone, so the replies are the same whatever threads and budgets the steps are given.
pub(super) struct Batch {
    game: Game,
    pub dictionary: ChosenDictionary,
    outline: BatchOutline,
    boards: Vec<String>,
    letters: usize,
    /// The boards of the current group that have not been searched.
    left: Range<usize>,
}

impl Batch {
    pub fn new(
        engine: &Engine,
        (board, dictionary): (Option<BoardRef>, Option<DictionaryRef>),
        boards: Vec<String>,
        budget: &Budget,
    ) -> Result<Self> {
        let (game, dictionary) = engine.resolve(board.as_ref(), dictionary.as_ref(), budget)?;
        budget.meter().spend(4 * boards.len())?;
        let (dictionary, outline) = (dictionary.listed()?, game.outline_boards(&boards));
        let mut batch = Self { game, dictionary, outline, letters: letters_in(&boards), boards, left: 0..0 };
        batch.start_group();
        Ok(batch)
    }

    pub fn with_words_listed(self) -> Self {
        Self { outline: self.outline.with_words_listed(), ..self }
    }

    pub fn is_group_done(&self) -> bool {
        self.left.is_empty()
    }

    /// Goes on from a group that is done. Returns whether any boards are left.
    pub fn start_group(&mut self) -> bool {
        let mut letters = 0;
        while self.left.end < self.boards.len() && letters < LETTERS_PER_GROUP {
            letters += self.boards[self.left.end].len().max(4);
            self.left.end += 1;
        }
        !self.left.is_empty()
    }

    /// Gives `search` the group's remaining boards, with the index of the first, and goes past those that it
    /// has results for. A board that failed is the first to be tried next time.
    pub fn advance<T>(
        &mut self,
        turn: &Turn,
        search: impl FnOnce(&Game, usize, &[String]) -> (Vec<T>, Option<Error>),
    ) -> (Vec<T>, Result<()>) {
        let (results, failure) =
            search(&turn.on(&self.game), self.left.start, &self.boards[self.left.clone()]);
        self.left.start += results.len();
        let named = |error: Error| match error.kind() {
            ErrorKind::InvalidInput => error.in_field(format_args!("letters[{}]", self.left.start)),
            _ => error,
        };
        (results, failure.map(named).map_or(Ok(()), Err))
    }

    /// That of the rest of the group.
    pub fn weight(&self) -> Weight {
        Weight::of_cells(letters_in(&self.boards[self.left.clone()]))
    }

    pub fn footprint(&self, threads: usize) -> usize {
        let request = 48 * self.boards.len() + self.letters;
        let held = self.dictionary.footprint() + self.game.board().footprint() + request + 16 * REPLY_BYTES;
        held.saturating_add(self.outline.clone().with_threads(threads).footprint())
    }
}

fn letters_in(boards: &[String]) -> usize {
    boards.iter().map(String::len).sum()
}
