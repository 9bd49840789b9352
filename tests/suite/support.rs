//! Helpers that several test modules use.

use callex::{Error, Event, Expr, Program};
use miette::{GraphicalReportHandler, GraphicalTheme};

/// Each problem as `line:column code`.
pub fn format_locations(error: &Error) -> Vec<String> {
    let format_location = |problem: &callex::Problem| {
        format!(
            "{}:{} {}",
            problem.line(),
            problem.column(),
            problem.kind().code().trim_start_matches("callex::")
        )
    };
    error.problems().iter().map(format_location).collect()
}

/// The report as miette draws it, without color or trailing spaces.
pub fn render_report(error: &Error) -> String {
    let mut report = String::new();
    let handler = GraphicalReportHandler::new_themed(GraphicalTheme::unicode_nocolor());
    handler.with_wrap_lines(false).render_report(&mut report, error).unwrap();
    trim_lines(&report)
}

pub fn trim_lines(text: &str) -> String {
    text.lines().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// Every expression in pre-order.
pub fn iter_expressions<'p>(program: &'p Program<'_>) -> impl Iterator<Item = Expr<'p>> {
    program
        .walk()
        .filter_map(|event| if let Event::Enter(expr) = event { Some(expr) } else { None })
}

pub fn build_nested_calls(depth: usize) -> String {
    "(f ".repeat(depth) + &")".repeat(depth)
}

/// Runs `action` on a thread with a stack of 2 MiB.
pub fn run_on_small_stack(action: impl FnOnce() + Send) {
    let thread = std::thread::Builder::new().stack_size(2 << 20);
    std::thread::scope(|scope| thread.spawn_scoped(scope, action).unwrap().join().unwrap());
}

/// Applies the suggestions for `source`, and asserts that they change it and remove a lone problem.
#[track_caller]
pub fn assert_suggestions_remove_problems(
    source: &str,
    find_error: impl Fn(&str) -> Option<callex::Error>,
) {
    let Some(error) = find_error(source) else { return };
    let fixed = error.apply_all_suggestions(source);
    let count_same = |error: &callex::Error, problem: &callex::Problem| {
        error.problems().iter().filter(|other| other.message() == problem.message()).count()
    };
    let has_suggestion = error.problems().iter().any(|problem| problem.applicability().is_some());
    assert_eq!(fixed != source, has_suggestion, "{source:?}");
    if let ([problem], true, Some(remaining)) =
        (error.problems(), has_suggestion, find_error(&fixed))
    {
        assert_eq!(count_same(&remaining, problem), 0, "{source:?} gave {fixed:?}");
    }
}
