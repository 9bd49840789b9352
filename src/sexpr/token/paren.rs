//! The parens around a call or a list.

use nom::character::{char, satisfy};
use nom::combinator::recognize;
use nom::error::ParseError;
use nom::{IResult, Parser};

use crate::input::Text;

/// Lexes either paren.
///
/// ```text
/// paren = "(" | ")"
/// ```
#[inline(always)]
pub fn paren<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    recognize(satisfy(|character| matches!(character, '(' | ')'))).parse_complete(input)
}

#[inline(always)]
pub(crate) fn match_open_paren<I: Text, E: ParseError<I>>() -> impl Parser<I, Error = E> {
    char('(')
}

#[inline(always)]
pub(crate) fn match_close_paren<I: Text, E: ParseError<I>>() -> impl Parser<I, Error = E> {
    char(')')
}
