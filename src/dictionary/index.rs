//! A fixed set of words, with the trie that the searches walk.

use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::alphabet::{Alphabet, Symbol};
use super::strings::Strings;
use super::trie::{Node, Trie};

/// Words in alphabetical order. A word's index in that order is its id.
#[derive(Debug)]
pub(crate) struct Index {
    pub words: Strings,
    pub spellings: Spellings,
    pub alphabet: Alphabet,
    pub trie: Trie,
    /// No word has more bytes than this, and so none has more letters.
    pub longest_bytes: usize,
    /// The sum of the words' hashes, so that a word can be added or taken away without a new pass.
    pub hash: u64,
}

/// How the list writes those words that it does not write just as their key.
#[derive(Debug, Default)]
pub(crate) struct Spellings {
    /// The word that each text belongs to, ascending.
    pub word_ids: Vec<u32>,
    pub texts: Strings,
}

/// A node and its word's id.
const NODE_BYTES: usize = size_of::<Node>() + size_of::<u32>();

impl Spellings {
    fn size_in_bytes(&self) -> usize {
        self.texts.size_in_bytes() + size_of_val(&self.word_ids[..])
    }

    pub fn of(&self, id: usize) -> impl Iterator<Item = &str> {
        let start = self.word_ids.partition_point(|&other| (other as usize) < id);
        (start..self.word_ids.len())
            .take_while(move |&at| self.word_ids[at] as usize == id)
            .map(|at| self.texts.get(at))
    }
}

impl Index {
    /// The words must be distinct and in order. `admit` is first asked for the most bytes that
    /// building will hold, and may refuse them.
    pub fn build<E>(
        words: Strings,
        spellings: Spellings,
        admit: impl FnOnce(usize) -> Result<(), E>,
    ) -> Result<Self, E> {
        /// For a word's place in the queue, in the sorted order and among the symbols.
        const WORKING_BYTES: usize = 20;
        let alphabet = Alphabet::of(words.text());
        let prefixes = count_prefixes(&words, &alphabet);
        let symbols = if is_bytewise(&words, &alphabet) { 0 } else { words.text().len() };
        let held = words.size_in_bytes() + spellings.size_in_bytes() + prefixes * NODE_BYTES;
        admit(held + symbols + words.len() * WORKING_BYTES)?;

        let trie = build_trie(&words, &alphabet, prefixes);
        let keys = words.iter().map(|word| xxh3_64(word.as_bytes()));
        let hash = keys.chain(spellings.texts.iter().map(spelling_hash)).fold(0, u64::wrapping_add);
        Ok(Self::from_parts(words, spellings, alphabet, trie, hash))
    }

    /// About the bytes that it holds.
    pub fn size_in_bytes(&self) -> usize {
        self.words.size_in_bytes() + self.spellings.size_in_bytes() + self.trie.nodes().len() * NODE_BYTES
    }

    pub fn from_parts(
        words: Strings,
        spellings: Spellings,
        alphabet: Alphabet,
        trie: Trie,
        hash: u64,
    ) -> Self {
        let longest_bytes =
            words.bounds().windows(2).map(|pair| pair[1] - pair[0]).max().unwrap_or(0) as usize;
        Self { words, spellings, alphabet, trie, longest_bytes, hash }
    }

    /// No word is deeper in the trie than this.
    pub fn max_depth(&self) -> usize {
        self.longest_bytes * (1 + self.alphabet.digits())
    }

    /// The node that `key` leads to.
    pub fn walk(&self, key: &str) -> Option<usize> {
        key.chars().try_fold(Trie::ROOT, |node, letter| {
            let code = self.alphabet.code(letter)?;
            code.symbols().iter().try_fold(node, |node, &symbol| self.trie.nodes()[node].child(symbol))
        })
    }

    pub fn id(&self, key: &str) -> Option<usize> {
        let node = self.walk(key).filter(|&node| self.trie.nodes()[node].ends_word())?;
        Some(self.trie.word_ids()[node] as usize)
    }

    /// The ids of the words that start with `prefix`.
    pub fn starting_with(&self, prefix: &str) -> impl Iterator<Item = usize> {
        let mut range = 0..self.words.len();
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            if self.words.get(middle) < prefix { range.start = middle + 1 } else { range.end = middle }
        }
        (range.start..self.words.len()).take_while(move |&id| self.words.get(id).starts_with(prefix))
    }

    /// What one word adds to [`Self::hash`].
    pub fn word_hash(&self, id: usize) -> u64 {
        self.spellings
            .of(id)
            .map(spelling_hash)
            .fold(xxh3_64(self.words.get(id).as_bytes()), u64::wrapping_add)
    }
}

fn spelling_hash(spelling: &str) -> u64 {
    xxh3_64_with_seed(spelling.as_bytes(), 1)
}

/// How many nodes the trie needs. It counts a few too many where letters are spelt with an escape.
fn count_prefixes(words: &Strings, alphabet: &Alphabet) -> usize {
    let (mut prefixes, mut previous) = (1, "");
    for word in words.iter() {
        let shared = word.bytes().zip(previous.bytes()).take_while(|(a, b)| a == b).count();
        let rest = &word[word.floor_char_boundary(shared)..];
        prefixes += rest.chars().map(|letter| alphabet.width(letter)).sum::<usize>();
        previous = word;
    }
    prefixes
}

/// Whether each byte of the words is one symbol.
fn is_bytewise(words: &Strings, alphabet: &Alphabet) -> bool {
    alphabet.digits() == 0 && words.text().is_ascii()
}

fn build_trie(words: &Strings, alphabet: &Alphabet, prefixes: usize) -> Trie {
    // Without escapes, symbols are in the order of their letters, so the words are sorted already.
    if is_bytewise(words, alphabet) {
        let (text, bounds) = (words.text().as_bytes(), words.bounds());
        let symbol = |id: usize, depth: usize| {
            let at = bounds[id] as usize + depth;
            if at < bounds[id + 1] as usize { alphabet.single(text[at].into()) } else { None }
        };
        return Trie::build(words.len(), prefixes, symbol, |id| id as u32);
    }
    let mut symbols: Vec<Symbol> = Vec::with_capacity(words.text().len());
    let mut bounds = Vec::with_capacity(words.len() + 1);
    bounds.push(0);
    for word in words.iter() {
        for code in word.chars().filter_map(|letter| alphabet.code(letter)) {
            match code.symbols() {
                &[only] => symbols.push(only),
                several => symbols.extend(several),
            }
        }
        bounds.push(symbols.len() as u32);
    }
    let key = |id: u32| &symbols[bounds[id as usize] as usize..bounds[id as usize + 1] as usize];
    let mut order: Vec<u32> = (0..words.len() as u32).collect();
    if alphabet.digits() > 0 {
        order.sort_by_key(|&id| key(id));
    }
    Trie::build(order.len(), prefixes, |at, depth| key(order[at]).get(depth).copied(), |at| order[at])
}
