//! Numbers. They keep their text, so no digit is lost.

use nom::branch::alt;
use nom::bytes::{take_while, take_while1};
use nom::character::{char, digit1, satisfy};
use nom::combinator::{opt, recognize};
use nom::error::ParseError;
use nom::{AsChar, IResult, Parser};

use super::name::is_atom_char;
use crate::input::{ParseInline, Text, reject_char};

/// Lexes a whole number, such as `42` or `007`.
///
/// ```text
/// number = [0-9]+
/// ```
#[inline(always)]
pub fn number<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    digit1().parse_inline(input)
}

/// Lexes an atom that is a decimal number from end to end, such as `-0.5` or `2e8` but not `3.4.0`.
///
/// ```text
/// number = sign? decimal !atom_char
/// ```
#[inline(always)]
pub fn lex_decimal_atom<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    recognize((opt(match_sign()), match_decimal(), reject_char(is_atom_char))).parse_inline(input)
}

/// ```text
/// decimal  = mantissa exponent?
/// mantissa = [0-9]+ ("." [0-9]*)? | "." [0-9]+
/// exponent = [eE] sign? [0-9]+
/// ```
#[inline(always)]
pub fn match_decimal<I: Text, E: ParseError<I>>() -> impl Parser<I, Error = E> {
    let digits = || take_while1(AsChar::is_dec_digit);
    let fraction = (char('.'), take_while(AsChar::is_dec_digit));
    let mantissa = alt(((digits(), opt(fraction)).map(drop), (char('.'), digits()).map(drop)));
    let exponent = (satisfy(|letter| matches!(letter, 'e' | 'E')), opt(match_sign()), digits());
    (mantissa, opt(exponent))
}

/// Matches `+` or `-`.
#[inline(always)]
pub fn match_sign<I: Text, E: ParseError<I>>() -> impl Parser<I, Output = char, Error = E> {
    satisfy(|sign| matches!(sign, '+' | '-'))
}

/// Returns `decimal` with `.0` if it is an integer, for a syntax in which `3` is not a float.
pub fn add_fraction(decimal: &str) -> std::borrow::Cow<'_, str> {
    let is_integer = decimal.bytes().all(|byte| byte.is_ascii_digit() || byte == b'-');
    if is_integer { format!("{decimal}.0").into() } else { decimal.into() }
}
