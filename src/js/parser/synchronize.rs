//! After a syntax error, skips to the next statement.

use super::cursor::Failure;
use super::statement::StatementContext;
use super::{Cursor, ErrorHandling, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::error::Cause;
use crate::js::{Id, Statement};
use crate::text::LineLayout;

impl<T: Tracer> Cursor<'_, '_, T> {
    /// Parses a statement of a list. Unless the parser is to stop, a malformed one is recorded and
    /// gives `None`.
    #[inline(always)]
    pub(super) fn parse_list_item(
        self,
        statement_context: StatementContext,
    ) -> Parsed<Self, Option<Id<Statement>>> {
        let (start, depth) = (self.start(), self.state.bracket_depth.get());
        match self.parse_statement(statement_context) {
            Ok((rest, id)) => Ok((rest, Some(id))),
            Err(failure @ nom::Err::Failure(Failure { cause: Cause::TooDeep, .. })) => Err(failure),
            Err(failure) if self.is_error_limit_reached() => Err(failure),
            Err(failure) => {
                self.record_failure(failure);
                self.skip_statement(start, depth);
                Ok((self, None))
            }
        }
    }

    fn is_error_limit_reached(self) -> bool {
        self.state.mode
            == ErrorHandling::StopAfter(self.state.syntax_errors.borrow().count_errors())
    }

    /// Skips the rest of the statement at `start`, which began at bracket depth `base_depth`. It
    /// ends at a `;` or a `}` of that depth, or at a line that is not indented under it.
    #[cold]
    fn skip_statement(self, start: u32, base_depth: u32) {
        let get_indentation =
            |offset: u32| LineLayout::measure_at(self.state.source, offset as usize).indentation;
        let (indentation, error_offset, state) = (get_indentation(start), self.start(), self.state);
        let (mut depth, mut previous) = (state.bracket_depth.get(), Name);
        let is_in_own_substitution =
            || state.substitution_depths.borrow().last().is_some_and(|&depth| depth >= base_depth);
        loop {
            if self.is_at(CloseBrace)
                && state.substitution_depths.borrow().last().is_some_and(|&other| other == depth)
                && is_in_own_substitution()
            {
                self.rescan_template();
            } else if matches!(self.kind(), Slash | SlashAssign) && !previous.can_end_operand() {
                state.token.set(state.lexer.borrow_mut().rescan_regex(self.token()));
            }
            let token = self.token();
            let is_continuation = token.kind.is_closer()
                || matches!(token.kind, OpenBrace | Else | Catch | Finally | Dot | Comma);
            let is_outdented = token.after_line_terminator
                && match get_indentation(token.span.start) {
                    other if token.span.start == error_offset => other < indentation,
                    other => other < indentation || (other == indentation && !is_continuation),
                };
            // The statement may lack an opener, so a `}` that is indented under it is its own.
            let is_enclosing_brace = token.kind == CloseBrace
                && depth == base_depth
                && base_depth > 0
                && !(token.after_line_terminator && token.span.start > error_offset);
            if token.kind == End
                || (token.span.start > start && (is_outdented || is_enclosing_brace))
            {
                break;
            }
            match token.kind {
                TemplateSpan => state.substitution_depths.borrow_mut().push(depth),
                kind if kind.closer().is_some() => depth += 1,
                kind if kind.is_closer() => depth = depth.saturating_sub(1).max(base_depth),
                _ => {}
            }
            previous = self.advance().kind;
            let is_indented = || {
                self.token().after_line_terminator && get_indentation(self.start()) > indentation
            };
            if previous == Semicolon && depth == base_depth && !self.is_at(Else) && !is_indented() {
                break;
            }
        }
        while is_in_own_substitution() {
            state.substitution_depths.borrow_mut().pop();
        }
        state.bracket_depth.set(base_depth);
    }
}
