//! The cases of decoding and encoding in which a value could be misread.

use std::collections::BTreeMap;
use std::fmt::Debug;

use callex::{Flag, Syntax, Value};
use pretty_assertions::assert_eq;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

fn decode_first<T: DeserializeOwned>(syntax: Syntax, source: &str) -> Result<T, String> {
    syntax.parse(source).unwrap().body().next().unwrap().decode().map_err(|error| error.to_string())
}

#[track_caller]
fn assert_decoded<T: DeserializeOwned + PartialEq + Debug>(
    syntax: Syntax,
    source: &str,
    expected: T,
) {
    assert_eq!(decode_first(syntax, source), Ok(expected));
}

macro_rules! define_types {
    ($($item:item)*) => {$(#[derive(Debug, PartialEq, Deserialize, Serialize)] $item)*};
}

#[test]
fn flag_reads_the_value_after_it_and_only_for_its_own_type() {
    define_types! {
        struct Server { tls: bool }
        struct Many { hide: Vec<u8> }
        struct One { hide: bool }
        struct Both { a: Many, b: One }
    }
    assert_decoded(Syntax::Extended, "(server tls no)", Server { tls: false });
    assert_decoded(Syntax::Scheme, "(server (tls #T))", Server { tls: true });
    assert!(decode_first::<Server>(Syntax::Extended, "(server tls off)").is_err());
    assert_decoded(
        Syntax::KiCad,
        "(x (a hide) (b hide))",
        Both { a: Many { hide: vec![] }, b: One { hide: true } },
    );
}

#[test]
fn positional_field_takes_what_a_person_would_give_it() {
    define_types! {
        struct Net { #[serde(rename = "$0")] id: String, name: Option<String> }
        struct Function {
            #[serde(rename = "$0")] name: String,
            #[serde(rename = "$1")] params: Vec<String>,
            #[serde(rename = "$2")] sort: String,
        }
        struct Constant<T> { #[serde(rename = "$0")] name: String, #[serde(rename = "$1")] sort: T }
    }
    assert_decoded(Syntax::KiCad, "(net name)", Net { id: "name".into(), name: None });
    for (list, params) in [("()", vec![]), ("(Int Int)", vec!["Int".into(); 2])] {
        let expected = Function { name: "f".into(), params, sort: "Bool".into() };
        assert_decoded(Syntax::SmtLib, &format!("(declare-fun f {list} Bool)"), expected);
    }
    let source = "(declare-const c (_ BitVec 8))";
    let sort = Value::from_source(Syntax::SmtLib, "(_ BitVec 8)").unwrap();
    assert_decoded(Syntax::SmtLib, source, Constant { name: "c".into(), sort });
    assert!(decode_first::<Constant<String>>(Syntax::SmtLib, source).is_err());
    assert_decoded(Syntax::SmtLib, "(a c (- 7))", Constant { name: "c".into(), sort: -7 });
}

#[test]
fn names_and_literals_are_decoded_by_the_dialect() {
    define_types! { struct Root { #[serde(rename = "set-logic", alias = ":objects")] value: String } }
    let expected = || Root { value: "a".into() };
    assert_decoded(Syntax::SmtLib, "(x (|set-logic| a))", expected());
    assert_decoded(Syntax::Scheme, "(x (:OBJECTS a))", expected());
    assert_decoded(Syntax::Scheme, "(x #!fold-case (SET-LOGIC A))", expected());
    assert_decoded(Syntax::Scheme, "(x #\\a #\\space)", ('a', ' '));
    assert_decoded(Syntax::Scheme, "(x ((1 2) (3 4)))", [((1, 2), (3, 4))]);
    assert_decoded(Syntax::KiCad, "(x (0 a))", BTreeMap::from([(0, "a".to_owned())]));
}

#[test]
fn enum_has_a_catch_all() {
    define_types! {
        enum Skipped { Known, #[serde(other)] Other }
        enum Kept { At(u8, u8), Name(String), Hide, #[serde(untagged)] Other(Value) }
    }
    assert_decoded(Syntax::KiCad, "(x Known (new 1 2))", [Skipped::Known, Skipped::Other]);
    let other = "(new 1.50 a \"b\" (xy 1 2) (xy 3 4))";
    let expected = [
        Kept::At(1, 2),
        Kept::Name("a".into()),
        Kept::Hide,
        Kept::Other(Value::from_source(Syntax::KiCad, other).unwrap()),
    ];
    assert_decoded(Syntax::KiCad, &format!("(x (At 1 2) (Name a) (Hide) {other})"), expected);
}

#[test]
fn flatten_gives_the_same_value_or_names_itself() {
    define_types! {
        struct Inner {
            #[serde(rename = "$0")] id: u8,
            count: u32, name: String, layers: Vec<String>, absent: Vec<u8>, hide: bool, none: Option<u8>, xy: Vec<(u8, u8)>,
        }
        struct Optional { code: String }
        struct Outer { #[serde(flatten)] inner: Inner, #[serde(flatten)] optional: Option<Optional> }
    }
    let source = "(x 1 hide (count 805) (name 0805) (layers F.Cu) (xy 1 2) (code 7))";
    let expected = Outer {
        inner: decode_first(Syntax::KiCad, source).unwrap(),
        optional: Some(Optional { code: "7".into() }),
    };
    let encoded = Syntax::KiCad.format_value(&Value::encode("x", &expected).unwrap()).unwrap();
    assert_eq!(decode_first(Syntax::KiCad, &encoded).as_ref(), Ok(&expected));
    assert_decoded(Syntax::KiCad, source, expected);
    assert_eq!(
        decode_first::<Outer>(Syntax::KiCad, "(x 1 (count many))"),
        Err("expected u32, found string \"many\", under `flatten` in `x > count` at line 1, column 6".into())
    );
}

#[test]
fn flatten_tells_flags_from_positions() {
    define_types! {
        struct Inner { #[serde(rename = "$0")] name: String, tls: bool, kind: Option<String> }
        struct Optional { code: u8, tags: Vec<String> }
        struct Outer {
            hide: Flag,
            #[serde(flatten)] inner: Inner,
            #[serde(flatten)] optional: Option<Optional>,
        }
    }
    let inner = || Inner { name: "kind".into(), tls: false, kind: None };
    let optional = Some(Optional { code: 1, tags: Vec::new() });
    let expected = Outer { hide: Flag(true), inner: inner(), optional };
    assert_decoded(Syntax::KiCad, "(x hide tls no kind (code 1))", expected);
    let expected = Outer { hide: Flag(false), inner: inner(), optional: None };
    assert_decoded(Syntax::KiCad, "(x kind (tls no))", expected);
    assert!(
        decode_first::<Outer>(Syntax::KiCad, "(x a)").unwrap_err().contains("missing child `tls`")
    );
}

#[test]
fn large_recursive_struct_fits_a_small_stack() {
    type Row = Option<[String; 32]>;
    define_types! { struct Node { a: Row, b: Row, c: Row, d: Row, e: Row, f: Row, next: Option<Box<Node>> } }
    let source = "(next ".repeat(256) + &")".repeat(256);
    let decode = move || {
        decode_first::<Node>(Syntax::KiCad, &source)
            .map(|node| Value::encode("next", &node).is_ok())
    };
    assert_eq!(
        std::thread::Builder::new().stack_size(2 << 20).spawn(decode).unwrap().join().unwrap(),
        Ok(true)
    );
}

#[test]
fn dialect_writes_each_literal() {
    let data = (3.0, -7, false, "C:\\u{41}é".to_owned());
    let cases = [
        (Syntax::KiCad, r#"(x 3 -7 no "C:\\u{41}é")"#),
        (Syntax::Scheme, r#"(x 3.0 -7 #f "C:\\u{41}é")"#),
        (Syntax::SmtLib, r#"(x 3.0 (- 7) false "C:\u{5c}u{41}\u{e9}")"#),
        (Syntax::Egglog, r#"(x 3.0 -7 false "C:\\u{41}é")"#),
    ];
    for (syntax, expected) in cases {
        assert_eq!(
            syntax.format_value(&Value::encode("x", &data).unwrap()).unwrap().trim_end(),
            expected
        );
        assert_decoded(syntax, expected, data.clone());
    }
    let special = Value::new_call("x", [f64::NAN, f64::NEG_INFINITY]);
    assert_eq!(Syntax::Wat.format_value(&special).unwrap(), "(x nan -inf)\n");
    assert_eq!(Syntax::Scheme.format_value(&special).unwrap(), "(x +nan.0 -inf.0)\n");
    assert_eq!(Syntax::KiCad.format_value(&Value::new_decimal(1.5, 3)).unwrap(), "1.500\n");
}

#[test]
fn encoding_round_trips_or_names_the_field() {
    define_types! {
        struct Shifted { #[serde(rename = "$0")] first: Option<u8>, #[serde(rename = "$rest")] rest: Vec<u8> }
        enum Shape { Circle(u8) }
        struct Kept { hide: Flag, #[serde(rename = "$children")] others: Vec<Value> }
    }
    let error = Value::encode("a", &Shifted { first: None, rest: vec![1, 2] }).unwrap_err();
    assert!(error.to_string().contains("in `a > $rest`"), "{error}");
    let text = Syntax::KiCad.format_value(&Value::encode("a", &Shape::Circle(1)).unwrap()).unwrap();
    assert_decoded(Syntax::KiCad, &text, Shape::Circle(1));
    let source = "(a hide (model \"x.wrl\" (scale 1.0)))\n";
    let kept: Kept = decode_first(Syntax::KiCad, source).unwrap();
    assert_eq!(Syntax::KiCad.format_value(&Value::encode("a", &kept).unwrap()).unwrap(), source);
    assert_eq!(serde_json::from_str::<Kept>(&serde_json::to_string(&kept).unwrap()).unwrap(), kept);
}
