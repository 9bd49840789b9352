//! The editor and `Value`.

use callex::{Call, Editor, Expr, Kind, Syntax, Value};
use pretty_assertions::assert_eq;
use proptest::prelude::*;
use proptest::sample::Index;

use crate::strategies::{SYNTAXES, create_seeded_config, generate_valid_source};
use crate::support::iter_expressions;

type Change = for<'p> fn(&mut Editor<'p>, Call<'p>);

fn apply_change(syntax: Syntax, source: &str, change: Change) -> Result<String, Kind> {
    let program = syntax.parse(source).unwrap();
    let mut editor = program.start_edit();
    change(&mut editor, program.child("a").unwrap());
    editor.finish().map_err(|error| error.problems()[0].kind())
}

#[test]
fn editor_copies_layout_of_neighbors() {
    let (append, prepend): (Change, Change) = (
        |editor, a| editor.append_param(a, 9),
        |editor, a| editor.insert_before(a.param(0).unwrap(), 9),
    );
    let (remove, remove_all): (Change, Change) = (
        |editor, a| editor.remove_expr(a.child("b").unwrap()),
        |editor, a| a.params().for_each(|param| editor.remove_expr(param)),
    );
    let cases = [
        ("(a)", append, "(a 9)"),
        ("(a 1.50 )", append, "(a 1.50 9 )"),
        ("\u{FEFF}(a\r\n\t(b) ; note\r\n)", append, "\u{FEFF}(a\r\n\t(b) ; note\r\n\t9\r\n)"),
        ("(a\n  (b))", append, "(a\n  (b)\n  9)"),
        ("(a\n  (b) (c))", prepend, "(a\n  9 (b) (c))"),
        ("(a\n  (b))", prepend, "(a\n  9\n  (b))"),
        ("(a(b)c)", remove, "(a c)"),
        ("(a 1 (b) 2)", remove, "(a 1 2)"),
        ("(a\r\n  (b)\r\n  1)", remove, "(a\r\n  1)"),
        ("(a 1\n  (b))", remove, "(a 1)"),
        ("(a 1 ; note\n  (b))", remove, "(a 1 ; note\n  )"),
        ("(a\n  1 2\n  3\n)", remove_all, "(a\n)"),
    ];
    for (source, change, expected) in cases {
        assert_eq!(apply_change(Syntax::Extended, source, change).as_deref(), Ok(expected));
    }
}

#[test]
fn finish_rejects_edits_that_cannot_be_written() {
    let cases: [(Syntax, &str, Change); 8] = [
        (Syntax::KiCad, "(a)", |editor, a| editor.append_param(a, f64::NAN)),
        (Syntax::KiCad, "(a)", |editor, a| editor.append_param(a, Value::new_atom("b c"))),
        (Syntax::KiCad, "(a) #c", |editor, a| editor.remove_expr(a)),
        (Syntax::Classic, "(a)", |editor, a| editor.append_param(a, "\"")),
        (Syntax::Classic, "(a)", |editor, a| editor.append_param(a, Value::new_atom("b"))),
        (Syntax::Scheme, "(a 'b c)", |editor, a| {
            editor.remove_expr(a.param(0).unwrap().iter_children().next().unwrap())
        }),
        (Syntax::KiCad, "(a 1)", |editor, a| {
            editor.remove_expr(a);
            editor.append_param(a, 2)
        }),
        (Syntax::KiCad, "(a)", |editor, _| {
            editor
                .remove_expr(Box::leak(Box::new(callex::parse("(a)").unwrap())).child("a").unwrap())
        }),
    ];
    let causes = [
        "`NaN` as a number",
        "`b c` as an atom",
        "would start a comment",
        "as a string",
        "bare name",
        "a prefix applies",
        "overlapping edits",
        "another program",
    ];
    for ((syntax, source, change), cause) in cases.into_iter().zip(causes) {
        let program = syntax.parse(source).unwrap();
        let mut editor = program.start_edit();
        change(&mut editor, program.child("a").unwrap());
        let error = editor.finish().unwrap_err();
        assert!(
            error.problems()[0].kind() == Kind::InvalidEdit && error.to_string().contains(cause),
            "{error}"
        );
    }
}

#[test]
fn finish_applies_many_edits_on_one_line() {
    let source = format!("(a{})", " 1".repeat(100_000));
    let change: Change = |editor, a| {
        a.params().for_each(|param| {
            editor.replace_expr(param, 2);
            editor.append_param(a, 3)
        })
    };
    assert!(
        apply_change(Syntax::KiCad, &source, change)
            == Ok(format!("(a{}{})", " 2".repeat(100_000), " 3".repeat(100_000)))
    );
}

/// Returns `expr` as a value, with `target` replaced by `replacements`.
fn rebuild_value(expr: Expr<'_>, target: Expr<'_>, replacements: &[Value]) -> Vec<Value> {
    let children =
        || expr.iter_children().flat_map(|child| rebuild_value(child, target, replacements));
    match expr {
        _ if expr.span() == target.span() => replacements.to_vec(),
        Expr::Call(call) => vec![Value::new_call(call.name(), children())],
        Expr::List(_) => vec![Value::new_list(children())],
        _ => vec![expr.into()],
    }
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn edited_source_parses_to_edited_tree_and_keeps_other_bytes((syntax, source) in generate_valid_source(), index: Index, action in 0..4) {
        let program = syntax.parse(&source).unwrap();
        let is_editable = |expr: &Expr<'_>| std::iter::successors(expr.find_parent(), |parent| parent.find_parent()).all(|parent| parent.as_call().is_some());
        let targets: Vec<_> = iter_expressions(&program).filter(is_editable).collect();
        prop_assume!(!targets.is_empty());
        let (target, value, mut editor) = (*index.get(&targets), Value::new_call("new", [7]), program.start_edit());
        let replacements = match action {
            0 => { editor.replace_expr(target, value.clone()); vec![value] }
            1 => { editor.insert_before(target, value.clone()); vec![value, target.into()] }
            2 => { editor.insert_after(target, value.clone()); vec![target.into(), value] }
            _ => { editor.remove_expr(target); vec![] }
        };
        let output = editor.finish().unwrap();
        let expected: Vec<_> = program.body().flat_map(|expr| rebuild_value(expr, target, &replacements)).collect();
        assert_eq!(syntax.parse(&output).unwrap().body().map(Value::from).collect::<Vec<_>>(), expected);
        let after = &source[target.span().end..];
        let after = if action == 2 { after.split_once(['\n', '\r']).map_or("", |(_, rest)| rest) } else { after.trim_start() };
        assert!(output.starts_with(source[..target.span().start].trim_end()) && output.ends_with(after), "{output:?}");
    }

    #[test]
    fn append_then_remove_restores_bytes((syntax, source) in generate_valid_source(), index: Index) {
        let program = syntax.parse(&source).unwrap();
        let calls: Vec<_> = iter_expressions(&program).filter_map(Expr::as_call).collect();
        prop_assume!(!calls.is_empty());
        let mut editor = program.start_edit();
        editor.append_param(*index.get(&calls), Value::new_call("appended", [7]));
        let appended = editor.finish().unwrap();
        let program = syntax.parse(&appended).unwrap();
        let mut editor = program.start_edit();
        editor.remove_expr(iter_expressions(&program).filter_map(Expr::as_call).find(|call| call.name() == "appended").unwrap());
        assert_eq!(editor.finish().unwrap(), source);
    }

    #[test]
    fn arbitrary_text_is_written_as_one_string(text in "[\"\\\\();#|\n\r\t\0\u{1B}a é]{0,8}|.{0,8}") {
        for syntax in SYNTAXES {
            match syntax.format_value(&Value::new_call("a", [&text])) {
                Ok(output) => assert_eq!(syntax.parse(&output).unwrap().child("a").unwrap().params().map(Value::from).collect::<Vec<_>>(), [Value::from(&text)]),
                Err(_) if syntax == Syntax::SmtLib => assert!(text.contains(|character| character > '\u{2FFFF}')),
                Err(_) => assert!(syntax == Syntax::Classic && (text.contains('"') || text.contains("\r\n"))),
            }
        }
    }
}
