//! What each call answers.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tilewalk::{Board, Dictionary, Game};
use tonic::Code;

use crate::common::proto::{self, WordStatus};
use crate::common::{Home, Server, all, message};
use crate::{BOARD, assert_refused};

const GAMES: [&str; 16] = [
    "bee",
    "big",
    "blitz",
    "box",
    "classic",
    "classic-1983",
    "cube",
    "donut",
    "double-diamond",
    "hexagon",
    "hunt",
    "multipliers",
    "strands",
    "super-big",
    "torus",
    "word-search",
];

fn game(board: &str) -> Game {
    Game::new(&Board::built_in(board).unwrap(), &Dictionary::built_in("english-common").unwrap())
}

fn roll(board: &str, seed: u64) -> Vec<String> {
    game(board).roll(seed).unwrap().tiles().collect()
}

fn listed(solution: &proto::SolveResponse) -> Vec<&str> {
    solution.words.iter().map(|found| found.word.as_str()).collect()
}

async fn paths(server: &Server, request: Value) -> (Vec<Vec<i32>>, proto::FindPathsSummary) {
    let replies =
        all(server.solver().find_paths(message::<proto::FindPathsRequest>(request)).await).await.unwrap();
    let summary = replies.last().unwrap().summary.unwrap();
    (replies.into_iter().flat_map(|reply| reply.paths).map(|path| path.cells).collect(), summary)
}

#[tokio::test]
async fn solve_sorts_limits_and_totals() {
    let server = Home::new().serve(&[]).await;
    let longest =
        server.solve(json!({"letters": BOARD, "order": "WORD_ORDER_LONGEST", "limit": 3})).await.unwrap();
    assert_eq!(listed(&longest), ["entrists", "presents", "sentries"]);
    assert_eq!(longest.words[1].cells, [5, 6, 11, 14, 13, 12, 9, 8]);
    assert_eq!(longest.summary.map(|summary| (summary.word_count, summary.score)), Some((293, 641)));
    let best = server
        .solve(json!({"letters": BOARD, "order": "WORD_ORDER_HIGHEST_SCORE", "minLength": 7}))
        .await
        .unwrap();
    assert!(
        best.words.is_sorted_by_key(|found| (-found.score, found.word.clone()))
            && best.words.iter().all(|found| found.word.len() >= 7)
    );
}

#[tokio::test]
async fn a_request_can_amend_a_dictionary() {
    let home = Home::with(&[("dicts/pets.txt", "cat\nsod\ntod")]);
    let server = home.serve(&[]).await;
    let amended = server.solve(json!({"letters": "cat/sod", "dictionary": {"name": "pets", "words": ["Cod", "cat"], "exclude": [" SOD"]}})).await.unwrap();
    assert_eq!(listed(&amended), ["cat", "cod", "tod"]);
    assert_eq!(
        amended,
        server
            .solve(json!({"letters": "cat/sod", "dictionary": {"words": ["tod", "cod", "cat"]}}))
            .await
            .unwrap()
    );
}

#[tokio::test]
async fn bad_requests_name_the_field_and_the_cause() {
    let server = Home::new().serve(&[]).await;
    let cases = [
        (json!({}), Code::InvalidArgument, "letters: there are none"),
        (json!({"letters": "a", "tiles": ["a"]}), Code::InvalidArgument, "not both"),
        (json!({"tiles": ["a", "b", "4", "d"]}), Code::InvalidArgument, "tiles: cell 2: \"4\" is not a tile"),
        (json!({"letters": "a", "limit": -1}), Code::InvalidArgument, "limit: it is -1"),
        (
            json!({"letters": "a", "board": {"name": "100000x100000"}}),
            Code::InvalidArgument,
            "limit of 1048576 cells",
        ),
        (
            json!({"letters": "a", "board": {"definition": {"cells": [{"to": [-7]}]}}}),
            Code::InvalidArgument,
            "board.definition: cells: cell 0 has an edge to -7",
        ),
        (
            json!({"letters": "a", "board": {"definition": {"cells": [{}], "requiredCells": [1]}}}),
            Code::InvalidArgument,
            "cell 1 is required",
        ),
        (json!({"letters": "a", "board": {"name": "clasic"}}), Code::NotFound, "the nearest are \"classic\""),
        (
            json!({"letters": "a", "dictionary": {"name": "../dicts/english"}}),
            Code::NotFound,
            "dictionary.name",
        ),
        (json!({"letters": "a", "dictionary": {}}), Code::InvalidArgument, "neither a name nor words"),
        (
            json!({"letters": "a", "dictionary": {"words": ["ok", "don't"]}}),
            Code::InvalidArgument,
            "dictionary.words[1]",
        ),
        (
            json!({"letters": "a", "dictionary": {"name": "english", "version": "old"}}),
            Code::FailedPrecondition,
            "dictionary.version",
        ),
        (json!({"letters": "a".repeat(5 << 20)}), Code::OutOfRange, "4194304"),
    ];
    for (request, code, cause) in cases {
        assert_refused(server.solve(request).await, code, cause);
    }
}

#[tokio::test]
async fn find_paths_says_whether_there_are_more() {
    let server = Home::new().serve(&[]).await;
    let (found, summary) = paths(&server, json!({"letters": "ono/omo", "word": "MOON", "limit": 4})).await;
    assert_eq!(
        (found, summary.truncated),
        (vec![vec![4, 0, 3, 1], vec![4, 2, 5, 1], vec![4, 3, 0, 1], vec![4, 5, 2, 1]], false)
    );
    let (found, summary) = paths(&server, json!({"letters": "a".repeat(16), "word": "a".repeat(13)})).await;
    assert_eq!((found.len(), summary.path_count, summary.truncated), (10_000, 10_000, true));
    assert!(found.is_sorted_by(|a, b| a < b));
}

#[tokio::test]
async fn check_boggleable_goes_through_a_dictionary_in_order() {
    let server = Home::new().serve(&[]).await;
    let request = message::<proto::CheckBoggleableRequest>(
        json!({"dictionary": {"name": "english-common", "words": ["aaa", "fkzz"], "exclude": ["abacus"]}}),
    );
    let results: Vec<_> = all(server.solver().check_boggleable(request).await)
        .await
        .unwrap()
        .into_iter()
        .flat_map(|reply| reply.results)
        .collect();
    assert!(results.len() == 39_071 && results.is_sorted_by(|a, b| a.word < b.word));
    let mut checker = game("classic").dice_checker().unwrap();
    for result in &results {
        let sent: Vec<_> = result
            .placements
            .iter()
            .map(|placed| (placed.die as usize, placed.face.clone(), placed.cell as u32))
            .collect();
        match checker.check(&result.word).unwrap() {
            tilewalk::Verdict::Yes(placements) => {
                assert!(placements.into_iter().map(|placed| (placed.die, placed.face, placed.cell)).eq(sent))
            }
            no => assert_eq!((no, sent.len()), (tilewalk::Verdict::No(result.reason.clone()), 0)),
        }
    }
    let verdict = |word: &str| {
        results
            .iter()
            .find(|result| result.word == word)
            .map(|result| (result.verdict(), result.placements.len()))
    };
    assert_eq!(
        [verdict("quiet"), verdict("fkzz"), verdict("abacus")],
        [Some((proto::Verdict::Yes, 4)), Some((proto::Verdict::No, 0)), None]
    );
}

#[tokio::test]
async fn a_definition_plays_as_its_named_board() {
    let server = Home::new().serve(&[]).await;
    let boards = server.catalog().list_boards(proto::ListBoardsRequest {}).await.unwrap().into_inner();
    assert!(boards.boards.iter().map(|board| &board.name).eq(GAMES) && boards.errors.is_empty());
    for game in GAMES {
        let got = server
            .catalog()
            .get_board(proto::GetBoardRequest { name: game.to_owned(), definition: None })
            .await
            .unwrap()
            .into_inner();
        let places: BTreeSet<_> = got
            .cells
            .iter()
            .map(|cell| cell.at.map(|at| (at.x.to_bits(), at.y.to_bits())).unwrap())
            .collect();
        assert_eq!(places.len(), roll(game, 1).len());
        let [named, inline] = [json!({"name": game}), json!({"definition": got.definition})];
        let solve = |board| server.solve(json!({"board": board, "tiles": roll(game, 1)}));
        assert_eq!(solve(named).await.unwrap(), solve(inline).await.unwrap(), "{game}");
    }
}

#[tokio::test]
async fn check_words_always_agrees_with_solve() {
    let server = Home::new().serve(&[]).await;
    let mut words_before = Vec::new();
    for (seed, game) in (0..).zip(GAMES.repeat(3)) {
        let mut tiles = roll(game, seed);
        tiles[seed as usize % 7] = ["e", "a|re", "re-", "-s", "?"][seed as usize % 5].to_owned()
            + if game == "multipliers" { ":3w" } else { "" };
        let mut request =
            json!({"board": {"name": game}, "tiles": tiles, "dictionary": {"name": "english-common"}});
        let solution = server.solve(request.clone()).await.unwrap();
        let own: Vec<String> = solution.words.iter().take(300).map(|found| found.word.clone()).collect();
        let reversed = own.iter().map(|word| word.chars().rev().collect());
        request["words"] =
            json!(own.iter().cloned().chain(reversed).chain(words_before).collect::<BTreeSet<String>>());
        let ruling = server
            .solver()
            .check_words(message::<proto::CheckWordsRequest>(request))
            .await
            .unwrap()
            .into_inner();
        for result in &ruling.results {
            let found = solution
                .words
                .iter()
                .find(|found| found.word == result.word)
                .map(|found| (&found.cells, found.score));
            assert_eq!(
                (result.status() == WordStatus::Valid).then_some((&result.cells, result.score)),
                found,
                "{} on {game}",
                result.word
            );
        }
        assert_eq!(ruling.score, ruling.results.iter().map(|result| result.score).sum::<i32>());
        words_before = own;
    }
}

#[tokio::test]
async fn check_words_gives_the_first_status_that_applies() {
    let server = Home::new().serve(&["--max-checked-words", "7"]).await;
    let check = async |request| {
        server
            .solver()
            .check_words(message::<proto::CheckWordsRequest>(request))
            .await
            .map(tonic::Response::into_inner)
    };
    let ruling = check(
        json!({"letters": BOARD, "words": ["triplets", " Triplets", "zz", "zebra", "l-t", "lnt", "pro"]}),
    )
    .await
    .unwrap();
    let expected = [
        WordStatus::Valid,
        WordStatus::Repeated,
        WordStatus::TooShort,
        WordStatus::NotOnBoard,
        WordStatus::NotOnBoard,
        WordStatus::NotAWord,
        WordStatus::Valid,
    ];
    assert!(ruling.results.iter().map(proto::CheckedWord::status).eq(expected) && ruling.score == 12);
    assert!(
        check(json!({"words": ["to", "zzq"]}))
            .await
            .unwrap()
            .results
            .iter()
            .map(proto::CheckedWord::status)
            .eq([WordStatus::Valid, WordStatus::NotAWord])
    );
    assert_refused(check(json!({"words": vec!["a"; 8]})).await, Code::InvalidArgument, "limit of 7");
}

#[tokio::test]
async fn statistics_count_every_path_of_every_word() {
    let server = Home::new().serve(&[]).await;
    for game in ["classic", "bee", "9x9"] {
        let tiles = if game == "9x9" {
            [roll("super-big", 1), roll("big", 2), roll("donut", 3)].concat()
        } else {
            roll(game, 4)
        };
        let request = json!({"board": {"name": game}, "tiles": tiles, "dictionary": {"name": "english-common"}, "includeStatistics": true});
        let solution = server.solve(request).await.unwrap();
        let mut expected = proto::SolveStatistics {
            words_starting: vec![0; tiles.len()],
            words_through: vec![0; tiles.len()],
            ..Default::default()
        };
        for word in listed(&solution) {
            let (found, _) =
                paths(&server, json!({"board": {"name": game}, "tiles": tiles, "word": word})).await;
            *expected.words_by_length.entry(word.len() as i32).or_default() += 1;
            BTreeSet::from_iter(found.iter().map(|path| path[0]))
                .into_iter()
                .for_each(|cell| expected.words_starting[cell as usize] += 1);
            BTreeSet::from_iter(found.concat())
                .into_iter()
                .for_each(|cell| expected.words_through[cell as usize] += 1);
        }
        assert!(!solution.words.is_empty());
        assert_eq!(solution.summary.unwrap().statistics, Some(expected), "{game}");
    }
}

#[tokio::test]
async fn bulk_and_large_answers_do_not_depend_on_threads_or_kernel() {
    let large: String = (0..400).flat_map(|seed| roll("hunt", seed)).collect::<String>().replace('q', "e");
    let mut boards: Vec<String> = (0..12_000).map(|seed| roll("classic", seed % 500).concat()).collect();
    boards.extend([large.clone(), "cat/sod".to_owned(), "quit".to_owned()]);
    let mut answers = Vec::new();
    for arguments in [["--threads", "1", "--kernel", "portable"], ["--threads", "3", "--kernel", "auto"]] {
        let server = Home::new().serve(&arguments).await;
        let score = async |letters: &[String]| {
            all(server
                .solver()
                .score_boards(message::<proto::ScoreBoardsRequest>(json!({"letters": letters})))
                .await)
            .await
        };
        let scores: Vec<i32> =
            score(&boards).await.unwrap().into_iter().flat_map(|reply| reply.scores).collect();
        assert_eq!(scores.len(), boards.len());
        for at in [0, 7777, 12_000, 12_001, 12_002] {
            assert_eq!(
                scores[at],
                server.solve(json!({"letters": boards[at]})).await.unwrap().summary.unwrap().score
            );
        }
        let with_faults = [&boards[..9000], &["abcde".to_owned()], &boards[..70], &["!".to_owned()]].concat();
        assert_refused(score(&with_faults).await, Code::InvalidArgument, "letters[9000]: read 5 tiles");
        answers.push((scores, server.solve(json!({"letters": large})).await.unwrap()));
    }
    assert!(answers[0] == answers[1] && answers[0].1.words.len() > 10_000);
}
