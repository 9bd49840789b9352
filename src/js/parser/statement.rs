//! Statements and lists of them.

use nom::Parser;
use nom::combinator::opt;
use nom::sequence::{delimited, preceded, terminated};

use super::combinators::Production;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::{BindingKind, ScopeKind};
use crate::js::error::{Cause, Expectation, SyntaxError};
use crate::js::token::Spelling;
use crate::js::{Clause, Expression, Id, List, Node, Statement, StringId};

/// Where a statement is, which decides the declarations that it may be.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StatementContext {
    TopLevel,
    ListItem,
    /// Sloppy code may have a plain function here (Annex B).
    IfBody,
    /// After a label in a list, where sloppy code may also have one.
    LabeledItem,
    Body,
}

/// The statements of a program or a function, and its `"use strict"` directive.
pub(super) struct Body {
    pub(super) statements: List<Statement>,
    pub(super) use_strict: Option<Id<Expression>>,
}

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    /// ```text
    /// program = body end
    /// ```
    pub(super) fn parse_program(self) -> Parsed<Self, List<Statement>> {
        self.report_if(self.state.source.starts_with("\u{FEFF}#!"), Cause::HashbangAfterBom, 3..5);
        self.parse_body(StatementContext::TopLevel).map(|(rest, body)| (rest, body.statements))
    }

    /// ```text
    /// body = directive* statement*
    /// ```
    pub(super) fn parse_body(self, statement_context: StatementContext) -> Parsed<Self, Body> {
        let (mut input, mut use_strict, mut octal_directive) = (self, None, None);
        let (_, statements) = self.collect_list(|| {
            while input.is_at(String) {
                let token = input.token();
                let Some(id) = input.parse_list_item(statement_context)?.1 else { break };
                self.push_element(id);
                let Statement::Expression(string) = self.get_node(id).value else { break };
                let Some(Expression::String(_)) = self.find_unparenthesized(string) else { break };
                self.update_node(id, |node| node.value = Statement::Directive(string));
                if token.spelling == Spelling::LegacyOctal && !input.has_flags(GrammarFlags::STRICT)
                {
                    octal_directive = Some(token.span());
                } else if matches!(
                    &self.state.source[token.span()],
                    "'use strict'" | "\"use strict\""
                ) {
                    (input, use_strict) = (input.add_flags(GrammarFlags::STRICT), Some(string));
                    octal_directive
                        .take()
                        .into_iter()
                        .for_each(|span| self.report_if(true, Cause::StrictOctal, span));
                }
            }
            while !input.is_at(End)
                && (!input.is_at(CloseBrace) || statement_context == StatementContext::TopLevel)
            {
                input
                    .parse_list_item(statement_context)?
                    .1
                    .into_iter()
                    .for_each(|id| self.push_element(id));
            }
            Ok(())
        })?;
        Ok((self, Body { statements, use_strict }))
    }

    #[inline(always)]
    pub(super) fn parse_statement(
        self,
        statement_context: StatementContext,
    ) -> Parsed<Self, Id<Statement>> {
        self.enter_level("statement", |input| input.dispatch_statement(statement_context))
    }

    #[inline(never)]
    fn dispatch_statement(
        self,
        statement_context: StatementContext,
    ) -> Parsed<Self, Id<Statement>> {
        let start = self.start();
        let (_, statement) = match self.kind() {
            OpenBrace => return self.parse_block(),
            If => return self.parse_if(),
            For => self.parse_for(),
            While => self.parse_while(),
            Do => self.parse_do_while(),
            Return => self.parse_return(),
            Break | Continue => self.parse_jump(),
            Throw => self.parse_throw(),
            Switch => self.parse_switch(),
            Try => self.parse_try(),
            With => self.parse_with(),
            Semicolon => Self::match_token(Semicolon).map(|_| Statement::Empty).parse(self),
            Debugger => (Self::match_token(Debugger), Self::parse_semicolon)
                .map(|_| Statement::Debugger)
                .parse(self),
            Export => self.parse_export(statement_context),
            Import if !matches!(self.peek_after(self.token()).kind, OpenParen | Dot) => {
                self.parse_import(statement_context)
            }
            _ if self.is_at_declaration(statement_context) => {
                self.parse_declaration(statement_context)
            }
            _ => self.parse_expression_statement(statement_context),
        }?;
        Ok((self, self.finish_node(start, statement)))
    }

    /// ```text
    /// block = "{" statement* "}"
    /// ```
    fn parse_block(self) -> Parsed<Self, Id<Statement>> {
        Self::in_scope(
            ScopeKind::Block,
            Self::as_node(Self::braced_statements().map(Statement::Block)),
        )
        .parse(self)
    }

    #[inline(always)]
    pub(super) fn braced_statements() -> impl Production<Self, List<Statement>> {
        Self::in_brackets(
            OpenBrace,
            Self::list_until_brace(|input: Self| input.parse_list_item(StatementContext::ListItem)),
        )
    }

    /// ```text
    /// expression_statement = expression semicolon | identifier ":" statement
    /// ```
    #[inline(always)]
    fn parse_expression_statement(
        self,
        statement_context: StatementContext,
    ) -> Parsed<Self, Statement> {
        let (_, expression) = self.parse_expression()?;
        if self.is_at(Colon)
            && let Some(Expression::Identifier(name)) = self.find_unparenthesized(expression)
        {
            return self.parse_labeled(
                Node::new(name, self.get_node(expression).span().into()),
                statement_context,
            );
        }
        self.parse_semicolon().map(|(rest, ())| (rest, Statement::Expression(expression)))
    }

    #[inline(never)]
    fn parse_labeled(
        self,
        label: Node<StringId>,
        statement_context: StatementContext,
    ) -> Parsed<Self, Statement> {
        self.advance();
        let result = self.state.labels.borrow_mut().push_label(label, self.token());
        result.unwrap_or_else(|error| self.report_error(error));
        let body = self.parse_statement(
            if matches!(statement_context, StatementContext::IfBody | StatementContext::Body) {
                StatementContext::Body
            } else {
                StatementContext::LabeledItem
            },
        );
        self.state.labels.borrow_mut().pop_label();
        body.map(|(rest, body)| (rest, Statement::Labeled { label, body }))
    }

    /// ```text
    /// condition = "(" expression ")"
    /// ```
    pub(super) fn parse_condition(self) -> Parsed<Self> {
        Self::in_brackets(OpenParen, Self::parse_expression).parse(self)
    }

    /// It reads `else if` in a loop, so that a chain does not nest.
    ///
    /// ```text
    /// if = "if" condition statement ("else" statement)?
    /// ```
    fn parse_if(self) -> Parsed<Self, Id<Statement>> {
        let body = |input: Self| input.parse_statement(StatementContext::IfBody);
        let mut earlier_branches = Vec::new();
        let mut id = loop {
            let (_, (keyword, test, consequent)) =
                (Self::match_token(If), Self::parse_condition, body).parse(self)?;
            let alternate = match self.skip_token(Else) {
                true if self.is_at(If) => {
                    earlier_branches.push((keyword.span.start, test, consequent));
                    continue;
                }
                true => Some(body(self)?.1),
                false => None,
            };
            break self
                .finish_node(keyword.span.start, Statement::If { test, consequent, alternate });
        };
        for (start, test, consequent) in earlier_branches.into_iter().rev() {
            id = self.finish_node(start, Statement::If { test, consequent, alternate: Some(id) });
        }
        Ok((self, id))
    }

    /// ```text
    /// return = "return" expression? semicolon
    /// ```
    fn parse_return(self) -> Parsed<Self, Statement> {
        self.report_if(
            !self.has_flags(GrammarFlags::RETURN),
            Cause::ReturnOutsideFunction,
            self.advance().span(),
        );
        let argument = nom::combinator::cond(!self.is_at_semicolon(), Self::parse_expression);
        terminated(argument, Self::parse_semicolon).map(Statement::Return).parse(self)
    }

    /// ```text
    /// jump = ("break" | "continue") identifier? semicolon
    /// ```
    fn parse_jump(self) -> Parsed<Self, Statement> {
        let keyword = self.advance();
        let (is_break, is_labeled) = (keyword.kind == Break, !self.is_at_semicolon());
        let (_, label) = terminated(
            nom::combinator::cond(is_labeled, Self::parse_identifier_token),
            Self::parse_semicolon,
        )
        .parse(self)?;
        match label {
            Some(label) => self
                .state
                .labels
                .borrow()
                .check_jump(label, is_break)
                .unwrap_or_else(|error| self.report_error(error)),
            None if is_break => self.report_if(
                !self.has_flags(GrammarFlags::BREAK),
                Cause::BreakOutsideLoop,
                keyword.span(),
            ),
            None => self.report_if(
                !self.has_flags(GrammarFlags::CONTINUE),
                Cause::ContinueOutsideLoop,
                keyword.span(),
            ),
        }
        Ok((self, if is_break { Statement::Break(label) } else { Statement::Continue(label) }))
    }

    /// ```text
    /// throw = "throw" expression semicolon
    /// ```
    fn parse_throw(self) -> Parsed<Self, Statement> {
        let keyword = self.advance();
        self.report_if(
            self.token().after_line_terminator,
            Cause::LineBreakAfterThrow,
            keyword.span(),
        );
        terminated(Self::parse_expression, Self::parse_semicolon).map(Statement::Throw).parse(self)
    }

    /// ```text
    /// switch = "switch" condition "{" case* "}"
    /// ```
    fn parse_switch(self) -> Parsed<Self, Statement> {
        let mut first_default = None;
        let case = |input: Self| {
            let keyword = input.token();
            if keyword.kind == Default
                && let Some(first) = first_default.replace(keyword.span())
            {
                input.report_error(
                    SyntaxError::new(Cause::DuplicateDefault, keyword.span()).with_related(first),
                );
            }
            Self::as_node(Self::parse_case).map(Some).parse(input)
        };
        let cases = Self::in_flags(
            GrammarFlags::BREAK,
            GrammarFlags::NONE,
            Self::in_scope(
                ScopeKind::Switch,
                Self::in_brackets(OpenBrace, Self::list_until_brace(case)),
            ),
        );
        preceded(Self::match_token(Switch), (Self::parse_condition, cases))
            .map(|(discriminant, cases)| Statement::Switch { discriminant, cases })
            .parse(self)
    }

    /// ```text
    /// case = ("case" expression | "default") ":" statement*
    /// ```
    fn parse_case(self) -> Parsed<Self, Clause> {
        if !matches!(self.kind(), Case | Default) {
            return self.fail_with(Cause::Expected(Expectation::CaseOrDefault));
        }
        let test = nom::combinator::cond(self.advance().kind == Case, Self::parse_expression);
        let (_, test) = terminated(test, Self::expect_token(Colon)).parse(self)?;
        let (_, consequent) = self.collect_list(|| {
            while !matches!(self.kind(), Case | Default | CloseBrace | End) {
                self.parse_list_item(StatementContext::ListItem)?
                    .1
                    .into_iter()
                    .for_each(|id| self.push_element(id));
            }
            Ok(())
        })?;
        Ok((self, Clause::SwitchCase { test, consequent }))
    }

    /// ```text
    /// try = "try" block catch? ("finally" block)?
    /// ```
    fn parse_try(self) -> Parsed<Self, Statement> {
        let handler = opt(Self::as_node(Self::in_scope(ScopeKind::Block, Self::parse_catch)));
        let finalizer = opt(preceded(Self::match_token(Finally), Self::parse_block));
        match preceded(Self::match_token(Try), (Self::parse_block, handler, finalizer))
            .parse(self)?
        {
            (_, (_, None, None)) => self.fail_with(Cause::Expected(Expectation::CatchOrFinally)),
            (rest, (block, handler, finalizer)) => {
                Ok((rest, Statement::Try { block, handler, finalizer }))
            }
        }
    }

    /// The parameter and the block share one scope.
    ///
    /// ```text
    /// catch = "catch" ("(" binding_target ")")? block
    /// ```
    fn parse_catch(self) -> Parsed<Self, Clause> {
        Self::match_token(Catch).parse(self)?;
        let target = |input: Self| {
            input.parse_binding_target(if input.kind().is_identifier() {
                BindingKind::CatchIdentifier
            } else {
                BindingKind::CatchPattern
            })
        };
        let param =
            nom::combinator::cond(self.is_at(OpenParen), Self::in_brackets(OpenParen, target));
        (param, Self::as_node(Self::braced_statements().map(Statement::Block)))
            .map(|(param, body)| Clause::Catch { param, body })
            .parse(self)
    }

    /// ```text
    /// with = "with" condition statement
    /// ```
    fn parse_with(self) -> Parsed<Self, Statement> {
        self.report_if(
            self.has_flags(GrammarFlags::STRICT),
            Cause::StrictWith,
            self.advance().span(),
        );
        (Self::parse_condition, |input: Self| input.parse_statement(StatementContext::Body))
            .map(|(object, body)| Statement::With { object, body })
            .parse(self)
    }

    /// ```text
    /// while = "while" condition statement
    /// ```
    fn parse_while(self) -> Parsed<Self, Statement> {
        preceded(Self::match_token(While), (Self::parse_condition, Self::parse_loop_body))
            .map(|(test, body)| Statement::While { test, body })
            .parse(self)
    }

    /// ```text
    /// do_while = "do" statement "while" condition ";"?
    /// ```
    fn parse_do_while(self) -> Parsed<Self, Statement> {
        let body = preceded(Self::match_token(Do), Self::parse_loop_body);
        let test = delimited(
            Self::expect_token(While),
            Self::parse_condition,
            opt(Self::match_token(Semicolon)),
        );
        (body, test).map(|(body, test)| Statement::DoWhile { body, test }).parse(self)
    }
}
