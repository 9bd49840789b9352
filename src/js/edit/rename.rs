//! Renames identifiers, and finds what would change the meaning of the program.

use crate::js::{
    Binding, BindingKind, Clause, Expression, NodeId, NodeRef, Program, PropertyKind, Scanner,
    Scopes,
};
use crate::text::TextEdit;

/// Returns why `binding` cannot have `name`, whatever the other names are.
pub(super) fn find_obstacle(binding: Binding<'_>, name: &str) -> Option<&'static str> {
    let is_name = Scanner::new(name)
        .next()
        .is_some_and(|token| token.kind.is_identifier_name() && token.span() == (0..name.len()));
    let is_literal = matches!(name, "this" | "super" | "null" | "true" | "false");
    match binding.kind() {
        _ if !is_name || is_literal || name.contains('\\') => {
            Some("the new name is not an identifier")
        }
        _ if matches!(name, "eval" | "arguments") => Some("the new name has a special meaning"),
        kind if kind == BindingKind::Arguments || binding.name() == "arguments" => {
            Some("its name has a special meaning")
        }
        _ if binding.scope().is_dynamic() => Some("`with` or a direct `eval` can see it"),
        _ => (binding.is_exported() && !is_default_export(binding))
            .then_some("its declaration exports its name"),
    }
}

fn is_default_export(binding: Binding<'_>) -> bool {
    let outermost =
        binding.iter_declarations().next().and_then(|name| name.iter_ancestors().last());
    matches!(
        outermost.and_then(NodeRef::as_statement),
        Some(crate::js::Statement::ExportDefault(_))
    )
}

/// Returns an identifier whose binding would change. All the new names apply at once.
pub(super) fn find_capture<'p>(
    program: &'p Program<'p>,
    renames: &[(NodeRef<'p>, String)],
) -> Option<NodeRef<'p>> {
    renames.first()?;
    let new_names = renames.iter().filter_map(|(node, name)| match node.id {
        NodeId::Expression(id) => Some((id, name.as_str())),
        _ => None,
    });
    let renamed = Scopes::with_new_names(program, &new_names.collect());
    program.resolve_scopes().find_difference(&renamed).map(|id| program.get_node(id))
}

/// Replaces `node` with `text`, and keeps the name that shorthand gives a property or a specifier.
pub(super) fn rename_identifier(node: NodeRef<'_>, text: &str) -> TextEdit {
    let (program, span, old) = (node.program, node.span(), node.raw());
    let is_default = |parent: &NodeRef<'_>| match parent.as_expression() {
        Some(Expression::AssignmentPattern { left, .. }) => program[left].span() == span,
        _ => false,
    };
    let parent = node.iter_ancestors().find(|parent| !is_default(parent));
    let replacement =
        match parent.map_or((None, None), |parent| (parent.as_expression(), parent.as_clause())) {
            (Some(Expression::Property { kind: PropertyKind::Shorthand, key, .. }), _)
                if program[key].span() == span =>
            {
                // Only `__proto__: value` sets the prototype.
                if node.name() == Some("__proto__") {
                    format!("[\"__proto__\"]: {text}")
                } else {
                    format!("{old}: {text}")
                }
            }
            (_, Some(Clause::ImportSpecifier { imported, local }))
                if program[imported].span() == program[local].span() =>
            {
                format!("{old} as {text}")
            }
            (_, Some(Clause::ExportSpecifier { exported, local }))
                if program[exported].span() == program[local].span() =>
            {
                format!("{text} as {old}")
            }
            _ => text.into(),
        };
    TextEdit::replace_span(span, replacement)
}
