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
