//! Limits on the requests to a service.

/// Numbers of requests. `None` is no limit.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Quota {
    /// In any 60 seconds.
    pub per_minute: Option<i64>,
    /// In a calendar month, in UTC.
    pub per_month: Option<i64>,
}

impl Quota {
    pub const NOTHING: Self = Self { per_minute: Some(0), per_month: Some(0) };

    /// The requests that only probes may use, so that the last words asked can still be confirmed.
    pub fn kept_for_probes(self) -> Self {
        let [per_minute, per_month] =
            [self.per_minute, self.per_month].map(|limit| Some((limit? / 2).min(2)));
        Self { per_minute, per_month }
    }

    /// Whether either of these numbers is down to that of `floor`.
    pub fn is_down_to(self, floor: Self) -> bool {
        [self.per_minute.zip(floor.per_minute), self.per_month.zip(floor.per_month)]
            .into_iter()
            .flatten()
            .any(|(left, floor)| left <= floor)
    }
}
