//! Nesting, chains and large scopes, on a small stack.

use callex::Kind;
use callex::js::{self, MAX_NESTING};
use pretty_assertions::assert_eq;

use crate::support::run_on_small_stack;

#[test]
fn nesting_parses_up_to_limit_and_then_gives_one_problem() {
    let forms = [
        ("(", "a", ")"),
        ("[", "a", "]=b"),
        ("{", "", "}"),
        ("a={b:", "c", "}"),
        ("(a=", "b", ")=>c"),
        ("!", "a", ""),
        ("new ", "a", ""),
        ("a**", "b", ""),
        ("`${", "a", "}`"),
        ("function f(){", "", "}"),
        ("(class extends ", "a", "{})"),
    ];
    run_on_small_stack(|| {
        for (open, inner, close) in forms {
            let build_source =
                |depth| [open.repeat(depth), inner.into(), close.repeat(depth)].concat();
            assert_eq!(
                js::parse(&build_source(MAX_NESTING / 4)).err().map(|error| error.to_string()),
                None,
                "{open}"
            );
            let error = js::parse(&build_source(20_000)).unwrap_err();
            assert_eq!(
                error.problems().iter().map(|problem| problem.kind()).collect::<Vec<_>>(),
                [Kind::TooDeep],
                "{open}"
            );
        }
        assert_eq!(
            js::parse(&format!("/{}/", "(".repeat(20_000))).unwrap_err().problems()[0].kind(),
            Kind::TooDeep
        );
    });
}

#[test]
fn long_chains_parse_walk_and_serialize() {
    run_on_small_stack(|| {
        for (first, link, nodes_per_link) in
            [("a", "+a", 2), ("a", ".then()", 3), ("if(a);", "else if(a);", 3)]
        {
            let source = first.to_owned() + &link.repeat(100_000);
            let program = js::parse(&source).unwrap();
            assert_eq!(program.walk().count() / 2 / 100_000, nodes_per_link);
            #[cfg(feature = "serde")]
            callex::WriteJson::write_json(&program, &mut std::io::sink(), Default::default())
                .unwrap();
        }
    });
}

#[test]
fn large_scope_finds_its_one_redeclaration() {
    let source: String = (0..100_000).chain([7]).map(|index| format!("let a{index};\n")).collect();
    assert_eq!(
        format!("{:#}", js::parse(&source).unwrap_err()),
        "100001:5: callex::redeclaration: `a7` is already declared"
    );
}

#[test]
fn unterminated_strings_are_counted_with_any_line_break() {
    let count_problems = |line_break: &str| {
        js::tokenize(&format!("'{line_break}").repeat(30_000))
            .map(drop)
            .map_err(|error| error.problems().len() + error.get_omitted_count())
    };
    assert_eq!(["\n", "\r", "\r\n"].map(count_problems), [Err(15_000); 3]);
}

#[test]
fn radix_bigint_parses_up_to_its_limit() {
    let is_valid =
        |length: usize| callex::js::parse(&format!("0x{}n", "f".repeat(length - 3))).is_ok();
    assert_eq!([16_384, 16_386].map(is_valid), [true, false]);
}
