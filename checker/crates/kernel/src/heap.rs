//! The memory that model threads allocate, all taken back at once when their run ends.
//!
//! A run stops with threads asleep, and what they own is never dropped. Left to the system's
//! allocator, an answer that reserves a megabyte would lose one with each of its schedules.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::ptr::null_mut;

use crate::{limits, statics};

const SMALLEST_BLOCK: usize = 16;
const MOST_ALIGNMENT: usize = 4096;

struct Heap {
    /// Null until [`reserve`].
    start: Cell<*mut u8>,
    used: Cell<usize>,
    is_open: Cell<bool>,
    /// For each power of two, a list of freed blocks of that size, linked by their first word.
    freed: [Cell<*mut u8>; usize::BITS as usize],
}

thread_local! {
    static HEAP: Heap = const {
        Heap {
            start: Cell::new(null_mut()),
            used: Cell::new(0),
            is_open: Cell::new(false),
            freed: [const { Cell::new(null_mut()) }; _],
        }
    };
}

/// Gives this real thread's runs a heap. Its pages cost nothing until they are used.
pub fn reserve() {
    let layout = Layout::from_size_align(limits::MEMORY_BYTES, MOST_ALIGNMENT);
    // SAFETY: the size is not zero.
    let start = unsafe { System.alloc(layout.expect("the limit is a valid size")) };
    statics::note_dynamic(start.addr(), limits::MEMORY_BYTES);
    HEAP.with(|heap| heap.start.set(start));
}

/// Runs `f` with new blocks taken from the run's heap, or, for what outlives the run, not.
#[inline]
pub(crate) fn open_during<R>(is_open: bool, f: impl FnOnce() -> R) -> R {
    let was_open = HEAP.with(|heap| heap.is_open.replace(is_open && !heap.start.get().is_null()));
    let result = f();
    HEAP.with(|heap| heap.is_open.set(was_open));
    result
}

/// Every block is free again, whoever points to it.
pub(crate) fn clear() {
    HEAP.with(|heap| {
        heap.used.set(0);
        heap.freed.iter().for_each(|list| list.set(null_mut()));
    });
}

#[inline]
fn block_size(layout: Layout) -> usize {
    layout.size().max(layout.align()).max(SMALLEST_BLOCK).next_power_of_two()
}

/// `None` if the block is not the run's to give. Null if the heap is full, which also closes it.
#[inline]
pub fn allocate(layout: Layout) -> Option<*mut u8> {
    HEAP.with(|heap| {
        if !heap.is_open.get() || layout.align() > MOST_ALIGNMENT {
            return None;
        }
        let size = block_size(layout);
        let freed = &heap.freed[size.ilog2() as usize];
        if !freed.get().is_null() {
            // SAFETY: `release` wrote the link.
            return Some(freed.replace(unsafe { freed.get().cast::<*mut u8>().read() }));
        }
        let offset = heap.used.get().next_multiple_of(size.min(MOST_ALIGNMENT));
        if offset + size > limits::MEMORY_BYTES {
            heap.is_open.set(false);
            return Some(null_mut());
        }
        heap.used.set(offset + size);
        Some(heap.start.get().wrapping_add(offset))
    })
}

#[inline]
pub fn owns(block: *mut u8) -> bool {
    let start = HEAP.with(|heap| heap.start.get());
    !start.is_null() && block.addr().wrapping_sub(start.addr()) < limits::MEMORY_BYTES
}

/// # Safety
///
/// `block` came from [`allocate`] with this layout, in this run, and is no longer used.
#[inline]
pub unsafe fn release(block: *mut u8, layout: Layout) {
    let next = HEAP.with(|heap| heap.freed[block_size(layout).ilog2() as usize].replace(block));
    unsafe { block.cast::<*mut u8>().write(next) };
}
