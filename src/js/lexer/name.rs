//! Names and keywords.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::{tag, take_while};
use nom::character::{char, satisfy};
use nom::combinator::{opt, recognize};
use unicode_id_start::{is_id_continue, is_id_start};

use super::Lexed;
use super::escape::{Escape, decode_escapes};
use crate::input::{FastSpan, ParseInline, Text, repeat_rule, take_word0};
use crate::js::Literal;
use crate::js::error::{Cause, SyntaxError};

/// Lexes a name of ASCII letters, digits and `_`, as nearly all are. It fails on any other.
#[inline(always)]
pub(super) fn lex_ascii_name(input: FastSpan<'_>) -> Lexed<'_> {
    let (rest, name) = take_word0().parse_inline(input)?;
    if matches!(rest.peek_byte(), Some(b'$' | b'\\' | 0x80..)) {
        Err(nom::Err::Error(()))
    } else {
        Ok((rest, name))
    }
}

/// Lexes any name, with its escapes whether they are valid or not.
///
/// ```text
/// name = (ID_Start | "$" | "_" | escape) (ID_Continue | "$" | ZWNJ | ZWJ | escape)*
/// ```
pub(super) fn lex_name(input: FastSpan<'_>) -> Lexed<'_> {
    let braces = (tag("u{"), take_while(is_name_part), opt(char('}')));
    let escape = (char('\\'), opt(braces)).map(|(backslash, _)| backslash);
    recognize((take_word0(), repeat_rule((alt((satisfy(is_name_part), escape)), take_word0()))))
        .parse_complete(input)
}

/// Returns the value of `name`. Each escape must denote a character that is valid in its position.
pub(super) fn decode_name(name: FastSpan<'_>) -> Result<Literal<'static>, SyntaxError> {
    decode_escapes(name.as_str(), name.get_offset(), |escape, span| {
        let is_valid = if span.start == name.get_offset() { is_name_start } else { is_name_part };
        match escape {
            Escape::Unicode(code) if std::primitive::char::from_u32(code).is_some_and(is_valid) => {
                Ok(())
            }
            _ => Err(SyntaxError::new(Cause::InvalidNameEscape, span)),
        }
    })
}

pub(in crate::js) fn is_name_start(character: char) -> bool {
    is_id_start(character) || matches!(character, '$' | '_')
}

pub(in crate::js) fn is_name_part(character: char) -> bool {
    is_id_continue(character) || matches!(character, '$' | '\u{200C}' | '\u{200D}')
}
