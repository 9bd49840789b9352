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
mod egglog;
mod extended;
pub(super) mod interface;
mod kicad;
mod scheme;
mod smtlib;
mod wat;

pub use classic::Classic;
pub use egglog::Egglog;
pub use extended::Extended;
pub use interface::Dialect;
pub use kicad::KiCad;
pub use scheme::Scheme;
pub use smtlib::SmtLib;
pub use wat::Wat;

pub use super::error::RuleError;
pub use super::rules::Forms;
pub use super::token::escape::{
    Escape, EscapeRule, classify_string, decode_escapes, encode_escapes, match_simple_escape,
};
pub use super::token::number::{add_fraction, match_decimal, match_sign};
pub use super::token::string::lex_delimited;
pub use crate::input::{AnyOf, NonLetter, NonSpace, NonWord, Text, take_till_any};
