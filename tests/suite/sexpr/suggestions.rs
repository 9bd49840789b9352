//! Which suggestions are safe, and the help that a user's dialect gets.

use callex::dialect::{Dialect, Forms, RuleError, Text};
use callex::{Applicability, Error, Syntax, TokenKind};
use nom::branch::alt;
use nom::bytes::complete::take_till;
use nom::character::complete::{alphanumeric1, char};
use nom::{IResult, Parser};
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::create_seeded_config;
use crate::support::assert_suggestions_remove_problems;

/// Strings between `OPEN` and `CLOSE`, and names with digits.
struct Quoted<const OPEN: char, const CLOSE: char>;

impl<const OPEN: char, const CLOSE: char> Dialect for Quoted<OPEN, CLOSE> {
    const FORMS: Forms = Forms::CallsAndIdentifiers;

    fn lex_literal<I: Text, E: RuleError<I>>(input: I) -> IResult<I, TokenKind, E> {
        let string = (char(OPEN), take_till(|character| character == CLOSE), char(CLOSE));
        alt((string.map(|_| TokenKind::String), alphanumeric1.map(|_| TokenKind::Name)))
            .parse(input)
    }
}

#[test]
fn suggestion_is_safe_only_without_a_plausible_rival() {
    use Applicability::{Safe, Unsafe};
    let cases = [
        ("add（1 2）", "(add 1 2)", Safe),
        ("(add 1, 2)", "(add 1 2)", Safe),
        ("(add 1 2", "(add 1 2)", Safe),
        ("(list\n  (add 1 2\n  (neg 3))", "(list\n  (add 1 2)\n  (neg 3))", Safe),
        ("(f ‘it’s’)", "(f \"it’s\")", Safe),
        ("(rgb 255,128,100)", "(rgb 255 128 100)", Unsafe),
        ("(f 1\u{200B}2)", "(f 1 2)", Unsafe),
        ("(add (neg 1 2)", "(add (neg 1 2))", Unsafe),
        ("(2 + 3)", "(add 2 3)", Unsafe),
    ];
    for (source, expected, applicability) in cases {
        let error = callex::parse(source).unwrap_err();
        assert_eq!(error.apply_all_suggestions(source), expected);
        assert_eq!(
            error.apply_suggestions(source),
            if applicability == Safe { expected } else { source }
        );
    }
}

#[test]
fn extra_open_paren_is_removed_from_its_own_line() {
    let source = "(server\n  (\n  (port 80))";
    let fixed = Syntax::Extended.parse(source).unwrap_err().apply_all_suggestions(source);
    assert_eq!(fixed, "(server\n  \n  (port 80))");
}

#[test]
fn closing_quote_is_suggested_only_if_it_makes_a_valid_string() {
    for (syntax, source) in
        [(Syntax::Wat, "(a \"b\u{1F}c)"), (Syntax::Extended, "\"a\\"), (Syntax::Scheme, "(a b\")")]
    {
        assert_eq!(syntax.parse(source).unwrap_err().apply_all_suggestions(source), source);
    }
}

#[test]
fn each_suggestion_is_applied_once_beyond_the_stored_problems() {
    let source = "(f 1, 2)\n".repeat(12_000);
    let errors = [(); 2].map(|()| callex::parse(&source).unwrap_err());
    assert_eq!(Error::all(errors).unwrap_err().apply_suggestions(&source), source.replace(',', ""));
}

#[test]
fn help_uses_the_delimiters_and_names_of_the_dialect() {
    let get_help = |error: Error| {
        let help = error.problems().iter().filter_map(miette::Diagnostic::help);
        help.map(|help| help.to_string()).collect::<String>()
    };
    let help = get_help(Quoted::<'\'', '\''>::parse("(a1 b_c)").unwrap_err());
    assert_eq!(help, "remove it, or write `'b_c'` for a string");
    let help = get_help(Quoted::<'«', '»'>::parse("(a \"b\")").unwrap_err());
    assert!(help.contains("`«…»`"), "{help}");
    assert!(Quoted::<'«', '»'>::parse("«»«»«").is_err_and(|error| !error.problems().is_empty()));
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn suggestion_removes_its_problem(source in "([(（]?[aé1]{0,2}[ ,\n]?[\"«»‘’\u{200B}]?[)）]?){1,5}") {
        for syntax in [Syntax::Classic, Syntax::Extended, Syntax::Scheme, Syntax::KiCad] {
            assert_suggestions_remove_problems(&source, |text| syntax.parse(text).err());
        }
        assert_suggestions_remove_problems(&source, |text| Quoted::<'«', '»'>::parse(text).err());
    }
}
