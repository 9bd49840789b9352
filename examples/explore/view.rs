//! Formats tokens and nodes as rows of bounded number and width.

use std::fmt::Debug;
use std::io::{self, Write};
use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::outline::{Row, format_excerpt};
use crate::support::Output;
use crate::trace::Step;

const MAX_ROWS: usize = 120;
const MAX_INDENTED_DEPTH: usize = 24;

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

pub fn print_tokens(
    output: &mut Output,
    source: &str,
    tokens: impl Iterator<Item = (Range<usize>, impl Debug)>,
) -> io::Result<()> {
    let tokens = tokens.map(|(span, kind)| (span, format!("{kind:?}")));
    print_section(output, "Tokens", format_token_rows(source, tokens))
}

/// Returns rows of tokens, each with its kind under its text.
fn format_token_rows(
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

fn format_indented(depth: usize, text: &str) -> String {
    "  ".repeat(depth.min(MAX_INDENTED_DEPTH)) + text
}

pub fn format_node_row(source: &str, Row { depth, label, span }: Row) -> String {
    format!(
        "{:44} {:>9}  {}",
        format_indented(depth, &label),
        format!("{span:?}"),
        format_excerpt(&source[span])
    )
}

/// Returns a row for each rule that starts in `steps`, with its outcome.
pub fn format_trace_rows(steps: &[Step]) -> impl Iterator<Item = String> {
    let starts = steps.iter().enumerate().filter(|(_, step)| step.outcome.is_none());
    starts.map(|(index, step)| {
        let end = steps[index + 1..]
            .iter()
            .find(|end| end.depth == step.depth)
            .and_then(|end| end.outcome);
        let outcome = end.map_or("", |(is_match, _)| if is_match { "matched" } else { "failed" });
        format!("{:30} at {:<6}{outcome}", format_indented(step.depth, step.rule), step.start)
    })
}
