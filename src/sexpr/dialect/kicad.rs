//! KiCad's files, as its `DSNLEXER` reads them.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::take_while_m_n;
use nom::character::char;
use nom::combinator::{fail, opt};
use nom::sequence::preceded;
use nom::{AsChar, IResult, Parser};

use super::{Dialect, RuleError, Text, take_till_any};
use crate::input::{CharClass, ParseInline, reject_char};
use crate::sexpr::token::TokenKind;
use crate::sexpr::token::comment::is_first_on_line;
use crate::sexpr::token::escape::{
    Escape, classify_string, decode_escapes, encode_escapes, match_literal_backslash,
    match_simple_escape,
};
use crate::sexpr::token::number::{match_decimal, match_sign};
use crate::sexpr::token::string::{lex_plain_string, lex_single_line_string};

/// The rules of KiCad's boards, schematics, libraries, netlists and design rules.
#[derive(Clone, Copy, Debug)]
pub struct KiCad;

static ATOM_CHARS: CharClass =
    CharClass::excluding("()", |_| true).with_controls_except("\t\r\n\0");

impl Dialect for KiCad {
    #[inline(always)]
    fn is_whitespace(character: char) -> bool {
        const WHITESPACE_BITS: u64 = 1 << b' ' | 1 << b'\t' | 1 << b'\r' | 1 << b'\n' | 1;
        character <= ' ' && WHITESPACE_BITS >> u32::from(character) & 1 == 1
    }

    /// `#` starts a comment only as the first token of a line: `#PWR01` is otherwise an atom.
    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        let is_blank = |character| matches!(character, ' ' | '\t' | '\0');
        match input.peek_byte() {
            Some(b'#') if is_first_on_line(input, &['\r'], is_blank) => {
                take_till_any(b"\n\r").parse_complete(input)
            }
            _ => fail().parse(input),
        }
    }

    #[inline(always)]
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        if input.peek_byte() == Some(b'"') {
            if let Ok((rest, _)) = lex_plain_string(input) {
                return Ok((rest, TokenKind::String));
            }
            let (rest, literal) = lex_single_line_string(input)?;
            Ok((rest, classify_string(literal, parse_escape, &"")?))
        } else if let Ok((rest, _)) = lex_number::<I, ()>(input) {
            Ok((rest, TokenKind::Number))
        } else {
            Self::lex_callee(input).map(|(rest, _)| (rest, TokenKind::Name))
        }
    }

    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        if input.peek_byte() == Some(b'"') {
            fail().parse(input)
        } else {
            ATOM_CHARS.take_while1().parse_inline(input)
        }
    }

    #[inline(always)]
    fn can_follow_literal(character: char) -> bool {
        !ATOM_CHARS.contains(character)
    }

    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        decode_escapes(contents, parse_escape).unwrap_or_default()
    }

    fn encode_string(value: &[u8]) -> Option<String> {
        encode_escapes(value, |byte| Some(format!("\\x{byte:02x}")))
    }
}

#[inline(always)]
fn lex_number<I: Text, E: RuleError<I>>(input: I) -> IResult<I, (), E> {
    (opt(match_sign()), match_decimal(), reject_char(|next| ATOM_CHARS.contains(next)))
        .map(drop)
        .parse_inline(input)
}

/// ```text
/// escape = [abfnrtv"\\] | "x" hex{0,2} | octal{1,3}     (any other backslash stays)
/// ```
fn parse_escape(input: &str) -> IResult<&str, Escape, ()> {
    let to_byte = |digits, radix| {
        Escape::Byte(u16::from_str_radix(digits, radix).map_or(b'x', |code| code as u8))
    };
    let hex = preceded(char('x'), take_while_m_n(0, 2, AsChar::is_hex_digit))
        .map(|digits| to_byte(digits, 16));
    let octal = take_while_m_n(1, 3, AsChar::is_oct_digit).map(|digits| to_byte(digits, 8));
    alt((match_simple_escape("abfnrtv\"\\"), hex, octal, match_literal_backslash()))
        .parse_complete(input)
}
