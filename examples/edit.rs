//! Sets a property on the matching footprints of a KiCad board. The diff has only those lines.

mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use callex::{Call, Error, Expr, Syntax, Value};
use clap::Parser;
use support::Input;

/// Sets a property on the matching footprints of a KiCad board, and prints the board.
#[derive(Parser)]
#[command(name = "edit")]
struct Args {
    /// A part of the footprint's name, such as `R_0402`
    footprint: String,
    /// The name of the property, such as `MPN`
    property: String,
    /// Its new value
    value: String,
    /// The board to read, or `-` for standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

fn main() -> ExitCode {
    let args = Args::parse();
    support::run_command(|output| {
        let input = Input::read_file(&args.file)?;
        let edited =
            set_property(&input.text, &args).map_err(|error| input.create_failure(error))?;
        Ok(output.write_all(edited.as_bytes())?)
    })
}

fn set_property(source: &str, args: &Args) -> Result<String, Error> {
    let program = Syntax::KiCad.parse(source)?;
    let (board, mut editor) = (program.require_child("kicad_pcb")?, program.start_edit());
    let get_name =
        |call: &Call<'_>| call.param(0).and_then(Expr::text).unwrap_or_default().into_owned();
    let footprints = board.children("footprint").chain(board.children("module"));
    let matches: Vec<_> =
        footprints.filter(|footprint| get_name(footprint).contains(&args.footprint)).collect();
    if matches.is_empty() {
        return Err(program.error(
            board.name_span(),
            format!("no footprint's name contains `{}`", args.footprint),
        ));
    }
    for footprint in matches {
        let existing =
            footprint.children("property").find(|property| get_name(property) == args.property);
        let new_property = Value::new_call("property", [&args.property, &args.value]);
        match (existing, footprint.children("property").last()) {
            (Some(property), _) => match property.param(1) {
                Some(value) => editor.replace_expr(value, &args.value),
                None => editor.append_param(property, &args.value),
            },
            (None, Some(last_property)) => editor.insert_after(last_property, new_property),
            (None, None) => editor.append_param(footprint, new_property),
        }
    }
    editor.finish()
}
