//! How a board plays, over many rolls.

use tilewalk::{Board, Dictionary, Game, Survey};

fn game(yaml: &str) -> Game {
    Game::new(&Board::from_yaml(yaml).unwrap(), &Dictionary::english())
}

#[test]
fn the_spread_is_that_of_the_rolls() {
    let game = game("grid: {rows: 2, columns: 5}");
    let survey = Survey::of(&game, 200).unwrap();
    let mut counts =
        Vec::from_iter((0..200).map(|seed| game.totals(&game.roll(seed).unwrap()).unwrap().word_count));
    counts.sort_unstable();
    let percentiles = [0, 10, 50, 90, 100].map(|percent| survey.word_counts.percentile(percent));
    assert_eq!(percentiles, [0, 19, 99, 179, 199].map(|at| counts[at]));

    let bars = survey.word_counts.histogram();
    assert!((6..=14).contains(&bars.len()), "{bars:?}");
    assert!(bars.windows(2).all(|pair| pair[0].0.end() + 1 == *pair[1].0.start()), "{bars:?}");
    assert_eq!(bars.iter().map(|(_, rolls)| rolls).sum::<usize>(), 200);
}

#[test]
fn a_thin_board_has_a_warning() {
    let warning = |yaml| Survey::of(&game(yaml), 30).unwrap().warning();
    assert!(warning("grid: {rows: 3, columns: 3, neighbors: rook}").unwrap().contains("common word"));
    assert_eq!(warning("grid: {rows: 4, columns: 4}"), None);
}

#[test]
fn the_end_of_a_tail_is_seldom_used() {
    let game = game("grid: {rows: 3, columns: 6, mask: [xxx..., xxxxxx, xxx...]}");
    let traffic = Survey::of(&game, 100).unwrap().traffic.unwrap();
    assert_eq!(Vec::from_iter(traffic.seldom_used_cells().iter().map(|&(cell, _)| cell)), [8, 7]);
    assert_eq!(traffic.seldom_used_links()[0].0, (7, 8));
    // The only way to the last cell is its one link.
    assert_eq!(traffic.cells[8], traffic.links[&(7, 8)]);
}
