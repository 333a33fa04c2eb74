//! Any text is refused, or read as tiles that read back as themselves.

#![no_main]

use std::sync::LazyLock;

use tilewalk::{Board, Dictionary, Game};

static GAMES: LazyLock<Vec<Game>> = LazyLock::new(|| {
    let words = Dictionary::english();
    let named =
        ["donut", "bee", "multipliers"].map(|name| Game::new(&Board::built_in(name).unwrap(), &words));
    named.into_iter().chain([Game::any_rectangle(&words)]).collect()
});

libfuzzer_sys::fuzz_target!(|letters: &str| {
    for game in GAMES.iter() {
        let Ok(puzzle) = game.puzzle(letters) else { continue };
        let tiles = Vec::from_iter(puzzle.tiles());
        let again = Game::new(puzzle.board(), game.dictionary()).puzzle_from_tiles(&tiles).unwrap();
        assert!(again.tiles().eq(tiles));
    }
});
