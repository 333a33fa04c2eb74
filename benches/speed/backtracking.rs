//! The textbook search for chains and covers: list every path of every word with a trie, then
//! backtrack over sets of cells, with one more word each time. It takes `box` and `strands`.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use tilewalk::{Dictionary, Goal, Puzzle};

use crate::trie::{Node, trie_of};

const STRANDS_COLUMNS: u32 = 6;

pub struct Backtracking {
    nodes: Vec<Node>,
}

/// One word on one path.
struct Placement {
    /// Its last node in the trie.
    word: u32,
    last_cell: u32,
    cells: u64,
    /// The squares that it crosses on a diagonal.
    squares: u64,
}

struct Search<'a> {
    is_chain: bool,
    /// By a chain's first cell, or by a cover's lowest.
    placements: &'a [Vec<Placement>],
    all_cells: u64,
    chosen: Vec<u32>,
    found: HashSet<Vec<u32>>,
    limit: usize,
    steps: u64,
    deadline: Instant,
}

impl Backtracking {
    pub fn new(dictionary: &Dictionary) -> Self {
        Self { nodes: trie_of(dictionary.words()) }
    }

    /// How many solutions have the fewest words, up to `limit`, and how many words that is. `None` if
    /// the time runs out.
    pub fn solve(&self, puzzle: &Puzzle, limit: usize, timeout: Duration) -> Option<(usize, usize)> {
        let deadline = Instant::now() + timeout;
        let letters: Vec<usize> = puzzle.tiles().map(|tile| usize::from(tile.as_bytes()[0] - b'a')).collect();
        let mut placements = Vec::from_iter(letters.iter().map(|_| Vec::new()));
        let starts = Vec::from_iter(0..letters.len() as u32);
        self.place(puzzle, &letters, &starts, 0, &mut Vec::new(), &mut placements);
        let mut search = Search {
            is_chain: puzzle.board().goal() == Some(Goal::Chain),
            placements: &placements,
            all_cells: (1 << letters.len()) - 1,
            chosen: Vec::new(),
            found: HashSet::new(),
            limit,
            steps: 0,
            deadline,
        };
        let length = (1..).find(|&length| {
            let mut firsts = if search.is_chain { 0..letters.len() } else { 0..1 };
            !firsts.all(|cell| search.extend(cell, 0, 0, length)) || !search.found.is_empty()
        })?;
        (Instant::now() < deadline).then_some((search.found.len(), length))
    }

    fn place(
        &self,
        puzzle: &Puzzle,
        letters: &[usize],
        cells: &[u32],
        node: u32,
        path: &mut Vec<u32>,
        placements: &mut [Vec<Placement>],
    ) {
        let is_chain = puzzle.board().goal() == Some(Goal::Chain);
        for &cell in cells {
            let child = self.nodes[node as usize].children[letters[cell as usize]];
            if child == 0 || (!is_chain && path.contains(&cell)) {
                continue;
            }
            path.push(cell);
            if self.nodes[child as usize].is_word && path.len() >= if is_chain { 3 } else { 4 } {
                let cells = path.iter().fold(0, |cells: u64, cell| cells | 1 << cell);
                let (list, squares) =
                    if is_chain { (path[0], 0) } else { (cells.trailing_zeros(), squares(path)) };
                placements[list as usize].push(Placement { word: child, last_cell: cell, cells, squares });
            }
            self.place(puzzle, letters, puzzle.board().successors(cell as usize), child, path, placements);
            path.pop();
        }
    }
}

fn squares(path: &[u32]) -> u64 {
    let diagonals = path.windows(2).filter(|step| step[0].abs_diff(step[1]).abs_diff(STRANDS_COLUMNS) == 1);
    // The two diagonals of a square have the same sum.
    diagonals.fold(0, |squares, step| squares | 1 << ((step[0] + step[1]) / 2))
}

impl Search<'_> {
    /// Tries each word of one cell's list. Returns false once the search is to stop.
    fn extend(&mut self, cell: usize, cells: u64, squares: u64, words_left: usize) -> bool {
        self.steps += 1;
        if self.steps.is_multiple_of(4096) && Instant::now() >= self.deadline {
            return false;
        }
        for placement in &self.placements[cell] {
            let overlaps = !self.is_chain && (placement.cells & cells) | (placement.squares & squares) != 0;
            let cells = cells | placement.cells;
            if overlaps
                || (cells == self.all_cells) != (words_left == 1)
                || self.chosen.contains(&placement.word)
            {
                continue;
            }
            self.chosen.push(placement.word);
            let goes_on = if words_left == 1 {
                self.record()
            } else {
                let next = if self.is_chain { placement.last_cell } else { cells.trailing_ones() };
                self.extend(next as usize, cells, squares | placement.squares, words_left - 1)
            };
            self.chosen.pop();
            if !goes_on {
                return false;
            }
        }
        true
    }

    fn record(&mut self) -> bool {
        let mut words = self.chosen.clone();
        if !self.is_chain {
            words.sort_unstable();
        }
        self.found.insert(words);
        self.found.len() < self.limit
    }
}
