//! Changes a source through its tree, as text edits. The main type is [`Editor`].

mod copy;
mod gap;
mod layout;
mod part;
#[cfg(feature = "serde")]
mod update;
mod value;
mod write;

use std::ops::Range;

pub(super) use part::Part;
pub use value::Value;
pub(super) use write::Written;

use super::entry_points::parse_source;
use super::{Call, Event, Expr, Program};
use crate::diagnostic::{Error, Kind, Message};
use crate::text::{apply_edits, find_overlap};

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
    EndWrap,
    InsertAfter,
    Append,
    InsertBefore,
    StartWrap,
    Replace,
    Remove,
    ReplaceText,
}

#[derive(Clone, Debug)]
struct Change<'p> {
    action: Action,
    /// The expression that is changed, or beside which a value is inserted.
    target: Option<Expr<'p>>,
    /// The bytes that are replaced. It is empty for an insertion.
    span: Range<usize>,
    /// The new text, or why the syntax cannot write it.
    written: Result<Written, String>,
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

    /// Adds `value` after the last param of `call`, on a line of its own if that param has one. In
    /// Scheme it goes before a dotted tail.
    pub fn append_param(&mut self, call: Call<'p>, value: impl Into<Value>) {
        let marker = self.program.rules.tail_marker;
        let last_head = marker.and_then(|marker| {
            let pairs = call.iter_elements().zip(call.params());
            Some(pairs.filter(|(_, next)| next.raw() == marker).last()?.0)
        });
        self.push_change(
            Action::Append,
            last_head.unwrap_or_else(|| call.find_last_element()),
            Some(value.into()),
        );
    }

    /// Adds `value` at the end of a plain `list`, which may be empty.
    #[cfg(feature = "serde")]
    fn append_element(&mut self, list: Expr<'p>, value: Value) {
        if let Some(last) = list.iter_children().last() {
            return self.push_change(Action::Append, last, Some(value));
        }
        let offset = list.span().end - 1;
        let is_first = self.changes.last().is_none_or(|last| last.span != (offset..offset));
        let separate = |written: Written| Written {
            text: [if is_first { "" } else { " " }, &written.text].concat(),
            ..written
        };
        let written = value.format_text(self.program.rules).map(separate);
        self.changes.push(Change {
            action: Action::Append,
            target: None,
            span: offset..offset,
            written,
        });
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

    /// Replaces the name of `call`. Its params can be edited too.
    pub fn rename_call(&mut self, call: Call<'p>, name: &str) {
        self.replace_expr(call.callee().unwrap_or(call.into()), Value::new_atom(name));
    }

    /// Makes `target` the param of a new call to `name`. It keeps its text, and can be edited too.
    pub fn wrap_expr(&mut self, target: impl Into<Expr<'p>>, name: &str) {
        let target = target.into();
        self.push_change(
            Action::StartWrap,
            target,
            Some(Value(vec![Part::Open, Part::Atom(name.into())])),
        );
        self.push_change(Action::EndWrap, target, Some(Value(vec![Part::Close])));
    }

    /// Replaces the bytes at `span` with source text, as it is. The result must still parse.
    pub fn replace_span(&mut self, span: Range<usize>, text: impl Into<String>) {
        let written = match self.program.source().get(span.clone()) {
            Some(_) => Ok(Written { text: text.into(), has_layout: true }),
            None => Err(format!("the span {span:?} is not a range of characters of the source")),
        };
        self.changes.push(Change { action: Action::ReplaceText, target: None, span, written });
    }

    /// Returns the edited source, after checking that it has the intended tokens and parses.
    ///
    /// # Errors
    /// If two changes overlap, a target belongs to another program or is all that a prefix applies
    /// to, or the syntax cannot write a value there.
    pub fn finish(mut self) -> Result<String, Error> {
        let program = self.program;
        self.changes.iter().try_for_each(|change| self.check_change(change))?;
        // Of two wraps of one expression, the later is the outer.
        let (mut changes, others): (Vec<_>, _) =
            self.changes.drain(..).partition(|change| change.action == Action::StartWrap);
        changes.reverse();
        changes.extend(others);
        changes.sort_by_key(|change| (change.span.start, !change.span.is_empty(), change.action));
        if let Some([first, second]) =
            find_overlap(changes.iter().map(|change| change.span.clone()))
        {
            let error =
                self.create_error(first, "overlapping edits", "this is replaced or removed");
            return Err(error.with_secondary_label(second, "this is edited too"));
        }
        let refuse_tree = |span, reason: &str| {
            self.create_error(
                span,
                &format!("the syntax cannot write the edited tree: {reason}"),
                "near this edit",
            )
        };
        let edits = gap::list_edits(program, &changes)
            .map_err(|span| refuse_tree(span, "an atom would start a comment"))?;
        let output = apply_edits(program.source(), edits.iter());
        let first_span = changes.first().map_or(0..0, |change| change.span.clone());
        match parse_source(program.rules, &output).map(|edited| count_misplaced_tails(&edited)) {
            Ok(count) if count <= count_misplaced_tails(program) => Ok(output),
            Ok(_) => {
                Err(refuse_tree(first_span, "exactly one expression must follow the `.` of a list"))
            }
            Err(error) => Err(refuse_tree(first_span, &error.problems()[0].message())),
        }
    }

    fn check_change(&self, change: &Change<'p>) -> Result<(), Error> {
        let is_alone =
            matches!(change.action, Action::Replace | Action::StartWrap | Action::EndWrap);
        let span = change.target.map_or(change.span.clone(), Expr::span);
        Err(match (change.target, &change.written) {
            (Some(target), _) if !std::ptr::eq(target.program(), self.program) => self
                .create_error(
                    0..0,
                    "the target of an edit belongs to another program",
                    "the editor is for this source",
                ),
            (Some(target), _) if !is_alone && target.find_prefix().is_some() => self.create_error(
                span,
                "a prefix applies to exactly one expression",
                "replace this, or edit its parent",
            ),
            (_, Err(reason)) => self.create_error(span, reason, "in the edit of this"),
            _ => return Ok(()),
        })
    }

    fn create_error(&self, span: Range<usize>, text: &str, label: &str) -> Error {
        let span = self.program.shared_source().clamp_span(span);
        self.program.create_error((Kind::InvalidEdit, span, Message::new(text, label)))
    }

    fn push_change(&mut self, action: Action, target: Expr<'p>, value: Option<Value>) {
        let Range { start, end } = target.span();
        let span = match action {
            Action::InsertBefore | Action::StartWrap => start..start,
            Action::InsertAfter | Action::Append | Action::EndWrap => end..end,
            Action::Replace | Action::Remove | Action::ReplaceText => start..end,
        };
        let written =
            value.map_or(Ok(Written::default()), |value| value.format_text(self.program.rules));
        self.changes.push(Change { action, target: Some(target), span, written });
    }
}

impl Change<'_> {
    fn text(&self) -> &str {
        self.written.as_ref().map_or("", |written| &written.text)
    }
}

/// Returns the number of tail markers that are not the second last element of a list.
fn count_misplaced_tails(program: &Program<'_>) -> usize {
    let Some(marker) = program.rules.tail_marker else { return 0 };
    let count_in_list = |event| {
        let Event::Enter(expr) = event else { return 0 };
        let elements = expr.as_call().map_or(expr.iter_children(), Call::iter_elements);
        let length = elements.clone().count();
        elements
            .enumerate()
            .filter(|&(index, element)| {
                element.raw() == marker && (index == 0 || index + 2 != length)
            })
            .count()
    };
    program.walk().map(count_in_list).sum()
}
