//! What a board must be like.

use crate::error::{ensure, quote};
use crate::{Board, Dictionary, Goal, Result};

/// What a generated board must be like.
///
/// The default asks for nothing. That gives a plain roll, as the dice fall, unless the board has a goal
/// or its deal has a pangram or `min_words`. Any other board is made, and has no offensive word.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Constraints {
    /// The fewest words.
    pub min_word_count: usize,
    /// The most words. Zero leaves it open.
    pub max_word_count: usize,
    /// The board has a word of at least this many letters.
    pub min_longest_word: usize,
    /// The lowest [median rank](crate::FoundWords::median_rank) of its words. Higher is harder.
    pub min_median_rank: u32,
    /// The highest median rank. Zero leaves it open.
    pub max_median_rank: u32,
    /// Words or phrases that must have a path. Their order and repeats do not matter. They are the
    /// words of a goal, and on a straight grid each has only one place.
    pub include_words: Vec<String>,
    /// Words or phrases to pick from. Empty: the dictionary's common words.
    pub word_pool: Vec<String>,
    /// How many words to pick. Zero: as many as fill a cover or a board to clear; ten for a word search
    /// that has a pool or no `include_words`; otherwise none.
    pub picked_word_count: usize,
    /// Every open cell is on some path of some word.
    pub use_every_tile: bool,
    /// Search for the highest score, until the tries run out. This allows offensive words.
    pub maximize_score: bool,
    /// Put any face in any cell, whether or not the dice could fall that way.
    pub ignore_dice: bool,
    /// The most boards to try. Zero gives some seconds' worth, which is the same on every machine.
    pub max_tries: usize,
    /// No word of this list can be traced, whatever its length, and even without the required cells.
    /// Only a stretch of a word of `include_words` or `word_pool` is excused.
    pub avoid: Option<Dictionary>,
    /// The offensive words. `None`: the built-in list that [`Dictionary::offensive`] names.
    pub offensive: Option<Dictionary>,
    /// Do not keep offensive words off the board.
    pub allow_offensive: bool,
    /// Keep them off even a board that would otherwise be a plain roll.
    pub avoid_offensive: bool,
    /// No tile has any of these letters. Spaces and commas are ignored.
    pub exclude_letters: String,
    /// The fewest letters in a word that counts. Zero: the board's own.
    pub min_length: usize,
    /// For a chain: the fewest words that solve it. Zero: two, or one if the deal has a pangram.
    pub solution_words: usize,
    /// For a cover on a grid: one of `include_words`, which is to touch two opposite sides.
    pub spanning_word: String,
    /// For a word search: no cell is in two of the words.
    pub no_shared_cells: bool,
    /// For a word search: the first cells that no word uses spell this, row by row.
    pub message: String,
    /// A word that the dictionary does not list may still count, as where a remote service is asked.
    pub allows_unlisted_words: bool,
}

/// How a board's words are laid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Method {
    /// On any paths, with faces that the dice can show together.
    Dice,
    /// In straight lines, as in a word search.
    Lines,
    Cover,
    /// So that they clear a board of falling tiles.
    Falls,
}

impl Constraints {
    /// Whether the board is as the dice fall.
    pub fn is_plain_roll(&self, board: &Board) -> bool {
        let lists = [&self.include_words, &self.word_pool];
        let texts = [&self.exclude_letters, &self.spanning_word, &self.message];
        !self.count_words(board)
            && board.goal().is_none()
            && !board.rules().deal.pangram
            && lists.iter().all(|list| list.is_empty())
            && texts.iter().all(|text| text.is_empty())
            && [self.picked_word_count, self.min_length, self.solution_words] == [0; 3]
            && !(self.ignore_dice || self.no_shared_cells || self.avoid_offensive || self.avoid.is_some())
    }

    /// Whether the board is to have no offensive word.
    pub fn bans_offensive(&self, board: &Board) -> bool {
        !(self.allow_offensive || self.maximize_score || self.is_plain_roll(board))
    }

    /// Whether it takes a list of the dictionary's words to meet them on this board.
    pub fn need_words(&self, board: &Board) -> bool {
        let has_own_words = !self.include_words.is_empty() && self.picked_word_count == 0;
        let picks = self.pick_words(board) && self.word_pool.is_empty();
        self.count_words(board) || (picks && !(has_own_words && self.method(board) == Method::Falls))
    }

    /// The offensive words of a game with this dictionary, if its language has a list of them.
    pub(crate) fn offensive_list(&self, dictionary: &Dictionary) -> Result<Option<Dictionary>> {
        let (None, Some(name)) = (&self.offensive, dictionary.offensive()) else {
            return Ok(self.offensive.clone());
        };
        let list = Dictionary::block_list(name);
        ensure!(
            in "offensive": list.is_some() || self.allow_offensive || self.maximize_score,
            "the dictionary names {}, which is not built in; give that list, or set allow_offensive",
            quote(name)
        );
        Ok(list)
    }

    /// Whether they go by all the words that the board has.
    pub(super) fn count_words(&self, board: &Board) -> bool {
        let counts = [self.min_word_count, self.max_word_count, board.rules().deal.min_words];
        counts != [0; 3] || self.list_words() || self.use_every_tile || self.maximize_score
    }

    /// Whether they go by more than the number of those words, and their score.
    pub(super) fn list_words(&self) -> bool {
        self.min_longest_word > 0 || self.min_median_rank > 0 || self.max_median_rank > 0
    }

    /// Whether any word is to be picked, from the pool or the dictionary.
    pub(super) fn pick_words(&self, board: &Board) -> bool {
        let lacks_long_word =
            self.include_words.iter().all(|word| word.chars().count() < self.min_longest_word);
        self.picked_word_count > 0
            || match self.method(board) {
                Method::Dice => self.tour_words(board).is_some(),
                Method::Lines => self.pick_by_default() || lacks_long_word,
                Method::Cover => self.pick_by_default(),
                Method::Falls => true,
            }
    }

    /// Included words with no pool are taken for a whole theme.
    pub(super) fn pick_by_default(&self) -> bool {
        !self.word_pool.is_empty() || self.include_words.is_empty()
    }

    pub(super) fn method(&self, board: &Board) -> Method {
        match board.goal() {
            Some(Goal::Cover) => Method::Cover,
            Some(Goal::Clear) => Method::Falls,
            _ if self.tour_words(board).is_some() || self.is_plain_roll(board) => Method::Dice,
            _ if board.rules().straight => Method::Lines,
            _ => Method::Dice,
        }
    }

    /// How many words, each starting where the last ended, are to visit every cell.
    pub(super) fn tour_words(&self, board: &Board) -> Option<usize> {
        match (board.goal(), self.solution_words) {
            _ if board.rules().deal.pangram => Some(1),
            (Some(Goal::Chain), 0) => Some(2),
            (Some(Goal::Chain), words) => Some(words),
            _ => None,
        }
    }
}
