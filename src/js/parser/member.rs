//! Member accesses, calls, `new`, `super` and `import()`.

use nom::Parser;
use nom::sequence::{preceded, terminated};

use super::combinators::*;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::input::{ParseInline, inline_rule};
use crate::js::TokenKind::*;
use crate::js::error::{Cause, Expectation};
use crate::js::strings::ContextualKeyword;
use crate::js::{Expression, Id, List, StringId};

/// Whether a chain of suffixes may include calls. The callee of `new` may not.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Calls {
    Allowed,
    Excluded,
}

impl<T: Tracer> Cursor<'_, '_, T> {
    /// ```text
    /// left_hand_side = primary suffix*
    /// ```
    #[inline(always)]
    pub(super) fn parse_left_hand_side(self) -> Parsed<Self> {
        let token = self.token();
        let (rest, head) = match token.kind {
            Name if !token.word.is_restricted() => self.trace(
                "primary",
                #[inline(always)]
                |input| Ok((input, input.consume_name())),
            )?,
            Async => self.trace("primary", Self::parse_async_head)?,
            _ => self.trace("primary", Self::parse_primary)?,
        };
        let has_suffix = matches!(
            rest.kind(),
            Dot | OpenParen | OpenBracket | QuestionDot | TemplateSpan | TemplateTail
        );
        let (rest, expression) = if has_suffix {
            rest.trace("suffixes", |input| {
                input.parse_suffixes(token.span.start, head, Calls::Allowed)
            })?
        } else {
            (rest, head)
        };
        Ok((rest, expression))
    }

    /// ```text
    /// suffix = ("." | "?.") member_name | "?."? "[" expression "]" | "?."? arguments | template
    /// ```
    #[inline(never)]
    fn parse_suffixes(
        mut self,
        start: u32,
        mut object: Id<Expression>,
        calls: Calls,
    ) -> Parsed<Self> {
        let mut is_chain = false;
        loop {
            let is_optional = self.is_at(QuestionDot);
            if is_optional {
                let operator = self.advance();
                self.report_if(
                    calls == Calls::Excluded,
                    Cause::InvalidOptionalChain,
                    operator.span(),
                );
                is_chain = true;
            }
            let expression;
            (self, expression) = match self.kind() {
                OpenParen if calls == Calls::Allowed || is_optional => {
                    let (rest, arguments) = self.parse_arguments()?;
                    (rest, Expression::Call { callee: object, arguments, is_optional })
                }
                OpenBracket => {
                    let (rest, property) =
                        in_brackets(OpenBracket, Self::parse_expression).parse(self)?;
                    (rest, Expression::ComputedMember { object, property, is_optional })
                }
                TemplateSpan | TemplateTail => {
                    self.report_if(is_chain, Cause::InvalidOptionalChain, self.token().span());
                    let (rest, quasi) = self.parse_template(true)?;
                    (rest, Expression::TaggedTemplate { tag: object, quasi })
                }
                _ if is_optional || self.skip_token(Dot) => {
                    let (rest, property) = self.parse_member_name()?;
                    (rest, Expression::Member { object, property, is_optional })
                }
                _ if is_chain => {
                    return Ok((self, self.finish_node(start, Expression::Chain(object))));
                }
                _ => return Ok((self, object)),
            };
            object = self.finish_node(start, expression);
        }
    }

    /// ```text
    /// member_name = identifier_name | private_name
    /// ```
    #[inline(always)]
    fn parse_member_name(self) -> Parsed<Self> {
        match self.kind() {
            kind if kind == Name || kind.is_identifier_name() => Ok((self, self.consume_name())),
            PrivateName => Ok((self, self.consume_private_reference())),
            _ => self.fail_with(Cause::Expected(Expectation::PropertyName)),
        }
    }

    pub(super) fn consume_private_reference(self) -> Id<Expression> {
        let token = self.advance();
        let is_in_class = self
            .state
            .private_names
            .borrow_mut()
            .add_reference(StringId(token.payload), token.span);
        self.report_if(!is_in_class, Cause::UndeclaredPrivateName, token.span());
        self.push_node(token.span, Expression::PrivateName(StringId(token.payload)))
    }

    /// ```text
    /// arguments = "(" (element ("," element)* ","?)? ")"
    /// ```
    #[inline(never)]
    pub(super) fn parse_arguments(self) -> Parsed<Self, List<Expression>> {
        comma_list(OpenParen, inline_rule(Self::parse_element)).parse_inline(self)
    }

    /// ```text
    /// element = "..."? assignment
    /// ```
    #[inline(always)]
    pub(super) fn parse_element(self) -> Parsed<Self> {
        if self.is_at(Ellipsis) { self.parse_spread() } else { self.parse_assignment() }
    }

    #[inline(never)]
    pub(super) fn parse_spread(self) -> Parsed<Self> {
        let spread = preceded(match_token(Ellipsis), Self::parse_assignment);
        as_node(spread.map(|argument| Expression::Spread {
            argument,
            is_followed_by_comma: self.is_at(Comma),
        }))
        .parse(self)
    }

    /// ```text
    /// new = "new" "." "target" | "new" primary suffix* arguments?
    /// ```
    pub(super) fn parse_new(self) -> Parsed<Self> {
        if self.peek_after(self.token()).kind == Dot {
            return self.parse_meta_property(ContextualKeyword::Target, GrammarFlags::NEW_TARGET);
        }
        let start = self.advance().span.start;
        let first = self.token();
        let (rest, head) = self.enter_level("primary", Self::parse_primary)?;
        let is_import = matches!(rest.find_unparenthesized(head), Some(Expression::Import { .. }));
        rest.report_if(is_import, Cause::Expected(Expectation::Expression), first.span());
        rest.report_if(
            first.kind == Super && rest.is_at(OpenParen),
            Cause::MisplacedSuper,
            first.span(),
        );
        let (rest, callee) = rest.parse_suffixes(first.span.start, head, Calls::Excluded)?;
        let (rest, arguments) =
            opt_if(|input| input.is_at(OpenParen), Self::parse_arguments).parse(rest)?;
        Ok((
            rest,
            rest.finish_node(
                start,
                Expression::New { callee, arguments: arguments.unwrap_or(List::EMPTY) },
            ),
        ))
    }

    /// ```text
    /// import = "import" "." "meta" | "import" "(" assignment ("," (assignment ","?)?)? ")"
    /// ```
    pub(super) fn parse_import_expression(self) -> Parsed<Self> {
        if self.peek_after(self.token()).kind == Dot {
            return self.parse_meta_property(ContextualKeyword::Meta, GrammarFlags::MODULE);
        }
        let options = terminated(Self::parse_assignment, opt(match_token(Comma)));
        let options = opt_if(|input| !input.is_at(CloseParen), options);
        let arguments = (Self::parse_assignment, opt(preceded(match_token(Comma), options)));
        let import = preceded(match_token(Import), in_brackets(OpenParen, arguments));
        as_node(
            import
                .map(|(source, options)| Expression::Import { source, options: options.flatten() }),
        )
        .parse(self)
    }

    fn parse_meta_property(self, word: ContextualKeyword, required: GrammarFlags) -> Parsed<Self> {
        let (start, meta) = (self.start(), self.consume_name());
        self.advance();
        if !self.token().is_word(word) {
            return self.fail_with(Cause::Expected(Expectation::MetaProperty));
        }
        let property = self.consume_name();
        self.report_if(
            !self.has_flags(required),
            Cause::MisplacedMetaProperty,
            self.span_from(start).to_range(),
        );
        Ok((self, self.finish_node(start, Expression::MetaProperty { meta, property })))
    }

    /// ```text
    /// super = "super" &("(" | "." identifier_name | "[")
    /// ```
    pub(super) fn parse_super(self) -> Parsed<Self> {
        let keyword = self.advance();
        let is_allowed = match self.kind() {
            OpenParen => self.has_flags(GrammarFlags::SUPER_CALL),
            Dot if self.peek_after(self.token()).kind == PrivateName => false,
            Dot | OpenBracket => self.has_flags(GrammarFlags::SUPER_PROPERTY),
            _ => return self.fail_with(Cause::Expected(Expectation::SuperSuffix)),
        };
        self.report_if(!is_allowed, Cause::MisplacedSuper, keyword.span());
        Ok((self, self.push_node(keyword.span, Expression::Super)))
    }
}
