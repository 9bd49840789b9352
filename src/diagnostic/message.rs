//! The text, labels and suggestion of a problem.

use std::fmt::Display;
use std::ops::Range;
use std::panic::{RefUnwindSafe, UnwindSafe};

use miette::Severity;

use super::sanitize::sanitize_user_text;
use super::{Applicability, Kind, Source, Suggestion};
use crate::text::TextEdit;

/// An error of one language, which has ranges and values but no text yet.
pub(crate) trait Describe: Send + Sync + UnwindSafe + RefUnwindSafe + 'static {
    fn kind(&self) -> Kind;
    fn span(&self) -> Range<usize>;
    fn format_message(&self, source: &Source) -> Message;
}

/// The kind, the text, the label and the hint of a cause. `{}` stands for the text at its span, and
/// `{e}` for a value of the cause.
pub(crate) type Template = (Kind, &'static str, &'static str, &'static str);

/// What a report shows for one problem. All of its text is already sanitized, except `suggestion`.
#[derive(Clone, Default)]
pub(crate) struct Message {
    /// What is wrong.
    pub(super) text: String,
    /// What is at the primary span.
    pub(super) label: String,
    pub(super) secondary_labels: Vec<(Range<usize>, String)>,
    /// The edits that correct the problem. The help describes them.
    pub(crate) suggestion: Suggestion,
    /// Help that is not an edit. It follows the description of the suggestion.
    pub(super) hint: Option<String>,
    pub(super) code: Option<String>,
    pub(super) severity: Option<Severity>,
}

impl Message {
    pub(crate) fn new(text: impl Into<String>, label: impl Into<String>) -> Self {
        Self { text: text.into(), label: label.into(), ..Self::default() }
    }

    pub(crate) fn from_template(
        (_, text, label, hint): Template,
        found: &str,
        value: &str,
    ) -> Self {
        let fill = |template: &str| {
            let parts: Vec<_> =
                template.split("{}").map(|part| part.replace("{e}", value)).collect();
            parts.join(found)
        };
        Self { hint: (!hint.is_empty()).then(|| fill(hint)), ..Self::new(fill(text), fill(label)) }
    }

    /// Creates a message from text that callex did not write.
    pub(crate) fn from_user_text(text: &dyn Display) -> Self {
        Self::new(sanitize_user_text(text), "here")
    }

    #[cfg(feature = "serde")]
    pub(crate) fn get_text(&self) -> &str {
        &self.text
    }

    pub(crate) fn append_text(self, suffix: &str) -> Self {
        Self { text: self.text + suffix, ..self }
    }

    pub(crate) fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(crate) fn with_hint(self, hint: impl Into<String>) -> Self {
        Self { hint: Some(hint.into()), ..self }
    }

    pub(crate) fn with_secondary_label(
        mut self,
        span: Range<usize>,
        label: impl Into<String>,
    ) -> Self {
        self.secondary_labels.push((span, label.into()));
        self
    }

    pub(crate) fn with_replacement(mut self, span: Range<usize>, text: impl Into<String>) -> Self {
        self.suggestion.edits.push(TextEdit::replace_span(span, text));
        self
    }

    pub(crate) fn with_applicability(mut self, applicability: Applicability) -> Self {
        self.suggestion.applicability = applicability;
        self
    }

    pub(super) fn format_help(&self, source: &Source) -> Option<String> {
        let parts = self.suggestion.format_help(source).into_iter().chain(self.hint.clone());
        parts.reduce(|first, second| format!("{first}; {second}"))
    }
}

/// A message that is already formatted.
impl Describe for (Kind, Range<usize>, Message) {
    fn kind(&self) -> Kind {
        self.0
    }

    fn span(&self) -> Range<usize> {
        self.1.clone()
    }

    fn format_message(&self, _: &Source) -> Message {
        self.2.clone()
    }
}
