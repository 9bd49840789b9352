//! Escapes in strings, templates and names. They are rare, so a token that has one is read again
//! here.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::complete::{anychar, char, hex_digit1, one_of, satisfy};
use nom::combinator::{not, opt, recognize, value};
use nom::error::ParseError;
use nom::sequence::{delimited, terminated};
use nom::{AsChar, IResult, Parser};

use super::is_line_terminator;
use crate::js::Literal;
use crate::js::error::{Cause, SyntaxError};
use crate::js::strings::LiteralBuffer;

/// The meaning of a backslash and the text after it.
#[derive(Clone, Copy)]
pub(super) enum Escape {
    /// `\u0041` or `\u{41}`
    Unicode(u32),
    /// `\101`, `\8` or `\9`, which strict code forbids.
    Legacy(u32),
    Other(u32),
    /// A backslash that ends its line denotes nothing.
    Continuation,
    Malformed(Cause),
}

/// Decodes `text`, which starts at `offset`. `check_escape` sees each escape with its span.
pub(super) fn decode_escapes(
    text: &str,
    offset: usize,
    mut check_escape: impl FnMut(Escape, Range<usize>) -> Result<(), SyntaxError>,
) -> Result<Literal<'static>, SyntaxError> {
    let (mut buffer, mut rest) = (LiteralBuffer::with_capacity(text.len()), text);
    let get_offset = |rest: &str| offset + text.len() - rest.len();
    while let Some((plain, after_backslash)) = rest.split_once('\\') {
        let escape;
        (rest, escape) =
            parse_escape(after_backslash).unwrap_or((after_backslash, Escape::Continuation));
        check_escape(escape, get_offset(after_backslash) - 1..get_offset(rest))?;
        buffer.push_str(plain);
        if let Escape::Unicode(code) | Escape::Legacy(code) | Escape::Other(code) = escape {
            buffer.push_code_point(code);
        }
    }
    buffer.push_str(rest);
    Ok(buffer.into_literal())
}

/// ```text
/// escape = "x" hex{2} | "u" hex{4} | "u{" hex+ "}" | "0" ![0-9] | octal | line_terminator | any
/// ```
fn parse_escape(input: &str) -> IResult<&str, Escape, ()> {
    let malformed = |max_length, cause| {
        value(
            Escape::Malformed(cause),
            take_while_m_n(0, max_length, |character: char| {
                character.is_ascii_alphanumeric() || "{}".contains(character)
            }),
        )
    };
    let zero = terminated(char('0'), not(satisfy(AsChar::is_dec_digit)));
    match anychar(input)? {
        (rest, 'x') => {
            alt((match_hex(2).map(Escape::Other), malformed(2, Cause::InvalidHexEscape)))
                .parse(rest)
        }
        (rest, 'u') => alt((
            match_hex(4).or(match_braced_code_point()).map(Escape::Unicode),
            malformed(8, Cause::InvalidUnicodeEscape),
        ))
        .parse(rest),
        (_, '0'..='7') => {
            alt((value(Escape::Other(0), zero), match_legacy_octal().map(Escape::Legacy)))
                .parse(input)
        }
        (rest, '\r') => value(Escape::Continuation, opt(char('\n'))).parse(rest),
        (rest, digit @ ('8' | '9')) => Ok((rest, Escape::Legacy(digit.into()))),
        (rest, other) if is_line_terminator(other) => Ok((rest, Escape::Continuation)),
        // These six letters denote U+0008 to U+000D.
        (rest, other) => Ok((
            rest,
            Escape::Other("btnvfr".find(other).map_or(other.into(), |index| 8 + index as u32)),
        )),
    }
}

/// Matches exactly `count` hexadecimal digits.
pub(in crate::js) fn match_hex<'a, E: ParseError<&'a str>>(
    count: usize,
) -> impl Parser<&'a str, Output = u32, Error = E> {
    match_code_point(16, take_while_m_n(count, count, AsChar::is_hex_digit))
}

/// Matches `"{" hex+ "}"`.
pub(in crate::js) fn match_braced_code_point<'a, E: ParseError<&'a str>>()
-> impl Parser<&'a str, Output = u32, Error = E> {
    delimited(char('{'), match_code_point(16, hex_digit1), char('}'))
}

/// Matches up to three octal digits whose value is below 256.
pub(in crate::js) fn match_legacy_octal<'a, E: ParseError<&'a str>>()
-> impl Parser<&'a str, Output = u32, Error = E> {
    let digits = |first, count| (one_of(first), take_while_m_n(0, count, AsChar::is_oct_digit));
    match_code_point(8, recognize(alt((digits("0123", 2), digits("4567", 1)))))
}

fn match_code_point<'a, E: ParseError<&'a str>>(
    radix: u32,
    digits: impl Parser<&'a str, Output = &'a str, Error = E>,
) -> impl Parser<&'a str, Output = u32, Error = E> {
    digits.map_opt(move |digits| {
        u32::from_str_radix(digits, radix).ok().filter(|&code| code <= 0x10_FFFF)
    })
}
