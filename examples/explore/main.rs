//! Shows each stage of parsing in the terminal.

mod js;
mod outline;
mod sexpr;
#[path = "../support/mod.rs"]
mod support;
mod trace;
mod view;

use std::process::ExitCode;

use clap::Parser;
use support::language::{Reader, SourceArgs, format_syntax_note};
use support::{Failure, render_report};

/// Shows the tokens of a source under their text, and its tree as an outline.
#[derive(Parser)]
#[command(name = "explore")]
struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// Also show which rule ran at which offset, and whether it matched
    #[arg(long)]
    trace: bool,
}

fn main() -> ExitCode {
    let args = Args::parse();
    support::run_command(|output| {
        let input = args.source.read_input()?;
        let reader = args.source.select_reader(&input.text);
        if args.trace {
            const MAX_STEPS: usize = 100_000;
            let steps = match reader {
                Reader::Sexpr(syntax) => trace::trace_sexpr(syntax, &input.text, MAX_STEPS),
                Reader::Js(goal) => trace::trace_js(
                    js::recover_js(&input.text, goal).0.get_source_type(),
                    &input.text,
                    MAX_STEPS,
                ),
            };
            view::print_section(output, "Trace", view::format_trace_rows(&steps))?;
        }
        let result = match reader {
            Reader::Sexpr(syntax) => sexpr::print_stages(output, syntax, &input.text),
            Reader::Js(source_type) => js::print_stages(output, source_type, &input.text),
        };
        result?.map_err(|error| {
            let flags = format_syntax_note(&error, reader, &input.text);
            Failure::Problems(render_report(error.with_name(&input.name)) + &flags)
        })
    })
}
