//! Finds the ways to clear a board of falling tiles in a given number of words.
//!
//! Few first words lead to a solution, and proving that one does not takes thousands of positions. So
//! the search does not stay with one, as backtracking would. It keeps the moves that it has not tried
//! in a queue for each number of words left, with those that leave the easiest [letters] first, and takes
//! one from each queue in turn (cyclic best-first search). It ends only when the queues are empty, so
//! it misses nothing.

mod letters;
mod walk;

use std::cmp::{Ordering, Reverse};
use std::collections::BinaryHeap;

use foldhash::{HashMap, HashSet};
use letters::{Anagrams, Difficulty, only_text};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::falling::Columns;
use super::lengths::{self, Lengths};
use super::lists::Lists;
use super::progress::Progress;
use super::search::{LayoutSearch, MemoryLeft, PlacedWord};
use super::seen::Seen;
use super::sets;
use super::table::Table;
use crate::budget::Meter;
use crate::dictionary::WordRef;
use crate::random::Random;
use crate::{Dictionary, Footprint, Puzzle, Result};

/// While the queues hold more than this, the search finishes the positions that it has begun.
const MOST_QUEUED_BYTES: usize = 12 << 20;

#[derive(Debug)]
pub(super) struct Clearings {
    puzzle: Puzzle,
    dictionary: Dictionary,
    columns: Columns,
    played: HashSet<WordRef>,
    included: Vec<WordRef>,
    /// For the words that are not included.
    lengths: Lengths,
    /// Whether each tile has just one text, and a path can use it only once.
    has_fixed_letters: bool,
    /// Whether, besides, each of those texts is one letter.
    has_single_letters: bool,
    difficulty: Difficulty,
    /// Making it takes a pass over the dictionary, so it waits until many last words have been tried.
    anagrams: Option<Anagrams>,
    last_words_tried: usize,
    start: Option<Progress>,
    /// The positions that have moves to try. Those of the first queue have one word left.
    queues: Vec<BinaryHeap<Moves>>,
    /// The queue whose turn it is, and how many times the turns have gone round.
    turn: usize,
    cycles: u64,
    queued_bytes: usize,
    most_queued_bytes: usize,
    seen: Seen,
}

/// Some words that have been played since the start, each on its tiles.
#[derive(Clone, Debug)]
struct Line {
    words: Vec<WordRef>,
    paths: Lists,
    progress: Progress,
    lengths: Lengths,
}

/// What can be played after a line, and has not been tried. There is at least one such move.
#[derive(Debug)]
struct Moves {
    line: Line,
    /// The one that leaves the least difficulty is last.
    untried: Vec<NextWord>,
    paths: Lists,
}

#[derive(Clone, Copy, Debug)]
struct NextWord {
    difficulty: i64,
    word: WordRef,
    /// Its index in [`Moves::paths`].
    path: u32,
}

impl Clearings {
    /// No solution has a word that was `played` before the start. `None` if it is plain that there is none.
    pub fn new(
        puzzle: &Puzzle,
        dictionary: &Dictionary,
        played: &HashSet<String>,
        included: &HashSet<&str>,
        mut lengths: Lengths,
        memory: &mut MemoryLeft,
        meter: &mut Meter,
    ) -> Result<Option<Self>> {
        memory.take(puzzle.footprint() + 64 * puzzle.tiles.len() + Anagrams::MAX_BYTES)?;
        let reserve = |word: &&str| dictionary.find(word).filter(|_| lengths.take(lengths::letters(word)));
        let Some(included) = included.iter().map(reserve).collect() else { return Ok(None) };
        let open = (0..puzzle.tiles.len()).filter(|&tile| !puzzle.tiles.is_blocked(tile));
        let mut sizes = open.map(|tile| only_text(puzzle, tile).map(Iterator::count));
        let has_fixed_letters =
            !puzzle.board.path_rules().may_revisit() && sizes.clone().all(|size| size.is_some());
        let columns = Columns::of(&puzzle.board);
        Ok(Some(Self {
            puzzle: puzzle.clone(),
            dictionary: dictionary.clone(),
            difficulty: Difficulty::new(puzzle, &columns, dictionary, meter)?,
            columns,
            played: played.iter().filter_map(|word| dictionary.find(word)).collect(),
            included,
            lengths,
            has_fixed_letters,
            has_single_letters: has_fixed_letters && sizes.all(|size| size == Some(1)),
            anagrams: None,
            last_words_tried: 0,
            start: None,
            queues: Vec::new(),
            turn: 0,
            cycles: 0,
            queued_bytes: 0,
            most_queued_bytes: 0,
            seen: Seen::new(),
        }))
    }

    /// The words that can come after `line`, if the board is to be cleared in `words_left` more.
    fn moves(
        &self,
        line: Line,
        words_left: usize,
        mut memory: MemoryLeft,
        meter: &mut Meter,
    ) -> Result<Option<Moves>> {
        let Line { words, progress, lengths, .. } = &line;
        meter.spend(64 + 4 * self.puzzle.tiles.len() + words.len() * (4 + self.included.len()))?;
        let missing = Vec::from_iter(self.included.iter().copied().filter(|word| !words.contains(word)));
        let Some(other_words) = words_left.checked_sub(missing.len()) else { return Ok(None) };
        if !self.has_letters_for(&missing, progress) {
            return Ok(None);
        }
        let missing_letters = missing.iter().map(|&word| lengths::letters(self.dictionary.word(word)));
        let longest_word =
            self.dictionary.layers().iter().map(|layer| layer.index.longest_bytes).max().unwrap_or(0);
        let (fewest, most, longest) = match lengths.left() {
            Some(left) => {
                let sum: u64 = left.iter().copied().map(u64::from).sum();
                (sum, sum, left.last().copied().unwrap_or(0))
            }
            None => {
                let [fewest, most] =
                    [self.puzzle.min_length, longest_word].map(|each| each as u64 * other_words as u64);
                (fewest, most, u32::MAX)
            }
        };
        let tiles_left = progress.unused_count();
        let reserved: u64 = missing_letters.clone().map(u64::from).sum();
        if tiles_left as u64 > most + reserved
            || (self.has_single_letters && (tiles_left as u64) < fewest + reserved)
        {
            return Ok(None);
        }

        let tiles = self.columns.tiles_by_cell(|tile| progress.is_unused(tile));
        let (difficulty, reliefs) = self.difficulty.of(progress);
        let anagrams = self.anagrams.as_ref().filter(|_| words_left == 2);
        let anagrams = anagrams.map(|anagrams| (anagrams, anagrams.hash_of(sets::members(&progress.unused))));
        let (mut untried, mut paths, mut path) = (Vec::new(), Lists::default(), Vec::new());
        let add = |word, letters: u32, cells: &[u32]| {
            let is_included = missing.contains(&word);
            let has_length =
                other_words > 0 && letters as usize >= self.puzzle.min_length && lengths.allows(letters);
            if !(is_included || has_length) || words.contains(&word) || self.played.contains(&word) {
                return Ok(());
            }
            path.clear();
            path.extend(cells.iter().filter_map(|&cell| tiles[cell as usize]));
            let is_new = |at: &usize| self.has_fixed_letters || !path[..*at].contains(&path[*at]);
            let used = (0..path.len()).filter(is_new).map(|at| path[at] as usize);
            let may_finish = (used.clone().count() == tiles_left) == (words_left == 1)
                && anagrams
                    .is_none_or(|(all, left)| all.may_be_word(left.wrapping_sub(all.hash_of(used.clone()))));
            if may_finish {
                memory.take(Moves::bytes_for(1, path.len()))?;
                let relief: i64 = used.map(|tile| i64::from(reliefs[tile])).sum();
                untried.push(NextWord { difficulty: difficulty - relief, word, path: paths.len() as u32 });
                paths.push(&path);
            }
            Ok(())
        };
        let most_letters = missing_letters.fold(longest, u32::max);
        walk::for_each_path(&self.puzzle, &tiles, &self.dictionary, most_letters, meter, add)?;
        untried.sort_unstable_by_key(|next| Reverse((next.difficulty, next.path)));
        Ok((!untried.is_empty()).then_some(Moves { line, untried, paths }))
    }

    /// False only if the tiles that are left lack the letters for all of these words.
    fn has_letters_for(&self, words: &[WordRef], progress: &Progress) -> bool {
        if words.is_empty() || !self.has_fixed_letters {
            return true;
        }
        let mut spare = HashMap::<char, isize>::default();
        let left = sets::members(&progress.unused).filter_map(|tile| only_text(&self.puzzle, tile)).flatten();
        left.for_each(|letter| *spare.entry(letter).or_default() += 1);
        let needed = words.iter().flat_map(|&word| self.dictionary.word(word).chars());
        needed.for_each(|letter| *spare.entry(letter).or_default() -= 1);
        spare.into_values().all(|count| count >= 0)
    }

    /// The line after the best of `moves`.
    fn after(&self, moves: &Moves) -> Line {
        let (mut line, NextWord { word, path, .. }) = (moves.line.clone(), moves.best());
        line.words.push(word);
        line.paths.push(moves.paths.get(path as usize));
        line.progress.add(&self.puzzle.board, moves.paths.get(path as usize));
        if !self.included.contains(&word) {
            line.lengths.take(lengths::letters(self.dictionary.word(word)));
        }
        line
    }

    fn placed_words(&self, line: &Line, meter: &mut Meter) -> Result<Vec<PlacedWord>> {
        let mut table = Table::new(&self.puzzle, meter)?;
        let mut progress = self.start.clone().unwrap_or_else(|| Progress::start(&self.puzzle));
        let placed = line.words.iter().enumerate().map(|(index, &word)| {
            let (word, tiles) = (self.dictionary.word(word), line.paths.get(index));
            let path =
                table.best_path(&progress, word, tiles, meter)?.expect("the walk follows the board's rules");
            progress.add(&self.puzzle.board, tiles);
            Ok(PlacedWord { word: word.to_owned(), path })
        });
        placed.collect()
    }

    fn enqueue(&mut self, moves: Option<Moves>, words_left: usize) {
        if let Some(moves) = moves {
            self.queued_bytes += moves.footprint();
            self.queues[words_left - 1].push(moves);
        }
    }

    /// Drops the best move of the queue whose turn it is.
    fn drop_move(&mut self) {
        let Some(mut moves) = self.queues[self.turn].pop() else { return };
        moves.untried.pop();
        if moves.untried.is_empty() {
            self.queued_bytes -= moves.footprint();
        } else {
            self.queues[self.turn].push(moves);
        }
    }

    /// Turns to the next queue down that has a move. From the first, it goes back up to one of the
    /// others. Each has a turn half as often as the one below it, since its moves cost more to follow.
    fn pass_turn(&mut self) {
        let has_move = |&queue: &usize| !self.queues[queue].is_empty();
        let lowest = (0..self.queues.len()).find(has_move).unwrap_or(0);
        self.turn = if lowest == 0 || self.queued_bytes > MOST_QUEUED_BYTES {
            lowest
        } else if let Some(below) = (0..self.turn).rfind(has_move) {
            below
        } else {
            self.cycles += 1;
            (0..self.queues.len().min(2 + self.cycles.trailing_zeros() as usize))
                .rfind(has_move)
                .unwrap_or(lowest)
        };
    }
}

impl LayoutSearch for Clearings {
    fn most_words(&self) -> usize {
        self.puzzle.tiles.open_cells().min(self.dictionary.len())
    }

    fn may_repeat(&self) -> bool {
        true
    }

    fn start(&mut self, from: &Progress, words: usize, meter: &mut Meter) -> Result<()> {
        meter.spend(4 * words)?;
        let (progress, lengths) = (from.clone(), self.lengths.clone());
        let line = Line { words: Vec::new(), paths: Lists::default(), progress, lengths };
        let moves = self.moves(line, words, MemoryLeft(MemoryLeft::BYTES), meter)?;
        self.queues.resize_with(words, BinaryHeap::new);
        (self.start, self.turn) = (Some(from.clone()), words - 1);
        self.enqueue(moves, words);
        Ok(())
    }

    fn next(&mut self, memory: &mut MemoryLeft, meter: &mut Meter) -> Result<Option<Vec<PlacedWord>>> {
        while let Some(moves) = self.queues.get(self.turn).and_then(BinaryHeap::peek) {
            meter.spend(64 + 4 * self.queues.len() + self.puzzle.tiles.len() / 2)?;
            memory.take(self.queued_bytes.saturating_sub(self.most_queued_bytes))?;
            self.most_queued_bytes = self.most_queued_bytes.max(self.queued_bytes);
            if self.has_fixed_letters
                && self.anagrams.is_none()
                && 64 * self.last_words_tried > self.dictionary.len()
            {
                self.anagrams = Some(Anagrams::new(&self.puzzle, &self.dictionary, meter)?);
            }

            // Whatever can fail comes first, so that the move is not lost if it does.
            let (line, words_left) = (self.after(moves), self.turn);
            let (state, mut solution) = (line.state(words_left), None);
            if self.seen.contains(state) {
                self.drop_move();
                if self.queues[self.turn].is_empty() {
                    self.pass_turn();
                }
                continue;
            } else if words_left == 0 {
                solution = Some(self.placed_words(&line, meter)?);
            } else {
                let spare = MemoryLeft(memory.0 + self.most_queued_bytes - self.queued_bytes);
                let moves = self.moves(line, words_left, spare, meter)?;
                self.enqueue(moves, words_left);
                self.last_words_tried += usize::from(words_left == 1);
            }
            self.seen.insert(state);
            self.drop_move();
            self.pass_turn();
            if solution.is_some() {
                return Ok(solution);
            }
        }
        Ok(None)
    }
}

impl Line {
    /// A hash of the tiles left and the set of words. Lines that agree in those have the same solutions.
    fn state(&self, words_left: usize) -> u64 {
        let words = self
            .words
            .iter()
            .map(|word| Random::new(u64::from(word.layer) << 32 | u64::from(word.id)).next());
        xxh3_64_with_seed(
            bytemuck::cast_slice(&self.progress.unused),
            words.fold(words_left as u64, u64::wrapping_add),
        )
    }
}

impl Moves {
    fn best(&self) -> NextWord {
        self.untried[self.untried.len() - 1]
    }

    /// Lists grow by doubling. The sizes are fixed so that the search takes the same turns on every machine.
    fn bytes_for(moves: usize, tiles: usize) -> usize {
        2 * (28 * moves + 4 * tiles)
    }
}

impl Footprint for Moves {
    fn footprint(&self) -> usize {
        let Line { words, paths, progress, lengths } = &self.line;
        let line = Self::bytes_for(words.len() + lengths.left().map_or(0, <[u32]>::len), paths.all().len());
        640 + line + 8 * progress.unused.len() + Self::bytes_for(self.paths.len(), self.paths.all().len())
    }
}

/// A heap gives the greatest first, and that is the one whose best move leaves the least difficulty.
impl Ord for Moves {
    fn cmp(&self, other: &Self) -> Ordering {
        other.best().difficulty.cmp(&self.best().difficulty)
    }
}

impl PartialOrd for Moves {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl PartialEq for Moves {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for Moves {}
