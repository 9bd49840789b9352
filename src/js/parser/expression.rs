//! Operators, from the comma down to `++`, by recursive descent. Precedence is a loop, and not a
//! production for each level.

use nom::Parser;
use nom::sequence::{delimited, preceded};

use super::combinators::*;
use super::cursor::FunctionState;
use super::pattern::Target;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::{self, *};
use crate::js::error::{Cause, Expectation, SyntaxError};
use crate::js::{Expression, Fixity, Id, Token};
use crate::text::TextRange;

const RELATIONAL_PRECEDENCE: u8 = 8;

/// Returns how tightly a binary operator binds, or 0 for any other token.
#[inline(always)]
pub(in crate::js) fn get_precedence(kind: TokenKind) -> u8 {
    match kind {
        Nullish => 1,
        Or => 2,
        And => 3,
        BitOr => 4,
        BitXor => 5,
        BitAnd => 6,
        Equal | NotEqual | StrictEqual | StrictNotEqual => 7,
        Less | Greater | LessEqual | GreaterEqual | Instanceof | In => RELATIONAL_PRECEDENCE,
        ShiftLeft | ShiftRight | ShiftUnsigned => 9,
        Plus | Minus => 10,
        Star | Slash | Percent => 11,
        Power => 12,
        _ => 0,
    }
}

#[inline(always)]
fn is_compound_assignment(kind: TokenKind) -> bool {
    (PlusAssign as u8..=NullishAssign as u8).contains(&(kind as u8))
}

impl<T: Tracer> Cursor<'_, '_, T> {
    /// ```text
    /// expression = assignment ("," assignment)*
    /// ```
    #[inline(always)]
    pub(super) fn parse_expression(self) -> Parsed<Self> {
        let start = self.start();
        let (rest, first) = self.parse_assignment()?;
        if rest.is_at(Comma) { rest.parse_sequence(start, first) } else { Ok((rest, first)) }
    }

    #[inline(never)]
    fn parse_sequence(self, start: u32, first: Id<Expression>) -> Parsed<Self> {
        let others = separate_by_commas(None, as_element(Self::parse_assignment));
        let first = as_element(nom::combinator::success(first));
        let (rest, expressions) = as_list((first, match_token(Comma), others)).parse(self)?;
        Ok((rest, rest.finish_node(start, Expression::Sequence(expressions))))
    }

    /// ```text
    /// assignment = yield | binary
    ///            | binary "?" assignment ":" assignment
    ///            | target assignment_operator assignment
    ///            | arrow_parameters "=>" arrow_body
    /// ```
    #[inline(always)]
    pub(super) fn parse_assignment(self) -> Parsed<Self> {
        self.enter_level("assignment", Self::dispatch_assignment)
    }

    #[inline(never)]
    fn dispatch_assignment(self) -> Parsed<Self> {
        let (start, first) = (self.start(), self.kind());
        if first == Yield && self.is_at_yield_operator() {
            return self.parse_yield();
        }
        let (rest, left) = self.parse_binary(0)?;
        match rest.kind() {
            Question => rest.parse_conditional(start, left),
            Arrow => rest.parse_arrow(start, first, left),
            operator if operator == Assign || is_compound_assignment(operator) => {
                rest.parse_assigned_value(start, left)
            }
            _ => Ok((rest, left)),
        }
    }

    #[inline(never)]
    fn parse_assigned_value(self, start: u32, left: Id<Expression>) -> Parsed<Self> {
        let operator = self.advance().kind;
        self.convert_to_pattern(
            left,
            if operator == Assign { Target::Assignment } else { Target::Simple },
        );
        let (rest, right) = self.parse_assignment()?;
        Ok((rest, rest.finish_node(start, Expression::Assignment { operator, left, right })))
    }

    #[inline(never)]
    fn parse_conditional(self, start: u32, test: Id<Expression>) -> Parsed<Self> {
        let consequent = in_flags(|flags| flags | GrammarFlags::IN, Self::parse_assignment);
        let consequent = delimited(match_token(Question), consequent, expect_token(Colon));
        let (rest, (consequent, alternate)) = (consequent, Self::parse_assignment).parse(self)?;
        Ok((rest, rest.finish_node(start, Expression::Conditional { test, consequent, alternate })))
    }

    /// Parses the operators that bind more tightly than `min_precedence`.
    ///
    /// ```text
    /// binary = (unary | private_name &"in") (binary_operator binary)*
    /// ```
    #[inline(always)]
    fn parse_binary(self, min_precedence: u8) -> Parsed<Self> {
        let start = self.start();
        let (rest, left) = if self.is_at(PrivateName) {
            self.parse_private_operand(min_precedence)?
        } else {
            self.parse_unary()?
        };
        if get_precedence(rest.kind()) > min_precedence {
            let (rest, binary) = rest
                .trace("operators", |input| input.parse_operators(start, left, min_precedence))?;
            return Ok((rest, binary));
        }
        Ok((rest, left))
    }

    #[inline(never)]
    fn parse_operators(
        mut self,
        start: u32,
        mut left: Id<Expression>,
        min_precedence: u8,
    ) -> Parsed<Self> {
        loop {
            let operator = self.kind();
            let precedence = get_precedence(operator);
            if precedence <= min_precedence || (operator == In && !self.has_flags(GrammarFlags::IN))
            {
                return Ok((self, left));
            }
            self.advance();
            let right;
            (self, right) = match operator {
                Power => self.parse_exponent(left)?,
                _ => self.parse_binary(precedence)?,
            };
            if operator == Nullish {
                self.check_nullish_operands([left, right]);
            }
            let expression = match operator {
                Nullish | Or | And => Expression::Logical { operator, left, right },
                _ => Expression::Binary { operator, left, right },
            };
            left = self.finish_node(start, expression);
        }
    }

    fn check_nullish_operands(self, operands: [Id<Expression>; 2]) {
        let is_mixed = |&id: &_| {
            matches!(
                self.find_unparenthesized(id),
                Some(Expression::Logical { operator: And | Or, .. })
            )
        };
        if let Some(id) = operands.into_iter().find(is_mixed) {
            self.report(Cause::MixedNullish, self.get_node(id).span());
        }
    }

    /// `**` associates to the right.
    #[cold]
    fn parse_exponent(self, base: Id<Expression>) -> Parsed<Self> {
        let is_unary = matches!(
            self.find_unparenthesized(base),
            Some(Expression::Unary { .. } | Expression::Await(_))
        );
        self.report_if(is_unary, Cause::UnaryBeforePower, self.get_node(base).span());
        self.enter_level("exponent", |input| input.parse_binary(get_precedence(Power) - 1))
    }

    #[cold]
    fn parse_private_operand(self, min_precedence: u8) -> Parsed<Self> {
        if self.peek_after(self.token()).kind != In
            || !self.has_flags(GrammarFlags::IN)
            || min_precedence >= RELATIONAL_PRECEDENCE
        {
            return self.fail_with(Cause::Expected(Expectation::Expression));
        }
        Ok((self, self.consume_private_reference()))
    }

    /// ```text
    /// unary = (unary_operator | "++" | "--" | "await") unary | left_hand_side ("++" | "--")?
    /// ```
    #[inline(always)]
    fn parse_unary(self) -> Parsed<Self> {
        let start = self.start();
        let (rest, argument) = match self.kind() {
            Not | Minus | Plus | BitNot | Typeof | Void | Delete | Increment | Decrement => {
                self.parse_prefixed()?
            }
            Await if self.is_at_await_operator() => self.parse_prefixed()?,
            _ => self.parse_left_hand_side()?,
        };
        if !matches!(rest.kind(), Increment | Decrement) || rest.token().after_line_terminator {
            return Ok((rest, argument));
        }
        rest.convert_to_pattern(argument, Target::Simple);
        let operator = rest.advance().kind;
        Ok((
            rest,
            rest.finish_node(
                start,
                Expression::Update { operator, fixity: Fixity::Postfix, argument },
            ),
        ))
    }

    #[inline(never)]
    fn parse_prefixed(self) -> Parsed<Self> {
        let (rest, token) =
            if self.is_at(Await) { self.parse_await_keyword()? } else { (self, self.advance()) };
        let (rest, argument) = rest.enter_level("unary", Self::parse_unary)?;
        let expression = match token.kind {
            Await => Expression::Await(argument),
            operator @ (Increment | Decrement) => {
                rest.convert_to_pattern(argument, Target::Simple);
                Expression::Update { operator, fixity: Fixity::Prefix, argument }
            }
            operator => Expression::Unary { operator, argument },
        };
        if token.kind == Delete {
            rest.check_deleted(argument);
        }
        Ok((rest, rest.finish_node(token.span.start, expression)))
    }

    fn check_deleted(self, argument: Id<Expression>) {
        let node = self.get_node(argument);
        match node.value {
            Expression::Chain(member) => self.check_deleted(member),
            Expression::Identifier(_) => self.report_if(
                self.has_flags(GrammarFlags::STRICT),
                Cause::StrictDelete,
                node.span(),
            ),
            Expression::Member { property, .. } => self.report_if(
                matches!(self.get_node(property).value, Expression::PrivateName(_)),
                Cause::DeletedPrivateName,
                node.span(),
            ),
            _ => {}
        }
    }

    /// Where `await` or `yield` is an identifier, an operand on its line shows that the operator is
    /// meant.
    fn is_followed_by_operand(self) -> bool {
        let next = self.peek_after(self.token());
        let is_literal = matches!(next.kind, String | Number | Null | True | False | Function);
        let is_operand = is_literal || matches!(next.kind, Name | This | New | Import | Super);
        is_operand && !next.after_line_terminator
    }

    fn is_at_await_operator(self) -> bool {
        self.has_flags(GrammarFlags::AWAIT | GrammarFlags::MODULE) || self.is_followed_by_operand()
    }

    fn is_at_yield_operator(self) -> bool {
        self.has_flags(GrammarFlags::YIELD) || self.is_followed_by_operand()
    }

    /// Matches `await` as an operator or a modifier.
    #[inline(always)]
    pub(super) fn parse_await_keyword(self) -> Parsed<Self, Token> {
        validate(match_token(Await), Self::check_await).parse(self)
    }

    #[inline(never)]
    fn check_await(self, keyword: &Token) {
        if !self.has_flags(GrammarFlags::AWAIT) {
            // `async` would not make `await` valid in parameters.
            let is_in_body = !self.has_flags(GrammarFlags::PARAMETERS);
            let offset = self.state.function.get().async_offset.filter(|_| is_in_body);
            let related = offset.map(|offset| TextRange { start: offset, end: offset });
            self.report_error(SyntaxError {
                cause: Cause::AwaitOutsideAsync,
                span: keyword.span,
                related,
            });
        }
        self.check_suspension(keyword);
    }

    fn check_suspension(self, keyword: &Token) {
        let is_in_parameters = self.has_flags(GrammarFlags::PARAMETERS);
        self.report_if(is_in_parameters, Cause::SuspensionInParameters, keyword.span());
        self.state
            .function
            .update(|function| FunctionState { suspension: Some(keyword.span), ..function });
    }

    /// ```text
    /// yield = "yield" ("*"? assignment)?
    /// ```
    #[inline(never)]
    fn parse_yield(self) -> Parsed<Self> {
        let keyword = require_flags(GrammarFlags::YIELD, Cause::YieldOutsideGenerator, Yield);
        let has_argument = |input: Self| {
            !input.is_at_semicolon()
                && !matches!(input.kind(), CloseParen | CloseBracket | Comma | Colon | In)
        };
        let argument = opt_if(has_argument, (opt(match_token(Star)), Self::parse_assignment));
        let expression =
            preceded(validate(keyword, Self::check_suspension), argument).map(|parts| {
                let (star, argument) = parts.unzip();
                Expression::Yield { argument, is_delegate: star.flatten().is_some() }
            });
        as_node(expression).parse(self)
    }
}
