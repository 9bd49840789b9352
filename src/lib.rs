//! Turns call expressions such as `(add 2 (subtract 4 2))` into tokens and a tree, and explains
//! what is wrong with them.
//!
//! ```
//! use callex::Expr;
//!
//! let program = callex::parse("(add 2 (subtract 4 2))")?;
//! for expr in program.body() {
//!     if let Expr::Call(call) = expr {
//!         assert_eq!((call.name(), call.params().count(), call.span()), ("add", 2, 0..22));
//!     }
//! }
//!
//! let error = callex::parse("(add 2 (subtract 4 2)").unwrap_err();
//! assert_eq!(error.to_string(), "unclosed call to `add` at line 1, column 1");
//! # Ok::<(), callex::Error>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | Read a small call language | [`parse`], [`tokenize`] |
//! | Read KiCad, Scheme, SMT-LIB or WebAssembly text | [`Syntax`] |
//! | Get data out | [`Call`], [`Expr::text`], [`Number::to`], [`Program::walk`], `Call::decode` |
//! | Change a file and keep its layout | [`Editor`], [`Value`] |
//! | Keep a partial tree, as an editor must | [`Syntax::recover`] |
//! | Show and fix problems, callex's or your own | [`Error`], [`Program::error`] |
//! | Write a syntax or a grammar of your own | [`dialect`], [`token`], [`grammar`] |
//! | Parse or scan JavaScript | `js` |
//!
//! Two features are on by default: `serde` adds JSON, decoding and encoding, and `js` adds that
//! module.
//!
//! To learn nom from the source, read `sexpr/token/` (`paren`, `number`, `name`, `string`), then
//! `sexpr/grammar/call.rs`, `sexpr/dialect/smtlib.rs` and `js/parser/statement.rs`.

#![deny(unsafe_code)]
#![warn(missing_docs)]

mod diagnostic;
mod input;
#[cfg(feature = "js")]
pub mod js;
#[cfg(feature = "serde")]
mod json;
mod sexpr;
mod text;

pub use diagnostic::{Applicability, Error, Kind, NomError, Problem, escape_for_terminal};
pub use input::{Span, Text};
#[cfg(feature = "serde")]
pub use json::{JsonOptions, WithSpans, WriteJson};
pub use sexpr::token::TokenKind;
pub use sexpr::{
    Bytes, Call, Editor, Event, Expr, ExprId, Exprs, FromNumber, Identifier, List, Number,
    Prefixed, Program, Str, Syntax, Token, Value, Walk, dialect, grammar, token,
};
#[cfg(feature = "serde")]
pub use sexpr::{Flag, Spanned};
pub use text::{
    Comment, MAX_DEPTH, MAX_PROBLEMS, MAX_SOURCE, Position, TextEdit, Utf16Index, Utf16Position,
};
pub use {miette, nom, nom_locate};

/// The code in the README and the docs runs as doctests.
#[cfg(doctest)]
#[doc = include_str!("../README.md")]
#[doc = include_str!("../docs/errors.md")]
#[doc = include_str!("../docs/syntax.md")]
#[doc = include_str!("../docs/tutorial.md")]
#[cfg_attr(feature = "serde", doc = include_str!("../docs/decoding.md"))]
#[cfg_attr(feature = "js", doc = include_str!("../docs/javascript.md"))]
struct Manual;

/// The tree of `source`, in the [classic syntax](Syntax::Classic).
///
/// ```
/// let program = callex::parse("(add 2 (subtract 4 2))")?;
/// assert_eq!(program.child("add").unwrap().number::<u8>(0)?, 2);
/// # Ok::<(), callex::Error>(())
/// ```
///
/// # Errors
/// With every mistake in the source, in order.
pub fn parse(source: &str) -> Result<Program<'_>, Error> {
    Syntax::Classic.parse(source)
}

/// The tokens of `source`, in the [classic syntax](Syntax::Classic).
///
/// ```
/// let tokens = callex::tokenize("(add 2 3)")?;
/// assert_eq!(tokens.iter().map(|token| token.raw()).collect::<Vec<_>>(), ["(", "add", "2", "3", ")"]);
/// # Ok::<(), callex::Error>(())
/// ```
///
/// # Errors
/// With every unexpected character and unterminated string, in order.
pub fn tokenize(source: &str) -> Result<Vec<Token<'_>>, Error> {
    Syntax::Classic.tokenize(source)
}
