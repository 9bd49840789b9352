//! The three kinds of `for` loop.

use nom::Parser;
use nom::combinator::cond;
use nom::sequence::preceded;

use super::pattern::Target;
use super::statement::StatementContext;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::ScopeKind;
use crate::js::error::Cause;
use crate::js::{Declaration, Expression, ForHead, Id, Statement, VariableKind};

/// What is between the parens of a `for` loop.
enum LoopHeader {
    Counting(Option<ForHead>, Option<Id<Expression>>, Option<Id<Expression>>),
    In(ForHead, Id<Expression>),
    Of(ForHead, Id<Expression>),
}

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    pub(super) fn parse_loop_body(self) -> Parsed<Self, Id<Statement>> {
        Self::in_flags(
            GrammarFlags::BREAK | GrammarFlags::CONTINUE,
            GrammarFlags::NONE,
            |input: Self| input.parse_statement(StatementContext::Body),
        )
        .parse(self)
    }

    /// ```text
    /// for = "for" "await"? "(" loop_header ")" statement
    /// ```
    pub(super) fn parse_for(self) -> Parsed<Self, Statement> {
        let keyword = self.advance();
        let is_await = self.is_at(Await) && {
            self.consume_await();
            true
        };
        let header = Self::in_brackets(OpenParen, |input: Self| input.parse_loop_header(is_await));
        let (_, (header, body)) =
            Self::in_scope(ScopeKind::Block, (header, Self::parse_loop_body)).parse(self)?;
        self.report_if(
            is_await && !matches!(header, LoopHeader::Of(..)),
            Cause::InvalidLoopHead,
            keyword.span(),
        );
        Ok((
            self,
            match header {
                LoopHeader::Counting(init, test, update) => {
                    Statement::For { init, test, update, body }
                }
                LoopHeader::In(left, right) => Statement::ForIn { left, right, body },
                LoopHeader::Of(left, right) if is_await => {
                    Statement::ForAwaitOf { left, right, body }
                }
                LoopHeader::Of(left, right) => Statement::ForOf { left, right, body },
            },
        ))
    }

    /// ```text
    /// loop_header = head? ";" expression? ";" expression? | head "in" expression | head "of" assignment
    /// head        = variables | expression
    /// ```
    fn parse_loop_header(self, is_await: bool) -> Parsed<Self, LoopHeader> {
        let (first, without_in) = (self.token(), self.with_flags(self.flags() - GrammarFlags::IN));
        let head = match self.peek_variable_kind(None) {
            _ if self.is_at(Semicolon) => None,
            Some(kind) => Some(
                Self::as_node(|input: Self| input.parse_variables(kind, None))
                    .map(ForHead::Declaration)
                    .parse(without_in)?
                    .1,
            ),
            None => Some(ForHead::Expression(without_in.parse_expression()?.1)),
        };
        let Some(head) = head.filter(|_| matches!(self.kind(), In | Of)) else {
            let expression_before = |end| {
                move |input: Self| cond(!input.is_at(end), Self::parse_expression).parse(input)
            };
            let clauses = (
                preceded(Self::expect_token(Semicolon), expression_before(Semicolon)),
                preceded(Self::expect_token(Semicolon), expression_before(CloseParen)),
            );
            return clauses
                .map(|(test, update)| LoopHeader::Counting(head, test, update))
                .parse(self);
        };
        let (span, is_of) = (self.span_from(first.span.start), self.is_at(Of));
        let is_valid = match head {
            ForHead::Declaration(id) => self.is_valid_loop_declaration(id, is_of),
            ForHead::Expression(id) => {
                self.convert_to_pattern(id, Target::Assignment);
                !is_of
                    || !(first.kind == Let
                        || (first.kind == Async && first.span == span && !is_await))
            }
        };
        self.report_if(!is_valid, Cause::InvalidLoopHead, span.to_range());
        self.advance();
        if is_of {
            Self::parse_assignment.map(|right| LoopHeader::Of(head, right)).parse(self)
        } else {
            Self::parse_expression.map(|right| LoopHeader::In(head, right)).parse(self)
        }
    }

    fn is_valid_loop_declaration(self, id: Id<Statement>, is_of: bool) -> bool {
        let Statement::Declaration(Declaration::Variable { kind, declarations }) =
            self.get_node(id).value
        else {
            return false;
        };
        let mut declarators = self.iter_list(declarations).map(|id| self.get_node(id).value);
        let (Some(declarator), None) = (declarators.next(), declarators.next()) else {
            return false;
        };
        // Annex B allows `for (var a = 1 in b)`.
        let allows_initializer = !is_of
            && kind == VariableKind::Var
            && !self.has_flags(GrammarFlags::STRICT)
            && matches!(self.get_node(declarator.id).value, Expression::Identifier(_));
        (declarator.init.is_none() || allows_initializer)
            && (is_of || !matches!(kind, VariableKind::Using | VariableKind::AwaitUsing))
    }
}
