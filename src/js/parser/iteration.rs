//! Loops.

use nom::Parser;
use nom::sequence::{delimited, preceded};

use super::combinators::*;
use super::pattern::Target;
use super::statement::StatementContext;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::ScopeKind;
use crate::js::error::Cause;
use crate::js::{Declaration, Expression, ForHead, Id, Statement, Token, VariableKind};

/// What is between the parens of a `for` loop.
enum LoopHeader {
    Counting(Option<ForHead>, Option<Id<Expression>>, Option<Id<Expression>>),
    In(ForHead, Id<Expression>),
    Of(ForHead, Id<Expression>),
}

impl<T: Tracer> Cursor<'_, '_, T> {
    fn parse_loop_body(self) -> Parsed<Self, Id<Statement>> {
        let body = |input: Self| input.parse_statement(StatementContext::Body);
        in_flags(|flags| flags | GrammarFlags::BREAK | GrammarFlags::CONTINUE, body).parse(self)
    }

    /// ```text
    /// while = "while" condition statement
    /// ```
    pub(super) fn parse_while(self) -> Parsed<Self, Statement> {
        preceded(match_token(While), (Self::parse_condition, Self::parse_loop_body))
            .map(|(test, body)| Statement::While { test, body })
            .parse(self)
    }

    /// ```text
    /// do_while = "do" statement "while" condition ";"?
    /// ```
    pub(super) fn parse_do_while(self) -> Parsed<Self, Statement> {
        let body = preceded(match_token(Do), Self::parse_loop_body);
        let test =
            delimited(expect_token(While), Self::parse_condition, opt(match_token(Semicolon)));
        (body, test).map(|(body, test)| Statement::DoWhile { body, test }).parse(self)
    }

    /// ```text
    /// for = "for" "await"? "(" loop_header ")" statement
    /// ```
    pub(super) fn parse_for(self) -> Parsed<Self, Statement> {
        let (rest, (keyword, await_keyword)) =
            (match_token(For), opt(Self::parse_await_keyword)).parse(self)?;
        let is_await = await_keyword.is_some();
        let header = in_brackets(OpenParen, |input: Self| input.parse_loop_header(is_await));
        let header = validate(header, |rest, header| {
            let is_invalid = is_await && !matches!(header, LoopHeader::Of(..));
            rest.report_if(is_invalid, Cause::InvalidLoopHead, keyword.span());
        });
        let create_statement = |(header, body)| match header {
            LoopHeader::Counting(init, test, update) => Statement::For { init, test, update, body },
            LoopHeader::In(left, right) => Statement::ForIn { left, right, body },
            LoopHeader::Of(left, right) if is_await => Statement::ForAwaitOf { left, right, body },
            LoopHeader::Of(left, right) => Statement::ForOf { left, right, body },
        };
        in_scope(ScopeKind::Block, (header, Self::parse_loop_body))
            .map(create_statement)
            .parse(rest)
    }

    /// ```text
    /// loop_header = head "in" expression | head "of" assignment | head? ";" expression? ";" expression?
    /// ```
    fn parse_loop_header(self, is_await: bool) -> Parsed<Self, LoopHeader> {
        let first = self.token();
        let head = in_flags(|flags| flags - GrammarFlags::IN, Self::parse_loop_head);
        let (rest, head) = opt_if(|input| !input.is_at(Semicolon), head).parse(self)?;
        let clause = |end| {
            let expression = opt_if(move |input| !input.is_at(end), Self::parse_expression);
            preceded(expect_token(Semicolon), expression)
        };
        match head.filter(|_| matches!(rest.kind(), In | Of)) {
            Some(left) => {
                rest.check_loop_target(left, first, is_await);
                let in_clause = preceded(match_token(In), Self::parse_expression);
                let of_clause = preceded(match_token(Of), Self::parse_assignment);
                match rest.kind() {
                    In => in_clause.map(|right| LoopHeader::In(left, right)).parse(rest),
                    _ => of_clause.map(|right| LoopHeader::Of(left, right)).parse(rest),
                }
            }
            None => (clause(Semicolon), clause(CloseParen))
                .map(|(test, update)| LoopHeader::Counting(head, test, update))
                .parse(rest),
        }
    }

    /// ```text
    /// head = variables | expression
    /// ```
    fn parse_loop_head(self) -> Parsed<Self, ForHead> {
        match self.peek_variable_kind(None) {
            Some(kind) => as_node(|input: Self| input.parse_variables(kind, None))
                .map(ForHead::Declaration)
                .parse(self),
            None => Self::parse_expression.map(ForHead::Expression).parse(self),
        }
    }

    /// Checks the `head` before the current `in` or `of`, which starts with the token `first`.
    fn check_loop_target(self, head: ForHead, first: Token, is_await: bool) {
        let span = self.span_from(first.span.start);
        let is_valid = match head {
            ForHead::Declaration(id) => self.is_valid_loop_declaration(id, self.is_at(Of)),
            ForHead::Expression(id) => {
                self.convert_to_pattern(id, Target::Assignment);
                let is_async_keyword = first.kind == Async && first.span == span && !is_await;
                self.is_at(In) || !(first.kind == Let || is_async_keyword)
            }
        };
        self.report_if(!is_valid, Cause::InvalidLoopHead, span.to_range());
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
