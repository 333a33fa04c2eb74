//! Where a JSON reply names the word that it is about.

use serde_json::Value;

use crate::text;
use crate::yaml::{Node, Reader};

/// A JSON Pointer in which `*` stands for every item of an array or object.
#[derive(PartialEq)]
pub(super) struct WordPath(String);

impl WordPath {
    pub fn read(reader: &mut Reader, node: &Node) -> Option<Self> {
        reader.scalar(node, "a path that starts with /", "write it as /results/*/word", |path| {
            path.starts_with('/').then(|| Self(path.to_owned()))
        })
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// Whether the path leads to `word`, in any case.
    pub fn finds(&self, word: &str, reply: &Value) -> bool {
        let ends = self.0.split('/').skip(1).fold(vec![reply], |values, step| {
            values.into_iter().flat_map(|value| children(value, step)).collect()
        });
        let word = text::normalize(word);
        ends.into_iter().filter_map(Value::as_str).any(|found| text::normalize(found) == word)
    }
}

fn children<'a>(value: &'a Value, step: &str) -> Vec<&'a Value> {
    match (step, value) {
        ("*", Value::Array(items)) => items.iter().collect(),
        ("*", Value::Object(entries)) => entries.values().collect(),
        _ => value.pointer(&format!("/{step}")).into_iter().collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_finds_only_the_whole_word_in_its_place() {
        let reply = serde_json::json!({
            "query": "cta",
            "results": [{"word": "cat"}, {"word": "CAFE\u{301}", "forms": {"plural": "cafés"}}],
        });
        let finds = |path: &str, word| WordPath(path.to_owned()).finds(word, &reply);
        assert!(finds("/results/0/word", "cat") && finds("/results/*/word", "café"));
        assert!(finds("/results/*/forms/*", "cafés"));
        assert!(!finds("/results/0/word", "café") && !finds("/results/*/word", "cta"));
        assert!(!finds("/results/*/word", "ca") && !finds("/results", "cat") && !finds("/query/*", "cta"));
    }
}
