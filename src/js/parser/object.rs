//! Object literals, and the keys and modifiers that they share with classes.

use std::ops::Range;

use nom::Parser;

use super::combinators::*;
use super::function::{FunctionKind, Signature};
use super::{Cursor, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::error::{Cause, Expectation, SyntaxError};
use crate::js::strings::ContextualKeyword;
use crate::js::{Expression, Id, PropertyKind, StringId, Token};
use crate::text::MAX_PROBLEMS;

/// The part of a property or a class member before its value.
pub(super) struct MemberHead {
    pub(super) key: Id<Expression>,
    /// The first token of the key.
    pub(super) key_token: Token,
    pub(super) signature: Signature,
}

impl MemberHead {
    pub(super) fn is_computed(&self) -> bool {
        self.key_token.kind == OpenBracket
    }

    /// Returns whether the key is the name or the string `word`, however it is spelled.
    pub(super) fn is_named(&self, word: ContextualKeyword) -> bool {
        self.key_token.word == word && self.key_token.kind != PrivateName
    }

    pub(super) fn has_modifier(&self) -> bool {
        self.signature.is_async
            || self.signature.is_generator
            || self.signature.kind != FunctionKind::Method
    }
}

/// What makes an object valid only as a pattern.
#[derive(Default)]
struct LiteralChecks {
    first_proto: Option<Range<usize>>,
    errors: Vec<SyntaxError>,
}

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    /// ```text
    /// object = "{" (property ("," property)* ","?)? "}"
    /// ```
    #[inline(never)]
    pub(super) fn parse_object(self) -> Parsed<Self> {
        let mut checks = LiteralChecks::default();
        let (rest, id) = as_node(
            comma_list(OpenBrace, |input: Self| input.parse_property(&mut checks))
                .map(Expression::Object),
        )
        .parse(self)?;
        if !checks.errors.is_empty() {
            rest.state
                .literal_errors
                .borrow_mut()
                .extend(checks.errors.iter().map(|&error| (id, error)));
        }
        Ok((rest, id))
    }

    /// Beyond the limit only an object's first error is kept, which bounds the memory.
    fn defer_error(self, checks: &mut LiteralChecks, error: SyntaxError) {
        if checks.errors.is_empty()
            || checks.errors.len() + self.state.literal_errors.borrow().len() < MAX_PROBLEMS
        {
            checks.errors.push(error);
        }
    }

    /// ```text
    /// property = "..." assignment | member_head ":" assignment
    ///          | member_head method | identifier initializer?
    /// ```
    #[inline(always)]
    fn parse_property(self, checks: &mut LiteralChecks) -> Parsed<Self> {
        let start = self.start();
        if self.is_at(Ellipsis) {
            return self.parse_spread();
        }
        let (rest, head) = self.parse_member_head()?;
        rest.report_if(
            head.key_token.kind == PrivateName,
            Cause::Expected(Expectation::PropertyName),
            head.key_token.span(),
        );
        let (kind, (rest, value)) = match head.signature.kind {
            FunctionKind::Getter => (PropertyKind::Get, rest.parse_method(head.signature)?),
            FunctionKind::Setter => (PropertyKind::Set, rest.parse_method(head.signature)?),
            _ if head.has_modifier() || rest.is_at(OpenParen) => {
                (PropertyKind::Method, rest.parse_method(head.signature)?)
            }
            _ if rest.skip_token(Colon) => {
                if head.is_named(ContextualKeyword::Proto)
                    && let Some(first) = checks.first_proto.replace(head.key_token.span())
                {
                    rest.defer_error(
                        checks,
                        SyntaxError::new(Cause::DuplicateKey, head.key_token.span())
                            .with_related(first),
                    );
                }
                (PropertyKind::Init, rest.parse_assignment()?)
            }
            _ if head.key_token.kind.is_identifier_name() => {
                (PropertyKind::Shorthand, rest.parse_shorthand(head.key_token, checks)?)
            }
            _ => return rest.fail_with(Cause::ExpectedToken(Colon)),
        };
        let (key, is_computed) = (head.key, head.is_computed());
        Ok((rest, rest.finish_node(start, Expression::Property { key, value, kind, is_computed })))
    }

    fn parse_shorthand(self, name: Token, checks: &mut LiteralChecks) -> Parsed<Self> {
        if !name.kind.is_identifier() && !matches!(self.kind(), Comma | CloseBrace | Assign) {
            return self.fail_with(Cause::ExpectedToken(Colon));
        }
        self.check_reference(name);
        let left = self.push_node(name.span, Expression::Identifier(StringId(name.payload)));
        let operator = self.token();
        let (rest, initializer) = self.parse_initializer()?;
        let Some(right) = initializer else { return Ok((rest, left)) };
        rest.defer_error(checks, SyntaxError::new(Cause::ShorthandInitializer, operator.span()));
        Ok((rest, rest.finish_node(name.span.start, Expression::AssignmentPattern { left, right })))
    }

    /// A modifier is a key itself unless a key follows it.
    ///
    /// ```text
    /// member_head = ("get" | "set" | "async"? "*"?) key
    /// key         = identifier_name | private_name | string | number | "[" assignment "]"
    /// ```
    #[inline(always)]
    pub(super) fn parse_member_head(self) -> Parsed<Self, MemberHead> {
        let first = self.token();
        let mut signature = Signature {
            kind: FunctionKind::Method,
            is_async: false,
            is_generator: false,
            start: first.span.start,
        };
        if first.kind == Async
            || first.is_word(ContextualKeyword::Get)
            || first.is_word(ContextualKeyword::Set)
        {
            let next = self.peek_after(first);
            signature.is_async = first.kind == Async
                && !next.after_line_terminator
                && (next.kind == Star || is_key_start(next));
            if first.kind != Async && is_key_start(next) {
                signature.kind = if first.word == ContextualKeyword::Get {
                    FunctionKind::Getter
                } else {
                    FunctionKind::Setter
                };
            }
            if signature.is_async || signature.kind != FunctionKind::Method {
                self.advance();
            }
        }
        signature.is_generator = self.skip_token(Star);
        let key_token = self.token();
        let (rest, key) = match key_token.kind {
            kind if kind == Name || kind.is_identifier_name() => (self, self.consume_name()),
            String | Number | BigInt => (self, self.consume_literal()),
            PrivateName => {
                let name = self.advance().to_identifier();
                (self, self.push_node(key_token.span, Expression::PrivateName(name.value)))
            }
            OpenBracket => in_brackets(OpenBracket, Self::parse_assignment).parse(self)?,
            _ => return self.fail_with(Cause::Expected(Expectation::PropertyName)),
        };
        Ok((rest, MemberHead { key, key_token, signature }))
    }
}

pub(super) fn is_key_start(token: Token) -> bool {
    token.kind.is_identifier_name()
        || matches!(token.kind, String | Number | BigInt | PrivateName | OpenBracket)
}
