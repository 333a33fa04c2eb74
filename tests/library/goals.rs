//! Chains, covers and clearings are those of a naive reference, on random small games.

use std::collections::{BTreeMap, BTreeSet};

use tilewalk::{
    Board, Budget, Dictionary, ErrorKind, Game, Goal, Play, Puzzle, SharedWords, Solution, SolutionFilter,
};

use crate::reference::{self, BY_LENGTH, Random, Tile};

const LETTERS: [char; 3] = ['a', 'b', 'ж'];

/// The words so far, each on its tiles.
pub type Laid = Vec<(String, Vec<u32>)>;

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
        let grid = (random.one_in(2) || goal == Goal::Clear).then(|| match random.below(6) {
            0 => (3, 3, true),
            1 => (3, 3, false),
            2 if goal == Goal::Clear => (random.within(3..=4) as u32, 2, false),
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
        rules.required.retain(|&cell| goal != Goal::Cover && (cell as usize) < cells);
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

    /// The tile on each cell. Tiles fall one place at a time, until none can.
    pub fn settled(&self, laid: &Laid) -> Vec<Option<u32>> {
        let is_left = |&tile: &u32| {
            !self.rules.tiles[tile as usize].texts.is_empty()
                && !laid.iter().any(|(_, path)| path.contains(&tile))
        };
        let mut tiles =
            Vec::from_iter((0..self.rules.tiles.len() as u32).map(|tile| Some(tile).filter(is_left)));
        let columns = self.grid.unwrap().1 as usize;
        while let Some(gap) =
            (columns..tiles.len()).find(|&at| tiles[at].is_none() && tiles[at - columns].is_some())
        {
            tiles.swap(gap, gap - columns);
        }
        tiles
    }

    /// A word's paths and their scores, on the board as it stands.
    pub fn paths_after(&self, laid: &Laid, word: &str) -> BTreeMap<Vec<u32>, i32> {
        if self.goal != Goal::Clear {
            return self.rules.paths(word);
        }
        let settled = self.settled(laid);
        let shown =
            |tile: &Option<u32>| tile.map(|tile| self.rules.tiles[tile as usize].clone()).unwrap_or_default();
        let fallen = reference::Game { tiles: settled.iter().map(shown).collect(), ..self.rules.clone() };
        let numbered =
            |cells: Vec<u32>| cells.into_iter().map(|cell| settled[cell as usize].unwrap()).collect();
        fallen.paths(word).into_iter().map(|(cells, score)| (numbered(cells), score)).collect()
    }

    pub fn allows(&self, laid: &Laid, path: &[u32]) -> bool {
        match self.goal {
            Goal::Chain => laid.last().is_none_or(|(_, last)| last.last() == path.first()),
            Goal::Cover => laid.iter().all(|(_, other)| {
                !path.iter().any(|cell| other.contains(cell))
                    && self.middles(other).is_disjoint(&self.middles(path))
            }),
            _ => true,
        }
    }

    pub fn is_met(&self, laid: &Laid) -> bool {
        let is_visited = |cell| laid.iter().any(|(_, path)| path.contains(&cell));
        !laid.is_empty()
            && (0..).zip(&self.rules.tiles).all(|(cell, tile)| tile.texts.is_empty() || is_visited(cell))
    }

    /// Each word that can come next, on each of its paths.
    fn moves(&self, laid: &Laid) -> Laid {
        let is_new = |word: &&String| !laid.iter().any(|(other, _)| other == *word);
        let words =
            self.words.iter().filter(|word| word.chars().count() >= self.rules.min_length).filter(is_new);
        let moves =
            words.flat_map(|word| self.paths_after(laid, word).into_keys().map(|path| (word.clone(), path)));
        moves.filter(|(_, path)| self.allows(laid, path)).collect()
    }

    pub fn path_count(&self) -> usize {
        self.moves(&Laid::new()).len()
    }

    /// Every way to go on and meet the goal. A cover's further words are in alphabetical order.
    pub fn solutions_after(&self, start: Laid, most_words: usize) -> impl Iterator<Item = Laid> {
        let (first_moves, played, mut unfinished) = (self.moves(&Laid::new()), start.len(), vec![start]);
        std::iter::from_fn(move || {
            while let Some(laid) = unfinished.pop() {
                if self.is_met(&laid) {
                    return Some(laid);
                }
                let is_in_order =
                    |next: &(String, _)| self.goal != Goal::Cover || laid[played..].last() < Some(next);
                let fits = |(word, path): &&(String, Vec<u32>)| {
                    !laid.iter().any(|(other, _)| other == word) && self.allows(&laid, path)
                };
                let moves = match self.goal {
                    _ if laid.len() >= most_words => Laid::new(),
                    Goal::Clear => self.moves(&laid),
                    // Nothing falls, so the paths need not be found again.
                    _ => first_moves.iter().filter(fits).cloned().collect(),
                };
                unfinished
                    .extend(moves.into_iter().filter(is_in_order).map(|next| [&laid[..], &[next]].concat()));
            }
            None
        })
    }

    /// What tells one solution from another.
    fn words_of(&self, laid: Laid) -> Vec<String> {
        let mut words = Vec::from_iter(laid.into_iter().map(|(word, _)| word));
        if self.goal != Goal::Chain {
            words.sort();
        }
        words
    }

    /// The solution's words, once their paths have been checked.
    fn checked(&self, solution: Solution, played: &[Play]) -> Vec<String> {
        let mut laid = Laid::new();
        for placed in solution.words {
            assert_eq!(
                self.paths_after(&laid, &placed.word).get(&placed.path.cells),
                Some(&placed.path.score)
            );
            let may_go_on = laid.len() < played.len() || !self.is_met(&laid);
            assert!(may_go_on && self.allows(&laid, &placed.path.cells), "{self:?}");
            laid.push((placed.word, placed.path.cells));
        }
        let is_as_played = |(play, (word, cells)): (&Play, &(String, Vec<u32>))| {
            play.word == *word && (play.cells.is_empty() || play.cells == *cells)
        };
        assert!(self.is_met(&laid) && played.iter().zip(&laid).all(is_as_played), "{self:?}");
        assert!(self.goal != Goal::Cover || laid[played.len()..].is_sorted());
        self.words_of(laid)
    }
}

fn filter(max_words: Option<usize>, include_words: &[&str]) -> SolutionFilter {
    let mut filter = SolutionFilter::default();
    filter.max_words = max_words;
    filter.include_words = include_words.iter().map(|&word| word.to_owned()).collect();
    filter
}

fn lengths(words: &[String]) -> Vec<usize> {
    let mut lengths = Vec::from_iter(words.iter().map(|word| word.chars().count()));
    lengths.sort_unstable();
    lengths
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
        if naive.path_count() > most_paths {
            continue;
        }
        let (game, puzzle) = naive.real();
        let after = |starts: Vec<Laid>| {
            let solutions = starts.into_iter().flat_map(|start| naive.solutions_after(start, most_words));
            Vec::from_iter(BTreeSet::from_iter(solutions.map(|laid| naive.words_of(laid))))
        };
        let assert_finds =
            |filter: &SolutionFilter, all: &[Vec<String>], wanted: &dyn Fn(&[String]) -> bool| {
                let solutions = game.find_solutions(&puzzle, filter).unwrap();
                let mut found =
                    Vec::from_iter(solutions.map(|found| naive.checked(found.unwrap(), &filter.played)));
                assert!(found.is_sorted_by_key(Vec::len), "{naive:?}");
                found.sort();
                assert_eq!(
                    found,
                    Vec::from_iter(all.iter().filter(|words| wanted(words)).cloned()),
                    "{filter:?} {naive:?}"
                );
            };
        let all = after(vec![Laid::new()]);
        assert_finds(&filter(Some(most_words), &[]), &all, &|_| true);
        let Some(fewest) = all.iter().map(Vec::len).min() else { continue };
        assert_finds(&filter(None, &[]), &all, &|words| words.len() == fewest);

        // Each of the other parts of a filter, alone and with the rest.
        for _ in 0..3 {
            let mut pick = || &all[random.below(all.len())];
            let (included, wanted_lengths) = ([pick()[0].as_str(), pick().last().unwrap()], lengths(pick()));
            let mut filter = filter(Some(most_words), &included[..random.below(3)]);
            filter.word_lengths = wanted_lengths.into_iter().rev().collect();
            filter.word_lengths.truncate(random.below(2) * most_words);
            let mut starts = vec![Laid::new()];
            for _ in 0..random.below(3) {
                let moves = naive.moves(&starts[0]);
                let Some((word, cells)) = moves.get(random.below(moves.len().max(1))) else { break };
                let play = if random.one_in(2) { Play::typed(word) } else { Play::traced(word, &cells[..]) };
                let fits = |next: &(String, Vec<u32>)| {
                    next.0 == *word && (play.cells.is_empty() || next.1 == *cells)
                };
                let longer = starts.iter().flat_map(|laid| {
                    naive.moves(laid).into_iter().filter(fits).map(|next| [&laid[..], &[next]].concat())
                });
                starts = longer.collect();
                filter.played.push(play);
            }
            assert_finds(&filter, &after(starts), &|words| {
                filter.include_words.iter().all(|word| words.contains(word))
                    && (filter.word_lengths.is_empty()
                        || lengths(words).iter().rev().eq(&filter.word_lengths))
            });
        }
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

#[test]
fn clearings_are_the_references() {
    let solved = compare(|random| GoalGame::random(random, Goal::Clear), 500, 4, 16);
    assert!(solved > 60, "{solved}");
}

#[test]
fn solve_sees_tiles_that_were_typed_over_a_gap_settled() {
    let mut random = Random(3);
    for _ in 0..300 {
        let naive = GoalGame::random(&mut random, Goal::Clear);
        let (game, puzzle) = naive.real();
        let best = |word: String| {
            let (cells, score) =
                naive.paths_after(&Laid::new(), &word).into_iter().min_by_key(|path| -path.1).unwrap();
            (word, cells, score)
        };
        let words = BTreeSet::from_iter(naive.moves(&Laid::new()).into_iter().map(|(word, _)| word));
        let found = game.solve(&puzzle).unwrap();
        let found =
            Vec::from_iter(found.words().map(|it| (it.word().to_owned(), it.cells().to_vec(), it.score())));
        assert_eq!(found, Vec::from_iter(words.into_iter().map(best)), "{naive:?}");
    }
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
    for goal in ["cover", "clear"] {
        let game = game(
            &format!("grid: {{rows: 6, columns: 6}}\ngoal: {goal}"),
            (3..20).map(|length| "a".repeat(length)),
        );
        let game = game.with_budget(&Budget::unlimited().with_steps(1_000_000));
        assert_eq!(
            solutions(&game, &"a".repeat(36), &filter(None, &[])).unwrap_err().kind(),
            ErrorKind::Exhausted
        );
    }
}

#[test]
fn a_search_for_clearings_that_is_interrupted_loses_nothing() {
    let board = Board::from_yaml("grid: {rows: 3, columns: 4}\ngoal: clear").unwrap();
    let game = Game::new(&board, &Dictionary::built_in("yawl").unwrap());
    let (puzzle, filter) = (game.puzzle("tead/srol/nipe").unwrap(), filter(Some(3), &[]));
    let whole =
        Vec::from_iter(game.find_solutions(&puzzle, &filter).unwrap().take(200).map(|it| it.unwrap().words));
    let (mut search, mut found, mut stops) = (game.goal_search(&puzzle, &filter).unwrap(), Vec::new(), 0);
    let mut steps = 1;
    while found.len() < whole.len() {
        match search.next(&mut Budget::unlimited().with_steps(steps).meter()) {
            Ok(solution) => {
                found.push(solution.unwrap());
                steps = 1;
            }
            Err(error) => {
                assert!(error.is_out_of_steps());
                (steps, stops) = (8 * steps + 10_000, stops + 1);
            }
        }
    }
    assert!(found == whole && found.len() == 200 && stops > 5, "{stops}");
}

#[test]
fn tiles_fall_past_holes_and_along_straight_lines() {
    let holed = game("grid: {rows: 3, columns: 3, mask: [xxx, x.x, xxx]}\ngoal: clear", ["cat"]);
    let round =
        holed.check_round(&holed.puzzle("mul/o.d/cat").unwrap(), &[[Play::typed("cat")]], SharedWords::Score);
    assert_eq!(round.unwrap()[0].positions[..5], [3, 6, 4, 5, 7].map(Some));
    let straight =
        game("grid: {rows: 2, columns: 3, straight: true}\ngoal: clear", ["cat", "dog", "cot", "dag"]);
    assert_eq!(solutions(&straight, "cat/dog", &filter(None, &[])).unwrap().len(), 1);
    let error = Board::from_yaml("cells: [{id: a, to: [b]}, {id: b}]\ngoal: clear").unwrap_err();
    assert!(error.to_string().contains("must be a grid"), "{error}");
}

#[test]
fn the_solution_of_a_word_search_is_all_its_words() {
    let search = game("grid: {rows: 2, columns: 3, straight: true}\ngoal: all_words", ["cat", "dog", "emu"]);
    let mut wanted = filter(None, &["cat"]);
    assert_eq!(solutions(&search, "cat/dog", &wanted).unwrap(), ["cat dog"]);
    wanted.played = vec![Play::typed("dog")];
    assert_eq!(solutions(&search, "cat/dog", &wanted).unwrap(), ["dog cat"]);
    assert_eq!(solutions(&search, "cat/dog", &filter(Some(1), &[])).unwrap(), [""; 0]);
    assert_eq!(solutions(&search, "xxx/xxx", &filter(None, &[])).unwrap(), [""; 0]);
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
    let mut played = filter(None, &[]);
    played.played = vec![Play::typed("cat"), Play::traced("dog", [5, 4, 3])];
    assert_eq!(solutions(&cover, "cat/dog", &played).unwrap_err().field(), Some("played[1]"));
    let error = solutions(&game("grid: {rows: 2, columns: 3}", ["cat"]), "cat/dog", &filter(None, &[]));
    assert_eq!(error.unwrap_err().kind(), ErrorKind::FailedPrecondition);
}
