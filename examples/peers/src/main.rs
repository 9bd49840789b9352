//! Times callex beside other parsers, in one run.

mod data;
mod entry_points;
#[path = "../../compare/flat.rs"]
mod flat;
mod inputs;
mod js;
#[path = "../../../tests/support/counting_allocator.rs"]
#[cfg(feature = "memory")]
mod memory;
#[path = "../../compare/reference.rs"]
mod reference;
mod sexpr;
mod table;
#[path = "../../compare/timing.rs"]
#[cfg_attr(feature = "memory", allow(dead_code))]
mod timing;
mod tree;
mod with_chumsky;
mod with_lexpr;
mod with_logos;
mod with_nom;
mod with_winnow;

use std::collections::BTreeMap;
use std::error::Error;
use std::path::PathBuf;

use callex::Syntax;
use clap::Parser;
use inputs::Style;
use table::Table;

/// Times callex beside other parsers, each building its result and dropping it.
///
/// A peer runs only on an input that it accepts; otherwise it gets "–". Build with `--features
/// memory` for peak heap bytes for each source byte in place of MB/s.
#[derive(Parser)]
struct Args {
    /// The size of each generated program, or 0 for none
    #[arg(long, default_value_t = 4)]
    megabytes: usize,
    /// The seed of the generated programs
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// How many turns each parser gets; the median counts
    #[arg(long, default_value_t = 11)]
    rounds: usize,
    /// Time each of callex's entry points on the files, in place of the peers
    #[arg(long)]
    entry_points: bool,
    /// More inputs, whose names select their syntax. An unknown one is read as extended
    files: Vec<PathBuf>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Args { megabytes, seed, rounds, entry_points, files } = Args::parse();
    let mut tables = BTreeMap::<String, Table>::new();
    let mut run = |title: &str,
                   input: &str,
                   source: &'static str,
                   cases: Vec<table::BenchmarkCase<'static>>| {
        tables.entry(title.into()).or_default().run_benchmark(input, source, &cases, rounds);
    };

    if megabytes > 0 {
        let generate =
            |style| &*inputs::generate_program(style, megabytes * 1_000_000, seed).leak();
        for (name, source) in [
            ("22 bytes", "(add 2 (subtract 4 2))"),
            ("dense", generate(Style::Dense)),
            ("indented", generate(Style::Indented)),
            ("strings", generate(Style::Strings)),
        ] {
            run("Classic", name, source, sexpr::list_cases(Syntax::Classic, source)?);
        }
        for (name, record_count) in [("1 KB", 12), ("100 KB", 1_200), ("10 MB", 120_000)] {
            let (source, [readers, writers]) = data::list_generated_cases(record_count, seed);
            run("Decode, generated", name, source, readers);
            run("Encode, generated", name, source, writers);
        }
    }
    for file in &files {
        let source =
            &*std::fs::read_to_string(file).map_err(|cause| format!("{file:?}: {cause}"))?.leak();
        let (name, extension) = (
            file.file_name().unwrap_or_default().to_string_lossy(),
            file.extension().unwrap_or_default(),
        );
        let (syntax, add_name) =
            (Syntax::from_path(file).unwrap_or(Syntax::Extended), |error: callex::Error| {
                error.with_name(file.display())
            });
        let is_js = ["js", "mjs", "cjs"].iter().any(|js| extension == *js);
        match (is_js, entry_points) {
            (true, true) => run(
                "JavaScript entry points",
                &name,
                source,
                entry_points::list_js_cases(source).map_err(add_name)?,
            ),
            (false, true) => run(
                "S-expression entry points",
                &name,
                source,
                entry_points::list_sexpr_cases(syntax, source).map_err(add_name)?,
            ),
            (true, false) => {
                run(
                    "JavaScript, parse",
                    &name,
                    source,
                    js::list_parsers(source).map_err(add_name)?,
                );
                run(
                    "JavaScript, tokenize",
                    &name,
                    source,
                    js::list_scanners(source).map_err(add_name)?,
                );
            }
            (false, false) => run(
                &format!("{syntax:?}"),
                &name,
                source,
                sexpr::list_cases(syntax, source).map_err(add_name)?,
            ),
        }
        if extension == "kicad_pcb" && !entry_points {
            run("Decode, boards", &name, source, data::list_board_decoders(source));
            run("Parse, edit once and write", &name, source, data::list_editors(source));
        }
    }
    for (title, table) in tables {
        println!("{title}\n");
        if title == "Classic" || entry_points { table.transpose() } else { table }.print_markdown();
    }
    Ok(())
}
