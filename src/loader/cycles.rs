//! Makes one load of files that name each other visit each once, and finds their cycles.

use std::collections::BTreeSet;

use crate::error::{ensure, printable};
use crate::{Error, Result};

#[derive(Debug, Default)]
pub(super) struct CycleGuard {
    visited: BTreeSet<String>,
    open: Vec<String>,
    cycles: Vec<(Vec<String>, Error)>,
}

impl CycleGuard {
    const MAX_DEPTH: usize = 32;

    /// A guard for a load that is in the middle of loading `name`.
    pub fn inside(name: &str) -> Self {
        Self { visited: [name.to_owned()].into(), open: vec![name.to_owned()], cycles: Vec::new() }
    }

    /// Returns true on the first visit, which must then end with [`Self::leave`].
    pub fn enter(&mut self, name: &str) -> Result<bool> {
        if let Some(start) = self.open.iter().position(|open| open == name) {
            let members = self.open[start..].to_vec();
            let names: Vec<String> =
                members.iter().map(String::as_str).chain([name]).map(printable).collect();
            self.cycles
                .push((members, Error::invalid(format!("these files form a cycle: {}", names.join(" -> ")))));
        }
        self.refuse_cycle(name)?;
        ensure!(
            self.open.len() < Self::MAX_DEPTH,
            "files name each other past the limit of {} in a chain",
            Self::MAX_DEPTH
        );
        let is_first = self.visited.insert(name.to_owned());
        self.open.extend(is_first.then(|| name.to_owned()));
        Ok(is_first)
    }

    pub fn leave(&mut self) -> Result<()> {
        self.open.pop().map_or(Ok(()), |name| self.refuse_cycle(&name))
    }

    /// No member of a cycle may use another, not even its last good version, so all of them fail.
    fn refuse_cycle(&self, name: &str) -> Result<()> {
        let has = |members: &[String], wanted: &str| members.iter().any(|member| member == wanted);
        let shared = self.open.last().and_then(|user| {
            self.cycles.iter().find(|(members, _)| has(members, user) && has(members, name))
        });
        shared.map_or(Ok(()), |(_, error)| Err(error.clone()))
    }

    pub fn is_open(&self, name: &str) -> bool {
        self.open.iter().any(|open| open == name)
    }
}
