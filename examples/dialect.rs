//! A syntax from outside the crate: Specctra's `.dsn` and `.ses` files, which autorouters exchange.

mod support;

use std::io::Write;
use std::process::ExitCode;

use callex::dialect::{Dialect, RuleError, Text};
use callex::nom::branch::alt;
use callex::nom::bytes::complete::take_while1;
use callex::nom::character::complete::char;
use callex::nom::combinator::{all_consuming, value, verify};
use callex::nom::{IResult, Parser};
use callex::{TokenKind, token};

/// Specctra has no comments and no escapes, and its tokens may touch.
struct Specctra;

impl Dialect for Specctra {
    fn is_whitespace(character: char) -> bool {
        matches!(character, ' ' | '\t' | '\r' | '\n' | '\0')
    }

    /// `literal = quote_character | string | number | atom`
    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        // `(string_quote ")` declares the delimiter, so that quote starts no string.
        let quote_character =
            verify(char('"'), |_| input.get_line_prefix(32).trim_end().ends_with("(string_quote"));
        let atom = take_while1(|character| {
            !Self::is_whitespace(character) && !matches!(character, '(' | ')' | '"')
        });
        let is_number =
            |atom: I| all_consuming(token::extended::number::<I, ()>).parse(atom).is_ok();
        alt((
            value(TokenKind::Name, quote_character),
            value(TokenKind::String, token::string),
            atom.map(|atom| if is_number(atom) { TokenKind::Number } else { TokenKind::Name }),
        ))
        .parse(input)
    }
}

fn main() -> ExitCode {
    support::run_on_file(
        "dialect",
        "Prints a Specctra file indented, or explains what is wrong with it",
        |input, output| {
            let program =
                Specctra::parse(&input.text).map_err(|error| input.create_failure(error))?;
            Ok(format!("{program:#}").lines().try_for_each(|line| {
                writeln!(output, "{}", callex::escape_for_terminal(line, usize::MAX))
            })?)
        },
    )
}
