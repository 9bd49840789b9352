//! [`Utf16Index`]: positions as language servers and JavaScript count them.

use super::{LineBreaks, floor_char_boundary};

/// A line and a column in UTF-16 code units, both from 0, as in the Language Server Protocol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Utf16Position {
    /// The index of the line.
    pub line: usize,
    /// The number of code units before the position on its line.
    pub character: usize,
}

/// Converts between the byte offsets of a text and UTF-16 positions, in logarithmic time.
///
/// ```
/// let index = callex::Utf16Index::new("(a)\r\n(😀 b)");
/// let position = index.get_position(11);
/// assert_eq!((position.line, position.character), (1, 4));
/// assert_eq!(index.get_byte_offset(position), 11);
/// ```
#[derive(Clone, Debug)]
pub struct Utf16Index<'a> {
    text: &'a str,
    line_starts: Vec<usize>,
    /// The end of each non-ASCII character, in bytes and in code units.
    wide_ends: Vec<(usize, usize)>,
}

impl<'a> Utf16Index<'a> {
    /// Indexes `text`, whose lines end at LF, CRLF or CR.
    pub fn new(text: &'a str) -> Self {
        Self::with_line_breaks(text, LineBreaks::Ascii)
    }

    pub(crate) fn with_line_breaks(text: &'a str, breaks: LineBreaks) -> Self {
        let (mut line_starts, mut wide_ends, mut unit_count) = (vec![0], Vec::new(), 0);
        for (offset, character) in text.char_indices() {
            let end = offset + character.len_utf8();
            unit_count += character.len_utf16();
            wide_ends.extend((!character.is_ascii()).then_some((end, unit_count)));
            let is_break = match character {
                '\r' => !text[end..].starts_with('\n'),
                '\u{2028}' | '\u{2029}' => breaks == LineBreaks::Unicode,
                _ => character == '\n',
            };
            line_starts.extend(is_break.then_some(end));
        }
        Self { text, line_starts, wide_ends }
    }

    /// Returns the number of code units before the byte `offset`, which is clamped to a character.
    pub fn get_utf16_offset(&self, offset: usize) -> usize {
        let offset = floor_char_boundary(self.text, offset);
        let count = self.wide_ends.partition_point(|&(end, _)| end <= offset);
        self.wide_ends[..count].last().map_or(offset, |&(end, units)| units + offset - end)
    }

    /// Returns the position of the byte `offset`.
    pub fn get_position(&self, offset: usize) -> Utf16Position {
        let line = self.line_starts.partition_point(|&start| start <= offset) - 1;
        let character =
            self.get_utf16_offset(offset) - self.get_utf16_offset(self.line_starts[line]);
        Utf16Position { line, character }
    }

    /// Returns the byte offset of `position`, which is clamped to its line and to the text.
    pub fn get_byte_offset(&self, position: Utf16Position) -> usize {
        let Some(&start) = self.line_starts.get(position.line) else { return self.text.len() };
        let end = self.line_starts.get(position.line + 1).map_or(self.text.len(), |&end| end);
        let end = start + self.text[start..end].trim_end_matches(['\n', '\r']).len();
        let target = self.get_utf16_offset(start).saturating_add(position.character);
        let count = self.wide_ends.partition_point(|&(_, units)| units <= target);
        let (bytes, units) = self.wide_ends[..count].last().copied().unwrap_or_default();
        floor_char_boundary(self.text, bytes.saturating_add(target - units).min(end))
    }
}
