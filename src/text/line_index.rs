//! Converts byte offsets to lines and columns. The main type is [`LineIndex`].

use std::fmt;
use std::ops::Range;

use super::floor_char_boundary;

/// The distance between stored positions, and so the maximum that a lookup reads.
const CHECKPOINT_INTERVAL_BYTES: usize = 128;

/// A line and a column, both from 1.
///
/// Lines end at LF, CRLF or CR. Columns count characters, without a leading BOM.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The line.
    pub line: usize,
    /// The column.
    pub column: usize,
}

/// The characters that end a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LineBreaks {
    /// LF, CRLF and CR.
    Ascii,
    /// Also U+2028 and U+2029.
    #[allow(dead_code, reason = "only an optional language uses it")]
    Unicode,
}

impl Position {
    pub(crate) const START: Self = Self { line: 1, column: 1 };

    /// Returns the position after `text[range]`, which starts at this position.
    pub(crate) fn advance_over(self, text: &str, range: Range<usize>, breaks: LineBreaks) -> Self {
        // 0xE2 is the first byte of U+2028 and U+2029.
        let third_byte = if breaks == LineBreaks::Unicode { 0xE2 } else { b'\n' };
        let (mut position, mut line_start) = (self, range.start);
        for index in memchr::memchr3_iter(b'\n', b'\r', third_byte, text[range.clone()].as_bytes())
        {
            let offset = range.start + index;
            line_start = match text.as_bytes()[offset..] {
                [0xE2, 0x80, 0xA8 | 0xA9, ..] => offset + 3,
                [b'\r', b'\n', ..] | [0xE2, ..] => continue,
                _ => offset + 1,
            };
            position = Self { line: position.line + 1, column: 1 };
        }
        Self { column: position.column + text[line_start..range.end].chars().count(), ..position }
    }
}

impl fmt::Display for Position {
    /// `line:column`
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}", self.line, self.column)
    }
}

/// The position at fixed intervals of a text, so that a lookup takes constant time on any line.
pub(crate) struct LineIndex {
    checkpoints: Vec<Position>,
    breaks: LineBreaks,
}

impl LineIndex {
    pub(crate) fn new(text: &str, start: Position, breaks: LineBreaks) -> Self {
        let mut checkpoints = vec![start];
        for index in 0..text.len() / CHECKPOINT_INTERVAL_BYTES {
            let range = get_checkpoint_offset(text, index)..get_checkpoint_offset(text, index + 1);
            checkpoints.push(checkpoints[index].advance_over(text, range, breaks));
        }
        Self { checkpoints, breaks }
    }

    /// `offset` must be a character boundary of the `text` that was indexed.
    pub(crate) fn get_position(&self, text: &str, offset: usize) -> Position {
        let index = offset / CHECKPOINT_INTERVAL_BYTES;
        self.checkpoints[index].advance_over(
            text,
            get_checkpoint_offset(text, index)..offset,
            self.breaks,
        )
    }
}

fn get_checkpoint_offset(text: &str, index: usize) -> usize {
    floor_char_boundary(text, index * CHECKPOINT_INTERVAL_BYTES)
}
