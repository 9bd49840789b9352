//! The WebAssembly text format.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::{tag, take_while, take_while1};
use nom::character::{char, one_of, satisfy};
use nom::combinator::{all_consuming, fail, opt, recognize};
use nom::sequence::delimited;
use nom::{AsChar, IResult, Parser};

use super::{Dialect, RuleError, Text};
use crate::input::{ParseInline, repeat_rule, take_spaces0};
use crate::sexpr::error::{Cause, Fault};
use crate::sexpr::token::escape::{
    Escape, classify_string, convert_to_text, decode_escapes, encode_escapes, match_simple_escape,
};
use crate::sexpr::token::name::{atom, is_atom_char};
use crate::sexpr::token::number::match_sign;
use crate::sexpr::token::string::{lex_delimited, lex_single_line_string};
use crate::sexpr::token::{TokenKind, lex_block_comment, lex_line_comment};
use crate::text::convert_radix;

/// The rules of the WebAssembly text format and its scripts.
#[derive(Clone, Copy, Debug)]
pub struct Wat;

const VALID_ESCAPES: &&str = &r#"`\n`, `\r`, `\t`, `\"`, `\'`, `\\`, `\a0` or `\u{41}`"#;

impl Dialect for Wat {
    /// A disassembler indents deeply, so here the vector scan pays.
    #[inline(always)]
    fn lex_whitespace<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        let indentation = (char('\n'), take_spaces0());
        recognize((opt(indentation), take_while(Self::is_whitespace))).parse_inline(input)
    }

    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        match input.as_str().as_bytes() {
            [b';', ..] => lex_line_comment(input, ";;"),
            [b'(', b';', ..] => lex_block_comment(input, "(;", ";)"),
            [b'(', b'@', ..] => lex_reserved_annotation(input),
            _ => fail().parse(input),
        }
    }

    #[inline(always)]
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        if input.peek_byte() == Some(b'"') {
            return lex_string(input);
        }
        let (rest, atom) = Self::lex_callee(input)?;
        let can_be_number = matches!(
            atom.as_str().as_bytes(),
            [b'0'..=b'9' | b'+' | b'-', ..] | b"inf" | [b'n', b'a', b'n', ..]
        );
        Ok((
            rest,
            if can_be_number && is_number(atom) { TokenKind::Number } else { TokenKind::Name },
        ))
    }

    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        match input.as_str().as_bytes() {
            [b'$' | b'@', b'"', b'"', ..] => Err(Fault::from_next_char(
                input.take_from(2),
                Cause::Expected("a name between the quotes"),
            )
            .into_failure(input)),
            [b'$' | b'@', b'"', ..] => {
                recognize((one_of("$@"), lex_single_line_string)).parse_inline(input)
            }
            _ => atom(input),
        }
    }

    #[inline(always)]
    fn can_follow_literal(character: char) -> bool {
        character != '"' && !is_atom_char(character)
    }

    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        decode_escapes(contents, parse_escape).unwrap_or(contents.as_bytes().into())
    }

    fn encode_string(value: &[u8]) -> Option<String> {
        encode_escapes(value, |byte| Some(format!("\\{byte:02x}")))
    }

    fn encode_float(decimal: &str) -> Cow<'_, str> {
        if decimal == "NaN" { "nan" } else { decimal }.into()
    }

    fn decode_atom(atom: &str) -> Cow<'_, str> {
        match atom.strip_suffix('"').and_then(|atom| atom.split_once('"')) {
            Some((sigil, contents)) => {
                format!("{sigil}{}", convert_to_text(Self::decode_string(contents))).into()
            }
            None => atom.into(),
        }
    }

    fn decode_number(number: &str) -> Option<Cow<'_, str>> {
        let number: Cow<'_, str> =
            if number.contains('_') { number.replace('_', "").into() } else { number.into() };
        Some(match number.split_once("0x") {
            Some((nan, _)) if nan.ends_with(':') => nan.trim_end_matches(':').to_owned().into(),
            Some((sign, hex)) => {
                let (mantissa, exponent) = hex.split_once(['p', 'P']).unwrap_or((hex, "0"));
                let saturated_exponent =
                    if exponent.starts_with('-') { i32::MIN } else { i32::MAX };
                format!(
                    "{sign}{}",
                    convert_radix(mantissa, 16, exponent.parse().unwrap_or(saturated_exponent))
                )
                .into()
            }
            None => number,
        })
    }
}

/// Lexes an annotation that has a `;` or touching tokens. Those are valid only there and have no
/// node, so the annotation is a comment, as any annotation is to a reader that does not know it.
#[cold]
fn lex_reserved_annotation<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
    // The limit keeps nested and unclosed annotations linear.
    const MAX_NESTING: u32 = 16;
    let (mut rest, mut depth, mut has_reserved) = (input.take_from(1), 1, false);
    while (1..MAX_NESTING).contains(&depth) {
        let mut trivia = alt((
            take_while1(Wat::is_whitespace),
            |input| lex_line_comment::<I, ()>(input, ";;"),
            |input| lex_block_comment(input, "(;", ";)"),
        ));
        rest = match (trivia.parse_complete(rest), rest.peek_byte()) {
            (Ok((after, _)), _) => after,
            (Err(nom::Err::Error(())), Some(byte @ (b'(' | b')' | b';'))) => {
                depth = depth + u32::from(byte == b'(') - u32::from(byte == b')');
                has_reserved |= byte == b';';
                rest.take_from(1)
            }
            _ => {
                let Ok((after, _)) = Wat::lex_literal::<I, ()>(rest) else { break };
                has_reserved |= after.as_str().starts_with(|next| !Wat::can_follow_literal(next));
                after
            }
        };
    }
    if depth == 0 && has_reserved {
        Ok((rest, input.take(input.offset(&rest))))
    } else {
        fail().parse(input)
    }
}

/// Lexes a string, which may hold no control character.
fn lex_string<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
    // Data strings are dense with escapes, so a character loop is faster here than a vector scan.
    let escape = || (char('\\'), opt(satisfy(|character| character != '\n')));
    let unescaped = || take_while(|character| !matches!(character, '"' | '\\' | '\n'));
    let (rest, literal) = lex_delimited(
        input,
        char('"'),
        (unescaped(), repeat_rule((escape(), unescaped()))),
        char('"'),
    )?;
    if let Some(index) = literal.position(|character| character.is_ascii_control()) {
        let cause = Cause::InvalidEscape {
            literal: literal.get_span().into(),
            valid_escapes: VALID_ESCAPES,
        };
        return Err(Fault::from_next_char(literal.take_from(index), cause).into_failure(input));
    }
    Ok((rest, classify_string(literal, parse_escape, VALID_ESCAPES)?))
}

/// ```text
/// number = sign? (decimal_float | "0x" hex_float | "inf" | "nan" (":0x" hex_digits)?)
/// float  = digits ("." digits?)? (exponent_letter sign? decimal_digits)?
/// ```
#[inline]
fn is_number<I: Text>(atom: I) -> bool {
    let exponent = |letters| (one_of(letters), opt(match_sign()), match_digits(10));
    let float = |radix, letters| {
        recognize((
            match_digits(radix),
            opt((char('.'), opt(match_digits(radix)))),
            opt(exponent(letters)),
        ))
    };
    let nan = recognize((tag("nan"), opt((tag(":0x"), match_digits(16)))));
    let magnitude =
        alt((recognize((tag("0x"), float(16, "pP"))), float(10, "eE"), tag("inf"), nan));
    atom.as_str().bytes().all(|byte| byte.is_ascii_digit())
        || all_consuming((opt(match_sign()), magnitude)).parse_inline(atom).is_ok()
}

/// Matches digits with single `_` separators between them.
fn match_digits<I: nom::Input<Item = char>>(radix: u32) -> impl Parser<I, Error = ()> {
    let digits = move || take_while1(move |character: char| character.is_digit(radix));
    (digits(), repeat_rule((char('_'), digits())))
}

/// ```text
/// escape = [nrt"'\\] | hex hex | "u{" hex_digits "}"
/// ```
fn parse_escape(input: &str) -> IResult<&str, Escape, ()> {
    let hex_digit =
        || satisfy(AsChar::is_hex_digit).map(|digit| digit.to_digit(16).unwrap_or(0) as u8);
    let byte = (hex_digit(), hex_digit()).map(|(high, low)| high << 4 | low);
    let code_point =
        delimited(tag("u{"), recognize(match_digits(16)), char('}')).map_opt(|digits: &str| {
            char::from_u32(u32::from_str_radix(&digits.replace('_', ""), 16).ok()?)
        });
    alt((
        byte.map(Escape::Byte),
        match_simple_escape("nrt\"'\\"),
        code_point.map(Escape::Character),
    ))
    .parse_inline(input)
}
