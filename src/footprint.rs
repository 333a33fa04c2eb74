//! What things cost in memory.

/// The most bytes that a value holds, or that the work which it describes may come to hold.
///
/// A host that shares its memory between calls asks before it lets one go on. So an estimate errs
/// high, and is written beside the structure that it is for.
pub trait Footprint {
    /// The estimate, in bytes.
    fn footprint(&self) -> usize;
}

impl<T: Footprint> Footprint for Option<T> {
    fn footprint(&self) -> usize {
        self.as_ref().map_or(0, T::footprint)
    }
}
