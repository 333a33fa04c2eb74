//! Where boards and dictionaries come from.

use std::path::{Path, PathBuf};

use super::directory::{self, Location, file_name};
use crate::loader::{Overrides, Role};

/// The two directories, and the dictionaries and the board that a host singles out.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sources {
    /// The directory of board files. It need not exist.
    pub boards: PathBuf,
    /// The directory of word lists and their settings. It need not exist.
    pub dicts: PathBuf,
    /// The dictionary of a request that names none.
    pub default_dictionary: Pick,
    /// Further dictionaries that a command names.
    pub other_dictionaries: Vec<Pick>,
    /// Replaces settings of all those.
    pub overrides: Overrides,
    /// Cuts the default dictionary, for every request.
    pub max_rank: Option<u32>,
    /// A board that a command names.
    pub board: Option<Pick>,
}

impl Sources {
    /// These directories, with the usual default dictionary.
    pub fn new(boards: PathBuf, dicts: PathBuf) -> Self {
        let default_dictionary = Pick::Name(crate::api::DEFAULT_DICTIONARY.to_owned());
        let (other_dictionaries, overrides, max_rank, board) = Default::default();
        Self { boards, dicts, default_dictionary, other_dictionaries, overrides, max_rank, board }
    }

    /// The dictionaries that are singled out.
    pub fn dictionaries(&self) -> impl Iterator<Item = &Pick> + Clone {
        self.other_dictionaries.iter().chain([&self.default_dictionary])
    }
}

/// A board or dictionary as a command line gives it.
#[derive(Clone, Debug)]
pub enum Pick {
    /// One that is built in, or in its directory.
    Name(String),
    /// A file anywhere, which replaces any of its name in the directory.
    File(PathBuf),
}

impl Pick {
    /// The name that it goes by.
    pub fn name(&self) -> String {
        let file_name = match self {
            Self::Name(name) => return name.clone(),
            Self::File(path) => file_name(path),
        };
        Role::of(&file_name).map_or(&*file_name, |(name, _)| name).to_owned()
    }

    /// The file under its name in the directory, which gets `extension` if it has none that counts.
    pub(super) fn extra_file(&self, extension: &str) -> Option<Location> {
        let Self::File(path) = self else { return None };
        let name = file_name(path);
        let name = if Role::of(&name).is_some() { name } else { format!("{name}.{extension}") };
        Some(Location { name, path: path.clone(), may_be_pipe: true })
    }

    /// The rest of this dictionary, where it lies beside this file: its settings, list or affixes.
    pub(super) fn companions(&self) -> Vec<Location> {
        let Self::File(path) = self else { return Vec::new() };
        let (own_name, own_role) =
            (self.name(), Role::of(&file_name(path)).map_or(Role::List, |(_, role)| role));
        files_beside(path, |name, role| name == own_name && role != own_role)
    }

    /// The files beside this one that go by other names.
    pub(super) fn neighbours(&self) -> Vec<Location> {
        let Self::File(path) = self else { return Vec::new() };
        let own_name = self.name();
        files_beside(path, |name, _| name != own_name)
    }
}

fn files_beside(path: &Path, is_wanted: impl Fn(&str, Role) -> bool) -> Vec<Location> {
    let mut files = directory::list(&path.with_file_name(".")).unwrap_or_default();
    files.retain(|file| Role::of(&file.name).is_some_and(|(name, role)| is_wanted(name, role)));
    files
}
