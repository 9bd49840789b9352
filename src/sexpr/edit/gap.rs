//! Verifies the changes between each two tokens that stay. If the layout of their neighbors would
//! not give the intended tokens, it writes them with plain spaces and line breaks.

use std::ops::Range;

use super::layout::Layout;
use super::{Action, Change};
use crate::sexpr::Program;
use crate::sexpr::rules::Rules;
use crate::sexpr::token::raw::RawToken;
use crate::text::{TextEdit, measure_bom};

/// The text between two tokens that stay, with its changes.
struct Gap<'g, 'p> {
    program: &'p Program<'p>,
    changes: &'g [Change<'p>],
    span: Range<usize>,
    /// The texts of the token before it, and of the two after it. Each is empty if it is absent.
    neighbors: [&'p str; 3],
}

/// Returns the edits for the sorted `changes`, or the span of one that no layout can write.
pub(super) fn list_edits<'p>(
    program: &'p Program<'p>,
    changes: &[Change<'p>],
) -> Result<Vec<TextEdit>, Range<usize>> {
    let (source, mut layout) = (program.source(), Layout::new(program));
    let tokens: Vec<_> = program.rules.iter_raw_tokens(source, measure_bom(source)).collect();
    let count_before =
        |change: &Change<'_>| tokens.partition_point(|token| token.span().end <= change.span.start);
    let count_until_end =
        |change: &Change<'_>| tokens.partition_point(|token| token.span().start < change.span.end);
    let get_span = |index: usize| tokens.get(index).copied().map(RawToken::span);
    let mut edits = Vec::<TextEdit>::new();
    for changes in changes.chunk_by(|first, second| count_before(second) <= count_until_end(first))
    {
        let (previous, next) = (
            count_before(&changes[0]).wrapping_sub(1),
            count_until_end(&changes[changes.len() - 1]),
        );
        let start = get_span(previous).map_or(measure_bom(source), |span| span.end);
        let span = start..get_span(next).map_or(source.len(), |span| span.start);
        let neighbors = [previous, next, next + 1]
            .map(|index| get_span(index).map_or("", |span| &source[span]));
        let (gap, mut preferred) =
            (Gap { program, changes, span, neighbors }, layout.list_edits(changes));
        // Raw text is the caller's own layout.
        if !changes.iter().any(|change| change.action == Action::ReplaceText)
            && !gap.has_intended_tokens(&preferred)
        {
            let mut plain =
                gap.list_plain_edits(layout.line_break).into_iter().map(|edit| vec![edit]);
            preferred = plain
                .find(|edits| gap.has_intended_tokens(edits))
                .ok_or(changes[0].span.clone())?;
        }
        edits.append(&mut preferred);
    }
    Ok(edits)
}

impl Gap<'_, '_> {
    fn has_intended_tokens(&self, edits: &[TextEdit]) -> bool {
        let (rules, [previous, next, _]) = (self.program.rules, self.neighbors);
        let source = self.program.source();
        // After a `(`, no token is at the start of a line.
        let context = if previous.is_empty() { "" } else { "( " };
        let mut text = String::with_capacity(128);
        text.extend([context, previous]);
        let mut offset = self.span.start;
        for edit in edits {
            text.extend([&source[offset..edit.span.start], &edit.replacement]);
            offset = edit.span.end;
        }
        text += &source[offset..self.span.end + next.len()];

        let mut values = String::from("(");
        values.extend(self.changes.iter().flat_map(|change| [" ", change.text()]));
        let expected =
            [previous].into_iter().chain(iter_token_texts(rules, &values, 1)).chain([next]);
        expected.filter(|text| !text.is_empty()).eq(iter_token_texts(rules, &text, context.len()))
    }

    /// Returns the gap with its comments on their own lines: before the next token, and then after
    /// it, for one that cannot start a line.
    fn list_plain_edits(&self, line_break: &str) -> Vec<TextEdit> {
        let (source, [previous, next, after_next]) = (self.program.source(), self.neighbors);
        let starts =
            [self.span.start].into_iter().chain(self.changes.iter().map(|change| change.span.end));
        let ends = self.changes.iter().map(|change| change.span.start).chain([self.span.end]);
        let trivia = starts
            .zip(ends)
            .map(|(start, end)| source[start..end].trim_matches(self.program.rules.is_whitespace));
        let mut comments: String =
            trivia.filter(|text| !text.is_empty()).flat_map(|text| [line_break, text]).collect();
        if !comments.is_empty() {
            comments += line_break;
        }
        let values = self.changes.iter().map(Change::text).filter(|text| !text.is_empty());
        let mut values: String = values.flat_map(|text| [" ", text]).collect();
        if previous == "(" {
            values = values.trim_start().into();
        }
        let separator = if next == ")" || !comments.is_empty() { "" } else { " " };
        let mut edits = vec![TextEdit::replace_span(
            self.span.clone(),
            [&values, &comments, separator].concat(),
        )];
        if after_next.is_empty() || self.program.rules.can_start_line(after_next) {
            edits.push(TextEdit::replace_span(
                self.span.start..self.span.end + next.len(),
                [&values, " ", next, &comments].concat(),
            ));
        }
        edits
    }
}

fn iter_token_texts<'t>(
    rules: &'t Rules,
    text: &'t str,
    offset: usize,
) -> impl Iterator<Item = &'t str> {
    rules.iter_raw_tokens(text, offset).map(|token| &text[token.span()])
}
