//! What a `Game` does, with no service.

use std::collections::HashSet;

use tilewalk::{
    Board, Budget, Constraints, Dictionary, DictionaryBuilder, ErrorKind, Game, Limits, Verdict, WordStatus,
};

#[test]
fn accents_fold_alike_in_every_job() {
    let mut words = DictionaryBuilder::folding_accents("");
    words.insert("côte").unwrap();
    let board = Board::from_yaml("grid: {rows: 2, columns: 2}\ndice: [c, ô, t, é]").unwrap();
    let game = Game::new(&board, &words.build().unwrap());
    // One that the game has read, and one that it has not.
    for puzzle in [game.puzzle("CÔ/TÉ").unwrap(), crate::wordless(&board).puzzle("CÔ/TÉ").unwrap()] {
        assert_eq!(game.solve(&puzzle).unwrap().get("cote").unwrap().cells(), [0, 1, 2, 3]);
        assert_eq!(game.paths(&puzzle, "côté").unwrap().next().unwrap().unwrap().cells, [0, 1, 2, 3]);
        let checked = game.check_words(Some(&puzzle), &["Côté", "cote"]).unwrap();
        assert_eq!([checked[0].status, checked[1].status], [WordStatus::Valid, WordStatus::Repeated]);
        let uses = game.cell_uses(&puzzle, &Default::default()).unwrap();
        assert!(uses.iter().map(|cell| cell.starting).eq([1, 0, 0, 0]));
    }
    assert!(matches!(game.dice_checker().unwrap().check("cote"), Ok(Verdict::Yes(_))));
    let mut constraints = Constraints::default();
    constraints.include_words = vec!["COTE".into()];
    assert_eq!(game.generate(&constraints, 1).unwrap().totals.word_count, 1);
}

#[test]
fn its_limits_and_budget_bind_every_job() {
    let mut limits = Limits::default();
    (limits.cells, limits.word_letters) = (16, 4);
    let game = Game::any_rectangle(&Dictionary::from_words(["aaa"]).unwrap()).with_limits(limits);
    let puzzle = game.puzzle(&"a".repeat(16)).unwrap();
    let mut constraints = Constraints::default();
    constraints.include_words = vec!["aaaaa".into()];
    let errors = [
        game.puzzle(&"a".repeat(25)).unwrap_err(),
        game.paths(&puzzle, "aaaaa").unwrap_err(),
        game.dice_checker().unwrap().check("aaaaa").unwrap_err(),
        game.generate(&constraints, 1).unwrap_err(),
    ];
    assert!(errors.iter().all(|error| error.to_string().contains("limit of")), "{errors:?}");
    assert_eq!(errors[3].field(), Some("include_words[0]"));

    let budget = Budget::unlimited();
    budget.cancel();
    let game = game.with_limits(Limits::default()).with_budget(&budget);
    let last_path = game.paths(&puzzle, &"a".repeat(9)).unwrap().last().unwrap();
    let errors = [
        last_path.unwrap_err(),
        game.puzzle(&"a".repeat(10_000)).unwrap_err(),
        game.check_words(None, &["aaa"; 1000]).unwrap_err(),
        game.generate(&Constraints::default(), 1).unwrap_err(),
    ];
    assert_eq!(errors.map(|error| error.kind()), [ErrorKind::Cancelled; 4]);
}

#[test]
fn many_boards_of_any_size_are_scored_up_to_the_first_fault() {
    let game = Game::any_rectangle(&Dictionary::from_words(["cat", "quit"]).unwrap());
    let (totals, fault) = game.score_boards(&["cats", "catxxxxxx", "quitx", "cats", "cat/x", "cats"]);
    assert!(totals.iter().map(|totals| totals.word_count).eq([1, 1, 1, 1]), "{totals:?}");
    assert!(fault.unwrap().to_string().contains("row 2"));
}

#[test]
fn a_season_gives_each_board_once_and_then_fails() {
    let board = Board::from_yaml("grid: {rows: 1, columns: 2}\ndice: [a b, c]").unwrap();
    let game = Game::new(&board, &Dictionary::from_words(["cab"]).unwrap());
    let mut season: Vec<_> = game.season(&Constraints::default(), 1).collect();
    assert_eq!(season.pop().unwrap().unwrap_err().kind(), ErrorKind::Exhausted);
    let boards: HashSet<String> = season.iter().flatten().map(|made| made.puzzle.tiles().collect()).collect();
    assert_eq!((season.len(), boards), (4, ["ac", "ca", "bc", "cb"].map(String::from).into()));
}
