//! Words: tokens that touch, such as `my_name` or `1.5` in the classic syntax. Each is one mistake.

use std::ops::Range;

use super::{RawKind, RawToken};
use crate::sexpr::error::{Cause, Fault};
use crate::sexpr::rules::Forms;
use crate::sexpr::rules::Rules;

/// Appends `token`, or merges it into the last token if the two form an invalid word.
#[inline]
pub(super) fn push_or_merge(tokens: &mut Vec<RawToken>, token: RawToken, forms: Forms) {
    match tokens.last_mut() {
        Some(last)
            if last.is_adjacent_to(token)
                && last.kind.is_word()
                && token.kind.is_word()
                && (forms == Forms::CallsAndLiterals
                    || [last.kind, token.kind].contains(&RawKind::InvalidWord)) =>
        {
            *last = RawToken::new(RawKind::InvalidWord, last.span().start..token.span().end);
        }
        _ => tokens.push(token),
    }
}

/// Makes square and curly brackets invalid words, unless they pair up as parens would.
pub(super) fn reject_unpaired_brackets(source: &str, tokens: &mut [RawToken]) {
    let is_bracket = |token: &RawToken| {
        token.kind.depth_change() != 0 && b"[]{}".contains(&source.as_bytes()[token.span().start])
    };
    if tokens
        .iter()
        .filter(|token| is_bracket(token))
        .map(|token| token.kind.depth_change())
        .sum::<i32>()
        != 0
    {
        tokens
            .iter_mut()
            .filter(|token| is_bracket(token))
            .for_each(|token| token.kind = RawKind::InvalidWord);
    }
}

/// Returns the fault at the first run of characters in `word` that start no token, if it has one.
pub(super) fn find_unexpected_characters(
    source: &str,
    rules: &Rules,
    word: Range<usize>,
) -> Option<Fault> {
    let unknown = iter_parts(source, rules, word.clone()).find(|part| !part.kind.is_atom())?.span();
    let text = &source[unknown.clone()];
    let is_valid = |&(index, character): &(usize, char)| {
        index > 0
            && (character == ' '
                || rules
                    .classify_token(&text[index..index + character.len_utf8()])
                    .is_some_and(RawKind::is_atom))
    };
    let length = text.char_indices().find(is_valid).map_or(text.len(), |(index, _)| index);
    Some(Fault::new(
        Cause::UnexpectedCharacter { word: word.into() },
        unknown.start..unknown.start + length,
    ))
}

/// Returns the fault of a `word` of letters and digits that is an argument.
pub(super) fn create_bare_name_fault(source: &str, rules: &Rules, word: Range<usize>) -> Fault {
    let name = iter_parts(source, rules, word.clone()).find(|part| part.kind == RawKind::Name);
    Fault::new(
        Cause::BareName { word: word.clone().into() },
        name.map_or(word.start, |name| name.span().start)..word.end,
    )
}

fn iter_parts(source: &str, rules: &Rules, word: Range<usize>) -> impl Iterator<Item = RawToken> {
    rules.iter_raw_tokens(&source[..word.end], word.start)
}
