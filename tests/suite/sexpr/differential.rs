//! callex against the hand-written parsers of the `compare` example.

#[path = "../../../examples/compare/convert.rs"]
mod convert;
#[path = "../../../examples/compare/flat.rs"]
mod flat;
#[path = "../../../examples/compare/reference.rs"]
mod reference;

use callex::Expr;
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{
    create_seeded_config, generate_any_source, generate_classic, mutate_source,
};
use crate::support::{build_nested_calls, iter_expressions};

fn assert_parsers_match(source: &str) {
    assert_eq!(
        callex::tokenize(source).ok().map(|tokens| convert::convert_tokens(&tokens)),
        reference::tokenize(source).ok()
    );

    let program = callex::parse(source).ok();
    assert_eq!(
        program.as_ref().map(|program| convert::convert_tree(program.body())),
        reference::parse(source).ok()
    );

    let spans = |expr: Expr<'_>| {
        [expr.span()].into_iter().chain(expr.as_call().map(|call| call.name_span()))
    };
    let flat_spans = flat::parse(source).map(|nodes| {
        nodes.iter().map(|node| node.start as usize..node.end as usize).collect::<Vec<_>>()
    });
    assert_eq!(
        program.map(|program| iter_expressions(&program).flat_map(spans).collect()),
        flat_spans
    );
}

#[test]
fn reference_parsers_match_on_depth_limit() {
    assert_parsers_match(&build_nested_calls(256));
    assert_parsers_match(&build_nested_calls(257));
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn reference_parsers_match_on_valid_input(source in generate_classic()) {
        assert_parsers_match(&source);
    }

    #[test]
    fn reference_parsers_match_on_mutated_input(source in mutate_source(generate_classic(), "[()\"a7@\u{85}]?")) {
        assert_parsers_match(&source);
    }

    #[test]
    fn reference_parsers_match_on_arbitrary_input(source in generate_any_source()) {
        assert_parsers_match(&source);
    }
}
