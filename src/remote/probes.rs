//! Whether a service still tells words from non-words.
//!
//! A broken one gives every word the same answer. So an answer is believed only once a later request
//! has had a different one. Among many words that comes free, and otherwise a probe is sent.

use std::time::Duration;

use tokio::sync::watch;

/// No language has this word.
pub(super) const NON_WORD: &str = "zqxjkvwqzx";
/// For how long, and for how many requests, an answer waits for other words to confirm it.
const PATIENCE: Duration = Duration::from_secs(1);
const PATIENCE_REQUESTS: u64 = 32;

/// Requests are numbered from one, in the order in which they are sent.
pub(super) type RequestNumber = u64;

/// An answer that is not believed yet.
#[derive(Clone, Copy)]
pub(super) struct Unconfirmed {
    pub is_word: bool,
    /// The last request that had been sent when it arrived.
    after: RequestNumber,
}

#[derive(Default)]
struct Requests {
    last_sent: RequestNumber,
    last_yes: RequestNumber,
    /// The last that had a reply of any other kind.
    last_not_yes: RequestNumber,
    /// The words that are being asked, or are queued to be.
    under_way: usize,
}

impl Requests {
    fn confirm(&self, answer: Unconfirmed) -> bool {
        answer.after < if answer.is_word { self.last_not_yes } else { self.last_yes }
    }
}

/// What one service has replied lately.
#[derive(Default)]
pub(super) struct Evidence(watch::Sender<Requests>);

impl Evidence {
    /// Counts a word as under way, until the result is dropped.
    pub fn expect_word(&self) -> UnderWay<'_> {
        self.0.send_modify(|requests| requests.under_way += 1);
        UnderWay(self)
    }

    pub fn note_request(&self) -> RequestNumber {
        let mut number = 0;
        self.0.send_modify(|requests| {
            requests.last_sent += 1;
            number = requests.last_sent;
        });
        number
    }

    pub fn note_reply(&self, request: RequestNumber, is_yes: bool) {
        self.0.send_modify(|requests| {
            let last = if is_yes { &mut requests.last_yes } else { &mut requests.last_not_yes };
            *last = request.max(*last);
        });
    }

    /// An answer that has just arrived.
    pub fn doubt(&self, is_word: bool) -> Unconfirmed {
        Unconfirmed { is_word, after: self.0.borrow().last_sent }
    }

    pub fn confirms(&self, answer: Unconfirmed) -> bool {
        self.0.borrow().confirm(answer)
    }

    /// Waits for as long as other words may soon save a probe.
    pub async fn wait_for_other_words(&self, answer: Unconfirmed) {
        let mut requests = self.0.subscribe();
        let is_over = |requests: &Requests| {
            requests.confirm(answer)
                || requests.under_way == 0
                || requests.last_sent >= answer.after + PATIENCE_REQUESTS
        };
        tokio::time::timeout(PATIENCE, requests.wait_for(is_over)).await.ok();
    }
}

pub(super) struct UnderWay<'a>(&'a Evidence);

impl Drop for UnderWay<'_> {
    fn drop(&mut self) {
        self.0.0.send_modify(|requests| requests.under_way -= 1);
    }
}
