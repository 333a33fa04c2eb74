//! Which search serves which puzzle. The answers would be right without the quick ones, so only this
//! notices if one is lost.

use tilewalk::{Board, Dictionary, Game, Kernel, Limits, Strategy};

fn strategies(board: &Board, letters: &str, dictionary: &Dictionary) -> Vec<Strategy> {
    let mut all = Vec::new();
    for kernel in Kernel::available() {
        let game = Game::new(board, dictionary).with_kernel(kernel);
        let (puzzle, mut solver) = (&game.puzzle(letters).unwrap(), game.solver());
        solver.solve(puzzle).unwrap();
        all.push(solver.last_search().unwrap().strategy);
        solver.totals(puzzle).unwrap();
        all.push(solver.last_search().unwrap().strategy);
    }
    all.dedup();
    all
}

#[test]
fn each_rule_takes_the_quickest_search_that_keeps_it() {
    let dictionary = Dictionary::from_words(["cat", "cats", "quit"]).unwrap();
    let cases = [
        ("grid: {rows: 2, columns: 2}", "ca/ts", Strategy::SmallBoard),
        ("grid: {rows: 2, columns: 2, wrap: true}", "[qu]i/t.", Strategy::SmallBoard),
        ("grid: {rows: 2, columns: 2}\nscoring: multipliers", "[c:2l]a/[t:3w]s", Strategy::SmallBoard),
        ("grid: {rows: 2, columns: 2}", "c?/ts", Strategy::Sweep),
        ("grid: {rows: 2, columns: 2}", "[c-]a/ts", Strategy::Sweep),
        ("grid: {rows: 2, columns: 2}\nreuse_tiles: true", "ca/ts", Strategy::SmallBoard),
        ("grid: {rows: 2, columns: 2}\nrequired_cells: [3]", "ca/ts", Strategy::Sweep),
        ("grid: {rows: 2, columns: 2}\nscoring: {all_tiles_bonus: 1}", "ca/ts", Strategy::Sweep),
        ("grid: {rows: 2, columns: 2, straight: true}", "ca/ts", Strategy::Sweep),
    ];
    for (yaml, letters, strategy) in cases {
        assert_eq!(
            strategies(&Board::from_yaml(yaml).unwrap(), letters, &dictionary),
            [strategy],
            "{yaml} with {letters}"
        );
    }
}

#[test]
fn each_size_takes_its_own() {
    let dictionary = Dictionary::from_words(["cat"]).unwrap();
    let cases = [
        ("rows: 1, columns: 31", Strategy::SmallBoard),
        ("rows: 1, columns: 32", Strategy::Sweep),
        ("rows: 400, columns: 100", Strategy::Bands),
        ("rows: 400, columns: 100, straight: true", Strategy::Bands),
        ("rows: 400, columns: 100, wrap: true", Strategy::Sweep),
    ];
    for (grid, strategy) in cases {
        let board = Board::from_yaml(&format!("grid: {{{grid}}}")).unwrap();
        assert_eq!(strategies(&board, &"c".repeat(board.cell_count()), &dictionary), [strategy], "{grid}");
    }
}

#[test]
#[cfg_attr(
    any(target_arch = "aarch64", target_arch = "wasm32"),
    ignore = "slow there, and the same on every CPU"
)]
fn a_board_past_the_default_limit_keeps_the_kernel() {
    let mut limits = Limits::default();
    limits.cells = 4_000_000;
    let game = Game::any_rectangle(&Dictionary::from_words(["cat"]).unwrap()).with_limits(limits);
    let (puzzle, mut solver) = (game.puzzle(&("x".repeat(1800 * 1800 - 3) + "cat")).unwrap(), game.solver());
    assert_eq!(solver.totals(&puzzle).unwrap().word_count, 1);
    assert_eq!(solver.last_search().unwrap().strategy, Strategy::Bands);
}
