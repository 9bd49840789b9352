//! Applies one correction, parses again, and decides whether it has removed its error.

use super::list_edits;
use crate::diagnostic::ErrorList;
use crate::js::error::{Cause, SyntaxError};
use crate::js::parser::{ErrorHandling, Outcome, run_parser};
use crate::js::{SourceType, TokenKind};
use crate::text::{LineLayout, TextEdit, apply_edits};

/// The errors of one version of the source.
pub(super) struct Errors {
    pub(super) syntax: ErrorList<SyntaxError>,
    pub(super) early: ErrorList<SyntaxError>,
}

/// A correction, with the source after it.
pub(super) struct Trial {
    pub(super) candidate: SyntaxError,
    pub(super) edits: Vec<TextEdit>,
    pub(super) text: String,
    pub(super) errors: Errors,
}

pub(super) fn collect_errors(text: &str, source_type: SourceType) -> Errors {
    let Outcome { syntax_errors, early_errors, .. } =
        run_parser::<()>(text, source_type, ErrorHandling::Recover);
    Errors { syntax: syntax_errors, early: early_errors }
}

/// Returns the trial of `candidate` if it corrects `error`, which is at `index` of `old_count`
/// syntax errors.
pub(super) fn try_candidate(
    text: &str,
    source_type: SourceType,
    error: SyntaxError,
    index: usize,
    old_count: usize,
    candidate: SyntaxError,
) -> Option<Trial> {
    let edits = list_edits(candidate, &|span| text.get(span).unwrap_or_default());
    let repaired = apply_edits(text, edits.iter());
    let mut errors = collect_errors(&repaired, source_type);
    let get_old_offset = |other: &SyntaxError| restore_offset(other.span.start, &edits);
    // `{ a, true }` and `a[0 = 1]` parse, but only because an early error does not stop the parser.
    let is_error_moved =
        errors.early.errors_mut().iter().any(|other| match (candidate.cause, candidate.related) {
            (Cause::UnclosedBracket(_), Some(gap)) => {
                other.cause == Cause::InvalidTarget
                    && (candidate.span.start..gap.start).contains(&get_old_offset(other))
            }
            _ => other.cause.is_reserved_word() && get_old_offset(other) == error.span.start,
        });
    let counts = [old_count, errors.syntax.count_errors()];
    let next_offset = errors.syntax.errors_mut().get(index).map(get_old_offset);
    let is_accepted = !is_error_moved
        && next_offset.is_none_or(|offset| {
            is_improvement(text, error, candidate.cause, offset as usize, counts)
        });
    is_accepted.then_some(Trial { candidate, edits, text: repaired, errors })
}

/// Returns whether `correction` has removed `error`, given the offset of the error that is next in
/// its position and the numbers of syntax errors before and after.
fn is_improvement(
    text: &str,
    error: SyntaxError,
    correction: Cause,
    next_offset: usize,
    [old_count, new_count]: [usize; 2],
) -> bool {
    let span = error.span.to_range();
    let Some(gap) = text.get(span.end..next_offset) else { return false };
    let (found, rest) = (&text[span.clone()], &text[next_offset..]);
    let is_literal = |text: &str| {
        text.starts_with(|first: char| first.is_ascii_digit() || "\"'".contains(first))
    };
    match correction {
        // These are distinctive enough to trust, even if the same statement has another mistake.
        Cause::ForeignWord(_) | Cause::ForeignPunctuation | Cause::MisspelledKeyword(_) => {
            !gap.trim().is_empty() && new_count <= old_count
        }
        // So is a mistake that is repeated.
        Cause::WrongToken(TokenKind::Comma) if rest.starts_with(found) && !gap.is_empty() => {
            new_count <= old_count
        }
        Cause::MissingToken(TokenKind::Plus) if new_count == old_count => {
            gap.trim().is_empty()
                && if is_literal(found) {
                    rest.starts_with(char::is_alphabetic)
                } else {
                    is_literal(rest)
                }
        }
        Cause::MissingToken(TokenKind::Comma) if new_count == old_count => {
            let [layout, next_layout] =
                [span.start, next_offset].map(|offset| LineLayout::measure_at(text, offset));
            (layout.column == layout.indentation
                && layout == next_layout
                && !rest.trim_start().is_empty())
                || (is_literal(found) && is_literal(rest))
        }
        _ => new_count < old_count && gap.contains(['\n', '\r']),
    }
}

/// Converts an offset after `edits` to the offset before them.
pub(super) fn restore_offset(offset: u32, edits: &[TextEdit]) -> u32 {
    let mut offset = offset as usize;
    for edit in edits {
        if offset >= edit.span.start + edit.replacement.len() {
            offset = offset + edit.span.len() - edit.replacement.len();
        } else {
            return offset.min(edit.span.start) as u32;
        }
    }
    offset as u32
}
