//! Sets a property on the matching footprints of a KiCad board. The diff has only those lines.

mod support;

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use callex::{Error, Syntax};
use clap::Parser;
use serde::{Deserialize, Serialize};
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

/// The types name only what this program reads. Everything else in the board stays as it is.
#[derive(Deserialize, Serialize)]
struct Board {
    footprint: Vec<Footprint>,
    /// KiCad 5's name for a footprint.
    module: Vec<Footprint>,
}

#[derive(Deserialize, Serialize)]
struct Footprint {
    #[serde(rename = "$0")]
    name: String,
    property: Vec<Property>,
}

#[derive(Deserialize, Serialize)]
struct Property {
    #[serde(rename = "$0")]
    name: String,
    #[serde(rename = "$1")]
    value: Option<String>,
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
    let root = program.require_child("kicad_pcb")?;
    let mut board: Board = root.decode()?;
    let footprints = board.footprint.iter_mut().chain(&mut board.module);
    let matches: Vec<_> =
        footprints.filter(|footprint| footprint.name.contains(&args.footprint)).collect();
    if matches.is_empty() {
        return Err(program.error(
            root.name_span(),
            format!("no footprint's name contains `{}`", args.footprint),
        ));
    }
    for Footprint { property: properties, .. } in matches {
        let value = Some(args.value.clone());
        match properties.iter_mut().find(|property| property.name == args.property) {
            Some(property) => property.value = value,
            None => properties.push(Property { name: args.property.clone(), value }),
        }
    }
    let mut editor = program.start_edit();
    editor.update_call(root, &board)?;
    editor.finish()
}
