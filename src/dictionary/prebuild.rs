//! Indexes the shipped word lists for `shipped.rs`. This file is part of the build script.
//!
//! It builds them with the library's own files, which must therefore use nothing else of the crate
//! but `bits`.

#![allow(dead_code, reason = "the build script only builds an index, and never searches one")]

#[path = "alphabet.rs"]
mod alphabet;
#[path = "index.rs"]
mod index;
#[path = "ranks.rs"]
mod ranks;
#[path = "strings.rs"]
mod strings;
#[path = "trie.rs"]
mod trie;

use std::convert::Infallible;
use std::path::{Path, PathBuf};
use std::{env, fs};

use index::{Index, Spellings};
use strings::Strings;

use crate::Outcome;

/// The source of the tables `WORD_LISTS` and `BLOCK_LISTS`. The arrays that they include are
/// written to `out`.
pub fn index_lists(lists: &[PathBuf], out: &Path) -> Outcome<String> {
    let (mut word_lists, mut block_lists) = (Vec::new(), Vec::new());
    for path in lists {
        let name = path.file_stem().unwrap_or_default().to_string_lossy();
        let list = fs::read_to_string(path)?;
        let (table, content) = match name.rsplit_once('-') {
            Some((language, "offensive" | "slurs")) => (&mut block_lists, as_text(path, language)),
            _ => (&mut word_lists, indexed(path, &name, &list, out)?),
        };
        let file_hash = xxhash_rust::xxh3::xxh3_128(list.as_bytes());
        table.push(format!(
            "Shipped {{ name: {name:?}, file_hash: {file_hash}, content: {content}, opened: OnceLock::new() }}"
        ));
    }
    let table =
        |name, rows: Vec<_>| format!("static {name}: [Shipped; {}] = [{}];\n", rows.len(), rows.join(",\n"));
    Ok(table("WORD_LISTS", word_lists) + &table("BLOCK_LISTS", block_lists))
}

/// `de-offensive` is in the language `de`. The English lists need no letter rules.
fn as_text(path: &Path, language: &str) -> String {
    let words = format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))");
    format!(
        "ShippedWords::Text {{ words: {words}, language: {:?} }}",
        (language != "english").then_some(language)
    )
}

/// The script runs again for a change to any embedded file, and indexing takes it seconds. So an
/// index is kept until its list or the script changes.
fn indexed(path: &Path, name: &str, list: &str, out: &Path) -> Outcome<String> {
    let modified = |path: &Path| fs::metadata(path)?.modified();
    let kept = out.join(format!("{name}.rs"));
    let inputs = modified(path)?.max(modified(&env::current_exe()?)?);
    if !modified(&kept).is_ok_and(|written| written > inputs) {
        fs::write(&kept, index_list(name, list, out)?)?;
    }
    Ok(fs::read_to_string(kept)?)
}

/// A large list has a lower-case word on each line, in order, and perhaps a space and a count.
fn index_list(name: &str, list: &str, out: &Path) -> Outcome<String> {
    let mut entries = Vec::new();
    for line in list.lines().filter(|line| !line.is_empty()) {
        let (word, count) = line.split_once(' ').map_or((line, None), |(word, count)| (word, Some(count)));
        if word.is_empty() || !word.bytes().all(|byte| byte.is_ascii_lowercase()) {
            return Err(format!("{name}: {word:?} is not a word in lower case").into());
        }
        entries.push((word, count.map_or(Ok(ranks::NO_COUNT), str::parse)?));
    }
    entries.sort_by_key(|&(word, _)| word);
    entries.dedup_by_key(|&mut (word, _)| word);
    let mut words = Strings::default();
    entries.iter().for_each(|(word, _)| words.push(word));
    let ranks = ranks::from_counts(&Vec::from_iter(entries.iter().map(|&(_, count)| count)));
    let Ok(index) = Index::build(words, Spellings::default(), |_| Ok::<(), Infallible>(()));

    fs::write(out.join(format!("{name}.words")), index.words.text())?;
    let is_big_endian = env::var("CARGO_CFG_TARGET_ENDIAN")? == "big";
    let encode = if is_big_endian { u32::to_be_bytes } else { u32::to_le_bytes };
    let nodes = bytemuck::cast_slice(index.trie.nodes());
    let arrays = [
        ("bounds", index.words.bounds()),
        ("nodes", nodes),
        ("word_ids", index.trie.word_ids()),
        ("ranks", &ranks),
    ];
    let path = |part: &str| format!("concat!(env!(\"OUT_DIR\"), \"/{name}.{part}\")");
    let mut fields = format!("words: include_str!({})", path("words"));
    for (part, numbers) in arrays {
        fs::write(
            out.join(format!("{name}.{part}")),
            Vec::from_iter(numbers.iter().flat_map(|&n| encode(n))),
        )?;
        fields += &format!(", {part}: &Aligned(*include_bytes!({}))", path(part));
    }
    let (letters, longest_bytes, hash) = (index.alphabet.letters(), index.longest_bytes, index.hash);
    Ok(format!(
        "ShippedWords::Indexed(Prebuilt {{ {fields}, letters: &{letters:?}, longest_bytes: {longest_bytes}, hash: {hash} }})"
    ))
}
