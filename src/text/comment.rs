//! A comment of any language.

use std::ops::Range;

/// A comment of a program, including its delimiters.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment<'p> {
    text: &'p str,
    start: usize,
}

impl<'p> Comment<'p> {
    pub(crate) fn new(source: &'p str, span: Range<usize>) -> Self {
        Self { start: span.start, text: source[span].trim_end_matches('\r') }
    }

    /// Returns the comment as it is written, without a final line break.
    pub fn text(self) -> &'p str {
        self.text
    }

    /// Returns the bytes of the source that it covers.
    pub fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}
