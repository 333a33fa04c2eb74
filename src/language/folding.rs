//! From text as it is written to the letters that are played.

use std::borrow::Cow;
use std::sync::Arc;

use icu_normalizer::DecomposingNormalizer;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Language, is_notation};
use crate::text::{self, compose, is_letter};

/// How a dictionary reads its words, and the tiles that they are sought on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Folding {
    /// `None` folds no accents. Otherwise the letters to leave alone, sorted.
    kept: Option<Arc<[char]>>,
    language: Option<Arc<Language>>,
    /// What the two add to a dictionary's version.
    hash: u64,
}

impl Folding {
    /// Folds every accent but those of the `kept` letters.
    pub(crate) fn accents(kept: &str) -> Self {
        let mut kept: Vec<char> = text::normalize(kept).chars().collect();
        kept.sort_unstable();
        kept.dedup();
        let hash = xxh3_64_with_seed(String::from_iter(&kept).as_bytes(), 2);
        Self { kept: Some(kept.into()), language: None, hash }
    }

    /// Adds a language's rules to a folding that has none.
    pub(crate) fn with_language(self, language: Language) -> Self {
        let hash = self.hash.wrapping_add(xxh3_64_with_seed(language.to_json().as_bytes(), 3));
        Self { kept: self.kept, language: Some(Arc::new(language)), hash }
    }

    /// The letters that keep their accents, or `None` where all do.
    pub(crate) fn kept(&self) -> Option<&[char]> {
        self.kept.as_deref()
    }

    pub(crate) fn language(&self) -> Option<&Language> {
        self.language.as_deref()
    }

    /// The BCP 47 tag of its language, if it has one.
    pub fn tag(&self) -> Option<&str> {
        self.language()?.tag.as_deref()
    }

    /// Each letter whose capital is not the usual one, with that capital.
    pub fn capitals(&self) -> impl Iterator<Item = (char, char)> {
        self.language()
            .into_iter()
            .flat_map(|language| &language.capitals)
            .map(|(&small, &capital)| (small, capital))
    }

    /// The key of a word as a person typed it, with or without spaces around it.
    pub fn key_of_typed<'a>(&self, word: &'a str) -> Cow<'a, str> {
        self.key(text::trim(word))
    }

    pub(crate) fn hash(&self) -> u64 {
        self.hash
    }

    /// Whether some text in lower case may have a key that differs from it.
    pub(crate) fn may_change(&self, is_ascii: bool) -> bool {
        let lowest = self.language().and_then(|language| language.play_as.keys().next());
        if is_ascii {
            lowest.is_some_and(char::is_ascii)
        } else {
            self.kept.is_some() || self.language.is_some()
        }
    }

    /// The key under which any text is looked up.
    pub fn key<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = self.normalize(text);
        if !self.may_change(text.is_ascii()) {
            return text;
        }
        let played = |letter| self.language()?.play_as.get(&letter).map(String::as_str);
        let mut key = String::with_capacity(text.len());
        let mut push = |letter| match played(letter) {
            Some(text) => key.push_str(text),
            None => key.push(letter),
        };
        for letter in text.chars() {
            if letter.is_ascii()
                || played(letter).is_some()
                || self.kept().is_none_or(|kept| kept.contains(&letter))
            {
                push(letter);
                continue;
            }
            for part in DecomposingNormalizer::new_nfd().normalize_iter([letter].into_iter()) {
                match plain_spelling(part) {
                    Some(plain) => plain.chars().for_each(&mut push),
                    None => push(part),
                }
            }
        }
        // Hangul and kana come apart too, though nothing is taken from them.
        compose(key.into())
    }

    /// Whether `key` is a word that tiles can spell.
    pub fn is_playable(&self, key: &str) -> bool {
        let mut rest = key;
        while let Some(first) = rest.chars().next() {
            match self.language().and_then(|language| language.tile_at(rest)) {
                Some(tile) => rest = &rest[tile.len()..],
                None if is_letter(first) => rest = &rest[first.len_utf8()..],
                None => return false,
            }
        }
        !key.is_empty()
    }

    /// Whether `text` is a word, as it is written.
    pub(crate) fn is_word(&self, text: &str) -> bool {
        text::is_word(text) || (self.language.is_some() && self.is_playable(&self.key(text)))
    }

    /// Whether a word of such letters is its own key and its own spelling.
    pub(crate) fn leaves_alone(&self, letter: char) -> bool {
        // Marks and Korean jamo merge with the letter before them.
        let may_merge = text::is_mark(letter) || matches!(letter, '\u{1100}'..='\u{11ff}');
        let mut bytes = [0; 4];
        let text = &*letter.encode_utf8(&mut bytes);
        !letter.is_uppercase()
            && is_letter(letter)
            && !may_merge
            && self.key(text) == text
            && self.lower_case(text) == text
    }

    /// [`text::normalize`], with the language's capitals.
    pub(crate) fn normalize<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.without_own_capitals(text)
            .map_or_else(|| text::normalize(text), |text| text::normalize(&text).into_owned().into())
    }

    /// [`text::lower_case`], with the language's capitals.
    pub(crate) fn lower_case<'a>(&self, text: &'a str) -> Cow<'a, str> {
        self.without_own_capitals(text)
            .map_or_else(|| text::lower_case(text), |text| text::lower_case(&text).into_owned().into())
    }

    fn without_own_capitals(&self, text: &str) -> Option<String> {
        let capitals = &self.language().filter(|language| !language.capitals.is_empty())?.capitals;
        let small = |letter| {
            capitals.iter().find(|&(_, &capital)| capital == letter).map_or(letter, |(&small, _)| small)
        };
        Some(compose(text.into()).chars().map(small).collect())
    }

    /// Typed tiles in the form that the tile parser reads. Letters are folded later, tile by tile, so
    /// that a ß which plays as ss stays one tile.
    pub(crate) fn normalize_tiles<'a>(&self, typed: &'a str) -> Cow<'a, str> {
        let typed = self.normalize(typed);
        let Some(language) = self.language() else { return typed };
        let played = |c| language.play_as.get(&c).filter(|_| !is_letter(c) && !is_notation(c));
        if !typed.contains(|c| played(c).is_some()) {
            return typed;
        }
        typed.chars().map(|c| played(c).map_or_else(|| c.to_string(), String::clone)).collect()
    }

    /// A tile as a box of the game prints it: `A`, `Qu`.
    pub fn capitalize(&self, tile: &str) -> String {
        let mut letters = tile.chars();
        let capital = letters.next().map(|first| {
            let own = self.language().and_then(|language| language.capitals.get(&first).copied());
            // ß has no capital of one letter in common use.
            let usual = first.to_uppercase().next().filter(|_| first.to_uppercase().len() == 1);
            own.or(usual).unwrap_or(first)
        });
        capital.into_iter().chain(letters).collect()
    }
}

/// What replaces an accent, or a letter that Unicode does not take apart.
fn plain_spelling(c: char) -> Option<&'static str> {
    Some(match c {
        _ if !is_letter(c) => return None,
        // The accents of Latin, Greek and Cyrillic, then Hebrew and Arabic vowel points. The marks
        // of other scripts are part of the spelling.
        '\u{300}'..='\u{36f}' | '\u{591}'..='\u{5c7}' | '\u{64b}'..='\u{65f}' | '\u{670}' => "",
        'ß' => "ss",
        'œ' => "oe",
        'æ' => "ae",
        'ĳ' => "ij",
        'ø' => "o",
        'ł' | 'ŀ' => "l",
        'đ' => "d",
        'ħ' => "h",
        'ŧ' => "t",
        'ı' | 'I' => "i", // Turkish İ has no simple case folding, so its base arrives as a capital.
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn folding_takes_accents_and_leaves_spelling() {
        let folding = Folding::accents("Ñ");
        let cases = [
            ("Côté", "cote"),
            ("Maße", "masse"),
            ("Œuf", "oeuf"),
            ("AÑÓ", "año"),
            ("İz", "iz"),
            ("ёж", "еж"),
            ("한글", "한글"),
            ("がく", "がく"),
        ];
        for (typed, key) in cases {
            assert_eq!(folding.key(typed), key);
        }
    }
}
