//! Lays words so that they cover a board, a letter to a cell.

mod span;
mod tiling;

use span::Span;
use tiling::{Contacts, Tiling};

use crate::Result;
use crate::budget::Meter;
use crate::error::count;
use crate::generate::laid::{LaidWord, LayWords, Laying, Revision};
use crate::generate::order::Order;
use crate::generate::refusal::{require, unsatisfiable};
use crate::random::Random;

#[derive(Debug)]
pub(super) struct Coverer {
    contacts: Contacts,
    /// The ways that the spanning word is long enough to go.
    spans: Vec<Span>,
}

impl Coverer {
    /// Fails for a spanning word that cannot span the board.
    pub fn new(order: &Order) -> Result<Self> {
        let spans = if order.constraints.spanning_word.is_empty() { Vec::new() } else { spans(order)? };
        Ok(Self { contacts: Contacts::new(&order.board), spans })
    }
}

impl LayWords for Coverer {
    fn lay(
        &mut self,
        order: &Order,
        earlier: Revision,
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<Option<Laying>> {
        meter.spend(16 * order.board.cell_count())?;
        let words = match earlier.words {
            [] => order.words_to_fill(random, meter)?,
            words => Some(words.iter().map(|laid| laid.word.clone()).collect()),
        };
        let Some(mut words) = words else { return Ok(None) };
        let lengths = words.iter().map(|word| order.cutter.cells(word)).collect();
        let mut tiling = Tiling::new(&order.board, &self.contacts, lengths);
        earlier.words.iter().enumerate().for_each(|(number, laid)| tiling.put(number, laid.cells.clone()));
        for &cell in earlier.cells {
            if let Some(number) = tiling.owner(cell)
                && let Some(word) = order.pick_in_place_of(&words[number], &words, random, meter)?
            {
                words[number] = word;
            }
            // Two words of one length can change places, and leave every path as it is.
            let (number, other) = (tiling.owner(cell), random.below(words.len()));
            let may_swap = |&number: &usize| {
                number != other
                    && earlier.words[number].cells.len() == earlier.words[other].cells.len()
                    && [number, other].iter().all(|&it| words[it] != order.constraints.spanning_word)
            };
            match number.filter(may_swap) {
                Some(number) => words.swap(number, other),
                None => tiling.lift_around(cell, random),
            }
        }
        let spanning = words.iter().position(|word| *word == order.constraints.spanning_word);
        if !tiling.fill(spanning.map(|number| (number, &self.spans[..])), random, meter)? {
            return Ok(None);
        }
        let laid = words.into_iter().zip(tiling.into_paths()).map(|(word, cells)| LaidWord { word, cells });
        Ok(Some(Laying::of(laid.collect(), &order.cutter)))
    }
}

fn spans(order: &Order) -> Result<Vec<Span>> {
    let Some(grid) = order.board.shape().grid() else {
        return Err(unsatisfiable("spanning_word", "the board is not a grid, so it has no sides".into()));
    };
    let word = &order.constraints.spanning_word;
    let (mut spans, letters) = (Span::all(grid), order.cutter.cells(word));
    let fewest = spans.iter().map(Span::fewest_letters).min().unwrap_or(0);
    spans.retain(|span| span.fewest_letters() <= letters);
    require!(
        in "spanning_word": !spans.is_empty(),
        "{} has {}, and it takes {fewest} to touch two opposite sides",
        order.quote(word),
        count(letters, "letter")
    );
    Ok(spans)
}
