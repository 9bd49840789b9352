//! Parsing, repair, the scanner and renaming, each against an oracle.
//! `tools/compare_with_acorn.mjs` checks its corpus.
#![no_main]

mod oracle;

use callex::js::{self, Event, Program};
use callex::{JsonOptions, WriteJson};

libfuzzer_sys::fuzz_target!(|source: &str| {
    oracle::check_error(source, |text| js::parse(text).err());
    let tokens = js::tokenize(source);
    let (program, None) = js::recover(source) else { return };
    let tokens = tokens.unwrap();
    for event in program.walk() {
        let Event::Enter(node) = event else { continue };
        let is_leaf = matches!(node.get_type_name(), "Identifier" | "Literal");
        assert!(!is_leaf || tokens.iter().any(|token| token.span() == node.span()), "{node:?}");
        let operator = node.find_operator_span();
        assert!(
            operator.is_none_or(|span| tokens.iter().any(|token| token.span() == span)),
            "{node:?}"
        );
    }
    program.iter_comments().for_each(drop);
    program.to_estree().write_json(&mut std::io::sink(), JsonOptions::default()).unwrap();
    check_rename(&program);
});

/// After a rename to a name that may be in use, every reference has the binding that it had.
fn check_rename(program: &Program<'_>) {
    let list_bindings = |program: &Program<'_>| -> Vec<_> {
        let scopes = program.resolve_scopes();
        let find_index = |binding| scopes.iter_bindings().position(|other| other == binding);
        scopes.iter_references().map(|reference| reference.binding().map(find_index)).collect()
    };
    let scopes = program.resolve_scopes();
    for binding in scopes.iter_bindings().take(3) {
        let mut editor = program.start_edit();
        editor.rename_binding(binding, "a");
        if let Ok(output) = editor.finish() {
            assert_eq!(
                list_bindings(&program.get_source_type().parse(&output).unwrap()),
                list_bindings(program)
            );
        }
    }
}
