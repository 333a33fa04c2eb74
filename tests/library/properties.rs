//! Every kernel, on any number of threads, gives the reference's words, paths and scores.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tilewalk::{
    Board, Dictionary, FoundWords, Kernel, Puzzle, Query, Scorer, SearchReport, Strategy, WordOrder,
};

use crate::reference::{BY_LENGTH, Game, Random, Tile, lay};

const LETTERS: [char; 3] = ['a', 'b', 'ж'];

/// Returns the number of words and the search that found them, so that a test can show what it covered.
pub fn check(game: &Game, puzzle: &Puzzle, words: &[String], threads: usize) -> (usize, SearchReport) {
    let (dictionary, expected) = (Dictionary::from_words(words).unwrap(), game.solve(words));
    let mut reports = Vec::new();
    for kernel in Kernel::available() {
        let real = tilewalk::Game::new(puzzle.board(), &dictionary).with_kernel(kernel).with_threads(threads);
        let mut solver = real.solver();
        let solution = solver.solve(puzzle).unwrap();
        let found: Vec<_> = solution
            .words()
            .map(|found| (found.word().to_owned(), found.cells().to_vec(), found.score()))
            .collect();
        assert_eq!(found, expected, "{kernel:?} on {game:?}");
        reports.extend(solver.last_search());
        let totals = solver.totals(puzzle).unwrap();
        assert_eq!(
            (totals.word_count, totals.score),
            (expected.len(), expected.iter().map(|word| word.2).sum()),
            "{kernel:?} on {game:?}"
        );
    }
    assert!(reports.iter().all(|report| report.strategy == reports[0].strategy), "{reports:?}");
    (expected.len(), reports[0])
}

fn words(random: &mut Random, count: usize, longest: usize) -> Vec<String> {
    (0..count).map(|_| random.text(&LETTERS, 1..=longest)).collect()
}

fn scored_by(scorer: &dyn Scorer) -> Query<'_> {
    let mut query = Query::default();
    query.scorer = Some(scorer);
    query
}

/// Words whose letters are commoner than the game's own, which pushes those into escapes.
fn crowd(letters: u32) -> impl Iterator<Item = String> {
    (0x4e00..0x4e00 + letters).map(|code| char::from_u32(code).unwrap().to_string().repeat(100))
}

#[test]
fn any_graph_tiles_and_rules() {
    let mut random = Random(1);
    let found: usize = (0..1500)
        .map(|_| {
            let game = Game::random(&mut random, &LETTERS);
            check(&game, &game.puzzle(), &words(&mut random, 40, 5), 1).0
        })
        .sum();
    assert!(found > 10_000, "{found}");
}

#[test]
fn alphabets_of_any_size() {
    let mut random = Random(2);
    let mut found = 0;
    for round in 0..200 {
        let game = Game { reuse: false, ..Game::random(&mut random, &LETTERS) };
        let extra = if round % 50 == 0 { 1000 } else { [27, 28, 29, 30, 58, 59][round % 6] };
        let words: Vec<String> =
            words(&mut random, 25, 4).into_iter().chain(crowd(extra)).chain(["丂a".to_owned()]).collect();
        found += check(&game, &game.puzzle(), &words, 1).0;
    }
    assert!(found > 500, "{found}");
}

#[test]
fn plain_tiles_on_either_side_of_each_kernel_limit() {
    let mut random = Random(3);
    for cells in [16, 28, 29, 30, 31, 32, 33, 63, 64, 65, 66, 130, 300].repeat(6) {
        let tile = |random: &mut Random| match random.below(20) {
            0 => Tile::default(),
            1 => Tile::plain("z".to_owned()),
            2 => Tile::plain(random.text(&LETTERS, 2..=3)),
            _ => Tile::plain(random.text(&LETTERS, 1..=1)),
        };
        let (tiles, most_edges) = ((0..cells).map(|_| tile(&mut random)).collect(), random.within(5..=10));
        let game = Game {
            edges: Game::random_edges(&mut random, cells, most_edges),
            tiles,
            min_length: random.within(1..=4),
            ..Game::default()
        };
        let (found, report) = check(&game, &game.puzzle(), &words(&mut random, 120, 8), 1);
        let letters: usize = game.tiles.iter().map(|tile| tile.written().chars().count()).sum();
        assert_eq!(report.strategy == Strategy::SmallBoard, letters <= 31, "{game:?}");
        assert!(found > 0);
    }
}

/// Two letters give each word many paths, so ties and the best of several scores are the rule.
#[test]
fn small_boards_with_values_multipliers_and_long_words() {
    let (mut random, mut with_long_words) = (Random(10), 0);
    for round in 0..300 {
        let (cells, letters, has_values) = (random.within(4..=24), &LETTERS[..2], round % 3 > 0);
        let tile = |random: &mut Random| Tile {
            multiplier: (has_values && random.one_in(4))
                .then(|| (random.within(2..=3) as i32, ['l', 'w'][random.below(2)])),
            ..Tile::plain(random.text(letters, 1..=1 + usize::from(round % 2 == 0 && cells < 15)))
        };
        let mut game = Game {
            tiles: (0..cells).map(|_| tile(&mut random)).collect(),
            edges: Game::random_edges(&mut random, cells, 2),
            values: if has_values { [('a', 3), ('b', round % 5 - 2)].into() } else { BTreeMap::new() },
            min_length: random.within(1..=3),
            reuse: round % 4 == 1,
            ..Game::default()
        };
        // A way through all the cells, whose starts are words on either side of the longest path that
        // the search carries.
        (1..cells).for_each(|cell| game.edges[cell - 1].push(cell as u32));
        let all: String = game.tiles.iter().map(|tile| &*tile.texts[0]).collect();
        let mut words: Vec<String> = (0..30).map(|_| random.text(letters, 1..=7)).collect();
        words.extend((8..=random.within(11..=15)).filter_map(|length| all.get(..length).map(str::to_owned)));
        assert_eq!(check(&game, &game.puzzle(), &words, 1).1.strategy, Strategy::SmallBoard, "{game:?}");
        with_long_words += usize::from(game.solve(&words).iter().any(|(word, ..)| word.len() > 12));
    }
    assert!(with_long_words > 50, "{with_long_words}");
}

/// The small-board search scores in 32 bits, with a byte for a multiplier, and must know when it cannot.
#[test]
fn scores_on_either_side_of_what_a_lane_holds() {
    let words = ["ab", "abab", "ba"].map(str::to_owned);
    let cases = [
        (5, (255, 'w'), false, Strategy::SmallBoard),
        (5, (256, 'w'), false, Strategy::Sweep),
        (-170, (1_000_000, 'l'), false, Strategy::SmallBoard),
        (-500, (1_000_000, 'l'), false, Strategy::Sweep),
        (5, (3, 'w'), true, Strategy::SmallBoard),
        (5, (200, 'w'), true, Strategy::Sweep),
    ];
    for (value, multiplier, reuse, strategy) in cases {
        let mut tiles = ["a", "b", "a", "b"].map(|text| Tile::plain(text.to_owned()));
        tiles[2].multiplier = Some(multiplier);
        let (edges, values) = (vec![vec![0, 1, 2, 3]; 4], [('a', value), ('b', 1)].into());
        let game = Game { tiles: tiles.into(), edges, values, reuse, min_length: 2, ..Game::default() };
        let (found, report) = check(&game, &game.puzzle(), &words, 1);
        assert_eq!((found, report.strategy), (3, strategy), "{game:?}");
    }
}

#[test]
fn a_query_lists_what_it_asks_for_and_totals_all() {
    let (mut random, mut cut, mut with_bonus) = (Random(11), 0, 0);
    for round in 0..300 {
        let mut game = Game::random(&mut random, &LETTERS);
        if round % 2 == 0 {
            game.tiles.fill_with(|| Tile::plain(random.text(&LETTERS, 1..=1)));
        }
        let (puzzle, all) = (game.puzzle(), words(&mut random, 40, 4));
        // The dictionary hides its last ten words, and the bonus one has half of those.
        let (own, hidden) = all.split_at(30);
        let own = Vec::from_iter(own.iter().filter(|word| !hidden.contains(word)).cloned());
        let dictionary = Dictionary::from_words(&all).unwrap().without(hidden);
        let bonus = Dictionary::from_words(&all[20..35]).unwrap();

        let mut query = Query::default();
        game.min_length = random.within(1..=4);
        query.order = [WordOrder::Alphabetical, WordOrder::HighestScore, WordOrder::Longest][random.below(3)];
        (query.min_length, query.limit, query.bonus) =
            (Some(game.min_length), Some(random.below(12)), Some(&bonus));
        let found = tilewalk::Game::new(puzzle.board(), &dictionary).query(&puzzle, &query).unwrap();

        let (counted, mut expected) = (game.solve(&own), game.solve(&[&own, &all[20..35]].concat()));
        assert_eq!(found.totals().word_count, counted.len());
        assert_eq!(found.totals().score, counted.iter().map(|word| word.2).sum::<i32>());
        assert_eq!(found.bonus_word_count(), expected.len() - counted.len());
        cut += usize::from(found.words().len() < expected.len());
        with_bonus += usize::from(found.bonus_word_count() > 0);
        expected.sort_by_key(|(word, _, score)| match query.order {
            WordOrder::HighestScore => Reverse(*score),
            WordOrder::Longest => Reverse(word.chars().count() as i32),
            _ => Reverse(0),
        });
        expected.truncate(query.limit.unwrap());
        let listed =
            found.words().map(|found| (found.word().to_owned(), found.cells().to_vec(), found.score()));
        assert_eq!(Vec::from_iter(listed), expected, "{query:?} on {game:?}");
        assert!(found.words().all(|found| found.is_bonus() != own.iter().any(|word| word == found.word())));
    }
    assert!(cut > 30 && with_bonus > 30, "{cut}, {with_bonus}");
}

#[test]
fn the_median_rank_is_the_lower_middle_one_with_unranked_words_last() {
    let ranked = Dictionary::from_reader("dog 90\ncat 80\nact 70\ncats 60\n".as_bytes()).unwrap();
    let median = |dictionary: &Dictionary, letters| {
        let game = tilewalk::Game::any_rectangle(dictionary);
        game.solve(&game.puzzle(letters).unwrap()).unwrap().median_rank()
    };
    assert_eq!(["ca/tx", "ca/ts", "xx/xx"].map(|letters| median(&ranked, letters)), [Some(2), Some(3), None]);
    let amended = ranked.with_words(["sat", "scat", "tas", "cast"]).unwrap();
    assert_eq!(median(&amended, "ca/ts"), Some(8));
    assert_eq!(median(&Dictionary::from_words(["cat"]).unwrap(), "ca/ts"), None);
}

/// The small-board search counts a path's letters in five bits.
#[test]
fn reused_tiles_spell_words_of_any_length() {
    let tiles = ["a", "b"].map(|text| Tile::plain(text.to_owned())).into();
    let game = Game { tiles, edges: vec![vec![1], vec![0]], reuse: true, min_length: 3, ..Game::default() };
    for longest in 29..=34 {
        let words = Vec::from_iter((3..=longest).map(|length| "ab".repeat(17)[..length].to_owned()));
        let (found, report) = check(&game, &game.puzzle(), &words, 1);
        assert_eq!((found, report.strategy == Strategy::SmallBoard), (words.len(), longest < 31));
    }
}

/// Long paths on a large grid meet cells that share a visited bit, and must not mistake them for visited.
#[test]
fn long_words_on_large_grids() {
    let mut random = Random(4);
    let grids = [
        "rows: 12, columns: 12",
        "rows: 9, columns: 11, wrap: true",
        "rows: 1, columns: 90",
        "rows: 13, columns: 10, neighbors: knight",
        "rows: 10, columns: 17, neighbors: hex",
        "rows: 20, columns: 20, neighbors: [[0, 8], [4, 0], [-1, -3]]",
        "rows: 70, columns: 70, neighbors: rook",
    ];
    for (grid, valued) in grids.into_iter().flat_map(|grid| [(grid, false), (grid, true)]) {
        let letters: Vec<char> = "abcdefg".chars().collect();
        let values = if valued { [('a', 2), ('b', 5)].into() } else { Default::default() };
        let board = Board::from_yaml(&format!(
            "grid: {{{grid}}}\nscoring: {{{BY_LENGTH}, letter_values: {values:?}}}"
        ))
        .unwrap();
        let edges: Vec<Vec<u32>> =
            (0..board.cell_count()).map(|cell| board.successors(cell).to_vec()).collect();
        let tile = |random: &mut Random| Tile {
            multiplier: (valued && random.one_in(9)).then_some((2, 'l')),
            ..Tile::plain(random.text(&letters, 1..=1))
        };
        let tiles: Vec<Tile> = edges.iter().map(|_| tile(&mut random)).collect();
        // Half of the walks may cross themselves, and so are traps.
        let walk = |number: usize| {
            let mut path = vec![random.below(edges.len()) as u32];
            for _ in 0..random.within(2..=24) {
                let onward = edges[path[path.len() - 1] as usize]
                    .iter()
                    .filter(|next| number.is_multiple_of(2) || !path.contains(next));
                let onward: Vec<u32> = onward.copied().collect();
                path.extend((!onward.is_empty()).then(|| onward[random.below(onward.len())]));
            }
            path.iter().map(|&cell| tiles[cell as usize].written().replace(":2l", "")).collect()
        };
        let words: Vec<String> = (0..120).map(walk).collect();
        let puzzle = lay(&board, &tiles);
        assert!(
            check(&Game { edges, tiles, values, min_length: 3, ..Game::default() }, &puzzle, &words, 2).0
                > 40
        );
    }
}

/// The trie is small beside the board, so found words are pruned from it many times over.
#[test]
fn a_large_board_loses_no_word_to_pruning() {
    let (mut random, letters) = (Random(8), Vec::from_iter('a'..='p'));
    let board =
        Board::from_yaml(&format!("grid: {{rows: 80, columns: 80}}\nscoring: {{{BY_LENGTH}}}")).unwrap();
    let edges: Vec<Vec<u32>> = (0..board.cell_count()).map(|cell| board.successors(cell).to_vec()).collect();
    let tiles: Vec<Tile> = edges.iter().map(|_| Tile::plain(random.text(&letters, 1..=1))).collect();
    let stems: Vec<String> = (0..40).map(|_| random.text(&letters, 2..=3)).collect();
    let words: Vec<String> =
        (0..200).map(|number| stems[number % 40].clone() + &random.text(&letters, 0..=8)).collect();
    let puzzle = lay(&board, &tiles);
    let game = Game { edges, tiles, min_length: 3, ..Game::default() };
    for threads in [1, 3] {
        let (found, report) = check(&game, &puzzle, &words, threads);
        let threads = if cfg!(target_arch = "wasm32") { 1 } else { threads };
        assert!(
            (50..190).contains(&found) && report.prunings >= 2 && report.threads == threads,
            "{report:?}"
        );
    }
}

/// A tall grid is compiled in bands, and the same grid with a mask is not.
#[test]
fn a_tall_grid_loses_no_path_between_its_bands() {
    let (mut random, letters) = (Random(9), Vec::from_iter('a'..='z'));
    let grids = [
        "rows: 1201, columns: 40, neighbors: hex",
        "rows: 900, columns: 50",
        "rows: 1000, columns: 45, neighbors: [[2, 1], [2, -1]]",
        "rows: 1000, columns: 45, neighbors: [[-3, 0]]",
    ];
    for (number, grid) in grids.into_iter().enumerate() {
        let scoring = if number < 2 { "classic" } else { "multipliers" };
        let board = Board::from_yaml(&format!("grid: {{{grid}}}\nscoring: {scoring}")).unwrap();
        let cells = board.cell_count();
        let mut tiles: Vec<String> = (0..cells).map(|_| random.text(&letters, 1..=1)).collect();
        let walk = |start: usize| {
            let onward = |&cell: &usize| board.successors(cell).last().map(|&next| next as usize);
            std::iter::successors(Some(start), onward).take(8).map(|cell| &*tiles[cell]).collect()
        };
        let words: Vec<String> = (0..cells).step_by(7).map(walk).collect();
        for special in [&["qu", "."][..], &["?", "a|b", "re-", "-s"], &["e:2w", "qu:3l"], &["?", "a|ab"]]
            [number]
            .repeat(50)
        {
            tiles[random.below(cells)] = special.to_owned();
        }
        let dictionary = Dictionary::from_words(&words).unwrap();
        let solve = |board: &Board, threads, strategy| {
            let game = tilewalk::Game::new(board, &dictionary).with_threads(threads);
            let (puzzle, mut solver) = (game.puzzle_from_tiles(&tiles).unwrap(), game.solver());
            let solution = solver.solve(&puzzle).unwrap();
            assert_eq!(solver.last_search().unwrap().strategy, strategy);
            assert_eq!(solver.totals(&puzzle).unwrap(), solution.totals());
            Vec::from_iter(solution.words().map(|found| format!("{found:?}")))
        };
        // A mask, even one with no holes, keeps the grid from being banded.
        let rows: usize = grid["rows: ".len()..].split(',').next().unwrap().parse().unwrap();
        let mask = vec!["x".repeat(cells / rows); rows];
        let whole =
            Board::from_yaml(&format!("grid: {{{grid}, mask: {mask:?}}}\nscoring: {scoring}")).unwrap();
        let expected = solve(&whole, 1, Strategy::Sweep);
        assert!(expected.len() > words.len() * 9 / 10);
        assert!(
            [1, 3].map(|threads| solve(&board, threads, Strategy::Bands) == expected) == [true; 2],
            "{grid}"
        );
    }
}

/// With few words and many paths, the word-by-word search overtakes the sweep.
#[test]
fn explosive_boards() {
    let (mut random, mut overtaken) = (Random(5), 0);
    for _ in 0..12 {
        let mut game = Game::random(&mut random, &LETTERS);
        game.edges = vec![(0..8).collect(); 8];
        game.tiles = (0..8)
            .map(|cell| {
                if cell < 6 {
                    Tile::plain("?".to_owned())
                } else {
                    Tile::random(&mut random, &LETTERS, !game.values.is_empty())
                }
            })
            .collect();
        (game.required, game.reuse) = (vec![5], false);
        let words: Vec<String> = (0..4).map(|_| random.text(&LETTERS, 6..=6)).collect();
        let (found, report) = check(&game, &game.puzzle(), &words, 1);
        overtaken += usize::from(report.strategy == Strategy::WordByWord);
        assert!(found > 0);
    }
    assert!(overtaken >= 6, "{overtaken}");
}

#[test]
fn every_path_of_a_word_in_cell_order() {
    let mut random = Random(6);
    let mut total = 0;
    for _ in 0..600 {
        let game = Game::random(&mut random, &LETTERS);
        let puzzle = game.puzzle();
        for word in words(&mut random, 6, 6) {
            let found: Vec<_> = tilewalk::Game::new(puzzle.board(), &Dictionary::english())
                .paths(&puzzle, &word)
                .unwrap()
                .map(|path| path.map(|path| (path.cells, path.score)).unwrap())
                .collect();
            assert_eq!(found, Vec::from_iter(game.paths(&word)), "{word} on {game:?}");
            total += found.len();
        }
    }
    assert!(total > 5000, "{total}");
}

#[test]
fn a_callers_scorer_picks_each_words_path() {
    let mut random = Random(7);
    let scorer = |word: &str, cells: &[u32]| (word.len() as u32 + cells.iter().sum::<u32>()) as i32 % 5;
    for _ in 0..200 {
        let (game, words) = (Game::random(&mut random, &LETTERS), words(&mut random, 20, 4));
        let puzzle = game.puzzle();
        let real = tilewalk::Game::new(puzzle.board(), &Dictionary::from_words(&words).unwrap());
        let solution = real.query(&puzzle, &scored_by(&scorer)).unwrap();
        assert_eq!(solution.totals().word_count, game.solve(&words).len());
        for found in solution.words() {
            let best = game
                .paths(found.word())
                .into_keys()
                .min_by_key(|cells| -scorer(found.word(), cells))
                .unwrap();
            assert_eq!((found.cells(), found.score()), (&best[..], scorer(found.word(), &best)));
        }
    }
}

/// One solver is used throughout, so that its marks for words already found wrap around.
#[test]
fn the_kernels_agree_on_real_boards() {
    let dictionary = Dictionary::english();
    for name in ["classic", "big", "super-big", "cube", "hexagon", "bee"] {
        let game = tilewalk::Game::new(&Board::built_in(name).unwrap(), &dictionary);
        let games = Vec::from_iter(Kernel::available().map(|kernel| game.clone().with_kernel(kernel)));
        let mut solvers = Vec::from_iter(games.iter().map(tilewalk::Game::solver));
        for seed in 0..if name == "classic" { 600 } else { 20 } {
            let puzzle = game.roll(seed).unwrap();
            // A scorer of the caller's own takes the sweep, and this one keeps each word's first path.
            let listed = |solution: &FoundWords| {
                Vec::from_iter(
                    solution.words().map(|found| (found.word().to_owned(), found.cells().to_vec())),
                )
            };
            let (solution, swept) = (
                solvers[0].solve(&puzzle).unwrap(),
                game.query(&puzzle, &scored_by(&|_: &str, _: &[u32]| 0)).unwrap(),
            );
            assert!(name == "bee" || listed(&solution) == listed(&swept), "{name}, seed {seed}");
            let expected = solution.totals();
            solvers.iter_mut().for_each(|solver| {
                assert_eq!(solver.totals(&puzzle).unwrap(), expected, "{name}, seed {seed}")
            });
        }
    }
}

/// Without this, a vector kernel that went undetected would pass every test above.
#[test]
fn the_vector_kernel_is_among_those_tested() {
    #[cfg(target_arch = "x86_64")]
    assert_eq!(Kernel::default().name() == "avx2", is_x86_feature_detected!("avx2"));
    assert_eq!(Kernel::default().name() == "neon", cfg!(target_arch = "aarch64"));
    assert_eq!(Kernel::default().name() == "simd128", cfg!(target_arch = "wasm32"));
}
