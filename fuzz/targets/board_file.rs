//! Any text is refused with a place in it, or gives a board whose edges all lead to its cells.

#![no_main]

libfuzzer_sys::fuzz_target!(|yaml: &str| match tilewalk::Board::from_yaml(yaml) {
    Ok(board) => assert!(
        (0..board.cell_count())
            .flat_map(|cell| board.successors(cell))
            .all(|&to| (to as usize) < board.cell_count())
    ),
    Err(error) => assert!(error.to_string().starts_with("line "), "{error}"),
});
