//! Gathers words in any order, then indexes them.

use super::Dictionary;
use super::index::{Index, Spellings};
use super::ranks::{self, NO_COUNT};
use super::strings::Strings;
use crate::bits::Bits;
use crate::error::{ensure, quote};
use crate::language::Folding;
use crate::{Limits, Result, text};

/// Collects the words of a [`Dictionary`].
///
/// ```
/// let mut builder = tilewalk::DictionaryBuilder::folding_accents("ñ");
/// builder.insert("Canción")?;
/// builder.insert("año")?;
/// assert!(builder.build()?.words().eq(["año", "cancion"]));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct DictionaryBuilder {
    folding: Folding,
    limits: Limits,
    /// Each is a key, or a key, [`SPELT`] and the spelling that differs from it.
    entries: Strings,
    /// For each entry, up to the last that has one.
    counts: Vec<f64>,
    /// The letters met so far that are written as they are played. Most words have no others.
    plain_letters: Bits,
}

/// Sorts before every letter, so a word's entries stay together.
const SPELT: char = ' ';

impl DictionaryBuilder {
    /// A builder in which accents matter.
    pub fn new() -> Self {
        Self::default()
    }

    /// A builder in which é is e, ß is ss and œ is oe, in words and tiles alike, except for the
    /// letters in `keep_letters`.
    pub fn folding_accents(keep_letters: &str) -> Self {
        Self::with_folding(Folding::accents(keep_letters))
    }

    /// A builder with the letter rules of a language, which is named by its BCP 47 tag.
    ///
    /// ```
    /// let mut builder = tilewalk::DictionaryBuilder::for_language("tr")?;
    /// builder.insert("KIZ")?;
    /// assert!(builder.build()?.words().eq(["kız"]));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `tag` is not a language tag.
    pub fn for_language(tag: &str) -> Result<Self> {
        Folding::of_language(tag).map(Self::with_folding)
    }

    /// A builder whose words are read in this way.
    pub fn with_folding(folding: Folding) -> Self {
        Self { folding, ..Self::default() }
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Adds a word. Case, spaces around it and repeats do not matter.
    ///
    /// # Errors
    /// If it is not all letters, or it or the dictionary would be past a limit.
    pub fn insert(&mut self, word: &str) -> Result<()> {
        self.insert_with_count(word, NO_COUNT)
    }

    /// Adds a word with how often it is used, from which its [rank](Dictionary::rank) follows. A
    /// word that is added several times keeps its highest count.
    ///
    /// # Errors
    /// As for [`Self::insert`].
    pub fn insert_with_count(&mut self, word: &str, count: f64) -> Result<()> {
        let word = text::trim(word);
        ensure!(
            self.insert_if_word(word, count)?,
            "{} is not a word: a word is letters and nothing else",
            quote(word)
        );
        Ok(())
    }

    /// Returns false, and adds nothing, for text that is no word.
    pub(super) fn insert_if_word(&mut self, word: &str, count: f64) -> Result<bool> {
        if !word.is_empty() && word.chars().all(|letter| self.is_plain(letter)) {
            self.push(word, word, count)?;
            return Ok(true);
        }
        let key = self.folding.key(word);
        if !self.folding.is_playable(&key) {
            return Ok(false);
        }
        self.push(&key, &self.folding.lower_case(word), count).map(|()| true)
    }

    fn is_plain(&mut self, letter: char) -> bool {
        if self.plain_letters.contains(letter as usize) {
            return true;
        }
        let is_plain = self.folding.leaves_alone(letter);
        if is_plain {
            self.plain_letters.make_room(letter as usize + 1);
            self.plain_letters.insert(letter as usize);
        }
        is_plain
    }

    fn push(&mut self, key: &str, spelling: &str, count: f64) -> Result<()> {
        /// An entry's bounds, count and place in the sorted order, with their copies.
        const ENTRY_BYTES: usize = 32;
        self.limits.check_word(key)?;
        let (entries, bytes) = (self.entries.len(), self.entries.text().len() + key.len() + spelling.len());
        // Repeats do not count towards the limit, but they cannot be let pile up without end.
        ensure!(entries / 2 < self.limits.dictionary_words, "{}", self.too_many());
        ensure!(bytes < 1 << 30, "the words are past the limit of 1 GiB in all");
        self.limits.check_memory(2 * bytes + ENTRY_BYTES * entries)?;
        if count > NO_COUNT {
            self.counts.resize(entries, NO_COUNT);
            self.counts.push(count);
        }
        if spelling == key {
            self.entries.push(key);
        } else {
            self.entries.push(&format!("{key}{SPELT}{spelling}"));
        }
        Ok(())
    }

    /// Indexes the words.
    ///
    /// # Errors
    /// If there are more than the limit allows.
    pub fn build(self) -> Result<Dictionary> {
        let (words, spellings, counts) = self.merge_entries();
        ensure!(words.len() <= self.limits.dictionary_words, "{}", self.too_many());
        drop((self.entries, self.counts));
        let ranks = ranks::from_counts(&counts);
        drop(counts);
        let admit = |bytes| self.limits.check_memory(bytes + size_of_val(&ranks[..]));
        Ok(Dictionary::from_index(Index::build(words, spellings, admit)?, ranks.into(), self.folding))
    }

    /// The distinct keys in order, with their spellings and, if there are any, their counts.
    fn merge_entries(&self) -> (Strings, Spellings, Vec<f64>) {
        let entry = |&(_, index): &(u64, u32)| self.entries.get(index as usize);
        let key = |item: &(u64, u32)| split(entry(item)).0;
        let mut order: Vec<(u64, u32)> =
            (0..).zip(self.entries.iter()).map(|(index, entry)| (head(entry), index)).collect();
        order.sort_unstable_by(|a, b| a.0.cmp(&b.0).then_with(|| entry(a).cmp(entry(b))));

        let mut words = Strings::with_capacity(order.len(), self.entries.text().len());
        let (mut spellings, mut counts, mut written) = (Spellings::default(), Vec::new(), Vec::new());
        for same_word in order.chunk_by(|a, b| key(a) == key(b)) {
            let word = key(&same_word[0]);
            written.clear();
            written.extend(same_word.iter().map(|item| split(entry(item)).1));
            written.sort_unstable();
            written.dedup();
            for spelling in written.iter().filter(|_| written != [word]) {
                spellings.word_ids.push(words.len() as u32);
                spellings.texts.push(spelling);
            }
            if !self.counts.is_empty() {
                let given = same_word.iter().filter_map(|&(_, index)| self.counts.get(index as usize));
                counts.push(given.copied().fold(NO_COUNT, f64::max));
            }
            words.push(word);
        }
        (words, spellings, counts)
    }

    /// Reads the numbers so far as ranks, where the lowest is the commonest.
    pub(super) fn reverse_counts(&mut self) {
        self.counts.iter_mut().filter(|count| **count != NO_COUNT).for_each(|count| *count = -*count);
    }

    pub(super) fn folding(&self) -> &Folding {
        &self.folding
    }

    pub(super) fn limits(&self) -> Limits {
        self.limits
    }

    /// The words so far, as they were written, with any repeats.
    pub(super) fn written_words(&self) -> impl Iterator<Item = &str> {
        self.entries.iter().map(|entry| split(entry).1)
    }

    pub(super) fn too_many(&self) -> String {
        format!("the list is past the limit of {} words", self.limits.dictionary_words)
    }
}

/// An entry's key and spelling.
fn split(entry: &str) -> (&str, &str) {
    match entry.bytes().position(|byte| byte == SPELT as u8) {
        Some(end) => (&entry[..end], &entry[end + 1..]),
        None => (entry, entry),
    }
}

/// The first eight bytes as a number, which settles most comparisons without a cache miss.
fn head(entry: &str) -> u64 {
    entry
        .bytes()
        .take(8)
        .zip((0..8).rev())
        .fold(0, |head, (byte, index)| head | u64::from(byte) << (8 * index))
}
