//! Each token rule by itself, and `tokenize`.

use callex::nom::{IResult, Input};
use callex::token::{self, extended};
use callex::{Span, Syntax, TokenKind};
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{create_seeded_config, generate_any_source};
use crate::support::format_locations;

type Rule = fn(Span<'_>) -> IResult<Span<'_>, Span<'_>>;

/// A rule with its lifetime left open, which a generic function's own type does not have.
macro_rules! rule {
    ($rule:path) => {
        (|input| $rule(input)) as Rule
    };
}

/// Checks the text that `rule` matches and the offset and line that it leaves, or that it fails.
#[track_caller]
fn assert_rule_matches(rule: Rule, matches: &[(&str, &str, usize, u32)], rejects: &[&str]) {
    let run = |source| {
        rule(Span::new(source))
            .ok()
            .map(|(rest, text)| (*text, rest.location_offset(), rest.location_line()))
    };
    for &(source, text, offset, line) in matches {
        assert_eq!(run(source), Some((text, offset, line)), "{source:?}");
    }
    for &source in rejects {
        assert_eq!(run(source), None, "{source:?}");
    }
}

#[test]
fn paren_matches_one_paren() {
    assert_rule_matches(
        rule!(token::paren),
        &[("((", "(", 1, 1), (")\n", ")", 1, 1)],
        &["", "[", "（"],
    );
}

#[test]
fn name_takes_ascii_letters() {
    assert_rule_matches(
        rule!(token::name),
        &[("addAll 2", "addAll", 6, 1), ("log10", "log", 3, 1), ("f", "f", 1, 1)],
        &["", "2", "_", "é", "\u{212A}"],
    );
}

#[test]
fn callee_rejects_adjacent_digit() {
    assert_rule_matches(
        rule!(token::callee),
        &[("log 10", "log", 3, 1), ("f\"", "f", 1, 1)],
        &["log10", "2"],
    );
}

#[test]
fn number_takes_ascii_digits() {
    assert_rule_matches(
        rule!(token::number),
        &[("007)", "007", 3, 1), ("1.5", "1", 1, 1), ("42", "42", 2, 1)],
        &["", "-1", "\u{663}"],
    );
}

#[test]
fn string_ends_at_next_quote() {
    let matches = [
        ("\"\" x", "\"\"", 2, 1),
        (r#""a\" b""#, r#""a\""#, 4, 1),
        ("\"é\n\r\n\"\n", "\"é\n\r\n\"", 7, 3),
    ];
    assert_rule_matches(rule!(token::string), &matches, &["", "\"open", "'a'"]);
}

#[test]
fn string_returns_failure_when_unterminated() {
    assert!(matches!(rule!(token::string)(Span::new("\"a")), Err(callex::nom::Err::Failure(_))));
}

#[test]
fn trivia_matches_ecmascript_whitespace() {
    assert_rule_matches(
        rule!(token::trivia),
        &[("x", "", 0, 1), (" \r\n\t\n;", " \r\n\t\n", 5, 3), ("\u{FEFF}\u{85}", "\u{FEFF}", 3, 1)],
        &[],
    );

    let is_trivia = |character: &char| {
        rule!(token::trivia)(Span::new(character.encode_utf8(&mut [0; 4]))).unwrap().0.is_empty()
    };
    let expected = [
        0x9..=0xD,
        0x20..=0x20,
        0xA0..=0xA0,
        0x1680..=0x1680,
        0x2000..=0x200A,
        0x2028..=0x2029,
        0x202F..=0x202F,
        0x205F..=0x205F,
        0x3000..=0x3000,
        0xFEFF..=0xFEFF,
    ];
    assert_eq!(
        ('\0'..='\u{FFFF}').filter(is_trivia).map(u32::from).collect::<Vec<_>>(),
        expected.into_iter().flatten().collect::<Vec<_>>()
    );
}

#[test]
fn extended_trivia_takes_comments() {
    assert_rule_matches(
        rule!(extended::trivia),
        &[("; a\n ;b\rx", "; a\n ;b\r", 8, 2), ("; end", "; end", 5, 1)],
        &[],
    );
}

#[test]
fn atom_ends_at_delimiter() {
    let matches = [
        ("*.Cu)", "*.Cu", 4, 1),
        ("4.7µF\u{A0}", "4.7µF", 6, 1),
        ("a;b", "a", 1, 1),
        ("a\"", "a", 1, 1),
        ("1\u{1B}", "1", 1, 1),
    ];
    assert_rule_matches(rule!(extended::atom), &matches, &["", "(", "\u{7F}", "\u{85}"]);
    assert_rule_matches(
        rule!(extended::name),
        &[("3.4.0", "3.4.0", 5, 1), ("-", "-", 1, 1)],
        &["3.4"],
    );
}

#[test]
fn extended_number_matches_whole_atom() {
    let matches = ["2e8", "-0.5", "+3", ".5", "5.", "5.E-3", "598E1232"]
        .map(|text| (text, text, text.len(), 1));
    assert_rule_matches(
        rule!(extended::number),
        &matches,
        &["-", ".", "1e", "e5", "1_000", "3.4.0", "1é", "inf", "NaN"],
    );
}

#[test]
fn extended_string_skips_escaped_quotes() {
    let matches = [
        (r#""a\"b" "#, r#""a\"b""#, 6, 1),
        (r#""\\" ""#, r#""\\""#, 4, 1),
        ("\"\\\n\\é\"", "\"\\\n\\é\"", 7, 2),
    ];
    assert_rule_matches(rule!(extended::string), &matches, &[r#""a\""#, "\"a\\"]);
}

#[test]
fn tokens_have_kinds_values_and_spans() {
    let tokens = callex::tokenize("(log10 \"é\")").unwrap();
    assert_eq!(
        tokens.iter().map(|token| (token.kind(), token.value(), token.span())).collect::<Vec<_>>(),
        [
            (TokenKind::OpenParen, "(".into(), 0..1),
            (TokenKind::Name, "log".into(), 1..4),
            (TokenKind::Number, "10".into(), 4..6),
            (TokenKind::String, "é".into(), 7..11),
            (TokenKind::CloseParen, ")".into(), 11..12),
        ]
    );
}

#[test]
fn tokenize_reports_only_lexical_errors() {
    assert_eq!(
        format_locations(&callex::tokenize(")x (2 @\n\"open").unwrap_err()),
        ["1:7 unexpected_character", "2:1 unterminated_string"]
    );
    assert_eq!(
        format_locations(&Syntax::Extended.tokenize("(\"a\"b").unwrap_err()),
        ["1:5 missing_space"]
    );
}

proptest! {
    #![proptest_config(create_seeded_config())]

    /// Guards the crate's one `unsafe` call.
    #[test]
    fn rules_split_spans_as_nom_locate_does(source in generate_any_source()) {
        let rules = [
            rule!(token::paren), rule!(token::name), rule!(token::callee), rule!(token::number), rule!(token::string), rule!(token::trivia),
            rule!(extended::atom), rule!(extended::number), rule!(extended::string), rule!(extended::trivia),
        ];
        for input in source.char_indices().take(60).map(|(offset, _)| Span::new(source.as_str()).take_from(offset)) {
            for (rest, text) in rules.iter().filter_map(|rule| rule(input).ok()) {
                assert_eq!((rest, text), input.take_split(text.len()));
                assert_eq!(rest.get_column(), input.take_from(text.len()).get_column());
            }
        }
    }
}
