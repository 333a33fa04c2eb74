//! Finds what a board's deal, its goal and `avoid` forbid.

use std::fmt;

use foldhash::{HashMap, HashSet};

use super::constraints::Constraints;
use super::cover::Cover;
use crate::board::Rules;
use crate::budget::Meter;
use crate::error::{count, quote};
use crate::goal::{self, GoalSearch};
use crate::search::trace::Tracer;
use crate::{Dictionary, Puzzle, Result, Solver};

/// One thing that is wrong with a board.
#[derive(Clone, Debug)]
pub(super) struct Flaw {
    pub kind: FlawKind,
    /// The cells of a path that should not be there. Empty where no cell is to blame.
    pub cells: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum FlawKind {
    RepeatedTile,
    MissingMultiplier,
    Avoided(String),
    SecondPlace(String),
    NoPangram,
    NoChain { wanted: usize },
    ShortChain { wanted: usize, found: usize },
    SecondCover,
}

impl From<FlawKind> for Flaw {
    fn from(kind: FlawKind) -> Self {
        Self { kind, cells: Vec::new() }
    }
}

impl fmt::Display for FlawKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RepeatedTile => write!(f, "a tile twice against the deal's distinct_tiles"),
            Self::MissingMultiplier => write!(f, "too few tiles that can take the deal's multipliers"),
            Self::Avoided(word) => write!(f, "a path for {} against avoid", quote(word)),
            Self::SecondPlace(word) => write!(f, "a second place for {} of include_words", quote(word)),
            Self::NoPangram => write!(f, "no word that visits every cell, as the deal's pangram must"),
            Self::NoChain { wanted } => write!(f, "no chain as short as solution_words {wanted}"),
            Self::ShortChain { wanted, found } => {
                write!(f, "a chain of {}, fewer than solution_words {wanted}", count(*found, "word"))
            }
            Self::SecondCover => write!(f, "a second way for its words to cover it"),
        }
    }
}

/// A flaw for each path of an avoided word, up to a few for each cell.
pub(super) fn avoided_words(puzzle: &Puzzle, avoid: &Dictionary, meter: &mut Meter) -> Result<Vec<Flaw>> {
    // A player can see a word that could not be played, so only the steps count.
    let rules = Rules { required_cells: Vec::new(), min_length: 1, ..puzzle.board.rules().clone() };
    let puzzle = puzzle.with_rules(rules);
    // The other solver's meter is dropped with steps that it has not reported.
    meter.spend(4096 + puzzle.tiles.len())?;
    let found = Solver::new(avoid).with_budget(meter.budget()).solve(&puzzle)?;
    let (mut flaws, most) = (Vec::new(), 64 + 2 * puzzle.tiles.len());
    for word in found.words().take(most) {
        // Counting paths lets the search see progress before a word's last one is gone.
        let paths = paths_of(&puzzle, word.word(), most.saturating_sub(flaws.len()).max(1), meter)?;
        flaws.extend(
            paths.into_iter().map(|cells| Flaw { kind: FlawKind::Avoided(word.word().into()), cells }),
        );
    }
    Ok(flaws)
}

/// A flaw for each place of a word after its first. A place inside another word's does not count.
pub(super) fn second_places(
    puzzle: &Puzzle,
    words: &[String],
    is_planted: impl Fn(&[u32]) -> bool,
    meter: &mut Meter,
) -> Result<Vec<Flaw>> {
    let mut places: Vec<Vec<Vec<u32>>> = Vec::new();
    let mut through: HashMap<u32, Vec<(usize, usize)>> = HashMap::default();
    for (number, word) in words.iter().enumerate() {
        let mut own = paths_of(puzzle, word, 64 + 2 * words.len(), meter)?;
        // A palindrome has two paths in one place.
        own.iter_mut().for_each(|cells| cells.sort_unstable());
        own.sort_by_cached_key(|cells| (!is_planted(cells), cells.clone()));
        own.dedup();
        for (place, cells) in own.iter().enumerate() {
            cells.iter().for_each(|&cell| through.entry(cell).or_default().push((number, place)));
        }
        places.push(own);
    }
    let mut flaws = Vec::new();
    for (number, word) in words.iter().enumerate() {
        meter.spend(places[number].iter().map(|cells| cells.len() * through[&cells[0]].len()).sum())?;
        let is_held = |cells: &Vec<u32>| {
            let mut others = through[&cells[0]].iter().filter(|&&(other, _)| other != number);
            others.any(|&(other, place)| cells.iter().all(|cell| places[other][place].contains(cell)))
        };
        let extra = places[number].iter().filter(|cells| !is_held(cells)).skip(1);
        flaws.extend(
            extra.map(|cells| Flaw { kind: FlawKind::SecondPlace(word.clone()), cells: cells.clone() }),
        );
    }
    Ok(flaws)
}

pub(super) fn missing_pangram(puzzle: &Puzzle, solver: &mut Solver) -> Result<Option<Flaw>> {
    let open_cells = (0..puzzle.tiles.len() as u32).filter(|&cell| !puzzle.tiles.is_blocked(cell as usize));
    let rules = puzzle.board.rules();
    let mut required_cells: Vec<u32> = open_cells.chain(rules.required_cells.iter().copied()).collect();
    required_cells.sort_unstable();
    required_cells.dedup();
    let pangrams = solver.totals(&puzzle.with_rules(Rules { required_cells, ..rules.clone() }))?.word_count;
    Ok((pangrams == 0).then(|| FlawKind::NoPangram.into()))
}

/// A flaw for each word that the shortest chain has too few, or one if it has too many.
pub(super) fn wrong_chain(
    puzzle: &Puzzle,
    constraints: &Constraints,
    solver: &mut Solver,
) -> Result<Vec<Flaw>> {
    let (wanted, words) = (constraints.chain_words(&puzzle.board), solver.solve(puzzle)?);
    let mut chains = GoalSearch::new(
        puzzle,
        words.dictionary(),
        &words,
        goal::Wanted { max_words: Some(wanted), ..Default::default() },
        solver.meter(),
    )?;
    Ok(match chains.next(solver.meter())?.map(|chain| chain.len()) {
        Some(found) => vec![FlawKind::ShortChain { wanted, found }.into(); wanted - found],
        None => vec![FlawKind::NoChain { wanted }.into()],
    })
}

/// A flaw for each of a word's first few other paths. A palindrome may be read backwards.
pub(super) fn second_paths(puzzle: &Puzzle, cover: &Cover, meter: &mut Meter) -> Result<Vec<Flaw>> {
    let mut flaws = Vec::new();
    for (word, laid) in cover.iter() {
        let others = paths_of(puzzle, word, 8, meter)?.into_iter().filter(|path| !is_either_way(laid, path));
        flaws.extend(others.map(|cells| Flaw { kind: FlawKind::SecondPlace(word.into()), cells }));
    }
    Ok(flaws)
}

/// A flaw for each word that lies elsewhere in another cover. With `in_order`, the same cells in
/// another order are elsewhere too, unless they are only a palindrome read backwards.
pub(super) fn second_covers(
    puzzle: &Puzzle,
    cover: &Cover,
    in_order: bool,
    meter: &mut Meter,
) -> Result<Vec<Flaw>> {
    let palindromes = cover.words.iter().filter(|word| word.chars().eq(word.chars().rev())).count();
    let most = 64 << palindromes.min(6);
    let layouts = goal::layouts(puzzle, &cover.words, most, meter)?;
    let laid: HashMap<&str, &[u32]> = cover.iter().collect();
    let is_as_laid = |own: &[u32], other: &[u32]| {
        is_either_way(own, other) || (!in_order && own.iter().all(|cell| other.contains(cell)))
    };
    let elsewhere =
        layouts.iter().flatten().filter(|placed| !is_as_laid(laid[&placed.word[..]], &placed.path.cells));
    let moved: HashSet<&str> = elsewhere.map(|placed| &placed.word[..]).collect();
    // By the cover's own words and cells, so that a seed does not depend on the order of the search.
    let to_move = cover.iter().filter(|(word, _)| moved.contains(word));
    let mut flaws =
        Vec::from_iter(to_move.map(|(_, cells)| Flaw { kind: FlawKind::SecondCover, cells: cells.to_vec() }));
    // A second cover could be among those that were not looked at.
    flaws.extend((layouts.len() == most).then(|| FlawKind::SecondCover.into()));
    Ok(flaws)
}

fn is_either_way(path: &[u32], other: &[u32]) -> bool {
    path == other || path.iter().rev().eq(other)
}

fn paths_of(puzzle: &Puzzle, word: &str, most: usize, meter: &mut Meter) -> Result<Vec<Vec<u32>>> {
    meter.spend(puzzle.tiles.len())?;
    let (mut tracer, mut paths) = (Tracer::new(puzzle), Vec::new());
    tracer.start(puzzle, word);
    while paths.len() < most && tracer.next(puzzle, None, meter)?.is_some() {
        paths.push(tracer.cells().to_vec());
    }
    Ok(paths)
}

impl Puzzle {
    fn with_rules(&self, rules: Rules) -> Self {
        Self { min_length: rules.min_length, board: self.board.with_rules(rules), ..self.clone() }
    }
}
