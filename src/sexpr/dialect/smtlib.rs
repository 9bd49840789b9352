//! SMT-LIB 2.6.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::{tag, take_while1};
use nom::character::{char, digit1};
use nom::combinator::{eof, fail, opt, recognize};
use nom::{AsChar, IResult, Parser};

use super::{Dialect, RuleError, Text, take_till_any};
use crate::input::{CharClass, ParseInline, repeat_rule};
use crate::sexpr::token::name::is_non_ascii_atom_char;
use crate::sexpr::token::string::lex_delimited;
use crate::sexpr::token::{TokenKind, lex_line_comment};
use crate::text::convert_radix;

/// The rules of SMT-LIB 2.6 scripts.
#[derive(Clone, Copy, Debug)]
pub struct SmtLib;

static SYMBOL_CHARS: CharClass = CharClass::excluding("()\";|", is_non_ascii_atom_char);

impl Dialect for SmtLib {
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
