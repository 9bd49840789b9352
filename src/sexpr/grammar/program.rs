//! callex's own grammar, which builds the flat tree. It stops at the first mistake.
//!
//! A production pushes its node as it matches. That is sound because none backtracks over a node:
//! after its first token, each is committed by `cut`.

use std::cell::RefCell;
use std::marker::PhantomData;

use nom::branch::alt;
use nom::combinator::{cut, eof, fail, peek, success, value};
use nom::sequence::{preceded, terminated};
use nom::{Err, IResult, Input, Parser};

use super::{Depth, call};
use crate::input::{FastSpan, ParseInline, Text, inline_rule, reject_char, repeat_until};
use crate::sexpr::dialect::interface::Dialect;
use crate::sexpr::error::{ParseFailure, RuleError};
use crate::sexpr::rules::Forms;
use crate::sexpr::token::TokenKind;
use crate::sexpr::token::whitespace::match_trivia;
use crate::sexpr::tree::{Node, NodeKind, TreeBuilder};
use crate::text::measure_bom;

type ParseResult<'a, T = ()> = IResult<FastSpan<'a>, T, ParseFailure>;

/// Makes a parser of an expression in `$input`, which is inlined into the production that uses it.
macro_rules! rule {
    (|$input:ident| $body:expr) => {
        inline_rule(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |$input: FastSpan<'a>| -> ParseResult<'a, _> { $body },
        )
    };
}

/// ```text
/// program = trivia (expression trivia)* end
/// ```
#[inline]
pub(crate) fn parse_program<'a, D: Dialect>(
    source: &'a str,
) -> Result<Vec<Node>, Err<ParseFailure>> {
    let builder = Grammar::<D>::new(source.len());
    let grammar = &builder;
    let trivia = rule!(|input| grammar.parse_trivia(input, Depth::TOP));
    let expression = rule!(|input| grammar.parse_expression(input, Depth::TOP));
    preceded(trivia, repeat_until(terminated(expression, trivia), eof))
        .parse_inline(FastSpan::new(source, measure_bom(source)))?;
    Ok(builder.tree.into_inner().finish_tree())
}

/// Returns the length of the comment or datum comment at `offset`, if one starts there.
pub(crate) fn measure_comment<D: Dialect>(source: &str, offset: usize) -> Option<usize> {
    let result = Grammar::<D>::new(0).parse_comment(FastSpan::new(source, offset), Depth::TOP);
    Some(result.ok()?.0.get_offset() - offset)
}

/// Consumes nothing, and fails if the next character may not touch the literal before it.
#[inline(always)]
pub(crate) fn match_separator<D: Dialect, I: Text, E: RuleError<I>>()
-> impl Parser<I, Output = (), Error = E> {
    reject_char(|character| !D::can_follow_literal(character))
}

struct Grammar<D> {
    tree: RefCell<TreeBuilder>,
    dialect: PhantomData<D>,
}

impl<'a, D: Dialect> Grammar<D> {
    #[inline(always)]
    fn new(source_length: usize) -> Self {
        Self { tree: TreeBuilder::new(source_length).into(), dialect: PhantomData }
    }

    /// ```text
    /// expression = call | prefixed | literal
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_expression(&self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        // The first token selects a branch inline, so that only a match costs a function call.
        let prefixed = rule!(|input| self.parse_prefixed(input, depth));
        let prefixed = preceded(peek(rule!(|input| D::lex_prefix(input))), prefixed);
        let literal = rule!(|input| self.parse_literal(input));
        let mut prefixed_or_literal = alt((prefixed, literal));
        Self::trace(
            "expression",
            input,
            #[cfg_attr(not(debug_assertions), inline(always))]
            || match input.peek_byte() {
                Some(b'(') => input.call_out_of_line(move |input| self.parse_call(input, depth)),
                _ => prefixed_or_literal.parse_inline(input),
            },
        )
    }

    /// ```text
    /// call = "(" callee expression* ")"
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_call(&self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        let trivia = rule!(|input| self.parse_trivia(input, depth.increment()));
        let callee = rule!(|input| self.parse_callee(input));
        let call = call(
            depth,
            trivia,
            callee,
            #[cfg_attr(not(debug_assertions), inline(always))]
            |input, depth| self.parse_expression(input, depth),
        );
        self.build_node("call", call.map(|parts| parts.callee), input)
    }

    /// Returns `Call`, or `List` in a dialect whose lists need no name.
    ///
    /// ```text
    /// callee = &prefix | atom separator | ""
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_callee(&self, input: FastSpan<'a>) -> ParseResult<'a, NodeKind> {
        let atom = self.build_leaf(value(NodeKind::Name, rule!(|input| D::lex_callee(input))));
        let mut name = value(NodeKind::Call, (atom, cut(match_separator::<D, _, _>())));
        if D::FORMS != Forms::Lists {
            return name.parse_inline(input);
        }
        let prefix = value(NodeKind::List, peek(rule!(|input| D::lex_prefix(input))));
        alt((prefix, name, success(NodeKind::List))).parse_inline(input)
    }

    /// ```text
    /// prefixed = prefix trivia expression
    /// ```
    #[inline(never)]
    fn parse_prefixed(&self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        let prefixed = rule!(|input| {
            let (rest, depth) = depth.enter_level(input, D::lex_prefix)?;
            let trivia = rule!(|input| self.parse_trivia(input, depth));
            let expression = rule!(|input| self.parse_expression(input, depth));
            value(NodeKind::Prefixed, cut((trivia, expression))).parse_inline(rest)
        });
        self.build_node("prefixed", prefixed, input)
    }

    /// ```text
    /// literal = (number | string | identifier) separator
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_literal(&self, input: FastSpan<'a>) -> ParseResult<'a> {
        let token = rule!(|input| match D::lex_literal(input)? {
            (_, TokenKind::Name) if D::FORMS == Forms::CallsAndLiterals => fail().parse(input),
            (rest, _) if rest.input_len() == input.input_len() => fail().parse(input),
            (rest, kind) => Ok((rest, NodeKind::from_literal(kind))),
        });
        terminated(self.build_leaf(token), match_separator::<D, _, _>()).parse_inline(input)
    }

    /// ```text
    /// trivia = whitespace (comment whitespace)*
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_trivia(&self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        let comment = rule!(|input| self.parse_comment(input, depth));
        match_trivia(rule!(|input| D::lex_whitespace(input)), comment).parse_inline(input)
    }

    /// ```text
    /// comment = line_comment | block_comment | "#;" trivia expression
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_comment(&self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        let datum_comment = rule!(|input| match D::lex_prefix(input)? {
            (_, TokenKind::DatumComment) => self.discard_prefixed(input, depth),
            _ => fail().parse(input),
        });
        alt((value((), rule!(|input| D::lex_comment(input))), datum_comment)).parse_inline(input)
    }

    #[cold]
    fn discard_prefixed(&self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        let marker = self.tree.borrow_mut().start_node(input.get_offset());
        let result = self.parse_prefixed(input, depth);
        self.tree.borrow_mut().discard_node(marker);
        result
    }

    /// Pushes a leaf of the kind that `token` returns.
    #[inline(always)]
    fn build_leaf(
        &self,
        mut token: impl Parser<FastSpan<'a>, Output = NodeKind, Error = ParseFailure>,
    ) -> impl Parser<FastSpan<'a>, Output = (), Error = ParseFailure> {
        rule!(|input| {
            let (rest, kind) = token.parse_inline(input)?;
            self.tree.borrow_mut().push_leaf(kind, input.get_offset()..rest.get_offset());
            Ok((rest, ()))
        })
    }

    /// Pushes a node of the kind that `production` returns, around the nodes that it pushes.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn build_node(
        &self,
        name: &'static str,
        mut production: impl Parser<FastSpan<'a>, Output = NodeKind, Error = ParseFailure>,
        input: FastSpan<'a>,
    ) -> ParseResult<'a> {
        let marker = self.tree.borrow_mut().start_node(input.get_offset());
        let result = Self::trace(
            name,
            input,
            #[cfg_attr(not(debug_assertions), inline(always))]
            || production.parse_inline(input),
        );
        result.map(|(rest, kind)| {
            (rest, self.tree.borrow_mut().finish_node(marker, kind, rest.get_offset()))
        })
    }

    /// Runs `production`, and tells the dialect.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn trace<O>(
        name: &'static str,
        input: FastSpan<'a>,
        production: impl FnOnce() -> ParseResult<'a, O>,
    ) -> ParseResult<'a, O> {
        D::trace_production(name, input.get_offset(), None);
        let result = production();
        let end = result.as_ref().map_or(input, |(rest, _)| *rest).get_offset();
        D::trace_production(name, end, Some(result.is_ok()));
        result
    }
}
