//! Statements and lists of them.

use std::ops::Range;

use nom::Parser;
use nom::combinator::value;
use nom::sequence::{delimited, preceded};

use super::combinators::*;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::input::ParseInline;
use crate::js::TokenKind::*;
use crate::js::early_errors::{BindingKind, ScopeKind};
use crate::js::error::{Cause, Expectation};
use crate::js::token::Spelling;
use crate::js::{Clause, Expression, Id, List, Node, Statement, StringId, Token};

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

/// The directives at the start of a program or a function.
#[derive(Default)]
struct Prologue {
    is_finished: bool,
    use_strict: Option<Id<Expression>>,
    /// A directive with an octal escape, which a later `"use strict"` makes an error.
    octal_directive: Option<Range<usize>>,
}

impl<T: Tracer> Cursor<'_, '_, T> {
    /// ```text
    /// program = body end
    /// ```
    pub(super) fn parse_program(self) -> Parsed<Self, List<Statement>> {
        self.report_if(self.state.source.starts_with("\u{FEFF}#!"), Cause::HashbangAfterBom, 3..5);
        let (rest, (statements, _)) = self.parse_body(StatementContext::TopLevel)?;
        Ok((rest, statements))
    }

    /// Returns the statements and any `"use strict"` directive.
    ///
    /// ```text
    /// body = directive* statement*
    /// ```
    pub(super) fn parse_body(
        self,
        context: StatementContext,
    ) -> Parsed<Self, (List<Statement>, Option<Id<Expression>>)> {
        let mut prologue = Prologue::default();
        let statement = |input: Self| {
            let first = input.token();
            let (rest, id) = input.parse_list_item(context)?;
            prologue.is_finished |= first.kind != String;
            Ok((
                if prologue.is_finished {
                    rest
                } else {
                    rest.add_directive(first, id, &mut prologue)
                },
                id,
            ))
        };
        let is_end =
            |kind| kind == End || (kind == CloseBrace && context != StatementContext::TopLevel);
        let statements = as_list(repeat_before(is_end, as_optional_element(statement)));
        let (rest, statements) = in_flags(|flags| flags, statements).parse(self)?;
        Ok((rest, (statements, prologue.use_strict)))
    }

    /// Marks the statement `id`, which starts with the string `first`, if it is a directive.
    #[cold]
    fn add_directive(
        self,
        first: Token,
        id: Option<Id<Statement>>,
        prologue: &mut Prologue,
    ) -> Self {
        let statement = id.map(|id| (id, self.get_node(id).value));
        let (id, string) = match statement {
            Some((id, Statement::Expression(string)))
                if self.get_node(string).span() == first.span() =>
            {
                (id, string)
            }
            _ => {
                prologue.is_finished = true;
                return self;
            }
        };
        self.update_node(id, |node| node.value = Statement::Directive(string));
        if first.spelling == Spelling::LegacyOctal && !self.has_flags(GrammarFlags::STRICT) {
            prologue.octal_directive = Some(first.span());
        }
        if !matches!(&self.state.source[first.span()], "'use strict'" | "\"use strict\"") {
            return self;
        }
        prologue.use_strict = Some(string);
        if let Some(span) = prologue.octal_directive.take() {
            self.report(Cause::StrictOctal, span);
        }
        self.add_flags(GrammarFlags::STRICT)
    }

    #[inline(always)]
    pub(super) fn parse_statement(self, context: StatementContext) -> Parsed<Self, Id<Statement>> {
        self.enter_level("statement", |input| input.dispatch_statement(context))
    }

    /// The first token selects the production, where an `alt` would try each in turn.
    #[inline(never)]
    fn dispatch_statement(self, context: StatementContext) -> Parsed<Self, Id<Statement>> {
        let start = self.start();
        let (rest, statement) = match self.kind() {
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
            Semicolon => value(Statement::Empty, match_token(Semicolon)).parse(self),
            Debugger => value(Statement::Debugger, (match_token(Debugger), Self::parse_semicolon))
                .parse(self),
            Export => self.parse_export(context),
            Import if !matches!(self.peek_after(self.token()).kind, OpenParen | Dot) => {
                self.parse_import(context)
            }
            _ if self.is_at_declaration(context) => self.parse_declaration(context),
            _ => self.parse_expression_statement(context),
        }?;
        Ok((rest, rest.finish_node(start, statement)))
    }

    /// Returns whether a semicolon is here or would be inserted.
    #[inline(always)]
    pub(super) fn is_at_semicolon(self) -> bool {
        matches!(self.kind(), Semicolon | CloseBrace | End) || self.token().after_line_terminator
    }

    /// ```text
    /// semicolon = ";" | &"}" | &end | &line_terminator
    /// ```
    #[inline(always)]
    pub(super) fn parse_semicolon(self) -> Parsed<Self, ()> {
        match opt(match_token(Semicolon)).parse_inline(self)? {
            (rest, semicolon) if semicolon.is_some() || rest.is_at_semicolon() => Ok((rest, ())),
            (rest, _) => rest.fail_with(Cause::Expected(Expectation::EndOfStatement)),
        }
    }

    /// ```text
    /// block = "{" statement* "}"
    /// ```
    fn parse_block(self) -> Parsed<Self, Id<Statement>> {
        in_scope(ScopeKind::Block, as_node(Self::parse_braced_statements.map(Statement::Block)))
            .parse(self)
    }

    pub(super) fn parse_braced_statements(self) -> Parsed<Self, List<Statement>> {
        braced_list(|input: Self| input.parse_list_item(StatementContext::ListItem)).parse(self)
    }

    /// ```text
    /// expression_statement = expression semicolon | identifier labeled
    /// ```
    #[inline(always)]
    fn parse_expression_statement(self, context: StatementContext) -> Parsed<Self, Statement> {
        let (rest, expression) = self.parse_expression()?;
        if rest.is_at(Colon)
            && let Some(Expression::Identifier(name)) = rest.find_unparenthesized(expression)
        {
            return rest
                .parse_labeled(Node::new(name, rest.get_node(expression).span().into()), context);
        }
        rest.parse_semicolon().map(|(rest, ())| (rest, Statement::Expression(expression)))
    }

    /// ```text
    /// labeled = ":" statement
    /// ```
    #[inline(never)]
    fn parse_labeled(
        self,
        label: Node<StringId>,
        context: StatementContext,
    ) -> Parsed<Self, Statement> {
        let context = match context {
            StatementContext::IfBody | StatementContext::Body => StatementContext::Body,
            _ => StatementContext::LabeledItem,
        };
        let body = |input: Self| {
            input.report_if_error(input.state.labels.borrow_mut().push_label(label, input.token()));
            let result = input.parse_statement(context);
            input.state.labels.borrow_mut().pop_label();
            result
        };
        preceded(match_token(Colon), body)
            .map(|body| Statement::Labeled { label, body })
            .parse(self)
    }

    /// ```text
    /// condition = "(" expression ")"
    /// ```
    pub(super) fn parse_condition(self) -> Parsed<Self> {
        in_brackets(OpenParen, Self::parse_expression).parse(self)
    }

    /// It repeats `else if`, so that a chain does not nest.
    ///
    /// ```text
    /// if     = branch ("else" branch)* ("else" statement)?
    /// branch = "if" condition statement
    /// ```
    fn parse_if(self) -> Parsed<Self, Id<Statement>> {
        let body = |input: Self| input.parse_statement(StatementContext::IfBody);
        let mut branch = (match_token(If), Self::parse_condition, body, opt(match_token(Else)));
        let mut outer_branches = Vec::new();
        let (mut rest, mut innermost) = branch.parse(self)?;
        while innermost.3.is_some() && rest.is_at(If) {
            outer_branches.push(innermost);
            (rest, innermost) = branch.parse(rest)?;
        }
        let (rest, alternate) = opt_if(|_| innermost.3.is_some(), body).parse(rest)?;
        let create_node = |alternate, (keyword, test, consequent, _): (Token, _, _, _)| {
            rest.finish_node(keyword.span.start, Statement::If { test, consequent, alternate })
        };
        let id = create_node(alternate, innermost);
        Ok((rest, outer_branches.into_iter().rfold(id, |id, branch| create_node(Some(id), branch))))
    }

    /// ```text
    /// return = "return" expression? semicolon
    /// ```
    fn parse_return(self) -> Parsed<Self, Statement> {
        let keyword = require_flags(GrammarFlags::RETURN, Cause::ReturnOutsideFunction, Return);
        let argument = opt_if(|input| !input.is_at_semicolon(), Self::parse_expression);
        delimited(keyword, argument, Self::parse_semicolon).map(Statement::Return).parse(self)
    }

    /// ```text
    /// jump = ("break" | "continue") identifier? semicolon
    /// ```
    fn parse_jump(self) -> Parsed<Self, Statement> {
        let is_break = self.is_at(Break);
        let (flag, cause, create_statement): (_, _, fn(_) -> _) = match is_break {
            true => (GrammarFlags::BREAK, Cause::BreakOutsideLoop, Statement::Break),
            false => (GrammarFlags::CONTINUE, Cause::ContinueOutsideLoop, Statement::Continue),
        };
        let label = opt_if(|input| !input.is_at_semicolon(), Self::parse_identifier_token);
        let jump = (match_token(self.kind()), label, Self::parse_semicolon);
        let jump = validate(jump, |rest, &(keyword, label, ())| match label {
            Some(label) => {
                rest.report_if_error(rest.state.labels.borrow().check_jump(label, is_break))
            }
            None => rest.report_if(!rest.has_flags(flag), cause, keyword.span()),
        });
        jump.map(|(_, label, ())| create_statement(label)).parse(self)
    }

    /// ```text
    /// throw = "throw" expression semicolon
    /// ```
    fn parse_throw(self) -> Parsed<Self, Statement> {
        let keyword = validate(match_token(Throw), |rest, keyword| {
            rest.report_if(
                rest.token().after_line_terminator,
                Cause::LineBreakAfterThrow,
                keyword.span(),
            )
        });
        delimited(keyword, Self::parse_expression, Self::parse_semicolon)
            .map(Statement::Throw)
            .parse(self)
    }

    /// ```text
    /// switch = "switch" condition "{" case* "}"
    /// ```
    fn parse_switch(self) -> Parsed<Self, Statement> {
        let mut first_default = None;
        let case = as_node(|input: Self| input.parse_case(&mut first_default));
        let cases = in_scope(ScopeKind::Switch, braced_list(case.map(Some)));
        let cases = in_flags(|flags| flags | GrammarFlags::BREAK, cases);
        preceded(match_token(Switch), (Self::parse_condition, cases))
            .map(|(discriminant, cases)| Statement::Switch { discriminant, cases })
            .parse(self)
    }

    /// ```text
    /// case = ("case" expression | "default") ":" statement*
    /// ```
    fn parse_case(self, first_default: &mut Option<Range<usize>>) -> Parsed<Self, Clause> {
        let default = validate(match_token(Default), |rest, keyword| {
            if let Some(first) = first_default.replace(keyword.span()) {
                rest.report_conflict(Cause::DuplicateDefault, keyword.span(), first);
            }
        });
        let (rest, test) = match self.kind() {
            Case => preceded(match_token(Case), Self::parse_expression).map(Some).parse(self),
            Default => value(None, default).parse(self),
            _ => self.fail_with(Cause::Expected(Expectation::CaseOrDefault)),
        }?;
        let is_end = |kind| matches!(kind, Case | Default | CloseBrace | End);
        let statement = |input: Self| input.parse_list_item(StatementContext::ListItem);
        let statements = as_list(repeat_before(is_end, as_optional_element(statement)));
        preceded(expect_token(Colon), statements)
            .map(|consequent| Clause::SwitchCase { test, consequent })
            .parse(rest)
    }

    /// ```text
    /// try = "try" block catch? ("finally" block)?
    /// ```
    fn parse_try(self) -> Parsed<Self, Statement> {
        let handler = opt(as_node(in_scope(ScopeKind::Block, Self::parse_catch)));
        let finalizer = opt(preceded(match_token(Finally), Self::parse_block));
        match preceded(match_token(Try), (Self::parse_block, handler, finalizer)).parse(self)? {
            (rest, (_, None, None)) => rest.fail_with(Cause::Expected(Expectation::CatchOrFinally)),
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
        let target = |input: Self| match input.kind().is_identifier() {
            true => input.parse_binding_target(BindingKind::CatchIdentifier),
            false => input.parse_binding_target(BindingKind::CatchPattern),
        };
        let param = opt_if(|input| input.is_at(OpenParen), in_brackets(OpenParen, target));
        let body = as_node(Self::parse_braced_statements.map(Statement::Block));
        preceded(match_token(Catch), (param, body))
            .map(|(param, body)| Clause::Catch { param, body })
            .parse(self)
    }

    /// ```text
    /// with = "with" condition statement
    /// ```
    fn parse_with(self) -> Parsed<Self, Statement> {
        let keyword = validate(match_token(With), |rest, keyword| {
            rest.report_if(rest.has_flags(GrammarFlags::STRICT), Cause::StrictWith, keyword.span())
        });
        let body = |input: Self| input.parse_statement(StatementContext::Body);
        preceded(keyword, (Self::parse_condition, body))
            .map(|(object, body)| Statement::With { object, body })
            .parse(self)
    }
}
