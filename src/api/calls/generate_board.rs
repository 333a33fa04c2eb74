//! GenerateBoard.

use crate::api::call::{Handler, Step, Turn};
use crate::api::catalog::Catalog;
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::fields::{board_named, dictionary_named, not_negative};
use crate::api::proto::board_ref::Source;
use crate::api::{definition, proto};
use crate::error::ensure;
use crate::{
    Budget, Constraints, Dictionary, Error, Footprint, Game, GeneratedBoard, Generator, Outline, Result,
    Season,
};

pub(in crate::api) struct GenerateBoard {
    game: Game,
    dictionary: ChosenDictionary,
    constraints: Constraints,
    seed: u64,
    /// The bytes of the words to avoid, as the request gave them.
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
    engine.check_word_count("word_pool", request.word_pool.len())?;
    let list = |field, wanted| {
        engine
            .dictionary(field, Some(&wanted), dictionary.words.folding(), &mut budget.meter())?
            .listed_as(field)
    };
    let avoid = request.avoid.map(|wanted| list("avoid", wanted)).transpose()?;
    let avoid_memory = avoid.footprint();
    let mut constraints = Constraints {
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
        word_pool: request.word_pool,
        picked_word_count: not_negative("picked_word_count", request.picked_word_count)?,
        no_shared_cells: request.no_shared_cells,
        message: request.message,
        allow_offensive: request.allow_offensive,
        avoid_offensive: request.avoid_offensive,
        min_median_rank: not_negative("min_median_rank", request.min_median_rank)? as u32,
        max_median_rank: not_negative("max_median_rank", request.max_median_rank)? as u32,
        offensive: None,
        allows_unlisted_words: dictionary.remote().is_some(),
    };
    if constraints.bans_offensive(game.board()) {
        constraints.offensive = offensive_list(engine, &dictionary, budget)?;
    }
    if constraints.need_words(game.board()) {
        dictionary = dictionary.listed()?;
    }
    let seed = engine.seed_or_fresh(request.seed);
    Ok(GenerateBoard { game, dictionary, constraints, seed, avoid_memory, generator: None })
}

/// The catalog's list of the name that the dictionary gives. `None` leaves it to the built-in one.
fn offensive_list(
    engine: &Engine,
    dictionary: &ChosenDictionary,
    budget: &Budget,
) -> Result<Option<Dictionary>> {
    let is_built_in_only =
        |name: &&str| !engine.catalog.dictionaries.has(name) && Dictionary::block_list(name).is_some();
    let Some(name) = dictionary.words.offensive().filter(|name| !is_built_in_only(name)) else {
        return Ok(None);
    };
    let (field, wanted) = ("dictionary.offensive", dictionary_named(name.to_owned()));
    let list = engine.dictionary(field, Some(&wanted), dictionary.words.folding(), &mut budget.meter())?;
    Ok(Some(list.listed_as(field)?.words))
}

impl Handler for GenerateBoard {
    fn footprint(&self, threads: usize) -> usize {
        let game = self.game.clone().with_threads(threads);
        self.dictionary.footprint() + self.avoid_memory + game.making(&self.constraints).footprint()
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
        Outline::of_rolls(self.game.board()).is_parallel()
    }
}

/// The different boards that one request gives as its seed counts up.
pub struct SeasonLines {
    season: Season,
    dictionary: ChosenDictionary,
    /// All that the lines have in common.
    template: SeasonLine,
}

/// A board with all that it takes to play it. The further fields are as a request has them.
#[derive(Clone, Debug, serde::Serialize)]
#[serde(rename_all = "camelCase")]
pub struct SeasonLine {
    /// What GenerateBoard gives for the line's seed.
    #[serde(flatten)]
    pub made: proto::GenerateBoardResponse,
    /// By name if it is built in, and otherwise by its definition.
    pub board: proto::BoardRef,
    /// The words that count.
    pub dictionary: proto::DictionaryRef,
    /// The fewest letters in a word.
    pub min_length: usize,
}

impl Engine {
    /// Starts a [`Season`] of the request.
    ///
    /// # Errors
    /// As GenerateBoard would fail.
    pub fn season(&self, request: proto::GenerateBoardRequest, turn: &Turn) -> Result<SeasonLines> {
        let (board, wanted) = (request.board.clone(), request.dictionary.clone());
        let GenerateBoard { game, dictionary, mut constraints, seed, .. } =
            start(self, request, &turn.budget)?;
        if constraints.is_plain_roll(game.board()) && !constraints.allow_offensive {
            constraints.offensive = offensive_list(self, &dictionary, &turn.budget)?;
        }
        let template = SeasonLine {
            made: proto::GenerateBoardResponse::default(),
            board: self.portable_board(board, &game)?,
            dictionary: proto::DictionaryRef {
                language: dictionary.words.language().unwrap_or_default().to_owned(),
                ..wanted.unwrap_or_else(|| dictionary_named(self.catalog.default_dictionary.clone()))
            },
            min_length: if constraints.min_length > 0 {
                constraints.min_length
            } else {
                game.board().rules().min_length
            },
        };
        Ok(SeasonLines { season: turn.on(&game).season(&constraints, seed), dictionary, template })
    }

    /// The board as an engine with none of this one's files can be asked for it.
    fn portable_board(&self, board: Option<proto::BoardRef>, game: &Game) -> Result<proto::BoardRef> {
        let name = match board.and_then(|board| board.source) {
            Some(Source::Name(name)) if !name.is_empty() => name,
            Some(definition @ Source::Definition(_)) => {
                return Ok(proto::BoardRef { source: Some(definition) });
            }
            _ => format!("{0}x{0}", game.board().cell_count().isqrt()),
        };
        let defined_in = |catalog: &Catalog| {
            catalog.board(&name, &self.settings.limits).map(|board| definition::write(&board))
        };
        let (own, built_in) =
            (defined_in(&self.catalog)?, defined_in(&Catalog::with_default("", game.dictionary().clone())));
        Ok(if built_in.as_ref() == Ok(&own) {
            board_named(name)
        } else {
            proto::BoardRef { source: Some(Source::Definition(own)) }
        })
    }
}

impl SeasonLines {
    /// Makes the next board within the turn's budget.
    ///
    /// # Errors
    /// If that runs out, or no new board is found. There is no line after an error.
    pub fn next_line(&mut self, turn: &Turn) -> Result<SeasonLine> {
        self.season.set_budget(turn.budget.clone());
        let made = self.season.next().unwrap_or_else(|| Err(Error::precondition("the season has ended")))?;
        Ok(SeasonLine { made: response(made, &self.dictionary), ..self.template.clone() })
    }
}

fn response(made: GeneratedBoard, dictionary: &ChosenDictionary) -> proto::GenerateBoardResponse {
    let key = made.solution.into_iter().map(|placed| {
        let given = made.spellings.get(&placed.word).filter(|&given| *given != placed.word).cloned();
        let found = dictionary.found_word(placed);
        proto::FoundWord { spellings: given.map_or(found.spellings, |given| vec![given]), ..found }
    });
    proto::GenerateBoardResponse {
        tiles: made.puzzle.tiles().collect(),
        word_count: made.totals.word_count as i32,
        score: made.totals.score,
        seed: made.seed as i64,
        dictionary_version: dictionary.version.clone(),
        solution: key.collect(),
        warnings: made.warnings,
    }
}
