//! winnow as its page on performance advises: bytes, `dispatch!`, `simd` and an empty error.

use std::ops::Range;

use winnow::combinator::{delimited, dispatch, fail, peek, preceded, repeat, terminated};
use winnow::error::EmptyError;
use winnow::prelude::*;
use winnow::stream::{AsChar, Location};
use winnow::token::{any, take_until, take_while};
use winnow::{LocatingSlice, Stateful};

use crate::flat::{self, Kind};
use crate::tree::Node;

type Input<'a, S> = Stateful<LocatingSlice<&'a [u8]>, S>;
type Result<T> = winnow::Result<T, EmptyError>;

pub fn parse_nested(source: &str) -> Option<Vec<Node<'_>>> {
    preceded(lex_space, parse_expressions)
        .parse(Input { input: LocatingSlice::new(source.as_bytes()), state: () })
        .ok()
}

fn parse_expressions<'a>(input: &mut Input<'a, ()>) -> Result<Vec<Node<'a>>> {
    let leaf = |kind| move |(text, span)| Node::Leaf { kind, text, span };
    let expression = dispatch! {peek(any);
        b'(' => parse_call,
        b'0'..=b'9' => lex_number.with_span().map(leaf(Kind::Number)),
        b'"' => lex_string.with_span().map(leaf(Kind::String)),
        _ => fail,
    };
    repeat(0.., terminated(expression, lex_space)).parse_next(input)
}

fn parse_call<'a>(input: &mut Input<'a, ()>) -> Result<Node<'a>> {
    delimited((b'(', lex_space), (terminated(lex_name, lex_space), parse_expressions), b')')
        .with_span()
        .map(|((name, params), span)| Node::Call { name, params, span })
        .parse_next(input)
}

pub fn parse_flat(source: &str) -> Option<Vec<flat::Node>> {
    let mut nodes = flat::preallocate_nodes(source);
    preceded(lex_space, push_expressions)
        .parse(Input { input: LocatingSlice::new(source.as_bytes()), state: &mut nodes })
        .ok()?;
    Some(nodes)
}

type Flat<'a, 'n> = Input<'a, &'n mut Vec<flat::Node>>;

fn push_expressions(input: &mut Flat<'_, '_>) -> Result<()> {
    let expression = dispatch! {peek(any);
        b'(' => push_call,
        b'0'..=b'9' => push_leaf(Kind::Number, lex_number),
        b'"' => push_leaf(Kind::String, lex_string),
        _ => fail,
    };
    repeat(0.., terminated(expression, lex_space)).parse_next(input)
}

fn push_call(input: &mut Flat<'_, '_>) -> Result<()> {
    let index = input.state.len();
    (
        push_leaf(Kind::Call, b'('),
        lex_space,
        push_leaf(Kind::Name, lex_name),
        lex_space,
        push_expressions,
        b')',
    )
        .parse_next(input)?;
    let (end, size) = (input.previous_token_end(), input.state.len() - index);
    (input.state[index].end, input.state[index].subtree_len) = (end as u32, size as u32);
    Ok(())
}

fn push_leaf<'a, 'n, T>(
    kind: Kind,
    rule: impl Parser<Flat<'a, 'n>, T, EmptyError>,
) -> impl Parser<Flat<'a, 'n>, (), EmptyError> {
    let mut rule = rule.span();
    move |input: &mut Flat<'a, 'n>| {
        let Range { start, end } = rule.parse_next(input)?;
        input.state.push(flat::Node::new_leaf(kind, start, end));
        Ok(())
    }
}

#[inline]
fn lex_name<'a, S: std::fmt::Debug>(input: &mut Input<'a, S>) -> Result<&'a [u8]> {
    take_while(1.., AsChar::is_alpha).parse_next(input)
}

#[inline]
fn lex_number<'a, S: std::fmt::Debug>(input: &mut Input<'a, S>) -> Result<&'a [u8]> {
    take_while(1.., AsChar::is_dec_digit).parse_next(input)
}

#[inline]
fn lex_string<'a, S: std::fmt::Debug>(input: &mut Input<'a, S>) -> Result<&'a [u8]> {
    (b'"', take_until(0.., b'"'), b'"').take().parse_next(input)
}

/// ASCII only, which spares it work that callex does.
#[inline]
fn lex_space<S: std::fmt::Debug>(input: &mut Input<'_, S>) -> Result<()> {
    take_while(0.., (b' ', b'\t'..=b'\r')).void().parse_next(input)
}
