//! [`Token`]. The grammar needs no list of tokens, so `tokenize` is a separate pass.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::rules::Rules;
use super::token::TokenKind;

/// One token, as `tokenize` returns it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub(super) raw: &'a str,
    pub(super) start: u32,
    pub(super) kind: TokenKind,
    pub(super) rules: &'static Rules,
}

impl<'a> Token<'a> {
    /// Returns the kind of the token.
    pub fn kind(&self) -> TokenKind {
        self.kind
    }

    /// Returns the token as it is written, with a string's quotes.
    pub fn raw(&self) -> &'a str {
        self.raw
    }

    /// Returns a string's decoded value, or any other token's text.
    pub fn value(&self) -> Cow<'a, str> {
        match self.kind {
            TokenKind::String => self.rules.decode_text(self.raw),
            _ => Cow::Borrowed(self.raw),
        }
    }

    /// Returns the decoded bytes of a `String` or a `Bytes` token, or any other token's text.
    pub fn get_bytes(&self) -> Cow<'a, [u8]> {
        match self.kind {
            TokenKind::String | TokenKind::Bytes => self.rules.decode_bytes(self.raw),
            _ => Cow::Borrowed(self.raw.as_bytes()),
        }
    }

    /// Returns the bytes of the source that the token covers.
    pub fn span(&self) -> Range<usize> {
        self.start as usize..self.start as usize + self.raw.len()
    }
}

impl PartialEq for Token<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.raw, self.start, self.kind) == (other.raw, other.start, other.kind)
            && self.value() == other.value()
    }
}

impl Eq for Token<'_> {}

impl fmt::Debug for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}({:?}) at {:?}", self.kind, self.raw, self.span())
    }
}
