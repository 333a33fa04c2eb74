//! Turns sets of files, which may name each other, into boards and dictionaries.
//!
//! The host supplies each [`File`], so the same code serves a directory and a web page.

mod background;
mod boards;
mod collection;
mod cycles;
mod dictionaries;
mod file;
mod headroom;
mod lists;
mod missing;
mod named;
mod settings;

use boards::Boards;
pub use collection::{Collection, Note};
use dictionaries::Dictionaries;
pub use file::{Content, File, Role};
use headroom::Headroom;
pub use named::{NamedDictionary, Remote};
use settings::ReadRemote;
pub use settings::{KEYS as SETTINGS_KEYS, Overrides};

use std::sync::Arc;

use crate::dictionary::shipped::Shipped;
use crate::yaml::Report;
use crate::{Board, Limits, Result, built_in};

/// Which of a kind to load. A command that needs one dictionary does not wait for the others.
#[derive(Clone, Copy, Debug)]
pub enum Scope<'a> {
    /// Every one.
    All,
    /// Those of these names, and whatever they refer to.
    Only(&'a [String]),
}

/// What one load gave.
#[derive(Clone, Debug)]
pub struct Loaded {
    /// The built-in boards, and those of the files.
    pub boards: Collection<Board>,
    /// The same for dictionaries.
    pub dictionaries: Collection<Arc<NamedDictionary>>,
}

/// Remembers what it has read, so that loading again reads only what has changed. A file that
/// breaks keeps its last good version.
///
/// ```
/// use tilewalk::loader::{File, Loader, Scope};
///
/// let mut loader = Loader::new(Default::default());
/// let list = |name: &str, text: &str| File::from_bytes(name, text.as_bytes());
/// loader.set_files([], [list("pets.txt", "cat\ndog"), list("pets.yaml", "exclude: rude"), list("rude.txt", "dog")]);
/// let loaded = loader.load(Scope::All, Scope::All);
/// assert!(loaded.dictionaries.get("pets")?.dictionary.words().eq(["cat"]));
/// # Ok::<(), tilewalk::Error>(())
/// ```
pub struct Loader {
    boards: Boards,
    dictionaries: Dictionaries,
    headroom: Headroom,
}

impl Loader {
    /// A loader with the built-in boards and block lists, and no other word list.
    pub fn new(limits: Limits) -> Self {
        let headroom = Headroom { limits, memory_limit: None, is_serving: false };
        Self { boards: Boards::new(limits), dictionaries: Dictionaries::new(headroom), headroom }
    }

    /// Adds the built-in word lists. A program that never calls this does not carry the large ones.
    pub fn add_built_in_lists(&mut self) {
        self.dictionaries.shipped = Shipped::all().collect();
    }

    /// Lets settings have a `remote`, which is otherwise a fault.
    #[allow(dead_code, reason = "only the program can ask a remote dictionary")]
    pub(crate) fn allow_remotes(&mut self, read: ReadRemote) {
        self.dictionaries.read_remote = read;
    }

    /// Replaces some settings of the dictionary of this name.
    pub fn override_settings(&mut self, name: String, overrides: Overrides) {
        self.dictionaries.overrides.insert(name, overrides);
    }

    /// Refuses a file whose loading would take the process past this many bytes.
    pub fn limit_memory(&mut self, bytes: Option<usize>) {
        self.headroom.memory_limit = bytes;
    }

    /// From here on, a load leaves calls their memory, and leaves large files to other threads.
    pub fn start_serving(&mut self) {
        self.headroom.is_serving = true;
        self.boards.background.is_enabled = true;
        self.dictionaries.background.is_enabled = true;
    }

    /// Whether a large file is ready to be served, or to be started on.
    pub fn has_news(&self) -> bool {
        self.boards.background.has_news() || self.dictionaries.background.has_news()
    }

    /// Gives the files as they now stand. One whose name has no [`Role`] is passed over.
    pub fn set_files(
        &mut self,
        boards: impl IntoIterator<Item = File>,
        dictionaries: impl IntoIterator<Item = File>,
    ) {
        self.boards.set_files(&Vec::from_iter(boards));
        self.dictionaries.set_files(&Vec::from_iter(dictionaries));
    }

    /// Brings the boards and the dictionaries in scope up to date.
    pub fn load(&mut self, boards: Scope, dictionaries: Scope) -> Loaded {
        self.dictionaries.begin(self.headroom);
        self.boards.begin(self.headroom.limits(self.dictionaries.held_bytes()));
        // First, so that a board which the default one names cannot lead back to it.
        drop(self.boards.get(built_in::DEFAULT_BOARD));
        let is_wanted = |scope, name: &str| match scope {
            Scope::All => true,
            Scope::Only(names) => names.iter().any(|wanted| wanted == name),
        };
        let boards = Vec::from_iter(self.boards.names().into_iter().map(|name| {
            let is_wanted = is_wanted(boards, &name) || name == built_in::DEFAULT_BOARD;
            let board = is_wanted.then(|| self.boards.get(&name));
            (name, board)
        }));
        let dictionaries = Vec::from_iter(self.dictionaries.names().into_iter().map(|name| {
            let dictionary = is_wanted(dictionaries, &name).then(|| self.dictionaries.get(&name));
            (name, dictionary)
        }));
        Loaded {
            boards: Collection::new("board", boards, self.boards.notes()),
            dictionaries: Collection::new("dictionary", dictionaries, self.dictionaries.notes()),
        }
    }

    /// Everything that is wrong or odd in a text, were it the file of the board of this name.
    pub fn check_board(&mut self, name: &str, text: &str) -> Report<Board> {
        self.boards.begin(self.headroom.limits(0));
        self.boards.check(name, text)
    }

    /// Everything that is wrong or odd in a dictionary's settings, without loading the dictionaries
    /// that they name.
    pub fn check_settings(&mut self, text: &str) -> Report<()> {
        self.dictionaries.begin(self.headroom);
        let Report { value, faults, warnings } =
            settings::read(text, self.dictionaries.read_remote, |name| self.dictionaries.check_name(name));
        Report { value: value.map(drop), faults, warnings }
    }

    /// Looks for a dictionary without loading it.
    ///
    /// # Errors
    /// If there is none of that name.
    pub fn check_dictionary_name(&mut self, name: &str) -> Result<()> {
        self.dictionaries.begin(self.headroom);
        self.dictionaries.check_name(name)
    }
}
