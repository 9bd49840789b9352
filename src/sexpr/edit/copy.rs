//! [`CopiedText`]: the source of an expression, which can be indented again.

use std::any::TypeId;

use crate::sexpr::Expr;
use crate::sexpr::rules::Rules;
use crate::text::find_indentation;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct CopiedText {
    pub(super) dialect: TypeId,
    /// Its lines end in LF, and are indented relative to the first.
    pub(super) text: String,
    /// The number of parts that it stands for.
    pub(super) part_count: usize,
}

impl CopiedText {
    pub(super) fn new(expr: Expr<'_>, part_count: usize) -> Self {
        let (source, rules) = (expr.program().source(), expr.program().rules);
        let indentation = find_indentation(source, expr.span().start);
        let text = map_lines(rules, expr.raw(), "\n", |blanks| {
            blanks.strip_prefix(indentation).unwrap_or_default().into()
        });
        Self { dialect: (rules.get_id)(), text, part_count }
    }
}

/// Replaces each line break of the expression `text` outside a token, and the blanks after it.
pub(super) fn map_lines(
    rules: &Rules,
    text: &str,
    line_break: &str,
    map_blanks: impl Fn(&str) -> String,
) -> String {
    if !text.contains(['\n', '\r']) {
        return text.into();
    }
    let (mut output, mut offset) = (String::new(), 0);
    for token in rules.iter_raw_tokens(text, 0) {
        let gap = text[offset..token.span().start].replace("\r\n", "\n");
        let mut lines = gap.split(['\n', '\r']).peekable();
        output.extend(lines.next());
        while let Some(line) = lines.next() {
            let content = line.trim_start_matches([' ', '\t']);
            output += line_break;
            if !content.is_empty() || lines.peek().is_none() {
                output.extend([&map_blanks(&line[..line.len() - content.len()]), content]);
            }
        }
        output += &text[token.span()];
        offset = token.span().end;
    }
    output
}
