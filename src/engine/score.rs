//! ScoreBoards, and the batches that it shares with the command line.

use std::sync::{Arc, Mutex, PoisonError};

use super::resolve::Lexicon;
use super::{Call, Engine, Weight, Work};
use crate::search::CELLS_FOR_TWO_THREADS;
use crate::{Board, Error, ErrorKind, Puzzle, Result, Solver, Totals, proto};

/// About the cells in one reply: some milliseconds of work.
const LETTERS_PER_REPLY: usize = 64 << 10;
/// About the cells that a thread takes at a time.
const LETTERS_PER_SHARE: usize = 1 << 10;

/// Scores typed boards on all the threads that it is given.
pub(crate) struct BatchScorer {
    engine: Arc<Engine>,
    board: Option<Board>,
    lexicon: Lexicon,
}

impl BatchScorer {
    pub fn new(
        engine: &Arc<Engine>,
        board: Option<&proto::BoardRef>,
        dictionary: Option<&proto::DictionaryRef>,
    ) -> Result<Self> {
        Ok(Self {
            engine: engine.clone(),
            board: engine.named_board(board)?,
            lexicon: engine.lexicon(dictionary)?.listed()?,
        })
    }

    /// The totals of the boards before the first that fails, and why that one failed.
    pub fn score(&self, boards: &[impl AsRef<str> + Sync], work: &Work) -> (Vec<Totals>, Option<Error>) {
        let mut totals = vec![Totals::default(); boards.len()];
        let typical = letters_in(boards).div_ceil(boards.len().max(1)).max(1);
        let share = LETTERS_PER_SHARE.div_ceil(typical);
        // A few large boards are each split between the threads. Otherwise the boards are.
        let is_split = typical >= CELLS_FOR_TWO_THREADS && boards.len() < 4 * work.threads;
        let (threads, threads_each) =
            if is_split { (1, work.threads) } else { (work.threads.min(boards.len().div_ceil(share)), 1) };

        let shares = Mutex::new(Some(boards.chunks(share).zip(totals.chunks_mut(share)).enumerate()));
        let shares = || shares.lock().unwrap_or_else(PoisonError::into_inner);
        let score_shares = || {
            let (mut solver, mut puzzle) =
                (self.engine.solver(&self.lexicon.dictionary, work).with_threads(threads_each), None);
            loop {
                let (number, (boards, totals)) = shares().as_mut()?.next()?;
                for (at, (letters, totals)) in boards.iter().zip(totals).enumerate() {
                    match self.score_one(letters.as_ref(), &mut puzzle, &mut solver) {
                        Ok(found) => *totals = found,
                        Err(error) => {
                            // Earlier shares are all taken, so an earlier failure will still be found.
                            *shares() = None;
                            return Some((number * share + at, error));
                        }
                    }
                }
            }
        };
        let failure = std::thread::scope(|scope| {
            let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(score_shares)).collect();
            let own = score_shares();
            let others = helpers
                .into_iter()
                .filter_map(|helper| helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            others.chain(own).min_by_key(|&(index, _)| index)
        });
        totals.truncate(failure.as_ref().map_or(boards.len(), |&(index, _)| index));
        (totals, failure.map(|(_, error)| error))
    }

    /// `puzzle` is the board before, whose memory is used again.
    fn score_one(&self, letters: &str, puzzle: &mut Option<Puzzle>, solver: &mut Solver) -> Result<Totals> {
        let is_same_square = |puzzle: &Puzzle| {
            let is_plain = letters.bytes().all(|byte| byte.is_ascii_lowercase()) && !letters.contains("qu");
            is_plain
                && puzzle.board.shape().grid().is_some_and(|grid| {
                    grid.rows == grid.columns && grid.rows * grid.columns == letters.len()
                })
        };
        match puzzle {
            Some(puzzle) if self.board.is_some() || is_same_square(puzzle) => {
                puzzle.retype(letters, &self.engine.settings.limits)?;
                solver.totals(puzzle)
            }
            _ => solver.totals(puzzle.insert(self.engine.typed_puzzle(self.board.as_ref(), letters)?)),
        }
    }
}

fn letters_in(boards: &[impl AsRef<str>]) -> usize {
    boards.iter().map(|letters| letters.as_ref().len()).sum()
}

pub(crate) struct ScoreBoards {
    scorer: BatchScorer,
    boards: Vec<String>,
    /// The boards of the next reply. `None` after the last.
    batch: Option<std::ops::Range<usize>>,
}

impl ScoreBoards {
    fn batch_from(boards: &[String], start: usize) -> std::ops::Range<usize> {
        let (mut end, mut letters) = (start, 0);
        while end < boards.len() && letters < LETTERS_PER_REPLY {
            letters += boards[end].len().max(4);
            end += 1;
        }
        start..end
    }
}

impl Call for ScoreBoards {
    const METHOD: &str = "ScoreBoards";
    type Request = proto::ScoreBoardsRequest;
    type Reply = proto::ScoreBoardsResponse;

    fn start(engine: &Arc<Engine>, request: Self::Request) -> Result<Self> {
        let scorer = BatchScorer::new(engine, request.board.as_ref(), request.dictionary.as_ref())?;
        Ok(Self { scorer, batch: Some(Self::batch_from(&request.letters, 0)), boards: request.letters })
    }

    fn next(&mut self, work: &Work) -> Result<Option<Self::Reply>> {
        let Some(batch) = self.batch.clone() else { return Ok(None) };
        let (totals, failure) = self.scorer.score(&self.boards[batch.clone()], work);
        let end = batch.start + totals.len();
        match failure {
            None => {}
            Some(error) if error.is_out_of_steps() && !totals.is_empty() => {}
            Some(error) if error.kind() == ErrorKind::InvalidInput => {
                return Err(error.within(format_args!("letters[{end}]")));
            }
            Some(error) => return Err(error),
        }
        self.batch = (end < self.boards.len()).then(|| Self::batch_from(&self.boards, end));
        let (scores, word_counts) =
            totals.iter().map(|totals| (totals.score, totals.word_count as i32)).unzip();
        Ok(Some(Self::Reply { scores, word_counts, dictionary_version: self.scorer.lexicon.version.clone() }))
    }

    fn is_done(&self) -> bool {
        self.batch.is_none()
    }

    fn weight(&self) -> Weight {
        Weight::of_cells(self.batch.clone().map_or(0, |batch| letters_in(&self.boards[batch])))
    }

    fn is_parallel(&self) -> bool {
        true
    }
}
