//! `tilewalk solve` and `tilewalk paths`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::Common;
use super::puzzle::{BoardArguments, LetterArguments};
use super::runner::Runner;
use super::style::{self, FAINT, GOOD, STRONG};
use super::{Failure, board_file, draw, write_json};
use crate::api::{dictionary_named, proto};
use crate::error::count;
use crate::{Board, Footprint, FoundWords};

#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:
  tilewalk solve lnto epro stie nesi
  tilewalk solve --board hexagon --seed 7 --order score --limit 10
  tilewalk solve --file puzzle.txt --dict my-words.txt --json
  tilewalk solve --each boards.txt --order score --limit 3

With --each, a board's line is its score, a tab, its number of words, a tab, and the words.")]
pub(super) struct Solve {
    #[command(flatten)]
    letters: LetterArguments,
    #[command(flatten)]
    board: BoardArguments,
    /// Solve the board on each line of a file, or - for standard input
    #[arg(long, value_name = "FILE", conflicts_with_all = ["letters", "file", "seed", "bonus_dict", "statistics"])]
    each: Option<PathBuf>,
    /// Roll the dice with this seed
    #[arg(long, value_name = "N", allow_negative_numbers = true, conflicts_with_all = ["letters", "file"])]
    seed: Option<i64>,
    /// The fewest letters in a word [default: the board's own]
    #[arg(long, value_name = "N")]
    min_length: Option<i32>,
    /// How to sort the words
    #[arg(long, value_enum, default_value_t = Order::Alphabetical)]
    order: Order,
    /// List only this many words
    #[arg(long, value_name = "N")]
    limit: Option<i32>,
    /// Also list the words that only this dictionary has, which score nothing
    #[arg(long, value_name = "NAME|FILE")]
    bonus_dict: Option<String>,
    /// Add counts by length, and the words that can use each cell
    #[arg(long)]
    statistics: bool,
    /// Print one SolveResponse as JSON, or with --each a SolvedBoard on each line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Order {
    Alphabetical,
    Score,
    Length,
}

impl Solve {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let order = match self.order {
            Order::Alphabetical => proto::WordOrder::Unspecified,
            Order::Score => proto::WordOrder::HighestScore,
            Order::Length => proto::WordOrder::Longest,
        };
        let mut request = proto::SolveRequest {
            board: self.board.resolve(&mut setup)?,
            min_length: self.min_length.unwrap_or(0),
            order: order.into(),
            limit: self.limit.unwrap_or(0),
            include_statistics: self.statistics,
            dictionary: setup.dictionary(),
            bonus_dictionary: setup
                .pick_dictionary("--bonus-dict", self.bonus_dict.as_deref())?
                .map(dictionary_named),
            ..Default::default()
        };
        if let Some(path) = &self.each {
            let proto::SolveRequest { board, min_length, order, limit, .. } = request;
            let query =
                proto::SolveBoardsRequest { min_length, order, limit, ..Default::default() }.query()?;
            return board_file::answer_each(
                path,
                setup,
                board.as_ref(),
                out,
                |game, first, boards, printed| {
                    let line = |index, found| BoardLine::new(first + index, &found, self.json);
                    let (lines, failure) = game.solve_boards(boards, &query, line);
                    lines.iter().for_each(|line| printed.extend(line.0.as_bytes()));
                    (lines.len(), failure)
                },
            );
        }
        match self.letters.read(&setup.settings.limits)? {
            Some(letters) if letters.is_empty() => return Err(Failure::bad_input("letters: there are none")),
            letters => request.letters = letters.unwrap_or_default(),
        }
        // That limit is for a search for a board, and this is one roll.
        setup.settings.max_generated_cells = usize::MAX;
        let mut runner = Runner::new(setup)?;
        if request.letters.is_empty() {
            let (board, dictionary) = (request.board.clone(), request.dictionary.clone());
            let rolled = runner.whole(&proto::GenerateBoardRequest {
                board,
                dictionary,
                seed: self.seed,
                ..Default::default()
            })?;
            rolled.warnings.iter().for_each(style::warn);
            if self.seed.is_none() && !self.json {
                style::say(format_args!("{FAINT}rolled with --seed {}{FAINT:#}", rolled.seed));
            }
            request.tiles = rolled.tiles;
        }
        let response = runner.whole(&request)?;
        if self.json {
            return Ok(write_json(out, &response)?);
        }
        let puzzle = runner.puzzle(request.board.as_ref(), &request.letters, &request.tiles)?;
        Ok(write_words(out, puzzle.board(), response)?)
    }
}

/// What `--each` prints for one board.
struct BoardLine(String);

impl BoardLine {
    fn new(index: usize, found: &FoundWords, json: bool) -> Self {
        let line = if json {
            serde_json::to_string(&proto::SolvedBoard::of(index, found))
                .expect("it has only text and numbers")
        } else {
            let words = Vec::from_iter(found.words().map(|found| found.word())).join(" ");
            format!("{}\t{}\t{words}", found.totals().score, found.totals().word_count)
        };
        Self(line + "\n")
    }
}

impl Footprint for BoardLine {
    fn footprint(&self) -> usize {
        self.0.capacity()
    }
}

fn write_words(out: &mut impl Write, board: &Board, response: proto::SolveResponse) -> io::Result<()> {
    let summary = response.summary.unwrap_or_default();
    draw::board(out, board, &draw::labels(board, &summary.tiles))?;
    writeln!(out)?;
    let word_width = style::widest(response.words.iter().map(|found| &found.word));
    let score_width = response.words.iter().map(|found| found.score.to_string().len()).max().unwrap_or(0);
    for found in &response.words {
        let (word, score, path) =
            (style::padded(&found.word, word_width), found.score, draw::path(&found.cells));
        let bonus = if found.bonus { "  bonus" } else { "" };
        let spellings = if found.spellings.is_empty() {
            String::new()
        } else {
            format!("  ({})", found.spellings.join(", "))
        };
        writeln!(
            out,
            "{STRONG}{word}{STRONG:#}  {GOOD}{score:>score_width$}{GOOD:#}  {FAINT}{path}{FAINT:#}{spellings}{bonus}"
        )?;
    }
    if let Some(statistics) = summary.statistics {
        writeln!(out, "\nletters  words")?;
        statistics
            .words_by_length
            .iter()
            .try_for_each(|(letters, words)| writeln!(out, "{letters:>7}  {words:>5}"))?;
        for (title, counts) in [
            ("Words that can start on each cell:", statistics.words_starting),
            ("Words that can use each cell:", statistics.words_through),
        ] {
            writeln!(out, "\n{title}")?;
            draw::board(out, board, &counts.iter().map(i32::to_string).collect::<Vec<_>>())?;
        }
    }
    let gap = if response.words.is_empty() { "" } else { "\n" };
    let bonus = match summary.bonus_word_count {
        0 => String::new(),
        words => format!(", and {}", count(words, "bonus word")),
    };
    writeln!(out, "{gap}{}, {}{bonus}", count(summary.word_count, "word"), count(summary.score, "point"))
}

#[derive(Debug, clap::Args)]
#[command(after_help = "Each line is a path's cells, a tab, and its score.

Examples:
  tilewalk paths moon ono/omo
  tilewalk paths apple aplnety --board bee")]
pub(super) struct Paths {
    /// The word, which need not be in a dictionary
    word: String,
    #[command(flatten)]
    letters: LetterArguments,
    #[command(flatten)]
    board: BoardArguments,
    /// The most paths to list [default: 10000]
    #[arg(long, value_name = "N")]
    limit: Option<i32>,
    /// Print each FindPathsResponse as a line of JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

impl Paths {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        let (board, letters) = (self.board.resolve(&mut setup)?, self.letters.read(&setup.settings.limits)?);
        let letters = letters
            .ok_or_else(|| Failure::bad_input("give the board's letters after the word, or --file"))?;
        let request = proto::FindPathsRequest {
            board,
            letters,
            word: self.word,
            dictionary: setup.dictionary(),
            limit: self.limit.unwrap_or(0),
            ..Default::default()
        };
        for reply in Runner::new(setup)?.replies(&request)? {
            let reply = reply?;
            if self.json {
                write_json(out, &reply)?;
            } else {
                reply.paths.iter().try_for_each(|path| {
                    writeln!(out, "{}\t{GOOD}{}{GOOD:#}", draw::path(&path.cells), path.score)
                })?;
            }
            out.flush()?;
            if let Some(summary) = reply.summary.filter(|_| !self.json) {
                let more = if summary.truncated { ", and more past the --limit" } else { "" };
                style::say(format_args!("{FAINT}{}{more}{FAINT:#}", count(summary.path_count, "path")));
            }
        }
        Ok(())
    }
}
