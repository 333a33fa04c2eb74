//! The library beside the baseline, board for board.

use std::hint::black_box;

use tilewalk::{Board, Dictionary, DictionaryBuilder, FoundWord, Game, Puzzle, Solver};
use xxhash_rust::xxh3::xxh3_64;

use crate::baseline::Baseline;
use crate::{best_of, header, rolls, span};

const TURNS: usize = 5;

type Score = fn(&mut Solver, &Puzzle) -> i32;

pub fn run(dictionary: &Dictionary, german: Option<&Dictionary>) {
    let square = |side| Board::rectangle(side, side).unwrap();
    let game = |name| Board::built_in(name).unwrap();
    let best = vec![Game::any_rectangle(dictionary).puzzle("perslatgsineters").unwrap(); 5000];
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
    header(&[
        "Boards",
        "Baseline",
        "Words and paths",
        "Ratio",
        "Totals",
        "Ratio",
        "Portable kernel's totals",
    ]);
    let mut baseline = Baseline::new(dictionary);
    for (name, puzzles, threads) in workloads {
        compare(name, dictionary, &mut baseline, &puzzles, threads);
    }
    let (name, amended) = ("4x4, amended dictionary", amended(dictionary));
    compare(name, &amended, &mut Baseline::new(&amended), &rolls(&square(4), 30_000), 1);
    if let Some(german) = german {
        let (name, puzzles) = (
            "4x4, German",
            altered(rolls(&square(4), 30_000), 1, |_, chance| ["ä", "ö", "ü", "ß"][chance % 4].to_owned()),
        );
        compare(name, german, &mut Baseline::new(german), &puzzles, 1);
    }
    beside_plain_grids(dictionary);
}

/// As a real game has it: cut to its commoner words, less a thousand, and with a hundred of its own.
fn amended(dictionary: &Dictionary) -> Dictionary {
    let mut ranked = DictionaryBuilder::new();
    for word in dictionary.words() {
        ranked.insert_with_count(word, (xxh3_64(word.as_bytes()) >> 40) as f64).unwrap();
    }
    let some = |count| dictionary.words().step_by(dictionary.len() / count);
    let common = ranked.build().unwrap().with_max_rank(dictionary.len() as u32 * 4 / 5).unwrap();
    common
        .without(some(1000))
        .with_words(some(100).map(|word| String::from_iter(word.chars().rev())))
        .unwrap()
}

/// Games that the baseline cannot play, beside a plain grid of their size.
fn beside_plain_grids(dictionary: &Dictionary) {
    header(&["Board", "Words and paths", "The plain grid"]);
    let time = |puzzle: &Puzzle| {
        let game = Game::new(puzzle.board(), dictionary);
        span(best_of(2, || game.solve(puzzle).unwrap()).0)
    };
    let roll = |side, grid, scoring| {
        let yaml = format!("grid: {{rows: {side}, columns: {side}{grid}}}\nscoring: {scoring}");
        Game::new(&Board::from_yaml(&yaml).unwrap(), dictionary).roll(0).unwrap()
    };
    for side in [12, 100] {
        let (straight, plain) = (roll(side, ", straight: true", "classic"), roll(side, "", "classic"));
        println!("| {side}x{side}, straight | {} | {} |", time(&straight), time(&plain));
    }
    let valued = roll(1000, "", "multipliers");
    let bonus = |cell: usize| {
        [":2l", ":2l", ":3l", ":2w"].get(xxh3_64(&cell.to_le_bytes()) as usize % 16).unwrap_or(&"")
    };
    let tiles = valued.tiles().enumerate().map(|(cell, tile)| tile + *bonus(cell));
    let (multiplied, plain) = (relaid(&valued, &Vec::from_iter(tiles)), roll(1000, "", "classic"));
    println!("| 1000x1000, a multiplier on one tile in four | {} | {} |", time(&multiplied), time(&plain));
}

/// Other tiles on the same board.
fn relaid(puzzle: &Puzzle, tiles: &[String]) -> Puzzle {
    Game::new(puzzle.board(), &Dictionary::english()).puzzle_from_tiles(tiles).unwrap()
}

/// Changes that many tiles of each puzzle.
fn altered(puzzles: Vec<Puzzle>, changes: usize, change: impl Fn(&str, usize) -> String) -> Vec<Puzzle> {
    let alter = |(number, puzzle): (usize, Puzzle)| {
        let mut tiles: Vec<String> = puzzle.tiles().collect();
        for turn in 0..changes {
            let cell = (number + turn * (1 + 2 * (number / 16 % 8))) % 16;
            tiles[cell] = change(&tiles[cell], xxh3_64(&(3 * number + turn).to_le_bytes()) as usize);
        }
        relaid(&puzzle, &tiles)
    };
    puzzles.into_iter().enumerate().map(alter).collect()
}

fn compare(name: &str, dictionary: &Dictionary, baseline: &mut Baseline, puzzles: &[Puzzle], threads: usize) {
    let prepared: Vec<_> = puzzles.iter().map(|puzzle| baseline.prepare(puzzle)).collect();
    let totals: Score = |solver, puzzle| solver.totals(puzzle).unwrap().score;
    // Each word is read, as a caller would.
    let solved: Score = |solver, puzzle| {
        let read = |found: FoundWord| black_box((found.word(), found.cells(), found.score())).2;
        solver.solve(puzzle).unwrap().words().map(read).sum()
    };
    let game = Game::new(puzzles[0].board(), dictionary).with_threads(threads);
    let portable = game.clone().with_kernel("portable".parse().unwrap());
    let mut ways = [(&game, totals), (&game, solved), (&portable, totals)]
        .map(|(game, score)| (game.solver(), score, f64::MAX));
    let mut slow = f64::MAX;
    // In turns, so that a busy spell on the machine falls on all alike.
    for _ in 0..TURNS {
        let (seconds, expected) =
            best_of(1, || prepared.iter().map(|puzzle| baseline.score(puzzle)).sum::<i64>());
        slow = slow.min(seconds);
        for (solver, score, best) in &mut ways {
            let (seconds, total) =
                best_of(1, || puzzles.iter().map(|puzzle| i64::from(score(solver, puzzle))).sum::<i64>());
            // The baseline cannot score paths, so it does less work on this one game.
            assert!(
                total == expected || name == "multipliers",
                "{name}: {total}, and the baseline has {expected}"
            );
            *best = best.min(seconds);
        }
    }
    let [fast, whole, portable] = ways.map(|(_, _, best)| best);
    let each = |seconds: f64| span(seconds / puzzles.len() as f64);
    let [whole_cells, fast_cells] =
        [whole, fast].map(|seconds| format!("{} | {:.1}x", each(seconds), slow / seconds));
    println!("| {name} | {} | {whole_cells} | {fast_cells} | {} |", each(slow), each(portable));
}
