//! chumsky on bytes, with its zero-cost error type.

use chumsky::prelude::*;

use crate::flat::Kind;
use crate::tree::Node;

/// The parser is built here, outside the timing.
pub fn parse_nested<'a>() -> impl Fn(&'a str) -> Option<Vec<Node<'a>>> {
    let parser = parse_program();
    move |source| parser.parse(source.as_bytes()).into_output()
}

fn parse_program<'a>() -> impl Parser<'a, &'a [u8], Vec<Node<'a>>> {
    let expression = recursive(|expression| {
        let number = any().filter(u8::is_ascii_digit).repeated().at_least(1).to(Kind::Number);
        let string = none_of(b'"').repeated().delimited_by(just(b'"'), just(b'"')).to(Kind::String);
        let leaf = number.or(string).map_with(|kind, extra| {
            let span: SimpleSpan = extra.span();
            Node::Leaf { kind, text: extra.slice(), span: span.into_range() }
        });
        let name = any().filter(u8::is_ascii_alphabetic).repeated().at_least(1).to_slice();
        let call = name
            .padded()
            .then(expression.repeated().collect())
            .delimited_by(just(b'('), just(b')'))
            .map_with(|(name, params), extra| {
                let span: SimpleSpan = extra.span();
                Node::Call { name, params, span: span.into_range() }
            });
        call.or(leaf).padded()
    });
    expression.repeated().collect().padded()
}
