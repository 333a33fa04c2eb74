//! Many typed boards, on several threads.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::Game;
use crate::search::threads::with_helpers;
use crate::{Error, Footprint, FoundWords, Outline, Puzzle, Query, Result, Solver, Totals};

/// About the cells that a thread takes at a time to total them.
const LETTERS_PER_SHARE: usize = 1 << 10;
/// Solving stops once its results hold this much for each thread.
const RESULT_BYTES: usize = 1 << 20;

impl Game {
    /// Reads and totals typed boards, on all of the game's threads.
    ///
    /// Gives the totals of the boards before the first that fails, and why that one failed.
    pub fn score_boards(&self, boards: &[impl AsRef<str> + Sync]) -> (Vec<Totals>, Option<Error>) {
        self.each_board(boards, LETTERS_PER_SHARE, |_, solver, puzzle| solver.totals(puzzle), |_| 0)
    }

    /// Reads and solves typed boards, on all of the game's threads. `finish` is given each one's index
    /// and words on the thread that found them.
    ///
    /// Gives its results for the boards before the first that fails, and why that one failed. It also
    /// stops, after at least one board, once they hold a megabyte for each thread: ask again for the rest.
    ///
    /// ```
    /// use tilewalk::{Dictionary, Game, Query};
    ///
    /// let game = Game::any_rectangle(&Dictionary::from_words(["cat", "dog"])?);
    /// let (found, failure) = game.solve_boards(&["ca/tx", "do/gx", "c/at"], &Query::default(), |_, found| found);
    /// assert!(found.len() == 2 && found[1].get("dog").is_some() && failure.is_some());
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    pub fn solve_boards<T: Footprint + Send>(
        &self,
        boards: &[impl AsRef<str> + Sync],
        query: &Query,
        finish: impl Fn(usize, FoundWords) -> T + Sync,
    ) -> (Vec<T>, Option<Error>) {
        // One board can have megabytes of words, so a thread takes just one at a time.
        self.each_board(
            boards,
            1,
            |index, solver, puzzle| Ok(finish(index, solver.query(puzzle, query)?)),
            T::footprint,
        )
    }

    /// Describes the work of [`Self::score_boards`] on any of these boards.
    pub fn outline_boards(&self, boards: &[impl AsRef<str>]) -> BatchOutline {
        let boards = boards.iter().map(AsRef::as_ref);
        let has_choices =
            |letters: &str| letters.bytes().fold(false, |any, byte| any | matches!(byte, b'?' | b'|'));
        BatchOutline {
            game: self.clone(),
            boards: boards.len(),
            longest: boards.clone().map(str::len).fold(0, usize::max),
            has_choices: boards.clone().any(has_choices),
            lists_words: false,
        }
    }

    fn each_board<T: Send>(
        &self,
        boards: &[impl AsRef<str> + Sync],
        letters_per_share: usize,
        search: impl Fn(usize, &mut Solver, &Puzzle) -> Result<T> + Sync,
        bytes_of: impl Fn(&T) -> usize + Sync,
    ) -> (Vec<T>, Option<Error>) {
        let letters: usize = boards.iter().map(|letters| letters.as_ref().len()).sum();
        let typical = letters.div_ceil(boards.len().max(1)).max(1);
        let share = letters_per_share.div_ceil(typical);
        // A few large boards are each split between the threads. Otherwise the boards are.
        let is_split = Outline::of_rectangle(typical).is_parallel() && boards.len() < 4 * self.threads;
        let (threads, threads_each) = if is_split {
            (1, self.threads)
        } else {
            (self.threads.min(boards.len().div_ceil(share)).max(1), 1)
        };

        // Shares are taken in order and always finished, so only a failure leaves a gap in the results.
        let (next, held) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let take_shares = || {
            let mut solver = self.solver().with_threads(threads_each);
            let (mut puzzle, mut results) = (Puzzle::blank(&self.board), Vec::new());
            while held.load(Relaxed) < threads * RESULT_BYTES {
                let (first, mut bytes) = (next.fetch_add(share, Relaxed), 0);
                let Some(boards) = boards.get(first..).filter(|rest| !rest.is_empty()) else { break };
                for (index, letters) in (first..first + share).zip(boards) {
                    let read = self.retype(&mut puzzle, letters.as_ref(), solver.meter());
                    match read.and_then(|()| search(index, &mut solver, &puzzle)) {
                        Ok(result) => {
                            bytes += bytes_of(&result);
                            results.push((index, result));
                        }
                        Err(error) => {
                            next.store(usize::MAX / 2, Relaxed);
                            return (results, Some((index, error)));
                        }
                    }
                }
                held.fetch_add(bytes, Relaxed);
            }
            (results, None)
        };
        let ((mut results, own_failure), others) = with_helpers(threads - 1, take_shares, take_shares);
        let mut failures = Vec::from_iter(own_failure);
        for (more, failure) in others {
            results.extend(more);
            failures.extend(failure);
        }
        // Each thread's results are a rising run, which this sort merges.
        results.sort_by_key(|&(index, _)| index);
        let failure = failures.into_iter().min_by_key(|&(index, _)| index);
        results.truncate(failure.as_ref().map_or(boards.len(), |&(index, _)| index));
        (results.into_iter().map(|(_, result)| result).collect(), failure.map(|(_, error)| error))
    }
}

/// Work on typed boards that has not started, in as much detail as its [`Footprint`] depends on. That
/// covers their tiles, and not their text, the board or the dictionary.
#[derive(Clone, Debug)]
pub struct BatchOutline {
    game: Game,
    boards: usize,
    /// The bytes of the longest, and whether any has a tile with choices.
    longest: usize,
    has_choices: bool,
    lists_words: bool,
}

impl BatchOutline {
    /// For [`Game::solve_boards`], with results that are no larger than the words that they are made from.
    #[must_use]
    pub fn with_words_listed(self) -> Self {
        Self { lists_words: true, ..self }
    }

    /// On up to this many threads, in place of the game's.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { game: self.game.with_threads(threads), ..self }
    }
}

impl Footprint for BatchOutline {
    fn footprint(&self) -> usize {
        let Game { board, dictionary, threads, .. } = &self.game;
        let plain = if self.game.is_any_rectangle {
            Outline::of_rectangle(self.longest)
        } else {
            Outline::of_board(board)
        };
        let one = if self.has_choices { plain.with_any_tiles() } else { plain }.with_dictionary(dictionary);
        // Either each thread has a board, or they share one.
        let at_once = self.boards.min(*threads);
        let searches = one.footprint().saturating_mul(at_once).max(one.with_threads(*threads).footprint());
        let tiles = at_once * self.longest * if self.has_choices { 64 } else { 16 };
        // Each thread may add one board's words to results that are all but full.
        let results = if self.lists_words {
            (at_once * RESULT_BYTES).min(searches.saturating_mul(self.boards)).saturating_add(searches)
        } else {
            0
        };
        searches.saturating_add(results).saturating_add(tiles)
    }
}
