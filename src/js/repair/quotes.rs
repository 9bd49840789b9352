//! Lists the corrections of a syntax error that add, replace or escape a quote.

use std::ops::Range;

use super::error_context::ErrorContext;
use super::model::{Spacing, Symbol};
use super::search::Candidate;
use super::weights::WEIGHTS;
use crate::js::Token;
use crate::js::TokenKind::*;
use crate::js::error::{Cause, SyntaxError};
use crate::text::{TextEdit, find_line_end};

/// The number of offsets at which one string is tried to end.
const MAX_TRIED_ENDS: usize = 12;

/// Returns where a quote may be missing, the most likely first, if the line of the error has an
/// unterminated string. An earlier string of that line may have taken another's quote as its end.
pub(super) fn list_missing_quotes(context: ErrorContext<'_>) -> Vec<Candidate> {
    let is_quoted = |token: &&Token| context.text[token.span()].starts_with(['"', '\'']);
    let Some(unterminated) =
        context.iter_line_after().filter(is_quoted).find(|token| token.kind == Illegal)
    else {
        return Vec::new();
    };
    let earlier = context.iter_line_before().filter(is_quoted).take(2);
    let mut repairs = Vec::new();
    for string in [unterminated]
        .into_iter()
        .filter(|&token| Some(token) == context.after.first())
        .chain(earlier)
    {
        let start = string.span().start;
        let create_repair = |gap: Range<usize>| {
            SyntaxError::new(Cause::MissingQuote, start..start + 1)
                .with_related(start + gap.start..start + gap.end)
        };
        repairs
            .extend(list_string_ends(&context.text[string.span()]).into_iter().map(create_repair));
    }
    let quote = context.iter_line_after().find(is_quoted).unwrap_or(unterminated).span().start;
    let is_before_operand = |token: &&Token| {
        token.kind.closer().is_some()
            || matches!(token.kind, Comma | Assign | Colon | Question | Return)
            || Symbol::new(token.kind, "", Spacing::Space, 0).kind == Plus
    };
    repairs.extend(context.iter_line_before().filter(is_before_operand).take(3).map(|token| {
        let offset = context.text.len() - context.text[token.span().end..].trim_start().len();
        SyntaxError::new(Cause::MissingOpeningQuote, quote..quote + 1).with_related(offset..offset)
    }));
    let create_candidate = |(index, error): (usize, SyntaxError)| {
        let edit =
            TextEdit::replace_span(error.related?.to_range(), &context.text[error.span.to_range()]);
        // The order decides, and any second valid candidate makes the first a guess.
        let candidate = Candidate::new(Some(error), vec![edit], index as f32 / 100.0);
        // A string can start at any earlier word.
        Some(if error.cause == Cause::MissingOpeningQuote {
            candidate.into_guess()
        } else {
            candidate
        })
    };
    repairs.into_iter().enumerate().filter_map(create_candidate).collect()
}

/// A string ends at a quote of the other kind, in the punctuation that ends its line, or before any
/// other punctuation or space.
fn list_string_ends(string: &str) -> Vec<Range<usize>> {
    const ENDS: [char; 7] = [')', ']', '}', '{', ';', ',', ' '];
    let string = string.trim_end();
    let words = string.trim_end_matches(ENDS);
    let other_quote = words
        .ends_with(if string.starts_with('"') { '\'' } else { '"' })
        .then(|| words.len() - 1..words.len());
    let trailing = words.len()..=string.len();
    let inner = words.match_indices(ENDS).map(|(index, _)| index);
    other_quote
        .into_iter()
        .chain(trailing.chain(inner).map(|index| index..index))
        .take(MAX_TRIED_ENDS)
        .collect()
}

/// A name that touches the end of a string follows an apostrophe or an inner quotation.
pub(super) fn escape_inner_quotes(context: ErrorContext<'_>) -> Option<Candidate> {
    let (string, found) = (context.before.last()?, context.after.first()?);
    if string.kind != String
        || !found.kind.is_identifier_name()
        || string.span.end != found.span.start
    {
        return None;
    }
    let offset = string.span().end - 1;
    let (head, tail) = context.text[..find_line_end(context.text, offset)].split_at(offset);
    let second_offset = match &tail[..1] {
        "'" if head.ends_with(char::is_alphabetic) => None,
        quote => Some(offset + 1 + tail[1..].find(quote)?),
    };
    let edits =
        [offset].into_iter().chain(second_offset).map(|offset| TextEdit::insert_text(offset, "\\"));
    let error = SyntaxError::new(Cause::UnescapedQuote, offset..offset + 1);
    Some(Candidate::new(Some(error), edits.collect(), WEIGHTS.distinctive_pattern).into_guess())
}

/// Returns whether the error is an unterminated string that the next line closes.
pub(super) fn is_multiline_string(context: ErrorContext<'_>) -> bool {
    let is_open = |token: &Token| {
        token.kind == Illegal && context.text[token.span()].starts_with(['"', '\''])
    };
    let Some(string) = context.after.first().filter(|token| is_open(token)) else { return false };
    let next_line = context.text[string.span().end..].lines().nth(1).unwrap_or_default();
    next_line.matches(&context.text[string.span()][..1]).count() % 2 == 1
}
