//! A board as a message, and back.

use std::sync::Arc;

use super::fields::{cell_numbers, count_or, not_negative, one_of};
use super::proto;
use crate::error::ensure;
use crate::parts::{
    Cell, Coordinates, Deal, Dice, Grid, Neighbors, Origin, Points, Rules, Scoring, Shape, Tile,
};
use crate::{Board, Error, Goal, Limits, Meter, Result};

/// What is left out comes from `standard`.
pub(super) fn read(
    written: &proto::BoardDefinition,
    standard: &Board,
    limits: &Limits,
    meter: &mut Meter,
) -> Result<Board> {
    meter.spend(4 * prost::Message::encoded_len(written))?;
    let links = Vec::from_iter(written.links.iter().map(|link| (link.from as u32, link.to as u32)));
    let shape = match (&written.cells[..], &written.grid) {
        ([], None) => Err(Error::invalid("set cells or grid")),
        ([], Some(grid)) => {
            let layer = read_grid(grid, limits).map_err(|error| error.in_field("grid"))?;
            Shape::from_layers(layer, count_or("grid.layers", grid.layers, 1)?, links, limits)
        }
        (cells, None) => Shape::from_linked_cells(cells.iter().map(read_cell).collect(), &links, limits),
        (_, Some(_)) => Err(Error::invalid("set cells or grid, not both")),
    }?;
    let mut rules = standard.basic_rules();
    if written.dice_from_words {
        ensure!(in "dice": written.dice.is_empty(), "set dice or dice_from_words, not both");
        rules.dice = Dice::from_words();
    } else if !written.dice.is_empty() {
        rules.dice =
            Arc::new(read_dice(&written.dice, limits, meter).map_err(|error| error.in_field("dice"))?);
    }
    if let Some(scoring) = &written.scoring {
        rules.points =
            Arc::new(Points::new(read_scoring(scoring).map_err(|error| error.in_field("scoring"))?));
    }
    if let Some(deal) = &written.deal {
        rules.deal = read_deal(deal).map_err(|error| error.in_field("deal"))?;
    }
    rules.goal = match one_of("goal", written.goal)? {
        proto::Goal::Unspecified => None,
        proto::Goal::Chain => Some(Goal::Chain),
        proto::Goal::Cover => Some(Goal::Cover),
        proto::Goal::Clear => Some(Goal::Clear),
        proto::Goal::AllWords => Some(Goal::AllWords),
    };
    let min_length = count_or("min_length", written.min_length, rules.min_length)?;
    let required_cells = written.required_cells.iter().map(|&cell| cell as u32).collect();
    let straight = written.grid.as_ref().is_some_and(|grid| grid.straight);
    Board::new(
        written.description.clone(),
        shape,
        Rules { min_length, reuse_tiles: written.reuse_tiles, required_cells, straight, ..rules },
    )
}

fn read_dice(written: &[proto::Die], limits: &Limits, meter: &mut Meter) -> Result<Dice> {
    // Sized exactly, since a request may hold a million dice of one face.
    let mut dice = Vec::with_capacity(written.len());
    for die in written {
        let mut faces = Vec::with_capacity(die.faces.len());
        for face in &die.faces {
            meter.spend(32 * (1 + face.len()))?;
            faces.push(Tile::parse_face(face, limits)?);
        }
        dice.push(faces);
    }
    Dice::new(dice)
}

fn read_deal(written: &proto::Deal) -> Result<Deal> {
    let mut deal = Deal {
        distinct_tiles: written.distinct_tiles,
        pangram: written.pangram,
        min_words: not_negative("min_words", written.min_words)?,
        ..Deal::default()
    };
    for (multiplier, &tiles) in &written.multipliers {
        ensure!(in "multipliers": tiles >= 0, "{tiles} is not a number of tiles");
        deal.add_multiplier(multiplier, tiles as usize).map_err(|error| error.in_field("multipliers"))?;
    }
    Ok(deal)
}

fn read_cell(cell: &proto::Cell) -> Cell {
    Cell { to: cell.to.iter().map(|&to| to as u32).collect(), at: cell.at.map(|at| (at.x, at.y)) }
}

fn read_grid(grid: &proto::Grid, limits: &Limits) -> Result<Grid> {
    let neighbors = match (one_of("neighbors", grid.neighbors)?, &grid.steps[..]) {
        (proto::Neighbors::Unspecified, []) => Neighbors::King,
        (proto::Neighbors::Rook, []) => Neighbors::Rook,
        (proto::Neighbors::Knight, []) => Neighbors::Knight,
        (proto::Neighbors::Hex, []) => Neighbors::Hex,
        (proto::Neighbors::Unspecified, steps) => {
            Neighbors::Steps(steps.iter().map(|step| (step.down, step.right)).collect())
        }
        _ => return Err(Error::invalid("set neighbors or steps, not both")),
    };
    let whole = Grid::new(
        not_negative("rows", grid.rows)?,
        not_negative("columns", grid.columns)?,
        neighbors,
        grid.wrap,
        limits,
    )?;
    if grid.mask.is_empty() { Ok(whole) } else { whole.masked(&grid.mask) }
}

fn read_scoring(written: &proto::Scoring) -> Result<Scoring> {
    let mut scoring = Scoring {
        each_further_letter: written.each_further_letter,
        all_tiles_bonus: written.all_tiles_bonus,
        ..Scoring::default()
    };
    if written.letter_values_from_words {
        ensure!(in "letter_values": written.letter_values.is_empty(), "set these or letter_values_from_words, not both");
        scoring.values_origin = Origin::Words;
    }
    for (&length, &points) in &written.by_length {
        ensure!(in "by_length": length >= 0, "{length} is not a length");
        scoring.by_length.insert(length as usize, points);
    }
    for (letter, &value) in &written.letter_values {
        scoring.set_letter_value(letter, value).map_err(|error| error.in_field("letter_values"))?;
    }
    Ok(scoring)
}

/// Leaves nothing to a default, so it plays the same on a server with other defaults.
pub(super) fn write(board: &Board) -> proto::BoardDefinition {
    let (rules, scoring) = (board.rules(), &board.rules().points.rules);
    let dice_from_words = rules.dice.are_from_words();
    proto::BoardDefinition {
        description: board.description().to_owned(),
        cells: write_cells(board, board.shape().given_positions().iter().copied()),
        grid: match board.shape().layers() {
            Some(layers) => Some(write_grid(&layers.grid, layers.count, rules.straight)),
            None => board.shape().grid().map(|grid| write_grid(grid, 0, rules.straight)),
        },
        dice_from_words,
        dice: rules
            .dice
            .set()
            .iter()
            .filter(|_| !dice_from_words)
            .map(|die| proto::Die { faces: die.iter().map(Tile::to_string).collect() })
            .collect(),
        scoring: Some(proto::Scoring {
            by_length: scoring.by_length.iter().map(|(&length, &points)| (length as i32, points)).collect(),
            each_further_letter: scoring.each_further_letter,
            letter_values: scoring
                .letter_values
                .iter()
                .map(|(letter, &value)| (letter.to_string(), value))
                .collect(),
            letter_values_from_words: scoring.values_origin == Origin::Words,
            all_tiles_bonus: scoring.all_tiles_bonus,
        }),
        min_length: rules.min_length as i32,
        reuse_tiles: rules.reuse_tiles,
        required_cells: cell_numbers(&rules.required_cells),
        goal: match rules.goal {
            None => proto::Goal::Unspecified,
            Some(Goal::Chain) => proto::Goal::Chain,
            Some(Goal::Cover) => proto::Goal::Cover,
            Some(Goal::Clear) => proto::Goal::Clear,
            Some(Goal::AllWords) => proto::Goal::AllWords,
        }
        .into(),
        deal: (rules.deal != Deal::default()).then(|| write_deal(&rules.deal)),
        links: board
            .links()
            .iter()
            .map(|&(from, to)| proto::Link { from: from as i32, to: to as i32 })
            .collect(),
    }
}

fn write_deal(deal: &Deal) -> proto::Deal {
    let multipliers = deal.multipliers.iter().map(|(kind, &tiles)| (kind.to_string(), tiles as i32));
    proto::Deal {
        distinct_tiles: deal.distinct_tiles,
        pangram: deal.pangram,
        multipliers: multipliers.collect(),
        min_words: deal.min_words as i32,
    }
}

pub(super) fn write_cells(
    board: &Board,
    positions: impl Iterator<Item = Option<Coordinates>>,
) -> Vec<proto::Cell> {
    let write = |(cell, at): (usize, Option<Coordinates>)| proto::Cell {
        to: cell_numbers(board.successors(cell)),
        at: at.map(|(x, y)| proto::Position { x, y }),
    };
    positions.enumerate().map(write).collect()
}

fn write_grid(grid: &Grid, layers: usize, straight: bool) -> proto::Grid {
    let (neighbors, steps) = match grid.neighbors() {
        Neighbors::King => (proto::Neighbors::Unspecified, &[][..]),
        Neighbors::Rook => (proto::Neighbors::Rook, &[][..]),
        Neighbors::Knight => (proto::Neighbors::Knight, &[][..]),
        Neighbors::Hex => (proto::Neighbors::Hex, &[][..]),
        Neighbors::Steps(steps) => (proto::Neighbors::Unspecified, &steps[..]),
        Neighbors::Direction(_) => unreachable!("only a search makes a grid of one direction"),
    };
    let (rows, columns) = grid.size();
    proto::Grid {
        rows: rows as i32,
        columns: columns as i32,
        neighbors: neighbors.into(),
        steps: steps.iter().map(|&(down, right)| proto::Step { down, right }).collect(),
        wrap: grid.wraps(),
        mask: grid.mask_rows(),
        straight,
        layers: layers as i32,
    }
}
