//! Each mistake gets one problem, of the right kind, at the right position.

use callex::Syntax;
use miette::Diagnostic;
use pretty_assertions::assert_eq;

use crate::support::format_locations;

#[track_caller]
fn assert_errors(syntax: Syntax, cases: &[(&str, &str)]) {
    for (source, expected) in cases {
        assert_eq!(
            format_locations(&syntax.parse(source).unwrap_err()).join(", "),
            *expected,
            "{source:?}"
        );
    }
}

#[test]
fn parse_rejects_malformed_calls() {
    assert_errors(
        Syntax::Classic,
        &[
            ("(f \"abc", "1:4 unterminated_string"),
            ("(f) abs", "1:5 bare_name"),
            ("(log10 100)", "1:2 name_with_digits"),
            ("(2 3)", "1:2 missing_name"),
            ("(\"f\" 1)", "1:2 missing_name"),
            ("())", "1:2 missing_name, 1:3 unmatched_paren"),
            ("(add 1", "1:1 unclosed_call"),
        ],
    );
}

#[test]
fn recovery_suppresses_cascade_errors() {
    assert_errors(
        Syntax::Classic,
        &[
            ("(f $%^)", "1:4 unexpected_character"),
            ("(f -2.5)", "1:4 unexpected_character"),
            ("(f 3e4)", "1:5 bare_name"),
            ("(to_upper_case 1)", "1:4 unexpected_character"),
            ("(f 'two words')", "1:4 unexpected_character"),
            ("(f 1) ; a note (or two)", "1:7 unexpected_character"),
            ("(f 1;)", "1:5 unexpected_character"),
            ("(f 1）", "1:5 unexpected_character"),
            ("（ 1)", "1:1 unexpected_character"),
            ("max(1 2)", "1:1 bare_name"),
            ("((f 1)", "1:2 missing_name"),
            ("(", "1:1 unclosed_call"),
            ("(f (g (h 1", "1:7 unclosed_call"),
            ("(f 1))))", "1:6 unmatched_paren"),
            ("(f (g \"a))", "1:7 unterminated_string"),
            ("(\"a", "1:2 unterminated_string"),
        ],
    );
    assert_errors(
        Syntax::Extended,
        &[
            ("(f a\u{1B}b ;c d\n)", "1:5 unexpected_character"),
            ("(f \"a\"\"b\")", "1:7 missing_space"),
            ("(f\"a\")", "1:3 missing_space"),
            ("(f \"a\\\")", "1:4 unterminated_string"),
            ("(f 1 ; )", "1:1 unclosed_call"),
        ],
    );
}

#[test]
fn parse_reports_errors_in_source_order() {
    assert_errors(
        Syntax::Classic,
        &[(
            "(f x #\n(7)\n(g \"a)\n(h 1)",
            "1:1 unclosed_call, 1:4 bare_name, 1:6 unexpected_character, 2:2 missing_name, 3:4 unterminated_string",
        )],
    );
}

#[test]
fn position_counts_all_line_breaks_and_characters() {
    assert_errors(
        Syntax::Classic,
        &[
            ("1\n2\r\n3\r\"語\" @", "4:5 unexpected_character"),
            ("\u{FEFF}@", "1:1 unexpected_character"),
        ],
    );
}

#[test]
fn paren_repair_locates_missing_and_extra_parens() {
    assert_errors(
        Syntax::Classic,
        &[
            ("(a\n  (b 1\n  (c 2))\n(d)", "2:3 unclosed_call"),
            ("(a\r\n\t(b 1\r\n\t(c 2))", "2:2 unclosed_call"),
            ("\u{FEFF}(a 1\n(b 2)", "1:1 unclosed_call"),
            ("(a\n  (b\n    (c 1)\n)", "2:3 unclosed_call"),
            ("(a\n  (b 1))\n  (c 2)\n)", "2:8 unmatched_paren"),
            ("(a\n  (b 1\n  (c (d 2\n  (e))", "2:3 unclosed_call, 3:6 unclosed_call"),
        ],
    );
}

#[test]
fn paren_repair_ignores_indentation_outlier() {
    let source = "(a\n  (b\n  (odd 1))\n  (c\n    (d 1\n    (e 2))\n  (f 3))";
    assert_errors(Syntax::Classic, &[(source, "5:5 unclosed_call")]);
}

#[test]
fn paren_repair_locates_extra_paren_among_unindented_blocks() {
    let case = "    (set $x (add (get $x) (const 1)))\n    (br $cycle (get $x))\n    )\n";
    let source = format!(
        "(func\n  (block $exit\n  (loop $cycle\n{}{}    (br $cycle\n      (get $y)))\n  )\n  (set $z (get $x))\n)\n",
        "    (block $case\n".repeat(8),
        case.repeat(8)
    );
    for (offset, text) in source.match_indices("(const 1)") {
        let (before, after) = source.split_at(offset + text.len());
        let damaged = format!("{before}){after}");
        let error = Syntax::Wat.parse(&damaged).unwrap_err();
        assert_eq!(error.apply_all_suggestions(&damaged), source);
    }
}

#[test]
fn paren_repair_keeps_indented_calls_out_of_top_level() {
    let header = "(footprint \"C\"\n  (property \"a\" \"1\")\n  (property \"b\" \"2\"))\n";
    let line = "  (fp_line (start 0 0) (end 1 1)\n    (layer \"F.Fab\")\n  )\n";
    let source = format!("{header}  (attr smd)\n{})\n", line.repeat(12));
    assert_errors(Syntax::KiCad, &[(&source, "3:21 unmatched_paren")]);
}

#[test]
fn quote_repair_leaves_nearby_variable_outside_string() {
    let source = "(lambda (box port)\n  (display \"#<pair\" port)\n  (newline port))";
    let damaged = source.replace("pair\"", "pair");
    assert_eq!(Syntax::Scheme.parse(&damaged).unwrap_err().apply_all_suggestions(&damaged), source);
}

#[test]
fn missing_parens_do_not_trigger_depth_limit() {
    let error = callex::parse(&"(f 1\n".repeat(300)).unwrap_err();
    assert_eq!(
        format_locations(&error),
        (1..=300).map(|line| format!("{line}:1 unclosed_call")).collect::<Vec<_>>()
    );
}

#[test]
fn quote_repair_locates_missing_quote() {
    assert_errors(
        Syntax::Extended,
        &[
            ("(a \"x)\n(b \"y\")\n(c \"z\")", "1:4 unterminated_string"),
            ("(a \"x)\n(b \"y)\n(c \"z\")", "1:4 unterminated_string, 2:4 unterminated_string"),
            ("(a \"x)\n(b \" y \")\n(c \"z\")", "1:4 unterminated_string"),
            ("(p \"key \"value\" (at 1 2))", "1:4 unterminated_string"),
            ("(net \"N-(U1))\n(net \"M\")", "1:6 unterminated_string"),
            ("(a x\")\n(b \"y\")", "1:5 unterminated_string"),
            ("(a \"two\nlines\")\n(b \"z)", "3:4 unterminated_string"),
            ("(a \"two\nlines\"x)", "2:7 missing_space"),
        ],
    );
    assert_errors(
        Syntax::Classic,
        &[
            ("(a \"two\nlines", "1:4 unterminated_string"),
            ("(f\"\" @ @)", "1:6 unexpected_character, 1:8 unexpected_character"),
        ],
    );
}

#[test]
fn suggestion_corrects_single_problem() {
    let cases = [
        (Syntax::Classic, "add 2 3", "(add 2 3)"),
        (Syntax::Classic, "add(2 3)", "(add 2 3)"),
        (Syntax::Classic, "(2 + 3)", "(add 2 3)"),
        (Syntax::Classic, "(f 1, 2)", "(f 1 2)"),
        (Syntax::Classic, "（f “a b”）", "(f \"a b\")"),
        (Syntax::Classic, "(a ((b 1))", "(a (b 1))"),
        (Syntax::Classic, "(a b 1))", "(a (b 1))"),
        (
            Syntax::KiCad,
            "(m\n  (text a\n      (effects (font 1)\n    (tstamp 2)\n  )\n)",
            "(m\n  (text a\n      (effects (font 1))\n    (tstamp 2)\n  )\n)",
        ),
        (
            Syntax::KiCad,
            "(m\n  (p (at 1 2) (n 3))\n  (p (at 4 5) (n 6))\n  (p (at 7 8 (n 9))\n)",
            "(m\n  (p (at 1 2) (n 3))\n  (p (at 4 5) (n 6))\n  (p (at 7 8) (n 9))\n)",
        ),
        (
            Syntax::KiCad,
            "(m\n  (p \"1\" smd (n 3))\n  (p \"2\" smd (n 4))\n  (p \"3 smd (n 5))\n)",
            "(m\n  (p \"1\" smd (n 3))\n  (p \"2\" smd (n 4))\n  (p \"3\" smd (n 5))\n)",
        ),
        (Syntax::Wat, "(data\n  \"\\00 ;; zero\n)", "(data\n  \"\\00\" ;; zero\n)"),
    ];
    for (syntax, source, expected) in cases {
        let error = syntax.parse(source).unwrap_err();
        assert_eq!(
            (error.problems().len(), error.apply_all_suggestions(source).as_str()),
            (1 + usize::from(source.contains('“')), expected),
            "{error:?}"
        );
    }
}

#[test]
fn help_contains_replacement_text() {
    let cases = [
        ("(f 1.5)", "use the extended syntax to read `1.5`"),
        ("(f 2e8)", "use the extended syntax to read `2e8` as a number"),
        ("(a_b)", "use the extended syntax to read `a_b`, or write `\"a_b\"` for a string"),
        ("（f)", "replace `（` with `(`"),
        ("'a'", "replace `'a'` with `\"a\"`; a string starts and ends with `\"`"),
        ("f(1)", "replace `f(` with `(f`"),
        ("// sum", "remove it, or use a syntax that has it: the extended syntax has `;` comments"),
        (
            r#"(f "a \"b\" c")"#,
            r#"use the extended syntax to read `"a \"b\" c"`, or write `'` inside the string"#,
        ),
        ("(f (g", "perhaps add `))` on line 1"),
        ("(\0f\0)\0", "remove it; if the file is UTF-16, save it as UTF-8"),
    ];
    for (source, help) in cases {
        assert_eq!(callex::parse(source).unwrap_err().help().unwrap().to_string(), help);
    }
}
