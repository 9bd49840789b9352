//! The classic syntax by hand, in two steps: text to tokens, then tokens to a tree.
//!
//! It accepts the same programs as callex. It stops at the first mistake and reports the offset
//! where it noticed, as most hand-written parsers do.

use std::iter::Peekable;
use std::ops::Range;
use std::vec::IntoIter;

const MAX_DEPTH: usize = 256;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    OpenParen,
    CloseParen,
    Name,
    Number,
    String,
}

#[derive(Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub kind: TokenKind,
    /// Without a string's quotes.
    pub value: &'a str,
    pub span: Range<usize>,
}

#[derive(Debug, PartialEq, Eq)]
pub enum Expr<'a> {
    Call { name: &'a str, params: Vec<Expr<'a>>, span: Range<usize> },
    Number { value: &'a str, span: Range<usize> },
    String { value: &'a str, span: Range<usize> },
}

#[derive(Debug, PartialEq, Eq)]
pub struct Error {
    pub message: &'static str,
    pub offset: usize,
}

impl std::fmt::Display for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} at byte {}", self.message, self.offset)
    }
}

pub fn tokenize(source: &str) -> Result<Vec<Token<'_>>, Error> {
    let bytes = source.as_bytes();
    let find_end = |start: usize, class: fn(&u8) -> bool| {
        start + bytes[start..].iter().take_while(|byte| class(byte)).count()
    };
    let mut tokens = Vec::new();
    let mut start = 0;
    while let Some(character) = source[start..].chars().next() {
        let (kind, end) = match character {
            '(' => (TokenKind::OpenParen, start + 1),
            ')' => (TokenKind::CloseParen, start + 1),
            '0'..='9' => (TokenKind::Number, find_end(start, u8::is_ascii_digit)),
            'a'..='z' | 'A'..='Z' => (TokenKind::Name, find_end(start, u8::is_ascii_alphabetic)),
            '"' => match source[start + 1..].find('"') {
                Some(length) => (TokenKind::String, start + length + 2),
                None => return Err(Error { message: "unterminated string", offset: start }),
            },
            _ if is_whitespace(character) => {
                start += character.len_utf8();
                continue;
            }
            _ => return Err(Error { message: "unexpected character", offset: start }),
        };
        let quotes = usize::from(kind == TokenKind::String);
        tokens.push(Token { kind, value: &source[start + quotes..end - quotes], span: start..end });
        start = end;
    }
    Ok(tokens)
}

/// JavaScript's `\s`.
pub fn is_whitespace(character: char) -> bool {
    (character.is_whitespace() && character != '\u{85}') || character == '\u{FEFF}'
}

pub fn parse(source: &str) -> Result<Vec<Expr<'_>>, Error> {
    let mut parser = Parser { tokens: tokenize(source)?.into_iter().peekable(), end: source.len() };
    let mut body = Vec::new();
    while let Some(token) = parser.tokens.next() {
        body.push(parser.parse_expression(token, 0)?);
    }
    Ok(body)
}

struct Parser<'a> {
    tokens: Peekable<IntoIter<Token<'a>>>,
    end: usize,
}

impl<'a> Parser<'a> {
    fn parse_expression(&mut self, token: Token<'a>, depth: usize) -> Result<Expr<'a>, Error> {
        let Token { kind, value, span } = token;
        let message = match kind {
            TokenKind::Number => return Ok(Expr::Number { value, span }),
            TokenKind::String => return Ok(Expr::String { value, span }),
            TokenKind::OpenParen if depth < MAX_DEPTH => {
                return self.parse_call(span.start, depth + 1);
            }
            TokenKind::OpenParen => "calls nest too deep",
            TokenKind::CloseParen => "unmatched `)`",
            TokenKind::Name => "a name can only start a call",
        };
        Err(Error { message, offset: span.start })
    }

    fn parse_call(&mut self, start: usize, depth: usize) -> Result<Expr<'a>, Error> {
        let name = self.parse_name()?;
        let mut params = Vec::new();
        loop {
            match self.take_token()? {
                Token { kind: TokenKind::CloseParen, span, .. } => {
                    return Ok(Expr::Call { name, params, span: start..span.end });
                }
                token => params.push(self.parse_expression(token, depth)?),
            }
        }
    }

    fn parse_name(&mut self) -> Result<&'a str, Error> {
        let Token { kind, value, span } = self.take_token()?;
        let is_adjacent_number =
            |next: &Token<'_>| next.kind == TokenKind::Number && next.span.start == span.end;
        if kind != TokenKind::Name {
            Err(Error { message: "expected a name", offset: span.start })
        } else if self.tokens.peek().is_some_and(is_adjacent_number) {
            Err(Error { message: "a name has only letters", offset: span.start })
        } else {
            Ok(value)
        }
    }

    fn take_token(&mut self) -> Result<Token<'a>, Error> {
        self.tokens.next().ok_or(Error { message: "unexpected end of input", offset: self.end })
    }
}
