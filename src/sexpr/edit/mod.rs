//! Changes a source through its tree, as text edits. The main type is [`Editor`].

mod layout;
mod value;

use std::ops::Range;

use layout::Layout;
#[cfg(feature = "serde")]
pub(super) use value::Part;
pub use value::Value;

use super::tree::NodeCounts;
use super::{Call, Expr, Program};
use crate::diagnostic::{Error, Kind, Message};
use crate::text::apply_edits;

/// A list of changes to one program. Every byte outside them stays as it is.
///
/// ```
/// use callex::{Syntax, Value};
///
/// let program = Syntax::KiCad.parse("(part\n  # in mm\n  (size 1.50 2)\n  (old)\n)")?;
/// let part = program.require_child("part")?;
/// let mut editor = program.start_edit();
/// editor.replace_expr(part.require_child("size")?.param(1).unwrap(), 63.5);
/// editor.remove_expr(part.require_child("old")?);
/// editor.append_param(part, Value::new_call("descr", ["2\" bolt"]));
/// assert_eq!(editor.finish()?, "(part\n  # in mm\n  (size 1.50 63.5)\n  (descr \"2\\\" bolt\")\n)");
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use = "`finish` returns the edited text"]
pub struct Editor<'p> {
    program: &'p Program<'p>,
    changes: Vec<Change<'p>>,
}

/// The order is that of changes at one offset.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Action {
    InsertAfter,
    Append,
    InsertBefore,
    Replace,
    Remove,
}

#[derive(Clone, Debug)]
struct Change<'p> {
    action: Action,
    /// The expression that is changed, or beside which a value is inserted.
    target: Expr<'p>,
    /// The bytes that are replaced. It is empty for an insertion.
    span: Range<usize>,
    value: Option<Value>,
}

impl Program<'_> {
    /// Returns an editor for this program.
    pub fn start_edit(&self) -> Editor<'_> {
        Editor { program: self, changes: Vec::new() }
    }
}

impl<'p> Editor<'p> {
    /// Replaces `target` with `value`.
    pub fn replace_expr(&mut self, target: impl Into<Expr<'p>>, value: impl Into<Value>) {
        self.push_change(Action::Replace, target.into(), Some(value.into()));
    }

    /// Adds `value` after the last param of `call`, on a line of its own if that param has one.
    pub fn append_param(&mut self, call: Call<'p>, value: impl Into<Value>) {
        self.push_change(Action::Append, call.find_last_element(), Some(value.into()));
    }

    /// Inserts `value` before `target`, on a line of its own if `target` has one.
    pub fn insert_before(&mut self, target: impl Into<Expr<'p>>, value: impl Into<Value>) {
        self.push_change(Action::InsertBefore, target.into(), Some(value.into()));
    }

    /// Inserts `value` after `target`, on a line of its own if `target` has one.
    pub fn insert_after(&mut self, target: impl Into<Expr<'p>>, value: impl Into<Value>) {
        self.push_change(Action::InsertAfter, target.into(), Some(value.into()));
    }

    /// Removes `target`, and its line if that becomes empty.
    pub fn remove_expr(&mut self, target: impl Into<Expr<'p>>) {
        self.push_change(Action::Remove, target.into(), None);
    }

    /// Returns the edited source, after checking that it parses with every expression in place.
    ///
    /// # Errors
    /// If two changes overlap, a target belongs to another program or is all that a prefix applies
    /// to, or the syntax cannot write a value there.
    pub fn finish(mut self) -> Result<String, Error> {
        let program = self.program;
        let create_error = |span, text: &str, label| {
            program.create_error((Kind::InvalidEdit, span, Message::new(text, label)))
        };
        if self.changes.iter().any(|change| !std::ptr::eq(change.target.program(), program)) {
            return Err(create_error(
                0..0,
                "the target of an edit belongs to another program",
                "the editor is for this source",
            ));
        }
        self.changes.sort_by_key(|change| (change.span.start, change.action));
        if let Some(pair) =
            self.changes.windows(2).find(|pair| pair[0].span.end > pair[1].span.start)
        {
            return Err(create_error(
                pair[0].span.clone(),
                "overlapping edits",
                "this is replaced or removed",
            )
            .with_secondary_label(pair[1].span.clone(), "this is edited too"));
        }

        let (mut layout, mut expected_counts) =
            (Layout::new(program), NodeCounts::from_exprs(program.body()));
        for change in &self.changes {
            if change.action != Action::Replace && change.target.find_prefix().is_some() {
                return Err(create_error(
                    change.target.span(),
                    "a prefix applies to exactly one expression",
                    "replace this, or edit its parent",
                ));
            }
            let text =
                change.value.as_ref().map(|value| value.format_text(program.rules)).transpose();
            let text = text.map_err(|reason| {
                create_error(change.target.span(), &reason, "in the edit of this")
            })?;
            if !change.span.is_empty() {
                expected_counts.subtract_expr(change.target);
            }
            change.value.iter().for_each(|value| value.count_nodes(&mut expected_counts));
            layout.add_change(change, text.unwrap_or_default());
        }

        let output = apply_edits(program.source(), layout.into_edits().iter());
        let reason = match super::entry_points::parse_source(program.rules, &output) {
            Ok(edited) if NodeCounts::from_exprs(edited.body()) == expected_counts => None,
            Ok(_) => Some("an atom would start a comment or join another token".into()),
            Err(error) => Some(error.problems()[0].message()),
        };
        let span = self.changes.first().map_or(0..0, |change| change.target.span());
        reason.map_or(Ok(output), |reason| {
            Err(create_error(
                span,
                &format!("the syntax cannot write the edited tree: {reason}"),
                "the first edit",
            ))
        })
    }

    fn push_change(&mut self, action: Action, target: Expr<'p>, value: Option<Value>) {
        let Range { start, end } = target.span();
        let span = match action {
            Action::InsertBefore => start..start,
            Action::InsertAfter | Action::Append => end..end,
            Action::Replace | Action::Remove => start..end,
        };
        self.changes.push(Change { action, target, span, value });
    }
}
