//! Boards as people type them.

use tilewalk::{Board, Dictionary, Game};

fn any_rectangle() -> Game {
    Game::any_rectangle(&Dictionary::english())
}

/// The tiles with spaces between. An empty name is no board.
fn read(board: &str, letters: &str) -> Result<String, String> {
    let board =
        match board.split_once('x').and_then(|(rows, columns)| rows.parse().ok().zip(columns.parse().ok())) {
            Some((rows, columns)) => Some(Board::rectangle(rows, columns).unwrap()),
            None => Board::built_in(board).ok(),
        };
    let puzzle = board.as_ref().map_or_else(any_rectangle, crate::wordless).puzzle(letters);
    puzzle.map(|puzzle| puzzle.tiles().collect::<Vec<_>>().join(" ")).map_err(|error| error.to_string())
}

#[test]
fn every_form_is_the_same_board() {
    let forms = [
        "lnto epro stie nesi",
        "LNTO/EPRO/STIE/NESI",
        "lntoeprostienesi",
        "l n t o e p r o s t i e n e s i",
        "L N T O\nE P R O\nS T I E\nN E S I\n",
        "L,N,T,O,\r\nE,P,R,O,\r\nS,T,I,E,\r\nN,E,S,I,\r\n,,,,\r\n",
        "\"L\";\"N\";\"T\";\"O\"\r\"E\";\"P\";\"R\";\"O\"\rS;T;I;E\rN;E;S;I",
        "\u{feff}4 4\n\nL\tN\tT\tO\n\nEPRO\n  S\u{a0}T\u{3000}I E\nNESI\n\n",
        ",L,N,T,O\n,E,P,R,O\n,S,T,I,E\n,N,E,S,I",
        "4x4\nlntoeprostienesi",
        "L|N|T|O\nE|P|R|O\nS|T|I|E\nN|E|S|I",
        "4 4\nL | N | T | O / E | P | R | O / S | T | I | E / N | E | S | I",
        "l|n|t|o|e|p|r|o|s|t|i|e|n|e|s|i",
        "| | | | |\n|:-:|---|---|---|\n| L | N | T | O |\n|E|P|R|O|\n| S | T | I | E |\n| N | E | S | I |",
        "┌─┬─┬─┬─┐\n│L│N│T│O│\n│E│P│R│O│\n+-+-+-+-+\n│S│T│I│E│\n│N│E│S│I│\n└─┴─┴─┴─┘",
        r#"[["l", "n", "t", "o"], ["e", "p", "r", "o"], ["s", "t", "i", "e"], ["n", "e", "s", "i"]]"#,
        "[\n  'LNTO',\n  'EPRO',\n  'STIE',\n  'NESI'\n]",
        r#"["l n t o", "e p r o", "s t i e", "n e s i"]"#,
    ];
    for (form, board) in forms.into_iter().flat_map(|form| [(form, ""), (form, "classic")]) {
        assert_eq!(
            read(board, form).as_deref(),
            Ok("l n t o e p r o s t i e n e s i"),
            "{form:?} on {board:?}"
        );
    }
}

#[test]
fn groups_runs_and_qu() {
    let cases = [
        ("", "A N\nNY Y", "a n ny y"),
        ("", "[th] e r e", "th e r e"),
        ("", "ab cd ef gh", "a b c d e f g h"),
        ("", "re- a|e -d ?", "re- a|e -d ?"),
        ("", "c#[re-]?", "c . re- ?"),
        ("", "quit", "qu u i t"),
        ("", "quite", "qu i t e"),
        ("", "quit/abcd", "qu u i t a b c d"),
        ("", "quit/abc", "qu i t a b c"),
        ("", "[q]ats", "q a t s"),
        ("", "[a|e]\n[ant-]", "a|e ant-"),
        ("", "t a|e\nre- -ed", "t a|e re- -ed"),
        ("", "t|[a|e]\nq|th", "t a|e qu th"),
        ("", r#"[["th", "a|e"], ["q", "?"]]"#, "th a|e qu ?"),
        ("2x1", "a|e\no|u", "a|e o|u"),
        ("2x1", "ant-\n-ero", "ant- -ero"),
        ("1x2", "qu", "qu u"),
        ("bee", "quietly", "q u i e t l y"),
        ("bee", "quietlyx", "qu i e t l y x"),
        ("", "AN\u{303}OΣ", "a ñ o σ"),
        (
            "multipliers",
            "a:2L re-:3w ?:2w a|b:2l e f g h i j k l m n o p",
            "a:2l re-:3w ?:2w a|b:2l e f g h i j k l m n o p",
        ),
        ("donut", ".abc./defgh/ij.kl/mnop./.rst.", "a b c d e f g h i j k l m n o p . r s t"),
        (
            "donut",
            ",a,b,c,\nd,e,f,g,h\ni,j,,k,l\nm,n,o,p,.\n,r,s,t,",
            "a b c d e f g h i j k l m n o p . r s t",
        ),
        ("donut", "abc defgh ijkl mnop. rst", "a b c d e f g h i j k l m n o p . r s t"),
    ];
    for (board, letters, tiles) in cases {
        assert_eq!(read(board, letters).as_deref(), Ok(tiles), "{letters:?} on {board:?}");
    }
    assert_eq!(any_rectangle().puzzle("ab cd ef gh").unwrap().board().successors(7), [4, 5, 6]);
}

#[test]
fn what_does_not_fit_says_what_was_read_and_expected() {
    let cases = [
        ("", " \n", "there are no letters"),
        ("", "abcde", "read 5 tiles in one run, and expected a square number such as 4 or 9"),
        ("", "abcd/efg/hijk", "row 2 has 3 tiles, and row 1 has 4"),
        ("", "3 3\nab\ncd", "read 4 tiles in 2 rows, and the first line says 3 rows of 3"),
        ("classic", "abcdefghijklmno", "read 15 tiles, and the board has 16 cells"),
        ("3x4", "abc/def/ghi/jkl", "read 12 tiles in 4 rows, and the board has 3 rows of 4"),
        ("donut", "xabc./defgh/ij.kl/mnop./.rst.", "row 1, column 1, where the board has a hole"),
        ("donut", ".abc./defgh/ij.kl/mnopr", "read 20 tiles in 4 rows, and the board has 5 rows of 5"),
        ("", ",a,t\nc,,s\nd,o,", "row 2, column 2 is empty"),
        ("", "|a|b|c|\n|d||f|", "row 2, column 3 is empty"),
        ("", r#"[["a", ""], ["c", "d"]]"#, "it is empty"),
        ("", "ant-\n-ero\nsti-\n-nes", "\"ant-\" may be a row with a hole, or one tile; type . for a hole"),
        ("", "ant- -ero sti- -nes", "type . for a hole"),
        ("", r#"["sta", " ean", "tli", " mpo"]"#, "row 2 has 4 tiles, and row 1 has 3"),
        ("", "sta \n ean\ntli \n mpo", "may be a gap"),
        ("", "c[a/e]/ts", "as in a|e"),
        ("classic", "[a/e]nto/epro/stie/nesi", "as in a|e"),
        ("", r#"[["c", "a/e"], ["t", "s"]]"#, "as in a|e"),
        ("", "a-t/ero", "type . for a hole"),
        ("classic", "ant-\n-ero\nsti-\n-nes", "type . for a hole"),
        ("", "ab/c4", "\"4\" in \"c4\" is not a letter"),
        ("", "ab/c\u{1b}", r#""\u{1b}" in "c\u{1b}" is not a letter"#),
        ("", "a[th", "the [ in \"a[th\" is never closed"),
        ("", "a b c t:3w", "no letter values to multiply"),
        ("", "a b c re-|un-", "| joins plain texts only"),
        ("", "a b c .:2w", "a blocked tile takes no hyphen or multiplier"),
        ("", "a b c d:0w", "a multiplier is a whole number from 1"),
        ("", &format!("[{}]", "a".repeat(129)), "past the limit of 128 letters"),
        ("", &"a".repeat(1025 * 1025), "limit of 1048576 cells"),
    ];
    for (board, letters, cause) in cases {
        let message = read(board, letters).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_space_in_quotes_or_an_underscore_is_a_gap() {
    let forms = [
        r#"["sta "," ean","tli "," mpo"]"#,
        "['STA ', ' EAN', 'TLI ', ' MPO',\n]",
        "\"sta \"\r\n\" ean\"\r\n\"tli \"\r\n\" mpo\"\r\n",
        r#""sta ", " ean", "tli ", " mpo""#,
        r#"[["s","t","a"," "],[" ","e","a","n"],["t","l","i"," "],[" ","m","p","o"]]"#,
        "sta_/_ean/tli_/_mpo",
        "s t a _\n_ e a n\nt l i _\n_ m p o",
    ];
    for (form, board) in forms.into_iter().flat_map(|form| [(form, ""), (form, "classic")]) {
        assert_eq!(read(board, form).as_deref(), Ok("s t a . . e a n t l i . . m p o"), "{form:?}");
    }
    let cases = [
        (r#"["c t", "ats", "d g"]"#, "c . t a t s d . g"),
        (r#"["a b ", " c d"]"#, "a . b . . c . d"),
        (r#"["qua ", " ea"]"#, "qu a . . e a"),
        (r#"["abc", "   ", "def"]"#, "a b c . . . d e f"),
        // Here the spaces only set the tiles apart.
        (r#"["a b", "c d"]"#, "a b c d"),
        (r#"["th e r", "a b c"]"#, "th e r a b c"),
        (r#""abcd efgh""#, "a b c d e f g h"),
    ];
    for (letters, tiles) in cases {
        assert_eq!(read("", letters).as_deref(), Ok(tiles), "{letters}");
    }
}

#[test]
fn several_boards_are_not_read_as_one() {
    let lists = [
        "lntoeprostienesi\nperslatgsineters\n",
        "lntoeprostienesi\r\n\r\nligdrmanesietildsracsepes\r\n",
        "lnto epro stie nesi\npers latg sine ters",
        "lnto/epro/stie/nesi\npers/latg/sine/ters",
        "l n t o e p r o s\np e r s l a t g s",
        "LNTO\r\nEPRO\r\nSTIE\r\nNESI\r\n\r\nPERS\r\nLATG\r\nSINE\r\nTERS\r\n",
        "C,A\nT,S\n,\nD,O\nG,S",
        "2 2\nca\nts\n2 2\ndo\ngs",
        "[\"cat\", \"sod\"]\n[\"dog\", \"hat\"]",
    ];
    for (list, board) in lists.into_iter().flat_map(|list| [(list, ""), (list, "classic")]) {
        let message = read(board, list).unwrap_err();
        assert!(message.starts_with("this looks like 2 boards"), "{list:?}: {message}");
    }
    let rows = |count: usize, between: &str| vec!["abcdefghi"; count].join(between);
    let whole = [
        ("", rows(9, "\n"), 81),
        ("", rows(2, "/"), 18),
        ("", rows(2, "/\n"), 18),
        ("", format!("2 9\n{}", rows(2, "\n")), 18),
        ("2x9", rows(2, "\n"), 18),
        ("cube", rows(3, "\n"), 27),
        ("", "lnto\nepro\n\nstie\nnesi".to_owned(), 16),
        ("", "ab\n\ncd\n\nef".to_owned(), 6),
    ];
    for (board, letters, tiles) in whole {
        assert_eq!(read(board, &letters).map(|read| read.split(' ').count()), Ok(tiles), "{letters:?}");
    }
}

#[test]
fn each_tile_has_the_values_that_it_scores() {
    let board = Board::from_yaml("grid: {rows: 1, columns: 5}\nscoring: spellcast").unwrap();
    let values = crate::wordless(&board).puzzle("k:3l qu a|x ? .").unwrap().tile_values();
    assert_eq!(values, [&[6][..], &[12], &[1, 7], &[0], &[]]);
    assert!(any_rectangle().puzzle("cats").unwrap().tile_values().is_empty());
}
