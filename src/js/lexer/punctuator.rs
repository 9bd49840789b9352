//! Punctuators.

use nom::branch::alt;
use nom::bytes::tag;
use nom::character::satisfy;
use nom::combinator::{not, value};
use nom::{AsChar, Err, Input, Parser};

use super::Lexed;
use crate::input::{FastSpan, Text};
use crate::js::TokenKind;

/// Returns the punctuator that `byte` alone spells.
#[inline(always)]
pub(super) fn classify_byte(byte: u8) -> TokenKind {
    TRANSITIONS[START_STATE][usize::from(byte)].unwrap_or(TokenKind::Illegal)
}

/// Lexes the longest punctuator, such as `>>>=`. It is an `alt` of every punctuator's `tag`,
/// longest first, at one table lookup for each byte.
#[inline(always)]
pub(super) fn lex_punctuator(input: FastSpan<'_>) -> Lexed<'_, TokenKind> {
    let find_next = |state: usize, index: usize| {
        TRANSITIONS[state][usize::from(*input.as_str().as_bytes().get(index)?)]
    };
    let (mut kind, mut length) = (find_next(START_STATE, 0).ok_or(Err::Error(()))?, 1);
    while let Some(longer) = find_next(kind as usize, length) {
        (kind, length) = (longer, length + 1);
    }
    Ok((input.take_from(length), kind))
}

/// Also lexes the two that the table cannot, because `..` is no token and `a?.5:b` is a
/// conditional.
///
/// ```text
/// dot_punctuator = "..." | "?." ![0-9] | punctuator
/// ```
#[inline(always)]
pub(super) fn lex_dot_punctuator(input: FastSpan<'_>) -> Lexed<'_, TokenKind> {
    if input.as_str().as_bytes().get(1) != Some(&b'.') {
        return lex_punctuator(input);
    }
    let optional_chain = (tag("?."), not(satisfy(AsChar::is_dec_digit)));
    alt((
        value(TokenKind::Ellipsis, tag("...")),
        value(TokenKind::QuestionDot, optional_chain),
        lex_punctuator,
    ))
    .parse_complete(input)
}

const START_STATE: usize = TokenKind::PUNCTUATORS.len();

/// For each punctuator and byte, the punctuator that the two spell together.
static TRANSITIONS: [[Option<TokenKind>; 256]; START_STATE + 1] = {
    let (mut transitions, mut index) = ([[None::<TokenKind>; 256]; START_STATE + 1], 0);
    // Each punctuator is listed after its own prefix, whose transitions therefore exist.
    while index < START_STATE {
        let kind = TokenKind::PUNCTUATORS[index];
        if let (Some(text), false) =
            (kind.text(), matches!(kind, TokenKind::Ellipsis | TokenKind::QuestionDot))
        {
            let (text, mut state, mut offset) = (text.as_bytes(), START_STATE, 0);
            while offset + 1 < text.len() {
                state = transitions[state][text[offset] as usize].unwrap() as usize;
                offset += 1;
            }
            transitions[state][text[offset] as usize] = Some(kind);
        }
        index += 1;
    }
    transitions
};
