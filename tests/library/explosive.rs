//! Inputs with astronomically many paths are answered within a budget of steps, or stopped by it.

use std::time::Instant;

use tilewalk::{Board, Budget, Dictionary, ErrorKind, Game, Puzzle};

fn steps(steps: u64) -> Budget {
    Budget::unlimited().with_steps(steps)
}

fn word_count(dictionary: &Dictionary, letters: &str, budget: u64) -> usize {
    let game = Game::any_rectangle(dictionary).with_budget(&steps(budget));
    game.solve(&game.puzzle(letters).unwrap()).unwrap().totals().word_count
}

/// No path visits every cell of a chessboard that lacks two opposite corners.
fn endless() -> (Game, Puzzle) {
    let mask: Vec<&str> = [".xxxxxxx"].into_iter().chain(["xxxxxxxx"; 6]).chain(["xxxxxxx."]).collect();
    let board =
        Board::from_yaml(&format!("grid: {{rows: 8, columns: 8, neighbors: rook, mask: {mask:?}}}")).unwrap();
    let game = Game::new(&board, &Dictionary::from_words(["a".repeat(62)]).unwrap());
    let puzzle = game.puzzle(&"a".repeat(62)).unwrap();
    (game, puzzle)
}

#[test]
fn a_board_of_one_letter() {
    let dictionary = Dictionary::from_words((3..=26).map(|length| "a".repeat(length))).unwrap();
    assert_eq!(word_count(&dictionary, &"a".repeat(16), 200_000), 14);
    assert_eq!(word_count(&dictionary, &"a".repeat(25), 200_000), 23);
}

#[test]
fn a_board_of_wildcards() {
    let dictionary = Dictionary::english();
    let fitting = dictionary.words().filter(|word| (3..=16).contains(&word.len())).count();
    assert_eq!(word_count(&dictionary, &"?".repeat(16), 200_000_000), fitting);
}

#[test]
fn the_bonus_is_found_among_countless_paths() {
    let dictionary = Dictionary::from_words(["a".repeat(40)]).unwrap();
    let game = Game::new(&Board::built_in("bee").unwrap(), &dictionary).with_budget(&steps(500_000));
    assert_eq!(game.totals(&game.puzzle("aaaaaaa").unwrap()).unwrap().score, 47);
}

#[test]
fn a_word_whose_end_cannot_be_spelt_is_given_up_early() {
    let game = crate::wordless(&Board::rectangle(5, 5).unwrap()).with_budget(&steps(200_000));
    let puzzle = game.puzzle("baaaa/aaaaa/aaaaa/aaaaa/aaaac").unwrap();
    assert!(game.paths(&puzzle, &("a".repeat(20) + "bc")).unwrap().next().is_none());
}

#[test]
fn paths_are_made_only_as_they_are_read() {
    let game = crate::wordless(&Board::rectangle(5, 5).unwrap()).with_budget(&steps(100_000));
    let puzzle = game.puzzle(&"a".repeat(25)).unwrap();
    let paths: Vec<_> = game.paths(&puzzle, &"a".repeat(10)).unwrap().collect();
    assert_eq!(paths[0].as_ref().unwrap().cells, [0, 1, 2, 3, 4, 8, 7, 6, 5, 10]);
    assert_eq!(paths.last().unwrap().as_ref().unwrap_err().kind(), ErrorKind::Exhausted);
}

#[test]
fn a_cell_with_too_many_edges_for_the_kernel() {
    let board =
        Board::from_successors((0..200_000).map(|cell| if cell == 1 { 0..200_000 } else { 1..2 })).unwrap();
    let game = Game::new(&board, &Dictionary::from_words(["cat", &"z".repeat(128)]).unwrap());
    let puzzle = game.puzzle(&("ca".to_owned() + &"x".repeat(199_997) + "t")).unwrap();
    assert_eq!(game.solve(&puzzle).unwrap().get("cat").unwrap().cells(), [0, 1, 199_999]);
}

#[test]
fn each_kind_of_budget_stops_an_endless_search() {
    let (game, puzzle) = endless();
    let stop = |budget: &Budget| game.clone().with_budget(budget).solve(&puzzle).unwrap_err().kind();
    assert_eq!(stop(&Budget::unlimited().with_steps(1_000_000)), ErrorKind::Exhausted);
    assert_eq!(stop(&Budget::unlimited().with_deadline(Instant::now())), ErrorKind::DeadlineExceeded);
    let budget = Budget::unlimited();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| stop(&budget));
        budget.cancel();
        assert_eq!(search.join().unwrap(), ErrorKind::Cancelled);
    });
}

#[test]
fn a_band_too_rich_for_its_share_of_memory_is_searched_with_the_whole() {
    let (rows, columns) = (1000, 300);
    let mut tiles = vec!["x".to_owned(); rows * columns];
    tiles[500 * columns..][..30 * columns].fill("y".repeat(100));
    tiles[..3].clone_from_slice(&["c", "a", "t"].map(String::from));
    tiles[999 * columns..][..3].clone_from_slice(&["y", "a", "k"].map(String::from));
    let dictionary = Dictionary::from_words(["cat", "yak"]).unwrap();
    let game = Game::new(&Board::rectangle(rows, columns).unwrap(), &dictionary).with_threads(2);
    let solution = game.solve(&game.puzzle_from_tiles(&tiles).unwrap()).unwrap();
    let found: Vec<_> = solution.words().map(|found| (found.word(), found.cells())).collect();
    assert_eq!(found, [("cat", &[0, 1, 2][..]), ("yak", &[299_700, 299_701, 299_702])]);
}
