//! Turns changes into text edits that copy the layout of their neighbors.

use std::ops::Range;

use super::copy::map_lines;
use super::{Action, Change};
use crate::sexpr::entry_points::parse_source;
use crate::sexpr::print::{MAX_WIDTH, indent_written};
use crate::sexpr::{Expr, Program};
use crate::text::{TextEdit, find_indentation, find_line_break, measure_bom};

const BLANKS: [char; 2] = [' ', '\t'];

pub(super) struct Layout<'p> {
    program: &'p Program<'p>,
    source: &'p str,
    /// The file's first line break.
    pub(super) line_break: &'p str,
    /// One level of the file's indentation.
    indentation_unit: &'p str,
    edits: Vec<TextEdit>,
    /// A run of removed siblings on one line, with the first of them. It is removed as one.
    pending_removal: Option<(Expr<'p>, Range<usize>)>,
}

impl<'p> Layout<'p> {
    pub(super) fn new(program: &'p Program<'p>) -> Self {
        let source = program.source();
        let line_break = find_line_break(source);
        let mut indentations = source
            .split(['\n', '\r'])
            .map(|line| &line[..line.len() - line.trim_start_matches(BLANKS).len()]);
        let indentation_unit = indentations
            .find(|blanks| !blanks.is_empty())
            .filter(|blanks| blanks.len() <= 4)
            .unwrap_or("  ");
        Self {
            program,
            source,
            line_break,
            indentation_unit,
            edits: Vec::new(),
            pending_removal: None,
        }
    }

    /// Returns the edits of `changes`, which are in source order.
    pub(super) fn list_edits(&mut self, changes: &[Change<'p>]) -> Vec<TextEdit> {
        changes.iter().for_each(|change| self.add_change(change));
        self.flush_removal();
        std::mem::take(&mut self.edits)
    }

    /// Returns the text of `change`, with its later lines indented under the line of `target`.
    fn indent_text(&self, change: &Change<'p>, target: Expr<'p>) -> String {
        let (rules, mut text) = (self.program.rules, change.text().to_owned());
        let has_layout = change.written.as_ref().is_ok_and(|written| written.has_layout);
        if !has_layout
            && text.len() > MAX_WIDTH
            && let Ok(program) = parse_source(rules, change.text())
            && let Some(expr) = program.body().next()
        {
            let convert_levels = |blanks: &str| self.indentation_unit.repeat(blanks.len() / 2);
            text = map_lines(rules, &indent_written(expr), "\n", convert_levels);
        }
        if !text.contains('\n') {
            return text;
        }
        let indentation = find_indentation(self.source, target.span().start);
        map_lines(rules, &text, self.line_break, |blanks| [indentation, blanks].concat())
    }

    fn add_change(&mut self, change: &Change<'p>) {
        let Range { start, end } = change.span;
        if let (Action::Remove, Some((_, span))) = (change.action, &mut self.pending_removal)
            && self.source[span.end..start].trim_start_matches(BLANKS).is_empty()
        {
            span.end = end;
            return;
        }
        self.flush_removal();
        let Some(target) = change.target else {
            return self.push_edit(start..end, change.text().into());
        };
        let text = self.indent_text(change, target);
        let is_insertion =
            matches!(change.action, Action::InsertBefore | Action::InsertAfter | Action::Append);
        let indentation = is_insertion
            .then(|| self.find_own_line(target.span()))
            .flatten()
            .filter(|_| self.program.rules.can_start_line(&text));
        let separator = indentation
            .map_or(" ".into(), |indentation| format!("{}{indentation}", self.line_break));
        match change.action {
            Action::Remove => self.pending_removal = Some((target, start..end)),
            Action::StartWrap => self.push_edit(start..end, text + " "),
            Action::EndWrap | Action::ReplaceText => self.push_edit(start..end, text),
            Action::Replace => {
                let padding = match target.find_prefix() {
                    Some(prefix) if self.source[..start].ends_with(prefix) => {
                        self.program.rules.get_prefix_separator(prefix, &text)
                    }
                    _ => self.get_padding_before(start, &text),
                };
                self.push_edit(
                    start..end,
                    format!("{padding}{text}{}", self.get_padding_after(&text, end)),
                );
            }
            Action::InsertBefore => self.push_edit(
                start..end,
                format!("{}{text}{separator}", self.get_padding_before(start, &text)),
            ),
            Action::InsertAfter | Action::Append => {
                // A comment stays on the line of the expression that it follows.
                let offset =
                    indentation.and_then(|_| self.find_end_of_trivia_line(end)).unwrap_or(end);
                self.push_edit(
                    offset..offset,
                    format!("{separator}{text}{}", self.get_padding_after(&text, offset)),
                );
            }
        }
    }

    /// Clips `span` to the end of the previous edit, with which it may share whitespace.
    fn push_edit(&mut self, span: Range<usize>, text: String) {
        let previous_end = self.edits.last().map_or(0, |edit| edit.span.end);
        self.edits.push(TextEdit::replace_span(
            span.start.max(previous_end)..span.end.max(previous_end),
            text,
        ));
    }

    fn flush_removal(&mut self) {
        let Some((first, Range { start, end })) = self.pending_removal.take() else { return };
        let (before, after) = (
            self.source[..start].trim_end_matches(BLANKS),
            self.source[end..].trim_start_matches(BLANKS),
        );
        let blanks_end = self.source.len() - after.len();
        let previous_line = ["\r\n", "\n", "\r"].iter().find_map(|text| before.strip_suffix(text));
        let next_break = ["\r\n", "\n", "\r"].into_iter().find(|text| after.starts_with(text));
        let is_last_on_line = after.is_empty() || next_break.is_some();
        let span = match previous_line {
            Some(line) if is_last_on_line => line.len()..blanks_end,
            Some(line) if after.starts_with(')') && !self.is_after_comment(first) => {
                line.len()..end
            }
            None if before.len() == measure_bom(self.source) && is_last_on_line => {
                before.len()..blanks_end + next_break.map_or(0, str::len)
            }
            None if before.len() > measure_bom(self.source)
                && before.len() < start
                && (blanks_end > end || is_last_on_line || after.starts_with(')')) =>
            {
                before.len()..end
            }
            _ if before.len() == start
                && previous_line.is_none()
                && !before.ends_with('(')
                && start > measure_bom(self.source) =>
            {
                start..end
            }
            _ => start..blanks_end,
        };
        let next = &self.source[span.end..];
        let padding = if self.get_padding_after("x", span.end).is_empty() {
            ""
        } else {
            self.get_padding_before(span.start, next)
        };
        self.push_edit(span, padding.into());
    }

    /// Returns the indentation of `span` if it starts a line on which no sibling follows it.
    fn find_own_line(&self, span: Range<usize>) -> Option<&'p str> {
        let before = self.source[..span.start].trim_end_matches(BLANKS);
        let starts_line =
            before.ends_with(['\n', '\r']) || before.len() == measure_bom(self.source);
        let is_last = || {
            self.source[span.end..].trim_start_matches(BLANKS).starts_with(')')
                || self.find_end_of_trivia_line(span.end).is_some()
        };
        (starts_line && is_last()).then(|| &self.source[before.len()..span.start])
    }

    /// Returns the end of the line if only blanks and a comment follow `offset` on it.
    fn find_end_of_trivia_line(&self, offset: usize) -> Option<usize> {
        let start = self.source.len() - self.source[offset..].trim_start_matches(BLANKS).len();
        let end = start + (self.program.rules.measure_comment)(self.source, start).unwrap_or(0);
        matches!(self.source.as_bytes().get(end), None | Some(b'\n' | b'\r')).then_some(end)
    }

    fn is_after_comment(&self, expr: Expr<'_>) -> bool {
        let start = expr.span().start;
        let previous = self
            .program
            .rules
            .iter_raw_tokens(&self.source[..start], expr.find_previous_node_start())
            .last();
        !self.source[previous.map_or(0, |token| token.span().end)..start]
            .chars()
            .all(self.program.rules.is_whitespace)
    }

    /// Returns a space if `text` could otherwise join the token that ends at `offset`.
    fn get_padding_before(&self, offset: usize, text: &str) -> &'static str {
        let previous =
            self.source[measure_bom(self.source).min(offset)..offset].chars().next_back();
        let is_separate = previous.is_none_or(|previous| {
            matches!(previous, '(' | ')') || (self.program.rules.is_whitespace)(previous)
        });
        // `(;` starts a comment in WAT, and a prefix-like atom would apply to `(`.
        if is_separate && !(previous == Some('(') && text.starts_with(';')) { "" } else { " " }
    }

    /// Returns a space if `text` could otherwise join the token that starts at `offset`.
    fn get_padding_after(&self, text: &str, offset: usize) -> &'static str {
        let is_separate = |next: char| next == ')' || (self.program.rules.is_whitespace)(next);
        if text.ends_with(')') || self.source[offset..].chars().next().is_none_or(is_separate) {
            ""
        } else {
            " "
        }
    }
}
