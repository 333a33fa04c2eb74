//! The `.twd` file: a dictionary with its index, ready to search.
//!
//! All numbers are little-endian. After [`MAGIC`] come the format version (`u32`) and the content
//! hash (`u64`). Then come arrays, each a `u32` count and its items:
//!
//! | Array | Item |
//! |---|---|
//! | Accent folding: empty for none, or 0 and then the kept letters | `u32` code point |
//! | The alphabet | `u32` code point |
//! | The words in order, then their bounds | UTF-8 byte, then `u32` |
//! | The spellings, their bounds, and the id of each one's word | UTF-8 byte, `u32`, `u32` |
//! | The trie's nodes, then the id of each node's word | `u32` mask and `u32` base, then `u32` |
//! | Format 2 only: the language's rules as JSON, or nothing | UTF-8 byte |
//! | Format 2 only: each word's rank, or nothing | `u32` |
//!
//! Last is the XXH3-64 of every byte before it. The words are stored whole, so a release with
//! another index can still open the file, by indexing them again.

use std::io::Read;

use xxhash_rust::xxh3::Xxh3Default;

use super::Dictionary;
use super::alphabet::Alphabet;
use super::index::{Index, Spellings};
use super::strings::Strings;
use super::trie::{Node, Trie};
use crate::error::ensure;
use crate::language::{Folding, Language};
use crate::{Error, Limits, Result, encoding};

pub(super) const MAGIC: &[u8; 8] = b"\x89TWD\r\n\x1a\n";
const NEWEST_FORMAT: u32 = 2;

pub(super) fn write(dictionary: &Dictionary, limits: &Limits) -> Result<Vec<u8>> {
    let (index, ranks) = match dictionary.layers() {
        [layer] if layer.shows_all() => (&layer.index, layer.ranks.as_ref().map_or(&[][..], |ranks| ranks)),
        _ => return write(&dictionary.rebuilt(dictionary.folding().clone(), limits)?, limits),
    };
    fn array<T: Copy, const N: usize>(file: &mut Vec<u8>, items: &[T], bytes: impl Fn(T) -> [u8; N]) {
        file.extend((items.len() as u32).to_le_bytes());
        file.extend(items.iter().flat_map(|&item| bytes(item)));
    }
    let language = dictionary.folding().language().map(Language::to_json).unwrap_or_default();
    let mut file = [&MAGIC[..], &NEWEST_FORMAT.to_le_bytes(), &index.hash.to_le_bytes()].concat();
    let folding = dictionary.folding().kept().map(|kept| [&['\0'], kept].concat()).unwrap_or_default();
    for letters in [&folding, index.alphabet.letters()] {
        array(&mut file, letters, |letter| u32::from(letter).to_le_bytes());
    }
    for strings in [&index.words, &index.spellings.texts] {
        array(&mut file, strings.text().as_bytes(), u8::to_le_bytes);
        array(&mut file, strings.bounds(), u32::to_le_bytes);
    }
    array(&mut file, &index.spellings.word_ids, u32::to_le_bytes);
    array(&mut file, index.trie.nodes(), |node| {
        (u64::from(node.base) << 32 | u64::from(node.mask)).to_le_bytes()
    });
    array(&mut file, index.trie.word_ids(), u32::to_le_bytes);
    array(&mut file, language.as_bytes(), u8::to_le_bytes);
    array(&mut file, ranks, u32::to_le_bytes);
    file.extend(xxhash_rust::xxh3::xxh3_64(&file).to_le_bytes());
    Ok(file)
}

/// Reads a file of `size` bytes. Nothing in it is trusted, even where its checksum holds.
pub(super) fn read(reader: impl Read, size: u64, limits: &Limits) -> Result<Dictionary> {
    let mut file = ArrayReader { reader, left: size, checksum: Xxh3Default::new() };
    ensure!(
        file.bytes().is_ok_and(|magic| &magic == MAGIC),
        "this is not a compiled dictionary; `tilewalk compile` makes one"
    );
    let format = u32::from_le_bytes(file.bytes()?);
    ensure!(
        (1..=NEWEST_FORMAT).contains(&format),
        "the file has format version {format}, and this release reads up to {NEWEST_FORMAT}: upgrade tilewalk, or compile the list again"
    );
    limits.check_memory(usize::try_from(size).unwrap_or(usize::MAX))?;
    let dictionary =
        file.dictionary(format).map_err(|error| error.within("the file is damaged, so compile it again"))?;

    let Limits { dictionary_words, word_letters, .. } = *limits;
    ensure!(dictionary.len() <= dictionary_words, "the list is past the limit of {dictionary_words} words");
    let index = &dictionary.layers()[0].index;
    let short = index.longest_bytes <= word_letters
        || index.words.iter().all(|word| word.chars().count() <= word_letters);
    ensure!(short, "a word is past the limit of {word_letters} letters");
    Ok(dictionary)
}

struct ArrayReader<R> {
    reader: R,
    left: u64,
    checksum: Xxh3Default,
}

impl<R: Read> ArrayReader<R> {
    fn dictionary(&mut self, format: u32) -> Result<Dictionary> {
        let hash = u64::from_le_bytes(self.bytes()?);
        let (folding, letters) = (self.numbers()?, self.numbers()?);
        let words = (self.array(u8::from_le_bytes)?, self.numbers()?);
        let spelt = (self.array(u8::from_le_bytes)?, self.numbers()?);
        let spelt_ids = self.numbers()?;
        let nodes = self.array(|bytes| {
            let both = u64::from_le_bytes(bytes);
            Node { mask: both as u32, base: (both >> 32) as u32 }
        })?;
        let word_ids = self.numbers()?;
        let (language, ranks) = match format {
            1 => Default::default(),
            _ => (self.array(u8::from_le_bytes)?, self.numbers()?),
        };
        let checksum = self.checksum.digest();
        ensure!(
            u64::from_le_bytes(self.bytes()?) == checksum && self.left == 0,
            "its checksum does not match"
        );

        let mut folding = match characters(&folding)?.split_first() {
            None => Folding::default(),
            Some((_, kept)) => Folding::accents(&String::from_iter(kept)),
        };
        if !language.is_empty() {
            folding = folding.with_language(Language::from_json(&language)?);
        }
        ensure!(letters.len() <= char::MAX as usize, "its alphabet is too long");
        let alphabet = Alphabet::new(characters(&letters)?);
        let (words, texts) = (strings(words, &folding)?, strings(spelt, &folding)?);
        ensure!(spelt_ids.len() == texts.len(), "its spellings have no words");
        ensure!(ranks.is_empty() || ranks.len() == words.len(), "its ranks have no words");
        let trie = Trie::from_parts(nodes, word_ids, words.len());
        let trie = trie.ok_or_else(|| Error::invalid("its index points outside itself"))?;
        let spellings = Spellings { word_ids: spelt_ids, texts };
        let index = Index::from_parts(words, spellings, alphabet, trie, hash);
        Ok(Dictionary::from_index(index, ranks.into(), folding))
    }

    fn fill(&mut self, buffer: &mut [u8]) -> Result<()> {
        ensure!(buffer.len() as u64 <= self.left, "it is cut short");
        self.reader.read_exact(buffer).map_err(encoding::unreadable)?;
        self.left -= buffer.len() as u64;
        self.checksum.update(buffer);
        Ok(())
    }

    fn bytes<const N: usize>(&mut self) -> Result<[u8; N]> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn numbers(&mut self) -> Result<Vec<u32>> {
        self.array(u32::from_le_bytes)
    }

    fn array<T, const N: usize>(&mut self, item: impl Fn([u8; N]) -> T) -> Result<Vec<T>> {
        let length = u32::from_le_bytes(self.bytes()?) as usize;
        ensure!(length as u64 * N as u64 <= self.left, "it is cut short");
        let mut items = Vec::with_capacity(length);
        // Small enough to stay in the cache between the read, the checksum and the copy.
        let mut buffer = vec![[0; N]; length.min((64 << 10) / N)];
        while items.len() < length {
            buffer.truncate(length - items.len());
            self.fill(buffer.as_flattened_mut())?;
            items.extend(buffer.iter().map(|&bytes| item(bytes)));
        }
        Ok(items)
    }
}

fn characters(points: &[u32]) -> Result<Vec<char>> {
    points
        .iter()
        .map(|&point| char::from_u32(point).ok_or_else(|| Error::invalid("a letter is not Unicode")))
        .collect()
}

fn strings((text, bounds): (Vec<u8>, Vec<u32>), folding: &Folding) -> Result<Strings> {
    let text = String::from_utf8(text).map_err(|_| Error::invalid("a word is not UTF-8"))?;
    let controls = if text.is_ascii() && folding.language().is_none() {
        text.bytes().min().is_some_and(|least| least < b'a')
    } else {
        text.contains(char::is_control)
    };
    ensure!(!controls, "a word is not all letters");
    Strings::from_parts(text, bounds).ok_or_else(|| Error::invalid("its words overlap"))
}

impl Dictionary {
    /// The content of a `.twd` file, which [`Self::from_reader`] opens without indexing it again.
    ///
    /// # Errors
    /// If it was amended, and indexing it as one list passes a limit.
    pub fn compile(&self, limits: &Limits) -> Result<Vec<u8>> {
        write(self, limits)
    }
}
