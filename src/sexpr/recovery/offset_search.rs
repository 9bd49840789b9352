//! Moves a repair to its exact offset. It tries each alternative among the nearby tokens, and keeps
//! the one that the [`StructureModel`] of the surrounding text finds most probable.

use std::ops::Range;

use super::alternatives::{
    Alternative, list_paren_alternatives, list_string_ends, sum_depth_changes,
};
use super::structure::{Frame, StructureModel, Symbol, read_observation};
use super::weights::{WEIGHTS, compute_safe_margin};
use super::{RawKind, RawToken, has_same_tree};
use crate::sexpr::rules::Forms;
use crate::sexpr::rules::Rules;
use crate::text::{MAX_DEPTH, measure_bom};

/// Later repairs keep the offsets that the earlier stages gave them.
const MAX_RELOCATED_REPAIRS: usize = 8;
/// The number of tokens on each side of a repair from which the model is built.
const TRAINING_RADIUS: usize = 3_000;
/// The numbers of tokens before and after a repair among which it may move.
pub(super) const SEARCH_RADIUS: (usize, usize) = (120, 40);
/// The number of further tokens that are read, to see the consequences of an alternative.
const LOOKAHEAD_TOKENS: usize = 60;
/// A reading is abandoned once it has cost this many nats more than another up to the same token.
const BEAM_WIDTH: f32 = 25.0;

/// Returns the strings whose end is safe.
pub(super) fn relocate_quotes(
    source: &str,
    rules: &Rules,
    tokens: &mut Vec<RawToken>,
) -> Vec<RawToken> {
    let mut strings =
        relocate_repairs(source, rules, tokens, |token| token.kind == RawKind::UnterminatedString);
    strings.retain(|&string| {
        let index = tokens.partition_point(|token| token.span().start < string.span().start);
        !could_be_closing_quote(source, &tokens[..index], string) && !could_continue(source, string)
    });
    strings
}

/// Returns whether the quote that starts `string` could end a string that lacks its opening one.
fn could_be_closing_quote(source: &str, before: &[RawToken], string: RawToken) -> bool {
    let next = source[string.span().start..].chars().nth(1);
    let is_after_text = match before {
        [.., last] if last.is_adjacent_to(string) => return last.kind != RawKind::OpenParen,
        // The text of such a string can be blanks alone.
        [.., last] if source[last.span().end..string.span().start].starts_with("  ") => true,
        [.., second, last] => {
            last.kind != RawKind::Number
                && !last.kind.is_string()
                && second.kind != RawKind::OpenParen
        }
        _ => false,
    };
    is_after_text && next.is_none_or(|next| next.is_whitespace() || next == ')')
}

/// Returns whether `string` could end on another line, which no alternative compares.
fn could_continue(source: &str, string: RawToken) -> bool {
    let rest = source[string.span().end..].trim_start_matches([' ', '\t']);
    source[string.span()].contains(['\n', '\r'])
        || (rest.starts_with(['\n', '\r'])
            && rest.trim_start().starts_with(|first| !"()".contains(first)))
}

/// Returns the inserted and the extra parens that are safe.
pub(super) fn relocate_parens(
    source: &str,
    rules: &Rules,
    tokens: &mut Vec<RawToken>,
) -> Vec<RawToken> {
    relocate_repairs(source, rules, tokens, |token| {
        token.is_inserted() || token.kind == RawKind::ExtraCloseParen
    })
}

/// Returns the cost, in nats, of the `tokens` in `range`. Each is scored by a model of those before
/// it, so that a wrong repair cannot confirm itself.
pub(super) fn compute_reading_cost(
    source: &str,
    rules: &Rules,
    tokens: &[RawToken],
    range: Range<usize>,
) -> f32 {
    let (symbols, mut stack) = create_symbols(source, tokens, range);
    let (mut model, mut cost) = (StructureModel::new(symbols.len()), 0.0);
    let mut rest = &symbols[..];
    while let Some(observation) = read_observation(&mut rest, &mut stack, rules.forms) {
        cost += f64::from(model.compute_cost(&observation));
        model.count_observation(&observation);
    }
    cost as f32
}

/// Returns the symbols of the `tokens` in `range`, and the lists that are open before them.
fn create_symbols(
    source: &str,
    tokens: &[RawToken],
    range: Range<usize>,
) -> (Vec<Symbol>, Vec<Frame>) {
    let before = &tokens[..range.start];
    let previous_end = before.last().map_or(measure_bom(source), |token| token.span().end);
    let depth = (sum_depth_changes(before).max(0) as usize).min(MAX_DEPTH);
    (Symbol::from_tokens(source, &tokens[range], previous_end), vec![Frame::default(); 1 + depth])
}

fn relocate_repairs(
    source: &str,
    rules: &Rules,
    tokens: &mut Vec<RawToken>,
    is_repair: impl Fn(&RawToken) -> bool,
) -> Vec<RawToken> {
    let mut safe_repairs = Vec::new();
    let indexes: Vec<_> = tokens
        .iter()
        .enumerate()
        .filter(|(_, token)| is_repair(token))
        .map(|(index, _)| index)
        .take(MAX_RELOCATED_REPAIRS + 1)
        .collect();
    // From the last, so that a splice leaves the other indexes valid.
    for (position, &index) in indexes.iter().enumerate().take(MAX_RELOCATED_REPAIRS).rev() {
        let first = position
            .checked_sub(1)
            .map_or(0, |previous| indexes[previous] + 1)
            .max(index.saturating_sub(SEARCH_RADIUS.0));
        let following = tokens[index + 1..]
            .iter()
            .take(SEARCH_RADIUS.1)
            .take_while(|token| !is_repair(token))
            .count();
        let is_in_run = [index.wrapping_sub(1), index + 1].iter().any(|&other| {
            tokens
                .get(other)
                .is_some_and(|token| is_repair(token) && token.kind == tokens[index].kind)
        });
        if !is_in_run {
            safe_repairs.extend(relocate_repair(
                source,
                rules,
                tokens,
                index,
                first..index + 1 + following,
            ));
        }
    }
    safe_repairs
}

/// Moves the repair at `index` within `search`, and returns it if it is safe.
fn relocate_repair(
    source: &str,
    rules: &Rules,
    tokens: &mut Vec<RawToken>,
    index: usize,
    search: Range<usize>,
) -> Option<RawToken> {
    let start = index.saturating_sub(TRAINING_RADIUS);
    let (symbols, mut stack) =
        create_symbols(source, tokens, start..tokens.len().min(index + TRAINING_RADIUS));
    // A window must not start between a `(` and its name.
    let window_start = (search.start..index)
        .find(|&first| first == 0 || tokens[first - 1].kind != RawKind::OpenParen)
        .unwrap_or(index);
    let (before, rest) = symbols.split_at(window_start - start);
    let window = &rest[..rest.len().min(search.end - window_start + LOOKAHEAD_TOKENS)];

    let mut model = StructureModel::new(symbols.len());
    let mut train_model = |mut symbols: &[Symbol], stack: &mut Vec<Frame>, is_counted: bool| {
        while let Some(observation) = read_observation(&mut symbols, stack, rules.forms) {
            if is_counted {
                model.count_observation(&observation);
            }
        }
    };
    train_model(before, &mut stack, true);
    stack.drain(..stack.len().saturating_sub(MAX_DEPTH));
    // The repaired line is not counted, or the model would confirm the repair that it is to judge.
    let (position, mut training_stack) = (index - window_start, stack.clone());
    let line_start =
        window[..position].iter().rposition(|symbol| symbol.starts_line()).unwrap_or(0);
    let line_end = window
        .iter()
        .skip(position + 1)
        .position(|symbol| symbol.starts_line())
        .map_or(window.len(), |count| position + 1 + count);
    train_model(&window[..line_start], &mut training_stack, true);
    train_model(&window[line_start..line_end], &mut training_stack, false);
    train_model(&rest[line_end..], &mut training_stack, true);

    let (base, alternatives) = match tokens[index].kind {
        RawKind::UnterminatedString => (
            window.to_vec(),
            list_string_ends(source, rules, window, position, sum_depth_changes(tokens)),
        ),
        _ => list_paren_alternatives(rules, window, position, search.end - window_start),
    };
    let ranked = rank_alternatives(&model, rules.forms, stack, &base, &alternatives);
    let (&(cost, best), others) = ranked.split_first()?;
    let list_tokens = |alternative: &Alternative| -> Vec<_> {
        alternative.apply_to(&base, 0).iter().map(|symbol| symbol.token).collect()
    };
    let repaired = list_tokens(best);
    let margin = compute_safe_margin(&tokens[start..start + symbols.len()]);
    let mut rivals = others.iter().filter(|&&(other_cost, other)| {
        let adds_open_paren = other.symbols[0].token.kind == RawKind::OpenParen;
        let factor = if adds_open_paren { WEIGHTS.open_paren_margin_factor } else { 1.0 };
        other_cost < cost + margin * factor
    });
    // In a line that is longer than the window, the mistake can be outside it.
    let is_line_covered =
        window_start == 0 || window[..=position].iter().any(|symbol| symbol.starts_line());
    let is_safe =
        is_line_covered && rivals.all(|other| has_same_tree(&list_tokens(other.1), &repaired));
    tokens.splice(window_start..window_start + window.len(), repaired);
    is_safe.then(|| best.symbols[0].token)
}

/// Returns the plausible alternatives to `base` with their costs, the lowest first, and the latest
/// on a tie.
fn rank_alternatives<'a>(
    model: &StructureModel,
    forms: Forms,
    mut stack: Vec<Frame>,
    base: &[Symbol],
    alternatives: &'a [Alternative],
) -> Vec<(f32, &'a Alternative)> {
    // The lowest cost of any reading, by the number of symbols that it has yet to read.
    let mut min_costs = vec![f32::INFINITY; base.len() + 1];
    // The index, the stack and the cost after each step of `base`, from which an alternative
    // resumes.
    let mut checkpoints = vec![(0, stack.clone(), 0.0)];
    let (mut rest, mut cost) = (base, 0.0);
    while let Some(observation) = read_observation(&mut rest, &mut stack, forms) {
        cost += model.compute_cost(&observation);
        min_costs[rest.len()] = cost;
        checkpoints.push((base.len() - rest.len(), stack.clone(), cost));
    }
    let score_alternative = |alternative: &'a Alternative| {
        let count = checkpoints.partition_point(|&(index, ..)| index < alternative.replaced.start);
        let (index, mut stack, mut cost) = checkpoints[count.saturating_sub(1)].clone();
        let mut rest = &alternative.apply_to(base, index)[..];
        while let Some(observation) = read_observation(&mut rest, &mut stack, forms) {
            cost += model.compute_cost(&observation);
            if rest.len() <= base.len() - alternative.replaced.end {
                min_costs[rest.len()] = min_costs[rest.len()].min(cost);
                if cost > min_costs[rest.len()] + BEAM_WIDTH {
                    return None;
                }
            }
        }
        // Rounding makes equal readings tie, whatever the order of the additions.
        Some((((cost + alternative.prior_cost) * 64.0).round() / 64.0, alternative))
    };
    let mut scored: Vec<_> = alternatives.iter().filter_map(score_alternative).collect();
    scored.reverse();
    scored.sort_by(|a, b| a.0.total_cmp(&b.0));
    scored
}
