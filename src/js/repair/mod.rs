//! Explains a source that the parser has refused. Valid input never runs this.
//!
//! For each of the first syntax errors it lists likely corrections, and parses the source again
//! with each. The first that removes the error replaces it in the report. So every suggestion is
//! verified, and the errors that only followed from the mistake disappear.

mod brackets;
mod candidates;
mod edits;
mod error_context;
mod openers;
mod punctuators;
mod quotes;
mod recognize;
mod trial;

pub(super) use edits::list_edits;
use error_context::ErrorContext;
use trial::{collect_errors, restore_offset, try_candidate};

use super::error::{Cause, SyntaxError};
use super::{Scanner, SourceType, Token};
use crate::diagnostic::{Error, Source};
use crate::text::{LineBreaks, TextEdit, TextRange};

/// The number of syntax errors for which corrections are tried.
const MAX_REPAIRS: usize = 16;
/// Trials may read this many bytes, and `MAX_PASSES` times the source, which keeps them linear.
const BASE_TRIAL_LIMIT_BYTES: usize = 4 << 20;
const MAX_PASSES: usize = 8;

/// `source` must be invalid as `source_type`.
#[cold]
pub(super) fn explain_failure(source: &str, source_type: SourceType) -> Error {
    let mut errors = collect_errors(source, source_type);
    let is_incomplete = errors.early.count_errors() == 0
        && errors.syntax.errors_mut().first().is_some_and(|error| error.is_unexpected_eof(source));
    let (mut text, mut history, mut repairs) = (source.to_owned(), Vec::new(), Vec::new());
    let (mut index, mut budget) = (0, BASE_TRIAL_LIMIT_BYTES + MAX_PASSES * source.len());
    while index + repairs.len() < MAX_REPAIRS
        && budget > text.len()
        && let Some(&error) = errors.syntax.errors_mut().get(index)
    {
        budget -= text.len();
        let tokens: Vec<Token> = Scanner::with_source_type(&text, Some(source_type)).collect();
        let context = ErrorContext::new(&text, &tokens, error);
        if let Some(unsupported) = recognize::recognize_extension(context) {
            // What follows is in another language, so its errors mean nothing.
            errors.syntax.errors_mut()[index] = unsupported;
            errors.syntax.retain_errors(|other| other.span.start <= unsupported.span.start);
            errors.early.retain_errors(|other| other.span.start < unsupported.span.start);
            break;
        }
        let (candidates, mistake) =
            (candidates::list_candidates(context, &tokens), recognize::recognize_mistake(context));
        let previous_start =
            context.before.last().map_or(error.span.start, |previous| previous.span.start);
        drop(tokens);
        let accepted = candidates.into_iter().find_map(|candidate| {
            budget = budget.checked_sub(text.len())?;
            try_candidate(&text, source_type, error, index, errors.syntax.count_errors(), candidate)
        });
        let Some(trial) = accepted else {
            // A keyword that was read as a name, just before the parser failed, is part of the same
            // mistake.
            let is_same_mistake = |other: &SyntaxError| {
                other.cause.is_reserved_word()
                    && (previous_start..=error.span.start).contains(&other.span.start)
            };
            errors.early.retain_errors(|other| !is_same_mistake(other));
            errors.syntax.errors_mut()[index] = mistake.unwrap_or(error);
            index += 1;
            continue;
        };
        repairs.push(restore_error(trial.candidate, &history));
        history.push(trial.edits);
        (text, errors) = (trial.text, trial.errors);
    }

    let mut list = errors.early;
    list.append_list(errors.syntax);
    list.errors_mut().iter_mut().for_each(|error| *error = restore_error(*error, &history));
    repairs.into_iter().for_each(|repair| list.push_error(repair));
    let create_fallback = || {
        Error::from_error(
            &Source::new(source, LineBreaks::Unicode),
            SyntaxError::new(Cause::ExtraToken, 0..0),
        )
    };
    Error::from_list(source, LineBreaks::Unicode, list)
        .unwrap_or_else(create_fallback)
        .with_incomplete(is_incomplete)
}

fn restore_error(error: SyntaxError, history: &[Vec<TextEdit>]) -> SyntaxError {
    let restore =
        |offset| history.iter().rev().fold(offset, |offset, edits| restore_offset(offset, edits));
    let restore_range =
        |range: TextRange| TextRange { start: restore(range.start), end: restore(range.end) };
    SyntaxError {
        span: restore_range(error.span),
        related: error.related.map(restore_range),
        ..error
    }
}
