//! Changes a JavaScript source through its tree, as text edits. The main type is [`Editor`].

mod operand;
mod rename;
mod statement;

use std::ops::Range;

use super::{Binding, NodeRef, Program};
use crate::diagnostic::{Error, Kind, Message};
use crate::text::{TextEdit, apply_edits, find_overlap};

/// A list of changes to one program. Every byte outside them stays as it is.
///
/// ```
/// let program = callex::js::parse("let a = 1; f({ a }, b * 2) // note")?;
/// let (scopes, mut editor) = (program.resolve_scopes(), program.start_edit());
/// editor.rename_binding(scopes.find_binding_at(4).unwrap(), "count");
/// editor.replace_node(program.find_node_at(20).unwrap(), "c + d");
/// assert_eq!(editor.finish()?, "let count = 1; f({ a: count }, (c + d) * 2) // note");
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Debug)]
#[must_use = "`finish` returns the edited text"]
pub struct Editor<'p> {
    program: &'p Program<'p>,
    edits: Vec<TextEdit>,
    /// Each identifier that is renamed, with its new name.
    renames: Vec<(NodeRef<'p>, String)>,
    statements: Vec<statement::Change<'p>>,
    /// The first change that was refused.
    refusal: Option<Error>,
}

impl Program<'_> {
    /// Returns an editor for this program.
    pub fn start_edit(&self) -> Editor<'_> {
        Editor {
            program: self,
            edits: Vec::new(),
            renames: Vec::new(),
            statements: Vec::new(),
            refusal: None,
        }
    }
}

impl<'p> Editor<'p> {
    /// Replaces `node` with source text. An expression gets the parens that its position needs.
    pub fn replace_node(&mut self, node: NodeRef<'p>, text: &str) {
        if node.as_statement().is_some() {
            self.change_statement(node, statement::Action::Replace, text);
        } else if self.is_own_node(node) {
            self.edits.push(operand::replace_operand(node, text));
        }
    }

    /// Inserts statements before `statement`, in a new block if that is the body of another.
    pub fn insert_before(&mut self, statement: NodeRef<'p>, text: &str) {
        self.change_statement(statement, statement::Action::InsertBefore, text);
    }

    /// Inserts statements after `statement`, in a new block if that is the body of another.
    pub fn insert_after(&mut self, statement: NodeRef<'p>, text: &str) {
        self.change_statement(statement, statement::Action::InsertAfter, text);
    }

    /// Removes `statement`, and its line if that becomes empty. A body becomes `{}`.
    pub fn remove_statement(&mut self, statement: NodeRef<'p>) {
        self.change_statement(statement, statement::Action::Replace, "");
    }

    /// Replaces the bytes at `span` with source text, as it is. The result must still parse.
    pub fn replace_span(&mut self, span: Range<usize>, text: impl Into<String>) {
        match self.program.source().get(span.clone()) {
            Some(_) => self.edits.push(TextEdit::replace_span(span, text)),
            None => self.refuse(
                0..0,
                format!("the span {span:?} is not a range of characters of the source"),
            ),
        }
    }

    /// Renames every declaration of `binding` and every reference to it, and expands shorthand.
    pub fn rename_binding(&mut self, binding: Binding<'p>, name: &str) {
        let nodes =
            || binding.iter_declarations().chain(binding.iter_references().map(|it| it.node()));
        let Some(first) = nodes().next().filter(|&first| self.is_own_node(first)) else { return };
        match rename::find_obstacle(binding, name) {
            Some(reason) => {
                self.refuse(first.span(), format!("cannot rename `{}`: {reason}", binding.name()))
            }
            None => self.renames.extend(nodes().map(|node| (node, name.into()))),
        }
    }

    /// Returns the edited source, after checking that it parses.
    ///
    /// # Errors
    /// If two changes overlap, a node belongs to another program, a new name would capture or be
    /// captured, a binding cannot be renamed, or the result has a syntax error.
    pub fn finish(mut self) -> Result<String, Error> {
        if let Some(node) = rename::find_capture(self.program, &self.renames) {
            self.refuse(
                node.span(),
                format!("the new names would bind `{}` to another variable", node.raw()),
            );
        }
        let mut edits = statement::list_edits(self.program, std::mem::take(&mut self.statements));
        edits.extend(
            self.renames
                .iter()
                .filter(|(node, name)| node.name() != Some(name))
                .map(|(node, name)| rename::rename_identifier(*node, name)),
        );
        edits.append(&mut self.edits);
        edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        if let Some([first, _]) = find_overlap(edits.iter().map(|edit| edit.span.clone())) {
            self.refuse(first, "overlapping edits".into());
        }
        self.refusal.take().map_or(Ok(()), Err)?;
        let output = apply_edits(self.program.source(), edits.iter());
        if let Err(error) = self.program.get_source_type().parse(&output) {
            let problem = &error.problems()[0];
            let count = edits.partition_point(|edit| edit.span.start <= problem.span().start);
            let span = edits.get(count.saturating_sub(1)).map_or(0..0, |edit| edit.span.clone());
            self.refuse(span, format!("the edited source is invalid: {}", problem.message()));
        }
        self.refusal.map_or(Ok(output), Err)
    }

    fn change_statement(&mut self, node: NodeRef<'p>, action: statement::Action, text: &str) {
        match self.is_own_node(node).then(|| statement::find_statement(node)) {
            Some(Some(node)) => {
                self.statements.push(statement::Change { node, action, text: text.trim().into() })
            }
            Some(None) if action == statement::Action::Replace && !text.is_empty() => {
                self.replace_span(node.span(), text)
            }
            Some(None) => self.refuse(node.span(), "expected a statement that stands alone".into()),
            None => {}
        }
    }

    fn is_own_node(&mut self, node: NodeRef<'p>) -> bool {
        let is_own = std::ptr::addr_eq(node.program, self.program);
        if !is_own {
            self.refuse(0..0, "the target of an edit belongs to another program".into());
        }
        is_own
    }

    fn refuse(&mut self, span: Range<usize>, reason: String) {
        let source = self.program.shared_source();
        let create_error = || {
            Error::from_error(source, (Kind::InvalidEdit, span, Message::from_user_text(&reason)))
        };
        self.refusal.get_or_insert_with(create_error);
    }
}
