//! [`Suggestion`]: the edits that correct one problem, and how several are applied together.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};

use super::Source;
use super::sanitize::quote_text;
use crate::text::{TextEdit, apply_edits};

/// Whether a suggestion may be applied without review.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Applicability {
    /// No other plausible correction gives a different tree.
    #[default]
    Safe,
    /// It is the most likely correction, but it is a guess.
    Unsafe,
}

impl Applicability {
    pub(crate) fn safe_if(condition: bool) -> Self {
        if condition { Self::Safe } else { Self::Unsafe }
    }
}

/// The edits that correct a problem. It has none if the correction is unknown.
#[derive(Clone, Default)]
pub(crate) struct Suggestion {
    pub(crate) edits: Vec<TextEdit>,
    pub(crate) applicability: Applicability,
}

impl Suggestion {
    /// Returns what to type, or `None` if there are no edits.
    pub(super) fn format_help(&self, source: &Source) -> Option<String> {
        const MAX_DESCRIBED_EDITS: usize = 4;
        let described = self.edits.iter().take(MAX_DESCRIBED_EDITS);
        let described: Vec<_> = described.map(|edit| describe_edit(edit, source)).collect();
        let describe_run = |run: &[String]| match run.len() {
            1 => run[0].clone(),
            count => format!("{} ({count} times)", run[0]),
        };
        let mut steps: Vec<_> = described.chunk_by(PartialEq::eq).map(describe_run).collect();
        if self.edits.len() > described.len() {
            steps.push(format!("apply {} more edits", self.edits.len() - described.len()));
        }
        let prefix = if self.applicability == Applicability::Safe { "" } else { "perhaps " };
        (!steps.is_empty()).then(|| format!("{prefix}{}", steps.join(" and ")))
    }
}

fn describe_edit(edit: &TextEdit, source: &Source) -> String {
    let quote = |text: &str| match text.trim_ascii() {
        "" if text == " " => "a space".into(),
        "" => quote_text(text),
        trimmed => quote_text(trimmed),
    };
    let line = source.get_position(edit.span.start).line;
    match (source.get_text(edit.span.clone()), edit.replacement.as_str()) {
        ("", new_text) => format!("add {} on line {line}", quote(new_text)),
        (old_text, "") => format!("remove {} on line {line}", quote(old_text)),
        (old_text, new_text) => format!("replace {} with {}", quote(old_text), quote(new_text)),
    }
}

/// Returns `source` with each distinct one of `suggestions` applied, unless it overlaps an earlier
/// one.
pub(super) fn apply_together<'s>(
    source: &str,
    suggestions: impl Iterator<Item = &'s [TextEdit]>,
) -> String {
    let mut seen = HashSet::new();
    let mut edits: BTreeMap<_, &TextEdit> = BTreeMap::new();
    for (order, suggestion) in suggestions.filter(|&edits| seen.insert(edits)).enumerate() {
        // Of two insertions at one offset, the later problem's goes first: it is the inner one.
        let create_key = |(index, edit): (usize, &TextEdit)| {
            (edit.span.start, edit.span.end, Reverse(order), index)
        };
        let keys = suggestion.iter().enumerate().map(create_key);
        let is_disjoint = keys.clone().zip(suggestion).all(|(key, edit)| {
            let previous = edits.range(..key).next_back().map_or(0, |(_, other)| other.span.end);
            let next = edits.range(key..).next().map_or(usize::MAX, |(_, other)| other.span.start);
            edits.insert(key, edit);
            previous <= edit.span.start && edit.span.end <= next
        });
        for key in keys.filter(|_| !is_disjoint) {
            edits.remove(&key);
        }
    }
    apply_edits(source, edits.into_values())
}
