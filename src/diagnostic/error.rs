//! [`Error`]: the problems of one run, and the methods that build and combine them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::fmt::Display;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use miette::{MietteDiagnostic, Severity};

use super::sanitize::sanitize_user_text;
use super::snippet::NamedSource;
use super::{Describe, ErrorList, Kind, Message, Problem, Source};
use crate::text::{
    LineBreaks, MAX_PROBLEMS, MAX_SOURCE, TextEdit, apply_edits, floor_char_boundary,
};

/// Everything that is wrong with a source.
///
/// It owns its text, so `?` can carry it anywhere. With miette's `fancy` feature, a `main` that
/// returns `miette::Result` shows it as labeled snippets. `{}` gives the first problem and its
/// position, and `{:#}` gives a line to each. A report shows up to 100 problems and counts the
/// rest.
///
/// ```
/// use callex::Kind;
///
/// let error = callex::parse("(add x\n     (2))").unwrap_err().with_name("sum.call");
/// assert_eq!(error.to_string(), "bare name `x` at sum.call:1:6 (first of 2 problems)");
///
/// let last = &error.problems()[1];
/// assert_eq!((last.kind(), last.span(), last.line(), last.column()), (Kind::MissingName, 13..14, 2, 7));
/// ```
#[derive(Clone)]
pub struct Error(pub(super) Box<ErrorInner>);

#[derive(Clone, Default)]
pub(super) struct ErrorInner {
    /// Never empty.
    problems: Vec<Problem>,
    omitted_count: usize,
    is_incomplete: bool,
    /// Whether [`Error::all`] made it, after which `with_name` keeps existing names.
    is_joined: bool,
    /// The note that counts the problems which a report omits. miette borrows it.
    pub(super) omitted_note: OnceLock<MietteDiagnostic>,
}

/// An error type of a nom parser that [`Error::from_nom`] accepts: `callex::grammar::Fault`, or any
/// type that converts to it, such as nom's own error.
pub trait NomError: Sized {
    /// Converts the `failure` of a parser on `source` to a report.
    fn convert_failure(source: &str, failure: nom::Err<Self>) -> Error;
}

impl Error {
    /// Creates a problem of your own at `span` of `source`. It renders as safely as callex's.
    ///
    /// Each call copies `source`. A program's `error` method shares one copy among its problems.
    ///
    /// ```
    /// let source = "port = 1\nport = 2";
    /// let error = callex::Error::new(source, 9..13, "duplicate key")
    ///     .with_secondary_label(0..4, "first defined here")
    ///     .with_code("config::duplicate")
    ///     .with_severity(miette::Severity::Warning)
    ///     .with_suggestion(9..13, "backup_port");
    /// assert_eq!(format!("{error:#}"), "2:1: config::duplicate: duplicate key");
    /// assert_eq!(error.apply_suggestions(source), "port = 1\nbackup_port = 2");
    /// ```
    pub fn new(source: &str, span: Range<usize>, message: impl Display) -> Self {
        Self::from_user_text(&Source::new(source, LineBreaks::Ascii), span, &message)
    }

    /// Returns the problems in source order: at least one, and at most [`MAX_PROBLEMS`].
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    /// Returns the number of problems beyond [`MAX_PROBLEMS`], which are not stored.
    pub fn get_omitted_count(&self) -> usize {
        self.0.omitted_count
    }

    /// Returns whether more input could fix the source, so that a REPL should read another line.
    ///
    /// ```
    /// assert!(callex::parse("(add 1").unwrap_err().is_incomplete());
    /// assert!(!callex::parse("(add @").unwrap_err().is_incomplete());
    /// ```
    pub fn is_incomplete(&self) -> bool {
        self.0.is_incomplete
    }

    /// Names the source, usually after its file. After [`Self::all`], a named source keeps its
    /// name.
    #[must_use]
    pub fn with_name(mut self, name: impl Display) -> Self {
        let (name, is_joined) = (sanitize_user_text(&name), self.0.is_joined);
        for problems in self.0.problems.chunk_by_mut(|a, b| Arc::ptr_eq(&a.file, &b.file)) {
            if !is_joined || problems[0].file.name.is_none() {
                let file = Arc::new(NamedSource {
                    name: Some(name.clone()),
                    source: problems[0].file.source.clone(),
                });
                problems.iter_mut().for_each(|problem| problem.file = file.clone());
            }
        }
        self
    }

    /// Sets the first problem's help: what to type. It follows the description of any suggestion.
    #[must_use]
    pub fn with_help(self, help: impl Display) -> Self {
        self.update_message(|message| message.hint = Some(sanitize_user_text(&help)))
    }

    /// Sets the text under the first problem's span.
    #[must_use]
    pub fn with_label(self, label: impl Display) -> Self {
        self.update_message(|message| message.label = sanitize_user_text(&label))
    }

    /// Adds a label at another `span` to the first problem. A report shows up to 16 of these.
    #[must_use]
    pub fn with_secondary_label(self, span: Range<usize>, label: impl Display) -> Self {
        let span = self.0.problems[0].file.source.clamp_span(span);
        self.update_message(|message| {
            message.secondary_labels.push((span, sanitize_user_text(&label)))
        })
    }

    /// Sets the first problem's code, such as `config::duplicate`.
    #[must_use]
    pub fn with_code(self, code: impl Display) -> Self {
        self.update_message(|message| message.code = Some(sanitize_user_text(&code)))
    }

    /// Sets the first problem's severity.
    #[must_use]
    pub fn with_severity(self, severity: Severity) -> Self {
        self.update_message(|message| message.severity = Some(severity))
    }

    /// Adds an edit to the first problem's suggestion, from which its help is derived.
    #[must_use]
    pub fn with_suggestion(self, span: Range<usize>, replacement: impl Into<String>) -> Self {
        let span = self.0.problems[0].file.source.clamp_span(span);
        self.update_message(|message| {
            message.suggestion.push(TextEdit::replace_span(span, replacement))
        })
    }

    /// Returns `source` with the suggestion of each of its problems applied.
    ///
    /// It skips the problems of other sources, and a suggestion that overlaps an earlier one.
    ///
    /// ```
    /// let source = "(list\n  (add 1 2\n  (neg 3))";
    /// let error = callex::parse(source).unwrap_err();
    /// assert_eq!(error.apply_suggestions(source), "(list\n  (add 1 2)\n  (neg 3))");
    /// ```
    pub fn apply_suggestions(&self, source: &str) -> String {
        let groups = self.problems().chunk_by(|a, b| Arc::ptr_eq(&a.file.source, &b.file.source));
        let problems =
            groups.filter(|problems| problems[0].file.source.is_copy_of(source)).flatten();
        // Of two insertions at one offset, the later problem's goes first: it is the inner one.
        let mut edits = BTreeMap::new();
        for (problem_index, suggestion) in problems.filter_map(Problem::get_suggestion).enumerate()
        {
            let create_key = |index: usize| {
                (
                    suggestion[index].span.start,
                    suggestion[index].span.end,
                    Reverse(problem_index),
                    index,
                )
            };
            let is_disjoint = suggestion.iter().enumerate().all(|(index, edit)| {
                let previous: Option<(_, &&TextEdit)> =
                    edits.range(..create_key(index)).next_back();
                let next = edits.range(create_key(index)..).next();
                let is_disjoint = previous
                    .is_none_or(|(_, other)| other.span.end <= edit.span.start)
                    && next.is_none_or(|(_, other)| edit.span.end <= other.span.start);
                edits.insert(create_key(index), edit);
                is_disjoint
            });
            if !is_disjoint {
                (0..suggestion.len()).for_each(|index| _ = edits.remove(&create_key(index)));
            }
        }
        apply_edits(source, edits.into_values())
    }

    /// Joins any number of errors into one report.
    ///
    /// ```
    /// let program = callex::parse("(f) (g)")?;
    /// let errors = program.body().map(|call| program.error(call.span(), "unknown function"));
    /// assert_eq!(callex::Error::all(errors).unwrap_err().problems().len(), 2);
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there are any. The problems are sorted by file name and then by offset, and the result is
    /// incomplete if every error is.
    pub fn all(errors: impl IntoIterator<Item = Self>) -> Result<(), Self> {
        let mut joined =
            ErrorInner { is_incomplete: true, is_joined: true, ..ErrorInner::default() };
        // The distinct sources of each name. Equal texts are merged, which frees their copies.
        let mut files_by_name: HashMap<Option<String>, Vec<Arc<NamedSource>>> = HashMap::new();
        let mut indexed_problems = Vec::new();
        let mut sort_and_truncate = |problems: &mut Vec<(usize, Problem)>| {
            problems.sort_by(|a, b| {
                (&a.1.file.name, a.0, a.1.span().start).cmp(&(
                    &b.1.file.name,
                    b.0,
                    b.1.span().start,
                ))
            });
            joined.omitted_count += problems.len().saturating_sub(MAX_PROBLEMS);
            problems.truncate(MAX_PROBLEMS);
        };
        let mut omitted_count = 0;
        for error in errors {
            joined.is_incomplete &= error.0.is_incomplete;
            omitted_count += error.0.omitted_count;
            for problems in error.problems().chunk_by(|a, b| Arc::ptr_eq(&a.file, &b.file)) {
                let file = &problems[0].file;
                let files = files_by_name.entry(file.name.clone()).or_default();
                let index = files
                    .iter()
                    .rposition(|other| other.source.has_same_text(&file.source))
                    .unwrap_or_else(|| {
                        files.push(file.clone());
                        files.len() - 1
                    });
                indexed_problems.extend(
                    problems.iter().map(|problem| (index, problem.clone_into_file(&files[index]))),
                );
            }
            if indexed_problems.len() >= 2 * MAX_PROBLEMS {
                sort_and_truncate(&mut indexed_problems);
            }
        }
        sort_and_truncate(&mut indexed_problems);
        joined.omitted_count += omitted_count;
        joined.problems = indexed_problems.into_iter().map(|(_, problem)| problem).collect();
        if joined.problems.is_empty() { Ok(()) } else { Err(Self(Box::new(joined))) }
    }

    /// Converts a nom parser's failure on `source` to a report. The `grammar` module has an
    /// example.
    pub fn from_nom(source: &str, failure: nom::Err<impl NomError>) -> Self {
        Self::check_length(source)
            .err()
            .unwrap_or_else(|| NomError::convert_failure(source, failure))
    }

    pub(crate) fn from_error(source: &Arc<Source>, error: impl Describe) -> Self {
        let file = Arc::new(NamedSource { name: None, source: source.clone() });
        Self(Box::new(ErrorInner {
            problems: vec![Problem::new(error, file)],
            ..ErrorInner::default()
        }))
    }

    /// Returns `None` if `list` is empty.
    pub(crate) fn from_list(
        source: &str,
        breaks: LineBreaks,
        mut list: ErrorList<impl Describe>,
    ) -> Option<Self> {
        list.errors.first()?;
        list.sort_and_truncate();
        let file = Arc::new(NamedSource { name: None, source: Source::new(source, breaks) });
        let problems =
            list.errors.into_iter().map(|error| Problem::new(error, file.clone())).collect();
        Some(Self(Box::new(ErrorInner {
            problems,
            omitted_count: list.omitted_count,
            ..ErrorInner::default()
        })))
    }

    pub(crate) fn from_user_text(
        source: &Arc<Source>,
        span: Range<usize>,
        text: &dyn Display,
    ) -> Self {
        Self::from_error(
            source,
            (Kind::Custom, source.clamp_span(span), Message::from_user_text(text)),
        )
    }

    pub(crate) fn with_incomplete(mut self, is_incomplete: bool) -> Self {
        self.0.is_incomplete = is_incomplete;
        self
    }

    /// Refuses a source longer than [`MAX_SOURCE`], without copying it.
    #[inline]
    pub(crate) fn check_length(source: &str) -> Result<(), Self> {
        #[cold]
        fn create_error(source: &str) -> Error {
            let limit = floor_char_boundary(source, MAX_SOURCE);
            let excerpt =
                Source::from_excerpt(source, floor_char_boundary(source, limit - 40)..limit);
            let text = format!(
                "source length of {} bytes exceeds the maximum of {MAX_SOURCE}",
                source.len()
            );
            let message = Message::new(text, "first byte beyond the limit")
                .with_hint("split it into smaller sources");
            Error::from_error(&excerpt, (Kind::TooLarge, limit..limit, message))
        }
        if source.len() <= MAX_SOURCE { Ok(()) } else { Err(create_error(source)) }
    }

    fn update_message(mut self, update: impl FnOnce(&mut Message)) -> Self {
        self.0.problems[0].update_message(update);
        self
    }
}
