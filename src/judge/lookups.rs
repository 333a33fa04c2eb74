//! The first half of judging: each word by itself.

use std::collections::{HashMap, HashSet};

use super::round::{Play, Round};
use super::spelling;
use super::verdict::{CheckedWord, WordStatus};
use crate::board::Rules;
use crate::budget::Meter;
use crate::{Dictionary, DictionaryBuilder, Error, FoundWords, Goal, Limits, Path, Puzzle, Result, text};

/// What the board and the dictionaries' lists say of each word of a [`Round`].
#[derive(Clone, Debug)]
pub struct Lookups {
    pub(super) players: Vec<Vec<WordLookup>>,
}

/// Which of a round's two dictionaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DictionaryRole {
    /// The game's own.
    Main,
    /// That of [`Round::with_bonus`].
    Bonus,
}

/// A word that a dictionary's list lacks, and that would count if a remote service had it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct UnlistedWord {
    /// The index of the player who played it.
    pub player: usize,
    /// What it plays as.
    pub key: String,
    /// As it was typed, in lower case. A service may know `café` and not `cafe`.
    pub spelling: String,
    role: DictionaryRole,
    /// The player's plays of this key, from the first that has this spelling.
    plays: Vec<usize>,
}

#[derive(Clone, Debug)]
pub(super) struct WordLookup {
    /// The status is `TooShort`, `NotAWord`, `Unknown` or `Valid`, and the path is the best at the start.
    pub word: CheckedWord,
    pub spelling: String,
    /// Whether it is all letters, so that tiles could spell it.
    pub is_playable: bool,
    /// Whether it is past the limit on letters, or is the cells of a wildcard that no word fits.
    pub is_nonsense: bool,
    /// Whether it is a playable word that has a path, or may have one once tiles have fallen.
    may_count: bool,
    /// Whether a service was asked about its spelling, which an earlier play of its key did not settle.
    pub was_asked: bool,
}

impl Lookups {
    /// `solve` finds any dictionary's words on a puzzle.
    pub(crate) fn new(
        round: &Round,
        dictionary: &Dictionary,
        limits: &Limits,
        solve: impl Fn(&Dictionary, &Puzzle) -> Result<FoundWords>,
        meter: &mut Meter,
    ) -> Result<Self> {
        let folding = dictionary.folding();
        let other_rules = || {
            Error::precondition(
                "the bonus dictionary has other letter rules; give the two lists the same `language`",
            )
        };
        let bonus = round
            .bonus
            .as_ref()
            .map(|bonus| bonus.shared_under(folding).ok_or_else(other_rules))
            .transpose()?;
        let dictionaries = Vec::from_iter([dictionary].into_iter().chain(&bonus));
        let puzzle = round.puzzle.as_ref().map(|puzzle| puzzle.folded(folding));
        let look_up = |plays: &Vec<Play>| {
            let mut played = HashSet::new();
            let lookups = plays.iter().map(|play| {
                let lookup =
                    WordLookup::new(play, round, puzzle.as_deref(), &dictionaries, &played, limits, meter)?;
                played.insert(lookup.word.key.clone());
                Ok(lookup)
            });
            lookups.collect::<Result<Vec<_>>>()
        };
        let mut players = round.players.iter().map(look_up).collect::<Result<Vec<_>>>()?;
        let Some(puzzle) = puzzle else { return Ok(Self { players }) };

        // The keys are solved as a dictionary of their own, so that a verdict cannot disagree with Solve.
        let mut keys = DictionaryBuilder::with_folding(folding.clone())
            .with_limits(Limits { dictionary_words: usize::MAX, ..*limits });
        for lookup in players.iter().flatten().filter(|lookup| lookup.is_playable) {
            // What cannot be put in has folded to too many letters, and so is on no board.
            drop(keys.insert(&lookup.word.key));
        }
        let keys = keys.build()?;
        let found = solve(&keys, &puzzle)?;
        let relaxed = without_required_cells(&puzzle).map(|relaxed| solve(&keys, &relaxed));
        let relaxed = relaxed.transpose()?;
        let on_board: HashMap<_, _> = found.words().map(|found| (found.word(), found)).collect();
        let near_misses: HashSet<_> =
            relaxed.iter().flat_map(FoundWords::words).map(|found| found.word()).collect();
        for WordLookup { word, may_count, .. } in players.iter_mut().flatten() {
            let found = on_board.get(&word.key[..]);
            word.path = found.map(|found| Path { cells: found.cells().to_vec(), score: found.score() });
            word.lacks_required_cell = near_misses.contains(&word.key[..]);
            *may_count &= found.is_some() || round.goal == Some(Goal::Clear);
        }
        Ok(Self { players })
    }

    /// How many different words, for each player, the list of this dictionary has.
    pub fn listed(&self, role: DictionaryRole) -> usize {
        let is_listed = |WordLookup { word, may_count, was_asked, .. }: &&WordLookup| {
            let is_bonus = role == DictionaryRole::Bonus;
            *may_count && !was_asked && word.status == WordStatus::Valid && word.is_bonus == is_bonus
        };
        let keys = |lookups: &[WordLookup]| {
            HashSet::<&str>::from_iter(lookups.iter().filter(is_listed).map(|lookup| &lookup.word.key[..]))
                .len()
        };
        self.players.iter().map(|lookups| keys(lookups)).sum()
    }

    /// The words to ask this dictionary's service about, each spelling once for each player. Ask the
    /// main dictionary first.
    pub fn unlisted(&self, role: DictionaryRole) -> Vec<UnlistedWord> {
        /// Only someone who is trying every accent plays more spellings of one word than this.
        const MOST_SPELLINGS: usize = 16;
        let is_open = |WordLookup { word, may_count, .. }: &WordLookup| {
            *may_count
                && (word.status == WordStatus::NotAWord || (word.is_bonus && role == DictionaryRole::Main))
        };
        let mut unlisted: Vec<UnlistedWord> = Vec::new();
        for (player, lookups) in self.players.iter().enumerate() {
            let mut by_key: HashMap<&str, Vec<usize>> = HashMap::new();
            for (play, lookup) in lookups.iter().enumerate().filter(|(_, lookup)| is_open(lookup)) {
                let (key, spelling) = (&lookup.word.key, &lookup.spelling);
                let earlier = by_key.entry(key).or_default();
                if earlier.len() < MOST_SPELLINGS
                    && earlier.iter().all(|&at| unlisted[at].spelling != *spelling)
                {
                    earlier.push(unlisted.len());
                    let (key, spelling) = (key.clone(), spelling.clone());
                    unlisted.push(UnlistedWord { player, key, spelling, role, plays: Vec::new() });
                }
                earlier.iter().for_each(|&at| unlisted[at].plays.push(play));
            }
        }
        unlisted
    }

    /// Records whether the service has a word, or with `None` that it did not say. Give the answers in
    /// the order of [`Self::unlisted`]. A word with no answer stays as the lists have it.
    pub fn answer(&mut self, unlisted: &UnlistedWord, is_word: Option<bool>) {
        let (lookups, is_bonus) =
            (&mut self.players[unlisted.player], unlisted.role == DictionaryRole::Bonus);
        lookups[unlisted.plays[0]].was_asked = true;
        for &play in &unlisted.plays {
            let WordLookup { word, spelling, .. } = &mut lookups[play];
            let is_settled = word.status == WordStatus::Valid && word.is_bonus == is_bonus;
            match is_word {
                Some(true) if !is_settled => {
                    (word.status, word.is_bonus) = (WordStatus::Valid, is_bonus);
                    word.spellings =
                        Vec::from_iter(Some(unlisted.spelling.clone()).filter(|it| *it != word.key));
                }
                None if !is_settled && *spelling == unlisted.spelling => {
                    (word.status, word.is_bonus) = (WordStatus::Unknown, is_bonus);
                }
                _ => {}
            }
        }
    }
}

impl WordLookup {
    /// It has no path yet.
    fn new(
        play: &Play,
        round: &Round,
        puzzle: Option<&Puzzle>,
        dictionaries: &[&Dictionary],
        played: &HashSet<String>,
        limits: &Limits,
        meter: &mut Meter,
    ) -> Result<Self> {
        let (folding, mut typed) = (dictionaries[0].folding(), text::trim(&play.word));
        let spelt = puzzle.filter(|_| typed.is_empty()).map(|puzzle| {
            spelling::word_on(puzzle, &play.cells, dictionaries, played, limits.word_letters, meter)
        });
        let spelt = spelt.transpose()?;
        typed = spelt.as_deref().unwrap_or(typed);
        meter.spend(2 * Limits::steps_to_index(typed))?;

        let key = folding.key(typed).into_owned();
        let is_nonsense =
            limits.check_word(&text::normalize(typed)).is_err() || (spelt.is_some() && key.contains('?'));
        let is_playable = !is_nonsense && folding.is_playable(&key);
        let listed =
            dictionaries.iter().enumerate().find_map(|(index, list)| Some((index, list, list.find(&key)?)));
        let status = match listed {
            _ if key.chars().count() < round.min_length => WordStatus::TooShort,
            Some(_) if !is_nonsense => WordStatus::Valid,
            _ => WordStatus::NotAWord,
        };
        let spellings = listed.into_iter().flat_map(|(_, list, word)| list.spellings(word));
        let word = CheckedWord {
            status,
            path: None,
            is_bonus: listed.is_some_and(|(index, ..)| index > 0),
            lacks_required_cell: false,
            spellings: spellings.map(str::to_owned).collect(),
            key,
        };
        let may_count = is_playable && status != WordStatus::TooShort;
        let spelling = dictionaries[0].headword(typed);
        Ok(Self { word, spelling, is_playable, is_nonsense, may_count, was_asked: false })
    }

    /// Whether it would count towards the goal, given a path.
    pub fn is_attempt(&self) -> bool {
        self.may_count && self.word.status == WordStatus::Valid && !self.word.is_bonus
    }
}

/// The puzzle as if no cell were required. `None` if none is.
pub(super) fn without_required_cells(puzzle: &Puzzle) -> Option<Puzzle> {
    let rules = Some(puzzle.board.rules()).filter(|rules| !rules.required_cells.is_empty())?;
    let board = puzzle.board.with_rules(Rules { required_cells: Vec::new(), ..rules.clone() });
    Some(Puzzle { board, ..puzzle.clone() })
}
