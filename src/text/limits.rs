//! The limits on input, and the capacity estimate that keeps memory within its own.

/// The maximum nesting depth of an S-expression, counting lists, prefixes and datum comments.
/// Every operation at this depth fits a 2 MiB thread in a debug build.
pub const MAX_DEPTH: usize = 256;

/// The maximum length of a source in bytes: 1 GiB. Offsets are stored in 32 bits.
pub const MAX_SOURCE: usize = 1 << 30;

/// The maximum number of problems that an error stores. It counts the rest.
pub const MAX_PROBLEMS: usize = 10_000;

/// Returns an empty `Vec` with capacity for the tokens or nodes of a typical source.
///
/// A large source may be all comments, so the capacity starts below 2²⁰. Halving the estimate makes
/// later doublings reach it exactly, which bounds the capacity at 4/3 of `source_length`.
#[inline]
pub(crate) fn preallocate_for_source<T>(source_length: usize) -> Vec<T> {
    let mut capacity = source_length / 3 + 4;
    while capacity > 1 << 20 {
        capacity = capacity.div_ceil(2);
    }
    Vec::with_capacity(capacity)
}
