//! Languages, ranks and bonus words, through files, requests and commands.

use serde_json::json;

use crate::common::{Home, proto};
use crate::in_process::{InProcess, assert_fails};

const COUNTED: &str = "toe 12\ncat 9120\ndog 455\ncot 455\ncod\n";

/// Standard output and standard error.
fn run(home: &Home, arguments: &str) -> (String, String) {
    let output = home.command().args(arguments.split(' ')).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn the_catalog_gives_languages_and_settings_override_them() {
    let api = InProcess::with(&[
        ("dicts/tr.txt", "kız\nBMW\nAnkara"),
        ("dicts/tr.yaml", "language: tr_TR\nskip_acronyms: true"),
        ("dicts/he.csv", "count,word\n3,מים"),
        ("dicts/de.dic", "1\nBär/E"),
        ("dicts/de.aff", "SET UTF-8\nSFX E Y 1\nSFX E 0 en ."),
        ("dicts/de.yaml", "language: de\nplay_as: {ä: ae}\ntiles: [en]"),
    ]);
    let listing = api.call::<proto::ListDictionariesRequest>(json!({})).unwrap();
    let info = |name: &str| listing.dictionaries.iter().find(|info| info.name == name).unwrap();
    assert_eq!((&*info("tr").language, &*info("tr").capitals["i"], info("tr").word_count), ("tr-TR", "İ", 2));
    assert!(
        info("he").right_to_left
            && info("he").has_ranks
            && !info("tr").right_to_left
            && !info("tr").has_ranks
    );

    let solved = api.solve(json!({"letters": "BÄ/REN", "dictionary": {"name": "de"}})).unwrap();
    assert!(solved.words.iter().map(|found| &found.word).eq(["baer", "baeren"]));
    let own = json!({"letters": "KI/ZA", "dictionary": {"words": ["kız", "kiz"], "language": "tr"}});
    assert!(api.solve(own).unwrap().words.iter().map(|found| &found.word).eq(["kız"]));
    let other = json!({"letters": "abcd", "dictionary": {"name": "de", "language": "tr"}});
    assert_fails(api.solve(other), "NOT_APPLICABLE", "dictionary.language");

    let request = json!({"words": ["KIZ", "kiz"], "dictionary": {"name": "tr"}});
    let checked = api.replies::<proto::CheckBoggleableRequest>(request).unwrap();
    assert!(
        checked[0]
            .results
            .iter()
            .map(|result| result.verdict())
            .eq([proto::Verdict::Yes, proto::Verdict::No])
    );

    let request = json!({"dictionary": {"name": "he"}, "seed": 1});
    assert!(
        api.replies::<proto::GenerateBoardRequest>(request).unwrap()[0].warnings[0].contains("`language`")
    );
}

#[test]
fn a_cut_by_rank_and_bonus_words() {
    let api = InProcess::with(&[
        ("dicts/mine.txt", COUNTED),
        ("dicts/fr.txt", "été"),
        ("dicts/fr.yaml", "language: fr"),
    ]);
    let request = json!({
        "letters": "cat/sod/gen",
        "dictionary": {"name": "mine", "maxRank": 2, "words": ["toe", "god"], "exclude": ["cot"]},
        "bonusDictionary": {"name": "mine", "words": ["coat"]},
        "includeStatistics": true,
    });
    let solved = api.solve(request).unwrap();
    assert_eq!(
        Vec::from_iter(solved.words.iter().map(|found| (&*found.word, found.rank, found.bonus))),
        [
            ("cat", 1, false),
            ("coat", 0, true),
            ("cod", 0, true),
            ("cot", 2, true),
            ("dog", 2, false),
            ("god", 0, false),
            ("toe", 4, false)
        ]
    );
    let summary = solved.summary.unwrap();
    assert_eq!((summary.word_count, summary.score, summary.bonus_word_count), (4, 4, 3));
    assert_eq!(summary.statistics.unwrap().words_by_length, [(3, 4)].into());
    assert_eq!(
        summary.dictionary_version,
        tilewalk::Dictionary::from_words(["cat", "dog", "god", "toe"]).unwrap().version()
    );

    let refusals = [
        (json!({"dictionary": {"name": "yawl", "maxRank": 9}}), "NOT_APPLICABLE", "dictionary.max_rank"),
        (json!({"dictionary": {"name": "mine", "maxRank": -1}}), "INVALID_FIELD", "dictionary.max_rank"),
        (json!({"bonusDictionary": {"name": "lost"}}), "DICTIONARY_NOT_FOUND", "bonus_dictionary.name"),
        (json!({"bonusDictionary": {"name": "fr"}}), "NOT_APPLICABLE", "same `language`"),
    ];
    for (mut request, reason, cause) in refusals {
        request["letters"] = "cat/sod".into();
        assert_fails(api.solve(request), reason, cause);
    }
}

#[tokio::test]
async fn a_servers_cut_holds_however_a_request_names_the_default_dictionary() {
    let home = Home::with(&[
        ("dicts/mine.txt", COUNTED),
        ("dicts/other.txt", "toe"),
        ("dicts/other.yaml", "ranks_from: mine"),
    ]);
    let server = home.serve(&["--dict", "mine", "--max-rank", "1"]).await;
    let solve = async |dictionary| {
        let solved = server.solve(json!({"letters": "cat/sod/gen", "dictionary": dictionary})).await.unwrap();
        Vec::from_iter(solved.words.into_iter().map(|found| format!("{} {}", found.word, found.rank)))
    };
    for dictionary in
        [json!(null), json!({"name": "mine"}), json!({"name": "mine", "maxRank": 9, "exclude": ["emu"]})]
    {
        assert_eq!(solve(dictionary).await, ["cat 1"]);
    }
    assert_eq!(solve(json!({"name": "mine", "words": ["god"]})).await, ["cat 1", "god 0"]);
    assert_eq!(solve(json!({"name": "other"})).await, ["toe 1"], "it takes its ranks from the whole list");
    let listing =
        server.catalog().list_dictionaries(proto::ListDictionariesRequest {}).await.unwrap().into_inner();
    assert_eq!(listing.dictionaries.iter().find(|info| info.is_default).unwrap().word_count, 1);
}

#[test]
fn the_commands_take_a_language_a_rank_and_a_bonus_list() {
    let home = Home::with(&[("tr.txt", "kız\niki"), ("counted.txt", COUNTED)]);
    let (turkish, _) = run(&home, "solve KIZ/İKİ --dict tr.txt --language tr");
    assert!(
        turkish.contains("K   I   Z\n  İ   K   İ") && turkish.ends_with("2 words, 2 points\n"),
        "{turkish}"
    );
    let (cut, _) = run(&home, "solve cat/sod --dict counted.txt --max-rank 1 --bonus-dict counted.txt");
    assert!(cut.contains("  bonus\n") && cut.ends_with("1 word, 1 point, and 2 bonus words\n"), "{cut}");
    assert_eq!(run(&home, "boggleable --all --dict counted.txt --max-rank 1").0.lines().count(), 1);
    assert!(run(&home, "solve ant- -ero sti- -nes").1.contains("type . for a hole"));

    let (dice, _) = run(&home, "dice --dict tr.txt --language tr");
    home.write("own.yaml", format!("grid: {{rows: 4, columns: 4}}\n{dice}"));
    let roll =
        |more: &str| run(&home, &format!("generate --seed 3 --json --dict tr.txt --language tr{more}")).0;
    assert!(roll("").contains('ı') && roll("") == roll(" --board own.yaml"));
}

#[test]
fn a_compiled_list_keeps_its_language_and_its_ranks() {
    let home = Home::with(&[
        ("br.txt", "c’hoar 3\nora 9\nroc'h 5\nmor"),
        ("br.yaml", "language: br\nexclude: rude"),
        ("rude.txt", "ora"),
        ("plain.txt", "cat"),
    ]);
    let solve = |list: &str| run(&home, &format!("solve c'ho/ra --json --dict {list}")).0;
    for list in ["br", "plain"] {
        run(&home, &format!("compile {list}.txt dicts/compiled.twd"));
        assert_eq!(solve("compiled"), solve(&format!("{list}.txt")));
    }
    assert!(solve("br.txt").contains(r#""rank":3"#));
}

#[test]
fn check_names_the_file_that_was_given_and_the_faults_of_letter_rules() {
    let settings =
        "language: German\nplay_as: {ab: c, x: y, y: z}\ncapitals: {I: i}\ntiles: [a-b]\ndice: mine";
    let home = Home::with(&[("words.dic", "2\ncat/S\nthe"), ("bare", "1\n2"), ("mine.yaml", settings)]);
    let (_, said) = run(&home, "check words.dic bare mine.yaml");
    assert!(
        said.contains("words.dic: line 2") && said.contains("bare: this is not") && !said.contains(".txt"),
        "{said}"
    );
    let places =
        Vec::from_iter(said.lines().filter_map(|line| line.strip_prefix("mine.yaml:")?.split(": ").next()));
    assert_eq!(places, ["1:11", "2:11", "2:21", "3:12", "3:15", "4:9", "5:7"], "{said}");
}
