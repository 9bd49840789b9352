//! [`Problem`]: one error in its source.

use std::fmt::{self, Display};
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use miette::{Diagnostic, LabeledSpan, Severity, SourceCode};

use super::snippet::NamedSource;
use super::{Applicability, Describe, Kind, Message, Suggestion};
use crate::text::{Position, TextEdit};

const MAX_SECONDARY_LABELS: usize = 16;

/// One mistake in a source. It is a [`Diagnostic`] by itself, so an editor can read its labels.
#[derive(Clone)]
pub struct Problem {
    error: Arc<dyn Describe>,
    pub(super) file: Arc<NamedSource>,
    message: OnceLock<Box<Message>>,
}

impl Problem {
    pub(super) fn new(error: impl Describe, file: Arc<NamedSource>) -> Self {
        Self { error: Arc::new(error), file, message: OnceLock::new() }
    }

    /// Returns the kind of mistake.
    pub fn kind(&self) -> Kind {
        self.error.kind()
    }

    /// Returns the bytes that the primary label points at.
    pub fn span(&self) -> Range<usize> {
        self.error.span()
    }

    /// Returns the line on which the span starts, from 1.
    pub fn line(&self) -> usize {
        self.position().line
    }

    /// Returns the column at which the span starts, in characters from 1.
    pub fn column(&self) -> usize {
        self.position().column
    }

    /// Returns what is wrong, without the position.
    pub fn message(&self) -> String {
        self.formatted_message().text.clone()
    }

    /// Returns the name of the source, if `with_name` has set one.
    pub fn get_file_name(&self) -> Option<&str> {
        self.file.name.as_deref()
    }

    /// Returns the edits that correct the problem, or `None` if the correction is unknown.
    ///
    /// ```
    /// let error = callex::parse("(add 1 2").unwrap_err();
    /// let expected = callex::TextEdit { span: 8..8, replacement: ")".into() };
    /// assert_eq!(error.problems()[0].get_suggestion(), Some(&[expected][..]));
    /// ```
    pub fn get_suggestion(&self) -> Option<&[TextEdit]> {
        Some(&self.suggestion().edits[..]).filter(|edits| !edits.is_empty())
    }

    /// Returns whether the suggestion may be applied without review, or `None` if there is none.
    ///
    /// ```
    /// use callex::Applicability::{Safe, Unsafe};
    ///
    /// let classify = |source| callex::parse(source).unwrap_err().problems()[0].applicability();
    /// assert_eq!(["(add 1, 2)", "(add (neg 1 2)", "(add x)"].map(classify), [Some(Safe), Some(Unsafe), None]);
    /// ```
    pub fn applicability(&self) -> Option<Applicability> {
        self.get_suggestion().map(|_| self.suggestion().applicability)
    }

    pub(super) fn suggestion(&self) -> &Suggestion {
        &self.formatted_message().suggestion
    }

    fn position(&self) -> Position {
        self.file.source.get_position(self.span().start)
    }

    fn formatted_message(&self) -> &Message {
        self.message.get_or_init(|| Box::new(self.error.format_message(&self.file.source)))
    }

    fn code(&self) -> &str {
        self.formatted_message().code.as_deref().unwrap_or(self.kind().code())
    }

    fn iter_labels(&self) -> impl Iterator<Item = (Range<usize>, &String)> {
        let Message { label, secondary_labels, .. } = self.formatted_message();
        let secondary = secondary_labels
            .iter()
            .take(MAX_SECONDARY_LABELS)
            .map(|(span, label)| (span.clone(), label));
        std::iter::once((self.span(), label)).chain(secondary)
    }

    pub(super) fn update_message(&mut self, update: impl FnOnce(&mut Message)) {
        self.formatted_message();
        if let Some(message) = self.message.get_mut() {
            update(message);
        }
    }

    /// `file` must have the same text as the problem's own.
    pub(super) fn clone_into_file(&self, file: &Arc<NamedSource>) -> Self {
        Self { file: file.clone(), ..self.clone() }
    }

    /// Returns an upper estimate of the characters that a report spends on the problem.
    pub(super) fn estimate_rendered_size(&self) -> usize {
        let help = self.formatted_message().format_help(&self.file.source).unwrap_or_default();
        let labels = self
            .iter_labels()
            .map(|(span, label)| self.file.estimate_rendered_size(span) + label.len());
        format!("{self:#}").len() + help.len() + labels.sum::<usize>()
    }
}

/// `message at file:line:column`. With `{:#}`, `file:line:column: code: message`.
impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (message, position, code) =
            (&self.formatted_message().text, self.position(), self.code());
        match (&self.file.name, f.alternate()) {
            (Some(name), true) => write!(f, "{name}:{position}: {code}: {message}"),
            (None, true) => write!(f, "{position}: {code}: {message}"),
            (Some(name), false) => write!(f, "{message} at {name}:{position}"),
            (None, false) => {
                write!(f, "{message} at line {}, column {}", position.line, position.column)
            }
        }
    }
}

/// One line. A derived `Debug` would print the whole source.
impl fmt::Debug for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

impl std::error::Error for Problem {}

impl Diagnostic for Problem {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.code()))
    }

    fn severity(&self) -> Option<Severity> {
        self.formatted_message().severity
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        Some(Box::new(self.formatted_message().format_help(&self.file.source)?))
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        Some(&*self.file)
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        // Unless one label is primary, miette's header names the earliest.
        Some(Box::new(self.iter_labels().enumerate().map(|(index, (span, label))| {
            let create_label = if index == 0 {
                LabeledSpan::new_primary_with_span
            } else {
                LabeledSpan::new_with_span
            };
            create_label(Some(label.clone()), self.file.clip_label_span(span))
        })))
    }
}
