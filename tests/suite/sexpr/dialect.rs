//! The lexical rules of each real format.

use callex::Syntax::{self, Extended, KiCad, Scheme, SmtLib, Wat};
use callex::{Expr, FromNumber, Kind};
use miette::Diagnostic;
use pretty_assertions::assert_eq;

use crate::support::format_locations;

#[test]
fn parse_reads_comments_atoms_and_lists_as_each_format_does() {
    let cases = [
        (
            KiCad,
            "# (a)\n(b #c 10k;1% 0.1\")",
            r##"[Call("b") [Identifier("#c"), Identifier("10k;1%"), Identifier("0.1\"")]]"##,
        ),
        (
            KiCad,
            r#"(g ("1" "\x41\101\q") ())"#,
            r#"[Call("g") [List [String("1"), String("AA\\q")], List []]]"#,
        ),
        (
            Scheme,
            "#!/bin/sh\n(a #| #|(b)|# |# #;(c) #\\( |d e|)",
            r##"[Call("a") [Identifier("#\\("), Identifier("|d e|")]]"##,
        ),
        (
            Scheme,
            "`(,@a #u8(1))",
            r##"[Prefixed("`") List [Prefixed(",@") Identifier("a"), Prefixed("#u8") Call("1") []]]"##,
        ),
        (Scheme, "\"a\\\n  b\\x41;\"1/2", r#"[String("abA"), Number(1/2)]"#),
        (
            SmtLib,
            "(|a;| \"b\"\"\\\" #xF -1)",
            r#"[Call("|a;|") [String("b\"\\"), Number(#xF), Identifier("-1")]]"#,
        ),
        (
            Wat,
            "(func (;(;0;);) ;; a\n $\"b c\" \"\\a0\" nan:0x1)",
            r#"[Call("func") [Identifier("$\"b c\""), Bytes("\xa0"), Number(nan:0x1)]]"#,
        ),
        (Syntax::Classic, "\"a\r\nb\"", r#"[String("a\nb")]"#),
    ];
    for (syntax, source, expected) in cases {
        assert_eq!(format!("{:?}", syntax.parse(source).unwrap().body()), expected);
    }
}

#[test]
fn parse_reports_malformed_tokens_in_the_terms_of_each_format() {
    let cases = [
        (Scheme, "(a #| b)", "1:4 unterminated_comment", true),
        (Scheme, "(a |b)", "1:4 unterminated_symbol", true),
        (Scheme, r#"(a "\q")"#, "1:5 invalid_escape", false),
        (Scheme, "(a ')", "1:4 missing_expression", false),
        (Scheme, "a #;", "1:3 missing_expression", true),
        (Scheme, "(let ([a 1]) a)", "1:7 unexpected_character", false),
        (SmtLib, "(a \"b)", "1:4 unterminated_string", true),
        (Wat, "(a (; b)", "1:4 unterminated_comment", true),
        (Wat, "(a \"\t\")", "1:5 invalid_escape", false),
        (KiCad, "(a \"b\n)", "1:4 unterminated_string", false),
        (KiCad, "(a \"b\"c)", "1:7 missing_space", false),
    ];
    for (syntax, source, expected, is_incomplete) in cases {
        let error = syntax.parse(source).unwrap_err();
        assert_eq!(
            (format_locations(&error).join(", ").as_str(), error.is_incomplete()),
            (expected, is_incomplete),
            "{source}"
        );
    }
}

#[test]
fn extended_syntax_names_the_syntax_for_ambiguous_text() {
    for (source, syntax_name) in [
        ("  # (a)", "KiCad"),
        ("(a 10k;1%\n)", "KiCad"),
        ("(a #| (b) |#)", "Scheme"),
        ("(a '(b))", "Scheme"),
        ("(a (;0;) b\n)", "WAT"),
    ] {
        let error = Extended.parse(source).unwrap_err();
        assert_eq!(
            error.problems().iter().map(|problem| problem.kind()).collect::<Vec<_>>(),
            [Kind::AmbiguousSyntax],
            "{source}"
        );
        assert!(error.help().unwrap().to_string().contains(syntax_name), "{source}");
    }
}

fn convert_number<T: FromNumber>(syntax: Syntax, source: &str) -> Option<T> {
    let program = syntax.parse(source).unwrap();
    let Some(Expr::Number(number)) = program.body().next() else {
        panic!("{source} is not a number")
    };
    number.to().ok()
}

#[test]
fn number_conversion_reads_the_spellings_of_each_format() {
    let integers = [
        (Scheme, "#xFF", Some(255)),
        (Scheme, "#e#b-11", Some(-3)),
        (Scheme, "6/3", Some(2)),
        (Scheme, "1/2", None),
        (Scheme, "1+2i", None),
        (SmtLib, "#b101", Some(5)),
        (Wat, "-1_000", Some(-1000)),
        (Wat, "0x1.8p1", Some(3)),
        (Wat, "inf", None),
    ];
    for (syntax, source, expected) in integers {
        assert_eq!(convert_number::<i32>(syntax, source), expected, "{source}");
    }
    let floats = [
        (Scheme, "1/3", Some(1.0 / 3.0)),
        (Scheme, "1/0", None),
        (Scheme, "-inf.0", Some(f64::NEG_INFINITY)),
        (Wat, "0x1p-1074", Some(5e-324)),
        (Wat, "0x1p1024", None),
    ];
    for (syntax, source, expected) in floats {
        assert_eq!(convert_number::<f64>(syntax, source), expected, "{source}");
    }
}

#[test]
fn text_decodes_quoted_symbols() {
    for (syntax, source, expected) in
        [(Scheme, r"|a\x41; b|", "aA b"), (SmtLib, "|a\r\nb|", "a\nb"), (Wat, r#"$"a\41""#, "$aA")]
    {
        assert_eq!(syntax.parse(source).unwrap().body().next().unwrap().text().unwrap(), expected);
    }
}

#[test]
fn from_path_selects_by_extension_or_suffix() {
    let paths =
        ["a/B.KICAD_PCB", "fp-lib-table", "a.net", "a.sld", "a.pddl", "a.smt2", "a.wast", "scm"];
    assert_eq!(
        paths.map(Syntax::from_path),
        [
            Some(KiCad),
            Some(KiCad),
            Some(KiCad),
            Some(Scheme),
            Some(Scheme),
            Some(SmtLib),
            Some(Wat),
            None
        ]
    );
}
