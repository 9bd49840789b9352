//! The JavaScript scanner, its literals and its string table.

use std::borrow::Cow;

use callex::js::{self, Literal, Scanner, StringClass, StringTable, TokenKind};
use pretty_assertions::assert_eq;
use proptest::proptest;

use crate::strategies::{create_seeded_config, generate_javascript};
use crate::support::format_locations;

fn list_raw_tokens(source: &str) -> Vec<&str> {
    let tokens = js::tokenize(source).unwrap();
    tokens.iter().map(|&token| tokens.raw(token)).collect()
}

/// The value of the only token.
fn get_literal(source: &str) -> Literal<'_> {
    let tokens = js::tokenize(source).unwrap();
    assert_eq!(tokens.len(), 1, "{source}");
    tokens.strings()[tokens[0].literal().unwrap()].clone()
}

#[test]
fn tokenize_interns_string_literals() {
    let tokens = js::tokenize("'hello' + ' world'").unwrap();
    let table: Vec<_> = tokens.strings().iter().collect();
    assert_eq!(
        tokens
            .iter()
            .map(|token| (
                token.kind(),
                token.span(),
                token.after_line_terminator(),
                token.literal(),
                token.smi()
            ))
            .collect::<Vec<_>>(),
        [
            (TokenKind::String, 0..7, true, Some(table[0].0), None),
            (TokenKind::Plus, 8..9, false, None, None),
            (TokenKind::String, 10..18, false, Some(table[1].0), None),
        ]
    );
    assert_eq!(
        table
            .iter()
            .map(|&(id, literal)| (
                literal.as_str(),
                literal.is_one_byte(),
                tokens.strings().class(id)
            ))
            .collect::<Vec<_>>(),
        [(Some("hello"), true, StringClass::Other), (Some(" world"), true, StringClass::Other)]
    );
}

#[test]
fn strings_decode_every_escape() {
    let cases = [
        (r#""ab'c'd""#, "ab'c'd"),
        (r#""abc\"d""#, "abc\"d"),
        (r"'\b\t\n\v\f\r\\\q\é'", "\u{8}\t\n\u{B}\u{C}\r\\qé"),
        (r"'\x41\u0042\u{43}\u{00000044}'", "ABCD"),
        (r"'\0\08\101\377\400\9'", "\0\08A\u{FF} 09"),
        ("'a\\\nb\\\r\nc\\\rd\\\u{2028}e\u{2029}'", "abcde\u{2029}"),
        (r"'\uD83D\uDE00\u{D83D}\u{DE00}\u{1F600}'", "😀😀😀"),
    ];
    for (source, value) in cases {
        assert_eq!(get_literal(source).as_str(), Some(value), "{source}");
    }
}

#[test]
fn literal_is_two_byte_above_0xff_and_keeps_lone_surrogates() {
    assert_eq!(
        ["'é'", r"'a\xFF'", r"'a\xFF\u0100'", "'語'"]
            .map(|source| get_literal(source).is_one_byte()),
        [true, true, false, false]
    );
    assert_eq!(get_literal(r"'a\xFF\u0100b'").as_str(), Some("aÿĀb"));
    assert_eq!(get_literal(r"'é\uD800'"), Literal::Utf16([0xE9, 0xD800].into()));
}

#[test]
fn literal_borrows_text_without_escapes() {
    for source in ["'plain'", "'語é'", "名前", "x"] {
        assert!(matches!(get_literal(source), Literal::Text(Cow::Borrowed(_))), "{source}");
    }
}

#[test]
fn string_table_interns_all_spellings_as_one() {
    for source in [
        r#"ab 'ab' "\x61b" \u0061b #a\u{62} ab"#,
        r"a '\141' \u0061",
        r"é '\xE9'",
        r"'10' '\x310'",
        r"'\uD800' '\u{D800}'",
        r"if 'if' \u0069f",
    ] {
        assert_eq!(
            js::tokenize(&format!("{source}{:20}", "")).unwrap().strings().iter().len(),
            1,
            "{source}"
        );
    }
}

#[test]
fn identifier_cache_distinguishes_long_prefixes() {
    let names: Vec<_> = (1..40).map(|length| "n".repeat(length)).collect();
    let source = names.join(" ") + " " + &names.join(" ");
    let tokens = js::tokenize(&source).unwrap();
    for &token in &tokens {
        assert_eq!(tokens.strings()[token.literal().unwrap()].as_str(), Some(tokens.raw(token)));
    }
}

#[test]
fn string_class_matches_boundaries() {
    use StringClass::{ArrayIndex, OneCharacter, Other};
    let cases = [
        ("", Other),
        ("a", OneCharacter),
        ("0", OneCharacter),
        ("\u{7F}", OneCharacter),
        ("é", Other),
        ("ab", Other),
        ("10", ArrayIndex(10)),
        ("01", Other),
        ("+1", Other),
        ("1a", Other),
        ("4294967294", ArrayIndex(u32::MAX - 1)),
        ("4294967295", Other),
        ("10000000000", Other),
    ];
    let mut table = StringTable::new();
    for (text, class) in cases {
        let id = table.intern(text);
        assert_eq!((table[id].as_str(), table.class(id)), (Some(text), class));
    }
}

#[test]
fn number_tokens_have_value_and_smi() {
    let cases = [
        ("0", 0.0, true),
        ("1_000", 1e3, true),
        ("2147483647", 2_147_483_647.0, true),
        ("2147483648", 2_147_483_648.0, false),
        ("1.", 1.0, false),
        (".5e+1", 5.0, false),
        ("0xF_f", 255.0, false),
        ("0o17", 15.0, false),
        ("0B11", 3.0, false),
        ("017", 15.0, false),
        ("019.5", 19.5, false),
        ("1e999", f64::INFINITY, false),
        // Exactly between two floats, and then just above.
        ("0x200000000000010000000000", 2f64.powi(93), false),
        ("0x200000000000010000000001", 2f64.powi(93) + 2f64.powi(41), false),
    ];
    for (source, value, is_smi) in cases {
        let tokens = js::tokenize(source).unwrap();
        assert_eq!(
            (tokens.len(), tokens.number(tokens[0]), tokens[0].smi().is_some()),
            (1, Some(value), is_smi),
            "{source}"
        );
    }
}

#[test]
fn tokenize_matches_longest_token() {
    assert_eq!(
        list_raw_tokens("a>>>=b?.c?.5:d...e..f??=0x1n"),
        [
            "a", ">>>=", "b", "?.", "c", "?", ".5", ":", "d", "...", "e", ".", ".", "f", "??=",
            "0x1n"
        ]
    );
    assert_eq!(
        list_raw_tokens("`a${{b:`${c}`}}\\${$`"),
        ["`a${", "{", "b", ":", "`${", "c", "}`", "}", "}\\${$`"]
    );
    assert_eq!(list_raw_tokens(r"/[/\]]\//gi.x"), [r"/[/\]]\//gi", ".", "x"]);
}

#[test]
fn tokenize_skips_comments_and_records_line_breaks() {
    assert_eq!(
        list_raw_tokens(
            "\u{FEFF}#!node\na /*/ * */ // — b\u{2028}c <!-- d\n/**/ --> e\n--> f\ng --> h"
        ),
        ["a", "c", "g", "--", ">", "h"]
    );
    let breaks = |source| js::tokenize(source).unwrap()[1].after_line_terminator();
    assert_eq!(
        ["a  b", "a/**/b", "a\nb", "a\rb", "a \u{2029}b", "a/*\n*/b", "a/*\r*/b"].map(breaks),
        [false, false, true, true, true, true, true]
    );
}

#[test]
fn tokenize_reads_regex_only_in_operand_position() {
    let regexes = [
        "import async from 'a'\n@",
        "export {}; await @",
        "if (a) @",
        "{} @",
        "function f() {} @",
        "class A {} @",
        "a: {} @",
        "switch (a) { case b ? c : d: {} @ }",
        "for (a of @) ;",
        "for (let of of @) ;",
        "function* g() { yield @ }",
        "async function f() { await @ }",
        "x = async a => await @",
        "x = { async *m() { yield @ } }",
        "x = () => {}\n@",
        "var a\n@",
        "let b = 1, c\n@",
        "while (a) break\n@",
        "a\n++@.x",
        "import a from 'b'\n@",
        "export default function () {} @",
        "`${@}`",
        "function f() { return\n{} @ }",
        "class A { x = 1\n async m() { await @ } }",
    ];
    let divisions = [
        "while (a) let\nb @",
        "f(a) @",
        "x = {} @",
        "x = function () {} @",
        "x = class {} @",
        "a ? b : {} @",
        "of @",
        "for (of @;;) ;",
        "yield @",
        "await @",
        "a.if (b) @",
        "a.return @",
        "a++ @",
        "let @",
        "`a` @",
        "function* g() { function f() { yield @ } }",
        "x = [async a => 1, await @]",
        "x = { async() { await @ } }",
        "class A { async\n m() { await @ } }",
        "x = { class: 1, function: 2 } @",
        "x = async function () {}\n@",
    ];
    for (sources, expected) in [(&regexes[..], true), (&divisions[..], false)] {
        for source in sources {
            assert_eq!(
                list_raw_tokens(&source.replace('@', "/r/g")).contains(&"/r/g"),
                expected,
                "{source:?}"
            );
        }
    }
}

#[test]
fn escaped_keyword_has_distinct_kind() {
    let tokens = js::tokenize(r"if \u0069f let l\u0065t").unwrap();
    assert_eq!(
        tokens.iter().map(|token| token.kind()).collect::<Vec<_>>(),
        [TokenKind::If, TokenKind::EscapedKeyword, TokenKind::Let, TokenKind::Name]
    );
}

#[test]
fn tokenize_reports_each_malformed_token_once() {
    let error = js::tokenize("0_1 + 1e + '\\u12'\n@@ \\u0030a 'a\nb' + /a/uv\n`${").unwrap_err();
    assert_eq!(
        format_locations(&error),
        [
            "1:1 invalid_number",
            "1:7 invalid_number",
            "1:13 invalid_escape",
            "2:1 unexpected_character",
            "2:4 invalid_escape",
            "2:12 unterminated_string",
            "4:2 unterminated_template",
        ]
    );
    assert_eq!(
        ["`a", "/* a", "`${a", "'a"]
            .map(|source| js::tokenize(source).unwrap_err().is_incomplete()),
        [true, true, true, false]
    );
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn scanner_lookahead_matches_iteration(source in generate_javascript()) {
        let tokens: Vec<_> = Scanner::new(&source).collect();
        assert!(tokens.iter().flat_map(|token| [token.span().start, token.span().end]).is_sorted());

        let mut scanner = Scanner::new(&source);
        for (index, &token) in tokens.iter().enumerate() {
            assert!(source.get(token.span()).is_some_and(|text| !text.is_empty()));
            assert_eq!((scanner.peek_ahead(), scanner.peek()), (tokens.get(index + 1).copied(), Some(token)));
            assert_eq!((scanner.next(), scanner.current()), (Some(token), Some(token)));
        }
        match js::tokenize(&source) {
            Ok(collected) => assert_eq!(*collected, tokens),
            Err(error) => {
                let is_malformed = |span: std::ops::Range<usize>| tokens.iter().any(|token| matches!(token.kind(), TokenKind::Illegal | TokenKind::TemplateSpan) && token.span().contains(&span.start));
                assert!(error.problems().iter().all(|problem| is_malformed(problem.span())), "{error:?}");
            }
        }
    }
}
