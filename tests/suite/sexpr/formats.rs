//! The rules by which one format differs from the others.

use callex::Syntax::{self, Egglog, KiCad, Scheme, SmtLib, Wat};
use pretty_assertions::assert_eq;

#[test]
fn syntax_reads_its_own_spellings() {
    let cases = [
        (Egglog, "(rewrite (| a b) (| b a))", Some("(rewrite (| a b) (| b a))")),
        (KiCad, "# a\r(b)\r# c\r", Some("(b)")),
        (Scheme, "#U8(1) \"\\X41;\"", Some("#U8(1) \"\\X41;\"")),
        (Scheme, "|a\\qb|", None),
        (Wat, "(module (@a x ; y\"z\") (@b c))", Some("(module (@b c))")),
        (Wat, "(func $\"\")", None),
    ];
    for (syntax, source, expected) in cases {
        assert_eq!(
            syntax.parse(source).map(|program| program.to_string()).ok().as_deref(),
            expected
        );
    }
    assert_eq!(Egglog.parse("(| a b)").unwrap().child("|").unwrap().params().count(), 2);
    for syntax in [Scheme, SmtLib, Wat] {
        assert_eq!(
            syntax.parse("(a b\u{A0}c)").unwrap_err().apply_suggestions("(a b\u{A0}c)"),
            "(a b c)"
        );
    }
}

#[test]
fn syntax_is_selected_by_extension_or_name() {
    let paths = ["a.egg", "a.ss", "a.sexp", "a.kicad_pro", "a.kicad_prl"];
    assert_eq!(
        paths.map(Syntax::from_path),
        [Some(Egglog), Some(Scheme), Some(Scheme), None, None]
    );
    assert_eq!(
        ["kicad", "SMTLIB", "lisp"].map(|name| name.parse().ok()),
        [Some(KiCad), Some(SmtLib), None]
    );
}

#[test]
fn cursor_after_an_unclosed_call_is_inside_it() {
    let (program, _) = Syntax::Extended.recover("(server\n  (tls \n  (port 80))");
    let expr = program.find_expr_at("(server\n  (tls ".len()).unwrap();
    assert_eq!((expr.raw(), program.find_expr(expr.id())), ("(tls", Some(expr)));
}
