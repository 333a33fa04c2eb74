//! The settings that give a dictionary's letter rules. A built-in language is a file of the same ones.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use icu_casemap::CaseMapper;
use icu_locale_core::LanguageIdentifier;

use super::{Folding, Language, is_joined_letters, is_notation};
use crate::error::quote;
use crate::yaml::{self, At, Node, Reader};
use crate::{Error, Result, built_in, text};

pub(crate) const KEYS: [&str; 8] =
    ["language", "fold_accents", "keep_letters", "play_as", "capitals", "tiles", "join_marks", "dice"];

const TAG_HINT: &str = "write a BCP 47 tag, such as de or pt-BR";

/// The settings as they are written. One that is `None` is left to the language.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct LetterSettings {
    tag: Option<LanguageIdentifier>,
    fold_accents: Option<bool>,
    keep_letters: Option<String>,
    play_as: BTreeMap<char, String>,
    capitals: BTreeMap<char, char>,
    tiles: Option<Vec<String>>,
    join_marks: Option<bool>,
    dice_from_words: Option<bool>,
}

impl Folding {
    /// The letter rules of the language with this BCP 47 tag.
    ///
    /// # Errors
    /// If it is not a tag.
    pub fn of_language(tag: &str) -> Result<Self> {
        Ok(LetterSettings::default().in_language(tag)?.folding().unwrap_or_default())
    }
}

impl LetterSettings {
    /// `nodes` are the values of [`KEYS`].
    pub fn read(reader: &mut Reader, nodes: [Option<&Node>; KEYS.len()]) -> Self {
        let [language, fold_accents, keep_letters, play_as, capitals, tiles, join_marks, dice] = nodes;
        let letters = |letters: &str| text::is_word(letters).then(|| letters.to_owned());
        let kept = keep_letters.and_then(|node| {
            reader.each(node, |reader, item| reader.scalar(item, "a letter", "write it as [ñ]", letters))
        });
        let source = |source: &str| match source {
            "from_words" => Some(true),
            "shipped" => Some(false),
            _ => None,
        };
        let replacements = play_as.map(|node| read_play_as(reader, node)).unwrap_or_default();
        let settings = Self {
            tag: language.and_then(|node| reader.scalar(node, "a language tag", TAG_HINT, parse_tag)),
            fold_accents: fold_accents.map(|_| reader.flag(fold_accents)),
            keep_letters: kept.map(|letters| letters.concat()),
            play_as: replacements.iter().map(|(letter, played, _)| (*letter, played.clone())).collect(),
            capitals: capitals.map(|node| read_capitals(reader, node)).unwrap_or_default(),
            tiles: tiles.and_then(|node| read_tiles(reader, node)),
            join_marks: join_marks.map(|_| reader.flag(join_marks)),
            dice_from_words: dice.and_then(|node| {
                reader.scalar(node, "from_words or shipped", "dice are written out in a board's file", source)
            }),
        };

        let folding = settings.folding().unwrap_or_default();
        if let Some(node) = keep_letters.filter(|_| folding.kept().is_none()) {
            let message = "`keep_letters` does nothing while accents are not folded";
            reader.warn(node.at, message, "add fold_accents: true");
        }
        // Tiles may be folded more than once, so what a letter plays as must not change again.
        for (_, played, at) in replacements {
            let key = folding.key(&played);
            if key != played {
                let message = format!("{} is itself played as {}", quote(&played), quote(&key));
                reader.reject(at, message, "write what is played in the end, or keep its letters");
            }
        }
        if let Some(node) = play_as.filter(|_| !settings.inherited_are_final(&folding)) {
            reader.reject(
                node.at,
                "this changes a letter that the language plays another as",
                "list that other one too",
            );
        }
        settings
    }

    fn inherited_are_final(&self, folding: &Folding) -> bool {
        let mut play_as = folding.language().into_iter().flat_map(|language| &language.play_as);
        play_as.all(|(letter, played)| self.play_as.contains_key(letter) || folding.key(played) == *played)
    }

    /// The same settings for another language.
    pub fn in_language(self, tag: &str) -> Result<Self> {
        let refusal = || Error::invalid(format!("{} is not a language tag; {TAG_HINT}", quote(tag)));
        Ok(Self { tag: Some(parse_tag(tag).ok_or_else(refusal)?), ..self })
    }

    /// `None` where nothing is set, which leaves a compiled list as it was compiled.
    pub fn folding(&self) -> Option<Folding> {
        let base =
            self.tag.as_ref().and_then(LanguageFile::of).map(|file| file.letters.clone()).unwrap_or_default();
        let fold_accents = self.fold_accents.or(base.fold_accents);
        let folding = match fold_accents {
            Some(true) => Folding::accents(
                self.keep_letters.as_ref().or(base.keep_letters.as_ref()).map_or("", |kept| kept),
            ),
            _ => Folding::default(),
        };
        let mut tiles = self.tiles.clone().or(base.tiles).unwrap_or_default();
        for tile in &mut tiles {
            *tile = folding.key(tile).into_owned();
        }
        tiles.sort_by(|a, b| b.len().cmp(&a.len()).then(a.cmp(b)));
        tiles.dedup();
        let language = Language {
            tag: self.tag.as_ref().map(ToString::to_string),
            capitals: self
                .tag
                .iter()
                .flat_map(unicode_capitals)
                .chain(base.capitals)
                .chain(self.capitals.clone())
                .collect(),
            play_as: base.play_as.into_iter().chain(self.play_as.clone()).collect(),
            tiles,
            join_marks: self.join_marks.or(base.join_marks).unwrap_or(self.tag.is_some()),
            dice_from_words: self.dice_from_words.or(base.dice_from_words).unwrap_or(self.tag.is_some()),
        };
        if language == Language::default() {
            fold_accents.map(|_| folding)
        } else {
            Some(folding.with_language(language))
        }
    }
}

/// A file of `dicts/languages/`.
struct LanguageFile {
    letters: LetterSettings,
    offensive: Option<String>,
    capitalized_nouns: bool,
}

impl LanguageFile {
    const KEYS: [&str; 2 + KEYS.len()] = {
        let mut keys = [""; _];
        let (own, shared) = keys.split_at_mut(2);
        own.copy_from_slice(&["offensive", "capitalized_nouns"]);
        shared.copy_from_slice(&KEYS);
        keys
    };

    /// The file of the whole tag, or else of its language alone.
    fn of(tag: &LanguageIdentifier) -> Option<&'static Self> {
        static FILES: LazyLock<BTreeMap<&str, LanguageFile>> = LazyLock::new(|| {
            built_in::languages().map(|(tag, text)| (tag, LanguageFile::read(text))).collect()
        });
        FILES.get(&*tag.to_string()).or_else(|| FILES.get(tag.language.as_str()))
    }

    fn read(text: &str) -> Self {
        let report = yaml::read(text, |reader, root| {
            let [offensive, capitalized_nouns, letters @ ..] = reader.fields(root, Self::KEYS);
            let offensive = offensive.and_then(|node| reader.text(node)).map(str::to_owned);
            let capitalized_nouns = reader.flag(capitalized_nouns);
            Some(Self { letters: LetterSettings::read(reader, letters), offensive, capitalized_nouns })
        });
        report.into_result().expect("the built-in languages are valid")
    }
}

/// The name of a language's block list, if it has one. No language is taken for English.
pub(crate) fn offensive(tag: Option<&str>) -> Option<&'static str> {
    LanguageFile::of(&parse_tag(tag.unwrap_or("en"))?)?.offensive.as_deref()
}

/// Whether a language gives every noun a capital, so that a capital does not mark a name.
pub(crate) fn capitalizes_nouns(tag: &str) -> bool {
    parse_tag(tag).and_then(|tag| LanguageFile::of(&tag)).is_some_and(|file| file.capitalized_nouns)
}

/// `pt_BR`, as locales and Hunspell's files are named, is `pt-BR`.
fn parse_tag(tag: &str) -> Option<LanguageIdentifier> {
    LanguageIdentifier::try_from_str(&tag.trim().replace('_', "-")).ok()
}

/// Where Unicode's case rules for a language differ from its usual ones, which is only for ASCII letters.
fn unicode_capitals(tag: &LanguageIdentifier) -> impl Iterator<Item = (char, char)> {
    let mapper = CaseMapper::new();
    let pairs = ('a'..='z').zip('A'..='Z').flat_map(move |(small, capital)| {
        let own_capital = mapper.uppercase_to_string(&small.to_string(), tag).parse().unwrap_or(capital);
        let own_small = mapper.lowercase_to_string(&capital.to_string(), tag).parse().unwrap_or(small);
        [(small, own_capital), (own_small, capital)]
    });
    pairs.filter(|(small, capital)| !small.is_ascii() || !capital.is_ascii())
}

fn read_play_as(reader: &mut Reader, node: &Node) -> Vec<(char, String, At)> {
    const MAX_LETTERS: usize = 8;
    let character = |written: &str| text::normalize(written).parse().ok().filter(|c: &char| !c.is_control());
    let played = |written: &str| {
        let is_sound = !written.contains(is_notation) && written.chars().count() <= MAX_LETTERS;
        is_sound.then(|| text::normalize(written).into_owned())
    };
    let hint = "write it as {ß: ss}, or as {\"-\": \"\"} for what is not played";
    let entries = reader.entries(node).into_iter().filter_map(|(_, key, value)| {
        let written = reader.scalar(key, "one character", hint, character);
        let played = reader.scalar(value, "up to eight letters", hint, played);
        Some((written?, played?, value.at))
    });
    entries.collect()
}

fn read_capitals(reader: &mut Reader, node: &Node) -> BTreeMap<char, char> {
    let letter = |written: &str| text::compose(written.into()).parse().ok().filter(|&c| text::is_letter(c));
    let small = |written: &str| letter(written).filter(|letter| !letter.is_uppercase());
    let capital = |written: &str| letter(written).filter(|letter| !letter.is_lowercase());
    let hint = "give each small letter its capital, as in {i: İ}";
    let entries = reader.entries(node).into_iter().filter_map(|(_, key, value)| {
        reader.scalar(key, "one small letter", hint, small).zip(reader.scalar(
            value,
            "one capital",
            hint,
            capital,
        ))
    });
    entries.collect()
}

fn read_tiles(reader: &mut Reader, node: &Node) -> Option<Vec<String>> {
    let tile = |written: &str| is_joined_letters(written).then(|| written.to_owned());
    let hint = "a mark may stand between the letters, as in l·l";
    let tiles =
        reader.each(node, |reader, item| reader.scalar(item, "the letters of one tile", hint, tile))?;
    if tiles.len() > Language::MAX_TILES {
        let message = format!("{} tiles are past the limit of {}", tiles.len(), Language::MAX_TILES);
        return reader.fault(node.at, message, "list only those of several letters");
    }
    Some(tiles)
}
