//! SMT-LIB 2.6.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::{tag, take_while_m_n, take_while1};
use nom::character::{char, digit1};
use nom::combinator::{eof, fail, opt, recognize};
use nom::sequence::{delimited, preceded};
use nom::{AsChar, IResult, Parser};

use super::{Dialect, Escape, RuleError, Text, add_fraction, decode_escapes, take_till_any};
use crate::input::{CharClass, ParseInline, repeat_rule};
use crate::sexpr::token::escape::{convert_to_text, match_literal_backslash};
use crate::sexpr::token::name::is_non_ascii_atom_char;
use crate::sexpr::token::string::lex_delimited;
use crate::sexpr::token::{TokenKind, lex_line_comment};
use crate::text::convert_radix;

/// The rules of SMT-LIB 2.6 scripts.
#[derive(Clone, Copy, Debug)]
pub struct SmtLib;

static SYMBOL_CHARS: CharClass = CharClass::excluding("()\";|", is_non_ascii_atom_char);

impl Dialect for SmtLib {
    const BOOLEANS: [&'static str; 2] = ["false", "true"];
    const NEGATION: Option<&'static str> = Some("-");

    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        match input.peek_byte() {
            Some(b';') => lex_line_comment(input, ";"),
            _ => fail().parse(input),
        }
    }

    #[inline(always)]
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        if input.peek_byte() == Some(b'"') {
            let unescaped = || take_till_any(b"\"");
            let contents = (unescaped(), repeat_rule((tag("\"\""), unescaped())));
            return lex_delimited(input, char('"'), contents, char('"'))
                .map(|(rest, _)| (rest, TokenKind::String));
        }
        let (rest, atom) = Self::lex_callee(input)?;
        let is_number = matches!(input.peek_byte(), Some(b'0'..=b'9' | b'#')) && is_number(atom);
        Ok((rest, if is_number { TokenKind::Number } else { TokenKind::Name }))
    }

    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        match input.peek_byte() {
            Some(b'|') => lex_delimited(input, char('|'), take_till_any(b"|"), char('|')),
            _ => SYMBOL_CHARS.take_while1().parse_inline(input),
        }
    }

    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        if contents.contains('"') {
            contents.replace("\"\"", "\"").into_bytes().into()
        } else {
            contents.as_bytes().into()
        }
    }

    fn encode_string(value: &[u8]) -> Option<String> {
        Some(format!("\"{}\"", str::from_utf8(value).ok()?.replace('"', "\"\"")))
    }

    fn encode_float(decimal: &str) -> Cow<'_, str> {
        add_fraction(decimal)
    }

    fn decode_data_text(value: &str) -> Cow<'_, str> {
        decode_escapes(value, parse_unicode_escape).map_or(value.into(), convert_to_text)
    }

    /// The theory of strings allows only printable ASCII in a literal.
    fn encode_data_text(text: &str) -> Cow<'_, str> {
        let encode_char = |(index, character): (usize, char)| match character {
            ' '..='~' if !text[index..].starts_with("\\u") => character.to_string(),
            _ => format!("\\u{{{:x}}}", u32::from(character)),
        };
        text.char_indices().map(encode_char).collect()
    }

    fn decode_atom(atom: &str) -> Cow<'_, str> {
        atom.trim_matches('|').into()
    }

    fn decode_number(number: &str) -> Option<Cow<'_, str>> {
        Some(match number.split_at_checked(2) {
            Some(("#x", digits)) => convert_radix(digits, 16, 0).into(),
            Some(("#b", digits)) => convert_radix(digits, 2, 0).into(),
            _ => number.into(),
        })
    }
}

/// ```text
/// number = [0-9]+ ("." [0-9]+)? | "#x" hex+ | "#b" [01]+
/// ```
#[inline]
fn is_number<I: Text>(atom: I) -> bool {
    let decimal = recognize((digit1::<I, ()>(), opt((char('.'), digit1()))));
    let hex = recognize((tag("#x"), take_while1(AsChar::is_hex_digit)));
    let binary = recognize((tag("#b"), take_while1(AsChar::is_bin_digit)));
    (alt((decimal, hex, binary)), eof).parse_inline(atom).is_ok()
}

/// ```text
/// escape = "u{" hex{1,5} "}" | "u" hex{4}     (up to U+2FFFF; any other backslash stays)
/// ```
fn parse_unicode_escape(input: &str) -> IResult<&str, Escape, ()> {
    let digits = |min, max| take_while_m_n(min, max, AsChar::is_hex_digit);
    let code_point =
        alt((delimited(tag("u{"), digits(1, 5), char('}')), preceded(char('u'), digits(4, 4))))
            .map_opt(|digits| u32::from_str_radix(digits, 16).ok().filter(|&code| code <= 0x2FFFF))
            .map_opt(char::from_u32);
    code_point.map(Escape::Character).or(match_literal_backslash()).parse_complete(input)
}
