//! Counts allocations, which needs an allocator and so a binary of its own.

#[path = "support/counting_allocator.rs"]
mod counting_allocator;

use callex::Syntax;
use counting_allocator::measure_allocations;
use pretty_assertions::assert_eq;

/// Large enough that the fixed cost of the stored problems is within the bounds.
const SOURCE_BYTES: usize = 1 << 20;

#[test]
fn parse_allocates_once() {
    let source = "(add 2 (subtract 4 2))\n".repeat(10_000);
    for syntax in [
        Syntax::Classic,
        Syntax::Extended,
        Syntax::KiCad,
        Syntax::Scheme,
        Syntax::SmtLib,
        Syntax::Wat,
    ] {
        assert_eq!(measure_allocations(|| syntax.parse(&source).unwrap()).count, 1);
    }
}

/// A clone allocates only the nodes: here two calls, their names and three numbers.
#[test]
fn node_has_sixteen_bytes() {
    let program = callex::parse("(add 2 (subtract 4 2))").unwrap();
    assert_eq!(measure_allocations(|| program.clone()).peak_bytes, 7 * 16);
}

#[track_caller]
fn assert_peak_ratio(unit: &str, suffix: &str, max_ratio: f64, action: impl Fn(&str)) {
    let source = unit.repeat(SOURCE_BYTES / unit.len()) + suffix;
    let ratio = measure_allocations(|| action(&source)).peak_bytes as f64 / source.len() as f64;
    assert!(ratio <= max_ratio, "{unit:?}: {ratio:.1}");
}

#[test]
fn sexpr_memory_is_within_25_times_the_source() {
    let prefixes = "'".repeat(200) + "a ";
    let cases = [
        (Syntax::Classic, "@)"),
        (Syntax::Classic, "("),
        (Syntax::Classic, "(\n"),
        (Syntax::Classic, "(a1"),
        (Syntax::Classic, "1\"\""),
        (Syntax::Extended, "\"\n)"),
        (Syntax::KiCad, "(a)"),
        (Syntax::KiCad, "(a)\n"),
        (Syntax::Scheme, "'a "),
        (Syntax::Scheme, &prefixes),
    ];
    for (syntax, unit) in cases {
        assert_peak_ratio(unit, ")", 25.0, |source| drop(syntax.recover(source)));
    }
}

#[test]
#[cfg(feature = "js")]
fn js_memory_is_within_40_times_the_source() {
    for unit in
        [";", "a+", "a;", "a,", "{}", "``", "a={b,b,b,b,b,b,b,b};", "@)", "(", "1=1;", "(]", "'\r"]
    {
        assert_peak_ratio(unit, "", 40.0, |source| {
            drop(callex::js::parse(source).map_err(|error| error.problems().len()))
        });
        assert_peak_ratio(unit, "", 40.0, |source| drop(callex::js::tokenize(source)));
    }
}
