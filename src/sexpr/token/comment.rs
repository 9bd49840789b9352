//! Line comments and nested block comments.

use nom::branch::alt;
use nom::bytes::tag;
use nom::character::complete::anychar;
use nom::combinator::{recognize, value};
use nom::error::ParseError;
use nom::{Err, IResult};

use crate::input::{ParseInline, Text, take_till_any};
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
    recognize((tag(marker), take_till_any(b"\n\r"))).parse_inline(input)
}

/// Lexes a comment from `open` to the `close` that matches it. It counts levels and does not
/// recurse.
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
    let (mut rest, mut depth) = value(1, tag(open)).parse_inline(input)?;
    let mut depth_change =
        alt((value(1, tag(open)), value(-1, tag(close)), value(0, anychar::<I, ()>)));
    while depth > 0 {
        let Ok((after, change)) = depth_change.parse_inline(rest) else {
            return Err(Err::Failure(E::from_error_kind(input, OPEN_AT_END_OF_INPUT)));
        };
        (rest, depth) = (after, depth + change);
    }
    Ok((rest, input.take(input.offset(&rest))))
}

/// Returns whether only characters for which `is_blank` holds precede `input` on its line. Any of
/// `line_breaks` ends a line.
#[cold]
pub(crate) fn is_first_on_line(
    input: impl Text,
    line_breaks: &[char],
    is_blank: impl Fn(char) -> bool,
) -> bool {
    // A doubling window reads little more than the blanks, however long the line is.
    let mut window_length = 16;
    loop {
        let prefix = input.get_line_prefix(window_length);
        let text = prefix.trim_end_matches(&is_blank);
        // The window may split one character at its start.
        if !text.is_empty() || prefix.len() + 3 < window_length {
            return text.is_empty()
                || text.ends_with(line_breaks)
                || (text == "\u{FEFF}" && prefix.len() == input.get_offset());
        }
        window_length *= 2;
    }
}
