//! A catalog and its limits, from which each request gets its game.

use std::time::Duration;

use super::catalog::Catalog;
use super::dictionary::ChosenDictionary;
use super::proto::board_ref::Source;
use super::proto::{BoardRef, DictionaryRef};
use super::{definition, fields};
use crate::error::ensure;
use crate::parts::Origin;
use crate::{Board, Budget, Folding, Game, Kernel, Limits, Meter, Puzzle, Result};

/// What a host can set.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Settings {
    /// The sizes past which input is refused.
    pub limits: Limits,
    /// The most words that one request may ask to have judged or laid.
    pub max_checked_words: usize,
    /// The most cells in a board that is generated.
    pub max_generated_cells: usize,
    /// The most bytes in a request, after inflating. The host keeps it, as it reads one.
    pub max_request_bytes: usize,
    /// The most work in one call. The host keeps it, through the budgets that it gives.
    pub work_limit: Duration,
    /// The kernel to search with.
    pub kernel: Kernel,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            limits: Limits::default(),
            max_checked_words: 10_000,
            max_generated_cells: 10_000,
            max_request_bytes: 4 << 20,
            work_limit: Duration::from_secs(30),
            kernel: Kernel::default(),
        }
    }
}

/// Starts calls on one version of every board and dictionary.
#[derive(Debug)]
pub struct Engine {
    /// The boards and dictionaries.
    pub catalog: Catalog,
    /// The limits on each call.
    pub settings: Settings,
    seeds: fn() -> u64,
}

impl Engine {
    /// `seeds` gives a random number for each request that leaves its seed unset.
    pub fn new(catalog: Catalog, settings: Settings, seeds: fn() -> u64) -> Self {
        Self { catalog, settings, seeds }
    }

    /// The same engine on another version of the files.
    #[must_use]
    pub fn with_catalog(&self, catalog: Catalog) -> Self {
        Self { catalog, ..*self }
    }

    /// The game that a request with this board and this dictionary plays, for a host that draws it.
    ///
    /// # Errors
    /// As the request would fail, or if the dictionary lists no words and `needs_words`.
    pub fn game(
        &self,
        board: Option<&BoardRef>,
        dictionary: Option<&DictionaryRef>,
        needs_words: bool,
        budget: &Budget,
    ) -> Result<Game> {
        let (game, dictionary) = self.resolve(board, dictionary, budget)?;
        if needs_words {
            dictionary.listed()?;
        }
        Ok(game)
    }

    /// The puzzle that a request with these fields plays, for a host that draws it.
    ///
    /// # Errors
    /// As the request would fail.
    pub fn puzzle(
        &self,
        board: Option<&BoardRef>,
        dictionary: Option<&DictionaryRef>,
        (letters, tiles): (&str, &[String]),
        budget: &Budget,
    ) -> Result<Puzzle> {
        fields::puzzle(&self.wordless_game(board, dictionary, budget)?, letters, tiles)
    }

    /// A fresh one is small enough for JavaScript to hold exactly.
    pub(super) fn seed_or_fresh(&self, seed: Option<i64>) -> u64 {
        seed.map_or_else(|| (self.seeds)() & ((1 << 53) - 1), |seed| seed as u64)
    }

    /// Refuses a request whose `field` has too many words.
    pub(super) fn check_word_count(&self, field: &str, count: usize) -> Result<()> {
        let most = self.settings.max_checked_words;
        ensure!(in field: count <= most, "{count} are past the limit of {most}");
        Ok(())
    }

    /// The game of a request's board and dictionary, under `budget`.
    pub(super) fn resolve(
        &self,
        board: Option<&BoardRef>,
        wanted: Option<&DictionaryRef>,
        budget: &Budget,
    ) -> Result<(Game, ChosenDictionary)> {
        let mut meter = budget.meter();
        let board = self.board(board, &mut meter)?;
        let chosen = self.dictionary("dictionary", wanted, &Folding::default(), &mut meter)?;
        let game = match board {
            Some(board) => Game::metered(&board, &chosen.words, &mut meter),
            None => Game::any_rectangle_like(self.catalog.standard_board(), &chosen.words, &mut meter),
        }?;
        Ok((
            game.with_limits(self.settings.limits).with_kernel(self.settings.kernel).with_budget(budget),
            chosen,
        ))
    }

    /// The game of a call that goes by how the dictionary reads letters, and has no use for its words.
    pub(super) fn wordless_game(
        &self,
        board: Option<&BoardRef>,
        wanted: Option<&DictionaryRef>,
        budget: &Budget,
    ) -> Result<Game> {
        // A version may be that of the amended list, which takes all of it to check.
        if let Some(whole) = wanted.filter(|wanted| wanted.version.is_empty()) {
            let unamended = DictionaryRef {
                name: whole.name.clone(),
                language: whole.language.clone(),
                words: whole.words.iter().take(usize::from(whole.name.is_empty())).cloned().collect(),
                ..DictionaryRef::default()
            };
            let game = self.resolve(board, Some(&unamended), budget)?.0;
            // So do letter values that are made from the words.
            if game.board().rules().points.rules.values_origin != Origin::Words {
                return Ok(game);
            }
        }
        Ok(self.resolve(board, wanted, budget)?.0)
    }

    /// The words of the request's `field`. With no name and no language, they fold as `unnamed` does.
    pub(super) fn dictionary(
        &self,
        field: &str,
        wanted: Option<&DictionaryRef>,
        unnamed: &Folding,
        meter: &mut Meter,
    ) -> Result<ChosenDictionary> {
        ChosenDictionary::read(&self.catalog, &self.settings.limits, field, wanted, unnamed, meter)
    }

    /// `None` where the letters are to give the size.
    fn board(&self, board: Option<&BoardRef>, meter: &mut Meter) -> Result<Option<Board>> {
        let limits = &self.settings.limits;
        let board = match board.and_then(|board| board.source.as_ref()) {
            None => return Ok(None),
            Some(Source::Name(name)) if name.is_empty() => return Ok(None),
            Some(Source::Name(name)) => {
                self.catalog.board(name, limits).map_err(|error| error.in_field("board.name"))
            }
            Some(Source::Definition(written)) => {
                let board = definition::read(written, self.catalog.standard_board(), limits, meter);
                board.map_err(|error| error.in_field("board.definition"))
            }
        };
        board.map(Some)
    }
}
