//! Signs of life for the watchdog, and the way out when a run cannot be ended in good order.

use std::panic::Location;
use std::ptr;
use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicPtr, AtomicU64};

use protocol::Violation;

use crate::Site;
use crate::record::portable;

static BEATS: AtomicU64 = AtomicU64::new(0);
static LAST_SITE: AtomicPtr<Location<'static>> = AtomicPtr::new(ptr::null_mut());
static EXIT: OnceLock<fn(Violation) -> !> = OnceLock::new();

/// Racing beats may count as one: the watchdog only looks for a change.
#[inline]
pub fn beat() {
    BEATS.store(BEATS.load(Relaxed).wrapping_add(1), Relaxed);
}

pub fn beats() -> u64 {
    BEATS.load(Relaxed)
}

#[inline]
pub(crate) fn passing(site: Site) {
    LAST_SITE.store(ptr::from_ref(site).cast_mut(), Relaxed);
}

/// The last operation that the running model thread performed.
pub fn last_site() -> Option<protocol::Site> {
    // SAFETY: only `&'static Location`s are stored.
    unsafe { LAST_SITE.load(Relaxed).as_ref() }.map(portable)
}

pub fn on_abandon(exit: fn(Violation) -> !) {
    EXIT.get_or_init(|| exit);
}

/// Reports `violation` with no trace, and ends the process.
pub fn abandon(violation: Violation) -> ! {
    match EXIT.get() {
        Some(exit) => exit(violation),
        None => panic!("{}", violation.message),
    }
}
