//! The extended syntax. It refuses text that it would read differently from KiCad, Scheme or WAT.

use std::borrow::Cow;

use nom::combinator::fail;
use nom::{IResult, Parser};

use super::{Dialect, Forms, RuleError, Text};
use crate::sexpr::error::{Ambiguity, Cause, Fault};
use crate::sexpr::token::comment::is_first_on_line;
use crate::sexpr::token::escape::encode_escapes;
use crate::sexpr::token::name::is_atom_char;
use crate::sexpr::token::{TokenKind, extended, lex_line_comment};
use crate::text::is_whitespace;

/// The rules of the extended syntax: any atom, decimal numbers, escapes and `;` comments.
#[derive(Clone, Copy, Debug)]
pub struct Extended;

impl Dialect for Extended {
    const FORMS: Forms = Forms::CallsAndIdentifiers;

    #[inline(always)]
    fn is_whitespace(character: char) -> bool {
        is_whitespace(character)
    }

    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        if input.peek_byte() != Some(b';') {
            return fail().parse(input);
        }
        reject_ambiguity(input)?;
        lex_line_comment(input, ";")
    }

    #[inline(always)]
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        if input.peek_byte() == Some(b'"') {
            extended::string(input).map(|(rest, _)| (rest, TokenKind::String))
        } else if let Ok((rest, _)) = extended::number::<I, ()>(input) {
            Ok((rest, TokenKind::Number))
        } else {
            Self::lex_callee(input).map(|(rest, _)| (rest, TokenKind::Name))
        }
    }

    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        if let Some(b'#' | b'\'' | b'`' | b',') = input.peek_byte() {
            reject_ambiguity(input)?;
        }
        extended::atom(input)
    }

    /// A string that touches another token is often the only sign of a missing quote.
    #[inline(always)]
    fn can_follow_literal(character: char) -> bool {
        character != '"' && !is_atom_char(character)
    }

    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        match extended::unescape(contents) {
            Cow::Borrowed(text) => text.as_bytes().into(),
            Cow::Owned(text) => text.into_bytes().into(),
        }
    }

    fn encode_string(value: &[u8]) -> Option<String> {
        encode_escapes(value, |byte| byte.is_ascii().then(|| char::from(byte).into()))
    }
}

/// Returns `Err::Failure` if other formats give the text at `input` another meaning.
#[cold]
fn reject_ambiguity<I: Text, E: RuleError<I>>(input: I) -> Result<(), nom::Err<E>> {
    let is_blank = |character| matches!(character, ' ' | '\t' | '\u{FEFF}');
    let (ambiguity, length) = match input.as_str().as_bytes() {
        [b'#', b'|' | b';' | b'\\', ..] => (Ambiguity::SchemeHashSyntax, 2),
        [b'#', ..] if is_first_on_line(input, &['\r'], is_blank) => (Ambiguity::HashAtLineStart, 1),
        [b'\'' | b'`' | b',', b'(', ..] => (Ambiguity::SchemeQuote, 1),
        [b',', b'@', b'(', ..] => (Ambiguity::SchemeQuote, 2),
        [b';', ..] => match input.get_line_prefix(4).chars().next_back() {
            Some('(') => (Ambiguity::WatComment, 1),
            Some(previous) if is_atom_char(previous) => (Ambiguity::SemicolonInAtom, 1),
            _ => return Ok(()),
        },
        _ => return Ok(()),
    };
    Err(Fault::new(Cause::Ambiguous(ambiguity), input.take(length).get_span()).into_failure(input))
}
