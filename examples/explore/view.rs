//! Formats tokens and nodes as rows of bounded number and width.

use std::io::{self, Write};
use std::ops::Range;

use callex::escape_for_terminal;
use unicode_width::UnicodeWidthStr;

use crate::support::Output;

pub const MAX_ROWS: usize = 120;
const MAX_EXCERPT_CHARS: usize = 40;
const MAX_INDENTED_DEPTH: usize = 24;

pub fn format_excerpt(text: &str) -> String {
    escape_for_terminal(text, MAX_EXCERPT_CHARS)
}

pub fn print_section(
    output: &mut Output,
    title: &str,
    mut rows: impl Iterator<Item = String>,
) -> io::Result<()> {
    writeln!(output, "{title}")?;
    rows.by_ref()
        .take(MAX_ROWS)
        .try_for_each(|row| writeln!(output, "{}", format!("  {row}").trim_end()))?;
    writeln!(output, "{}", if rows.next().is_some() { "  …\n" } else { "" })
}

/// Returns rows of tokens, each with its kind under its text.
pub fn format_token_rows(
    source: &str,
    tokens: impl Iterator<Item = (Range<usize>, String)>,
) -> impl Iterator<Item = String> {
    const MAX_WIDTH: usize = 96;
    let (mut rows, mut previous_end) = (vec![[String::new(), String::new(), String::new()]], 0);
    for (span, kind) in tokens.take(MAX_ROWS * MAX_WIDTH) {
        let text = format_excerpt(&source[span.clone()]);
        let (width, row_width) =
            (text.width().max(kind.len()) + 1, rows[rows.len() - 1][1].chars().count());
        if row_width > 0
            && (row_width + width > MAX_WIDTH || source[previous_end..span.start].contains('\n'))
        {
            rows.push(Default::default());
        }
        let index = rows.len() - 1;
        for (line, cell) in
            rows[index].iter_mut().zip([text.clone(), "─".repeat(text.width()), kind])
        {
            line.extend([cell.as_str(), &" ".repeat(width - cell.width())]);
        }
        previous_end = span.end;
    }
    rows.into_iter().flatten()
}

pub fn format_indented(depth: usize, text: &str) -> String {
    "  ".repeat(depth.min(MAX_INDENTED_DEPTH)) + text
}

pub fn format_node_row(source: &str, depth: usize, label: &str, span: Range<usize>) -> String {
    format!(
        "{:30} {:>9}  {}",
        format_indented(depth, label),
        format!("{span:?}"),
        format_excerpt(&source[span.clone()])
    )
}
