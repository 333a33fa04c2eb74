//! The forms of one stem.
//!
//! As in Hunspell, a word takes at most two suffixes and one prefix, or the reverse. An affix is
//! allowed by a flag of the stem, or by a flag that another of the word's affixes carries.

use std::collections::BTreeSet;

use super::affixes::{Affix, Affixes, Flag, Side};
use crate::Result;
use crate::error::ensure;

pub(super) struct Forms<'a> {
    affixes: &'a Affixes,
    /// The side that takes one affix, which is put on last.
    single_side: Side,
    /// The affixes of that side that carry flags, and so may allow an affix that the stem does not.
    enablers: Vec<&'a Affix>,
    /// Rules that never apply make no words, so the limit on words alone would not bound the work.
    steps_left: usize,
}

/// Takes each form.
type Sink<'s> = dyn FnMut(&str) -> Result<()> + 's;

impl<'a> Forms<'a> {
    pub fn new(affixes: &'a Affixes, steps: usize) -> Self {
        let single_side = if affixes.double_side == Side::Suffix { Side::Prefix } else { Side::Suffix };
        let mut enablers = affixes.all(single_side);
        enablers.retain(|affix| affix.crosses && !affix.continuation.is_empty());
        Self { affixes, single_side, enablers, steps_left: steps }
    }

    pub fn of(&mut self, stem: &str, flags: &[Flag], sink: &mut Sink) -> Result<()> {
        let side = self.affixes.double_side;
        self.finish(stem, flags, &[], sink)?;
        let mut firsts = BTreeSet::from_iter(flags.iter().copied());
        self.spend(self.enablers.len())?;
        for index in 0..self.enablers.len() {
            let enabler = self.enablers[index];
            if has(flags, enabler.flag) {
                self.spend(4 * enabler.continuation.len())?;
                firsts.extend(enabler.continuation.iter());
            }
        }
        self.spend(firsts.len())?;
        for first in firsts.into_iter().flat_map(|flag| self.affixes.class(side, flag)) {
            let Some(form) = self.apply(first, stem)? else { continue };
            self.finish(&form, flags, &[first], sink)?;
            for second in first.continuation.iter().flat_map(|&flag| self.affixes.class(side, flag)) {
                let Some(form) = self.apply(second, &form)? else { continue };
                self.finish(&form, flags, &[first, second], sink)?;
            }
        }
        Ok(())
    }

    /// Gives `form`, which has the `inner` affixes, alone and with each affix of the other side.
    fn finish(&mut self, form: &str, stem_flags: &[Flag], inner: &[&Affix], sink: &mut Sink) -> Result<()> {
        let carried: usize = inner.iter().map(|affix| affix.continuation.len()).sum();
        self.spend(stem_flags.len() + carried + form.len() / 16)?;
        if self.is_word(stem_flags, inner, None) {
            sink(form)?;
        }
        if !inner.iter().all(|affix| affix.crosses) {
            return Ok(());
        }
        let carried =
            inner.iter().flat_map(|affix| affix.continuation.iter()).filter(|&&flag| !has(stem_flags, flag));
        let (affixes, side) = (self.affixes, self.single_side);
        for outer in stem_flags.iter().chain(carried).flat_map(|&flag| affixes.class(side, flag)) {
            if let Some(form) = self.apply(outer, form)?
                && (outer.crosses || inner.is_empty())
                && self.is_word(stem_flags, inner, Some(outer))
            {
                sink(&form)?;
            }
        }
        Ok(())
    }

    /// Whether a stem with these affixes stands as a word by itself.
    fn is_word(&self, stem_flags: &[Flag], inner: &[&Affix], outer: Option<&Affix>) -> bool {
        let Affixes { needs_affix, only_in_compound, circumfix, .. } = *self.affixes;
        let all = || inner.iter().copied().chain(outer);
        let is_allowed = inner.first().is_none_or(|first| {
            has(stem_flags, first.flag) || outer.is_some_and(|outer| has(&outer.continuation, first.flag))
        });
        let is_complete = match all().next() {
            None => !has(stem_flags, needs_affix),
            Some(_) => all().any(|affix| !has(&affix.continuation, needs_affix)),
        };
        let is_for_compounds = has(stem_flags, only_in_compound)
            || all().any(|affix| has(&affix.continuation, only_in_compound));
        let is_paired = inner.iter().any(|affix| has(&affix.continuation, circumfix))
            == outer.is_some_and(|outer| has(&outer.continuation, circumfix));
        is_allowed && is_complete && !is_for_compounds && is_paired
    }

    fn apply(&mut self, affix: &Affix, word: &str) -> Result<Option<String>> {
        /// Making a form costs more than trying an affix.
        const FORM_STEPS: usize = 16;
        let form = self.affixes.apply(affix, word);
        self.spend(affix.steps + form.as_ref().map_or(0, |form| FORM_STEPS + form.len() / 4))?;
        Ok(form)
    }

    fn spend(&mut self, steps: usize) -> Result<()> {
        ensure!(steps <= self.steps_left, "its affixes take more work than the limit on words allows");
        self.steps_left -= steps;
        Ok(())
    }
}

/// Whether `flags`, which are in order, include `flag`.
pub(super) fn has(flags: &[Flag], flag: impl Into<Option<Flag>>) -> bool {
    flag.into().is_some_and(|flag| flags.binary_search(&flag).is_ok())
}
