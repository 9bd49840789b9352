//! Recognizes syntax errors that have a better explanation but no certain correction.

use super::error_context::{ErrorContext, iter_level};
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

/// Returns the error to report instead, if the tokens around it show that the text is not
/// JavaScript.
pub(super) fn recognize_foreign_text(
    context: ErrorContext<'_>,
    is_balanced: bool,
) -> Option<SyntaxError> {
    let found = context.after.first()?;
    let rest = &context.text[found.span().start..];
    if found.after_line_terminator
        && ["<<<<<<< ", "=======", ">>>>>>> "].iter().any(|marker| rest.starts_with(marker))
    {
        return Some(SyntaxError::new(
            Cause::MergeConflict,
            found.span().start..found.span().start + 7,
        ));
    }
    let starts_with_tag =
        |tag: &&str| rest.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag));
    let is_operand_expected = context.error.cause == Cause::Expected(Expectation::Expression);
    let is_after_operand =
        !found.after_line_terminator && context.previous_kinds()[1].can_end_operand();
    let is_statement_start = matches!(context.previous_kinds()[1], End | Semicolon | CloseBrace);
    let extension = match rest.as_bytes() {
        _ if is_statement_start
            && ["<script", "</script", "<!doctype", "<html"].iter().any(starts_with_tag) =>
        {
            Extension::Html
        }
        [b'<', b'>' | b'A'..=b'Z' | b'a'..=b'z', ..] if is_operand_expected => Extension::Jsx,
        [b'@', b'A'..=b'Z' | b'a'..=b'z', ..] if !is_after_operand => Extension::Decorator,
        _ if is_balanced && is_typescript(context) => Extension::TypeScript,
        _ => return None,
    };
    Some(SyntaxError::new(Cause::Unsupported(extension), found.span()))
}

fn is_typescript(context: ErrorContext<'_>) -> bool {
    let is_on_line = |token: &&Token| !token.after_line_terminator;
    let is_name = |token: Option<&Token>| {
        token.filter(is_on_line).is_some_and(|token| token.kind.is_identifier_name())
    };
    let [found, next, third] = [0, 1, 2].map(|index| context.after.get(index));
    let previous = context.iter_line_before().next();
    let is_in_declaration = || {
        context
            .iter_line_before()
            .take_while(|token| !matches!(token.kind, Semicolon | OpenBrace | Case))
            .any(|token| matches!(token.kind, Let | Const | Var | Function))
    };
    let has_initializer = || context.iter_line_before().any(|token| token.kind == Assign);
    let is_type = |text: &str| {
        text.starts_with(char::is_uppercase)
            || ["string", "number", "boolean", "any", "void"].contains(&text)
    };
    let is_loop_head = || {
        let is_in_loop = context
            .split_at_opener()
            .and_then(|(outer, _)| outer.last())
            .is_some_and(|keyword| keyword.kind == For);
        is_in_loop
            && !iter_level(context.after.iter()).any(|token| matches!(token.kind, Of | In | Assign))
    };
    let is_after_operand = previous
        .is_some_and(|previous| previous.kind.can_end_operand() || previous.kind == CloseBrace);
    match (context.get_text(previous), context.get_text(found), context.get_text(next)) {
        (previous, found, _) if previous == found => false,
        ("type", "{" | "*", _) | ("type", _, "from" | "," | "}" | "as") => {
            context.iter_line_before().any(|token| matches!(token.kind, Import | Export))
        }
        ("export", "type" | "interface" | "enum" | "abstract" | "declare", _) => true,
        ("private" | "protected" | "readonly" | "abstract" | "override" | "declare", ..) => {
            is_name(found)
        }
        ("public", found_text, _) => is_name(found) && found_text != "class",
        ("interface" | "type" | "namespace", _, "{" | "=" | "<" | "extends") => is_name(found),
        (_, "enum" | "interface" | "type", _) => {
            is_name(next) && matches!(context.get_text(third), "{" | "=" | "<")
        }
        (_, "!", "." | ")" | ";" | "," | "[" | "]" | "") => is_after_operand,
        (_, "as" | "satisfies" | "implements", _) => {
            let is_import = context.iter_line_before().any(|token| token.kind == Import);
            is_after_operand && is_name(next) && !is_import
        }
        ("?", ":", type_name) => is_type(type_name) && is_in_declaration(),
        (_, ":", type_name) => {
            is_after_operand
                && is_name(next)
                && !is_loop_head()
                && (is_type(type_name) || (is_in_declaration() && !has_initializer()))
        }
        _ => false,
    }
}
