//! Identifiers, literals, templates and parens.

use nom::{Err, Parser};

use super::combinators::*;
use super::cursor::{Failure, FunctionState};
use super::function::Naming;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::*;
use crate::js::error::{Cause, Expectation};
use crate::js::lexer::{compute_number_value, decode_template};
use crate::js::regex::validate_regex;
use crate::js::strings::ContextualKeyword;
use crate::js::token::Spelling;
use crate::js::{Expression, Id, Identifier, Node, StringId, Token};
use crate::text::TextRange;

impl<T: Tracer> Cursor<'_, '_, T> {
    /// ```text
    /// primary = identifier | literal | "this" | array | object | function | class | template
    ///         | parenthesized | new | super | import
    /// ```
    #[inline(never)]
    pub(super) fn parse_primary(self) -> Parsed<Self> {
        let value = match self.kind() {
            String | Number | BigInt => return Ok((self, self.consume_literal())),
            This => Expression::This,
            Null => Expression::Null,
            kind @ (True | False) => Expression::Boolean(kind == True),
            OpenParen => return self.parse_parenthesized(),
            OpenBracket => return self.parse_array(),
            OpenBrace => return self.parse_object(),
            Function => {
                return self
                    .parse_function_or_class(|input| input.parse_function(Naming::Expression));
            }
            Async if self.is_at_async_function() => {
                return self
                    .parse_function_or_class(|input| input.parse_function(Naming::Expression));
            }
            Class => {
                return self.parse_function_or_class(|input| input.parse_class(Naming::Expression));
            }
            TemplateSpan | TemplateTail => return self.parse_template(false),
            Slash | SlashAssign => return self.parse_regex(),
            New => return self.parse_new(),
            Super => return self.parse_super(),
            Import => return self.parse_import_expression(),
            kind if kind.is_identifier() || kind == EscapedKeyword => {
                self.check_reference(self.token());
                return Ok((self, self.consume_name()));
            }
            _ => return self.fail_with(Cause::Expected(Expectation::Expression)),
        };
        let token = self.advance();
        Ok((self, self.push_node(token.span, value)))
    }

    /// Consumes any name or keyword, without checks.
    #[inline(always)]
    pub(super) fn consume_name(self) -> Id<Expression> {
        let token = self.advance();
        self.push_node(token.span, Expression::Identifier(StringId(token.payload)))
    }

    /// Parses the name of a variable or a label, which must not be reserved here.
    #[inline(always)]
    pub(super) fn parse_identifier_token(self) -> Parsed<Self, Identifier> {
        let token = self.token();
        if token.kind != Name || token.word.is_restricted() {
            if !token.kind.is_identifier_name()
                || (token.kind.is_keyword()
                    && !token.kind.is_identifier()
                    && token.after_line_terminator)
            {
                return self.fail_with(Cause::Expected(Expectation::Identifier));
            }
            self.check_identifier(token);
        }
        self.advance();
        Ok((self, token.to_identifier()))
    }

    pub(super) fn check_reference(self, token: Token) {
        self.check_identifier(token);
        self.report_if(
            token.word == ContextualKeyword::Arguments
                && self.has_flags(GrammarFlags::NO_ARGUMENTS),
            Cause::ArgumentsInInitializer,
            token.span(),
        );
    }

    #[inline(never)]
    fn check_identifier(self, token: Token) {
        self.report_if(!token.kind.is_identifier(), Cause::ReservedWord, token.span());
        self.report_if(self.is_reserved(token.word), Cause::ReservedInContext, token.span());
        if token.word == ContextualKeyword::Await {
            self.state.function.update(|function| FunctionState {
                await_identifier: Some(token.span),
                ..function
            });
        }
    }

    pub(super) fn is_reserved(self, word: ContextualKeyword) -> bool {
        self.has_flags(match word {
            ContextualKeyword::Await => {
                GrammarFlags::AWAIT | GrammarFlags::MODULE | GrammarFlags::STATIC_BLOCK
            }
            ContextualKeyword::Yield => GrammarFlags::YIELD | GrammarFlags::STRICT,
            ContextualKeyword::Let
            | ContextualKeyword::Static
            | ContextualKeyword::StrictReserved => GrammarFlags::STRICT,
            _ => GrammarFlags::empty(),
        })
    }

    /// Consumes a string, a number or a BigInt.
    #[inline(always)]
    pub(super) fn consume_literal(self) -> Id<Expression> {
        let token = self.advance();
        self.report_if(
            token.spelling == Spelling::LegacyOctal && self.has_flags(GrammarFlags::STRICT),
            Cause::StrictOctal,
            token.span(),
        );
        let value =
            match token.kind {
                String => Expression::String(StringId(token.payload)),
                Number => Expression::Number(token.smi().map_or_else(
                    || compute_number_value(&self.state.source[token.span()]),
                    f64::from,
                )),
                _ => Expression::BigInt,
            };
        self.push_node(token.span, value)
    }

    /// The lexer has read a division, because only the grammar knows that an operand starts here.
    #[inline(never)]
    fn parse_regex(self) -> Parsed<Self> {
        let token = self.state.lexer.borrow_mut().rescan_regex(self.token());
        self.state.token.set(token);
        let id = self.push_node(token.span, Expression::Regex);
        if token.kind == Illegal {
            return self.fail_with(Cause::Expected(Expectation::Expression));
        }
        self.report_if_error(validate_regex(&self.state.source[token.span()], token.span().start));
        self.advance();
        Ok((self, id))
    }

    /// ```text
    /// template = template_tail | template_span expression (template_span expression)* template_tail
    /// ```
    #[inline(never)]
    pub(super) fn parse_template(self, is_tagged: bool) -> Parsed<Self> {
        let parts = |mut input: Self| loop {
            let token = input.token();
            if token.kind == Illegal {
                return input.fail_with(Cause::UnterminatedTemplate);
            }
            input.push_element(input.consume_template_text(is_tagged));
            if token.kind == TemplateTail {
                return Ok((input, ()));
            }
            input.state.substitution_depths.borrow_mut().push(input.state.bracket_depth.get());
            let expression = in_flags(|flags| flags | GrammarFlags::IN, Self::parse_expression);
            (input, ()) = as_element(expression).parse(input)?;
            if !input.is_at(CloseBrace) {
                let cause = Cause::ExpectedToken(CloseBrace);
                return Err(Err::Failure(Failure { cause, opener: token.span.end - 1 }));
            }
            input.rescan_template();
        };
        as_node(as_list(parts).map(Expression::Template)).parse(self)
    }

    /// Reads the current `}` again, as the end of a substitution.
    pub(super) fn rescan_template(self) {
        self.state.substitution_depths.borrow_mut().pop();
        self.state.token.set(self.state.lexer.borrow_mut().rescan_template(self.token()));
    }

    fn consume_template_text(self, is_tagged: bool) -> Id<Expression> {
        let token = self.advance();
        let is_tail = token.kind == TemplateTail;
        let span = TextRange {
            start: token.span.start + 1,
            end: token.span.end - if is_tail { 1 } else { 2 },
        };
        let cooked = match decode_template(&self.state.source[span.to_range()], span.start as usize)
        {
            Ok(literal) => Some(self.state.lexer.borrow_mut().strings.intern_literal(literal)),
            Err(_) if is_tagged => None,
            Err(error) => {
                self.report_error(error);
                None
            }
        };
        self.push_node(span, Expression::TemplateElement { cooked, is_tail })
    }

    /// Before `=>` it returns the elements as an array pattern, which `parse_arrow` takes apart.
    ///
    /// ```text
    /// parenthesized = "(" expression ")" | arguments &"=>"
    /// ```
    #[inline(never)]
    fn parse_parenthesized(self) -> Parsed<Self> {
        let (start, mut inner_span, mut is_expression) = (self.start(), None::<TextRange>, false);
        let mut has_spread = false;
        let element = |input: Self| {
            let element_start = input.start();
            has_spread |= input.is_at(Ellipsis);
            let result = input.parse_element();
            (inner_span, is_expression) = (
                Some(input.span_from(inner_span.map_or(element_start, |span| span.start))),
                !input.is_at(Comma),
            );
            result
        };
        let (rest, elements) = comma_list(OpenParen, element).parse(self)?;
        let mut ids = rest.iter_list(elements);
        let id = match (ids.len(), ids.next(), inner_span.filter(|_| is_expression && !has_spread))
        {
            _ if rest.is_at(Arrow) => {
                return Ok((rest, rest.finish_node(start, Expression::ArrayPattern(elements))));
            }
            (1, Some(only), Some(_)) => only,
            (_, _, Some(span)) => rest.push_node(span, Expression::Sequence(elements)),
            _ => return rest.fail_with(Cause::ExpectedToken(Arrow)),
        };
        rest.update_node(id, Node::mark_parenthesized);
        Ok((rest, id))
    }

    /// ```text
    /// array = "[" (element? ",")* element? "]"
    /// ```
    #[inline(never)]
    pub(super) fn parse_array(self) -> Parsed<Self> {
        let element = |input: Self| {
            if input.is_at(Comma) {
                Ok((input, input.push_node(input.token().span, Expression::Elision)))
            } else {
                input.parse_element()
            }
        };
        as_node(comma_list(OpenBracket, element).map(Expression::Array)).parse(self)
    }
}
