//! Ranges, lines, edits and limits. This module imports nothing else of the crate.

mod character;
mod comment;
mod edit;
mod indentation;
mod limits;
mod line_index;
mod range;

pub(crate) use character::{is_terminal_unsafe, is_whitespace};
pub use comment::Comment;
pub use edit::TextEdit;
pub(crate) use edit::apply_edits;
pub(crate) use indentation::{LineLayout, find_line_end, measure_indentation};
pub(crate) use limits::preallocate_for_source;
pub use limits::{MAX_DEPTH, MAX_PROBLEMS, MAX_SOURCE};
pub use line_index::Position;
pub(crate) use line_index::{LineBreaks, LineIndex};
pub(crate) use range::{TextRange, floor_char_boundary, measure_bom};
