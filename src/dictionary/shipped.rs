//! The shipped word lists.
//!
//! The build script indexes the large ones, and they are searched where they lie in the program's
//! image, so a list costs nothing until its pages are read. The block lists are in a table of their
//! own, so a program that asks only for those links none of the large ones.

use std::sync::OnceLock;

use bytemuck::cast_slice;

use super::alphabet::Alphabet;
use super::index::{Index, Spellings};
use super::strings::Strings;
use super::trie::Trie;
use super::{Dictionary, DictionaryBuilder};
use crate::language::Folding;
use crate::{Error, Result, built_in};

pub(crate) struct Shipped {
    pub name: &'static str,
    /// The XXH3-128 of the list's file, by which a copy of it is known.
    #[allow(dead_code, reason = "only the service reads files")]
    pub file_hash: u128,
    content: ShippedWords,
    opened: OnceLock<Dictionary>,
}

enum ShippedWords {
    Indexed(Prebuilt),
    /// A short list, which is indexed under its language's letter rules when it is first used.
    Text {
        words: &'static str,
        language: Option<&'static str>,
    },
}

struct Prebuilt {
    words: &'static str,
    bounds: &'static Aligned<[u8]>,
    nodes: &'static Aligned<[u8]>,
    word_ids: &'static Aligned<[u8]>,
    ranks: &'static Aligned<[u8]>,
    letters: &'static [char],
    longest_bytes: usize,
    hash: u64,
}

/// Bytes that can be viewed as trie nodes.
#[repr(C, align(8))]
struct Aligned<Bytes: ?Sized>(Bytes);

// The tables `WORD_LISTS` and `BLOCK_LISTS`.
include!(concat!(env!("OUT_DIR"), "/shipped.rs"));

impl Shipped {
    pub fn all() -> impl Iterator<Item = &'static Self> {
        WORD_LISTS.iter().chain(Self::block_lists())
    }

    pub fn block_lists() -> impl Iterator<Item = &'static Self> {
        BLOCK_LISTS.iter()
    }

    pub fn named(name: &str) -> Option<&'static Self> {
        Self::all().find(|list| list.name == name)
    }

    pub fn dictionary(&self) -> Dictionary {
        let open = || match &self.content {
            ShippedWords::Indexed(prebuilt) => prebuilt.dictionary(),
            ShippedWords::Text { words, language } => {
                index(words, *language).expect("a shipped list is valid")
            }
        };
        self.opened.get_or_init(open).clone()
    }
}

fn index(words: &str, language: Option<&str>) -> Result<Dictionary> {
    let mut builder = language.map(DictionaryBuilder::for_language).transpose()?.unwrap_or_default();
    words.lines().try_for_each(|word| builder.insert(word))?;
    builder.build()
}

impl Prebuilt {
    fn dictionary(&self) -> Dictionary {
        let index = Index {
            words: Strings::borrowed(self.words, cast_slice(&self.bounds.0)),
            spellings: Spellings::default(),
            alphabet: Alphabet::new(self.letters.to_vec()),
            trie: Trie::prebuilt(cast_slice(&self.nodes.0), cast_slice(&self.word_ids.0)),
            longest_bytes: self.longest_bytes,
            hash: self.hash,
        };
        Dictionary::from_index(index, cast_slice(&self.ranks.0).into(), Folding::default())
    }
}

impl Dictionary {
    /// The name of [`Self::english`] among the built-in lists.
    pub const DEFAULT_NAME: &str = built_in::DEFAULT_DICTIONARY;

    /// The default list: a large one for word games, with ranks and no slurs.
    pub fn english() -> Self {
        Self::built_in(built_in::DEFAULT_DICTIONARY).expect("the default list is built in")
    }

    /// One of the lists that ship with the crate, such as `english-modern`. They are indexed when
    /// the crate is built, so this takes no time.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn built_in(name: &str) -> Result<Self> {
        let names = Shipped::all().map(|list| list.name);
        Shipped::named(name)
            .map(Shipped::dictionary)
            .ok_or_else(|| Error::not_found("built-in list", name, names))
    }

    /// One of the block lists that ship with the crate, such as `fr-offensive`. A program that calls
    /// this, and neither [`Self::english`] nor [`Self::built_in`], holds none of the large lists.
    pub fn block_list(name: &str) -> Option<Self> {
        Shipped::block_lists().find(|list| list.name == name).map(Shipped::dictionary)
    }

    /// The names that [`Self::block_list`] takes.
    pub fn block_list_names() -> impl Iterator<Item = &'static str> {
        Shipped::block_lists().map(|list| list.name)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dictionary::Layer;

    #[test]
    fn a_shipped_index_is_sound_and_is_the_one_that_its_list_gives() {
        for list in &WORD_LISTS {
            let file = std::fs::File::open(format!("dicts/{}.txt", list.name)).unwrap();
            let (read, shipped) = (Dictionary::from_reader(file).unwrap(), list.dictionary());
            let ([read], [shipped]) = (read.layers(), shipped.layers()) else { panic!("several layers") };
            assert!(read.ranks == shipped.ranks, "{}", list.name);
            let [read, shipped] = [read, shipped].map(|Layer { index, .. }| {
                let Index { words, alphabet, trie, longest_bytes, hash, .. } = &**index;
                assert!(
                    Trie::from_parts(trie.nodes().to_vec(), trie.word_ids().to_vec(), words.len()).is_some()
                );
                (
                    words.text(),
                    words.bounds(),
                    alphabet.letters(),
                    trie.nodes(),
                    trie.word_ids(),
                    longest_bytes,
                    hash,
                )
            });
            assert!(read == shipped, "{}", list.name);
        }
    }
}
