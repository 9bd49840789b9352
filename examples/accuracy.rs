//! Measures how often a damaged file is restored, and how often a fix makes it another program. It
//! reproduces the figures in the docs.

mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use support::Input;
use support::damage::{Tally, list_damages, run_trials};
use support::language::Language;

/// Damages one token of your files at a time, and counts the trials in which the suggestions
/// restore the tree, and in which they give another valid tree.
#[derive(Parser)]
#[command(name = "accuracy")]
struct Args {
    /// The language of the files
    #[arg(long, value_enum)]
    syntax: Language,
    /// The number of trials of each damage
    #[arg(long, default_value_t = 300)]
    trials: usize,
    /// The seed of the random choices
    #[arg(long, default_value_t = 1)]
    seed: u64,
    /// Print the fixed and the original line of each wrong safe fix
    #[arg(long)]
    verbose: bool,
    /// Valid files under 1 MB, or directories of them. Any other file is skipped
    #[arg(required = true)]
    paths: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let args = Args::parse();
    let reader = args.syntax.get_reader();
    support::run_command(|output| {
        let walk_path = |path| walkdir::WalkDir::new(path).sort_by_file_name();
        let entries = args.paths.iter().flat_map(walk_path).flatten();
        let inputs = entries.filter_map(|entry| Input::read_file(entry.path()).ok());
        let sources = inputs.map(|input| input.text).filter(|text| text.len() < 1_000_000);
        let sources: Vec<_> = sources.filter(|text| reader.check_source(text).is_ok()).collect();
        writeln!(output, "{} files\n", sources.len())?;
        writeln!(output, "| Damage | Trials | Safe: restored | wrong | All: restored | wrong |")?;
        for &damage in list_damages(reader) {
            let Tally { trial_count, safe, all, wrong_lines } =
                run_trials(reader, &sources, damage, args.trials, args.seed);
            writeln!(
                output,
                "| {damage} | {trial_count} | {} | {} | {} | {} |",
                safe.restored, safe.wrong, all.restored, all.wrong
            )?;
            for lines in wrong_lines.iter().filter(|_| args.verbose) {
                writeln!(output, "    {lines:?}")?;
            }
        }
        Ok(())
    })
}
