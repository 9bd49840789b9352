//! Keeps deep recursion from overflowing the stack.

/// Whether [`run_with_stack`] can add a segment. Elsewhere, lower limits bound the recursion.
#[allow(dead_code, reason = "only an optional language uses it")]
pub(crate) const CAN_GROW_STACK: bool =
    !cfg!(any(target_family = "wasm", target_os = "android", target_os = "ios"));

/// Runs `recurse`, on a new stack segment if little of the current one is left.
#[inline(always)]
pub(crate) fn run_with_stack<T>(recurse: impl FnOnce() -> T) -> T {
    // A debug build of a large derived `Deserialize` needs tens of kilobytes for one level.
    #[cfg(not(any(target_family = "wasm", target_os = "android", target_os = "ios")))]
    return stacker::maybe_grow(
        if cfg!(debug_assertions) { 512 << 10 } else { 96 << 10 },
        2 << 20,
        recurse,
    );
    #[cfg(any(target_family = "wasm", target_os = "android", target_os = "ios"))]
    return recurse();
}
