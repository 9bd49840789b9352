//! Inserts, replaces and removes statements, so that none joins its neighbor or loses its body.

use std::collections::HashSet;

use crate::js::{Clause, NodeRef, Program, Statement};
use crate::text::{TextEdit, find_indentation, find_line_break};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Action {
    InsertBefore,
    /// Empty text removes the statement.
    Replace,
    InsertAfter,
}

#[derive(Debug)]
pub(super) struct Change<'p> {
    pub(super) node: NodeRef<'p>,
    pub(super) action: Action,
    pub(super) text: String,
}

/// Returns `node` if it is a statement that stands alone. A loop's head, a declaration after
/// `export` and the braces that a function or `try` requires do not.
pub(super) fn find_statement(node: NodeRef<'_>) -> Option<NodeRef<'_>> {
    node.as_statement()?;
    let Some(parent) = node.find_parent() else { return Some(node) };
    match (parent.as_statement(), parent.as_clause()) {
        (
            Some(
                Statement::ExportDeclaration(_)
                | Statement::ExportDefault(_)
                | Statement::Declaration(_)
                | Statement::Try { .. },
            ),
            _,
        ) => None,
        (
            Some(
                Statement::For { body, .. }
                | Statement::ForIn { body, .. }
                | Statement::ForOf { body, .. }
                | Statement::ForAwaitOf { body, .. },
            ),
            _,
        ) => (node.id == body.into()).then_some(node),
        (Some(_), _) | (_, Some(Clause::SwitchCase { .. } | Clause::StaticBlock(_))) => Some(node),
        _ => None,
    }
}

pub(super) fn is_in_list(statement: NodeRef<'_>) -> bool {
    statement
        .find_parent()
        .is_none_or(|parent| matches!(parent.as_statement(), None | Some(Statement::Block(_))))
}

/// Returns whether `text` would continue a statement before it that lacks its `;`.
pub(super) fn can_continue_statement(text: &str) -> bool {
    text.starts_with(['(', '[', '`', '+', '-', '/'])
}

pub(super) fn list_edits<'p>(
    program: &'p Program<'p>,
    mut changes: Vec<Change<'p>>,
) -> Vec<TextEdit> {
    let (source, line_break) = (program.source(), find_line_break(program.source()));
    changes.sort_by_key(|change| (change.node.span().start, change.node.span().end, change.action));
    // A statement that ends with its own `;` cannot be continued, unless it is changed.
    let changed_ends: HashSet<_> = changes.iter().map(|change| change.node.span().end).collect();
    let is_terminated = |start: usize| {
        let end = source[..start].trim_end().len();
        let is_code = || {
            program
                .find_node_at(end - 1)
                .is_some_and(|node| node.span().end == end || node.span().start + 1 == end)
        };
        end == 0
            || (source[..end].ends_with([';', '{']) && !changed_ends.contains(&end) && is_code())
    };
    let mut edits = Vec::new();
    for group in changes.chunk_by(|a, b| a.node == b.node) {
        let (node, span) = (group[0].node, group[0].node.span());
        let separator = [line_break, find_indentation(source, span.start)].concat();
        let list_texts = |action| {
            group
                .iter()
                .filter(move |change| change.action == action && !change.text.is_empty())
                .map(|change| terminate_statement(&change.text, &separator))
        };
        let mut before: String =
            list_texts(Action::InsertBefore).map(|text| text + &separator).collect();
        let mut after: String =
            list_texts(Action::InsertAfter).map(|text| separator.clone() + &text).collect();
        let is_replaced = group.iter().any(|change| change.action == Action::Replace);
        let replacement: String = list_texts(Action::Replace).collect();
        if !is_replaced && can_continue_statement(after.trim_start()) && !node.raw().ends_with(';')
        {
            after.insert(0, ';');
        }
        let is_removed =
            is_replaced && replacement.is_empty() && before.is_empty() && after.is_empty();
        let next = source[span.end..].trim_start();
        let first = [
            before.as_str(),
            &replacement,
            after.trim_start(),
            if is_replaced { next } else { "" },
        ]
        .into_iter()
        .find(|text| !text.is_empty())
        .unwrap_or_default();
        if !is_in_list(node) {
            (before, after) = (format!("{{{before}"), after + "}");
        } else if (can_continue_statement(first) && !is_terminated(span.start))
            || (is_removed && first.starts_with(['"', '\'']))
        {
            // A string must not become a directive either.
            before.insert(0, ';');
        } else if is_removed {
            let start = source[..span.start].trim_end_matches([' ', '\t']).len();
            let rest = source[span.end..].trim_start_matches([' ', '\t']).strip_prefix(line_break);
            let line = rest
                .filter(|_| start == 0 || source[..start].ends_with(line_break))
                .map(|rest| start..source.len() - rest.len());
            edits.push(TextEdit::replace_span(line.unwrap_or(span), ""));
            continue;
        }
        match is_replaced {
            true => edits.push(TextEdit::replace_span(span, before + &replacement + &after)),
            false => edits.extend([
                TextEdit::insert_text(span.start, before),
                TextEdit::insert_text(span.end, after),
            ]),
        }
    }
    edits
}

/// Returns `text` with a `;` if its last statement could be continued.
fn terminate_statement(text: &str, separator: &str) -> String {
    let program = crate::js::SourceType::CommonJs.recover(text).0;
    let last = program.body().last().map(|&id| program.get_node(id));
    let ends_with_block = last.is_some_and(|last| {
        let mut suffixes =
            std::iter::successors(program.find_node_at(last.span().end - 1), |node| {
                node.find_parent()
            });
        last.raw().ends_with('}') && suffixes.all(|node| node.as_expression().is_none())
    });
    let has_comment = last.map_or(text.contains("//"), |last| last.span().end < text.len());
    let semicolon =
        if ends_with_block || last.map_or(text, NodeRef::raw).ends_with(';') { "" } else { ";" };
    [text, if has_comment { separator } else { "" }, semicolon].concat()
}
