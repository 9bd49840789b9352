//! A logos lexer with recursive descent, for both syntaxes and both kinds of tree.

use std::ops::Range;

use logos::{Lexer, Logos};

use crate::flat::{self, Kind};
use crate::tree::Node;

#[derive(Logos, Clone, Copy)]
#[logos(skip r"[\t-\r \u{A0}\u{1680}\u{2000}-\u{200A}\u{2028}\u{2029}\u{202F}\u{205F}\u{3000}\u{FEFF}]+")]
pub enum Classic {
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[regex("[A-Za-z]+")]
    Name,
    #[regex("[0-9]+")]
    Number,
    #[regex(r#""[^"]*""#)]
    String,
}

#[derive(Logos, Clone, Copy)]
#[logos(skip r"[\t-\r \u{A0}\u{1680}\u{2000}-\u{200A}\u{2028}\u{2029}\u{202F}\u{205F}\u{3000}\u{FEFF}]+")]
#[logos(skip(r";[^\r\n]*", allow_greedy = true))]
pub enum Extended {
    #[token("(")]
    Open,
    #[token(")")]
    Close,
    #[regex(r#"[^\s\u{FEFF}()";\p{Cc}]+"#, priority = 1)]
    Name,
    #[regex(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", priority = 5)]
    Number,
    #[regex(r#""([^"\\]|\\(.|\n))*""#)]
    String,
}

pub trait Token<'a>: Logos<'a, Source = str, Extras = ()> + Copy {
    /// What the token starts as an argument, if it can.
    fn get_node_kind(self) -> Option<Kind>;
    fn is_callee(self) -> bool;
    fn is_close(self) -> bool;
}

impl Token<'_> for Classic {
    fn get_node_kind(self) -> Option<Kind> {
        match self {
            Self::Open => Some(Kind::Call),
            Self::Number => Some(Kind::Number),
            Self::String => Some(Kind::String),
            Self::Name | Self::Close => None,
        }
    }
    fn is_callee(self) -> bool {
        matches!(self, Self::Name)
    }
    fn is_close(self) -> bool {
        matches!(self, Self::Close)
    }
}

impl Token<'_> for Extended {
    fn get_node_kind(self) -> Option<Kind> {
        match self {
            Self::Name => Some(Kind::Name),
            Self::Open => Some(Kind::Call),
            Self::Number => Some(Kind::Number),
            Self::String => Some(Kind::String),
            Self::Close => None,
        }
    }
    fn is_callee(self) -> bool {
        matches!(self, Self::Name | Self::Number)
    }
    fn is_close(self) -> bool {
        matches!(self, Self::Close)
    }
}

pub fn parse_nested<'a, T: Token<'a>>(source: &'a str) -> Option<Vec<Node<'a>>> {
    let (mut lexer, mut body) = (T::lexer(source), Vec::new());
    while let Some(token) = lexer.next() {
        body.push(parse_expression(&mut lexer, token.ok()?)?);
    }
    Some(body)
}

fn parse_expression<'a, T: Token<'a>>(lexer: &mut Lexer<'a, T>, token: T) -> Option<Node<'a>> {
    let (kind, span) = (token.get_node_kind()?, lexer.span());
    if kind != Kind::Call {
        return Some(Node::Leaf { kind, text: lexer.slice().as_bytes(), span });
    }
    lexer.next()?.ok().filter(|token| token.is_callee())?;
    let (name, mut params) = (lexer.slice().as_bytes(), Vec::new());
    loop {
        match lexer.next()?.ok()? {
            token if token.is_close() => {
                return Some(Node::Call { name, params, span: span.start..lexer.span().end });
            }
            token => params.push(parse_expression(lexer, token)?),
        }
    }
}

pub fn parse_flat<'a, T: Token<'a>>(source: &'a str) -> Option<Vec<flat::Node>> {
    let (mut lexer, mut nodes) = (T::lexer(source), flat::preallocate_nodes(source));
    while let Some(token) = lexer.next() {
        push_expression(&mut lexer, token.ok()?, &mut nodes)?;
    }
    Some(nodes)
}

#[inline(always)]
fn push_expression<'a, T: Token<'a>>(
    lexer: &mut Lexer<'a, T>,
    token: T,
    nodes: &mut Vec<flat::Node>,
) -> Option<()> {
    let (kind, Range { start, end }) = (token.get_node_kind()?, lexer.span());
    nodes.push(flat::Node::new_leaf(kind, start, end));
    if kind == Kind::Call { finish_call(lexer, nodes) } else { Some(()) }
}

fn finish_call<'a, T: Token<'a>>(
    lexer: &mut Lexer<'a, T>,
    nodes: &mut Vec<flat::Node>,
) -> Option<()> {
    let index = nodes.len() - 1;
    lexer.next()?.ok().filter(|token| token.is_callee())?;
    nodes.push(flat::Node::new_leaf(Kind::Name, lexer.span().start, lexer.span().end));
    loop {
        match lexer.next()?.ok()? {
            token if token.is_close() => break,
            token => push_expression(lexer, token, nodes)?,
        }
    }
    (nodes[index].end, nodes[index].subtree_len) =
        (lexer.span().end as u32, (nodes.len() - index) as u32);
    Some(())
}
