//! `tilewalk check-words` and `tilewalk check-round`.

use std::io::{self, Write};
use std::path::PathBuf;

use super::options::{Common, Setup};
use super::puzzle::{self, BoardArguments};
use super::runner::Runner;
use super::style::{self, BAD, FAINT, GOOD};
use super::{Failure, draw, write_json};
use crate::api::{dictionary_named, proto};
use crate::descriptors::label;

use crate::error::{printable, quote};
use crate::text;

#[derive(Debug, clap::Args)]
#[command(after_help = "Each line is a word, its status, its score and its path, with tabs between.

Examples:
  tilewalk check-words triplets zebra --letters 'lnto epro stie nesi'
  tilewalk check-words serendipity --dict online")]
#[command(mut_arg("letters", |letters| letters.help("The board's letters. With none, only the dictionary is asked")))]
pub(super) struct CheckWords {
    /// What the player wrote
    #[arg(required = true, value_name = "WORD")]
    words: Vec<String>,
    #[command(flatten)]
    game: GameArguments,
    /// Print the CheckWordsResponse as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, clap::Args)]
#[command(
    after_help = "Each line is a player's number, a word, its status, its score and its path, with tabs between.

Examples:
  tilewalk check-round 'presents tip' 'tip tries' --letters 'lnto epro stie nesi' --cancel-shared-words
  tilewalk check-round tries:2-6-10-13-8 --letters 'lnto epro stie nesi'
  tilewalk check-round beholding,growly --board box --letters gwhoeirlnbyd"
)]
pub(super) struct CheckRound {
    /// One player's words in order, split by spaces or commas. cat:0-1-2 gives the cells that were traced,
    /// and :0-1-2 is the word that they spell
    #[arg(required = true, value_name = "PLAYER")]
    players: Vec<String>,
    #[command(flatten)]
    game: GameArguments,
    /// A word that is valid for several players scores for none
    #[arg(long)]
    cancel_shared_words: bool,
    /// Print the CheckRoundResponse as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    common: Common,
}

#[derive(Debug, clap::Args)]
struct GameArguments {
    /// The board's letters
    #[arg(long, short, allow_hyphen_values = true)]
    letters: Option<String>,
    /// Read the board from a file, or - for standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "letters")]
    file: Option<PathBuf>,
    #[command(flatten)]
    board: BoardArguments,
    /// The fewest letters in a word [default: the board's own]
    #[arg(long, value_name = "N")]
    min_length: Option<i32>,
    /// A word that only this dictionary has is valid too, and adds to no total or goal
    #[arg(long, value_name = "NAME|FILE")]
    bonus_dict: Option<String>,
}

impl GameArguments {
    /// Without quotes, the rows after a board's first become words, and the first may be a board by itself.
    fn warn_of_loose_rows(&self, words: &[String]) {
        let Some(first) = self.letters.as_deref().filter(|letters| text::is_word(letters)) else { return };
        let columns = first.chars().count();
        let rows = words.iter().rev().take_while(|word| word.chars().count() == columns).count();
        if columns > 1 && rows + 1 >= columns {
            style::warn(format_args!(
                "the board is only {}; if it has more rows, put them all in quotes",
                quote(first)
            ));
        }
    }

    fn bonus_dictionary(&self, setup: &mut Setup) -> Result<Option<proto::DictionaryRef>, Failure> {
        Ok(setup.pick_dictionary("--bonus-dict", self.bonus_dict.as_deref())?.map(dictionary_named))
    }

    /// `None` if none were given in either way.
    fn letters(&self, setup: &Setup) -> Result<Option<String>, Failure> {
        match (&self.file, &self.letters) {
            (Some(path), _) => Ok(Some(puzzle::read_text(path, &setup.settings.limits)?)),
            (_, Some(letters)) if letters.is_empty() => Err(Failure::bad_input("letters: there are none")),
            (_, letters) => Ok(letters.clone()),
        }
    }
}

impl CheckWords {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        self.game.warn_of_loose_rows(&self.words);
        let request = proto::CheckWordsRequest {
            board: self.game.board.resolve(&mut setup)?,
            letters: self.game.letters(&setup)?.unwrap_or_default(),
            words: self.words,
            min_length: self.game.min_length.unwrap_or(0),
            dictionary: setup.dictionary(),
            bonus_dictionary: self.game.bonus_dictionary(&mut setup)?,
            tiles: Vec::new(),
        };
        let response = Runner::new(setup)?.whole(&request)?;
        if self.json {
            return Ok(write_json(out, &response)?);
        }
        response.results.iter().try_for_each(|result| write_result(out, result))?;
        out.flush()?;
        style::say(format_args!("{FAINT}total {}{FAINT:#}", response.score));
        Ok(())
    }
}

impl CheckRound {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let mut setup = self.common.setup()?;
        self.game.warn_of_loose_rows(&self.players);
        let letters = self.game.letters(&setup)?;
        let players = self.players.iter().map(|written| Ok(proto::Player { plays: read_plays(written)? }));
        let request = proto::CheckRoundRequest {
            board: self.game.board.resolve(&mut setup)?,
            letters: letters.ok_or_else(|| Failure::bad_input("give the board with --letters or --file"))?,
            players: players.collect::<Result<_, Failure>>()?,
            min_length: self.game.min_length.unwrap_or(0),
            cancel_shared_words: self.cancel_shared_words,
            dictionary: setup.dictionary(),
            bonus_dictionary: self.game.bonus_dictionary(&mut setup)?,
            tiles: Vec::new(),
        };
        let response = Runner::new(setup)?.whole(&request)?;
        if self.json {
            return Ok(write_json(out, &response)?);
        }
        for (number, player) in (1..).zip(&response.players) {
            for result in &player.results {
                write!(out, "{number}\t")?;
                write_result(out, result)?;
            }
            out.flush()?;
            let goal = if player.goal_met { ", and the goal is met" } else { "" };
            style::say(format_args!("{FAINT}player {number}: total {}{goal}{FAINT:#}", player.score));
        }
        Ok(())
    }
}

/// One player's plays, split by spaces or commas.
pub(super) fn read_plays(written: &str) -> Result<Vec<proto::Play>, Failure> {
    let read_play = |play: &str| {
        let (word, path) = play.split_once(':').map_or((play, None), |(word, path)| (word, Some(path)));
        let cells: Result<_, _> = path.iter().flat_map(|path| path.split('-')).map(str::parse).collect();
        // Digits here are the rest of a path that was written with commas or spaces.
        let cells = cells.ok().filter(|_| word.parse::<u32>().is_err()).ok_or_else(|| {
            Failure::bad_input(format!(
                "{} is not a play; write a word, or a word and its cells as cat:0-1-2",
                quote(play)
            ))
        })?;
        Ok(proto::Play { word: word.to_owned(), cells })
    };
    let plays = written.split(|c| c == ',' || text::is_space(c)).filter(|play| !play.is_empty());
    plays.map(read_play).collect()
}

fn write_result(out: &mut impl Write, result: &proto::CheckedWord) -> io::Result<()> {
    let style = if result.status() == proto::WordStatus::Valid { GOOD } else { BAD };
    let (word, status) = (printable(&result.word), label("WordStatus", result.status().as_str_name()));
    let remark = match result {
        proto::CheckedWord { bonus: true, .. } => "\tbonus",
        proto::CheckedWord { lacks_required_cell: true, .. } => "\tlacks a required cell",
        _ => "",
    };
    writeln!(
        out,
        "{word}\t{style}{status}{style:#}\t{}\t{FAINT}{}{FAINT:#}{remark}",
        result.score,
        draw::path(&result.cells)
    )
}
