//! The problems of a source, for the editor's underlines and the list under it.

use callex::{Applicability, Error, Problem, Utf16Index};
use miette::{Diagnostic, GraphicalReportHandler, GraphicalTheme};
use serde_json::{Value, json};

use crate::convert_span;

const MAX_PROBLEMS: usize = 20;

pub fn describe_problems(error: Option<&Error>, index: &Utf16Index<'_>) -> Value {
    let describe_problem = |problem: &Problem| {
        let mut report = String::new();
        let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
        let _ = handler.with_wrap_lines(false).render_report(&mut report, problem);
        let edits = problem.get_suggestion().unwrap_or_default().iter();
        let edits = edits.map(|edit| {
            let span = convert_span(index, edit.span.clone());
            json!({ "span": span, "insert": edit.replacement })
        });
        json!({
            "span": convert_span(index, problem.span()),
            "message": problem.message(),
            "help": problem.help().map(|help| help.to_string()),
            "report": report,
            "edits": edits.collect::<Vec<_>>(),
            "isGuess": problem.applicability() == Some(Applicability::Unsafe),
        })
    };
    let problems = error.map_or(&[][..], Error::problems);
    let first: Vec<_> = problems.iter().take(MAX_PROBLEMS).map(describe_problem).collect();
    json!({ "count": problems.len(), "first": first })
}
