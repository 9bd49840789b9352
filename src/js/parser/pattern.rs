//! Patterns. Each is read as an array or an object literal and converted in place, so nothing is
//! read twice.

use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::BindingKind;
use crate::js::error::Cause;
use crate::js::strings::ContextualKeyword;
use crate::js::{Expression, Id, Identifier, List, Node, PropertyKind};
use crate::text::stack::run_with_stack;

/// What an expression is the target of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Target {
    /// `++` or `+=`, which take no pattern.
    Simple,
    Assignment,
    Binding(BindingKind),
}

impl<T: Tracer> Cursor<'_, '_, T> {
    /// ```text
    /// binding_target = identifier | array | object
    /// ```
    #[inline(always)]
    pub(super) fn parse_binding_target(self, kind: BindingKind) -> Parsed<Self> {
        if !matches!(self.kind(), OpenBracket | OpenBrace) {
            return self.parse_binding_identifier(Some(kind));
        }
        let (rest, id) = self.enter_level("pattern", Self::parse_primary)?;
        rest.convert_to_pattern(id, Target::Binding(kind));
        Ok((rest, id))
    }

    /// Parses an identifier, and declares it unless it only names a function or a class expression.
    pub(super) fn parse_binding_identifier(self, kind: Option<BindingKind>) -> Parsed<Self> {
        let word = self.token().word;
        let (rest, name) = self.parse_identifier_token()?;
        rest.declare_name(name, word, kind);
        Ok((rest, rest.push_node(name.span().into(), Expression::Identifier(name.value))))
    }

    #[inline(always)]
    pub(super) fn declare_name(
        self,
        name: Identifier,
        word: ContextualKeyword,
        kind: Option<BindingKind>,
    ) {
        if word.is_restricted() {
            self.check_strict_assignment(word, name);
            self.report_if(
                word == ContextualKeyword::Let
                    && kind == Some(BindingKind::Lexical)
                    && !self.has_flags(GrammarFlags::STRICT),
                Cause::LetAsLexicalName,
                name.span(),
            );
        }
        let Some(kind) = kind else { return };
        let result = self.state.scopes.borrow_mut().declare_name(name, kind);
        if let Err(error) = result {
            self.report_error(error);
        } else if self.has_flags(GrammarFlags::EXPORTED) {
            self.add_export(name);
        }
    }

    pub(super) fn check_strict_assignment(self, word: ContextualKeyword, name: Identifier) {
        self.report_if(
            matches!(word, ContextualKeyword::Eval | ContextualKeyword::Arguments)
                && self.has_flags(GrammarFlags::STRICT),
            Cause::StrictAssignment,
            name.span(),
        );
    }

    /// Checks that `id` is a valid `target`, makes its literals patterns, and declares any
    /// bindings.
    pub(super) fn convert_to_pattern(self, id: Id<Expression>, target: Target) {
        let node = self.get_node(id);
        let is_pattern_allowed = target != Target::Simple && !node.is_parenthesized();
        match (node.value, target) {
            (
                Expression::Member { .. } | Expression::ComputedMember { .. },
                Target::Simple | Target::Assignment,
            ) => {}
            (Expression::Identifier(name), Target::Simple | Target::Assignment) => self
                .check_strict_assignment(self.get_word(name), Node::new(name, node.span().into())),
            (Expression::Identifier(name), Target::Binding(kind)) if is_pattern_allowed => self
                .declare_name(Node::new(name, node.span().into()), self.get_word(name), Some(kind)),
            (Expression::Array(elements) | Expression::ArrayPattern(elements), _)
                if is_pattern_allowed =>
            {
                self.update_node(id, |node| node.value = Expression::ArrayPattern(elements));
                self.convert_elements(elements, target, false);
            }
            (Expression::Object(properties) | Expression::ObjectPattern(properties), _)
                if is_pattern_allowed =>
            {
                self.update_node(id, |node| node.value = Expression::ObjectPattern(properties));
                self.convert_elements(properties, target, true);
            }
            (_, Target::Binding(_)) => self.report(Cause::InvalidBindingTarget, node.span()),
            _ => self.report(Cause::InvalidTarget, node.span()),
        }
    }

    #[inline(never)]
    pub(super) fn convert_elements(
        self,
        elements: List<Expression>,
        target: Target,
        is_object: bool,
    ) {
        run_with_stack(|| {
            self.iter_list(elements).for_each(|id| self.convert_element(id, target, is_object))
        });
    }

    fn convert_element(self, id: Id<Expression>, target: Target, is_in_object: bool) {
        match self.find_unparenthesized(id) {
            Some(Expression::Elision) => {}
            Some(Expression::Property {
                value,
                kind: PropertyKind::Init | PropertyKind::Shorthand,
                ..
            }) => self.convert_element(value, target, false),
            Some(Expression::Assignment { operator: Assign, left, right }) => {
                self.update_node(id, |node| {
                    node.value = Expression::AssignmentPattern { left, right }
                });
                // `=` has already converted its left side. Doing so again would be quadratic.
                if target != Target::Assignment {
                    self.convert_to_pattern(left, target);
                }
            }
            Some(Expression::AssignmentPattern { left, .. }) => {
                self.convert_to_pattern(left, target)
            }
            Some(value @ (Expression::Spread { argument, .. } | Expression::Rest(argument))) => {
                self.report_if(
                    matches!(value, Expression::Spread { is_followed_by_comma: true, .. }),
                    Cause::RestNotLast,
                    self.get_node(id).span(),
                );
                self.update_node(id, |node| node.value = Expression::Rest(argument));
                let is_nested = is_in_object
                    && matches!(
                        self.get_node(argument).value,
                        Expression::Array(_) | Expression::Object(_)
                    );
                self.convert_to_pattern(argument, if is_nested { Target::Simple } else { target });
            }
            _ => self.convert_to_pattern(id, target),
        }
    }
}
