//! Declarations, and the lookahead that tells `let`, `using` and `async` from identifiers.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::{preceded, terminated};

use super::function::Naming;
use super::statement::StatementContext;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::{BindingKind, ScopeKind};
use crate::js::error::{Cause, SyntaxError};
use crate::js::strings::ContextualKeyword;
use crate::js::{Declaration, Declarator, Expression, Statement, Token, VariableKind};

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    #[inline(always)]
    pub(super) fn is_at_declaration(self, statement_context: StatementContext) -> bool {
        match self.kind() {
            Function | Class | Var | Const => true,
            Async => self.is_at_async_function(),
            Let | Await => self.peek_variable_kind(Some(statement_context)).is_some(),
            _ => {
                self.token().word == ContextualKeyword::Using
                    && self.peek_variable_kind(Some(statement_context)).is_some()
            }
        }
    }

    pub(super) fn is_at_async_function(self) -> bool {
        self.is_at(Async)
            && matches!(
                self.peek_after(self.token()),
                Token { kind: Function, after_line_terminator: false, .. }
            )
    }

    /// Returns the kind of the variable declaration that starts here. The head of a loop has no `statement_context`.
    pub(super) fn peek_variable_kind(
        self,
        statement_context: Option<StatementContext>,
    ) -> Option<VariableKind> {
        let token = self.token();
        let is_name = |token: Token| {
            token.kind.is_identifier_name() && !matches!(token.kind, In | Instanceof)
        };
        let is_name_on_line = |token: Token| is_name(token) && !token.after_line_terminator;
        match token.kind {
            Var => Some(VariableKind::Var),
            Const => Some(VariableKind::Const),
            Let => {
                let (next, is_body) = (
                    self.peek_after(token),
                    matches!(
                        statement_context,
                        Some(
                            StatementContext::IfBody
                                | StatementContext::LabeledItem
                                | StatementContext::Body
                        )
                    ),
                );
                (next.kind == OpenBracket
                    || ((next.kind == OpenBrace || is_name(next))
                        && !(is_body && next.after_line_terminator)))
                    .then_some(VariableKind::Let)
            }
            Await if self.has_flags(GrammarFlags::AWAIT) => {
                let next = self.peek_after(token);
                (next.is_word(ContextualKeyword::Using)
                    && !next.after_line_terminator
                    && is_name_on_line(self.peek_after(next)))
                .then_some(VariableKind::AwaitUsing)
            }
            _ if token.is_word(ContextualKeyword::Using) => {
                let next = self.peek_after(token);
                let is_loop_variable = statement_context.is_none()
                    && next.kind == Of
                    && !matches!(self.peek_after(next).kind, Assign | Semicolon);
                (is_name_on_line(next) && !is_loop_variable).then_some(VariableKind::Using)
            }
            _ => None,
        }
    }

    /// ```text
    /// declaration = function | class | variables semicolon
    /// ```
    pub(super) fn parse_declaration(
        self,
        statement_context: StatementContext,
    ) -> Parsed<Self, Statement> {
        let first = self.token();
        let is_annex_b_function = || {
            first.kind == Function
                && statement_context != StatementContext::Body
                && !self.has_flags(GrammarFlags::STRICT)
                && self.peek_after(first).kind != Star
        };
        let is_allowed =
            matches!(statement_context, StatementContext::TopLevel | StatementContext::ListItem)
                || first.kind == Var
                || is_annex_b_function();
        self.report_if(!is_allowed, Cause::MisplacedDeclaration, first.span());
        let parse_function = |input: Self| input.parse_function(Naming::Declaration);
        match first.kind {
            Function if statement_context == StatementContext::IfBody => {
                Self::in_scope(ScopeKind::Block, parse_function)
                    .map(Statement::Declaration)
                    .parse(self)
            }
            Function | Async => parse_function.map(Statement::Declaration).parse(self),
            Class => self
                .parse_class(Naming::Declaration)
                .map(|(rest, class)| (rest, Statement::Declaration(class))),
            _ => {
                let kind =
                    self.peek_variable_kind(Some(statement_context)).unwrap_or(VariableKind::Var);
                terminated(
                    |input: Self| input.parse_variables(kind, Some(statement_context)),
                    Self::parse_semicolon,
                )
                .parse(self)
            }
        }
    }

    /// ```text
    /// variables = ("var" | "let" | "const" | "await"? "using") declarator ("," declarator)*
    /// ```
    pub(super) fn parse_variables(
        self,
        kind: VariableKind,
        statement_context: Option<StatementContext>,
    ) -> Parsed<Self, Statement> {
        if kind == VariableKind::AwaitUsing {
            self.consume_await();
        }
        let keyword = self.advance();
        let is_using = matches!(kind, VariableKind::Using | VariableKind::AwaitUsing);
        self.report_if(
            is_using && !self.state.scopes.borrow().allows_using(),
            Cause::MisplacedUsing,
            keyword.span(),
        );
        let (_, declarations) = self.collect_list(|| {
            loop {
                self.push_element(
                    Self::as_node(|input: Self| {
                        input.parse_declarator(kind, keyword, statement_context.is_none())
                    })
                    .parse(self)?
                    .1,
                );
                if !self.skip_token(Comma) {
                    return Ok(());
                }
            }
        })?;
        Ok((self, Statement::Declaration(Declaration::Variable { kind, declarations })))
    }

    /// ```text
    /// declarator = binding_target initializer?
    /// ```
    #[inline(always)]
    fn parse_declarator(
        self,
        kind: VariableKind,
        keyword: Token,
        is_loop_head: bool,
    ) -> Parsed<Self, Declarator> {
        let is_pattern = matches!(self.kind(), OpenBracket | OpenBrace);
        let target = |input: Self| {
            input.parse_binding_target(if kind == VariableKind::Var {
                BindingKind::Var
            } else {
                BindingKind::Lexical
            })
        };
        let (_, (id, init)) = (target, Self::parse_initializer).parse(self)?;
        let is_constant = !matches!(kind, VariableKind::Var | VariableKind::Let);
        if is_pattern && is_constant && kind != VariableKind::Const {
            self.report_if(true, Cause::InvalidBindingTarget, self.get_node(id).span());
        } else if init.is_none()
            && (is_pattern || is_constant)
            && !(is_loop_head && matches!(self.kind(), In | Of))
            && (self.is_at_semicolon() || self.is_at(Comma))
        {
            let error = SyntaxError::new(Cause::MissingInitializer, self.get_node(id).span());
            self.report_error(if kind == VariableKind::Const && !is_pattern {
                error.with_related(keyword.span())
            } else {
                error
            });
        }
        Ok((self, Declarator { id, init }))
    }

    /// ```text
    /// initializer = "=" assignment
    /// ```
    #[inline(always)]
    pub(super) fn parse_initializer(self) -> Parsed<Self, Option<crate::js::Id<Expression>>> {
        opt(preceded(Self::match_token(Assign), Self::parse_assignment)).parse(self)
    }
}
