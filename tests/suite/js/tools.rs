//! Scopes, the editor and Node's files.

use callex::js::{self, Editor, Program, SourceType};
use pretty_assertions::assert_eq;

/// Returns `source` with each reference followed by the offset of its declaration, or by `?`.
fn annotate_references(source: &str) -> String {
    let (program, mut output) = (js::parse(source).unwrap(), source.to_owned());
    let scopes = program.resolve_scopes();
    for reference in scopes.iter_references().collect::<Vec<_>>().into_iter().rev() {
        let declaration =
            reference.binding().and_then(|binding| binding.iter_declarations().next());
        let mark = declaration.map_or("?".into(), |name| format!("@{}", name.span().start));
        output.insert_str(reference.node().span().end, &mark);
    }
    output
}

#[test]
fn reference_resolves_as_the_specification_says() {
    let cases = [
        "a@9; { var a }",
        "f@14; { function f() {} }",
        "'use strict'; f?; { function f() {} }",
        "f?; { async function f() {} }",
        "let f; { function f() {} f@18 } f@4",
        "f?; { let f; { function f() {} } }",
        "f@19; if (1) function f() {}",
        "function g(f) { { function f() {} } f@11 }",
        "let a; (b = a@4) => { var a; a@24 }",
        "(function f() { f@10 }); f?",
        "(class A extends A@7 {}); A?",
        "try {} catch (e) { var e; e@14 } e@23",
        "var arguments; () => arguments@4; (function () { arguments? })",
        "for (let a of a@9) ;",
    ];
    for expected in cases {
        let source: String = expected
            .split('@')
            .enumerate()
            .map(
                |(index, part)| {
                    if index == 0 { part } else { part.trim_start_matches(char::is_numeric) }
                },
            )
            .collect();
        assert_eq!(annotate_references(&source.replace('?', "")), expected);
    }
}

#[test]
fn references_stay_in_source_order_in_a_deep_tree() {
    let source = format!(
        "let a; {}{}; f; {{ function f() {{}} }}",
        "(a => { 'use strict'; a; ".repeat(100),
        "}) + a".repeat(100)
    );
    let program = js::parse(&source).unwrap();
    let scopes = program.resolve_scopes();
    assert!(scopes.iter_references().is_sorted_by_key(|reference| reference.node().span().start));
    assert!(scopes.iter_references().all(|reference| reference.binding().is_some()));
    let chain = js::parse(&format!("let a; a{}", " + a.b()".repeat(50_000))).unwrap().into_owned();
    assert_eq!(
        chain.resolve_scopes().find_binding_at(4).unwrap().iter_references().count(),
        50_001
    );
}

fn edit_source(
    source: &str,
    change: impl for<'p> FnOnce(&'p Program<'p>, &mut Editor<'p>),
) -> Result<String, String> {
    let program = js::parse(source).unwrap();
    let mut editor = program.start_edit();
    change(&program, &mut editor);
    editor.finish().map_err(|error| error.problems()[0].message())
}

fn rename_first(source: &str, name: &str) -> Result<String, String> {
    let program = js::parse(source).unwrap();
    let (scopes, mut editor) = (program.resolve_scopes(), program.start_edit());
    editor.rename_binding(
        scopes.iter_bindings().find(|binding| binding.name() == "x").unwrap(),
        name,
    );
    editor.finish().map_err(|error| error.problems()[0].message())
}

#[test]
fn rename_expands_shorthand() {
    let cases = [
        ("let { x = 1 } = { x }; x.x", "let { x: y = 1 } = { x: y }; y.x"),
        ("import { x } from 'a'; export { x }", "import { x as y } from 'a'; export { y as x }"),
        ("export default function x() { x }", "export default function y() { y }"),
    ];
    for (source, expected) in cases {
        assert_eq!(rename_first(source, "y").as_deref(), Ok(expected));
    }
    let source = format!("let x;{}", "x;".repeat(12_000));
    assert_eq!(rename_first(&source, "y"), Ok(source.replace('x', "y")));
}

#[test]
fn rename_refuses_to_change_the_meaning() {
    let cases = [
        ("let x; y", "another variable"),
        ("let x; (y) => x", "another variable"),
        ("var x, y", "another variable"),
        ("try {} catch (x) { var x = 1 }", "another variable"),
        ("let x; eval('')", "direct `eval`"),
        ("let x; with (a) x", "direct `eval`"),
        ("export let x", "exports its name"),
    ];
    for (source, reason) in cases {
        assert!(rename_first(source, "y").unwrap_err().contains(reason), "{source}");
    }
    assert!(rename_first("let x", "a b").unwrap_err().contains("not an identifier"));
    assert!(rename_first("let x", "if").unwrap_err().contains("invalid"));
}

#[test]
fn replaced_operand_keeps_the_tree_around_it() {
    let cases = [
        ("X * 2", "a + b", "(a + b) * 2"),
        ("X + 2", "a + b", "a + b + 2"),
        ("2 - X", "a - b", "2 - (a - b)"),
        ("X ** 2", "-a", "(-a) ** 2"),
        ("X ?? c", "a || b", "(a || b) ?? c"),
        ("-X", "-a", "- -a"),
        ("new X()", "f()", "new (f())()"),
        ("X.a", "1", "(1).a"),
        ("f(X)", "a, b", "f((a, b))"),
        ("(X) * 2", "a + b", "(a + b) * 2"),
        ("() => X", "{}", "() => ({})"),
        ("a\nX.b", "c || d", "a\n;(c || d).b"),
        ("for (a = X;;);", "b in c", "for (a = (b in c);;);"),
        ("f({ X })", "1", "f({ X: 1 })"),
    ];
    for (source, text, expected) in cases {
        let output = edit_source(source, |program, editor| {
            editor.replace_node(program.find_node_at(source.find('X').unwrap()).unwrap(), text)
        });
        assert_eq!(output.as_deref(), Ok(expected));
    }
}

/// The model puts the new text in parens, which the tree does not record.
#[test]
#[cfg(feature = "serde")]
fn every_replacement_gives_the_tree_of_its_parenthesized_form() {
    #[rustfmt::skip]
    let contexts = [
        "X", "X + a", "a - X", "a * X", "X ** a", "a ** X", "a ?? X", "X && a", "-X", "typeof X",
        "a < X", "a / X", "X in a", "X.a", "X?.a", "X[a]", "a[X]", "X()", "a(X)", "a(...X)", "X`a`",
        "`${X}`", "new X", "new X.a()", "X ? a : b", "a ? X : b", "a = X", "X, a", "[X]", "({ a: X })",
        "async () => X", "async () => X.a",
        "class A extends X {}", "for (a of X);", "for (var a = X;;);",
        "for (X;;);", "export default X", "if (X) a", "a\nX", "a\nX + b", "await X", "let a = X",
    ];
    #[rustfmt::skip]
    let texts = [
        "c", "1", "'c'", "/c/", "`c`", "[c]", "{}", "{ c }.d", "function () {}", "class {}", "c, d",
        "c = d", "c => d", "async () => {}", "c ? d : e", "c || d", "c ?? d", "c in d", "c + d",
        "c ** d", "-c", "!c", "--c", "c++", "await c", "c?.d", "c()", "c().d", "new c", "new c()",
        "new (c())", "(c, d)", "(c) + (d)", "(c).d", "import(c)", "c // d",
    ];
    let format_tree =
        |source: &str| serde_json::to_string(&SourceType::Module.parse(source).unwrap()).unwrap();
    for (context, text) in contexts.iter().flat_map(|context| texts.map(|text| (context, text))) {
        let program = SourceType::Module.parse(context).unwrap();
        let mut editor = program.start_edit();
        editor.replace_node(program.find_node_at(context.find('X').unwrap()).unwrap(), text);
        let output =
            editor.finish().unwrap_or_else(|error| panic!("{context} with {text}: {error}"));
        let expected = context.replace('\n', ";").replace('X', &format!("({text}\n)"));
        assert_eq!(format_tree(&output), format_tree(&expected), "{context} with {text}: {output}");
    }
}

#[test]
fn changed_statement_keeps_its_neighbors_apart() {
    let cases = [
        ("a;\r\n  X;\r\nb", "", "a;\r\nb"),
        ("a\nX;\n(b)", "", "a\n;\n(b)"),
        ("if (a) X; else b", "", "if (a) {} else b"),
        ("X; 'use strict'", "", "; 'use strict'"),
        ("if (a) X", "b()", "if (a) {b();\nX}"),
        ("a\nX", "[b] = c", "a\n;[b] = c;\nX"),
    ];
    for (source, inserted, expected) in cases {
        let output = edit_source(source, |program, editor| {
            let statement =
                program.find_node_at(source.find('X').unwrap()).unwrap().find_parent().unwrap();
            if inserted.is_empty() {
                editor.remove_statement(statement)
            } else {
                editor.insert_before(statement, inserted)
            }
        });
        assert_eq!(output.as_deref(), Ok(expected));
    }
}

#[test]
fn commonjs_allows_a_top_level_return() {
    let types = ["a.cjs", "a.MJS", "a.js"].map(SourceType::from_path);
    assert_eq!(types, [Some(SourceType::CommonJs), Some(SourceType::Module), None]);
    assert!(
        SourceType::CommonJs.parse("new.target; return").is_ok() && js::parse("return").is_err()
    );
    assert_eq!(js::parse_node_file("return; a = ;").unwrap_err().problems().len(), 1);
}

#[test]
fn owned_program_navigates_and_refuses_a_foreign_id() {
    let program = js::parse(&format!("[{}]", "a,,".repeat(1_000))).unwrap().into_owned();
    let node = program.find_node_at(2_998).unwrap();
    assert_eq!(
        (node.name(), node.span(), node.iter_ancestors().count()),
        (Some("a"), 2_998..2_999, 2)
    );
    assert_eq!(js::parse("").unwrap().find_node(node.get_id()), None);
}
