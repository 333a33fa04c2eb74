//! A Hunspell dictionary: the stems in `NAME.dic`, with every form that `NAME.aff` gives them.
//! Compounds are left out, since they have no end.
//!
//! No crate does this job. `spellbook` only checks words, `zspell` holds all forms at once with no
//! bound, and `runmunch` ignores the flags that rule forms out.

mod affixes;
mod forms;

use std::borrow::Cow;

use affixes::{Affixes, Flags, numbered_lines};
use foldhash::HashSet;
use forms::{Forms, has};

use super::{Collector, Options};
use crate::dictionary::ranks::NO_COUNT;
use crate::error::ensure;
use crate::language::Folding;
use crate::language::settings::capitalizes_nouns;
use crate::{Result, text};

/// How many affixes may be tried for each word that the limit allows.
const STEPS_PER_WORD: usize = 200;
/// How many letters there may be for each word that the limit allows. The index grows with them.
const LETTERS_PER_WORD: usize = 20;
/// The most bytes that a byte of rules takes once it is read.
const RULE_BYTES: usize = 64;

pub(super) fn read(dic: &[u8], aff: &[u8], options: &Options, words: &mut Collector) -> Result<()> {
    let most = (words.limits().file_bytes / RULE_BYTES).max(1 << 20);
    ensure!(aff.len() <= most, "the .aff file is past the limit of {most} bytes");
    words.hold(aff.len() * RULE_BYTES)?;
    for (file, bytes) in [(".dic", dic), (".aff", aff)] {
        ensure!(
            !bytes.contains(&0),
            "the {file} file has NUL bytes, and Hunspell's files are never UTF-16; save it as UTF-8"
        );
    }
    ensure!(
        !aff.trim_ascii().is_empty() || !dic.contains(&b'/'),
        "it has Hunspell's flags, and the .aff file beside it is empty"
    );
    let mut affixes = Affixes::read(aff, options, &words.limits())
        .map_err(|error| error.within("in the .aff file beside it"))?;
    affixes.keep_playable(|c| may_be_in_a_word(c, words.folding()));
    let language = words.folding().language().and_then(|language| language.tag.as_deref());
    let keeps_nouns = language.or(affixes.language.as_deref()).is_some_and(capitalizes_nouns);
    words.skip_names(options, keeps_nouns);
    if affixes.has_compounds {
        words.warnings.push(
            "this language joins words into compounds, which are not made, so many ordinary words are missing; \
             use a plain list, such as Debian's wngerman, wdutch or wswedish"
                .to_owned(),
        );
    }
    read_forms(dic, &affixes, words)
}

fn may_be_in_a_word(c: char, folding: &Folding) -> bool {
    text::is_letter(c)
        || folding.language().is_some_and(|language| {
            language.play_as.contains_key(&c) || language.tiles.iter().any(|tile| tile.contains(c))
        })
}

fn read_forms(dic: &[u8], affixes: &Affixes, words: &mut Collector) -> Result<()> {
    let limits = words.limits();
    let most_words = limits.dictionary_words.max(1 << 10);
    let mut forms = Forms::new(affixes, most_words.saturating_mul(STEPS_PER_WORD));
    let (mut letters, most_letters) = (0, most_words.saturating_mul(LETTERS_PER_WORD));
    let mut count_letters = |more: usize| {
        letters += more;
        ensure!(
            letters <= most_letters,
            "with its affixes, the list is past the limit of {most_letters} letters"
        );
        Ok(())
    };

    let mut forbidden = HashSet::<String>::default();
    for entry in entries(dic, affixes).take_while(|_| affixes.forbidden.is_some()) {
        let Entry { stem, flags, .. } = entry?;
        if has(&flags, affixes.forbidden) {
            forms.of(&stem, &flags, &mut |form| {
                let bytes = 64 + form.len();
                forbidden.insert(form.to_owned());
                count_letters(bytes).and(words.hold(2 * bytes))
            })?;
        }
    }
    for entry in entries(dic, affixes) {
        let Entry { line, stem, flags } = entry?;
        if has(&flags, affixes.forbidden) {
            continue;
        }
        let (mut has_forms, mut has_words) = (false, false);
        forms.of(&stem, &flags, &mut |form| {
            if forbidden.contains(form) {
                return Ok(());
            }
            let form = affixes.converted(form);
            let is_word = words.take(line, &form, NO_COUNT)?;
            (has_forms, has_words) = (true, has_words || is_word);
            count_letters(if is_word { form.chars().count() } else { 0 })
        })?;
        if has_forms && !has_words {
            words.skip(line, &stem);
        }
    }
    Ok(())
}

struct Entry<'a> {
    line: usize,
    stem: Cow<'a, str>,
    flags: Flags,
}

/// A line is `stem/flags`, and then perhaps notes on its grammar. The first gives their number.
fn entries<'a>(dic: &'a [u8], affixes: &'a Affixes) -> impl Iterator<Item = Result<Entry<'a>>> {
    let mut lines =
        numbered_lines(dic).filter(|(_, line)| !matches!(line, [] | [b'#' | b'/' | b'\t', ..])).peekable();
    lines.next_if(|(_, line)| line.trim_ascii().first().is_some_and(u8::is_ascii_digit));
    lines.map(|(number, line)| {
        let is_note = |rest: &[u8]| matches!(rest, [b'\t', ..] | [b' ', _, _, b':', ..] | [b' ', b'#', ..]);
        let line =
            line[..(0..line.len()).find(|&at| is_note(&line[at..])).unwrap_or(line.len())].trim_ascii();
        let slash = (1..line.len()).find(|&at| line[at] == b'/' && line[at - 1] != b'\\');
        let (stem, flags) = slash.map_or((line, &[][..]), |slash| (&line[..slash], &line[slash + 1..]));
        let flags = flags.split(u8::is_ascii_whitespace).next().unwrap_or_default();
        let stem =
            affixes.text(stem.trim_ascii()).map_err(|error| error.within(format_args!("line {number}")))?;
        Ok(Entry { line: number, stem, flags: affixes.flags(flags) })
    })
}
