//! The library beside the baseline, board for board.

use tilewalk::{Board, Dictionary, Kernel, Puzzle, Solver};

use crate::baseline::Baseline;
use crate::{best_of, header, rolls, span};

/// Returns each workload's ratio.
pub fn run(dictionary: &Dictionary, german: Option<&Dictionary>) -> Vec<(&'static str, f64)> {
    let square = |side| Board::rectangle(side, side).unwrap();
    let game = |name| Board::built_in(name).unwrap();
    let best = vec![Puzzle::parse("perslatgsineters").unwrap(); 5000];
    let workloads = [
        ("4x4", rolls(&square(4), 30_000), 1),
        (
            "4x4, near the best board",
            altered(best, 2, |_, chance| char::from(b'a' + (chance % 26) as u8).to_string()),
            1,
        ),
        ("5x5", rolls(&square(5), 10_000), 1),
        ("6x6", rolls(&square(6), 5000), 1),
        ("100x100", rolls(&square(100), 10), 1),
        ("1000x1000, two threads", rolls(&square(1000), 1), 2),
        ("hexagon", rolls(&game("hexagon"), 30_000), 1),
        ("cube", rolls(&game("cube"), 1000), 1),
        (
            "multipliers",
            altered(rolls(&game("multipliers"), 20_000), 3, |tile, chance| {
                format!("{tile}:{}", ["2l", "3l", "2w"][chance % 3])
            }),
            1,
        ),
        ("4x4, two wildcards", altered(rolls(&square(4), 300), 2, |_, _| "?".to_owned()), 1),
    ];
    header(&["Boards", "Baseline", "Totals", "Ratio", "Words and paths", "Portable kernel's totals"]);
    let mut baseline = Baseline::new(dictionary);
    let mut ratios: Vec<_> = workloads
        .into_iter()
        .map(|(name, puzzles, threads)| (name, compare(name, dictionary, &mut baseline, &puzzles, threads)))
        .collect();
    if let Some(german) = german {
        let (name, puzzles) = (
            "4x4, German",
            altered(rolls(&square(4), 30_000), 1, |_, chance| ["ä", "ö", "ü", "ß"][chance % 4].to_owned()),
        );
        ratios.push((name, compare(name, german, &mut Baseline::new(german), &puzzles, 1)));
    }
    ratios
}

/// Changes that many tiles of each puzzle.
fn altered(puzzles: Vec<Puzzle>, changes: usize, change: impl Fn(&str, usize) -> String) -> Vec<Puzzle> {
    let alter = |(number, puzzle): (usize, Puzzle)| {
        let mut tiles: Vec<String> = puzzle.tiles().collect();
        for turn in 0..changes {
            let cell = (number + turn * (1 + 2 * (number / 16 % 8))) % 16;
            tiles[cell] =
                change(&tiles[cell], xxhash_rust::xxh3::xxh3_64(&(3 * number + turn).to_le_bytes()) as usize);
        }
        Puzzle::from_tiles(puzzle.board(), tiles).unwrap()
    };
    puzzles.into_iter().enumerate().map(alter).collect()
}

fn compare(
    name: &str,
    dictionary: &Dictionary,
    baseline: &mut Baseline,
    puzzles: &[Puzzle],
    threads: usize,
) -> f64 {
    let runs = if puzzles.len() > 1 { 3 } else { 1 };
    let prepared: Vec<_> = puzzles.iter().map(|puzzle| baseline.prepare(puzzle)).collect();
    let (slow, expected) =
        best_of(runs, || prepared.iter().map(|puzzle| baseline.score(puzzle)).sum::<i64>());
    let time = |kernel: Kernel, runs, score: fn(&mut Solver, &Puzzle) -> i32| {
        let mut solver = Solver::new(dictionary).with_kernel(kernel).with_threads(threads);
        let (seconds, total) =
            best_of(runs, || puzzles.iter().map(|puzzle| i64::from(score(&mut solver, puzzle))).sum::<i64>());
        // The baseline cannot score paths, so it does less work on this one game.
        assert!(
            total == expected || name == "multipliers",
            "{name}: {total}, and the baseline has {expected}"
        );
        seconds
    };
    let totals: fn(&mut Solver, &Puzzle) -> i32 = |solver, puzzle| solver.totals(puzzle).unwrap().score;
    let fast = time(Kernel::default(), 3, totals);
    let whole = time(Kernel::default(), 3, |solver, puzzle| solver.solve(puzzle).unwrap().totals().score);
    let [slow_each, fast_each, whole, portable] =
        [slow, fast, whole, time("portable".parse().unwrap(), runs, totals)]
            .map(|seconds| span(seconds / puzzles.len() as f64));
    println!("| {name} | {slow_each} | {fast_each} | {:.1}x | {whole} | {portable} |", slow / fast);
    slow / fast
}
