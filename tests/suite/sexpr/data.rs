//! Getting data out of a tree.

use std::borrow::Cow;

use callex::{Expr, FromNumber, Kind, Position, Syntax};
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{create_seeded_config, generate_any_source};
use crate::support::format_locations;

fn convert_number<T: FromNumber>(text: &str) -> Result<T, Kind> {
    let source = format!("(f {text})");
    Syntax::Extended.parse(&source).unwrap().child("f").unwrap().number(0).map_err(|error| {
        assert_eq!(error.problems()[0].span(), 3..3 + text.len());
        error.problems()[0].kind()
    })
}

#[test]
fn integer_conversion_is_exact_for_every_spelling() {
    let cases = [
        ("007", 7),
        ("+3", 3),
        ("-0", 0),
        ("-0.000", 0),
        ("5.", 5),
        ("2.50e1", 25),
        ("100e-2", 1),
        ("0e99999999999", 0),
        ("255", 255),
    ];
    for (text, value) in cases {
        assert_eq!(convert_number::<u8>(text), Ok(value), "{text}");
    }
    assert_eq!(convert_number("9007199254740993.0"), Ok(9_007_199_254_740_993_i64));
    assert_eq!(convert_number("-1.28e2"), Ok(i8::MIN));
    assert_eq!(convert_number("3e38"), Ok(3 * 10u128.pow(38)));
}

#[test]
fn integer_conversion_rejects_overflow_and_fractions() {
    for text in ["256", "-1", "2.56e2", "598E1232", "1e99999999999", &"9".repeat(50)] {
        assert_eq!(convert_number::<u8>(text), Err(Kind::OutOfRange), "{text}");
    }
    for text in ["1.5", ".1", "1e-1", "1.0000000000000000000001", "1e-99999999999"] {
        assert_eq!(convert_number::<i64>(text), Err(Kind::NotAnInteger), "{text}");
    }
}

#[test]
fn float_conversion_rejects_overflow_and_underflow() {
    assert_eq!(
        [
            convert_number("-.5"),
            convert_number("5."),
            convert_number("0e-999"),
            convert_number("1e39")
        ],
        [Ok(-0.5), Ok(5.0), Ok(0.0), Ok(1e39_f64)]
    );
    assert_eq!(
        [convert_number::<f32>("1e39"), convert_number("1e-50"), convert_number("inf")],
        [Err(Kind::OutOfRange), Err(Kind::OutOfRange), Err(Kind::Expected)]
    );
}

#[test]
fn missing_argument_error_uses_call_span() {
    let program = callex::parse(" (at 1)").unwrap();
    assert_eq!(
        format_locations(&program.child("at").unwrap().number::<u8>(1).unwrap_err()),
        ["1:2 expected"]
    );
}

#[test]
fn extended_string_decodes_escapes_and_borrows_plain_text() {
    let program = Syntax::Extended.parse(r#""plain" "\\\"\n\r\t" "C:\dir\\new""#).unwrap();
    let texts: Vec<_> = program.body().filter_map(Expr::text).collect();
    assert_eq!(texts, ["plain", "\\\"\n\r\t", r"C:\dir\new"]);
    assert!(matches!(texts[0], Cow::Borrowed(_)));
    assert!(
        matches!(program.body().nth(1), Some(Expr::String(string)) if string.raw() == r#""\\\"\n\r\t""#)
    );
}

#[test]
fn classic_string_keeps_backslashes() {
    assert_eq!(callex::parse(r#""a\n\""#).unwrap().body().next().unwrap().text().unwrap(), r"a\n\");
}

#[test]
fn text_returns_none_for_calls() {
    let program = Syntax::Extended.parse("F.Cu \"F.Cu\" 598E1232 (f)").unwrap();
    assert_eq!(
        program.body().map(Expr::text).collect::<Vec<_>>(),
        [Some("F.Cu".into()), Some("F.Cu".into()), Some("598E1232".into()), None]
    );
}

#[test]
fn children_filters_direct_params_by_name() {
    let program = Syntax::Extended.parse("(part pad (pad 1) (group (pad 2)) (pad 3))").unwrap();
    let part = program.child("part").unwrap();
    assert_eq!(
        part.children("pad").map(|pad| pad.to_string()).collect::<Vec<_>>(),
        ["(pad 1)", "(pad 3)"]
    );
    assert_eq!(
        (part.child("via"), part.param(4), part.param(3).unwrap().to_string()),
        (None, None, "(pad 3)".into())
    );
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn position_matches_linear_scan(source in generate_any_source(), copies in 1..4usize) {
        let source = source.repeat(copies);
        let (program, _) = Syntax::Extended.recover(&source);
        let mut expected = Position { line: 1, column: 1 };
        for (offset, character) in source.char_indices().chain([(source.len(), ' ')]) {
            assert_eq!(program.position(offset..offset), expected);
            match character {
                '\u{FEFF}' if offset == 0 => {}
                '\n' | '\r' if !source[offset..].starts_with("\r\n") => expected = Position { line: expected.line + 1, column: 1 },
                _ => expected.column += 1,
            }
        }
    }
}
