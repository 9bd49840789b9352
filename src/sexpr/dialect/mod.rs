//! The lexical rules of a syntax, as the trait [`Dialect`].
//!
//! Each built-in syntax is one short file that implements it. A syntax of your own gets the same
//! tree, recovery, reports, decoding and editing:
//!
//! ```
//! use callex::dialect::{Dialect, RuleError, Text};
//! use callex::nom::{IResult, Parser, branch::alt};
//! use callex::{TokenKind, token};
//!
//! /// Classic tokens, with identifiers, plain lists and `%` comments.
//! struct Percent;
//!
//! impl Dialect for Percent {
//!     fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
//!         token::lex_line_comment(input, "%")
//!     }
//!
//!     fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
//!         alt((
//!             token::name.map(|_| TokenKind::Name),
//!             token::number.map(|_| TokenKind::Number),
//!             token::string.map(|_| TokenKind::String),
//!         ))
//!         .parse(input)
//!     }
//! }
//!
//! assert_eq!(Percent::parse("(let ((x 1)) x) % one")?.to_string(), "(let ((x 1)) x)");
//! assert_eq!(Percent::parse("(let x").unwrap_err().to_string(), "unclosed call to `let` at line 1, column 1");
//! # Ok::<(), callex::Error>(())
//! ```

mod classic;
mod extended;
mod kicad;
mod radix;
mod scheme;
mod smtlib;
mod wat;

use std::borrow::Cow;

pub use classic::Classic;
pub use extended::Extended;
pub use kicad::KiCad;
use nom::bytes::take_while;
use nom::combinator::{fail, recognize, verify};
use nom::{IResult, Parser};
pub use scheme::Scheme;
pub use smtlib::SmtLib;
pub use wat::Wat;

pub use super::error::RuleError;
use super::token::TokenKind;
use super::{Program, Token, Value, syntax};
use crate::diagnostic::Error;
pub use crate::input::{AnyOf, NonLetter, NonSpace, NonWord, Text};

/// The forms that an expression may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forms {
    /// Calls, numbers and strings. A name may only start a call.
    CallsAndLiterals,
    /// Also identifiers.
    CallsAndIdentifiers,
    /// Also lists that do not start with an atom.
    Lists,
}

/// The lexical rules of one S-expression syntax. Only [`Self::lex_literal`] is required.
///
/// A rule returns `Err::Error` if its token does not start at `input`, and `Err::Failure` if the
/// token is malformed. It must consume input when it matches.
pub trait Dialect: Sized + 'static {
    /// The forms that an expression may take.
    const FORMS: Forms = Forms::Lists;

    /// Returns whether `character` is whitespace. A BOM at the start of a source is always skipped.
    #[inline(always)]
    fn is_whitespace(character: char) -> bool {
        matches!(character, ' ' | '\t' | '\r' | '\n')
    }

    /// Lexes all characters for which [`Self::is_whitespace`] holds, or none. Override it only for speed.
    #[inline(always)]
    fn lex_whitespace<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        take_while(Self::is_whitespace).parse_complete(input)
    }

    /// Lexes one comment.
    #[inline(always)]
    fn lex_comment<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        fail().parse(input)
    }

    /// Lexes an atom or a string, and returns its kind: `Name`, `Number`, `String` or `Bytes`. A string
    /// starts and ends with a one-character delimiter.
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E>;

    /// Lexes the atom that makes a list a call.
    #[inline(always)]
    fn lex_callee<I: Text, E: RuleError<I>>(input: I) -> IResult<I, I, E> {
        let is_atom = |kind: &TokenKind| matches!(kind, TokenKind::Name | TokenKind::Number);
        recognize(verify(Self::lex_literal, is_atom)).parse(input)
    }

    /// Lexes a prefix, such as `'`, or the marker of a datum comment, and returns `Prefix` or
    /// `DatumComment`. It takes precedence over [`Self::lex_literal`].
    #[inline(always)]
    fn lex_prefix<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        fail().parse(input)
    }

    /// Returns whether `character` may directly follow an atom or a string.
    #[inline(always)]
    fn can_follow_literal(_character: char) -> bool {
        true
    }

    /// Returns the value of the text between a string's delimiters, in which CRLF is already LF.
    fn decode_string(contents: &str) -> Cow<'_, [u8]> {
        contents.as_bytes().into()
    }

    /// Returns a string literal for `value`, or `None` if the syntax has none. callex uses the literal
    /// only if it decodes to `value`.
    fn encode_string(value: &[u8]) -> Option<String> {
        Some(format!("\"{}\"", str::from_utf8(value).ok()?))
    }

    /// Returns the text that an atom denotes, which differs for a quoted symbol.
    fn decode_atom(atom: &str) -> Cow<'_, str> {
        atom.into()
    }

    /// Returns a number in the decimal notation of Rust's `f64::from_str`, or `None` if it has no real
    /// value.
    fn decode_number(number: &str) -> Option<Cow<'_, str>> {
        Some(number.into())
    }

    /// Is called before (`None`) and after each production of the grammar, with whether it matched.
    /// The default compiles to nothing. The `explore` example traces through it.
    #[inline(always)]
    fn trace_production(_name: &'static str, _offset: usize, _is_match: Option<bool>) {}

    /// Parses `source`, as [`Syntax::parse`](super::Syntax::parse) does.
    ///
    /// # Errors
    /// With every mistake in the source, in order.
    fn parse(source: &str) -> Result<Program<'_>, Error> {
        syntax::parse_source::<Self>(source)
    }

    /// Parses as much of `source` as possible, as [`Syntax::recover`](super::Syntax::recover) does.
    fn recover(source: &str) -> (Program<'_>, Option<Error>) {
        syntax::recover_source::<Self>(source)
    }

    /// Returns the tokens of `source`, as [`Syntax::tokenize`](super::Syntax::tokenize) does.
    ///
    /// # Errors
    /// With every malformed token, in order.
    fn tokenize(source: &str) -> Result<Vec<Token<'_>>, Error> {
        syntax::tokenize_source::<Self>(source)
    }

    /// Prints `value` as a new document, as [`Syntax::format_value`](super::Syntax::format_value) does.
    ///
    /// # Errors
    /// If the syntax cannot write `value`.
    fn format_value(value: &Value) -> Result<String, Error> {
        syntax::format_document::<Self>(value)
    }
}

/// Returns whether only characters for which `is_blank` holds precede `input` on its line. Any of
/// `line_breaks` ends a line.
#[cold]
fn is_first_on_line(
    input: impl Text,
    line_breaks: &[char],
    is_blank: impl Fn(char) -> bool,
) -> bool {
    // A doubling window reads little more than the blanks, however long the line is.
    let mut window_length = 16;
    loop {
        let prefix = input.get_line_prefix(window_length);
        let text = prefix.trim_end_matches(&is_blank);
        // The window may split one character at its start.
        if !text.is_empty() || prefix.len() + 3 < window_length {
            return text.is_empty()
                || text.ends_with(line_breaks)
                || (text == "\u{FEFF}" && prefix.len() == input.get_offset());
        }
        window_length *= 2;
    }
}
