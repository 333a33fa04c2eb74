//! The one budget for the memory that calls hold.
//!
//! Whatever allocates for a call first grows a [`Reservation`] by an upper estimate. Heavy work may
//! not take the last eighth of the budget, nor medium work the last quarter of that, so that smaller
//! calls find room.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use tokio::sync::Notify;

use crate::api::{CallError, Cause, Weight};

const MIB: usize = 1 << 20;

pub(crate) struct MemoryPool {
    limit: usize,
    reserved: AtomicUsize,
    /// The reservations that are waiting to grow, and the bytes that they hold meanwhile.
    waiting: AtomicUsize,
    waiting_bytes: AtomicUsize,
    freed: Notify,
}

impl MemoryPool {
    /// Two fifths of the container's limit. Dictionaries, a reload and connections need the rest.
    pub fn default_limit() -> usize {
        crate::directories::container::memory_limit().map_or(400 * MIB, |limit| limit / 5 * 2)
    }

    pub fn new(limit: usize) -> Arc<Self> {
        let zero = AtomicUsize::default;
        Arc::new(Self {
            limit,
            reserved: zero(),
            waiting: zero(),
            waiting_bytes: zero(),
            freed: Notify::new(),
        })
    }

    /// A reservation for memory that is in use already, and so cannot be refused. 0 starts an empty one.
    pub fn charge(self: &Arc<Self>, bytes: usize) -> Reservation {
        let mut reservation = Reservation { budget: self.clone(), bytes: 0 };
        reservation.set(bytes);
        reservation
    }

    /// Whether so much has been charged past the limit that not even a refusal should be kept.
    pub fn is_overdrawn(&self) -> bool {
        self.reserved() > self.limit.saturating_add(self.limit / 8)
    }

    /// Fails if a reservation of this size would not fit even on an idle server.
    pub fn check_fits(&self, bytes: usize) -> Result<(), CallError> {
        // The call's own connection holds a little too.
        let most = self.ceiling(bytes, Weight::Heavy) - self.limit / 32;
        if bytes <= most {
            return Ok(());
        }
        let message = format!(
            "the call may need {} MiB of memory, and one call can have {} MiB; see --memory-budget",
            bytes.div_ceil(MIB),
            most / MIB
        );
        Err(CallError::new(Cause::TooLargeToServe, message))
    }

    pub fn limit(&self) -> usize {
        self.limit
    }

    pub fn reserved(&self) -> usize {
        self.reserved.load(SeqCst)
    }

    pub fn waiting(&self) -> usize {
        self.waiting.load(SeqCst)
    }

    /// How full the budget may be once a reservation has grown to `bytes`. A large one counts as heavy.
    fn ceiling(&self, bytes: usize, weight: Weight) -> usize {
        let eighth = self.limit / 8;
        match if bytes > eighth { Weight::Heavy } else { weight } {
            Weight::Light => self.limit,
            Weight::Medium => self.limit - eighth / 4,
            Weight::Heavy => self.limit - eighth,
        }
    }
}

/// A part of the budget, which goes back when this is dropped.
pub(crate) struct Reservation {
    budget: Arc<MemoryPool>,
    bytes: usize,
}

impl Reservation {
    pub fn bytes(&self) -> usize {
        self.bytes
    }

    /// Changes the size, whether or not there is room.
    pub fn set(&mut self, bytes: usize) {
        let (budget, held) = (&self.budget, std::mem::replace(&mut self.bytes, bytes));
        if bytes > held {
            budget.reserved.fetch_add(bytes - held, SeqCst);
        } else if bytes < held {
            budget.reserved.fetch_sub(held - bytes, SeqCst);
            if budget.waiting() > 0 {
                budget.freed.notify_waiters();
            }
        }
    }

    /// Changes the size, unless that is growth for which there is no room now.
    pub fn try_resize(&mut self, bytes: usize, weight: Weight) -> bool {
        if bytes <= self.bytes {
            self.set(bytes);
            return true;
        }
        let ceiling = self.budget.ceiling(bytes, weight);
        let grow = |reserved: usize| reserved.checked_add(bytes - self.bytes).filter(|&sum| sum <= ceiling);
        let has_grown = self.budget.reserved.fetch_update(SeqCst, SeqCst, grow).is_ok();
        if has_grown {
            self.bytes = bytes;
        }
        has_grown
    }

    /// Waits for room. `false` if `max_waiting` are waiting already, or if they hold so much that
    /// there would be none even when all else had ended: they would all wait for each other.
    pub async fn resize(&mut self, bytes: usize, weight: Weight, max_waiting: usize) -> bool {
        let budget = self.budget.clone();
        let waiter = Waiter { budget: &budget, bytes: self.bytes };
        let ahead = budget.waiting.fetch_add(1, SeqCst);
        let held_by_others = budget.waiting_bytes.fetch_add(waiter.bytes, SeqCst);
        let may_wait =
            ahead < max_waiting && held_by_others.saturating_add(bytes) <= budget.ceiling(bytes, weight);
        loop {
            // Made before the try, so that it hears of anything freed after it.
            let freed = budget.freed.notified();
            if self.try_resize(bytes, weight) {
                return true;
            }
            if !may_wait {
                return false;
            }
            freed.await;
        }
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.set(0);
    }
}

/// Takes a reservation off the count of those waiting, even if its caller leaves.
struct Waiter<'a> {
    budget: &'a MemoryPool,
    bytes: usize,
}

impl Drop for Waiter<'_> {
    fn drop(&mut self) {
        self.budget.waiting.fetch_sub(1, SeqCst);
        self.budget.waiting_bytes.fetch_sub(self.bytes, SeqCst);
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;

    use futures_util::FutureExt;

    use super::*;

    #[test]
    fn heavy_work_leaves_room_for_lighter_work() {
        let budget = MemoryPool::new(1600);
        let [mut heavy, mut medium, mut light] = [0; 3].map(|bytes| budget.charge(bytes));
        assert!(!heavy.try_resize(1401, Weight::Light) && heavy.try_resize(1400, Weight::Heavy));
        assert!(!medium.try_resize(1, Weight::Heavy) && medium.try_resize(150, Weight::Medium));
        assert!(!light.try_resize(1, Weight::Medium) && light.try_resize(50, Weight::Light));
        assert!(budget.check_fits(1350).is_ok() && budget.check_fits(1351).is_err());
        drop((heavy, medium, light));
        assert_eq!(budget.reserved(), 0);
    }

    #[test]
    fn a_reservation_waits_for_room_unless_none_could_come() {
        let budget = MemoryPool::new(1600);
        let [running, mut first, mut second] = [400, 500, 500].map(|bytes| budget.charge(bytes));
        let mut waiting = pin!(first.resize(1000, Weight::Heavy, 8));
        assert_eq!(waiting.as_mut().now_or_never(), None);
        assert_eq!(second.resize(1000, Weight::Heavy, 8).now_or_never(), Some(false), "a deadlock");
        assert_eq!(second.resize(600, Weight::Heavy, 1).now_or_never(), Some(false), "a full queue");
        drop(running);
        assert_eq!(waiting.as_mut().now_or_never(), None);
        drop(second);
        assert_eq!(waiting.now_or_never(), Some(true));
        assert_eq!((budget.reserved(), budget.waiting()), (1000, 0));
    }
}
