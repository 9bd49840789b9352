//! At and past the limits.

use callex::{MAX_DEPTH, MAX_SOURCE, Syntax};
use pretty_assertions::assert_eq;

use crate::support::{build_nested_calls, format_locations, iter_expressions, run_on_small_stack};

#[test]
fn operations_at_max_depth_fit_small_stack() {
    run_on_small_stack(|| {
        for &syntax in Syntax::ALL {
            let source = build_nested_calls(MAX_DEPTH);
            assert!(syntax.parse(&build_nested_calls(MAX_DEPTH + 1)).is_err());
            let program = syntax.parse(&source).unwrap();
            assert_eq!(iter_expressions(&program).count(), 256);
            assert_eq!(syntax.parse(&format!("{program:#}")).unwrap(), program);
            let (outermost, mut editor) = (program.body().next().unwrap(), program.start_edit());
            editor.replace_expr(outermost, outermost);
            assert_eq!(editor.finish().unwrap(), source);
            assert_eq!(syntax.format_value(&outermost.into()).unwrap().trim_end(), source);
            assert_eq!(format!("{program:?}").matches("Call").count(), 256);
            #[cfg(feature = "serde")]
            assert_eq!(serde_json::to_string(&program).unwrap().matches("Call").count(), 256);
        }
    });
}

#[test]
fn parse_reports_depth_limit_once_per_top_level_call() {
    run_on_small_stack(|| {
        for syntax in [Syntax::Classic, Syntax::Extended] {
            let problems = |source: String| format_locations(&syntax.parse(&source).unwrap_err());
            assert_eq!(problems(build_nested_calls(257)), ["1:769 too_deep"]);
            assert_eq!(
                problems(format!("(f {0} {0})\n{0}", build_nested_calls(50_000))),
                ["1:769 too_deep", "2:769 too_deep"]
            );
            assert_eq!(problems("(f ".repeat(1_000)), ["1:766 unclosed_call", "1:769 too_deep"]);
        }
    });
}

#[test]
fn prefixes_and_datum_comments_count_as_levels() {
    run_on_small_stack(|| {
        for prefix in ["'", "#;"] {
            let parse = |depth| {
                Syntax::Scheme
                    .parse(&(prefix.repeat(depth) + &" a".repeat(depth)))
                    .map(drop)
                    .map_err(|error| error.problems()[0].kind())
            };
            assert_eq!([parse(MAX_DEPTH), parse(50_000)], [Ok(()), Err(callex::Kind::TooDeep)]);
        }
    });
}

#[test]
fn tokenize_ignores_depth_limit() {
    assert_eq!(
        format_locations(&callex::tokenize(&("(".repeat(300) + "@")).unwrap_err()),
        ["1:301 unexpected_character"]
    );
}

#[test]
fn parse_rejects_oversized_source() {
    let source = String::from_utf8(vec![0; MAX_SOURCE + 1]).unwrap();
    assert_eq!(format_locations(&callex::parse(&source).unwrap_err()), ["1:1073741825 too_large"]);
}
