//! `get` takes a write lock for a missing value, although its holder may only be looking again.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, PoisonError, RwLock, TryLockError};

pub struct MemoCache<K, V> {
    cells: Mutex<HashMap<K, Arc<RwLock<Option<V>>>>>,
}

impl<K: Eq + Hash, V: Clone> MemoCache<K, V> {
    #[allow(clippy::new_without_default)]
    pub fn new() -> Self {
        Self { cells: Mutex::default() }
    }

    pub fn get_or_compute(&self, key: K, compute: impl FnOnce() -> V) -> V {
        let cell = Arc::clone(self.cells.lock().unwrap().entry(key).or_default());
        if let Some(value) = &*cell.read().unwrap_or_else(PoisonError::into_inner) {
            return value.clone();
        }
        cell.write().unwrap_or_else(PoisonError::into_inner).get_or_insert_with(compute).clone()
    }

    pub fn get(&self, key: &K) -> Option<V> {
        let cell = Arc::clone(self.cells.lock().unwrap().get(key)?);
        match cell.try_read() {
            Ok(value) => value.clone(),
            Err(TryLockError::Poisoned(value)) => value.into_inner().clone(),
            Err(TryLockError::WouldBlock) => None,
        }
    }
}
