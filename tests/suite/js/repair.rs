//! Suggestions, and recovery after a syntax error.

use callex::js;
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{create_seeded_config, generate_javascript};
use crate::support::{assert_suggestions_remove_problems, format_locations, render_report};

#[track_caller]
fn assert_corrections(problem_count: usize, cases: &[(&str, &str)]) {
    for &(source, expected) in cases {
        let error = js::parse(source).unwrap_err();
        assert_eq!(
            (error.problems().len(), error.apply_all_suggestions(source).as_str()),
            (problem_count, expected),
            "{error:?}"
        );
    }
}

#[test]
fn common_mistake_gives_one_problem_whose_suggestion_corrects_it() {
    let cases = [
        ("fucntion f(a) {\n  return a;\n}", "function f(a) {\n  return a;\n}"),
        ("Let a = 1;", "let a = 1;"),
        ("function f() { retrun 1 }", "function f() { return 1 }"),
        ("whlie (a) { b() }", "while (a) { b() }"),
        ("if (a) {} elif (b) {}", "if (a) {} else if (b) {}"),
        ("if (a and b) c();", "if (a && b) c();"),
        ("if (not a) c();", "if (! a) c();"),
        ("if (a =< b) c();", "if (a <= b) c();"),
        ("if a > b { c() }", "if (a > b) { c() }"),
        ("if (a) {}; else {}", "if (a) {} else {}"),
        ("f（“a，b”，1）；", "f(\"a，b\",1);"),
        ("f(a));", "f(a);"),
        ("f(a b);", "f(a, b);"),
        ("a = {\n  x: 1\n  y: 2\n};", "a = {\n  x: 1,\n  y: 2\n};"),
        ("a = { x = 1 };", "a = { x : 1 };"),
        ("# note\na();", "// note\na();"),
        ("const a = [1, 2\nconst b = 3;", "const a = [1, 2]\nconst b = 3;"),
        ("f(\n  h(c,\n  d\n);", "f(\n  h(c),\n  d\n);"),
        (
            "function f() {\r\n  if (a) {\r\n    b();\r\n  return 1;\r\n}\r\n",
            "function f() {\r\n  if (a) {\r\n    b();\r\n  }\r\n  return 1;\r\n}\r\n",
        ),
        (
            "class A {\n\tf() {\n\t\tg();\n\th() {}\n}\nexport { A };",
            "class A {\n\tf() {\n\t\tg();\n\t}\n\th() {}\n}\nexport { A };",
        ),
        (
            "(function () {\nfunction f() {\n  a();\nb();\n})();",
            "(function () {\nfunction f() {\n  a();\n}\nb();\n})();",
        ),
        ("function f() { await g() }", "async function f() { await g() }"),
        ("const a;", "let a;"),
        ("for (let i = 0, i < 3, i++) {}", "for (let i = 0; i < 3; i++) {}"),
        ("for (i = 0; i < f(1, 2), i++) {}", "for (i = 0; i < f(1, 2); i++) {}"),
        ("foreach (let a of b) {}", "for (let a of b) {}"),
        ("import a form 'b'", "import a from 'b'"),
        ("if (a) {} else (b) {}", "if (a) {} else if (b) {}"),
        ("switch (a) { case 1; b() }", "switch (a) { case 1: b() }"),
        ("switch (a) { case 1 b() }", "switch (a) { case 1: b() }"),
        ("class A { function f() {} }", "class A { f() {} }"),
        ("public class A {}", "class A {}"),
        ("function f { }", "function f() { }"),
        ("f = () => { a: 1, b: [2] }", "f = () => ({ a: 1, b: [2] })"),
        ("a = { x 1 }", "a = { x: 1 }"),
        ("a = [1, 2)", "a = [1, 2]"),
        ("let a = 1 let b", "let a = 1; let b"),
        ("alert 'a'", "alert ('a')"),
        ("f('a: ' b)", "f('a: ' + b)"),
        ("f(\"a (b));\r\ng()", "f(\"a (b)\");\r\ng()"),
        ("f(\"é');", "f(\"é\");"),
        ("a = b ? 'c : 'd';", "a = b ? 'c' : 'd';"),
        ("a = ['b, 'c', 'd'];", "a = ['b', 'c', 'd'];"),
        ("f(a, two words');", "f(a, 'two words');"),
        ("a = { b true }", "a = { b: true }"),
        ("a = {\n  b: 'c'split(\n    d\n  ),\n};", "a = {\n  b: 'c'.split(\n    d\n  ),\n};"),
        ("a = {\n  b: 1, 2],\n};", "a = {\n  b: [1, 2],\n};"),
        ("for i = 0; i < 1; i++) {}", "for (i = 0; i < 1; i++) {}"),
        (
            "function f() {\r\n  if (a &&\r\n      b)\r\n    c();\r\n    d();\r\n  }\r\n  return;\r\n}",
            "function f() {\r\n  if (a &&\r\n      b) {\r\n    c();\r\n    d();\r\n  }\r\n  return;\r\n}",
        ),
        ("a = b ? c[d : NaN;", "a = b ? c[d] : NaN;"),
        ("a[0 = b;", "a[0] = b;"),
        ("a = b[1.c;", "a = b[1].c;"),
        ("f(`a ${b.c`);\ng(`d ${e}`);", "f(`a ${b.c}`);\ng(`d ${e}`);"),
        ("a = 'it's'", "a = 'it\\'s'"),
        ("f(\"a \"b\" c\")", "f(\"a \\\"b\\\" c\")"),
    ];
    assert_corrections(1, &cases);
}

#[test]
fn repeated_mistake_gives_a_suggestion_for_each_occurrence() {
    let cases = [
        ("a = [1 2 3]", "a = [1, 2, 3]"),
        ("a = { x = 1, y = 2 }", "a = { x : 1, y : 2 }"),
        ("a = {\n  x: 1;\n  y: 2;\n};", "a = {\n  x: 1,\n  y: 2,\n};"),
        ("f('Hello ' name '!')", "f('Hello ' + name + '!')"),
    ];
    assert_corrections(2, &cases);
}

#[test]
fn mistake_without_certain_correction_is_named_and_not_edited() {
    let cases = [
        ("if (a); { b() } else { c() }", "`else` without a matching `if`"),
        ("let user-name = 1", "`user-name` is not one identifier"),
        ("function (a) {}", "expected the name of the declaration, found `(`"),
        ("do {} until (a)", "expected `while`, found `until`"),
    ];
    for (source, expected) in cases {
        let error = js::parse(source).unwrap_err();
        let messages: Vec<_> = error.problems().iter().map(|problem| problem.message()).collect();
        assert_eq!(messages, [expected]);
        assert_eq!(error.apply_all_suggestions(source), source);
    }
}

#[test]
fn safe_suggestion_gives_the_intended_program_or_nothing() {
    let cases = [
        ("f(1, () => {\n  a();\n};", Some("f(1, () => {\n  a();\n});")),
        ("f(‘it’s’)", Some("f('it’s')")),
        ("if (user is not null) a();", Some("if (user !== null) a();")),
        ("let total = ;\ncount = 0;", None),
        ("count := 0;", None),
        ("function f(a = await b) {}", None),
    ];
    for (source, expected) in cases {
        let fixed = js::parse(source).unwrap_err().apply_suggestions(source);
        assert!(fixed == source || Some(fixed.as_str()) == expected, "{source:?} gave {fixed:?}");
    }
    assert_ne!(js::parse(cases[0].0).unwrap_err().apply_suggestions(cases[0].0), cases[0].0);
}

#[test]
fn diagnosis_names_only_what_is_at_the_error() {
    let get_message = |source| js::parse(source).unwrap_err().problems()[0].message().to_owned();
    for source in [
        "import type { A } from 'a'",
        "class A { private x }",
        "class A { readonly x }",
        "abstract class A {}",
        "a = x!;",
    ] {
        assert!(get_message(source).starts_with("TypeScript"), "{source}");
    }
    assert!(get_message("<<<<<<< HEAD\na\n=======\nb\n>>>>>>> main\n").contains("merge conflict"));
    assert!(!get_message("import a as b from 'a'").contains("TypeScript"));
    assert!(!get_message("for (const a : b) {}").contains("TypeScript"));
    assert!(!get_message("<script>\na();\n</script>").contains("JSX"));
    assert_eq!(get_message("let a-b = 1;\nf(;"), get_message("let a-b = 1;"));
}

#[test]
fn parse_continues_at_next_statement() {
    let cases = [
        ("a = ;\nb = 'c\nlet d, d;", "1:5 expected, 2:5 unterminated_string, 3:8 redeclaration"),
        (
            "function f() {\n  a = * `${b}`;\n  c = *\n}\nreturn",
            "2:7 expected, 3:7 expected, 5:1 misplaced_jump",
        ),
        ("if (a and b or c) d();", "1:7 expected, 1:13 expected"),
        ("say('a\nb')", "1:5 unterminated_string"),
        ("f(a > {\n  typeof b;\n  c();\n});", "2:10 expected"),
        ("function f() {\n  a = {\n    b: * 1],\n  };\n  return;\n}", "3:8 expected"),
    ];
    for (source, expected) in cases {
        assert_eq!(format_locations(&js::parse(source).unwrap_err()).join(", "), expected);
    }
}

#[test]
fn parse_names_extension_and_stops() {
    let cases = [
        ("a = <b>c</b>;\n<d/>", "JSX"),
        ("function f(a: T): U {}", "TypeScript"),
        ("interface A {\n b: c }", "TypeScript"),
        ("enum A { b }", "TypeScript"),
        ("@a\nclass B {}", "decorators"),
    ];
    for (source, name) in cases {
        let error = js::parse(source).unwrap_err();
        assert!(
            matches!(error.problems(), [problem] if problem.kind() == callex::Kind::Unsupported && problem.message().starts_with(name)),
            "{error:?}"
        );
    }
}

#[test]
fn is_incomplete_is_true_only_at_end_of_source() {
    assert_eq!(
        ["f(a", "function f() {\n", "a +", "`a", "f(a;", "let a, a; f("].map(|source| js::parse(
            source
        )
        .unwrap_err()
        .is_incomplete()),
        [true, true, true, true, false, false]
    );
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn suggestion_removes_its_problem(source in generate_javascript()) {
        assert_suggestions_remove_problems(&source, |text| js::parse(text).err());
    }

    #[test]
    fn problems_are_ordered_within_source_and_rendered(source in generate_javascript()) {
        let Err(error) = js::parse(&source) else { js::tokenize(&source).unwrap(); return Ok(()) };
        assert!(error.problems().is_sorted_by_key(|problem| problem.span().start));
        assert!(error.problems().iter().all(|problem| source.get(problem.span()).is_some()));
        assert!(render_report(&error).contains(&format!(":{}:{}]", error.problems()[0].line(), error.problems()[0].column())));
    }
}
