//! Names: letters in the classic syntax, and any atom in the extended one.

use nom::combinator::not;
use nom::error::ParseError;
use nom::sequence::{preceded, terminated};
use nom::{AsChar, IResult};

use super::number::lex_decimal_atom;
use crate::input::{CharClass, ParseInline, Text, reject_char, take_letters1};
use crate::text::is_whitespace;

static ATOM_CHARS: CharClass = CharClass::excluding("()\";", is_non_ascii_atom_char);

/// Lexes a name, such as `add`.
///
/// ```text
/// name = [A-Za-z]+
/// ```
#[inline(always)]
pub fn name<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    take_letters1().parse_inline(input)
}

/// Lexes the name of a call. No digit may touch it, or `(log10 100)` would read as `log(10, 100)`.
///
/// ```text
/// callee = name ![0-9]
/// ```
#[inline(always)]
pub fn callee<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    terminated(take_letters1(), reject_char(AsChar::is_dec_digit)).parse_inline(input)
}

/// Lexes an atom that is not a number, such as `fp_line`, `F.Cu` or `+`.
///
/// ```text
/// name = !number atom
/// ```
pub fn lex_identifier<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    preceded(not(lex_decimal_atom), atom).parse_inline(input)
}

/// Lexes a name or a number. Either may start a call.
///
/// ```text
/// atom = (any character but whitespace, a paren, '"', ";" or a control)+
/// ```
#[inline(always)]
pub fn atom<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    ATOM_CHARS.take_while1().parse_inline(input)
}

#[inline(always)]
pub(crate) fn is_atom_char(character: char) -> bool {
    ATOM_CHARS.contains(character)
}

pub(crate) fn is_non_ascii_atom_char(character: char) -> bool {
    !character.is_control() && !is_whitespace(character)
}
