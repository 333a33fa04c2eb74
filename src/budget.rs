//! Stopping a search: by steps, by the clock, or from another thread.
//!
//! The worst searches find nothing, so they are watched by steps taken and not by results.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, LazyLock};
use std::time::{Duration, Instant};

use crate::{Error, Result};

/// How much a search may do. Clones share one count of steps and one cancellation.
#[derive(Clone, Debug, Default)]
pub struct Budget {
    max_steps: Option<u64>,
    deadline: Option<Instant>,
    check: Option<HostCheck>,
    spent: Arc<AtomicU64>,
    cancelled: Arc<AtomicBool>,
}

#[derive(Clone)]
struct HostCheck(Arc<dyn Fn() -> Result<()> + Send + Sync>);

impl fmt::Debug for HostCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HostCheck")
    }
}

impl Budget {
    /// A budget that only [`Budget::cancel`] ends.
    pub fn unlimited() -> Self {
        Self::default()
    }

    /// Allows about `steps` more steps, then fails with [`Exhausted`](crate::ErrorKind::Exhausted). A step takes a
    /// few nanoseconds, and a 4x4 board about 500 of them.
    #[must_use]
    pub fn with_steps(self, steps: u64) -> Self {
        Self { max_steps: Some(steps), spent: Arc::default(), ..self }
    }

    /// Fails with [`Error::deadline_passed`] once `deadline` has passed.
    #[must_use]
    pub fn with_deadline(self, deadline: Instant) -> Self {
        Self { deadline: Some(deadline), ..self }
    }

    /// Runs `check` every few thousand steps, and fails with its error. It is for a host with a
    /// clock or an interrupt of its own, and replaces any earlier check or work limit.
    #[must_use]
    pub fn with_check(self, check: impl Fn() -> Result<()> + Send + Sync + 'static) -> Self {
        Self { check: Some(HostCheck(Arc::new(check))), ..self }
    }

    /// Fails with [`Error::work_limit`] once the rest of `total` has been used, counting from now.
    #[must_use]
    pub fn with_work_limit(self, total: Duration, used: Duration) -> Self {
        let (started, left) = (Instant::now(), total.saturating_sub(used));
        self.with_check(move || if started.elapsed() < left { Ok(()) } else { Err(Error::work_limit(total)) })
    }

    /// Stops every search that uses this budget or a clone of it.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Looks at the budget without taking a step.
    ///
    /// # Errors
    /// If it has run out.
    pub fn check(&self) -> Result<()> {
        self.settle(0)
    }

    /// About how many of the steps that [`Self::with_steps`] allowed have been taken.
    pub fn steps_spent(&self) -> u64 {
        self.spent.load(Relaxed)
    }

    /// A count of steps for one thread.
    pub fn meter(&self) -> Meter<'_> {
        Meter { budget: self, unsettled: 0, own_steps: None }
    }

    fn settle(&self, steps: u64) -> Result<()> {
        if self.cancelled.load(Relaxed) {
            return Err(Error::cancelled());
        }
        // The clock is read only for a limit that needs it, since some targets have none.
        if self.deadline.is_some_and(|deadline| Instant::now() >= deadline) {
            return Err(Error::deadline_passed());
        }
        if let Some(HostCheck(check)) = &self.check {
            check()?;
        }
        match self.max_steps {
            Some(max) if self.spent.fetch_add(steps, Relaxed) + steps > max => Err(Error::out_of_steps(max)),
            _ => Ok(()),
        }
    }
}

/// Counts one thread's steps, and reports them to the [`Budget`] in batches, so that a step costs
/// one addition.
#[derive(Debug)]
pub struct Meter<'a> {
    budget: &'a Budget,
    unsettled: usize,
    /// The steps that this meter has left, where it has a limit besides the budget's.
    own_steps: Option<u64>,
}

impl<'a> Meter<'a> {
    const STEPS_PER_SETTLEMENT: usize = 8192;

    pub(crate) fn unlimited() -> Self {
        static UNLIMITED: LazyLock<Budget> = LazyLock::new(Budget::unlimited);
        UNLIMITED.meter()
    }

    /// Unlimited where there is no budget.
    pub(crate) fn of(budget: Option<&'a Budget>) -> Self {
        budget.map_or(Self::unlimited(), Budget::meter)
    }

    /// Counts steps that have been taken, or are about to be.
    ///
    /// # Errors
    /// If the budget has run out.
    #[inline]
    pub fn spend(&mut self, steps: usize) -> Result<()> {
        self.unsettled = self.unsettled.saturating_add(steps);
        if self.unsettled < Self::STEPS_PER_SETTLEMENT {
            return Ok(());
        }
        self.settle()
    }

    fn settle(&mut self) -> Result<()> {
        let steps = std::mem::take(&mut self.unsettled) as u64;
        self.budget.settle(steps)?;
        if let Some(left) = &mut self.own_steps {
            *left = left.checked_sub(steps).ok_or_else(|| Error::out_of_steps(*left))?;
        }
        Ok(())
    }

    /// Runs out after so many more steps, if the budget has not by then.
    pub fn limit_to(&mut self, steps: u64) {
        self.own_steps = Some(steps);
    }

    pub(crate) fn budget(&self) -> &'a Budget {
        self.budget
    }
}
