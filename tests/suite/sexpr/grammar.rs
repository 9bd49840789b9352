//! `grammar::call` in a grammar outside the crate.

use callex::grammar::{Depth, Fault, call};
use callex::nom::branch::alt;
use callex::nom::combinator::all_consuming;
use callex::nom::{IResult, Parser};
use callex::{Error, Span, token};
use pretty_assertions::assert_eq;

use crate::support::{build_nested_calls, run_on_small_stack};

/// Rewrites calls in the usual notation.
fn parse_expression(input: Span<'_>, depth: Depth) -> IResult<Span<'_>, String, Fault> {
    let call = call(depth, token::extended::trivia, token::callee, parse_expression);
    let call =
        call.map(|call| format!("{}({})@{:?}", call.callee, call.arguments.join(", "), call.span));
    alt((alt((token::number, token::string)).map(|text: Span<'_>| text.to_string()), call))
        .parse(input)
}

fn parse_to_string(source: &str) -> String {
    match all_consuming(|input| parse_expression(input, Depth::TOP)).parse(Span::new(source)) {
        Ok((_, text)) => text,
        Err(failure) => format!("{:#}", Error::from_nom(source, failure)),
    }
}

#[test]
fn call_returns_custom_nodes() {
    assert_eq!(parse_to_string("( add 2 ; two\n(neg 4) )"), "add(2, neg(4)@14..21)@0..23");
}

#[test]
fn from_nom_reports_failure_position() {
    let cases = [
        ("(f (g 1", "1:4: callex::unclosed_call: unclosed call to `g`"),
        ("( ; c\n add 1", "1:1: callex::unclosed_call: unclosed call to `add`"),
        ("(f (12))", "1:5: callex::missing_name: call without a name"),
        ("(log10 1)", "1:2: callex::name_with_digits: name `log10` has digits"),
        ("(f word)", "1:4: callex::expected: expected an argument or `)`, found `word`"),
        ("(f \"a", "1:4: callex::unterminated_string: unterminated string"),
        ("(f))", "1:4: callex::unmatched_paren: unmatched `)`"),
        ("", "1:1: callex::expected: unexpected end of input"),
    ];
    for (source, problem) in cases {
        assert_eq!(parse_to_string(source), problem);
    }
}

#[test]
fn rules_run_on_located_span_with_state() {
    type Input<'a> = callex::nom_locate::LocatedSpan<&'a str, &'a std::cell::Cell<usize>>;

    fn count_calls(input: Input<'_>, depth: Depth) -> IResult<Input<'_>, (), Fault> {
        let call = call(depth, token::extended::trivia, token::callee, count_calls);
        let call = call.map(|call| call.callee.extra.update(|count| count + 1));
        alt((token::number.map(drop), token::string.map(drop), call)).parse(input)
    }

    let count = 0.into();
    let (rest, ()) =
        count_calls(Input::new_extra("(f 1 ; c\n (g \"a\"))", &count), Depth::TOP).unwrap();
    assert_eq!((count.get(), rest.location_line()), (2, 2));
}

#[test]
fn call_enforces_max_depth() {
    run_on_small_stack(|| {
        assert_eq!(
            parse_to_string(&build_nested_calls(100_000)),
            "1:769: callex::too_deep: nesting depth exceeds the maximum of 256"
        )
    });
}

#[test]
fn from_nom_accepts_nom_error() {
    let result: IResult<_, _> =
        (token::name, token::trivia, token::number).parse(Span::new("a\n é"));
    assert_eq!(
        Error::from_nom("a\n é", result.unwrap_err()).to_string(),
        "unexpected `é` at line 2, column 2"
    );
}
