//! The second half of judging: each player's words in their order, and then the players together.

use std::collections::{HashMap, HashSet};
use std::rc::Rc;

use super::lookups::{Lookups, WordLookup, without_required_cells};
use super::round::{Play, Round, SharedWords};
use super::verdict::WordStatus::{self, *};
use super::verdict::{CheckedWord, PlayerResult};
use crate::board::scoring;
use crate::goal::laying::{self, Arrangement, WordToLay};
use crate::goal::progress::Progress;
use crate::goal::table::Table;
use crate::goal::{GoalSearch, PlayedWords, Wanted};
use crate::{Dictionary, ErrorKind, FoundWords, Goal, Path, Puzzle, Result, Solver};

/// The steps that may go into proving, for one player, that ways to lay typed words are dead ends.
const STEPS_TO_LOOK_AHEAD: u64 = 10_000_000;
/// Of so many unknown words, every combination is tried. Whatever follows a further one is unknown.
const MOST_UNKNOWNS_COMBINED: usize = 6;

/// `solver` has `dictionary`.
pub(crate) fn judge(
    round: &Round,
    lookups: &Lookups,
    dictionary: &Dictionary,
    solver: &mut Solver,
) -> Result<Vec<PlayerResult>> {
    let needs_table = round.is_laid() || round.players.iter().flatten().any(|play| !play.cells.is_empty());
    let puzzle =
        round.puzzle.as_ref().filter(|_| needs_table).map(|puzzle| puzzle.folded(dictionary.folding()));
    let relaxed =
        puzzle.as_deref().filter(|_| round.goal == Some(Goal::Clear)).and_then(without_required_cells);
    let mut referee = Referee {
        round,
        dictionary,
        table: puzzle.as_deref().map(|puzzle| Table::new(puzzle, solver.meter())).transpose()?,
        relaxed_table: relaxed.as_ref().map(|puzzle| Table::new(puzzle, solver.meter())).transpose()?,
        solver,
        all_words: None,
    };
    let players = round.players.iter().zip(&lookups.players);
    let mut results =
        players.map(|(plays, lookups)| referee.player(plays, lookups)).collect::<Result<Vec<_>>>()?;
    if round.shared == SharedWords::Cancel {
        cancel_shared(&mut results);
    }
    for PlayerResult { words, score, .. } in &mut results {
        for word in words.iter_mut() {
            word.is_bonus &= matches!(word.status, Valid | Shared);
            word.lacks_required_cell &= word.status == NotOnBoard;
        }
        let counted = words.iter().filter(|word| counts(word)).flat_map(|word| &word.path);
        *score = scoring::fit(counted.map(|path| i64::from(path.score)).sum())?;
    }
    Ok(results)
}

fn counts(word: &CheckedWord) -> bool {
    word.status == Valid && !word.is_bonus
}

struct Referee<'a, 's> {
    round: &'a Round,
    dictionary: &'a Dictionary,
    solver: &'a mut Solver<'s>,
    /// `None` where the lookups have every path that is needed.
    table: Option<Table<'a>>,
    /// Where tiles fall and some cells are required, the puzzle with none required.
    relaxed_table: Option<Table<'a>>,
    /// The puzzle's words, once they have been needed.
    all_words: Option<Rc<FoundWords>>,
}

impl Referee<'_, '_> {
    /// The score is left at zero.
    fn player(&mut self, plays: &[Play], lookups: &[WordLookup]) -> Result<PlayerResult> {
        let arrangements = self.arrangements(plays, lookups)?;
        let arrangement = self.most_promising(arrangements)?;
        let sure = self.verdicts(plays, lookups, arrangement.as_ref())?;
        let mut words = sure.clone();
        self.mark_unknown(plays, lookups, &mut words)?;
        let goal_met = match &arrangement {
            Some(arrangement) => {
                arrangement.is_finished()
                    && sure.iter().zip(&words).all(|(sure, word)| counts(sure) == counts(word))
            }
            None => self.round.goal == Some(Goal::AllWords) && self.has_all_words(&words)?,
        };
        let positions = self
            .table
            .as_ref()
            .zip(arrangement)
            .map(|(table, arrangement)| table.positions(&arrangement.progress));
        Ok(PlayerResult { words, score: 0, goal_met, positions: positions.unwrap_or_default() })
    }

    /// The ways in which the most words stand. None where each word stands alone.
    fn arrangements<'w>(
        &mut self,
        plays: &'w [Play],
        lookups: &'w [WordLookup],
    ) -> Result<Vec<Arrangement<'w>>> {
        let Some(table) = self.table.as_mut().filter(|_| self.round.is_laid()) else { return Ok(Vec::new()) };
        let attempts = plays.iter().zip(lookups).filter(|(_, lookup)| lookup.is_attempt());
        let attempts =
            attempts.map(|(play, lookup)| WordToLay { word: &lookup.word.key, traced: &play.cells });
        Ok(laying::lay(table, &Vec::from_iter(attempts), self.solver.meter())?.best)
    }

    /// The first arrangement that meets the goal, or else the first after which it may still be met.
    fn most_promising<'w>(
        &mut self,
        mut arrangements: Vec<Arrangement<'w>>,
    ) -> Result<Option<Arrangement<'w>>> {
        let Some(puzzle) = self.table.as_ref().map(|table| table.puzzle).filter(|_| arrangements.len() > 1)
        else {
            return Ok(arrangements.pop());
        };
        if let Some(finished) = arrangements.iter().position(Arrangement::is_finished) {
            return Ok(Some(arrangements.swap_remove(finished)));
        }
        let found = self.all_words(puzzle)?;
        let budget = self.solver.meter().budget();
        let mut meter = budget.meter();
        meter.limit_to(STEPS_TO_LOOK_AHEAD);
        for (index, arrangement) in arrangements.iter().enumerate() {
            let wanted = Wanted { openings: vec![PlayedWords::from(arrangement)], ..Wanted::default() };
            let search = GoalSearch::new(puzzle, self.dictionary, &found, wanted, &mut meter);
            match search.and_then(|mut search| search.next(&mut meter)) {
                Ok(None) => continue,
                Ok(Some(_)) => {}
                // Unless it is the caller's budget that ran out, this is not known to be a dead end.
                Err(error) if error.kind() == ErrorKind::Exhausted => budget.check()?,
                Err(error) => return Err(error),
            }
            return Ok(Some(arrangements.swap_remove(index)));
        }
        Ok(Some(arrangements.swap_remove(0)))
    }

    /// The verdicts when the words lie so, and those that are unknown are not words.
    fn verdicts(
        &mut self,
        plays: &[Play],
        lookups: &[WordLookup],
        arrangement: Option<&Arrangement>,
    ) -> Result<Vec<CheckedWord>> {
        let (goal, meter) = (self.round.goal, self.solver.meter());
        let falls = goal == Some(Goal::Clear);
        let mut laid = arrangement.iter().flat_map(|arrangement| &arrangement.words);
        // A word's own paths depend on the words before it only where tiles fall. Elsewhere this progress
        // stays at the start.
        let mut table = self
            .table
            .as_mut()
            .filter(|_| !plays.is_empty())
            .map(|table| {
                meter.spend(table.puzzle.tiles.len()).map(|()| (Progress::start(table.puzzle), table))
            })
            .transpose()?;
        let (mut earlier, mut words) = (HashMap::<&str, WordStatus>::new(), Vec::with_capacity(plays.len()));

        for (play, lookup) in plays.iter().zip(lookups) {
            let (mut word, key) = (lookup.word.clone(), &lookup.word.key[..]);
            meter.spend(64 + key.len())?;
            let mut own_path = word.path.clone();
            if let Some((fallen, table)) = table.as_mut().filter(|_| lookup.is_playable) {
                if falls {
                    word.path = table.best_path(fallen, key, &[], meter)?;
                    own_path = word.path.clone();
                }
                if let Some(relaxed) = &mut self.relaxed_table {
                    word.lacks_required_cell = relaxed.best_path(fallen, key, &[], meter)?.is_some();
                }
                if !play.cells.is_empty() {
                    own_path = table.best_path(fallen, key, &play.cells, meter)?;
                }
            }
            let taken: Option<Path> = match arrangement.is_some() && lookup.is_attempt() {
                true => laid.next().and_then(Option::as_ref).map(|placed| placed.path.clone()),
                false => own_path.clone(),
            };
            let is_repeat = match earlier.get(key) {
                None | Some(WrongPath | BreaksChain | Overlaps) => false,
                Some(NotOnBoard) => !falls,
                Some(NotAWord | Unknown) => !lookup.was_asked && lookup.word.status != Valid,
                // A word that was a bonus under one spelling may be the main dictionary's under another.
                Some(_) => !(arrangement.is_some() && lookup.is_attempt() && taken.is_some()),
            };
            let has_board = self.round.puzzle.is_some();
            word.status = match word.status {
                _ if is_repeat => Repeated,
                TooShort => TooShort,
                _ if has_board && word.path.is_none() && !lookup.is_nonsense => NotOnBoard,
                Valid if taken.is_some() || !has_board => Valid,
                Valid if own_path.is_none() => WrongPath,
                Valid if goal == Some(Goal::Chain) => BreaksChain,
                Valid => Overlaps,
                status => status,
            };
            if word.status == Valid {
                word.path = taken;
            }
            if let Some(((fallen, table), path)) =
                table.as_mut().zip(word.path.as_ref()).filter(|_| falls && counts(&word))
            {
                fallen.add(&table.puzzle.board, &path.cells);
            }
            earlier.extend((!is_repeat).then_some((key, word.status)));
            words.push(word);
        }
        Ok(words)
    }

    /// Marks each verdict that would be another if some of the unknown words were words.
    fn mark_unknown(
        &mut self,
        plays: &[Play],
        lookups: &[WordLookup],
        words: &mut [CheckedWord],
    ) -> Result<()> {
        let keys = |status| {
            let lookups = lookups.iter().filter(move |lookup| lookup.word.status == status);
            lookups.map(|lookup| &lookup.word.key[..])
        };
        // A word that is known under one spelling counts once, whatever the answer for another.
        let mut settled: HashSet<&str> = keys(Valid).collect();
        let unknown = Vec::from_iter(keys(Unknown).filter(|key| settled.insert(key)));
        // Where words stand alone, they are all tried at once.
        let size = if self.round.is_laid() { 1 } else { unknown.len().max(1) };
        let groups =
            Vec::from_iter(unknown.chunks(size).map(|keys| HashSet::<&str>::from_iter(keys.iter().copied())));

        for combination in 1..1 << groups.len().min(MOST_UNKNOWNS_COMBINED) {
            let supposed_words = groups
                .iter()
                .take(MOST_UNKNOWNS_COMBINED)
                .zip(0..)
                .filter(|(_, bit)| combination >> bit & 1 == 1);
            let mut supposed = lookups.to_vec();
            for WordLookup { word, .. } in supposed.iter_mut().filter(|lookup| lookup.word.status == Unknown)
            {
                if supposed_words.clone().any(|(keys, _)| keys.contains(&word.key[..])) {
                    word.status = Valid;
                }
            }
            let arrangements = self.arrangements(plays, &supposed)?;
            for (word, other) in
                words.iter_mut().zip(self.verdicts(plays, &supposed, arrangements.first())?)
            {
                word.status = if word.status == other.status { word.status } else { Unknown };
            }
        }
        if let Some(untried) = groups.get(MOST_UNKNOWNS_COMBINED) {
            let later =
                words.iter_mut().zip(lookups).skip_while(|(word, _)| !untried.contains(&word.key[..]));
            let falls = self.round.goal == Some(Goal::Clear);
            for (word, _) in
                later.filter(|(word, lookup)| lookup.is_attempt() || (falls && word.status != TooShort))
            {
                word.status = Unknown;
            }
        }
        Ok(())
    }

    fn has_all_words(&mut self, words: &[CheckedWord]) -> Result<bool> {
        let played: HashSet<&str> =
            words.iter().filter(|word| counts(word)).map(|word| &word.key[..]).collect();
        let Some(puzzle) = self.round.puzzle.as_ref().filter(|_| !played.is_empty()) else {
            return Ok(false);
        };
        Ok(self.all_words(puzzle)?.words().all(|found| played.contains(found.word())))
    }

    fn all_words(&mut self, puzzle: &Puzzle) -> Result<Rc<FoundWords>> {
        Ok(match &self.all_words {
            Some(found) => found.clone(),
            None => self.all_words.insert(Rc::new(self.solver.solve(puzzle)?)).clone(),
        })
    }
}

/// A word that is valid for one player and unknown for another may or may not be shared.
fn cancel_shared(players: &mut [PlayerResult]) {
    let mut holders: HashMap<String, [usize; 2]> = HashMap::new();
    for player in players.iter() {
        let mut counted = HashSet::new();
        for (column, status) in [Valid, Unknown].into_iter().enumerate() {
            for word in player.words.iter().filter(|word| word.status == status && counted.insert(&word.key))
            {
                holders.entry(word.key.clone()).or_default()[column] += 1;
            }
        }
    }
    for word in players.iter_mut().flat_map(|player| &mut player.words).filter(|word| word.status == Valid) {
        word.status = match holders[&word.key] {
            [1, 0] => Valid,
            [1, _] => Unknown,
            _ => Shared,
        };
    }
}
