//! A caller whose `compute` panicked takes the value that another has stored since.

use std::collections::HashMap;
use std::hash::Hash;
use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, OnceLock};

pub struct MemoCache<K, V> {
    cells: Mutex<HashMap<K, Arc<OnceLock<V>>>>,
}

impl<K: Eq + Hash, V: Clone> MemoCache<K, V> {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self { cells: Mutex::default() }
    }

    pub fn get_or_compute(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let cell = Arc::clone(self.cells.lock().unwrap().entry(key).or_default());
        panic::catch_unwind(AssertUnwindSafe(|| cell.get_or_init(compute).clone()))
            .or_else(|payload| cell.get().cloned().ok_or(payload))
            .unwrap_or_else(|payload| panic::resume_unwind(payload))
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.cells.lock().unwrap().get(key)?.get().cloned()
    }
}
