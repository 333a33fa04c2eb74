//! What the path of a planted word must do, beyond the board's own rules.

use crate::Board;

/// The default asks for nothing.
#[derive(Debug, Default)]
pub(super) struct Course {
    pub start: Option<u32>,
    /// In a tour, whether an earlier word visits each cell. Otherwise empty.
    pub visited: Vec<bool>,
    /// The word must visit every cell that no earlier one does.
    pub visits_all: bool,
}

impl Course {
    /// Takes `path` as the latest word of a tour.
    pub fn follow(&mut self, path: &[u32]) {
        path.iter().for_each(|&cell| self.visited[cell as usize] = true);
        self.start = path.last().copied();
    }

    pub fn allows(&self, path: &[u32], cell: u32) -> bool {
        !path.is_empty() || self.start.is_none_or(|start| start == cell)
    }

    /// How many more cells the path has to visit.
    pub fn cells_to_go(&self, path: &[u32]) -> usize {
        let cells = if self.visits_all { self.visited.len() as u32 } else { 0 };
        (0..cells).filter(|&cell| self.is_unvisited(path, cell)).count()
    }

    /// In a tour, the lower the sooner a cell should be tried: those that are unvisited first, and of
    /// them those with the fewest ways onward, which would otherwise be left stranded.
    pub fn priority(&self, board: &Board, path: &[u32], cell: u32) -> usize {
        if !self.is_unvisited(path, cell) {
            usize::MAX
        } else if path.is_empty() || board.path_rules().may_revisit() {
            0
        } else {
            board.successors(cell as usize).iter().filter(|&&next| self.is_unvisited(path, next)).count()
        }
    }

    fn is_unvisited(&self, path: &[u32], cell: u32) -> bool {
        !self.visited[cell as usize] && !path.contains(&cell)
    }
}
