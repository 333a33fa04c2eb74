//! Ranks from a list's counts.

use tilewalk::{Dictionary, DictionaryBuilder, ErrorKind};

fn read(list: &str) -> Dictionary {
    Dictionary::from_reader(list.as_bytes()).unwrap()
}

#[test]
fn counts_give_the_same_ranks_however_they_are_written() {
    let lists = [
        "eel 12000\ncot 950\ndog 950\ntoe 3\nzoo",
        "zoo\ntoe,3\ndog;950\ncot\tnoun\t950\n\"eel\",12000,1",
        "eel 12,000\ncot 950\ndog 950\ntoe 3\nzoo",
        "eel 12 000\ncot 950 # a bed\ndog 950\ntoe 3\nzoo",
        "eel\t1,5\ncot\t1,25\ndog\t1,25\ntoe\t0,125\nzoo",
        "eel -1.5\ncot -3\ndog -3\ntoe -2e1\nzoo",
        "12,000 EEL\n950 COT\n950\tDOG\n3,TOE\nZOO",
        "1\teel\t12000\n2\tcot\t950\n3\tdog\t950\n4\ttoe\t3\nzoo",
        "1 9000 eel\n2 95 cot\n3 95 dog\n4 3 toe\nzoo",
        "Eel 1\neel 12000\ncot 950\ncot 950\ndog 950\ntoe 3\nzoo",
    ];
    for list in lists {
        let dictionary = read(list);
        let ranks = ["eel", "cot", "dog", "toe", "zoo"].map(|word| dictionary.rank(word));
        assert_eq!(ranks, [Some(1), Some(2), Some(2), Some(4), None], "{list}");
        assert_eq!(dictionary.version(), read("cot\ndog\neel\ntoe\nzoo").version(), "{list}");
    }
}

#[test]
fn a_cut_is_the_dictionary_of_the_commonest_words() {
    let whole = read("toe 12\ncat 9120\ndog 455\ncot\n");
    // Twice over, and more cuts than are cached.
    for max_rank in (0..12).chain(0..12) {
        let expected = ["cat", "dog", "toe"].into_iter().take(max_rank as usize);
        let (cut, expected) =
            (whole.with_max_rank(max_rank).unwrap(), Dictionary::from_words(expected).unwrap());
        assert!(cut.words().eq(expected.words()) && cut.version() == expected.version());
        let totals = crate::solve_rectangle(&cut, "cat/god/xex").totals();
        assert_eq!(totals.word_count, expected.len());
    }
    assert_eq!(read("cat\ndog").with_max_rank(5).unwrap_err().kind(), ErrorKind::FailedPrecondition);
}

#[test]
fn a_folded_word_has_the_rank_of_its_commonest_spelling() {
    let dictionary =
        DictionaryBuilder::folding_accents("").build_from_list("cote 1\ncôté 9\nchat 5".as_bytes()).unwrap();
    assert_eq!([dictionary.rank("côte"), dictionary.rank("chat")], [Some(1), Some(2)]);
}
