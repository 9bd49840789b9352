//! The tree's shape, spans, equality and walk.

use callex::{Event, Expr, Syntax, TokenKind};
use pretty_assertions::{assert_eq, assert_ne};
use proptest::proptest;

use crate::strategies::{create_seeded_config, generate_any_source, generate_classic};
use crate::support::iter_expressions;

#[test]
fn debug_formats_nested_calls() {
    let expected = r#"Program [
    Call("add") [
        Number(2),
        Call("subtract") [
            Number(4),
            Number(2),
        ],
    ],
]"#;
    assert_eq!(format!("{:#?}", callex::parse("(add 2 (subtract 4 2))").unwrap()), expected);
}

#[test]
fn spans_are_bytes_of_the_source() {
    let program = callex::parse("\u{FEFF}( say \"é\"\n(f)) 007").unwrap();
    assert_eq!(
        iter_expressions(&program).map(Expr::span).collect::<Vec<_>>(),
        [3..18, 9..13, 14..17, 19..22]
    );
    assert_eq!(program.child("say").unwrap().name_span(), 5..8);
}

#[test]
fn parse_accepts_empty_source() {
    for source in ["", " \n", "\u{FEFF}"] {
        assert_eq!(callex::parse(source).unwrap().body().count(), 0);
    }
}

#[test]
fn equality_ignores_only_layout() {
    let parse = |source| Syntax::Extended.parse(source).unwrap();
    assert_eq!(parse("(f 1 \"a\tb\")"), parse("( f ; one\n 1 \"a\\tb\" )"));
    for other in ["(f (g) 1)", "(f (h 1))", "(f (g 01))", "(f (g \"1\"))", "(f (g 1)) 1"] {
        assert_ne!(parse("(f (g 1))"), parse(other));
    }
}

#[test]
fn parse_ignores_line_breaks_bom_and_tabs() {
    let clean = "(list\n  (add 1 \"a b\")\n  (neg 2))\n";
    let saved = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        format!("\u{FEFF}{clean}"),
        clean.replace("  ", "\t"),
        clean.trim_end().into(),
    ];
    for syntax in [Syntax::Classic, Syntax::Extended] {
        for source in &saved {
            assert_eq!(syntax.parse(source).unwrap(), syntax.parse(clean).unwrap());
        }
    }
}

#[test]
fn walk_enters_and_leaves_each_expression_and_can_skip() {
    let program = callex::parse("(f 1 (skip 2) (g)) 3").unwrap();
    let (mut walk, mut events) = (program.walk(), Vec::new());
    while let Some(event) = walk.next() {
        match event {
            Event::Enter(Expr::Call(call)) if call.name() == "skip" => walk.skip_subtree(),
            Event::Enter(expr) => events.push(format!("+{expr}")),
            Event::Leave(expr) => {
                events.push(format!("-{expr}"));
                walk.skip_subtree();
            }
            _ => unreachable!(),
        }
    }
    let whole = "(f 1 (skip 2) (g))";
    assert_eq!(
        events,
        [
            &format!("+{whole}"),
            "+1",
            "-1",
            "-(skip 2)",
            "+(g)",
            "-(g)",
            &format!("-{whole}"),
            "+3",
            "-3"
        ]
    );
}

#[test]
fn into_owned_returns_static_send_program() {
    let program = callex::parse(&String::from("(f \"a\")")).unwrap().into_owned();
    assert_eq!(std::thread::spawn(move || program.to_string()).join().unwrap(), "(f \"a\")");
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn classic_program_has_same_tree_in_extended_syntax(source in generate_classic()) {
        assert_eq!(callex::parse(&source).unwrap(), Syntax::Extended.parse(&source).unwrap());
    }

    #[test]
    fn node_spans_match_token_spans(source in generate_any_source()) {
        for syntax in [Syntax::Classic, Syntax::Extended] {
            let (Ok(program), tokens) = (syntax.parse(&source), syntax.tokenize(&source)) else { continue };
            let from_tree = program.walk().flat_map(|event| match event {
                Event::Enter(Expr::Call(call)) => vec![call.span().start..call.span().start + 1, call.name_span()],
                Event::Leave(Expr::Call(call)) => std::iter::once(call.span().end - 1..call.span().end).collect(),
                Event::Enter(leaf) => vec![leaf.span()],
                _ => vec![],
            });
            let tokens = tokens.unwrap();
            assert_eq!(from_tree.collect::<Vec<_>>(), tokens.iter().map(|token| token.span()).collect::<Vec<_>>());
            let calls = iter_expressions(&program).filter_map(Expr::as_call).count();
            assert_eq!(calls, tokens.iter().filter(|token| token.kind() == TokenKind::OpenParen).count());
        }
    }
}
