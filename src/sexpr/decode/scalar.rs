//! The spellings of numbers and booleans.

use std::borrow::Cow;

use crate::sexpr::Expr;
use crate::sexpr::token::raw::RawKind;

/// Each pair is `false` and `true`.
pub(in crate::sexpr) const BOOLEANS: [[&str; 2]; 4] =
    [["no", "yes"], ["false", "true"], ["#f", "#t"], ["#false", "#true"]];

pub(super) fn parse_bool(expr: Expr<'_>) -> Option<bool> {
    let text = expr.text()?;
    let is_match = |spelling: &str| {
        text == spelling || (text.starts_with('#') && text.eq_ignore_ascii_case(spelling))
    };
    let mut pairs = BOOLEANS.iter().chain([&expr.program().rules.booleans]);
    pairs
        .find_map(|pair| pair.iter().position(|spelling| is_match(spelling)))
        .map(|index| index == 1)
}

/// Returns whether a person would read `expr` as the value of a flag before it.
pub(super) fn is_flag_value(expr: Expr<'_>, has_positions: bool) -> bool {
    let is_any = |words: &[&str]| {
        words.iter().any(|word| word.eq_ignore_ascii_case(expr.raw().trim_matches('"')))
    };
    parse_bool(expr).is_some()
        || is_any(&["no", "false", "off"])
        || (!has_positions && is_any(&["0"]))
}

/// Returns the number that `expr` negates, as in SMT-LIB's `(- 7)`.
#[inline]
pub(in crate::sexpr) fn find_negated_number(expr: Expr<'_>) -> Option<Expr<'_>> {
    let name = expr.program().rules.negation?;
    let mut params = expr.as_call().filter(|call| call.name() == name)?.params();
    params.next().filter(|first| matches!(first, Expr::Number(_)) && params.next().is_none())
}

/// Returns the number that `expr` denotes, in decimal notation.
pub(super) fn read_number(expr: Expr<'_>) -> Option<Cow<'_, str>> {
    let rules = expr.program().rules;
    match (expr, find_negated_number(expr)) {
        (_, Some(magnitude)) => Some(format!("-{}", read_number(magnitude)?).into()),
        (Expr::Number(number), _) => (rules.decode_number)(number.text()),
        // The first element of a list is stored as a name.
        (Expr::Identifier(_), _) if rules.classify_token(expr.raw()) == Some(RawKind::Number) => {
            (rules.decode_number)(expr.raw())
        }
        _ => None,
    }
}
