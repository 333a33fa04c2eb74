//! Each language's letters, and the dice and letter values that are made from its words.

use tilewalk::{Board, Constraints, Dictionary, DictionaryBuilder, ErrorKind, Game, Verdict, WordStatus};

fn dictionary(language: &str, words: &str) -> Dictionary {
    let mut builder = DictionaryBuilder::for_language(language).unwrap();
    words.split(' ').for_each(|word| builder.insert(word).unwrap());
    builder.build().unwrap()
}

/// The common English words in Cyrillic letters, which the shipped dice lack.
fn cyrillic(english: &Dictionary) -> Dictionary {
    let letters: Vec<char> = "абцдефгхижклмнопщрстувшчыз".chars().collect();
    let words = english
        .words()
        .map(|word| String::from_iter(word.bytes().map(|byte| letters[usize::from(byte - b'a')])));
    dictionary("bg", &Vec::from_iter(words).join(" "))
}

#[test]
fn every_call_reads_a_board_as_its_language_does() {
    let cases = [
        ("tr", "kız ısı iki KİR SIK sır kış", "KIZ/SIR/İKİ", "iki kir kız sık sır ısı"),
        ("az", "QIZ iki", "QIZ/İKİ", "iki qız"),
        ("he", "שלום מים מלך לחם מלח ספר", "שלח/ומי/כלמ", "לחם מים מלח מלך שלום"),
        ("fa", "کتاب کتاب\u{200c}ها یار دست", "كتا/اهب/يار", "کتاب کتاب\u{200c}ها یار"),
        ("ja", "かっこ きょう カツオ さくら", "かつこ/ふりオ/きょう", "かっこ きょう カツオ"),
        ("ca", "cel·la cella ace", "c e/L·L a", "ace cel·la"),
        ("ca", "ceŀla", "ce/l·la", "ceŀla"),
        ("br", "c'hoar roc’h choar", "C’HO/RA", "c'hoar roc’h"),
        ("uk", "м’яч пʼю", "м'яч/пюї", "м’яч"),
        ("hi", "पानी कमल माला नीला माता सागर", "पानीक/मालाम/तारील", "कमल नीला पानी माता माला"),
        ("hi", "नमस्ते", "नम/स्तेक", "नमस्ते"),
        ("es", "año ano más mitad mío", "aÑo/sim/tan", "año más mío"),
        ("de_AT", "Maß Bar Bär Ass Meer", "mas/Ärs/beu", "ass bär maß"),
        ("ru", "ёж йод иод", "ЕЖХ/ЙОД", "йод"),
        ("el", "λόγος", "ΛΟΓ/ΑΣΟ", "λόγος"),
        ("fr", "coq cœur", "coq/xeu/xrx", "coq cœur"),
        ("en", "coq quo coque", "coq/xxe", "coque quo"),
    ];
    for (language, words, letters, expected) in cases {
        let game = Game::any_rectangle(&dictionary(language, words));
        let puzzle = game.puzzle(letters).unwrap();
        let solution = game.solve(&puzzle).unwrap();
        let mut written =
            Vec::from_iter(solution.words().map(|found| found.spellings().next().unwrap_or(found.word())));
        written.sort_unstable();
        assert_eq!(written.join(" "), expected, "{language}");

        let retyped =
            Game::new(puzzle.board(), game.dictionary()).puzzle_from_tiles(&Vec::from_iter(puzzle.tiles()));
        assert_eq!(game.totals(&retyped.unwrap()).unwrap(), solution.totals(), "{language}");
        assert!(
            game.check_words(Some(&puzzle), &written)
                .unwrap()
                .iter()
                .all(|word| word.status == WordStatus::Valid)
        );
        for word in written {
            assert!(game.paths(&puzzle, word).unwrap().count() > 0, "{language}: {word}");
            assert!(
                matches!(game.dice_checker().unwrap().check(word).unwrap(), Verdict::Yes(_)),
                "{language}: {word}"
            );
        }
    }
}

#[test]
fn every_built_in_language_loads_and_a_bad_tag_is_refused() {
    for file in std::fs::read_dir("dicts/languages").unwrap() {
        let tag = file.unwrap().path().file_stem().unwrap().to_str().unwrap().to_owned();
        assert_eq!(dictionary(&tag, "cat").language(), Some(&*tag));
    }
    assert!(DictionaryBuilder::for_language("German").unwrap_err().to_string().contains("such as de"));
    assert!(DictionaryBuilder::for_language("ca").unwrap().insert("co·la").is_err());
}

/// Callers pin versions and seeds, so these may never change.
#[test]
fn a_languages_version_and_dice_are_fixed() {
    let yawl = Dictionary::built_in("yawl").unwrap();
    let short = Dictionary::from_words(yawl.words().filter(|word| word.len() <= 4)).unwrap();
    let game = Game::any_rectangle(&cyrillic(&short));
    assert_eq!(
        [dictionary("tr", "kız").version(), game.dictionary().version()],
        ["ddbef0f7e9ff3a2a", "6e3b083b0de2ac1b"]
    );
    assert_eq!(String::from_iter(game.roll(1).unwrap().tiles()), "агфаушрепидлсроа");
}

#[test]
fn made_dice_give_playable_rolls_and_can_lay_chosen_words() {
    let english = Dictionary::built_in("english-modern").unwrap().with_max_rank(5000).unwrap();
    let words = cyrillic(&english);
    let game = Game::any_rectangle(&words);
    let dice = game.dice().unwrap();
    assert!(dice.len() == 16 && dice.iter().all(|die| die.len() == 6));
    assert!(words.words().flat_map(str::chars).all(|letter| dice.concat().contains(&letter.to_string())));
    assert_eq!(game.dice_warning().unwrap(), None);

    let median = |game: &Game| {
        let mut counts =
            Vec::from_iter((0..61).map(|seed| game.totals(&game.roll(seed).unwrap()).unwrap().word_count));
        counts.sort_unstable();
        counts[30]
    };
    assert!(median(&game) >= median(&Game::any_rectangle(&english)));

    let mut constraints = Constraints::default();
    constraints.include_words = vec!["банана".into()];
    let made = game.generate(&constraints, 1).unwrap();
    assert!(game.paths(&made.puzzle, "банана").unwrap().count() > 0);
}

#[test]
fn only_shipped_dice_give_way_and_those_that_lack_letters_get_a_warning() {
    let own = Board::from_yaml("grid: {rows: 2, columns: 2}\ndice: [a b]").unwrap();
    let borrowed = Board::from_yaml("grid: {rows: 2, columns: 2}\ndice: hunt").unwrap();
    let asked = Board::from_yaml("grid: {rows: 2, columns: 2}\ndice: from_words").unwrap();
    let (russian, plain) = (dictionary("ru", "кот ток"), Dictionary::from_words(["кот", "ток"]).unwrap());
    let cases = [
        (&own, &russian, false),
        (&borrowed, &russian, true),
        (&borrowed, &plain, false),
        (&asked, &plain, true),
    ];
    for (board, words, are_made) in cases {
        let game = Game::new(board, words);
        assert_eq!(game.roll(1).unwrap().tiles().all(|tile| "кот".contains(&tile)), are_made);
        let warning = game.dice_warning().unwrap();
        assert_eq!(
            warning.is_some_and(|warning| warning.contains("к о т") && warning.contains("`language`")),
            !are_made
        );
    }
    let empty = DictionaryBuilder::new().build().unwrap();
    assert_eq!(Game::new(&asked, &empty).roll(1).unwrap_err().kind(), ErrorKind::FailedPrecondition);
}

#[test]
fn letter_values_follow_the_words_and_the_folding() {
    let score = |board: &Board, words: &Dictionary, letters: &str| {
        let game = Game::new(board, words);
        game.puzzle(letters).map(|puzzle| game.totals(&puzzle).unwrap().score)
    };
    // Fifty uses of one letter make it worth 1, and one use of another makes that worth 10.
    let russian = dictionary("ru", &format!("ад {}", "а".repeat(49)));
    assert_eq!(score(&Board::built_in("multipliers").unwrap(), &russian, "[д:2l]ахх/хххх/хххх/хххх"), Ok(21));

    let valued = |values: &str| {
        Board::from_yaml(&format!("grid: {{rows: 1, columns: 3}}\nscoring: {{letter_values: {values}}}"))
            .unwrap()
    };
    let french = dictionary("fr", "été");
    assert_eq!(score(&valued("{é: 5, t: 1}"), &french, "éte"), Ok(11));
    assert_eq!(score(&valued("{é: 5, e: 2, t: 1}"), &french, "ete"), Ok(5));
    assert!(
        score(&valued("{é: 5, e: 2}"), &french, "été").unwrap_err().to_string().contains("`keep_letters`")
    );
    assert_eq!(score(&valued("from_words"), &Dictionary::from_words(["ete"]).unwrap(), "ete"), Ok(3));
}
