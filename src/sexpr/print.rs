//! Prints a tree as source text, which parses back to an equal tree in the same syntax.

use std::borrow::Cow;
use std::fmt::{Display, Formatter, Result, Write};

use super::{Call, Expr, Prefixed, Program};

pub(super) const MAX_WIDTH: usize = 80;
const INDENT_WIDTH: usize = 2;

impl Display for Program<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        for (index, expr) in self.body().enumerate() {
            match (index, can_start_line(expr)) {
                (0, true) => {}
                (_, true) if f.alternate() => f.write_char('\n')?,
                _ => f.write_char(' ')?,
            }
            expr.fmt(f)?;
        }
        Ok(())
    }
}

impl Display for Call<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        Expr::Call(*self).fmt(f)
    }
}

impl Display for Expr<'_> {
    fn fmt(&self, f: &mut Formatter<'_>) -> Result {
        match f.alternate() {
            true => write_indented(f, *self, Spacing::Any, 0, 0),
            false => write_single_line(f, *self),
        }
    }
}

/// What is known of the whitespace in a source.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Spacing {
    Any,
    /// It is as `write_single_line` would print it, so that it can be copied and measured.
    Canonical,
}

/// Is `{expr:#}` for a source that `Value` has written on one line.
pub(super) fn indent_written(expr: Expr<'_>) -> String {
    let mut output = String::with_capacity(expr.raw().len() * 5 / 4);
    let _ = write_indented(&mut output, expr, Spacing::Canonical, 0, 0);
    output
}

fn write_single_line(output: &mut impl Write, expr: Expr<'_>) -> Result {
    match expr {
        Expr::Call(_) | Expr::List(_) => {
            let name = expr.as_call().map(Call::name);
            output.write_char('(')?;
            output.write_str(name.unwrap_or_default())?;
            for (index, child) in expr.iter_children().enumerate() {
                if index > 0 || name.is_some() {
                    output.write_char(' ')?;
                }
                write_single_line(output, child)?;
            }
            output.write_char(')')
        }
        Expr::Prefixed(prefixed) => {
            write_prefix(output, prefixed)?;
            write_single_line(output, prefixed.argument())
        }
        Expr::String(_) | Expr::Bytes(_) => output.write_str(&escape_line_breaks(expr)),
        Expr::Number(_) | Expr::Identifier(_) => output.write_str(expr.raw()),
    }
}

/// Writes `expr` at column `indent`, leaving room for the `trailing_paren_count` parens after it.
///
/// A list that does not fit gives each list among its children a line of its own. The other
/// children fill the lines between.
fn write_indented(
    output: &mut impl Write,
    expr: Expr<'_>,
    spacing: Spacing,
    indent: usize,
    trailing_paren_count: usize,
) -> Result {
    let name = match expr {
        _ if expr.iter_children().next().is_none()
            || measure_end_column(expr, spacing, indent + trailing_paren_count).is_some() =>
        {
            return match spacing {
                Spacing::Any => write_single_line(output, expr),
                Spacing::Canonical => output.write_str(expr.raw()),
            };
        }
        Expr::Prefixed(prefixed) => {
            write_prefix(output, prefixed)?;
            return write_indented(
                output,
                prefixed.argument(),
                spacing,
                indent,
                trailing_paren_count,
            );
        }
        _ => expr.as_call().map_or("", Call::name),
    };
    output.write_char('(')?;
    output.write_str(name)?;
    let inner_indent = indent + INDENT_WIDTH;
    let mut column = Some(indent + 1 + name.chars().count());
    let mut children = expr.iter_children().peekable();
    while let Some(child) = children.next() {
        let paren_count = if children.peek().is_some() { 0 } else { trailing_paren_count + 1 };
        let is_leaf = !matches!(child, Expr::Call(_) | Expr::List(_));
        let fill_from = |start| {
            is_leaf.then(|| measure_end_column(child, spacing, start + paren_count)).flatten()
        };
        column = column.and_then(|column| fill_from(column + 1));
        if column.is_some() || !can_start_line(child) {
            output.write_char(' ')?;
        } else {
            output.write_char('\n')?;
            (0..inner_indent / INDENT_WIDTH).try_for_each(|_| output.write_str("  "))?;
            column = fill_from(inner_indent);
        }
        write_indented(output, child, spacing, inner_indent, paren_count)?;
    }
    output.write_char(')')
}

/// Returns whether `expr` keeps its meaning at the start of a line. KiCad's `#PWR01` does not.
fn can_start_line(expr: Expr<'_>) -> bool {
    !matches!(expr, Expr::Identifier(_)) || expr.program().rules.can_start_line(expr.raw())
}

fn write_prefix(output: &mut impl Write, prefixed: Prefixed<'_>) -> Result {
    let (prefix, argument) = (prefixed.prefix(), prefixed.argument());
    write!(
        output,
        "{prefix}{}",
        argument.program().rules.get_prefix_separator(prefix, argument.raw())
    )
}

/// Returns a string as it is written, or with its line breaks escaped if the syntax has escapes.
fn escape_line_breaks(string: Expr<'_>) -> Cow<'_, str> {
    let (raw, rules) = (string.raw(), string.program().rules);
    let encoded = memchr::memchr2(b'\n', b'\r', raw.as_bytes())
        .and_then(|_| rules.encode_string(&rules.decode_bytes(raw)));
    encoded.map_or(raw.into(), Cow::Owned)
}

/// Returns the column after `expr` if it fits on one line from `start`. It stops at the margin, so
/// it does not read a large call to its end.
fn measure_end_column(expr: Expr<'_>, spacing: Spacing, start: usize) -> Option<usize> {
    struct ColumnCounter(usize);

    impl Write for ColumnCounter {
        fn write_str(&mut self, text: &str) -> Result {
            // A character has at most four bytes.
            self.0 += if text.len() > 4 * MAX_WIDTH { text.len() } else { text.chars().count() };
            if self.0 <= MAX_WIDTH { Ok(()) } else { Err(std::fmt::Error) }
        }
    }

    let mut counter = ColumnCounter(start);
    let result = match spacing {
        Spacing::Any => write_single_line(&mut counter, expr),
        Spacing::Canonical => counter.write_str(expr.raw()),
    };
    result.ok().map(|()| counter.0)
}
