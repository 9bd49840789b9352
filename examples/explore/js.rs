//! The stages of JavaScript: the scanner's steps, the string table and the tree.

use std::io;

use callex::Error;
use callex::js::{self, Literal, Token};

use crate::outline::{format_excerpt, format_literal, iter_js_rows};
use crate::support::Output;
use crate::support::language::{JsGoal, parse_js, tokenize_js};
use crate::view::{format_node_row, print_section, print_tokens};

pub fn print_stages(
    output: &mut Output,
    source_type: JsGoal,
    source: &str,
) -> io::Result<Result<(), Error>> {
    if let Ok(tokens) = tokenize_js(source, source_type) {
        let strings = tokens.strings();
        print_tokens(output, source, tokens.iter().map(|token| (token.span(), token.kind())))?;

        let format_token = |token: Option<&Token>| {
            token.map_or("(end)".into(), |&token| format_excerpt(tokens.raw(token)))
        };
        let steps = tokens.iter().enumerate().map(|(index, token)| {
            let literal = token.literal().map_or("", |id| format_width(&strings[id]));
            format!(
                "current {:16} next {:16} {literal}",
                format_token(Some(token)),
                format_token(tokens.get(index + 1))
            )
        });
        print_section(output, "Scanner", steps)?;

        let mut entries: Vec<_> = strings
            .iter()
            .map(|(id, literal)| (format!("{:?}", strings.class(id)), literal))
            .collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        let rows = entries
            .into_iter()
            .map(|(class, literal)| format!("{class:16} {}", format_literal(literal)));
        print_section(output, "String table", rows)?;
    }
    let (program, error) = recover_js(source, source_type);
    print_section(output, "Tree", iter_js_rows(&program).map(|row| format_node_row(source, row)))?;
    Ok(error.map_or(Ok(()), Err))
}

pub fn recover_js(source: &str, goal: JsGoal) -> (js::Program<'_>, Option<Error>) {
    match (parse_js(source, goal), goal) {
        (Ok(program), _) => (program, None),
        (Err(_), JsGoal::Only(source_type)) => source_type.recover(source),
        (Err(error), _) => (js::recover(source).0, Some(error)),
    }
}

fn format_width(literal: &Literal<'_>) -> &'static str {
    if literal.is_one_byte() { "one-byte literal" } else { "two-byte literal" }
}
