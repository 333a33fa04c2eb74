//! Refuses wishes that plainly cannot be met, before any board is tried.

use std::collections::BTreeMap;

use super::Wishes;
use crate::board::dice::Dice;
use crate::budget::Meter;
use crate::error::{count, quote};
use crate::random::Random;
use crate::search::{DiceChecker, Verdict};
use crate::tiles::{Face, Tile};
use crate::{Board, Dictionary, Error, Result};

/// Enough long words that seeds seldom share one.
const LONG_WORDS: usize = 64;

macro_rules! require {
    ($holds:expr, $($message:tt)+) => {
        if !$holds {
            return Err(Error::precondition(format!($($message)+)));
        }
    };
}

/// Returns words that could be planted for `min_longest_word`, where one is needed.
pub(super) fn check(
    board: &Board,
    dictionary: &Dictionary,
    wishes: &Wishes,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Vec<String>> {
    let (rules, cells) = (board.rules(), board.cell_count());
    let dice = rules.dice.folded(dictionary.folding());
    let sets = if wishes.ignore_dice || rules.reuse_tiles { usize::MAX } else { dice.sets_for(cells) };
    let mut checker =
        DiceChecker::with_sets(&dice, sets, Some(board).filter(|_| !rules.reuse_tiles), dictionary.folding());
    let mut obstacle = |word: &str, meter: &mut Meter| match checker.check_metered(word, meter)? {
        Verdict::No(reason) => Ok::<_, Error>(Some(reason)),
        Verdict::Yes(_) | Verdict::Unknown => Ok(None),
    };
    let length = |word: &str| word.chars().count();

    for word in &wishes.include_words {
        if let Some(reason) = obstacle(word, meter)? {
            return Err(Error::precondition(format!(
                "include_words: {} cannot be on this board: {reason}",
                quote(word)
            )));
        }
    }
    check_together(board, &dice, wishes, meter)?;
    let counted: Vec<&String> = wishes
        .include_words
        .iter()
        .filter(|word| length(word) >= rules.min_length && dictionary.contains(word))
        .collect();
    require!(
        wishes.max_word_count == 0 || counted.len() <= wishes.max_word_count,
        "max_word_count: it is {}, and include_words alone has {}",
        wishes.max_word_count,
        count(counted.len(), "word")
    );

    let (field, needed) = if wishes.min_word_count > 0 {
        ("min_word_count", wishes.min_word_count)
    } else {
        ("use_every_tile", wishes.use_every_tile.into())
    };
    let mut words = dictionary.words().filter(|word| length(word) >= rules.min_length);
    let mut possible = 0;
    while possible < needed {
        let Some(word) = words.next() else { break };
        possible += usize::from(obstacle(word, meter)?.is_none());
    }
    require!(
        possible == needed,
        "{field}: it takes {}, and this board could only ever show {possible} of the dictionary's",
        count(needed, "word")
    );
    if wishes.use_every_tile {
        check_lone_cells(board, &dice)?;
    }

    let longest = wishes.min_longest_word.max(rules.min_length);
    if wishes.min_longest_word == 0 || counted.iter().any(|word| length(word) >= longest) {
        return Ok(Vec::new());
    }
    meter.spend(4 * dictionary.len())?;
    let mut candidates: Vec<&str> = dictionary.words().filter(|word| length(word) >= longest).collect();
    random.shuffle(&mut candidates);
    // The shortest that will do leave the most room for everything else.
    candidates.sort_by_cached_key(|word| length(word));
    let mut long_words = Vec::new();
    for word in candidates {
        if obstacle(word, meter)?.is_none() {
            long_words.push(word.to_owned());
        }
        if long_words.len() == LONG_WORDS {
            break;
        }
    }
    require!(
        !long_words.is_empty(),
        "min_longest_word: this board can show no word of the dictionary with {longest} letters or more"
    );
    Ok(long_words)
}

/// Words can share a tile, but each letter needs as many as the word that uses it most.
fn check_together(board: &Board, dice: &Dice, wishes: &Wishes, meter: &mut Meter) -> Result<()> {
    let serves_several = |face: &&Tile| {
        face.face == Face::Wildcard || face.texts().iter().flat_map(|text| text.chars()).nth(1).is_some()
    };
    let flexible: Vec<&Tile> = dice.faces().filter(serves_several).collect();
    if flexible.iter().any(|face| face.face == Face::Wildcard) || dice.faces().any(|face| face.only.is_some())
    {
        return Ok(());
    }
    let shared: foldhash::HashSet<char> =
        flexible.iter().flat_map(|face| face.texts()).flat_map(|text| text.chars()).collect();
    let mut needed: BTreeMap<char, usize> = BTreeMap::new();
    for word in &wishes.include_words {
        for letter in word.chars().filter(|letter| !shared.contains(letter)) {
            let uses = if board.rules().reuse_tiles { 1 } else { word.matches(letter).count() };
            needed.entry(letter).and_modify(|most| *most = uses.max(*most)).or_insert(uses);
        }
    }
    let letters: String =
        needed.into_iter().flat_map(|(letter, uses)| std::iter::repeat_n(letter, uses)).collect();
    let (tiles, cells) = (letters.chars().count(), board.cell_count());
    require!(
        tiles <= cells,
        "include_words: together they need at least {tiles} tiles, and the board has {cells}"
    );
    if !wishes.ignore_dice && (1..=256).contains(&tiles) {
        let mut checker = DiceChecker::with_sets(dice, dice.sets_for(cells), None, &Default::default());
        if let Verdict::No(reason) = checker.check_metered(&letters, meter)? {
            return Err(Error::precondition(format!(
                "include_words: the dice cannot show them all at once: {reason}"
            )));
        }
    }
    Ok(())
}

fn check_lone_cells(board: &Board, dice: &Dice) -> Result<()> {
    let min_length = board.rules().min_length;
    let stands_alone = |face: &Tile| {
        face.face == Face::Blocked || face.texts().iter().any(|text| text.chars().count() >= min_length)
    };
    let lone =
        board.graph().lone_cells().next().filter(|_| min_length > 1 && !dice.faces().any(stands_alone));
    lone.map_or(Ok(()), |cell| {
        Err(Error::precondition(format!(
            "use_every_tile: no edge touches cell {cell}, so no word can use it"
        )))
    })
}
