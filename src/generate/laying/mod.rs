//! The ways to lay words.

mod cover;
mod falls;
mod lines;
mod planting;

use super::constraints::Method;
use super::laid::LayWords;
use super::order::Order;
use crate::Result;
use crate::budget::Meter;
use crate::random::Random;

/// `None` for an order that lays no word.
pub(super) fn for_order(
    order: &Order,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Option<Box<dyn LayWords>>> {
    let constraints = &order.constraints;
    let has_words =
        !constraints.include_words.is_empty() || order.picker.is_some() || constraints.min_longest_word > 0;
    Ok(match order.method {
        Method::Dice if !has_words => None,
        Method::Dice => Some(Box::new(planting::Planter::new(order, random, meter)?)),
        Method::Lines => Some(Box::new(lines::Lines)),
        Method::Cover => Some(Box::new(cover::Coverer::new(order)?)),
        Method::Falls => Some(Box::new(falls::Falls::new(&order.board))),
    })
}
