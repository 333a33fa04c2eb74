//! Building, asking and storing dictionaries.

use std::collections::BTreeSet;

use tilewalk::{Dictionary, DictionaryBuilder, Game, Limits};

use crate::reference::Random;

/// Compiled by the first release from côte, côté, cote, año and κόσμος, folding all accents but ñ's.
const RELEASED: &[u8] = include_bytes!("../fixtures/words-v1.twd");

#[test]
fn it_holds_exactly_its_words_in_order() {
    let mut random = Random(1);
    for size in [1, 2, 26, 31, 32, 61, 62, 500, 3000] {
        let letters: Vec<char> = ('\u{4e00}'..).take(size).collect();
        let words: Vec<String> = (0..3000).map(|_| random.text(&letters, 1..=6)).collect();
        let (dictionary, set) = (Dictionary::from_words(&words).unwrap(), BTreeSet::from_iter(words));
        assert!(dictionary.words().eq(&set) && dictionary.len() == set.len());
        for probe in set.iter().cloned().chain((0..1000).map(|_| random.text(&letters, 1..=4))) {
            assert_eq!(dictionary.contains(&probe), set.contains(&probe));
            assert_eq!(
                dictionary.is_prefix(&probe),
                set.range(probe.clone()..).next().is_some_and(|word| word.starts_with(&probe))
            );
        }
    }
}

#[test]
fn the_version_depends_on_the_words_alone() {
    let version = |list: &str| Dictionary::from_reader(list.as_bytes()).unwrap().version();
    assert_eq!(version("cat\ndog\n"), version("# mine\r\nDOG\r\ncat\r\ndog"));
    assert_ne!(version("cat\ndog\n"), version("cat\ndogs\n"));
}

#[test]
fn a_greek_word_is_found_under_either_sigma_and_keeps_its_spelling() {
    let dictionary = Dictionary::from_words(["λόγος"]).unwrap();
    let solution = crate::solve_rectangle(&dictionary, "ΛΌΓ/ΑΣΟ");
    assert!(solution.get("λόγος").unwrap().spellings().eq(["λόγος"]));
}

#[test]
fn limits_are_stated() {
    let mut limits = Limits::default();
    (limits.word_letters, limits.dictionary_words) = (3, 2);
    let mut builder = DictionaryBuilder::new().with_limits(limits);
    assert_eq!(
        builder.insert("четыре").unwrap_err().to_string(),
        "\"четыре\" is past the limit of 3 letters in a word"
    );
    ["два", "one", "one"].into_iter().for_each(|word| builder.insert(word).unwrap());
    assert_eq!(builder.clone().build().unwrap().len(), 2);
    builder.insert("six").unwrap();
    assert_eq!(builder.build().unwrap_err().to_string(), "the list is past the limit of 2 words");
}

#[test]
fn a_file_of_the_first_format_opens_whole() {
    let dictionary = Dictionary::from_reader(RELEASED).unwrap();
    assert!(dictionary.words().eq(["año", "cote", "κοσμοσ"]));
    let solution = crate::solve_rectangle(&dictionary, "CÔ/TÉ");
    assert!(solution.get("cote").unwrap().spellings().eq(["cote", "côte", "côté"]));
}

/// Compiled from `c’hoar 3`, `ora 9` and `KAFÉ`, with `language: br`.
#[test]
fn a_file_of_the_second_format_opens_whole() {
    let dictionary = Dictionary::from_reader(&include_bytes!("../fixtures/words-v2.twd")[..]).unwrap();
    assert!(dictionary.words().eq(["c'hoar", "kafé", "ora"]) && dictionary.language() == Some("br"));
    assert_eq!(["C’HOAR", "kafé", "ora"].map(|word| dictionary.rank(word)), [Some(2), None, Some(1)]);
}

#[test]
fn a_cut_changed_or_newer_file_is_refused() {
    let refusal = |bytes: &[u8]| Dictionary::from_reader(bytes).unwrap_err().to_string();
    for at in 12..RELEASED.len() {
        assert!(refusal(&RELEASED[..at]).contains("damaged"), "cut at {at}");
        let mut changed = RELEASED.to_vec();
        changed[at] ^= 4;
        assert!(refusal(&changed).contains("damaged"), "changed at {at}");
    }
    assert!(refusal(&[RELEASED, b"x"].concat()).contains("damaged"));
    assert!(refusal(&[&RELEASED[..8], &[3], &RELEASED[9..]].concat()).contains("format version 3"));
}

/// A stray read need not crash, so CI also runs this under a memory checker.
#[test]
fn a_forged_file_with_a_right_checksum_is_refused_or_harmless() {
    let mut random = Random(2);
    let (mut refused, mut opened) = (0, 0);
    for _ in 0..4000 {
        let mut forged = RELEASED[..RELEASED.len() - 8].to_vec();
        for _ in 0..random.within(1..=4) {
            let at = random.within(12..=forged.len() - 1);
            forged[at] = [1, 2, 31, 128, 255][random.below(5)];
        }
        forged.extend(xxhash_rust::xxh3::xxh3_64(&forged).to_le_bytes());
        let Ok(dictionary) = Dictionary::from_reader(&forged[..]) else {
            refused += 1;
            continue;
        };
        opened += 1;
        let game = Game::any_rectangle(&dictionary);
        for letters in ["co/te", "c??/t?a"] {
            let (puzzle, mut solver) = (&game.puzzle(letters).unwrap(), game.solver());
            assert!(
                solver.totals(puzzle).is_ok()
                    && solver.solve(puzzle).unwrap().words().all(|found| !found.word().is_empty())
            );
        }
    }
    assert!(refused > 100 && opened > 100, "{refused} and {opened}");
}
