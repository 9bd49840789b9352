//! What the examples share: reading the input, showing a report and choosing the exit status.
#![allow(dead_code, reason = "each example uses a part")]

#[cfg(feature = "js")]
pub mod damage;
#[cfg(feature = "js")]
pub mod language;

use std::io::{self, BufWriter, Read, StdoutLock, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use callex::{MAX_SOURCE, escape_for_terminal};

/// Why a run did not succeed.
pub enum Failure {
    /// The input has problems, and this is their report.
    Problems(String),
    Read {
        name: String,
        cause: io::Error,
    },
    Write(io::Error),
}

impl From<io::Error> for Failure {
    fn from(cause: io::Error) -> Self {
        Self::Write(cause)
    }
}

pub struct Input {
    pub name: String,
    pub text: String,
}

impl Input {
    /// Reads `path`, or standard input if that is `-`.
    pub fn read_file(path: &Path) -> Result<Self, Failure> {
        let (name, text) = match path.to_str() {
            Some("-") => {
                ("<stdin>".into(), io::read_to_string(io::stdin().take(MAX_SOURCE as u64 + 1)))
            }
            _ => (path.display().to_string(), read_bounded(path)),
        };
        match text {
            Ok(text) => Ok(Self { name, text }),
            Err(cause) => Err(Failure::Read { name, cause }),
        }
    }

    pub fn from_text(text: &str) -> Self {
        Self { name: "<argument>".into(), text: text.into() }
    }

    /// Reads `argument` if it names a file, and otherwise takes it as the source itself.
    pub fn from_argument(argument: &Path) -> Result<Self, Failure> {
        match argument.to_str() {
            Some(text) if text != "-" && !argument.exists() => Ok(Self::from_text(text)),
            _ => Self::read_file(argument),
        }
    }

    pub fn create_failure(&self, error: callex::Error) -> Failure {
        Failure::Problems(render_report(error.with_name(&self.name)))
    }
}

fn read_bounded(path: &Path) -> io::Result<String> {
    let file = std::fs::File::open(path)?;
    let length = file.metadata()?.len();
    if length > MAX_SOURCE as u64 {
        return Err(io::Error::other(format!(
            "its {length} bytes exceed the maximum of {MAX_SOURCE}"
        )));
    }
    // A device or a pipe has no length.
    let mut text = String::with_capacity(length as usize + 1);
    file.take(MAX_SOURCE as u64 + 1).read_to_string(&mut text).map(|_| text)
}

/// Returns `error` as labeled snippets, in color if the terminal supports it.
pub fn render_report(error: callex::Error) -> String {
    // The narrated form gets columns wrong on a clipped line, and wrapping would split a file's
    // name.
    let create_handler =
        || miette::MietteHandlerOpts::new().force_graphical(true).wrap_lines(false).build();
    let _ = miette::set_hook(Box::new(move |_| Box::new(create_handler())));
    format!("{:?}", miette::Report::new(error))
}

/// Writes a line to standard error, which may be closed.
pub fn print_note(note: &str) {
    let _ = writeln!(io::stderr(), "{}", note.trim_end());
}

pub type Output = BufWriter<StdoutLock<'static>>;

/// Runs a linter. `check_source` returns a syntax error, or else the result of its rules.
pub fn run_linter(
    name: &'static str,
    about: &'static str,
    check_source: impl Fn(&str) -> Result<Result<(), callex::Error>, callex::Error>,
) -> ExitCode {
    let fix =
        clap::arg!(--fix "Print the source with each suggestion applied, and its layout kept");
    let arguments = create_file_command(name, about).arg(fix).get_matches();
    run_command(|output| {
        let input = read_file_argument(&arguments)?;
        let result = check_source(&input.text).map_err(|error| input.create_failure(error))?;
        if !arguments.get_flag("fix") {
            return result.map_err(|warnings| input.create_failure(warnings));
        }
        let fixed = result.err().map(|warnings| warnings.apply_suggestions(&input.text));
        Ok(output.write_all(fixed.as_ref().unwrap_or(&input.text).as_bytes())?)
    })
}

fn create_file_command(name: &'static str, about: &'static str) -> clap::Command {
    let file = clap::arg!([FILE] "The file to read, or `-` for standard input");
    clap::Command::new(name).about(about).arg(file.value_parser(clap::value_parser!(PathBuf)))
}

fn read_file_argument(arguments: &clap::ArgMatches) -> Result<Input, Failure> {
    Input::read_file(arguments.get_one::<PathBuf>("FILE").map_or(Path::new("-"), |path| path))
}

/// Runs a `command` whose only argument is a file.
pub fn run_on_file(
    name: &'static str,
    about: &'static str,
    command: impl FnOnce(&Input, &mut Output) -> Result<(), Failure>,
) -> ExitCode {
    let arguments = create_file_command(name, about).get_matches();
    run_command(|output| command(&read_file_argument(&arguments)?, output))
}

/// Runs `command` on standard output. Problems exit with 1, and any other failure with 2.
pub fn run_command(command: impl FnOnce(&mut Output) -> Result<(), Failure>) -> ExitCode {
    let mut output = BufWriter::with_capacity(1 << 16, io::stdout().lock());
    let result = command(&mut output).and_then(|()| Ok(output.flush()?));
    let _ = output.flush();
    ExitCode::from(result.err().map_or(0, report_failure))
}

/// Prints `failure` to standard error, and returns its exit status.
pub fn report_failure(failure: Failure) -> u8 {
    let (status, message) = match failure {
        Failure::Write(cause) if cause.kind() == io::ErrorKind::BrokenPipe => return 0,
        Failure::Problems(report) => (1, report),
        Failure::Read { name, cause } => {
            let hint =
                if cause.kind() == io::ErrorKind::InvalidData { "; save it as UTF-8" } else { "" };
            (2, format!("cannot read \"{}\": {cause}{hint}", escape_for_terminal(&name, 500)))
        }
        Failure::Write(cause) => (2, format!("cannot write the output: {cause}")),
    };
    print_note(&message);
    status
}
