//! Where a word can lie, after the words before it.

use std::cmp::Reverse;

use super::falling::{self, Columns};
use super::progress::Progress;
use crate::board::scoring;
use crate::budget::Meter;
use crate::search::trace::Tracer;
use crate::{Goal, Path, Puzzle, Result};

/// A puzzle in play.
#[derive(Debug)]
pub(crate) struct Table<'a> {
    pub puzzle: &'a Puzzle,
    /// Only where tiles fall.
    columns: Option<Columns>,
    tracer: Tracer,
}

impl<'a> Table<'a> {
    pub fn new(puzzle: &'a Puzzle, meter: &mut Meter) -> Result<Self> {
        meter.spend(8 * puzzle.tiles.len())?;
        let columns = (puzzle.board.goal() == Some(Goal::Clear)).then(|| Columns::of(&puzzle.board));
        Ok(Self { puzzle, columns, tracer: Tracer::new(puzzle) })
    }

    /// The path of `word` that scores most, among those that the goal allows. `traced` is as for
    /// [`Self::paths`].
    pub fn best_path(
        &mut self,
        progress: &Progress,
        word: &str,
        traced: &[u32],
        meter: &mut Meter,
    ) -> Result<Option<Path>> {
        Ok(self.paths(progress, word, traced, 1, meter)?.pop())
    }

    /// Up to `most` paths of `word` that the goal allows, the best of all first, and equals in cell
    /// order. If any tiles were `traced`, only that path.
    pub fn paths(
        &mut self,
        progress: &Progress,
        word: &str,
        traced: &[u32],
        most: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Path>> {
        meter.spend(64 * word.len() + traced.len())?;
        let mut paths = match &self.columns {
            None => trace(&mut self.tracer, self.puzzle, progress, word, traced, most, meter)?,
            Some(columns) => {
                meter.spend(32 * (self.puzzle.tiles.len() + self.puzzle.tiles.specials().len()))?;
                let tiles = columns.tiles_by_cell(|tile| progress.is_unused(tile));
                let mut fallen = self.puzzle.clone();
                fallen.tiles = falling::fallen(&self.puzzle.tiles, &tiles);
                let cells = columns.cells_by_tile(|tile| progress.is_unused(tile));
                let traced = traced.iter().map(|&tile| *cells.get(tile as usize)?);
                let Some(traced) = traced.collect::<Option<Vec<u32>>>() else { return Ok(Vec::new()) };
                let mut paths =
                    trace(&mut Tracer::new(&fallen), &fallen, progress, word, &traced, most, meter)?;
                for path in &mut paths {
                    path.cells = path.cells.iter().filter_map(|&cell| tiles[cell as usize]).collect();
                }
                paths
            }
        };
        paths.sort_unstable_by(|a, b| (Reverse(a.score), &a.cells).cmp(&(Reverse(b.score), &b.cells)));
        paths.truncate(most);
        Ok(paths)
    }

    /// Where tiles fall, the place of each tile that is left, counting the cells row by row.
    pub fn positions(&self, progress: &Progress) -> Vec<Option<u32>> {
        let Some((columns, grid)) = self.columns.as_ref().zip(self.puzzle.board.shape().grid()) else {
            return Vec::new();
        };
        let tiles = columns.tiles_by_cell(|tile| progress.is_unused(tile));
        let mut positions = vec![None; tiles.len()];
        for (place, cell) in (0..).zip(grid.reading_order()) {
            if let Some(tile) = tiles[cell as usize] {
                positions[tile as usize] = Some(place);
            }
        }
        positions
    }
}

/// The first `most` paths in cell order, and then each that scores more than all before it.
fn trace(
    tracer: &mut Tracer,
    puzzle: &Puzzle,
    progress: &Progress,
    word: &str,
    traced: &[u32],
    most: usize,
    meter: &mut Meter,
) -> Result<Vec<Path>> {
    let path = |cells: &[u32], score| Ok(Path { cells: cells.to_vec(), score: scoring::fit(score)? });
    tracer.start(puzzle, word);
    if !traced.is_empty() {
        let score = tracer.follow(puzzle, traced, meter)?.filter(|_| progress.allows(&puzzle.board, traced));
        return score.into_iter().map(|score| path(traced, score)).collect();
    }
    let allows_step = |path: &[u32], cell| progress.allows_step(&puzzle.board, path, cell);
    let (mut paths, mut best) = (Vec::new(), None);
    while let Some(score) =
        tracer.next_where(puzzle, best.filter(|_| paths.len() >= most), allows_step, meter)?
    {
        meter.spend(32 + word.len())?;
        best = best.max(Some(score));
        paths.push(path(tracer.cells(), score)?);
    }
    Ok(paths)
}
