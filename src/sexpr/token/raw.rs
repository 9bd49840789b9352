//! [`RawToken`]: a token of any text. What no rule of the dialect accepts is a kind of token.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::character::complete::satisfy;
use nom::combinator::{eof, opt, peek, recognize, verify};
use nom::{IResult, Parser};

use crate::sexpr::error::{Cause, Fault, ParseFailure};
use crate::sexpr::token::TokenKind;
use crate::text::{find_line_end, normalize_char};

/// The maximum length of a string or a comment of another language, which keeps a line of them
/// linear.
const MAX_LOOKAHEAD_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum RawKind {
    /// Also a bracket that stands for a paren. It is empty if a repair inserted it.
    OpenParen,
    CloseParen,
    Name,
    Number,
    String,
    Bytes,
    Prefix,
    DatumComment,
    /// Characters that start no token, with the names and numbers that touch them.
    InvalidWord,
    ForeignComment,
    /// A token whose rule returns `Err::Failure`.
    Malformed,
    UnterminatedString,
    /// A string that contains `\"` in a syntax without escapes.
    EscapedQuoteString,
    ExtraOpenParen,
    ExtraCloseParen,
}

impl RawKind {
    pub(crate) fn is_atom(self) -> bool {
        matches!(self, Self::Name | Self::Number)
    }

    pub(crate) fn is_string(self) -> bool {
        matches!(self, Self::String | Self::Bytes)
    }

    pub(crate) fn is_word(self) -> bool {
        self.is_atom() || self == Self::InvalidWord
    }

    /// Returns whether the tree is built as if it were not there.
    pub(crate) fn is_deleted(self) -> bool {
        matches!(self, Self::ExtraOpenParen | Self::ExtraCloseParen | Self::ForeignComment)
    }

    pub(crate) fn depth_change(self) -> i32 {
        i32::from(self == Self::OpenParen) - i32::from(self == Self::CloseParen)
    }
}

/// It is packed because a source can have a token for each byte.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(Rust, packed)]
pub(crate) struct RawToken {
    pub(crate) kind: RawKind,
    start: u32,
    end: u32,
}

impl RawToken {
    #[inline]
    pub(crate) fn new(kind: RawKind, span: Range<usize>) -> Self {
        Self { kind, start: span.start as u32, end: span.end as u32 }
    }

    #[inline]
    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(crate) fn is_inserted(self) -> bool {
        self.span().is_empty()
    }

    pub(crate) fn is_adjacent_to(self, next: Self) -> bool {
        self.span().end == next.span().start
    }
}

#[inline(always)]
pub(crate) fn convert_kind(kind: TokenKind) -> RawKind {
    match kind {
        TokenKind::OpenParen => RawKind::OpenParen,
        TokenKind::CloseParen => RawKind::CloseParen,
        TokenKind::Name => RawKind::Name,
        TokenKind::Number => RawKind::Number,
        TokenKind::String => RawKind::String,
        TokenKind::Bytes => RawKind::Bytes,
        TokenKind::Prefix => RawKind::Prefix,
        TokenKind::DatumComment => RawKind::DatumComment,
    }
}

#[cold]
pub(in crate::sexpr) fn measure_malformed_token(
    source: &str,
    start: usize,
    failure: ParseFailure,
    fault: Option<Fault>,
) -> (RawKind, usize) {
    let first_end = start + source[start..].chars().next().map_or(0, char::len_utf8);
    let find_limit = || {
        if failure == ParseFailure::UnexpectedEof {
            source.len()
        } else {
            find_line_end(source, first_end)
        }
    };
    match fault.map(|fault| (fault.cause, fault.span.to_range())) {
        Some((Cause::UnterminatedString { .. }, _)) => (RawKind::UnterminatedString, find_limit()),
        Some((Cause::InvalidEscape { literal, .. }, _)) => {
            (RawKind::Malformed, literal.to_range().end)
        }
        Some((Cause::UnterminatedComment | Cause::UnterminatedSymbol | Cause::Ambiguous(_), _))
        | None => (RawKind::Malformed, find_limit()),
        Some((_, span)) => (RawKind::Malformed, span.end.max(first_end)),
    }
}

#[cold]
pub(crate) fn measure_unknown_token(
    text: &str,
    start: usize,
    is_whitespace: fn(char) -> bool,
) -> (RawKind, usize) {
    let first = text.chars().next().unwrap_or_default();
    let (kind, rest) = match normalize_char(first) {
        '(' | '[' | '{' => (RawKind::OpenParen, &text[first.len_utf8()..]),
        ')' | ']' | '}' => (RawKind::CloseParen, &text[first.len_utf8()..]),
        _ => match lex_foreign_comment(text) {
            Ok((rest, _)) => (RawKind::ForeignComment, rest),
            Err(_) => {
                let rest =
                    lex_misquoted_string(text).map_or(&text[first.len_utf8()..], |(rest, _)| rest);
                let is_delimiter = |character| {
                    is_whitespace(character)
                        || matches!(character, '"' | ';')
                        || "()]}".contains(normalize_char(character))
                };
                (
                    RawKind::InvalidWord,
                    rest.trim_start_matches(|character| !is_delimiter(character)),
                )
            }
        },
    };
    (kind, start + text.len() - rest.len())
}

/// Lexes a string with another language's delimiters, such as `'two words'`.
pub(crate) fn lex_misquoted_string(input: &str) -> IResult<&str, &str, ()> {
    let is_quote = |character| "'`\"".contains(normalize_char(character));
    let is_content = |character| !is_quote(character) && !"()\n\r".contains(character);
    let quote = || satisfy(|character| character != '"' && is_quote(character));
    let text = || take_while_m_n(0, MAX_LOOKAHEAD_CHARS, is_content);
    let apostrophe = (quote(), satisfy(char::is_alphabetic), text(), peek(quote()));
    recognize((quote(), text(), opt(apostrophe), quote())).parse(input)
}

/// Lexes a line comment of another language. A marker that half of a call follows is not one.
fn lex_foreign_comment(input: &str) -> IResult<&str, &str, ()> {
    let marker = (alt((tag(";"), tag("//"), tag("# "))), take_while(|character| character == ' '));
    let line =
        take_while_m_n(0, MAX_LOOKAHEAD_CHARS, |character| !matches!(character, '\n' | '\r'));
    let line_end = peek(alt((eof, tag("\n"), tag("\r"))));
    let is_balanced = |line: &str| line.matches('(').count() == line.matches(')').count();
    verify(recognize((marker, line, line_end)), is_balanced).parse(input)
}
