//! Takes the words that a reader finds in a file, and counts what is not one.

use super::counts::Counts;
use super::{List, Options};
use crate::dictionary::ranks::NO_COUNT;
use crate::error::{count, ensure, quote};
use crate::language::Folding;
use crate::{DictionaryBuilder, Limits, Result, text};

pub(super) struct Collector {
    builder: DictionaryBuilder,
    /// For when the file's text has been let go.
    limits: Limits,
    skip_capitalized: bool,
    skip_acronyms: bool,
    /// Goes further than `skip_capitalized`, to `iPod` and `pH`.
    skip_any_capital: bool,
    /// What the numbers of entries count, for messages.
    pub unit: &'static str,
    pub accepted: usize,
    skipped: usize,
    first_skipped: Option<String>,
    pub counts: Counts,
    pub warnings: Vec<String>,
}

impl Collector {
    /// The file's text takes `held_bytes` while it is read.
    pub fn new(builder: DictionaryBuilder, options: &Options, held_bytes: usize) -> Self {
        let limits = builder.limits();
        Self {
            builder: builder.with_limits(limits.holding(held_bytes)),
            limits,
            skip_capitalized: options.skip_capitalized == Some(true),
            skip_acronyms: options.skip_acronyms == Some(true),
            skip_any_capital: false,
            unit: "line",
            accepted: 0,
            skipped: 0,
            first_skipped: None,
            counts: Counts::default(),
            warnings: Vec::new(),
        }
    }

    pub fn limits(&self) -> Limits {
        self.builder.limits()
    }

    /// Counts `bytes` against the memory limit until the file has been read.
    pub fn hold(&mut self, bytes: usize) -> Result<()> {
        let limits = self.limits();
        limits.check_memory(bytes)?;
        self.builder = std::mem::take(&mut self.builder).with_limits(limits.holding(bytes));
        Ok(())
    }

    /// Leaves out names and acronyms, except as `options` say otherwise.
    pub fn skip_names(&mut self, options: &Options, capitalizes_nouns: bool) {
        self.skip_any_capital = options.skip_capitalized.is_none() && !capitalizes_nouns;
        self.skip_acronyms = options.skip_acronyms != Some(false);
    }

    pub fn folding(&self) -> &Folding {
        self.builder.folding()
    }

    pub fn is_word(&self, text: &str) -> bool {
        // Folding copies its text, which may be all of the file.
        if self.is_huge(text) { text::is_word(text) } else { self.folding().is_word(text) }
    }

    /// Whether it is past the limit on a word, however many of its characters fold away.
    fn is_huge(&self, text: &str) -> bool {
        text.len() / 32 > self.limits.word_letters
    }

    /// Returns false, and takes nothing, for text that is no word.
    pub fn take(&mut self, line: usize, word: &str, count: f64) -> Result<bool> {
        let is_word = if self.leaves_out(word) {
            Ok(self.is_word(word))
        } else if !self.is_huge(word) {
            self.builder.insert_if_word(word, count)
        } else if self.is_word(word) {
            self.limits.check_word(word).map(|()| true)
        } else {
            Ok(false)
        };
        let is_word = is_word.map_err(|error| error.within(format_args!("{} {line}", self.unit)))?;
        self.accepted += usize::from(is_word);
        Ok(is_word)
    }

    fn leaves_out(&self, word: &str) -> bool {
        (self.skip_capitalized && word.starts_with(char::is_uppercase))
            || (self.skip_acronyms && is_acronym(word))
            || (self.skip_any_capital && word.contains(char::is_uppercase) && !is_acronym(word))
    }

    /// Takes `entry` if it is a word, and otherwise counts it.
    pub fn entry(&mut self, line: usize, entry: &str) -> Result<()> {
        self.counted_entry(line, entry, NO_COUNT)
    }

    pub fn counted_entry(&mut self, line: usize, entry: &str, count: f64) -> Result<()> {
        let entry = text::trim(entry);
        if !entry.is_empty() && !entry.starts_with('#') && !self.take(line, entry, count)? {
            self.skip(line, entry);
        }
        Ok(())
    }

    pub fn skip(&mut self, line: usize, content: &str) {
        self.skipped += 1;
        self.first_skipped.get_or_insert_with(|| format!("{} {line}, {}", self.unit, quote(content)));
    }

    pub fn finish(mut self) -> Result<List> {
        if self.counts.are_ranks() {
            self.builder.reverse_counts();
        }
        let Self { accepted, skipped, mut warnings, .. } = self;
        if let Some(first) = self.first_skipped {
            let (words, others) = (count(accepted, "word"), count(skipped, "line"));
            ensure!(
                skipped <= accepted,
                "this is not a word list: it has {words}, and {others} of other things, the first being {first}"
            );
            warnings.push(format!("skipped {others} with no word, the first being {first}"));
        }
        ensure!(accepted > 0, "the file has no words");
        warnings.extend(self.counts.warning());
        let dictionary = self.builder.with_limits(self.limits).build()?;
        ensure!(
            !dictionary.is_empty(),
            "every word has capitals, and is left out; set `skip_capitalized` and `skip_acronyms` to false"
        );
        Ok(List { dictionary, skipped_lines: skipped, warnings })
    }
}

/// `BMW`, `GmbH` and `CDs` are, and `Haus` and `McDonald` are not.
fn is_acronym(word: &str) -> bool {
    let capitals = word.chars().filter(|letter| letter.is_uppercase()).count();
    capitals >= 2 && 2 * capitals >= word.chars().count()
}
