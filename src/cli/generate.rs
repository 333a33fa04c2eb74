//! `tilewalk generate`.

use std::collections::HashSet;
use std::io::Write;
use std::sync::Arc;

use indicatif::ProgressBar;

use super::options::Common;
use super::puzzle::BoardArguments;
use super::style::{self, FAINT};
use super::{Failure, draw, write_json};
use crate::engine::{self, Engine};
use crate::error::count;
use crate::random::Random;
use crate::{Result, proto};

/// How many repeats in a row show that there are no more boards to be had.
const MAX_REPEATS: usize = 200;

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilewalk generate --seed 20270101 --min-words 150 --max-words 200 --use-every-tile
  tilewalk generate --board hexagon --include winter,snow,sled
  tilewalk generate --count 90 --seed 1 --min-longest-word 9 > season.jsonl
  tilewalk generate --maximize-score --ignore-dice")]
pub(super) struct Generate {
    #[command(flatten)]
    board: BoardArguments,
    /// The same seed, options and dictionary give the same board, in every release
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    seed: Option<i64>,
    /// At least this many words
    #[arg(long, alias = "min-word-count", value_name = "N")]
    min_words: Option<i32>,
    /// At most this many words
    #[arg(long, alias = "max-word-count", value_name = "N")]
    max_words: Option<i32>,
    /// A word of at least this many letters
    #[arg(long, value_name = "N")]
    min_longest_word: Option<i32>,
    /// Words that must have a path
    #[arg(long, aliases = ["include-word", "include-words"], value_name = "WORD", value_delimiter = ',')]
    include: Vec<String>,
    /// Every open cell is in some word
    #[arg(long)]
    use_every_tile: bool,
    /// Search for the highest score
    #[arg(long)]
    maximize_score: bool,
    /// Put any face in any cell
    #[arg(long)]
    ignore_dice: bool,
    /// The most boards to try [default: by the size of the board]
    #[arg(long, value_name = "N")]
    max_tries: Option<i32>,
    /// Make this many different boards, as lines of JSON, from the seeds that count up from --seed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    count: Option<u32>,
    /// Print a GenerateBoardResponse as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Generate {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let mut request = proto::GenerateBoardRequest {
            board: self.board.resolve(&mut setup)?,
            dictionary: None,
            seed: Some(self.seed.unwrap_or_else(|| Random::fresh_seed() as i64)),
            min_word_count: self.min_words.unwrap_or(0),
            max_word_count: self.max_words.unwrap_or(0),
            min_longest_word: self.min_longest_word.unwrap_or(0),
            include_words: self.include,
            use_every_tile: self.use_every_tile,
            maximize_score: self.maximize_score,
            ignore_dice: self.ignore_dice,
            max_tries: self.max_tries.unwrap_or(0),
        };
        let engine = setup.engine()?;
        let board = engine.board(request.board.as_ref())?;
        let progress = style::progress(self.count.map(u64::from));
        let (mut made, mut repeats) = (HashSet::new(), 0);
        while made.len() < self.count.unwrap_or(1) as usize {
            let answer = search(&engine, request.clone(), setup.threads, &progress)?;
            request.seed = request.seed.map(|seed| seed.wrapping_add(1));
            if !made.insert(answer.tiles.clone()) {
                repeats += 1;
                if repeats == MAX_REPEATS {
                    return Err(Failure::bad_input(format_args!(
                        "--count: after {}, {repeats} seeds in a row gave no new one",
                        count(made.len(), "board")
                    )));
                }
                continue;
            }
            repeats = 0;
            progress.inc(1);
            progress.suspend(|| {
                if self.json || self.count.is_some() {
                    write_json(out, &answer)?;
                } else {
                    draw::board(out, &board, &draw::labels(&answer.tiles))?;
                    let (words, points) = (count(answer.word_count, "word"), count(answer.score, "point"));
                    writeln!(out, "\n{}", board.write(&answer.tiles))?;
                    writeln!(out, "{words}, {points} {FAINT}(seed {}){FAINT:#}", answer.seed)?;
                }
                out.flush()
            })?;
        }
        Ok(())
    }
}

fn search(
    engine: &Arc<Engine>,
    request: proto::GenerateBoardRequest,
    threads: usize,
    progress: &ProgressBar,
) -> Result<proto::GenerateBoardResponse> {
    let is_maximizing = request.maximize_score;
    engine.run::<engine::GenerateBoard>(request, threads)?.try_fold(Default::default(), |_, better| {
        better.inspect(|better| {
            if is_maximizing {
                progress.set_message(format!("best so far: {} points", better.score));
            }
        })
    })
}
