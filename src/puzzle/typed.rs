//! A board as a person types it: `lnto epro stie nesi`, rows on lines, a spreadsheet's cells.

use super::rows::TypedRows;
use super::tokens::{Size, bracketed, groups, has_several_groups, is_marked, lines, size_header};
use super::{gaps, pasted, several};
use crate::board::default_dice::Digraph;
use crate::board::shape::Shape;
use crate::error::{ensure, quote};
use crate::language::Folding;
use crate::tiles::{Tile, TileId, Tiles};
use crate::{Board, Error, Limits, Result, text};

/// Reads typed boards.
#[derive(Clone, Copy)]
pub(super) struct LetterReader<'a> {
    /// The cells to fill. With none, the text gives its own rectangle.
    shape: Option<&'a Shape>,
    digraph: Option<Digraph>,
    folding: &'a Folding,
    limits: &'a Limits,
}

/// What a run's letters are where they can be read as one tile, as `qu` can.
#[derive(Clone, Copy, PartialEq)]
enum Letters {
    Joined,
    Apart,
}

impl<'a> LetterReader<'a> {
    /// A reader for the dice and the language of `board`.
    pub fn new(board: &'a Board, shape: Option<&'a Shape>, limits: &'a Limits) -> Self {
        Self { shape, digraph: board.rules().dice.digraph(), folding: board.folding(), limits }
    }

    /// Replaces `tiles`. Returns the size that the text gives, if there is no shape to fill.
    pub fn read(&self, typed: &str, tiles: &mut Tiles) -> Result<Option<Size>> {
        let side = typed.len().isqrt();
        let fits = match self.shape {
            Some(shape) => shape.cell_count() == typed.len(),
            None => {
                side * side == typed.len()
                    && (1..=self.limits.cells).contains(&typed.len())
                    && !self.may_join(typed)
            }
        };
        if fits && self.read_one_letter_a_cell(typed, tiles) {
            return Ok(self.shape.is_none().then_some((side, side)));
        }
        if let Some(rows) = pasted::from_json(typed) {
            return self.read_rows(&rows, tiles);
        }
        let outcome = self.read_rows(typed, tiles);
        // Letters that fill a named board are that board, however they are set out.
        if self.shape.is_none() || outcome.is_err() {
            let unsized_reader = Self { shape: None, ..*self };
            several::refuse(typed, |line| unsized_reader.read(line, &mut Tiles::default()).ok().flatten())?;
        }
        outcome
    }

    fn read_rows(&self, typed: &str, tiles: &mut Tiles) -> Result<Option<Size>> {
        let (typed, is_one_tile) =
            (self.folding.normalize_tiles(typed), |group: &str| self.is_one_tile(group));
        let outcome = match gaps::fill_quoted(&typed, &is_one_tile) {
            None => self.read_table(&typed, tiles),
            Some(filled) => self.read_table(&filled, tiles).or_else(|error| {
                match gaps::may_separate(&typed, &is_one_tile) {
                    true => self.read_table(&typed, tiles).map_err(|_| error),
                    false => Err(error),
                }
            }),
        };
        outcome.map_err(|error| pasted::with_advice(error, &typed))
    }

    /// Reads rows that may have bars between their tiles.
    fn read_table(&self, typed: &str, tiles: &mut Tiles) -> Result<Option<Size>> {
        match (pasted::from_bars(typed), self.shape) {
            (Some(rows), None) => self.read_either_way(&rows, tiles),
            // A board that was named may really be one column of tiles such as `a|e`.
            (Some(rows), Some(_)) => {
                self.read_either_way(typed, tiles).or_else(|_| self.read_either_way(&rows, tiles))
            }
            (None, None) => {
                pasted::refuse_dashed_rows(typed)?;
                gaps::refuse_unquoted(typed, &|group| self.is_one_tile(group))?;
                self.read_either_way(typed, tiles)
            }
            (None, Some(_)) => self.read_either_way(typed, tiles),
        }
    }

    fn may_join(&self, typed: &str) -> bool {
        self.folding.language().is_some() || self.digraph.is_some_and(|digraph| typed.contains(digraph.text))
    }

    fn read_either_way(&self, typed: &str, tiles: &mut Tiles) -> Result<Option<Size>> {
        self.read_as(typed, Letters::Joined, tiles).or_else(|error| match self.may_join(typed) {
            true => self.read_as(typed, Letters::Apart, tiles).map_err(|_| error),
            false => Err(error),
        })
    }

    /// The form in which programs send boards by the million. It can be read in only one way.
    fn read_one_letter_a_cell(&self, typed: &str, tiles: &mut Tiles) -> bool {
        if !typed.bytes().fold(true, |all, byte| all & byte.is_ascii_lowercase()) {
            return false;
        }
        tiles.clear();
        let short = self.digraph.and_then(|digraph| Some((u8::try_from(digraph.short?).ok()?, digraph.tile)));
        let (short, long) = match short.filter(|(short, _)| typed.as_bytes().contains(short)) {
            Some((short, tile)) => (short, tiles.id(tile)),
            None => (0, TileId::Letter('\0')),
        };
        let ids = typed.bytes().map(|byte| if byte == short { long } else { TileId::Letter(byte.into()) });
        tiles.cells_mut().extend(ids);
        true
    }

    fn read_as(&self, typed: &str, letters: Letters, tiles: &mut Tiles) -> Result<Option<Size>> {
        tiles.clear();
        let mut lines = lines(typed).peekable();
        let header = lines.peek().and_then(|line| size_header(line));
        if header.is_some() {
            lines.next();
        }
        let first = lines.next().ok_or_else(|| Error::invalid("there are no letters"))?;

        let mut row_ends = Vec::new();
        if header.is_some() || lines.peek().is_some() {
            let lines = [first].into_iter().chain(lines);
            if self.shape.is_none() {
                gaps::refuse_blank_cells(lines.clone())?;
            }
            for line in lines {
                let is_run = !has_several_groups(line);
                for group in groups(line) {
                    if is_run && !is_marked(group) {
                        self.push_run(group, letters, tiles)?
                    } else {
                        self.push_group(group, tiles)?
                    }
                }
                row_ends.push(tiles.len());
            }
        } else if groups(first).all(|group| self.is_one_tile(group))
            && (letters == Letters::Joined || !text::is_word(first))
        {
            groups(first).try_for_each(|group| self.push_group(group, tiles))?;
            row_ends.push(tiles.len());
        } else {
            for group in groups(first) {
                self.push_run(group, letters, tiles)?;
                row_ends.push(tiles.len());
            }
        }
        TypedRows { ends: &row_ends, header }.fit(self.shape, tiles)
    }

    fn is_one_tile(&self, group: &str) -> bool {
        self.first_tile(group, Letters::Joined) == group || bracketed(group).is_some() || is_marked(group)
    }

    /// The start of a run that makes one tile, if the run starts with a letter.
    fn first_tile<'r>(&self, run: &'r str, letters: Letters) -> &'r str {
        let digraph =
            self.digraph.filter(|digraph| letters == Letters::Joined && run.starts_with(digraph.text));
        match (digraph, self.folding.language()) {
            (Some(digraph), _) => &run[..digraph.text.len()],
            (None, Some(language)) if letters == Letters::Joined => language.first_tile(run),
            (None, Some(language)) => language.first_letter(run),
            (None, None) => &run[..run.ceil_char_boundary(1)],
        }
    }

    fn push_run(&self, run: &str, letters: Letters, tiles: &mut Tiles) -> Result<()> {
        let mut rest = run;
        while let Some(first) = rest.chars().next() {
            let length = match first {
                '[' => {
                    1 + rest
                        .find(']')
                        .ok_or_else(|| Error::invalid(format!("the [ in {} is never closed", quote(run))))?
                }
                '?' | '.' | '#' | '_' => 1,
                _ if text::is_letter(first) => self.first_tile(rest, letters).len(),
                _ => {
                    let advice = if is_marked(&rest[..first.len_utf8()]) {
                        "; in a run, write such a tile in brackets, as in ca[t:2l]"
                    } else {
                        ""
                    };
                    return Err(Error::invalid(format!(
                        "{} in {} is not a letter{advice}",
                        quote(&first.to_string()),
                        quote(run)
                    )));
                }
            };
            self.push_group(&rest[..length], tiles)?;
            rest = &rest[length..];
        }
        Ok(())
    }

    fn push_group(&self, group: &str, tiles: &mut Tiles) -> Result<()> {
        let most = self.shape.map_or(0, Shape::typed_cell_count).max(self.limits.cells);
        ensure!(tiles.len() < most, "there are more tiles than the limit of {} cells", self.limits.cells);
        let parse = |written: &str| Tile::parse(written, self.folding, self.limits);
        let shortened = self.digraph.and_then(|digraph| Some((digraph, group.strip_prefix(digraph.short?)?)));
        let id = match (shortened, group.parse(), bracketed(group)) {
            (Some((digraph, "")), ..) => tiles.id(digraph.tile),
            (Some((digraph, multipliers)), ..) if multipliers.starts_with(':') => {
                tiles.id(&parse(&[digraph.text, multipliers].concat())?)
            }
            (_, Ok(letter), _) if text::is_letter(letter) => TileId::Letter(letter),
            (.., inner) => tiles.id(&parse(inner.unwrap_or(group))?),
        };
        tiles.cells_mut().push(id);
        Ok(())
    }
}
