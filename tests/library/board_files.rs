//! The forms in which people write a board file, and the report on one.

use tilewalk::{Board, Dictionary, Game, Goal, Limits, parts};

use crate::wordless;

#[test]
fn blocks_and_merge_keys_give_the_board_that_lists_give() {
    let summary = |yaml: &str| {
        let board = Board::from_yaml(yaml).unwrap();
        let edges = Vec::from_iter((0..board.cell_count()).map(|cell| board.successors(cell).to_vec()));
        (
            edges,
            Vec::from_iter(
                (0..9).flat_map(|seed| Vec::from_iter(wordless(&board).roll(seed).unwrap().tiles())),
            ),
        )
    };
    assert_eq!(
        summary(
            "grid:\n  rows: 2\n  columns: 3\n  mask: |\n    .xx\n    x.x\ndice: |-\n  a qu ?\n\n  e, f\n"
        ),
        summary("grid: {rows: 2, columns: 3, mask: [.xx, x.x]}\ndice: [a qu ?, e f]")
    );
    assert_eq!(
        summary("cells: [&hub {id: a, to: [b, c]}, {<<: *hub, id: b}, {<<: *hub, id: c, to: a}]"),
        summary("cells: [{id: a, to: [b, c]}, {id: b, to: [b, c]}, {id: c, to: a}]")
    );
}

#[test]
fn a_fault_in_a_block_has_its_own_line() {
    let report = Board::check_yaml(
        "grid:\n  rows: 2\n  columns: 2\n  mask: |\n    xx\n    x\ndice: |\n  a\n\n  b 4\n",
    );
    assert!(report.value.is_none());
    assert!(report.faults.iter().map(|fault| (fault.line, fault.column)).eq([(6, 5), (10, 3)]), "{report:?}");
}

#[test]
fn dice_that_were_folded_onto_one_line_get_a_warning() {
    let report = Board::check_yaml("grid: {rows: 2, columns: 2}\ndice: >\n  a b\n  c d\n");
    assert!(report.value.is_some() && report.warnings[0].message.contains("one die"));
}

#[test]
fn the_first_faults_of_a_long_file_are_placed() {
    let cell = |number| format!("- {{id: {number}, to: {}}}\n", if number % 20 == 0 { -1 } else { 1 });
    let report = Board::check_yaml(&format!("cells:\n{}", String::from_iter((1..=3000).map(cell))));
    assert!(report.faults.iter().map(|fault| fault.line).eq((21..).step_by(20).take(20)));
}

#[test]
fn a_cell_that_no_word_could_include_gets_a_warning() {
    let useless = |yaml: &str| {
        let warnings = Board::check_yaml(yaml).warnings.into_iter();
        let name = |message: &str| {
            Some(message.strip_prefix("no word could include cell ")?.split_once(':')?.0.to_owned())
        };
        Vec::from_iter(warnings.map(|warning| name(&warning.message).unwrap())).join(" ")
    };
    let fork = "cells: [{id: a, to: [b, d]}, {id: b, to: c}, {id: c}, {id: d}]";
    assert_eq!(useless(fork), "\"d\"");
    assert_eq!(useless(&format!("{fork}\nmin_length: 2")), "");
    assert_eq!(useless(&format!("{fork}\ndice: [th er]")), "");
    assert_eq!(useless(&format!("{fork}\nmin_length: 2\nrequired_cells: d")), "\"b\" \"c\"");
    assert_eq!(useless("grid: {rows: 1, columns: 6, mask: [xxx.xx]}"), "3 4");
    assert_eq!(useless("grid: {rows: 1, columns: 6, mask: [xxx.xx]}\nreuse_tiles: true"), "");
    assert_eq!(useless("grid: {rows: 3, columns: 3, straight: true}\nrequired_cells: 0"), "5 7");
}

#[test]
fn a_deal_must_suit_its_board() {
    let deals = [
        ("scoring: blitz\ndeal: {multipliers: {2l: 3, 2w: 2}}", "5 multipliers, and the board has 4 cells"),
        ("scoring: blitz\ndeal: {multipliers: {2x: 1}}", "\"2x\" is not a multiplier"),
        ("scoring: blitz\ndeal: {multipliers: {2l: 1, 2L: 1}}", "two counts"),
        ("deal: {multipliers: {2l: 1}}", "no letter values"),
    ];
    for (keys, cause) in deals {
        let error = Board::from_yaml(&format!("grid: {{rows: 2, columns: 2}}\n{keys}")).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}

#[test]
fn layers_are_copies_of_the_grid_that_only_links_join() {
    let board =
        Board::from_yaml("grid: {rows: 2, columns: 2, layers: 2, neighbors: rook}\nlinks: [[3, 4]]").unwrap();
    let edges = Vec::from_iter((0..8).map(|cell| board.successors(cell)));
    assert_eq!(edges, [&[1, 2][..], &[0, 3], &[0, 3], &[1, 2, 4], &[3, 5, 6], &[4, 7], &[4, 7], &[5, 6]]);

    let row = Board::from_yaml("grid: {rows: 1, columns: 100}\nlinks: [[99, 0], [0, 1]]").unwrap();
    let game = Game::new(&row, &Dictionary::from_words(["cat", "cac"]).unwrap());
    let found = game.solve(&game.puzzle(&format!("at{}c", "x".repeat(97))).unwrap()).unwrap();
    assert!(found.words().map(|found| found.cells()).eq([[99, 0, 1]]));

    let listed = Board::from_yaml("cells: [{id: a, to: [b]}, {id: b}, {id: c}]\nlinks: [[c, b]]").unwrap();
    assert_eq!([0, 1, 2].map(|cell| listed.successors(cell)), [[1], [2], [1]]);
}

#[test]
fn layers_are_typed_one_after_another() {
    let yaml = "grid: {rows: 2, columns: 3, layers: 3, mask: [xxx, x.x]}\nlinks: [[0, 5], [5, 10]]";
    let game = wordless(&Board::from_yaml(yaml).unwrap());
    let read = |letters| game.puzzle(letters).map(|puzzle| String::from_iter(puzzle.tiles()));
    for letters in
        ["abcdefghijklmno", "abc\nd.e\n\nfgh\ni.j\n\nklm\nn.o", "abcd.e fghi.j klmn.o", "abcde fghij klmno"]
    {
        assert_eq!(read(letters).as_deref(), Ok("abcdefghijklmno"), "{letters}");
    }
    assert!(read("abcfghklm/d.ei.jn.o").unwrap_err().to_string().contains("the board has 6 rows of 3"));
}

#[test]
fn faults_in_layers_and_links_are_named() {
    let cases = [
        ("grid: {rows: 2, columns: 2, layers: 2}\nlinks: [[3, 8]]", "0 to 7"),
        ("grid: {rows: 2, columns: 2}\nlinks: [[1, 2, 3]]", "[cell, cell]"),
        ("grid: {rows: 1000, columns: 1000, layers: 2}", "2 layers of 1000x1000 are past the limit"),
        (
            "grid: {rows: 3, columns: 3, straight: true}\nlinks: [[0, 8]]",
            "a straight grid can have no layers or links",
        ),
    ];
    for (yaml, cause) in cases {
        let message = Board::from_yaml(yaml).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    let report = Board::check_yaml("grid: {rows: 2, columns: 2, layers: 3}\nlinks: [[0, 4], [8, 9]]");
    assert_eq!(report.warnings[0].message, "no link joins the layer of cells 8 to 11 to another");
}

#[test]
fn a_plain_grid_keeps_its_rules_at_another_size() {
    let resized = |yaml: &str| Board::from_yaml(yaml).unwrap().resized(1, 5, &Limits::default());
    let board =
        resized("grid: {rows: 4, columns: 4, wrap: true, straight: true}\nmin_length: 4\nscoring: hunt")
            .unwrap();
    let game = Game::new(&board, &Dictionary::from_words(["cat", "cats", "scat", "tact"]).unwrap());
    let found = game.solve(&game.puzzle("atsxc").unwrap()).unwrap();
    assert_eq!(crate::scores(&found), [("cats", 400)]);
    assert_eq!(
        Board::built_in("strands").unwrap().resized(3, 4, &Limits::default()).unwrap().goal(),
        Some(Goal::Cover)
    );

    let cases = [
        ("cells: [{id: a}]", "lists its cells"),
        ("grid: {rows: 2, columns: 2, mask: [xx, x.]}", "has a mask"),
        ("grid: {rows: 2, columns: 2}\nrequired_cells: [0]", "has required cells"),
        ("grid: {rows: 2, columns: 2, layers: 2}", "has layers or links"),
        (
            "grid: {rows: 4, columns: 4}\nscoring: multipliers\ndeal: {multipliers: {2l: 6}}",
            "the board has 5 cells",
        ),
    ];
    for (yaml, cause) in cases {
        let message = resized(yaml).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_board_can_be_put_together_without_a_file() {
    let limits = Limits::default();
    let grid = parts::Grid::new(1, 2, parts::Neighbors::Rook, false, &limits).unwrap();
    let shape = parts::Shape::from_layers(grid, 2, vec![(1, 2)], &limits).unwrap();
    let rules = parts::Rules { min_length: 4, ..Board::built_in("hunt").unwrap().basic_rules() };
    let game = Game::new(
        &Board::new(String::new(), shape, rules).unwrap(),
        &Dictionary::from_words(["cat", "cats"]).unwrap(),
    );
    assert_eq!(crate::scores(&game.solve(&game.puzzle("cats").unwrap()).unwrap()), [("cats", 400)]);
}

#[test]
fn the_words_of_a_cover_do_not_cross_on_any_layer() {
    let board = Board::from_yaml(
        "grid: {rows: 2, columns: 2, layers: 2}\nlinks: [[3, 4]]\ngoal: cover\nmin_length: 2",
    );
    let game = Game::new(&board.unwrap(), &Dictionary::from_words(["at", "be", "do", "if"]).unwrap());
    let covers =
        |letters| game.find_solutions(&game.puzzle(letters).unwrap(), &Default::default()).unwrap().count();
    assert_eq!(["at/be/do/if", "ab/et/do/if", "at/be/di/fo"].map(covers), [1, 0, 0]);
}
