//! Classes.

use std::ops::Range;

use nom::Parser;
use nom::combinator::{cond, opt};
use nom::sequence::{preceded, terminated};

use super::function::{FunctionKind, Naming, Signature};
use super::object::{MemberHead, is_key_start};
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::early_errors::BindingKind;
use crate::js::error::{Cause, SyntaxError};
use crate::js::strings::ContextualKeyword;
use crate::js::{Clause, Declaration, Id, MethodKind, Node, StringId};

struct ClassState {
    is_derived: bool,
    constructor: Option<Range<usize>>,
}

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    /// All of a class is strict code.
    ///
    /// ```text
    /// class = "class" identifier? ("extends" left_hand_side)? class_body
    /// ```
    pub(super) fn parse_class(self, naming: Naming) -> Parsed<Self, Declaration> {
        self.advance();
        let has_name = naming == Naming::Declaration || !matches!(self.kind(), Extends | OpenBrace);
        let name = |input: Self| {
            input.parse_binding_identifier(
                (naming != Naming::Expression).then_some(BindingKind::Lexical),
            )
        };
        let heritage = preceded(Self::match_token(Extends), |input: Self| {
            input.enter_level("heritage", Self::parse_left_hand_side)
        });
        let (input, (id, super_class)) =
            (cond(has_name, name), opt(heritage)).parse(self.add_flags(GrammarFlags::STRICT))?;
        let (_, body) = input.parse_class_body(super_class.is_some())?;
        Ok((self, Declaration::Class { id, super_class, body }))
    }

    /// ```text
    /// class_body = "{" (class_member | ";")* "}"
    /// ```
    fn parse_class_body(self, is_derived: bool) -> Parsed<Self, Id<Clause>> {
        let mut class = ClassState { is_derived, constructor: None };
        let member = |input: Self| {
            cond(
                !input.skip_token(Semicolon),
                Self::as_node(|input: Self| input.parse_class_member(&mut class)),
            )
            .parse(input)
        };
        self.state.private_names.borrow_mut().enter_class();
        let result = Self::as_node(
            Self::in_brackets(OpenBrace, Self::list_until_brace(member)).map(Clause::ClassBody),
        )
        .parse(self);
        let undeclared = self.state.private_names.borrow_mut().exit_class();
        undeclared.into_iter().for_each(|(_, span)| {
            self.report_if(result.is_ok(), Cause::UndeclaredPrivateName, span.to_range())
        });
        result
    }

    /// ```text
    /// class_member = "static" "{" statement* "}" | "static"? member_head (method | initializer? semicolon)
    /// ```
    fn parse_class_member(self, class: &mut ClassState) -> Parsed<Self, Clause> {
        let next = Some(self.token())
            .filter(|token| token.is_word(ContextualKeyword::Static))
            .map(|token| self.peek_after(token));
        let is_static = next
            .is_some_and(|next| matches!(next.kind, Star | OpenBrace) || is_key_start(next))
            && self.skip_token(Name);
        let initializer_flags = (self.flags() & GrammarFlags::INHERITED)
            | GrammarFlags::IN
            | GrammarFlags::SUPER_PROPERTY
            | GrammarFlags::NEW_TARGET
            | GrammarFlags::NO_ARGUMENTS;
        if is_static && self.is_at(OpenBrace) {
            return self.in_function(
                initializer_flags | GrammarFlags::STATIC_BLOCK,
                None,
                |input| Self::braced_statements().map(Clause::StaticBlock).parse(input),
            );
        }

        let (_, head) = self.parse_member_head()?;
        let is_method = head.has_modifier() || self.is_at(OpenParen);
        let kind = match head.signature.kind {
            FunctionKind::Getter => MethodKind::Get,
            FunctionKind::Setter => MethodKind::Set,
            _ if is_method
                && !is_static
                && head.is_named(ContextualKeyword::Constructor)
                && !head.has_modifier() =>
            {
                MethodKind::Constructor
            }
            _ => MethodKind::Method,
        };
        self.check_member_name(&head, kind, [is_static, is_method], class);
        let (key, is_computed) = (head.key, head.is_computed());
        if !is_method {
            let initializer =
                |input: Self| input.in_function(initializer_flags, None, Self::parse_initializer);
            return terminated(initializer, Self::parse_semicolon)
                .map(|value| Clause::Field { key, value, is_computed, is_static })
                .parse(self);
        }
        let function_kind = match kind {
            MethodKind::Constructor if class.is_derived => FunctionKind::DerivedConstructor,
            MethodKind::Constructor => FunctionKind::Constructor,
            _ => head.signature.kind,
        };
        let (_, value) = self.parse_method(Signature { kind: function_kind, ..head.signature })?;
        Ok((self, Clause::Method { key, value, kind, is_computed, is_static }))
    }

    fn check_member_name(
        self,
        head: &MemberHead,
        kind: MethodKind,
        [is_static, is_method]: [bool; 2],
        class: &mut ClassState,
    ) {
        let token = head.key_token;
        let is_invalid = match token.word {
            ContextualKeyword::Constructor => {
                token.kind == PrivateName
                    || !is_method
                    || (!is_static && kind != MethodKind::Constructor)
            }
            _ => is_static && head.is_named(ContextualKeyword::Prototype),
        };
        self.report_if(is_invalid, Cause::InvalidMemberName, token.span());
        if token.kind == PrivateName {
            let result = self.state.private_names.borrow_mut().declare_name(
                Node::new(StringId(token.payload), token.span),
                kind,
                is_static,
            );
            result.unwrap_or_else(|error| self.report_error(error));
        } else if kind == MethodKind::Constructor
            && let Some(first) = class.constructor.replace(token.span())
        {
            self.report_error(
                SyntaxError::new(Cause::DuplicateKey, token.span()).with_related(first),
            );
        }
    }
}
