//! The textbook solver that the ratios are measured against: a depth-first search over a trie with
//! a child for every letter. It takes tiles of plain text, and scores by the classic table.

use std::collections::HashMap;

use tilewalk::{Dictionary, Puzzle};

const POINTS: [i64; 9] = [0, 0, 0, 1, 1, 2, 3, 5, 11];

pub struct Baseline {
    numbers: HashMap<char, u8>,
    /// For each node: its points, the last board that had its word, then its children.
    table: Vec<u32>,
    board: u32,
    visited: Vec<bool>,
}

/// A puzzle as the baseline reads it.
pub struct Prepared<'a> {
    /// A wildcard has many spellings, and a tile that no word can use has none.
    spellings: Vec<Vec<Vec<u8>>>,
    /// The letter of a tile that is just one, which saves the common case two loads.
    letters: Vec<Option<u8>>,
    successors: Vec<&'a [u32]>,
}

impl Baseline {
    const CHILDREN: usize = 2;

    pub fn new(dictionary: &Dictionary) -> Self {
        let mut numbers = HashMap::new();
        for letter in dictionary.words().flat_map(str::chars) {
            let next = numbers.len() as u8;
            numbers.entry(letter).or_insert(next);
        }
        let stride = Self::CHILDREN + numbers.len();
        let mut table = vec![0; stride];
        for word in dictionary.words() {
            let end = word.chars().fold(0, |node, letter| {
                let slot = node + Self::CHILDREN + usize::from(numbers[&letter]);
                if table[slot] == 0 {
                    table[slot] = table.len() as u32;
                    table.resize(table.len() + stride, 0);
                }
                table[slot] as usize
            });
            table[end] = POINTS[word.chars().count().min(8)] as u32;
        }
        Self { numbers, table, board: 0, visited: Vec::new() }
    }

    pub fn prepare<'a>(&self, puzzle: &'a Puzzle) -> Prepared<'a> {
        let spell = |tile: String| match tile.split(':').next() {
            Some("?") => self.numbers.values().map(|&letter| vec![letter]).collect(),
            text => Vec::from_iter(
                text.and_then(|text| text.chars().map(|letter| self.numbers.get(&letter).copied()).collect()),
            ),
        };
        let spellings: Vec<Vec<Vec<u8>>> = puzzle.tiles().map(spell).collect();
        let letters = spellings
            .iter()
            .map(|all| all.first().filter(|only| all.len() == 1 && only.len() == 1).map(|only| only[0]))
            .collect();
        Prepared {
            successors: (0..spellings.len()).map(|cell| puzzle.board().successors(cell)).collect(),
            spellings,
            letters,
        }
    }

    pub fn score(&mut self, puzzle: &Prepared) -> i64 {
        self.board += 1;
        self.visited.resize(puzzle.letters.len(), false);
        (0..puzzle.letters.len() as u32).map(|cell| self.extend(puzzle, &[cell], 0)).sum()
    }

    fn extend(&mut self, puzzle: &Prepared, cells: &[u32], node: usize) -> i64 {
        let mut score = 0;
        for cell in cells.iter().map(|&cell| cell as usize) {
            if self.visited[cell] {
                continue;
            }
            if let Some(letter) = puzzle.letters[cell] {
                score += self.child(node, letter).map_or(0, |child| self.enter(puzzle, cell, child));
                continue;
            }
            for spelling in &puzzle.spellings[cell] {
                let end = spelling.iter().try_fold(node, |node, &letter| self.child(node, letter));
                score += end.map_or(0, |end| self.enter(puzzle, cell, end));
            }
        }
        score
    }

    fn child(&self, node: usize, letter: u8) -> Option<usize> {
        Some(self.table[node + Self::CHILDREN + usize::from(letter)] as usize).filter(|&child| child != 0)
    }

    #[inline(always)]
    fn enter(&mut self, puzzle: &Prepared, cell: usize, node: usize) -> i64 {
        let is_new =
            self.table[node] > 0 && std::mem::replace(&mut self.table[node + 1], self.board) != self.board;
        let points = if is_new { self.table[node].into() } else { 0 };
        self.visited[cell] = true;
        let longer = self.extend(puzzle, puzzle.successors[cell], node);
        self.visited[cell] = false;
        points + longer
    }
}
