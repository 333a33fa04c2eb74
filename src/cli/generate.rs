//! `tilewalk generate`.

use std::collections::HashSet;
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
  tilewalk generate --board bee --dict english-common --count 365 --seed 1 > bee.jsonl
  tilewalk generate --board box --solution-words 3
  tilewalk generate --board word-search:10x12 --include 'polar bear,walrus,seal' --message 'Keep warm'
  tilewalk generate --board falling:4x4
  tilewalk generate --maximize-score --ignore-dice")]
pub(super) struct Generate {
    #[command(flatten)]
    board: BoardArguments,
    /// The same seed, options and dictionary give the same board. Only a plain roll stays the same in later releases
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
    /// The rank of the board's middle word is at least this. Higher is harder
    #[arg(long, value_name = "RANK")]
    min_median_rank: Option<i32>,
    /// The rank of the board's middle word is at most this
    #[arg(long, value_name = "RANK")]
    max_median_rank: Option<i32>,
    /// Words or phrases that must have a path
    #[arg(long, aliases = ["include-word", "include-words"], value_name = "WORD", value_delimiter = ',')]
    include: Vec<String>,
    /// Words or phrases to pick from [default: the dictionary's common words]
    #[arg(long, value_name = "WORD", value_delimiter = ',')]
    word_pool: Vec<String>,
    /// How many words to pick [default: enough to fill the board, or 10 for a word search]
    #[arg(long, alias = "picked-words", value_name = "N")]
    picked_word_count: Option<i32>,
    /// For a word search: no cell is in two words
    #[arg(long)]
    no_shared_cells: bool,
    /// For a word search: the first cells that no word uses spell this
    #[arg(long, value_name = "TEXT")]
    message: Option<String>,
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
    /// Do not keep the language's offensive words off the board
    #[arg(long)]
    allow_offensive: bool,
    /// Keep them off even a roll that has no other constraint
    #[arg(long, conflicts_with = "allow_offensive")]
    avoid_offensive: bool,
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
            word_pool: self.word_pool,
            picked_word_count: self.picked_word_count.unwrap_or(0),
            no_shared_cells: self.no_shared_cells,
            message: self.message.unwrap_or_default(),
            allow_offensive: self.allow_offensive,
            avoid_offensive: self.avoid_offensive,
            min_median_rank: self.min_median_rank.unwrap_or(0),
            max_median_rank: self.max_median_rank.unwrap_or(0),
        };
        let (mut runner, progress) = (Runner::new(setup)?, style::progress(self.count.map(u64::from)));
        if let Some(count) = self.count {
            let mut season = runner.start(|runner| runner.engine.season(request.clone(), &runner.turn()))?;
            let mut warned = HashSet::new();
            for number in 1..=count {
                let line = season.next_line(&runner.turn())?;
                for warning in line.made.warnings.iter().filter(|&warning| warned.insert(warning.clone())) {
                    progress.suspend(|| style::warn(format_args!("line {number}: {warning}")));
                }
                progress.inc(1);
                progress.suspend(|| write_json(out, &line).and_then(|()| out.flush()))?;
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
        let puzzle = runner.puzzle(request.board.as_ref(), "", &best.tiles)?;
        let (board, rules) = (puzzle.board(), puzzle.board().rules());
        // On other boards the included words are only some of the answers.
        let shows_key =
            board.goal().is_some() || rules.straight || rules.deal.pangram || request.picked_word_count > 0;
        Ok(write_board(out, board, &best, shows_key)?)
    }
}

fn write_board(
    out: &mut impl Write,
    board: &Board,
    response: &proto::GenerateBoardResponse,
    shows_key: bool,
) -> io::Result<()> {
    draw::board(out, board, &draw::labels(board, &response.tiles))?;
    let (words, points) = (count(response.word_count, "word"), count(response.score, "point"));
    writeln!(out, "\n{}", board.write(&response.tiles))?;
    writeln!(out, "{words}, {points} {FAINT}(seed {}){FAINT:#}", response.seed)?;
    if !response.solution.is_empty() && shows_key {
        let spelt = response.solution.iter().map(|found| proto::FoundWord {
            word: found.spellings.first().unwrap_or(&found.word).clone(),
            ..found.clone()
        });
        writeln!(out, "\nAnswer key:")?;
        draw::solution(out, board, &response.tiles, &Vec::from_iter(spelt))?;
    }
    Ok(())
}
