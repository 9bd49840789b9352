//! The message for a child that a lookup or the decoder does not find.

use crate::diagnostic::{Error, Kind, Message, find_near_name, quote_text};
use crate::sexpr::{Call, Expr, Program};

/// Creates the error for a `parent`, or a top level, that has no call to `name`.
#[cold]
pub(in crate::sexpr) fn create_missing_child_error(
    program: &Program<'_>,
    parent: Option<Call<'_>>,
    name: &str,
) -> Error {
    let message = describe_missing_child(name, parent.map_or(program.body(), Call::params));
    let message =
        message.append_text(&parent.map_or(" at the top level".into(), |parent| {
            format!(" in {}", quote_text(parent.name()))
        }));
    program.create_error((Kind::MissingField, parent.map_or(0..0, Call::name_span), message))
}

/// Says that no call to `name` exists, and labels any among `siblings` that has a near name.
pub(in crate::sexpr) fn describe_missing_child<'p>(
    name: &str,
    siblings: impl Iterator<Item = Expr<'p>>,
) -> Message {
    let message = Message::new(format!("missing child {}", quote_text(name)), "missing child");
    match find_near_name(
        name,
        siblings.filter_map(Expr::as_call).map(|child| (child.name(), child.name_span())),
    ) {
        Some(span) => message
            .with_secondary_label(span, "similar name")
            .with_hint(format!("did you mean {}?", quote_text(name))),
        None => message.with_hint(format!("add {}", quote_text(&format!("({name} …)")))),
    }
}
