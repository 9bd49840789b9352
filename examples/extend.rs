//! A grammar of one's own, from the public combinators: calls with `#ff00aa` color literals.

mod support;

use std::io::Write;

use callex::grammar::{Depth, Fault, call};
use callex::nom::branch::alt;
use callex::nom::character::complete::{alphanumeric1, char};
use callex::nom::combinator::{all_consuming, cut};
use callex::nom::error::context;
use callex::nom::multi::many0;
use callex::nom::sequence::{preceded, terminated};
use callex::nom::{IResult, Parser};
use callex::token::{callee, number, string, trivia};
use callex::{Error, Span};

/// Parses calls with color literals, and prints their tree.
#[derive(clap::Parser)]
#[command(name = "extend")]
struct Args {
    /// The source text
    #[arg(default_value = "(mix #ff00aa (shade #336699 20) \"sunset\")")]
    source: String,
}

#[derive(Debug)]
#[expect(dead_code, reason = "the tree is only printed")]
enum Node<'a> {
    Call(&'a str, Vec<Node<'a>>),
    Color { red: u8, green: u8, blue: u8 },
    Literal(&'a str),
}

/// `color = "#" hex hex hex hex hex hex`
fn parse_color(input: Span<'_>) -> IResult<Span<'_>, Node<'_>, Fault> {
    let digits = alphanumeric1.map_opt(|text: Span<'_>| {
        let [_, red, green, blue] = u32::from_str_radix(&text, 16).ok()?.to_be_bytes();
        (text.len() == 6).then_some(Node::Color { red, green, blue })
    });
    preceded(char('#'), cut(context("six hex digits", digits))).parse(input)
}

/// `expression = color | number | string | call`
fn parse_expression(input: Span<'_>, depth: Depth) -> IResult<Span<'_>, Node<'_>, Fault> {
    let literal = alt((number, string)).map(|text: Span<'_>| Node::Literal(text.into_fragment()));
    let call = call(depth, trivia, callee, parse_expression);
    alt((parse_color, literal, call.map(|call| Node::Call(*call.callee, call.arguments))))
        .parse(input)
}

fn main() -> std::process::ExitCode {
    let Args { source } = clap::Parser::parse();
    let body = many0(terminated(|input| parse_expression(input, Depth::TOP), trivia));
    let result = all_consuming(preceded(trivia, body)).parse(Span::new(&source));
    let result = result.map_err(|failure| {
        support::Input::from_text(&source).create_failure(Error::from_nom(&source, failure))
    });
    support::run_command(|output| result.and_then(|(_, tree)| Ok(writeln!(output, "{tree:?}")?)))
}
