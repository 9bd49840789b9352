//! Lists the other ways to make one repair, each with a prior cost.

use std::ops::Range;

use super::structure::Symbol;
use super::weights::WEIGHTS;
use super::{RawKind, RawToken};
use crate::sexpr::rules::Forms;
use crate::sexpr::rules::Rules;
use crate::text::{find_line_end, floor_char_boundary};

const MAX_RELEXED_BYTES: usize = 240;

/// A replacement of some symbols of the window.
pub(super) struct Alternative {
    pub(super) replaced: Range<usize>,
    pub(super) symbols: Vec<Symbol>,
    pub(super) prior_cost: f32,
}

impl Alternative {
    /// Returns the symbols of `base` from the index `start` on, with this replacement.
    pub(super) fn apply_to(&self, base: &[Symbol], start: usize) -> Vec<Symbol> {
        [&base[start..self.replaced.start], &self.symbols, &base[self.replaced.end..]].concat()
    }
}

/// Returns `window` without the repair at `position`, and the repairs that could replace it among
/// its first `search_length` symbols.
pub(super) fn list_paren_alternatives(
    rules: &Rules,
    window: &[Symbol],
    position: usize,
    search_length: usize,
) -> (Vec<Symbol>, Vec<Alternative>) {
    let (mut base, repair) = (window.to_vec(), window[position]);
    let mut alternatives = Vec::new();
    let mut add = |replaced, symbols, prior_cost| {
        alternatives.push(Alternative { replaced, symbols, prior_cost })
    };
    let change_kind = |mut symbol: Symbol, kind| {
        symbol.token.kind = kind;
        vec![symbol]
    };
    match repair.token.kind {
        RawKind::CloseParen => {
            base.remove(position);
            add(position..position, vec![repair], 0.0);
            for (index, &symbol) in base.iter().enumerate().take(search_length - 1) {
                let next = base.get(index + 1);
                let starts_no_call = next.is_some_and(|next| match next.token.kind {
                    RawKind::Number => {
                        rules.forms == Forms::CallsAndLiterals && !symbol.starts_line()
                    }
                    kind => kind == RawKind::OpenParen,
                });
                if symbol.token.kind == RawKind::OpenParen && starts_no_call {
                    // Of `((` on one line, the second is removed, so that the line keeps its start.
                    let is_doubled = next.is_some_and(|next| {
                        next.token.kind == RawKind::OpenParen && !next.starts_line()
                    });
                    let index = index + usize::from(is_doubled);
                    let symbol = base[index];
                    let extra = change_kind(symbol, RawKind::ExtraOpenParen);
                    add(index..index + 1, extra, 0.0);
                }
                // Inserting before a `)` on the same line is the same as inserting after it.
                let is_redundant = next.is_some_and(|next| {
                    next.token.kind == RawKind::CloseParen
                        && symbol.token.is_adjacent_to(next.token)
                });
                let is_name_next = symbol.token.kind == RawKind::OpenParen
                    && next.is_some_and(|next| symbol.token.is_adjacent_to(next.token));
                if !is_redundant && !is_name_next && symbol.token.kind != RawKind::ForeignComment {
                    add(
                        index + 1..index + 1,
                        vec![symbol.create_paren(RawKind::CloseParen, symbol.token.span().end)],
                        WEIGHTS.moved_paren,
                    );
                }
            }
        }
        _ => {
            base[position].token.kind = RawKind::CloseParen;
            add(position..position + 1, vec![repair], 0.0);
            for (index, &symbol) in base.iter().enumerate().take(search_length) {
                let is_callee = index > 0 && base[index - 1].token.kind == RawKind::OpenParen;
                if symbol.token.kind == RawKind::CloseParen && index != position {
                    add(
                        index..index + 1,
                        change_kind(symbol, RawKind::ExtraCloseParen),
                        WEIGHTS.moved_paren,
                    );
                } else if symbol.token.kind != RawKind::CloseParen
                    && (rules.forms == Forms::Lists || (symbol.token.kind.is_word() && !is_callee))
                {
                    add(
                        index..index,
                        vec![symbol.create_paren(RawKind::OpenParen, symbol.token.span().start)],
                        // A list that starts with anything but a name is rarer.
                        WEIGHTS.missing_open_paren
                            + WEIGHTS.moved_paren * f32::from(symbol.token.kind != RawKind::Name),
                    );
                }
            }
        }
    }
    (base, alternatives)
}

/// Returns the other ends that the string at `position` could have on its last line, each with the
/// rest of that line lexed again. `imbalance` is the depth at the end of the source.
pub(super) fn list_string_ends(
    source: &str,
    rules: &Rules,
    window: &[Symbol],
    position: usize,
    imbalance: i32,
) -> Vec<Alternative> {
    let (string, span) = (window[position], window[position].token.span());
    let opener = source[span.start..].chars().next().unwrap_or_default();
    let line_end = find_line_end(
        &source[..floor_char_boundary(source, span.end + MAX_RELEXED_BYTES)],
        span.end,
    );
    let line_start = source[span.clone()]
        .rfind(['\n', '\r'])
        .map_or(span.start + opener.len_utf8(), |index| span.start + index + 1);
    let old_tokens: Vec<_> = window[position..]
        .iter()
        .map(|symbol| symbol.token)
        .take_while(|token| token.span().start < line_end)
        .collect();
    let is_whole_line = matches!(source.as_bytes().get(line_end), None | Some(b'\n' | b'\r'))
        && position + old_tokens.len()
            < window.len() + usize::from(line_end >= source.trim_end().len());
    if !is_whole_line
        || line_end - line_start.min(line_end) > MAX_RELEXED_BYTES
        || old_tokens.last().is_some_and(|last| last.span().end > line_end)
    {
        return Vec::new();
    }
    let next_quote =
        source[span.end..line_end].find(opener).map_or(line_end, |index| span.end + index);
    let is_boundary = |&end: &usize| {
        end == span.end || end == line_end || matches!(source.as_bytes()[end], b' ' | b'\t' | b')')
    };
    let nearby_atoms: Vec<_> = window
        .iter()
        .filter(|symbol| symbol.token.kind.is_atom() && !old_tokens.contains(&symbol.token))
        .map(|symbol| &source[symbol.token.span()])
        .collect();
    let create_alternative = |end: usize| {
        let text = &source[span.start..end];
        let tokens: Vec<_> =
            std::iter::once(RawToken::new(RawKind::UnterminatedString, span.start..end))
                .chain(rules.iter_raw_tokens(&source[..line_end], end))
                .collect();
        let is_valid = |token: &RawToken| {
            token.kind.is_string()
                || matches!(token.kind, RawKind::Prefix | RawKind::DatumComment)
                || (token.kind.is_atom() && !source[token.span()].contains(opener))
                || matches!(&source[token.span()], "(" | ")")
        };
        let words =
            source[line_start.min(end)..end].split([' ', '(', ')']).filter(|word| !word.is_empty());
        let get_word_cost = |word| {
            if nearby_atoms.contains(&word) {
                WEIGHTS.atom_in_string
            } else {
                WEIGHTS.word_in_string
            }
        };
        let prior_cost = words.map(get_word_cost).sum::<f32>()
            + WEIGHTS.word_in_string * text.matches(['(', ')']).count() as f32
            + WEIGHTS.imbalance
                * (imbalance - sum_depth_changes(&old_tokens) + sum_depth_changes(&tokens))
                    .abs()
                    .min(1) as f32;
        (end == span.end || tokens[1..].iter().all(is_valid)).then(|| match end == span.end {
            true => Alternative {
                replaced: position..position + 1,
                symbols: string.replace_with(source, &tokens[..1]),
                prior_cost,
            },
            false => Alternative {
                replaced: position..position + old_tokens.len(),
                symbols: string.replace_with(source, &tokens),
                prior_cost,
            },
        })
    };
    (line_start.min(span.end)..=next_quote)
        .filter(is_boundary)
        .filter_map(create_alternative)
        .collect()
}

pub(super) fn sum_depth_changes(tokens: &[RawToken]) -> i32 {
    tokens.iter().map(|token| token.kind.depth_change()).sum()
}
