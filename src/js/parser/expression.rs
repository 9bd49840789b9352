//! Operators, from the comma down to `++`. Precedence is a loop, and not a production for each level.

use super::pattern::Target;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::TokenKind::{self, *};
use crate::js::error::{Cause, Expectation, SyntaxError};
use crate::js::{Expression, Fixity, Id};

const RELATIONAL_PRECEDENCE: u8 = 8;

/// Returns how tightly a binary operator binds, or 0 for any other token.
#[inline(always)]
fn get_precedence(kind: TokenKind) -> u8 {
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

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    /// ```text
    /// expression = assignment ("," assignment)*
    /// ```
    #[inline(always)]
    pub(super) fn parse_expression(self) -> Parsed<Self> {
        let start = self.start();
        let (_, first) = self.parse_assignment()?;
        if self.is_at(Comma) { self.parse_sequence(start, first) } else { Ok((self, first)) }
    }

    #[inline(never)]
    fn parse_sequence(self, start: u32, first: Id<Expression>) -> Parsed<Self> {
        let (_, expressions) = self.collect_list(|| {
            self.push_element(first);
            while self.skip_token(Comma) {
                self.push_element(self.parse_assignment()?.1);
            }
            Ok(())
        })?;
        Ok((self, self.finish_node(start, Expression::Sequence(expressions))))
    }

    /// ```text
    /// assignment = yield | binary
    ///            | binary "?" assignment ":" assignment
    ///            | target assignment_operator assignment
    ///            | arrow_parameters "=>" arrow_body
    /// ```
    #[inline(never)]
    pub(super) fn parse_assignment(self) -> Parsed<Self> {
        self.enter_level(
            "assignment",
            #[inline(always)]
            |input| {
                let (start, first) = (input.start(), input.kind());
                if first == Yield && input.is_at_yield_operator() {
                    let (_, expression) = input.parse_yield()?;
                    return Ok((input, expression));
                }
                let (_, left) = input.parse_binary(0)?;
                let (_, expression) = match input.kind() {
                    Question => input.parse_conditional(start, left)?,
                    Arrow => input.parse_arrow(start, first, left)?,
                    operator if operator == Assign || is_compound_assignment(operator) => {
                        input.parse_assigned_value(start, left)?
                    }
                    _ => (input, left),
                };
                Ok((input, expression))
            },
        )
    }

    #[inline(never)]
    fn parse_assigned_value(self, start: u32, left: Id<Expression>) -> Parsed<Self> {
        let operator = self.advance().kind;
        self.convert_to_pattern(
            left,
            if operator == Assign { Target::Assignment } else { Target::Simple },
        );
        let (_, right) = self.parse_assignment()?;
        Ok((self, self.finish_node(start, Expression::Assignment { operator, left, right })))
    }

    #[inline(never)]
    fn parse_conditional(self, start: u32, test: Id<Expression>) -> Parsed<Self> {
        self.advance();
        let (_, consequent) = self.add_flags(GrammarFlags::IN).parse_assignment()?;
        if !self.skip_token(Colon) {
            return self.fail_with(Cause::ExpectedToken(Colon));
        }
        let (_, alternate) = self.parse_assignment()?;
        Ok((self, self.finish_node(start, Expression::Conditional { test, consequent, alternate })))
    }

    /// Parses the operators that bind more tightly than `min_precedence`.
    ///
    /// ```text
    /// binary = (unary | private_name &"in") (binary_operator binary)*
    /// ```
    #[inline(always)]
    fn parse_binary(self, min_precedence: u8) -> Parsed<Self> {
        let start = self.start();
        let (_, left) = if self.is_at(PrivateName) {
            self.parse_private_operand(min_precedence)?
        } else {
            self.parse_unary()?
        };
        if get_precedence(self.kind()) > min_precedence {
            let (_, binary) = self.parse_operators(start, left, min_precedence)?;
            return Ok((self, binary));
        }
        Ok((self, left))
    }

    #[inline(never)]
    fn parse_operators(
        self,
        start: u32,
        mut left: Id<Expression>,
        min_precedence: u8,
    ) -> Parsed<Self> {
        loop {
            let (operator, precedence) = (self.kind(), get_precedence(self.kind()));
            if precedence <= min_precedence || (operator == In && !self.has_flags(GrammarFlags::IN))
            {
                return Ok((self, left));
            }
            self.advance();
            let (_, right) = if operator == Power {
                self.parse_exponent(left)?
            } else {
                self.parse_binary(precedence)?
            };
            if operator == Nullish {
                let is_mixed = |&id: &_| {
                    matches!(
                        self.find_unparenthesized(id),
                        Some(Expression::Logical { operator: And | Or, .. })
                    )
                };
                [left, right].into_iter().find(is_mixed).inspect(|&id| {
                    self.report_if(true, Cause::MixedNullish, self.get_node(id).span())
                });
            }
            let is_logical = matches!(operator, Nullish | Or | And);
            left = self.finish_node(
                start,
                if is_logical {
                    Expression::Logical { operator, left, right }
                } else {
                    Expression::Binary { operator, left, right }
                },
            );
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
        let (_, argument) = match self.kind() {
            Not | Minus | Plus | BitNot | Typeof | Void | Delete | Increment | Decrement => {
                self.parse_prefixed()?
            }
            Await if self.is_at_await_operator() => self.parse_prefixed()?,
            _ => self.parse_left_hand_side()?,
        };
        if !matches!(self.kind(), Increment | Decrement) || self.token().after_line_terminator {
            return Ok((self, argument));
        }
        self.convert_to_pattern(argument, Target::Simple);
        let operator = self.advance().kind;
        Ok((
            self,
            self.finish_node(
                start,
                Expression::Update { operator, fixity: Fixity::Postfix, argument },
            ),
        ))
    }

    #[inline(never)]
    fn parse_prefixed(self) -> Parsed<Self> {
        let token = if self.is_at(Await) { self.consume_await() } else { self.advance() };
        let (_, argument) = self.enter_level("unary", Self::parse_unary)?;
        let expression = match token.kind {
            Await => Expression::Await(argument),
            operator @ (Increment | Decrement) => {
                self.convert_to_pattern(argument, Target::Simple);
                Expression::Update { operator, fixity: Fixity::Prefix, argument }
            }
            operator => Expression::Unary { operator, argument },
        };
        if token.kind == Delete {
            self.check_deleted(argument);
        }
        Ok((self, self.finish_node(token.span.start, expression)))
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

    /// Where `await` or `yield` is an identifier, an operand on its line shows that the operator is meant.
    fn is_followed_by_operand(self) -> bool {
        let next = self.peek_after(self.token());
        !next.after_line_terminator
            && matches!(
                next.kind,
                Name | This
                    | New
                    | String
                    | Number
                    | Null
                    | True
                    | False
                    | Function
                    | Import
                    | Super
            )
    }

    fn is_at_await_operator(self) -> bool {
        self.has_flags(GrammarFlags::AWAIT | GrammarFlags::MODULE) || self.is_followed_by_operand()
    }

    fn is_at_yield_operator(self) -> bool {
        self.has_flags(GrammarFlags::YIELD) || self.is_followed_by_operand()
    }

    /// Consumes `await` as an operator.
    pub(super) fn consume_await(self) -> crate::js::Token {
        if !self.has_flags(GrammarFlags::AWAIT) {
            let (error, offset) = (
                SyntaxError::new(Cause::AwaitOutsideAsync, self.token().span()),
                self.state.function.get().async_offset,
            );
            self.report_error(
                offset.map_or(error, |offset| error.with_related(offset as usize..offset as usize)),
            );
        }
        self.consume_suspension()
    }

    fn consume_suspension(self) -> crate::js::Token {
        let token = self.advance();
        self.report_if(
            self.has_flags(GrammarFlags::PARAMETERS),
            Cause::SuspensionInParameters,
            token.span(),
        );
        self.state.function.update(|function| super::cursor::FunctionState {
            suspension: Some(token.span),
            ..function
        });
        token
    }

    /// ```text
    /// yield = "yield" ("*"? assignment)?
    /// ```
    #[inline(never)]
    fn parse_yield(self) -> Parsed<Self> {
        let keyword = self.consume_suspension();
        self.report_if(
            !self.has_flags(GrammarFlags::YIELD),
            Cause::YieldOutsideGenerator,
            keyword.span(),
        );
        let has_argument = !self.is_at_semicolon()
            && !matches!(self.kind(), CloseParen | CloseBracket | Comma | Colon | In);
        let is_delegate = has_argument && self.skip_token(Star);
        let argument = if has_argument { Some(self.parse_assignment()?.1) } else { None };
        Ok((
            self,
            self.finish_node(keyword.span.start, Expression::Yield { argument, is_delegate }),
        ))
    }
}
