//! Functions, methods and arrow functions.

use nom::Parser;
use nom::combinator::cond;

use super::cursor::FunctionState;
use super::pattern::Target;
use super::statement::StatementContext;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::{BindingKind, ScopeKind};
use crate::js::error::{Cause, Expectation};
use crate::js::{Declaration, Expression, Id, List, Node, NodeId, Statement, TokenKind};
use crate::text::TextRange;

/// Whether a function or a class needs a name, and whether that is declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Naming {
    Declaration,
    DefaultExport,
    Expression,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum FunctionKind {
    Plain,
    Arrow,
    Method,
    Getter,
    Setter,
    Constructor,
    DerivedConstructor,
}

/// What precedes the parameters.
#[derive(Clone, Copy)]
pub(super) struct Signature {
    pub(super) kind: FunctionKind,
    pub(super) is_async: bool,
    pub(super) is_generator: bool,
    pub(super) start: u32,
}

impl Signature {
    fn create_flags(self, outer: GrammarFlags) -> GrammarFlags {
        let own = match self.kind {
            FunctionKind::Arrow => outer & GrammarFlags::INHERITED_BY_ARROW,
            FunctionKind::Plain => GrammarFlags::NEW_TARGET,
            FunctionKind::DerivedConstructor => {
                GrammarFlags::NEW_TARGET | GrammarFlags::SUPER_PROPERTY | GrammarFlags::SUPER_CALL
            }
            _ => GrammarFlags::NEW_TARGET | GrammarFlags::SUPER_PROPERTY,
        };
        own | (outer & GrammarFlags::INHERITED)
            | GrammarFlags::RETURN
            | GrammarFlags::AWAIT.keep_if(self.is_async)
            | GrammarFlags::YIELD.keep_if(self.is_generator)
    }
}

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    /// Runs `production` in a function's own `flags`, scope and labels.
    #[inline(always)]
    pub(super) fn in_function<O>(
        self,
        flags: GrammarFlags,
        async_offset: Option<u32>,
        production: impl FnOnce(Self) -> Parsed<Self, O>,
    ) -> Parsed<Self, O> {
        let outer =
            self.state.function.replace(FunctionState { async_offset, ..FunctionState::default() });
        let outer_labels = self.state.labels.borrow_mut().enter_function();
        self.state.scopes.borrow_mut().enter_scope(ScopeKind::Function, self.start());
        let result = production(self.with_flags(flags));
        self.state.scopes.borrow_mut().exit_scope();
        self.state.labels.borrow_mut().exit_function(outer_labels);
        self.state.function.set(outer);
        result.map(|(_, output)| (self, output))
    }

    /// Stores a function or a class as an expression.
    #[inline(never)]
    pub(super) fn parse_function_or_class(
        self,
        production: fn(Self) -> Parsed<Self, Declaration>,
    ) -> Parsed<Self> {
        let convert = |declaration| match declaration {
            Declaration::Function { id, params, body, is_async, is_generator } => {
                Some(Expression::Function { id, params, body, is_async, is_generator })
            }
            Declaration::Class { id, super_class, body } => {
                Some(Expression::Class { id, super_class, body })
            }
            Declaration::Variable { .. } => None,
        };
        Self::as_node(production.map_opt(convert)).parse(self)
    }

    /// ```text
    /// function = "async"? "function" "*"? identifier? parameters function_body
    /// ```
    pub(super) fn parse_function(self, naming: Naming) -> Parsed<Self, Declaration> {
        let (start, is_async) = (self.start(), self.skip_token(Async));
        self.advance();
        let is_generator = self.skip_token(Star);
        let signature = Signature { kind: FunctionKind::Plain, is_async, is_generator, start };
        let kind = if is_async || is_generator || self.has_flags(GrammarFlags::STRICT) {
            BindingKind::Function
        } else {
            BindingKind::SloppyFunction
        };
        // The name of an expression belongs to the function itself, and that of a declaration to its parent.
        let name = |input: Self| match naming {
            Naming::Expression => input
                .with_flags(signature.create_flags(input.flags()))
                .parse_binding_identifier(None),
            _ => input.parse_binding_identifier(Some(kind)),
        };
        let (_, id) =
            cond(naming == Naming::Declaration || !self.is_at(OpenParen), name).parse(self)?;
        let (_, (params, body)) = self.parse_parameters_and_body(signature, id)?;
        Ok((self, Declaration::Function { id, params, body, is_async, is_generator }))
    }

    /// ```text
    /// method = parameters function_body
    /// ```
    pub(super) fn parse_method(self, signature: Signature) -> Parsed<Self> {
        let (start, Signature { is_async, is_generator, .. }) = (self.start(), signature);
        let (_, (params, body)) = self.parse_parameters_and_body(signature, None)?;
        let has_rest = || {
            self.iter_list(params).any(|id| matches!(self.get_node(id).value, Expression::Rest(_)))
        };
        let is_invalid = match signature.kind {
            FunctionKind::Getter => params != List::EMPTY,
            FunctionKind::Setter => self.iter_list(params).len() != 1 || has_rest(),
            _ => false,
        };
        self.report_if(
            is_invalid,
            Cause::InvalidAccessorParameters,
            start as usize..self.get_node(body).span().start,
        );
        Ok((
            self,
            self.finish_node(
                start,
                Expression::Function { id: None, params, body, is_async, is_generator },
            ),
        ))
    }

    /// ```text
    /// parameters = "(" (parameter ","?)* ")"
    /// ```
    #[inline(never)]
    fn parse_parameters_and_body(
        self,
        signature: Signature,
        id: Option<Id<Expression>>,
    ) -> Parsed<Self, (List<Expression>, Id<Statement>)> {
        let async_offset = matches!(signature.kind, FunctionKind::Plain | FunctionKind::Method)
            .then_some(signature.start);
        self.in_function(signature.create_flags(self.flags()), async_offset, |input| {
            let (_, params) = Self::comma_list(OpenParen, Self::parse_parameter)
                .parse(input.add_flags(GrammarFlags::PARAMETERS))?;
            input
                .parse_function_body(signature.kind, id, params)
                .map(|(rest, body)| (rest, (params, body)))
        })
    }

    /// ```text
    /// parameter = "..." binding_target | binding_target initializer?
    /// ```
    #[inline(always)]
    fn parse_parameter(self) -> Parsed<Self> {
        let (start, is_rest) = (self.start(), self.skip_token(Ellipsis));
        let (_, left) = self.parse_binding_target(BindingKind::Parameter)?;
        if is_rest {
            self.report_if(self.is_at(Comma), Cause::RestNotLast, self.span_from(start).to_range());
            return Ok((self, self.finish_node(start, Expression::Rest(left))));
        }
        let (_, initializer) = self.parse_initializer()?;
        Ok((
            self,
            initializer.map_or(left, |right| {
                self.finish_node(start, Expression::AssignmentPattern { left, right })
            }),
        ))
    }

    /// A `"use strict"` in the body also applies to the name and the parameters before it.
    ///
    /// ```text
    /// function_body = "{" body "}"
    /// ```
    fn parse_function_body(
        self,
        kind: FunctionKind,
        id: Option<Id<Expression>>,
        params: List<Expression>,
    ) -> Parsed<Self, Id<Statement>> {
        let start = self.start();
        let duplicate = self.state.scopes.borrow_mut().take_duplicate_parameter();
        let (_, body) = Self::in_brackets(OpenBrace, |input: Self| {
            input.parse_body(StatementContext::ListItem)
        })
        .parse(self)?;
        let is_simple = || {
            self.iter_list(params)
                .all(|id| matches!(self.get_node(id).value, Expression::Identifier(_)))
        };
        if let Some(directive) = body.use_strict {
            self.report_if(
                !is_simple(),
                Cause::UseStrictWithComplexParameters,
                self.get_node(directive).span(),
            );
            let names = id
                .into_iter()
                .chain(self.iter_list(params))
                .filter(|_| !self.has_flags(GrammarFlags::STRICT));
            names.for_each(|id| self.with_flags(GrammarFlags::STRICT).check_strict_name(id));
        }
        if let Some(error) = duplicate.filter(|_| {
            kind != FunctionKind::Plain
                || self.has_flags(GrammarFlags::STRICT)
                || body.use_strict.is_some()
                || !is_simple()
        }) {
            self.report_error(error);
        }
        Ok((self, self.finish_node(start, Statement::Block(body.statements))))
    }

    fn check_strict_name(self, id: Id<Expression>) {
        let node = self.get_node(id);
        if let Expression::Identifier(name) = node.value {
            self.report_if(
                self.is_reserved(self.get_word(name)),
                Cause::ReservedInContext,
                node.span(),
            );
            self.check_strict_assignment(self.get_word(name), Node::new(name, node.span().into()));
        }
    }

    /// Parses what starts with `async`. Before `=>` it returns the parameters as an array pattern.
    ///
    /// ```text
    /// async_head = "async" (identifier | arguments) &"=>" | "async" arguments | primary
    /// ```
    #[inline(never)]
    pub(super) fn parse_async_head(self) -> Parsed<Self> {
        let (start, next) = (self.start(), self.peek_after(self.token()));
        let is_parameter = (next.kind.is_identifier() || next.kind == EscapedKeyword)
            && self.peek_after(next).kind == Arrow;
        if next.after_line_terminator || !(is_parameter || next.kind == OpenParen) {
            return self.parse_primary();
        }
        let callee = self.consume_name();
        let (_, arguments) = if is_parameter {
            self.collect_list(|| self.parse_primary().map(|(_, id)| self.push_element(id)))
        } else {
            self.parse_arguments()
        }?;
        let head = if self.is_at(Arrow) {
            Expression::ArrayPattern(arguments)
        } else {
            Expression::Call { callee, arguments, is_optional: false }
        };
        Ok((self, self.finish_node(start, head)))
    }

    /// Converts `head`, whose `first` token is at `start`, to parameters.
    ///
    /// ```text
    /// arrow = head "=>" (function_body | assignment)
    /// ```
    #[inline(never)]
    pub(super) fn parse_arrow(
        self,
        start: u32,
        first: TokenKind,
        head: Id<Expression>,
    ) -> Parsed<Self> {
        let function = self.state.function.get();
        let (params, is_async) = match self.find_unparenthesized(head) {
            Some(Expression::ArrayPattern(params)) => (params, first == Async),
            Some(Expression::Identifier(_)) => (
                self.collect_list(|| {
                    self.push_element(head);
                    Ok(())
                })?
                .1,
                false,
            ),
            _ => return self.fail_with(Cause::Expected(Expectation::EndOfStatement)),
        };
        let is_in_head = |span: &TextRange| span.start >= start;
        if let Some(span) = function
            .suspension
            .filter(is_in_head)
            .or(function.await_identifier.filter(|span| is_async && is_in_head(span)))
        {
            self.report_if(true, Cause::SuspensionInParameters, span.to_range());
        }
        let arrow = self.advance();
        self.report_if(arrow.after_line_terminator, Cause::LineBreakBeforeArrow, arrow.span());
        let signature =
            Signature { kind: FunctionKind::Arrow, is_async, is_generator: false, start };
        let (_, body) =
            self.in_function(signature.create_flags(self.flags()), Some(start), |input| {
                input.convert_elements(params, Target::Binding(BindingKind::Parameter), false);
                if input.is_at(OpenBrace) {
                    return input
                        .parse_function_body(FunctionKind::Arrow, None, params)
                        .map(|(rest, body)| (rest, NodeId::from(body)));
                }
                let duplicate = input.state.scopes.borrow_mut().take_duplicate_parameter();
                duplicate.inspect(|&error| input.report_error(error));
                Self::parse_assignment.map(NodeId::from).parse(input)
            })?;
        Ok((self, self.finish_node(start, Expression::Arrow { params, body, is_async })))
    }
}
