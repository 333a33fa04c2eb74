//! The word that some cells spell.

use std::collections::HashSet;

use crate::budget::Meter;
use crate::dictionary::WordRef;
use crate::dictionary::trie::Trie;
use crate::goal::steps::{follow_tile, word_at};
use crate::tiles::{Face, TileId};
use crate::{Dictionary, Puzzle, Result};

/// The key of the word on `cells`, or enough of it to be past `most_letters`.
///
/// Where a wildcard or a tile such as `a|e` leaves a choice, it is a word of the first of the
/// `dictionaries` that has one: the commonest that has not been `played`. If none has, a wildcard
/// stays a `?`.
pub(super) fn word_on(
    puzzle: &Puzzle,
    cells: &[u32],
    dictionaries: &[&Dictionary],
    played: &HashSet<String>,
    most_letters: usize,
    meter: &mut Meter,
) -> Result<String> {
    let (mut shown, mut letters, mut has_choice) = (String::new(), 0, false);
    for &cell in cells {
        let start = shown.len();
        match puzzle.tiles.cells().get(cell as usize) {
            Some(&TileId::Letter(letter)) => shown.push(letter),
            Some(&TileId::Special(number)) => {
                let tile = &puzzle.tiles.specials()[number as usize];
                has_choice |= tile.face == Face::Wildcard || tile.texts().len() > 1;
                let sign = if tile.face == Face::Wildcard { "?" } else { "." };
                shown.push_str(tile.texts().first().map_or(sign, String::as_str));
            }
            None => shown.push('.'),
        }
        letters += shown[start..].chars().count();
        if letters > most_letters {
            return Ok(shown);
        }
    }
    if !has_choice || shown.contains('.') {
        return Ok(shown);
    }
    let mut best = None;
    for (priority, dictionary) in dictionaries.iter().enumerate() {
        for_each_word(puzzle, cells, dictionary, meter, |word| {
            // An unranked word has rank zero, and comes last.
            let (key, rarity) = (dictionary.word(word), dictionary.rank_of(word).wrapping_sub(1));
            let candidate = (played.contains(key), priority, rarity, key);
            best = Some(best.map_or(candidate, |best| candidate.min(best)));
        })?;
    }
    Ok(best.map_or(shown, |(.., key)| key.to_owned()))
}

fn for_each_word(
    puzzle: &Puzzle,
    cells: &[u32],
    dictionary: &Dictionary,
    meter: &mut Meter,
    mut found: impl FnMut(WordRef),
) -> Result<()> {
    for (number, layer) in (0..).zip(dictionary.layers()) {
        let mut nodes = vec![Trie::ROOT];
        for &cell in cells {
            for node in std::mem::take(&mut nodes) {
                meter.spend(follow_tile(&layer.index, node, &puzzle.tiles, cell, |child, _| {
                    nodes.push(child)
                }))?;
            }
            nodes.sort_unstable();
            nodes.dedup();
        }
        let ids = nodes.into_iter().filter_map(|node| word_at(layer, node));
        ids.for_each(|id| found(WordRef { layer: number, id }));
    }
    Ok(())
}
