//! Many boards to one order, all different.

use std::collections::VecDeque;

use foldhash::HashSet;

use super::Game;
use crate::error::{Reason, count};
use crate::generate::shows_any;
use crate::{Budget, Constraints, Error, ErrorKind, GeneratedBoard, Result};

/// The different boards that seeds give as they count up. It ends after an error.
#[derive(Debug)]
pub struct Season {
    game: Game,
    constraints: Constraints,
    /// `None` after an error.
    next_seed: Option<u64>,
    made: HashSet<Vec<String>>,
    /// The words of each key that were picked from the dictionary.
    picks: HashSet<Vec<String>>,
    recent_picks: VecDeque<Vec<String>>,
}

impl Season {
    /// How many seeds in a row may be skipped before it is plain that more would not help.
    const MAX_SKIPPED: u64 = 200;
    /// A small dictionary has to repeat its words, so only this many seeds are skipped for that.
    const MAX_SKIPPED_FOR_WORDS: u64 = 20;
    /// No picked word comes twice in this many boards. A longer wait would slow a season of chains.
    const RECENT_BOARDS: usize = 14;

    pub(super) fn new(game: &Game, constraints: &Constraints, first_seed: u64) -> Self {
        Self {
            game: game.clone(),
            constraints: constraints.clone(),
            next_seed: Some(first_seed),
            made: HashSet::default(),
            picks: HashSet::default(),
            recent_picks: VecDeque::new(),
        }
    }

    /// Gives the boards from now on another budget.
    pub fn set_budget(&mut self, budget: Budget) {
        self.game.budget = Some(budget);
    }

    fn first_new(&mut self, from_seed: u64) -> Result<GeneratedBoard> {
        let is_screened =
            self.constraints.is_plain_roll(&self.game.board) && !self.constraints.allow_offensive;
        let offensive = is_screened
            .then(|| self.constraints.offensive_list(&self.game.dictionary))
            .transpose()?
            .flatten();
        let mut offensive_rolls = 0;
        for skipped in 0..Self::MAX_SKIPPED {
            let board = self.game.generate(&self.constraints, from_seed.wrapping_add(skipped))?;
            if let Some(list) = &offensive
                && shows_any(&board.puzzle, list, &mut self.game.meter())?
            {
                offensive_rolls += 1;
                continue;
            }
            let words = board.solution.iter().map(|placed| &placed.word);
            let picked = Vec::from_iter(words.filter(|word| !board.spellings.contains_key(*word)).cloned());
            let is_recent = |word| self.recent_picks.iter().any(|recent| recent.contains(word));
            let is_stale =
                !picked.is_empty() && (self.picks.contains(&picked) || picked.iter().any(is_recent));
            if (!is_stale || skipped >= Self::MAX_SKIPPED_FOR_WORDS)
                && self.made.insert(board.puzzle.tiles().collect())
            {
                self.recent_picks.truncate(Self::RECENT_BOARDS - 1);
                self.recent_picks.push_front(picked.clone());
                self.picks.insert(picked);
                return Ok(board);
            }
        }
        if offensive_rolls == Self::MAX_SKIPPED {
            // The board is too large for chance to leave it clean, so its rolls have to be mended.
            self.constraints.avoid_offensive = true;
            return self.first_new(from_seed);
        }
        let made = count(self.made.len(), "board");
        let message = format!("after {made}, {} seeds in a row gave no new one", Self::MAX_SKIPPED);
        Err(Error::new(ErrorKind::Exhausted, message).because(Reason::TriesExhausted))
    }
}

impl Iterator for Season {
    type Item = Result<GeneratedBoard>;

    fn next(&mut self) -> Option<Self::Item> {
        let board = self.first_new(self.next_seed?);
        self.next_seed = board.as_ref().ok().map(|board| board.seed.wrapping_add(1));
        Some(board)
    }
}
