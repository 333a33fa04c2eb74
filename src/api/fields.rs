//! Reads and writes the fields that many messages share.

use super::proto::board_ref::Source;
use super::proto::{self, BoardRef, DictionaryRef};
use crate::error::ensure;
use crate::{Error, FoundWord, Game, Puzzle, Result};

/// A request's `board`, by its name.
pub fn board_named(name: String) -> BoardRef {
    BoardRef { source: Some(Source::Name(name)) }
}

/// A request's `dictionary`, by its name.
pub fn dictionary_named(name: String) -> DictionaryRef {
    DictionaryRef { name, ..DictionaryRef::default() }
}

/// The puzzle in a request's `letters` or `tiles`.
pub(super) fn puzzle(game: &Game, letters: &str, tiles: &[String]) -> Result<Puzzle> {
    match (letters, tiles) {
        ("", []) => Err(Error::invalid("there are none; set letters or tiles").in_field("letters")),
        (_, []) => game.puzzle(letters).map_err(|error| error.in_field("letters")),
        ("", _) => game.puzzle_from_tiles(tiles).map_err(|error| error.in_field("tiles")),
        _ => Err(Error::invalid("set letters or tiles, not both").in_field("tiles")),
    }
}

/// A field that is a count or a bound.
pub(super) fn not_negative(field: &str, value: i32) -> Result<usize> {
    ensure!(in field: value >= 0, "it is {value}, and cannot be negative");
    Ok(value as usize)
}

/// A field that is a count, and for which zero means `default`.
pub(super) fn count_or(field: &str, value: i32, default: usize) -> Result<usize> {
    Ok(if value == 0 { default } else { not_negative(field, value)? })
}

/// An enum's field.
pub(super) fn one_of<E: TryFrom<i32>>(field: &str, number: i32) -> Result<E> {
    E::try_from(number)
        .map_err(|_| Error::invalid(format!("{number} is not one of its values")).in_field(field))
}

pub(super) fn cell_numbers(cells: &[u32]) -> Vec<i32> {
    cells.iter().map(|&cell| cell as i32).collect()
}

pub(super) fn word_message(found: FoundWord) -> proto::FoundWord {
    proto::FoundWord {
        word: found.word().to_owned(),
        cells: cell_numbers(found.cells()),
        score: found.score(),
        spellings: found.spellings().map(str::to_owned).collect(),
        bonus: found.is_bonus(),
        rank: found.rank().unwrap_or(0) as i32,
    }
}
