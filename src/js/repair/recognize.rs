//! Recognizes syntax errors that have a better explanation but no certain correction.

use super::error_context::{ErrorContext, MAX_DISTANCE_TOKENS};
use crate::js::Token;
use crate::js::TokenKind::*;
use crate::js::error::{Cause, Expectation, Extension, SyntaxError};

/// Returns the error of `context` with a more specific cause, if the tokens around it show one.
pub(super) fn recognize_mistake(context: ErrorContext<'_>) -> Option<SyntaxError> {
    let (found, Cause::Expected(expectation)) = (context.after.first()?, context.error.cause)
    else {
        return None;
    };
    let cause = match (context.previous_kinds(), found.kind, expectation) {
        (_, Else, Expectation::Expression) => Cause::ElseWithoutIf,
        ([_, Function | Class], OpenParen | OpenBrace, Expectation::Identifier) => {
            Cause::UnnamedDeclaration
        }
        ([Let | Const | Var, Name], kind, Expectation::EndOfStatement)
            if kind == Minus || kind.is_identifier_name() =>
        {
            let (first, last) =
                (context.before.last()?, context.after.get(usize::from(kind == Minus))?);
            return Some(SyntaxError::new(
                Cause::SplitIdentifier,
                first.span().start..last.span().end,
            ));
        }
        _ => return None,
    };
    Some(SyntaxError { cause, ..context.error })
}

/// Returns the error to report instead, if the source shows JSX, TypeScript or a decorator.
pub(super) fn recognize_extension(context: ErrorContext<'_>) -> Option<SyntaxError> {
    let ErrorContext { text, before, after, error } = context;
    let get_text = |token: Option<&Token>| token.map_or("", |token| &text[token.span()]);
    let (previous, found, next) = (get_text(before.last()), get_text(after.first()), after.get(1));
    let (rest, is_name_next) = (
        &text[error.span.to_range().end..],
        next.is_some_and(|next| next.kind.is_identifier_name()),
    );
    let is_on_line = after.first().is_some_and(|token| !token.after_line_terminator);
    let is_type_next = is_name_next && next.is_some_and(|next| !next.after_line_terminator);
    let is_in_declaration = before
        .iter()
        .rev()
        .take(MAX_DISTANCE_TOKENS)
        .take_while(|token| !matches!(token.kind, Semicolon | OpenBrace | Case | Question))
        .any(|token| matches!(token.kind, Let | Const | Var | Function));
    let extension = match (previous, found) {
        (_, "<")
            if error.cause == Cause::Expected(Expectation::Expression)
                && (is_name_next || rest.starts_with('>'))
                && (rest.contains("</") || rest.contains("/>")) =>
        {
            Extension::Jsx
        }
        (_, "@")
            if is_name_next
                && rest.starts_with(char::is_alphabetic)
                && !before
                    .last()
                    .is_some_and(|token| is_on_line && token.kind.can_end_operand())
                && text.contains("class") =>
        {
            Extension::Decorator
        }
        (_, ":")
            if is_type_next
                && !context.iter_line_before().skip(1).any(|token| token.kind == Question)
                && is_on_line
                && (is_in_declaration
                    || (get_text(next).starts_with(char::is_uppercase)
                        || ["string", "number", "boolean", "any", "void"]
                            .contains(&get_text(next)))) =>
        {
            Extension::TypeScript
        }
        (_, "as" | "satisfies" | "implements")
            if is_type_next
                && is_on_line
                && error.cause != Cause::Expected(Expectation::Identifier)
                && (found != "as"
                    || !text.contains("import") && !text.contains("export")
                    || is_in_declaration) =>
        {
            Extension::TypeScript
        }
        ("interface" | "type" | "namespace", _)
            if is_on_line
                && after[0].kind == Name
                && matches!(get_text(next), "{" | "=" | "<" | "extends") =>
        {
            Extension::TypeScript
        }
        (_, "enum" | "interface" | "type")
            if is_type_next && matches!(get_text(after.get(2)), "{" | "=" | "<") =>
        {
            Extension::TypeScript
        }
        _ => return None,
    };
    Some(SyntaxError::new(Cause::Unsupported(extension), error.span.to_range()))
}
