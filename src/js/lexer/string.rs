//! Strings: V8's `ScanString`.

use nom::bytes::tag;
use nom::character::char;
use nom::character::complete::anychar;
use nom::combinator::{consumed, opt, recognize};
use nom::{Input, Parser};

use super::Lexed;
use super::escape::{Escape, decode_escapes};
use crate::input::{FastSpan, Text, repeat_rule, take_till_any};
use crate::js::Literal;
use crate::js::error::{Cause, SyntaxError};
use crate::js::token::Spelling;

pub(super) enum StringShape {
    Plain,
    Escaped,
    Unterminated,
}

/// Lexes a string. An unterminated one ends with its line.
///
/// ```text
/// string = quote unescaped (escape unescaped)* quote
/// ```
///
/// An unescaped run is taken in one step, as by V8's `AdvanceUntil`.
#[inline(always)]
pub(super) fn lex_string(input: FastSpan<'_>) -> Lexed<'_, (FastSpan<'_>, StringShape)> {
    let (quote, stop_bytes) =
        if input.peek_byte() == Some(b'"') { ('"', b"\"\\\n\r") } else { ('\'', b"'\\\n\r") };
    let unescaped = || take_till_any(stop_bytes);
    let escape = (char('\\'), opt(tag("\r\n").or(recognize(anychar))));
    let escapes = recognize(repeat_rule((escape, unescaped())));
    let classify = |(_, _, escapes, close): (_, _, FastSpan<'_>, Option<_>)| match close {
        None => StringShape::Unterminated,
        Some(_) if escapes.input_len() == 0 => StringShape::Plain,
        Some(_) => StringShape::Escaped,
    };
    consumed((char(quote), unescaped(), escapes, opt(char(quote))).map(classify))
        .parse_complete(input)
}

/// Returns the value of the string `text`, which starts at `offset`.
#[inline(always)]
pub(super) fn decode_string(
    text: &str,
    offset: usize,
    shape: StringShape,
) -> Result<(Literal<'_>, Spelling), SyntaxError> {
    let mut spelling = Spelling::Escaped;
    let literal = match shape {
        StringShape::Unterminated => {
            return Err(SyntaxError::new(Cause::UnterminatedString, offset..offset + 1)
                .with_related(offset..offset + text.len()));
        }
        StringShape::Plain => {
            return Ok((Literal::Text(text[1..text.len() - 1].into()), Spelling::Plain));
        }
        StringShape::Escaped => {
            decode_escapes(&text[1..text.len() - 1], offset + 1, |escape, span| {
                match escape {
                    Escape::Malformed(cause) => return Err(SyntaxError::new(cause, span)),
                    Escape::Legacy(_) => spelling = Spelling::LegacyOctal,
                    _ => {}
                }
                Ok(())
            })?
        }
    };
    Ok((literal, spelling))
}
