//! No `.twd`, even with a right checksum, makes a search panic or read out of bounds.

#![no_main]

use tilewalk::{Budget, Dictionary, Game, Kernel};

const SOUND: &[u8] = include_bytes!("../../tests/fixtures/words-v1.twd");

libfuzzer_sys::fuzz_target!(|edits: Vec<(u16, u8)>| {
    let mut file = SOUND[..SOUND.len() - 8].to_vec();
    for (at, byte) in edits {
        let at = usize::from(at) % file.len();
        file[at] = byte;
    }
    file.extend(xxhash_rust::xxh3::xxh3_64(&file).to_le_bytes());
    let Ok(dictionary) = Dictionary::from_reader(&file[..]) else { return };
    for (kernel, letters) in
        Kernel::available().flat_map(|kernel| [(kernel, "cote/añoc"), (kernel, "c??/t?a")])
    {
        let game = Game::any_rectangle(&dictionary).with_kernel(kernel);
        let puzzle = game.puzzle(letters).unwrap();
        let game = game.with_budget(&Budget::unlimited().with_steps(100_000));
        let mut solver = game.solver();
        drop(solver.totals(&puzzle));
        assert!(
            solver
                .solve(&puzzle)
                .iter()
                .flat_map(|solution| solution.words())
                .all(|found| !found.word().is_empty())
        );
    }
});
