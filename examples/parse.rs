//! Prints the tree or the tokens of a source as JSON, or explains what is wrong with it.

mod support;

use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use callex::{Applicability, Error, JsonOptions, Problem, WriteJson};
use clap::{Parser, ValueEnum};
use miette::Diagnostic;
use support::language::{Reader, SourceArgs, format_syntax_note, parse_js, tokenize_js};
use support::{Failure, Input, Output};

/// Prints the tree or the tokens of a source as JSON, or explains what is wrong with it.
///
/// Exits with 0 if it parsed, 1 if it has problems, and 2 if it cannot be read.
#[derive(Parser)]
#[command(name = "parse")]
struct Args {
    #[command(flatten)]
    source: SourceArgs,
    /// Print the tokens instead of the tree
    #[arg(long)]
    tokens: bool,
    /// Print the offset of each JavaScript reference, with that of its declaration or null
    #[arg(long, conflicts_with_all = ["tokens", "spans", "fix"])]
    references: bool,
    /// Print a JavaScript tree for ESTree consumers, with UTF-16 offsets, `range` and `loc`
    #[arg(long, conflicts_with_all = ["tokens", "references", "fix"])]
    estree: bool,
    /// Add `start` and `end`, as half-open byte offsets
    #[arg(long)]
    spans: bool,
    /// Print the source with each safe suggestion applied. No file is written
    #[arg(long, conflicts_with_all = ["tokens", "spans"])]
    fix: bool,
    /// With `--fix`, also apply the suggestions that are guesses
    #[arg(long, requires = "fix")]
    unsafe_fixes: bool,
    /// How to show problems
    #[arg(long, value_enum, default_value = "snippets")]
    errors: ErrorFormat,
}

#[derive(Clone, Copy, ValueEnum)]
enum ErrorFormat {
    /// Labeled snippets of the source
    Snippets,
    /// A line each: `file:line:column: code: message`
    Short,
}

fn main() -> ExitCode {
    let args = Args::parse();
    support::run_command(|output| {
        let input = args.source.read_input()?;
        if (args.references || args.estree)
            && matches!(args.source.select_reader(&input.text), Reader::Sexpr(_))
        {
            let message = "`--references` and `--estree` need JavaScript; add `--syntax js`";
            clap::Error::raw(clap::error::ErrorKind::ArgumentConflict, format!("{message}\n"))
                .exit();
        }
        if args.fix {
            return args.print_fixed(&input, output);
        }
        Ok(args
            .print_json(&input.text, output)
            .map_err(|error| args.create_failure(error.with_name(&input.name), &input.text))??)
    })
}

impl Args {
    fn print_json(&self, source: &str, output: &mut Output) -> Result<io::Result<()>, Error> {
        let options =
            JsonOptions { has_spans: self.spans, is_indented: io::stdout().is_terminal() };
        let result = match (self.source.select_reader(source), self.tokens) {
            (Reader::Js(goal), _) if self.references => {
                write_references(&parse_js(source, goal)?, output)
            }
            (Reader::Js(goal), _) if self.estree => {
                parse_js(source, goal)?.to_estree().write_json(output, options)
            }
            (Reader::Sexpr(syntax), false) => syntax.parse(source)?.write_json(output, options),
            (Reader::Sexpr(syntax), true) => syntax.tokenize(source)?.write_json(output, options),
            (Reader::Js(source_type), false) => {
                parse_js(source, source_type)?.write_json(output, options)
            }
            (Reader::Js(source_type), true) => {
                tokenize_js(source, source_type)?.write_json(output, options)
            }
        };
        Ok(result.and_then(|()| writeln!(output)))
    }

    fn print_fixed(&self, input: &Input, output: &mut Output) -> Result<(), Failure> {
        const MAX_LISTED_FIXES: usize = 100;
        let reader = self.source.select_reader(&input.text);
        let Err(error) = reader.check_source(&input.text) else {
            return Ok(output.write_all(input.text.as_bytes())?);
        };
        let error = error.with_name(&input.name);
        let limit = if self.unsafe_fixes { Applicability::Unsafe } else { Applicability::Safe };
        let is_applied =
            |problem: &&Problem| problem.applicability().is_some_and(|own| own <= limit);
        let mut fixes = error.problems().iter().filter(is_applied);
        for problem in fixes.by_ref().take(MAX_LISTED_FIXES) {
            support::print_note(&format!(
                "fixed {problem}: {}",
                problem.help().map(|help| help.to_string()).unwrap_or_default()
            ));
        }
        if let count @ 1.. = fixes.count() {
            support::print_note(&format!("fixed {count} more problems"));
        }
        let fixed = match limit {
            Applicability::Safe => error.apply_suggestions(&input.text),
            Applicability::Unsafe => error.apply_all_suggestions(&input.text),
        };
        output.write_all(fixed.as_bytes())?;
        reader.check_source(&fixed).map_err(|error| {
            self.create_failure(error.with_name(format!("{} (fixed)", input.name)), &fixed)
        })
    }

    fn create_failure(&self, error: Error, source: &str) -> Failure {
        Failure::Problems(match self.errors {
            ErrorFormat::Snippets => {
                let flags = format_syntax_note(&error, self.source.select_reader(source), source);
                support::render_report(error) + &flags
            }
            ErrorFormat::Short => format!("{error:#}"),
        })
    }
}

fn write_references(program: &callex::js::Program<'_>, output: &mut Output) -> io::Result<()> {
    let scopes = program.resolve_scopes();
    let get_offsets = |reference: callex::js::Reference<'_>| {
        let declaration =
            reference.binding().and_then(|binding| binding.iter_declarations().next());
        (reference.node().span().start, declaration.map(|name| name.span().start))
    };
    Ok(serde_json::to_writer(
        output,
        &scopes.iter_references().map(get_offsets).collect::<Vec<_>>(),
    )?)
}
