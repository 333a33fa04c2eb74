//! How a language's word games treat its letters. Each language's rules are data, in
//! `dicts/languages/`.

mod folding;
pub(crate) mod settings;

use std::collections::BTreeMap;

pub use folding::Folding;
use icu_segmenter::GraphemeClusterSegmenter;
use serde::{Deserialize, Serialize};

use crate::error::ensure;
use crate::{Error, Result, text};

/// A dictionary's letter rules, apart from its accents.
///
/// Its JSON is stored in compiled lists and is part of their versions. A new field must leave the
/// JSON of a language that does not use it unchanged.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Language {
    /// `None` where the settings give rules and name no language.
    pub tag: Option<String>,
    /// The capital of each small letter whose capital is not the usual one.
    pub capitals: BTreeMap<char, char>,
    /// What a character is played as, which may be nothing.
    pub play_as: BTreeMap<char, String>,
    /// Texts that are one tile in a run, longest first. They may hold characters that are no letters.
    pub tiles: Vec<String>,
    /// Whether a letter and its marks are one tile in a run.
    pub join_marks: bool,
    /// Whether dice and letter values that are made from the words replace the shipped ones.
    pub dice_from_words: bool,
}

impl Language {
    /// Each is tried at every letter of a typed board, so they must be few.
    const MAX_TILES: usize = 64;

    pub fn to_json(&self) -> String {
        serde_json::to_string(self).expect("every key is text")
    }

    pub fn from_json(json: &[u8]) -> Result<Self> {
        let language: Self =
            serde_json::from_slice(json).map_err(|_| Error::invalid("its language is not valid"))?;
        let is_sound = language.tiles.len() <= Self::MAX_TILES
            && language.tiles.iter().all(|tile| is_joined_letters(tile))
            && !language
                .tag
                .iter()
                .chain(language.play_as.values())
                .any(|text| text.contains(char::is_control))
            && !language.capitals.values().any(|capital| capital.is_control());
        ensure!(is_sound, "its language is not valid");
        Ok(language)
    }

    /// The one of [`Self::tiles`] that `text` starts with.
    pub fn tile_at<'t>(&self, text: &'t str) -> Option<&'t str> {
        self.tiles.iter().find(|tile| text.starts_with(*tile)).map(|tile| &text[..tile.len()])
    }

    /// The first tile of a run of letters. Where marks join their letter, so do the consonants that
    /// Unicode writes as one cluster.
    pub fn first_tile<'t>(&self, run: &'t str) -> &'t str {
        let letter = self.first_letter(run);
        if let Some(tile) = self.tile_at(run) {
            tile
        } else if letter.chars().nth(1).is_some() {
            let cluster = GraphemeClusterSegmenter::new().segment_str(run).nth(1);
            &run[..cluster.unwrap_or(0).max(letter.len())]
        } else {
            letter
        }
    }

    /// The first letter of a run, with its marks if they join it.
    pub fn first_letter<'t>(&self, run: &'t str) -> &'t str {
        let next = run.char_indices().skip(1).find(|&(_, c)| !self.join_marks || !text::is_mark(c));
        &run[..next.map_or(run.len(), |(start, _)| start)]
    }
}

/// Whether `c` separates tiles or is part of their notation, and so can be in no tile.
pub(crate) fn is_notation(c: char) -> bool {
    text::is_space(c) || c.is_control() || c.is_numeric() || "?.#|-:[],;\"/_".contains(c)
}

/// Whether `text` is letters, perhaps with a mark such as an apostrophe between them.
pub(crate) fn is_joined_letters(text: &str) -> bool {
    text.starts_with(text::is_letter) && text.ends_with(text::is_letter) && !text.contains(is_notation)
}
