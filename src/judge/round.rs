//! What is to be judged.

use crate::goal::{GoalSearch, has_distinct_letters, laying};
use crate::{Dictionary, Footprint, Goal, Outline, Puzzle};

/// A word that a player played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Play {
    /// Case, and spaces around it, do not matter. Empty: the word that the cells spell.
    pub word: String,
    /// The path that was traced, which is then the one that scores. Empty: the word lies wherever lets
    /// the most of the player's words stand.
    pub cells: Vec<u32>,
}

impl Play {
    /// A word with no path of its own.
    pub fn typed(word: impl Into<String>) -> Self {
        Self::traced(word, [])
    }

    /// A word and the cells that were traced for it.
    pub fn traced(word: impl Into<String>, cells: impl Into<Vec<u32>>) -> Self {
        Self { word: word.into(), cells: cells.into() }
    }
}

/// What becomes of a word that is valid for several players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SharedWords {
    /// It scores for each of them.
    Score,
    /// It scores for none, and still counts towards each one's goal.
    Cancel,
}

/// What each player played on one puzzle, for [`Game::judge`](crate::Game::judge).
#[derive(Clone, Debug)]
pub struct Round {
    pub(super) puzzle: Option<Puzzle>,
    pub(super) players: Vec<Vec<Play>>,
    pub(super) goal: Option<Goal>,
    pub(super) min_length: usize,
    pub(super) bonus: Option<Dictionary>,
    pub(super) shared: SharedWords,
}

impl Round {
    /// Each player's plays, in order, towards the board's goal.
    pub fn new(puzzle: Puzzle, players: Vec<Vec<Play>>) -> Self {
        Self { goal: puzzle.board.goal(), players, ..Self::of_words(Some(puzzle), []) }
    }

    /// One player's words, each judged alone whatever the board's goal. With no puzzle, only the
    /// dictionary is asked.
    pub fn of_words(puzzle: Option<Puzzle>, words: impl IntoIterator<Item = String>) -> Self {
        Self {
            min_length: puzzle.as_ref().map_or(0, |puzzle| puzzle.min_length),
            puzzle,
            players: vec![words.into_iter().map(Play::typed).collect()],
            goal: None,
            bonus: None,
            shared: SharedWords::Score,
        }
    }

    /// Counts only words of at least this many letters, whatever the puzzle's own rule.
    #[must_use]
    pub fn with_min_length(self, letters: usize) -> Self {
        Self {
            min_length: letters,
            puzzle: self.puzzle.map(|puzzle| puzzle.with_min_length(letters)),
            ..self
        }
    }

    /// A word that only `bonus` has is valid too, as a [bonus](crate::CheckedWord::is_bonus).
    #[must_use]
    pub fn with_bonus(self, bonus: &Dictionary) -> Self {
        Self { bonus: Some(bonus.clone()), ..self }
    }

    /// The default is [`SharedWords::Score`].
    #[must_use]
    pub fn with_shared_words(self, shared: SharedWords) -> Self {
        Self { shared, ..self }
    }

    /// `None` where only the dictionary is asked.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.puzzle.as_ref()
    }

    /// Each player's plays.
    pub fn players(&self) -> &[Vec<Play>] {
        &self.players
    }

    /// The work of judging it with this dictionary, on up to so many threads.
    pub fn judging<'a>(&'a self, dictionary: &'a Dictionary, threads: usize) -> impl Footprint + 'a {
        Judging { round: self, dictionary, threads }
    }

    /// Whether the words have to be laid together, because where one lies matters to the next.
    pub(super) fn is_laid(&self) -> bool {
        matches!(self.goal, Some(Goal::Chain | Goal::Cover | Goal::Clear))
    }
}

struct Judging<'a> {
    round: &'a Round,
    dictionary: &'a Dictionary,
    threads: usize,
}

impl Footprint for Judging<'_> {
    fn footprint(&self) -> usize {
        let Round { puzzle, players, goal, .. } = self.round;
        let plays = players.iter().flatten();
        let sizes = plays.clone().map(|play| play.word.len() + 4 * play.cells.len());
        let (count, bytes) = (sizes.clone().count(), sizes.clone().sum::<usize>());
        let verdicts = 256 * players.len() + 896 * count + 64 * bytes;
        let Some(puzzle) = puzzle else { return verdicts };

        let (cells, longest) = (puzzle.tiles.len(), sizes.max().unwrap_or(0).min(1 << 10));
        let tracing = (2 + longest) * (cells / 8 + 32 * longest);
        let outline = Outline::of(puzzle).with_threads(self.threads).with_words(count, bytes);
        let has_choices = || plays.clone().any(|play| play.cells.is_empty()) && !has_distinct_letters(puzzle);
        let searching = match goal {
            Some(Goal::AllWords) => outline.with_dictionary(self.dictionary).footprint(),
            Some(_) if has_choices() => {
                outline.with_dictionary(self.dictionary).footprint()
                    + laying::MAX_BYTES
                    + GoalSearch::MAX_BYTES
            }
            _ => outline.footprint(),
        };
        // A result has each tile's position twice, and tracing has two copies of the tiles.
        let falling = if *goal == Some(Goal::Clear) { (16 * players.len() + 48) * cells } else { 0 };
        verdicts + 2 * puzzle.footprint() + tracing + searching + falling
    }
}
