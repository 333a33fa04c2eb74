//! Protobuf's wire format, for the replies that list words. Making a message for each word would cost
//! more than the search that found them.

use std::marker::PhantomData;

use prost::Message;
use serde::Serialize;

use super::reply::{self, Encode};
use crate::{FoundWord, FoundWords};

/// A message so far. Its fields must be numbered below 16.
pub(super) struct Wire(pub Vec<u8>);

/// The bytes of an `M`.
pub(super) struct Encoded<M>(Vec<u8>, PhantomData<M>);

/// The wire type of a field that starts with its length.
const DELIMITED: u8 = 2;
/// The most bytes of text, and the most cells, of a word that is written without a loop.
const SHORT: usize = 12;
/// Such a word's fields have three headers of two bytes, and two numbers of up to four.
const SHORT_BYTES: usize = 2 * SHORT + 3 * 2 + 2 * 4;
const WORDS_AT_A_TIME: usize = 128;

impl Wire {
    /// With room for so many ordinary words, or for as many as pass `most_bytes`.
    pub fn for_words(words: usize, most_bytes: usize) -> Self {
        const USUAL_BYTES: usize = 24;
        let words = words.min(most_bytes / USUAL_BYTES + WORDS_AT_A_TIME);
        Self(Vec::with_capacity(2 * SHORT_BYTES + USUAL_BYTES * words))
    }

    pub fn into_message<M>(self) -> Encoded<M> {
        Encoded(self.0, PhantomData)
    }

    /// Writes `FoundWord`s from number `next` on, until the message has about `most_bytes`. Returns the number
    /// of the first that is left.
    pub fn words(&mut self, field: u8, found: &FoundWords, mut next: usize, most_bytes: usize) -> usize {
        while next < found.words().len() && self.0.len() < most_bytes {
            let words = found.slice(next..found.words().len().min(next + WORDS_AT_A_TIME));
            next += words.len();
            // Reading each word's text and rank first lets the cache misses overlap, which they cannot
            // while encoding.
            let mut ranks = [0; WORDS_AT_A_TIME];
            let mut initials = 0;
            for (rank, found) in ranks.iter_mut().zip(words.clone()) {
                *rank = found.rank().unwrap_or(0);
                initials |= found.word().bytes().next().unwrap_or(0);
            }
            std::hint::black_box(initials);
            words.zip(ranks).for_each(|(found, rank)| self.word(field, found, rank));
        }
        next
    }

    #[inline(always)]
    fn word(&mut self, field: u8, found: FoundWord, rank: u32) {
        let score = found.score() as u32;
        let is_plain = (score | rank) < 1 << 21 && found.spellings().next().is_none() && !found.is_bonus();
        let short = found
            .padded::<SHORT>()
            .filter(|(_, (cells, _))| is_plain && cells.iter().fold(0, |all, cell| all | cell) < 0x80);
        let Some(((text, letters), (cells, length))) = short else { return self.any_word(field, found) };
        // Every cell and length takes one byte, and each part overwrites the padding of the one before.
        let start = self.0.len();
        self.0.extend_from_slice(&[0; SHORT_BYTES]);
        let bytes = &mut self.0[start..][..SHORT_BYTES];
        bytes[..4].copy_from_slice(&[field << 3 | DELIMITED, 0, 1 << 3 | DELIMITED, letters as u8]);
        bytes[4..][..SHORT].copy_from_slice(text);
        bytes[4 + letters..][..2].copy_from_slice(&[2 << 3 | DELIMITED, length as u8]);
        bytes[6 + letters..][..SHORT].copy_from_slice(&cells.map(|cell| cell as u8));
        let mut end = 6 + letters + length;
        for (number, length) in [small_number(3, score), small_number(6, rank)] {
            bytes[end..][..4].copy_from_slice(&number);
            end += length;
        }
        bytes[1] = (end - 2) as u8;
        self.0.truncate(start + end);
    }

    #[inline(never)]
    fn any_word(&mut self, field: u8, found: FoundWord) {
        self.nested(field, |wire| {
            wire.text(1, found.word());
            wire.nested(2, |wire| found.cells().iter().for_each(|&cell| wire.varint(cell.into())));
            wire.number(3, found.score());
            found.spellings().for_each(|spelling| wire.text(4, spelling));
            wire.number(5, found.is_bonus().into());
            wire.number(6, found.rank().unwrap_or(0) as i32);
        });
    }

    #[inline]
    pub fn text(&mut self, field: u8, text: &str) {
        match text.as_bytes() {
            [] => {}
            &[only] => self.0.extend_from_slice(&[field << 3 | DELIMITED, 1, only]),
            bytes => self.bytes(field, bytes),
        }
    }

    /// Such as a message that has been encoded.
    #[inline]
    pub fn bytes(&mut self, field: u8, bytes: &[u8]) {
        self.0.push(field << 3 | DELIMITED);
        self.varint(bytes.len() as u64);
        self.0.extend_from_slice(bytes);
    }

    #[inline]
    pub fn number(&mut self, field: u8, number: i32) {
        if number != 0 {
            self.0.push(field << 3);
            self.varint(i64::from(number) as u64);
        }
    }

    #[inline]
    fn varint(&mut self, value: u64) {
        if value < 0x80 {
            self.0.push(value as u8)
        } else {
            prost::encoding::encode_varint(value, &mut self.0)
        }
    }

    /// A field with a length before it. The length nearly always takes one byte, so it is filled
    /// in afterwards and nothing has to be measured first.
    #[inline]
    pub fn nested(&mut self, field: u8, write: impl FnOnce(&mut Self)) {
        self.0.extend_from_slice(&[field << 3 | DELIMITED, 0]);
        let start = self.0.len();
        write(self);
        match self.0.len() - start {
            length @ 0..0x80 => self.0[start - 1] = length as u8,
            length => self.widen_length(start - 1, length),
        }
    }

    #[cold]
    fn widen_length(&mut self, at: usize, length: usize) {
        let mut bytes = Vec::new();
        prost::encoding::encode_varint(length as u64, &mut bytes);
        self.0.splice(at..=at, bytes);
    }
}

/// A field whose number is below 2^21, and how many of those bytes it takes. It has no branch, because the
/// lengths of ranks follow no pattern.
#[inline(always)]
fn small_number(field: u8, number: u32) -> ([u8; 4], usize) {
    let (has_second, has_third) = (u32::from(number >= 1 << 7), u32::from(number >= 1 << 14));
    let digits = number & 0x7f | (number << 1) & 0x7f00 | (number << 2) & 0x7f_0000;
    let varint = digits | has_second << 7 | has_third << 15;
    let length = 2 * u32::from(number > 0) + has_second + has_third;
    ((u32::from(field << 3) | varint << 8).to_le_bytes(), length as usize)
}

impl<M: Message + Default + Serialize> Encode for Encoded<M> {
    fn into_protobuf(self: Box<Self>) -> Vec<u8> {
        self.0
    }

    fn into_json(self: Box<Self>) -> Vec<u8> {
        reply::json(&M::decode(&self.0[..]).expect("it was written as that message"))
    }
}
