//! Applies one correction, parses again, and decides whether it has removed its error.

use super::search::Candidate;
use crate::js::ast::Field;
use crate::js::error::{Cause, SyntaxError};
use crate::js::parser::{ErrorHandling, run_parser};
use crate::js::{Event, Expression, Program, SourceType, Statement, TokenKind};
use crate::text::{TextEdit, apply_edits, hash_text, mix_hash};

/// A walk of a larger tree would exceed the memory limit. Corrections are then compared by their
/// text.
const MAX_HASHED_TREE_BYTES: usize = 1 << 19;

/// The text that is being corrected, and what is known to be wrong with it.
pub(super) struct Baseline<'a> {
    pub(super) text: &'a str,
    pub(super) source_type: SourceType,
    /// The error to correct, and the number of uncorrected syntax errors before it.
    pub(super) error: SyntaxError,
    pub(super) skipped_count: usize,
    /// Returns whether an offset of `text` had an error before any correction.
    pub(super) has_known_error: &'a dyn Fn(u32) -> bool,
    /// The number of bytes that trials may still parse.
    pub(super) budget: &'a mut usize,
}

/// The source after a correction.
pub(super) struct Trial {
    pub(super) next_error: Option<SyntaxError>,
    /// Whether it has an error that was not known.
    pub(super) reveals_error: bool,
    /// Equal trees have equal values.
    pub(super) fingerprint: u32,
}

impl Baseline<'_> {
    pub(super) fn has_budget(&self) -> bool {
        *self.budget > 0
    }

    /// Returns the trial of `candidate`, unless it leaves the error or is wrong on its face.
    pub(super) fn try_candidate(&mut self, candidate: &Candidate) -> Option<Trial> {
        let edits = &candidate.edits;
        let text = apply_edits(self.text, edits.iter());
        let outcome =
            run_parser::<()>(&text, self.source_type, ErrorHandling::StopAfter(self.skipped_count));
        let next_error = outcome.syntax_errors.errors.get(self.skipped_count).copied();
        // Copying the text costs far less than parsing it.
        let cost = next_error.map_or(text.len(), |error| error.span.end as usize) + text.len() / 32;
        *self.budget = self.budget.saturating_sub(cost);

        let get_old_offset = |error: &SyntaxError| restore_offset(error.span.start, edits);
        let edit_offset = edits.first()?.span.start;
        // `{ a, true }` and `a[0 = 1]` parse, but only because an early error does not stop the
        // parser.
        let is_moved_error = |error: &SyntaxError| {
            get_old_offset(error) == self.error.span.start && error.cause.is_reserved_word()
                || (error.span.start as usize..=error.span.end as usize).contains(&edit_offset)
        };
        let early_errors = &outcome.early_errors.errors;
        if early_errors.iter().any(is_moved_error)
            || next_error
                .is_some_and(|next| !self.has_progressed(candidate, get_old_offset(&next) as usize))
        {
            return None;
        }
        let fingerprint = match next_error {
            Some(next) => hash_tokens(&text[..next.span.start as usize]),
            None if creates_comma_operator(&outcome.program, &edits[0]) => return None,
            None if text.len() > MAX_HASHED_TREE_BYTES => hash_tokens(&text),
            None => hash_tree(&outcome.program),
        };
        let mut offsets = early_errors.iter().chain(&next_error).map(get_old_offset);
        let reveals_error = offsets.any(|offset| !(self.has_known_error)(offset));
        // A deletion or a placeholder that only moves the error explains nothing.
        let is_vague = candidate.error.is_none_or(|error| error.cause == Cause::ExtraToken);
        (!reveals_error || !is_vague).then_some(Trial { next_error, reveals_error, fingerprint })
    }

    /// Returns whether the next error, at `offset`, is far enough to be another mistake.
    fn has_progressed(&self, candidate: &Candidate, offset: usize) -> bool {
        let span = self.error.span.to_range();
        let Some(gap) = self
            .text
            .get(span.end..offset)
            .filter(|_| offset < self.text.trim_end().len() || candidate.is_distinctive())
        else {
            return false;
        };
        let is_list_separator = matches!(
            candidate.error.map(|error| error.cause),
            Some(
                Cause::MissingToken(TokenKind::Comma | TokenKind::Plus)
                    | Cause::WrongToken(TokenKind::Comma)
            )
        );
        // A missing separator is often missing again after the next element.
        gap.contains(['\n', '\r'])
            || is_list_separator
            || (candidate.is_distinctive() && !gap.trim().is_empty())
    }
}

/// Returns whether `edit` is in a comma expression outside the head of a loop, in a source that
/// does not use that operator as a habit.
fn creates_comma_operator(program: &Program<'_>, edit: &TextEdit) -> bool {
    const MAX_OTHER_USES: usize = 3;
    let is_sequence = |value| matches!(value, Some(Expression::Sequence(_)));
    let nodes = program.arenas.expressions.nodes.iter();
    if !(1..=MAX_OTHER_USES).contains(&nodes.filter(|node| is_sequence(Some(node.value))).count()) {
        return false;
    }
    let is_in_sequence = |offset: usize| {
        let mut path =
            std::iter::successors(program.find_node_at(offset), |node| node.find_parent());
        let mut has_sequence = false;
        let statement = path.find_map(|node| {
            has_sequence |= is_sequence(node.as_expression());
            node.as_statement()
        });
        has_sequence && !matches!(statement, Some(Statement::For { .. }))
    };
    let end = edit.span.start + edit.replacement.trim_end().len();
    [edit.span.start.saturating_sub(1), end.saturating_sub(1), end].into_iter().any(is_in_sequence)
}

/// Hashes the tree in the order of a walk, without positions and parens.
fn hash_tree(program: &Program<'_>) -> u32 {
    let mut hash = 0;
    for event in program.walk() {
        let Event::Enter(node) = event else {
            hash = mix_hash(hash, 0);
            continue;
        };
        program.list_fields_dynamically(node.id, &mut |_, field| match field {
            Field::Keyword(keyword) => {
                hash = mix_hash(hash, hash_text(&keyword[..keyword.len().min(6)]))
            }
            Field::Flag(flag) => hash = mix_hash(hash, flag.into()),
            Field::Child(child) => hash = mix_hash(hash, child.is_some().into()),
            Field::Children(_) => {}
        });
        if let Some(Expression::Identifier(_) | Expression::String(_) | Expression::Number(_)) =
            node.as_expression()
        {
            hash = mix_hash(hash, hash_text(&program.source()[node.span()]));
        }
    }
    hash
}

/// Hashes `text` without its whitespace.
fn hash_tokens(text: &str) -> u32 {
    text.bytes()
        .filter(|byte| !byte.is_ascii_whitespace())
        .fold(0, |hash, byte| mix_hash(hash, byte.into()))
}

/// Converts an offset after `edits` to the offset before them.
pub(super) fn restore_offset(offset: u32, edits: &[TextEdit]) -> u32 {
    let mut offset = offset as usize;
    for edit in edits {
        if offset >= edit.span.start + edit.replacement.len() {
            offset = offset + edit.span.len() - edit.replacement.len();
        } else {
            return offset.min(edit.span.start) as u32;
        }
    }
    offset as u32
}
