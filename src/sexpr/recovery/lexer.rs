//! A lexer that cannot fail: text that no rule accepts is a kind of token.

use std::ops::Range;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_while, take_while_m_n};
use nom::character::complete::one_of;
use nom::combinator::{eof, peek, recognize, verify};
use nom::{Err, IResult, Input, Parser};

use crate::input::{FastSpan, Text};
use crate::sexpr::dialect::Dialect;
use crate::sexpr::error::{Cause, Fault, ParseFailure};
use crate::sexpr::grammar::lexeme::lex_token;
use crate::sexpr::token::TokenKind;
use crate::text::find_line_end;

/// The maximum length of a string or a comment of another language, which keeps a line of them linear.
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

    pub(super) fn is_word(self) -> bool {
        self.is_atom() || self == Self::InvalidWord
    }

    pub(super) fn depth_change(self) -> i32 {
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
    pub(super) fn new(kind: RawKind, span: Range<usize>) -> Self {
        Self { kind, start: span.start as u32, end: span.end as u32 }
    }

    #[inline]
    pub(crate) fn span(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    pub(super) fn is_inserted(self) -> bool {
        self.span().is_empty()
    }

    pub(super) fn is_adjacent_to(self, next: Self) -> bool {
        self.span().end == next.span().start
    }
}

/// Returns the first token of `source` from `offset` on. Returns `None` at the end of input.
pub(crate) fn lex_raw_token<D: Dialect>(source: &str, offset: usize) -> Option<RawToken> {
    let mut input = FastSpan::new(source, offset);
    let result = loop {
        input = input.take_from(input.position(|character| !D::is_whitespace(character))?);
        match D::lex_comment::<_, ParseFailure>(input) {
            Ok((rest, _)) if rest.input_len() < input.input_len() => input = rest,
            Err(Err::Failure(failure)) => break Err(Err::Failure(failure)),
            _ => break lex_token::<D, _, _>(input),
        }
    };
    let start = input.get_offset();
    let (kind, end) = match result {
        Ok((rest, kind)) if rest.get_offset() > start => (convert_kind(kind), rest.get_offset()),
        Err(Err::Failure(failure)) => {
            measure_malformed_token(source, start, failure, diagnose_token::<D>(source, start))
        }
        _ => measure_unknown_token(&source[start..], start, D::is_whitespace),
    };
    Some(RawToken::new(kind, start..end))
}

/// Returns the fault of the malformed token at `offset`.
#[cold]
pub(crate) fn diagnose_token<D: Dialect>(source: &str, offset: usize) -> Option<Fault> {
    let input = FastSpan::new(source, offset);
    let (fault, unterminated) = match D::lex_comment::<_, Fault>(input) {
        Err(Err::Failure(fault)) => (fault, Cause::UnterminatedComment),
        _ => match lex_token::<D, _, Fault>(input) {
            Err(Err::Failure(fault)) => (fault, Cause::UnterminatedSymbol),
            _ => return None,
        },
    };
    Some(if fault.cause == Cause::UnclosedDelimiter {
        Fault::from_next_char(input, unterminated)
    } else {
        fault
    })
}

#[inline(always)]
fn convert_kind(kind: TokenKind) -> RawKind {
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
fn measure_malformed_token(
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
fn measure_unknown_token(
    text: &str,
    start: usize,
    is_whitespace: fn(char) -> bool,
) -> (RawKind, usize) {
    let first = text.chars().next().unwrap_or_default();
    let (kind, rest) = match first {
        '（' | '[' | '{' => (RawKind::OpenParen, &text[first.len_utf8()..]),
        '）' | ']' | '}' => (RawKind::CloseParen, &text[first.len_utf8()..]),
        _ => match lex_foreign_comment(text) {
            Ok((rest, _)) => (RawKind::ForeignComment, rest),
            Err(_) => {
                let rest =
                    lex_misquoted_string(text).map_or(&text[first.len_utf8()..], |(rest, _)| rest);
                let is_delimiter = |character| {
                    is_whitespace(character)
                        || matches!(character, '(' | ')' | '"' | ';' | '（' | '）' | ']' | '}')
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
    let contents =
        take_while_m_n(0, MAX_LOOKAHEAD_CHARS, |character| !"'`’”\"()\n\r".contains(character));
    recognize((one_of("'`‘“"), contents, one_of("'`’”"))).parse(input)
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
