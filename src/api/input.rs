//! A request as it arrived, and what reading it will cost.

use std::io::Read;

use flate2::read::MultiGzDecoder;
use prost::bytes::Bytes;
use prost::encoding::{WireType, decode_key, decode_varint};
use serde::de::DeserializeOwned;

use super::call::Weight;
use super::error::CallError;
use super::json;
use crate::{Error, Footprint, Result};

/// How a request is written.
#[derive(Clone, Copy, Debug)]
pub enum InputFormat {
    /// Protobuf's binary form.
    Protobuf,
    /// Protobuf's JSON form.
    Json,
}

/// A request as it arrived. A host can ask what reading it will cost, and choose when to.
#[derive(Clone, Debug)]
pub struct Input {
    /// The message.
    pub bytes: Bytes,
    /// How it is written.
    pub format: InputFormat,
    /// It must be [inflated](Self::inflate) before its call starts.
    pub is_gzip: bool,
}

impl Input {
    /// A message in protobuf's binary form.
    pub fn protobuf(bytes: impl Into<Bytes>) -> Self {
        Self { bytes: bytes.into(), format: InputFormat::Protobuf, is_gzip: false }
    }

    /// A message in protobuf's JSON form.
    pub fn json(text: impl Into<Bytes>) -> Self {
        Self { format: InputFormat::Json, ..Self::protobuf(text) }
    }

    /// How heavy reading it is.
    pub fn weight(&self) -> Weight {
        Weight::of_request(self.bytes.len()).max(if self.is_gzip { Weight::Medium } else { Weight::Light })
    }

    /// The most memory that [`Self::inflate`] takes: both forms, and a buffer that doubles as it grows.
    pub fn bytes_to_inflate(&self, max_bytes: usize) -> usize {
        /// Deflate's best is 1,032 to 1.
        const RATIO: usize = 1032;
        const DECODER_BYTES: usize = 128 << 10;
        self.bytes.len() + DECODER_BYTES + 3 * max_bytes.min(self.bytes.len().saturating_mul(RATIO))
    }

    /// Undoes gzip.
    ///
    /// # Errors
    /// If it is not gzip, or comes to more than `max_bytes`.
    pub fn inflate(&mut self, max_bytes: usize) -> Result<(), CallError> {
        let mut inflated = Vec::new();
        let mut reader = MultiGzDecoder::new(&self.bytes[..]).take(max_bytes as u64 + 1);
        reader.read_to_end(&mut inflated).map_err(CallError::unreadable)?;
        if inflated.len() > max_bytes {
            return Err(CallError::request_too_large(max_bytes));
        }
        (self.bytes, self.is_gzip) = (inflated.into_boxed_slice().into(), false);
        Ok(())
    }

    /// The most memory, beyond its footprint, that decoding it and starting its call take.
    pub fn bytes_to_start(&self) -> usize {
        36 * self.bytes.len()
    }

    pub(crate) fn decode<R: prost::Message + DeserializeOwned + Default>(&self) -> Result<R> {
        match self.format {
            InputFormat::Protobuf => R::decode(&self.bytes[..])
                .map_err(|cause| Error::invalid(CallError::unreadable(cause).message)),
            InputFormat::Json => json::decode(&self.bytes),
        }
    }
}

/// The decoded message.
///
/// Two bytes can make a whole string or message, so these are counted. One takes at most 48 bytes
/// in its list, and a list has room for four from the start. A number takes one byte in the request,
/// and four in a list that may be half empty.
impl Footprint for Input {
    fn footprint(&self) -> usize {
        let items = match self.format {
            InputFormat::Protobuf => count_delimited(&self.bytes, 0),
            InputFormat::Json => json::JsonCounts::of(&self.bytes).strings_and_containers,
        };
        112 * items + 8 * self.bytes.len()
    }
}

/// At least as many as the strings, lists and messages in a protobuf message. With no schema, each
/// is read as if it were a message, for as far as it can be.
fn count_delimited(mut bytes: &[u8], depth: usize) -> usize {
    /// Deeper than any message of the API.
    const MAX_DEPTH: usize = 8;
    let mut count = 0;
    while !bytes.is_empty()
        && let Ok((_, wire_type)) = decode_key(&mut bytes)
    {
        let length = match wire_type {
            WireType::Varint => decode_varint(&mut bytes).map(|_| 0),
            WireType::LengthDelimited => decode_varint(&mut bytes),
            WireType::SixtyFourBit => Ok(8),
            WireType::ThirtyTwoBit => Ok(4),
            WireType::StartGroup | WireType::EndGroup => Ok(0),
        };
        let Some(value) = length.ok().and_then(|length| bytes.split_off(..length as usize)) else { break };
        if wire_type == WireType::LengthDelimited {
            count += 1 + if depth < MAX_DEPTH { count_delimited(value, depth + 1) } else { 0 };
        }
    }
    count
}

#[cfg(test)]
mod tests {
    use prost::Message;

    use super::*;
    use crate::api::proto;

    #[test]
    fn nested_strings_and_messages_are_counted_past_fields_that_are_unknown() {
        let dice = vec![proto::Die { faces: vec![String::new(); 3] }; 100];
        let board = proto::BoardDefinition { dice, min_length: 300, ..Default::default() };
        let unknown_group = [15 << 3 | 3, 1 << 3, 7, 15 << 3 | 4];
        let bytes = [&unknown_group[..], &board.encode_to_vec()].concat();
        assert_eq!(proto::BoardDefinition::decode(&bytes[..]).unwrap(), board);
        assert_eq!(count_delimited(&bytes, 0), 400);
        assert_eq!(count_delimited(&[1 << 3 | 2, 200, 1, 0], 0), 0, "it is cut short");
    }
}
