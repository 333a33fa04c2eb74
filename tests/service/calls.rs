//! What each call answers.

use std::collections::BTreeSet;

use serde_json::{Value, json};
use tilewalk::{Board, Dictionary, Game};

use crate::BOARD;
use crate::common::proto::{self, WordStatus};
use crate::in_process::{InProcess, assert_fails};

fn games(api: &InProcess) -> Vec<&str> {
    api.engine.catalog.boards.iter().map(|(name, _)| name).collect()
}

fn game(board: &str) -> Game {
    Game::new(&Board::built_in(board).unwrap(), &Dictionary::built_in("english-common").unwrap())
}

fn roll(board: &str, seed: u64) -> Vec<String> {
    game(board).roll(seed).unwrap().tiles().collect()
}

fn listed(solution: &proto::SolveResponse) -> Vec<&str> {
    solution.words.iter().map(|found| found.word.as_str()).collect()
}

fn paths(api: &InProcess, request: Value) -> (Vec<Vec<i32>>, proto::FindPathsSummary) {
    let found = api.call::<proto::FindPathsRequest>(request).unwrap();
    (found.paths.into_iter().map(|path| path.cells).collect(), found.summary.unwrap())
}

#[test]
fn solve_sorts_limits_and_totals() {
    let api = InProcess::new();
    let longest = api.solve(json!({"letters": BOARD, "order": "WORD_ORDER_LONGEST", "limit": 3})).unwrap();
    assert_eq!(listed(&longest), ["entrists", "presents", "sentries"]);
    assert_eq!(longest.words[1].cells, [5, 6, 11, 14, 13, 12, 9, 8]);
    assert_eq!(longest.summary.map(|summary| (summary.word_count, summary.score)), Some((293, 641)));
    let best =
        api.solve(json!({"letters": BOARD, "order": "WORD_ORDER_HIGHEST_SCORE", "minLength": 7})).unwrap();
    assert!(
        best.words.is_sorted_by_key(|found| (-found.score, found.word.clone()))
            && best.words.iter().all(|found| found.word.len() >= 7)
    );
}

#[test]
fn a_request_can_amend_a_dictionary() {
    let api = InProcess::with(&[("dicts/pets.txt", "cat\nsod\ntod")]);
    let amended = api.solve(json!({"letters": "cat/sod", "dictionary": {"name": "pets", "words": ["Cod", "cat"], "exclude": [" SOD"]}})).unwrap();
    assert_eq!(listed(&amended), ["cat", "cod", "tod"]);
    assert_eq!(
        amended,
        api.solve(json!({"letters": "cat/sod", "dictionary": {"words": ["tod", "cod", "cat"]}})).unwrap()
    );
}

#[test]
fn only_words_takes_a_dictionarys_letter_rules_and_none_of_its_words() {
    let api = InProcess::with(&[("dicts/fr.txt", "côte\ntoc"), ("dicts/fr.yaml", "fold_accents: true")]);
    let solve = |words: &[&str]| {
        api.solve(
            json!({"letters": "co/te", "dictionary": {"name": "fr", "words": words, "onlyWords": true}}),
        )
    };
    assert_eq!(listed(&solve(&["écot"]).unwrap()), ["ecot"]);
    assert_fails(solve(&[]), "INVALID_FIELD", "no words");
}

#[test]
fn bad_requests_name_the_field_and_the_cause() {
    let api = InProcess::new();
    let cases = [
        (json!({}), "INVALID_FIELD", "letters: there are none"),
        (json!({"letters": "a", "tiles": ["a"]}), "INVALID_FIELD", "not both"),
        (json!({"tiles": ["a", "b", "4", "d"]}), "INVALID_FIELD", "tiles: cell 2: \"4\" is not a tile"),
        (json!({"letters": "a", "limit": -1}), "INVALID_FIELD", "limit: it is -1"),
        (
            json!({"letters": "a", "board": {"name": "100000x100000"}}),
            "INVALID_FIELD",
            "limit of 1048576 cells",
        ),
        (
            json!({"letters": "a", "board": {"definition": {"cells": [{"to": [-7]}]}}}),
            "INVALID_FIELD",
            "board.definition: cells: cell 0 has an edge to -7",
        ),
        (
            json!({"letters": "a", "board": {"definition": {"cells": [{}], "requiredCells": [1]}}}),
            "INVALID_FIELD",
            "cell 1 is required",
        ),
        (
            json!({"letters": "a", "board": {"name": "clasic"}}),
            "BOARD_NOT_FOUND",
            "the nearest are \"classic\"",
        ),
        (
            json!({"letters": "a", "dictionary": {"name": "../dicts/english"}}),
            "DICTIONARY_NOT_FOUND",
            "dictionary.name",
        ),
        (json!({"letters": "a", "dictionary": {}}), "INVALID_FIELD", "neither a name nor words"),
        (
            json!({"letters": "a", "dictionary": {"words": ["ok", "don't"]}}),
            "INVALID_FIELD",
            "dictionary.words[1]",
        ),
        (
            json!({"letters": "a", "dictionary": {"name": "english", "version": "old"}}),
            "DICTIONARY_VERSION",
            "dictionary.version",
        ),
    ];
    for (request, reason, cause) in cases {
        assert_fails(api.solve(request), reason, cause);
    }
}

#[test]
fn find_paths_says_whether_there_are_more() {
    let api = InProcess::new();
    let (found, summary) = paths(&api, json!({"letters": "ono/omo", "word": "MOON", "limit": 4}));
    assert_eq!(
        (found, summary.truncated),
        (vec![vec![4, 0, 3, 1], vec![4, 2, 5, 1], vec![4, 3, 0, 1], vec![4, 5, 2, 1]], false)
    );
    let (found, summary) = paths(&api, json!({"letters": "a".repeat(16), "word": "a".repeat(13)}));
    assert_eq!((found.len(), summary.path_count, summary.truncated), (10_000, 10_000, true));
    assert!(found.is_sorted_by(|a, b| a < b));
}

#[test]
fn check_boggleable_goes_through_a_dictionary_in_order() {
    let api = InProcess::new();
    let dictionary = json!({"name": "english-common", "words": ["aaa", "fkzz"], "exclude": ["abacus"]});
    let results =
        api.call::<proto::CheckBoggleableRequest>(json!({"dictionary": dictionary})).unwrap().results;
    assert_eq!(results.len(), game("classic").dictionary().len() + 1);
    assert!(results.is_sorted_by(|a, b| a.word < b.word));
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

#[test]
fn a_definition_plays_as_its_named_board() {
    let api = InProcess::new();
    let boards = api.call::<proto::ListBoardsRequest>(json!({})).unwrap();
    assert!(boards.boards.len() == std::fs::read_dir("boards").unwrap().count() && boards.errors.is_empty());
    for game in games(&api) {
        let got = api.call::<proto::GetBoardRequest>(json!({"name": game})).unwrap();
        assert_eq!(api.call::<proto::GetBoardRequest>(json!({"definition": got.definition})).unwrap(), got);
        let places: BTreeSet<_> = got
            .cells
            .iter()
            .map(|cell| cell.at.map(|at| (at.x.to_bits(), at.y.to_bits())).unwrap())
            .collect();
        assert_eq!(places.len(), roll(game, 1).len());
        let [named, inline] = [json!({"name": game}), json!({"definition": got.definition})];
        let solve = |board| api.solve(json!({"board": board, "tiles": roll(game, 1)}));
        assert_eq!(solve(named).unwrap(), solve(inline).unwrap(), "{game}");
    }
}

#[test]
fn check_words_always_agrees_with_solve() {
    let api = InProcess::new();
    let mut words_before = Vec::new();
    for (seed, game) in (0..).zip(games(&api).repeat(3)) {
        let mut tiles = roll(game, seed);
        tiles[seed as usize % 7] = ["e", "a|re", "re-", "-s", "?"][seed as usize % 5].to_owned()
            + if game == "multipliers" { ":3w" } else { "" };
        let mut request =
            json!({"board": {"name": game}, "tiles": tiles, "dictionary": {"name": "english-common"}});
        let solution = api.solve(request.clone()).unwrap();
        let own: Vec<String> = solution.words.iter().take(300).map(|found| found.word.clone()).collect();
        let reversed = own.iter().map(|word| word.chars().rev().collect());
        request["words"] =
            json!(own.iter().cloned().chain(reversed).chain(words_before).collect::<BTreeSet<String>>());
        let ruling = api.call::<proto::CheckWordsRequest>(request).unwrap();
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

#[test]
fn check_words_gives_the_first_status_that_applies() {
    let mut api = InProcess::new();
    api.engine.settings.max_checked_words = 7;
    let check = |request| api.call::<proto::CheckWordsRequest>(request);
    let ruling = check(
        json!({"letters": BOARD, "words": ["triplets", " Triplets", "zz", "zebra", "l-t", "lnt", "pro"]}),
    )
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
            .unwrap()
            .results
            .iter()
            .map(proto::CheckedWord::status)
            .eq([WordStatus::Valid, WordStatus::NotAWord])
    );
    assert_fails(check(json!({"words": vec!["a"; 8]})), "INVALID_FIELD", "limit of 7");
}

#[test]
fn statistics_count_every_path_of_every_word() {
    let api = InProcess::new();
    for game in ["classic", "bee", "9x9"] {
        let tiles = if game == "9x9" {
            [roll("super-big", 1), roll("big", 2), roll("donut", 3)].concat()
        } else {
            roll(game, 4)
        };
        let request = json!({"board": {"name": game}, "tiles": tiles, "dictionary": {"name": "english-common"}, "includeStatistics": true});
        let solution = api.solve(request).unwrap();
        let mut ranks = Vec::from_iter(solution.words.iter().map(|found| found.rank));
        ranks.sort_by_key(|&rank| (rank == 0, rank));
        let mut expected = proto::SolveStatistics {
            median_rank: ranks[(ranks.len() - 1) / 2],
            words_starting: vec![0; tiles.len()],
            words_through: vec![0; tiles.len()],
            ..Default::default()
        };
        for word in listed(&solution) {
            let (found, _) = paths(&api, json!({"board": {"name": game}, "tiles": tiles, "word": word}));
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

#[test]
fn bulk_and_large_answers_do_not_depend_on_threads_or_kernel() {
    let large: String = (0..400).flat_map(|seed| roll("hunt", seed)).collect::<String>().replace('q', "e");
    let mut boards: Vec<String> = (0..12_000).map(|seed| roll("classic", seed % 500).concat()).collect();
    boards.extend([large.clone(), "cat/sod".to_owned(), "quit".to_owned()]);
    let mut answers = Vec::new();
    for (threads, kernel) in [(1, "portable"), (3, "auto")] {
        let mut api = InProcess { threads, ..InProcess::new() };
        api.engine.settings.kernel = kernel.parse().unwrap();
        let score = |letters: &[String]| api.call::<proto::ScoreBoardsRequest>(json!({"letters": letters}));
        let scores = score(&boards).unwrap().scores;
        assert_eq!(scores.len(), boards.len());
        for at in [0, 7777, 12_000, 12_001, 12_002] {
            assert_eq!(scores[at], api.solve(json!({"letters": boards[at]})).unwrap().summary.unwrap().score);
        }
        let with_faults = [&boards[..9000], &["abcde".to_owned()], &boards[..70], &["!".to_owned()]].concat();
        assert_fails(score(&with_faults), "INVALID_FIELD", "letters[9000]: read 5 tiles");
        answers.push((scores, api.solve(json!({"letters": large})).unwrap()));
    }
    assert!(answers[0] == answers[1] && answers[0].1.words.len() > 10_000);
}
