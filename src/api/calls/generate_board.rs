//! GenerateBoard.

use crate::api::call::{Handler, Step, Turn};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::not_negative;
use crate::api::proto;
use crate::error::ensure;
use crate::generate::Generator;
use crate::search::memory::Outline;
use crate::{Budget, Constraints, Footprint, Game, GeneratedBoard, Result};

pub(in crate::api) struct GenerateBoard {
    game: Game,
    dictionary: ChosenDictionary,
    constraints: Constraints,
    seed: u64,
    /// The bytes of the words to avoid, as the request gave them and as they are indexed again.
    avoid_memory: usize,
    generator: Option<Generator>,
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::GenerateBoardRequest,
    budget: &Budget,
) -> Result<GenerateBoard> {
    let (game, mut dictionary) =
        engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let (cells, most) = (game.board().cell_count(), engine.settings.max_generated_cells);
    ensure!(in "board": cells <= most, "{cells} cells are past the limit of {most} for a generated board");
    engine.check_word_count("include_words", request.include_words.len())?;
    let avoid = request.avoid.as_ref().map(|wanted| {
        let avoid =
            engine.dictionary("avoid", Some(wanted), dictionary.words.folding(), &mut budget.meter())?;
        avoid.listed_as("avoid")
    });
    let avoid = avoid.transpose()?;
    let avoid_memory = avoid.as_ref().map_or(0, |avoid| {
        let is_shared = avoid.words.shared_under(dictionary.words.folding()).is_some();
        avoid.footprint() + if is_shared { 0 } else { 4 * avoid.words.footprint() }
    });
    let constraints = Constraints {
        min_word_count: not_negative("min_word_count", request.min_word_count)?,
        max_word_count: not_negative("max_word_count", request.max_word_count)?,
        min_longest_word: not_negative("min_longest_word", request.min_longest_word)?,
        include_words: request.include_words,
        use_every_tile: request.use_every_tile,
        maximize_score: request.maximize_score,
        ignore_dice: request.ignore_dice,
        max_tries: not_negative("max_tries", request.max_tries)?,
        avoid: avoid.map(|avoid| avoid.words),
        exclude_letters: request.exclude_letters,
        min_length: not_negative("min_length", request.min_length)?,
        solution_words: not_negative("solution_words", request.solution_words)?,
        spanning_word: request.spanning_word,
        allows_unlisted_words: dictionary.remote().is_some(),
    };
    if constraints.need_words(game.board()) {
        dictionary = dictionary.listed()?;
    }
    let seed = engine.seed_or_fresh(request.seed);
    Ok(GenerateBoard { game, dictionary, constraints, seed, avoid_memory, generator: None })
}

impl Handler for GenerateBoard {
    fn footprint(&self, threads: usize) -> usize {
        let (board, dictionary) = (self.game.board(), self.game.dictionary());
        let outline = Outline::of_rolls(board);
        let cell_uses =
            if self.constraints.use_every_tile { outline.to_count_cell_uses(dictionary) } else { 0 };
        let search = Generator::memory(board, dictionary, &self.constraints);
        self.dictionary.footprint()
            + self.avoid_memory
            + search
            + outline.to_solve(dictionary, threads)
            + cell_uses
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let game = turn.on(&self.game);
        let generator = match &mut self.generator {
            Some(generator) => generator,
            unmade => unmade.insert(game.generator(&self.constraints, self.seed)?),
        };
        let Some(made) = generator.next(&mut game.solver())? else { return Ok(Step::End) };
        Ok(Step::reply_ending(response(made, &self.dictionary), !self.constraints.maximize_score))
    }

    fn is_parallel(&self) -> bool {
        self.game.board().cell_count() >= crate::search::CELLS_FOR_TWO_THREADS
    }
}

impl Engine {
    /// The different boards that the request gives as its seed counts up. Each has a turn of its own.
    ///
    /// # Errors
    /// As GenerateBoard would fail.
    pub fn season<T: Fn() -> Turn>(
        &self,
        request: proto::GenerateBoardRequest,
        next_turn: T,
    ) -> Result<impl Iterator<Item = Result<proto::GenerateBoardResponse>> + use<T>> {
        let turn = next_turn();
        let call = start(self, request, &turn.budget)?;
        let mut season = turn.on(&call.game).season(&call.constraints, call.seed);
        Ok(std::iter::from_fn(move || {
            season.set_budget(next_turn().budget);
            Some(season.next()?.map(|made| response(made, &call.dictionary)))
        }))
    }
}

fn response(made: GeneratedBoard, dictionary: &ChosenDictionary) -> proto::GenerateBoardResponse {
    proto::GenerateBoardResponse {
        tiles: made.puzzle.tiles().collect(),
        word_count: made.totals.word_count as i32,
        score: made.totals.score,
        seed: made.seed as i64,
        dictionary_version: dictionary.version.clone(),
        solution: made.solution.into_iter().map(|placed| dictionary.found_word(placed)).collect(),
        warnings: made.warnings,
    }
}
