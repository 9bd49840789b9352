//! Labels are unique among those that enclose a statement, and jumps target one of them.

use crate::js::error::{Cause, SyntaxError};
use crate::js::{Identifier, Token, TokenKind};

struct Label {
    name: Identifier,
    body_start: usize,
    is_loop: bool,
}

/// The enclosing labels. The nesting limit bounds their number.
#[derive(Default)]
pub(in crate::js) struct Labels {
    stack: Vec<Label>,
    /// The number that are outside the current function.
    outer_count: usize,
}

impl Labels {
    /// Returns the value to pass to [`Self::exit_function`].
    #[inline]
    pub(in crate::js) fn enter_function(&mut self) -> usize {
        std::mem::replace(&mut self.outer_count, self.stack.len())
    }

    #[inline]
    pub(in crate::js) fn exit_function(&mut self, outer_count: usize) {
        self.outer_count = outer_count;
    }

    /// Pushes the label of the statement that starts with `first`, even if it is a duplicate.
    pub(in crate::js) fn push_label(
        &mut self,
        name: Identifier,
        first: Token,
    ) -> Result<(), SyntaxError> {
        let duplicate = self.find_label(name).map(|label| {
            SyntaxError::new(Cause::DuplicateLabel, name.span()).with_related(label.name.span())
        });
        let (body_start, is_loop) = (
            first.span().start,
            matches!(first.kind, TokenKind::For | TokenKind::While | TokenKind::Do),
        );
        // In `a: b: while`, both label the loop.
        for label in
            self.stack.iter_mut().rev().take_while(|label| label.body_start == name.span().start)
        {
            (label.body_start, label.is_loop) = (body_start, is_loop);
        }
        self.stack.push(Label { name, body_start, is_loop });
        duplicate.map_or(Ok(()), Err)
    }

    pub(in crate::js) fn pop_label(&mut self) {
        self.stack.pop();
    }

    pub(in crate::js) fn check_jump(
        &self,
        name: Identifier,
        is_break: bool,
    ) -> Result<(), SyntaxError> {
        match self.find_label(name) {
            Some(label) if is_break || label.is_loop => Ok(()),
            Some(_) => Err(SyntaxError::new(Cause::ContinueOutsideLoop, name.span())),
            None => Err(SyntaxError::new(Cause::UndefinedLabel, name.span())),
        }
    }

    fn find_label(&self, name: Identifier) -> Option<&Label> {
        self.stack[self.outer_count..].iter().rfind(|label| label.name.value == name.value)
    }
}
