//! The examples, run as a user runs them. `SNAPSHOTS=overwrite cargo test` updates the snapshots.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::LazyLock;

use callex::Kind;
use pretty_assertions::assert_eq;
use snapbox::cmd::{Command, OutputAssert, compile_examples};
use snapbox::{IntoData, file, str};

use crate::support::trim_lines;

static EXAMPLE_PATHS: LazyLock<HashMap<String, PathBuf>> = LazyLock::new(|| {
    compile_examples([]).unwrap().map(|(name, path)| (name, path.unwrap())).collect()
});

fn create_command(program: impl AsRef<std::ffi::OsStr>) -> Command {
    Command::new(program)
        .env("NO_COLOR", "1")
        .env_remove("FORCE_COLOR")
        .env_remove("CLICOLOR_FORCE")
        .with_assert(snapbox::Assert::new().action_env("SNAPSHOTS").normalize_paths(false))
}

fn run_example(arguments: &[&str], input: impl IntoData) -> OutputAssert {
    create_command(&EXAMPLE_PATHS[arguments[0]]).args(&arguments[1..]).stdin(input).assert()
}

fn get_stdout(assertion: OutputAssert) -> String {
    String::from_utf8(assertion.get_output().stdout.clone()).unwrap()
}

#[track_caller]
fn assert_prints(arguments: &[&str], input: &str, expected: &str) {
    assert_eq!(
        get_stdout(run_example(arguments, input.as_bytes()).success().stderr_eq("")),
        expected
    );
}

/// Runs the command that starts each `console` block, and expects the rest of the block.
#[test]
#[cfg(unix)]
fn docs_show_real_output() {
    let pages = [
        include_str!("../../README.md"),
        include_str!("../../docs/comparison.md"),
        include_str!("../../docs/errors.md"),
        include_str!("../../docs/javascript.md"),
        include_str!("../../docs/stages.md"),
    ];
    for page in pages {
        assert!(page.contains("```console\n$ "));
        for block in page.split("```console\n$ ").skip(1) {
            let (command, expected) = block[..block.find("```").unwrap()].split_once('\n').unwrap();
            let command =
                command.replace("cargo run -q --example ", "./").replace(" -- ", " ") + " 2>&1";
            let output = create_command("sh")
                .args(["-c", &command])
                .current_dir(EXAMPLE_PATHS["parse"].parent().unwrap())
                .assert();
            assert_eq!(trim_lines(&get_stdout(output)).trim_end(), expected.trim_end());
        }
    }
}

/// Each Rust block of the page is an excerpt of a source file.
#[test]
fn comparison_quotes_the_source() {
    let remove_whitespace = |text: &str| text.split_whitespace().collect::<String>();
    let sources = remove_whitespace(concat!(
        include_str!("../../src/sexpr/grammar/call.rs"),
        include_str!("../../src/sexpr/token/number.rs"),
        include_str!("../../examples/compare/reference.rs"),
    ));
    for block in include_str!("../../docs/comparison.md").split("```rust\n").skip(1) {
        let code = &block[..block.find("```").unwrap()];
        assert!(sources.contains(&remove_whitespace(code)), "{code}");
    }
}

#[test]
fn docs_list_every_code() {
    for kind in Kind::ALL {
        let cell = format!("| `{}` |", kind.code().trim_start_matches("callex::"));
        assert!(include_str!("../../docs/errors.md").contains(&cell), "{kind:?}");
    }
}

#[test]
fn each_example_has_help() {
    for name in EXAMPLE_PATHS.keys() {
        run_example(&[name, "--help"], "")
            .success()
            .stdout_eq(format!("...\nUsage: {name}[..]\n..."));
    }
}

#[test]
fn parse_prints_json() {
    assert_prints(
        &["parse", "--eval", "7"],
        "",
        "{\"type\":\"Program\",\"body\":[{\"type\":\"NumberLiteral\",\"value\":\"7\"}]}\n",
    );
    assert_prints(
        &["parse", "--syntax", "extended", "--tokens", "--spans", "-"],
        "a_b",
        "[{\"type\":\"name\",\"value\":\"a_b\",\"start\":0,\"end\":3}]\n",
    );
}

#[test]
fn parse_escapes_terminal_controls() {
    assert_prints(
        &["parse", "--tokens"],
        "\"\u{1B}é\u{7F}\u{9B}\u{61C}\u{200F}\u{202E}\"",
        "[{\"type\":\"string\",\"value\":\"\\u001bé\\u007f\\u009b\\u061c\\u200f\\u202e\"}]\n",
    );
}

#[test]
fn parse_reports_problems_with_status_1() {
    let lines = "<stdin>:1:4: callex::bare_name: bare name `x`\n<stdin>:2:4: callex::unmatched_paren: unmatched `)`\n";
    run_example(&["parse", "--errors", "short"], "(f x)\n(g))")
        .code(1)
        .stdout_eq("")
        .stderr_eq(lines);
    run_example(&["parse"], "(f 1.5)")
        .code(1)
        .stderr_eq("...\nnote: select a syntax with `--syntax extended`\n");
}

#[test]
fn parse_fix_prints_corrected_source() {
    run_example(&["parse", "--fix"], "(f 1")
        .success()
        .stdout_eq("(f 1)")
        .stderr_eq("fixed unclosed call to `f` at <stdin>:1:1: add `)` on line 1\n");
    run_example(&["parse", "--fix", "--errors", "short"], "(f x")
        .code(1)
        .stdout_eq("(f x)")
        .stderr_eq("fixed [..]\n<stdin> (fixed):1:4: callex::bare_name: bare name `x`\n");
}

#[test]
fn parse_reports_unreadable_input_with_status_2() {
    for bytes in [&b"(f \"\xE9\")"[..], b"\xFF\xFE(\0f\0)\0"] {
        run_example(&["parse"], bytes)
            .code(2)
            .stderr_eq("cannot read \"<stdin>\": [..]; save it as UTF-8\n");
    }
    run_example(&["parse", "(add 2 3)"], "")
        .code(2)
        .stderr_eq("cannot read \"(add 2 3)\": [..]; pass source text with `--eval`\n");
    run_example(&["parse", "--syntax", "lisp"], "").code(2);
}

#[test]
fn examples_exit_quietly_on_closed_pipe() {
    for arguments in [
        &["parse", "--eval", "1"][..],
        &["explore", "--eval", "1"],
        &["extend"],
        &["errors", "bare_name"],
        &["compare", "("],
    ] {
        let (_, writer) = std::io::pipe().unwrap();
        let output = std::process::Command::new(&EXAMPLE_PATHS[arguments[0]])
            .args(&arguments[1..])
            .stdout(writer)
            .output()
            .unwrap();
        OutputAssert::new(output).success().stderr_eq("");
    }
}

#[test]
fn errors_shows_every_kind() {
    let gallery = trim_lines(&get_stdout(run_example(&["errors"], "").success()));
    for kind in Kind::ALL {
        assert!(gallery.contains(&format!("\n{}\n", kind.code())), "{kind:?}");
    }
    snapbox::assert_data_eq!(gallery, file!["errors.snapshot"].raw());
}

#[test]
fn errors_shows_one_code_or_one_source() {
    let list_codes = |subject| {
        get_stdout(run_example(&["errors", subject], "").success())
            .lines()
            .filter(|line| line.contains("callex::"))
            .collect::<String>()
    };
    assert_eq!(
        ["bare_name", "callex::too_deep", "(f 1"].map(list_codes),
        ["callex::bare_name", "callex::too_deep", "callex::unclosed_call"]
    );
    assert_prints(&["errors", "(f 1)"], "", "No problems.\n");
}

#[test]
fn explore_output_is_bounded_and_escaped() {
    for syntax in ["classic", "kicad", "js"] {
        let output = get_stdout(
            run_example(
                &["explore", "--trace", "--syntax", syntax],
                "\"\u{1B}[2J\"\n".repeat(5_000),
            )
            .success(),
        );
        assert!(
            output.len() < 50_000 && !output.contains('\u{1B}') && output.contains("\\u{1b}[2J"),
            "{syntax}"
        );
    }
}

#[test]
fn compare_shows_agreement_and_speeds() {
    run_example(&["compare"], "").success().stdout_eq("tokens: the same, spans included\ntree:   the same, spans included\n\n[..] MB/s [..]\n[..] MB/s [..]\n[..] MB/s [..]\n...");
}

#[test]
fn compile_preserves_meaning() {
    assert_prints(&["compile"], "(add 2 (subtract 4 2))", "add(2, subtract(4, 2));\n");
    assert_prints(
        &["compile"],
        "\"use strict\" (f 010 (g) \"a\\b\n'\u{0}1\u{2028}é\")",
        "(\"use strict\");\nf(10, g(), \"a\\\\b\\n'\\u{0}1\\u{2028}é\");\n",
    );
}

#[test]
fn compile_rejects_reserved_words_and_inexact_numbers() {
    run_example(&["compile"], "(if 9007199254740991 9007199254740993)")
        .code(1)
        .stdout_eq("")
        .stderr_eq(str![[r#"
...
  × `if` is a reserved word in JavaScript at <stdin>:1:2 (first of 2 problems)
...
  × number is too large for JavaScript to hold exactly at <stdin>:1:22
...
"#]]);
}

#[test]
fn linters_report_and_fix_by_span() {
    let cases = [
        (
            "lint",
            "\u{FEFF}; plus\r\n( plus 1\t(times plus \"plus\") (quote (minus)))",
            "\u{FEFF}; plus\r\n( add 1\t(multiply plus \"plus\") (quote (minus)))",
        ),
        (
            "js_lint",
            "if (a == b) debugger\r\n(typeof a) /* != */ != 'b'",
            "if (a == b) ;\r\n(typeof a) /* != */ !== 'b'",
        ),
    ];
    for (name, source, fixed) in cases {
        run_example(&[name], source.as_bytes())
            .code(1)
            .stderr_eq(format!("{name}::[..]\n\n  ⚠ [..] (first of 2 problems)\n..."));
        assert_prints(&[name, "--fix"], source, fixed);
        assert_prints(&[name], fixed, "");
    }
}

#[test]
fn extend_reads_colors_and_labels_invalid_ones() {
    assert_prints(
        &["extend", "(f #ff00aa 1)"],
        "",
        "[Call(\"f\", [Color { red: 255, green: 0, blue: 170 }, Literal(\"1\")])]\n",
    );
    run_example(&["extend", "(f #ff00aa1)"], "")
        .code(1)
        .stderr_eq("...\n  × expected six hex digits, found `ff00aa1` [..]\n...");
}

#[test]
fn dialect_reads_specctra_and_recovers() {
    assert_prints(
        &["dialect"],
        "(pcb (parser (string_quote \"))\n (pins \"a\\\"-1 (1.5)))",
        "(pcb (parser (string_quote \")) (pins \"a\\\" -1 (1.5)))\n",
    );
    run_example(&["dialect"], "(pcb\n  (string_quote \")\n  (unit um\n  (host \"a\"))")
        .code(1)
        .stderr_eq("...\n  × unclosed call to `unit` at <stdin>:3:3\n...");
}

const BOARD: &str = "(kicad_pcb\r\n\t(footprint \"R_0402\" (property \"Reference\" \"R1\")\r\n\t\t(property \"Value\" \"10k\" (at 1.50 0))\r\n\t)\r\n\t(footprint R_0402 (fp_text reference R2) (fp_text value 10k))\r\n\t(footprint \"C_0603\")\r\n)";

#[test]
fn decode_prints_bill_of_materials() {
    assert_prints(&["decode"], BOARD, "1\t\tC_0603\t\n2\t10k\tR_0402\tR1 R2\n");
}

#[test]
fn edit_changes_only_matching_lines() {
    let expected = BOARD
        .replace("\"10k\"", "\"2\\\"\"")
        .replace("value 10k)", "value 10k) (property \"Value\" \"2\\\"\")");
    assert_prints(&["edit", "R_04", "Value", "2\""], BOARD, &expected);
}

#[test]
fn accuracy_counts_trials_on_a_directory() {
    let directory = concat!(env!("CARGO_TARGET_TMPDIR"), "/accuracy");
    std::fs::create_dir_all(directory).unwrap();
    std::fs::write(format!("{directory}/a.call"), "(a\n  (b \"c\")\n  (d 1))").unwrap();
    let arguments = ["accuracy", "--syntax", "classic", "--trials", "9", directory];
    let output = get_stdout(run_example(&arguments, "").success());
    assert!(output.contains("| missing ) | 9 | 9 | 0 | 9 | 0 |\n"), "{output}");
}

#[test]
fn test262_runs_each_mode_and_reports_failures() {
    let directory = concat!(env!("CARGO_TARGET_TMPDIR"), "/test262");
    std::fs::create_dir_all(format!("{directory}/test")).unwrap();
    std::fs::write(
        format!("{directory}/test/a.js"),
        "/*---\nnegative:\n  phase: parse\nflags: [module]\n---*/ with (a);",
    )
    .unwrap();
    std::fs::write(format!("{directory}/test/b.js"), "/*---\n---*/ with (a);").unwrap();
    run_example(&["test262", directory], "").code(1).stdout_eq("[..]b.js[..]`with` statement in strict code[..]\n2 passed, 1 failed; 0 files of proposals skipped\n");
}

#[test]
fn check_counts_known_files_and_respects_gitignore() {
    let directory = std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join("check");
    std::fs::create_dir_all(&directory).unwrap();
    let files = [
        (".gitignore", "ignored.js"),
        ("ignored.js", "("),
        ("notes.txt", "("),
        ("a.js", "return"),
        ("tool", "#!/usr/bin/env node\na"),
        ("b.scm", "(a"),
    ];
    files.iter().for_each(|(name, text)| std::fs::write(directory.join(name), text).unwrap());
    let assertion = run_example(&["check", directory.to_str().unwrap()], "").code(1);
    assert_eq!(get_stdout(assertion), "3 checked, 1 with problems\n");
}
