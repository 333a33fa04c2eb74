//! Finds what a board should not have: words that are to be kept off it, and what its game forbids.

use foldhash::{HashMap, HashSet};

use super::candidate::Candidate;
use super::constraints::Method;
use super::laid::LaidWord;
use super::order::Order;
use super::picker::Picker;
use crate::board::Rules;
use crate::budget::Meter;
use crate::error::count;
use crate::goal::falling::{Columns, fallen};
use crate::goal::{self, GoalSearch, Wanted};
use crate::search::trace::Tracer;
use crate::tiles::Face;
use crate::{Dictionary, FoundWords, Goal, Puzzle, Result, Solver};

/// From this size, a board may be too large to be rid of every offensive word, and a try costs so much
/// that it pays to look for the cells to change.
pub(super) const LARGE_BOARD_CELLS: usize = 200;

/// One thing that is wrong with a board.
#[derive(Clone, Copy, Debug)]
pub(super) struct Flaw {
    pub kind: FlawKind,
    pub severity: Severity,
}

/// Where one has a number, that is the index of a laid word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum FlawKind {
    RepeatedTile,
    MissingMultiplier,
    Avoided,
    Offensive,
    SecondPlace(usize),
    SecondPath(usize),
    SecondCover,
    NoPangram,
    NoChain,
    ShortChain { words: usize },
    NoWordHidden,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Severity {
    /// The maker's own words may leave no way to be rid of it.
    Forced,
    /// A board may have it only if the whole search finds none without.
    Unwanted,
    /// No answer has it.
    Fatal,
}

/// A board's flaws. However many paths are at fault, this takes memory only in proportion to its cells.
#[derive(Clone, Debug, Default)]
pub(super) struct Flaws {
    pub list: Vec<Flaw>,
    pub offensive_words: usize,
    /// How many of them lie wholly on laid cells.
    pub on_laid_cells: usize,
    /// The cells of those flaws, once for each.
    pub laid_cells: Vec<u32>,
    /// The rolled cells of the other flaws, once for each.
    pub rolled_cells: Vec<u32>,
}

/// The search for one board's flaws.
pub(super) struct Inspection<'a> {
    order: &'a Order,
    candidate: &'a Candidate,
    /// As the dictionary reads it.
    puzzle: &'a Puzzle,
    /// For each cell of a laid word, that word's index.
    words_through: HashMap<u32, Vec<usize>>,
    pub flaws: Flaws,
}

impl FlawKind {
    /// What a board has, for a message. It never names a word that was to be kept off.
    pub fn describe(self, flaws: &Flaws, words: &[LaidWord], order: &Order) -> String {
        let wanted = order.tour_words().unwrap_or(0);
        match self {
            Self::RepeatedTile => "a tile twice against the deal's distinct_tiles".into(),
            Self::MissingMultiplier => "too few tiles that can take the deal's multipliers".into(),
            Self::Avoided => "a path for a word of avoid".into(),
            Self::Offensive => {
                format!("{}, which takes allow_offensive", count(flaws.offensive_words, "offensive word"))
            }
            Self::SecondPlace(word) | Self::SecondPath(word) => {
                format!("a second place for {}", order.quote(&words[word].word))
            }
            Self::SecondCover => "a second way for its words to cover it".into(),
            Self::NoPangram => "no common word that visits every cell, as the deal's pangram must".into(),
            Self::NoChain => format!("no chain of common words as short as solution_words {wanted}"),
            Self::ShortChain { words } => {
                format!("a chain of {}, fewer than solution_words {wanted}", count(words, "word"))
            }
            Self::NoWordHidden => "a path for each word before any tile falls".into(),
        }
    }
}

impl<'a> Inspection<'a> {
    pub fn new(order: &'a Order, candidate: &'a Candidate, puzzle: &'a Puzzle) -> Self {
        let mut words_through: HashMap<u32, Vec<usize>> = HashMap::default();
        for (index, laid) in candidate.words().iter().enumerate() {
            laid.cells.iter().for_each(|&cell| words_through.entry(cell).or_default().push(index));
        }
        let mut inspection = Self { order, candidate, puzzle, words_through, flaws: Flaws::default() };
        let dealt = [
            (FlawKind::RepeatedTile, candidate.forbidden_repeats()),
            (FlawKind::MissingMultiplier, candidate.missing_multipliers()),
        ];
        for (kind, times) in dealt {
            (0..times).for_each(|_| inspection.add(kind, Severity::Fatal, &[]));
        }
        inspection
    }

    /// Finds the paths of words that are to be kept off the board.
    pub fn find_banned_words(&mut self, meter: &mut Meter) -> Result<()> {
        let (order, words) = (self.order, self.candidate.words());
        let offensive = order.constraints.offensive.as_ref().filter(|_| order.bans_offensive);
        for (list, kind) in
            [(order.constraints.avoid.as_ref(), FlawKind::Avoided), (offensive, FlawKind::Offensive)]
        {
            let Some(list) = list else { continue };
            let mut found = HashSet::default();
            self.find_paths_of(list, kind, self.puzzle, &[], &mut found, meter)?;
            // A player who clears the board sees it again after each word.
            if order.method == Method::Falls {
                for (puzzle, by_cell) in positions(self.puzzle, words).skip(1) {
                    self.find_paths_of(list, kind, &puzzle, &by_cell, &mut found, meter)?;
                }
            }
            if kind == FlawKind::Offensive {
                self.flaws.offensive_words = found.len();
            }
        }
        Ok(())
    }

    /// `by_cell` has the tile that has fallen to each cell, or is empty if none has.
    fn find_paths_of(
        &mut self,
        list: &Dictionary,
        kind: FlawKind,
        puzzle: &Puzzle,
        by_cell: &[Option<u32>],
        found: &mut HashSet<String>,
        meter: &mut Meter,
    ) -> Result<()> {
        let puzzle = as_seen(puzzle);
        let words = words_of(list, &puzzle, meter)?;
        if words.words().len() == 0 {
            return Ok(());
        }
        let (mut tracer, mut tiles) = (Tracer::new(&puzzle), Vec::new());
        for word in words.words() {
            tracer.start(&puzzle, word.word());
            // Counting paths lets the search see progress before a word's last one is gone.
            while tracer.next(&puzzle, None, meter)?.is_some() {
                tiles.clear();
                tiles.extend(
                    tracer
                        .cells()
                        .iter()
                        .filter_map(|&cell| by_cell.get(cell as usize).copied().unwrap_or(Some(cell))),
                );
                if self.is_stretch(&tiles, |laid| self.order.own_words.contains_key(&laid.word), meter)? {
                    continue;
                }
                found.insert(word.word().to_owned());
                self.add(
                    kind,
                    if kind == FlawKind::Offensive {
                        self.severity_of_offence(&tiles)
                    } else {
                        Severity::Fatal
                    },
                    &tiles,
                );
                if self.is_full() {
                    break;
                }
            }
        }
        Ok(())
    }

    fn severity_of_offence(&self, cells: &[u32]) -> Severity {
        let (order, words) = (self.order, self.candidate.words());
        let is_own = |cell: &u32| match self.words_through.get(cell) {
            Some(through) => through.iter().any(|&index| order.own_words.contains_key(&words[index].word)),
            None => self.candidate.is_laid(*cell) && !order.constraints.message.is_empty(),
        };
        let is_wild = |&cell: &u32| {
            self.puzzle.tiles.special(cell as usize).is_some_and(|tile| tile.face == Face::Wildcard)
        };
        if cells.iter().all(is_own) {
            Severity::Forced
        } else if order.constraints.count_words(&order.board)
            && self.puzzle.tiles.len() < LARGE_BOARD_CELLS
            && !cells.iter().any(is_wild)
        {
            // The bounds are to blame, and can be relaxed.
            Severity::Fatal
        } else {
            Severity::Unwanted
        }
    }

    /// Finds what the way that its words were laid, its deal and its goal forbid.
    pub fn find_broken_rules(&mut self, solver: &mut Solver) -> Result<()> {
        match self.order.method {
            Method::Dice => {}
            Method::Lines => self.find_other_paths(solver.meter())?,
            Method::Cover => {
                self.find_other_paths(solver.meter())?;
                let second_paths =
                    self.flaws.list.iter().filter(|flaw| matches!(flaw.kind, FlawKind::SecondPath(_)));
                if second_paths.map(|flaw| flaw.severity).max() == Some(Severity::Forced) {
                    self.find_second_covers(solver.meter())?;
                }
            }
            Method::Falls => self.find_hidden_word(solver.meter())?,
        }
        let (Some(wanted), Some(list)) = (self.order.tour_words(), &self.order.tour_dictionary) else {
            return Ok(());
        };
        if self.puzzle.board.rules().deal.pangram
            && pangrams(list, self.puzzle, solver.meter())?.words().len() == 0
        {
            self.add(FlawKind::NoPangram, Severity::Fatal, &[]);
        }
        if self.puzzle.board.goal() == Some(Goal::Chain) {
            self.find_wrong_chain(list, wanted, solver)?;
        }
        Ok(())
    }

    /// In a word search a word may also lie inside another, as "sun" does in "sunday".
    fn find_other_paths(&mut self, meter: &mut Meter) -> Result<()> {
        /// A few tell how far a word of a cover is from having only one.
        const MOST_PATHS: usize = 8;
        let (order, puzzle, mut tracer) = (self.order, self.puzzle, Tracer::new(self.puzzle));
        for (index, laid) in self.candidate.words().iter().enumerate() {
            let (kind, severity) = match order.method {
                Method::Lines => (FlawKind::SecondPlace(index), Severity::Fatal),
                _ if self.is_picked(laid) && order.picker.as_ref().is_some_and(Picker::has_plenty) => {
                    (FlawKind::SecondPath(index), Severity::Fatal)
                }
                _ => (FlawKind::SecondPath(index), Severity::Forced),
            };
            let most = self.flaws.list.len() + MOST_PATHS;
            tracer.start(puzzle, &laid.word);
            while self.flaws.list.len() < most && tracer.next(puzzle, None, meter)?.is_some() {
                let is_host = |host: &LaidWord| {
                    host.word == laid.word || (order.method == Method::Lines && !self.is_picked(laid))
                };
                if !self.is_stretch(tracer.cells(), is_host, meter)? {
                    self.add(kind, severity, tracer.cells());
                }
            }
        }
        Ok(())
    }

    fn is_picked(&self, laid: &LaidWord) -> bool {
        !self.order.own_words.contains_key(&laid.word)
    }

    /// The same cells in another order are no second cover, since "noon" on 2x2 cannot help that.
    fn find_second_covers(&mut self, meter: &mut Meter) -> Result<()> {
        /// With more paths than this the search could be vast, and a better board is easily found.
        const MOST_PATHS: usize = 128;
        if self.flaws.list.len() > MOST_PATHS {
            self.add(FlawKind::SecondCover, Severity::Fatal, &[]);
            return Ok(());
        }
        let laid: HashMap<&str, &[u32]> =
            self.candidate.words().iter().map(|laid| (&laid.word[..], &laid.cells[..])).collect();
        let words = Vec::from_iter(self.candidate.words().iter().map(|laid| &laid.word));
        let palindromes = words.iter().filter(|word| word.chars().eq(word.chars().rev())).count();
        let most = 64 << palindromes.min(6);
        let covers = goal::layouts(self.puzzle, &words, most, meter)?;
        let elsewhere = covers
            .iter()
            .flatten()
            .filter(|placed| !laid[&placed.word[..]].iter().all(|cell| placed.path.cells.contains(cell)));
        let moved: HashSet<&str> = elsewhere.map(|placed| &placed.word[..]).collect();
        for laid in self.candidate.words().iter().filter(|laid| moved.contains(&laid.word[..])) {
            self.add(FlawKind::SecondCover, Severity::Fatal, &laid.cells);
        }
        // A second cover could be among those that were not looked at.
        if covers.len() == most {
            self.add(FlawKind::SecondCover, Severity::Fatal, &[]);
        }
        Ok(())
    }

    /// A board to clear is a puzzle only if some word has to wait for others to go.
    fn find_hidden_word(&mut self, meter: &mut Meter) -> Result<()> {
        let (words, mut tracer) = (self.candidate.words(), Tracer::new(self.puzzle));
        for laid in words {
            tracer.start(self.puzzle, &laid.word);
            if words.len() == 1 || tracer.next(self.puzzle, None, meter)?.is_none() {
                return Ok(());
            }
        }
        self.add(FlawKind::NoWordHidden, Severity::Forced, &[]);
        Ok(())
    }

    /// The key's chain has words of `list`, and a player may use any word to beat it.
    fn find_wrong_chain(&mut self, list: &Dictionary, wanted: usize, solver: &mut Solver) -> Result<()> {
        let shortest = |list, found: FoundWords, most, meter: &mut Meter| -> Result<Option<usize>> {
            let wanted = Wanted { max_words: Some(most), ..Wanted::default() };
            Ok(GoalSearch::new(self.puzzle, list, &found, wanted, meter)?
                .next(meter)?
                .map(|chain| chain.len()))
        };
        let mut words = shortest(list, words_of(list, self.puzzle, solver.meter())?, wanted, solver.meter())?;
        if words == Some(wanted) && wanted > 1 {
            words = shortest(&self.order.dictionary, solver.solve(self.puzzle)?, wanted - 1, solver.meter())?
                .or(words);
        }
        let is_own = !self.order.own_tour.is_empty() && self.order.constraints.solution_words == 0;
        match words {
            None => self.add(FlawKind::NoChain, Severity::Fatal, &[]),
            Some(words) => (words..wanted).for_each(|_| {
                self.add(
                    FlawKind::ShortChain { words },
                    if is_own { Severity::Forced } else { Severity::Fatal },
                    &[],
                );
            }),
        }
        Ok(())
    }

    /// Whether the cells come one after another, in either direction, in a laid word that `is_host`.
    fn is_stretch(
        &self,
        cells: &[u32],
        is_host: impl Fn(&LaidWord) -> bool,
        meter: &mut Meter,
    ) -> Result<bool> {
        let hosts = self
            .words_through
            .get(&cells[0])
            .into_iter()
            .flatten()
            .map(|&index| &self.candidate.words()[index]);
        for host in hosts {
            meter.spend(8 + host.cells.len())?;
            if host.cells.windows(cells.len()).any(|part| part == cells || part.iter().rev().eq(cells))
                && is_host(host)
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether there are so many flaws that more would tell the search nothing.
    fn is_full(&self) -> bool {
        self.flaws.list.len() >= self.limit()
    }

    fn limit(&self) -> usize {
        256 + 2 * self.puzzle.tiles.len()
    }

    fn add(&mut self, kind: FlawKind, severity: Severity, cells: &[u32]) {
        let (limit, candidate, flaws) = (self.limit(), self.candidate, &mut self.flaws);
        let rolled = cells.iter().copied().filter(|&cell| !candidate.is_laid(cell));
        if !cells.is_empty() && rolled.clone().next().is_none() {
            flaws.on_laid_cells += 1;
            flaws.laid_cells.extend(cells.iter().take(limit - flaws.laid_cells.len()));
        }
        flaws.rolled_cells.extend(rolled.take(limit - flaws.rolled_cells.len()));
        flaws.list.push(Flaw { kind, severity });
    }
}

/// The board before each of the words, as its tiles fall, with the tile that is on each cell.
pub(super) fn positions<'a>(
    puzzle: &'a Puzzle,
    words: &'a [LaidWord],
) -> impl Iterator<Item = (Puzzle, Vec<Option<u32>>)> {
    let (columns, mut is_left) = (Columns::of(&puzzle.board), vec![true; puzzle.tiles.len()]);
    words.iter().map(move |laid| {
        let by_cell = columns.tiles_by_cell(|tile| is_left[tile as usize]);
        laid.cells.iter().for_each(|&tile| is_left[tile as usize] = false);
        (Puzzle { tiles: fallen(&puzzle.tiles, &by_cell), ..puzzle.clone() }, by_cell)
    })
}

/// The words of `list` that visit every open cell.
pub(super) fn pangrams(list: &Dictionary, puzzle: &Puzzle, meter: &mut Meter) -> Result<FoundWords> {
    let is_required =
        |&cell: &u32| !puzzle.tiles.is_blocked(cell as usize) || puzzle.board.path_rules().is_required(cell);
    let required_cells = (0..puzzle.tiles.len() as u32).filter(is_required).collect();
    words_of(list, &with_rules(puzzle, Rules { required_cells, ..puzzle.board.rules().clone() }), meter)
}

/// The words of a list other than the game's.
pub(super) fn words_of(list: &Dictionary, puzzle: &Puzzle, meter: &mut Meter) -> Result<FoundWords> {
    // The other solver's meter is dropped with steps that it has not reported.
    meter.spend(4096 + puzzle.tiles.len())?;
    Solver::new(list).with_budget(meter.budget()).solve(puzzle)
}

/// Whether a player could see some word of the list.
pub(crate) fn shows_any(puzzle: &Puzzle, list: &Dictionary, meter: &mut Meter) -> Result<bool> {
    Ok(words_of(list, &as_seen(puzzle), meter)?.words().len() > 0)
}

/// A player can see a word that could not be played, so only the steps count.
fn as_seen(puzzle: &Puzzle) -> Puzzle {
    with_rules(puzzle, Rules { required_cells: Vec::new(), min_length: 1, ..puzzle.board.rules().clone() })
}

fn with_rules(puzzle: &Puzzle, rules: Rules) -> Puzzle {
    Puzzle { min_length: rules.min_length, board: puzzle.board.with_rules(rules), ..puzzle.clone() }
}
