//! A caller finds an idle connection under one hold of the lock, and marks it lent under the next.

use std::ops::{Deref, DerefMut};
use std::ptr::NonNull;
use std::sync::Mutex;
use std::time::Duration;

use toolkit::Semaphore;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum GetError {
    Exhausted,
    ConnectFailed,
}

/// A connection stays in the pool's list while it is lent.
struct Entry<C> {
    connection: NonNull<C>,
    lent: bool,
}

// SAFETY: an entry owns its connection.
unsafe impl<C: Send> Send for Entry<C> {}

impl<C> Drop for Entry<C> {
    fn drop(&mut self) {
        // SAFETY: it came from a box, and no lease outlives the pool.
        drop(unsafe { Box::from_raw(self.connection.as_ptr()) });
    }
}

pub struct Pool<C> {
    slots: Semaphore,
    entries: Mutex<Vec<Entry<C>>>,
    connect: Box<dyn Fn() -> Option<C> + Send + Sync>,
}

impl<C> Pool<C> {
    pub fn new(capacity: usize, connect: impl Fn() -> Option<C> + Send + Sync + 'static) -> Self {
        let (slots, connect) = (Semaphore::new(capacity), Box::new(connect));
        Self { slots, entries: Mutex::default(), connect }
    }

    pub fn get(&self, timeout: Duration) -> Result<Lease<'_, C>, GetError> {
        if !self.slots.acquire_timeout(timeout) {
            return Err(GetError::Exhausted);
        }
        let idle = self.entries.lock().unwrap().iter().position(|entry| !entry.lent);
        let index = idle.map_or_else(|| self.open(), Ok)?;
        let mut entries = self.entries.lock().unwrap();
        entries[index].lent = true;
        Ok(Lease { pool: self, index, connection: entries[index].connection })
    }

    pub fn try_get(&self) -> Result<Lease<'_, C>, GetError> {
        self.get(Duration::ZERO)
    }

    fn open(&self) -> Result<usize, GetError> {
        let Some(connection) = (self.connect)() else {
            self.slots.release();
            return Err(GetError::ConnectFailed);
        };
        let mut entries = self.entries.lock().unwrap();
        entries.push(Entry { connection: Box::leak(Box::new(connection)).into(), lent: true });
        Ok(entries.len() - 1)
    }
}

pub struct Lease<'pool, C> {
    pool: &'pool Pool<C>,
    index: usize,
    connection: NonNull<C>,
}

impl<C> Deref for Lease<'_, C> {
    type Target = C;

    fn deref(&self) -> &C {
        // SAFETY: meant to be the only lease of this connection.
        unsafe { self.connection.as_ref() }
    }
}

impl<C> DerefMut for Lease<'_, C> {
    fn deref_mut(&mut self) -> &mut C {
        // SAFETY: as above.
        unsafe { self.connection.as_mut() }
    }
}

impl<C> Drop for Lease<'_, C> {
    fn drop(&mut self) {
        self.pool.entries.lock().unwrap()[self.index].lent = false;
        self.pool.slots.release();
    }
}
