//! Renames one variable of a JavaScript file, with every reference to it.

mod support;

use std::io::Write;
use std::path::PathBuf;

use callex::{Error, js};
use clap::Parser;
use support::Input;

/// Prints a JavaScript file with one variable renamed.
#[derive(Parser)]
#[command(name = "js_rename")]
struct Args {
    /// The name of the variable
    old_name: String,
    /// Its new name
    new_name: String,
    /// The file to read, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    /// The line of its declaration, if several variables have the name
    #[arg(long)]
    line: Option<usize>,
}

fn main() -> std::process::ExitCode {
    let args = Args::parse();
    support::run_command(|output| {
        let input = Input::read_file(&args.file)?;
        let renamed = rename_variable(&input.text, &args);
        Ok(output.write_all(renamed.map_err(|error| input.create_failure(error))?.as_bytes())?)
    })
}

fn rename_variable(source: &str, args: &Args) -> Result<String, Error> {
    let program = js::parse_node_file(source)?;
    let (scopes, mut editor) = (program.resolve_scopes(), program.start_edit());
    let is_on_line = |name: &js::NodeRef<'_>| {
        args.line.is_none_or(|line| program.position(name.span()).line == line)
    };
    let named = scopes.iter_bindings().filter(|binding| binding.name() == args.old_name);
    let mut matches = named.filter_map(|it| Some((it, it.iter_declarations().find(is_on_line)?)));
    match (matches.next(), matches.next()) {
        (Some((binding, _)), None) => editor.rename_binding(binding, &args.new_name),
        (_, Some((_, second))) => {
            let error = program.error(second.span(), "several variables have this name");
            return Err(error.with_help("select one with `--line`"));
        }
        (None, _) => return Err(program.error(0..0, format!("no variable `{}`", args.old_name))),
    }
    editor.finish()
}
