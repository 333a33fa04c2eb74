//! Any four tiles are refused, or give words whose paths the other search finds too.

#![no_main]

use std::sync::LazyLock;

use tilewalk::{Board, Dictionary, Game};

static GAME: LazyLock<Game> = LazyLock::new(|| {
    let board = Board::from_yaml("grid: {rows: 2, columns: 2}\nscoring: multipliers").unwrap();
    Game::new(&board, &Dictionary::from_words(["aaa", "aab", "abab", "baaba", "aéb"]).unwrap())
});

libfuzzer_sys::fuzz_target!(|tiles: &str| {
    let tiles = Vec::from_iter(tiles.split(' ').chain(["a", "?", "b"]).take(4));
    let Ok(puzzle) = GAME.puzzle_from_tiles(&tiles) else { return };
    let Ok(solution) = GAME.solve(&puzzle) else { return };
    for word in GAME.dictionary().words() {
        let best = GAME.paths(&puzzle, word).unwrap().map(Result::unwrap).min_by_key(|path| -path.score);
        assert_eq!(
            solution.get(word).map(|found| (found.cells().to_vec(), found.score())),
            best.map(|path| (path.cells, path.score))
        );
    }
});
