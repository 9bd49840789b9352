//! Checks every file that callex can read under some paths, for a CI job.

mod support;

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::mpsc;

use clap::Parser;
use ignore::{WalkBuilder, WalkState};
use support::language::Reader;
use support::{Failure, Input};

/// Checks the syntax of files and directories, on all cores.
///
/// A file's name selects its syntax. Other files, hidden ones and those that a `.gitignore` names
/// are skipped. Exits with 1 if a file has a problem, and with 2 if one cannot be read.
#[derive(Parser)]
#[command(name = "check")]
struct Args {
    /// The files and directories to check
    #[arg(default_value = ".")]
    paths: Vec<PathBuf>,
}

fn main() -> ExitCode {
    let Args { paths } = Args::parse();
    let mut builder = WalkBuilder::new(&paths[0]);
    paths[1..].iter().fold(&mut builder, WalkBuilder::add).require_git(false);
    let (sender, receiver) = mpsc::channel();
    builder.build_parallel().run(|| {
        Box::new(|entry| {
            let result = match entry {
                Ok(entry) => select_reader(entry.path())
                    .map(|reader| (entry.path().into(), check_file(reader, entry.path()))),
                Err(error) => Some((
                    PathBuf::new(),
                    Err(Failure::Read { name: "a path".into(), cause: io::Error::other(error) }),
                )),
            };
            result.into_iter().for_each(|result| drop(sender.send(result)));
            WalkState::Continue
        })
    });
    let mut results: Vec<_> = receiver.try_iter().collect();
    results.sort_by(|a, b| a.0.cmp(&b.0));

    let file_count = results.len();
    let failures = results.into_iter().filter_map(|(_, result)| result.err());
    let statuses: Vec<_> = failures.map(support::report_failure).collect();
    let _ = writeln!(io::stdout(), "{file_count} checked, {} with problems", statuses.len());
    ExitCode::from(statuses.into_iter().max().unwrap_or(0))
}

fn select_reader(path: &Path) -> Option<Reader> {
    let read_shebang = || {
        let mut start = Vec::new();
        std::fs::File::open(path).ok()?.take(128).read_to_end(&mut start).ok()?;
        Reader::from_shebang(path, &String::from_utf8_lossy(&start))
    };
    path.is_file().then(|| {
        if path.extension().is_some() {
            Reader::from_path(path)
        } else {
            Reader::from_path(path).or_else(read_shebang)
        }
    })?
}

fn check_file(reader: Reader, path: &Path) -> Result<(), Failure> {
    let input = Input::read_file(path)?;
    reader.check_source(&input.text).map_err(|error| input.create_failure(error))
}
