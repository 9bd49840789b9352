//! The stages of an S-expression.

use std::io;

use callex::{Error, Syntax};

use crate::outline::iter_sexpr_rows;
use crate::support::Output;
use crate::trace::{recover_sexpr, tokenize_sexpr};
use crate::view::{format_node_row, print_section, print_tokens};

/// Prints a partial tree too, and then returns the error.
pub fn print_stages(
    output: &mut Output,
    syntax: Syntax,
    source: &str,
) -> io::Result<Result<(), Error>> {
    if let Ok(tokens) = tokenize_sexpr(syntax, source) {
        print_tokens(output, source, tokens.iter().map(|token| (token.span(), token.kind())))?;
    }
    let (program, error) = recover_sexpr(syntax, source);
    let rows = iter_sexpr_rows(&program).map(|row| format_node_row(source, row));
    print_section(output, "Tree", rows)?;
    Ok(error.map_or(Ok(()), Err))
}
