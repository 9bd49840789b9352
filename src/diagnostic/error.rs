//! [`Error`]: the problems of one run, and the methods that build and combine them.

use std::fmt::Display;
use std::ops::Range;
use std::sync::{Arc, OnceLock};

use miette::{MietteDiagnostic, Severity};

use super::findings::{Findings, Lazy, Shared};
use super::sanitize::sanitize_user_text;
use super::snippet::NamedSource;
use super::suggestion::apply_together;
use super::{Applicability, Describe, ErrorList, Kind, Message, Problem, Source, Storage};
use crate::text::{LineBreaks, MAX_SOURCE, TextEdit, floor_char_boundary};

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
    findings: OnceLock<Findings>,
    /// Computes `findings` on first use, so that a caller who only tests a result pays no search.
    search: Option<Lazy<Findings>>,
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

    /// Returns the problems in source order: at least one, and at most
    /// [`MAX_PROBLEMS`](crate::text::MAX_PROBLEMS).
    pub fn problems(&self) -> &[Problem] {
        &self.findings().problems
    }

    /// Returns the number of problems beyond [`MAX_PROBLEMS`](crate::text::MAX_PROBLEMS), which are
    /// not stored.
    pub fn get_omitted_count(&self) -> usize {
        self.findings().omitted_count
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
        for problems in self.problems_mut().chunk_by_mut(|a, b| Arc::ptr_eq(&a.file, &b.file)) {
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
        let span = self.problems()[0].file.source.clamp_span(span);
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

    /// Adds an edit to the first problem's suggestion, from which its help is derived. It is safe
    /// unless [`Self::with_applicability`] says otherwise.
    #[must_use]
    pub fn with_suggestion(self, span: Range<usize>, replacement: impl Into<String>) -> Self {
        let span = self.problems()[0].file.source.clamp_span(span);
        self.update_message(|message| {
            message.suggestion.edits.push(TextEdit::replace_span(span, replacement))
        })
    }

    /// Sets whether the first problem's suggestion may be applied without review.
    #[must_use]
    pub fn with_applicability(self, applicability: Applicability) -> Self {
        self.update_message(|message| message.suggestion.applicability = applicability)
    }

    /// Returns `source` with its safe suggestions applied, each once.
    ///
    /// That includes the problems beyond the limit on stored ones. It skips the problems of other
    /// sources, and a suggestion that overlaps an earlier one.
    ///
    /// ```
    /// let source = "(list\n  (add 1 2\n  (neg 3))";
    /// let error = callex::parse(source).unwrap_err();
    /// assert_eq!(error.apply_suggestions(source), "(list\n  (add 1 2)\n  (neg 3))");
    /// ```
    pub fn apply_suggestions(&self, source: &str) -> String {
        self.apply_up_to(Applicability::Safe, source)
    }

    /// Is [`Self::apply_suggestions`] with the unsafe suggestions too, which can change the
    /// meaning.
    ///
    /// ```
    /// let source = "(add (neg 1 2)";
    /// let error = callex::parse(source).unwrap_err();
    /// assert_eq!(error.apply_suggestions(source), source);
    /// assert_eq!(error.apply_all_suggestions(source), "(add (neg 1 2))");
    /// ```
    pub fn apply_all_suggestions(&self, source: &str) -> String {
        self.apply_up_to(Applicability::Unsafe, source)
    }

    fn apply_up_to(&self, applicability: Applicability, source: &str) -> String {
        let groups = self.problems().chunk_by(|a, b| Arc::ptr_eq(&a.file.source, &b.file.source));
        let stored = groups.filter(|problems| problems[0].file.source.is_copy_of(source)).flatten();
        let omitted = self
            .findings()
            .omitted_suggestions
            .iter()
            .filter(|(other, _)| other.is_copy_of(source));
        let omitted: Vec<_> =
            omitted.flat_map(|(_, list_suggestions)| list_suggestions()).collect();
        let suggestions = stored.map(Problem::suggestion).chain(&omitted);
        let allowed = suggestions.filter(|suggestion| suggestion.applicability <= applicability);
        apply_together(source, allowed.map(|suggestion| &suggestion.edits[..]))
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
        let mut is_incomplete = true;
        let findings = Findings::merge_all(errors.into_iter().map(|mut error| {
            is_incomplete &= error.0.is_incomplete;
            error.findings();
            error.0.findings.take().unwrap_or_default()
        }));
        if findings.problems.is_empty() {
            return Ok(());
        }
        let inner = ErrorInner {
            findings: findings.into(),
            is_incomplete,
            is_joined: true,
            ..ErrorInner::default()
        };
        Err(Self(Box::new(inner)))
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
        let findings =
            Findings { problems: vec![Problem::new(error, file)], ..Findings::default() };
        Self(Box::new(ErrorInner { findings: findings.into(), ..ErrorInner::default() }))
    }

    /// Copies `source`, and runs `explain` on it when the problems are first read. That must find
    /// one.
    pub(crate) fn from_search<E: Describe>(
        source: &str,
        breaks: LineBreaks,
        explain: impl Fn(&str, Storage) -> ErrorList<E> + Copy + Shared,
    ) -> Self {
        let source = Source::new(source, breaks);
        let search = Arc::new(move || {
            let list = explain(&source.original_text(), Storage::Bounded);
            Findings::collect_problems(&source, list, explain)
        });
        Self(Box::new(ErrorInner { search: Some(search), ..ErrorInner::default() }))
    }

    /// Is [`Self::from_search`] for a caller that already has the bounded result of `explain`.
    pub(crate) fn from_list<E: Describe>(
        source: &str,
        breaks: LineBreaks,
        list: ErrorList<E>,
        explain: impl Fn(&str, Storage) -> ErrorList<E> + Shared,
    ) -> Self {
        let findings = Findings::collect_problems(&Source::new(source, breaks), list, explain);
        Self(Box::new(ErrorInner { findings: findings.into(), ..ErrorInner::default() }))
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

    fn findings(&self) -> &Findings {
        self.0
            .findings
            .get_or_init(|| self.0.search.as_ref().map(|search| search()).unwrap_or_default())
    }

    fn problems_mut(&mut self) -> &mut [Problem] {
        self.findings();
        self.0.findings.get_mut().map_or(&mut [], |findings| &mut findings.problems)
    }

    fn update_message(mut self, update: impl FnOnce(&mut Message)) -> Self {
        self.problems_mut()[0].update_message(update);
        self
    }
}
