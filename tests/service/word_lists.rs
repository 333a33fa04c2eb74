//! Word lists as people save them.

use std::io::Write;

use serde_json::json;

use crate::common::{Home, proto};

const LINES: &str = "café\nface\nfaces\n";
const ANDROID: &str = "dictionary=main:fr,locale=fr\n word=café,f=9\n  bigram=noir,f=1\n word=cafe,f=0,not_a_word=true\n  \
                       shortcut=café,f=whitelist\n word=face,f=7\n word=faces,f=5\n";

fn gzip(text: &str) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(text.as_bytes()).unwrap();
    encoder.finish().unwrap()
}

async fn load(files: &[(&str, Vec<u8>)]) -> (proto::ListDictionariesResponse, crate::Server) {
    let home = Home::new();
    files.iter().for_each(|(name, content)| home.write(&format!("dicts/{name}"), content));
    let server = home.serve(&["--max-file-bytes", "100000"]).await;
    (
        server.catalog().list_dictionaries(proto::ListDictionariesRequest {}).await.unwrap().into_inner(),
        server,
    )
}

#[tokio::test]
async fn every_form_gives_the_clean_forms_words() {
    let forms: [(&str, Vec<u8>, i32); _] = [
        ("clean.txt", LINES.into(), 0),
        ("windows.TXT", "\u{feff}café\r\nface\r\nfaces".into(), 0),
        ("old-mac.txt", LINES.replace('\n', "\r").into(), 0),
        ("untidy.txt", "# mine\n\n  FACES \t\nCAFE\u{301}\nFace  # a noun\nface\n\n".into(), 0),
        ("titled.txt", format!("Words, sorted by use\n{LINES}don't\nice cream\n").into(), 3),
        ("utf-16.txt", format!("\u{feff}{LINES}").encode_utf16().flat_map(u16::to_be_bytes).collect(), 0),
        ("counts.txt", "café 12\nface,7\nfaces  1.5 3\n".into(), 0),
        ("defined.txt", "café\ta small restaurant\nface\tthe front, or not\nfaces\tfronts\n".into(), 0),
        ("commas.txt", "café, face;\nfaces\n".into(), 0),
        ("mixed.txt", "café, don't, face\nfaces\n".into(), 1),
        ("one-line.txt", "café face, faces\n".into(), 0),
        ("zipped.txt.gz", gzip(LINES), 0),
        ("array.json", r#"["café", "face", "faces", "ice cream"]"#.into(), 1),
        ("sheet.csv", "\"Word\";\"Count\"\r\n\"café\";3\r\n\"face\";\"2,5\"\r\nfaces;1\r\n;\r\n".into(), 0),
        ("declared.csv", "sep=;\n# a \"comment\ncafé;x,y\nface;x,y\nfaces;x,y\n".into(), 0),
        ("quoted.csv", "word,sense\ncafé,\"a place;\nwith coffee\"\nface,front\nfaces,fronts\n".into(), 0),
        ("table.tsv", "café\t\"small\" one, with coffee\nface\t\"the front\nfaces\tfronts\n".into(), 0),
        ("open.csv", "\"café\",1\n\"dog,2\nface,3\nfaces,4\n".into(), 1),
        ("phrases.tsv", "cat, wild\tx\ndog, hot\ty\nhen, red\tz\ncafé\t1\nface\t2\nfaces\t3\n".into(), 3),
        ("unicode-ends.txt", "café\u{2028}face\u{85}faces\ndog#1\n".into(), 1),
        ("word-title.csv", "Animals\nword,count\ncafé,1\nface,2\nfaces,2\n".into(), 1),
        (
            "senses.txt",
            "CAFÉ a place [n -S]\nFACE to front [v FACED, FACING, FACED, FACING]\nFACES\n".into(),
            0,
        ),
        ("colons.txt", "CAFÉ: a place\nFACE - the front\nFACES\tfronts\n".into(), 0),
        ("phrase.txt", format!("BMW dealer, car, van\n100 words\n{LINES}").into(), 2),
        ("uniq.txt", "   9120 CAFÉ\n    455 face\n     12 ice cream\n      1 faces\n".into(), 1),
        ("numbered.txt", "1. café\n2. face\n3. faces\n".into(), 0),
        ("headed.txt", "word\tcount\ncafé\t3\nface\t2\nfaces\t1\n".into(), 0),
        ("later.csv", "kind,count,Word\nnoun,3,café\nnoun,2,face\nverb,1,faces\n".into(), 0),
        ("unheaded.tsv", "1\tcafé\t9\n2\tface\t7\n3\tfaces\t5\n".into(), 0),
        ("keys.json", r#"{"café": 1, "face": ["the front"], "faces": {"of": "face"}}"#.into(), 0),
        ("keyboard.combined.gz", gzip(ANDROID), 0),
        ("unflagged.dic", format!("3\n{LINES}").into(), 0),
        ("one-column.csv", LINES.into(), 0),
        ("late.csv", "My list,\n,\nwords,uses\ncafé,1\nface,2\nfaces,3\n".into(), 1),
    ];
    let (listing, _server) = load(&forms.clone().map(|(name, content, _)| (name, content))).await;
    assert_eq!(listing.errors, []);
    let version = tilewalk::Dictionary::from_words(LINES.lines()).unwrap().version();
    for (file, _, skipped) in forms {
        let info =
            listing.dictionaries.iter().find(|info| file.split('.').next() == Some(&info.name)).unwrap();
        assert_eq!(
            (&info.version, info.word_count, info.skipped_line_count),
            (&version, 3, skipped),
            "{file}"
        );
    }
}

#[tokio::test]
async fn a_file_that_is_no_list_is_refused_with_the_cause() {
    let cases: [(&str, Vec<u8>, &str); _] = [
        ("alone.yaml", "fold_accents: true".into(), "no word list"),
        ("bomb.txt.gz", gzip(&"a\n".repeat(100_000)), "limit of 100000 bytes"),
        ("cut.txt.gz", gzip(LINES)[..20].into(), "cannot be read"),
        ("damaged.txt", b"cr\xc3\xa8me\nbr\xc3\xbbl\xc3\xa9e\ncaf\xc3\n".into(), "line 3 is not UTF-8"),
        ("empty.txt", "# nothing\n".into(), "no words"),
        ("flags.dic", "2\ncat/S\nthe\n".into(), "line 2, \"cat/S\", has Hunspell's flags"),
        ("flags2.txt", "3\ncat/S\nthe\nand\n".into(), "Hunspell"),
        ("keyed.yaml", "remote:https://dictionary.example/{word}?key=hush".into(), "found \"remote:…\""),
        ("long.txt", format!("cat\n{}\n", "a".repeat(129)).into(), "line 2: \"aaa"),
        ("nested.json", r#"{"words": ["cat"]}"#.into(), "seem to be under \"words\""),
        ("numbers.json", "[1, 2]".into(), "one array of strings"),
        ("prose.txt", "Once\nupon a time\nthere was a list\n".into(), "line 2, \"upon a time\""),
        ("russian.txt", b"\xea\xee\xf2\n\xf2\xee\xea\n".into(), "`encoding`"),
        ("text.twd", LINES.into(), "not a compiled dictionary"),
    ];
    let ignored = [
        ("README.txt", b"Read me, please.".into()),
        ("notes.md", LINES.into()),
        (".hidden.txt", LINES.into()),
    ];
    let (listing, _server) =
        load(&[&cases.clone().map(|(name, content, _)| (name, content))[..], &ignored].concat()).await;
    assert!(listing.dictionaries.iter().all(|info| tilewalk::Dictionary::built_in(&info.name).is_ok()));
    assert_eq!(listing.errors.len(), cases.len());
    for (error, (file, _, cause)) in listing.errors.iter().zip(cases) {
        assert!(error.file == file && error.message.contains(cause), "{error:?}");
    }
}

#[tokio::test]
async fn settings_apply_to_lists_and_tiles() {
    let (listing, server) = load(&[
        ("ru.txt", b"\xea\xee\xf2\n\xf2\xee\xea\n".into()),
        ("ru.yaml", "encoding: windows-1251".into()),
        ("de.txt", "Maße\nmaße\nmasse\nMessa\nässe\nsame\n".into()),
        ("de.yml", "fold_accents: true\nkeep_letters: [ä]\nskip_capitalized: true\nexclude: [rude]".into()),
        ("rude.txt", "sâme\ncat\n".into()),
        ("english.yaml", "exclude: rude".into()),
    ])
    .await;
    assert_eq!(listing.errors, []);
    let solve = async |name, letters| {
        server.solve(json!({"letters": letters, "dictionary": {"name": name}})).await.unwrap()
    };
    assert_eq!(solve("ru", "КОТ/ЁЖИ").await.words.len(), 2);
    let german = solve("de", "MÁS/ẞEX").await;
    assert_eq!(german.summary.unwrap().tiles, ["m", "a", "s", "ss", "e", "x"]);
    assert!(
        matches!(&german.words[..], [only] if only.word == "masse" && only.spellings == ["masse", "maße"]),
        "{:?}",
        german.words
    );
    let respelt = json!({"letters": "mas/xes", "dictionary": {"name": "de", "words": ["massé", "maße"]}});
    assert_eq!(server.solve(respelt).await.unwrap().words[0].spellings, ["masse", "massé", "maße"]);
    assert!(solve("english", "ca/tx").await.words.iter().map(|found| &found.word).eq(["act", "tax"]));
}

#[tokio::test]
async fn a_likely_misreading_gets_a_warning() {
    let cases = [
        ("points.txt", "cat 1.234\ndog 987", "decimal point"),
        ("commas.txt", "cat 1,234\ndog 9,5", "thousands"),
        ("failed.csv", "count,word\n#DIV/0!,cat\n3,dog", "\"#DIV/0!\" is not a number"),
        ("spaces.txt", "1 950 cat\n2 12 dog", "\"1 950\" was read as one count"),
        ("row.csv", "cat,dog,cow", "first column"),
        ("tabs.txt", "cat\tdog", "follows a tab"),
    ];
    let (listing, _server) = load(&cases.map(|(name, content, _)| (name, content.into()))).await;
    for (file, _, cause) in cases {
        let info = listing.dictionaries.iter().find(|info| file.starts_with(&info.name)).unwrap();
        assert!(info.warnings.concat().contains(cause), "{info:?}");
    }
}

#[test]
fn settings_are_checked_with_the_list_beside_them_and_the_dicts_directory() {
    let home = Home::with(&[
        ("own/mine.yaml", "exclude: [rude, short]"),
        ("own/mine.txt", "cat\ncod\ncot\ncow"),
        ("own/short.txt", "cow"),
        ("dicts/rude.txt", "cod"),
        ("dicts/mine.txt", "dog"),
    ]);
    let output = home.command().args(["check", "own/mine.yaml"]).output().unwrap();
    assert!(output.stdout.starts_with(b"own/mine.yaml: ok, 2 words"), "{output:?}");
}

#[test]
fn the_encoding_option_covers_every_text_file() {
    let home = Home::new();
    home.write("dicts/pl.txt", b"\xb3za\n");
    home.write("dicts/pl.yaml", b"# \xb3za\n");
    home.write("row.yaml", b"# \xb3za\ngrid: {rows: 1, columns: 3}\n");
    home.write("letters.txt", b"\xb3za\n");
    for (command, found) in [("solve -f letters.txt", "\u{142}za"), ("score letters.txt", "1\t1")] {
        let run = |more: &[&str]| {
            home.command()
                .args(command.split(' '))
                .args(["--dict=pl", "--board=row.yaml"])
                .args(more)
                .output()
                .unwrap()
        };
        let (refused, read) = (run(&[]), run(&["--encoding=windows-1250"]));
        assert!(String::from_utf8_lossy(&refused.stderr).contains("line 1 is not UTF-8"), "{refused:?}");
        assert!(String::from_utf8_lossy(&read.stdout).to_lowercase().contains(found), "{read:?}");
    }
}
