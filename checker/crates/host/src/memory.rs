//! The allocator, which stops an answer that allocates without end.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::AtomicIsize;
use std::sync::atomic::Ordering::Relaxed;

use kernel::limits::MEMORY_BYTES;
use kernel::{alarm, heap, statics};
use protocol::{Violation, symptom};

/// What the system's allocator spends on a block besides its contents.
const OVERHEAD: isize = 16;
/// Threads count by themselves up to this much, so that they do not contend.
const BATCH: isize = 64 << 10;

static BYTES_LEFT: AtomicIsize = AtomicIsize::new(isize::MAX / 2);

thread_local! {
    static UNCOUNTED: Cell<isize> = const { Cell::new(0) };
}

struct Metered;

#[global_allocator]
static ALLOCATOR: Metered = Metered;

pub fn set_limit() {
    // Standard output makes its buffer on first use, which must not be inside a run.
    _ = std::io::stdout();
    heap::reserve();
    BYTES_LEFT.store(MEMORY_BYTES as isize, Relaxed);
}

#[inline]
fn charge(bytes: isize) {
    let owed = UNCOUNTED.get().saturating_add(bytes);
    let settles = owed.abs() >= BATCH;
    UNCOUNTED.set(if settles { 0 } else { owed });
    if settles && BYTES_LEFT.fetch_sub(owed, Relaxed) < owed {
        run_out();
    }
}

#[cold]
fn run_out() -> ! {
    // Reporting allocates too.
    BYTES_LEFT.store(isize::MAX / 2, Relaxed);
    alarm::abandon(Violation {
        symptom: symptom::OUT_OF_MEMORY.into(),
        message: format!(
            "the answer allocates without end: it was stopped at {} MiB",
            MEMORY_BYTES >> 20
        ),
        site: alarm::last_site(),
        ..Violation::default()
    })
}

fn noted(block: *mut u8, size: usize) -> *mut u8 {
    statics::note_dynamic(block.addr(), size);
    block
}

// SAFETY: every request goes unchanged to `System` or the run's heap, and a block goes back to
// where it came from.
unsafe impl GlobalAlloc for Metered {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if let Some(block) = heap::allocate(layout) {
            return if block.is_null() { run_out() } else { block };
        }
        charge((layout.size() as isize).saturating_add(OVERHEAD));
        noted(unsafe { System.alloc(layout) }, layout.size())
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        if heap::owns(block) {
            unsafe {
                let moved = self.alloc(Layout::from_size_align_unchecked(size, layout.align()));
                moved.copy_from_nonoverlapping(block, size.min(layout.size()));
                heap::release(block, layout);
                return moved;
            }
        }
        charge(size as isize - layout.size() as isize);
        noted(unsafe { System.realloc(block, layout, size) }, size)
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        if heap::owns(block) {
            return unsafe { heap::release(block, layout) };
        }
        charge(-(layout.size() as isize) - OVERHEAD);
        unsafe { System.dealloc(block, layout) }
    }
}
