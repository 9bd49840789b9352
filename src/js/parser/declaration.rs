//! Declarations, and the lookahead that tells `let`, `using` and `async` from identifiers.

use nom::Parser;
use nom::sequence::{preceded, terminated};

use super::combinators::*;
use super::function::Naming;
use super::statement::StatementContext::{self, *};
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::input::{ParseInline, inline_rule};
use crate::js::TokenKind::*;
use crate::js::early_errors::{BindingKind, ScopeKind};
use crate::js::error::{Cause, SyntaxError};
use crate::js::strings::ContextualKeyword;
use crate::js::{Declaration, Declarator, Expression, Id, Statement, Token, VariableKind};

impl<T: Tracer> Cursor<'_, '_, T> {
    #[inline(always)]
    pub(super) fn is_at_declaration(self, context: StatementContext) -> bool {
        match self.kind() {
            Function | Class | Var | Const => true,
            Async => self.is_at_async_function(),
            Let | Await => self.peek_variable_kind(Some(context)).is_some(),
            _ => {
                self.token().word == ContextualKeyword::Using
                    && self.peek_variable_kind(Some(context)).is_some()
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

    /// Returns the kind of the variable declaration that starts here. The head of a loop has no
    /// `context`.
    pub(super) fn peek_variable_kind(
        self,
        context: Option<StatementContext>,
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
                let next = self.peek_after(token);
                let is_body = !matches!(context, None | Some(TopLevel | ListItem));
                let is_binding = next.kind == OpenBrace || is_name(next);
                let is_declaration = is_binding && !(is_body && next.after_line_terminator);
                (is_declaration || next.kind == OpenBracket).then_some(VariableKind::Let)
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
                let is_loop_variable = context.is_none()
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
    pub(super) fn parse_declaration(self, context: StatementContext) -> Parsed<Self, Statement> {
        let first = self.token();
        let is_annex_b_function = || {
            first.kind == Function
                && context != Body
                && !self.has_flags(GrammarFlags::STRICT)
                && self.peek_after(first).kind != Star
        };
        let is_allowed =
            matches!(context, TopLevel | ListItem) || first.kind == Var || is_annex_b_function();
        self.report_if(!is_allowed, Cause::MisplacedDeclaration, first.span());

        let mut function =
            (|input: Self| input.parse_function(Naming::Declaration)).map(Statement::Declaration);
        let class = |input: Self| input.parse_class(Naming::Declaration);
        match first.kind {
            Function if context == IfBody => in_scope(ScopeKind::Block, function).parse(self),
            Function | Async => function.parse(self),
            Class => class.map(Statement::Declaration).parse(self),
            _ => {
                let kind = self.peek_variable_kind(Some(context)).unwrap_or(VariableKind::Var);
                let variables = |input: Self| input.parse_variables(kind, Some(context));
                terminated(variables, Self::parse_semicolon).parse(self)
            }
        }
    }

    /// ```text
    /// variables = ("var" | "let" | "const" | "await"? "using") declarator ("," declarator)*
    /// ```
    pub(super) fn parse_variables(
        self,
        kind: VariableKind,
        context: Option<StatementContext>,
    ) -> Parsed<Self, Statement> {
        let keyword = |input: Self| match_token(input.kind()).parse(input);
        let (rest, keyword) = preceded(opt(Self::parse_await_keyword), keyword).parse(self)?;
        let is_using = matches!(kind, VariableKind::Using | VariableKind::AwaitUsing);
        let is_misplaced = is_using && !rest.state.scopes.borrow().allows_using();
        rest.report_if(is_misplaced, Cause::MisplacedUsing, keyword.span());

        let declarator =
            as_node(|input: Self| input.parse_declarator(kind, keyword, context.is_none()));
        as_list(separate_by_commas(None, as_element(declarator)))
            .map(|declarations| {
                Statement::Declaration(Declaration::Variable { kind, declarations })
            })
            .parse(rest)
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
        let binding =
            if kind == VariableKind::Var { BindingKind::Var } else { BindingKind::Lexical };
        let target = |input: Self| input.parse_binding_target(binding);
        let (rest, (id, init)) = (target, Self::parse_initializer).parse(self)?;

        let is_constant = !matches!(kind, VariableKind::Var | VariableKind::Let);
        if is_pattern && is_constant && kind != VariableKind::Const {
            rest.report(Cause::InvalidBindingTarget, rest.get_node(id).span());
        } else if init.is_none()
            && (is_pattern || is_constant)
            && !(is_loop_head && matches!(rest.kind(), In | Of))
            && (rest.is_at_semicolon() || rest.is_at(Comma))
        {
            let related = (kind == VariableKind::Const && !is_pattern).then_some(keyword.span);
            let error = SyntaxError::new(Cause::MissingInitializer, rest.get_node(id).span());
            rest.report_error(SyntaxError { related, ..error });
        }
        Ok((rest, Declarator { id, init }))
    }

    /// ```text
    /// initializer = "=" assignment
    /// ```
    #[inline(always)]
    pub(super) fn parse_initializer(self) -> Parsed<Self, Option<Id<Expression>>> {
        opt(preceded(match_token(Assign), inline_rule(Self::parse_assignment))).parse_inline(self)
    }
}
