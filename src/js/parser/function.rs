//! Functions, methods and arrow functions.

use nom::Parser;
use nom::combinator::success;
use nom::sequence::separated_pair;

use super::combinators::*;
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
        let mut flags = own | (outer & GrammarFlags::INHERITED) | GrammarFlags::RETURN;
        flags.set(GrammarFlags::AWAIT, self.is_async);
        flags.set(GrammarFlags::YIELD, self.is_generator);
        flags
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
        result.map(|(rest, output)| (self.resume_after(rest), output))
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
        as_node(production.map_opt(convert)).parse(self)
    }

    /// ```text
    /// function = "async"? "function" "*"? identifier? parameters function_body
    /// ```
    pub(super) fn parse_function(self, naming: Naming) -> Parsed<Self, Declaration> {
        let start = self.start();
        let mut keywords =
            separated_pair(opt(match_token(Async)), match_token(Function), opt(match_token(Star)));
        let (rest, (async_keyword, star)) = keywords.parse(self)?;
        let (is_async, is_generator) = (async_keyword.is_some(), star.is_some());
        let signature = Signature { kind: FunctionKind::Plain, is_async, is_generator, start };
        let kind = if is_async || is_generator || rest.has_flags(GrammarFlags::STRICT) {
            BindingKind::Function
        } else {
            BindingKind::SloppyFunction
        };
        // The name of an expression belongs to the function itself, and that of a declaration to
        // its parent.
        let name = |input: Self| match naming {
            Naming::Expression => {
                let name = |input: Self| input.parse_binding_identifier(None);
                in_flags(|flags| signature.create_flags(flags), name).parse(input)
            }
            _ => input.parse_binding_identifier(Some(kind)),
        };
        let (rest, id) =
            opt_if(|input| naming == Naming::Declaration || !input.is_at(OpenParen), name)
                .parse(rest)?;
        let (rest, (params, body)) = rest.parse_parameters_and_body(signature, id)?;
        Ok((rest, Declaration::Function { id, params, body, is_async, is_generator }))
    }

    /// ```text
    /// method = parameters function_body
    /// ```
    pub(super) fn parse_method(self, signature: Signature) -> Parsed<Self> {
        let (start, Signature { is_async, is_generator, .. }) = (self.start(), signature);
        let (rest, (params, body)) = self.parse_parameters_and_body(signature, None)?;
        let has_rest = || {
            rest.iter_list(params).any(|id| matches!(rest.get_node(id).value, Expression::Rest(_)))
        };
        let is_invalid = match signature.kind {
            FunctionKind::Getter => params != List::EMPTY,
            FunctionKind::Setter => rest.iter_list(params).len() != 1 || has_rest(),
            _ => false,
        };
        rest.report_if(
            is_invalid,
            Cause::InvalidAccessorParameters,
            start as usize..rest.get_node(body).span().start,
        );
        Ok((
            rest,
            rest.finish_node(
                start,
                Expression::Function { id: None, params, body, is_async, is_generator },
            ),
        ))
    }

    /// ```text
    /// parameters = "(" (parameter ("," parameter)* ","?)? ")"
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
            let params = comma_list(OpenParen, Self::parse_parameter);
            let (rest, params) =
                in_flags(|flags| flags | GrammarFlags::PARAMETERS, params).parse(input)?;
            rest.parse_function_body(signature.kind, id, params)
                .map(|(rest, body)| (rest, (params, body)))
        })
    }

    /// ```text
    /// parameter = "..." binding_target | binding_target initializer?
    /// ```
    #[inline(always)]
    fn parse_parameter(self) -> Parsed<Self> {
        let (start, is_rest) = (self.start(), self.skip_token(Ellipsis));
        let (rest, left) = self.parse_binding_target(BindingKind::Parameter)?;
        if is_rest {
            rest.report_if(rest.is_at(Comma), Cause::RestNotLast, rest.span_from(start).to_range());
            return Ok((rest, rest.finish_node(start, Expression::Rest(left))));
        }
        let (rest, initializer) = rest.parse_initializer()?;
        Ok((
            rest,
            initializer.map_or(left, |right| {
                rest.finish_node(start, Expression::AssignmentPattern { left, right })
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
        let (rest, (statements, use_strict)) =
            in_brackets(OpenBrace, |input: Self| input.parse_body(StatementContext::ListItem))
                .parse(self)?;
        let is_simple = || {
            rest.iter_list(params)
                .all(|id| matches!(rest.get_node(id).value, Expression::Identifier(_)))
        };
        if let Some(directive) = use_strict {
            rest.report_if(
                !is_simple(),
                Cause::UseStrictWithComplexParameters,
                rest.get_node(directive).span(),
            );
            let names = id
                .into_iter()
                .chain(rest.iter_list(params))
                .filter(|_| !rest.has_flags(GrammarFlags::STRICT));
            names.for_each(|id| rest.with_flags(GrammarFlags::STRICT).check_strict_name(id));
        }
        if let Some(error) = duplicate.filter(|_| {
            kind != FunctionKind::Plain
                || rest.has_flags(GrammarFlags::STRICT)
                || use_strict.is_some()
                || !is_simple()
        }) {
            rest.report_error(error);
        }
        Ok((rest, rest.finish_node(start, Statement::Block(statements))))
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
        let (rest, arguments) = if is_parameter {
            as_list(as_element(Self::parse_primary)).parse(self)
        } else {
            self.parse_arguments()
        }?;
        let head = if rest.is_at(Arrow) {
            Expression::ArrayPattern(arguments)
        } else {
            Expression::Call { callee, arguments, is_optional: false }
        };
        Ok((rest, rest.finish_node(start, head)))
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
        let (rest, (params, is_async)) = match self.find_unparenthesized(head) {
            Some(Expression::ArrayPattern(params)) => (self, (params, first == Async)),
            Some(Expression::Identifier(_)) => {
                (as_list(as_element(success(head))), success(false)).parse(self)?
            }
            _ => return self.fail_with(Cause::Expected(Expectation::EndOfStatement)),
        };
        let is_in_head = |span: &TextRange| span.start >= start;
        if let Some(span) = function
            .suspension
            .filter(is_in_head)
            .or(function.await_identifier.filter(|span| is_async && is_in_head(span)))
        {
            rest.report(Cause::SuspensionInParameters, span.to_range());
        }
        let arrow = rest.advance();
        rest.report_if(arrow.after_line_terminator, Cause::LineBreakBeforeArrow, arrow.span());
        let signature =
            Signature { kind: FunctionKind::Arrow, is_async, is_generator: false, start };
        let (rest, body) =
            rest.in_function(signature.create_flags(rest.flags()), Some(start), |input| {
                input.convert_elements(params, Target::Binding(BindingKind::Parameter), false);
                if input.is_at(OpenBrace) {
                    return input
                        .parse_function_body(FunctionKind::Arrow, None, params)
                        .map(|(rest, body)| (rest, NodeId::from(body)));
                }
                let duplicate = input.state.scopes.borrow_mut().take_duplicate_parameter();
                input.report_if_error(duplicate.map_or(Ok(()), Err));
                Self::parse_assignment.map(NodeId::from).parse(input)
            })?;
        Ok((rest, rest.finish_node(start, Expression::Arrow { params, body, is_async })))
    }
}
