//! What judging gives.

use crate::Path;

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
    /// A remote dictionary gave no answer for it, or for a word that its verdict depends on.
    Unknown,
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
    /// The word as [`FoundWords`](crate::FoundWords) would list it.
    pub key: String,
    /// Whether it counts, or why not.
    pub status: WordStatus,
    /// The path that a valid word takes. Any other word has its best path, if it has one.
    pub path: Option<Path>,
    /// Whether only the bonus dictionary has it. It then adds to no sum, and to no goal.
    pub is_bonus: bool,
    /// With [`WordStatus::NotOnBoard`]: it has a path, but none through the cells that are required.
    pub lacks_required_cell: bool,
    /// All the ways that its dictionary writes it. Empty where the only one is the key.
    pub spellings: Vec<String>,
}

/// How one player did.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerResult {
    /// One for each play, in order.
    pub words: Vec<CheckedWord>,
    /// The sum over the valid words, without the bonus words.
    pub score: i32,
    /// Whether the words meet the board's goal. False where it has none.
    pub goal_met: bool,
    /// Where tiles fall: the cell where each lies after the plays, if it is left. Otherwise empty.
    pub positions: Vec<Option<u32>>,
}
