//! How common words are.

/// Stands for a word that a list gives no count. It is below every real count.
pub(crate) const NO_COUNT: f64 = f64::NEG_INFINITY;

/// Each word's rank: one more than the number of higher counts, or zero where it has no count.
/// Empty if no word has one.
pub(crate) fn from_counts(counts: &[f64]) -> Vec<u32> {
    let mut descending: Vec<f64> = counts.iter().copied().filter(|&count| count != NO_COUNT).collect();
    if descending.is_empty() {
        return Vec::new();
    }
    descending.sort_unstable_by(|a, b| b.total_cmp(a));
    let rank = |count| 1 + descending.partition_point(|&other| other > count) as u32;
    counts.iter().map(|&count| if count == NO_COUNT { 0 } else { rank(count) }).collect()
}

/// A count that puts words in the order of these ranks.
pub(crate) fn as_count(rank: u32) -> f64 {
    if rank == 0 { NO_COUNT } else { -f64::from(rank) }
}
