//! Keeps deep recursion from overflowing the stack.

/// A debug build of a large derived `Deserialize` needs tens of kilobytes for one level.
const RED_ZONE_BYTES: usize = 256 << 10;
const SEGMENT_BYTES: usize = 4 << 20;

/// Runs `recurse`, on a new stack segment if little of the current one is left.
#[inline(always)]
pub(crate) fn run_with_stack<T>(recurse: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(RED_ZONE_BYTES, SEGMENT_BYTES, recurse)
}
