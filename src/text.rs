//! What a letter is, and when two pieces of text are the same word.

use std::borrow::Cow;

use icu_casemap::CaseMapper;
use icu_normalizer::ComposingNormalizer;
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

/// Whether `c` is an accent, a vowel sign or another mark that goes on the letter before it.
pub(crate) fn is_mark(c: char) -> bool {
    !c.is_ascii() && GeneralCategoryGroup::Mark.contains(CodePointMapData::<GeneralCategory>::new().get(c))
}

pub(crate) fn is_right_to_left(c: char) -> bool {
    use icu_properties::props::BidiClass;
    matches!(CodePointMapData::<BidiClass>::new().get(c), BidiClass::RightToLeft | BidiClass::ArabicLetter)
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

pub(crate) fn compose(text: Cow<'_, str>) -> Cow<'_, str> {
    let nfc = ComposingNormalizer::new_nfc();
    if nfc.is_normalized(&text) { text } else { nfc.normalize(&text).into_owned().into() }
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
}
