//! The errors of S-expressions, as ranges and values. `messages` has their text.

use nom::error::{ContextError, ErrorKind, FromExternalError, ParseError};

use crate::input::{Span, Text};
use crate::text::TextRange;

/// A small nom error for grammars built on [`call`](super::grammar::call), which
/// `Error::from_nom` turns into a labeled report.
///
/// nom's `context("six hex digits", rule)` makes the message "expected six hex digits".
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Fault {
    pub(super) cause: Cause,
    pub(super) span: TextRange,
}

/// What is wrong at a [`Fault`]'s span.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Cause {
    /// `word` is the run of adjacent characters around the span.
    UnexpectedCharacter {
        word: TextRange,
    },
    /// A bracket that stands for a paren, with the one that closes it.
    ForeignParen {
        close: Option<TextRange>,
    },
    /// A comment in a syntax that has none of its kind.
    ForeignComment,
    /// `\"` in a syntax without escapes.
    EscapedQuote {
        string: TextRange,
    },
    UnterminatedString {
        expected_offset: u32,
    },
    UnterminatedSymbol,
    UnterminatedComment,
    /// A rule cannot tell a symbol from a comment, so it gives this for both.
    UnclosedDelimiter,
    InvalidEscape {
        literal: TextRange,
        valid_escapes: &'static &'static str,
    },
    MissingSpace,
    Ambiguous(Ambiguity),
    /// `count` includes the enclosing lists whose `)` is expected at the same offset.
    UnclosedCall {
        callee: TextRange,
        expected_offset: u32,
        count: u32,
    },
    ExtraOpenParen {
        is_name_required: bool,
    },
    UnmatchedParen,
    /// The span is a name that lacks its `(`.
    MissingOpenParen {
        is_bare_name: bool,
    },
    MissingName,
    /// `(2 + 3)`
    InfixOperator {
        call: TextRange,
    },
    BareName {
        word: TextRange,
    },
    /// `add 2 3` or `add(2 3)`, where the call ends at `end`.
    CallWithoutParens {
        end: u32,
    },
    NameWithDigits,
    MissingExpression,
    TooDeep,
    /// A nom rule failed and gave no reason.
    Mismatch,
    Expected(&'static str),
    NotANumber {
        callee: TextRange,
        index: usize,
    },
    MissingParam {
        callee: TextRange,
        index: usize,
        param_count: u32,
    },
    OutOfRange {
        type_name: &'static str,
    },
    NotAnInteger,
}

/// Text that the extended syntax would read differently from the format that it comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ambiguity {
    HashAtLineStart,
    SemicolonInAtom,
    SchemeHashSyntax,
    SchemeQuote,
    WatComment,
}

/// The error kind of a delimited token that reaches the end of the input.
pub(super) const OPEN_AT_END_OF_INPUT: ErrorKind = ErrorKind::TakeUntil;
/// The error kind of a delimited token that reaches the end of its line.
pub(super) const OPEN_AT_END_OF_LINE: ErrorKind = ErrorKind::CrLf;

impl Fault {
    #[inline]
    pub(super) fn new(cause: Cause, span: impl Into<TextRange>) -> Self {
        Self { cause, span: span.into() }
    }

    /// Creates a fault at the first character of `input`.
    #[inline]
    pub(super) fn from_next_char(input: impl Text, cause: Cause) -> Self {
        let (start, length) =
            (input.get_offset(), input.iter_elements().next().map_or(0, char::len_utf8));
        Self::new(cause, start..start + length)
    }

    /// Returns this fault as a committed nom error of any type.
    #[inline]
    pub(super) fn into_failure<I, E: FromExternalError<I, Self>>(self, input: I) -> nom::Err<E> {
        nom::Err::Failure(E::from_external_error(input, ErrorKind::Fail, self))
    }
}

impl<I: Text> ParseError<I> for Fault {
    fn from_error_kind(input: I, kind: ErrorKind) -> Self {
        let cause = match (kind, input.peek_byte()) {
            (OPEN_AT_END_OF_INPUT | OPEN_AT_END_OF_LINE, Some(b'"')) => {
                Cause::UnterminatedString { expected_offset: input.get_span().end as u32 }
            }
            (OPEN_AT_END_OF_INPUT | OPEN_AT_END_OF_LINE, _) => {
                let end = input.get_span().end;
                return Self::new(Cause::UnclosedDelimiter, end..end);
            }
            (ErrorKind::Eof, Some(b')')) => Cause::UnmatchedParen,
            _ => Cause::Mismatch,
        };
        Self::from_next_char(input, cause)
    }

    fn append(_: I, _: ErrorKind, inner: Self) -> Self {
        inner
    }

    /// Keeps the alternative that read further.
    fn or(self, other: Self) -> Self {
        if self.span.start > other.span.start { self } else { other }
    }
}

impl<I> ContextError<I> for Fault {
    /// Keeps the innermost context, which is the most exact.
    fn add_context(_: I, expected: &'static str, inner: Self) -> Self {
        match inner.cause {
            Cause::Mismatch => Self { cause: Cause::Expected(expected), ..inner },
            _ => inner,
        }
    }
}

impl<I> FromExternalError<I, Fault> for Fault {
    fn from_external_error(_: I, _: ErrorKind, fault: Fault) -> Self {
        fault
    }
}

impl From<nom::error::Error<Span<'_>>> for Fault {
    fn from(error: nom::error::Error<Span<'_>>) -> Self {
        Self::from_error_kind(error.input, error.code)
    }
}

/// The error type of a dialect's rules. nom's `context` and `cut` work with it.
pub trait RuleError<I>: ParseError<I> + ContextError<I> + FromExternalError<I, Fault> {}

impl<I, E: ParseError<I> + ContextError<I> + FromExternalError<I, Fault>> RuleError<I> for E {}

/// The error of the first pass. It has no position, because recovery reads a failing source again.
///
/// It fills a word: a narrower or a wider error makes every result slower to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(usize)]
pub(super) enum ParseFailure {
    Mismatch,
    UnexpectedEof,
}

impl<I: Text> ParseError<I> for ParseFailure {
    #[inline(always)]
    fn from_error_kind(input: I, kind: ErrorKind) -> Self {
        if kind == OPEN_AT_END_OF_INPUT || input.input_len() == 0 {
            Self::UnexpectedEof
        } else {
            Self::Mismatch
        }
    }

    #[inline(always)]
    fn append(_: I, _: ErrorKind, inner: Self) -> Self {
        inner
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        if self == Self::UnexpectedEof { self } else { other }
    }
}

impl<I> ContextError<I> for ParseFailure {}

impl<I: Text> FromExternalError<I, Fault> for ParseFailure {
    #[inline(always)]
    fn from_external_error(input: I, kind: ErrorKind, _: Fault) -> Self {
        Self::from_error_kind(input, kind)
    }
}
