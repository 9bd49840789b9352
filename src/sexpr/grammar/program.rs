//! callex's own grammar, which builds the flat tree. It stops at the first mistake.

use std::marker::PhantomData;

use nom::combinator::{fail, verify};
use nom::{Err, IResult, Input, Parser};

use super::Depth;
use super::call::{CallRules, parse_call};
use super::lexeme::{require_separator, skip_trivia};
use crate::input::{FastSpan, Text};
use crate::sexpr::dialect::{Dialect, Forms};
use crate::sexpr::error::ParseFailure;
use crate::sexpr::token::TokenKind;
use crate::sexpr::tree::{Node, NodeKind, TreeBuilder};
use crate::text::measure_bom;

type ParseResult<'a, T = ()> = IResult<FastSpan<'a>, T, ParseFailure>;

/// ```text
/// program = expression*
/// ```
#[inline]
pub(crate) fn parse_program<D: Dialect>(source: &str) -> Result<Vec<Node>, Err<ParseFailure>> {
    let mut grammar = Grammar::<D>::new(source.len());
    let mut input = grammar.skip_trivia(FastSpan::new(source, measure_bom(source)), Depth::TOP)?;
    while input.input_len() > 0 {
        let (rest, ()) = grammar.parse_expression(input, Depth::TOP)?;
        input = grammar.skip_trivia(rest, Depth::TOP)?;
    }
    Ok(grammar.tree.finish_tree())
}

/// Returns the length of the comment or datum comment at `offset`, if one starts there.
pub(crate) fn measure_comment<D: Dialect>(source: &str, offset: usize) -> Option<usize> {
    let input = FastSpan::new(source, offset);
    let comment = D::lex_comment::<_, ParseFailure>(input).map(|(rest, _)| rest);
    let rest = comment.or_else(|_| {
        Grammar::<D>::new(0).parse_datum_comment(input, Depth::TOP).map(|(rest, ())| rest)
    });
    Some(rest.ok()?.get_offset() - offset)
}

/// The productions. They push nodes as they match, which is sound because none backtracks over a node.
struct Grammar<D> {
    tree: TreeBuilder,
    dialect: PhantomData<D>,
}

impl<D: Dialect> Grammar<D> {
    #[inline(always)]
    fn new(source_length: usize) -> Self {
        Self { tree: TreeBuilder::new(source_length), dialect: PhantomData }
    }

    /// ```text
    /// expression = list | prefixed | literal
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_expression<'a>(&mut self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        D::trace_production("expression", input.get_offset(), None);
        let result = match input.peek_byte() {
            Some(b'(') => self.parse_list(input, depth),
            _ if D::lex_prefix::<_, ParseFailure>(input).is_ok() => {
                self.parse_prefixed(input, depth)
            }
            _ => self.parse_literal(input),
        };
        D::trace_production("expression", input.get_offset(), Some(result.is_ok()));
        result
    }

    /// ```text
    /// list = "(" callee expression* ")"     (a call)
    ///      | "(" expression* ")"            (in a dialect with plain lists)
    /// ```
    fn parse_list<'a>(&mut self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        D::trace_production("call", input.get_offset(), None);
        let marker = self.tree.start_node(input.get_offset());
        let result = parse_call(input, depth, self);
        D::trace_production("call", input.get_offset(), Some(result.is_ok()));
        let (rest, parts) = result?;
        self.tree.finish_node(marker, parts.callee, parts.span.end);
        Ok((rest, ()))
    }

    /// ```text
    /// prefixed = prefix expression
    /// ```
    #[inline(never)]
    fn parse_prefixed<'a>(&mut self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        let (rest, depth) = depth.enter_level(input, D::lex_prefix)?;
        let marker = self.tree.start_node(input.get_offset());
        let rest = self.skip_trivia(rest, depth)?;
        let (rest, ()) = self.parse_expression(rest, depth)?;
        self.tree.finish_node(marker, NodeKind::Prefixed, rest.get_offset());
        Ok((rest, ()))
    }

    /// ```text
    /// datum_comment = datum_comment_marker expression
    /// ```
    #[cold]
    fn parse_datum_comment<'a>(&mut self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        verify(D::lex_prefix, |kind| *kind == TokenKind::DatumComment).parse(input)?;
        let marker = self.tree.start_node(input.get_offset());
        let result = self.parse_prefixed(input, depth);
        self.tree.discard_node(marker);
        result
    }

    /// ```text
    /// literal = (number | string | identifier) separator
    /// ```
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_literal<'a>(&mut self, input: FastSpan<'a>) -> ParseResult<'a> {
        let (rest, kind) = D::lex_literal(input)?;
        if rest.input_len() == input.input_len()
            || (kind == TokenKind::Name && D::FORMS == Forms::CallsAndLiterals)
        {
            return fail().parse(input);
        }
        self.tree.push_leaf(NodeKind::from_literal(kind), input.get_offset()..rest.get_offset());
        require_separator::<D, _, _>(rest)
    }
}

impl<'a, D: Dialect> CallRules<FastSpan<'a>, ParseFailure> for Grammar<D> {
    /// `Call`, or `List` if there is no callee.
    type Callee = NodeKind;
    /// Arguments go straight into the tree, so their `Vec` allocates nothing.
    type Argument = ();

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn skip_trivia(
        &mut self,
        mut input: FastSpan<'a>,
        depth: Depth,
    ) -> Result<FastSpan<'a>, Err<ParseFailure>> {
        loop {
            input = skip_trivia::<D, _, _>(input)?;
            let Ok((_, TokenKind::DatumComment)) = D::lex_prefix::<_, ParseFailure>(input) else {
                return Ok(input);
            };
            (input, ()) = self.parse_datum_comment(input, depth)?;
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_callee(&mut self, input: FastSpan<'a>) -> ParseResult<'a, NodeKind> {
        if D::lex_prefix::<_, ParseFailure>(input).is_ok() && D::FORMS == Forms::Lists {
            return Ok((input, NodeKind::List));
        }
        match D::lex_callee(input) {
            Ok((rest, callee)) => {
                self.tree.push_leaf(NodeKind::Name, callee.get_span());
                require_separator::<D, _, _>(rest).map(|(rest, ())| (rest, NodeKind::Call))
            }
            Err(Err::Error(_)) if D::FORMS == Forms::Lists => Ok((input, NodeKind::List)),
            Err(error) => Err(error),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_argument(&mut self, input: FastSpan<'a>, depth: Depth) -> ParseResult<'a> {
        self.parse_expression(input, depth)
    }
}
