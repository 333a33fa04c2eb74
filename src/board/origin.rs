//! Whether dice and letter values stay as they are in another language.

/// Where a board's dice, or its letter values, come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    /// A user wrote them, so they stay in any language.
    #[default]
    Own,
    /// A built-in board has them, so they give way to those of a dictionary in another language.
    Shipped,
    /// They are made from the words of the dictionary that the board is played with.
    Words,
}
