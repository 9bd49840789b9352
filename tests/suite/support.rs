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
