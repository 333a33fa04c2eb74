//! A `.json` list: an array of words, or an object whose keys are the words.

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::{Collector, headings::Heading};
use crate::dictionary::ranks::NO_COUNT;
use crate::error::{ensure, quote};
use crate::{Error, Result};

pub(super) fn read(content: &str, words: &mut Collector) -> Result<()> {
    words.unit = "entry";
    let mut entries = Entries { words, read: 0, refusal: None, longest_nested: None };
    let mut source = serde_json::Deserializer::from_str(content);
    let outcome = source.deserialize_any(&mut entries).and_then(|()| source.end());
    entries.refusal.map_or(Ok(()), Err)?;
    outcome.map_err(|cause| {
        let (line, column) = (cause.line(), cause.column());
        let fault = if cause.is_data() { "" } else { "this is not valid JSON; " };
        Error::invalid(format!(
            "line {line}, column {column}: {fault}a JSON word list is one array of strings, such as [\"cat\", \"dog\"], \
             or one object with the words as its keys, such as {{\"cat\": 12}}"
        ))
    })?;
    // In {"words": ["cat", "dog"]} the keys are not the words. In {"cat": ["a pet"], …} they are.
    if let Some((length, key)) = entries.longest_nested {
        ensure!(
            length <= entries.read && !(Heading::of(&key) == Some(Heading::Word) && entries.read < 10),
            "the words seem to be under {}, and only an object's own keys are read; save that part alone",
            quote(&key)
        );
    }
    Ok(())
}

/// Hands each entry on as it is read, so that a large file is never held as a tree.
struct Entries<'c> {
    words: &'c mut Collector,
    read: usize,
    refusal: Option<Error>,
    /// The length and the key of the longest array or object among the values.
    longest_nested: Option<(usize, String)>,
}

impl Entries<'_> {
    fn add<E: de::Error>(&mut self, word: &str, count: f64) -> Result<(), E> {
        self.read += 1;
        if count != NO_COUNT {
            self.words.counts.note(count);
        }
        self.refusal = self.words.counted_entry(self.read, word, count).err();
        if self.refusal.is_some() { Err(E::custom("refused")) } else { Ok(()) }
    }
}

impl<'t> Visitor<'t> for &mut Entries<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an array or an object")
    }

    fn visit_seq<A: SeqAccess<'t>>(self, mut array: A) -> Result<(), A::Error> {
        while let Some(word) = array.next_element::<Cow<str>>()? {
            self.add(&word, NO_COUNT)?;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'t>>(self, mut object: A) -> Result<(), A::Error> {
        while let Some((word, value)) = object.next_entry::<String, Value>()? {
            self.add(&word, value.count)?;
            if value.nested > self.longest_nested.as_ref().map_or(0, |&(length, _)| length) {
                self.longest_nested = Some((value.nested, word));
            }
        }
        Ok(())
    }
}

/// What matters of an object's value.
struct Value {
    count: f64,
    /// How many items it has, if it is an array or an object.
    nested: usize,
}

impl Value {
    const NOTHING: Self = Self { count: NO_COUNT, nested: 0 };
}

impl<'t> Deserialize<'t> for Value {
    fn deserialize<D: Deserializer<'t>>(source: D) -> Result<Self, D::Error> {
        source.deserialize_any(Self::NOTHING)
    }
}

impl<'t> Visitor<'t> for Value {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("any value")
    }

    fn visit_f64<E>(self, count: f64) -> Result<Self, E> {
        Ok(Self { count, ..self })
    }

    fn visit_u64<E: de::Error>(self, count: u64) -> Result<Self, E> {
        self.visit_f64(count as f64)
    }

    fn visit_i64<E: de::Error>(self, count: i64) -> Result<Self, E> {
        self.visit_f64(count as f64)
    }

    fn visit_str<E>(self, text: &str) -> Result<Self, E> {
        Ok(Self { count: super::counts::parse(text).unwrap_or(NO_COUNT), ..self })
    }

    fn visit_bool<E>(self, _: bool) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'t>>(mut self, mut array: A) -> Result<Self, A::Error> {
        while let Some(IgnoredAny) = array.next_element()? {
            self.nested += 1;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'t>>(mut self, mut object: A) -> Result<Self, A::Error> {
        while let Some((IgnoredAny, IgnoredAny)) = object.next_entry()? {
            self.nested += 1;
        }
        // A few entries are facts about one word.
        Ok(Self { nested: if self.nested <= 10 { self.nested.min(1) } else { self.nested }, ..self })
    }
}
