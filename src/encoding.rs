//! Turns the bytes of a file, as people and their tools save them, into text.

use std::borrow::Cow;
use std::io::Read;

use encoding_rs::{Encoding, UTF_8};

use crate::error::ensure;
use crate::{Error, Limits, Result};

/// Reads to the end, or to the limit on a file's size.
pub(crate) fn read_bounded(reader: impl Read, size_hint: u64, limits: &Limits) -> Result<Vec<u8>> {
    let limit = limits.file_bytes as u64;
    let too_large = || Error::invalid(format!("the file is past the limit of {limit} bytes"));
    if size_hint > limit {
        return Err(too_large());
    }
    // Decoding may need a copy, and a buffer that grows needs one too.
    let check_memory = |bytes: usize| limits.check_memory(bytes.saturating_mul(2));
    check_memory(size_hint as usize)?;
    let mut bytes = Vec::with_capacity(size_hint as usize);
    let most = limit.min(limits.memory_bytes as u64 / 2);
    reader.take(most + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    check_memory(bytes.len())?;
    if bytes.len() as u64 > limit { Err(too_large()) } else { Ok(bytes) }
}

/// Reads to the end, and decodes.
pub(crate) fn read_text(reader: impl Read, size_hint: u64, limits: &Limits) -> Result<String> {
    decode(&read_bounded(reader, size_hint, limits)?, limits.encoding).map(Cow::into_owned)
}

pub(crate) fn unreadable(cause: std::io::Error) -> Error {
    Error::invalid(format!("cannot be read: {cause}"))
}

/// Decodes by the byte order mark, or else as `named`, or else as UTF-8. Nothing is guessed.
pub(crate) fn decode<'b>(bytes: &'b [u8], named: Option<&'static Encoding>) -> Result<Cow<'b, str>> {
    ensure!(!bytes.starts_with(b"PK\x03\x04"), "this is a zip file, such as a spreadsheet; save it as text");
    let (text, encoding, is_malformed) = named.unwrap_or(UTF_8).decode(bytes);
    // UTF-16 with no mark can be valid UTF-8, but then it is full of NULs.
    let fault = text.find(if is_malformed { char::REPLACEMENT_CHARACTER } else { '\0' });
    let Some(fault) = fault else { return Ok(text) };
    let line = numbered_lines(&text[..text.ceil_char_boundary(fault + 1)]).count();
    Err(Error::invalid(format!("line {line} is not {} text; {REMEDY}", encoding.name())))
}

/// What to do with a file that does not decode.
pub(crate) const REMEDY: &str = "save the file as UTF-8, or name its encoding, such as windows-1252, with \
                                 --encoding or a list's `encoding` setting";

/// The lines of `text` with their numbers, whichever way they end.
pub(crate) fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let mut rest = text;
    let lines = std::iter::from_fn(move || {
        let end = rest.bytes().position(|byte| byte == b'\n' || byte == b'\r').unwrap_or(rest.len());
        let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
        rest = after.strip_prefix("\r\n").or_else(|| after.get(1..)).unwrap_or("");
        Some(line)
    });
    (1..).zip(lines)
}
