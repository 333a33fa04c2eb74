//! What the headings of a table's columns say.

use super::unquoted;
use crate::text;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Heading {
    Word,
    /// Heads the words where no column is headed `word`.
    Lemma,
    Count,
    /// The commonest word has the lowest number.
    Rank,
    /// Something about a word, such as its part of speech.
    Other,
}

const WORD: &str = "word words wort wörter mot mots palabra palabras parola palavra woord słowo слово";
const LEMMA: &str = "lemma lemmas lemme lema headword headwords wordform form term terms token entry answer \
                     spelling stichwort ortho";
const OTHER: &str = "pos tag type class kind category level cefr length id index definition meaning sense \
                     clue translation example note notes source language wortart bedeutung \
                     text string number integer";
/// A heading need only contain one of these, as `FREQcount` and `letter count` do.
const COUNT: [&str; 8] = ["count", "freq", "fréq", "frec", "occur", "zipf", "häufig", "anzahl"];
const NOT_COUNT: [&str; 5] = ["letter", "syllable", "char", "speech", "country"];

impl Heading {
    /// `None` for a cell that is no usual heading.
    pub fn of(cell: &str) -> Option<Self> {
        const LONGEST: usize = 64;
        let cell = text::normalize(Some(unquoted(text::trim(cell))).filter(|cell| cell.len() <= LONGEST)?);
        let is_among = |headings: &str| headings.split(' ').any(|heading| heading == cell);
        let has_any = |parts: &[&str]| parts.iter().any(|part| cell.contains(part));
        Some(match &*cell {
            _ if is_among(WORD) => Self::Word,
            _ if is_among(LEMMA) => Self::Lemma,
            _ if has_any(&["rank"]) || is_among("rang rango position place") => Self::Rank,
            _ if is_among(OTHER) || has_any(&NOT_COUNT) => Self::Other,
            _ if is_among("n f uses") || has_any(&COUNT) => Self::Count,
            _ => return None,
        })
    }

    pub fn names_words(self) -> bool {
        matches!(self, Self::Word | Self::Lemma)
    }
}
