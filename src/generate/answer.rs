//! What comes with a board: its answer key, and warnings for its maker.

use std::collections::{BTreeMap, BTreeSet};

use super::constraints::Method;
use super::flaws::{FlawKind, Flaws, pangrams, positions, words_of};
use super::laid::LaidWord;
use super::order::Order;
use crate::board::scoring;
use crate::budget::Meter;
use crate::error::count;
use crate::goal::{GoalSearch, Wanted};
use crate::search::trace::Tracer;
use crate::{Dictionary, Goal, Path, PlacedWord, Puzzle, Result, Totals};

/// Of this many chains, the key is the one whose longest word is shortest, so its words are alike in length.
const CHAINS_COMPARED: usize = 256;
/// The most words that warnings of one kind name. Every reply repeats them.
const MOST_NAMED: usize = 100;

/// A board that meets the constraints.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct GeneratedBoard {
    /// The board with its tiles, as the dice show them.
    pub puzzle: Puzzle,
    /// Its words and their points.
    pub totals: Totals,
    /// The seed that gives it.
    pub seed: u64,
    /// The answer key: a solution of the board's goal, or else its pangram and each word that was laid.
    pub solution: Vec<PlacedWord>,
    /// How the maker wrote each word of the key that came from them.
    pub spellings: BTreeMap<String, String>,
    /// What its maker should know, such as that an included word can never score.
    pub warnings: Vec<String>,
}

/// `puzzle` is as the dictionary reads it.
pub(super) fn key(
    puzzle: &Puzzle,
    laid: &[LaidWord],
    order: &Order,
    meter: &mut Meter,
) -> Result<Vec<PlacedWord>> {
    let mut key = Vec::new();
    if order.method == Method::Falls {
        for ((fallen, by_cell), laid) in positions(puzzle, laid).zip(laid) {
            meter.spend(by_cell.len() * laid.cells.len())?;
            let cell_of =
                |&tile| by_cell.iter().position(|&there| there == Some(tile)).map(|cell| cell as u32);
            let cells = Vec::from_iter(laid.cells.iter().filter_map(cell_of));
            key.push(as_laid(laid, Tracer::new(&fallen), &fallen, &cells, meter)?);
        }
        return Ok(key);
    }
    match &order.tour_dictionary {
        Some(list) if puzzle.board.goal() == Some(Goal::Chain) => return chain(list, puzzle, order, meter),
        Some(list) if order.method == Method::Dice => key.extend(pangram(list, puzzle, order, meter)?),
        _ => {}
    }
    let mut laid =
        Vec::from_iter(laid.iter().filter(|laid| key.iter().all(|pangram| pangram.word != laid.word)));
    laid.sort_unstable_by_key(|laid| &laid.word);
    for laid in laid {
        meter.spend(4 * puzzle.tiles.len())?;
        key.push(match order.method {
            Method::Dice => on_best_path(laid, puzzle, meter)?,
            _ => as_laid(laid, Tracer::new(puzzle), puzzle, &laid.cells, meter)?,
        });
    }
    Ok(key)
}

/// The word with what it scores on `cells`, which is where its tiles lie now.
fn as_laid(
    laid: &LaidWord,
    mut tracer: Tracer,
    puzzle: &Puzzle,
    cells: &[u32],
    meter: &mut Meter,
) -> Result<PlacedWord> {
    tracer.start(puzzle, &laid.word);
    let score = scoring::fit(tracer.follow(puzzle, cells, meter)?.unwrap_or(0))?;
    Ok(PlacedWord { word: laid.word.clone(), path: Path { cells: laid.cells.clone(), score } })
}

fn on_best_path(laid: &LaidWord, puzzle: &Puzzle, meter: &mut Meter) -> Result<PlacedWord> {
    let (mut tracer, mut cells, mut best) = (Tracer::new(puzzle), laid.cells.clone(), None);
    tracer.start(puzzle, &laid.word);
    while let Some(score) = tracer.next(puzzle, best, meter)? {
        (cells, best) = (tracer.cells().to_vec(), Some(score));
    }
    Ok(PlacedWord { word: laid.word.clone(), path: Path { cells, score: scoring::fit(best.unwrap_or(0))? } })
}

/// The maker's own, or else the commonest.
fn pangram(
    list: &Dictionary,
    puzzle: &Puzzle,
    order: &Order,
    meter: &mut Meter,
) -> Result<Option<PlacedWord>> {
    let found = pangrams(list, puzzle, meter)?;
    let best = found
        .words()
        .min_by_key(|found| (!order.own_words.contains_key(found.word()), found.rank().unwrap_or(u32::MAX)));
    Ok(best.map(|found| PlacedWord {
        word: found.word().into(),
        path: Path { cells: found.cells().to_vec(), score: found.score() },
    }))
}

/// A shortest chain, with included words if there is such a one.
fn chain(list: &Dictionary, puzzle: &Puzzle, order: &Order, meter: &mut Meter) -> Result<Vec<PlacedWord>> {
    let (words, length) = (words_of(list, puzzle, meter)?, order.tour_words().unwrap_or(1));
    let included = &order.constraints.include_words[..];
    let mut wishes = Vec::from_iter((2..=length).contains(&included.len()).then_some(included));
    wishes.extend(included.chunks(1).take(length).chain([&[][..]]));
    for wished in wishes {
        let wanted = Wanted { max_words: Some(length), included: wished.to_vec(), ..Wanted::default() };
        let mut search = GoalSearch::new(puzzle, list, &words, wanted, meter)?;
        let mut chains: Vec<Vec<PlacedWord>> = Vec::new();
        while chains.len() < CHAINS_COMPARED
            && let Some(chain) = search.next(meter)?
        {
            chains.push(chain);
        }
        let longest_word =
            |chain: &Vec<PlacedWord>| chain.iter().map(|placed| placed.word.chars().count()).max();
        if let Some(neatest) = chains.into_iter().min_by_key(longest_word) {
            return Ok(neatest);
        }
    }
    Ok(Vec::new())
}

pub(super) fn warnings(puzzle: &Puzzle, laid: &[LaidWord], flaws: &Flaws, order: &Order) -> Vec<String> {
    let mut warnings = unscorable_words(laid, order);
    if flaws.offensive_words > 0 {
        let words = count(flaws.offensive_words, "offensive word");
        warnings.push(format!("the board has a path for {words}, and none with fewer was found; change the words, or use another board"));
    }
    let (mut ambiguous, mut others) = (BTreeSet::new(), BTreeSet::new());
    for flaw in &flaws.list {
        match flaw.kind {
            FlawKind::SecondPath(word) => ambiguous.insert(&laid[word].word),
            FlawKind::ShortChain { words } => others.insert(format!(
                "the board has a chain of {}, which is shorter than the key",
                count(words, "word")
            )),
            FlawKind::NoWordHidden => others
                .insert("every word has a path before any tile falls; a taller board can hide one".into()),
            _ => false,
        };
    }
    warnings.extend(ambiguous.iter().take(MOST_NAMED).map(|word| {
        format!(
            "{} has several paths, so a player may trace it on cells that are not its own",
            order.quote(word)
        )
    }));
    warnings.extend(others.into_iter().chain(open_letters(puzzle, laid, order)));
    if !order.constraints.word_pool.is_empty() && order.picker.is_none() {
        warnings
            .push("no word of word_pool was picked; set picked_word_count, or leave room for some".into());
    }
    warnings
}

/// For a chain: the letters that were chosen to go with the included words.
fn open_letters(puzzle: &Puzzle, laid: &[LaidWord], order: &Order) -> Option<String> {
    let included =
        laid.iter().filter(|laid| order.constraints.include_words.binary_search(&laid.word).is_ok());
    let visited: BTreeSet<u32> = included.flat_map(|laid| &laid.cells).copied().collect();
    let open = (0..)
        .zip(puzzle.tiles())
        .filter(|(cell, _)| !visited.contains(cell) && !puzzle.tiles.is_blocked(*cell as usize));
    let is_wanted = puzzle.board.goal() == Some(Goal::Chain) && !visited.is_empty();
    let open: BTreeSet<String> = open.take_while(|_| is_wanted).map(|(_, tile)| tile).collect();
    (!open.is_empty()).then(|| {
        format!(
            "include_words leave these letters open, so the key needs another word: {}",
            Vec::from_iter(open).join(", ")
        )
    })
}

fn unscorable_words(laid: &[LaidWord], order: &Order) -> Vec<String> {
    let (constraints, min_length) = (&order.constraints, order.board.rules().min_length);
    let own: BTreeSet<&String> =
        laid.iter().map(|laid| &laid.word).filter(|word| order.own_words.contains_key(*word)).collect();
    let (short, rest): (Vec<&String>, Vec<&String>) =
        own.into_iter().partition(|word| word.chars().count() < min_length);
    let unlisted = Vec::from_iter(
        rest.into_iter()
            .filter(|word| !constraints.allows_unlisted_words && order.dictionary.find(word).is_none()),
    );
    let each = |words: &[&String], fault: &str| {
        let named = words
            .iter()
            .take(MOST_NAMED)
            .map(|word| format!("the included word {} {fault}, so it can never score", order.quote(word)));
        let unnamed = (words.len() > MOST_NAMED)
            .then(|| format!("{} can never score", count(words.len() - MOST_NAMED, "more included word")));
        Vec::from_iter(named.chain(unnamed))
    };
    let mut warnings = each(&short, &format!("has fewer than {}", count(min_length, "letter")));
    if order.method == Method::Dice {
        warnings.extend(each(&unlisted, "is not in the dictionary"));
    } else if !unlisted.is_empty() {
        // Such a board is judged by its key, so this only helps to catch a slip.
        let named = Vec::from_iter(unlisted.iter().take(MOST_NAMED).map(|word| order.quote(word)));
        warnings.push(format!(
            "the dictionary lacks {}, so judge the board by the words of its key",
            named.join(", ")
        ));
    }
    warnings
}
