//! Best moves on `spellcast`, beside a plain search that walks a trie from every cell with every swap.

use std::collections::HashMap;

use tilewalk::{Board, Dictionary, Game, MoveQuery, Puzzle};

use crate::{best_of, header, span};

const ROLLS: u64 = 8;
const MOVES: usize = 5;

pub fn run(dictionary: &Dictionary) {
    header(&["Swaps", "Plain search", "Best moves", "Ratio"]);
    let game = Game::new(&Board::built_in("spellcast").unwrap(), dictionary);
    let puzzles = Vec::from_iter((0..ROLLS).map(|seed| game.roll(seed).unwrap()));
    let trie = Trie::of(&game);
    for swaps in 0..=MoveQuery::MAX_SWAPS {
        let mut query = MoveQuery::default();
        (query.swaps, query.limit) = (swaps, MOVES);
        let moves = |puzzle| game.best_moves(puzzle, &query).unwrap();
        let (fast, scores) =
            best_of(5, || Vec::from_iter(puzzles.iter().flat_map(moves).map(|found| found.word.path.score)));
        let (slow, expected) =
            best_of(1, || Vec::from_iter(puzzles.iter().flat_map(|puzzle| trie.best_scores(puzzle, swaps))));
        assert_eq!(scores, expected);
        let [slow_each, fast_each] = [slow, fast].map(|seconds| span(seconds / ROLLS as f64));
        println!("| {swaps} | {slow_each} | {fast_each} | {:.0}x |", slow / fast);
    }
}

/// The root is the first node.
struct Trie(Vec<Node>);

#[derive(Default)]
struct Node {
    branches: Vec<Branch>,
    ends_word: bool,
}

#[derive(Clone, Copy)]
struct Branch {
    letter: char,
    value: i32,
    node: u32,
}

struct Cell {
    letter: char,
    letter_factor: i32,
    word_factor: i32,
    successors: Vec<u32>,
}

#[derive(Clone, Copy)]
struct Path {
    visited: u32,
    swaps_left: usize,
    value: i32,
    factor: i32,
}

impl Trie {
    fn of(game: &Game) -> Self {
        let value_of = |letter: char| {
            let puzzle = game.puzzle_from_tiles(&vec![letter.to_string(); game.board().cell_count()]);
            puzzle.unwrap().tile_values()[0][0] as i32
        };
        let (mut nodes, mut values) = (vec![Node::default()], HashMap::new());
        for word in game.dictionary().words().filter(|word| word.chars().count() >= 3) {
            let mut at = 0;
            for letter in word.chars() {
                // The words are in order, so only the last branch can be shared.
                if nodes[at].branches.last().is_none_or(|branch| branch.letter != letter) {
                    let (value, node) =
                        (*values.entry(letter).or_insert_with(|| value_of(letter)), nodes.len() as u32);
                    nodes[at].branches.push(Branch { letter, value, node });
                    nodes.push(Node::default());
                }
                at = nodes[at].branches.last().unwrap().node as usize;
            }
            nodes[at].ends_word = true;
        }
        Self(nodes)
    }

    fn best_scores(&self, puzzle: &Puzzle, swaps: usize) -> Vec<i32> {
        let cell = |(cell, tile): (usize, String)| Cell {
            letter: tile.chars().next().unwrap(),
            letter_factor: if tile.ends_with(":2l") { 2 } else { 1 },
            word_factor: if tile.ends_with(":2w") { 2 } else { 1 },
            successors: puzzle.board().successors(cell).to_vec(),
        };
        let (cells, mut scores) =
            (Vec::from_iter(puzzle.tiles().enumerate().map(cell)), vec![0; self.0.len()]);
        let start = Path { visited: 0, swaps_left: swaps, value: 0, factor: 1 };
        (0..cells.len() as u32).for_each(|cell| self.step(&cells, 0, cell, start, &mut scores));
        scores.retain(|&score| score > 0);
        scores.sort_unstable_by(|a, b| b.cmp(a));
        scores.truncate(MOVES);
        scores
    }

    /// `scores` has the best for the word that ends at each node.
    fn step(&self, cells: &[Cell], from: u32, onto: u32, path: Path, scores: &mut [i32]) {
        let cell = &cells[onto as usize];
        for &Branch { letter, value, node } in &self.0[from as usize].branches {
            if letter != cell.letter && path.swaps_left == 0 {
                continue;
            }
            let path = Path {
                visited: path.visited | 1 << onto,
                swaps_left: path.swaps_left - usize::from(letter != cell.letter),
                value: path.value + value * cell.letter_factor,
                factor: path.factor * cell.word_factor,
            };
            if self.0[node as usize].ends_word {
                let for_length = if path.visited.count_ones() >= 6 { 10 } else { 0 };
                scores[node as usize] = scores[node as usize].max(path.value * path.factor + for_length);
            }
            for &next in cell.successors.iter().filter(|&next| path.visited & 1 << next == 0) {
                self.step(cells, node, next, path, scores);
            }
        }
    }
}
