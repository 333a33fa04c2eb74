//! `tilewalk generate`.

use std::io::{self, Write};

use super::options::Common;
use super::puzzle::BoardArguments;
use super::runner::Runner;
use super::style::{self, FAINT};
use super::{Failure, draw, write_json};
use crate::api::proto;
use crate::error::count;
use crate::{Board, Result};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilewalk generate --seed 20270101 --min-words 150 --max-words 200 --use-every-tile
  tilewalk generate --board hexagon --include winter,snow,sled
  tilewalk generate --board bee --dict english-common --exclude-letters s --avoid english-offensive
  tilewalk generate --board box --solution-words 3
  tilewalk generate --board word-search --include mercury,venus,earth,mars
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
    /// For a cover on a grid: the included word that is to touch two opposite sides
    #[arg(long, value_name = "WORD")]
    spanning_word: Option<String>,
    /// For a chain: the fewest words that solve it [default: 2]
    #[arg(long, value_name = "N")]
    solution_words: Option<i32>,
    /// A dictionary's name, or a word list's file, whose words must have no path
    #[arg(long, value_name = "NAME|FILE")]
    avoid: Option<String>,
    /// Words that must have no path, besides those of --avoid
    #[arg(long, alias = "avoid-word", value_name = "WORD", value_delimiter = ',')]
    avoid_words: Vec<String>,
    /// Words of --avoid that may have a path after all
    #[arg(long, alias = "allow-word", value_name = "WORD", value_delimiter = ',', requires = "avoid")]
    allow_words: Vec<String>,
    /// Letters that no tile may have
    #[arg(long, value_name = "LETTERS")]
    exclude_letters: Option<String>,
    /// The fewest letters in a word [default: the board's own]
    #[arg(long, value_name = "N")]
    min_length: Option<i32>,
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
        let name = setup.pick_dictionary("--avoid", self.avoid.as_deref())?;
        let avoid = (name.is_some() || !self.avoid_words.is_empty()).then(|| proto::DictionaryRef {
            name: name.unwrap_or_default(),
            words: self.avoid_words,
            exclude: self.allow_words,
            ..Default::default()
        });
        let request = proto::GenerateBoardRequest {
            board: self.board.resolve(&mut setup)?,
            dictionary: setup.dictionary(),
            seed: self.seed,
            min_word_count: self.min_words.unwrap_or(0),
            max_word_count: self.max_words.unwrap_or(0),
            min_longest_word: self.min_longest_word.unwrap_or(0),
            include_words: self.include,
            use_every_tile: self.use_every_tile,
            maximize_score: self.maximize_score,
            ignore_dice: self.ignore_dice,
            max_tries: self.max_tries.unwrap_or(0),
            avoid,
            exclude_letters: self.exclude_letters.unwrap_or_default(),
            min_length: self.min_length.unwrap_or(0),
            solution_words: self.solution_words.unwrap_or(0),
            spanning_word: self.spanning_word.unwrap_or_default(),
            ..Default::default()
        };
        let (mut runner, progress) = (Runner::new(setup)?, style::progress(self.count.map(u64::from)));
        if let Some(count) = self.count {
            let (work_limit, threads) = (runner.engine.settings.work_limit, runner.turn().threads);
            let turn = move || crate::api::Turn {
                budget: crate::Budget::unlimited().with_work_limit(work_limit, Default::default()),
                threads,
            };
            for made in
                runner.start(|runner| runner.engine.season(request.clone(), turn))?.take(count as usize)
            {
                let made = made?;
                if progress.position() == 0 {
                    progress.suspend(|| made.warnings.iter().for_each(style::warn));
                }
                progress.inc(1);
                progress.suspend(|| write_json(out, &made).and_then(|()| out.flush()))?;
            }
            return Ok(());
        }
        let mut best = None;
        for better in runner.replies(&request)? {
            let better = best.insert(better?);
            if self.maximize_score {
                progress.set_message(format!("best so far: {} points", better.score));
            }
        }
        progress.finish_and_clear();
        let Some(best) = best else { return Ok(()) };
        best.warnings.iter().for_each(style::warn);
        if self.json {
            return Ok(write_json(out, &best)?);
        }
        Ok(write_board(out, runner.puzzle(request.board.as_ref(), "", &best.tiles)?.board(), &best)?)
    }
}

fn write_board(
    out: &mut impl Write,
    board: &Board,
    response: &proto::GenerateBoardResponse,
) -> io::Result<()> {
    draw::board(out, board, &draw::labels(board, &response.tiles))?;
    let (words, points) = (count(response.word_count, "word"), count(response.score, "point"));
    writeln!(out, "\n{}", board.write(&response.tiles))?;
    writeln!(out, "{words}, {points} {FAINT}(seed {}){FAINT:#}", response.seed)?;
    // On other boards the included words are only some of the answers.
    if !response.solution.is_empty() && (board.goal().is_some() || board.rules().straight) {
        writeln!(out, "\nAnswer key:")?;
        draw::solution(out, board, &response.tiles, &response.solution)?;
    }
    Ok(())
}
