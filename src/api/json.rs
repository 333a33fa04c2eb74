//! Reads JSON as protobuf's rules allow it, with `null` for any field and `1.0` or `"1e0"` for 1.
//!
//! The generated code takes none of these. A tree of the whole request would be the easy way to mend that,
//! but takes a hundred times the request's size, so each list and object is split only as it is read.

use std::collections::BTreeMap;

use serde::de::value::{MapDeserializer, SeqDeserializer};
use serde::de::{DeserializeOwned, Deserializer, Error as _, IntoDeserializer, Visitor};
use serde_json::value::RawValue;
use serde_json::{Error, Value};

use crate::error::printable;

/// A request's body. An empty one is the empty message.
pub(super) fn decode<T: DeserializeOwned>(bytes: &[u8]) -> crate::Result<T> {
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii();
    serde_json::from_slice(if text.is_empty() { b"{}" } else { text })
        .map_err(|cause| crate::Error::invalid(cause.to_string()))
        .and_then(read)
        .map_err(|error| error.within("the request is not the JSON form of its message"))
}

/// An error names the field at fault.
fn read<T: DeserializeOwned>(json: &RawValue) -> crate::Result<T> {
    serde_path_to_error::deserialize(Lenient(json)).map_err(|cause| {
        let message = match cause.inner().to_string().contains("untagged enum") {
            true => format!("{}: expected a whole number that fits the field", cause.path()),
            false => cause.to_string(),
        };
        let shown = |text: &str| printable(&text.chars().take(400).collect::<String>());
        let field = cause.path().iter().next().map(|_| shown(&cause.path().to_string()));
        crate::Error::invalid(shown(&message)).with_field(field)
    })
}

struct Lenient<'a>(&'a RawValue);

impl Lenient<'_> {
    /// For where a single value belongs. A large list or object there is refused unread.
    fn value(self) -> Result<Value, Error> {
        let text = self.0.get();
        if text.starts_with(['[', '{']) && text.len() > 16 << 10 {
            let found = if text.starts_with('[') { "a list" } else { "an object" };
            return Err(Error::custom(format_args!("{found} does not belong here")));
        }
        let value: Value = serde_json::from_str(text)?;
        Ok(if value.is_f64() { whole_number(text).map_or(value, Value::from) } else { value })
    }
}

/// The integer that a number with a point or an exponent is exactly, such as 1500 for `1.5e3`.
fn whole_number(written: &str) -> Option<i64> {
    let (mantissa, exponent) = written.split_once(['e', 'E']).unwrap_or((written, "0"));
    let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
    let fraction = fraction.trim_end_matches('0');
    let digits: i128 = format!("{whole}{fraction}").parse().ok()?;
    let shift = exponent.parse::<i64>().ok()?.checked_sub(fraction.len() as i64)?;
    let scale = 10_i128.checked_pow(shift.unsigned_abs().try_into().ok()?)?;
    let number =
        if shift < 0 { (digits % scale == 0).then_some(digits / scale) } else { digits.checked_mul(scale) };
    number?.try_into().ok()
}

impl<'de> Deserializer<'de> for Lenient<'de> {
    type Error = Error;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        // The generated code asks for text as text, so a string here stands for a number or an enum.
        let value = self.value()?;
        value.as_str().and_then(whole_number).map_or(value, Value::from).deserialize_any(visitor)
    }

    fn deserialize_string<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        self.value()?.deserialize_any(visitor)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !self.0.get().starts_with('[') {
            return self.deserialize_any(visitor);
        }
        let items: Vec<&RawValue> = serde_json::from_str(self.0.get())?;
        SeqDeserializer::new(items.into_iter().map(Lenient)).deserialize_any(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if !self.0.get().starts_with('{') {
            return self.deserialize_any(visitor);
        }
        let fields: BTreeMap<String, &RawValue> = serde_json::from_str(self.0.get())?;
        let set = fields.into_iter().filter(|(_, value)| value.get() != "null");
        MapDeserializer::new(set.map(|(name, value)| (name, Lenient(value)))).deserialize_any(visitor)
    }

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        if self.0.get().starts_with('"') {
            let fields = fields.iter().filter(|field| !field.contains('_'));
            let listed = Vec::from_iter(fields.map(|field| format!("{field:?}"))).join(", ");
            return Err(Error::custom(format_args!(
                "expected an object, and found a string; its fields are {listed}"
            )));
        }
        self.deserialize_map(visitor)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Error> {
        if self.0.get() == "null" { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        name: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.value()?.deserialize_enum(name, variants, visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str bytes byte_buf unit unit_struct
        newtype_struct tuple tuple_struct identifier ignored_any
    }
}

impl<'de> IntoDeserializer<'de, Error> for Lenient<'de> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

/// What a JSON text has that takes memory once it is parsed.
#[derive(Debug, Default, PartialEq)]
pub(crate) struct JsonCounts {
    pub strings_and_containers: usize,
    pub commas: usize,
}

impl JsonCounts {
    pub fn of(json: &[u8]) -> Self {
        let (mut counts, mut bytes, mut is_in_string) = (Self::default(), json.iter(), false);
        while let Some(byte) = bytes.next() {
            match (byte, is_in_string) {
                (b'\\', true) => _ = bytes.next(),
                (b'"', true) => is_in_string = false,
                (b'"' | b'[' | b'{', false) => {
                    counts.strings_and_containers += 1;
                    is_in_string = *byte == b'"';
                }
                (b',', false) => counts.commas += 1,
                _ => {}
            }
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::api::proto::SolveRequest;

    #[test]
    fn every_form_that_protobuf_allows_is_read() {
        let plain = r#"{"board": {"definition": {"scoring": {"byLength": {"3": 1}}, "requiredCells": [2]}},
                        "order": "WORD_ORDER_LONGEST", "limit": 20}"#;
        let rare = r#" {"board": {"name": null, "definition": {"scoring": {"by_length": {"3": 1.0, "4": null}},
                        "required_cells": [ "2" ], "grid" : null }}, "order": 2, "limit": 1, "limit": "0.2e2"} "#;
        assert_eq!(decode::<SolveRequest>(rare.as_bytes()).unwrap(), serde_json::from_str(plain).unwrap());
    }

    #[test]
    fn a_number_in_any_form_is_read_exactly_and_text_stays_text() {
        let request: crate::api::proto::GenerateBoardRequest =
            decode(br#"{"seed": "9.007199254740993e15", "maxTries": 2e1, "message": "1e3"}"#).unwrap();
        assert_eq!(
            (request.seed, request.max_tries, &*request.message),
            (Some(9_007_199_254_740_993), 20, "1e3")
        );
    }

    #[test]
    fn a_fault_names_its_field() {
        let deep = format!(r#"{{"limit": {}{}}}"#, "[".repeat(5000), "]".repeat(5000));
        let large = format!(r#"{{"limit": [{}0]}}"#, "[0],".repeat(5000));
        let cases = [
            (r#"{"dictionary": {"words": ["a", {}]}}"#, Some("dictionary.words[1]"), "expected a string"),
            (r#"{"tiles": "abcd"}"#, Some("tiles"), "expected a sequence"),
            (r#"{"limit": 3000000000}"#, Some("limit"), "a whole number"),
            (r#"{"limit": "1e-1"}"#, Some("limit"), "invalid"),
            (&deep, Some("limit"), "recursion limit"),
            (&large, Some("limit"), "a list does not belong here"),
            ("[]", None, "invalid type"),
            ("{} {}", None, "trailing characters"),
        ];
        for (json, field, cause) in cases {
            let error = decode::<SolveRequest>(json.as_bytes()).unwrap_err();
            assert!(error.field() == field && error.to_string().contains(cause), "{error:?}");
        }
    }

    #[test]
    fn what_is_inside_a_string_is_not_counted() {
        let counts = JsonCounts::of(br#"{"a": ["[,\"{", "\\", 1, {}]}"#);
        assert_eq!(counts, JsonCounts { strings_and_containers: 6, commas: 3 });
    }
}
