//! A leader whose `work` panicked falls back on the last outcome for its key, and the panic is lost.

use std::collections::HashMap;
use std::hash::Hash;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Condvar, Mutex};

struct Flight<T> {
    /// `None` while in the air, and `Some(None)` if the leader panicked.
    outcome: Mutex<Option<Option<T>>>,
    landed: Condvar,
}

impl<T: Clone> Flight<T> {
    fn land(&self, outcome: Option<T>) {
        *self.outcome.lock().unwrap() = Some(outcome);
        self.landed.notify_all();
    }

    fn wait(&self) -> Option<T> {
        let outcome = self.outcome.lock().unwrap();
        self.landed.wait_while(outcome, |outcome| outcome.is_none()).unwrap().clone().flatten()
    }
}

type SharedFlight<V, E> = Arc<Flight<Result<V, E>>>;

pub struct SingleFlight<K, V, E> {
    flights: Mutex<HashMap<K, SharedFlight<V, E>>>,
    latest: Mutex<HashMap<K, Result<V, E>>>,
}

impl<K: Eq + Hash + Clone, V: Clone, E: Clone> SingleFlight<K, V, E> {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self { flights: Mutex::default(), latest: Mutex::default() }
    }

    pub fn run(&self, key: K, work: impl FnOnce() -> Result<V, E>) -> Result<V, E> {
        loop {
            let (flight, leads) = self.board(&key);
            if leads {
                return self.lead(&key, &flight, work);
            }
            if let Some(outcome) = flight.wait() {
                return outcome;
            }
        }
    }

    /// Finds the key's flight or starts one, in one hold of the lock so that only one caller leads.
    fn board(&self, key: &K) -> (SharedFlight<V, E>, bool) {
        let mut flights = self.flights.lock().unwrap();
        if let Some(flight) = flights.get(key) {
            return (Arc::clone(flight), false);
        }
        let flight = Arc::new(Flight { outcome: Mutex::new(None), landed: Condvar::new() });
        flights.insert(key.clone(), Arc::clone(&flight));
        (flight, true)
    }

    fn lead(
        &self,
        key: &K,
        flight: &Flight<Result<V, E>>,
        work: impl FnOnce() -> Result<V, E>,
    ) -> Result<V, E> {
        let outcome = panic::catch_unwind(AssertUnwindSafe(work));
        self.flights.lock().unwrap().remove(key);
        flight.land(outcome.as_ref().ok().cloned());
        let mut latest = self.latest.lock().unwrap();
        if let Ok(outcome) = &outcome {
            latest.insert(key.clone(), outcome.clone());
        }
        let fallback = latest.get(key).cloned();
        drop(latest);
        outcome.unwrap_or_else(|payload| fallback.unwrap_or_else(|| panic::resume_unwind(payload)))
    }
}
