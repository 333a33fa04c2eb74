//! Counts the words that can use each cell.

use foldhash::HashMap;

use super::recorders::Recorder;
use crate::search::kernel::Level;
use crate::search::task::Task;
use crate::{Error, ErrorKind, Result};

/// How many words can use a cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct CellUse {
    /// The words that have a path which starts there.
    pub starting: usize,
    /// The words that have a path which visits it.
    pub passing: usize,
}

/// Notes which cells each word starts on and passes through, on any of its paths.
#[derive(Debug, Default)]
pub(in crate::search) struct Coverage {
    /// For a node and a block of 64 cells: the cells it starts on, and those it passes through.
    marks: HashMap<(u32, u32), (u64, u64)>,
    cells: Vec<u32>,
}

impl Coverage {
    pub const MAX_MARKS: usize = 3_000_000;

    pub fn too_many_paths() -> Error {
        Error::new(ErrorKind::Exhausted, "the board has too many paths to count the words through each cell")
    }

    pub fn add_to(&self, uses: &mut [CellUse]) {
        for (&(_, block), &(starts, mut passes)) in &self.marks {
            while passes != 0 {
                let bit = passes.trailing_zeros();
                let cell = &mut uses[(block * 64 + bit) as usize];
                cell.starting += (starts >> bit & 1) as usize;
                cell.passing += 1;
                passes &= passes - 1;
            }
        }
    }
}

impl Recorder for Coverage {
    fn record(&mut self, task: &Task, level: &Level) -> Result<usize> {
        for hit in level.hits() {
            let cells = level.trace(hit, &mut self.cells);
            if !task.puzzle.board.path_rules().may_end(cells) || task.word(task.word_at(hit.node)).is_none() {
                continue;
            }
            let mut start = 1 << (cells[0] % 64);
            for run in cells.chunk_by(|a, b| a / 64 == b / 64) {
                let (starts, passes) = self.marks.entry((hit.node, run[0] / 64)).or_default();
                *starts |= std::mem::take(&mut start);
                run.iter().for_each(|cell| *passes |= 1 << (cell % 64));
            }
        }
        if self.marks.len() > Self::MAX_MARKS {
            return Err(Self::too_many_paths());
        }
        Ok(level.hits().len() * level.depth * 4)
    }
}
