//! Parsing, repair, the scanner and the tools' API. `tools/compare_with_acorn.mjs` checks its
//! corpus.
#![no_main]

use callex::js::{self, Event};
use callex::{JsonOptions, WriteJson};

libfuzzer_sys::fuzz_target!(|source: &str| {
    let tokens = js::tokenize(source);
    match js::parse(source) {
        Ok(program) => {
            let tokens = tokens.unwrap();
            for event in program.walk() {
                let Event::Enter(node) = event else { continue };
                let is_leaf = matches!(node.get_type_name(), "Identifier" | "Literal");
                assert!(
                    !is_leaf || tokens.iter().any(|token| token.span() == node.span()),
                    "{node:?}"
                );
            }
            program.iter_comments().for_each(drop);
            program.write_json(&mut std::io::sink(), JsonOptions::default()).unwrap();
        }
        Err(error) => {
            assert!(
                error.problems().iter().all(|problem| source.get(problem.span()).is_some()),
                "{error:?}"
            );
            miette::GraphicalReportHandler::new()
                .render_report(&mut String::new(), &error)
                .unwrap();
            error.apply_all_suggestions(source);
        }
    }
});
