//! A source as a list of tokens. The grammar does not need one, so this is a separate pass.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use nom::Input;

use super::dialect::Dialect;
use super::error::ParseFailure;
use super::grammar::lexeme::{lex_token, require_separator, skip_trivia};
use super::rules::Rules;
use super::token::TokenKind;
use crate::input::{FastSpan, Text};
use crate::text::{measure_bom, preallocate_for_source};

/// One token, as `tokenize` returns it.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    raw: &'a str,
    start: u32,
    kind: TokenKind,
    rules: &'static Rules,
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

/// ```text
/// tokens = trivia (token trivia)*
/// ```
pub(super) fn lex_tokens<D: Dialect>(
    source: &str,
) -> Result<Vec<Token<'_>>, nom::Err<ParseFailure>> {
    let mut tokens = preallocate_for_source(source.len());
    let mut input = skip_trivia::<D, _, _>(FastSpan::new(source, measure_bom(source)))?;
    while input.input_len() > 0 {
        let (rest, kind) = lex_token::<D, _, _>(input)?;
        let raw = &source[input.get_offset()..rest.get_offset()];
        if raw.is_empty() {
            return Err(nom::Err::Error(ParseFailure::Mismatch));
        } else if matches!(
            kind,
            TokenKind::Name | TokenKind::Number | TokenKind::String | TokenKind::Bytes
        ) {
            require_separator::<D, _, _>(rest)?;
        }
        tokens.push(Token {
            raw,
            start: input.get_offset() as u32,
            kind,
            rules: Rules::from_dialect::<D>(),
        });
        input = skip_trivia::<D, _, _>(rest)?;
    }
    Ok(tokens)
}
