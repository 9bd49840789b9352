//! Lists the corrections of a syntax error that add, replace or remove a punctuator.

use super::error_context::{ErrorContext, MAX_DISTANCE_TOKENS, iter_level};
use crate::js::Token;
use crate::js::TokenKind::*;
use crate::js::error::{Cause, Expectation, SyntaxError};

const EXPECTED_END: Cause = Cause::Expected(Expectation::EndOfStatement);

/// Returns the corrections to try, the most likely first.
pub(super) fn list_punctuator_repairs(context: ErrorContext<'_>) -> Vec<SyntaxError> {
    let (Some(previous), Some(found)) = (context.before.last(), context.after.first()) else {
        return Vec::new();
    };
    let (span, gap) = (found.span(), previous.span().end..previous.span().end);
    let insert =
        |kind| SyntaxError::new(Cause::MissingToken(kind), found.span()).with_related(gap.clone());
    let replace = |kind| SyntaxError::new(Cause::WrongToken(kind), found.span());
    let mut repairs =
        Vec::from_iter(repair_loop_head(context).into_iter().chain(find_missing_parens(context)));

    let is_after_operand = previous.kind.can_end_operand() || previous.kind == CloseBrace;
    if is_after_operand && found.kind == Name && span.start == gap.end {
        repairs.push(insert(Dot));
    }
    if is_after_operand
        && !found.after_line_terminator
        && is_concatenation(context, previous, found)
    {
        repairs.push(insert(Plus));
    }
    match context.error.cause {
        Cause::ExpectedToken(closer) if closer.is_closer() => match found.kind {
            Semicolon
                if context
                    .after
                    .get(1)
                    .is_some_and(|next| !next.kind.is_closer() || next.kind == CloseBrace) =>
            {
                repairs.push(replace(Comma))
            }
            kind if kind.is_closer() => repairs.push(replace(closer)),
            _ if is_after_operand && closer == CloseBrace => {
                repairs.extend([Comma, Colon].map(insert))
            }
            _ => repairs.extend(is_after_operand.then(|| insert(Comma))),
        },
        Cause::ExpectedToken(OpenParen) if found.kind == OpenBrace => {
            repairs.push(SyntaxError::new(Cause::MissingParens, span).with_related(gap.clone()))
        }
        Cause::ExpectedToken(kind @ (Colon | Semicolon))
            if matches!(found.kind, Comma | Colon | Semicolon) =>
        {
            repairs.push(replace(kind))
        }
        Cause::ExpectedToken(kind @ (Colon | Semicolon)) => repairs.push(insert(kind)),
        EXPECTED_END if found.kind == OpenBrace => {
            let keyword = context.find_token_before_parens().filter(|keyword| keyword.kind == Else);
            repairs.extend(
                keyword.map(|keyword| SyntaxError::new(Cause::ConditionAfterElse, keyword.span())),
            );
        }
        // After a name, a word is more likely part of a foreign statement than a statement of its
        // own.
        EXPECTED_END if previous.kind != Name && found.kind.is_identifier_name() => {
            repairs.push(insert(Semicolon))
        }
        _ => {}
    }
    let extra = match (previous.kind, found.kind) {
        (Semicolon, Else | Catch | Finally) => Some(previous),
        (_, CloseParen | CloseBracket | CloseBrace | Comma | Semicolon) => Some(found),
        _ => None,
    };
    repairs.extend(extra.map(|token| SyntaxError::new(Cause::ExtraToken, token.span())));
    repairs
}

/// Returns whether a string on either side of the error shows that `+` is more likely than `,`.
fn is_concatenation(context: ErrorContext<'_>, previous: &Token, found: &Token) -> bool {
    match (previous.kind, found.kind) {
        (String, Name) if context.error.cause == EXPECTED_END => true,
        (_, String)
            if context.previous_kinds()[0] == Plus
                || context.text[found.span().start + 1..].starts_with(' ') =>
        {
            true
        }
        (kind, _) => kind == String && context.text[..previous.span().end - 1].ends_with(' '),
    }
}

/// Corrects `for (a, b, c)`. In a declaration the parser fails only after the first comma.
fn repair_loop_head(context: ErrorContext<'_>) -> Option<SyntaxError> {
    let (_, inner) = context
        .split_at_opener()
        .filter(|(outer, _)| outer.last().is_some_and(|keyword| keyword.kind == For))?;
    let separators: Vec<_> = iter_level(inner[1..].iter().chain(context.after))
        .filter(|token| matches!(token.kind, Comma | Semicolon))
        .collect();
    let commas: Vec<_> = separators.iter().filter(|token| token.kind == Comma).collect();
    let (first, last) = (commas.first()?.span(), commas.last()?.span());
    (separators.len() == 2)
        .then(|| SyntaxError::new(Cause::WrongToken(Semicolon), first).with_related(last))
}

/// Finds a condition, a string argument or the object of an arrow function that lacks its parens.
fn find_missing_parens(context: ErrorContext<'_>) -> Option<SyntaxError> {
    let (previous, found) = (context.before.last()?, context.after.first()?);
    let (cause, first, last) = match (previous.kind, found.kind) {
        (If | While | For | Switch, kind) if kind != OpenParen => {
            let length = context
                .after
                .iter()
                .take(MAX_DISTANCE_TOKENS)
                .position(|token| token.kind == OpenBrace)?;
            (Cause::MissingParens, found, context.after[..length].last()?)
        }
        (Name, String)
            if context.error.cause == EXPECTED_END
                && !is_concatenation(context, previous, found) =>
        {
            (Cause::MissingParens, found, found)
        }
        (_, Colon) => {
            let (_, inner) = context
                .split_at_opener()
                .filter(|(outer, _)| outer.last().is_some_and(|arrow| arrow.kind == Arrow))?;
            (Cause::ObjectAsArrowBody, &inner[0], iter_level(context.after.iter()).last()?)
        }
        _ => return None,
    };
    Some(SyntaxError::new(cause, first.span()).with_related(first.span().start..last.span().end))
}
