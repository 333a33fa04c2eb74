//! Prices for the items of a cover, which bound how few words can finish it.
//!
//! Give each cell any price. A cover's words have every cell once, so their prices add up to the
//! board's. If the free cells cost 30 and no place costs more than 10, they need three more
//! words, and three will do only if each costs exactly 10.
//!
//! Any prices give right answers. With a price of one for each cell, this is the familiar bound by
//! the longest word. The bound is tightest when the dearest place is as cheap as it can be for
//! the board's total, which is the dual of the cover's linear program. [`balance`] comes close to that.

use super::lists::Lists;
use crate::Result;
use crate::budget::Meter;

/// Between two stages every share is squared, so that the places with large shares, which are those
/// of the covers with few words, count for more. Starting with such uneven shares would converge slowly.
const STAGES: usize = 5;
const SWEEPS_PER_STAGE: usize = 6;
const FIRST_SHARE: f64 = 1.0 / 16.0;
/// Scales stay within this factor of one, so that where there is no cover they cannot overflow.
const MAX_SCALE: f64 = 1e120;

/// A price for each item, given the places that have each.
///
/// Each place takes a share of the cover. The shares at each item in turn are scaled to add up to
/// one (iterative proportional fitting). A cell that only short words reach must be scaled up the most,
/// and its price is the logarithm of its scale.
///
/// Only correctly rounded arithmetic is used, so every machine gets the same prices, and with them the
/// same order of solutions.
pub(super) fn balance(by_item: &Lists, places: usize, meter: &mut Meter) -> Result<Vec<i64>> {
    let bounded = |scale: f64| scale.clamp(1.0 / MAX_SCALE, MAX_SCALE);
    let (mut shares, mut scales) = (vec![FIRST_SHARE; places], vec![1.0; by_item.len()]);
    for stage in 0..STAGES {
        if stage > 0 {
            shares.iter_mut().for_each(|share| *share *= *share);
            scales.iter_mut().for_each(|scale| *scale = bounded(*scale * *scale));
        }
        for _ in 0..SWEEPS_PER_STAGE {
            for (item, scale) in scales.iter_mut().enumerate() {
                let holders = by_item.get(item);
                meter.spend(4 + holders.len())?;
                let sum: f64 = holders.iter().map(|&id| shares[id as usize]).sum();
                let factor = bounded(*scale / (sum + f64::MIN_POSITIVE)) / *scale;
                holders.iter().for_each(|&id| shares[id as usize] *= factor);
                *scale *= factor;
            }
        }
    }
    Ok(scales.into_iter().map(log2).collect())
}

/// In 256ths, and roughly: a float's bits are its exponent and then its fraction.
pub(super) fn log2(number: f64) -> i64 {
    (number.to_bits() as i64 - 1f64.to_bits() as i64) >> (f64::MANTISSA_DIGITS - 1 - 8)
}
