//! Any four tiles are refused, or give words whose paths the other search finds too.

#![no_main]

use std::sync::LazyLock;

use tilewalk::{Board, Dictionary, Puzzle, Solver};

static BOARD: LazyLock<Board> =
    LazyLock::new(|| Board::from_yaml("grid: {rows: 2, columns: 2}\nscoring: multipliers").unwrap());
static WORDS: LazyLock<Dictionary> =
    LazyLock::new(|| Dictionary::from_words(["aaa", "aab", "abab", "baaba", "aéb"]).unwrap());

libfuzzer_sys::fuzz_target!(|tiles: &str| {
    let Ok(puzzle) = Puzzle::from_tiles(&BOARD, tiles.split(' ').chain(["a", "?", "b"]).take(4)) else {
        return;
    };
    let Ok(solution) = Solver::new(&WORDS).solve(&puzzle) else { return };
    for word in WORDS.words() {
        let best = puzzle.paths(word).unwrap().map(Result::unwrap).min_by_key(|path| -path.score);
        assert_eq!(
            solution.get(word).map(|found| (found.cells().to_vec(), found.score())),
            best.map(|path| (path.cells, path.score))
        );
    }
});
