//! egglog. This file uses only what `callex::dialect` and `callex::token` export.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::{tag, take_while1};
use nom::character::char;
use nom::combinator::{all_consuming, fail, opt, recognize};
use nom::{IResult, Parser};

use super::{
    Dialect, Escape, RuleError, Text, add_fraction, classify_string, decode_escapes, match_decimal,
    match_sign, match_simple_escape,
};
use crate::sexpr::token::{TokenKind, extended, lex_line_comment};

/// The rules of egglog, in which `|`, `'` and `#` are ordinary characters.
#[derive(Clone, Copy, Debug)]
pub struct Egglog;

const VALID_ESCAPES: &&str = &r#"`\n`, `\t`, `\"` or `\\`"#;

impl Dialect for Egglog {
    const BOOLEANS: [&'static str; 2] = ["false", "true"];

    #[inline(always)]
    fn is_whitespace(character: char) -> bool {
        character.is_whitespace()
    }

    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        lex_line_comment(input, ";")
    }

    #[inline(always)]
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        if input.peek_byte() == Some(b'"') {
            let (rest, literal) = extended::string(input)?;
            return Ok((rest, classify_string(literal, parse_escape, VALID_ESCAPES)?));
        }
        let (rest, atom) = Self::lex_callee(input)?;
        Ok((rest, if is_number(atom) { TokenKind::Number } else { TokenKind::Name }))
    }

    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        let is_atom_char = |next| !matches!(next, '(' | ')' | ';') && !Self::is_whitespace(next);
        match input.peek_byte() {
            Some(b'"') => fail().parse(input),
            _ => take_while1(is_atom_char).parse_complete(input),
        }
    }

    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        decode_escapes(contents, parse_escape).unwrap_or(contents.as_bytes().into())
    }

    fn encode_string(value: &[u8]) -> Option<String> {
        let text = str::from_utf8(value).ok()?.replace('\\', "\\\\").replace('"', "\\\"");
        Some(format!("\"{}\"", text.replace('\n', "\\n").replace('\t', "\\t")))
    }

    fn encode_float(decimal: &str) -> Cow<'_, str> {
        add_fraction(decimal)
    }
}

/// ```text
/// number = sign? decimal | "-"? "inf" | "NaN"
/// ```
#[inline]
fn is_number<I: Text>(atom: I) -> bool {
    let decimal = recognize((opt(match_sign::<I, ()>()), match_decimal()));
    let infinity = recognize((opt(char('-')), tag("inf")));
    all_consuming(alt((decimal, infinity, tag("NaN")))).parse_complete(atom).is_ok()
}

/// ```text
/// escape = [nt"\\]
/// ```
fn parse_escape(input: &str) -> IResult<&str, Escape, ()> {
    match_simple_escape("nt\"\\").parse_complete(input)
}
