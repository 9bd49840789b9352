//! The combinators over tokens, from which the productions are composed with nom's own.

use nom::combinator::cut;
use nom::{Err, Parser};

use super::cursor::Failure;
use super::{Cursor, GrammarFlags, Tracer};
use crate::input::{ParseInline, inline_rule};
use crate::js::ast::Stored;
use crate::js::early_errors::ScopeKind;
use crate::js::error::{Cause, Expectation};
use crate::js::strings::ContextualKeyword;
use crate::js::{Id, List, Token, TokenKind};

/// Makes a parser of an expression in `$input`, which is inlined into the production that uses it.
macro_rules! rule {
    (|$input:pat_param| $body:expr) => {
        inline_rule(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |$input: Cursor<'s, 'a, T>| $body,
        )
    };
}

/// A parser of tokens that produces `O`.
pub(super) trait Production<'s, 'a: 's, T, O>:
    Parser<Cursor<'s, 'a, T>, Output = O, Error = Failure>
{
}

impl<'s, 'a: 's, T, O, P> Production<'s, 'a, T, O> for P where
    P: Parser<Cursor<'s, 'a, T>, Output = O, Error = Failure>
{
}

/// Matches a token of `kind`, or returns `Err::Error` so that `opt` can go on.
#[inline(always)]
pub(super) fn match_token<'s, 'a: 's, T: Tracer>(
    kind: TokenKind,
) -> impl Production<'s, 'a, T, Token> {
    rule!(|input| match input.is_at(kind) {
        true => Ok((input, input.advance())),
        false => Err(Err::Error(Cause::ExpectedToken(kind).into())),
    })
}

/// Matches a token of `kind`, or returns `Err::Failure`.
#[inline(always)]
pub(super) fn expect_token<'s, 'a: 's, T: Tracer>(
    kind: TokenKind,
) -> impl Production<'s, 'a, T, Token> {
    rule!(|input| cut(match_token(kind)).parse_inline(input))
}

/// Matches the name `word` without escapes, or returns `Err::Error`.
#[inline(always)]
pub(super) fn match_word<'s, 'a: 's, T: Tracer>(
    word: ContextualKeyword,
    expectation: Expectation,
) -> impl Production<'s, 'a, T, Token> {
    rule!(|input| match input.token().is_word(word) {
        true => Ok((input, input.advance())),
        false => Err(Err::Error(Cause::Expected(expectation).into())),
    })
}

/// Is nom's `opt`, and asserts that a mismatch of `inner` has consumed nothing.
#[inline(always)]
pub(super) fn opt<'s, 'a: 's, T: Tracer, O>(
    mut inner: impl Production<'s, 'a, T, O>,
) -> impl Production<'s, 'a, T, Option<O>> {
    rule!(|input| {
        let start = input.start() as usize;
        let result = inner.parse_inline(input);
        input.assert_unconsumed(start, &result);
        match result {
            Err(Err::Error(_)) => Ok((input, None)),
            result => result.map(|(rest, output)| (rest, Some(output))),
        }
    })
}

/// Runs `inner` if `lookahead` holds at its first token.
#[inline(always)]
pub(super) fn opt_if<'s, 'a: 's, T: Tracer, O>(
    lookahead: impl Fn(Cursor<'s, 'a, T>) -> bool,
    mut inner: impl Production<'s, 'a, T, O>,
) -> impl Production<'s, 'a, T, Option<O>> {
    rule!(|input| match lookahead(input) {
        true => inner.parse_inline(input).map(|(rest, output)| (rest, Some(output))),
        false => Ok((input, None)),
    })
}

/// Runs `inner`, and passes its output to `check`, which records any early error.
#[inline(always)]
pub(super) fn validate<'s, 'a: 's, T: Tracer, O>(
    mut inner: impl Production<'s, 'a, T, O>,
    mut check: impl FnMut(Cursor<'s, 'a, T>, &O),
) -> impl Production<'s, 'a, T, O> {
    rule!(|input| {
        let (rest, output) = inner.parse_inline(input)?;
        check(rest, &output);
        Ok((rest, output))
    })
}

/// Matches `keyword`, which is an early error without one of `flags`.
#[inline(always)]
pub(super) fn require_flags<'s, 'a: 's, T: Tracer>(
    flags: GrammarFlags,
    cause: Cause,
    keyword: TokenKind,
) -> impl Production<'s, 'a, T, Token> {
    rule!(|input| {
        let (rest, token) = match_token(keyword).parse_inline(input)?;
        rest.report_if(!rest.has_flags(flags), cause, token.span());
        Ok((rest, token))
    })
}

/// Runs `inner` with the flags that `change` returns.
#[inline(always)]
pub(super) fn in_flags<'s, 'a: 's, T: Tracer, O>(
    change: impl Fn(GrammarFlags) -> GrammarFlags,
    mut inner: impl Production<'s, 'a, T, O>,
) -> impl Production<'s, 'a, T, O> {
    rule!(|input| {
        let (rest, output) = inner.parse_inline(input.with_flags(change(input.flags())))?;
        Ok((input.resume_after(rest), output))
    })
}

/// Runs `inner` in a new scope.
#[inline(always)]
pub(super) fn in_scope<'s, 'a: 's, T: Tracer, O>(
    kind: ScopeKind,
    mut inner: impl Production<'s, 'a, T, O>,
) -> impl Production<'s, 'a, T, O> {
    rule!(|input| {
        input.state.scopes.borrow_mut().enter_scope(kind, input.start());
        let result = inner.parse_inline(input);
        input.state.scopes.borrow_mut().exit_scope();
        result
    })
}

/// Stores the output of `inner` as a node that covers the tokens that it consumed.
#[inline(always)]
pub(super) fn as_node<'s, 'a: 's, T: Tracer, N: Stored>(
    mut inner: impl Production<'s, 'a, T, N>,
) -> impl Production<'s, 'a, T, Id<N>> {
    rule!(|input| {
        let start = input.start();
        let (rest, value) = inner.parse_inline(input)?;
        Ok((rest, rest.finish_node(start, value)))
    })
}

/// Matches `open inner close`, with `in` as an operator between the brackets.
#[inline(always)]
pub(super) fn in_brackets<'s, 'a: 's, T: Tracer, O>(
    open: TokenKind,
    mut inner: impl Production<'s, 'a, T, O>,
) -> impl Production<'s, 'a, T, O> {
    rule!(|input| {
        let close = open.closer().unwrap_or(open);
        let (rest, opener) = expect_token(open).parse_inline(input)?;
        rest.state.bracket_depth.update(|depth| depth + 1);
        let (rest, output) = inner.parse_inline(rest.add_flags(GrammarFlags::IN))?;
        if !rest.skip_token(close) {
            let cause = Cause::ExpectedToken(close);
            return Err(Err::Failure(Failure { cause, opener: opener.span.start }));
        }
        rest.state.bracket_depth.update(|depth| depth - 1);
        Ok((input.resume_after(rest), output))
    })
}

/// Collects the elements that `inner` pushes.
#[inline(always)]
pub(super) fn as_list<'s, 'a: 's, T: Tracer, N: Stored, O>(
    mut inner: impl Production<'s, 'a, T, O>,
) -> impl Production<'s, 'a, T, List<N>> {
    rule!(|input| {
        let mark = N::arena(&input.state.arenas.borrow()).start_list();
        let result = inner.parse_inline(input);
        let list = N::arena_mut(&mut input.state.arenas.borrow_mut()).finish_list(mark);
        result.map(|(rest, _)| (rest, list))
    })
}

/// Pushes the output of `inner` onto the enclosing [`as_list`].
#[inline(always)]
pub(super) fn as_element<'s, 'a: 's, T: Tracer, N: Stored>(
    inner: impl Production<'s, 'a, T, Id<N>>,
) -> impl Production<'s, 'a, T, ()> {
    as_optional_element(inner.map(Some))
}

/// Is [`as_element`] for a production that can give nothing.
#[inline(always)]
pub(super) fn as_optional_element<'s, 'a: 's, T: Tracer, N: Stored>(
    mut inner: impl Production<'s, 'a, T, Option<Id<N>>>,
) -> impl Production<'s, 'a, T, ()> {
    rule!(|input| {
        let (rest, output) = inner.parse_inline(input)?;
        if let Some(id) = output {
            rest.push_element(id);
        }
        Ok((rest, ()))
    })
}

/// Matches `item*` up to a token for which `is_end` holds.
#[inline(always)]
pub(super) fn repeat_before<'s, 'a: 's, T: Tracer>(
    is_end: impl Fn(TokenKind) -> bool,
    mut item: impl Production<'s, 'a, T, ()>,
) -> impl Production<'s, 'a, T, ()> {
    rule!(|mut input| {
        while !is_end(input.kind()) {
            (input, ()) = item.parse_inline(input)?;
        }
        Ok((input, ()))
    })
}

/// Matches `item ("," item)*`. If a `close` is given, a comma may precede it, and so may nothing.
#[inline(always)]
pub(super) fn separate_by_commas<'s, 'a: 's, T: Tracer>(
    close: Option<TokenKind>,
    mut item: impl Production<'s, 'a, T, ()>,
) -> impl Production<'s, 'a, T, ()> {
    rule!(|mut input| {
        while Some(input.kind()) != close {
            (input, ()) = item.parse_inline(input)?;
            if !input.skip_token(TokenKind::Comma) {
                break;
            }
        }
        Ok((input, ()))
    })
}

/// Matches `open (element ("," element)* ","?)? close`.
#[inline(always)]
pub(super) fn comma_list<'s, 'a: 's, T: Tracer, N: Stored>(
    open: TokenKind,
    element: impl Production<'s, 'a, T, Id<N>>,
) -> impl Production<'s, 'a, T, List<N>> {
    in_brackets(open, as_list(separate_by_commas(open.closer(), as_element(element))))
}

/// Matches `"{" element* "}"`. An element that gives `None` is left out.
#[inline(always)]
pub(super) fn braced_list<'s, 'a: 's, T: Tracer, N: Stored>(
    element: impl Production<'s, 'a, T, Option<Id<N>>>,
) -> impl Production<'s, 'a, T, List<N>> {
    let is_end = |kind| matches!(kind, TokenKind::CloseBrace | TokenKind::End);
    let elements = repeat_before(is_end, as_optional_element(element));
    in_brackets(TokenKind::OpenBrace, as_list(elements))
}
