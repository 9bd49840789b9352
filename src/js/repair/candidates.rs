//! Orders the likely corrections of a syntax error, and lists those of words.

use super::brackets::list_bracket_repairs;
use super::edits::{FOREIGN_WORDS, list_ascii_replacements};
use super::error_context::ErrorContext;
use super::openers::{list_block_openers, list_inline_openers, list_unpaired_kinds};
use super::punctuators::list_punctuator_repairs;
use super::quotes::{list_missing_quotes, list_quote_escapes};
use crate::diagnostic::find_near_name;
use crate::js::Token;
use crate::js::TokenKind::{self, *};
use crate::js::error::{Cause, SyntaxError};
use crate::text::{find_line_end, normalize_char};

/// Words that other languages, or other parts of JavaScript, put before a declaration or a member.
const MODIFIERS: &[&str] =
    &["public", "private", "protected", "static", "function", "let", "const", "var"];

/// Returns the corrections to try, the most likely first.
pub(super) fn list_candidates(context: ErrorContext<'_>, tokens: &[Token]) -> Vec<SyntaxError> {
    let (text, span) = (context.text, context.error.span.to_range());
    if text[span.clone()].starts_with(|character| normalize_char(character) != character) {
        let edits =
            list_ascii_replacements(&text[span.start..find_line_end(text, span.start)], span.start);
        let first = edits.first().map_or(span.clone(), |edit| edit.span.clone());
        let end = edits.last().map_or(span.end, |edit| edit.span.end);
        return vec![
            SyntaxError::new(Cause::ForeignPunctuation, first).with_related(span.start..end),
        ];
    }
    let missing_quotes = list_missing_quotes(context);
    if !matches!(
        context.error.cause,
        Cause::Expected(_)
            | Cause::ExpectedToken(_)
            | Cause::MissingPrivateName
            | Cause::MisplacedModuleDeclaration
    ) {
        return missing_quotes.into_iter().chain(close_bracket_in_number(context)).collect();
    }
    // On a line with a missing quote, the text of its strings has been read as code.
    if !missing_quotes.is_empty() {
        return [list_quote_escapes(context), missing_quotes].concat();
    }
    let (words, brackets) =
        (list_word_repairs(context), list_bracket_repairs(text, tokens, context.before.len()));
    // A short name is near many keywords by chance, so an imbalance of brackets is the better
    // evidence.
    let is_structure_first = !brackets.is_empty()
        || matches!(context.error.cause, Cause::ExpectedToken(_))
            && !words.iter().any(|word| matches!(word.cause, Cause::ForeignWord(_)));
    let unpaired_kinds = list_unpaired_kinds(tokens);
    let block_openers =
        unpaired_kinds.iter().flat_map(|&open| list_block_openers(context, tokens, open));
    let inline_openers = unpaired_kinds.iter().flat_map(|&open| list_inline_openers(context, open));
    let structure = brackets
        .into_iter()
        .chain(block_openers)
        .chain(list_punctuator_repairs(context))
        .chain(inline_openers)
        .collect();
    let groups = if is_structure_first { [structure, words] } else { [words, structure] };
    [list_quote_escapes(context), groups.concat()].concat()
}

/// In `a[0.b`, the lexer has read the dot after the missing bracket as part of the number.
fn close_bracket_in_number(context: ErrorContext<'_>) -> Option<SyntaxError> {
    let number = context
        .after
        .first()
        .filter(|_| context.error.cause == Cause::IdentifierAfterNumber)?
        .span();
    let (offset, opener) =
        (number.start + context.text[number].find('.')?, context.split_at_opener()?.1[0]);
    Some(
        SyntaxError::new(Cause::UnclosedBracket(opener.kind.closer()?), opener.span())
            .with_related(offset..offset),
    )
}

/// A wrong word is the token itself, the one before it, or the one before a preceding or enclosing
/// `(`.
fn list_word_repairs(context: ErrorContext<'_>) -> Vec<SyntaxError> {
    let before_opener = context
        .split_at_opener()
        .filter(|(_, inner)| inner[0].kind == OpenParen)
        .and_then(|(outer, _)| outer.last());
    let candidates = [
        context.before.last(),
        context.after.first(),
        context.find_token_before_parens(),
        before_opener,
    ];
    let mut repairs = Vec::new();
    for token in candidates.into_iter().flatten() {
        let (span, rest) = (token.span(), &context.text[token.span().start..]);
        let is_match = |(word, _): &(&str, &str)| match token.kind {
            Name => *word == &rest[..span.len()],
            kind => rest.starts_with(word) && !kind.is_identifier_name(),
        };
        if let Some(index) = FOREIGN_WORDS.iter().position(is_match) {
            let word = span.start..span.start + FOREIGN_WORDS[index].0.len();
            repairs.push(SyntaxError::new(Cause::ForeignWord(index as u8), word));
        }
        let keywords =
            TokenKind::KEYWORDS.iter().filter_map(|&keyword| Some((keyword.text()?, keyword)));
        if token.kind == Name
            && span.len() > 1
            && let Some(keyword) = find_near_name(&rest[..span.len()], keywords)
        {
            repairs.push(SyntaxError::new(Cause::MisspelledKeyword(keyword), span));
        }
    }
    if let (Some(previous), Some(found)) = (context.before.last(), context.after.first())
        && MODIFIERS.contains(&&context.text[previous.span()])
        && found.kind.is_identifier_name()
        && context.text[previous.span().end..found.span().start] == *" "
    {
        let removed = previous.span().start..found.span().start;
        repairs.push(SyntaxError::new(Cause::ExtraToken, previous.span()).with_related(removed));
    }
    repairs
}
