//! Numbers in every base, with separators and BigInt.

use nom::branch::alt;
use nom::bytes::{tag, take_while, take_while1};
use nom::character::{char, digit1, one_of, satisfy};
use nom::combinator::{consumed, not, opt, recognize, value};
use nom::sequence::{preceded, terminated};
use nom::{AsChar, Input, Parser};

use super::{Lexed, is_name_part};
use crate::input::{FastSpan, Text, repeat_rule};
use crate::js::TokenKind;
use crate::js::error::{Cause, SyntaxError};
use crate::text::convert_radix;

/// The maximum length of a BigInt with a radix prefix, whose conversion to decimal is quadratic.
const MAX_RADIX_BIGINT_BYTES: usize = 16_384;

/// Lexes a number that is only digits, as most are. It fails on any other.
#[inline(always)]
pub(super) fn lex_plain_integer(input: FastSpan<'_>) -> Lexed<'_> {
    let can_continue = |character: char| {
        character.is_ascii_alphabetic() || matches!(character, '.' | '_' | '$' | '\\' | '\u{80}'..)
    };
    terminated(digit1(), not(satisfy(can_continue))).parse_complete(input)
}

/// Lexes a number with any name that touches it, which makes it malformed.
///
/// ```text
/// number   = prefixed "n"? | integer "n" | "0" [0-7]+ | mantissa exponent?
/// prefixed = "0x" hex_digits | "0o" octal_digits | "0b" binary_digits
/// integer  = "0" | [1-9] ("_"? [0-9])*
/// mantissa = ("0" [0-9]+ | integer) ("." digits?)? | "." digits
/// exponent = [eE] [+-]? digits
/// ```
pub(super) fn lex_number(input: FastSpan<'_>) -> Lexed<'_, Result<TokenKind, SyntaxError>> {
    let prefixed = preceded(
        char('0'),
        alt((
            (one_of("xX"), match_digits(16)),
            (one_of("oO"), match_digits(8)),
            (one_of("bB"), match_digits(2)),
        )),
    );
    let integer = || alt((tag("0"), match_digits(10)));
    let zero_and = |radix| {
        recognize((
            char('0'),
            take_while1(move |digit: char| digit.is_digit(radix)),
            not(satisfy(AsChar::is_dec_digit)),
        ))
    };
    let fraction = (char('.'), opt(match_digits(10)));
    let mantissa = alt((
        recognize((alt((zero_and(10), integer())), opt(fraction))),
        recognize((char('.'), match_digits(10))),
    ));
    let exponent = (one_of("eE"), opt(one_of("+-")), match_digits(10));
    let literal = alt((
        preceded(prefixed, opt(char('n')))
            .map(|suffix| suffix.map_or(TokenKind::Number, |_| TokenKind::BigInt)),
        value(TokenKind::BigInt, (integer(), char('n'))),
        value(TokenKind::Number, zero_and(8)),
        value(TokenKind::Number, (mantissa, opt(exponent))),
    ));
    let suffix = take_while(|character| character == '\\' || is_name_part(character));
    let (rest, (text, (kind, suffix))) = consumed((literal, suffix)).parse_complete(input)?;
    let cause = match (text.as_str().as_bytes(), suffix.as_str().as_bytes()) {
        ([b'0', ..], [])
            if kind == TokenKind::BigInt && text.input_len() > MAX_RADIX_BIGINT_BYTES =>
        {
            Cause::BigIntTooLong
        }
        (_, []) => return Ok((rest, Ok(kind))),
        ([b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', b'_', ..], _)
        | (_, [b'_', ..] | [b'e' | b'E', b'_', ..]) => Cause::MisplacedSeparator,
        ([b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B'], _) | (_, b"e" | b"E") => {
            Cause::MissingDigits
        }
        ([b'0', b'x' | b'X' | b'o' | b'O' | b'b' | b'B', ..], _) => Cause::InvalidDigit,
        (_, b"n") => Cause::InvalidBigInt,
        _ => Cause::IdentifierAfterNumber,
    };
    Ok((rest, Err(SyntaxError::new(cause, text.get_span()))))
}

/// Matches one or more digits, with single separators between them.
fn match_digits<'a>(radix: u32) -> impl Parser<FastSpan<'a>, Output = FastSpan<'a>, Error = ()> {
    let digits = move || take_while1(move |digit: char| digit.is_digit(radix));
    recognize((digits(), repeat_rule((char('_'), digits()))))
}

/// Returns the value of a decimal integer below 2³¹.
#[inline]
pub(super) fn parse_small_integer(text: &[u8]) -> Option<u32> {
    let mut digits = text
        .iter()
        .filter(|&&byte| byte != b'_')
        .map(|&byte| std::primitive::char::from(byte).to_digit(10));
    digits
        .try_fold(0i32, |value, digit| value.checked_mul(10)?.checked_add(digit? as i32))
        .map(i32::cast_unsigned)
}

/// Returns the radix and the digits of a well-formed number, unless it is decimal.
pub(in crate::js) fn split_radix(text: &str) -> Option<(u32, &str)> {
    match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => Some((16, &text[2..])),
        [b'0', b'o' | b'O', ..] => Some((8, &text[2..])),
        [b'0', b'b' | b'B', ..] => Some((2, &text[2..])),
        [b'0', rest @ ..] if rest.iter().all(|digit| matches!(digit, b'0'..=b'7')) => {
            Some((8, text))
        }
        _ => None,
    }
}

/// Returns the value of a well-formed number, correctly rounded.
pub(in crate::js) fn compute_number_value(text: &str) -> f64 {
    let value = match split_radix(text) {
        Some((radix, digits)) => match u64::from_str_radix(digits, radix) {
            Ok(integer) => Ok(integer as f64),
            Err(_) => convert_radix(digits, radix, 0).parse(),
        },
        None => text.parse().or_else(|_| text.replace('_', "").parse()),
    };
    value.unwrap_or(f64::NAN)
}
