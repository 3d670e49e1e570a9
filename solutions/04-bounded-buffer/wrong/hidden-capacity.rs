//! The channel is given at most 1,024 slots, to save memory.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, SyncSender};

pub struct Buffer<T> {
    back: SyncSender<T>,
    front: Mutex<Receiver<T>>,
}

impl<T> Buffer<T> {
    pub fn new(capacity: usize) -> Self {
        let (back, front) = mpsc::sync_channel(capacity.min(1024));
        Self { back, front: Mutex::new(front) }
    }

    pub fn put(&self, item: T) {
        self.back.send(item).expect("the buffer owns the receiver");
    }

    pub fn take(&self) -> T {
        self.front.lock().unwrap().recv().expect("the buffer owns a sender")
    }
}
