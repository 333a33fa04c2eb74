//! Judges a player's words.

use std::collections::{HashMap, HashSet};

use super::Game;
use crate::{DictionaryBuilder, FoundWords, Limits, Path, Puzzle, Result, text};

/// The first of these that applies to a word, in this order. Those after [`Self::Valid`] come only from
/// a round, for a word that would otherwise be valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum WordStatus {
    /// An earlier word has the same key.
    Repeated,
    /// It has fewer letters than the puzzle asks for.
    TooShort,
    /// It has no path.
    NotOnBoard,
    /// The dictionary lacks it.
    NotAWord,
    /// It counts.
    Valid,
    /// The cells that were played are not a path of the word.
    WrongPath,
    /// It does not start where the player's last valid word ended.
    BreaksChain,
    /// It shares a cell with an earlier valid word of a cover, or crosses one.
    Overlaps,
    /// Another player has it too.
    Shared,
}

/// The verdict on one word.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CheckedWord {
    /// The word as a [`FoundWords`] would list it.
    pub key: String,
    /// Whether it counts, or why not.
    pub status: WordStatus,
    /// Its best path, if it has one, whatever its status.
    pub path: Option<Path>,
}

impl Game {
    /// Judges each word in turn. With no puzzle, only the dictionary is asked.
    ///
    /// ```
    /// use tilewalk::{Dictionary, Game, WordStatus::*};
    ///
    /// let game = Game::any_rectangle(&Dictionary::from_words(["cat", "dog"])?);
    /// let checked = game.check_words(Some(&game.puzzle("ca/ts")?), &["Cat", "cat", "dog", "tac"])?;
    /// assert!(checked.iter().map(|word| word.status).eq([Valid, Repeated, NotOnBoard, NotAWord]));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If a word is past the limit, the budget runs out, or a score does not fit an `i32`.
    pub fn check_words(
        &self,
        puzzle: Option<&Puzzle>,
        words: &[impl AsRef<str>],
    ) -> Result<Vec<CheckedWord>> {
        self.check_list(puzzle, puzzle.map_or(0, |puzzle| puzzle.min_length), words)
    }

    /// The same with a least length that holds even where there is no puzzle.
    pub(crate) fn check_list(
        &self,
        puzzle: Option<&Puzzle>,
        min_length: usize,
        words: &[impl AsRef<str>],
    ) -> Result<Vec<CheckedWord>> {
        self.limits.check_words("words", words, &mut self.meter())?;
        Ok(self.check_lists(puzzle, min_length, &[words])?.swap_remove(0))
    }

    /// Judges each list apart from the others, with one search for all. The words must be within the limit.
    pub(super) fn check_lists<W: AsRef<str>>(
        &self,
        puzzle: Option<&Puzzle>,
        min_length: usize,
        lists: &[impl AsRef<[W]>],
    ) -> Result<Vec<Vec<CheckedWord>>> {
        let (folding, words) = (self.dictionary.folding(), lists.iter().flat_map(AsRef::as_ref));
        let keys: Vec<_> = words.map(|word| folding.key(text::trim(word.as_ref()))).collect();
        let solution = puzzle.map(|puzzle| self.solve_for(&keys, puzzle)).transpose()?;
        let on_board: HashMap<_, _> =
            solution.iter().flat_map(FoundWords::words).map(|found| (found.word(), found)).collect();

        let check = |key: &str, is_new: bool| {
            let found = on_board.get(key);
            let status = match found {
                _ if !is_new => WordStatus::Repeated,
                _ if key.chars().count() < min_length => WordStatus::TooShort,
                None if puzzle.is_some() => WordStatus::NotOnBoard,
                _ if self.dictionary.find(key).is_none() => WordStatus::NotAWord,
                _ => WordStatus::Valid,
            };
            let path = found.map(|found| Path { cells: found.cells().to_vec(), score: found.score() });
            CheckedWord { key: key.to_owned(), status, path }
        };
        let mut keys = keys.iter();
        let checked = lists.iter().map(|list| {
            let mut seen = HashSet::new();
            keys.by_ref().take(list.as_ref().len()).map(|key| check(key, seen.insert(key))).collect()
        });
        Ok(checked.collect())
    }

    /// Solves with the keys as a dictionary of their own, so that a verdict cannot disagree with a solution.
    fn solve_for(&self, keys: &[impl AsRef<str>], puzzle: &Puzzle) -> Result<FoundWords> {
        let mut builder = DictionaryBuilder::with_folding(self.dictionary.folding().clone())
            .with_limits(Limits { dictionary_words: usize::MAX, ..self.limits });
        // What cannot be put in is not all letters, or has folded to too many, and so is on no board.
        keys.iter().for_each(|key| drop(builder.insert(key.as_ref())));
        Self { dictionary: builder.build()?, ..self.clone() }.solve(puzzle)
    }
}
