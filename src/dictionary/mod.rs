//! Which words count.

pub(crate) mod alphabet;
mod amend;
mod builder;
mod compiled;
pub(crate) mod index;
mod layer;
mod letters;
pub mod list;
mod ranks;
mod recent;
pub(crate) mod shipped;
mod strings;
pub(crate) mod trie;

use std::borrow::Cow;
use std::sync::Arc;

pub use builder::DictionaryBuilder;
use index::Index;
pub(crate) use layer::Layer;
pub(crate) use letters::{Letter, LetterCounts};
use recent::Recent;

use crate::budget::Meter;
use crate::language::{self, Folding};
use crate::{Error, Footprint, Limits, Result};

/// An immutable set of words, indexed for searching. Cloning one is cheap.
///
/// ```
/// let dictionary = tilewalk::Dictionary::from_words(["Dog", "cat", "cats"])?;
/// assert!(dictionary.contains("CAT") && dictionary.is_prefix("do"));
/// assert!(dictionary.words().eq(["cat", "cats", "dog"]));
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone)]
pub struct Dictionary {
    /// The list, then what was added to it. No word shows in two, so a request can amend a large
    /// dictionary without indexing it again.
    layers: Arc<[Layer]>,
    folding: Folding,
    /// The name of its block list, where that is not its language's.
    offensive: Option<Arc<str>>,
    /// Shared with the dictionaries that are made from this one by adding or hiding words.
    cache: Arc<Cache>,
}

#[derive(Default)]
struct Cache {
    /// The list cut by rank, under the hash of what was cut and the highest rank that was kept.
    cuts: Recent<(u64, u32), Layer>,
    /// Under the hash of the words that were counted.
    letter_counts: Recent<u64, Arc<LetterCounts>>,
}

/// Where a word is in its dictionary. Within a layer, these sort as the words do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct WordRef {
    pub layer: u32,
    pub id: u32,
}

impl Dictionary {
    /// A word is common up to this rank. Made boards pick their words among those.
    pub const COMMON_RANK: u32 = 20_000;

    /// The name of the list of words that are kept off the boards that are made with this dictionary.
    /// It is the language's, if that has one, and the English one for a dictionary with no language.
    ///
    /// ```
    /// let french = tilewalk::DictionaryBuilder::for_language("fr-CA")?.build()?;
    /// assert_eq!(french.offensive(), Some("fr-offensive"));
    /// assert_eq!(french.with_offensive("mine").offensive(), Some("mine"));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn offensive(&self) -> Option<&str> {
        self.offensive.as_deref().or_else(|| language::settings::offensive(self.language()))
    }

    /// The same words, with another name for [`Self::offensive`].
    #[must_use]
    pub fn with_offensive(&self, name: &str) -> Self {
        Self { offensive: Some(name.into()), ..self.clone() }
    }

    /// `ranks` has one for each word, or none.
    fn from_index(index: Index, ranks: Cow<'static, [u32]>, folding: Folding) -> Self {
        Self {
            layers: Arc::new([Layer::new(index).with_ranks(ranks)]),
            folding,
            offensive: None,
            cache: Arc::default(),
        }
    }

    fn with_layers(&self, layers: impl Into<Arc<[Layer]>>) -> Self {
        Self { layers: layers.into(), ..self.clone() }
    }

    /// Whether `word` is in the dictionary, in any case.
    pub fn contains(&self, word: &str) -> bool {
        self.find(&self.folding.key(word)).is_some()
    }

    /// Whether some word starts with `prefix`, or is it.
    pub fn is_prefix(&self, prefix: &str) -> bool {
        let prefix = self.folding.key(prefix);
        self.layers.iter().any(|layer| layer.index.starting_with(&prefix).any(|id| layer.shows(id)))
    }

    /// Every word, in lower case, ordered by code point.
    pub fn words(&self) -> impl Iterator<Item = &str> {
        self.word_refs().map(|word| self.word(word))
    }

    /// How many words there are.
    pub fn len(&self) -> usize {
        self.layers.iter().map(|layer| layer.word_count).sum()
    }

    /// Whether there are no words.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// A hash of the content: the same words give the same version, however they were supplied.
    pub fn version(&self) -> String {
        format!("{:016x}", self.hash())
    }

    fn hash(&self) -> u64 {
        self.layers.iter().map(|layer| layer.hash).fold(self.folding.hash(), u64::wrapping_add)
    }

    /// The BCP 47 tag of the language whose letter rules it has, if it was given one.
    pub fn language(&self) -> Option<&str> {
        self.folding.tag()
    }

    /// Whether most of its letters are written from right to left.
    pub fn is_right_to_left(&self) -> bool {
        let letters = self.layers[0].index.alphabet.letters();
        // A large alphabet has its commonest letters first.
        let common = &letters[..letters.len().min(alphabet::SYMBOLS.into())];
        2 * common.iter().filter(|&&letter| crate::text::is_right_to_left(letter)).count() > common.len()
    }

    /// One more than the number of words that the list counts higher than `word`. `None` if the
    /// dictionary lacks the word, or has no count for it.
    pub fn rank(&self, word: &str) -> Option<u32> {
        self.find(&self.folding.key(word)).map(|word| self.rank_of(word)).filter(|&rank| rank > 0)
    }

    /// Zero for a word with no count.
    #[inline]
    pub(crate) fn rank_of(&self, word: WordRef) -> u32 {
        let (list, own) = (&self.layers[0], &self.layers[word.layer as usize]);
        match (&own.ranks, &list.ranks) {
            (Some(_), _) => own.rank(word.id as usize),
            // An added word may be one that the list has, and hides.
            (None, Some(_)) => list.index.id(self.word(word)).map_or(0, |id| list.rank(id)),
            (None, None) => 0,
        }
    }

    /// Whether its list has counts.
    #[inline]
    pub fn has_ranks(&self) -> bool {
        self.layers[0].ranks.is_some()
    }

    /// Only the words whose rank is from 1 to `max_rank`. The two share one index.
    ///
    /// ```
    /// let common = tilewalk::Dictionary::built_in("english-modern")?.with_max_rank(10_000)?;
    /// assert!(common.contains("present") && !common.contains("sentries"));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If its list has no counts.
    pub fn with_max_rank(&self, max_rank: u32) -> Result<Self> {
        self.cut(max_rank, &mut Meter::unlimited())
    }

    /// [`Self::with_max_rank`], under a budget. Words that were added to the list stay.
    ///
    /// # Errors
    /// If its list has no counts, or the budget runs out.
    pub fn cut(&self, max_rank: u32, meter: &mut Meter) -> Result<Self> {
        const STEPS_PER_WORD: usize = 8;
        if !self.has_ranks() {
            return Err(Error::precondition(
                "the dictionary has no counts, and so no ranks; use a list that has them, or set `ranks_from`",
            ));
        }
        let list = &self.layers[0];
        let cut = self.cache.cuts.get_or_make((list.hash, max_rank), || {
            meter.spend(STEPS_PER_WORD * list.index.words.len()).map(|()| list.cut(max_rank))
        })?;
        Ok(self.with_layers([&[cut], &self.layers[1..]].concat()))
    }

    /// The same words, ranked by the counts that `other` has for them.
    #[must_use]
    pub fn ranked_by(&self, other: &Self) -> Self {
        let list = &self.layers[0];
        let mut counts = vec![ranks::NO_COUNT; list.index.words.len()];
        for word in other.word_refs() {
            for id in other.written(word).filter_map(|written| list.index.id(&self.folding.key(written))) {
                counts[id] = counts[id].max(ranks::as_count(other.rank_of(word)));
            }
        }
        let ranked = list.clone().with_ranks(ranks::from_counts(&counts).into());
        Self { cache: Arc::default(), ..self.with_layers([&[ranked], &self.layers[1..]].concat()) }
    }

    /// How often each letter is used. It depends on the dictionary's version alone.
    pub(crate) fn letter_counts(&self, meter: &mut Meter) -> Result<Arc<LetterCounts>> {
        self.cache.letter_counts.get_or_make(self.hash(), || LetterCounts::of(self, meter).map(Arc::new))
    }

    /// Whether it surely has no more words, and no longer ones, than the limits allow.
    pub fn fits(&self, limits: &Limits) -> bool {
        self.len() <= limits.dictionary_words
            && self.layers.iter().all(|layer| layer.index.longest_bytes <= limits.word_letters)
    }

    /// Whether the two are clones of one value.
    pub fn ptr_eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.layers, &other.layers)
    }

    /// The one spelling under which to ask another source about `word`, however its case was typed.
    pub fn headword(&self, word: &str) -> String {
        crate::text::headword(&self.folding.lower_case(word))
    }

    /// This dictionary less some words, which it need not have. The two share one index.
    #[must_use]
    pub fn without(&self, words: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let mut layers = self.layers.to_vec();
        for word in words {
            let key = self.folding.key_of_typed(word.as_ref());
            layers.iter_mut().for_each(|layer| layer.hide(layer.index.id(&key)));
        }
        self.with_layers(layers)
    }

    /// The same index under `folding`, unless that would change one of its words.
    pub(crate) fn shared_under(&self, folding: &Folding) -> Option<Self> {
        let stays = |Layer { index, .. }: &Layer| {
            index.spellings.word_ids.is_empty()
                && index.alphabet.letters().iter().all(|&letter| folding.leaves_alone(letter))
        };
        (*folding == self.folding || self.layers.iter().all(stays))
            .then(|| Self { folding: folding.clone(), ..self.clone() })
    }

    /// The layers of both, by which one solution can refer to the words of either.
    pub(crate) fn stacked(&self, other: &Self) -> Self {
        self.with_layers([&self.layers[..], &other.layers].concat())
    }

    fn word_refs(&self) -> impl Iterator<Item = WordRef> {
        let mut cursor = self.cursor();
        std::iter::from_fn(move || cursor.next(self))
    }

    /// Every word in every way that the list writes it.
    pub(crate) fn written_words(&self) -> impl Iterator<Item = &str> {
        self.word_refs().flat_map(|word| self.written(word))
    }

    fn written(&self, word: WordRef) -> impl Iterator<Item = &str> {
        let mut spellings = self.spellings(word).peekable();
        spellings.peek().is_none().then(|| self.word(word)).into_iter().chain(spellings)
    }

    /// How the list writes the word with this key, unless that is just as it plays.
    pub fn spellings_of(&self, key: &str) -> impl Iterator<Item = &str> {
        self.find(key).into_iter().flat_map(|word| self.spellings(word))
    }

    pub(crate) fn find(&self, key: &str) -> Option<WordRef> {
        (0..).zip(self.layers.iter()).find_map(|(number, layer)| {
            let id = layer.index.id(key).filter(|&id| layer.shows(id))?;
            Some(WordRef { layer: number, id: id as u32 })
        })
    }

    #[inline]
    pub(crate) fn word(&self, word: WordRef) -> &str {
        self.layers[word.layer as usize].index.words.get(word.id as usize)
    }

    #[inline]
    pub(crate) fn spellings(&self, word: WordRef) -> impl Iterator<Item = &str> {
        self.layers[word.layer as usize].index.spellings.of(word.id as usize)
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    /// How it reads letters.
    pub fn folding(&self) -> &Folding {
        &self.folding
    }

    pub(crate) fn cursor(&self) -> Cursor {
        Cursor { word_ids: vec![0; self.layers.len()] }
    }
}

impl Footprint for Dictionary {
    fn footprint(&self) -> usize {
        self.layers.iter().map(Layer::footprint).sum()
    }
}

impl std::fmt::Debug for Dictionary {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Dictionary").field("words", &self.len()).field("version", &self.version()).finish()
    }
}

/// Goes through a dictionary's words in order. It borrows nothing, so a paused call can keep it.
#[derive(Clone, Debug)]
pub struct WordQueue {
    dictionary: Dictionary,
    cursor: Cursor,
    first: Option<WordRef>,
}

impl WordQueue {
    /// Starts at the first word.
    pub fn new(dictionary: Dictionary) -> Self {
        let mut cursor = dictionary.cursor();
        Self { first: cursor.next(&dictionary), dictionary, cursor }
    }

    /// The word that it has come to, or `None` after the last.
    pub fn first(&self) -> Option<&str> {
        self.first.map(|word| self.dictionary.word(word))
    }

    /// Goes on to the next word.
    pub fn advance(&mut self) {
        self.first = self.cursor.next(&self.dictionary);
    }
}

/// A place in a dictionary's alphabetical order.
#[derive(Clone, Debug)]
pub(crate) struct Cursor {
    /// The next id in each layer.
    word_ids: Vec<usize>,
}

impl Cursor {
    pub fn next(&mut self, dictionary: &Dictionary) -> Option<WordRef> {
        let heads =
            (0..).zip(dictionary.layers()).zip(&mut self.word_ids).filter_map(|((number, layer), id)| {
                let end = layer.index.words.len();
                *id = (*id..end).find(|&id| layer.shows(id)).unwrap_or(end);
                (*id < end).then_some(WordRef { layer: number, id: *id as u32 })
            });
        let first = heads.min_by(|&a, &b| dictionary.word(a).cmp(dictionary.word(b)))?;
        self.word_ids[first.layer as usize] += 1;
        Some(first)
    }
}
