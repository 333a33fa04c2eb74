//! A board, a dictionary and limits, bound together.

mod adapt;
mod batch;
mod from_words;
mod round;
mod season;
mod solutions;
mod survey;

use std::borrow::Cow;

pub use batch::BatchOutline;
pub use season::Season;
pub use solutions::{Solution, SolutionFilter, Solutions};
pub use survey::{Spread, Survey, Traffic};

use crate::board::deal::Deal;
use crate::budget::Meter;
use crate::error::ensure;
use crate::generate::{Generator, Making};
use crate::goal::falling;
use crate::moves::{Move, MoveQuery, MoveSearch};
use crate::search::{CellUse, Query};
use crate::{
    Board, Budget, Constraints, DiceChecker, Dictionary, FoundWords, GeneratedBoard, Kernel, Limits, Paths,
    Puzzle, Result, Solver, Totals,
};

/// A board played with a dictionary. It can do all that the service can, and cloning one is cheap.
///
/// Letters and words are read as the dictionary reads its own, so one that ignores accents ignores
/// them everywhere.
///
/// ```
/// use tilewalk::{Board, DictionaryBuilder, Game};
///
/// let mut words = DictionaryBuilder::folding_accents("");
/// words.insert("côte")?;
/// let game = Game::new(&Board::rectangle(2, 2)?, &words.build()?);
/// let puzzle = game.puzzle("CÔ/TÉ")?;
/// assert_eq!(game.solve(&puzzle)?.get("cote").unwrap().cells(), [0, 1, 2, 3]);
/// assert_eq!(game.paths(&puzzle, "côte")?.count(), 1);
/// # Ok::<(), tilewalk::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Game {
    board: Board,
    /// Letters are laid on the rectangle that they form, which has the dice and scoring of `board`.
    is_any_rectangle: bool,
    dictionary: Dictionary,
    limits: Limits,
    kernel: Kernel,
    threads: usize,
    budget: Option<Budget>,
}

impl Game {
    /// The side of a game of any rectangle, where there are no letters to give it.
    const DEFAULT_SIDE: usize = 4;
    /// What reading one byte of letters or tiles costs, in a budget's steps.
    const STEPS_PER_BYTE: usize = 2;

    /// A game with the default limits, on one thread, with no bound on its work.
    pub fn new(board: &Board, dictionary: &Dictionary) -> Self {
        Self::metered(board, dictionary, &mut Meter::unlimited()).expect("only a budget stops this")
    }

    /// [`Self::new`] under a budget, since the board's letter values may have to be made from the words.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn metered(board: &Board, dictionary: &Dictionary, meter: &mut Meter) -> Result<Self> {
        Ok(Self {
            board: adapt::board(board, dictionary, meter)?,
            is_any_rectangle: false,
            dictionary: dictionary.clone(),
            limits: Limits::DEFAULT,
            kernel: Kernel::default(),
            threads: 1,
            budget: None,
        })
    }

    /// The classic rules on whatever rectangle the letters form, and on 4x4 for a roll.
    pub fn any_rectangle(dictionary: &Dictionary) -> Self {
        Self::any_rectangle_like(Board::standard(), dictionary, &mut Meter::unlimited())
            .expect("only a budget stops this")
    }

    /// [`Self::any_rectangle`] with the dice and scoring of `standard`, under a budget.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn any_rectangle_like(standard: &Board, dictionary: &Dictionary, meter: &mut Meter) -> Result<Self> {
        let board = standard.rectangle_like(Self::DEFAULT_SIDE, Self::DEFAULT_SIDE, &Limits::DEFAULT)?;
        Ok(Self { is_any_rectangle: true, ..Self::metered(&board, dictionary, meter)? })
    }

    /// Replaces the default limits on letters and words.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Self {
        Self { limits, ..self }
    }

    /// Stops any of its work, with an error, when the budget runs out.
    #[must_use]
    pub fn with_budget(self, budget: &Budget) -> Self {
        Self { budget: Some(budget.clone()), ..self }
    }

    /// Splits large work between up to this many threads. The answers do not depend on it.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads, ..self }
    }

    /// Uses this kernel. The answers do not depend on it.
    #[must_use]
    pub fn with_kernel(self, kernel: Kernel) -> Self {
        Self { kernel, ..self }
    }

    /// The board that is played, with the dictionary's language and letter values.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// The words that count.
    pub fn dictionary(&self) -> &Dictionary {
        &self.dictionary
    }

    /// Reads letters as a person types them, such as `lnto epro stie nesi`.
    ///
    /// # Errors
    /// If they cannot be read, do not fit the board, or are past a limit.
    pub fn puzzle(&self, letters: &str) -> Result<Puzzle> {
        let mut puzzle = Puzzle::blank(&self.board);
        self.retype(&mut puzzle, letters, &mut self.meter())?;
        Ok(puzzle)
    }

    /// Takes one tile for each cell, exactly as written, such as `qu`, `?` or `t:2l`.
    ///
    /// # Errors
    /// If one is not a tile, or there are too few or too many.
    pub fn puzzle_from_tiles(&self, tiles: &[impl AsRef<str>]) -> Result<Puzzle> {
        let bytes: usize = tiles.iter().map(|tile| 8 + tile.as_ref().len()).sum();
        self.meter().spend(Self::STEPS_PER_BYTE * bytes)?;
        let (tiles, side) =
            (Puzzle::read_tiles(tiles, self.board.folding(), &self.limits)?, tiles.len().isqrt());
        let mut puzzle = if self.is_any_rectangle {
            let count = tiles.len();
            ensure!(
                side * side == count,
                "there are {count}, and with no board named they must make a square"
            );
            Puzzle::new(&self.board.rectangle_like(side, side, &self.limits)?, tiles)?
        } else {
            Puzzle::new(&self.board, tiles)?
        };
        self.finish_reading(&mut puzzle)?;
        Ok(puzzle)
    }

    /// Rolls the dice, so that the board's deal holds and its goal can be met. This is what
    /// [`Self::generate`] gives with no constraints.
    ///
    /// # Errors
    /// If no such board is found with this dictionary, or the budget runs out.
    pub fn roll(&self, seed: u64) -> Result<Puzzle> {
        if self.board.goal().is_none() && self.board.rules().deal == Deal::default() {
            return self.throw_dice(seed);
        }
        let mut puzzle = self.generate(&Constraints::default(), seed)?.puzzle;
        puzzle.fold(self.dictionary.folding());
        Ok(puzzle)
    }

    /// The dice as they fall, whatever the board's deal and goal.
    pub(crate) fn throw_dice(&self, seed: u64) -> Result<Puzzle> {
        self.meter().spend(8 * self.board.cell_count() + self.board.rules().dice.size())?;
        let mut puzzle = Puzzle::thrown(&self.board_with_dice(&mut self.meter())?, seed);
        puzzle.fold(self.dictionary.folding());
        Ok(puzzle)
    }

    /// Every word, each with its best path. For many puzzles, keep a [`Self::solver`].
    ///
    /// # Errors
    /// If the budget runs out, or a score does not fit an `i32`.
    pub fn solve(&self, puzzle: &Puzzle) -> Result<FoundWords> {
        self.solver().solve(puzzle)
    }

    /// The words that `query` asks for, each with its best path.
    ///
    /// # Errors
    /// As [`Self::solve`], or if the two dictionaries would read a bonus word differently.
    pub fn query(&self, puzzle: &Puzzle, query: &Query) -> Result<FoundWords> {
        self.solver().query(puzzle, query)
    }

    /// How many of the words in a query's totals can use each cell. This visits every path of every word.
    ///
    /// # Errors
    /// If the budget runs out, or there are too many paths to keep count of.
    pub fn cell_uses(&self, puzzle: &Puzzle, query: &Query) -> Result<Vec<CellUse>> {
        self.solver().cell_uses_in(puzzle, query)
    }

    /// The totals of [`Self::solve`], found faster.
    ///
    /// # Errors
    /// As [`Self::solve`].
    pub fn totals(&self, puzzle: &Puzzle) -> Result<Totals> {
        self.solver().totals(puzzle)
    }

    /// The words that score most, where some tiles may be swapped for any letter. There is one move for
    /// each word: the highest score first, and ties alphabetical.
    ///
    /// ```
    /// use tilewalk::{Board, Dictionary, Game, MoveQuery};
    ///
    /// let game = Game::new(&Board::built_in("spellcast")?, &Dictionary::from_words(["wizard"])?);
    /// let mut query = MoveQuery::default();
    /// query.swaps = 1;
    /// let best = &game.best_moves(&game.puzzle("wi[k:3l][a:2w]r/ttttd/eeeee/nnnnn/ooooo")?, &query)?[0];
    /// assert_eq!((best.word.path.score, best.swaps[0].cell, best.swaps[0].letter), (82, 2, 'z'));
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the query is past a limit or has swaps on a board that reuses tiles, the budget runs out, or a
    /// score does not fit an `i32`.
    pub fn best_moves(&self, puzzle: &Puzzle, query: &MoveQuery) -> Result<Vec<Move>> {
        MoveSearch { query: *query, puzzle, dictionary: &self.dictionary }.run(&mut self.solver())
    }

    /// A solver with this game's dictionary, budget, threads and kernel.
    pub fn solver(&self) -> Solver<'_> {
        let solver = Solver::new(&self.dictionary).with_kernel(self.kernel).with_threads(self.threads);
        self.budget.iter().fold(solver, Solver::with_budget)
    }

    /// Every path that spells `word`, in cell order, whether or not the dictionary has it.
    ///
    /// # Errors
    /// If the word is empty, or past the limit.
    pub fn paths<'a>(&'a self, puzzle: &'a Puzzle, word: &str) -> Result<Paths<'a>> {
        let paths = self.paths_in(Cow::Borrowed(puzzle), word)?;
        Ok(self.budget.iter().fold(paths, Paths::with_budget))
    }

    /// [`Self::paths`] with no budget of their own, which can own their puzzle.
    ///
    /// # Errors
    /// As [`Self::paths`].
    pub fn paths_in<'a>(&self, mut puzzle: Cow<'a, Puzzle>, word: &str) -> Result<Paths<'a>> {
        self.meter().spend(puzzle.tiles.len())?;
        if puzzle.folding != *self.dictionary.folding() {
            puzzle.to_mut().fold(self.dictionary.folding());
        }
        Paths::new(puzzle, word, &self.limits)
    }

    /// Answers whether any roll of the dice can spell a word.
    ///
    /// # Errors
    /// If the board reuses tiles, where one die could spell many letters, or the budget runs out.
    pub fn dice_checker(&self) -> Result<DiceChecker> {
        let board = self.board_with_dice(&mut self.meter())?;
        let checker = DiceChecker::folding(&board, self.dictionary.folding(), &mut self.meter())?;
        Ok(checker.within(self.limits, self.budget.clone()))
    }

    /// Makes a board to order. A seed gives the same one on every machine, and the same plain roll in
    /// every release.
    ///
    /// ```
    /// use tilewalk::{Constraints, Dictionary, Game};
    ///
    /// let mut constraints = Constraints::default();
    /// constraints.include_words = vec!["winter".into(), "snow".into()];
    /// let game = Game::any_rectangle(&Dictionary::from_words(["snow", "winter"])?);
    /// assert_eq!(game.generate(&constraints, 7)?.totals.word_count, 2);
    /// # Ok::<(), tilewalk::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the constraints cannot be met, no board that was tried met them, or the budget runs out.
    pub fn generate(&self, constraints: &Constraints, seed: u64) -> Result<GeneratedBoard> {
        let (mut generator, mut solver) = (self.generator(constraints, seed)?, self.solver());
        let mut best = generator.next(&mut solver)?.expect("a generator gives a board or fails");
        while let Some(better) = generator.next(&mut solver)? {
            best = better;
        }
        Ok(best)
    }

    /// [`Self::generate`] as a search that can be paused, and that gives each better board.
    ///
    /// # Errors
    /// If the constraints plainly cannot be met, or the budget runs out.
    pub fn generator(&self, constraints: &Constraints, seed: u64) -> Result<Generator> {
        let mut meter = self.meter();
        let board = self.board_with_dice(&mut meter)?;
        let making = Making { board: &board, ..self.making(constraints) };
        Generator::new(making, &self.limits, seed, self.dice_warning()?, &mut meter)
    }

    /// Describes that search, so that its memory can be told beforehand.
    pub fn making<'a>(&'a self, constraints: &'a Constraints) -> Making<'a> {
        Making { board: &self.board, dictionary: &self.dictionary, constraints, threads: self.threads }
    }

    /// What [`Self::generate`] gives from `first_seed` on. It skips a board that has come before, one
    /// whose key has a word that was picked lately, and a plain roll that has an offensive word.
    pub fn season(&self, constraints: &Constraints, first_seed: u64) -> Season {
        Season::new(self, constraints, first_seed)
    }

    fn meter(&self) -> Meter<'_> {
        Meter::of(self.budget.as_ref())
    }

    /// Reads letters into the memory of a puzzle of this game.
    fn retype(&self, puzzle: &mut Puzzle, letters: &str, meter: &mut Meter) -> Result<()> {
        meter.spend(Self::STEPS_PER_BYTE * letters.len())?;
        if self.is_any_rectangle {
            puzzle.retype_and_resize(letters, &self.limits)?;
        } else {
            puzzle.retype(letters, &self.limits)?;
        }
        self.finish_reading(puzzle)
    }

    /// Checks tiles that have just been read, folds them, and lets them fall in a game where they do.
    fn finish_reading(&self, puzzle: &mut Puzzle) -> Result<()> {
        self.check_tile_values(&puzzle.tiles)?;
        puzzle.fold(self.dictionary.folding());
        falling::settle_at_start(puzzle, &self.board);
        Ok(())
    }
}
