//! The stages of an S-expression.

use std::io;

use callex::{Error, Event, Expr, Syntax};

use crate::support::Output;
use crate::view::{format_excerpt, format_node_row, format_token_rows, print_section};

/// Prints a partial tree too, and then returns the error.
pub fn print_stages(
    output: &mut Output,
    syntax: Syntax,
    source: &str,
) -> io::Result<Result<(), Error>> {
    if let Ok(tokens) = syntax.tokenize(source) {
        print_section(
            output,
            "Tokens",
            format_token_rows(
                source,
                tokens.iter().map(|token| (token.span(), format!("{:?}", token.kind()))),
            ),
        )?;
    }
    let ((program, error), mut depth) = (syntax.recover(source), 0);
    let rows = program.walk().filter_map(|event| {
        let Event::Enter(expr) = event else {
            depth -= 1;
            return None;
        };
        let label = match expr {
            Expr::Call(call) => format!("Call {}", format_excerpt(call.name())),
            Expr::List(_) => "List".into(),
            Expr::Prefixed(_) => "Prefixed".into(),
            Expr::Number(_) => "Number".into(),
            Expr::String(_) => "String".into(),
            Expr::Bytes(_) => "Bytes".into(),
            _ => "Identifier".into(),
        };
        depth += 1;
        Some(format_node_row(source, depth - 1, &label, expr.span()))
    });
    print_section(output, "Tree", rows)?;
    Ok(error.map_or(Ok(()), Err))
}
