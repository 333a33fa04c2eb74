//! GenerateBoard.

use std::sync::Arc;

use super::resolve::Lexicon;
use super::{Call, Engine, Work, not_negative};
use crate::error::{ensure, quote};
use crate::random::Random;
use crate::search::generate::{Generator, Wishes};
use crate::{Board, Error, ErrorKind, Result, proto, text};

pub(crate) struct GenerateBoard {
    engine: Arc<Engine>,
    board: Board,
    lexicon: Lexicon,
    wishes: Wishes,
    seed: i64,
    generator: Option<Generator>,
    is_done: bool,
}

impl Call for GenerateBoard {
    const METHOD: &str = "GenerateBoard";
    type Request = proto::GenerateBoardRequest;
    type Reply = proto::GenerateBoardResponse;

    fn start(engine: &Arc<Engine>, request: Self::Request) -> Result<Self> {
        let (board, most) = (engine.board(request.board.as_ref())?, engine.settings.max_generated_cells);
        ensure!(
            board.cell_count() <= most,
            "board: {} cells are past the limit of {most} for a generated board",
            board.cell_count()
        );
        let mut lexicon = engine.lexicon(request.dictionary.as_ref())?;

        let most = engine.settings.max_checked_words;
        ensure!(
            request.include_words.len() <= most,
            "include_words: there are more than the limit of {most}"
        );
        engine.check_lengths("include_words", &request.include_words)?;
        let mut include_words: Vec<String> = request
            .include_words
            .iter()
            .map(|word| lexicon.dictionary.folding().key(text::trim(word)).into_owned())
            .collect();
        if let Some(index) = include_words.iter().position(|word| !text::is_word(word)) {
            return Err(Error::invalid(format!(
                "include_words[{index}]: {} is not all letters",
                quote(&request.include_words[index])
            )));
        }
        // So that neither order nor repeats change the board.
        include_words.sort_unstable();
        include_words.dedup();

        let wishes = Wishes {
            min_word_count: not_negative("min_word_count", request.min_word_count)?,
            max_word_count: not_negative("max_word_count", request.max_word_count)?,
            min_longest_word: not_negative("min_longest_word", request.min_longest_word)?,
            include_words,
            use_every_tile: request.use_every_tile,
            maximize_score: request.maximize_score,
            ignore_dice: request.ignore_dice,
            max_tries: not_negative("max_tries", request.max_tries)?,
        };
        let (min, max) = (wishes.min_word_count, wishes.max_word_count);
        ensure!(max == 0 || min <= max, "min_word_count: {min} is more than max_word_count, {max}");
        if min + max + wishes.min_longest_word > 0 || wishes.use_every_tile || wishes.maximize_score {
            lexicon = lexicon.listed()?;
        }
        let seed = request.seed.unwrap_or_else(|| Random::fresh_seed() as i64);
        Ok(Self { engine: engine.clone(), board, lexicon, wishes, seed, generator: None, is_done: false })
    }

    fn next(&mut self, work: &Work) -> Result<Option<Self::Reply>> {
        let dictionary = &self.lexicon.dictionary;
        let mut solver = self.engine.solver(dictionary, work);
        let generator = match &mut self.generator {
            Some(generator) => generator,
            unmade => unmade.insert(Generator::new(
                &self.board,
                dictionary,
                self.wishes.clone(),
                self.seed as u64,
                &mut solver,
            )?),
        };
        let made = generator.next(&mut solver).map_err(|error| {
            let is_cut_short = error.kind() == ErrorKind::Exhausted
                && !error.is_out_of_steps()
                && generator.has_tries_left();
            match is_cut_short {
                true => Error::new(ErrorKind::Exhausted, format!("{error}: {}", generator.outcome())),
                false => error,
            }
        })?;
        self.is_done = made.is_none() || !self.wishes.maximize_score;
        Ok(made.map(|made| Self::Reply {
            tiles: made.puzzle.tiles().collect(),
            word_count: made.totals.word_count as i32,
            score: made.totals.score,
            seed: self.seed,
            dictionary_version: self.lexicon.version.clone(),
        }))
    }

    fn is_done(&self) -> bool {
        self.is_done
    }

    fn is_parallel(&self) -> bool {
        self.board.cell_count() >= crate::search::CELLS_FOR_TWO_THREADS
    }
}
