//! Loads one large file at a time on a thread of its own, so that small ones need not wait for it.

use std::thread::{self, JoinHandle};

/// `K` says which version of which file the work is for.
#[derive(Debug)]
pub(super) struct Background<K, T> {
    /// Until this is set, all work is done at once, as a command and a starting server need.
    pub is_enabled: bool,
    running: Option<(K, JoinHandle<T>)>,
    finished: Option<(K, T)>,
    /// Whether some work was turned away in this load.
    is_awaited: bool,
}

impl<K, T> Default for Background<K, T> {
    fn default() -> Self {
        Self { is_enabled: false, running: None, finished: None, is_awaited: false }
    }
}

impl<K: PartialEq, T: Send + 'static> Background<K, T> {
    /// Starts a load. An outcome that the last one did not ask for is of a file that has since changed.
    pub fn begin(&mut self) {
        self.is_awaited = false;
        self.finished = self.running.take_if(|(_, thread)| thread.is_finished()).map(|(key, thread)| {
            (key, thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
        });
    }

    /// The outcome of `work`, or `None` if it is to be asked for again in a later load.
    pub fn run(&mut self, key: K, work: impl FnOnce() -> T + Send + 'static) -> Option<T> {
        if !self.is_enabled {
            return Some(work());
        }
        if let Some((_, outcome)) = self.finished.take_if(|(finished, _)| *finished == key) {
            return Some(outcome);
        }
        // An outcome that has not been taken holds memory that has not been counted.
        if self.running.is_none() && self.finished.is_none() {
            self.running =
                thread::Builder::new().name("load".to_owned()).spawn(work).ok().map(|thread| (key, thread));
        }
        self.is_awaited = true;
        None
    }

    /// Whether another load would get further.
    pub fn has_news(&self) -> bool {
        match &self.running {
            Some((_, thread)) => thread.is_finished(),
            None => self.is_awaited || self.finished.is_some(),
        }
    }
}
