//! The rows in which a spreadsheet sums up those above.
//!
//! Their labels are words too, so a label alone does not mark one.

use crate::text;

const LABELS: &str =
    "total totals subtotal sum count average mean summe gesamt insgesamt somme suma totale totaal";

/// The rows of words so far.
#[derive(Default)]
pub(super) struct Tally {
    rows: usize,
    /// Of each row's number, if any had one.
    sum: Option<f64>,
    /// The part of the sum that a subtotal has covered.
    subtotalled: f64,
    has_capitals: bool,
}

impl Tally {
    /// Whether a row sums up the others. If not, it is counted among them.
    pub fn is_total(&mut self, word: &str, number: Option<f64>, is_near_end: bool) -> bool {
        let is_capitalized = word.starts_with(char::is_uppercase);
        let is_odd = match (number, self.sum) {
            _ if is_near_end && is_capitalized && !self.has_capitals => self.rows > 0,
            _ if self.rows < 2 => false,
            (Some(number), Some(sum)) if is_near_end => number >= sum || number == self.rows as f64,
            (Some(number), Some(sum)) => number == sum - self.subtotalled,
            (number, sum) => is_near_end && number.is_some() != sum.is_some(),
        };
        if is_odd && LABELS.split(' ').any(|label| label == text::normalize(word)) {
            self.subtotalled = self.sum.unwrap_or_default();
            return true;
        }
        self.rows += 1;
        self.sum = number.map(|number| number + self.sum.unwrap_or_default()).or(self.sum);
        self.has_capitals |= is_capitalized;
        false
    }
}
