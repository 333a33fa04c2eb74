//! The cells that no word's path could include, whatever the letters. An author should hear of them.

use super::Board;
use super::path_rules::PathRules;
use super::shape::Shape;
use crate::tiles::Tile;

/// A warning is not worth more steps than this, so on a board that needs more there is none.
const MAX_STEPS: usize = 1 << 20;

impl Board {
    /// How many cells the shortest word takes. The odd tile such as Qu is no way round that.
    pub(super) fn shortest_path(&self) -> usize {
        let letters = |tile: &Tile| tile.texts().iter().map(|text| text.chars().count()).max().unwrap_or(1);
        let surest = self.rules().dice.set().iter().filter_map(|die| die.iter().map(letters).min()).max();
        self.rules().min_length.div_ceil(surest.unwrap_or(1))
    }

    /// The cells that are on no path as long as [`Self::shortest_path`].
    pub(super) fn cells_on_no_long_path(&self) -> Vec<usize> {
        if self.shape().edge_bound() > MAX_STEPS {
            return Vec::new();
        }
        let mut walk = PathMarker {
            rules: self.path_rules(),
            length: self.shortest_path(),
            is_used: vec![false; self.cell_count()],
            steps_left: MAX_STEPS,
        };
        // One path from each cell nearly always settles it.
        for most_paths in [1, usize::MAX] {
            let is_complete = (0..self.cell_count() as u32).all(|start| walk.mark_paths(start, most_paths));
            if !is_complete || !walk.is_used.contains(&false) {
                return Vec::new();
            }
        }
        (0..self.cell_count()).filter(|&cell| !walk.is_used[cell]).collect()
    }

    /// The cells that neither lead to some required cell nor follow from it.
    pub(super) fn cells_apart_from_required(&self) -> Vec<usize> {
        let (rules, cells) = (self.path_rules(), self.cell_count());
        let required = rules.required_cells();
        if required.is_empty() || self.shape().edge_bound().saturating_mul(required.len()) > MAX_STEPS {
            return Vec::new();
        }
        let mut is_used = vec![false; cells];
        let mut mark = |shape: &Shape| {
            let forward = Vec::from_iter((0..cells).map(|cell| shape.successors(cell).to_vec()));
            let mut backward = vec![Vec::new(); cells];
            for (from, successors) in (0..).zip(&forward) {
                successors.iter().for_each(|&to| backward[to as usize].push(from));
            }
            let mut is_joined = vec![true; cells];
            for &cell in required {
                let (after, before) = (reachable(&forward, cell), reachable(&backward, cell));
                (0..cells).for_each(|cell| is_joined[cell] &= after[cell] || before[cell]);
            }
            if required.iter().all(|&cell| is_joined[cell as usize]) {
                (0..cells).for_each(|cell| is_used[cell] |= is_joined[cell]);
            }
        };
        match rules.directions() {
            Some(directions) => directions.for_each(|shape| mark(&shape)),
            None => mark(self.shape()),
        }
        (0..cells).filter(|&cell| !is_used[cell]).collect()
    }
}

struct PathMarker<'a> {
    rules: PathRules<'a>,
    length: usize,
    is_used: Vec<bool>,
    steps_left: usize,
}

impl PathMarker<'_> {
    /// Marks the cells of paths that are long enough. Returns false if the steps run out.
    fn mark_paths(&mut self, start: u32, mut most_paths: usize) -> bool {
        let (mut path, mut tried) = (vec![start], vec![0]);
        while let Some(nth) = tried.last_mut().filter(|_| most_paths > 0) {
            let steps = (self.rules.step_cost() + path.len()) / 4;
            let Some(steps_left) = self.steps_left.checked_sub(steps) else { return false };
            self.steps_left = steps_left;
            let is_long = path.len() >= self.length;
            if is_long {
                path.iter().for_each(|&cell| self.is_used[cell as usize] = true);
                most_paths -= 1;
            }
            let Some(cell) = self.rules.candidate(&path, *nth).filter(|_| !is_long) else {
                path.pop();
                tried.pop();
                continue;
            };
            *nth += 1;
            if self.rules.may_extend(&path, cell) {
                path.push(cell);
                tried.push(0);
            }
        }
        true
    }
}

fn reachable(edges: &[Vec<u32>], start: u32) -> Vec<bool> {
    let (mut is_reached, mut unvisited) = (vec![false; edges.len()], vec![start]);
    while let Some(cell) = unvisited.pop() {
        if !std::mem::replace(&mut is_reached[cell as usize], true) {
            unvisited.extend(&edges[cell as usize]);
        }
    }
    is_reached
}
