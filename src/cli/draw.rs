//! A board in its own shape, as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::style::{FAINT, ODD, TILE, padded, widest};
use crate::Board;
use crate::api::proto;
use crate::parts::Coordinates;

/// Past these a drawing is no use on a screen.
const MAX_LINES: usize = 60;
const MAX_COLUMNS: usize = 200;
const MAX_CELLS_WITH_EDGES: usize = 64;

/// Draws a label on each cell. Where the positions are not the author's, it lists the edges too.
pub(super) fn board(out: &mut impl Write, board: &Board, labels: &[String]) -> io::Result<()> {
    styled_board(out, board, labels, |_| TILE)
}

/// Draws each tile with the numbers of the words that use it, as in `G1,2`, and then lists the words.
/// Colour repeats what the numbers say.
pub(super) fn solution(
    out: &mut impl Write,
    board: &Board,
    tiles: &[String],
    words: &[proto::FoundWord],
) -> io::Result<()> {
    use AnsiColor::{Blue, Cyan, Green, Magenta, Red, Yellow};
    let style_of = |number: usize| match [Cyan, Yellow, Green, Magenta, Blue, Red][(number - 1) % 6] {
        colour if (number - 1) % 12 < 6 => colour.on_default().bold(),
        colour => colour.on_default().invert(),
    };
    let mut users = vec![Vec::new(); board.cell_count()];
    for (number, found) in (1..).zip(words) {
        for &cell in &found.cells {
            let numbers = &mut users[cell as usize];
            numbers.extend((numbers.last() != Some(&number)).then_some(number));
        }
    }
    let mut labels = labels(board, tiles);
    for (label, numbers) in labels.iter_mut().zip(&users) {
        *label += &Vec::from_iter(numbers.iter().map(usize::to_string)).join(",");
    }
    styled_board(out, board, &labels, |cell| users[cell].first().map_or(FAINT, |&number| style_of(number)))?;
    writeln!(out)?;
    let (digits, width) = (words.len().to_string().len(), widest(words.iter().map(|found| &found.word)));
    for (number, found) in (1..).zip(words) {
        let (style, word) = (style_of(number), padded(&found.word, width));
        writeln!(out, "  {style}{number:>digits$} {word}{style:#}  {FAINT}{}{FAINT:#}", path(&found.cells))?;
    }
    Ok(())
}

/// Draws each tile of a word with its place in it, as in `2.I`, and a swap as in `3.K>Z`.
pub(super) fn best_move(
    out: &mut impl Write,
    board: &Board,
    tiles: &[String],
    cells: &[i32],
    swaps: &[proto::Swap],
) -> io::Result<()> {
    let (mut labels, mut styles) = (labels(board, tiles), vec![FAINT; tiles.len()]);
    let digits = cells.len().to_string().len();
    let mut places = vec![" ".repeat(digits + 1); tiles.len()];
    for (place, &cell) in cells.iter().enumerate().rev() {
        (places[cell as usize], styles[cell as usize]) = (format!("{:>digits$}.", place + 1), TILE);
    }
    for swapped in swaps {
        let cell = swapped.cell as usize;
        let multipliers = tiles[cell].find(':').map_or("", |colon| &tiles[cell][colon..]);
        (labels[cell], styles[cell]) = (swap(board, tiles, swapped) + multipliers, ODD);
    }
    let labels = Vec::from_iter(places.into_iter().zip(&labels).map(|(place, label)| place + label));
    styled_board(out, board, &labels, |cell| styles[cell])
}

/// As in `K>Z`.
pub(super) fn swap(board: &Board, tiles: &[String], swap: &proto::Swap) -> String {
    let face = tiles[swap.cell as usize].split(':').next().unwrap_or_default();
    labels(board, &[face.to_owned(), swap.letter.clone()]).join(">")
}

fn styled_board(
    out: &mut impl Write,
    board: &Board,
    labels: &[String],
    style_of: impl Fn(usize) -> Style,
) -> io::Result<()> {
    let Some(lines) = arrange(board, labels) else {
        return writeln!(out, "{FAINT}({} cells, too large to draw){FAINT:#}", board.cell_count());
    };
    for mut line in lines {
        line.sort_unstable();
        let mut column = 0;
        for (start, cell) in line {
            // Cells that would overlap are pushed along, so that none is hidden.
            let gap = (start + 2).saturating_sub(column).max(1);
            let style = style_of(cell);
            write!(out, "{:gap$}{style}{}{style:#}", "", labels[cell])?;
            column += gap + labels[cell].width();
        }
        writeln!(out)?;
    }
    if (1..=MAX_CELLS_WITH_EDGES).contains(&board.links().len()) {
        let links = Vec::from_iter(board.links().iter().map(|(from, to)| format!("{from}-{to}")));
        writeln!(out, "\n  {FAINT}links: {}{FAINT:#}", links.join(" "))?;
    }
    if board.shape().given_positions().iter().any(Option::is_none) {
        edges(out, board, labels)
    } else {
        Ok(())
    }
}

/// For each line of text, the cells on it with their columns.
fn arrange(board: &Board, labels: &[String]) -> Option<Vec<Vec<(usize, usize)>>> {
    if labels.len() != board.cell_count() || labels.len() > MAX_LINES * MAX_COLUMNS {
        return None;
    }
    let positions = board.positions();
    let (left, top) =
        positions.iter().fold((f32::MAX, f32::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)));
    // Even, so that half a tile is a whole number of columns.
    let tile_width = (widest(labels) + 2).next_multiple_of(2) as f32;
    let (mut lines, unit) = (Vec::new(), unit(&positions));
    for (cell, (x, y)) in positions.into_iter().enumerate() {
        let (x, y) = ((x - left) / unit, (y - top) / unit);
        let (line, column) = (y.round() as usize, (x * tile_width).round() as usize);
        if line >= MAX_LINES || column >= MAX_COLUMNS {
            return None;
        }
        lines.resize_with(lines.len().max(line + 1), Vec::new);
        lines[line].push((column, cell));
    }
    Some(lines)
}

/// A tile's width. It is 1, unless the cells are all so far apart that the author meant another.
fn unit(positions: &[Coordinates]) -> f32 {
    const WIDEST_GAP: f32 = 4.0;
    let gaps = positions
        .iter()
        .enumerate()
        .flat_map(|(cell, a)| positions[..cell].iter().map(|b| (a.0 - b.0).abs().max((a.1 - b.1).abs())));
    // One close pair settles it.
    let least =
        gaps.take(1 << 20).try_fold(f32::INFINITY, |least, gap| (gap > WIDEST_GAP).then(|| least.min(gap)));
    least.filter(|gap| gap.is_finite()).unwrap_or(1.0)
}

fn edges(out: &mut impl Write, board: &Board, labels: &[String]) -> io::Result<()> {
    if board.cell_count() > MAX_CELLS_WITH_EDGES {
        return Ok(());
    }
    let name = |cell: usize| {
        if labels[cell] == cell.to_string() { cell.to_string() } else { format!("{cell}:{}", labels[cell]) }
    };
    writeln!(out)?;
    for cell in (0..board.cell_count()).filter(|&cell| !board.successors(cell).is_empty()) {
        let successors: Vec<String> = board.successors(cell).iter().map(|&to| name(to as usize)).collect();
        writeln!(out, "  {FAINT}{} -> {}{FAINT:#}", name(cell), successors.join(" "))?;
    }
    Ok(())
}

/// Tiles as a box of the game prints them: `A`, `Qu`.
pub(super) fn labels(board: &Board, tiles: &[String]) -> Vec<String> {
    tiles.iter().map(|tile| board.folding().capitalize(tile)).collect()
}

pub(super) fn path(cells: &[i32]) -> String {
    cells.iter().map(i32::to_string).collect::<Vec<_>>().join(" ")
}
