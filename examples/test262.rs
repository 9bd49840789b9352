//! Runs the syntax tests of a test262 checkout.

mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use callex::js::SourceType;
use clap::Parser;
use support::{Failure, Input};

/// Parses each test of https://github.com/tc39/test262 in each mode that it asks for, and expects a
/// problem exactly if the test is negative in the `parse` phase.
#[derive(Parser)]
#[command(name = "test262")]
struct Args {
    /// The root of the checkout
    checkout: PathBuf,
}

/// The features whose syntax is a proposal.
const PROPOSALS: [&str; 5] =
    ["decorators", "import-defer", "source-phase-imports", "import-assertions", "export-defer"];

fn main() -> ExitCode {
    let args = Args::parse();
    support::run_command(|output| {
        let (mut passed_count, mut failed_count, mut skipped_count) = (0, 0, 0);
        for entry in walkdir::WalkDir::new(args.checkout.join("test")).sort_by_file_name() {
            let path = entry
                .map_err(|cause| Failure::Read {
                    name: args.checkout.display().to_string(),
                    cause: cause.into(),
                })?
                .into_path();
            if path.extension().is_none_or(|extension| extension != "js")
                || path.to_string_lossy().contains("_FIXTURE")
            {
                continue;
            }
            let Input { name, text } = Input::read_file(&path)?;
            let metadata = text
                .split_once("/*---")
                .and_then(|(_, rest)| rest.split_once("---*/"))
                .map_or("", |(metadata, _)| metadata);
            let get_field = |key: &str| {
                metadata.lines().find_map(|line| line.trim().strip_prefix(key)).unwrap_or_default()
            };
            if PROPOSALS.iter().any(|feature| get_field("features:").contains(feature))
                || name.contains("staging")
            {
                skipped_count += 1;
                continue;
            }
            let has_flag =
                |flag| get_field("flags:").split([' ', '[', ']', ',']).any(|other| other == flag);
            let modes = [
                (SourceType::Module, "", has_flag("module")),
                (SourceType::Script, "", !has_flag("module") && !has_flag("onlyStrict")),
                (
                    SourceType::Script,
                    "\"use strict\";\n",
                    !["module", "noStrict", "raw"].into_iter().any(has_flag),
                ),
            ];
            for (source_type, prologue, _) in
                modes.into_iter().filter(|&(.., is_selected)| is_selected)
            {
                let error = source_type.parse(&format!("{prologue}{text}")).err();
                if error.is_some() == (get_field("phase:").trim() == "parse") {
                    passed_count += 1;
                } else {
                    failed_count += 1;
                    writeln!(
                        output,
                        "{name:?} as {source_type:?} {prologue:?}: {}",
                        error.map_or("accepted".into(), |error| error.to_string())
                    )?;
                }
            }
        }
        writeln!(
            output,
            "{passed_count} passed, {failed_count} failed; {skipped_count} files of proposals skipped"
        )?;
        if failed_count == 0 { Ok(()) } else { Err(Failure::Problems("some tests failed".into())) }
    })
}
