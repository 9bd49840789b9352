//! Decoding into serde types, and encoding them.

use std::collections::BTreeMap;
use std::fmt::Debug;

use callex::{MAX_DEPTH, Spanned, Syntax, Value};
use miette::Diagnostic;
use pretty_assertions::assert_eq;
use proptest::collection::{btree_map, vec};
use proptest::option;
use proptest::prelude::*;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::strategies::create_seeded_config;
use crate::support::{build_nested_calls, run_on_small_stack};

#[derive(Clone, Debug, Default, Deserialize, PartialEq, Serialize)]
struct Pad {
    #[serde(rename = "$0")]
    number: String,
    #[serde(rename = "$rest")]
    rest: Vec<String>,
    #[serde(default)]
    locked: bool,
    size: Option<(f64, i8)>,
    layers: Vec<String>,
    xy: Vec<(u8, u8)>,
    shape: Option<Shape>,
    options: Option<BTreeMap<String, u8>>,
    #[serde(rename = "$children")]
    children: Vec<Shape>,
}

#[derive(Clone, Debug, Deserialize, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
enum Shape {
    Point,
    Circle(u8),
    Line(u8, u8),
    Group { pad: Vec<Pad> },
}

fn decode_call<T: DeserializeOwned>(source: &str) -> Result<T, String> {
    let program = Syntax::KiCad.parse(source).unwrap();
    program.body().next().unwrap().decode().map_err(|error| {
        format!("{error:#}; {}", error.help().map(|help| help.to_string()).unwrap_or_default())
    })
}

#[test]
fn decode_maps_params_and_children_to_fields() {
    let source = "(pad 0805 locked size (layers a) (xy 1 2) (point) (layers) (size 1.5 -2) (layers \"b c\") (shape (circle 3)) (xy 3 4) (options (k 1)) (line 5 6))";
    let expected = Pad {
        number: "0805".into(),
        rest: vec!["size".into()],
        locked: true,
        size: Some((1.5, -2)),
        layers: vec!["a".into(), "b c".into()],
        xy: vec![(1, 2), (3, 4)],
        shape: Some(Shape::Circle(3)),
        options: Some([("k".into(), 1)].into()),
        children: vec![Shape::Point, Shape::Line(5, 6)],
    };
    assert_eq!(decode_call(source), Ok(expected));
    assert_eq!(decode_call("(pad 1)"), Ok(Pad { number: "1".into(), ..Pad::default() }));
}

#[test]
fn decode_reads_every_spelling_of_bool() {
    let flags = [
        "locked",
        "(locked)",
        "(locked yes)",
        "(locked true)",
        "(locked no)",
        "(locked false)",
        "",
    ];
    assert_eq!(
        flags.map(|flag| decode_call::<Pad>(&format!("(pad 1 {flag})")).unwrap().locked),
        [true, true, true, true, false, false, false]
    );
}

#[test]
fn decode_reports_position_path_and_near_name() {
    let cases = [
        ("(pad)", "1:2: callex::missing_field: missing the value at argument index 0 in `pad`; "),
        (
            "(pad 1 (size 1))",
            "1:9: callex::missing_field: expected 2 values, found 1 in `pad > size`; ",
        ),
        (
            "(pad 1 (size 1 2 3))",
            "1:18: callex::surplus_value: surplus value `3`, expected 2 values in `pad > size`; remove it",
        ),
        (
            "(pad 1 (size 1 2) (size 1 2))",
            "1:19: callex::surplus_value: repeated `size` in `pad > size`; remove one of them",
        ),
        (
            "(pad 1 (size x 2))",
            "1:14: callex::expected: expected a number, found `x` in `pad > size`; ",
        ),
        (
            "(pad 1 (size 1 200))",
            "1:16: callex::out_of_range: `200` is out of range for `i8` in `pad > size`; write a number that `i8` can hold",
        ),
        (
            "(pad 1 (shape pont))",
            "1:15: callex::unknown_name: unknown variant `pont` in `pad > shape`; did you mean `point`?",
        ),
        (
            "(pad 1 (point 1))",
            "1:15: callex::surplus_value: surplus value `1`, expected 0 values in `pad > point`; remove it",
        ),
        (
            "(pad 1 (options (k 1) (k 2)))",
            "1:24: callex::surplus_value: repeated `k` in `pad > options > k`; remove one of them",
        ),
        (
            "(pad 1 (locked no) locked)",
            "1:20: callex::surplus_value: repeated `locked` in `pad`; remove one of them",
        ),
    ];
    for (source, expected) in cases {
        assert_eq!(decode_call::<Pad>(source), Err(expected.into()));
    }
}

#[test]
fn deny_unknown_fields_rejects_children_and_params() {
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(deny_unknown_fields)]
    struct Server {
        port: u16,
    }
    assert_eq!(
        decode_call::<Server>("(s (prot 1))"),
        Err("1:5: callex::unknown_name: unknown field `prot` in `s > prot`; did you mean `port`?"
            .into())
    );
    assert_eq!(
        decode_call::<Server>("(s 1 (port 1))"),
        Err("1:4: callex::surplus_value: surplus value in `s`; remove it".into())
    );
}

#[test]
fn spanned_and_borrowed_values_point_into_source() {
    #[derive(Deserialize)]
    struct Part<'a> {
        #[serde(borrow)]
        name: Spanned<&'a str>,
        at: Vec<Spanned<(u8, u8)>>,
    }
    let program = Syntax::KiCad.parse("(name \"R1\") (at 1 2)").unwrap();
    let part: Part<'_> = program.decode().unwrap();
    assert_eq!(
        (part.name.get_span(), part.at[0].get_span(), part.name.into_inner().as_ptr()),
        (6..10, 12..20, program.source()[7..].as_ptr())
    );
}

#[test]
fn decode_supports_flatten_and_untagged_enums() {
    #[derive(Debug, Deserialize, PartialEq)]
    #[serde(untagged)]
    enum Setting {
        Number(i32),
        Text(String),
        Pair(u8, u8),
    }
    #[derive(Debug, Deserialize, PartialEq)]
    struct Settings {
        #[serde(flatten)]
        all: BTreeMap<String, Setting>,
    }
    let all = [
        ("a".into(), Setting::Number(-1)),
        ("b".into(), Setting::Text("x".into())),
        ("c".into(), Setting::Pair(1, 2)),
    ]
    .into();
    assert_eq!(decode_call("(s (a -1) (b x) (c 1 2))"), Ok(Settings { all }));
}

#[test]
fn recursive_types_fit_small_stack_at_max_depth() {
    #[derive(Debug, Deserialize, PartialEq, Serialize)]
    struct Tree {
        f: Vec<Tree>,
    }
    #[derive(Debug, Deserialize)]
    struct Endless(#[expect(dead_code, reason = "it cannot be decoded")] Option<Box<Endless>>);
    run_on_small_stack(|| {
        let tree: Tree = decode_call(&build_nested_calls(MAX_DEPTH)).unwrap();
        assert_eq!(
            decode_call(&Syntax::KiCad.format_value(&Value::encode("f", &tree).unwrap()).unwrap()),
            Ok(tree)
        );
        assert!(decode_call::<Endless>("(f)").unwrap_err().contains("contains itself"));
    });
}

#[test]
fn encode_rejects_values_that_decode_differently() {
    #[derive(Serialize)]
    struct Lossy {
        list: Option<Vec<u8>>,
    }
    assert_eq!(
        [Value::encode("a", &Lossy { list: Some(vec![]) }), Value::encode("a", &[None::<u8>])]
            .map(|result| result.unwrap_err().problems()[0].kind()),
        [callex::Kind::InvalidEdit; 2]
    );
}

fn generate_pad() -> impl Strategy<Value = Pad> {
    Just(Pad::default()).prop_recursive(3, 12, 3, |pad| {
        let shape = prop_oneof![
            Just(Shape::Point),
            any::<u8>().prop_map(Shape::Circle),
            Just(Shape::Line(1, 2)),
            vec(pad, 0..2).prop_map(|pad| Shape::Group { pad })
        ]
        .boxed();
        let (text, size) =
            ("locked|[a \"\\\\#\n0]{0,4}", option::of((proptest::num::f64::NORMAL, any::<i8>())));
        (
            text,
            vec(text, 0..3),
            any::<bool>(),
            size,
            vec(text, 0..3),
            vec(any::<(u8, u8)>(), 0..3),
            option::of(shape.clone()),
            option::of(btree_map("[a-z]{1,3}", any::<u8>(), 0..3)),
            vec(shape, 0..3),
        )
            .prop_map(
                |(number, rest, locked, size, layers, xy, shape, options, children)| Pad {
                    number,
                    rest,
                    locked,
                    size,
                    layers,
                    xy,
                    shape,
                    options,
                    children,
                },
            )
    })
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn decode_inverts_encode(pad in generate_pad()) {
        for syntax in [Syntax::Extended, Syntax::KiCad, Syntax::Scheme, Syntax::Wat] {
            let source = syntax.format_value(&Value::encode("pad", &pad).unwrap()).unwrap();
            assert_eq!(syntax.parse(&source).unwrap().child("pad").unwrap().decode::<Pad>().unwrap(), pad);
        }
    }
}
