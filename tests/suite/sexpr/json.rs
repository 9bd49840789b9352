//! The JSON forms.

use callex::{Syntax, WithSpans};
use pretty_assertions::assert_eq;
use serde_json::{json, to_value};

const EXAMPLE: &str = "(add 2 (subtract 4 2))";

#[test]
fn tokens_serialize_type_and_value() {
    let expected = [
        ("paren", "("),
        ("name", "add"),
        ("number", "2"),
        ("paren", "("),
        ("name", "subtract"),
        ("number", "4"),
        ("number", "2"),
        ("paren", ")"),
        ("paren", ")"),
    ];
    assert_eq!(
        to_value(callex::tokenize(EXAMPLE).unwrap()).unwrap(),
        json!(expected.map(|(kind, value)| json!({"type": kind, "value": value})))
    );
}

#[test]
fn program_serializes_nested_calls() {
    let number = |value| json!({"type": "NumberLiteral", "value": value});
    let subtract =
        json!({"type": "CallExpression", "name": "subtract", "params": [number("4"), number("2")]});
    let add = json!({"type": "CallExpression", "name": "add", "params": [number("2"), subtract]});
    assert_eq!(
        to_value(callex::parse(EXAMPLE).unwrap()).unwrap(),
        json!({"type": "Program", "body": [add]})
    );
}

#[test]
fn write_json_matches_serde() {
    let program = Syntax::Wat.parse(r#"(() "\ff" (a "b\n" 1))"#).unwrap();
    let mut output = Vec::new();
    callex::WriteJson::write_json(
        &program,
        &mut output,
        callex::JsonOptions { has_spans: true, is_indented: true },
    )
    .unwrap();
    assert_eq!(
        String::from_utf8(output).unwrap(),
        serde_json::to_string_pretty(&WithSpans(&program)).unwrap()
    );
}

/// postcard needs the length of each map before its entries.
#[test]
fn serialization_passes_map_length() {
    assert_eq!(
        postcard::to_allocvec(&callex::tokenize("a").unwrap()).unwrap(),
        b"\x01\x02\x04type\x04name\x05value\x01a"
    );
}

#[test]
fn with_spans_adds_offsets_to_every_object() {
    let source = "(0 x \"\\n\") ";
    let params = json!([{"type": "Identifier", "name": "x", "start": 3, "end": 4}, {"type": "StringLiteral", "value": "\n", "start": 5, "end": 9}]);
    let call =
        json!({"type": "CallExpression", "name": "0", "params": params, "start": 0, "end": 10});
    assert_eq!(
        to_value(WithSpans(&Syntax::Extended.parse(source).unwrap())).unwrap(),
        json!({"type": "Program", "body": [call], "start": 0, "end": 11})
    );
    assert_eq!(
        to_value(WithSpans(&Syntax::Extended.tokenize(source).unwrap())).unwrap()[3],
        json!({"type": "string", "value": "\n", "start": 5, "end": 9})
    );
}
