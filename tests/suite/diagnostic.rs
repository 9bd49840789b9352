//! Reports stay right, bounded and safe on the inputs that break a plain miette report.

use callex::{Error, Syntax};
use miette::{Diagnostic, JSONReportHandler, NarratableReportHandler};
use pretty_assertions::assert_eq;
use proptest::prelude::*;

use crate::strategies::{create_seeded_config, generate_any_source};
use crate::support::{format_locations, render_report};

/// Draws `error` in every handler, checks that each is safe, and returns the graphical report.
#[track_caller]
fn assert_safe_and_render(error: &Error) -> String {
    let (graphical, mut narrated, mut json) = (render_report(error), String::new(), String::new());
    NarratableReportHandler::new().render_report(&mut narrated, error).unwrap();
    JSONReportHandler::new().render_report(&mut json, error).unwrap();
    serde_json::from_str::<serde_json::Value>(&json).unwrap();
    for report in [&graphical, &narrated, &json, &format!("{error:?}")] {
        let is_unsafe = |character: &char| {
            (character.is_control() && !matches!(character, '\n' | '\t'))
                || ('\u{202A}'..='\u{202E}').contains(character)
        };
        assert_eq!(report.chars().find(is_unsafe), None);
        assert!(report.chars().count() < 100_000);
    }
    for label in error.labels().unwrap() {
        assert!(graphical.contains(label.label().unwrap()), "{graphical}");
    }
    graphical
}

#[test]
fn report_clips_long_lines_and_keeps_column() {
    for (padding, count) in [(" ", 70_000), ("\t", 20_000), ("\"é\"", 30_000)] {
        let source = format!("{0}@ {0}", padding.repeat(count));
        let report = assert_safe_and_render(&callex::parse(&source).unwrap_err());
        assert!(
            report.contains(&format!("[<input>:1:{}]", padding.chars().count() * count + 1)),
            "{report}"
        );
        assert!(report.len() < 1_000);
    }
}

#[test]
fn snippet_is_independent_of_chunk_boundary() {
    let report = |padding: usize| {
        let source =
            format!("{}\r\n\r\n\"é\u{1B}\"\r\n(f @)\r\"€\u{202E}\"\n{0}", " ".repeat(padding));
        render_report(&callex::parse(&source).unwrap_err())
    };
    assert!(report(0).contains(" 3 │ \"é?\"\n 4 │ (f @)\n"), "{}", report(0));
    for padding in (1_000..1_040).chain(2_020..2_060) {
        assert_eq!(report(padding), report(0));
    }
}

#[test]
fn distant_labels_render_in_separate_snippets() {
    let expected = "\
callex::unclosed_call

  × unclosed call to `f` at line 1, column 1
   ╭─[<input>:1:1]
 1 │ (f
   · ┬
   · ╰── this `(` is never closed
 2 │   1
   ╰────
      ╭─[<input>:5001:4]
 5000 │   1
 5001 │   1
      ·    ▲
      ·    ╰── expected `)`
      ╰────
  help: perhaps add `)` on line 5001
";
    assert_eq!(
        assert_safe_and_render(
            &callex::parse(&format!("(f{}", "\n  1".repeat(5_000))).unwrap_err()
        ),
        expected
    );
}

#[test]
fn snippet_is_independent_of_line_breaks_and_bom() {
    let report = |source| assert_safe_and_render(&callex::parse(source).unwrap_err());
    for source in ["(f)\r(g @)\r", "(f)\r\n(g @)\r\n", "\u{FEFF}(f)\n(g @)\n"] {
        assert_eq!(report(source), report("(f)\n(g @)\n"));
    }
}

#[test]
fn report_counts_problems_beyond_limit() {
    let error = callex::parse(&"@\n".repeat(5_000)).unwrap_err();
    assert_eq!(error.problems().len(), 5_000);
    let report = assert_safe_and_render(&error);
    assert_eq!(
        (report.matches("unexpected_character").count(), report.lines().last()),
        (100, Some("  ☞ 4900 more problems omitted"))
    );
    assert_eq!(
        format!("{error:#}").lines().skip(99).collect::<Vec<_>>(),
        [
            "100:1: callex::unexpected_character: unexpected character `@`",
            "4900 more problems omitted"
        ]
    );
}

#[test]
fn report_size_limit_omits_diagnostics() {
    let line = format!("{0}(f \"a){0}\n", "\t".repeat(70));
    let error = callex::parse(&line.repeat(200)).unwrap_err().with_name("x".repeat(5_000));
    assert!(assert_safe_and_render(&error).ends_with("more problems omitted\n"));
}

#[test]
fn custom_text_is_escaped_and_truncated() {
    let program = callex::parse("(f \"\u{1B}[2J\u{9B}\u{202E}\")").unwrap();
    let error = program
        .error(3..usize::MAX, "a\u{1B}b\nc")
        .with_label("\u{7}")
        .with_help("x".repeat(1 << 20))
        .with_name("\u{202E}.call");
    assert!(assert_safe_and_render(&error).contains("(f \"?[2J¿\u{FFFD}\")"));
    assert_eq!(error.to_string(), r"a\u{1b}b\nc at \u{202e}.call:1:4");
}

#[test]
fn all_sorts_by_offset_within_each_source() {
    let program = callex::parse("(f)\n(g)").unwrap();
    let errors =
        [program.error(5..6, "g"), program.error(1..2, "f"), callex::parse("@").unwrap_err()];
    assert_eq!(
        format_locations(&Error::all(errors).unwrap_err()),
        ["1:2 custom", "2:2 custom", "1:1 unexpected_character"]
    );
    assert!(Error::all([]).is_ok());
}

#[test]
fn all_sorts_by_file_and_keeps_names_and_is_incomplete() {
    let create_error = |name, span| Error::new("ab\ncdefgh", span, "x").with_name(name);
    let error = Error::all([
        create_error("b", 8..9),
        create_error("a", 8..9),
        create_error("b", 1..2),
        Error::new("", 0..0, "y"),
    ])
    .unwrap_err()
    .with_name("c");
    assert_eq!(
        format!("{error:#}").replace(": callex::custom", ""),
        "c:1:1: y\na:2:6: x\nb:1:2: x\nb:2:6: x"
    );
    let join = |sources: [&str; 2]| {
        Error::all(sources.map(|source| callex::parse(source).unwrap_err()))
            .unwrap_err()
            .is_incomplete()
    };
    assert_eq!([join(["(a", "(b"]), join(["(a", "@"])], [true, false]);
}

#[test]
fn error_counts_problems_beyond_max_problems() {
    let error = callex::parse(&"@\n".repeat(25_000)).unwrap_err();
    assert_eq!(
        (error.problems().len(), error.get_omitted_count(), error.problems()[9_999].line()),
        (callex::MAX_PROBLEMS, 15_000, 10_000)
    );
}

#[test]
fn apply_suggestions_skips_overlaps_and_other_sources() {
    let suggest = |source, span: std::ops::Range<usize>, text| {
        Error::new(source, span.clone(), "x").with_suggestion(span, text)
    };
    let error = Error::all([
        suggest("abcd", 0..2, "1"),
        suggest("abcd", 1..3, "2"),
        suggest("abcd", 4..99, "3"),
        suggest("wxyz", 2..3, "4"),
    ])
    .unwrap_err();
    assert_eq!(error.apply_suggestions("abcd"), "1cd3");
}

#[test]
fn error_converts_to_boxed_error() {
    let boxed: Box<dyn std::error::Error + Send + Sync> =
        callex::parse(&String::from("x y")).unwrap_err().into();
    assert_eq!(boxed.to_string(), "bare name `x` at line 1, column 1 (first of 2 problems)");
    assert_eq!(
        format!("{boxed:?}"),
        "1:1: callex::bare_name: bare name `x`\n1:3: callex::bare_name: bare name `y`"
    );
}

proptest! {
    #![proptest_config(create_seeded_config())]

    #[test]
    fn report_is_safe_for_arbitrary_input(source in generate_any_source(), start in 0..200usize, end in 0..200usize) {
        for syntax in [Syntax::Classic, Syntax::Scheme] {
            let (program, error) = syntax.recover(&source);
            for error in error.into_iter().chain([program.error(start..end, &source).with_secondary_label(end..start, &source).with_code(&source).with_suggestion(start..end, &source)]) {
                assert_safe_and_render(&error);
            }
        }
    }
}
