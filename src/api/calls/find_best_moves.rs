//! FindBestMoves.

use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{self, count_or, not_negative};
use crate::api::proto;
use crate::{Budget, Footprint, Game, Move, MoveQuery, Puzzle, Result};

pub(in crate::api) struct FindBestMoves {
    game: Game,
    dictionary: ChosenDictionary,
    puzzle: Puzzle,
    query: MoveQuery,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::FindBestMovesRequest,
    budget: &Budget,
) -> Result<FindBestMoves> {
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let puzzle = fields::puzzle(&game, &request.letters, &request.tiles)?;
    let query = MoveQuery {
        swaps: not_negative("swaps", request.swaps)?,
        limit: count_or("limit", request.limit, MoveQuery::default().limit)?,
        min_length: Some(not_negative("min_length", request.min_length)?).filter(|&letters| letters > 0),
    };
    Ok(FindBestMoves { game, dictionary: dictionary.listed()?, puzzle, query })
}

impl Handler for FindBestMoves {
    fn footprint(&self, _: usize) -> usize {
        let search = self.query.outline(&self.puzzle, self.game.dictionary());
        self.dictionary.footprint() + self.puzzle.footprint() + search.footprint()
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let moves = turn.on(&self.game).with_threads(1).best_moves(&self.puzzle, &self.query)?;
        Ok(Step::last(proto::FindBestMovesResponse {
            moves: moves.into_iter().map(|found| self.message(found)).collect(),
            dictionary_version: self.dictionary.version.clone(),
        }))
    }

    fn weight(&self) -> Weight {
        let least = if self.query.swaps == 0 { Weight::Light } else { Weight::Medium };
        Weight::of_cells(self.puzzle.board().cell_count()).max(least)
    }
}

impl FindBestMoves {
    fn message(&self, Move { word, swaps }: Move) -> proto::Move {
        let swaps =
            swaps.iter().map(|swap| proto::Swap { cell: swap.cell as i32, letter: swap.letter.into() });
        proto::Move { word: Some(self.dictionary.found_word(word)), swaps: swaps.collect() }
    }
}
