//! Line comments and nested block comments.

use nom::branch::alt;
use nom::bytes::{tag, take_until};
use nom::character::complete::anychar;
use nom::combinator::{recognize, value};
use nom::error::ParseError;
use nom::{Err, IResult, Parser};

use crate::input::{AnyOf, Text};
use crate::sexpr::error::OPEN_AT_END_OF_INPUT;

/// Lexes a comment from `marker` to the end of its line, without the line break.
///
/// ```text
/// line_comment = marker [^\n\r]*
/// ```
#[inline(always)]
pub fn lex_line_comment<I: Text, E: ParseError<I>>(
    input: I,
    marker: &'static str,
) -> IResult<I, I, E> {
    recognize((tag(marker), take_until(AnyOf(b"\n\r")))).parse_complete(input)
}

/// Lexes a comment from `open` to the `close` that matches it. It counts levels and does not recurse.
///
/// ```text
/// block_comment = open (block_comment | any)* close
/// ```
///
/// # Errors
/// `Err::Error` if `input` does not start with `open`. `Err::Failure` if a `close` is missing.
#[inline]
pub fn lex_block_comment<I: Text, E: ParseError<I>>(
    input: I,
    open: &'static str,
    close: &'static str,
) -> IResult<I, I, E> {
    let (mut rest, mut depth) = value(1, tag(open)).parse_complete(input)?;
    let mut depth_change =
        alt((value(1, tag(open)), value(-1, tag(close)), value(0, anychar::<I, ()>)));
    while depth > 0 {
        let Ok((after, change)) = depth_change.parse_complete(rest) else {
            return Err(Err::Failure(E::from_error_kind(input, OPEN_AT_END_OF_INPUT)));
        };
        (rest, depth) = (after, depth + change);
    }
    Ok((rest, input.take(input.offset(&rest))))
}
