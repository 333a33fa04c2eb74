//! Hunspell's files. `hunspell -l` accepts just these forms of each.

use tilewalk::{DictionaryBuilder, Limits};

fn forms(dic: impl AsRef<[u8]>, aff: impl AsRef<[u8]>) -> String {
    let mut limits = Limits::default();
    limits.dictionary_words = 1000;
    match DictionaryBuilder::new().with_limits(limits).build_from_hunspell(dic.as_ref(), aff.as_ref()) {
        Ok(dictionary) => Vec::from_iter(dictionary.words()).join(" "),
        Err(error) => error.to_string(),
    }
}

const PLURAL: &str = "SFX S Y 2\nSFX S y ies [^aeiou]y\nSFX S 0 s [^y]\n";

#[test]
fn affixes_give_the_forms_that_hunspell_accepts() {
    let cases = [
        ("3\ncity/S\ncat/S po:noun\nday/S\tnote", "", "cat cats cities city day"),
        ("1\ndo/SUR", "PFX U Y 1\nPFX U 0 un .\nPFX R N 1\nPFX R 0 re .", "do dos redo undo undos"),
        ("1\nact/O", "SFX O Y 1\nSFX O 0 or/S .", "act actor actors"),
        ("1\nread/A", "PFX U Y 1\nPFX U 0 un .\nSFX A Y 1\nSFX A 0 able/U .", "read readable unreadable"),
        ("1\ndo/U", "PFX U Y 1\nPFX U 0 un/S .", "do undo undos"),
        ("2\noat/SN\nact/O", "NEEDAFFIX N\nSFX O Y 1\nSFX O 0 or/SN .", "act actors oats"),
        ("3\nman/S\nmans/F\nfoo/C", "FORBIDDENWORD F\nONLYINCOMPOUND C", "man"),
        ("1\nsag/T", "CIRCUMFIX X\nPFX G Y 1\nPFX G 0 ge/X .\nSFX T Y 1\nSFX T 0 t/GX .", "gesagt sag"),
        ("1\ngo/W", "SFX W Y 1\nSFX W go went go", "go"),
        ("1\ngo/W", "FULLSTRIP\nSFX W Y 1\nSFX W go went go", "go went"),
        ("1\ncat/1", "AF 1\nAF S # 1", "cat cats"),
    ];
    for (dic, aff, expected) in cases {
        let plural = if aff.starts_with("AF") { PLURAL.to_owned() } else { format!("\n{PLURAL}") };
        assert_eq!(forms(dic, format!("SET UTF-8\n{aff}\n{plural}")), expected, "{dic} with {aff}");
    }
}

#[test]
fn flags_and_text_may_be_in_any_of_their_forms() {
    let cases: [(&[u8], &[u8], &str); 5] = [
        (b"1\ncat/XxSs", b"FLAG long\nSFX Ss Y 1\nSFX Ss 0 s .\nSFX xS Y 1\nSFX xS 0 x .", "cat cats"),
        (b"1\ncat/7,300", b"FLAG num\nSFX 300 Y 1\nSFX 300 0 s .\nSFX 3 Y 1\nSFX 3 0 x .", "cat cats"),
        (
            "\u{feff}1\r\ncat/é\r\n".as_bytes(),
            "\u{feff}SET UTF-8\r\nFLAG UTF-8\r\nSFX é Y 1\r\nSFX é 0 s .\r\n".as_bytes(),
            "cat cats",
        ),
        (b"1\ncaf\xc3\xa9/\xe9", b"SET UTF-8\nSFX \xe9 Y 1\nSFX \xe9 0 s .", "café cafés"),
        (b"1\n\xb3za/A", b"SET ISO8859-2\nSFX A Y 1\nSFX A a \xea a", "łza łzę"),
    ];
    cases.into_iter().for_each(|(dic, aff, expected)| assert_eq!(forms(dic, aff), expected));
}

#[test]
fn bad_or_explosive_files_are_refused_with_the_cause() {
    let class = |flag: char, rule: &str| {
        format!("SFX {flag} Y 1000\n{}", format!("SFX {flag} {rule}\n").repeat(1000))
    };
    let cases = [
        ("\n".to_owned(), "the .aff file beside it is empty"),
        ("SET KLINGON".to_owned(), "encoding \"KLINGON\" is unknown"),
        ("SFX A Y 1\nSFX A 0".to_owned(), "in the .aff file beside it: line 2"),
        (class('A', "0 x/B .") + &class('B', "0 y ."), "past the limit of 1000 words"),
        (
            "SFX A Y 1000\n".to_owned() + &format!("SFX A 0 {} .\n", "x".repeat(99)).repeat(1000),
            "limit of 20480 letters",
        ),
        ("#".repeat(5 << 20), "the .aff file is past the limit"),
        (class('A', "0 x/BN .") + &class('B', "0 y z") + "NEEDAFFIX N", "more work than the limit"),
    ];
    for (aff, cause) in cases {
        let message = forms("1\ncat/A", aff);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn names_and_acronyms_are_left_out_but_not_german_nouns() {
    let dic = "5\ncat/S\nHaus\nNASA/S\niPod\nGmbH";
    assert_eq!(forms(dic, PLURAL), "cat cats");
    for german in ["LANG de_DE", "CHECKSHARPS"] {
        assert_eq!(forms(dic, format!("{german}\n{PLURAL}")), "cat cats haus ipod");
    }
    let words = |tag| {
        let builder = DictionaryBuilder::for_language(tag).unwrap();
        builder.build_from_hunspell(dic.as_bytes(), PLURAL.as_bytes()).unwrap().len()
    };
    assert_eq!(["en", "de-AT"].map(words), [2, 4]);
}

#[test]
fn forms_that_are_no_words_do_not_count_against_the_limit() {
    let elisions = format!("PFX L Y 3000\n{}", "PFX L 0 dell' .\n".repeat(3000));
    assert_eq!(forms("1\narte/LS", elisions + PLURAL), "arte artes");
}

#[test]
fn an_encoding_is_not_guessed() {
    assert!(forms(b"2\ncat\ncaf\xe9", PLURAL).starts_with("line 3: it is not UTF-8"));
    let refusal = |list: &[u8]| DictionaryBuilder::new().build_from_list(list).unwrap_err().to_string();
    for list in [&b"kedi\rkitap\rk\xfd\xfe"[..], b"a\r\nb\r\n\xe9", b"a\nb\nc\0a\0t\0"] {
        assert!(refusal(list).starts_with("line 3 is not UTF-8") && refusal(list).contains("`encoding`"));
    }
}
