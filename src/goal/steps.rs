//! A dictionary's trie, one tile at a time.

use crate::dictionary::Layer;
use crate::dictionary::index::Index;
use crate::tiles::{Face, TileId, Tiles};

/// Calls `reach` with each node that a tile leads to from `node`, and the letters that it spells on the
/// way. Returns what that cost, in a budget's steps.
pub(crate) fn follow_tile(
    index: &Index,
    node: usize,
    tiles: &Tiles,
    tile: u32,
    mut reach: impl FnMut(usize, u32),
) -> usize {
    let step = |node: usize, letter: char| {
        let code = index.alphabet.code(letter)?;
        code.symbols().iter().try_fold(node, |node, &symbol| index.trie.nodes()[node].child(symbol))
    };
    let (letters, texts): (&[char], &[String]) = match &tiles.cells()[tile as usize] {
        TileId::Letter(letter) => (std::slice::from_ref(letter), &[]),
        &TileId::Special(number) => match &tiles.specials()[number as usize] {
            tile if tile.face == Face::Wildcard => (index.alphabet.letters(), &[]),
            tile => (&[], tile.texts()),
        },
    };
    letters.iter().filter_map(|&letter| step(node, letter)).for_each(|end| reach(end, 1));
    for text in texts {
        text.chars().try_fold(node, step).into_iter().for_each(|end| reach(end, text.chars().count() as u32));
    }
    4 * (letters.len() + texts.iter().map(String::len).sum::<usize>())
}

/// The id of the word that ends at `node`, if one does and it counts.
#[inline]
pub(crate) fn word_at(layer: &Layer, node: usize) -> Option<u32> {
    let trie = &layer.index.trie;
    trie.nodes()[node].ends_word().then(|| trie.word_ids()[node]).filter(|&id| layer.shows(id as usize))
}
