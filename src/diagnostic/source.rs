//! [`Source`]: the copy of a source that problems share.

use std::borrow::Cow;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::sanitize::sanitize_source;
use crate::text::{LineBreaks, LineIndex, Position, floor_char_boundary, measure_bom};

/// Text is sanitized one chunk at a time, so that a report costs nothing for the rest.
const CHUNK_BYTES: usize = 1024;
/// How far a chunk extends into each neighbor.
pub(super) const CHUNK_OVERLAP_BYTES: usize = 512;

/// A source, or the part of it from `base_offset` on. Offsets are those of the whole.
pub(crate) struct Source {
    /// The text with one space appended, because miette cannot draw a label at the very end.
    padded_text: String,
    base_offset: usize,
    base_position: Position,
    breaks: LineBreaks,
    line_index: OnceLock<LineIndex>,
    sanitized_chunks: OnceLock<Vec<OnceLock<String>>>,
}

impl Source {
    /// Copies all of `text` but a leading BOM.
    pub(crate) fn new(text: &str, breaks: LineBreaks) -> Arc<Self> {
        Self::from_fragment(text, measure_bom(text)..text.len(), breaks)
    }

    /// Copies only `span` of a `text` that is too large to copy.
    pub(super) fn from_excerpt(text: &str, span: Range<usize>) -> Arc<Self> {
        Self::from_fragment(text, span, LineBreaks::Ascii)
    }

    fn from_fragment(text: &str, span: Range<usize>, breaks: LineBreaks) -> Arc<Self> {
        Arc::new(Self {
            base_offset: span.start,
            base_position: Position::START.advance_over(
                text,
                measure_bom(text)..span.start,
                breaks,
            ),
            padded_text: [&text[span], " "].concat(),
            breaks,
            line_index: OnceLock::new(),
            sanitized_chunks: OnceLock::new(),
        })
    }

    /// Returns the text that [`Self::new`] was given.
    pub(super) fn original_text(&self) -> Cow<'_, str> {
        let text = self.get_text(0..usize::MAX);
        if self.base_offset == 0 { text.into() } else { format!("\u{FEFF}{text}").into() }
    }

    pub(super) fn is_copy_of(&self, text: &str) -> bool {
        text.get(self.base_offset..) == Some(self.get_text(0..usize::MAX))
    }

    pub(super) fn has_same_text(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
            || (self.base_offset, &self.padded_text) == (other.base_offset, &other.padded_text)
    }

    /// Returns the nearest span that is in bounds, runs forward and splits no character.
    pub(crate) fn clamp_span(&self, span: Range<usize>) -> Range<usize> {
        let (first, last) = (self.base_offset, self.base_offset + self.padded_text.len() - 1);
        let start =
            first + floor_char_boundary(&self.padded_text, span.start.clamp(first, last) - first);
        let mut ends = span.end.clamp(start, last)..last;
        start..ends.find(|end| self.padded_text.is_char_boundary(end - first)).unwrap_or(last)
    }

    pub(crate) fn get_text(&self, span: Range<usize>) -> &str {
        let span = self.clamp_span(span);
        &self.padded_text[span.start - self.base_offset..span.end - self.base_offset]
    }

    /// Returns the sanitized text for at least [`CHUNK_OVERLAP_BYTES`] around `offset`, and the
    /// offset of its start.
    pub(super) fn get_sanitized_chunk(&self, offset: usize) -> (&str, usize) {
        let (text, index) = (&self.padded_text, (offset - self.base_offset) / CHUNK_BYTES);
        let start =
            floor_char_boundary(text, (index * CHUNK_BYTES).saturating_sub(CHUNK_OVERLAP_BYTES));
        let end = floor_char_boundary(text, (index + 1) * CHUNK_BYTES + CHUNK_OVERLAP_BYTES);
        let chunks = self
            .sanitized_chunks
            .get_or_init(|| vec![OnceLock::new(); text.len() / CHUNK_BYTES + 1]);
        (
            chunks[index].get_or_init(|| sanitize_source(&text[start..end], self.breaks)),
            self.base_offset + start,
        )
    }

    pub(crate) fn get_position(&self, offset: usize) -> Position {
        let index = self
            .line_index
            .get_or_init(|| LineIndex::new(&self.padded_text, self.base_position, self.breaks));
        index.get_position(
            &self.padded_text,
            self.clamp_span(offset..offset).start - self.base_offset,
        )
    }
}
