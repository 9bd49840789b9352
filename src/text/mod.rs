//! Ranges, lines, edits and limits. This module imports nothing else of the crate.

mod character;
mod comment;
mod edit;
mod frequency;
mod indentation;
mod limits;
mod line_index;
mod radix;
mod range;
#[cfg(any(feature = "js", feature = "serde"))]
pub(crate) mod stack;
mod utf16;

pub(crate) use edit::{find_indentation, find_line_break, find_overlap};
pub use utf16::{Utf16Index, Utf16Position};

pub(crate) use character::{is_terminal_unsafe, is_whitespace, normalize_char};
pub use comment::Comment;
pub use edit::TextEdit;
pub(crate) use edit::apply_edits;
pub(crate) use frequency::{FrequencyModel, hash_text, mix_hash};
pub(crate) use indentation::{LineLayout, find_line_end, measure_indentation};
pub(crate) use limits::preallocate_for_source;
pub use limits::{MAX_DEPTH, MAX_PROBLEMS, MAX_SOURCE};
pub use line_index::Position;
pub(crate) use line_index::{LineBreaks, LineIndex};
#[cfg(all(feature = "js", feature = "serde"))]
pub(crate) use radix::convert_integer;
pub(crate) use radix::{convert_radix, convert_ratio};
pub(crate) use range::{TextRange, floor_char_boundary, measure_bom};

/// Returns the length in bytes of the first character of `text`, or 0.
pub(crate) fn measure_first_char(text: &str) -> usize {
    text.chars().next().map_or(0, char::len_utf8)
}
