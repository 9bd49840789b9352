//! Measures indentation and columns, from which the location of a missing bracket is inferred.

use super::measure_bom;

const TAB_WIDTH: u32 = 8;
/// The maximum distance searched for the start of a line, which keeps long lines linear.
const MAX_LINE_SEARCH_BYTES: usize = 1024;

/// The horizontal location of an offset, in display columns from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct LineLayout {
    pub(crate) column: u32,
    /// The column of the first non-blank character of the line.
    pub(crate) indentation: u32,
}

impl LineLayout {
    pub(crate) fn measure_at(source: &str, offset: usize) -> Self {
        let window_start = offset.saturating_sub(MAX_LINE_SEARCH_BYTES).max(measure_bom(source));
        let window = source.as_bytes().get(window_start..offset).unwrap_or_default();
        let line = &window[memchr::memrchr2(b'\n', b'\r', window).map_or(0, |index| index + 1)..];
        let blank_length = line.len() - line.trim_ascii_start().len();
        Self { column: measure_width(line), indentation: measure_width(&line[..blank_length]) }
    }
}

/// Returns the indentation after the last line break in `gap`, the text between two tokens, or
/// `None` if it has no line break.
#[inline]
pub(crate) fn measure_indentation(gap: &[u8]) -> Option<u32> {
    let line_break = gap.iter().rposition(|byte| matches!(byte, b'\n' | b'\r'))?;
    Some(measure_width(&gap[line_break + 1..]))
}

/// Returns the offset of the first CR or LF from `offset` on, or the length of `text`.
pub(crate) fn find_line_end(text: &str, offset: usize) -> usize {
    memchr::memchr2(b'\n', b'\r', &text.as_bytes()[offset..])
        .map_or(text.len(), |index| offset + index)
}

#[inline]
fn measure_width(line: &[u8]) -> u32 {
    line.iter().fold(0, |width: u32, byte| match byte {
        b'\t' => (width / TAB_WIDTH + 1).saturating_mul(TAB_WIDTH),
        // A UTF-8 continuation byte.
        0x80..0xC0 => width,
        _ => width.saturating_add(1),
    })
}
