//! Lists the corrections of common mistakes that one inserted or deleted token does not describe.

use std::ops::Range;

use super::error_context::{ErrorContext, MAX_DISTANCE_TOKENS, iter_level};
use super::search::Candidate;
use super::weights::WEIGHTS;
use crate::js::TokenKind::*;
use crate::js::error::{Cause, Expectation, SyntaxError};
use crate::text::TextEdit;

pub(super) fn list_pattern_corrections(
    context: ErrorContext<'_>,
) -> impl Iterator<Item = Candidate> {
    let finders = [correct_loop_head, add_missing_parens, correct_keyword, close_bracket_in_number];
    finders.into_iter().filter_map(move |find_correction| find_correction(context))
}

fn create_candidate(
    cause: Cause,
    span: Range<usize>,
    edits: Vec<TextEdit>,
    cost: f32,
) -> Candidate {
    Candidate::new(Some(SyntaxError::new(cause, span)), edits, cost)
}

/// Corrects `for (a, b, c)` and `for (a : b)`.
fn correct_loop_head(context: ErrorContext<'_>) -> Option<Candidate> {
    let (_, inner) = context
        .split_at_opener()
        .filter(|(outer, _)| outer.last().is_some_and(|keyword| keyword.kind == For))?;
    let level = iter_level(inner[1..].iter().chain(context.after));
    let separators: Vec<_> =
        level.filter(|token| matches!(token.kind, Comma | Semicolon | Colon | Of | In)).collect();
    let (kind, edits): (_, Vec<_>) = match separators[..] {
        [colon] if colon.kind == Colon => {
            let span = inner.last()?.span().end..context.after.get(1)?.span().start;
            (Of, vec![TextEdit::replace_span(span, " of ")])
        }
        [_, _] => {
            let commas = separators.iter().filter(|token| token.kind == Comma);
            (Semicolon, commas.map(|comma| TextEdit::replace_span(comma.span(), ";")).collect())
        }
        _ => return None,
    };
    let span = separators.iter().find(|token| token.kind != Semicolon)?.span();
    Some(
        create_candidate(Cause::WrongToken(kind), span, edits, WEIGHTS.distinctive_pattern)
            .into_guess(),
    )
}

/// Corrects a condition, parameters, a string argument or the object of an arrow function.
fn add_missing_parens(context: ErrorContext<'_>) -> Option<Candidate> {
    let (previous, found) = (context.before.last()?, context.after.first()?);
    let (cause, first, last) = match (previous.kind, found.kind, context.error.cause) {
        (Name, OpenBrace, Cause::ExpectedToken(OpenParen)) => {
            let edit = TextEdit::insert_text(previous.span().end, "()");
            return Some(create_candidate(
                Cause::MissingParens,
                found.span(),
                vec![edit],
                WEIGHTS.common_pattern,
            ));
        }
        // `for a in b` of other languages iterates over values, and JavaScript's over keys.
        (If | While | Switch, kind, _) if kind != OpenParen => {
            let length = context
                .after
                .iter()
                .take(MAX_DISTANCE_TOKENS)
                .position(|token| token.kind == OpenBrace)?;
            (Cause::MissingParens, found, context.after[..length].last()?)
        }
        (Name, String, Cause::Expected(Expectation::EndOfStatement))
            if previous.span.end < found.span.start =>
        {
            (Cause::MissingParens, found, found)
        }
        (_, Colon, _) => {
            let (_, inner) = context
                .split_at_opener()
                .filter(|(outer, _)| outer.last().is_some_and(|arrow| arrow.kind == Arrow))?;
            (Cause::ObjectAsArrowBody, &inner[0], iter_level(context.after.iter()).last()?)
        }
        _ => return None,
    };
    let edits = vec![
        TextEdit::insert_text(first.span().start, "("),
        TextEdit::insert_text(last.span().end, ")"),
    ];
    Some(create_candidate(cause, first.span(), edits, WEIGHTS.common_pattern))
}

/// Corrects `else (a) {`, a modifier of another language, and a missing `+` beside a string.
fn correct_keyword(context: ErrorContext<'_>) -> Option<Candidate> {
    let (previous, found) = (
        context.before.last()?,
        context.after.first().filter(|found| !found.after_line_terminator)?,
    );
    let (previous_text, found_text) =
        (context.get_text(Some(previous)), context.get_text(Some(found)));
    let is_text_fragment = (previous.kind == String
        && previous_text[..previous_text.len() - 1].ends_with(' '))
        || (found.kind == String
            && (found_text[1..].starts_with(' ') || context.previous_kinds()[0] == Plus));
    let (cause, span, edit) = match context.find_token_before_parens() {
        Some(keyword) if keyword.kind == Else && found.kind == OpenBrace => (
            Cause::ConditionAfterElse,
            keyword.span(),
            TextEdit::replace_span(keyword.span(), "else if"),
        ),
        _ if matches!(
            previous_text,
            "public" | "static" | "function" | "let" | "const" | "var"
        ) && found.kind.is_identifier_name() =>
        {
            (
                Cause::ExtraToken,
                previous.span(),
                TextEdit::replace_span(previous.span().start..found.span().start, ""),
            )
        }
        _ if is_text_fragment && previous.span.end < found.span.start => (
            Cause::MissingToken(Plus),
            found.span(),
            TextEdit::insert_text(previous.span().end, " +"),
        ),
        _ => return None,
    };
    Some(create_candidate(cause, span, vec![edit], WEIGHTS.common_pattern).into_guess())
}

/// In `a[0.b`, the lexer has read the dot after the missing bracket as part of the number.
fn close_bracket_in_number(context: ErrorContext<'_>) -> Option<Candidate> {
    let number = context
        .after
        .first()
        .filter(|_| context.error.cause == Cause::IdentifierAfterNumber)?
        .span();
    let offset = number.start + context.text[number].find('.')?;
    let opener = context.split_at_opener()?.1[0];
    let closer = opener.kind.closer()?;
    let error = SyntaxError::new(Cause::UnclosedBracket(closer), opener.span())
        .with_related(offset..offset);
    let edits = vec![TextEdit::insert_text(offset, closer.text()?)];
    Some(
        Candidate::new(Some(error), edits, WEIGHTS.common_pattern)
            .with_brackets(Some(closer), None),
    )
}

/// Closes the `${name` of a template. The text after it is read as code, in which the template's
/// end starts another, so the error can be many lines later.
pub(super) fn close_substitution(context: ErrorContext<'_>) -> Option<Candidate> {
    let find_end = |index: usize| {
        let following = &context.tokens[index + 1..];
        let length = following.iter().position(|token| !matches!(token.kind, Name | This | Dot))?;
        let (last, next) = (following[..length].last()?, following[length]);
        let is_text = context.text[next.span()].starts_with(['`', '"', '\'']);
        is_text.then_some((context.tokens[index].span().end, last.span().end))
    };
    let indexes = context.before.len().saturating_sub(MAX_DISTANCE_TOKENS)..context.before.len();
    let (opener_end, end) =
        indexes.filter(|&index| context.tokens[index].kind == TemplateSpan).find_map(find_end)?;
    let is_padded = [opener_end, end].iter().all(|&offset| context.text[offset..].starts_with(' '));
    let end = end + usize::from(is_padded);
    let error = SyntaxError::new(Cause::UnclosedBracket(CloseBrace), opener_end - 1..opener_end);
    let edits = vec![TextEdit::insert_text(end, "}")];
    Some(
        Candidate::new(Some(error.with_related(end..end)), edits, WEIGHTS.distinctive_pattern)
            .into_guess(),
    )
}
