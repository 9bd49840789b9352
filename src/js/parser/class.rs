//! Classes.

use std::ops::Range;

use nom::Parser;
use nom::combinator::value;
use nom::sequence::{preceded, terminated};

use super::combinators::*;
use super::function::{FunctionKind, Naming, Signature};
use super::object::is_key_start;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::BindingKind;
use crate::js::error::Cause;
use crate::js::strings::ContextualKeyword;
use crate::js::{Clause, Declaration, Id, MethodKind, Token};

struct ClassState {
    is_derived: bool,
    constructor: Option<Range<usize>>,
}

impl<T: Tracer> Cursor<'_, '_, T> {
    /// All of a class is strict code.
    ///
    /// ```text
    /// class = "class" identifier? ("extends" left_hand_side)? class_body
    /// ```
    pub(super) fn parse_class(self, naming: Naming) -> Parsed<Self, Declaration> {
        let binding = (naming != Naming::Expression).then_some(BindingKind::Lexical);
        let name = opt_if(
            |input| naming == Naming::Declaration || !matches!(input.kind(), Extends | OpenBrace),
            |input: Self| input.parse_binding_identifier(binding),
        );
        let parent = |input: Self| input.enter_level("heritage", Self::parse_left_hand_side);
        let mut head =
            preceded(match_token(Class), (name, opt(preceded(match_token(Extends), parent))));
        let class = |input: Self| {
            let (rest, (id, super_class)) = head.parse(input)?;
            let (rest, body) = rest.parse_class_body(super_class.is_some())?;
            Ok((rest, Declaration::Class { id, super_class, body }))
        };
        in_flags(|flags| flags | GrammarFlags::STRICT, class).parse(self)
    }

    /// ```text
    /// class_body = "{" (class_member | ";")* "}"
    /// ```
    fn parse_class_body(self, is_derived: bool) -> Parsed<Self, Id<Clause>> {
        let mut class = ClassState { is_derived, constructor: None };
        let member = |input: Self| match input.kind() {
            Semicolon => value(None, match_token(Semicolon)).parse(input),
            _ => as_node(|input: Self| input.parse_class_member(&mut class)).map(Some).parse(input),
        };
        self.state.private_names.borrow_mut().enter_class();
        let result = as_node(braced_list(member).map(Clause::ClassBody)).parse(self);
        for (_, span) in self.state.private_names.borrow_mut().exit_class() {
            self.report_if(result.is_ok(), Cause::UndeclaredPrivateName, span.to_range());
        }
        result
    }

    /// ```text
    /// class_member = "static" "{" statement* "}"
    ///              | "static"? member_head (method | initializer? semicolon)
    /// ```
    fn parse_class_member(self, class: &mut ClassState) -> Parsed<Self, Clause> {
        let (rest, modifier) =
            opt_if(Self::is_at_static_modifier, match_token(Name)).parse(self)?;
        let is_static = modifier.is_some();
        let initializer_flags = (self.flags() & GrammarFlags::INHERITED)
            | GrammarFlags::IN
            | GrammarFlags::SUPER_PROPERTY
            | GrammarFlags::NEW_TARGET
            | GrammarFlags::NO_ARGUMENTS;
        if is_static && rest.is_at(OpenBrace) {
            let block = |input| Self::parse_braced_statements.map(Clause::StaticBlock).parse(input);
            return rest.in_function(initializer_flags | GrammarFlags::STATIC_BLOCK, None, block);
        }

        let (rest, head) = rest.parse_member_head()?;
        let is_method = head.has_modifier() || rest.is_at(OpenParen);
        let is_constructor = head.is_named(ContextualKeyword::Constructor) && !head.has_modifier();
        let (kind, function_kind) = match head.signature.kind {
            FunctionKind::Getter => (MethodKind::Get, FunctionKind::Getter),
            FunctionKind::Setter => (MethodKind::Set, FunctionKind::Setter),
            _ if !(is_method && is_constructor) || is_static => {
                (MethodKind::Method, FunctionKind::Method)
            }
            _ if class.is_derived => (MethodKind::Constructor, FunctionKind::DerivedConstructor),
            _ => (MethodKind::Constructor, FunctionKind::Constructor),
        };
        let is_invalid = match head.key_token.word {
            ContextualKeyword::Constructor => {
                head.key_token.kind == PrivateName || !is_method || (!is_static && !is_constructor)
            }
            _ => is_static && head.is_named(ContextualKeyword::Prototype),
        };
        rest.report_if(is_invalid, Cause::InvalidMemberName, head.key_token.span());
        rest.declare_member(head.key_token, kind, is_static, class);

        let (key, is_computed) = (head.key, head.is_computed());
        let method =
            |input: Self| input.parse_method(Signature { kind: function_kind, ..head.signature });
        let initializer =
            |input: Self| input.in_function(initializer_flags, None, Self::parse_initializer);
        match is_method {
            true => method
                .map(|value| Clause::Method { key, value, kind, is_computed, is_static })
                .parse(rest),
            false => terminated(initializer, Self::parse_semicolon)
                .map(|value| Clause::Field { key, value, is_computed, is_static })
                .parse(rest),
        }
    }

    /// `static` is a key itself unless a key or a block follows it.
    fn is_at_static_modifier(self) -> bool {
        let starts_member =
            |next: Token| matches!(next.kind, Star | OpenBrace) || is_key_start(next);
        self.token().is_word(ContextualKeyword::Static)
            && starts_member(self.peek_after(self.token()))
    }

    fn declare_member(self, key: Token, kind: MethodKind, is_static: bool, class: &mut ClassState) {
        if key.kind == PrivateName {
            let mut names = self.state.private_names.borrow_mut();
            self.report_if_error(names.declare_name(key.to_identifier(), kind, is_static));
        } else if kind == MethodKind::Constructor
            && let Some(first) = class.constructor.replace(key.span())
        {
            self.report_conflict(Cause::DuplicateKey, key.span(), first);
        }
    }
}
