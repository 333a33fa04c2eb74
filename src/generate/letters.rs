//! From a maker's words to tiles.

use foldhash::HashSet;

use crate::board::dice::Dice;
use crate::language::{Folding, Language};
use crate::text;
use crate::tiles::Tile;

/// A phrase as it plays: without its spaces, hyphens and apostrophes. `None` if more than letters is left.
pub(super) fn played(phrase: &str, folding: &Folding) -> Option<String> {
    let is_hyphen = |c| matches!(c, '-' | '\u{ad}' | '\u{5be}' | '\u{2010}'..='\u{2015}');
    let joined = phrase.replace(|c| text::is_space(c) || is_hyphen(c), "");
    // Some languages have an apostrophe inside a tile, as Breton has in c'h.
    let bare = joined.replace(['\'', '‘', '’', '`', '´'], "");
    [joined, bare].iter().map(|text| folding.key(text).into_owned()).find(|key| folding.is_playable(key))
}

/// A phrase as it is to be printed, with one plain space between its words.
pub(super) fn spelling(phrase: &str) -> String {
    let words = phrase.split(text::is_space).filter(|word| !word.is_empty());
    text::compose(Vec::from_iter(words).join(" ").into()).into_owned()
}

/// Cuts words into the texts of their cells.
#[derive(Clone, Debug)]
pub(super) struct Cutter(Language);

impl Cutter {
    pub fn new(folding: &Folding) -> Self {
        // A vowel sign alone on a tile could not be read.
        Self(folding.language().cloned().unwrap_or(Language { join_marks: true, ..Language::default() }))
    }

    pub fn tiles<'w>(&self, mut word: &'w str) -> impl Iterator<Item = &'w str> {
        std::iter::from_fn(move || {
            let length = (!word.is_empty()).then(|| self.0.first_tile(word).len())?;
            let tile;
            (tile, word) = word.split_at(length);
            Some(tile)
        })
    }

    /// How many cells the word takes.
    pub fn cells(&self, word: &str) -> usize {
        if self.0.tiles.is_empty() && word.is_ascii() { word.len() } else { self.tiles(word).count() }
    }
}

/// Some letters, as bits. The letters of one alphabet seldom share a bit, but they can, so these serve
/// only to choose words that are then laid.
pub(super) fn letter_bits(letters: impl IntoIterator<Item = char>) -> u128 {
    letters.into_iter().fold(0, |bits, letter| {
        bits | 1
            << if letter.is_ascii_lowercase() { letter as u32 - 'a' as u32 } else { 26 + letter as u32 % 102 }
    })
}

pub(super) fn letters_of(dice: &Dice) -> HashSet<char> {
    dice.faces().flat_map(Tile::texts).flat_map(|text| text.chars()).collect()
}

/// The faces that fill a word search around words with these tiles. Those that the dice lack have the
/// same share of the filler as of the words, so that no word stands out.
pub(super) fn filler(dice: &Dice, folding: &Folding, tiles: &[&str]) -> Vec<Tile> {
    /// With fewer letters than this, the words would turn up all over the filler.
    const FEWEST_LETTERS: usize = 8;
    let on_dice: HashSet<char> = letters_of(dice)
        .iter()
        .flat_map(|letter| Vec::from_iter(folding.key(&letter.to_string()).chars()))
        .collect();
    let (usual, foreign): (Vec<&str>, Vec<&str>) =
        tiles.iter().partition(|tile| tile.chars().all(|letter| on_dice.contains(&letter)));
    let mut faces: Vec<Tile> = foreign.iter().map(|&tile| Tile::plain(tile)).collect();
    if usual.is_empty() && !foreign.is_empty() {
        let known: HashSet<char> = foreign.iter().flat_map(|tile| tile.chars()).collect();
        let more = foreign[0].chars().take(1).flat_map(letters_near).filter(|letter| !known.contains(letter));
        faces.extend(more.take(FEWEST_LETTERS.saturating_sub(known.len())).map(Tile::plain));
        return faces;
    }
    let share = (dice.size() * foreign.len() / usual.len().max(1)).min(16 * dice.size());
    faces.iter().cycle().take(share.max(faces.len())).chain(dice.faces()).cloned().collect()
}

/// The plain letters beside this one in Unicode, nearest first, which are of its own script.
fn letters_near(letter: char) -> impl Iterator<Item = char> {
    let without_accents = Folding::accents("");
    let codes = (1..16).flat_map(move |distance| [letter as u32 - distance, letter as u32 + distance]);
    codes.filter_map(char::from_u32).filter(move |&near| without_accents.leaves_alone(near))
}
