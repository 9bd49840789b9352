//! The source as miette sees it.
//!
//! miette's own view panics past column 65,535, prints a line or a label whole however long it is,
//! counts columns in bytes and scans from the start for each label. The application chooses the
//! handler, so the guard is in the data: short labels, and bounded windows around them.

use std::ops::Range;
use std::sync::Arc;

use miette::{MietteError, MietteSpanContents, SourceCode, SourceSpan, SpanContents};

use super::Source;
use super::source::CHUNK_OVERLAP_BYTES;
use crate::text::floor_char_boundary;

/// The maximum number of bytes that a label underlines.
const MAX_LABEL_BYTES: usize = 60;
/// The distance from a label within which whole lines are shown.
const MAX_CONTEXT_BYTES: usize = 160;
/// The context that is shown of a longer line.
const CLIPPED_CONTEXT_BYTES: usize = 30;
/// The longest span with a window. miette draws labels apart when their joint span is refused, so
/// this must cover any two of which one lies in the other's window.
const MAX_SPAN_BYTES: usize = MAX_LABEL_BYTES + MAX_CONTEXT_BYTES + MAX_LABEL_BYTES;
/// A window must not mistake the edge of its chunk for an end of the source.
const _: () =
    assert!(MAX_SPAN_BYTES + MAX_CONTEXT_BYTES + CLIPPED_CONTEXT_BYTES < CHUNK_OVERLAP_BYTES);

/// A source with the name that reports give it.
pub(super) struct NamedSource {
    pub(super) name: Option<String>,
    pub(super) source: Arc<Source>,
}

impl NamedSource {
    /// The part of `span` to underline: its start, on one line.
    pub(super) fn clip_label_span(&self, span: Range<usize>) -> Range<usize> {
        let span =
            self.source.clamp_span(span.start..span.end.min(span.start + MAX_LABEL_BYTES - 3));
        let text = self.source.get_text(span.clone());
        span.start..span.start + text.find(['\n', '\r']).unwrap_or(text.len())
    }

    /// Returns an upper estimate of the characters that miette draws for a label at `span`.
    pub(super) fn estimate_rendered_size(&self, span: Range<usize>) -> usize {
        const FRAME_OVERHEAD_CHARS: usize = 120;
        let window = self.read_span(&self.clip_label_span(span).into(), 1, 1);
        let lines = window.iter().flat_map(|window| window.data().split(|&byte| byte == b'\n'));
        let widths = lines.map(|line| line.len() + 3 * memchr::memchr_iter(b'\t', line).count());
        // Under its line, a label takes two more that can be as wide.
        let (total, widest) =
            widths.fold((0, 0), |(total, widest), width| (total + width, width.max(widest)));
        FRAME_OVERHEAD_CHARS + self.name.as_ref().map_or(0, String::len) + total + 2 * widest
    }
}

impl SourceCode for NamedSource {
    fn read_span<'a>(
        &'a self,
        span: &SourceSpan,
        before: usize,
        after: usize,
    ) -> Result<Box<dyn SpanContents<'a> + 'a>, MietteError> {
        if span.len() > MAX_SPAN_BYTES {
            return Err(MietteError::OutOfBounds);
        }
        let span = self.source.clamp_span(span.offset()..span.offset().saturating_add(span.len()));
        let (text, chunk_offset) = self.source.get_sanitized_chunk(span.start);
        let (start, end) = (span.start - chunk_offset, span.end - chunk_offset);
        // miette asks for no context when it wants the position for the header.
        let first =
            if (before, after) == (0, 0) { start } else { find_window_start(text, start, before) };
        let data = &text.as_bytes()[first..find_window_end(text, end, after)];

        let position = self.source.get_position(chunk_offset + first);
        let (line, column) = (position.line - 1, position.column - 1);
        let (span, lines) =
            ((chunk_offset + first, data.len()).into(), memchr::memchr_iter(b'\n', data).count());
        let name = self.name.clone().unwrap_or_else(|| "<input>".into());
        Ok(Box::new(MietteSpanContents::new_named(name, data, span, line, column, lines)))
    }
}

/// The start of the line `lines` before the one at `offset`, or of the earliest within
/// [`MAX_CONTEXT_BYTES`].
fn find_window_start(text: &str, offset: usize, lines: usize) -> usize {
    let starts_line = |&index: &usize| index == 0 || text.as_bytes()[index - 1] == b'\n';
    let starts = (offset.saturating_sub(MAX_CONTEXT_BYTES)..=offset).rev().filter(starts_line);
    let clipped = || floor_char_boundary(text, offset - CLIPPED_CONTEXT_BYTES);
    starts.take(lines.saturating_add(1)).last().unwrap_or_else(clipped)
}

/// The end of the line `lines` after the one at `offset`, or of the latest within
/// [`MAX_CONTEXT_BYTES`].
fn find_window_end(text: &str, offset: usize, lines: usize) -> usize {
    // The padding is a line of its own only for a label that is on it.
    let last =
        if text.ends_with("\n ") && offset < text.len() - 1 { text.len() - 1 } else { text.len() };
    let ends_line = |&index: &usize| index == last || text.as_bytes()[index - 1] == b'\n';
    let ends = (offset + 1..=last.min(offset + MAX_CONTEXT_BYTES)).filter(ends_line);
    let clipped = || floor_char_boundary(text, offset + CLIPPED_CONTEXT_BYTES);
    ends.take(lines.saturating_add(1)).last().unwrap_or_else(clipped)
}
