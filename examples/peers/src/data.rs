//! Decoding into structs, and editing.

use callex::{Call, Expr, Syntax};
use serde::{Deserialize, Serialize};

use crate::table::{BenchmarkCase, Role};

#[derive(Deserialize, Serialize, PartialEq)]
struct Record {
    name: String,
    at: (f64, f64),
    size: (f64, f64),
    net: (u32, String),
}

#[derive(Deserialize, Serialize, PartialEq)]
struct Records {
    record: Vec<Record>,
}

/// serde_kicad_sexpr names a call after its struct, and a scalar field is a bare param.
#[derive(Deserialize, Serialize)]
#[serde(rename = "record")]
struct KicadRecord {
    name: (String,),
    at: (f64, f64),
    size: (f64, f64),
    net: (u32, String),
}

#[derive(Deserialize, Serialize)]
#[serde(rename = "records")]
struct KicadRecords {
    #[serde(default, rename = "")]
    records: Vec<KicadRecord>,
}

fn read_text(call: Call<'_>, index: usize) -> Option<String> {
    Some(call.param(index).and_then(Expr::text)?.into_owned())
}

fn read_pair(parent: Call<'_>, name: &str) -> Option<(f64, f64)> {
    let call = parent.child(name)?;
    Some((call.number(0).ok()?, call.number(1).ok()?))
}

/// Each format reads the same records from its own text. MB/s counts callex's text for all.
/// The first list has the readers, and the second the writers.
pub fn list_generated_cases(
    record_count: usize,
    seed: u64,
) -> (&'static str, [Vec<BenchmarkCase<'static>>; 2]) {
    let mut random = fastrand::Rng::with_seed(seed);
    let mut generate_pair = || {
        (
            f64::from(random.i32(-99_999..99_999)) / 1e3,
            f64::from(random.i32(..99_999).rem_euclid(99_999)) / 1e3,
        )
    };
    let record = (0..record_count as u32).map(|index| Record {
        name: format!("R{index}"),
        at: generate_pair(),
        size: generate_pair(),
        net: (index % 97, format!("Net-{}", index % 97)),
    });
    let records = Records { record: record.collect() };
    let source = &*Syntax::KiCad
        .format_value(&callex::Value::encode("records", &records).unwrap())
        .unwrap()
        .leak();
    let lexpr_source = &*serde_lexpr::to_string(&records).unwrap().leak();

    let decode =
        |source| Syntax::KiCad.parse(source).ok()?.child("records")?.decode::<Records>().ok();
    let look_up = |source| {
        let read_record = |call: Call<'_>| {
            let net = call.child("net")?;
            Some(Record {
                name: read_text(call.child("name")?, 0)?,
                at: read_pair(call, "at")?,
                size: read_pair(call, "size")?,
                net: (net.number(0).ok()?, read_text(net, 1)?),
            })
        };
        Some(Records {
            record: Syntax::KiCad
                .parse(source)
                .ok()?
                .child("records")?
                .children("record")
                .map(read_record)
                .collect::<Option<_>>()?,
        })
    };
    let decode_with_lexpr = move |_| serde_lexpr::from_str::<Records>(lexpr_source).ok();
    let kicad_records = records.record.iter().map(|record| KicadRecord {
        name: (record.name.clone(),),
        at: record.at,
        size: record.size,
        net: record.net.clone(),
    });
    let kicad_records = KicadRecords { records: kicad_records.collect() };
    let kicad_source = &*serde_kicad_sexpr::to_string(&kicad_records).unwrap().leak();
    let decode_with_kicad = move |_| serde_kicad_sexpr::from_str::<KicadRecords>(kicad_source).ok();
    let cases = vec![
        BenchmarkCase::new(
            "callex",
            Role::Callex,
            decode(source).as_ref() == Some(&records),
            decode,
        ),
        BenchmarkCase::new(
            "serde-lexpr",
            Role::Peer,
            decode_with_lexpr(source).as_ref() == Some(&records),
            decode_with_lexpr,
        ),
        BenchmarkCase::new(
            "serde_kicad_sexpr",
            Role::Peer,
            decode_with_kicad(source).is_some_and(|decoded| decoded.records.len() == record_count),
            decode_with_kicad,
        ),
        BenchmarkCase::new(
            "lookups by hand",
            Role::Comparison,
            look_up(source).as_ref() == Some(&records),
            look_up,
        ),
    ];
    let records = &*Box::leak(Box::new(records));
    let encode = move |_| Syntax::KiCad.format_value(&callex::Value::encode("records", records)?);
    let writers = vec![
        BenchmarkCase::new("callex", Role::Callex, true, encode),
        BenchmarkCase::new("serde-lexpr", Role::Peer, true, move |_| {
            serde_lexpr::to_string(records)
        }),
        BenchmarkCase::new("serde_kicad_sexpr", Role::Peer, true, move |_| {
            serde_kicad_sexpr::to_string_pretty(&kicad_records)
        }),
    ];
    (source, [cases, writers])
}

#[derive(Deserialize, PartialEq)]
struct Board {
    #[serde(default, alias = "module")]
    footprint: Vec<Footprint>,
}

#[derive(Deserialize, PartialEq)]
struct Footprint {
    #[serde(rename = "$0")]
    name: String,
    pad: Vec<Pad>,
}

#[derive(Deserialize, PartialEq)]
struct Pad {
    #[serde(rename = "$0")]
    number: String,
    size: (f64, f64),
    layers: Vec<String>,
}

/// The serde peers cannot skip unknown children, so they cannot read a real board with these types.
pub fn list_board_decoders(source: &str) -> Vec<BenchmarkCase<'_>> {
    let decode =
        |source| Syntax::KiCad.parse(source).ok()?.child("kicad_pcb")?.decode::<Board>().ok();
    let look_up = |source| {
        let read_layers = |pad: Call<'_>| {
            pad.children("layers")
                .flat_map(Call::params)
                .map(|layer| Some(layer.text()?.into_owned()))
                .collect::<Option<_>>()
        };
        let read_pad = |pad: Call<'_>| {
            Some(Pad {
                number: read_text(pad, 0)?,
                size: read_pair(pad, "size")?,
                layers: read_layers(pad)?,
            })
        };
        let read_footprint = |call: Call<'_>| {
            Some(Footprint {
                name: read_text(call, 0)?,
                pad: call.children("pad").map(read_pad).collect::<Option<_>>()?,
            })
        };
        let program = Syntax::KiCad.parse(source).ok()?;
        let calls = program.child("kicad_pcb")?.params().filter_map(Expr::as_call);
        Some(Board {
            footprint: calls
                .filter(|call| matches!(call.name(), "footprint" | "module"))
                .map(read_footprint)
                .collect::<Option<_>>()?,
        })
    };
    vec![
        BenchmarkCase::new("callex", Role::Callex, decode(source).is_some(), decode),
        BenchmarkCase::new(
            "lookups by hand",
            Role::Comparison,
            look_up(source) == decode(source),
            look_up,
        ),
    ]
}

/// Each replaces the board's version. kiutils_sexpr has no editor, so it splices its source by
/// span.
pub fn list_editors(source: &str) -> Vec<BenchmarkCase<'_>> {
    let edit = |source| {
        let program = Syntax::KiCad.parse(source).ok()?;
        let mut editor = program.start_edit();
        editor.replace_expr(program.child("kicad_pcb")?.child("version")?.param(0)?, 1);
        editor.finish().ok()
    };
    let edit_with_kiutils = |source| {
        use kiutils_sexpr::Node;
        fn get_item(node: &Node, index: usize) -> Option<&Node> {
            if let Node::List { items, .. } = node { items.get(index) } else { None }
        }
        let document = kiutils_sexpr::parse_one(source).ok()?;
        let Node::Atom { span, .. } = get_item(get_item(document.nodes.first()?, 1)?, 1)? else {
            return None;
        };
        Some([&document.raw[..span.start], "1", &document.raw[span.end..]].concat())
    };
    vec![
        BenchmarkCase::new("callex", Role::Callex, edit(source).is_some(), edit),
        BenchmarkCase::new(
            "kiutils_sexpr",
            Role::Comparison,
            edit_with_kiutils(source) == edit(source),
            edit_with_kiutils,
        ),
    ]
}
