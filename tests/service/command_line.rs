//! The commands, through their output and their exit status.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::Stdio;

use crate::common::{Home, proto};

/// The exit status, standard output and standard error.
fn run(home: &Home, arguments: &str, input: &[u8]) -> (i32, String, String) {
    let mut child = home
        .command()
        .args(arguments.split(' '))
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

fn output(home: &Home, arguments: &str) -> String {
    let (status, out, said) = run(home, arguments, b"");
    assert_eq!(status, 0, "{said}");
    out
}

#[test]
fn solve_draws_the_board_in_its_shape_and_lists_the_words() {
    let home = Home::with(&[("words", "stand\nquite\nzebra")]);
    let drawing =
        "      S   T   R\n    E   A   I   E\n  L   N   D   S   T\n    O   E   R   I\n      P   A   Qu\n";
    assert_eq!(
        output(&home, "solve str eaie lndst oeri paq --board hexagon --dict words"),
        format!("{drawing}\nquite  2  18 15 11 6\nstand  2  0 1 4 8 9\n\n2 words, 4 points\n")
    );
}

#[test]
fn a_graph_with_no_positions_is_drawn_with_its_edges() {
    let home = Home::with(&[("ring.yml", "cells: [{id: a, to: [b]}, {id: b, to: [c]}, {id: c, to: [a]}]")]);
    let out = output(&home, "solve cat --board ring.yml");
    assert!(out.contains("0:C -> 1:A") && out.contains("cat  1  0 1 2") && !out.contains("act"), "{out}");
}

#[test]
fn solve_reads_files_and_rolls() {
    let home = Home::new();
    let json = |text: &str| serde_json::from_str::<proto::SolveResponse>(text).unwrap();
    let utf16: Vec<u8> = "\u{feff}L;N;T;O\r\nE;P;R;O\r\nS;T;I;E\r\nN;E;S;I\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(json(&run(&home, "solve --file - --json", &utf16).1).words.len(), 293);
    for (option, board) in [("", "classic"), (" --board super-big", "super-big")] {
        let rolled = json(&output(&home, &format!("solve --seed -3 --json{option}"))).summary.unwrap().tiles;
        let game =
            tilewalk::Game::new(&tilewalk::Board::built_in(board).unwrap(), &tilewalk::Dictionary::english());
        assert!(game.roll(-3_i64 as u64).unwrap().tiles().eq(rolled));
    }
}

#[test]
fn the_other_commands_print_lines() {
    let home = Home::new();
    assert_eq!(output(&home, "paths moon ono/omo --limit 2"), "4 0 3 1\t1\n4 2 5 1\t1\n");
    assert_eq!(
        output(&home, "boggleable fork qu \u{1b}"),
        "fork\tno\tf and k are both only on die 3\nqu\tyes\tqu from die 14 on cell 0\n\\u{1b}\tno\t\"\\u{1b}\" is not a letter\n"
    );
    assert_eq!(
        output(&home, "check-words cat dog --letters cat/sod"),
        "cat\tvalid\t1\t0 1 2\ndog\tnot_on_board\t0\t\n"
    );
    assert_eq!((output(&home, "boards").lines().count(), output(&home, "dicts").lines().count()), (18, 9));
    assert!(output(&home, "completions zsh").contains("boggleable"));
}

#[test]
fn bad_input_is_status_two_with_nothing_on_standard_output() {
    let home = Home::with(&[("dicts/english.txt", "1\n2"), ("list.txt", "cat")]);
    let cases = [
        ("solve --size 4 abcde --dict list.txt", "16 cells"),
        ("solve abcd", "english.txt: this is not a word list"),
        ("solve abcd --dict englsh", "the nearest are \"english\""),
        ("solve --file missing.txt", "missing.txt: cannot be read"),
        ("paths cat", "give the board's letters"),
        ("compile out.twd list.txt", "must end in .twd"),
        ("boggleable cat --board bee --dict list.txt", "reuses tiles"),
    ];
    for (arguments, cause) in cases {
        let (status, out, said) = run(&home, arguments, b"");
        assert!(status == 2 && out.is_empty() && said.contains(cause), "{arguments}: {status} {said}");
    }
}

#[test]
fn score_answers_each_line_as_it_comes_and_names_a_bad_one() {
    let home = Home::new();
    let mut child = home
        .command()
        .args(["score", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (sent, answer) in
        [("\u{feff}bestlatepirsseng\r", "4573\t1359"), ("\n\r\nlnto epro stie nesi\r\nabc", "641\t293")]
    {
        input.write_all(sent.as_bytes()).unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), answer);
    }
    drop(input);
    let ended = child.wait_with_output().unwrap();
    assert!(
        ended.status.code() == Some(2)
            && String::from_utf8(ended.stderr).unwrap().contains("line 4: read 3 tiles")
    );
}

#[test]
fn a_file_of_boards_gets_a_line_for_each() {
    let home = Home::new();
    home.write("words.txt", "cat\ncats\nact\ndog\n");
    home.write("boards.txt", "ca/ts\n\nxx/xx\ndo/gx\n");
    let lines = |arguments| output(&home, &format!("{arguments} --dict words.txt"));
    assert_eq!(
        lines("solve --each boards.txt --order length --limit 2"),
        "3\t3\tcats act\n0\t0\t\n1\t1\tdog\n"
    );
    for (arguments, listed) in
        [("solve --each boards.txt --json", [3, 0, 1]), ("score boards.txt --json", [0; 3])]
    {
        let read = |line| serde_json::from_str::<proto::SolvedBoard>(line).unwrap();
        let printed = lines(arguments);
        let boards = Vec::from_iter(printed.lines().map(read));
        assert!(boards.iter().map(|board| (board.index, board.word_count)).eq([(0, 3), (1, 0), (2, 1)]));
        assert!(boards.iter().map(|board| board.words.len()).eq(listed), "{printed}");
    }
    let (status, printed, said) = run(&home, "solve --each - --dict words.txt", b"do/gx\n\nabc\nca/ts\n");
    assert!(status == 2 && printed == "1\t1\tdog\n" && said.contains("line 3"), "{said}");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let home = Home::new();
    let mut child = home
        .command()
        .args(["boggleable", "--all"])
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let ended = child.wait_with_output().unwrap();
    assert!(ended.status.success() && ended.stderr.is_empty());
}

#[test]
fn check_reports_every_fault_and_draws_a_good_board() {
    let home = Home::with(&[
        ("good.yaml", "cells: [{id: a, at: [0, 0], to: [b]}, {id: b, at: [1, 0]}, {id: c, at: [0, 1]}]"),
        ("bad.yaml", "grid: {rows: 2, colums: 2}\ndice: bad"),
    ]);
    let (status, out, said) = run(&home, "check bad.yaml good.yaml", b"");
    let drawn = "good.yaml: ok, 3 cells, 1 edge, 16 dice\n\n  0   1\n  2\n\n";
    assert_eq!((status, out), (1, format!("{drawn}To see how it plays: tilewalk survey good.yaml\n\n")));
    let expected = [
        "bad.yaml:1:7: error: `columns` is missing",
        "bad.yaml:1:17: error: unknown key",
        "hint: did you mean columns?",
        "bad.yaml:2:7: error: \"bad\" cannot be used: these files form a cycle",
        "good.yaml:1:60: warning: no edge touches cell \"c\"",
    ];
    expected.into_iter().for_each(|line| assert!(said.contains(line), "{line} is not in {said}"));
}

#[test]
fn a_slip_in_the_arguments_is_named() {
    let home = Home::with(&[("board.txt", "ca/ts")]);
    let cases = [
        ("check-words tip --letters lnto epro stie nesi", 0, "the board is only \"lnto\""),
        ("check-round tip --letters lnto epro stie nesi", 0, "put them all in quotes"),
        ("solve board.txt", 0, "to read that file, use --file"),
        ("solve --file board.txt --max-file-bytes 3GiB", 2, "such as 4096 or 4MiB"),
        ("compile english-common nowhere/list.twd", 2, "its directory does not exist"),
    ];
    for (arguments, expected, cause) in cases {
        let (status, _, said) = run(&home, arguments, b"");
        assert!(status == expected && said.contains(cause), "{arguments}: {status} {said}");
    }
    assert!(!run(&home, "check-words cats act --letters cats", b"").2.contains("warning"));
    assert_eq!(output(&home, "solve -f board.txt --max-file-bytes 4MiB"), output(&home, "solve ca/ts"));
}

#[test]
fn a_compiled_list_plays_as_its_source() {
    let home = Home::with(&[
        ("fr.txt", "côte\ncoté\ntoc"),
        ("fr.yaml", "fold_accents: true\nexclude: [rude]"),
        ("dicts/rude.txt", "toc"),
    ]);
    output(&home, "compile fr.txt dicts/french.twd");
    let solve = |dictionary: &str| output(&home, &format!("solve co/té --json --dict {dictionary}"));
    assert!(
        solve("french") == solve("fr.txt")
            && solve("french").contains("côte")
            && !solve("french").contains("toc")
    );
}

#[test]
fn every_command_folds_accents_as_its_dictionary_does() {
    let home = Home::with(&[("dicts/fr.txt", "été"), ("dicts/fr.yaml", "fold_accents: true")]);
    assert_eq!(output(&home, "paths ete été/xxx --dict fr"), "0 1 2\t1\n2 1 0\t1\n");
    assert!(output(&home, "boggleable été --dict fr").starts_with("été\tyes"));
}

#[test]
fn a_file_may_name_those_beside_it_in_every_command() {
    let home = Home::with(&[
        ("own/mine.txt", "cat\nact"),
        ("own/mine.yaml", "exclude: [rude]"),
        ("own/rude.txt", "act"),
        ("own/line.yaml", "grid: {rows: 1, columns: 3}\nscoring: sibling\ndice: usual"),
        ("own/sibling.yaml", "grid: {rows: 1, columns: 1}\nscoring: {by_length: {3: 7}}"),
        ("boards/usual.yaml", "grid: {rows: 1, columns: 1}\ndice: [c, a, t]"),
    ]);
    output(&home, "check own/mine.txt own/mine.yaml own/line.yaml");
    output(&home, "compile own/mine.txt mine.twd");
    assert!(output(&home, "solve cat -b own/line.yaml --dict own/mine.txt").ends_with("1 word, 7 points\n"));
}

#[test]
fn check_reports_every_fault_in_a_dictionarys_settings() {
    let home = Home::with(&[("mine.txt", "cat"), ("mine.yaml", "encoding: foo\nexclude: [nope, nada]")]);
    let (status, _, said) = run(&home, "check mine.yaml", b"");
    let places: Vec<&str> = said.lines().filter_map(|line| Some(line.split_once(": error")?.0)).collect();
    assert_eq!((status, places), (1, vec!["mine.yaml:1:11", "mine.yaml:2:11", "mine.yaml:2:17"]));
}

#[test]
fn a_last_tile_needs_no_quotes_and_a_mistyped_option_is_no_tile() {
    let home = Home::with(&[("words", "used\nuseful")]);
    assert!(output(&home, "solve us- e -d -ful --dict words -b 2x2").ends_with("2 words, 4 points\n"));
    let (status, _, said) = run(&home, "solve a b c d --jsno", b"");
    assert!(status == 2 && said.contains("'--json'"), "{said}");
}

#[test]
fn cells_that_are_all_far_apart_are_drawn_closer() {
    let cells = "cells: [{id: a, at: [0, 0], to: b}, {id: b, at: [100, 0], to: c}, {id: c, at: [100, 100]}]";
    let out = output(&Home::with(&[("pixels.yaml", cells)]), "check pixels.yaml");
    assert!(out.contains("\n\n  0   1\n      2\n\n"), "{out}");
}
