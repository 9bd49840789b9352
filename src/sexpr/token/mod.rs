//! The token rules, as plain nom parsers over any `Text`, such as `Span`.
//!
//! Each returns the text that it matched, with its offset and line, and is generic in its error
//! type. They compose into any other grammar:
//!
//! ```
//! use callex::nom::{IResult, Parser, character::complete::char, multi::separated_list1};
//! use callex::{Span, token};
//!
//! /// `name = 1, 2, 3`
//! fn setting(input: Span<'_>) -> IResult<Span<'_>, (&str, Vec<&str>)> {
//!     let sign = |sign| (token::trivia, char(sign), token::trivia);
//!     let numbers = separated_list1(sign(','), token::number.map(Span::into_fragment));
//!     (token::name, sign('='), numbers).map(|(name, _, numbers)| (*name, numbers)).parse(input)
//! }
//!
//! let (rest, output) = setting(Span::new("primes = 2, 3,\n  5")).unwrap();
//! assert_eq!(output, ("primes", vec!["2", "3", "5"]));
//! assert_eq!(rest.location_line(), 2);
//! ```

pub(super) mod comment;
pub(super) mod escape;
pub(super) mod name;
pub(super) mod number;
pub(super) mod paren;
pub(super) mod raw;
pub(super) mod string;
pub(super) mod whitespace;

pub use comment::{lex_block_comment, lex_line_comment};
pub use name::{callee, name};
pub use number::number;
pub use paren::paren;
pub use string::string;
pub use whitespace::trivia;

pub mod extended {
    //! The wider rules of the extended syntax.

    pub use super::escape::unescape;
    pub use super::name::{atom, lex_identifier as name};
    pub use super::number::lex_decimal_atom as number;
    pub use super::string::lex_escaped_string as string;
    pub use super::whitespace::lex_whitespace_and_comments as trivia;
}

/// The kind of a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum TokenKind {
    /// `(`
    OpenParen,
    /// `)`
    CloseParen,
    /// `add`, or outside the classic syntax any atom that is not a number.
    Name,
    /// `42`
    Number,
    /// `"hello"`
    String,
    /// A string whose decoded bytes are not UTF-8, such as `"\ff"` in WebAssembly text.
    Bytes,
    /// `'`, `,@` or the `#` of `#(1 2)` in Scheme.
    Prefix,
    /// `#;` in Scheme. The tokens of the expression that it comments out follow it.
    DatumComment,
}

impl TokenKind {
    #[inline(always)]
    pub(super) fn is_literal(self) -> bool {
        matches!(self, Self::Name | Self::Number | Self::String | Self::Bytes)
    }
}
