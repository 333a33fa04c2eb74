//! Any text is refused, or read as tiles that read back as themselves.

#![no_main]

use std::sync::LazyLock;

use tilewalk::{Board, Puzzle};

static BOARDS: LazyLock<[Board; 3]> =
    LazyLock::new(|| ["donut", "bee", "multipliers"].map(|name| Board::built_in(name).unwrap()));

libfuzzer_sys::fuzz_target!(|letters: &str| {
    for puzzle in
        BOARDS.iter().map(|board| Puzzle::on(board, letters)).chain([Puzzle::parse(letters)]).flatten()
    {
        assert!(Puzzle::from_tiles(puzzle.board(), puzzle.tiles()).unwrap().tiles().eq(puzzle.tiles()));
    }
});
