//! Layers, other sizes, surveys and best moves, as calls and as commands.

use serde_json::{Value, json};
use tilewalk::api::proto;

use crate::common::Home;
use crate::in_process::{InProcess, assert_fails};

const FLOORS: (&str, &str) =
    ("boards/floors.yaml", "grid: {rows: 2, columns: 2, layers: 2}\nlinks: [[3, 4]]\n");
const WIZARD: &str = "wi[k:3l][a:2w]r/ttttd/eeeee/nnnnn/ooooo";

/// Standard output and standard error of a command that succeeds.
fn run(home: &Home, arguments: &str) -> (String, String) {
    let output = home.command().args(arguments.split(' ')).output().unwrap();
    let [out, said] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert!(output.status.success(), "{said}");
    (out, said)
}

#[test]
fn layers_are_drawn_side_by_side_and_their_definition_plays_the_same() {
    let calls = InProcess::with(&[FLOORS]);
    let board = calls.call::<proto::GetBoardRequest>(json!({"name": "floors"})).unwrap();
    let places =
        Vec::from_iter(board.cells.iter().flat_map(|cell| cell.at).map(|at| (at.x as u8, at.y as u8)));
    assert_eq!(places, [(0, 0), (1, 0), (0, 1), (1, 1), (3, 0), (4, 0), (3, 1), (4, 1)]);
    assert_eq!(board.cells[4].to, [3, 5, 6, 7]);

    let solve = |board| {
        calls
            .solve(json!({"board": board, "letters": "cx/oa/ts/xd", "dictionary": {"words": ["cat", "cot"]}}))
    };
    let found = solve(json!({"name": "floors"})).unwrap();
    assert!(found.words.iter().map(|found| &found.cells[..]).eq([[0, 3, 4]]));
    assert_eq!(solve(json!({"definition": board.definition})).unwrap(), found);

    let stray = json!({"definition": {"grid": {"rows": 2, "columns": 2, "layers": 2}, "links": [{"from": -1, "to": 2}]}});
    assert_fails(solve(stray), "INVALID_FIELD", "links: a link joins -1 and 2, and the cells are 0 to 7");
}

#[test]
fn a_plain_grid_takes_another_size_by_name() {
    let calls = InProcess::new();
    let get = |name: &str| calls.call::<proto::GetBoardRequest>(json!({"name": name}));
    let grid = get("word-search:15x17").unwrap().definition.unwrap().grid.unwrap();
    assert_eq!((grid.rows, grid.columns, grid.straight), (15, 17, true));
    assert_fails(get("donut:3x3"), "INVALID_FIELD", "this board has a mask");
    assert_fails(get("big:0x3"), "INVALID_FIELD", "at least one row");
    assert_fails(get("big:99999999999999999999x3"), "INVALID_FIELD", "past the limit");
    assert_fails(get("bigg:3x3"), "BOARD_NOT_FOUND", "big");

    let home =
        Home::with(&[("long.yaml", "grid: {rows: 9, columns: 9}\nmin_length: 4"), ("words", "cat\ncats")]);
    for board in ["big:2x2", "long.yaml:2x2"] {
        assert!(
            run(&home, &format!("solve cats --board {board} --dict words")).0.ends_with("1 word, 1 point\n")
        );
    }
}

#[test]
fn best_moves_have_their_swaps() {
    let calls = InProcess::new();
    let best = |fields: Value| {
        let mut request = json!({"board": {"name": "spellcast"}, "letters": WIZARD, "dictionary": {"words": ["wizard", "tot"]}});
        request.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
        calls.call::<proto::FindBestMovesRequest>(request).map(|reply| json!(reply.moves))
    };
    let wizard = json!({"word": {"word": "wizard", "cells": [0, 1, 2, 3, 4, 9], "score": 82}, "swaps": [{"cell": 2, "letter": "z"}]});
    let wizard = json!([serde_json::from_value::<proto::Move>(wizard).unwrap()]);
    assert_eq!(best(json!({})).unwrap(), json!([]));
    assert_eq!(best(json!({"swaps": 1})).unwrap().as_array().unwrap().len(), 2);
    assert_eq!(best(json!({"swaps": 1, "limit": 1})).unwrap(), wizard);
    assert_eq!(best(json!({"swaps": 1, "minLength": 4})).unwrap(), wizard);
    assert_fails(best(json!({"swaps": 4})), "INVALID_FIELD", "swaps: 4 is past the limit of 3");
    assert_fails(
        best(json!({"swaps": 1, "board": {"name": "bee"}, "letters": "lciompe"})),
        "NOT_APPLICABLE",
        "reuses tiles",
    );
}

#[test]
fn best_draws_a_move_with_its_swaps_marked() {
    let home = Home::with(&[("words", "wizard")]);
    let (out, _) = run(&home, &format!("best {WIZARD} --board spellcast --swaps 1 --dict words"));
    let lines = Vec::from_iter(out.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    assert_eq!(
        lines[..4],
        ["wizard 82 0 1 2 3 4 9 K>Z at 2", "", "1.W 2.I 3.K>Z:3l 4.A:2w 5.R", "T T T T 6.D"]
    );
}

#[test]
fn check_notices_a_thin_board_and_survey_shows_it() {
    let home = Home::with(&[FLOORS, ("boards/plain.yaml", "grid: {rows: 4, columns: 4}")]);
    let (out, said) = run(&home, "check boards/floors.yaml");
    assert!(out.contains("links: 3-4") && out.contains("tilewalk survey boards/floors.yaml"), "{out}");
    assert!(said.contains("half of the rolls have at most"), "{said}");
    assert_eq!(run(&home, "check boards/plain.yaml").1, "");

    let survey: Value = serde_json::from_str(&run(&home, "survey floors --rolls 50 --json").0).unwrap();
    let counts = ["p10", "median", "p90"].map(|name| survey["wordCount"][name].as_u64().unwrap());
    assert!(survey["rolls"] == 50 && counts.is_sorted_by(|a, b| a < b), "{survey}");
    let (out, _) = run(&home, "survey floors --rolls 50");
    assert!(
        out.starts_with("50 rolls") && out.contains(" ####") && out.contains("Seldom used links"),
        "{out}"
    );
}

#[test]
fn the_dice_come_with_the_first_verdicts() {
    let request = json!({"dictionary": {"name": "english-common", "maxRank": 5000}});
    let replies = InProcess::new().replies::<proto::CheckBoggleableRequest>(request).unwrap();
    assert!(replies.len() > 1 && replies[1..].iter().all(|reply| reply.dice.is_empty()));
    let placed =
        &replies[0].results.iter().find(|result| !result.placements.is_empty()).unwrap().placements[0];
    assert!(replies[0].dice.len() == 16 && replies[0].dice[placed.die as usize].faces.contains(&placed.face));
}
