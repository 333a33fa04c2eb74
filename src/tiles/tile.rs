//! One tile, and its notation.

use std::fmt;

use crate::error::{ensure, quote};
use crate::language::{Folding, is_joined_letters};
use crate::{Error, Limits, Result, text};

/// What a cell or a face of a die shows.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Tile {
    pub(crate) face: Face,
    pub(crate) only: Option<End>,
    pub(crate) letter_multiplier: u32,
    pub(crate) word_multiplier: u32,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Face {
    Blocked,
    /// Any one letter.
    Wildcard,
    /// Any one of these. There is at least one, and no two are equal.
    Texts(Vec<String>),
}

/// An end of a path.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum End {
    First,
    Last,
}

impl End {
    /// Whether a tile that is for `only` one end may stand at this point of a path.
    #[inline]
    pub fn allows(only: Option<Self>, is_first: bool, is_last: bool) -> bool {
        match only {
            None => true,
            Some(Self::First) => is_first,
            Some(Self::Last) => is_last,
        }
    }
}

impl Tile {
    const MAX_MULTIPLIER: u32 = 1_000_000;
    const MAX_CHOICES: usize = 256;

    pub(crate) fn plain(text: impl Into<String>) -> Self {
        Self { face: Face::Texts(vec![text.into()]), only: None, letter_multiplier: 1, word_multiplier: 1 }
    }

    /// Reads a tile of a board, as a dictionary with this folding writes them.
    pub(crate) fn parse(written: &str, folding: &Folding, limits: &Limits) -> Result<Self> {
        let is_letters = |text: &str| folding.is_word(text);
        Self::parse_normal(&folding.normalize_tiles(text::trim(written)), &is_letters, limits)
            .map_err(|error| error.within(format_args!("{} is not a tile", quote(written))))
    }

    /// Reads a face of a die. A board may be played in any language, so a mark may join its letters.
    ///
    /// # Errors
    /// If it is not in tile notation, or is past a limit.
    pub fn parse_face(written: &str, limits: &Limits) -> Result<Self> {
        Self::parse_normal(&text::normalize(text::trim(written)), &is_joined_letters, limits)
            .map_err(|error| error.within(format_args!("{} is not a tile", quote(written))))
    }

    fn parse_normal(written: &str, is_letters: &dyn Fn(&str) -> bool, limits: &Limits) -> Result<Self> {
        let mut parts = written.split(':');
        let body = parts.next().unwrap_or_default();
        let (mut letter, mut word) = (None, None);
        for part in parts {
            let (slot, factor) = match (part.strip_suffix('l'), part.strip_suffix('w')) {
                (Some(factor), _) => (&mut letter, factor),
                (_, Some(factor)) => (&mut word, factor),
                _ => return Err(Error::invalid("a multiplier is written like t:2l or t:3w")),
            };
            let factor = factor.parse().ok().filter(|factor| (1..=Self::MAX_MULTIPLIER).contains(factor));
            ensure!(factor.is_some(), "a multiplier is a whole number from 1 to {}", Self::MAX_MULTIPLIER);
            ensure!(std::mem::replace(slot, factor).is_none(), "it has the same kind of multiplier twice");
        }
        let (only, body) = match (body.strip_suffix('-'), body.strip_prefix('-')) {
            (Some(_), Some(_)) => {
                return Err(Error::invalid("a hyphen goes after a first tile or before a last one"));
            }
            (Some(body), None) => (Some(End::First), body),
            (None, Some(body)) => (Some(End::Last), body),
            (None, None) => (None, body),
        };
        let face = match body {
            "." | "#" | "_" => {
                ensure!(
                    only.is_none() && letter.or(word).is_none(),
                    "a blocked tile takes no hyphen or multiplier"
                );
                Face::Blocked
            }
            "?" => Face::Wildcard,
            _ => Face::Texts(parse_texts(body, only.is_some(), is_letters, limits)?),
        };
        Ok(Self { face, only, letter_multiplier: letter.unwrap_or(1), word_multiplier: word.unwrap_or(1) })
    }

    pub(crate) fn texts(&self) -> &[String] {
        match &self.face {
            Face::Texts(texts) => texts,
            Face::Blocked | Face::Wildcard => &[],
        }
    }

    /// The text, if the tile is one text and nothing more.
    pub(crate) fn plain_text(&self) -> Option<&str> {
        match self.texts() {
            [text] if self.only.is_none() && !self.has_multiplier() => Some(text),
            _ => None,
        }
    }

    /// The letter, if the tile is one letter and nothing more.
    pub(crate) fn letter(&self) -> Option<char> {
        self.plain_text()?.parse().ok()
    }

    pub(crate) fn has_multiplier(&self) -> bool {
        self.letter_multiplier != 1 || self.word_multiplier != 1
    }

    /// The length in bytes of each way that this tile can spell `word` from byte `offset`.
    pub(crate) fn matches<'a>(&'a self, word: &'a str, offset: usize) -> impl Iterator<Item = usize> + 'a {
        let rest = &word[offset..];
        let any = rest.chars().next().filter(|_| self.face == Face::Wildcard).map(char::len_utf8);
        let texts = self.texts().iter().filter(move |text| rest.starts_with(text.as_str())).map(String::len);
        any.into_iter()
            .chain(texts)
            .filter(move |&length| End::allows(self.only, offset == 0, length == rest.len()))
    }

    /// The tile as a dictionary with this folding sees it.
    pub(crate) fn folded(&self, folding: &Folding) -> Self {
        let Face::Texts(texts) = &self.face else { return self.clone() };
        // A tile that is only an accent would fold to nothing.
        let fold = |text: &String| {
            Some(folding.key(text).into_owned()).filter(|key| !key.is_empty()).unwrap_or_else(|| text.clone())
        };
        Self { face: Face::Texts(distinct(texts.iter().map(fold))), ..*self }
    }
}

fn parse_texts(
    body: &str,
    has_hyphen: bool,
    is_letters: &dyn Fn(&str) -> bool,
    limits: &Limits,
) -> Result<Vec<String>> {
    ensure!(!body.is_empty(), "it is empty; write . for a blocked cell");
    ensure!(!body.contains('/'), "choices are joined with a bar, as in a|e");
    let choices = body.split('|').count();
    ensure!(choices <= Tile::MAX_CHOICES, "it is past the limit of {} choices", Tile::MAX_CHOICES);
    ensure!(
        choices == 1 || (!has_hyphen && body.split('|').all(is_letters)),
        "| joins plain texts only, as in a|e"
    );
    for text in body.split('|') {
        if let Some(stray) = text.chars().find(|&c| !text::is_letter(c)).filter(|_| !is_letters(text)) {
            return Err(Error::invalid(format!("{} is not a letter", quote(&stray.to_string()))));
        }
        ensure!(
            text.chars().count() <= limits.word_letters,
            "it is past the limit of {} letters",
            limits.word_letters
        );
    }
    Ok(distinct(body.split('|').map(str::to_owned)))
}

fn distinct(texts: impl Iterator<Item = String>) -> Vec<String> {
    let mut kept = Vec::with_capacity(1);
    for text in texts {
        if !kept.contains(&text) {
            kept.push(text);
        }
    }
    kept.shrink_to_fit();
    kept
}

impl fmt::Display for Tile {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = match &self.face {
            Face::Blocked => ".".to_owned(),
            Face::Wildcard => "?".to_owned(),
            Face::Texts(texts) => texts.join("|"),
        };
        match self.only {
            None => f.write_str(&body)?,
            Some(End::First) => write!(f, "{body}-")?,
            Some(End::Last) => write!(f, "-{body}")?,
        }
        let multipliers = [(self.letter_multiplier, 'l'), (self.word_multiplier, 'w')];
        multipliers
            .into_iter()
            .filter(|&(factor, _)| factor != 1)
            .try_for_each(|(factor, kind)| write!(f, ":{factor}{kind}"))
    }
}
