//! The sets of words that meet a board's goal.

use super::Game;
use crate::budget::Meter;
use crate::error::{Reason, count, quote};
use crate::goal::laying::{self, WordToLay};
use crate::goal::table::Table;
use crate::goal::{GoalSearch, PlayedWords, Wanted};
use crate::{
    CheckedWord, Dictionary, Error, ErrorKind, Footprint, Goal, Outline, PlacedWord, Play, Puzzle, Result,
    Round, SharedWords, WordStatus,
};

/// Which solutions are wanted. The default is all those that have the fewest words.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolutionFilter {
    /// The most words in a solution. `None`: only those with the fewest.
    pub max_words: Option<usize>,
    /// Words that every solution has.
    pub include_words: Vec<String>,
    /// A player's moves so far. Every solution starts with them, on their cells where they have any.
    pub played: Vec<Play>,
    /// The lengths of a solution's words, in any order. Empty: any.
    pub word_lengths: Vec<usize>,
}

impl SolutionFilter {
    /// The work of finding these solutions, on up to so many threads.
    pub fn solving<'a>(
        &'a self,
        puzzle: &'a Puzzle,
        dictionary: &'a Dictionary,
        threads: usize,
    ) -> impl Footprint + 'a {
        Solving {
            filter: self,
            outline: Outline::of(puzzle).with_dictionary(dictionary).with_threads(threads),
            puzzle,
        }
    }
}

struct Solving<'a> {
    filter: &'a SolutionFilter,
    puzzle: &'a Puzzle,
    outline: Outline<'a>,
}

impl Footprint for Solving<'_> {
    fn footprint(&self) -> usize {
        let SolutionFilter { include_words, played, .. } = self.filter;
        let sizes = include_words
            .iter()
            .map(String::len)
            .chain(played.iter().map(|play| play.word.len() + 4 * play.cells.len()));
        let (count, bytes) = (include_words.len() + played.len(), sizes.sum());
        let judging = if count > 0 { 3 * self.puzzle.footprint() + 896 * count + 64 * bytes } else { 0 };
        let laying = if played.iter().any(|play| play.cells.is_empty()) { laying::MAX_BYTES } else { 0 };
        self.outline.clone().with_words(count, bytes).footprint() + judging + laying + GoalSearch::MAX_BYTES
    }
}

/// Words that meet a board's [`Goal`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Any that were played come first. The rest are in an order of play, which is alphabetical where
    /// any will do.
    pub words: Vec<PlacedWord>,
}

/// A puzzle's solutions, found as they are asked for. It ends after an error.
#[derive(Debug)]
pub struct Solutions<'a> {
    search: Option<GoalSearch>,
    meter: Meter<'a>,
}

impl Game {
    /// The solutions of the board's goal, fewest words first, in the same order on every machine. Each
    /// comes once, however many ways its words can lie. If none comes, there is none.
    ///
    /// ```
    /// use tilewalk::{Board, Dictionary, Game, SolutionFilter};
    ///
    /// let game = Game::new(&Board::built_in("box")?, &Dictionary::from_words(["growly", "beholding"])?);
    /// let puzzle = game.puzzle("gwhoeirlnbyd")?;
    /// let chain = game.find_solutions(&puzzle, &SolutionFilter::default())?.next().unwrap()?;
    /// assert!(chain.words.iter().map(|placed| &placed.word).eq(["beholding", "growly"]));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the board has no goal, an included or played word cannot be played, or the budget runs out.
    pub fn find_solutions(&self, puzzle: &Puzzle, filter: &SolutionFilter) -> Result<Solutions<'_>> {
        Ok(Solutions { search: Some(self.goal_search(puzzle, filter)?), meter: self.meter() })
    }

    /// [`Self::find_solutions`], for a caller who gives each step its own budget.
    ///
    /// # Errors
    /// As [`Self::find_solutions`].
    pub fn goal_search(&self, puzzle: &Puzzle, filter: &SolutionFilter) -> Result<GoalSearch> {
        let goal = puzzle.board.goal().ok_or_else(|| {
            Error::precondition("it has no goal, so each word stands alone; name a board that has one")
                .in_field("board")
        })?;
        let puzzle = puzzle.folded(self.dictionary.folding());
        let wanted = Wanted {
            max_words: filter.max_words,
            included: self.included_keys(&puzzle, goal, &filter.include_words)?,
            lengths: filter.word_lengths.clone(),
            openings: self.openings(&puzzle, goal, &filter.played)?,
        };
        GoalSearch::new(&puzzle, &self.dictionary, &self.solve(&puzzle)?, wanted, &mut self.meter())
    }

    fn included_keys(&self, puzzle: &Puzzle, goal: Goal, words: &[String]) -> Result<Vec<String>> {
        if words.is_empty() {
            return Ok(Vec::new());
        }
        // Where tiles fall, a word need have no path at the start.
        let board = (goal != Goal::Clear).then(|| puzzle.clone());
        let round = Round::of_words(board, words.iter().cloned()).with_min_length(puzzle.min_length);
        let checked = self.judge(&round, &self.look_up(&round)?)?.swap_remove(0).words;
        let keys = checked.into_iter().zip(words).enumerate().map(|(index, (checked, written))| {
            if checked.status != WordStatus::Repeated {
                require_valid(&checked, written, puzzle)
                    .map_err(|error| error.in_field(format_args!("include_words[{index}]")))?;
            }
            Ok(checked.key)
        });
        keys.collect()
    }

    /// Every way for the plays to lie.
    fn openings(&self, puzzle: &Puzzle, goal: Goal, plays: &[Play]) -> Result<Vec<PlayedWords>> {
        if plays.is_empty() {
            return Ok(Vec::new());
        }
        let checked = self.check_round(puzzle, &[plays], SharedWords::Score)?.swap_remove(0).words;
        let attempts = plays.iter().zip(&checked).enumerate().map(|(index, (play, checked))| {
            let written = if play.word.is_empty() { &checked.key } else { &play.word };
            require_valid(checked, written, puzzle)
                .map_err(|error| error.in_field(format_args!("played[{index}]")))?;
            // Where each word stands alone, its best path will do.
            let best = checked.path.as_ref().filter(|_| goal == Goal::AllWords);
            Ok(WordToLay { word: &checked.key, traced: best.map_or(&play.cells, |path| &path.cells) })
        });
        let (attempts, mut meter) = (attempts.collect::<Result<Vec<_>>>()?, self.meter());
        let arrangements = laying::lay(&mut Table::new(puzzle, &mut meter)?, &attempts, &mut meter)?;
        if !arrangements.is_complete {
            let message = "the played words can lie in too many ways to try them all; give their cells";
            return Err(Error::new(ErrorKind::Exhausted, message));
        }
        Ok(arrangements.best.iter().map(PlayedWords::from).collect())
    }
}

fn require_valid(checked: &CheckedWord, written: &str, puzzle: &Puzzle) -> Result<()> {
    let fault = match checked.status {
        WordStatus::Valid | WordStatus::Shared => return Ok(()),
        WordStatus::Repeated => "is played twice",
        WordStatus::TooShort => &format!("has fewer than {}", count(puzzle.min_length, "letter")),
        WordStatus::NotOnBoard => "has no path on the board",
        WordStatus::NotAWord | WordStatus::Unknown => "is not in the dictionary",
        WordStatus::WrongPath => "is not spelt by those cells",
        WordStatus::BreaksChain => "does not start where the word before it ends",
        WordStatus::Overlaps => "overlaps an earlier word",
    };
    let message = format!("{} {fault}, so no solution has it", quote(written));
    Err(Error::precondition(message).because(Reason::Unsatisfiable))
}

impl Iterator for Solutions<'_> {
    type Item = Result<Solution>;

    fn next(&mut self) -> Option<Self::Item> {
        let solution = self.search.as_mut()?.next(&mut self.meter).transpose()?;
        self.search.take_if(|_| solution.is_err());
        Some(solution.map(|words| Solution { words }))
    }
}
