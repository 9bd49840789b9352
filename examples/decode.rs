//! Prints the bill of materials of a KiCad board: `decode board.kicad_pcb`.

mod support;

use std::collections::BTreeMap;
use std::io::Write;

use callex::{Error, Syntax, escape_for_terminal};

#[derive(serde::Deserialize)]
struct Footprint {
    #[serde(rename = "$0")]
    name: String,
    property: Vec<Text>,
    /// Before KiCad 8, the reference and the value are here.
    fp_text: Vec<Text>,
}

#[derive(serde::Deserialize)]
struct Text {
    #[serde(rename = "$0")]
    key: String,
    #[serde(rename = "$1", default)]
    value: String,
}

/// Returns the references of each value and footprint.
fn group_parts(source: &str) -> Result<BTreeMap<String, Vec<String>>, Error> {
    let (program, mut parts) = (Syntax::KiCad.parse(source)?, BTreeMap::<_, Vec<_>>::new());
    let board = program.require_child("kicad_pcb")?;
    for call in board.children("footprint").chain(board.children("module")) {
        let Footprint { name, property, fp_text } = call.decode()?;
        let find = |key| property.iter().chain(&fp_text).find(|t| t.key.eq_ignore_ascii_case(key));
        let cell = |key| escape_for_terminal(find(key).map_or("", |text| &text.value), usize::MAX);
        let row = format!("{}\t{}", cell("value"), escape_for_terminal(&name, usize::MAX));
        parts.entry(row).or_default().push(cell("reference"));
    }
    Ok(parts)
}

fn main() -> std::process::ExitCode {
    support::run_on_file("decode", "Prints a KiCad board's bill of materials", |input, output| {
        for (row, names) in group_parts(&input.text).map_err(|error| input.create_failure(error))? {
            writeln!(output, "{}\t{row}\t{}", names.len(), names.join(" "))?;
        }
        Ok(())
    })
}
