//! Generated games, checked against their rules by plain code.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use tilewalk::{
    Board, Budget, Constraints, Dictionary, DictionaryBuilder, ErrorKind, Game, GeneratedBoard, Puzzle,
    SolutionFilter,
};

const THEME: &str = "vegetables carrot radish spinach turnip celery parsnip";

static COMMON: LazyLock<Dictionary> = LazyLock::new(|| Dictionary::built_in("english-common").unwrap());

/// A built-in board's name, or a board file.
fn game(board: &str) -> Game {
    let board = if board.contains(':') { Board::from_yaml(board) } else { Board::built_in(board) };
    Game::new(&board.unwrap(), &COMMON)
}

/// An underscore stands for a space in a phrase.
fn words(text: &str) -> Vec<String> {
    text.split_whitespace().map(|word| word.replace('_', " ")).collect()
}

fn key(made: &GeneratedBoard) -> Vec<&str> {
    made.solution.iter().map(|placed| &placed.word[..]).collect()
}

/// Whether or not they could be played.
fn offensive_words(puzzle: &Puzzle) -> Vec<String> {
    let list = Dictionary::built_in("english-offensive").unwrap();
    let found = Game::new(puzzle.board(), &list).solve(&puzzle.clone().with_min_length(1)).unwrap();
    found.words().map(|found| found.word().to_owned()).collect()
}

fn asking(include_words: &str, change: impl FnOnce(&mut Constraints)) -> Constraints {
    let mut constraints = Constraints::default();
    constraints.include_words = words(include_words);
    change(&mut constraints);
    constraints
}

fn list(words: &str) -> Option<Dictionary> {
    Some(Dictionary::from_words(words.split(' ')).unwrap())
}

fn tiles(puzzle: &Puzzle) -> Vec<String> {
    puzzle.tiles().collect()
}

fn paths(puzzle: &Puzzle, word: &str) -> Vec<Vec<u32>> {
    crate::wordless(puzzle.board()).paths(puzzle, word).unwrap().map(|path| path.unwrap().cells).collect()
}

fn assert_distinct(puzzle: &Puzzle) {
    assert_eq!(HashSet::<String>::from_iter(puzzle.tiles()).len(), puzzle.board().cell_count(), "{puzzle:?}");
}

/// The key's words lie where it says, and visit every cell. Returns their cells in turn.
fn assert_key_visits_all(made: &GeneratedBoard) -> Vec<u32> {
    assert!(
        made.solution.iter().all(|placed| paths(&made.puzzle, &placed.word).contains(&placed.path.cells))
    );
    let cells: Vec<u32> = made.solution.iter().flat_map(|placed| placed.path.cells.clone()).collect();
    assert_eq!(HashSet::<&u32>::from_iter(&cells).len(), made.puzzle.board().cell_count());
    cells
}

#[test]
fn a_bee_has_distinct_letters_a_pangram_and_all_that_was_asked() {
    let (game, mut seen) = (game("bee"), HashSet::new());
    let constraints = asking("rant", |it| {
        (it.min_word_count, it.max_word_count, it.min_length, it.min_longest_word) = (20, 60, 5, 8);
        (it.exclude_letters, it.avoid, it.allow_offensive) = ("S, d".into(), list("rain"), true);
    });
    for seed in 0..4 {
        let made = game.generate(&constraints, seed).unwrap();
        let letters: BTreeSet<char> = tiles(&made.puzzle).concat().chars().collect();
        let solution = game.solve(&made.puzzle).unwrap();
        assert!(letters.len() == 7 && "sdi".chars().all(|letter| !letters.contains(&letter)), "{letters:?}");
        assert!(solution.words().any(|found| BTreeSet::from_iter(found.word().chars()) == letters));
        assert!(solution.words().all(|found| found.word().len() >= 5) && solution.totals() == made.totals);
        assert!((20..=60).contains(&made.totals.word_count) && !paths(&made.puzzle, "rant").is_empty());
        assert_eq!(
            made.warnings,
            ["the included word \"rant\" has fewer than 5 letters, so it can never score"]
        );
        seen.insert(letters);
    }
    assert!(seen.len() > 1);
}

#[test]
fn a_pangram_can_be_dealt_on_a_grid() {
    for board in ["{rows: 3, columns: 3}", "{rows: 3, columns: 4, neighbors: hex}"] {
        let game = game(&format!("grid: {board}\ndeal: {{pangram: true}}"));
        let (puzzle, cells) = (game.roll(1).unwrap(), game.board().cell_count());
        let solution = game.solve(&puzzle).unwrap();
        assert!(
            solution.words().any(|found| paths(&puzzle, found.word()).iter().any(|path| path.len() == cells))
        );
    }
}

#[test]
fn the_shortest_chain_has_the_length_that_was_asked_for() {
    let grid = "grid: {rows: 3, columns: 4}\ngoal: chain";
    for (board, words) in [("box", 0), ("box", 1), ("box", 3), ("box", 4), (grid, 2), (grid, 3)] {
        let game = game(board);
        let made = game.generate(&asking("", |it| it.solution_words = words), 1).unwrap();
        let shortest = game.find_solutions(&made.puzzle, &SolutionFilter::default()).unwrap().next().unwrap();
        let words = if words == 0 { 2 } else { words };
        assert_eq!((shortest.unwrap().words.len(), made.solution.len()), (words, words), "{board}");
        assert!(made.solution.windows(2).all(|pair| pair[0].path.cells.last() == pair[1].path.cells.first()));
        assert_key_visits_all(&made);
        if board == "box" {
            assert_distinct(&made.puzzle);
        }
    }
}

#[test]
fn a_chain_is_built_on_an_included_word() {
    let made = game("box").generate(&asking("winter", |_| ()), 1).unwrap();
    assert!(made.solution.iter().any(|placed| placed.word == "winter"), "{:?}", made.solution);
}

/// How many ways there are to give each word a path, with no cell shared. Crossings are not ruled out
/// unless `columns` gives the width of a grid.
fn count_covers(options: &[Vec<Vec<u32>>], chosen: &mut Vec<Vec<u32>>, columns: Option<u32>) -> usize {
    let middles = |path: &[u32]| -> Vec<u32> {
        let is_diagonal = |a: u32, b: u32| columns.is_some_and(|n| a / n != b / n && a % n != b % n);
        path.windows(2).filter(|step| is_diagonal(step[0], step[1])).map(|step| step[0] + step[1]).collect()
    };
    let Some((own, later)) = options.split_first() else { return 1 };
    let mut covers = 0;
    for path in own {
        let clashes = |other: &Vec<u32>| {
            path.iter().any(|cell| other.contains(cell))
                || middles(path).iter().any(|it| middles(other).contains(it))
        };
        if !chosen.iter().any(clashes) {
            chosen.push(path.clone());
            covers += count_covers(later, chosen, columns);
            chosen.pop();
        }
    }
    covers
}

fn assert_only_cover(made: &GeneratedBoard, columns: Option<u32>) {
    assert_eq!(assert_key_visits_all(made).len(), made.puzzle.board().cell_count());
    let palindromes = key(made).iter().filter(|word| word.chars().eq(word.chars().rev())).count();
    let laid = Vec::from_iter(made.solution.iter().map(|placed| vec![placed.path.cells.clone()]));
    let all = Vec::from_iter(made.solution.iter().map(|placed| paths(&made.puzzle, &placed.word)));
    assert_eq!(
        [laid, all].map(|options| count_covers(&options, &mut Vec::new(), columns)),
        [1, 1 << palindromes]
    );
}

#[test]
fn a_theme_is_laid_as_its_only_cover_with_a_word_across() {
    let constraints =
        asking(THEME, |it| (it.spanning_word, it.avoid) = ("Vegetables".into(), list("tea rat")));
    for seed in 0..2 {
        let made = game("strands").generate(&constraints, seed).unwrap();
        assert_only_cover(&made, Some(6));
        assert!(made.solution.iter().all(|placed| paths(&made.puzzle, &placed.word).len() == 1), "{seed}");
        let across = &made.solution.last().unwrap().path.cells;
        let touches = |line: fn(u32) -> u32, last| {
            [0, last].iter().all(|&side| across.iter().any(|&cell| line(cell) == side))
        };
        assert!(touches(|cell| cell % 6, 5) || touches(|cell| cell / 6, 7), "{across:?}");
        assert!(["tea", "rat"].iter().all(|word| paths(&made.puzzle, word).is_empty()));
    }
}

#[test]
fn any_graph_can_be_covered_with_words_from_the_dictionary() {
    let grids = [
        ("rows: 8, columns: 6", Some(6)),
        ("rows: 5, columns: 5, neighbors: hex", None),
        ("rows: 5, columns: 6, neighbors: rook, wrap: true", None),
        ("rows: 5, columns: 6, neighbors: knight", None),
        ("rows: 6, columns: 6, straight: true", Some(6)),
    ];
    let one_way = "cells: [{id: a, to: [b]}, {id: b, to: [c]}, {id: c}, {id: d, to: [e]}, {id: e, to: [f]}, {id: f, to: [a]}]";
    let boards = grids.map(|(grid, columns)| (format!("grid: {{{grid}}}"), columns));
    for (board, columns) in boards.into_iter().chain([(one_way.to_owned(), None)]) {
        let constraints = asking("", |it| it.exclude_letters = "e".into());
        let made = game(&format!("{board}\ngoal: cover")).generate(&constraints, 1).unwrap();
        assert_only_cover(&made, columns);
        assert!(
            made.solution.iter().all(|placed| COMMON.contains(&placed.word) && !placed.word.contains('e'))
        );
    }
}

#[test]
fn a_cover_takes_palindromes_and_letters_that_no_die_has() {
    let made =
        game("grid: {rows: 3, columns: 3}\ngoal: cover").generate(&asking("kayak café", |_| ()), 1).unwrap();
    assert_eq!(assert_key_visits_all(&made).len(), 9);
    let made = game("grid: {rows: 2, columns: 2}\ngoal: cover").generate(&asking("noon", |_| ()), 1).unwrap();
    assert_eq!(assert_key_visits_all(&made).len(), 4);
}

#[test]
fn a_word_search_has_each_word_in_one_place() {
    let words = "tea ten net sun sunday level one toe ate";
    for grid in ["", ", wrap: true", ", neighbors: hex"] {
        for seed in 0..4 {
            let game = game(&format!("grid: {{rows: 9, columns: 9, straight: true{grid}}}\ndice: hunt"));
            let made = game.generate(&asking(words, |_| ()), seed).unwrap();
            assert_eq!(made.solution.len(), 9);
            for placed in &made.solution {
                let found = paths(&made.puzzle, &placed.word);
                let is_held = ["sun", "ten", "net"].contains(&&placed.word[..]);
                assert!(found.contains(&placed.path.cells));
                assert!(is_held || found.len() == 1 + usize::from(placed.word == "level"), "{placed:?}");
            }
        }
    }
}

#[test]
fn a_roll_is_the_board_with_no_constraints() {
    let distinct = "grid: {rows: 4, columns: 4}\ndeal: {distinct_tiles: true}";
    for board in ["bee", "box", "strands", "word-search", "blitz", distinct] {
        let game = game(board);
        let rolled = tiles(&game.roll(3).unwrap());
        assert_eq!(rolled, tiles(&game.generate(&Constraints::default(), 3).unwrap().puzzle));
    }
    let game = game("bee").with_budget(&Budget::unlimited().with_steps(10));
    assert_eq!(game.roll(3).unwrap_err().kind(), ErrorKind::Exhausted);
}

#[test]
fn distinct_tiles_are_found_wherever_the_dice_allow() {
    let board = Board::from_yaml(
        "grid: {rows: 1, columns: 4}\ndice: [a b, b c, c d, a, a]\ndeal: {distinct_tiles: true}",
    );
    for board in [board.unwrap(), Board::built_in("bee").unwrap(), Board::built_in("box").unwrap()] {
        let (game, rolls) = (Game::new(&board, &COMMON), if board.cell_count() == 4 { 50 } else { 5 });
        (0..rolls).for_each(|seed| assert_distinct(&game.roll(seed).unwrap()));
    }
    let constraints =
        asking("stone", |it| (it.min_word_count, it.maximize_score, it.max_tries) = (50, true, 300));
    let game = game("grid: {rows: 4, columns: 4}\ndeal: {distinct_tiles: true}");
    assert_distinct(&game.generate(&constraints, 1).unwrap().puzzle);
}

#[test]
fn multipliers_are_dealt_to_open_tiles_and_scored() {
    let blocked = "grid: {rows: 3, columns: 3}\ndice: [a e t s . .]\nscoring: multipliers\n\
        deal: {multipliers: {2l: 2, 3l: 1, 2w: 1}}";
    for (board, constraints) in
        [("blitz", asking("stone", |it| it.min_word_count = 150)), (blocked, asking("", |_| ()))]
    {
        for seed in 0..10 {
            let made = game(board).generate(&constraints, seed).unwrap();
            let mut dealt = Vec::from_iter(
                made.puzzle.tiles().filter_map(|tile| Some(tile.split_once(':')?.1.to_owned())),
            );
            dealt.sort();
            assert_eq!(dealt, ["2l", "2l", "2w", "3l"]);
            let read_again = game(board).puzzle_from_tiles(&tiles(&made.puzzle)).unwrap();
            assert_eq!(game(board).totals(&read_again).unwrap(), made.totals);
        }
    }
}

#[test]
fn avoided_words_have_no_path_whatever_their_length() {
    let avoided = "tea set one rat is";
    for (board, words) in
        [("classic", 60), ("torus", 60), ("word-search", 0), ("grid: {rows: 30, columns: 30}", 0)]
    {
        let constraints = asking("winter", |it| (it.avoid, it.min_word_count) = (list(avoided), words));
        let made = game(board).generate(&constraints, 1).unwrap();
        assert!(avoided.split(' ').all(|word| paths(&made.puzzle, word).is_empty()), "{board}");
        assert!(made.totals.word_count >= words && !paths(&made.puzzle, "winter").is_empty());
    }
}

#[test]
fn a_request_that_cannot_be_met_says_which_constraint_and_why() {
    let many = "grid: {rows: 6, columns: 6}\ndeal: {distinct_tiles: true}";
    let cases = [
        (
            "grid: {rows: 9, columns: 9}\ngoal: chain",
            asking("", |_| ()),
            "solution_words: a chain of 2 words cannot visit 81 cells",
        ),
        ("classic", asking("", |it| it.message = "hello".into()), "message: it is only for a word search"),
        (
            "word-search",
            asking("", |it| it.message = "room 101".into()),
            "message: only letters can be hidden",
        ),
        (
            "word-search",
            asking("cat", |it| it.message = "ha".repeat(71)),
            "message: it has 142 letters, and the words leave at most 141 cells",
        ),
        ("box", asking("", |it| it.picked_word_count = 2), "picked_word_count: the words of a chain"),
        (
            "word-search",
            asking("", |it| (it.word_pool, it.picked_word_count) = (words("cat dog"), 3)),
            "picked_word_count: it is 3, and word_pool has only 2 words",
        ),
        (
            "strands",
            asking("carrot", |it| {
                it.word_pool = words("bean kale leek okra corn peas yams beet dill sage mint")
            }),
            "word_pool: no choice of its words fills the 42 cells",
        ),
        (
            "falling",
            asking(THEME, |_| ()),
            "include_words: to clear the board they need a letter for each of its 25 cells, and they have 48",
        ),
        (
            "grid: {rows: 2, columns: 5}\ndeal: {min_words: 40}",
            asking("", |it| it.max_word_count = 30),
            "max_word_count: it is 30, and the board's deal has min_words 40",
        ),
        (
            "classic",
            asking("grape", |it| it.exclude_letters = "p".into()),
            "exclude_letters: the included word \"grape\" has the letter p",
        ),
        (
            "classic",
            asking("", |it| it.exclude_letters = "aegn".into()),
            "exclude_letters: they are on every face of die 0",
        ),
        (
            "classic",
            asking("", |it| it.exclude_letters = "a1".into()),
            "exclude_letters: \"a1\" is not all letters",
        ),
        (
            "classic",
            asking("", |it| it.solution_words = 2),
            "solution_words: it is only for a board whose goal is a chain",
        ),
        (
            "box",
            asking("cat", |it| it.spanning_word = "cat".into()),
            "spanning_word: it is only for a board whose goal is a cover",
        ),
        (
            "box",
            asking("apple", |_| ()),
            "include_words: \"apple\" cannot be on this board: it has p twice in a row",
        ),
        (
            "bee",
            asking("jinx wax", |_| ()),
            "board: its deal has a pangram, and no word of the dictionary could",
        ),
        (
            many,
            asking("", |_| ()),
            "board: it deals distinct_tiles on 36 cells, and its dice have 26 different faces",
        ),
        (
            "strands",
            asking("carrot radish", |_| ()),
            "include_words: to cover the board they need a letter for each of its 48 cells, and they have 12",
        ),
        (
            "strands",
            asking(THEME, |it| it.min_length = 7),
            "include_words: \"carrot\" is shorter than the 7 letters",
        ),
        (
            "strands",
            asking(THEME, |it| it.spanning_word = "fruit".into()),
            "spanning_word: \"fruit\" is not one of include_words",
        ),
        (
            "grid: {rows: 4, columns: 4}\ngoal: cover",
            asking("cat elephants wolf", |it| it.spanning_word = "cat".into()),
            "spanning_word: \"cat\" has 3 letters, and it takes 4",
        ),
        (
            "word-search",
            asking("internationally", |_| ()),
            "include_words: \"internationally\" cannot be on this board",
        ),
        (
            "grid: {rows: 1, columns: 6}\ngoal: cover",
            asking("net ten", |it| it.max_tries = 20),
            "no board met the request in 20 tries: the nearest board had a second place for",
        ),
    ];
    for (board, constraints, expected) in cases {
        let message = game(board).generate(&constraints, 1).unwrap_err().to_string();
        assert!(message.starts_with(expected), "{message}");
    }
}

#[test]
fn a_made_board_is_clean_and_its_key_is_common() {
    let english = Dictionary::english();
    for (board, fewest, key_words) in [
        ("classic", 150, 0..=0),
        ("bee", 0, 1..=1),
        ("box", 0, 2..=2),
        ("strands", 0, 5..=12),
        ("word-search", 0, 10..=10),
        ("falling", 0, 3..=7),
    ] {
        let game = Game::new(&Board::built_in(board).unwrap(), &english);
        for seed in 0..3 {
            let made = game.generate(&asking("", |it| it.min_word_count = fewest), seed).unwrap();
            assert_eq!((offensive_words(&made.puzzle), &made.warnings), (vec![], &vec![]), "{board} {seed}");
            assert!(key_words.contains(&made.solution.len()), "{board}: {:?}", key(&made));
            assert!(key(&made).iter().all(|word| english.rank(word).is_some_and(|rank| rank <= 20_000)));
        }
    }
}

#[test]
fn offensive_words_stay_only_on_a_plain_roll_or_where_they_are_allowed() {
    let game = game("big");
    let seed = (0..).find(|&seed| !offensive_words(&game.roll(seed).unwrap()).is_empty()).unwrap();
    let made = |change: fn(&mut Constraints)| game.generate(&asking("", change), seed).unwrap().puzzle;
    assert_eq!(
        tiles(&made(|it| (it.min_word_count, it.allow_offensive) = (1, true))),
        tiles(&game.roll(seed).unwrap())
    );
    for puzzle in [made(|it| it.min_word_count = 1), made(|it| it.avoid_offensive = true)] {
        assert_eq!(offensive_words(&puzzle), [""; 0]);
    }
    let refusal = game.generate(&asking("", |it| (it.avoid_offensive, it.max_tries) = (true, 1)), seed);
    assert!(refusal.unwrap_err().to_string().contains("offensive word"));
    let first = game.season(&Constraints::default(), seed).next().unwrap().unwrap();
    assert!(first.seed > seed && offensive_words(&first.puzzle).is_empty());
    assert_eq!(tiles(&first.puzzle), tiles(&game.roll(first.seed).unwrap()));
}

#[test]
fn only_a_stretch_of_the_makers_own_word_is_excused() {
    for board in ["big", "word-search"] {
        for seed in 0..4 {
            let made = game(board).generate(&asking("grape", |it| it.avoid = list("rap par")), seed).unwrap();
            let grape = &paths(&made.puzzle, "grape")[0];
            assert_eq!(paths(&made.puzzle, "rap"), [&grape[1..4]], "{board} {seed}");
            assert!(made.warnings.is_empty());
        }
    }
}

#[test]
fn what_the_makers_words_force_is_counted_and_never_printed() {
    let forcing = asking("paintbox", |it| it.offensive = list("tin paintbox"));
    let hub =
        "cells: [{id: a, to: &all [a, b, c, d]}, {id: b, to: *all}, {id: c, to: *all}, {id: d, to: *all}]";
    let made = game(hub).generate(&asking("into", |it| it.offensive = list("tin")), 1).unwrap();
    assert_eq!(made.warnings.len(), 1);
    assert!(made.warnings[0].starts_with("the board has a path for 1 offensive word,"));
    let strict = game(hub)
        .generate(&asking("into", |it| (it.avoid, it.max_tries) = (list("tin"), 50)), 1)
        .unwrap_err();
    assert!(strict.to_string().contains("a path for a word of avoid") && !strict.to_string().contains("tin"));
    let too_long = game(hub).generate(&forcing, 1).unwrap_err().to_string();
    assert!(too_long.starts_with("include_words: \"p***\" cannot be on this board"), "{too_long}");
}

#[test]
fn included_words_that_make_a_chain_or_a_pangram_are_the_key() {
    // The dice have f and k on one die only.
    for (board, own) in [("box", "birthday yolks"), ("box", "flack kingdoms"), ("bee", "flaking")] {
        let constraints = asking(own, |it| it.allow_offensive = true);
        let game = game(board);
        let made = game.generate(&constraints, 1).unwrap();
        assert_eq!(key(&made), words(own));
        assert_key_visits_all(&made);
    }
    let made = game("box").generate(&asking("winter", |_| ()), 1).unwrap();
    let open: BTreeSet<String> = made.puzzle.tiles().filter(|tile| !"winter".contains(tile)).collect();
    assert!(made.warnings[0].ends_with(&Vec::from_iter(open).join(", ")), "{:?}", made.warnings);
}

#[test]
fn phrases_of_any_script_keep_their_spelling_and_do_not_stand_out() {
    let made = game("word-search").generate(&asking("polar_bear T-Rex o’clock jalapeño", |_| ()), 1).unwrap();
    assert_eq!(key(&made), ["jalapeño", "oclock", "polarbear", "trex"]);
    assert!(made.spellings.values().eq(["jalapeño", "o’clock", "polar bear", "T-Rex"]));
    assert!(made.puzzle.tiles().filter(|tile| tile == "ñ").count() > 1);
    for (own, script) in [("кошка собака", 'а'..='я'), ("да", 'а'..='я'), ("किताब पानी", 'ऀ'..='ॿ')]
    {
        let made = game("word-search").generate(&asking(own, |_| ()), 1).unwrap();
        assert!(tiles(&made.puzzle).concat().chars().all(|letter| script.contains(&letter)), "{own}");
        assert!(key(&made).iter().all(|word| paths(&made.puzzle, word).len() == 1));
    }
    let mut hebrew = DictionaryBuilder::for_language("he").unwrap();
    hebrew.insert("שלום").unwrap();
    let game = Game::new(&Board::built_in("word-search").unwrap(), &hebrew.build().unwrap());
    let made = game.generate(&asking("שלום", |_| ()), 1).unwrap();
    assert_eq!(made.spellings[key(&made)[0]], "שלום");
    assert_ne!(key(&made), ["שלום"]);
}

#[test]
fn a_word_search_is_not_rationed_and_can_hide_a_message() {
    let square = |side| game(&format!("grid: {{rows: {side}, columns: {side}, straight: true}}\ndice: hunt"));
    let made = square(8).generate(&asking("off puff cliff sniff stuff fluff cuff staff", |_| ()), 1).unwrap();
    assert!(made.solution.len() == 8 && key(&made).iter().all(|word| paths(&made.puzzle, word).len() == 1));
    let constraints =
        asking("stop pots lion tiger", |it| (it.no_shared_cells, it.message) = (true, "Well done!".into()));
    for seed in 0..4 {
        let made = square(5).generate(&constraints, seed).unwrap();
        let used: HashSet<u32> = made.solution.iter().flat_map(|placed| placed.path.cells.clone()).collect();
        let rest: String = (0..)
            .zip(made.puzzle.tiles())
            .filter(|(cell, _)| !used.contains(cell))
            .map(|(_, tile)| tile)
            .collect();
        assert_eq!((used.len(), &rest[..]), (17, "welldone"));
    }
}

#[test]
fn words_are_picked_from_a_pool() {
    let pool =
        words("apple banana cherry mango papaya orange lemon melon peach plum apricot kiwi lime guava");
    for (board, count, expected) in [
        ("strands", 0, 7..=10),
        ("strands", 7, 8..=8),
        ("word-search", 0, 11..=11),
        ("falling", 3, 4..=4),
        ("big", 1, 2..=2),
    ] {
        let constraints =
            asking("fruit_bowl", |it| (it.word_pool, it.picked_word_count) = (pool.clone(), count));
        let made = game(board).generate(&constraints, 1).unwrap();
        assert!(expected.contains(&made.solution.len()), "{board}: {:?}", key(&made));
        assert_eq!(
            Vec::from_iter(key(&made).into_iter().filter(|word| !pool.iter().any(|own| own == word))),
            ["fruitbowl"]
        );
    }
}

#[test]
fn a_cover_whose_words_have_several_paths_comes_with_a_warning() {
    let made =
        game("grid: {rows: 3, columns: 3}\ngoal: cover").generate(&asking("sun sunset", |_| ()), 1).unwrap();
    let ambiguous = key(&made).into_iter().filter(|word| paths(&made.puzzle, word).len() > 1);
    let expected = ambiguous.map(|word| {
        format!("\"{word}\" has several paths, so a player may trace it on cells that are not its own")
    });
    assert!(!made.warnings.is_empty() && expected.eq(made.warnings.iter().cloned()), "{:?}", made.warnings);
}

#[test]
fn the_median_rank_and_the_deals_words_are_within_their_bounds() {
    let game = game("grid: {rows: 4, columns: 4}\ndeal: {min_words: 60}");
    for (lowest, highest) in [(0, 3500), (6000, 6200), (9000, 0)] {
        let constraints = asking("", |it| (it.min_median_rank, it.max_median_rank) = (lowest, highest));
        let found = game.solve(&game.generate(&constraints, 1).unwrap().puzzle).unwrap();
        let mut ranks = Vec::from_iter(found.words().map(|found| found.rank().unwrap()));
        ranks.sort_unstable();
        let median = ranks[(ranks.len() - 1) / 2];
        assert!(ranks.len() >= 60 && lowest <= median && (highest == 0 || median <= highest), "{median}");
    }
    assert!((0..10).all(|seed| game.totals(&game.roll(seed).unwrap()).unwrap().word_count >= 60));
}

#[test]
fn the_key_clears_a_board_of_falling_tiles() {
    for (rows, columns, own) in
        [(2, 2, ""), (3, 3, ""), (3, 4, "milk elephant"), (5, 5, "planet comet orbit star lunar"), (8, 8, "")]
    {
        let game = game(&format!("grid: {{rows: {rows}, columns: {columns}}}\ngoal: clear"));
        let made = game.generate(&asking(own, |_| ()), 1).unwrap();
        let letters = tiles(&made.puzzle);
        // Each column's tiles, lowest first.
        let mut stacks = Vec::from_iter(
            (0..columns).map(|column| Vec::from_iter((0..rows).rev().map(|row| row * columns + column))),
        );
        for placed in &made.solution {
            let place = |tile: &u32| {
                (
                    tile % columns,
                    stacks[(tile % columns) as usize].iter().position(|there| there == tile).unwrap(),
                )
            };
            let places = Vec::from_iter(placed.path.cells.iter().map(place));
            assert!(
                places
                    .windows(2)
                    .all(|step| step[0].0.abs_diff(step[1].0) <= 1 && step[0].1.abs_diff(step[1].1) <= 1)
            );
            assert_eq!(
                String::from_iter(placed.path.cells.iter().map(|&tile| &letters[tile as usize][..])),
                placed.word
            );
            stacks.iter_mut().for_each(|stack| stack.retain(|tile| !placed.path.cells.contains(tile)));
        }
        assert!(stacks.iter().all(Vec::is_empty) && made.warnings.is_empty(), "{:?}", made.warnings);
        assert!(rows == 2 || key(&made).iter().any(|word| paths(&made.puzzle, word).is_empty()));
    }
}

#[test]
fn a_season_does_not_repeat_its_picked_words() {
    let few = Dictionary::from_words(words("cat dog emu fox hen owl pig yak")).unwrap();
    let game = Game::new(&Board::from_yaml("grid: {rows: 1, columns: 3}\ngoal: cover").unwrap(), &few);
    let season = Vec::from_iter(game.season(&Constraints::default(), 1).take(12).map(Result::unwrap));
    assert_eq!(HashSet::<&str>::from_iter(season[..6].iter().flat_map(key)).len(), 6);
    assert_eq!(HashSet::<Vec<String>>::from_iter(season.iter().map(|made| tiles(&made.puzzle))).len(), 12);
}

#[test]
fn a_search_that_is_paused_comes_to_the_same_board() {
    for board in ["bee", "box", "strands", "word-search", "falling"] {
        let (game, constraints) = (game(board), Constraints::default());
        let (mut generator, mut pauses) = (game.generator(&constraints, 2).unwrap(), 0);
        let made = loop {
            // Every other turn is too short for anything.
            let steps = if pauses % 2 == 0 { 1 } else { 20_000 << (pauses / 8) };
            let turn = game.clone().with_budget(&Budget::unlimited().with_steps(steps));
            match generator.next(&mut turn.solver()) {
                Ok(made) => break made.unwrap(),
                Err(error) => assert!(error.is_out_of_steps(), "{error}"),
            }
            pauses += 1;
        };
        assert!(pauses > 0);
        assert_eq!(tiles(&made.puzzle), tiles(&game.generate(&constraints, 2).unwrap().puzzle), "{board}");
    }
}

#[test]
fn a_word_that_many_faces_can_spell_is_planted_in_few_steps() {
    let game = game("grid: {rows: 1, columns: 80}\ndice: ['a ? a|b']")
        .with_budget(&Budget::unlimited().with_steps(50_000_000));
    let made = game.generate(&asking(&"a".repeat(80), |it| it.allow_offensive = true), 1).unwrap();
    assert_eq!(made.solution[0].path.cells.len(), 80);
}
