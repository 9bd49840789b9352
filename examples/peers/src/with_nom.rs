//! nom over nom_locate as it is usually written: `alt`, and every combinator on the located span.

use callex::Span;
use callex::nom::branch::alt;
use callex::nom::bytes::complete::take_till;
use callex::nom::character::complete::{alpha1, char, digit1, multispace0};
use callex::nom::combinator::{all_consuming, consumed, recognize};
use callex::nom::multi::many0;
use callex::nom::sequence::{delimited, preceded, terminated};
use callex::nom::{IResult, Parser};

use crate::flat::Kind;
use crate::tree::Node;

pub fn parse_nested(source: &str) -> Option<Vec<Node<'_>>> {
    all_consuming(preceded(multispace0, parse_expressions))
        .parse(Span::new(source))
        .ok()
        .map(|(_, body)| body)
}

fn parse_expressions(input: Span<'_>) -> IResult<Span<'_>, Vec<Node<'_>>, ()> {
    let string = recognize((char('"'), take_till(|character| character == '"'), char('"')));
    let expression = alt((
        parse_call,
        digit1.map(|text| create_leaf(Kind::Number, text)),
        string.map(|text| create_leaf(Kind::String, text)),
    ));
    many0(terminated(expression, multispace0)).parse(input)
}

fn parse_call(input: Span<'_>) -> IResult<Span<'_>, Node<'_>, ()> {
    consumed(delimited(
        char('('),
        (delimited(multispace0, alpha1, multispace0), parse_expressions),
        char(')'),
    ))
    .map(|(text, (name, params)): (_, (Span<'_>, _))| Node::Call {
        name: name.into_fragment().as_bytes(),
        params,
        span: create_range(text),
    })
    .parse(input)
}

fn create_leaf(kind: Kind, text: Span<'_>) -> Node<'_> {
    Node::Leaf { kind, text: text.into_fragment().as_bytes(), span: create_range(text) }
}

fn create_range(text: Span<'_>) -> std::ops::Range<usize> {
    text.location_offset()..text.location_offset() + text.len()
}
