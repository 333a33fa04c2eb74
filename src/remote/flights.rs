//! One look-up for all the callers who want a word at the same time.

use std::sync::{Arc, Mutex};

use foldhash::HashMap;
use tokio::sync::watch;

use super::lock;
use super::metrics::Outcome;

/// The look-ups that are under way, by word.
#[derive(Clone, Default)]
pub(super) struct Flights(Arc<Mutex<HashMap<String, watch::Sender<Option<Outcome>>>>>);

impl Flights {
    /// A ticket for the outcome of `word`. Its first caller also gets the flight, and must see it flown.
    pub fn join(&self, word: &str) -> (Ticket, Option<Flight>) {
        let mut flights = lock(&self.0);
        if let Some(sender) = flights.get(word) {
            return (Ticket(sender.subscribe()), None);
        }
        let (sender, receiver) = watch::channel(None);
        flights.insert(word.to_owned(), sender.clone());
        (Ticket(receiver), Some(Flight { word: word.to_owned(), sender, flights: self.clone() }))
    }
}

/// A caller's interest in a word.
pub(super) struct Ticket(watch::Receiver<Option<Outcome>>);

impl Ticket {
    /// `None` if the flight was dropped before it landed.
    pub async fn outcome(mut self) -> Option<Outcome> {
        *self.0.wait_for(Option::is_some).await.ok()?
    }
}

/// The duty to look a word up.
pub(super) struct Flight {
    pub word: String,
    sender: watch::Sender<Option<Outcome>>,
    flights: Flights,
}

impl Flight {
    pub fn land(self, outcome: Outcome) {
        self.sender.send_replace(Some(outcome));
    }

    /// Whether every caller has left. If so, no other can join.
    pub fn close_if_deserted(&self) -> bool {
        let mut flights = lock(&self.flights.0);
        let deserted = self.sender.is_closed();
        if deserted {
            self.remove_from(&mut flights);
        }
        deserted
    }

    fn remove_from(&self, flights: &mut HashMap<String, watch::Sender<Option<Outcome>>>) {
        // Once this flight is closed, the word's entry may be a later flight's.
        if flights.get(&self.word).is_some_and(|sender| sender.same_channel(&self.sender)) {
            flights.remove(&self.word);
        }
    }
}

impl Drop for Flight {
    fn drop(&mut self) {
        self.remove_from(&mut lock(&self.flights.0));
    }
}
