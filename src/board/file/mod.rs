//! The board file.

mod cells;
mod goal;
mod rules;

use super::{Board, Origin, Rules};
use crate::yaml::{self, At, Report};
use crate::{Limits, Result, built_in};

/// Finds the board that a file takes its dice or scoring from. `None` asks for the default.
pub(crate) type Lookup<'a> = dyn FnMut(Option<&str>) -> Result<Board> + 'a;

pub(crate) const KEYS: [&str; 12] = [
    "description",
    "cells",
    "undirected",
    "grid",
    "links",
    "dice",
    "scoring",
    "min_length",
    "reuse_tiles",
    "required_cells",
    "goal",
    "deal",
];

impl Board {
    /// Reads a board file as [`Board::from_yaml`] does, and lists its faults and warnings.
    ///
    /// ```
    /// let report = tilewalk::Board::check_yaml("grid: {rows: 4, columns: 4}\nmin_lenght: 4");
    /// let fault = &report.faults[0];
    /// assert_eq!((fault.line, fault.column), (2, 1));
    /// assert!(fault.hint.starts_with("did you mean min_length?"));
    /// ```
    pub fn check_yaml(text: &str) -> Report<Self> {
        read(text, &Limits::DEFAULT, &mut |name| Self::built_in(name.unwrap_or(built_in::DEFAULT_BOARD)))
    }
}

pub(crate) fn read(text: &str, limits: &Limits, lookup: &mut Lookup) -> Report<Board> {
    let origin = if built_in::is_board(text) { Origin::Shipped } else { Origin::Own };
    yaml::read(text, |reader, root| {
        let [
            description,
            listed,
            undirected,
            grid,
            links,
            dice,
            scoring,
            min_length,
            reuse_tiles,
            required_cells,
            goal,
            deal,
        ] = reader.fields(root, KEYS);
        let description = description.and_then(|node| reader.text(node)).unwrap_or_default().trim();
        let undirected = reader.flag(undirected);
        let cells = match (listed, grid) {
            (Some(listed), None) => cells::listed(reader, listed, links, undirected, limits),
            (None, Some(grid)) => cells::grid(reader, grid, links, undirected, limits),
            (Some(_), Some(grid)) => {
                reader.fault(grid.at, "a board has `cells` or `grid`, not both", "remove one")
            }
            (None, None) => {
                reader.fault(At::START, "a board needs `cells` or `grid`", "try grid: {rows: 4, columns: 4}")
            }
        };
        let required_cells = required_cells
            .zip(cells.as_ref())
            .and_then(|(node, cells)| reader.each(node, |reader, id| cells.number(reader, id)));
        let min_length =
            min_length.and_then(|node| reader.positive(node)).unwrap_or(Rules::DEFAULT_MIN_LENGTH);
        let reuse_tiles = reader.flag(reuse_tiles);
        let shape = cells.as_ref().and_then(|cells| cells.shape.as_ref());
        let goal = goal.and_then(|node| goal::goal(reader, node, shape));
        let dealt = deal.map(|node| goal::deal(reader, node)).unwrap_or_default();
        let (set, points) = (
            rules::dice(reader, dice, origin, limits, lookup),
            rules::points(reader, scoring, origin, lookup),
        );

        let rules = Rules {
            dice: set?,
            points: points?,
            min_length,
            reuse_tiles,
            required_cells: required_cells.unwrap_or_default(),
            straight: cells.as_ref().is_some_and(|cells| cells.straight),
            goal,
            deal: dealt,
        };
        let hint = "add `letter_values` to the scoring, or take the multiplier off";
        reader.check(dice.unwrap_or(root), rules.check_multipliers(rules.dice.faces()), hint)?;
        let mut cells = cells?;
        let shape = cells.shape.take()?;
        let fits = rules.deal.check(shape.cell_count(), rules.points.has_letter_values());
        reader.check(
            deal.unwrap_or(root),
            fits,
            "deal at most one to a cell, in a game with `letter_values`",
        )?;
        let board = reader.check(
            root,
            Board::new(description.to_owned(), shape, rules),
            "see the manual's page on boards",
        )?;
        cells.warn_of_useless(reader, listed.or(grid)?, &board);
        Some(board)
    })
}
