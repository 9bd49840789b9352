//! Explains a source that the parser has refused. Valid input never runs this.
//!
//! For each of the first syntax errors it lists corrections: `token_edits`, which a `model` of the
//! source's own style scores, and the patterns of `words`, `patterns` and `quotes`. The `search`
//! runs a `trial` parse of each in turn. The best replaces the error in the report, and the errors
//! that only followed from the mistake disappear.

mod error_context;
mod indentation;
mod model;
mod patterns;
mod quotes;
mod recognize;
mod search;
mod token_edits;
mod trial;
mod weights;
mod window;
mod words;

use std::collections::VecDeque;
use std::ops::Range;

use error_context::{ErrorContext, Imbalance};
use search::Candidate;
use trial::{Baseline, restore_offset};

use super::error::{Cause, SyntaxError};
use super::parser::{ErrorHandling, Outcome, run_parser};
use super::{Scanner, SourceType, Token};
use crate::diagnostic::{Describe, ErrorList, Kind, Message, Source, Storage, Suggestion};
use crate::text::{TextEdit, TextRange, apply_edits};

/// The number of syntax errors for which corrections are tried.
const MAX_REPAIRS: usize = 16;
/// Trials may parse this many bytes, and `MAX_PASSES` times the source, which keeps them linear.
const BASE_TRIAL_LIMIT_BYTES: usize = 8 << 20;
const MAX_PASSES: usize = 8;

/// An error, with any correction that a trial has verified.
pub(super) struct Diagnosis(SyntaxError, Option<Box<Suggestion>>);

impl Describe for Diagnosis {
    fn kind(&self) -> Kind {
        self.0.kind()
    }

    fn span(&self) -> Range<usize> {
        self.0.span()
    }

    fn format_message(&self, source: &Source) -> Message {
        let mut message = self.0.format_message(source);
        if let Some(suggestion) = &self.1 {
            message.suggestion = (**suggestion).clone();
        }
        message
    }
}

/// The errors of one parse.
struct Errors {
    syntax: ErrorList<SyntaxError>,
    early: ErrorList<SyntaxError>,
}

/// The edits of each accepted correction, in the order in which they were applied.
#[derive(Default)]
struct History(Vec<Vec<TextEdit>>);

impl History {
    fn restore_offset(&self, offset: u32) -> u32 {
        self.0.iter().rfold(offset, |offset, edits| restore_offset(offset, edits))
    }

    fn restore_range(&self, range: TextRange) -> TextRange {
        TextRange { start: self.restore_offset(range.start), end: self.restore_offset(range.end) }
    }

    fn restore_error(&self, error: SyntaxError) -> SyntaxError {
        let related = error.related.map(|range| self.restore_range(range));
        SyntaxError { span: self.restore_range(error.span), related, ..error }
    }

    /// Returns `None` if `candidate` is a placeholder.
    fn restore_correction(&self, candidate: &Candidate) -> Option<Diagnosis> {
        let restore_edit = |edit: &TextEdit| {
            TextEdit::replace_span(
                self.restore_range(edit.span.clone().into()).to_range(),
                &edit.replacement,
            )
        };
        let edits = candidate.edits.iter().map(restore_edit).collect();
        let suggestion = Suggestion { edits, applicability: candidate.applicability };
        Some(Diagnosis(self.restore_error(candidate.error?), Some(suggestion.into())))
    }
}

/// `source` must be invalid as `source_type`.
#[cold]
pub(super) fn explain_failure(
    source: &str,
    source_type: SourceType,
    storage: Storage,
) -> ErrorList<Diagnosis> {
    let collect_errors = |text: &str, handling| {
        let Outcome { syntax_errors, early_errors, .. } =
            run_parser::<()>(text, source_type, handling);
        Errors { syntax: syntax_errors, early: early_errors }
    };
    let known = collect_errors(source, ErrorHandling::Recover(storage));
    let mut known_offsets: Vec<_> = known
        .syntax
        .errors
        .iter()
        .chain(&known.early.errors)
        .map(|error| error.span.start)
        .collect();
    known_offsets.sort_unstable();

    let mut diagnoses = ErrorList::new(storage);
    let (mut text, mut history, mut skipped_count) = (source.to_owned(), History::default(), 0);
    // The early errors in these ranges of the source are part of a syntax error's mistake.
    let mut explained_ranges = Vec::new();
    let mut budget = BASE_TRIAL_LIMIT_BYTES + MAX_PASSES * source.len();
    let mut next_error = known.syntax.errors.first().copied();
    let (mut imbalance, mut foreign_offset) = (None, None);
    while let Some(error) =
        next_error.filter(|_| diagnoses.errors.len() < MAX_REPAIRS && budget > 0)
    {
        let scanner = || Scanner::with_source_type(&text, Some(source_type));
        let tokens = collect_tokens(scanner(), error);
        budget = budget.saturating_sub(3 * tokens.last().map_or(0, |last| last.span().end));
        let imbalance =
            imbalance.get_or_insert_with(|| match tokens.len() < model::TRAINING_RADIUS {
                true => Imbalance::from_kinds(tokens.iter().map(|token| token.kind)),
                false => Imbalance::from_kinds(scanner().map(|token| token.kind)),
            });
        let context = ErrorContext::new(&text, &tokens, error);
        if let Some(foreign) =
            recognize::recognize_foreign_text(context, imbalance.count_unpaired() == 0)
        {
            // What follows is in another language, so its errors mean nothing.
            let line_start =
                context.iter_line_before().last().map_or(error.span, |first| first.span).start;
            foreign_offset = Some(history.restore_offset(line_start));
            diagnoses.push_error(Diagnosis(history.restore_error(foreign), None));
            break;
        }
        let has_known_error =
            &|offset| known_offsets.binary_search(&history.restore_offset(offset)).is_ok();
        let mut baseline = Baseline {
            text: &text,
            source_type,
            error,
            skipped_count,
            has_known_error,
            budget: &mut budget,
        };
        let mistake = recognize::recognize_mistake(context);
        let correction = search::select_correction(
            list_candidates(context, *imbalance),
            &mut baseline,
            *imbalance,
        );
        // A named mistake is a better explanation than a guess.
        let is_named = mistake.is_some() || error.cause == Cause::MisplacedModuleDeclaration;
        let correction = correction.filter(|(candidate, _)| !is_named || candidate.is_safe());
        let diagnosis =
            correction.as_ref().and_then(|(candidate, _)| history.restore_correction(candidate));
        diagnoses.push_error(
            diagnosis.unwrap_or(Diagnosis(history.restore_error(mistake.unwrap_or(error)), None)),
        );
        if let Some((candidate, trial)) = correction {
            *imbalance = *imbalance + candidate.imbalance_change;
            text = apply_edits(&text, candidate.edits.iter());
            history.0.push(candidate.edits);
            next_error = trial.next_error;
        } else {
            let start = context.before.last().map_or(error.span, |previous| previous.span).start;
            explained_ranges
                .push(history.restore_offset(start)..=history.restore_offset(error.span.start));
            skipped_count += 1;
            let errors = collect_errors(&text, ErrorHandling::StopAfter(skipped_count));
            next_error = errors.syntax.errors.get(skipped_count).copied();
        }
    }

    let remaining = if history.0.is_empty() {
        known
    } else {
        collect_errors(&text, ErrorHandling::Recover(storage))
    };
    let is_explained = |error: &SyntaxError| {
        error.cause.is_reserved_word()
            && explained_ranges.iter().any(|range| range.contains(&error.span.start))
    };
    let errors =
        remaining.early.errors.iter().chain(remaining.syntax.errors.iter().skip(skipped_count));
    for error in
        errors.map(|&error| history.restore_error(error)).filter(|error| !is_explained(error))
    {
        if foreign_offset.is_none_or(|offset| error.span.start < offset) {
            diagnoses.push_error(Diagnosis(error, None));
        }
    }
    if foreign_offset.is_none() {
        diagnoses.omitted_count += remaining.early.omitted_count + remaining.syntax.omitted_count;
    }
    diagnoses
}

/// Returns the tokens up to as many after `error` as the model reads. In a large dense source it
/// leaves out the first ones, to stay within the memory limit.
fn collect_tokens(scanner: Scanner<'_>, error: SyntaxError) -> Vec<Token> {
    let mut following_count = 0;
    let is_needed = |token: &Token| {
        following_count += usize::from(token.span.start >= error.span.start);
        following_count <= model::TRAINING_RADIUS
    };
    let (mut tokens, max_count) =
        (VecDeque::new(), (error.span.start as usize / 8).max(1 << 17) - 1);
    for token in scanner.take_while(is_needed) {
        if tokens.len() == max_count {
            tokens.pop_front();
        }
        tokens.push_back(token);
    }
    tokens.into()
}

fn list_candidates(context: ErrorContext<'_>, imbalance: Imbalance) -> Vec<Candidate> {
    if let Some(punctuation) = words::correct_punctuation(context) {
        return vec![punctuation];
    }
    if let Some(brace) = patterns::close_substitution(context) {
        return vec![brace];
    }
    if quotes::is_multiline_string(context) {
        return Vec::new();
    }
    let mut candidates = quotes::list_missing_quotes(context);
    // On a line with a missing quote, the text of its strings has been read as code.
    let has_reliable_tokens = candidates.is_empty();
    // In `['b, 'c']`, the name that touches a string is a sign of the missing quote.
    let is_in_list = context
        .before
        .last()
        .is_some_and(|last| context.text[last.span()].trim_end_matches(['"', '\'']).ends_with(' '));
    candidates.extend(
        quotes::escape_inner_quotes(context).filter(|_| has_reliable_tokens || !is_in_list),
    );
    if has_reliable_tokens {
        candidates.extend(patterns::list_pattern_corrections(context));
        candidates.extend(words::list_word_corrections(context));
        if matches!(
            context.error.cause,
            Cause::Expected(_) | Cause::ExpectedToken(_) | Cause::MisplacedModuleDeclaration
        ) {
            candidates.extend(token_edits::list_token_edits(context, imbalance));
        }
    }
    candidates
}
