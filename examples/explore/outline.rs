//! A tree as rows, with field names, operators and decoded values. The playground shows them too.

use std::ops::Range;

use callex::js::{self, Expression, NodeRef};
use callex::{Event, Expr, Program, escape_for_terminal};

const MAX_VALUE_CHARS: usize = 40;

pub struct Row {
    pub depth: usize,
    pub label: String,
    pub span: Range<usize>,
}

pub fn format_excerpt(text: &str) -> String {
    escape_for_terminal(text, MAX_VALUE_CHARS)
}

pub fn iter_sexpr_rows<'p>(program: &'p Program<'p>) -> impl Iterator<Item = Row> {
    let mut depth = 0;
    program.walk().filter_map(move |event| {
        let Event::Enter(expr) = event else {
            depth -= 1;
            return None;
        };
        let text = format_excerpt(&expr.text().unwrap_or_default());
        let label = match expr {
            Expr::Call(call) => format!("Call {}", format_excerpt(call.name())),
            Expr::List(_) => "List".into(),
            Expr::Prefixed(prefixed) => format!("Prefixed {}", prefixed.prefix()),
            Expr::Number(number) => number
                .to::<f64>()
                .ok()
                .filter(|value| value.to_string() != text)
                .map_or(format!("Number {text}"), |value| format!("Number {text} = {value}")),
            Expr::String(_) => format!("String \"{text}\""),
            Expr::Bytes(_) => "Bytes".into(),
            _ => format!("Identifier {text}"),
        };
        depth += 1;
        Some(Row { depth: depth - 1, label, span: expr.span() })
    })
}

pub fn iter_js_rows<'p>(program: &'p js::Program<'p>) -> impl Iterator<Item = Row> {
    let mut pending: Vec<_> =
        program.body().iter().rev().map(|&id| (0, "body", program.get_node(id))).collect();
    std::iter::from_fn(move || {
        let (depth, field, node) = pending.pop()?;
        let start = pending.len();
        node.list_named_children(|field, child| pending.push((depth + 1, field, child)));
        pending[start..].reverse();
        let details = node
            .list_attributes()
            .into_iter()
            .map(String::from)
            .chain(format_js_value(program, node));
        let label = details.fold(format!("{field}: {}", node.get_type_name()), |label, detail| {
            label + " " + &detail
        });
        Some(Row { depth, label, span: node.span() })
    })
}

fn format_js_value(program: &js::Program<'_>, node: NodeRef<'_>) -> Option<String> {
    match node.as_expression() {
        Some(Expression::String(id) | Expression::TemplateElement { cooked: Some(id), .. }) => {
            Some(format_literal(&program.strings()[id]))
        }
        Some(Expression::Number(value)) => Some(value.to_string()),
        Some(
            Expression::Boolean(_) | Expression::Null | Expression::BigInt | Expression::Regex,
        ) => Some(format_excerpt(node.raw())),
        _ => node.name().map(format_excerpt),
    }
}

pub fn format_literal(literal: &js::Literal<'_>) -> String {
    literal
        .as_str()
        .map_or("(lone surrogate)".into(), |text| format!("\"{}\"", format_excerpt(text)))
}
