//! Converts between the text of a string and its value. A dialect supplies the rule for one escape.

use std::borrow::Cow;
use std::ops::Range;

use nom::character::complete::anychar;
use nom::{IResult, Parser};

use super::TokenKind;
use crate::input::Text;
use crate::sexpr::error::{Cause, Fault, RuleError};

/// The value of one escape.
#[derive(Clone, Copy, Debug)]
pub enum Escape {
    /// A character, in UTF-8.
    Character(char),
    /// One byte, which can make the value invalid UTF-8.
    Byte(u8),
    /// A line continuation.
    Nothing,
}

/// A rule for the text after a backslash. It fails if that text is not a valid escape.
pub type EscapeRule = fn(&str) -> IResult<&str, Escape, ()>;

/// Each letter that may follow a backslash in some syntax, with the character that the pair
/// denotes.
const MNEMONICS: [(char, char); 7] = [
    ('n', '\n'),
    ('r', '\r'),
    ('t', '\t'),
    ('a', '\x07'),
    ('b', '\x08'),
    ('f', '\x0C'),
    ('v', '\x0B'),
];

/// Matches one of `letters`: a mnemonic such as `n`, or a character that denotes itself.
pub fn match_simple_escape<'a>(
    letters: &'static str,
) -> impl Parser<&'a str, Output = Escape, Error = ()> {
    anychar.map_opt(|letter| {
        let mnemonic = MNEMONICS.iter().find(|(mnemonic, _)| *mnemonic == letter);
        letters
            .contains(letter)
            .then_some(Escape::Character(mnemonic.map_or(letter, |&(_, value)| value)))
    })
}

/// Returns the bytes that `contents` denotes, or the range of its first invalid escape.
pub fn decode_escapes(
    contents: &str,
    parse_escape: EscapeRule,
) -> Result<Cow<'_, [u8]>, Range<usize>> {
    if !contents.contains('\\') {
        return Ok(Cow::Borrowed(contents.as_bytes()));
    }
    let (mut value, mut rest) = (Vec::with_capacity(contents.len()), contents);
    while let Some(index) = rest.bytes().position(|byte| byte == b'\\') {
        let (plain, after_backslash) = (&rest[..index], &rest[index + 1..]);
        let start = contents.len() - after_backslash.len() - 1;
        let invalid_range =
            || start..start + 1 + after_backslash.chars().next().map_or(0, char::len_utf8);
        let escape;
        (rest, escape) = parse_escape(after_backslash).map_err(|_| invalid_range())?;
        value.extend_from_slice(plain.as_bytes());
        match escape {
            Escape::Character(character) => {
                value.extend_from_slice(character.encode_utf8(&mut [0; 4]).as_bytes())
            }
            Escape::Byte(byte) => value.push(byte),
            Escape::Nothing => {}
        }
    }
    value.extend_from_slice(rest.as_bytes());
    Ok(Cow::Owned(value))
}

/// Returns the kind of the string `literal`, which depends on whether its value is UTF-8.
///
/// # Errors
/// `Err::Failure` at the first invalid escape. `valid_escapes` is for its help.
#[inline(always)]
pub fn classify_string<I: Text, E: RuleError<I>>(
    literal: I,
    parse_escape: EscapeRule,
    valid_escapes: &'static &'static str,
) -> Result<TokenKind, nom::Err<E>> {
    #[cold]
    fn classify_escaped(text: &str, parse_escape: EscapeRule) -> Result<TokenKind, Range<usize>> {
        let value = decode_escapes(text, parse_escape)?;
        Ok(if str::from_utf8(&value).is_ok() { TokenKind::String } else { TokenKind::Bytes })
    }
    if !literal.as_str().bytes().fold(false, |has_escape, byte| has_escape | (byte == b'\\')) {
        return Ok(TokenKind::String);
    }
    classify_escaped(literal.as_str(), parse_escape).map_err(|range| {
        let cause = Cause::InvalidEscape { literal: literal.get_span().into(), valid_escapes };
        Fault::new(cause, literal.get_offset() + range.start..literal.get_offset() + range.end)
            .into_failure(literal)
    })
}

/// Returns `value` in quotes, with backslash escapes for `"`, `\`, LF, CR and tab. `escape_byte`
/// writes any other ASCII control or non-UTF-8 byte, and returns `None` if the syntax cannot.
pub fn encode_escapes(value: &[u8], escape_byte: fn(u8) -> Option<String>) -> Option<String> {
    let mut literal = String::with_capacity(value.len() + 2);
    literal.push('"');
    for chunk in value.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '"' | '\\' | '\n' | '\r' | '\t' => literal.extend(character.escape_default()),
                _ if character.is_ascii_control() => literal += &escape_byte(character as u8)?,
                _ => literal.push(character),
            }
        }
        for &byte in chunk.invalid() {
            literal += &escape_byte(byte)?;
        }
    }
    Some(literal + "\"")
}

/// Returns `value` as text. Bytes that are not UTF-8 become U+FFFD.
pub(crate) fn convert_to_text(value: Cow<'_, [u8]>) -> Cow<'_, str> {
    match value {
        Cow::Borrowed(bytes) => String::from_utf8_lossy(bytes),
        Cow::Owned(bytes) => String::from_utf8_lossy(&bytes).into_owned().into(),
    }
}

/// Decodes `\\`, `\"`, `\n`, `\r` and `\t` in the text between a string's quotes. Any other
/// backslash stays, so most of a Windows path is preserved.
///
/// ```
/// assert_eq!(callex::token::extended::unescape(r#"\"C:\lib\""#), r#""C:\lib""#);
/// ```
pub fn unescape(contents: &str) -> Cow<'_, str> {
    let parse_escape: EscapeRule =
        |input| match_simple_escape("nrt\"\\").or(match_literal_backslash()).parse(input);
    decode_escapes(contents, parse_escape).map_or(contents.into(), convert_to_text)
}

/// Matches nothing, so that the backslash denotes itself.
pub(crate) fn match_literal_backslash<'a>() -> impl Parser<&'a str, Output = Escape, Error = ()> {
    nom::combinator::success(Escape::Character('\\'))
}
