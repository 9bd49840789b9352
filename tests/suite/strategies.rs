//! Generated sources, from fixed seeds.

use callex::Syntax;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

pub fn create_seeded_config() -> ProptestConfig {
    ProptestConfig {
        cases: 512,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

const WHITESPACE_PATTERN: &str = "[ \t\n\r\u{B}\u{A0}\u{2028}\u{3000}\u{FEFF}]{1,2}| | |\n  ";

fn generate_program(
    name: &'static str,
    leaf: &'static str,
    gap: &'static str,
) -> impl Strategy<Value = String> {
    let row = move |item: BoxedStrategy<String>| {
        vec((gap, item), 0..5).prop_map(|items| {
            items.into_iter().flat_map(|(gap, item)| [gap, item]).collect::<String>()
        })
    };
    let expression = leaf.prop_recursive(5, 40, 4, move |inner| {
        (" ?", name, row(inner), " ?")
            .prop_map(|(before, name, params, after)| format!("({before}{name}{params}{after})"))
    });
    row(expression.boxed())
}

/// A valid classic program, with whitespace between its tokens and no backslash.
pub fn generate_classic() -> impl Strategy<Value = String> {
    generate_program("[a-zA-Z]{1,12}", "[0-9]{1,12}|\"[a-z ();'\né😀]{0,12}\"", WHITESPACE_PATTERN)
}

/// A valid extended program.
pub fn generate_extended() -> impl Strategy<Value = String> {
    let leaf = r#"[-+.0-9e]{1,6}|[a-z_é\\:*/]{1,12}|"([a-z ();\r\n\té]|\\[\\"nrtq\n]){0,10}""#;
    generate_program("[a-z_0-9.+é]{1,12}", leaf, " |\t|\r\n| ; note \\(\"\n")
}

pub const SYNTAXES: [Syntax; 6] =
    [Syntax::Classic, Syntax::Extended, Syntax::KiCad, Syntax::Scheme, Syntax::SmtLib, Syntax::Wat];

/// A valid program in any syntax.
pub fn generate_valid_source() -> impl Strategy<Value = (Syntax, String)> {
    let with_syntax = |syntax, leaf, gap| {
        (Just(syntax), generate_program("[a-z]{1,12}|[a-z]{1,12}|0|\\(\\)|\"a\"", leaf, gap))
    };
    prop_oneof![
        (Just(Syntax::Classic), generate_classic()),
        (Just(Syntax::Extended), generate_extended()),
        with_syntax(
            Syntax::KiCad,
            r#"[a0.;|][a0.;#|"]{0,4}|\(a #b\)|"([a (;#]|\\[\\"nq]|\\xff){0,6}""#,
            " |\t|\r\n  |\n# note \\(\"\n"
        ),
        with_syntax(
            Syntax::Scheme,
            r#"(['`,]|,@|#0=)?(a|#t|1/2|#\\\(|\|a b\||#\(1\))|, @a|"([a (;\n]|\\[\\"n]){0,6}""#,
            " |\r\n  | ; note \\(\n| #\\| \\( \\|# | #;\\(a\\) "
        ),
        with_syntax(
            Syntax::SmtLib,
            r#"a|:b|#xF|1\.5|\|a ;\||"([a (;\\\n]|""){0,6}""#,
            " |\r\n  | ; note \\(\n"
        ),
        with_syntax(
            Syntax::Wat,
            r#"\$a|\$"a b"|-0x1p2|nan|"([a (;]|\\[\\"n]|\\a0|\\u\{41\}){0,6}""#,
            " |\r\n  | ;; note \\(\n| \\(; \" ;\\) "
        ),
    ]
}

/// Pieces of every syntax and of none, in any order.
fn generate_token_sequence() -> impl Strategy<Value = String> {
    let pieces = [
        "(", "(", "(f ", ")", ")", "\"", "\"", " ", " ", "\n", "\n  ", "\r", "\r\n", "\t", "a",
        "7", "-", ".", "e", ";", "\\", "'", "@", ",", "é", "😀", "（", "）", "“", "”", "\0",
        "\u{1B}", "\u{85}", "\u{202E}", "\u{FEFF}", "\u{3000}", "#", "|", "[", "]", "#;", "(;",
        ";)", "+",
    ];
    vec(select(pieces.to_vec()), 0..40).prop_map(|pieces| pieces.concat())
}

/// `source` with a few characters removed or put in.
pub fn mutate_source(
    source: impl Strategy<Value = String>,
    insertion: &'static str,
) -> impl Strategy<Value = String> {
    (source, vec((any::<Index>(), 0..2usize, insertion), 1..4)).prop_map(|(source, edits)| {
        let mut chars: Vec<_> = source.chars().collect();
        for (index, removed, inserted) in edits {
            let start = index.index(chars.len() + 1);
            chars.splice(start..chars.len().min(start + removed), inserted.chars());
        }
        chars.into_iter().collect()
    })
}

/// Valid, damaged and arbitrary text.
pub fn generate_any_source() -> impl Strategy<Value = String> {
    let insertion = "[()\"a7@;\\\\\n]?";
    prop_oneof![
        generate_classic(),
        generate_extended(),
        mutate_source(generate_classic(), insertion),
        mutate_source(generate_valid_source().prop_map(|(_, source)| source), insertion),
        generate_token_sequence(),
        generate_token_sequence(),
        any::<String>()
    ]
}

/// Pieces of JavaScript in any order, and arbitrary text.
#[cfg(feature = "js")]
pub fn generate_javascript() -> impl Strategy<Value = String> {
    let pieces = "( ) [ ] { } ; , : ? . ... => = + ++ * / /* */ // <!-- --> #! # ` ${ ' \" \\ \\u \\u{ \\x 0 0x 1 _ e n a é 😀 \
        if else while for of let var function class async await yield return break import";
    let piece = select(
        pieces
            .split(' ')
            .chain([" ", " ", " ", "\n", "\r", "\u{2028}", "\u{FEFF}"])
            .collect::<Vec<_>>(),
    );
    prop_oneof![4 => vec(piece, 0..24).prop_map(|pieces| pieces.concat()), 1 => any::<String>()]
}
