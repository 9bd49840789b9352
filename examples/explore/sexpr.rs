//! The stages of an S-expression.

use std::io;

use callex::{Error, Syntax};

use crate::outline::iter_sexpr_rows;
use crate::support::Output;
use crate::trace::{recover_sexpr, tokenize_sexpr};
use crate::view::{format_node_row, format_token_rows, print_section};

/// Prints a partial tree too, and then returns the error.
pub fn print_stages(
    output: &mut Output,
    syntax: Syntax,
    source: &str,
) -> io::Result<Result<(), Error>> {
    if let Ok(tokens) = tokenize_sexpr(syntax, source) {
        print_section(
            output,
            "Tokens",
            format_token_rows(
                source,
                tokens.iter().map(|token| (token.span(), format!("{:?}", token.kind()))),
            ),
        )?;
    }
    let (program, error) = recover_sexpr(syntax, source);
    let rows = iter_sexpr_rows(&program).map(|row| format_node_row(source, row));
    print_section(output, "Tree", rows)?;
    Ok(error.map_or(Ok(()), Err))
}
