//! Shows what callex's errors look like.

mod cases;
#[path = "../support/mod.rs"]
mod support;

use std::io::Write;
use std::process::ExitCode;

use callex::Kind;
use cases::ERROR_CASES;
use clap::Parser;
use support::language::{Language, format_syntax_flags};
use support::render_report;

/// Shows what callex's errors look like: every kind, or only the one that is requested.
#[derive(Parser)]
#[command(name = "errors")]
struct Args {
    /// A code, such as `unclosed_call`, or a source text, such as "(add 1 x"
    subject: Option<String>,
    /// The language of a source text
    #[arg(long, value_enum, default_value = "classic")]
    syntax: Language,
}

fn main() -> ExitCode {
    let Args { subject, syntax } = Args::parse();
    let has_code = |kind: &Kind, code: &str| {
        kind.code().trim_start_matches("callex::") == code.trim_start_matches("callex::")
    };
    let kind = subject
        .as_deref()
        .and_then(|code| Kind::ALL.iter().copied().find(|kind| has_code(kind, code)));
    support::run_command(|output| {
        if let (Some(source), None) = (&subject, kind) {
            return Ok(match syntax.get_reader().check_source(source) {
                Ok(()) => writeln!(output, "No problems."),
                Err(error) => write!(
                    output,
                    "{1}{0}",
                    format_syntax_flags(&error),
                    render_report(error.with_name("<argument>"))
                ),
            }?);
        }
        // The last case scans a gibibyte, so it runs only if it is shown.
        let case_count =
            ERROR_CASES.len() - usize::from(kind.is_some_and(|kind| kind != Kind::TooLarge));
        for (title, trigger) in &ERROR_CASES[..case_count] {
            if let Some(error) = trigger.trigger_error().filter(|error| {
                kind.is_none_or(
                    |kind| matches!(error.problems(), [problem] if problem.kind() == kind),
                )
            }) {
                writeln!(output, "━━ {title}\n\n{}", render_report(error.with_name("example")))?;
                output.flush()?;
            }
        }
        Ok(())
    })
}
