//! The combinators over tokens, from which the productions are composed with nom's own.

use nom::{Err, Parser};

use super::cursor::Failure;
use super::{Cursor, GrammarFlags, Parsed, Tracer};
use crate::js::ast::Stored;
use crate::js::early_errors::ScopeKind;
use crate::js::error::{Cause, Expectation};
use crate::js::strings::ContextualKeyword;
use crate::js::{Id, List, Token, TokenKind};

/// A parser of tokens that produces `O`.
pub(super) trait Production<I, O>: Parser<I, Output = O, Error = Failure> {}

impl<I, O, P: Parser<I, Output = O, Error = Failure>> Production<I, O> for P {}

impl<'s, 'a, T: Tracer> Cursor<'s, 'a, T> {
    /// Matches a token of `kind`, or returns `Err::Error` so that `opt` and `alt` can go on.
    #[inline(always)]
    pub(super) fn match_token(kind: TokenKind) -> impl Production<Self, Token> {
        move |input: Self| {
            if input.is_at(kind) {
                Ok((input, input.advance()))
            } else {
                Err(Err::Error(Cause::ExpectedToken(kind).into()))
            }
        }
    }

    /// Matches the name `word` without escapes, or returns `Err::Error`.
    pub(super) fn match_word(
        word: ContextualKeyword,
        expectation: Expectation,
    ) -> impl Production<Self, Token> {
        move |input: Self| {
            if input.token().is_word(word) {
                Ok((input, input.advance()))
            } else {
                Err(Err::Error(Cause::Expected(expectation).into()))
            }
        }
    }

    /// Matches a token of `kind`, or returns `Err::Failure`.
    #[inline(always)]
    pub(super) fn expect_token(kind: TokenKind) -> impl Production<Self, Token> {
        nom::combinator::cut(Self::match_token(kind))
    }

    /// Runs `inner` with `added` flags and without `removed` ones.
    #[inline(always)]
    pub(super) fn in_flags<O>(
        added: GrammarFlags,
        removed: GrammarFlags,
        mut inner: impl Production<Self, O>,
    ) -> impl Production<Self, O> {
        move |input: Self| {
            inner
                .parse(input.with_flags((input.flags() - removed) | added))
                .map(|(_, output)| (input, output))
        }
    }

    /// Runs `inner` in a new scope.
    #[inline(always)]
    pub(super) fn in_scope<O>(
        kind: ScopeKind,
        mut inner: impl Production<Self, O>,
    ) -> impl Production<Self, O> {
        move |input: Self| {
            input.state.scopes.borrow_mut().enter_scope(kind, input.start());
            let result = inner.parse(input);
            input.state.scopes.borrow_mut().exit_scope();
            result
        }
    }

    /// Stores the output of `inner` as a node that covers the tokens that it consumed.
    #[inline(always)]
    pub(super) fn as_node<N: Stored>(
        mut inner: impl Production<Self, N>,
    ) -> impl Production<Self, Id<N>> {
        move |input: Self| {
            let start = input.start();
            inner.parse(input).map(|(_, value)| (input, input.finish_node(start, value)))
        }
    }

    /// Matches `open inner close`, with `in` as an operator between the brackets.
    #[inline(always)]
    pub(super) fn in_brackets<O>(
        open: TokenKind,
        mut inner: impl Production<Self, O>,
    ) -> impl Production<Self, O> {
        move |input: Self| {
            let (opener, close, depth) =
                (input.start(), open.closer().unwrap_or(open), &input.state.bracket_depth);
            if !input.skip_token(open) {
                return input.fail_with(Cause::ExpectedToken(open));
            }
            depth.set(depth.get() + 1);
            let (_, output) = inner.parse(input.add_flags(GrammarFlags::IN))?;
            if !input.skip_token(close) {
                return Err(Err::Failure(Failure { cause: Cause::ExpectedToken(close), opener }));
            }
            depth.set(depth.get() - 1);
            Ok((input, output))
        }
    }

    /// Matches `open (element ("," element)* ","?)? close`.
    #[inline(always)]
    pub(super) fn comma_list<N: Stored>(
        open: TokenKind,
        mut element: impl Production<Self, Id<N>>,
    ) -> impl Production<Self, List<N>> {
        let close = open.closer().unwrap_or(open);
        Self::in_brackets(open, move |input: Self| {
            input.collect_list(|| {
                while !input.is_at(close) {
                    input.push_element(element.parse(input)?.1);
                    if !input.skip_token(TokenKind::Comma) {
                        break;
                    }
                }
                Ok(())
            })
        })
    }

    /// Matches `element*` up to a `}` or the end of the source.
    #[inline(always)]
    pub(super) fn list_until_brace<N: Stored>(
        mut element: impl Production<Self, Option<Id<N>>>,
    ) -> impl Production<Self, List<N>> {
        move |input: Self| {
            input.collect_list(|| {
                while !matches!(input.kind(), TokenKind::CloseBrace | TokenKind::End) {
                    element.parse(input)?.1.into_iter().for_each(|id| input.push_element(id));
                }
                Ok(())
            })
        }
    }

    /// Returns the list of the elements that `fill` pushes.
    #[inline(always)]
    pub(super) fn collect_list<N: Stored>(
        self,
        fill: impl FnOnce() -> Result<(), Err<Failure>>,
    ) -> Parsed<Self, List<N>> {
        let mark = N::arena(&self.state.arenas.borrow()).start_list();
        let result = fill();
        let list = N::arena_mut(&mut self.state.arenas.borrow_mut()).finish_list(mark);
        result.map(|()| (self, list))
    }

    #[inline(always)]
    pub(super) fn push_element<N: Stored>(self, id: Id<N>) {
        N::arena_mut(&mut self.state.arenas.borrow_mut()).push_element(id);
    }

    /// Returns whether a semicolon is here or would be inserted.
    #[inline(always)]
    pub(super) fn is_at_semicolon(self) -> bool {
        matches!(self.kind(), TokenKind::Semicolon | TokenKind::CloseBrace | TokenKind::End)
            || self.token().after_line_terminator
    }

    /// ```text
    /// semicolon = ";" | &"}" | &end | &line_terminator
    /// ```
    #[inline(always)]
    pub(super) fn parse_semicolon(self) -> Parsed<Self, ()> {
        if self.skip_token(TokenKind::Semicolon) || self.is_at_semicolon() {
            Ok((self, ()))
        } else {
            self.fail_with(Cause::Expected(Expectation::EndOfStatement))
        }
    }
}
