//! The first way to clear a board of falling tiles, beside plain backtracking that remembers dead
//! positions and tries the longest words first.

use std::cmp::Reverse;
use std::collections::HashSet;

use tilewalk::{Board, Dictionary, Game, SolutionFilter};

use crate::trie::{Node, trie_of};
use crate::{best_of, header, span};

const PUZZLES: usize = 21;

pub fn run() {
    header(&["Board and lengths", "Median", "Worst", "Backtracking's median", "Its worst", "Median ratio"]);
    let dictionary = Dictionary::built_in("english-common").unwrap();
    let words = Vec::from_iter(dictionary.words());
    let trie = trie_of(dictionary.words());
    let mut random = Random(1);
    for (side, lengths) in [(4, &[5, 5, 6][..]), (5, &[4, 5, 5, 5, 6]), (6, &[4, 5, 6, 6, 7, 8])] {
        let board =
            Board::from_yaml(&format!("grid: {{rows: {side}, columns: {side}}}\ngoal: clear\ndice: hunt"))
                .unwrap();
        let (game, grid) = (Game::new(&board, &dictionary), Grid::new(side));
        let mut filter = SolutionFilter::default();
        filter.word_lengths = lengths.to_vec();
        let puzzles = std::iter::repeat_with(|| grid.hide_words(&words, lengths, &mut random)).flatten();
        let timings = Vec::from_iter(puzzles.take(PUZZLES).map(|letters| {
            let puzzle = game.puzzle(str::from_utf8(&letters).unwrap()).unwrap();
            let (ours, _) =
                best_of(3, || game.find_solutions(&puzzle, &filter).unwrap().next().unwrap().unwrap());
            let backtrack = || {
                let mut search =
                    Backtracking { grid: &grid, trie: &trie, letters: &letters, dead: HashSet::new() };
                assert!(search.clears((1 << letters.len()) - 1, lengths));
            };
            let first = best_of(1, backtrack).0;
            (ours, if first < 0.05 { best_of(2, backtrack).0.min(first) } else { first })
        }));
        let sorted = |figure: fn(&(f64, f64)) -> f64| {
            let mut figures = Vec::from_iter(timings.iter().map(figure));
            figures.sort_by(f64::total_cmp);
            (figures[PUZZLES / 2], figures[PUZZLES - 1])
        };
        let (ours, plain) = (sorted(|timing| timing.0), sorted(|timing| timing.1));
        println!(
            "| {side}x{side}: {lengths:?} | {} | {} | {} | {} | {:.1}x |",
            span(ours.0),
            span(ours.1),
            span(plain.0),
            span(plain.1),
            sorted(|(ours, plain)| plain / ours).0,
        );
    }
}

struct Random(u64);

impl Random {
    fn pick<T: Copy>(&mut self, items: impl Iterator<Item = T>) -> Option<T> {
        let items = Vec::from_iter(items);
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        items.get((self.0 >> 33) as usize % items.len().max(1)).copied()
    }
}

/// A square of king's moves. Sets of cells and of tiles are bits.
struct Grid {
    side: usize,
    neighbors: Vec<u64>,
}

fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

impl Grid {
    fn new(side: usize) -> Self {
        let touch =
            |a: usize, b: usize| (a / side).abs_diff(b / side).max((a % side).abs_diff(b % side)) == 1;
        let around =
            |cell| (0..side * side).filter(|&other| touch(cell, other)).map(|other| 1 << other).sum();
        Self { side, neighbors: (0..side * side).map(around).collect() }
    }

    /// The tile on each cell, and the cells that have one.
    fn settle(&self, left: u64) -> ([u8; 64], u64) {
        let (mut tiles, mut filled) = ([0; 64], 0);
        for column in 0..self.side {
            let cells = (0..self.side).rev().map(|row| row * self.side + column);
            for (tile, cell) in cells.clone().filter(|tile| left >> tile & 1 == 1).zip(cells) {
                tiles[cell] = tile as u8;
                filled |= 1 << cell;
            }
        }
        (tiles, filled)
    }

    /// Clears a blank board along random paths, and writes a random word on each. `None` if that gets stuck.
    fn hide_words(&self, words: &[&str], lengths: &[usize], random: &mut Random) -> Option<Vec<u8>> {
        let (mut letters, mut lengths) = (vec![0; self.neighbors.len()], lengths.to_vec());
        let mut left = (1 << letters.len()) - 1;
        while let Some(next) = random.pick(0..lengths.len()) {
            let (length, (tiles, mut free)) = (lengths.swap_remove(next), self.settle(left));
            let mut near = free;
            for letter in random.pick(words.iter().filter(|word| word.len() == length))?.bytes() {
                let cell = random.pick(members(near & free))?;
                letters[usize::from(tiles[cell])] = letter;
                (left, free, near) = (left ^ 1 << tiles[cell], free ^ 1 << cell, self.neighbors[cell]);
            }
        }
        Some(letters)
    }
}

/// It may use a word twice, which can only make it quicker.
struct Backtracking<'a> {
    grid: &'a Grid,
    trie: &'a [Node],
    letters: &'a [u8],
    /// The tiles that are left, and the lengths, four bits each.
    dead: HashSet<(u64, usize)>,
}

/// What stays the same while one position's moves are listed.
struct Position<'a> {
    tiles: [u8; 64],
    lengths: &'a [usize],
    moves: Vec<u64>,
}

impl Backtracking<'_> {
    /// The lengths ascend.
    fn clears(&mut self, left: u64, lengths: &[usize]) -> bool {
        if left == 0 || !self.dead.insert((left, lengths.iter().fold(0, |all, length| all << 4 | length))) {
            return left == 0;
        }
        let (tiles, filled) = self.grid.settle(left);
        let mut position = Position { tiles, lengths, moves: Vec::new() };
        self.list_moves(&mut position, filled, filled, 0, 0);
        position.moves.sort_by_key(|used| Reverse(used.count_ones()));
        position.moves.into_iter().any(|used| {
            let taken = lengths.partition_point(|&length| length < used.count_ones() as usize);
            self.clears(left ^ used, &[&lengths[..taken], &lengths[taken + 1..]].concat())
        })
    }

    fn list_moves(&self, position: &mut Position, near: u64, free: u64, node: usize, used: u64) {
        for cell in members(near & free) {
            let tile = usize::from(position.tiles[cell]);
            let child = self.trie[node].children[usize::from(self.letters[tile] - b'a')] as usize;
            if child == 0 {
                continue;
            }
            let used = used | 1 << tile;
            let length = used.count_ones() as usize;
            if self.trie[child].is_word && position.lengths.contains(&length) {
                position.moves.push(used);
            }
            if Some(&length) < position.lengths.last() {
                self.list_moves(position, self.grid.neighbors[cell], free ^ 1 << cell, child, used);
            }
        }
    }
}
