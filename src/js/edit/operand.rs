//! Replaces an expression, with the parens, spaces and semicolon that keep the tree around it.

use super::rename::rename_identifier;
use super::statement::{can_continue_statement, is_in_list};
use crate::js::parser::{ErrorHandling, get_precedence, run_parser};
use crate::js::{Clause, Expression, NodeId, NodeRef, Scanner, SourceType, Statement, TokenKind};
use crate::text::{TextEdit, find_line_break};

/// How tightly an expression binds, from the loosest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Sequence,
    Assignment,
    Conditional,
    Binary(u8),
    Unary,
    Update,
    /// An optional chain, or `new` without arguments, which a suffix would extend.
    OpenEnded,
    Call,
    Primary,
}

pub(super) fn replace_operand(node: NodeRef<'_>, text: &str) -> TextEdit {
    let (source, span) = (node.program.source(), node.span());
    let is_bare = matches!(node.id, NodeId::Expression(id) if !node.program[id].is_parenthesized());
    // A line comment at the end would hide the rest of the line.
    let last_end = Scanner::new(text).last().map_or(0, |last| last.span().end);
    let text = &[text, if text[last_end..].contains("//") { find_line_break(source) } else { "" }]
        .concat();
    let mut text = match is_bare && needs_parens(node, text) {
        true => format!("({text})"),
        false => text.into(),
    };
    let would_merge = |left: &str, right: &str| {
        let is_word = |character: char| character.is_alphanumeric() || "_$".contains(character);
        let pair = left.chars().next_back().zip(right.chars().next());
        pair.is_some_and(|(left, right)| {
            (is_word(left) && is_word(right))
                || (left == right && "+-/".contains(left))
                || [left, right] == ['<', '!']
        })
    };
    if would_merge(&text, &source[span.end..]) {
        text.push(' ');
    }
    let statement = node
        .iter_ancestors()
        .take_while(|parent| parent.span().start == span.start)
        .find(|parent| parent.as_statement().is_some());
    if statement.is_some_and(is_in_list)
        && can_continue_statement(&text)
        && !is_terminated(&source[..span.start])
    {
        text.insert(0, ';');
    } else if would_merge(&source[..span.start], &text) {
        text.insert(0, ' ');
    }
    rename_identifier(node, &text)
}

/// Returns whether `before` certainly ends a statement. It could end in a comment otherwise.
fn is_terminated(before: &str) -> bool {
    let before = before.trim_end();
    let mut tail = before.bytes().rev().take(200).take_while(|byte| !matches!(byte, b'\n' | b'\r'));
    before.is_empty() || (before.ends_with([';', '{']) && !tail.any(|byte| byte == b'/'))
}

fn needs_parens(node: NodeRef<'_>, text: &str) -> bool {
    // Early errors are ignored, because `text` is out of its context.
    let wrapped = format!("async function* f() {{ ({text}\n) }}");
    let program =
        run_parser::<()>(&wrapped, SourceType::Script, ErrorHandling::StopAfter(0)).program;
    let statement = program.find_node_at("async function* f() { ".len());
    let Some(new) = statement.and_then(|statement| statement.iter_children().next()) else {
        return false;
    };
    let (Some(expression), Some(parent)) = (new.as_expression(), node.find_parent()) else {
        return false;
    };
    if text.starts_with('(')
        && new.raw().len() < text.trim_end().len() - 1
        && text.trim_end().ends_with(')')
    {
        return false;
    }
    let starts_with = |words: &[&str]| {
        Scanner::new(text).next().is_some_and(|first| words.contains(&&text[first.span()]))
    };
    let outermost = [node]
        .into_iter()
        .chain(node.iter_ancestors())
        .take_while(|other| {
            other.as_expression().is_some() && other.span().start == node.span().start
        })
        .last();
    let is_misread = match outermost
        .and_then(NodeRef::find_parent)
        .map(|owner| (owner.as_statement(), owner.as_expression()))
    {
        Some((
            Some(Statement::Expression(_) | Statement::Directive(_) | Statement::ExportDefault(_)),
            _,
        )) => {
            starts_with(&["{", "function", "class", "let", "async"])
                || (matches!(expression, Expression::String(_)) && outermost == Some(node))
        }
        Some((_, Some(Expression::Arrow { body, .. }))) => {
            outermost.is_some_and(|first| first.id == body) && starts_with(&["{"])
        }
        _ => false,
    };
    let is_in_loop_head = || {
        node.iter_ancestors()
            .filter_map(NodeRef::as_statement)
            .take(2)
            .any(|owner| matches!(owner, Statement::For { .. }))
    };
    let has_in = || Scanner::new(text).any(|token| token.kind == TokenKind::In);
    is_misread
        || get_level(new) < get_required_level(node, parent, expression)
        || (has_in() && is_in_loop_head())
}

fn get_level(node: NodeRef<'_>) -> Level {
    use Expression::*;
    match node.as_expression() {
        Some(Sequence(_)) => Level::Sequence,
        Some(Assignment { .. } | Arrow { .. } | Yield { .. }) => Level::Assignment,
        Some(Conditional { .. }) => Level::Conditional,
        Some(Binary { operator, .. } | Logical { operator, .. }) => {
            Level::Binary(get_precedence(operator))
        }
        Some(Unary { .. } | Await(_)) => Level::Unary,
        Some(Update { .. }) => Level::Update,
        // `1.a` is not a member expression.
        Some(Chain(_) | Number(_)) => Level::OpenEnded,
        Some(New { callee, .. }) if node.program[callee].span().end + 1 >= node.span().end => {
            Level::OpenEnded
        }
        Some(Call { .. } | Import { .. }) => Level::Call,
        Some(Member { .. } | ComputedMember { .. } | TaggedTemplate { .. })
            if node.raw().contains('(') =>
        {
            Level::Call
        }
        _ => Level::Primary,
    }
}

/// Returns whether `node` is the callee of `new` or its first object, where a call would end it.
fn starts_constructor(node: NodeRef<'_>) -> bool {
    let is_prefix = |outer: &NodeRef<'_>| outer.span().start == node.span().start;
    let outermost = node.iter_ancestors().take_while(is_prefix).last().unwrap_or(node);
    match outermost.find_parent().and_then(NodeRef::as_expression) {
        Some(Expression::New { callee, .. }) => outermost.id == callee.into(),
        _ => false,
    }
}

fn get_required_level(node: NodeRef<'_>, parent: NodeRef<'_>, new: Expression) -> Level {
    use Expression::*;
    let is_node = |id| node.id == NodeId::Expression(id);
    match parent.as_expression() {
        Some(Binary { operator, left, .. } | Logical { operator, left, .. }) => {
            let is_power = operator.text() == Some("**");
            // `??` cannot be mixed with `||` or `&&`.
            let is_nullish = |expression| match expression {
                Logical { operator, .. } => Some(operator == TokenKind::Nullish),
                _ => None,
            };
            let kinds = parent.as_expression().and_then(is_nullish).zip(is_nullish(new));
            let is_mixed = kinds.is_some_and(|(outer, inner)| outer != inner);
            match is_node(left) {
                _ if is_mixed => Level::Unary,
                true if is_power => Level::Update,
                is_left => {
                    Level::Binary(get_precedence(operator) + u8::from(!is_left && !is_power))
                }
            }
        }
        Some(Conditional { test, .. }) if is_node(test) => Level::Binary(0),
        Some(Unary { .. } | Await(_) | Update { .. }) => Level::Unary,
        Some(_) if starts_constructor(node) => Level::Primary,
        Some(
            Call { callee: id, .. }
            | Member { object: id, .. }
            | ComputedMember { object: id, .. }
            | TaggedTemplate { tag: id, .. },
        ) if is_node(id) => Level::Call,
        Some(Class { .. }) => Level::Call,
        Some(ComputedMember { .. } | Template(_)) => Level::Sequence,
        Some(_) => Level::Assignment,
        None => match (parent.as_statement(), parent.as_clause()) {
            (Some(Statement::Declaration(_)), _) => Level::Call,
            (
                Some(
                    Statement::ExportDefault(_)
                    | Statement::ForOf { .. }
                    | Statement::ForAwaitOf { .. },
                ),
                _,
            ) => Level::Assignment,
            (Some(_), _) | (_, Some(Clause::SwitchCase { .. })) => Level::Sequence,
            _ => Level::Assignment,
        },
    }
}
