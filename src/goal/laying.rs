//! Lays a player's words so that the most of them stand.
//!
//! A typed word may have several paths, and which it takes decides where later words can go. On the
//! cover `cat/bat`, `bat` can take the top `a` and the lower `t`, and `cat` then has no room. So each
//! word in turn is laid in every way after each arrangement of the words before it. Arrangements that
//! come to the same [`Progress`] are merged, which leaves only a few in a real game.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::rc::Rc;

use foldhash::{HashMap, HashSet};

use super::progress::Progress;
use super::search::PlacedWord;
use super::table::Table;
use crate::budget::Meter;
use crate::{Goal, Path, Result};

/// The most arrangements that are kept after each word. Boards of wildcards have millions.
const MOST_KEPT: usize = 2048;
/// Fewer are kept where their number, times the cells and the words, would be more than this.
const MOST_WORK: usize = 1 << 22;
/// Each arrangement that is kept leads to about this many, at most, before they are cut down again.
const GROWTH: usize = 4;
/// The most bytes that [`lay`] holds, besides a few for each word and cell.
pub(crate) const MAX_BYTES: usize = 16 << 20;

/// A word of the dictionary, and the tiles that were traced for it, if any were.
#[derive(Clone, Copy, Debug)]
pub(crate) struct WordToLay<'a> {
    pub word: &'a str,
    pub traced: &'a [u32],
}

/// One way for some attempts to lie.
#[derive(Clone, Debug)]
pub(crate) struct Arrangement<'a> {
    /// For each attempt. `None`: the earlier ones leave it no path, or one of them is the same word.
    pub words: Vec<Option<Rc<PlacedWord>>>,
    pub progress: Progress,
    standing: usize,
    /// The words that stand and are attempted again.
    spent: BTreeSet<&'a str>,
}

/// The arrangements in which the most attempts stand.
#[derive(Debug)]
pub(crate) struct Arrangements<'a> {
    /// At least one. Those in which earlier attempts stand come first, and then those in which earlier
    /// ones score more.
    pub best: Vec<Arrangement<'a>>,
    /// False if there were too many to keep, and one in which every attempt stands may be missing.
    pub is_complete: bool,
}

impl Arrangement<'_> {
    /// Whether its words have used every tile, which meets the goal.
    pub fn is_finished(&self) -> bool {
        self.standing > 0 && self.progress.unused_count() == 0
    }

    fn refusals(&self) -> impl Iterator<Item = bool> {
        self.words.iter().map(Option::is_none)
    }
}

/// Lays the attempts in their order. One stands if those before it leave it a path.
pub(crate) fn lay<'a>(
    table: &mut Table,
    attempts: &[WordToLay<'a>],
    meter: &mut Meter,
) -> Result<Arrangements<'a>> {
    let (board, cells) = (&table.puzzle.board, table.puzzle.tiles.len());
    meter.spend(cells)?;
    let most_kept = (MOST_WORK / cells.max(64) / attempts.len().max(1)).clamp(2, MOST_KEPT);
    let last_attempts: HashMap<&str, usize> = attempts.iter().map(|attempt| attempt.word).zip(0..).collect();
    let start = Progress::start(table.puzzle);
    let mut arrangements =
        vec![Arrangement { words: Vec::new(), progress: start, standing: 0, spent: BTreeSet::new() }];
    let (mut is_complete, mut prospects) = (true, None);

    for (index, &WordToLay { word, traced }) in attempts.iter().enumerate() {
        let most_paths = GROWTH * most_kept / arrangements.len();
        for mut arrangement in std::mem::take(&mut arrangements) {
            let paths = match arrangement.spent.contains(word) {
                true => Vec::new(),
                false => table.paths(&arrangement.progress, word, traced, most_paths, meter)?,
            };
            is_complete &= paths.len() < most_paths || arrangement.standing < index;
            if paths.is_empty() {
                arrangement.words.push(None);
                arrangements.push(arrangement);
                continue;
            }
            meter.spend(paths.len() * (128 + cells / 16 + 4 * index))?;
            arrangement.standing += 1;
            arrangement.spent.extend((last_attempts[word] > index).then_some(word));
            arrangements.extend(std::iter::repeat_n(arrangement, paths.len()).zip(paths).map(
                |(mut arrangement, path)| {
                    arrangement.progress.add(board, &path.cells);
                    arrangement.words.push(Some(Rc::new(PlacedWord { word: word.to_owned(), path })));
                    arrangement
                },
            ));
        }
        meter.spend(arrangements.len() * (64 + cells / 16 + index))?;
        merge(&mut arrangements);
        if arrangements.len() > most_kept {
            let prospects = match &mut prospects {
                Some(prospects) => prospects,
                None => prospects.insert(cover_paths(table, attempts, meter)?),
            };
            let later = prospects.get(index + 1..).unwrap_or_default();
            meter.spend(
                arrangements.len() * later.iter().flatten().map(|path| path.cells.len()).sum::<usize>(),
            )?;
            arrangements.sort_by_cached_key(|Arrangement { progress, standing, .. }| {
                let has_room =
                    |paths: &&Vec<Path>| paths.iter().any(|path| progress.allows(board, &path.cells));
                (Reverse(standing + later.iter().filter(has_room).count()), progress.unused_count())
            });
            is_complete &= arrangements.drain(most_kept..).all(|arrangement| arrangement.standing <= index);
            merge(&mut arrangements);
        }
    }
    let most = arrangements[0].standing;
    arrangements.retain(|arrangement| arrangement.standing == most);
    Ok(Arrangements { best: arrangements, is_complete })
}

/// Puts the best first, and keeps only the best of those that can go on in the same ways.
fn merge(arrangements: &mut Vec<Arrangement>) {
    if arrangements.len() > 1 {
        arrangements.sort_by(|a, b| b.standing.cmp(&a.standing).then_with(|| a.refusals().cmp(b.refusals())));
        let mut seen = HashSet::default();
        arrangements
            .retain(|arrangement| seen.insert((arrangement.progress.clone(), arrangement.spent.clone())));
    }
}

/// A few paths of each attempt. In a cover, a word that has no room now never will, so these tell which
/// arrangements are worth keeping. For other goals there are none.
fn cover_paths(table: &mut Table, attempts: &[WordToLay], meter: &mut Meter) -> Result<Vec<Vec<Path>>> {
    let (start, is_cover) = (Progress::start(table.puzzle), table.puzzle.board.goal() == Some(Goal::Cover));
    let attempts = attempts.iter().filter(|_| is_cover);
    attempts.map(|attempt| table.paths(&start, attempt.word, attempt.traced, 16, meter)).collect()
}
