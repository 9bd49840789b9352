//! A global allocator that counts what each thread allocates.
#![allow(dead_code, reason = "the tests and the benchmark each use a part")]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

#[derive(Clone, Copy, Default)]
pub struct AllocationStats {
    pub count: usize,
    pub peak_bytes: isize,
    live_bytes: isize,
}

thread_local! {
    static STATS: Cell<AllocationStats> = const { Cell::new(AllocationStats { count: 0, peak_bytes: 0, live_bytes: 0 }) };
}

fn record_change(old_size: usize, new_size: usize) {
    let stats = STATS.get();
    let live_bytes = stats.live_bytes + new_size as isize - old_size as isize;
    STATS.set(AllocationStats {
        count: stats.count + usize::from(new_size > 0),
        peak_bytes: stats.peak_bytes.max(live_bytes),
        live_bytes,
    });
}

struct CountingAllocator;

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        record_change(0, layout.size());
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, pointer: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        record_change(layout.size(), new_size);
        unsafe { System.realloc(pointer, layout, new_size) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        record_change(layout.size(), 0);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

pub fn measure_allocations<T>(action: impl FnOnce() -> T) -> AllocationStats {
    STATS.take();
    drop(action());
    STATS.get()
}
