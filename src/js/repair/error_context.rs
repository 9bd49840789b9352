//! [`ErrorContext`]: a syntax error with the tokens around it.

use std::ops::{Add, Sub};

use crate::js::error::SyntaxError;
use crate::js::{Token, TokenKind};

/// The number of tokens on each side of an error that may be its cause.
pub(super) const MAX_DISTANCE_TOKENS: usize = 48;

#[derive(Clone, Copy)]
pub(super) struct ErrorContext<'a> {
    pub(super) text: &'a str,
    /// The tokens of the source, up to some distance after the error.
    pub(super) tokens: &'a [Token],
    pub(super) before: &'a [Token],
    /// The tokens from the error on.
    pub(super) after: &'a [Token],
    pub(super) error: SyntaxError,
}

impl<'a> ErrorContext<'a> {
    pub(super) fn new(text: &'a str, tokens: &'a [Token], error: SyntaxError) -> Self {
        let (before, after) =
            tokens.split_at(tokens.partition_point(|token| token.span.end <= error.span.start));
        Self { text, tokens, before, after, error }
    }

    /// Returns the kinds of the two tokens before the error. An absent one is `End`.
    pub(super) fn previous_kinds(self) -> [TokenKind; 2] {
        [1, 0].map(|distance| {
            self.before.iter().nth_back(distance).map_or(TokenKind::End, |token| token.kind)
        })
    }

    /// Returns the tokens before the error on its line, the nearest first.
    pub(super) fn iter_line_before(self) -> impl Iterator<Item = &'a Token> {
        let successors = self.after.first().into_iter().chain(self.before.iter().rev());
        let pairs = self.before.iter().rev().zip(successors).take(MAX_DISTANCE_TOKENS);
        pairs.map_while(|(token, next)| (!next.after_line_terminator).then_some(token))
    }

    /// Returns the tokens from the error to the end of its line.
    pub(super) fn iter_line_after(self) -> impl Iterator<Item = &'a Token> {
        let rest = self.after.iter().skip(1).take_while(|token| !token.after_line_terminator);
        self.after.first().into_iter().chain(rest).take(MAX_DISTANCE_TOKENS)
    }

    /// Returns the index of the `(` of the `(…)` that directly precedes the error.
    pub(super) fn find_preceding_parens(self) -> Option<usize> {
        let (_, inner) =
            self.before.split_last().filter(|(last, _)| last.kind == TokenKind::CloseParen)?;
        find_opener(inner)
    }

    pub(super) fn find_token_before_parens(self) -> Option<&'a Token> {
        self.before[..self.find_preceding_parens()?].last()
    }

    /// Returns the text of `token`, or nothing.
    pub(super) fn get_text(self, token: Option<&Token>) -> &'a str {
        token.map_or("", |token| &self.text[token.span()])
    }

    /// Returns the tokens before the innermost brackets around the error, and those from the opener
    /// on.
    pub(super) fn split_at_opener(self) -> Option<(&'a [Token], &'a [Token])> {
        Some(self.before.split_at(find_opener(self.before)?))
    }
}

/// Returns the index of the last opener that `tokens` do not close.
fn find_opener(tokens: &[Token]) -> Option<usize> {
    let (start, mut depth) = (tokens.len().saturating_sub(MAX_DISTANCE_TOKENS), 0);
    let position = tokens[start..].iter().rposition(|token| {
        depth += token.kind.depth_change();
        depth > 0
    });
    Some(start + position?)
}

/// Returns the first `tokens` that are outside nested brackets, up to and with an unmatched closer.
pub(super) fn iter_level<'t>(
    tokens: impl Iterator<Item = &'t Token>,
) -> impl Iterator<Item = &'t Token> {
    let with_depths = tokens.take(MAX_DISTANCE_TOKENS).scan(0, |depth, token| {
        let previous_depth = std::mem::replace(depth, *depth + token.kind.depth_change());
        (previous_depth >= 0).then_some((previous_depth, token))
    });
    with_depths.filter_map(|(depth, token)| (depth == 0).then_some(token))
}

/// The numbers of `(`, `[` and `{` minus those of their closers.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Imbalance([i32; 3]);

impl Imbalance {
    /// The three pairs of brackets are the first six kinds.
    pub(super) fn from_kinds(kinds: impl IntoIterator<Item = TokenKind>) -> Self {
        let mut surpluses = [0; 3];
        for kind in kinds {
            if let Some(surplus) = surpluses.get_mut(kind as usize / 2) {
                *surplus += kind.depth_change();
            }
        }
        Self(surpluses)
    }

    pub(super) fn get_surplus(self, open: TokenKind) -> i32 {
        self.0[open as usize / 2]
    }

    pub(super) fn count_unpaired(self) -> i32 {
        self.0.iter().map(|surplus| surplus.abs()).sum()
    }
}

impl Add for Imbalance {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] + other.0[index]))
    }
}

impl Sub for Imbalance {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(std::array::from_fn(|index| self.0[index] - other.0[index]))
    }
}
