//! Strings. Each rule returns the text with its quotes, and is committed after the opening one.

use nom::character::{char, satisfy};
use nom::combinator::{opt, recognize};
use nom::error::ParseError;
use nom::{Err, FindSubstring, IResult, Parser};

use crate::input::{AnyOf, ParseInline, Text, repeat_rule, take_till_any};
use crate::sexpr::error::{OPEN_AT_END_OF_INPUT, OPEN_AT_END_OF_LINE};

/// Lexes a string such as `"hello"`, which has no escapes and may span lines.
///
/// ```text
/// string = '"' [^"]* '"'
/// ```
///
/// # Errors
/// `Err::Error` if `input` does not start with `"`. `Err::Failure` if the closing `"` is missing.
#[inline(always)]
pub fn string<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    lex_delimited(input, char('"'), take_till_any(b"\""), char('"'))
}

/// Lexes a string in which `\"` is not the end. [`unescape`](super::extended::unescape) decodes the
/// text between its quotes.
///
/// ```text
/// string = '"' unescaped (escape unescaped)* '"'
/// escape = "\\" any
/// ```
///
/// # Errors
/// As for [`string`].
#[inline(always)]
pub fn lex_escaped_string<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    lex_delimited(input, char('"'), match_escaped_text(b"\"\\"), char('"'))
}

/// Lexes a string of one line without a backslash, which needs no validation, and fails on any
/// other.
#[inline(always)]
pub(crate) fn lex_plain_string<I: Text>(input: I) -> IResult<I, I, ()> {
    recognize((char('"'), take_till_any(b"\"\\\n"), char('"'))).parse_inline(input)
}

/// Lexes a string with escapes that ends on its own line.
#[inline(always)]
pub(crate) fn lex_single_line_string<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    lex_delimited(input, char('"'), match_escaped_text(b"\"\\\n"), char('"'))
}

/// Matches text up to the first unescaped byte of `stop_bytes`, which must include the backslash.
#[inline(always)]
pub(crate) fn match_escaped_text<
    I: Text + FindSubstring<AnyOf<N>>,
    E: ParseError<I>,
    const N: usize,
>(
    stop_bytes: &'static [u8; N],
) -> impl Parser<I, Error = E> {
    let unescaped = || take_till_any(stop_bytes);
    let escape = (char('\\'), opt(satisfy(|character| character != '\n')));
    // A backslash before LF escapes nothing, so that a single-line string still ends there.
    (unescaped(), repeat_rule((escape, unescaped())))
}

/// Lexes `open contents close`. It is `recognize((open, contents, cut(close)))`, except that the
/// failure points at `open`, because that is the delimiter which a report must show.
#[inline(always)]
pub fn lex_delimited<I: Text, E: ParseError<I>>(
    input: I,
    open: impl Parser<I, Error = E>,
    contents: impl Parser<I, Error = E>,
    close: impl Parser<I, Error = E>,
) -> IResult<I, I, E> {
    let (rest, _) = (open, contents).parse_inline(input)?;
    match recognize(close).parse_inline(rest) {
        Ok((rest, _)) => Ok((rest, input.take(input.offset(&rest)))),
        Err(_) if rest.input_len() == 0 => {
            Err(Err::Failure(E::from_error_kind(input, OPEN_AT_END_OF_INPUT)))
        }
        Err(_) => Err(Err::Failure(E::from_error_kind(input, OPEN_AT_END_OF_LINE))),
    }
}
