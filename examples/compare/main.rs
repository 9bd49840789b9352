//! Runs callex and a hand-written parser on the same source: do they agree, and how fast are they?

mod convert;
mod flat;
mod reference;
#[path = "../support/mod.rs"]
mod support;
mod timing;

use std::hint::black_box;
use std::io::{self, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use support::{Input, Output};
use timing::ParseFn;

/// Runs callex and a hand-written parser on the same source, in the classic syntax.
///
/// Shows whether they agree, and then each one's speed or each one's error.
#[derive(Parser)]
#[command(name = "compare")]
struct Args {
    /// A source text, or the name of a file that holds one
    #[arg(default_value = "(add 2 (subtract 4 2))")]
    source: PathBuf,
}

fn main() -> ExitCode {
    let args = Args::parse();
    support::run_command(|output| {
        let input = Input::from_argument(&args.source)?;
        let source = input.text.as_str();

        let tokens = callex::tokenize(source).ok().map(|tokens| convert::convert_tokens(&tokens));
        writeln!(output, "tokens: {}", compare_outputs(tokens, reference::tokenize(source).ok()))?;

        let (actual, expected) = (callex::parse(source), reference::parse(source));
        let tree = actual.as_ref().ok().map(|program| convert::convert_tree(program.body()));
        writeln!(output, "tree:   {}\n", compare_outputs(tree.as_ref(), expected.as_ref().ok()))?;

        if let Err(error) = expected {
            writeln!(output, "The hand-written parser says:\n\n  {error}\n")?;
        }
        match actual {
            Ok(_) => print_speeds(source, output)?,
            Err(error) => write!(
                output,
                "callex says:\n\n{}",
                support::render_report(error.with_name(&input.name))
            )?,
        }
        Ok(())
    })
}

fn compare_outputs<T: PartialEq>(actual: Option<T>, expected: Option<T>) -> &'static str {
    match (actual, expected) {
        (None, None) => "both reject it",
        (actual, expected) if actual == expected => "the same, spans included",
        _ => "DIFFERENT",
    }
}

fn print_speeds(source: &str, output: &mut Output) -> io::Result<()> {
    if source.is_empty() {
        return writeln!(output, "There is nothing to time.");
    }
    let rows: [(&str, ParseFn<'_>); 3] = [
        ("callex, flat tree", Box::new(|source| drop(black_box(callex::parse(source))))),
        (
            "by hand, two steps, a Vec per call",
            Box::new(|source| drop(black_box(reference::parse(source)))),
        ),
        (
            "by hand, one loop, the same flat tree",
            Box::new(|source| drop(black_box(flat::parse(source)))),
        ),
    ];
    let speeds = timing::measure_throughput(source, &rows.each_ref().map(|(_, parse)| parse), 7);
    for ((name, _), speed) in rows.iter().zip(&speeds) {
        writeln!(output, "{name:38} {speed:6.0} MB/s   callex is {:.2}×", speeds[0] / speed)?;
    }
    writeln!(
        output,
        "\nOnly the last row compares combinators with hand-written code on equal terms."
    )?;
    writeln!(output, "Any lead over the middle row comes from the flat tree and the single pass.")?;
    if cfg!(debug_assertions) {
        writeln!(output, "This is a debug build: add --release for meaningful speeds.")?;
    }
    Ok(())
}
