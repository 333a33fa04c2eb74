//! `tilewalk check`: every fault in a board, a word list or a dictionary's settings.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::options::{Common, Setup, show};
use super::style::{self, BAD, FAINT, GOOD, ODD, STRONG};
use super::{Failure, draw};
use crate::directories::Pick;
use crate::error::{count, printable};
use crate::loader::{Role, SETTINGS_KEYS, Scope};
use crate::service::open_file;
use crate::yaml::{self, Fault, Report};
use crate::{Board, Budget, Game, Survey, encoding};

#[derive(Debug, clap::Args)]
#[command(
    after_help = "The exit status is 1 if any file has a fault. Other files that one names are looked for beside it.

Example:
  tilewalk check boards/*.yaml dicts/french.txt"
)]
pub(super) struct Check {
    /// Board files, word lists, or dictionaries' settings
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    common: Common,
}

impl Check {
    pub fn run(self, out: &mut impl Write) -> Result<(), Failure> {
        let setup = self.common.setup()?;
        let mut all_sound = true;
        for path in &self.files {
            all_sound &= check(out, path, setup.clone())?;
            out.flush()?;
        }
        if all_sound { Ok(()) } else { Err(Failure::BadFile) }
    }
}

/// Returns whether the file is sound.
fn check(out: &mut impl Write, path: &Path, mut setup: Setup) -> Result<bool, Failure> {
    if path.is_dir() {
        style::error(format_args!("{} is a directory; name the files in it", show(path)));
        return Ok(false);
    }
    let file = Pick::File(path.to_owned());
    if Role::of(&path.to_string_lossy()).is_none_or(|(_, role)| role != Role::Yaml) {
        setup.sources.default_dictionary = file;
        return check_dictionary(out, path, &setup);
    }
    let text =
        match open_file(path).and_then(|(file, size)| yaml::read_text(file, size, &setup.settings.limits)) {
            Ok(text) => text,
            Err(error) => {
                style::error(error.within(show(path)));
                return Ok(false);
            }
        };
    if is_settings(&text) {
        setup.sources.default_dictionary = file;
        let report = Report { warnings: Vec::new(), ..setup.directories().loader.check_settings(&text) };
        let is_sound = tell(path, &text, report).is_some();
        return Ok(is_sound && check_dictionary(out, path, &setup)?);
    }
    let name = setup.sources.board.insert(file).name();
    let Some(board) = tell(path, &text, setup.directories().loader.check_board(&name, &text)) else {
        return Ok(false);
    };
    describe(out, path, &board)?;
    writeln!(out, "{FAINT}To see how it plays: tilewalk survey {}{FAINT:#}\n", show(path))?;
    out.flush()?;
    if let Some(warning) = warning_if_thin(&board, &setup) {
        style::warn(format_args!("{}: {warning}", show(path)));
    }
    Ok(true)
}

/// Rolls a small board a few times. It says nothing where that is slow or would tell nothing.
fn warning_if_thin(board: &Board, setup: &Setup) -> Option<String> {
    const MOST_CELLS: usize = 100;
    if board.cell_count() > MOST_CELLS || board.goal().is_some() {
        return None;
    }
    let name = [setup.sources.default_dictionary.name()];
    let catalog = setup.directories().load(Scope::Only(&[]), Scope::Only(&name)).ok()?;
    let dictionary = &catalog.dictionaries.get(&name[0]).ok()?.dictionary;
    let game = Game::new(board, dictionary).with_budget(&Budget::unlimited().with_steps(20_000_000));
    // Dice for another alphabet have no words in this dictionary, whatever the shape.
    if dictionary.is_empty() || game.dice_warning().ok()?.is_some() {
        return None;
    }
    Survey::of_word_counts(&game, 100).ok()?.warning()
}

/// Whether the first key that only one kind of file has is a dictionary's.
fn is_settings(text: &str) -> bool {
    let keys = encoding::numbered_lines(text)
        .filter_map(|(_, line)| Some(line.split_once(':')?.0.trim_matches(['{', ' ', '"', '\''])));
    let is_board_key = |key: &&str| crate::board::file::KEYS.contains(key);
    let mut telling = keys.filter(|key| is_board_key(key) != SETTINGS_KEYS.contains(key));
    telling.next().is_some_and(|key| !is_board_key(&key))
}

fn check_dictionary(out: &mut impl Write, path: &Path, setup: &Setup) -> Result<bool, Failure> {
    let catalog = setup
        .directories()
        .load(Scope::Only(&[]), Scope::Only(&[setup.sources.default_dictionary.name()]))?;
    catalog.dictionaries.warnings.iter().for_each(style::warn);
    catalog.dictionaries.errors.iter().for_each(style::error);
    match catalog.dictionaries.get(&catalog.default_dictionary) {
        _ if !catalog.dictionaries.errors.is_empty() => {}
        Err(error) => style::error(error.within(show(path))),
        Ok(named) => {
            let words = count(named.dictionary.len(), "word");
            writeln!(
                out,
                "{STRONG}{}{STRONG:#}: {GOOD}ok{GOOD:#}, {words}, version {}",
                show(path),
                named.version
            )?;
            return Ok(true);
        }
    }
    Ok(false)
}

/// Shows each fault as a compiler would.
fn tell<T>(path: &Path, text: &str, report: Report<T>) -> Option<T> {
    const SHOWN_CHARS: usize = 160;
    // A dictionary's settings may hold a key, so only a board's lines are repeated.
    let shown = if is_settings(text) { "" } else { text };
    let lines: Vec<&str> = encoding::numbered_lines(shown).map(|(_, line)| line).collect();
    let faults = report.faults.iter().map(|fault| (BAD, "error", fault));
    for (style, kind, Fault { line, column, message, hint }) in
        faults.chain(report.warnings.iter().map(|warning| (ODD, "warning", warning)))
    {
        style::say(format_args!(
            "{STRONG}{}:{}:{}:{STRONG:#} {style}{kind}:{style:#} {message}",
            show(path),
            line,
            column
        ));
        if let Some(line) = lines.get(line - 1).filter(|line| line.len() <= SHOWN_CHARS) {
            let before = printable(&line.chars().take(column - 1).collect::<String>());
            style::say(format_args!(
                "  {FAINT}|{FAINT:#} {}\n  {FAINT}|{FAINT:#} {}{style}^{style:#}",
                printable(line),
                style::padded("", style::widest([&before]))
            ));
        }
        style::say(format_args!("  hint: {hint}"));
    }
    report.value
}

fn describe(out: &mut impl Write, path: &Path, board: &Board) -> io::Result<()> {
    let (cells, edges, dice) = (board.cell_count(), board.edge_count(), board.rules().dice.set().len());
    let dice = match dice {
        _ if board.rules().dice.are_from_words() => "dice from the words".to_owned(),
        1 => "1 die".to_owned(),
        _ => format!("{dice} dice"),
    };
    writeln!(
        out,
        "{STRONG}{}{STRONG:#}: {GOOD}ok{GOOD:#}, {}, {}, {dice}\n",
        show(path),
        count(cells, "cell"),
        count(edges, "edge")
    )?;
    draw::board(out, board, &(0..cells).map(|cell| cell.to_string()).collect::<Vec<_>>())?;
    writeln!(out)
}
