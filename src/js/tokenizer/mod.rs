//! Tokens without a tree: [`Scanner`] streams them, and [`tokenize`] collects them.

mod scanner;
mod slash;

use std::ops::Deref;

pub use scanner::Scanner;

use super::lexer::compute_number_value;
use super::{StringTable, Token, TokenKind};
use crate::diagnostic::Error;

/// The tokens of a source, as a slice, with the table of their names and strings.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    source: &'a str,
    list: Vec<Token>,
    strings: StringTable<'a>,
}

/// Returns the tokens of `source`. For a valid program they are those that [`parse`](super::parse)
/// reads, but any sequence of tokens is accepted.
///
/// ```
/// use callex::js::{self, TokenKind};
///
/// let tokens = js::tokenize("if (a) /b/.test(c) / 2")?;
/// let slashes = tokens.iter().filter(|token| tokens.raw(**token).starts_with('/'));
/// assert_eq!(slashes.map(|token| token.kind()).collect::<Vec<_>>(), [TokenKind::Regex, TokenKind::Slash]);
/// # Ok::<(), callex::Error>(())
/// ```
///
/// # Errors
/// With every malformed token, in order.
pub fn tokenize(source: &str) -> Result<Tokens<'_>, Error> {
    Scanner::new(source).into_tokens()
}

impl<'a> Tokens<'a> {
    /// Returns the table in which [`Token::literal`] is a key.
    pub fn strings(&self) -> &StringTable<'a> {
        &self.strings
    }

    /// Returns one of these tokens as it is written.
    pub fn raw(&self, token: Token) -> &'a str {
        &self.source[token.span()]
    }

    /// Returns the value of one of these tokens, if it is a number. It is infinite if it is too
    /// large.
    pub fn number(&self, token: Token) -> Option<f64> {
        (token.kind == TokenKind::Number)
            .then(|| token.smi().map_or_else(|| compute_number_value(self.raw(token)), f64::from))
    }
}

impl Deref for Tokens<'_> {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        &self.list
    }
}

impl<'t> IntoIterator for &'t Tokens<'_> {
    type Item = &'t Token;
    type IntoIter = std::slice::Iter<'t, Token>;

    fn into_iter(self) -> Self::IntoIter {
        self.list.iter()
    }
}
