//! The shipped games, and the board file.

use tilewalk::{Board, Dictionary, Game};

use crate::{scores, solve};

#[test]
fn totals_from_an_independent_solver() {
    let cases = [
        ("classic", "lnto epro stie nesi", 292, 640),
        ("classic", "bestlatepirsseng", 1351, 4540),
        ("double-diamond", "s tr aie nt e sr aie ld s", 241, 474),
        ("torus", "lnto epro stie nesi", 1265, 4422),
        ("hexagon", "str eaie lndst oeri pas", 418, 862),
        ("cube", "bcdfghlmn aeioustra pkvwyzjxe", 3785, 9364),
        ("donut", ".str./eaied/ln.st/oerip/.ase.", 605, 556_600),
        ("classic", "l?to epro st?e nesi", 6397, 21996),
    ];
    let dictionary = Dictionary::built_in("yawl").unwrap();
    for (name, letters, words, score) in cases {
        let game = Game::new(&Board::built_in(name).unwrap(), &dictionary);
        let totals = game.totals(&game.puzzle(letters).unwrap()).unwrap();
        assert_eq!((totals.word_count, totals.score), (words, score), "{name}");
    }
}

#[test]
fn each_game_has_its_own_rules() {
    assert_eq!(scores(&solve("big", "catsx/xxxxx/xxxxx/xxxxx/xxxxx", &["cat", "cats"])), [("cats", 1)]);
    let super_big = solve(
        "super-big",
        "bro[th]er/.doohl/xxxxxy/xxxxxx/xxxxxx/xxxxxx",
        &["bro", "broth", "brotherly", "brotherhood"],
    );
    assert_eq!(scores(&super_big), [("broth", 2), ("brotherhood", 22), ("brotherly", 18)]);
    assert_eq!(
        scores(&solve("hunt", "qats/xxxx/xxxx/xxxx", &["qat", "qats", "quat"])),
        [("qat", 100), ("qats", 400)]
    );
    assert_eq!(
        scores(&solve("multipliers", "[c:2l]a[t:3w]s/xxxx/xxxx/xxxx", &["at", "cats"])),
        [("at", 6), ("cats", 33)]
    );
    assert_eq!(
        scores(&solve("bee", "aplnety", &["apple", "penalty", "plenty", "tall", "pal"])),
        [("apple", 5), ("penalty", 14), ("tall", 1)]
    );
    assert_eq!(
        scores(&solve("box", "abc def ghi jkl", &["dead", "lake", "fell", "gaga"])),
        [("gaga", 1), ("lake", 1)]
    );
}

#[test]
fn grids_have_the_edges_that_they_name() {
    let cases: [(&str, usize, &[u32]); 8] = [
        ("grid: {rows: 3, columns: 3, neighbors: rook}", 4, &[1, 3, 5, 7]),
        ("grid: {rows: 3, columns: 3, neighbors: knight}", 0, &[5, 7]),
        ("grid: {rows: 3, columns: 3, neighbors: hex}", 4, &[1, 2, 3, 5, 7, 8]),
        ("grid: {rows: 1, columns: 2, wrap: true}", 0, &[1]),
        ("grid: {rows: 1, columns: 4, wrap: true, neighbors: [[0, 0], [0, -5]]}", 0, &[0, 3]),
        ("grid: {rows: 2, columns: 2, neighbors: [[0, 1], [1, 0]]}", 3, &[]),
        ("grid: {rows: 2, columns: 2, neighbors: [[0, 1], [1, 0]]}\nundirected: true", 3, &[1, 2]),
        ("grid: {rows: 2, columns: 3, mask: [.xx, x.x]}", 0, &[1, 2, 3]),
    ];
    for (yaml, cell, successors) in cases {
        assert_eq!(Board::from_yaml(yaml).unwrap().successors(cell), successors, "{yaml}");
    }
}

#[test]
fn ids_and_letters_that_look_like_other_types_are_text() {
    let board = Board::from_yaml("cells: [{id: no, to: [on]}, {id: on, to: [01]}, {id: 01, to: [1]}, {id: 1, to: [true]}, {id: true}]\nscoring: {letter_values: {n: 2, y: 3}}\ndice: null").unwrap();
    let game = crate::wordless(&board);
    assert_eq!(
        game.paths(&game.puzzle("nynyn").unwrap(), "nynyn").unwrap().next().unwrap().unwrap().score,
        12
    );
}

#[test]
fn every_fault_is_reported_with_its_place() {
    let yaml = "cells:\n  - {id: a, to: [bee]}\n  - {id: a, at: [1]}\n  - {id: be}\nmin_lenght: 3\ndice: [\"a 4\"]\nscoring: hunnt\nreuse_tiles: yes\ndice: big\n";
    let message = Board::from_yaml(yaml).unwrap_err().to_string();
    let faults = [
        "line 2, column 18: no cell has the id \"bee\" (add that cell, or did you mean \"be\"?)",
        "line 3, column 10: duplicate id \"a\"",
        "line 3, column 17: expected two numbers",
        "line 5, column 1: unknown key \"min_lenght\" (did you mean min_length?",
        "line 6, column 8: \"4\" is not a tile",
        "line 7, column 10: no built-in board is named \"hunnt\"; the nearest are \"hunt\"",
        "line 8, column 14: expected true or false",
        "line 9, column 1: duplicate key \"dice\"",
    ];
    faults.into_iter().for_each(|fault| assert!(message.contains(fault), "{fault} is not in {message}"));
}

#[test]
fn a_hint_points_to_the_likeliest_slip() {
    let cases = [
        ("grid:\nrows: 3\ncolumns: 3", "\"rows\" (check its spelling and its indentation."),
        ("grid: {rows: 3, cols: 3}", "\"cols\" (did you mean columns?"),
        ("grid: {rows:3, columns: 3}", "\"rows:3\" (put a space after the colon."),
        ("grid: {rows: 3, columns: 3}\nscoring: {by_length: {3:1}}", "\"3:1\" (put a space after the colon)"),
    ];
    for (yaml, hint) in cases {
        let message = Board::from_yaml(yaml).unwrap_err().to_string();
        assert!(message.contains(hint), "{message}");
    }
}

#[test]
fn hostile_files_are_refused_with_the_limit() {
    let aliases: String =
        (1..30).map(|level| format!("a{level}: &a{level} [*a{0}, *a{0}, *a{0}]\n", level - 1)).collect();
    let cases = [
        ("[".repeat(1_000_000), "limit of 16 levels"),
        ("- ".repeat(100_000), "limit of 16 levels"),
        (format!("a0: &a0 x\n{aliases}"), "limit of 1000000"),
        ("grid: {rows: 2000000000, columns: 2000000000}".to_owned(), "limit of 1048576 cells"),
        (
            format!("grid: {{rows: 1000, columns: 1000, neighbors: [{}]}}", "[0, 1], ".repeat(50)),
            "limit of 33554432 edges",
        ),
    ];
    for (yaml, limit) in cases {
        let message = Board::from_yaml(&yaml).unwrap_err().to_string();
        assert!(message.contains(limit), "{message}");
    }
}

#[test]
fn a_score_that_does_not_fit_is_an_error() {
    let dictionary = Dictionary::from_words(["cat", "act"]).unwrap();
    for (scoring, letters) in [
        ("by_length: {3: 2000000000}", "ca/tx"),
        ("letter_values: {c: 2000000000}", "[c:1000000w][a:1000000w]/[t:1000000w]x"),
    ] {
        let board =
            Board::from_yaml(&format!("grid: {{rows: 2, columns: 2}}\nscoring: {{{scoring}}}")).unwrap();
        let game = Game::new(&board, &dictionary);
        let (puzzle, mut solver) = (game.puzzle(letters).unwrap(), game.solver());
        assert_eq!(solver.solve(&puzzle).unwrap_err(), solver.totals(&puzzle).unwrap_err());
    }
}
