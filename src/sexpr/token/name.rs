//! Names: letters in the classic syntax, and any atom in the extended one.

use nom::bytes::{take_until, take_while1};
use nom::character::satisfy;
use nom::combinator::{not, peek, value};
use nom::error::ParseError;
use nom::sequence::preceded;
use nom::{AsChar, IResult, Parser};

use super::number::lex_decimal_atom;
use crate::input::{NonLetter, Text};
use crate::text::is_whitespace;

/// Lexes a name, such as `add`.
///
/// ```text
/// name = [A-Za-z]+
/// ```
#[inline(always)]
pub fn name<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    preceded(peek(satisfy(AsChar::is_alpha)), take_until(NonLetter)).parse_complete(input)
}

/// Lexes the name of a call. No digit may touch it, or `(log10 100)` would read as `log(10, 100)`.
///
/// ```text
/// callee = name ![0-9]
/// ```
#[inline(always)]
pub fn callee<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    let (rest, letters) = name(input)?;
    value(letters, not(satisfy(AsChar::is_dec_digit))).parse_complete(rest)
}

/// Lexes an atom that is not a number, such as `fp_line`, `F.Cu` or `+`.
///
/// ```text
/// name = !number atom
/// ```
pub fn lex_identifier<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    preceded(not(lex_decimal_atom), atom).parse_complete(input)
}

/// Lexes a name or a number. Either may start a call.
///
/// ```text
/// atom = (any character but whitespace, a paren, '"', ";" or a control)+
/// ```
#[inline(always)]
pub fn atom<I: Text, E: ParseError<I>>(input: I) -> IResult<I, I, E> {
    take_while1(is_atom_char).parse_complete(input)
}

#[inline(always)]
pub(crate) fn is_atom_char(character: char) -> bool {
    #[cold]
    #[inline(never)]
    fn is_non_ascii_atom_char(character: char) -> bool {
        character >= '\u{A0}' && !is_whitespace(character)
    }
    if character.is_ascii() { is_word_char(character) } else { is_non_ascii_atom_char(character) }
}

/// Returns whether `character` is anything but a space, a paren, `"`, `;` or a control.
#[inline(always)]
pub(crate) fn is_word_char(character: char) -> bool {
    static IS_WORD_BYTE: [bool; 128] = {
        let (mut table, mut byte) = ([false; 128], 0);
        while byte < 128 {
            table[byte as usize] = matches!(byte, b'!' | b'#'..=b'\'' | b'*'..=b':' | b'<'..=b'~');
            byte += 1;
        }
        table
    };
    IS_WORD_BYTE.get(character as usize).copied().unwrap_or(character >= '\u{A0}')
}
