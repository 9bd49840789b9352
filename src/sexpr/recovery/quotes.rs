//! Infers the offset of a missing closing quote. After one, the lexer reads each opening quote as a
//! closing quote.
//!
//! The trigger is a string that is unterminated or touches another token. The candidates are that
//! string and the multi-line strings just before it. Each is ended at a few likely lengths, and the
//! reading with the lowest cost is kept. That may be the unchanged text: a string can span lines.

use super::word::{push_or_merge, reject_unpaired_brackets};
use super::{RawKind, RawToken};
use crate::input::{FastSpan, Text};
use crate::sexpr::rules::Forms;
use crate::sexpr::rules::Rules;
use crate::sexpr::token::extended;
use crate::text::{find_line_end, floor_char_boundary, measure_bom, measure_first_char};

/// The number of multi-line strings before a trigger that are candidates.
const MAX_CANDIDATES: usize = 3;
/// The number of bytes after a trigger that are read to compare repairs.
const LOOKAHEAD_BYTES: usize = 512;
/// The number of other missing quotes that one reading may assume.
const MAX_ADDITIONAL_REPAIRS: u32 = 32;
/// Trials stop once they have read this many bytes more than four times the source, which keeps
/// them linear.
const BASE_SCAN_LIMIT_BYTES: usize = 1 << 18;

/// How often the first pass looks for an offset from which the second could start.
const SETTLED_INTERVAL_TOKENS: usize = 256;

/// The mistakes in a reading. Misaligned quotes outweigh all others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct RepairCost {
    quotes: u32,
    others: u32,
}

/// A source, or a prefix of it, with its rules.
#[derive(Clone, Copy)]
struct Reader<'a> {
    source: &'a str,
    rules: &'a Rules,
}

pub(super) fn lex_with_quote_repair(source: &str, rules: &Rules) -> Vec<RawToken> {
    let reader = Reader { source, rules };
    let (mut tokens, mut has_trigger, mut has_error, mut depth) = (Vec::new(), false, false, 0);
    // The tokens up to the last single-line string before the first trigger need no repair.
    let mut settled_count = 0;
    for token in rules.iter_raw_tokens(source, measure_bom(source)) {
        if has_trigger && has_error {
            break;
        }
        match token.kind {
            RawKind::String | RawKind::Bytes | RawKind::UnterminatedString => {
                has_trigger |= reader.is_trigger(tokens.last(), token);
                has_error |= reader.is_invalid(tokens.last(), token);
                if !has_trigger
                    && tokens.len() > settled_count + SETTLED_INTERVAL_TOKENS
                    && !reader.spans_lines(token)
                {
                    settled_count = tokens.len();
                }
            }
            RawKind::InvalidWord => has_error = true,
            RawKind::Malformed => {
                (has_error, has_trigger) = (true, has_trigger || reader.is_quoted(token))
            }
            kind => depth += kind.depth_change(),
        }
        push_or_merge(&mut tokens, token, rules.forms);
    }
    if has_trigger && (has_error || depth != 0) {
        tokens.truncate(settled_count);
        reader.lex_and_repair(&mut tokens);
    }
    reject_unpaired_brackets(source, &mut tokens);
    tokens.shrink_to_fit();
    tokens
}

impl Reader<'_> {
    fn lex_and_repair(self, tokens: &mut Vec<RawToken>) {
        let (mut offset, mut budget) = (
            tokens.last().map_or(measure_bom(self.source), |last| last.span().end),
            BASE_SCAN_LIMIT_BYTES + 4 * self.source.len(),
        );
        // The index and the token of each candidate.
        let mut candidates: Vec<(usize, RawToken)> = Vec::new();
        while let Some(mut token) = (self.rules.lex_raw_token)(self.source, offset) {
            if self.is_quoted(token) && !self.is_trigger(tokens.last(), token) {
                if !self.spans_lines(token) {
                    candidates.clear();
                } else if candidates.len() < MAX_CANDIDATES {
                    candidates.push((tokens.len(), token));
                }
            } else if self.is_quoted(token) {
                candidates.push((tokens.len(), token));
                let only_repair = self.find_only_repair(&candidates);
                let lookahead = if only_repair.is_some() { 0 } else { LOOKAHEAD_BYTES };
                let cost = token.span().end - candidates[0].1.span().start + lookahead;
                if let Some(remaining) = budget.checked_sub(cost) {
                    budget = remaining;
                    if let Some(string) = only_repair.or_else(|| self.lex_escaped_quotes(token)) {
                        token = string;
                    } else if let Some((index, string)) =
                        self.select_repair(&candidates, self.is_invalid(tokens.last(), token))
                    {
                        tokens.truncate(index);
                        token = string;
                    }
                }
                candidates.clear();
            }
            offset = token.span().end;
            push_or_merge(tokens, token, self.rules.forms);
        }
    }

    /// Returns the shortened token, if one unterminated string with one likely end is all there is
    /// to compare.
    fn find_only_repair(self, candidates: &[(usize, RawToken)]) -> Option<RawToken> {
        let &[(_, string)] = candidates else { return None };
        let (start, is_unterminated) =
            (string.span().start, string.kind == RawKind::UnterminatedString);
        let [first, others @ ..] =
            is_unterminated.then(|| list_candidate_lengths(self.get_contents(string)))?;
        (others == [first; 3]).then(|| RawToken::new(string.kind, start..start + first))
    }

    /// Returns `string` extended over its `\"`, if the syntax has no escapes and the line suggests
    /// them.
    fn lex_escaped_quotes(self, string: RawToken) -> Option<RawToken> {
        let (span, window) = (string.span(), self.slice_window(string));
        if self.rules.forms != Forms::CallsAndLiterals
            || !self.source[span.clone()].ends_with("\\\"")
        {
            return None;
        }
        let (rest, _) = extended::string::<_, ()>(FastSpan::new(window.source, span.start)).ok()?;
        let string = RawToken::new(RawKind::EscapedQuoteString, span.start..rest.get_offset());
        (!self.spans_lines(string) && !self.is_trigger(None, string)).then_some(string)
    }

    /// Returns the candidate to end and its shortened token, unless the unchanged text costs less.
    /// The last candidate is the trigger.
    fn select_repair(
        self,
        candidates: &[(usize, RawToken)],
        is_trigger_invalid: bool,
    ) -> Option<(usize, RawToken)> {
        let &(_, trigger) = candidates.last()?;
        let window = self.slice_window(trigger);
        let count_earlier = |count: usize| {
            candidates[..count]
                .iter()
                .map(|&(_, string)| u32::from(self.contains_call_boundary(string)))
                .sum::<u32>()
        };
        let repairs = candidates.iter().enumerate().flat_map(|(count, &(index, string))| {
            let start = string.span().start;
            list_candidate_lengths(self.get_contents(string)).into_iter().map(move |length| {
                let mut cost = window.compute_cost(start + length, count_earlier(count) + 1);
                cost.others += u32::from(!is_balanced(&self.source[start..start + length]));
                (cost, index, RawToken::new(RawKind::UnterminatedString, start..start + length))
            })
        });
        let (cost, index, string) = repairs.min_by_key(|&(cost, ..)| cost)?;
        let baseline = window.compute_cost(trigger.span().end, count_earlier(candidates.len()) + 1);
        let is_better = trigger.kind == RawKind::UnterminatedString
            || cost < baseline
            || (cost == baseline && is_trigger_invalid);
        is_better.then_some((index, string))
    }

    /// Returns the source up to a little after `trigger`, and if possible to the end of a line.
    fn slice_window(self, trigger: RawToken) -> Self {
        let span = trigger.span();
        let is_unbounded = trigger.kind == RawKind::UnterminatedString;
        let min_end = floor_char_boundary(
            self.source,
            if is_unbounded { span.start } else { span.end } + LOOKAHEAD_BYTES,
        );
        let source = &self.source[..floor_char_boundary(self.source, min_end + LOOKAHEAD_BYTES)];
        Self { source: &source[..find_line_end(source, min_end)], ..self }
    }

    /// Reads from `offset` to the end, and adds to the `quotes` mistakes before it.
    fn compute_cost(self, mut offset: usize, quotes: u32) -> RepairCost {
        let (mut cost, mut repair_count, mut previous) =
            (RepairCost { quotes, others: 0 }, 0, None);
        while let Some(token) =
            (self.rules.lex_raw_token)(self.source, offset.min(self.source.len()))
        {
            let (span, is_callee) = (
                token.span(),
                previous.is_some_and(|previous: RawToken| previous.kind == RawKind::OpenParen),
            );
            offset = span.end;
            if self.is_quoted(token) {
                let is_trigger = self.is_trigger(previous.as_ref(), token);
                // A second missing quote nearby must not make the rest of a good reading costly.
                if is_trigger && self.spans_lines(token) && repair_count < MAX_ADDITIONAL_REPAIRS {
                    repair_count += 1;
                    offset = span.start + list_candidate_lengths(self.get_contents(token))[0];
                } else {
                    cost.quotes +=
                        u32::from(is_trigger) + u32::from(self.contains_call_boundary(token));
                }
            }
            cost.others += u32::from(match token.kind {
                RawKind::InvalidWord | RawKind::Malformed => true,
                // In KiCad, a closing quote without an opening one is part of an atom.
                RawKind::Name => {
                    self.source[span].ends_with('"')
                        || (!is_callee && self.rules.forms == Forms::CallsAndLiterals)
                }
                _ => {
                    is_callee
                        && self.rules.forms != Forms::Lists
                        && (self.rules.measure_callee)(self.source, span.start).is_none()
                }
            });
            previous = Some(token);
        }
        RepairCost { quotes: cost.quotes + repair_count, ..cost }
    }

    fn is_quoted(self, token: RawToken) -> bool {
        token.kind.is_string()
            || token.kind == RawKind::UnterminatedString
            || (token.kind == RawKind::Malformed && self.source[token.span()].starts_with('"'))
    }

    #[inline]
    fn is_trigger(self, previous: Option<&RawToken>, string: RawToken) -> bool {
        let is_delimiter = |character| {
            matches!(character, ' ' | '(' | ')' | ';') || (self.rules.is_whitespace)(character)
        };
        string.kind == RawKind::UnterminatedString
            || (string.kind == RawKind::Malformed
                && self.spans_lines(string)
                && self.contains_call_boundary(string))
            || previous
                .is_some_and(|previous| previous.kind.is_word() && previous.is_adjacent_to(string))
            || self.source[string.span().end..].starts_with(|character| !is_delimiter(character))
    }

    /// Returns whether the dialect refuses `string` or what touches it.
    #[inline]
    fn is_invalid(self, previous: Option<&RawToken>, string: RawToken) -> bool {
        matches!(string.kind, RawKind::UnterminatedString | RawKind::Malformed)
            || (previous
                .is_some_and(|previous| previous.kind.is_word() && previous.is_adjacent_to(string))
                && !(self.rules.can_follow_literal)('"'))
            || self.source[string.span().end..]
                .starts_with(|character| !(self.rules.can_follow_literal)(character))
    }

    fn spans_lines(self, string: RawToken) -> bool {
        memchr::memchr2(b'\n', b'\r', self.source[string.span()].as_bytes()).is_some()
    }

    /// Returns whether a line of `string` ends or starts with a paren, as lines of code do.
    fn contains_call_boundary(self, string: RawToken) -> bool {
        let lines = self.source[string.span()]
            .split(['\n', '\r'])
            .map(str::trim)
            .filter(|line| !line.is_empty());
        lines
            .clone()
            .zip(lines.skip(1))
            .any(|(line, next)| line.ends_with(')') || next.starts_with(['(', ')']))
    }
}

impl<'a> Reader<'a> {
    /// Returns `string` without its closing delimiter.
    fn get_contents(self, string: RawToken) -> &'a str {
        let text = &self.source[string.span()];
        let last_length = text.chars().skip(1).last().map_or(0, char::len_utf8);
        &text[..text.len()
            - if string.kind == RawKind::UnterminatedString { 0 } else { last_length }]
    }
}

/// Returns the lengths at which a string may have been meant to end, the most likely first.
fn list_candidate_lengths(text: &str) -> [usize; 4] {
    let line = &text[..find_line_end(text, 0)];
    let own_line = &line[..find_unmatched_close_paren(line).unwrap_or(line.len())];
    let before_open_call = find_unmatched_open_paren(own_line).unwrap_or(own_line.len());
    let any_line = &text[..find_unmatched_close_paren(text).unwrap_or(text.len())];
    let is_before_call = |&(index, _): &(usize, &str)| {
        any_line[index + 1..].trim_start_matches([' ', '\t']).starts_with('(')
    };
    let before_call_line = any_line
        .match_indices('\n')
        .find(is_before_call)
        .map_or(any_line.len(), |(index, _)| index);
    let lengths = [before_open_call, own_line.len(), before_call_line, any_line.len()]
        .map(|length| text[..length].trim_end().len().max(measure_first_char(text)));
    // A paragraph continues on the next line, and code ends its line with a paren.
    let is_paragraph = own_line.len() == line.len()
        && before_call_line > line.len()
        && is_prose(&text[..before_call_line]);
    if is_paragraph { [lengths[2], lengths[0], lengths[1], lengths[3]] } else { lengths }
}

fn is_prose(text: &str) -> bool {
    text.len() < LOOKAHEAD_BYTES * 8
        && text.lines().all(|line| {
            line.split(' ').filter(|word| !word.is_empty()).count() != 1 || line.ends_with('.')
        })
        && text.matches('(').count() * 40 < text.len()
}

fn is_balanced(text: &str) -> bool {
    find_unmatched_close_paren(text).is_none() && find_unmatched_open_paren(text).is_none()
}

fn find_unmatched_close_paren(text: &str) -> Option<usize> {
    let mut depth = 0;
    text.bytes().position(|byte| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        depth < 0
    })
}

/// Returns the offset of the outermost `(` that `text` does not close.
fn find_unmatched_open_paren(text: &str) -> Option<usize> {
    let (mut depth, mut outermost) = (0, None);
    for (offset, byte) in text.bytes().enumerate() {
        outermost = if depth == 0 { Some(offset) } else { outermost };
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
    }
    outermost.filter(|_| depth > 0)
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;

    use super::*;
    use crate::sexpr::dialect::Extended;

    #[test]
    fn quote_repair_ends_only_the_strings_that_lack_a_quote() {
        let cases: [(&str, &[&str]); 5] = [
            ("(a \"x)\n(b \"y\")", &["\"x"]),
            ("(a \"x)\n(b \"y)\n(c \"z\")", &["\"x", "\"y"]),
            ("(p \"key \"value\")", &["\"key"]),
            ("(net \"N-(U1))\n(net \"M\")", &["\"N-(U1)"]),
            ("(a \"two\nlines\"x)", &[]),
        ];
        for (source, expected) in cases {
            let tokens =
                lex_with_quote_repair(source, crate::sexpr::monomorphize::get_rules::<Extended>());
            let strings = tokens.iter().filter(|token| token.kind == RawKind::UnterminatedString);
            assert_eq!(
                strings.map(|token| &source[token.span()]).collect::<Vec<_>>(),
                expected,
                "{source:?}"
            );
        }
    }
}
