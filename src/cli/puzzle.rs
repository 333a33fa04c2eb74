//! The arguments that give a board and its letters.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::options::{Setup, show};
use super::style;
use crate::api::{board_named, proto};
use crate::error::{ensure, quote};
use crate::parts::Tile;
use crate::service::open_file;
use crate::{Error, Limits, Result, encoding, text};

#[derive(Debug, clap::Args)]
pub(super) struct BoardArguments {
    /// A board's name or file, ROWSxCOLUMNS, or both, as in word-search:15x17
    #[arg(long, short, value_name = "NAME")]
    board: Option<String>,
    /// Short for --board NxN
    #[arg(long, value_name = "N", conflicts_with = "board")]
    size: Option<u32>,
}

impl BoardArguments {
    pub fn resolve(&self, setup: &mut Setup) -> Result<Option<proto::BoardRef>> {
        let name = self.board.clone().or(self.size.map(|side| format!("{side}x{side}")));
        Ok(setup.pick_board(name.as_deref())?.map(board_named))
    }
}

#[derive(Debug, clap::Args)]
pub(super) struct LetterArguments {
    /// The board, as in: lnto epro stie nesi
    letters: Vec<String>,
    /// Read the board from a file, or - for standard input
    #[arg(long, short, value_name = "FILE", conflicts_with = "letters")]
    file: Option<PathBuf>,
}

/// Puts brackets round each last tile, such as `-ing`, which would otherwise be read as options.
pub(super) fn shield_last_tiles(mut arguments: Vec<OsString>) -> Vec<OsString> {
    let is_last_tile = |text: &&str| {
        text.starts_with('-')
            && !["-b", "-f", "-h"].contains(text)
            && Tile::parse_face(text, &Limits::DEFAULT).is_ok()
    };
    if let [_, command, rest @ ..] = &mut arguments[..]
        && ["solve", "paths", "solutions", "best"].iter().any(|name| command == name)
        && rest.len() > 1
    {
        // In `ant- -ero` the dashes may be holes. A space shields too, and leaves the reader that doubt.
        let is_dashed = |text: &&str| text.contains('-') && Tile::parse_face(text, &Limits::DEFAULT).is_ok();
        let may_be_rows = rest
            .iter()
            .filter_map(|text| text.to_str())
            .filter(is_dashed)
            .filter(|text| text.len() > 2)
            .count()
            > 1;
        for argument in rest {
            if let Some(tile) = argument.to_str().filter(is_last_tile) {
                *argument = if may_be_rows { format!(" {tile}") } else { format!("[{tile}]") }.into();
            }
        }
    }
    arguments
}

impl LetterArguments {
    pub fn require(&self, limits: &Limits) -> Result<String> {
        self.read(limits)?.ok_or_else(|| Error::invalid("give the board's letters, or --file"))
    }

    /// `None` if no letters were given in either way.
    pub fn read(&self, limits: &Limits) -> Result<Option<String>> {
        if let [only] = &self.letters[..]
            && Path::new(only).extension().is_some()
            && Path::new(only).is_file()
        {
            style::warn(format_args!("{} is taken as letters; to read that file, use --file", quote(only)));
        }
        match &self.file {
            Some(path) => read_text(path, limits).map(Some),
            None => Ok((!self.letters.is_empty()).then(|| self.letters.join(" "))),
        }
    }
}

/// A file's text, or standard input's for `-`.
pub(super) fn read_text(path: &Path, limits: &Limits) -> Result<String> {
    let text = if path == "-" {
        encoding::read_text(std::io::stdin(), 0, limits)
    } else {
        open_file(path).and_then(|(file, size)| encoding::read_text(file, size, limits))
    };
    let text = text.map_err(|error| error.within(show(path)))?;
    ensure!(!text::trim(&text).is_empty(), "{}: there are no letters in it", show(path));
    Ok(text)
}
