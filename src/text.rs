//! What a letter is, and when two pieces of text are the same word.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_normalizer::{ComposingNormalizer, DecomposingNormalizer};
use icu_properties::CodePointMapData;
use icu_properties::props::{GeneralCategory, GeneralCategoryGroup};

/// Whether `c` is a Unicode letter or mark.
pub(crate) fn is_letter(c: char) -> bool {
    const LETTERS: GeneralCategoryGroup = GeneralCategoryGroup::Letter.union(GeneralCategoryGroup::Mark);
    if c.is_ascii() {
        return c.is_ascii_alphabetic();
    }
    LETTERS.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

/// Whether `text` is one or more letters and nothing else.
pub(crate) fn is_word(text: &str) -> bool {
    !text.is_empty() && text.chars().all(is_letter)
}

/// Whether `c` is a space of any kind, those that have no width included.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{2060}' | '\u{feff}')
}

pub(crate) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r' | '\u{b}' | '\u{c}' | '\u{85}' | '\u{2028}' | '\u{2029}')
}

pub(crate) fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// The form in which all text is compared: NFC, then simple case folding.
pub(crate) fn normalize(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return ascii_lower_case(text);
    }
    let mapper = CaseMapper::new();
    // Folding can make a pair composable: "J\u{30c}" has no composed form, and "j\u{30c}" has.
    compose(compose(text.into()).chars().map(|c| mapper.simple_fold(c)).collect())
}

/// The text as a dictionary would print it. Unlike [`normalize`], this keeps a Greek final sigma.
pub(crate) fn lower_case(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { ascii_lower_case(text) } else { compose(text.to_lowercase().into()) }
}

/// One printed form for all the texts that [`normalize`] takes for the same word.
pub(crate) fn headword(text: &str) -> String {
    // Only a capital sigma is lowered by its place in the word.
    lower_case(&normalize(text).replace('σ', "Σ")).into_owned()
}

fn ascii_lower_case(text: &str) -> Cow<'_, str> {
    if text.bytes().any(|byte| byte.is_ascii_uppercase()) {
        text.to_ascii_lowercase().into()
    } else {
        text.into()
    }
}

fn compose(text: Cow<'_, str>) -> Cow<'_, str> {
    let nfc = ComposingNormalizer::new_nfc();
    if nfc.is_normalized(&text) { text } else { nfc.normalize(&text).into_owned().into() }
}

/// Which accents a dictionary ignores, in its words and in the tiles that they are sought on.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Folding {
    /// `None` folds nothing. Otherwise the letters to leave alone, sorted.
    kept: Option<Vec<char>>,
}

impl Folding {
    /// Folds every accent but those of the `kept` letters.
    pub fn accents(kept: &str) -> Self {
        let mut kept: Vec<char> = normalize(kept).chars().collect();
        kept.sort_unstable();
        kept.dedup();
        Self { kept: Some(kept) }
    }

    /// The letters that keep their accents, or `None` where all do.
    pub fn kept(&self) -> Option<&[char]> {
        self.kept.as_deref()
    }

    /// The key under which any text is looked up.
    pub fn key<'a>(&self, text: &'a str) -> Cow<'a, str> {
        let text = normalize(text);
        let Some(kept) = self.kept().filter(|_| !text.is_ascii()) else { return text };
        let mut folded = String::with_capacity(text.len());
        for letter in text.chars() {
            if letter.is_ascii() || kept.contains(&letter) {
                folded.push(letter);
                continue;
            }
            for part in DecomposingNormalizer::new_nfd().normalize_iter([letter].into_iter()) {
                match plain_spelling(part) {
                    Some(plain) => folded.push_str(plain),
                    None => folded.push(part),
                }
            }
        }
        // Hangul and kana come apart too, though nothing is taken from them.
        compose(folded.into())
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
    fn case_and_composition_never_matter() {
        for (typed, normal) in
            [("AN\u{303}O", "año"), ("ΛΌΓΟΣ", "λόγοσ"), ("λόγος", "λόγοσ"), ("ẞ", "ß"), ("J\u{30c}", "ǰ")]
        {
            assert_eq!(normalize(typed), normal);
        }
    }

    #[test]
    fn a_word_has_one_headword() {
        assert_eq!(["σοφος", "ΣΟΦΟΣ", "σοφοσ", "ςοφοσ"].map(headword), ["σοφος"; 4]);
        assert_eq!(["Eſſen", "ESSEN"].map(headword), ["essen"; 2]);
    }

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
