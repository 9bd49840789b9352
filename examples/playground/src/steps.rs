//! The stepper: a row for each step of the real rules, and the rule stack at one of them.

use crate::outline::{Row, format_excerpt};
use crate::trace::Step;

const MAX_STACK_LINES: usize = 40;

/// The production of each rule that is traced, in short.
#[rustfmt::skip]
const PRODUCTIONS: [(&str, &str); 15] = [
    ("expression", "call | prefixed | literal"),
    ("call", r#""(" callee expression* ")""#),
    ("prefixed", "prefix expression"),
    ("literal", "number | string | name"),
    ("callee", "name"),
    ("statement", r#"declaration | block | if | loop | … | assignment ";""#),
    ("assignment", r#"arrow | yield | conditional | operators | target "=" assignment"#),
    ("operators", "operand (binary_operator operand)*"),
    ("exponent", r#"operand ("**" exponent)?"#),
    ("unary", "unary_operator operand"),
    ("suffixes", r#"("." name | "[" assignment "]" | arguments | template)*"#),
    ("primary", r#"identifier | literal | array | object | function | class | "(" assignment ")""#),
    ("pattern", "identifier | array_pattern | object_pattern"),
    ("heritage", r#""extends" primary suffixes"#),
    ("list", r#""(" expression* ")""#),
];

pub fn create_row(step: &Step) -> Row {
    let (verb, end) = match step.outcome {
        None => ("try", step.start),
        Some((true, end)) => ("matched", end),
        Some((false, _)) => ("failed", step.start),
    };
    Row { depth: step.depth, label: format!("{verb} {}", step.rule), span: step.start..end }
}

/// Returns the rule stack at the last of `steps`, and the text that is consumed by then.
pub fn describe_step(source: &str, steps: &[Step]) -> String {
    let Some(last) = steps.last() else { return String::new() };
    let mut depth = last.depth + 1;
    let is_running = |step: &&Step| {
        let is_outer = step.depth < depth;
        depth = depth.min(step.depth);
        is_outer
    };
    let format_rule = |step: &Step| {
        let production =
            PRODUCTIONS.iter().find(|(rule, _)| *rule == step.rule).map_or("", |pair| pair.1);
        format!("  {} = {production}\n", step.rule)
    };
    let stack: String =
        steps.iter().rev().filter(is_running).take(MAX_STACK_LINES).map(format_rule).collect();
    let consumed = &source[..create_row(last).span.end];
    let tail = consumed.char_indices().nth_back(39).map_or(0, |(offset, _)| offset);
    let ellipsis = if tail > 0 { "…" } else { "" };
    format!(
        "Consumed: {ellipsis}{}\nRule stack, the innermost first:\n{stack}",
        format_excerpt(&consumed[tail..])
    )
}
