//! Chains and covers are those of a naive reference, on random small games.

use std::collections::{BTreeMap, BTreeSet};

use tilewalk::{Board, Budget, Dictionary, ErrorKind, Game, Goal, Puzzle, Solution, SolutionFilter};

use crate::reference::{self, BY_LENGTH, Random, Tile};

const LETTERS: [char; 3] = ['a', 'b', 'ж'];

/// A reference game with a goal.
#[derive(Debug)]
pub struct GoalGame {
    pub rules: reference::Game,
    pub goal: Goal,
    /// The rows and columns of a king's grid, and whether it wraps.
    grid: Option<(u32, u32, bool)>,
    pub words: Vec<String>,
}

impl GoalGame {
    pub fn random(random: &mut Random, goal: Goal) -> Self {
        let mut rules = reference::Game::random(random, &LETTERS);
        let grid = random.one_in(2).then(|| match random.below(6) {
            0 => (3, 3, true),
            1 => (3, 3, false),
            _ => (2, random.within(2..=3) as u32, false),
        });
        let cells = grid.map_or(random.within(1..=6), |(rows, columns, _)| (rows * columns) as usize);
        let letters: Vec<char> = if cells > 6 { ('a'..='f').collect() } else { LETTERS.into() };
        let has_distinct_tiles = random.one_in(5);
        rules.tiles = (0..cells as u8)
            .map(|cell| match random.below(4) {
                _ if has_distinct_tiles => Tile::plain(char::from(b'a' + cell).into()),
                0 => Tile::random(random, &letters, !rules.values.is_empty()),
                _ => Tile::plain(random.text(&letters, 1..=1)),
            })
            .collect();
        rules.required.retain(|&cell| goal == Goal::Chain && (cell as usize) < cells);
        rules.edges = reference::Game::random_edges(random, cells, 8);
        let mut game = Self { rules, goal, grid, words: Vec::new() };
        let board = game.board();
        game.rules.edges = (0..cells).map(|cell| board.successors(cell).to_vec()).collect();
        let words: BTreeSet<_> = (0..random.within(3..=14)).map(|_| game.random_walk(random)).collect();
        game.words = words.into_iter().filter(|word| !word.is_empty()).collect();
        game
    }

    /// A chain on a ring of different letters, whose words are arcs that start and end on a few cells.
    fn random_ring(random: &mut Random) -> Self {
        let cells = random.within(12..=24);
        let letter = |cell: usize| char::from(b'a' + (cell % cells) as u8);
        let rules = reference::Game {
            tiles: (0..cells).map(|cell| Tile::plain(letter(cell).into())).collect(),
            edges: (1..=cells).map(|next| vec![(next % cells) as u32]).collect(),
            min_length: 1,
            ..reference::Game::default()
        };
        let stops = [0, 1, cells / 2, cells - 3, cells - 2];
        let arcs = (0..12).map(|_| {
            let [first, last] = [(); 2].map(|()| stops[random.below(stops.len())]);
            (first..=first + (last + cells - first) % cells).map(letter).collect()
        });
        Self { rules, goal: Goal::Chain, grid: None, words: BTreeSet::from_iter(arcs).into_iter().collect() }
    }

    /// What a short walk spells. It need not be a path.
    fn random_walk(&self, random: &mut Random) -> String {
        let (mut cell, mut word) = (random.below(self.rules.tiles.len()), String::new());
        for _ in 0..random.within(1..=4) {
            word += self.rules.tiles[cell].texts.last().map_or("", |text| text);
            let onward = &self.rules.edges[cell];
            cell = onward.get(random.below(onward.len().max(1))).map_or(cell, |&next| next as usize);
        }
        word.replace('?', "a")
    }

    fn board(&self) -> Board {
        let listed = self.rules.yaml();
        let yaml = match self.grid {
            None => listed,
            Some((rows, columns, wrap)) => {
                let rules = listed.split_once('\n').unwrap().1;
                format!("grid: {{rows: {rows}, columns: {columns}, wrap: {wrap}}}\n{rules}")
            }
        };
        Board::from_yaml(&format!("{yaml}goal: {:?}", self.goal)).unwrap()
    }

    pub fn real(&self) -> (Game, Puzzle) {
        let (board, tiles) = (self.board(), Vec::from_iter(self.rules.tiles.iter().map(Tile::written)));
        let game = Game::new(&board, &Dictionary::from_words(&self.words).unwrap());
        let puzzle = game.puzzle_from_tiles(&tiles).unwrap();
        (game, puzzle)
    }

    /// Twice the middle of each diagonal step. Two that cross have the same middle.
    fn middles(&self, path: &[u32]) -> BTreeSet<(u32, u32)> {
        let Some((_, columns, _)) = self.grid else { return BTreeSet::new() };
        // On a torus of three, a step between the first and the last goes round the back.
        let middle = |a: u32, b: u32| (a != b).then_some(if a.abs_diff(b) == 1 { a + b } else { 5 });
        let steps = path.windows(2).map(|step| (step[0], step[1]));
        steps
            .filter_map(|(a, b)| middle(a / columns, b / columns).zip(middle(a % columns, b % columns)))
            .collect()
    }

    pub fn allows(&self, earlier: &[Vec<u32>], path: &[u32]) -> bool {
        if self.goal == Goal::Chain {
            return earlier.last().is_none_or(|last| last.last() == path.first());
        }
        earlier.iter().all(|other| {
            !path.iter().any(|cell| other.contains(cell))
                && self.middles(other).is_disjoint(&self.middles(path))
        })
    }

    pub fn is_met(&self, paths: &[Vec<u32>]) -> bool {
        let is_visited = |cell| paths.iter().any(|path| path.contains(&cell));
        !paths.is_empty()
            && (0..).zip(&self.rules.tiles).all(|(cell, tile)| tile.texts.is_empty() || is_visited(cell))
    }

    fn playable(&self) -> BTreeMap<String, Vec<Vec<u32>>> {
        let playable = self.rules.solve(&self.words).into_iter();
        playable.map(|(word, ..)| (word.clone(), self.rules.paths(&word).into_keys().collect())).collect()
    }

    fn solutions(&self, most_words: usize) -> BTreeSet<Vec<String>> {
        let (playable, mut found) = (self.playable(), BTreeSet::new());
        let mut unfinished = vec![(Vec::<String>::new(), Vec::new())];
        while let Some((words, paths)) = unfinished.pop() {
            if self.is_met(&paths) {
                found.insert(words);
                continue;
            }
            for (word, ways) in playable.iter().filter(|_| words.len() < most_words) {
                if words.contains(word) || (self.goal == Goal::Cover && words.last() > Some(word)) {
                    continue;
                }
                for path in ways.iter().filter(|path| self.allows(&paths, path)) {
                    let (mut words, mut paths) = (words.clone(), paths.clone());
                    words.push(word.clone());
                    paths.push(path.clone());
                    unfinished.push((words, paths));
                }
            }
        }
        found
    }

    /// The words of each solution, once their paths have been checked.
    fn checked(&self, solutions: impl Iterator<Item = tilewalk::Result<Solution>>) -> Vec<Vec<String>> {
        let check = |solution: Solution| {
            let mut paths = Vec::new();
            for placed in &solution.words {
                assert_eq!(self.rules.paths(&placed.word).get(&placed.path.cells), Some(&placed.path.score));
                assert!(!self.is_met(&paths) && self.allows(&paths, &placed.path.cells), "{self:?}");
                paths.push(placed.path.cells.clone());
            }
            assert!(self.is_met(&paths), "{self:?}");
            solution.words.into_iter().map(|placed| placed.word).collect()
        };
        solutions.map(Result::unwrap).map(check).collect()
    }
}

fn filter(max_words: Option<usize>, include_words: &[&str]) -> SolutionFilter {
    let mut filter = SolutionFilter::default();
    filter.max_words = max_words;
    filter.include_words = include_words.iter().map(|&word| word.to_owned()).collect();
    filter
}

/// Returns how many of the games had a solution.
fn compare(
    make: impl Fn(&mut Random) -> GoalGame,
    games: usize,
    most_words: usize,
    most_paths: usize,
) -> usize {
    let (mut random, mut solved) = (Random(15), 0);
    for _ in 0..games {
        let naive = make(&mut random);
        if naive.playable().values().map(Vec::len).sum::<usize>() > most_paths {
            continue;
        }
        let ((game, puzzle), all) = (naive.real(), naive.solutions(most_words));
        let assert_finds = |filter: SolutionFilter, wanted: &dyn Fn(&Vec<String>) -> bool| {
            let mut found = naive.checked(game.find_solutions(&puzzle, &filter).unwrap());
            assert!(found.is_sorted_by_key(Vec::len), "{naive:?}");
            found.sort();
            assert_eq!(
                found,
                Vec::from_iter(all.iter().filter(|words| wanted(words)).cloned()),
                "{filter:?} {naive:?}"
            );
        };
        assert_finds(filter(Some(most_words), &[]), &|_| true);
        let Some(fewest) = all.iter().map(Vec::len).min() else { continue };
        assert_finds(filter(None, &[]), &|words| words.len() == fewest);
        let playable = Vec::from_iter(naive.playable().into_keys());
        let included = [(); 2].map(|()| playable[random.below(playable.len())].as_str());
        let has_both =
            |words: &Vec<String>| included.iter().all(|word| words.iter().any(|other| other == word));
        assert_finds(filter(Some(most_words), &included), &has_both);
        solved += 1;
    }
    solved
}

#[test]
fn chains_are_the_references() {
    let solved = compare(|random| GoalGame::random(random, Goal::Chain), 700, 5, 24);
    assert!(solved > 100, "{solved}");
}

/// The index of a chain's last words knows 14 items and 16 cells.
#[test]
fn so_are_chains_of_many_cells() {
    let solved = compare(GoalGame::random_ring, 100, 4, 40);
    assert!(solved > 30, "{solved}");
}

#[test]
fn covers_are_the_references() {
    let solved = compare(|random| GoalGame::random(random, Goal::Cover), 700, 9, 60);
    assert!(solved > 100, "{solved}");
}

fn solutions(game: &Game, letters: &str, filter: &SolutionFilter) -> tilewalk::Result<Vec<String>> {
    let words = |solution: Solution| Vec::from_iter(solution.words.into_iter().map(|placed| placed.word));
    let found = game.find_solutions(&game.puzzle(letters)?, filter)?;
    found.map(|solution| Ok(words(solution?).join(" "))).collect()
}

fn game(yaml: &str, words: impl IntoIterator<Item = impl AsRef<str>>) -> Game {
    let board = Board::from_yaml(&format!("{yaml}\nscoring: {{{BY_LENGTH}}}")).unwrap();
    Game::new(&board, &Dictionary::from_words(words).unwrap())
}

#[test]
fn a_board_may_have_more_cells_than_a_number_has_bits() {
    let letters: Vec<char> = ('一'..).take(201).collect();
    let run = |range: std::ops::Range<usize>| String::from_iter(&letters[range]);
    for (goal, step, count) in [("cover", 3, 67), ("chain", 2, 100)] {
        let game = game(
            &format!("grid: {{rows: 1, columns: 201}}\ngoal: {goal}"),
            (0..199).map(|at| run(at..at + 3)),
        );
        let expected = Vec::from_iter((0..count).map(|word| run(word * step..word * step + 3))).join(" ");
        assert_eq!(solutions(&game, &run(0..201), &filter(None, &[])).unwrap(), [expected]);
    }
}

/// Every letter is in some word, but no word ends where `jad` or `kad` starts, and only one can be first.
#[test]
fn there_being_no_chain_is_proved_without_trying_every_length() {
    let mut random = Random(1);
    let letters: Vec<char> = "abcdefghil".chars().collect();
    let words = (0..2000).map(|_| random.text(&letters, 3..=5)).chain(["jad", "kad"].map(String::from));
    let game = Game::new(&Board::built_in("box").unwrap(), &Dictionary::from_words(words).unwrap());
    let game = game.with_budget(&Budget::unlimited().with_steps(2_000_000));
    assert_eq!(solutions(&game, "abcdefghijkl", &filter(None, &[])).unwrap(), [""; 0]);
}

#[test]
fn a_search_that_explodes_is_stopped() {
    let game = game("grid: {rows: 6, columns: 6}\ngoal: cover", (3..20).map(|length| "a".repeat(length)));
    let game = game.with_budget(&Budget::unlimited().with_steps(1_000_000));
    assert_eq!(
        solutions(&game, &"a".repeat(36), &filter(None, &[])).unwrap_err().kind(),
        ErrorKind::Exhausted
    );
}

#[test]
fn a_request_that_cannot_be_met_says_why() {
    let cover = game("grid: {rows: 2, columns: 3}\ngoal: cover", ["at", "cat", "dog", "emu"]);
    for (word, cause) in
        [("at", "fewer than 3 letters"), ("emu", "no path"), ("cot", "not in the dictionary")]
    {
        let error = solutions(&cover, "cat/dog", &filter(None, &["CAT", word])).unwrap_err();
        assert!(error.to_string().contains(cause) && error.field() == Some("include_words[1]"), "{error}");
    }
    let error = solutions(&game("grid: {rows: 2, columns: 3}", ["cat"]), "cat/dog", &filter(None, &[]));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::FailedPrecondition);
}
