//! `Editor::update_call`, and the edits that compose.

use callex::{Call, Editor, Flag, Syntax, Value};
use pretty_assertions::assert_eq;
use proptest::collection::vec;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};

use crate::strategies::create_seeded_config;

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
struct Part {
    #[serde(rename = "$0")]
    name: String,
    #[serde(default)]
    locked: bool,
    hide: Flag,
    at: Option<(f64, i8)>,
    tags: Vec<String>,
    part: Vec<Part>,
}

fn edit_first(
    syntax: Syntax,
    source: &str,
    change: impl for<'p> FnOnce(&mut Editor<'p>, Call<'p>),
) -> Result<String, String> {
    let program = syntax.parse(source).unwrap();
    let mut editor = program.start_edit();
    change(&mut editor, program.body().next().unwrap().as_call().unwrap());
    editor.finish().map_err(|error| error.problems()[0].message())
}

fn update_part(syntax: Syntax, source: &str, change: impl FnOnce(&mut Part)) -> String {
    edit_first(syntax, source, |editor, call| {
        let mut part = call.decode().unwrap();
        change(&mut part);
        editor.update_call(call, &part).unwrap();
    })
    .unwrap()
}

#[test]
fn update_changes_only_what_differs() {
    const SOURCE: &str = "(part R1 locked\n\t# note\n\t(at 1.50 2)\n\t(part a (model x))\n\t(part b (at 1 1) (model y))\n)";
    type Case = (fn(&mut Part), &'static str, &'static str);
    let cases: [Case; 8] = [
        (|_| {}, "", ""),
        (|part| part.at = Some((1.5, 3)), "1.50 2", "1.50 3"),
        (|part| part.name = "R2".into(), "R1", "R2"),
        (|part| part.name = "R 2".into(), "R1", "\"R 2\""),
        (|part| part.locked = false, " locked", ""),
        (|part| part.hide = Flag(true), "locked", "locked hide"),
        (
            |part| part.part.swap(0, 1),
            "a (model x))\n\t(part b (at 1 1) (model y)",
            "b (at 1 1) (model y))\n\t(part a (model x)",
        ),
        (
            |part| {
                part.part.remove(0);
                part.part[0].name = "c".into();
            },
            "a (model x))\n\t(part b",
            "c",
        ),
    ];
    for (change, old, new) in cases {
        assert_eq!(update_part(Syntax::KiCad, SOURCE, change), SOURCE.replacen(old, new, 1));
    }
}

#[test]
fn flag_with_a_true_default_is_not_removed() {
    #[derive(Deserialize, Serialize)]
    struct Server {
        #[serde(default = "get_true")]
        verify: bool,
    }
    fn get_true() -> bool {
        true
    }
    let output = edit_first(Syntax::Extended, "(server verify)", |editor, call| {
        editor.update_call(call, &Server { verify: false }).unwrap()
    });
    assert_eq!(output.unwrap(), "(server (verify no))");
}

#[test]
fn field_under_an_alias_is_updated_in_place() {
    #[derive(Deserialize, Serialize)]
    struct Board {
        #[serde(alias = "module")]
        footprint: Vec<(u8,)>,
        version: Option<u8>,
    }
    let board = Board { footprint: vec![(1,), (3,), (4,)], version: None };
    let output = edit_first(Syntax::KiCad, "(board (module 1) (module 2))", |editor, call| {
        editor.update_call(call, &board).unwrap()
    });
    assert_eq!(output.unwrap(), "(board (module 1) (module 3) (module 4))");
}

#[test]
fn edits_compose_and_get_the_separators_that_they_need() {
    type Case = (Syntax, &'static str, for<'p> fn(&mut Editor<'p>, Call<'p>), &'static str);
    let cases: [Case; 7] = [
        (
            Syntax::SmtLib,
            "(f a ; c\n b)",
            |editor, call| {
                editor.rename_call(call, "g");
                editor.wrap_expr(call, "not");
                editor.replace_expr(call.param(1).unwrap(), true);
            },
            "(not (g a ; c\n true))",
        ),
        (
            Syntax::Scheme,
            "(f ; c\n a\n b)",
            |editor, call| call.params().for_each(|param| editor.remove_expr(param)),
            "(f\n; c\n)",
        ),
        (
            Syntax::KiCad,
            "(f\n a #PWR01)",
            |editor, call| editor.remove_expr(call.param(0).unwrap()),
            "(f #PWR01)",
        ),
        (
            Syntax::KiCad,
            "(f b\n#h\n)",
            |editor, call| {
                editor.remove_expr(call.param(0).unwrap());
                editor.insert_after(call.param(0).unwrap(), 7);
            },
            "(f 7\n#h\n)",
        ),
        (Syntax::Scheme, "(a . b)", |editor, call| editor.append_param(call, 1), "(a 1 . b)"),
        (
            Syntax::Scheme,
            "(a b)",
            |editor, _| editor.replace_span(3..4, "'c ; d\n"),
            "(a 'c ; d\n)",
        ),
        (
            Syntax::KiCad,
            "(a\r\n\t(b)\r\n)",
            |editor, call| {
                editor.append_param(
                    call,
                    Value::from_source(Syntax::KiCad, "  (c\n  \t# d\n  \t1.50\n  )").unwrap(),
                )
            },
            "(a\r\n\t(b)\r\n\t(c\r\n\t\t# d\r\n\t\t1.50\r\n\t)\r\n)",
        ),
    ];
    for (syntax, source, change, expected) in cases {
        assert_eq!(edit_first(syntax, source, change).as_deref(), Ok(expected));
    }
    let error = edit_first(Syntax::Scheme, "(a . b)", |editor, call| {
        editor.remove_expr(call.param(1).unwrap())
    });
    assert!(error.unwrap_err().ends_with("must follow the `.` of a list"));
}

#[test]
fn long_value_is_indented_like_its_neighbors() {
    let child = || Value::new_call("name", ["x".repeat(40)]);
    let output = edit_first(Syntax::KiCad, "(a\n\t(b)\n)", |editor, call| {
        editor.append_param(call, Value::new_call("c", [child(), child()]))
    });
    let line = format!("\n\t\t(name \"{}\")", "x".repeat(40));
    assert_eq!(output.unwrap(), format!("(a\n\t(b)\n\t(c{line}{line})\n)"));
}

fn generate_part() -> impl Strategy<Value = Part> {
    let text = || "[ab1 #;é]{0,2}|no|hide";
    let at = proptest::option::of((-2..2i8, -2..2i8).prop_map(|(x, y)| (f64::from(x) / 2.0, y)));
    let leaf = (text(), any::<[bool; 2]>(), at, vec(text(), 0..3))
        .prop_map(|(name, [locked, hide], at, tags)| Part {
            name,
            locked,
            hide: Flag(hide),
            at,
            tags,
            part: Vec::new(),
        })
        .boxed();
    leaf.clone().prop_recursive(2, 8, 3, move |inner| {
        (leaf.clone(), vec(inner, 0..4)).prop_map(|(parent, part)| Part { part, ..parent })
    })
}

proptest! {
    #![proptest_config(create_seeded_config())]

    /// The model is the value itself.
    #[test]
    fn sequence_of_updates_decodes_to_each_value(
        syntax in proptest::sample::select(&Syntax::ALL[1..]),
        parts in vec(generate_part(), 3),
    ) {
        let mut source = syntax.format_value(&Value::encode("part", &parts[0]).unwrap()).unwrap();
        for expected in parts {
            source = update_part(syntax, &source, |part| *part = expected.clone());
            let actual: Part = syntax.parse(&source).unwrap().require_child("part").unwrap().decode().unwrap();
            assert_eq!(actual, expected, "{source}");
        }
    }
}
