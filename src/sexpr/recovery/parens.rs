//! Balances the parens. The indentation proposes lines, and the file's own structure decides among
//! them.

use super::indentation::{CandidateLine, IndentationModel};
use super::offset_search::{SEARCH_RADIUS, compute_reading_cost, relocate_parens};
use super::weights::{WEIGHTS, compute_safe_margin};
use super::{RawKind, RawToken, has_same_tree};
use crate::sexpr::rules::Rules;
use crate::text::find_line_end;

const MAX_TOKENS_WITH_CANDIDATES: usize = 100_000;
/// The number of tokens before the first candidate and after the last that are read to compare
/// them.
const COMPARISON_MARGIN: usize = 2_000;

/// Returns `tokens` with missing `)` inserted and extra ones marked. At most the outermost call is
/// closed at the end, so that the others stay open there. The second list has the safe repairs.
pub(super) fn repair_parens(
    source: &str,
    rules: &Rules,
    tokens: Vec<RawToken>,
) -> (Vec<RawToken>, Vec<RawToken>) {
    if is_balanced(&tokens) {
        return (tokens, Vec::new());
    }
    let mut model = IndentationModel::new(source, &tokens);
    let (repaired, mut safe_repairs) = select_reading(source, rules, &mut model, tokens);
    if model.has_one_mistake() {
        safe_repairs.retain(|&repair| {
            let index = repaired.partition_point(|token| token.span().end < repair.span().end);
            let compared = index.saturating_sub(SEARCH_RADIUS.0)..index + SEARCH_RADIUS.1;
            // Only the structure can have moved it inside a line, which is evidence of its own.
            let next = repaired[index..].iter().skip(1).find(|token| {
                !matches!(token.kind, RawKind::CloseParen | RawKind::ExtraCloseParen)
            });
            let is_inside_line = next
                .is_some_and(|next| next.span().start <= find_line_end(source, repair.span().end));
            (is_inside_line && repair.kind != RawKind::OpenParen)
                || !model.has_rival_line(index, compared)
        });
    }
    // A quote in a comment after the repair may be the end of a string that lacks its start.
    safe_repairs.retain(|repair| {
        let end = repair.span().end;
        let next = repaired.get(repaired.partition_point(|token| token.span().end <= end));
        let gap = &source[end..next.map_or(source.len(), |next| next.span().start)];
        gap.matches('"').count().is_multiple_of(2)
    });
    (repaired, safe_repairs)
}

/// Repairs each candidate line in turn, and returns the most probable result with its safe repairs.
fn select_reading(
    source: &str,
    rules: &Rules,
    model: &mut IndentationModel,
    tokens: Vec<RawToken>,
) -> (Vec<RawToken>, Vec<RawToken>) {
    let candidates = if tokens.len() <= MAX_TOKENS_WITH_CANDIDATES {
        model.list_candidate_lines()
    } else {
        Vec::new()
    };
    let mut repair_line = |mut tokens: Vec<RawToken>, line_index| {
        let insertions = model.select_repairs(&mut tokens, line_index);
        let mut repaired = apply_repairs(tokens, insertions);
        let safe_repairs = relocate_parens(source, rules, &mut repaired);
        (repaired, safe_repairs)
    };
    if candidates.len() < 2 {
        return repair_line(tokens, None);
    }

    // Every candidate is scored on the same token range, so that the costs are comparable.
    let indexes = || candidates.iter().map(|candidate| candidate.first_token);
    let start = indexes().fold(usize::MAX, usize::min).saturating_sub(COMPARISON_MARGIN);
    let unread_count =
        tokens.len().saturating_sub(indexes().fold(0, usize::max) + COMPARISON_MARGIN);
    let score_candidate = |candidate: &CandidateLine| {
        let (repaired, safe_repairs) = repair_line(tokens.clone(), Some(candidate.line_index));
        let cost =
            compute_reading_cost(source, rules, &repaired, start..repaired.len() - unread_count);
        (cost - WEIGHTS.indentation_score * candidate.score_share, repaired, safe_repairs)
    };
    let mut readings: Vec<_> = candidates.iter().map(score_candidate).collect();
    let best_index = (0..readings.len()).min_by(|&a, &b| readings[a].0.total_cmp(&readings[b].0));
    let (cost, repaired, safe_repairs) = readings.swap_remove(best_index.unwrap_or(0));
    let limit = cost + compute_safe_margin(&repaired);
    let mut rivals = readings.iter().filter(|other| other.0 < limit);
    let is_safe = rivals.all(|other| has_same_tree(&other.1, &repaired));
    (repaired, if is_safe { safe_repairs } else { Vec::new() })
}

fn is_balanced(tokens: &[RawToken]) -> bool {
    let add_token =
        |depth: u32, token: &RawToken| depth.checked_add_signed(token.kind.depth_change());
    tokens.iter().try_fold(0, add_token) == Some(0)
}

fn apply_repairs(tokens: Vec<RawToken>, mut insertions: Vec<usize>) -> Vec<RawToken> {
    insertions.sort_unstable();
    let mut repaired = Vec::with_capacity(tokens.len() + insertions.len() + 1);
    let (mut insertions, mut depth, mut previous_end) = (insertions.into_iter().peekable(), 0, 0);
    for (index, mut token) in tokens.into_iter().enumerate() {
        while insertions.next_if_eq(&index).is_some() && depth > 0 {
            repaired.push(RawToken::new(RawKind::CloseParen, previous_end..previous_end));
            depth -= 1;
        }
        if token.kind == RawKind::CloseParen && depth == 0 {
            token.kind = RawKind::ExtraCloseParen;
        }
        depth += token.kind.depth_change();
        previous_end =
            if token.kind == RawKind::ForeignComment { previous_end } else { token.span().end };
        repaired.push(token);
    }
    if depth == 1 {
        repaired.push(RawToken::new(RawKind::CloseParen, previous_end..previous_end));
    }
    repaired
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::sexpr::dialect::Classic;

    #[test]
    fn paren_repair_selects_line_from_indentation() {
        let cases = [
            ("(a\n  (b 1\n  (c 2))", "(a(b1+(c2))"),
            ("(a\n  (b 1))\n  (c 2))", "(a(b1)-(c2))"),
            ("(a 1\n(b 2\n(c 3", "(a1+(b2+(c3+"),
            (
                "(a\n  (b\n  (odd 1))\n  (c\n    (d 1\n    (e 2))\n  (f 3))",
                "(a(b(odd1))(c(d1+(e2))(f3))",
            ),
            ("(a (b (c", "(a(b(c"),
            ("(a)))", "(a)--"),
        ];
        let rules = crate::sexpr::monomorphize::get_rules::<Classic>();
        for (source, expected) in cases {
            let (tokens, _) =
                repair_parens(source, rules, rules.iter_raw_tokens(source, 0).collect());
            let format_token = |token: &RawToken| match token.kind {
                RawKind::ExtraCloseParen => "-",
                _ if token.is_inserted() => "+",
                _ => &source[token.span()],
            };
            assert_eq!(tokens.iter().map(format_token).collect::<String>(), expected);
        }
    }
}
