//! Locates a missing opening bracket, in a source that has more closers of its kind than openers.

use super::error_context::{ErrorContext, iter_level};
use crate::js::Token;
use crate::js::TokenKind::{self, *};
use crate::js::error::{Cause, SyntaxError};
use crate::text::LineLayout;

/// The number of offsets that each method proposes.
const MAX_TRIED_GAPS: usize = 8;
/// The number of lines over which a condition or a list of parameters may extend.
const MAX_HEADER_LINES: usize = 3;

pub(super) fn list_unpaired_kinds(tokens: &[Token]) -> Vec<TokenKind> {
    let count_kind = |kind| tokens.iter().filter(|token| Some(token.kind) == kind).count();
    let has_surplus = |open: &TokenKind| count_kind(open.closer()) > count_kind(Some(*open));
    [OpenBrace, OpenParen, OpenBracket].into_iter().filter(has_surplus).collect()
}

/// Finds each closer that starts a line and ends an indented block, whose first line has no opener.
pub(super) fn list_block_openers(
    context: ErrorContext<'_>,
    tokens: &[Token],
    open: TokenKind,
) -> Vec<SyntaxError> {
    let (mut openers, mut repairs) = (Vec::new(), Vec::new());
    // The index of the first token and the indentation of each line that encloses the current one.
    let mut headers = Vec::<(usize, u32)>::new();
    for (index, token) in tokens.iter().enumerate() {
        let is_closer = Some(token.kind) == open.closer();
        let opener = if is_closer { openers.pop() } else { None };
        openers.extend((token.kind == open).then_some(index));
        if !token.after_line_terminator || token.kind.can_be_unindented() {
            continue;
        }
        let indentation = LineLayout::measure_at(context.text, token.span().start).indentation;
        let outer_count = headers.partition_point(|&(_, other)| other < indentation);
        if let [(header, header_indentation), _, ..] = headers[outer_count..]
            && is_closer
            && header_indentation == indentation
            && opener.is_none_or(|opener| opener < header)
        {
            let line_ends = tokens[header..=index]
                .windows(2)
                .filter(|pair| pair[1].after_line_terminator)
                .map(|pair| pair[0]);
            let header_ends = line_ends
                .take(MAX_HEADER_LINES)
                .take_while(|last| ![open, Semicolon].contains(&last.kind));
            repairs.extend(header_ends.map(|last| {
                (
                    index.abs_diff(context.before.len()).min(header.abs_diff(context.before.len())),
                    create_repair(open, last.span().end, token),
                )
            }));
        }
        headers.truncate(outer_count);
        headers.push((index, indentation));
    }
    repairs.sort_by_key(|&(distance, _)| distance);
    repairs.into_iter().map(|(_, repair)| repair).take(MAX_TRIED_GAPS).collect()
}

/// Returns the gaps from the error back to the start of its line, if an unpaired closer follows it.
pub(super) fn list_inline_openers(context: ErrorContext<'_>, open: TokenKind) -> Vec<SyntaxError> {
    let Some(closer) =
        iter_level(context.after.iter()).last().filter(|last| Some(last.kind) == open.closer())
    else {
        return Vec::new();
    };
    let tokens = context.after.first().into_iter().chain(context.iter_line_before());
    tokens
        .take(MAX_TRIED_GAPS)
        .map(|token| create_repair(open, token.span().start, closer))
        .collect()
}

fn create_repair(open: TokenKind, offset: usize, closer: &Token) -> SyntaxError {
    SyntaxError::new(Cause::MissingOpener(open), offset..offset).with_related(closer.span())
}
