//! What comes with a board: its answer key, and warnings for its maker.

use super::constraints::Constraints;
use super::cover::Cover;
use crate::board::scoring;
use crate::budget::Meter;
use crate::error::{count, quote};
use crate::goal::GoalSearch;
use crate::search::trace::Tracer;
use crate::{Board, Dictionary, Goal, Path, PlacedWord, Puzzle, Result, Solver};

/// Of this many chains, the key is the one whose longest word is shortest, so its words are alike in length.
const CHAINS_COMPARED: usize = 256;
/// Every reply repeats them.
const MAX_WARNINGS: usize = 100;

/// A solution of the goal, or else the best path of each included word.
pub(super) fn key(
    puzzle: &Puzzle,
    constraints: &Constraints,
    cover: Option<&Cover>,
    solver: &mut Solver,
) -> Result<Vec<PlacedWord>> {
    if puzzle.board.goal() == Some(Goal::Chain) {
        return chain(puzzle, constraints, solver);
    }
    let mut words: Vec<(&str, Option<&[u32]>)> = match cover {
        Some(cover) => cover.iter().map(|(word, cells)| (word, Some(cells))).collect(),
        None => constraints.include_words.iter().map(|word| (&word[..], None)).collect(),
    };
    words.sort_unstable();
    let placed =
        words.into_iter().filter_map(|(word, cells)| place(puzzle, word, cells, solver.meter()).transpose());
    placed.collect()
}

/// The word on `cells`, or else on its best path.
fn place(
    puzzle: &Puzzle,
    word: &str,
    cells: Option<&[u32]>,
    meter: &mut Meter,
) -> Result<Option<PlacedWord>> {
    meter.spend(puzzle.tiles.len())?;
    let (mut tracer, mut best, mut to_beat) = (Tracer::new(puzzle), None, None);
    tracer.start(puzzle, word);
    while let Some(score) = tracer.next(puzzle, to_beat, meter)? {
        if cells.is_none_or(|cells| cells == tracer.cells()) {
            best = Some(Path { cells: tracer.cells().to_vec(), score: scoring::fit(score)? });
            to_beat = Some(if cells.is_some() { i64::MAX } else { score });
        }
    }
    Ok(best.map(|path| PlacedWord { word: word.to_owned(), path }))
}

/// A shortest chain, with included words if there is such a one.
fn chain(puzzle: &Puzzle, constraints: &Constraints, solver: &mut Solver) -> Result<Vec<PlacedWord>> {
    let (words, length) = (solver.solve(puzzle)?, constraints.chain_words(&puzzle.board));
    let included = &constraints.include_words[..];
    let mut wishes = Vec::from_iter((2..=length).contains(&included.len()).then_some(included));
    wishes.extend(included.chunks(1).take(length).chain([&[][..]]));
    for wished in wishes {
        let wanted =
            crate::goal::Wanted { max_words: Some(length), included: wished.to_vec(), ..Default::default() };
        let mut search = GoalSearch::new(puzzle, words.dictionary(), &words, wanted, solver.meter())?;
        let mut chains: Vec<Vec<PlacedWord>> = Vec::new();
        while chains.len() < CHAINS_COMPARED
            && let Some(chain) = search.next(solver.meter())?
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

/// One for each included word that can never score.
pub(super) fn warnings(board: &Board, dictionary: &Dictionary, constraints: &Constraints) -> Vec<String> {
    let min_length = board.rules().min_length;
    let warning = |word: &String| {
        let fault = if word.chars().count() < min_length {
            format!("has fewer than {}", count(min_length, "letter"))
        } else if !constraints.allows_unlisted_words && dictionary.find(word).is_none() {
            "is not in the dictionary".to_owned()
        } else {
            return None;
        };
        Some(format!("the included word {} {fault}, so it can never score", quote(word)))
    };
    let mut warnings = constraints.include_words.iter().filter_map(warning);
    let mut listed = Vec::from_iter(warnings.by_ref().take(MAX_WARNINGS));
    let unlisted = warnings.count();
    listed
        .extend((unlisted > 0).then(|| format!("{} can never score", count(unlisted, "more included word"))));
    listed
}
