//! The command line. Results go to standard output, and all else to standard error.

mod best;
mod board_file;
mod boggleable;
mod check;
mod dice;
mod draw;
mod files;
mod generate;
mod judge;
mod limits;
mod logging;
mod options;
mod puzzle;
mod runner;
mod score;
mod serve;
mod server_options;
mod solutions;
mod solve;
mod style;
mod survey;
mod values;

use std::fmt::Display;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use crate::service::StartError;

/// Finds words on letter boards of any shape.
#[derive(Debug, Parser)]
#[command(
    name = "tilewalk",
    version,
    max_term_width = 100,
    after_help = "Examples:
  tilewalk solve lnto epro stie nesi       list the words on a board
  tilewalk solve --board hexagon           roll the dice, then list the words
  tilewalk generate --include winter,snow  build a board around some words
  tilewalk serve                           then open http://127.0.0.1:50051/"
)]
enum Command {
    /// Run the service: gRPC, JSON, MCP and the game page, on one port
    Serve(Box<serve::Serve>),
    /// List every word on a board. With no letters, roll the dice first
    Solve(solve::Solve),
    /// List every path that spells a word
    Paths(solve::Paths),
    /// List the chains or covers that meet a board's goal
    Solutions(solutions::Solutions),
    /// List the words that score most, where tiles may be swapped for any letter
    Best(best::Best),
    /// Say whether any roll of the dice can spell each word
    Boggleable(boggleable::Boggleable),
    /// Judge a player's words
    CheckWords(judge::CheckWords),
    /// Judge what several players played on one board
    CheckRound(judge::CheckRound),
    /// Total the words of many boards
    Score(score::Score),
    /// Make a board to order
    Generate(generate::Generate),
    /// Print the dice that a board rolls with a dictionary, as YAML
    Dice(dice::DiceCommand),
    /// List the boards
    Boards(files::Listing),
    /// List the dictionaries
    Dicts(files::Listing),
    /// Report every fault in board files, word lists and their settings
    Check(check::Check),
    /// Roll a board many times, and show how well it plays
    Survey(survey::SurveyCommand),
    /// Index a word list into a file that loads faster
    Compile(files::Compile),
    /// Serve the Model Context Protocol on standard input and output
    Mcp(serve::Mcp),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(tilewalk completions bash)")]
    Completions {
        /// The shell to write for
        shell: clap_complete::Shell,
    },
}

/// Why a command failed.
#[derive(Debug)]
enum Failure {
    /// Each thing that is wrong.
    BadInput(Vec<String>),
    /// `check` found faults, and has reported them.
    BadFile,
    System(io::Error),
}

impl Failure {
    pub fn bad_input(message: impl Display) -> Self {
        Self::BadInput(vec![message.to_string()])
    }

    pub fn system(cause: impl std::error::Error + Send + Sync + 'static) -> Self {
        Self::System(io::Error::other(cause))
    }
}

impl From<crate::Error> for Failure {
    fn from(error: crate::Error) -> Self {
        Self::bad_input(error)
    }
}

impl From<StartError> for Failure {
    fn from(error: StartError) -> Self {
        match error {
            StartError::Option(error) => error.into(),
            StartError::System(cause) => cause.into(),
        }
    }
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::System(cause)
    }
}

/// Runs the command in the process's arguments.
pub fn main() -> ExitCode {
    let command = Command::parse_from(puzzle::shield_last_tiles(std::env::args_os().collect()));
    let mut out = style::stdout();
    let outcome = command.run(&mut out);
    let flushed = out.flush();
    match outcome.and_then(|()| Ok(flushed?)) {
        Ok(()) => ExitCode::SUCCESS,
        // The reader has all that it wants, as with `| head`.
        Err(Failure::System(cause)) if cause.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
        Err(Failure::System(cause)) => {
            style::error(cause);
            ExitCode::FAILURE
        }
        Err(Failure::BadFile) => ExitCode::FAILURE,
        Err(Failure::BadInput(faults)) => {
            faults.iter().for_each(style::error);
            ExitCode::from(2)
        }
    }
}

impl Command {
    fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        match self {
            Self::Serve(command) => command.run(),
            Self::Solve(command) => command.run(out),
            Self::Paths(command) => command.run(out),
            Self::Boggleable(command) => command.run(out),
            Self::CheckWords(command) => command.run(out),
            Self::CheckRound(command) => command.run(out),
            Self::Solutions(command) => command.run(out),
            Self::Best(command) => command.run(out),
            Self::Survey(command) => command.run(out),
            Self::Score(command) => command.run(out),
            Self::Generate(command) => command.run(out),
            Self::Dice(command) => command.run(out),
            Self::Boards(command) => command.boards(out),
            Self::Dicts(command) => command.dictionaries(out),
            Self::Check(command) => command.run(out),
            Self::Compile(command) => command.run(),
            Self::Mcp(command) => command.run(),
            Self::Completions { shell } => {
                // Into memory first, because the generator panics on a closed pipe.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Self::command(), "tilewalk", &mut script);
                Ok(out.write_all(&script)?)
            }
        }
    }
}

fn write_json(out: &mut impl Write, message: &impl serde::Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, message)?;
    writeln!(out)
}
