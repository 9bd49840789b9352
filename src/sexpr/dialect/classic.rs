//! The classic syntax.

use nom::IResult;

use super::{Dialect, Forms, RuleError, Text};
use crate::sexpr::token::{TokenKind, callee, name, number, string};
use crate::text::is_whitespace;

/// The rules of the classic syntax: names of letters, whole numbers and strings without escapes.
#[derive(Clone, Copy, Debug)]
pub struct Classic;

impl Dialect for Classic {
    const FORMS: Forms = Forms::CallsAndLiterals;

    #[inline(always)]
    fn is_whitespace(character: char) -> bool {
        is_whitespace(character)
    }

    #[inline(always)]
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        match input.peek_byte() {
            Some(b'0'..=b'9') => number(input).map(|(rest, _)| (rest, TokenKind::Number)),
            Some(b'"') => string(input).map(|(rest, _)| (rest, TokenKind::String)),
            _ => name(input).map(|(rest, _)| (rest, TokenKind::Name)),
        }
    }

    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        callee(input)
    }
}
