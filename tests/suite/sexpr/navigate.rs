//! Parents, offsets, comments and required children.

use callex::{Expr, Syntax};
use miette::Diagnostic;
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{create_seeded_config, generate_valid_source};
use crate::support::iter_expressions;

#[test]
fn find_expr_at_returns_innermost_expression() {
    let program = Syntax::Scheme.parse("(f 'a (g)) ").unwrap();
    let found = [0, 1, 3, 4, 5, 7, 9, 10, 11, 99].map(|offset| {
        program.find_expr_at(offset).map(|expr| expr.to_string()).unwrap_or_default()
    });
    assert_eq!(
        found,
        ["(f 'a (g))", "(f 'a (g))", "'a", "a", "(f 'a (g))", "(g)", "(f 'a (g))", "", "", ""]
    );
}

#[test]
fn iter_comments_skips_markers_in_strings_and_atoms() {
    let cases = [
        (Syntax::KiCad, "\u{FEFF}# a\r\n(b #c \"#\"\n  # d\n)", ["# a", "# d"]),
        (Syntax::Wat, "((;a;)b \";;\");; c", ["(;a;)", ";; c"]),
    ];
    for (syntax, source, expected) in cases {
        assert_eq!(
            syntax
                .parse(source)
                .unwrap()
                .iter_comments()
                .map(|comment| comment.text())
                .collect::<Vec<_>>(),
            expected
        );
    }
}

#[test]
fn require_child_labels_parent_and_near_name() {
    let program = Syntax::KiCad.parse("(pad (sise 1))").unwrap();
    let error = program.require_child("pad").unwrap().require_child("size").unwrap_err();
    assert_eq!(error.to_string(), "missing child `size` in `pad` at line 1, column 2");
    assert_eq!(error.labels().unwrap().map(|label| label.offset()).collect::<Vec<_>>(), [1, 6]);
}

#[test]
fn walk_debug_omits_the_tree() {
    let program = callex::parse("(f (g 1))").unwrap();
    let mut walk = program.walk();
    walk.nth(1);
    assert_eq!(format!("{walk:?}"), "Walk { depth: 1, .. }");
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn find_parent_inverts_iter_children((syntax, source) in generate_valid_source()) {
        let program = syntax.parse(&source).unwrap();
        assert!(program.body().all(|expr| expr.find_parent().is_none()));
        for expr in iter_expressions(&program) {
            assert!(expr.iter_children().all(|child| child.find_parent().map(Expr::span) == Some(expr.span())));
            assert_eq!(program.find_expr_at(expr.span().start).map(Expr::span), Some(expr.span()));
        }
    }
}
