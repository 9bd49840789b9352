//! Finds the line of a missing or an extra `)` from the indentation of all lines.
//!
//! Each line is paired with the nearest earlier one that is indented no further, or with a first
//! argument that it is aligned with. Equal columns should mean equal depth, and a greater one
//! deeper. A paren added to or removed from a line shifts the depth of all later lines, so it
//! changes only the pairs that enclose it. The line on which that satisfies the most pairs is
//! selected. Real files have outliers, so no one pair decides.

use std::ops::{Range, RangeInclusive};

use super::weights::WEIGHTS;
use super::{RawKind, RawToken};
use crate::text::{LineLayout, measure_indentation};

/// Each iteration visits every line and repairs one paren. Any parens that remain are only counted.
const MAX_LINE_VISITS: usize = 4_000_000;
const ITERATION_LIMITS: RangeInclusive<usize> = 8..=2_000;

const MAX_ALIGNED_COLUMN: u32 = 120;
const EXACT_MATCH_SCORE: i32 = 40;
/// Each candidate costs a pass over the tokens and a copy of them.
const MAX_CANDIDATE_LINES: usize = 16;

/// A line that starts with a token.
struct Line {
    first_token: u32,
    /// The depth at its first token, or after it if that is a `)`.
    depth: i32,
    min_depth: i32,
    close_paren_count: u32,
    /// The earlier line that it is compared with.
    reference: u32,
    /// How much deeper the token that it is compared with is than the start of that line.
    reference_depth: i32,
    constraint: DepthConstraint,
    starts_with_close: bool,
    /// The change in indentation from the previous line.
    indentation_step: i8,
    /// The change in depth that nearly all such lines of this source have.
    usual_depth_step: Option<i8>,
}

/// A line that could have the one missing or extra `)`.
pub(super) struct CandidateLine {
    pub(super) line_index: usize,
    pub(super) first_token: usize,
    /// Its score divided by the best score.
    pub(super) score_share: f32,
}

/// How the depth of a line should compare with that of its reference.
#[derive(Clone, Copy, PartialEq, Eq)]
enum DepthConstraint {
    None,
    Equal,
    Deeper,
}

pub(super) struct IndentationModel {
    lines: Vec<Line>,
    final_depth: i32,
}

/// Returns whether the last of `tokens` directly follows a call's name, or starts a plain list.
fn is_first_argument(tokens: &[RawToken]) -> bool {
    match tokens {
        [.., previous, last] if previous.kind == RawKind::OpenParen => {
            last.kind == RawKind::OpenParen
        }
        [.., open, name, last] => {
            open.kind == RawKind::OpenParen
                && name.kind.is_atom()
                && last.kind != RawKind::CloseParen
        }
        _ => false,
    }
}

/// Finds the conventions of this source, which replace the general one where they contradict it.
fn learn_depth_steps(lines: &mut [Line]) {
    const MIN_EXAMPLES: u32 = 6;
    let context = |pair: &[Line]| {
        4 * usize::from(pair[1].indentation_step.cast_unsigned())
            + 2 * usize::from(pair[0].starts_with_close)
            + usize::from(pair[1].starts_with_close)
    };
    let get_step = |pair: &[Line]| pair[1].depth - pair[0].depth;
    // Only the steps -1, 0 and 1 can be conventions. The last count is of all steps.
    let mut counts =
        vec![[0u32; 4]; if lines.len() > MIN_EXAMPLES as usize { 1024 } else { return }];
    for pair in lines.windows(2) {
        let counts = &mut counts[context(pair)];
        counts[3] += 1;
        if let index @ 0..3 = get_step(pair) + 1 {
            counts[index as usize] += 1;
        }
    }
    for index in 1..lines.len() {
        let counts = counts[context(&lines[index - 1..])];
        let (step, line) = (
            counts[..3]
                .iter()
                .position(|&count| count >= MIN_EXAMPLES && count * 5 >= counts[3] * 4),
            &mut lines[index],
        );
        // A depth step of +1 without more indentation indicates a missing `)`, so it is never
        // learned as a convention.
        line.usual_depth_step = step
            .map(|position| position as i8 - 1)
            .filter(|&step| step < 1 || line.indentation_step > 0);
        if line.usual_depth_step.is_some() && line.reference as usize == index - 1 {
            line.constraint = DepthConstraint::None;
        }
    }
}

impl IndentationModel {
    pub(super) fn new(source: &str, tokens: &[RawToken]) -> Self {
        let (mut lines, mut depth, mut previous_end) = (Vec::<Line>::new(), 0, None);
        let is_line_break = |pair: &&[RawToken]| {
            measure_indentation(&source.as_bytes()[pair[0].span().end..pair[1].span().start])
                .is_some()
        };
        lines.reserve_exact(tokens.windows(2).filter(is_line_break).count() + 1);
        let mut previous_indentation = 0;
        // The column, the line and the relative depth of each token that can still be a reference.
        let (mut indent_stack, mut line_origin) = (Vec::<(u32, u32, i32)>::new(), 0);
        for (index, token) in tokens.iter().enumerate() {
            let (span, is_close) = (token.span(), token.kind == RawKind::CloseParen);
            let indentation = match previous_end.replace(span.end) {
                Some(end) => measure_indentation(&source.as_bytes()[end..span.start]),
                None => Some(LineLayout::measure_at(source, span.start).column),
            };
            if let Some(indentation) = indentation {
                let kept_count =
                    indent_stack.partition_point(|&(column, ..)| column <= indentation);
                let (reference, reference_depth, constraint) =
                    match indent_stack[..kept_count].last() {
                        Some(&(column, line, depth))
                            if column == indentation && !(is_close && depth > 0) =>
                        {
                            (line, depth, DepthConstraint::Equal)
                        }
                        // Styles differ on where a `)` that starts a line goes, unless it is under
                        // its `(`.
                        Some(&(_, line, _)) if !is_close => (line, 0, DepthConstraint::Deeper),
                        _ => (0, 0, DepthConstraint::None),
                    };
                if !is_close {
                    indent_stack
                        .truncate(kept_count - usize::from(constraint == DepthConstraint::Equal));
                    indent_stack.push((indentation, lines.len() as u32, 0));
                }
                line_origin = span.start.wrapping_sub(indentation as usize);
                let indentation_step = (i64::from(indentation)
                    - i64::from(std::mem::replace(&mut previous_indentation, indentation)))
                .clamp(-100, 100) as i8;
                let (first_token, starts_with_close) = (index as u32, is_close);
                lines.push(Line {
                    first_token,
                    depth: depth - i32::from(is_close),
                    min_depth: depth,
                    close_paren_count: 0,
                    reference,
                    reference_depth,
                    constraint,
                    starts_with_close,
                    indentation_step,
                    usual_depth_step: None,
                });
            } else if let Some(line) =
                lines.last().filter(|line| line.close_paren_count == 0 && depth > line.depth)
                && is_first_argument(&tokens[..=index])
            {
                let column = span.start.wrapping_sub(line_origin) as u32;
                if column <= MAX_ALIGNED_COLUMN
                    && indent_stack.last().is_some_and(|last| last.0 < column)
                {
                    indent_stack.push((column, lines.len() as u32 - 1, depth - line.depth));
                }
            }
            depth += token.kind.depth_change();
            if is_close && let Some(line) = lines.last_mut() {
                line.close_paren_count += 1;
                line.min_depth = line.min_depth.min(depth);
            }
        }
        learn_depth_steps(&mut lines);
        Self { lines, final_depth: depth }
    }

    /// Marks each extra `)`, and returns the index of each token before which one is missing.
    /// With one mistake the model is left as it was, because a copy could exceed the memory limit.
    /// With more, nothing reads its lines again, and they are freed.
    pub(super) fn select_repairs(
        &mut self,
        tokens: &mut [RawToken],
        mut first_line: Option<usize>,
    ) -> Vec<usize> {
        let mut insertions = Vec::new();
        // The line and the shift of each repair, and whether it raised that line's `min_depth`.
        let mut shifts = Vec::new();
        for _ in 0..(MAX_LINE_VISITS / self.lines.len().max(1))
            .clamp(*ITERATION_LIMITS.start(), *ITERATION_LIMITS.end())
        {
            let unmatched = self.find_unmatched_line();
            let selected = first_line.take().or_else(|| {
                self.score_lines(unmatched).max_by_key(|&(_, score)| score).map(|(index, _)| index)
            });
            let Some(index) = selected.or(unmatched) else { break };
            let shift = if unmatched.is_some() { 1 } else { -1 };
            self.shift_depth_after(index, shift);
            shifts.push((index, shift, unmatched == Some(index)));
            if unmatched.is_none() {
                insertions.push(self.lines[index + 1].first_token as usize);
            } else if unmatched == Some(index) {
                // Counting finds it on this line.
                self.lines[index].min_depth += 1;
            } else if let Some(paren) = tokens[..self.lines[index + 1].first_token as usize]
                .iter_mut()
                .rfind(|token| token.kind == RawKind::CloseParen)
            {
                paren.kind = RawKind::ExtraCloseParen;
            }
        }
        for (index, shift, is_raised) in shifts {
            self.shift_depth_after(index, -shift);
            self.lines[index].min_depth -= i32::from(is_raised);
        }
        if !self.has_one_mistake() {
            self.lines = Vec::new();
        }
        insertions
    }

    pub(super) fn has_one_mistake(&self) -> bool {
        self.final_depth.abs() == 1
    }

    fn find_unmatched_line(&self) -> Option<usize> {
        self.lines.iter().position(|line| line.min_depth < 0)
    }

    /// Returns the last line of each peak of the scores, the best first.
    pub(super) fn list_candidate_lines(&self) -> Vec<CandidateLine> {
        if !self.has_one_mistake() {
            return Vec::new();
        }
        let scores: Vec<_> = self.score_lines(self.find_unmatched_line()).collect();
        let plateaus: Vec<_> =
            scores.chunk_by(|a, b| a.1 == b.1).map(|plateau| plateau[plateau.len() - 1]).collect();
        let is_peak = |position: usize| {
            [position.wrapping_sub(1), position + 1].iter().all(|&other| {
                plateaus.get(other).is_none_or(|other| {
                    other.1 < plateaus[position].1 || other.0.abs_diff(plateaus[position].0) > 8
                })
            })
        };
        let mut peaks: Vec<_> = (0..plateaus.len())
            .rev()
            .filter(|&position| is_peak(position))
            .map(|position| plateaus[position])
            .collect();
        peaks.sort_by_key(|&(_, score)| -score);
        let candidates = peaks.iter().map(|&(line_index, score)| CandidateLine {
            line_index,
            first_token: self.lines[line_index].first_token as usize,
            score_share: score as f32 / peaks[0].1 as f32,
        });
        candidates
            .take(MAX_CANDIDATE_LINES)
            .filter(|candidate| candidate.score_share > 0.1)
            .collect()
    }

    /// Returns whether the one mistake could be on another line than that of the token at
    /// `repair_index`, where the lines of `compared_tokens` have already lost to it.
    pub(super) fn has_rival_line(
        &self,
        repair_index: usize,
        compared_tokens: Range<usize>,
    ) -> bool {
        let find_line = |index| {
            self.lines.partition_point(|line| line.first_token as usize <= index).saturating_sub(1)
        };
        let (unmatched, own_line) = (self.find_unmatched_line(), find_line(repair_index));
        let compared_lines = find_line(compared_tokens.start)..=find_line(compared_tokens.end);
        let get_score = |line| {
            self.score_eligible_lines(unmatched, None)
                .find(|pair| pair.0 == line)
                .map(|pair| pair.1)
        };
        let own_score = get_score(own_line).unwrap_or(0);
        // On the last of equal lines, the repair has only won by default.
        let is_default = get_score(own_line + 1).is_none_or(|next| next < own_score);
        let is_tie = |(index, score): (usize, i32)| {
            is_default
                && !compared_lines.contains(&index)
                && (own_score - score) as f32 <= WEIGHTS.tied_score
        };
        // One of two contradictions is the file's own, and their sizes do not tell which.
        let has_own_evidence = |(index, score): (usize, i32)| {
            !compared_lines.contains(&index) && score as f32 > WEIGHTS.rival_score
        };
        self.score_eligible_lines(unmatched, None).any(is_tie)
            || self.score_eligible_lines(unmatched, Some(own_line)).any(has_own_evidence)
    }

    /// Returns the eligible lines on which a repair is better than none.
    fn score_lines(&self, unmatched: Option<usize>) -> impl Iterator<Item = (usize, i32)> {
        self.score_eligible_lines(unmatched, None).filter(|&(_, score)| score > 0)
    }

    /// Returns each line that could have the mistake, with how well a repair there satisfies the
    /// pairs that do not enclose `excluded_line`. The repair removes a `)` if some line has an
    /// `unmatched` one.
    fn score_eligible_lines(
        &self,
        unmatched: Option<usize>,
        excluded_line: Option<usize>,
    ) -> impl Iterator<Item = (usize, i32)> {
        // After a `)` is missing, some call always stays open.
        let (shift, earliest) = (
            if unmatched.is_some() { 1 } else { -1 },
            self.lines.iter().rposition(|line| line.min_depth == 0).unwrap_or(0),
        );
        let is_eligible = move |index: usize| {
            // A line without a `)` can still lack a `(`, which `offset_search` then finds.
            unmatched.map_or(index >= earliest && self.final_depth > 0, |last| index <= last)
        };
        // A pair scores for a range of lines, so only the ends of the range are recorded.
        let mut score_deltas = vec![0; self.lines.len()];
        let mut add_score = |lines: Range<usize>, score| {
            if !excluded_line.is_some_and(|excluded| lines.contains(&excluded)) {
                score_deltas[lines.start] += score;
                score_deltas[lines.end] -= score;
            }
        };
        for (index, line) in self.lines.iter().enumerate() {
            let compute_violation = |difference: i32| match line.constraint {
                DepthConstraint::None => 0,
                // A pair that is far from equal is usually a matter of style, so it counts for
                // little.
                DepthConstraint::Equal => {
                    difference.abs() + EXACT_MATCH_SCORE * i32::from(difference != 0)
                }
                DepthConstraint::Deeper => {
                    (1 - difference).max(0) + EXACT_MATCH_SCORE * i32::from(difference < 1)
                }
            };
            let difference = line.depth - self.lines[line.reference as usize].depth;
            let difference = difference - line.reference_depth;
            // The further apart two lines are, the more likely their style differs.
            let weight = 24 / (2 + (index - line.reference as usize).max(1).ilog2() as i32);
            let score =
                weight * (compute_violation(difference) - compute_violation(difference + shift));
            if let Some(expected) = line.usual_depth_step.map(i32::from) {
                let error = line.depth - self.lines[index - 1].depth - expected;
                let step_score = 12
                    * (EXACT_MATCH_SCORE * (i32::from(error != 0) - i32::from(error + shift != 0))
                        + error.abs()
                        - (error + shift).abs());
                add_score(index - 1..index, step_score);
            }
            add_score(line.reference as usize..index, score);
        }
        let scores = score_deltas.into_iter().scan(0, |score, delta| {
            *score += delta;
            Some(*score)
        });
        scores.enumerate().filter(move |&(index, _)| is_eligible(index))
    }

    fn shift_depth_after(&mut self, index: usize, shift: i32) {
        self.final_depth += shift;
        for line in &mut self.lines[index + 1..] {
            line.depth += shift;
            line.min_depth += shift;
        }
    }
}
