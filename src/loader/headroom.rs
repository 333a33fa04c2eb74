//! How much of the process's memory loading a file may take.

use crate::Limits;

#[derive(Clone, Copy, Debug)]
pub(super) struct Headroom {
    pub limits: Limits,
    pub memory_limit: Option<usize>,
    /// Whether calls need their share as well.
    pub is_serving: bool,
}

impl Headroom {
    /// The limits for one file, while the loaded ones hold `held_bytes`.
    pub fn limits(&self, held_bytes: usize) -> Limits {
        let Some(container) = self.memory_limit else { return self.limits };
        let share = |percent: usize| container / 100 * percent;
        let alone = share(85).saturating_sub(held_bytes);
        // A small file must still reload where the lists have taken more than their half.
        let beside_calls = share(50).saturating_sub(held_bytes).max(share(5)).min(alone);
        Limits { memory_bytes: if self.is_serving { beside_calls } else { alone }, ..self.limits }
    }
}
