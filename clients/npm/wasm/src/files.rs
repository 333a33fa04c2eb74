//! The files that JavaScript has, of which a dictionary's are asked for only when it is used.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, Read};
use std::sync::Arc;
use std::sync::mpsc::{Receiver, Sender, channel};

use tilewalk::Limits;
use tilewalk::api::{CallError, Catalog, DEFAULT_DICTIONARY};
use tilewalk::loader::{Content, File, Loader, Role, Scope};

pub struct Files {
    loader: Loader,
    boards: Vec<File>,
    dictionaries: BTreeMap<String, File>,
    /// The dictionaries that have loaded, or failed to.
    used: Vec<String>,
    requests: (Sender<String>, Receiver<String>),
}

impl Default for Files {
    fn default() -> Self {
        let (boards, dictionaries, used) = Default::default();
        Self { loader: Loader::new(Limits::default()), boards, dictionaries, used, requests: channel() }
    }
}

impl Files {
    pub fn add_board(&mut self, name: &str, bytes: Vec<u8>) -> Result<(), CallError> {
        if !matches!(Role::of(name), Some((_, Role::Yaml))) {
            return Err(CallError::invalid(format!(
                "boards: {name:?} is not a file's name that ends in .yaml"
            )));
        }
        self.boards.push(File::from_bytes(name, bytes));
        Ok(())
    }

    /// A shipped list gives way to one of its name that was declared earlier.
    pub fn declare_dictionary(&mut self, name: &str, is_shipped: bool) -> Result<(), CallError> {
        let role = Role::of(name).ok_or_else(|| {
            CallError::invalid(format!(
                "dictionaries: {name:?} needs its file's extension, such as .txt or .csv"
            ))
        })?;
        if !is_shipped || self.dictionaries.keys().all(|other| Role::of(other) != Some(role)) {
            let absent = Absent { name: name.to_owned(), requests: self.requests.0.clone() };
            let file = File { content: Arc::new(absent), version: 0, ..File::from_bytes(name, []) };
            self.dictionaries.insert(name.to_owned(), file);
        }
        Ok(())
    }

    pub fn add_dictionary(&mut self, name: &str, bytes: Vec<u8>) {
        self.dictionaries.insert(name.to_owned(), File::from_bytes(name, bytes));
    }

    /// A catalog that has this dictionary too, or else the files that are needed first.
    pub fn load(&mut self, dictionary: Option<&str>) -> Result<Catalog, BTreeSet<String>> {
        let wanted = Vec::from_iter(self.used.iter().cloned().chain(dictionary.map(str::to_owned)));
        self.loader.set_files(self.boards.clone(), self.dictionaries.values().cloned());
        let loaded = self.loader.load(Scope::All, Scope::Only(&wanted));
        let needed = BTreeSet::from_iter(self.requests.1.try_iter());
        if !needed.is_empty() {
            return Err(needed);
        }
        self.used = wanted;
        Ok(Catalog::new(loaded, DEFAULT_DICTIONARY))
    }
}

/// A file that has yet to arrive. The loader's looking at it is the request for it.
#[derive(Debug)]
struct Absent {
    name: String,
    requests: Sender<String>,
}

impl Content for Absent {
    fn size(&self) -> u64 {
        0
    }

    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Err(io::ErrorKind::NotFound.into())
    }

    fn is_current(&self) -> bool {
        _ = self.requests.send(self.name.clone());
        false
    }
}
