//! When to leave a failing service alone.

use std::time::{Duration, Instant};

const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(30);
/// Fewer faults in a row may be the fault of their words, which must not hold up the rest.
const TOLERATED_FAULTS: u32 = 3;

#[derive(Default)]
pub(super) struct Backoff {
    faults_in_a_row: u32,
    last_pause: Duration,
    paused_until: Option<Instant>,
}

impl Backoff {
    pub fn is_paused(&self, now: Instant) -> bool {
        self.paused_until.is_some_and(|end| now < end)
    }

    /// A pause that has begun runs its course, since this answer may have been sought before it.
    pub fn note_answer(&mut self) {
        *self = Self { paused_until: self.paused_until, ..Self::default() };
    }

    /// Notes a fault that may concern one word only, and returns the pause if one begins.
    pub fn note_fault(&mut self, now: Instant) -> Option<Duration> {
        self.faults_in_a_row = self.faults_in_a_row.saturating_add(1);
        if self.faults_in_a_row < TOLERATED_FAULTS { None } else { self.pause(now) }
    }

    /// Begins a pause of twice the last. Requests that fail together begin only one.
    pub fn pause(&mut self, now: Instant) -> Option<Duration> {
        if self.is_paused(now) {
            return None;
        }
        self.last_pause = (self.last_pause * 2).clamp(FIRST_PAUSE, LONGEST_PAUSE);
        self.paused_until = Some(now + self.last_pause);
        Some(self.last_pause)
    }

    /// Pauses until `end` at least.
    pub fn pause_until(&mut self, end: Instant) {
        self.paused_until = self.paused_until.max(Some(end));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pauses_double_up_to_thirty_seconds_and_an_answer_resets_them() {
        let (mut backoff, mut now) = (Backoff::default(), Instant::now());
        for seconds in [1, 2, 4, 8, 16, 30, 30] {
            let pause = Duration::from_secs(seconds);
            assert_eq!(backoff.pause(now), Some(pause));
            assert_eq!(backoff.pause(now + pause / 2), None);
            now += pause;
        }
        backoff.note_answer();
        assert_eq!(backoff.pause(now), Some(FIRST_PAUSE));
    }

    #[test]
    fn only_faults_in_a_row_pause() {
        let (mut backoff, now) = (Backoff::default(), Instant::now());
        assert_eq!([backoff.note_fault(now), backoff.note_fault(now)], [None, None]);
        backoff.note_answer();
        assert_eq!([(); 3].map(|()| backoff.note_fault(now)), [None, None, Some(FIRST_PAUSE)]);
    }

    #[test]
    fn nothing_shortens_a_pause() {
        let (mut backoff, now) = (Backoff::default(), Instant::now());
        backoff.pause_until(now + 3 * LONGEST_PAUSE);
        backoff.pause_until(now);
        backoff.pause(now);
        backoff.note_answer();
        assert!(backoff.is_paused(now + 2 * LONGEST_PAUSE));
    }
}
