//! The states that a search need not visit again.

/// A cache of 64-bit hashes of states. A newer one takes the slot of an older one, so a state may be
/// forgotten, which only costs time. The default keeps nothing.
#[derive(Debug, Default)]
pub(super) struct Seen(Vec<u64>);

impl Seen {
    pub const BYTES: usize = 1 << 20;

    pub fn new() -> Self {
        Self(vec![0; Self::BYTES / size_of::<u64>()])
    }

    #[inline]
    pub fn contains(&self, hash: u64) -> bool {
        self.0.get(Self::slot(hash)) == Some(&(hash | 1))
    }

    #[inline]
    pub fn insert(&mut self, hash: u64) {
        if let Some(slot) = self.0.get_mut(Self::slot(hash)) {
            // An empty slot is zero.
            *slot = hash | 1;
        }
    }

    fn slot(hash: u64) -> usize {
        (hash % (Self::BYTES / size_of::<u64>()) as u64) as usize
    }
}
