//! Partial trees, and what holds for any text at all.

use callex::{Expr, Kind, Syntax};
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{
    SYNTAXES, create_seeded_config, generate_any_source, generate_valid_source,
};
use crate::support::iter_expressions;

#[test]
fn partial_tree_contains_only_source_tokens() {
    let cases = [
        ("(f 1 @ 2)", "(f 1 2)"),
        ("(f 1.5 x)", "(f x)"),
        ("(log10 100)", "(log10 100)"),
        ("(1 2)", "( 1 2)"),
        ("（1 2）", "( 1 2)"),
        ("(f (g 1", "(f (g 1))"),
        ("(f 1)) (g)", "(f 1) (g)"),
        ("(f\n  (g 1\n  (h 2))", "(f (g 1) (h 2))"),
        ("(f\n  (g 1))\n  (h 2))", "(f (g 1) (h 2))"),
        ("(f 1 \"a)\n(g \"b\")", "(f 1) (g \"b\")"),
    ];
    for (source, tree) in cases {
        assert_eq!(Syntax::Classic.recover(source).0.to_string(), tree, "{source:?}");
    }
}

#[test]
fn unclosed_call_ends_at_last_token_or_end_of_source() {
    let (program, _) = Syntax::Extended.recover("(f 1 ; note\n(g ; note\n");
    assert_eq!(program.body().map(Expr::span).collect::<Vec<_>>(), [0..4, 12..22]);
}

#[test]
fn is_incomplete_is_false_after_syntax_error() {
    for source in ["(f x", "(f))", "(1", "(\"a", "(f @ \"a"] {
        assert!(!callex::parse(source).unwrap_err().is_incomplete(), "{source:?}");
    }
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn is_incomplete_is_true_for_failing_prefixes((syntax, source) in generate_valid_source()) {
        // Half of `;;` is an error by itself.
        let prefixes = source.char_indices().step_by(7).take(30).map(|(end, _)| &source[..end]).filter(|prefix| !prefix.ends_with(" ;"));
        for error in prefixes.filter_map(|prefix| syntax.parse(prefix).err()) {
            assert!(error.is_incomplete(), "{error:?}");
        }
    }

    #[test]
    fn recover_returns_ordered_spans_within_source(source in generate_any_source()) {
        for syntax in SYNTAXES {
            let (program, error) = syntax.recover(&source);
            assert!(program.iter_comments().all(|comment| source.get(comment.span()) == Some(comment.text())));
            for error in error.into_iter().chain(syntax.tokenize(&source).err()) {
                assert!(error.problems().is_sorted_by_key(|problem| problem.span().start));
                for problem in error.problems() {
                    assert!(source.get(problem.span()).is_some() && problem.kind() != Kind::Expected, "{problem:?}");
                }
            }
            for expr in iter_expressions(&program) {
                assert!(source.get(expr.span()).is_some());
                let Expr::Call(call) = expr else { continue };
                let parts = [call.name_span()].into_iter().chain(call.params().map(Expr::span)).flat_map(|span| [span.start, span.end]);
                assert!([call.span().start].into_iter().chain(parts).chain([call.span().end]).is_sorted(), "{call:?}");
            }
        }
    }
}
