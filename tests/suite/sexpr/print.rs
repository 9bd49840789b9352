//! Trees as source text.

use callex::Syntax;
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{create_seeded_config, generate_valid_source};

#[test]
fn display_prints_single_line() {
    let program = Syntax::Extended.parse("( f ; note\n \"a\r\n\\\"\" \"C:\\dir\" )\n-1").unwrap();
    assert_eq!(program.to_string(), r#"(f "a\n\"" "C:\dir") -1"#);
}

#[test]
fn display_never_starts_a_line_with_an_atom_that_would_change_meaning() {
    for (syntax, source) in
        [(Syntax::Scheme, "#!|a|"), (Syntax::KiCad, "a #b"), (Syntax::KiCad, " \u{FEFF}a")]
    {
        let program = syntax.parse(source).unwrap();
        assert_eq!(syntax.parse(&format!("{program:#}")).unwrap(), program);
    }
}

#[test]
fn display_keeps_line_break_in_classic_string() {
    assert_eq!(callex::parse("(f  \"a\nb\")").unwrap().to_string(), "(f \"a\nb\")");
}

#[test]
fn alternate_display_breaks_only_overlong_lists() {
    let expected = "\
(footprint R_0603 locked
  (at 1 2)
  (pad 1 smd roundrect
    (layers F.Cu F.Paste F.Mask)
    (uuid 0f3c1a52-7d11-4e0b-9a55-1b2c3d4e5f60))
  (data 1000000000 1000000001 1000000002 1000000003 1000000004 1000000005
    1000000006 1000000007)
  hide)
(short 1 (call 2))";
    assert_eq!(
        format!("{:#}", Syntax::Extended.parse(&expected.replace('\n', " ")).unwrap()),
        expected
    );
}

#[test]
fn alternate_display_counts_trailing_parens() {
    let lines = |length| {
        format!("{:#}", callex::parse(&format!("(f (g {}))", "1".repeat(length))).unwrap())
            .lines()
            .count()
    };
    assert_eq!([72, 73, 74].map(lines), [1, 2, 3]);
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn display_round_trips((syntax, source) in generate_valid_source()) {
        let program = syntax.parse(&source).unwrap();
        let (flat, indented) = (program.to_string(), format!("{program:#}"));
        assert_eq!(syntax.parse(&flat).unwrap(), program);
        assert_eq!(syntax.parse(&indented).unwrap(), program);
        assert!(indented.lines().all(|line| line.chars().count() <= 80 || line.contains('#')), "{indented}");
    }
}
