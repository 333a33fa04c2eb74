//! What each shipped list promises.

use tilewalk::{Dictionary, DictionaryBuilder, Game};

fn list(name: &str) -> Dictionary {
    Dictionary::built_in(name).unwrap()
}

/// Those of `words` that the list has.
fn held(name: &str, words: &str) -> String {
    let list = list(name);
    Vec::from_iter(words.split(' ').filter(|word| list.contains(word))).join(" ")
}

/// Offensive words are written in ROT13, so that nobody has to read them.
fn rot13(words: &str) -> String {
    let turn = |letter: char| char::from(b'a' + (letter as u8 - b'a' + 13) % 26);
    words.chars().map(|letter| if letter.is_ascii_lowercase() { turn(letter) } else { letter }).collect()
}

const INNOCENT: &str = "butter class grape cracker screw tongue escort spade spicy assess cocky snatch";

#[test]
fn yawl_never_changes() {
    let yawl = list("yawl");
    assert_eq!((yawl.len(), &*yawl.version()), (264_061, "ae28469794932156"));
    let game = Game::any_rectangle(&yawl);
    let totals = game.totals(&game.puzzle("lnto epro stie nesi").unwrap()).unwrap();
    assert_eq!((totals.word_count, totals.score), (292, 640));
}

#[test]
fn english_is_yawl_and_the_modern_list_less_the_slurs() {
    let [english, yawl, modern, slurs] = ["english", "yawl", "english-modern", "english-slurs"].map(list);
    let expected = yawl.with_words(modern.words()).unwrap().without(slurs.words());
    assert_eq!(english.version(), expected.version());
    assert!(["blog", "emoji", "selfie", "entrists"].iter().all(|word| english.contains(word)));
}

#[test]
fn the_block_lists_have_what_offends_and_nothing_innocent() {
    let (slurs, coarse) = (rot13("tbbx jbc qntbrf fdhnj xvxrf"), rot13("shpx fuvggl ncrfuvg juberf jnaxre"));
    let every = format!("{slurs} {coarse} {INNOCENT}");
    assert_eq!(held("english-slurs", &every), slurs);
    assert_eq!(held("english-offensive", &every), format!("{slurs} {coarse}"));
    let [offensive, common, modern] = ["english-offensive", "english-common", "english-modern"].map(list);
    assert!(list("english-slurs").words().all(|word| offensive.contains(word)));
    assert!(!offensive.words().any(|word| common.contains(word) || modern.contains(word)));
}

#[test]
fn a_block_list_follows_its_languages_letter_rules() {
    for (name, rude, innocent) in [
        ("de-offensive", "svpxra trsvpxg fpurvßr fpurvffr äefpur", "blasen vögeln möwe sack"),
        ("es-offensive", "zvreqn wbqvfgr pnoeóa pnoeba pbñb", "concha cono coger pollo"),
        ("fr-offensive", "zreqr rzzreqnvrag raphyé raphyr", "queue chatte baiser râpe"),
    ] {
        assert_eq!(held(name, &format!("{} {innocent}", rot13(rude))), rot13(rude));
    }
}

#[test]
fn a_dictionary_names_its_languages_block_list() {
    let of = |tag| DictionaryBuilder::for_language(tag).unwrap().build().unwrap();
    let cases = [
        (Dictionary::english(), Some("english-offensive")),
        (of("en-GB"), Some("english-offensive")),
        (of("de-CH"), Some("de-offensive")),
        (of("es"), Some("es-offensive")),
        (of("fr"), Some("fr-offensive")),
        (of("ru"), None),
    ];
    for (dictionary, name) in cases {
        assert_eq!(dictionary.offensive(), name);
        assert_eq!(name.and_then(Dictionary::block_list).is_some(), name.is_some());
    }
    assert!(Dictionary::block_list("english").is_none());
    let amended = of("ru").with_offensive("mine").with_words(["кот"]).unwrap().without(["пёс"]);
    assert_eq!(amended.offensive(), Some("mine"));
}

#[test]
fn the_common_words_are_those_that_people_know() {
    let known = format!("cupcake cupcakes sushi laptop medic trucker emoji {INNOCENT}");
    assert_eq!(held("english-common", &format!("{known} wretcheder codded wheres")), known);
    let (common, english) = (list("english-common"), Dictionary::english());
    assert!((25_000..=45_000).contains(&common.len()));
    assert!(common.words().all(|word| english.contains(word)));
}

#[test]
fn a_cut_keeps_about_as_many_words_as_it_says_and_only_common_ones() {
    for name in ["english", "english-common", "english-modern"] {
        for max_rank in [100, 1_000, 5_000, 12_345, 20_000] {
            let kept = list(name).with_max_rank(max_rank).unwrap().len() as u32;
            assert!((max_rank..=max_rank + max_rank / 100).contains(&kept), "{name}: {kept}");
        }
    }
    let (english, common) = (Dictionary::english(), list("english-common"));
    assert!(english.with_max_rank(20_000).unwrap().words().all(|word| common.contains(word)));
    assert!(["see", "present", "sentries"].map(|word| english.rank(word).unwrap()).is_sorted());
}
