//! Shows each stage of parsing in the terminal.

mod js;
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
            view::print_section(
                output,
                "Trace",
                trace::trace_source(reader, &input.text).into_iter(),
            )?;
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
