//! Dictionaries that are made by indexing words: new ones, additions, and other letter rules.

use super::Dictionary;
use super::builder::DictionaryBuilder;
use crate::language::Folding;
use crate::{Limits, Result};

impl Dictionary {
    /// A dictionary of these words, in any order and case.
    ///
    /// # Errors
    /// If one is not all letters, or a default limit is passed.
    pub fn from_words(words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut builder = DictionaryBuilder::new();
        words.into_iter().try_for_each(|word| builder.insert(word.as_ref()))?;
        builder.build()
    }

    /// This dictionary and some more words. Only those are indexed, so it is quick however large the
    /// dictionary is.
    ///
    /// ```
    /// let amended = tilewalk::Dictionary::english().with_words(["tilewalk"])?.without(["cat"]);
    /// assert!(amended.contains("tilewalk") && !amended.contains("cat"));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If one is not all letters, or a default limit is passed.
    pub fn with_words(&self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Self> {
        let mut more = DictionaryBuilder::with_folding(self.folding.clone());
        words.into_iter().try_for_each(|word| more.insert(word.as_ref()))?;
        self.with(more, &Limits::DEFAULT)
    }

    /// This dictionary and the words that `more` has gathered, which must fold as this one does.
    ///
    /// # Errors
    /// If a limit is passed.
    pub fn with(&self, more: DictionaryBuilder, limits: &Limits) -> Result<Self> {
        // A word that gains a spelling moves to the new layer, with those that it had.
        let mut builder = DictionaryBuilder::with_folding(self.folding.clone()).with_limits(*limits);
        for word in more.written_words() {
            let known: Vec<&str> =
                self.find(&self.folding.key(word)).into_iter().flat_map(|word| self.written(word)).collect();
            if !known.contains(&word) {
                known.into_iter().chain([word]).try_for_each(|spelling| builder.insert(spelling))?;
            }
        }
        let added = builder.build()?;
        let layers = [&self.without(added.words()).layers[..], &added.layers].concat();
        Ok(self.with_layers(layers))
    }

    /// The same words under `folding`, indexed again if they must be.
    pub(crate) fn refolded(&self, folding: &Folding, limits: &Limits) -> Result<Self> {
        self.shared_under(folding).map_or_else(|| self.rebuilt(folding.clone(), limits), Ok)
    }

    /// The same words in one index, under `folding`. Their ranks stay as they are.
    pub(super) fn rebuilt(&self, folding: Folding, limits: &Limits) -> Result<Self> {
        let mut builder = DictionaryBuilder::with_folding(folding).with_limits(*limits);
        self.written_words().try_for_each(|word| builder.insert(word))?;
        let rebuilt = builder.build()?;
        let list = &rebuilt.layers[0];
        let mut ranks = vec![0; if self.has_ranks() { list.index.words.len() } else { 0 }];
        for word in self.word_refs().filter(|&word| self.rank_of(word) > 0) {
            for id in self.written(word).filter_map(|written| list.index.id(&rebuilt.folding.key(written))) {
                ranks[id] =
                    if ranks[id] == 0 { self.rank_of(word) } else { ranks[id].min(self.rank_of(word)) };
            }
        }
        let ranked = rebuilt.with_layers([list.clone().with_ranks(ranks.into())]);
        Ok(Self { offensive: self.offensive.clone(), ..ranked })
    }
}
