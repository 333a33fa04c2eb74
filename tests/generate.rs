//! GenerateBoard and `tilewalk generate`.

mod common;

use std::collections::{HashMap, HashSet};
use std::process::Output;

use common::proto::{GenerateBoardRequest, GenerateBoardResponse};
use common::{Home, Server, all, message};
use serde_json::{Value, json};
use tilewalk::{Board, Dictionary, Game};
use tonic::{Code, Status};

/// Flags of `tilewalk generate` for each kind of search.
const SEARCHES: &[&str] = &[
    "--seed 3 --min-words 150 --max-words 150",
    "--seed 5 --min-longest-word 10 --max-median-rank 6000",
    "--seed 7 --board hexagon --include winter,snow --use-every-tile",
    "--seed 8 --board bee --min-words 30 --exclude-letters s",
    "--seed 9 --maximize-score --max-tries 500",
    "--seed 14 --board box",
    "--seed 16 --board strands --include harvest --picked-word-count 7 --spanning-word harvest",
    "--seed 18 --board word-search --word-pool mercury,venus,earth,mars --message space --no-shared-cells",
    "--seed 20 --board falling",
];

/// Flags, and the plain roll that they give in every release. If one fails, mend the program.
const PLAIN_ROLLS: &[(&str, &str)] = &[
    ("--seed 1", "stuidtheoolesioo"),
    ("--seed -1 --board super-big", "eitneonstsipeeo.qucsacnrtoosinkemniorn"),
    ("--seed 19 --board blitz", "n:2wonrltf:2libe:2lyleh:3lot"),
    ("--seed 1 --board distinct", "stuidlheocznkyab"),
    ("--seed 3 --board distinct", "evimbnasohwquylrt"),
];

/// The request that the flags stand for.
fn request_for(flags: &str) -> Value {
    let mut request = json!({});
    for flag in flags.split("--").skip(1).map(str::trim) {
        let (field, value) = match flag.split_once(' ') {
            None => (flag, json!(true)),
            Some((field @ ("board" | "avoid"), name)) => (field, json!({"name": name})),
            Some(("include", words)) => ("include-words", words.split(',').collect()),
            Some(("word-pool", words)) => ("word-pool", words.split(',').collect()),
            Some(("min-words", number)) => ("min-word-count", json!(number)),
            Some(("max-words", number)) => ("max-word-count", json!(number)),
            Some((field, number)) => (field, json!(number)),
        };
        request[field.replace('-', "_")] = value;
    }
    request
}

fn run(home: &Home, flags: &str) -> Output {
    home.command().args(["generate", "--dict", "english-common"]).args(flags.split(' ')).output().unwrap()
}

fn lines_printed(output: &Output) -> Vec<Value> {
    str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

/// Without what a season adds to each.
fn boards_printed(output: &Output) -> Vec<GenerateBoardResponse> {
    let boards = lines_printed(output).into_iter().map(|mut line| {
        line.as_object_mut()
            .unwrap()
            .retain(|field, _| !["board", "dictionary", "minLength"].contains(&&field[..]));
        message(line)
    });
    boards.collect()
}

async fn serve(home: &Home) -> Server {
    home.serve(&["--dict", "english-common"]).await
}

async fn stream(server: &Server, request: Value) -> Result<Vec<GenerateBoardResponse>, Status> {
    all(server.solver().generate_board(message::<GenerateBoardRequest>(request)).await).await
}

async fn generate(server: &Server, request: Value) -> Result<GenerateBoardResponse, Status> {
    Ok(stream(server, request).await?.pop().unwrap())
}

/// The server pauses a search as it moves it between threads, and the command line never does.
#[tokio::test]
async fn a_seed_gives_one_board_by_every_route() {
    let home = Home::new();
    let server = serve(&home).await;
    let slow_server =
        home.serve(&["--dict", "english-common", "--kernel", "portable", "--threads", "1"]).await;
    for flags in SEARCHES {
        let made = generate(&server, request_for(flags)).await.unwrap();
        assert_eq!(generate(&slow_server, request_for(flags)).await.unwrap(), made, "{flags}");
        assert_eq!(boards_printed(&run(&home, &format!("{flags} --json"))), [made], "{flags}");
    }
}

#[test]
fn a_plain_roll_never_changes() {
    let home =
        Home::with(&[("boards/distinct.yaml", "grid: {rows: 4, columns: 4}\ndeal: {distinct_tiles: true}")]);
    for (flags, tiles) in PLAIN_ROLLS {
        assert_eq!(
            boards_printed(&run(&home, &format!("{flags} --json")))[0].tiles.concat(),
            *tiles,
            "{flags}"
        );
    }
}

#[test]
fn a_large_board_does_not_depend_on_threads() {
    let home = Home::new();
    let flags = "--seed 1 --board 100x100 --maximize-score --max-tries 3 --json --threads";
    let [one, four] = [1, 4].map(|threads| boards_printed(&run(&home, &format!("{flags} {threads}"))));
    assert_eq!(one[0].tiles.len(), 10_000);
    assert!(one == four);
}

#[tokio::test]
async fn the_seed_that_the_server_picks_gives_the_board_again() {
    let server = serve(&Home::new()).await;
    let made = generate(&server, json!({"min_word_count": 100})).await.unwrap();
    assert_eq!(generate(&server, json!({"min_word_count": 100, "seed": made.seed})).await.unwrap(), made);
}

#[tokio::test]
async fn the_order_case_and_repeats_of_included_words_change_nothing() {
    let server = serve(&Home::new()).await;
    let plain = generate(&server, request_for("--seed 1 --include sled,snow")).await.unwrap();
    let other = generate(&server, request_for("--seed 1 --include SNOW,sled,snow")).await.unwrap();
    assert_eq!(other.tiles, plain.tiles);
    assert!(other.solution[1].spellings == ["SNOW"] && plain.solution[1].spellings.is_empty());
}

#[tokio::test]
async fn more_tries_carry_the_same_search_further() {
    let server = serve(&Home::new()).await;
    let short = stream(&server, request_for("--seed 1 --maximize-score --max-tries 50")).await.unwrap();
    let long = stream(&server, request_for("--seed 1 --maximize-score --max-tries 2000")).await.unwrap();
    assert!(long.len() > short.len() && long.starts_with(&short));
    assert!(long.is_sorted_by(|earlier, later| earlier.score < later.score));
}

#[tokio::test]
async fn with_no_constraints_the_board_is_the_roll() {
    let server = serve(&Home::new()).await;
    for name in ["classic", "super-big", "blitz", "cube"] {
        for seed in [0, 1, -5, i64::MAX] {
            let made = generate(&server, json!({"board": {"name": name}, "seed": seed})).await.unwrap();
            let rolled =
                Game::new(&Board::built_in(name).unwrap(), &Dictionary::english()).roll(seed as u64).unwrap();
            assert_eq!(made.tiles, rolled.tiles().collect::<Vec<_>>(), "{name}, seed {seed}");
        }
    }
}

#[test]
fn solve_rolls_the_board_that_generate_gives() {
    let home = Home::new();
    for board in ["bee", "box", "strands", "blitz"] {
        let flags = format!("--dict english-common --board {board} --seed 5 --json");
        let [made, solved] = ["generate", "solve"].map(|command| {
            let output = home.command().arg(command).args(flags.split(' ')).output().unwrap();
            serde_json::from_slice::<Value>(&output.stdout).unwrap()
        });
        assert!(made["tiles"].is_array() && made["tiles"] == solved["summary"]["tiles"], "{board}");
    }
}

#[test]
fn the_command_takes_words_to_avoid_and_warns_of_one_that_cannot_score() {
    let home = Home::with(&[("banned.txt", "tea\r\nELD\r\n")]);
    let flags = "--seed 1 --include zelda --min-words 80 --avoid banned.txt --avoid-words set,one --json";
    let output = run(&home, flags);
    let made = &boards_printed(&output)[0];
    let game = Game::any_rectangle(&Dictionary::english());
    let puzzle = game.puzzle_from_tiles(&made.tiles).unwrap();
    assert!(["tea", "set", "one"].iter().all(|word| game.paths(&puzzle, word).unwrap().next().is_none()));
    let spelt: String = made.solution[0].cells.iter().map(|&cell| &made.tiles[cell as usize][..]).collect();
    assert_eq!(spelt, "zelda");
    let warning = "the included word \"zelda\" is not in the dictionary, so it can never score";
    assert_eq!(made.warnings, [warning]);
    assert!(String::from_utf8(output.stderr).unwrap().contains(warning));
}

#[test]
fn the_command_draws_the_key_of_a_whole_game() {
    let home = Home::with(&[(
        "boards/row.yaml",
        "cells: [{id: a, to: [b], at: [0, 0]}, {id: b, to: [c], at: [1, 0]}, {id: c, at: [2, 0]}]\ngoal: cover",
    )]);
    let printed = |flags| String::from_utf8(run(&home, flags).stdout).unwrap();
    let cover = printed("--board row --include cat");
    let key = Vec::from_iter(cover.split_once("Answer key:").unwrap().1.split_whitespace());
    assert_eq!(key.join(" "), "C1 A1 T1 1 cat 0 1 2");
    assert!(printed("--seed 1 --include cat").ends_with("(seed 1)\n"));
}

#[test]
fn every_order_of_dice_and_every_face_is_equally_likely() {
    let board = Board::from_yaml("grid: {rows: 1, columns: 3}\ndice: [a b, c d, e f, g h]").unwrap();
    let game = Game::new(&board, &Dictionary::english());
    let (outcomes, expected) = (8 * 6 * 4, 200);
    let mut counts: HashMap<String, i32> = HashMap::new();
    for seed in 0..outcomes * expected {
        *counts.entry(game.roll(seed as u64).unwrap().tiles().collect()).or_default() += 1;
    }
    assert_eq!(counts.len(), outcomes as usize);
    let chi_squared = counts.values().map(|count| (count - expected).pow(2)).sum::<i32>() / expected;
    // A fair roll falls outside this range about once in a thousand, with 191 degrees of freedom.
    assert!((133..262).contains(&chi_squared), "{chi_squared}");
}

/// Whether each tile can have a die of its own, taking as many whole sets as the cells need.
fn dice_can_show(set: &[Vec<String>], tiles: &[String]) -> bool {
    fn seat(
        tile: usize,
        fits: &[Vec<usize>],
        holders: &mut [Option<usize>],
        asked: &mut HashSet<usize>,
    ) -> bool {
        fits[tile].iter().any(|&die| {
            let is_free =
                asked.insert(die) && holders[die].is_none_or(|other| seat(other, fits, holders, asked));
            if is_free {
                holders[die] = Some(tile);
            }
            is_free
        })
    }
    let dice = tiles.len().next_multiple_of(set.len());
    let fits: Vec<Vec<usize>> = tiles
        .iter()
        .map(|tile| (0..dice).filter(|die| set[die % set.len()].contains(tile)).collect())
        .collect();
    let mut holders = vec![None; dice];
    (0..tiles.len()).all(|tile| seat(tile, &fits, &mut holders, &mut HashSet::new()))
}

async fn dice_of(server: &Server, board: &str) -> Vec<Vec<String>> {
    let reply: Value = serde_json::from_str(&server.get(&format!("/v1/boards/{board}")).await.1).unwrap();
    let dice: Vec<common::proto::Die> = message(reply["definition"]["dice"].clone());
    dice.into_iter().map(|die| die.faces).collect()
}

/// Checks a board against its request by way of Solve.
async fn assert_meets(server: &Server, request: &Value, made: &GenerateBoardResponse) {
    let (wishes, context) =
        (message::<GenerateBoardRequest>(request.clone()), format!("{request}: {made:?}"));
    let solve = json!({"board": request["board"], "tiles": made.tiles, "include_statistics": true});
    let solved = server.solve(solve).await.unwrap();
    let summary = solved.summary.unwrap();
    let words: HashSet<String> = solved.words.into_iter().map(|found| found.word).collect();

    assert_eq!((made.word_count, made.score), (summary.word_count, summary.score), "{context}");
    assert!(made.word_count >= wishes.min_word_count, "{context}");
    assert!(wishes.max_word_count == 0 || made.word_count <= wishes.max_word_count, "{context}");
    assert!(
        words.iter().map(String::len).max().unwrap_or(0) >= wishes.min_longest_word as usize,
        "{context}"
    );
    assert!(wishes.include_words.iter().all(|word| words.contains(word)), "{context}");
    if wishes.use_every_tile {
        let through = summary.statistics.unwrap().words_through;
        assert_eq!(through.len(), made.tiles.len());
        assert!(through.iter().zip(&made.tiles).all(|(&words, tile)| words > 0 || tile == "."), "{context}");
    }
}

#[tokio::test]
async fn every_board_sent_meets_its_request() {
    const ODD_DICE: &str = "grid: {rows: 3, columns: 3}\n\
        dice: [a e ?, s t ., n o th, r in w, e i qu, l d a|o, t s e, o a u, w n r, e g h, re- -ed s]";
    let server = serve(&Home::with(&[("boards/odd.yaml", ODD_DICE)])).await;
    let boards = ["classic", "3x3", "5x5", "super-big", "hexagon", "donut", "bee", "box", "odd"];
    let mut state = 1_u64;
    let mut below = |bound: usize| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as usize % bound
    };
    for name in boards {
        let (dice, mut met) = (dice_of(&server, name).await, 0);
        for seed in 0..12 {
            let fewest = [0, 10, 40, 90][below(4)];
            let request = json!({
                "board": {"name": name},
                "seed": seed,
                "min_word_count": fewest,
                "max_word_count": ([0, fewest + 5, fewest + 100][below(3)]),
                "min_longest_word": ([0, 0, 6, 8][below(4)]),
                "include_words": (["stone", "notes", "west"][..below(4)]),
                "use_every_tile": below(2) == 0,
                "maximize_score": below(4) == 0,
                "ignore_dice": below(4) == 0,
                "max_tries": 300,
            });
            match stream(&server, request.clone()).await {
                Ok(replies) => {
                    for made in &replies {
                        assert_meets(&server, &request, made).await;
                        assert!(
                            request["ignore_dice"] == true || dice_can_show(&dice, &made.tiles),
                            "{request}"
                        );
                    }
                    met += 1;
                }
                Err(status) => assert_eq!(status.code(), Code::ResourceExhausted, "{request}: {status}"),
            }
        }
        assert!(met >= 3, "only {met} requests were met on {name}");
    }
}

#[tokio::test]
async fn ignoring_the_dice_allows_what_they_cannot_show() {
    let server = serve(&Home::new()).await;
    let request = request_for("--seed 1 --board classic --include fork --ignore-dice");
    let made = generate(&server, request.clone()).await.unwrap();
    assert_meets(&server, &request, &made).await;
    assert!(!dice_can_show(&dice_of(&server, "classic").await, &made.tiles));
}

#[tokio::test]
async fn a_word_is_planted_on_wildcards_only_where_it_must_be() {
    let server =
        serve(&Home::with(&[("boards/wild.yaml", "grid: {rows: 1, columns: 4}\ndice: [c a t ?]")])).await;
    for seed in 0..5 {
        let made =
            generate(&server, request_for(&format!("--seed {seed} --board wild --include cats"))).await;
        assert!(["cat?", "?tac"].contains(&made.unwrap().tiles.concat().as_str()));
    }
}

#[tokio::test]
async fn included_words_can_share_a_wildcard() {
    let board = "grid: {rows: 1, columns: 3}\ndice: [c, '? a o', t]";
    let server = serve(&Home::with(&[("boards/wild.yaml", board)])).await;
    for flags in ["--seed 1", "--seed 2 --ignore-dice"] {
        let request = request_for(&format!("{flags} --board wild --include cat,cot"));
        assert_eq!(generate(&server, request).await.unwrap().tiles[1], "?");
    }
}

async fn assert_refused(server: &Server, code: Code, cases: &[(&str, &str)]) {
    for (flags, expected) in cases {
        let status = generate(server, request_for(flags)).await.unwrap_err();
        assert_eq!((status.code(), status.message()), (code, *expected), "{flags}");
    }
}

#[tokio::test]
async fn a_request_that_plainly_cannot_be_met_names_the_constraint() {
    let island = "undirected: true\ncells: [{id: a, to: [b]}, {id: b, to: [c]}, {id: c}, {id: d}]";
    let server = serve(&Home::with(&[("boards/island.yaml", island)])).await;
    let cases = [
        ("--include fork", "include_words: \"fork\" cannot be on this board: f and k are both only on die 3"),
        (
            "--include fish,kite",
            "include_words: the dice cannot show them all at once: f and k are both only on die 3",
        ),
        (
            "--board 2x2 --include cater",
            "include_words: \"cater\" cannot be on this board: the board has no path of 5 cells",
        ),
        (
            "--board 2x2 --include cat,dog",
            "include_words: together they need at least 6 tiles, and the board has 4",
        ),
        ("--include cat,dog --max-words 1", "max_word_count: it is 1, and include_words alone has 2 words"),
        (
            "--board 1x1 --min-words 5",
            "min_word_count: it takes 5 words, and this board could only ever show 0 of the dictionary's",
        ),
        (
            "--board 3x3 --min-longest-word 11",
            "min_longest_word: this board can show no word of the dictionary with 11 letters or more",
        ),
        ("--board island --use-every-tile", "use_every_tile: no edge touches cell 3, so no word can use it"),
    ];
    assert_refused(&server, Code::FailedPrecondition, &cases).await;
}

#[tokio::test]
async fn a_search_that_gives_up_says_how_near_it_came() {
    let server = serve(&Home::new()).await;
    let cases = [
        (
            "--min-words 2000 --max-tries 200",
            "200 tries: the nearest board had ",
            " words, fewer than min_word_count 2000",
        ),
        (
            "--max-words 1 --max-tries 1",
            "1 try: the nearest board had ",
            " words, more than max_word_count 1",
        ),
        (
            "--board 1x5 --include cat,cut,cot --ignore-dice --max-tries 200",
            "200 tries: no way was found",
            " to fit the 3 words of include_words on the board",
        ),
    ];
    for (flags, start, cause) in cases {
        let status = generate(&server, request_for(&format!("--seed 1 {flags}"))).await.unwrap_err();
        let message = status.message();
        assert_eq!(status.code(), Code::ResourceExhausted);
        assert!(message.starts_with(&format!("no board met the request in {start}")), "{message}");
        assert!(message.contains(cause) && message.ends_with("; relax it, or raise max_tries"), "{message}");
    }
}

#[tokio::test]
async fn a_search_that_the_work_limit_stops_is_not_an_answer() {
    let server = Home::new().serve(&["--dict", "english-common", "--work-limit", "300ms"]).await;
    let status = generate(&server, request_for("--maximize-score --max-tries 2000000000")).await.unwrap_err();
    assert_eq!(status.code(), Code::ResourceExhausted);
    assert!(status.message().starts_with("the work limit of 0.3 seconds ran out: "), "{status}");
}

#[tokio::test]
async fn a_malformed_request_is_invalid() {
    let cases = [
        ("--min-words 100 --max-words 50", "min_word_count: 100 is more than max_word_count, 50"),
        ("--max-tries -1", "max_tries: it is -1, and cannot be negative"),
        ("--include cat,d0g", "include_words[1]: \"d0g\" is not all letters"),
        ("--board 101x100", "board: 10100 cells are past the limit of 10000 for a generated board"),
    ];
    assert_refused(&serve(&Home::new()).await, Code::InvalidArgument, &cases).await;
}

#[test]
fn a_season_is_distinct_boards_that_their_seeds_give_again() {
    let (home, flags) = (Home::new(), "--board 1x2 --json");
    let season = boards_printed(&run(&home, &format!("{flags} --seed 100 --count 60")));
    assert_eq!(season.iter().map(|made| &made.tiles).collect::<HashSet<_>>().len(), 60);
    assert_eq!(season.len(), 60);
    assert_eq!(season[0].seed, 100);
    let last = season.last().unwrap();
    assert!(last.seed > 159, "so small a board repeats, and those seeds are skipped");
    assert_eq!(&boards_printed(&run(&home, &format!("{flags} --seed {}", last.seed)))[0], last);
}

#[test]
fn a_season_longer_than_the_dice_allow_fails() {
    let home = Home::with(&[("boards/coin.yaml", "grid: {rows: 1, columns: 1}\ndice: [h t]")]);
    let output = run(&home, "--board coin --seed 1 --count 3");
    assert_eq!((output.status.code(), boards_printed(&output).len()), (Some(2), 2));
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert!(
        complaint.ends_with("error: after 2 boards, 200 seeds in a row gave no new one\n"),
        "{complaint}"
    );
}

#[tokio::test]
async fn each_line_of_a_season_can_be_played_on_a_server_without_the_makers_files() {
    let home =
        Home::with(&[("boards/bee.yaml", "grid: {rows: 3, columns: 3, neighbors: hex}\nmin_length: 4")]);
    let server = Home::new().serve(&[]).await;
    for (flags, name, min_length) in [
        ("--board bee --min-words 10", None, 4),
        ("--board falling --max-rank 9000", Some("falling"), 3),
        ("--min-length 5", Some("4x4"), 5),
    ] {
        let line = &lines_printed(&run(&home, &format!("{flags} --seed 1 --count 1")))[0];
        assert_eq!((line["board"]["name"].as_str(), &line["minLength"]), (name, &json!(min_length)));
        let request = ["board", "dictionary", "minLength", "tiles"].map(|field| (field, line[field].clone()));
        let summary = server.solve(Value::from_iter(request)).await.unwrap().summary.unwrap();
        assert_eq!(
            json!([summary.word_count, summary.dictionary_version]),
            json!([line["wordCount"], line["dictionaryVersion"]])
        );
    }
}

#[tokio::test]
async fn the_offensive_words_are_those_of_the_list_that_the_dictionary_names() {
    let home = Home::with(&[
        ("boards/row.yaml", "grid: {rows: 1, columns: 3}\ndice: [c, a u, t]"),
        ("dicts/mine.txt", "cat\ncut\n"),
        ("dicts/mine.yaml", "offensive: rude"),
        ("dicts/rude.txt", "cat\n"),
    ]);
    let server = serve(&home).await;
    for seed in 0..8 {
        let request = json!({"board": {"name": "row"}, "dictionary": {"name": "mine"}, "seed": seed, "min_word_count": 1});
        assert_eq!(generate(&server, request).await.unwrap().tiles[1], "u");
    }
    let season = home
        .command()
        .args("generate --board row --dict mine --seed 1 --count 10".split(' '))
        .output()
        .unwrap();
    let boards = Vec::from_iter(boards_printed(&season).iter().map(|made| made.tiles.concat()));
    assert!(boards.len() == 10 && boards.iter().all(|tiles| tiles != "cat" && tiles != "tac"), "{boards:?}");
}
