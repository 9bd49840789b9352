//! Formats an [`Error`] as text and presents it to miette, within a bounded size.

use std::fmt::{self, Display};

use miette::{Diagnostic, LabeledSpan, MietteDiagnostic, Severity, SourceCode};

use super::{Error, Problem};

const MAX_REPORTED_PROBLEMS: usize = 100;
/// With color codes added, a report stays under 100,000 characters.
const MAX_REPORT_CHARS: usize = 75_000;

impl Error {
    fn count_problems(&self) -> usize {
        self.problems().len() + self.get_omitted_count()
    }

    /// Returns the problems that fit in a report, and a note that counts the others.
    fn select_reported(&self) -> (&[Problem], Option<&MietteDiagnostic>) {
        let mut total_size = 0;
        let fitting = self.problems().iter().take(MAX_REPORTED_PROBLEMS).take_while(|problem| {
            total_size += problem.estimate_rendered_size();
            total_size <= MAX_REPORT_CHARS
        });
        let reported = &self.problems()[..fitting.count().max(1)];
        let omitted_count = self.count_problems() - reported.len();
        let create_note = || {
            let noun = if omitted_count == 1 { "problem" } else { "problems" };
            MietteDiagnostic::new(format!("{omitted_count} more {noun} omitted"))
                .with_severity(Severity::Advice)
        };
        (reported, (omitted_count > 0).then(|| self.0.omitted_note.get_or_init(create_note)))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if f.alternate() {
            let (reported, note) = self.select_reported();
            let lines = reported
                .iter()
                .map(|problem| format!("{problem:#}"))
                .chain(note.map(ToString::to_string));
            return f.write_str(&lines.collect::<Vec<_>>().join("\n"));
        }
        match self.count_problems() {
            1 => write!(f, "{}", self.problems()[0]),
            count => write!(f, "{} (first of {count} problems)", self.problems()[0]),
        }
    }
}

/// A line for each problem, because `unwrap` and a plain `main` print this form.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self:#}")
    }
}

impl std::error::Error for Error {}

/// The first problem, with the others as related diagnostics.
impl Diagnostic for Error {
    fn code(&self) -> Option<Box<dyn Display + '_>> {
        self.problems()[0].code()
    }

    fn severity(&self) -> Option<Severity> {
        self.problems()[0].severity()
    }

    fn help(&self) -> Option<Box<dyn Display + '_>> {
        self.problems()[0].help()
    }

    fn source_code(&self) -> Option<&dyn SourceCode> {
        self.problems()[0].source_code()
    }

    fn labels(&self) -> Option<Box<dyn Iterator<Item = LabeledSpan> + '_>> {
        self.problems()[0].labels()
    }

    fn related(&self) -> Option<Box<dyn Iterator<Item = &dyn Diagnostic> + '_>> {
        let (reported, note) = self.select_reported();
        let problems = reported[1..].iter().map(|problem| problem as &dyn Diagnostic);
        Some(Box::new(problems.chain(note.map(|note| note as &dyn Diagnostic))))
    }
}
