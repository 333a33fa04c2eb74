//! ScoreBoards.

use crate::api::call::{Handler, Step, Turn, Weight};
use crate::api::dictionary::ChosenDictionary;
use crate::api::engine::Engine;
use crate::api::proto;
use crate::api::reply::REPLY_BYTES;
use crate::search::memory::Outline;
use crate::{Budget, ErrorKind, Footprint, Game, Result};

/// About the cells in one reply: some milliseconds of turn.
const LETTERS_PER_REPLY: usize = 64 << 10;

fn letters_in(boards: &[String]) -> usize {
    boards.iter().map(String::len).sum()
}

pub(in crate::api) struct ScoreBoards {
    game: Game,
    dictionary: ChosenDictionary,
    boards: Vec<String>,
    /// The bytes of all the boards and of the longest, and whether any has a tile with choices.
    letters: usize,
    longest: usize,
    has_choices: bool,
    /// The boards of the next reply.
    batch: std::ops::Range<usize>,
}

impl ScoreBoards {
    fn batch_from(boards: &[String], start: usize) -> std::ops::Range<usize> {
        let (mut end, mut letters) = (start, 0);
        while end < boards.len() && letters < LETTERS_PER_REPLY {
            letters += boards[end].len().max(4);
            end += 1;
        }
        start..end
    }
}

pub(in crate::api) fn start(
    engine: &Engine,
    request: proto::ScoreBoardsRequest,
    budget: &Budget,
) -> Result<ScoreBoards> {
    let (game, dictionary) = engine.resolve(request.board.as_ref(), request.dictionary.as_ref(), budget)?;
    let boards = request.letters;
    budget.meter().spend(4 * boards.len())?;
    let has_choices =
        |letters: &String| letters.bytes().fold(false, |any, byte| any | matches!(byte, b'?' | b'|'));
    Ok(ScoreBoards {
        game,
        dictionary: dictionary.listed()?,
        letters: letters_in(&boards),
        longest: boards.iter().map(String::len).fold(0, usize::max),
        has_choices: boards.iter().any(has_choices),
        batch: ScoreBoards::batch_from(&boards, 0),
        boards,
    })
}

impl Handler for ScoreBoards {
    fn footprint(&self, threads: usize) -> usize {
        let plain = match self.game.fixed_board() {
            Some(board) => Outline::of_board(board),
            None => Outline::of_rectangle(self.longest),
        };
        let outline = if self.has_choices { plain.with_any_tiles() } else { plain };
        // Either each thread has a board, or they share one.
        let at_once = threads.min(self.boards.len());
        let search = (at_once * outline.to_solve(self.game.dictionary(), 1))
            .max(outline.to_solve(self.game.dictionary(), threads));
        let tiles = at_once * self.longest * if self.has_choices { 64 } else { 16 };
        let request = self.boards.len() * 48 + self.letters;
        self.dictionary.footprint()
            + self.game.board().shape().memory()
            + request
            + tiles
            + search
            + 16 * REPLY_BYTES
    }

    fn step(&mut self, turn: &Turn) -> Result<Step> {
        let batch = self.batch.clone();
        let (totals, failure) = turn.on(&self.game).score_boards(&self.boards[batch.clone()]);
        let end = batch.start + totals.len();
        match failure {
            None => {}
            Some(error) if error.is_out_of_steps() && !totals.is_empty() => {}
            Some(error) if error.kind() == ErrorKind::InvalidInput => {
                return Err(error.in_field(format_args!("letters[{end}]")));
            }
            Some(error) => return Err(error),
        }
        self.batch = Self::batch_from(&self.boards, end);
        let (scores, word_counts) =
            totals.iter().map(|totals| (totals.score, totals.word_count as i32)).unzip();
        let dictionary_version = self.dictionary.version.clone();
        Ok(Step::reply_ending(
            proto::ScoreBoardsResponse { scores, word_counts, dictionary_version },
            self.batch.is_empty(),
        ))
    }

    fn weight(&self) -> Weight {
        Weight::of_cells(letters_in(&self.boards[self.batch.clone()]))
    }

    fn is_parallel(&self) -> bool {
        true
    }
}
