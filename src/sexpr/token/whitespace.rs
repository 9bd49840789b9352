//! Trivia: the whitespace and comments between tokens.

use nom::bytes::take_while;
use nom::combinator::recognize;
use nom::error::ParseError;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::comment::lex_line_comment;
use crate::input::{Text, repeat_rule};
use crate::text::is_whitespace;

/// Lexes any amount of whitespace, or none. Whitespace is JavaScript's `\s`, which includes the
/// BOM.
///
/// ```text
/// trivia = whitespace*
/// ```
#[inline(always)]
pub fn trivia<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    take_while(is_whitespace).parse_complete(input)
}

/// Lexes any amount of whitespace and `;` comments, or none.
pub fn lex_whitespace_and_comments<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    recognize(match_trivia(trivia, |input| lex_line_comment(input, ";"))).parse_complete(input)
}

/// ```text
/// trivia = whitespace (comment whitespace)*
/// ```
#[inline(always)]
pub(crate) fn match_trivia<I: Text, E: ParseError<I>>(
    whitespace: impl Parser<I, Error = E> + Copy,
    comment: impl Parser<I, Error = E>,
) -> impl Parser<I, Output = (), Error = E> {
    preceded(whitespace, repeat_rule((comment, whitespace)))
}
