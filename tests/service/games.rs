//! Whole games, solved and judged through the API and on the command line.

use serde_json::{Value, json};
use tilewalk::api::CallError;

use crate::BOARD;
use crate::common::Home;
use crate::common::proto::{self, WordStatus::*};
use crate::in_process::{InProcess, assert_fails};

fn solutions(api: &InProcess, request: Value) -> Result<Vec<proto::FindSolutionsResponse>, CallError> {
    api.replies::<proto::FindSolutionsRequest>(request)
}

fn round(api: &InProcess, request: Value) -> Result<Vec<proto::PlayerResult>, CallError> {
    Ok(api.call::<proto::CheckRoundRequest>(request)?.players)
}

#[test]
fn solutions_are_streamed_up_to_the_limit_and_each_meets_the_goal() {
    let api = InProcess::new();
    let game = json!({"board": {"name": "box"}, "letters": "talinersucmo", "dictionary": {"name": "english-common"}});
    let with = |fields: Value| {
        let fields = game.as_object().unwrap().iter().chain(fields.as_object().unwrap());
        Value::from_iter(fields.map(|(name, value)| (name.clone(), value.clone())))
    };
    let replies = solutions(&api, with(json!({"maxWords": 3, "limit": 1500}))).unwrap();
    let (last, earlier) = replies.split_last().unwrap();
    let summary = last.summary.as_ref().unwrap();
    assert!(!earlier.is_empty() && earlier.iter().all(|reply| reply.summary.is_none()));
    assert_eq!((summary.solution_count, summary.truncated), (1500, true));
    let found: Vec<_> = replies.into_iter().flat_map(|reply| reply.solutions).collect();

    let fewest = solutions(&api, with(json!({"limit": 1500}))).unwrap();
    assert!(!fewest.last().unwrap().summary.as_ref().unwrap().truncated);
    let fewest: Vec<_> = fewest.into_iter().flat_map(|reply| reply.solutions).collect();
    assert!(found.starts_with(&fewest) && found[fewest.len()].words.len() == 3);

    let plays = |solution: &proto::Solution| {
        let plays = solution.words.iter().map(|found| json!({"word": found.word, "cells": found.cells}));
        json!({"plays": Vec::from_iter(plays)})
    };
    let players = Vec::from_iter(found.iter().step_by(10).map(plays));
    let results = round(&api, with(json!({"players": players}))).unwrap();
    assert!(results.len() == 150 && results.iter().all(|player| player.goal_met));
}

#[test]
fn a_round_has_keys_a_least_length_and_shared_words() {
    let api = InProcess::new();
    let players = json!([
        {"plays": [{"word": " Presents"}, {"word": "tip"}, {"word": "tries", "cells": [2, 6, 10, 13, -1]}]},
        {"plays": [{"word": "presents"}, {"word": "tries", "cells": [2, 6, 10, 13, 14]}]},
    ]);
    let request = json!({"letters": BOARD, "players": players, "minLength": 4, "cancelSharedWords": true});
    let players = round(&api, request).unwrap();
    let results = Vec::from_iter(players.iter().flat_map(|player| &player.results));
    assert!(results.iter().map(|word| word.status()).eq([Shared, TooShort, WrongPath, Shared, Valid]));
    assert_eq!((&*results[0].word, &*results[0].key, results[0].score), (" Presents", "presents", 0));
    assert_eq!((players[0].score, players[1].score, &results[4].cells[..]), (0, 2, &[2, 6, 10, 13, 14][..]));

    let request = json!({"words": ["tip", "Tips"], "minLength": 4});
    let results = api.call::<proto::CheckWordsRequest>(request).unwrap().results;
    assert!(results.iter().map(|word| (word.status(), &*word.key)).eq([(TooShort, "tip"), (Valid, "tips")]));
}

#[test]
fn a_board_is_cleared_by_following_the_hints() {
    let api = InProcess::new();
    let request = |field: &str, value: Value| {
        let board = json!({"definition": {"grid": {"rows": 4, "columns": 4}, "goal": "GOAL_CLEAR"}});
        let dictionary = json!({"words": ["milk", "elephant", "line"]});
        json!({"board": board, "letters": "elep/..../milk/tnah", "dictionary": dictionary, field: value})
    };
    let (mut plays, mut positions) = (Vec::new(), Vec::new());
    loop {
        let result = round(&api, request("players", json!([{"plays": plays}]))).unwrap().remove(0);
        positions.push(Vec::from_iter(result.positions.into_iter().step_by(4)));
        if result.goal_met {
            break;
        }
        let replies = solutions(&api, request("played", json!(plays))).unwrap();
        plays.push(json!({"cells": replies[0].solutions[0].words[plays.len()].cells}));
    }
    // Those of the first column's tiles.
    assert_eq!(positions, [[4, -1, 8, 12], [8, -1, -1, 12], [-1; 4]]);
    assert!(solutions(&api, request("wordLengths", json!([6, 6]))).unwrap()[0].solutions.is_empty());
    assert_fails(solutions(&api, request("wordLengths", json!([0]))), "INVALID_FIELD", "word_lengths");
}

#[test]
fn words_are_marked_as_bonus_or_as_missing_the_centre() {
    let request = json!({
        "board": {"name": "bee"},
        "letters": "lciompe",
        "dictionary": {"words": ["clip", "come"]},
        "bonusDictionary": {"words": ["poll"]},
        "words": ["clip", "poll", "come", "l".repeat(200)],
    });
    let response = InProcess::new().call::<proto::CheckWordsRequest>(request).unwrap();
    let marks = response.results.iter().map(|word| (word.status(), word.bonus, word.lacks_required_cell));
    assert!(marks.eq([
        (Valid, false, false),
        (Valid, true, false),
        (NotOnBoard, false, true),
        (NotAWord, false, false)
    ]));
    assert_eq!(response.score, 1);
}

#[test]
fn bad_requests_name_the_cause() {
    let api = InProcess::new();
    assert_fails(solutions(&api, json!({"letters": BOARD})), "NOT_APPLICABLE", "no goal");
    let request = json!({"board": {"name": "box"}, "letters": "talinersucmo", "maxWords": -1});
    assert_fails(solutions(&api, request), "INVALID_FIELD", "max_words");
    assert_fails(round(&api, json!({})), "INVALID_FIELD", "letters");
    let crowd = vec![json!({"plays": vec![json!({"word": "a"}); 6000]}); 2];
    let request = json!({"letters": BOARD, "players": crowd});
    assert_fails(round(&api, request), "INVALID_FIELD", "12000 plays");
}

#[test]
fn the_commands_draw_a_solution_and_judge_a_round() {
    let home = Home::with(&[
        ("rows.yaml", "grid: {rows: 2, columns: 3}\ngoal: cover"),
        ("pets.txt", "cat\ndog\ncot"),
    ]);
    let run = |arguments: &str| {
        let output = home
            .command()
            .args(arguments.split(' '))
            .args(["-b", "rows.yaml", "--dict", "pets.txt"])
            .output();
        output
            .map(|output| [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap()))
            .unwrap()
    };
    let drawing = "cat dog\n\n  C1  A1  T1\n  D2  O2  G2\n\n  1 cat  0 1 2\n  2 dog  3 4 5\n\n";
    assert_eq!(run("solutions cat/dog"), [drawing, "1 solution\n"]);
    assert_eq!(
        run("check-round cat,cot,dog:3-4-5 cot:0-1-2 --letters cat/dog"),
        [
            "1\tcat\tvalid\t1\t0 1 2\n1\tcot\toverlaps\t0\t\n1\tdog\tvalid\t1\t3 4 5\n2\tcot\twrong_path\t0\t\n",
            "player 1: total 2, and the goal is met\nplayer 2: total 0\n"
        ]
    );
    assert_eq!(run("solutions cat/dog --played :3-4-5 --word-lengths 3,3 --draw 0")[0], "dog cat\n");
    assert!(run("check-words god --letters cat/dog --bonus-dict yawl")[0].ends_with("\tbonus\n"));
    assert!(run("generate --seed 1 --include cat,dog")[0].contains("\n  2 dog  "));
    assert!(run("check-round cat:0,1,2 --letters cat/dog")[1].contains("cat:0-1-2"));
}
