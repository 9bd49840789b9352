//! Locates a missing closing bracket from indentation.
//!
//! When a closer is missing, each enclosing pair of that kind takes its parent's closer, and the
//! outermost stays open. So the search starts at the open one, and descends into each child whose
//! closer is indented as its parent is.

use std::collections::HashMap;

use crate::js::error::{Cause, SyntaxError};
use crate::js::{Token, TokenKind};
use crate::text::LineLayout;

/// The number of token gaps before an error that are ranked, and the number of those that are
/// tried.
const MAX_RANKED_GAPS: usize = 96;
const MAX_TRIED_GAPS: usize = 16;
/// The number of tokens on each side of an error from which the ranking learns.
const TRAINING_RADIUS: usize = 4096;

/// The indexes of an opener and of the token that closes it, if brackets of its kind alone are
/// counted.
#[derive(Clone, Copy)]
struct Pair {
    open: usize,
    close: Option<usize>,
}

/// Returns where a closer may be missing before the token at `error_index`, the most likely first.
pub(super) fn list_bracket_repairs(
    text: &str,
    tokens: &[Token],
    error_index: usize,
) -> Vec<SyntaxError> {
    let indentations = measure_indentations(text, tokens);
    let (mut inferred, mut nearby) = (Vec::new(), Vec::new());
    for (open, close) in [
        (TokenKind::OpenParen, TokenKind::CloseParen),
        (TokenKind::OpenBracket, TokenKind::CloseBracket),
        (TokenKind::OpenBrace, TokenKind::CloseBrace),
    ] {
        let pairs = pair_brackets(tokens, open, close);
        let find_opener = |index: usize| {
            pairs[..pairs.partition_point(|pair| pair.open < index)]
                .iter()
                .rfind(|pair| pair.close.is_none_or(|close| close >= index))
        };
        let create_repair = |index: usize| {
            let opener = find_opener(index)?;
            let offset = tokens[index - 1].span().end;
            Some(
                SyntaxError::new(Cause::UnclosedBracket(close), tokens[opener.open].span())
                    .with_related(offset..offset),
            )
        };
        let Some(root) =
            pairs.iter().rposition(|pair| pair.close.is_none() && pair.open < error_index)
        else {
            continue;
        };
        let opener = find_unclosed_opener(tokens, &pairs[root..], &indentations);
        let end = find_block_end(tokens, &indentations, opener).unwrap_or(tokens.len());
        let last_gap = end.min(error_index);
        let first_gap = (opener + 1).max(last_gap.saturating_sub(MAX_RANKED_GAPS));
        if close == TokenKind::CloseBrace
            && tokens.get(opener + 1).is_some_and(|next| next.after_line_terminator)
        {
            inferred.extend(
                [last_gap, last_gap - 1]
                    .into_iter()
                    .filter(|&index| index > opener)
                    .filter_map(create_repair),
            );
        }
        let gaps =
            (first_gap..=last_gap).filter_map(|index| Some((find_opener(index)?.open, index)));
        inferred.extend(
            rank_gaps(tokens, &pairs, close, gaps.collect())
                .into_iter()
                .take(MAX_TRIED_GAPS)
                .filter_map(create_repair),
        );
        nearby.extend((1..=error_index).rev().take(3).filter_map(create_repair));
    }
    nearby.retain(|repair| !inferred.contains(repair));
    [inferred, nearby].concat()
}

/// Sorts the `gaps`, each an opener's index and that of a token, by how well the other pairs of the
/// source predict a closer before that token. It drops those that would split a nested pair.
fn rank_gaps(
    tokens: &[Token],
    pairs: &[Pair],
    closer: TokenKind,
    gaps: Vec<(usize, usize)>,
) -> Vec<usize> {
    let Some(&(_, center)) = gaps.last() else { return Vec::new() };
    let get_symbol = |index: usize| tokens.get(index).map(|token| (token.kind, token.literal()));
    let kind = |index: usize| tokens.get(index).map(|token| token.kind);
    let list_features = |open: usize, close: usize, next: usize| {
        let (owner, length) = (get_symbol(open.wrapping_sub(1)), (close - open).min(12));
        [
            (owner, None, length),
            (None, kind(open.wrapping_sub(1)), length),
            (get_symbol(close - 1), kind(next), 0),
            (get_symbol(close - 1), None, 0),
            (get_symbol(next), None, 13),
        ]
    };
    let (mut counts, mut bigram_counts) = (HashMap::<_, f32>::new(), HashMap::<_, f32>::new());
    for (open, close) in pairs
        .iter()
        .filter(|pair| pair.open.abs_diff(center) < TRAINING_RADIUS)
        .filter_map(|pair| Some((pair.open, pair.close?)))
    {
        list_features(open, close, close + 1)
            .into_iter()
            .for_each(|feature| *counts.entry(feature).or_default() += 1.0);
    }
    for index in
        center.saturating_sub(TRAINING_RADIUS).max(1)..tokens.len().min(center + TRAINING_RADIUS)
    {
        *bigram_counts.entry((get_symbol(index - 1), kind(index))).or_default() += 1.0;
    }
    let compute_score = |&(open, index): &(usize, usize)| {
        let support: f32 = list_features(open, index, index)
            .iter()
            .map(|feature| counts.get(feature).map_or(0.0, |count| count.ln_1p().min(2.5)))
            .sum();
        // A deleted closer leaves two tokens adjacent that seldom are, or a space where none
        // belongs.
        let has_trace = tokens.get(index).is_some_and(|next| {
            match next.span.start - tokens[index - 1].span.end {
                _ if next.after_line_terminator => false,
                width => {
                    width
                        > u32::from(
                            !matches!(
                                next.kind,
                                TokenKind::Comma | TokenKind::Semicolon | TokenKind::Dot
                            ) && (next.kind != closer || width > 1),
                        )
                }
            }
        });
        support + 4.0 * f32::from(has_trace)
            - bigram_counts
                .get(&(get_symbol(index - 1), kind(index)))
                .map_or(0.0, |count| count.ln())
    };
    let is_complete = |&(open, index): &(usize, usize)| {
        let depth: i32 = tokens[open + 1..index]
            .iter()
            .rev()
            .take(TRAINING_RADIUS)
            .map(|token| token.kind.depth_change())
            .sum();
        let previous = tokens[index - 1].kind;
        (depth == 0 || index - open > TRAINING_RADIUS)
            && (index == open + 1
                || previous.can_end_operand()
                || matches!(
                    previous,
                    TokenKind::CloseBrace | TokenKind::Semicolon | TokenKind::Comma
                ))
    };
    let mut scored: Vec<_> = gaps
        .iter()
        .rev()
        .filter(|gap| is_complete(gap))
        .map(|gap| (compute_score(gap), gap.1))
        .collect();
    scored.sort_by(|a, b| b.0.total_cmp(&a.0));
    scored.into_iter().map(|(_, index)| index).collect()
}

/// Returns the indentation of the line of each token. After a closer it is that of the opener's
/// line, so that the `{` after a condition of several lines counts as on its first.
fn measure_indentations(text: &str, tokens: &[Token]) -> Vec<u32> {
    let (mut current, mut stack) = (0, Vec::new());
    let measure = |token: &Token| {
        if token.after_line_terminator {
            current = LineLayout::measure_at(text, token.span().start).indentation;
        }
        let own = current;
        match token.kind {
            TokenKind::OpenParen => stack.push(current),
            TokenKind::CloseParen => current = current.min(stack.pop().unwrap_or(current)),
            _ => {}
        }
        own
    };
    tokens.iter().map(measure).collect()
}

/// Returns the pairs in the order of their openers.
fn pair_brackets(tokens: &[Token], open: TokenKind, close: TokenKind) -> Vec<Pair> {
    let (mut pairs, mut stack) = (Vec::<Pair>::new(), Vec::new());
    for (index, token) in tokens.iter().enumerate() {
        if token.kind == open {
            stack.push(pairs.len());
            pairs.push(Pair { open: index, close: None });
        } else if token.kind == close
            && let Some(position) = stack.pop()
        {
            pairs[position].close = Some(index);
        }
    }
    pairs
}

/// Returns the index of the first token after `opener` that starts a line which is not indented
/// under it.
fn find_block_end(tokens: &[Token], indentations: &[u32], opener: usize) -> Option<usize> {
    (opener + 1..tokens.len()).find(|&index| {
        let extra_indentation = u32::from(tokens[index].kind.can_be_unindented());
        tokens[index].after_line_terminator
            && indentations[index] + extra_indentation <= indentations[opener]
    })
}

/// Returns the token index of the opener that lacks its closer. `pairs` starts with the open one.
fn find_unclosed_opener(tokens: &[Token], pairs: &[Pair], indentations: &[u32]) -> usize {
    let mut candidate = pairs[0];
    for pair in &pairs[1..] {
        let Some(close) = pair.close.filter(|_| candidate.close.is_none_or(|end| pair.open < end))
        else {
            break;
        };
        // Inside a wrapper whose body is not indented, the closer that a block takes is aligned
        // with it.
        let is_indented_block = tokens[pair.open + 1].after_line_terminator
            && indentations[pair.open + 1] > indentations[pair.open];
        let is_outdented = || find_block_end(&tokens[..close], indentations, pair.open).is_some();
        if indentations[close] < indentations[pair.open]
            || (is_indented_block
                && indentations[pair.open] == indentations[candidate.open]
                && is_outdented())
        {
            candidate = *pair;
        }
    }
    candidate.open
}
