//! Judges words and rounds.

use super::Game;
use crate::judge::{self, CheckedWord, Lookups, Play, PlayerResult, Round, SharedWords};
use crate::{Puzzle, Result};

impl Game {
    /// Judges each word alone. With no puzzle, only the dictionary is asked.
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
    /// As [`Self::judge`].
    pub fn check_words(
        &self,
        puzzle: Option<&Puzzle>,
        words: &[impl AsRef<str>],
    ) -> Result<Vec<CheckedWord>> {
        let round = Round::of_words(puzzle.cloned(), words.iter().map(|word| word.as_ref().to_owned()));
        Ok(self.judge(&round, &self.look_up(&round)?)?.swap_remove(0).words)
    }

    /// Judges each player's plays in their order. A word that was refused for where it lay may be
    /// played again.
    ///
    /// ```
    /// use tilewalk::{Dictionary, Game, Play, SharedWords, WordStatus::*};
    ///
    /// let game = Game::any_rectangle(&Dictionary::from_words(["act", "cat"])?);
    /// let ann = vec![Play::typed("cat"), Play::traced("act", [1, 0, 2])];
    /// let bob = vec![Play::typed("cat"), Play::traced("act", [1, 0, 3])];
    /// let round = game.check_round(&game.puzzle("ca/ts")?, &[ann, bob], SharedWords::Cancel)?;
    /// assert!(round[0].words.iter().map(|word| word.status).eq([Shared, Valid]));
    /// assert!(round[1].words.iter().map(|word| word.status).eq([Shared, WrongPath]));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::judge`].
    pub fn check_round(
        &self,
        puzzle: &Puzzle,
        players: &[impl AsRef<[Play]>],
        shared: SharedWords,
    ) -> Result<Vec<PlayerResult>> {
        let players = players.iter().map(|plays| plays.as_ref().to_vec()).collect();
        let round = Round::new(puzzle.clone(), players).with_shared_words(shared);
        self.judge(&round, &self.look_up(&round)?)
    }

    /// The first half of judging. Before the second, a remote dictionary can be asked about the
    /// [unlisted](Lookups::unlisted) words.
    ///
    /// ```
    /// use tilewalk::{Dictionary, DictionaryRole, Game, Round, WordStatus::*};
    ///
    /// let game = Game::any_rectangle(&Dictionary::from_words(["cat"])?);
    /// let round = Round::of_words(None, ["cat", "dog", "emu"].map(String::from));
    /// let mut lookups = game.look_up(&round)?;
    /// for (word, answer) in lookups.unlisted(DictionaryRole::Main).iter().zip([Some(true), None]) {
    ///     lookups.answer(word, answer);
    /// }
    /// let results = game.judge(&round, &lookups)?;
    /// assert!(results[0].words.iter().map(|word| word.status).eq([Valid, Valid, Unknown]));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// As [`Self::judge`], or if the two dictionaries would read a bonus word differently.
    pub fn look_up(&self, round: &Round) -> Result<Lookups> {
        let solve =
            |words: &_, puzzle: &_| Self { dictionary: Clone::clone(words), ..self.clone() }.solve(puzzle);
        Lookups::new(round, &self.dictionary, &self.limits, solve, &mut self.meter())
    }

    /// The second half: how each player did. `lookups` must be those of this round.
    ///
    /// # Errors
    /// If the budget runs out, or a score does not fit an `i32`.
    pub fn judge(&self, round: &Round, lookups: &Lookups) -> Result<Vec<PlayerResult>> {
        judge::judge(round, lookups, &self.dictionary, &mut self.solver())
    }
}
