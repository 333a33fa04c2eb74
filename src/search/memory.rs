//! The older names that `api` still calls.

#![allow(missing_docs)]

pub(crate) use super::Outline;
use crate::{Dictionary, Footprint};

impl Outline<'_> {
    pub(crate) fn to_solve(&self, dictionary: &Dictionary, threads: usize) -> usize {
        self.clone().with_dictionary(dictionary).with_threads(threads).footprint()
    }

    pub(crate) fn to_count_cell_uses(&self, dictionary: &Dictionary) -> usize {
        let search = self.clone().with_dictionary(dictionary);
        search.clone().with_cell_uses(true).footprint() - search.footprint()
    }
}
