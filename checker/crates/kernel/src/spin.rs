//! Recognising a thread that goes round a loop, so that an unfair schedule cannot starve the rest.

use std::ptr;

use crate::{ObjectId, Site};

const REMEMBERED: usize = 12;
const TURN: u32 = 32;
/// Long enough for a brief spin to run out while other threads stand still.
const PATIENT_TURN: u32 = 4096;
const TEDIOUS: u32 = 48;

#[derive(Default)]
pub(crate) struct Spin {
    /// A site's address, with the object's id in the upper bits.
    recent: [u64; REMEMBERED],
    next: usize,
    /// Operations in a row that the thread had recently performed already.
    repeats: u32,
}

impl Spin {
    pub fn observe(&mut self, object: ObjectId, site: Site) {
        let operation = ptr::from_ref(site).addr() as u64 ^ (object.0 as u64).rotate_right(20);
        if self.recent.contains(&operation) {
            self.repeats += 1;
        } else {
            self.repeats = 0;
            self.recent[self.next] = operation;
            self.next = (self.next + 1) % REMEMBERED;
        }
    }

    #[inline]
    pub fn is_repeating(&self) -> bool {
        self.repeats > 0
    }

    pub fn should_stand_aside(&self, yielding: bool, patient: bool) -> bool {
        let turn = if patient {
            PATIENT_TURN
        } else if yielding {
            1
        } else {
            TURN
        };
        self.is_repeating() && self.repeats.is_multiple_of(turn)
    }

    /// More of the same would add nothing to a trace.
    pub fn is_tedious(&self) -> bool {
        self.repeats > TEDIOUS
    }
}
