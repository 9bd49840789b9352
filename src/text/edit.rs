//! Replacements of text by byte range, which suggestions and the editor share.

use std::ops::Range;

/// A replacement of one range of a source.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct TextEdit {
    /// The bytes to replace. It is empty for an insertion.
    pub span: Range<usize>,
    /// The new text. It is empty for a deletion.
    pub replacement: String,
}

impl TextEdit {
    pub(crate) fn replace_span(span: Range<usize>, replacement: impl Into<String>) -> Self {
        Self { span, replacement: replacement.into() }
    }

    #[allow(dead_code, reason = "only an optional language uses it")]
    pub(crate) fn insert_text(offset: usize, text: impl Into<String>) -> Self {
        Self::replace_span(offset..offset, text)
    }
}

/// Returns `source` with `edits` applied. They must be sorted, disjoint and in bounds.
pub(crate) fn apply_edits<'e>(source: &str, edits: impl Iterator<Item = &'e TextEdit>) -> String {
    let (mut output, mut copied_length) = (String::with_capacity(source.len() + 64), 0);
    for edit in edits {
        output.extend([&source[copied_length..edit.span.start], &edit.replacement]);
        copied_length = edit.span.end;
    }
    output + &source[copied_length..]
}

/// Returns the first two of the sorted `spans` that overlap.
pub(crate) fn find_overlap(
    spans: impl Iterator<Item = Range<usize>> + Clone,
) -> Option<[Range<usize>; 2]> {
    spans
        .clone()
        .zip(spans.skip(1))
        .find(|(first, second)| first.end > second.start)
        .map(Into::into)
}

/// Returns the first line break of `source`, or LF if it has none.
pub(crate) fn find_line_break(source: &str) -> &'static str {
    let first = &source[super::find_line_end(source, 0)..];
    ["\r\n", "\r"].into_iter().find(|text| first.starts_with(text)).unwrap_or("\n")
}

/// Returns the leading blanks of the line of `offset`.
pub(crate) fn find_indentation(source: &str, offset: usize) -> &str {
    // The bound keeps many edits of one long line linear.
    const MAX_COLUMN: usize = 512;
    let window_start = offset.saturating_sub(MAX_COLUMN);
    let line_break = memchr::memrchr2(b'\n', b'\r', &source.as_bytes()[window_start..offset]);
    let start =
        line_break.map(|index| window_start + index + 1).or((window_start == 0).then_some(0));
    let line = &source[start.unwrap_or(offset)..offset];
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
