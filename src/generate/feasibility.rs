//! Refuses an order that plainly cannot be met, before any board is tried.

use std::collections::BTreeMap;

use foldhash::HashSet;

use super::constraints::Method;
use super::order::{Order, doubled_letter, longest_line};
use super::refusal::{require, unsatisfiable};
use crate::boggleable::{DiceChecker, Verdict};
use crate::budget::Meter;
use crate::error::count;
use crate::tiles::{Face, Tile};
use crate::{Error, Goal, Result};

pub(super) fn check(order: &Order, meter: &mut Meter) -> Result<()> {
    check_fields_apply(order)?;
    check_excluded_letters(order)?;
    match order.method {
        Method::Dice => {
            check_distinct_tiles(order)?;
            check_tour(order)?;
            check_dice(order, meter)?;
        }
        Method::Lines => check_lines(order, meter)?,
        Method::Cover | Method::Falls => check_filling(order, meter)?,
    }
    check_counts(order)
}

/// Tells why the dice or the board's shape cannot show a word.
pub(super) struct Obstacles(DiceChecker);

impl Obstacles {
    pub fn new(order: &Order, meter: &mut Meter) -> Result<Self> {
        let (board, may_revisit) = (&order.board, order.board.path_rules().may_revisit());
        let dice = &board.rules().dice;
        let sets = if order.constraints.ignore_dice || may_revisit {
            usize::MAX
        } else {
            dice.sets_for(board.cell_count())
        };
        DiceChecker::with_sets(dice, sets, Some(board).filter(|_| !may_revisit), order.folding(), meter)
            .map(Self)
    }

    pub fn to(&mut self, word: &str, meter: &mut Meter) -> Result<Option<String>> {
        Ok(match self.0.check_metered(word, meter)? {
            Verdict::No(reason) => Some(reason),
            Verdict::Yes(_) | Verdict::Unknown => None,
        })
    }
}

fn cannot_be_laid(order: &Order, word: &str, reason: &str) -> Error {
    unsatisfiable("include_words", format!("{} cannot be on this board: {reason}", order.quote(word)))
}

fn check_fields_apply(order: &Order) -> Result<()> {
    let (constraints, board) = (&order.constraints, &order.board);
    let (is_chain, is_word_search) = (board.goal() == Some(Goal::Chain), order.method == Method::Lines);
    let only_for_word_search = "it is only for a word search, which is a straight grid";
    let no_ranks = "the dictionary has no ranks; use a list that has counts, or set `ranks_from`";
    let misfits = [
        (
            "solution_words",
            constraints.solution_words > 0 && !is_chain,
            "it is only for a board whose goal is a chain",
        ),
        (
            "picked_word_count",
            constraints.picked_word_count > 0 && is_chain,
            "the words of a chain are counted by solution_words",
        ),
        (
            "spanning_word",
            !constraints.spanning_word.is_empty() && order.method != Method::Cover,
            "it is only for a board whose goal is a cover",
        ),
        ("no_shared_cells", constraints.no_shared_cells && !is_word_search, only_for_word_search),
        ("message", !constraints.message.is_empty() && !is_word_search, only_for_word_search),
        ("min_median_rank", constraints.min_median_rank > 0 && !order.dictionary.has_ranks(), no_ranks),
        ("max_median_rank", constraints.max_median_rank > 0 && !order.dictionary.has_ranks(), no_ranks),
    ];
    match misfits.into_iter().find(|&(_, is_misfit, _)| is_misfit) {
        Some((field, _, reason)) => Err(Error::precondition(reason).in_field(field)),
        None => Ok(()),
    }
}

fn check_excluded_letters(order: &Order) -> Result<()> {
    let constraints = &order.constraints;
    let has_wildcard = order.method == Method::Dice
        && order.board.rules().dice.faces().any(|face| face.face == Face::Wildcard);
    for letter in constraints.exclude_letters.chars().filter(|_| !has_wildcard) {
        if let Some(word) = constraints.include_words.iter().find(|word| word.contains(letter)) {
            let message = format!("the included word {} has the letter {letter}", order.quote(word));
            return Err(unsatisfiable("exclude_letters", message));
        }
        require!(in "exclude_letters": !constraints.message.contains(letter), "the message has the letter {letter}");
    }
    Ok(())
}

fn check_counts(order: &Order) -> Result<()> {
    let constraints = &order.constraints;
    let counts = |word: &&String| {
        word.chars().count() >= order.board.rules().min_length && order.dictionary.contains(word)
    };
    let (most, included) =
        (constraints.max_word_count, constraints.include_words.iter().filter(counts).count());
    require!(
        in "max_word_count": most == 0 || included <= most,
        "it is {most}, and include_words alone has {}",
        count(included, "word")
    );
    let Some(picker) = &order.picker else { return Ok(()) };
    let (field, source) = if constraints.word_pool.is_empty() {
        ("dictionary", "the dictionary")
    } else {
        ("word_pool", "word_pool")
    };
    let (wanted, suitable) = (constraints.picked_word_count, picker.words().len());
    require!(
        in field: suitable > 0 || !constraints.include_words.is_empty(),
        "none of its words suits the board, min_length and exclude_letters; give include_words, or other words to pick from"
    );
    require!(
        in "picked_word_count": wanted <= suitable,
        "it is {wanted}, and {source} has only {} that the board could take besides include_words",
        count(suitable, "word")
    );
    Ok(())
}

fn check_lines(order: &Order, meter: &mut Meter) -> Result<()> {
    let (constraints, cells) = (&order.constraints, order.board.cell_count());
    let (line, mut longest) = (longest_line(&order.board, meter)?, 0);
    for word in &constraints.include_words {
        longest = order.cutter.cells(word).max(longest);
        if longest > line {
            let reason = format!(
                "it has {longest} letters, and the longest line has {}; use a larger board",
                count(line, "cell")
            );
            return Err(cannot_be_laid(order, word, &reason));
        }
    }
    let taken = if constraints.no_shared_cells { order.included_cells() } else { longest };
    require!(
        in "no_shared_cells": taken <= cells,
        "include_words have {taken} letters, and the board has {}; use a larger board",
        count(cells, "cell")
    );
    let letters = order.cutter.cells(&constraints.message);
    require!(
        in "message": taken + letters <= cells,
        "it has {}, and the words leave at most {}; shorten it, or use a larger board",
        count(letters, "letter"),
        count(cells - taken, "cell")
    );
    Ok(())
}

/// For a board whose every cell is in exactly one word.
fn check_filling(order: &Order, meter: &mut Meter) -> Result<()> {
    let (rules, words) = (order.board.rules(), &order.constraints.include_words);
    let (cells, letters) = (order.board.cell_count(), order.included_cells());
    let purpose = if order.method == Method::Cover { "cover" } else { "clear" };
    require!(
        in "include_words": letters == cells || (letters < cells && order.picker.is_some()),
        "to {purpose} the board they need a letter for each of its {}, and they have {letters}; {}",
        count(cells, "cell"),
        if letters < cells { "add words, or give a word_pool or picked_word_count to fill the rest" } else { "move some to word_pool" }
    );
    for word in words {
        require!(
            in "include_words": word.chars().count() >= rules.min_length,
            "{} is shorter than the {} that a word needs; lower min_length",
            order.quote(word),
            count(rules.min_length, "letter")
        );
    }
    let tiles: HashSet<&str> = words.iter().flat_map(|word| order.cutter.tiles(word)).collect();
    require!(
        in "include_words": !rules.deal.distinct_tiles || tiles.len() == letters,
        "they repeat a letter, and the board is dealt with distinct_tiles"
    );
    require!(
        in "include_words": words.len() <= 1 || order.board.path_rules().required_cells().is_empty(),
        "every word needs the board's required cells, so only a single word can {purpose} it"
    );
    let Some(picker) = &order.picker else { return Ok(()) };
    let (left, wanted) = (order.cells_to_fill(), order.constraints.picked_word_count);
    require!(
        in "picked_word_count": wanted == 0 || picker.may_fill(left, Some(wanted)),
        "it is {wanted}, and that many words cannot fill the {} that include_words leave",
        count(left, "cell")
    );
    let mut is_sum = Vec::from_iter((0..=left).map(|sum| sum == 0));
    for (_, word) in picker.words() {
        if !is_sum[left] {
            meter.spend(left)?;
            (word.cells..=left).rev().for_each(|sum| is_sum[sum] |= is_sum[sum - word.cells]);
        }
    }
    let field = if order.constraints.word_pool.is_empty() { "dictionary" } else { "word_pool" };
    require!(
        in field: is_sum[left],
        "no choice of its words fills the {} that include_words leave, with words of {} or more; add words of other lengths",
        count(left, "cell"),
        count(rules.min_length, "letter")
    );
    Ok(())
}

fn check_distinct_tiles(order: &Order) -> Result<()> {
    let board = &order.board;
    if !board.rules().deal.distinct_tiles {
        return Ok(());
    }
    let faces: HashSet<&Tile> = board.rules().dice.faces().collect();
    require!(
        in "board": faces.len() >= board.cell_count(),
        "it deals distinct_tiles on {}, and its dice have {}{}",
        count(board.cell_count(), "cell"),
        count(faces.len(), "different face"),
        if order.constraints.exclude_letters.is_empty() { "" } else { " without exclude_letters" }
    );
    // On tiles of one letter, a word can repeat a letter only by coming back to its cell.
    let has_one_letter_tiles = faces.iter().all(|face| face.letter().is_some());
    for word in order.constraints.include_words.iter().filter(|_| has_one_letter_tiles) {
        let obstacle = if board.path_rules().may_revisit() {
            let doubled = doubled_letter(word).filter(|_| !board.graph().has_loop());
            doubled.map(|letter| format!("it has {letter} twice in a row, no cell leads to itself"))
        } else {
            (HashSet::from_iter(word.chars()).len() < word.chars().count())
                .then(|| "it repeats a letter".to_owned())
        };
        if let Some(obstacle) = obstacle {
            return Err(cannot_be_laid(order, word, &format!("{obstacle}, and the deal has distinct_tiles")));
        }
    }
    Ok(())
}

fn check_tour(order: &Order) -> Result<()> {
    let (constraints, rules, cells) = (&order.constraints, order.board.rules(), order.board.cell_count());
    let asked = constraints.solution_words;
    require!(
        in "solution_words": asked <= 1 || !rules.deal.pangram,
        "it is {asked}, and the board is dealt with a pangram, which is a chain of one word"
    );
    require!(in "solution_words": asked <= cells, "it is {asked}, and the board has only {}", count(cells, "cell"));
    let (Some(words), Some(picker), []) = (order.tour_words(), &order.picker, &order.own_tour[..]) else {
        return Ok(());
    };
    let source = if constraints.word_pool.is_empty() { "the dictionary" } else { "word_pool" };
    let lengths =
        picker.words().map(|(_, word)| word.cells).chain(constraints.include_words.iter().map(String::len));
    // Each word after the first shares a cell with the one before it.
    let reach = words.saturating_mul(lengths.max().unwrap_or(0).saturating_sub(1)) + 1;
    require!(
        in "solution_words": words == 1 || reach >= cells,
        "a chain of {words} words cannot visit {}, since the words of {source} are too short",
        count(cells, "cell")
    );
    let conditions = [
        (constraints.min_length > 0, " and be as long as min_length"),
        (!constraints.include_words.is_empty(), " and have every letter of include_words"),
        (!constraints.exclude_letters.is_empty(), " and do without exclude_letters"),
    ];
    let (field, cause) =
        if rules.deal.pangram { ("board", "its deal has a pangram") } else { ("solution_words", "it is 1") };
    require!(
        in field: words > 1 || picker.words().len() > 0,
        "{cause}, and no word of {source} could visit all {}{}",
        count(cells, "cell"),
        String::from_iter(conditions.into_iter().filter(|(holds, _)| *holds).map(|(_, what)| what))
    );
    Ok(())
}

fn check_dice(order: &Order, meter: &mut Meter) -> Result<()> {
    let (constraints, min_length) = (&order.constraints, order.board.rules().min_length);
    let (field, needed) = match constraints.min_word_count {
        0 => ("use_every_tile", constraints.use_every_tile.into()),
        words if words == order.board.rules().deal.min_words => ("board", words),
        words => ("min_word_count", words),
    };
    if constraints.include_words.is_empty() && needed == 0 {
        return Ok(());
    }
    let mut obstacles = Obstacles::new(order, meter)?;
    for word in &constraints.include_words {
        if let Some(reason) = obstacles.to(word, meter)? {
            return Err(cannot_be_laid(order, word, &reason));
        }
    }
    check_together(order, meter)?;
    let (mut words, mut possible) = (order.dictionary.words(), 0);
    while possible < needed
        && let Some(word) = words.next()
    {
        meter.spend(8)?;
        possible += usize::from(word.chars().count() >= min_length && obstacles.to(word, meter)?.is_none());
    }
    require!(
        in field: possible == needed,
        "it takes {}, and this board could only ever show {possible} of the dictionary's",
        count(needed, "word")
    );
    let stands_alone = |face: &Tile| {
        face.face == Face::Blocked || face.texts().iter().any(|text| text.chars().count() >= min_length)
    };
    let needs_neighbours =
        constraints.use_every_tile && min_length > 1 && !order.board.rules().dice.faces().any(stands_alone);
    match needs_neighbours.then(|| order.board.graph().lone_cells().next()).flatten() {
        Some(cell) => Err(unsatisfiable(
            "use_every_tile",
            format!("no edge touches cell {cell}, so no word can use it"),
        )),
        None => Ok(()),
    }
}

/// Words can share a tile, but each letter needs as many as the word that uses it most.
fn check_together(order: &Order, meter: &mut Meter) -> Result<()> {
    let (board, dice) = (&order.board, order.board.rules().dice.folded(order.folding()));
    if dice.faces().any(|face| face.face == Face::Wildcard || face.only.is_some()) {
        return Ok(());
    }
    let letters_of = |face: &Tile| Vec::from_iter(face.texts().iter().flat_map(|text| text.chars()));
    let shared: HashSet<char> =
        dice.faces().map(letters_of).filter(|letters| letters.len() > 1).flatten().collect();
    let mut needed: BTreeMap<char, usize> = BTreeMap::new();
    for word in &order.constraints.include_words {
        meter.spend(word.len() * word.len())?;
        for letter in word.chars().filter(|letter| !shared.contains(letter)) {
            let uses = if board.path_rules().may_revisit() { 1 } else { word.matches(letter).count() };
            needed.entry(letter).and_modify(|most| *most = uses.max(*most)).or_insert(uses);
        }
    }
    let (tiles, cells) = (needed.values().sum::<usize>(), board.cell_count());
    require!(in "include_words": tiles <= cells, "together they need at least {tiles} tiles, and the board has {cells}");
    if !order.constraints.ignore_dice && (1..=256).contains(&tiles) {
        let letters = String::from_iter(
            needed.into_iter().flat_map(|(letter, uses)| std::iter::repeat_n(letter, uses)),
        );
        let checker = DiceChecker::with_sets(&dice, dice.sets_for(cells), None, &Default::default(), meter)?;
        if let Some(reason) = Obstacles(checker).to(&letters, meter)? {
            return Err(unsatisfiable(
                "include_words",
                format!("the dice cannot show them all at once: {reason}"),
            ));
        }
    }
    Ok(())
}
