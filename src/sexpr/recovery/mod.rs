//! Explains a source that the grammar has refused. Valid input never runs this.
//!
//! It is a pipeline of functions over a list of tokens:
//!
//! | Stage | Result |
//! |---|---|
//! | `token::raw` | Tokens for any text, from the dialect's own rules |
//! | `quotes` | The same, with each unterminated string ended where its quote is probably missing |
//! | `parens` | Parens inserted and marked as extra, on the lines that the `indentation` selects |
//! | `offset_search` | Each of those repairs moved to the offset that the file's own `structure` predicts |
//! | `partial_tree` | The tree, and a fault for each malformed token and repair, without `cascade` errors |

mod alternatives;
mod cascade;
mod indentation;
mod offset_search;
mod parens;
mod partial_tree;
mod quotes;
mod structure;
mod word;

use super::token::raw::{RawKind, RawToken};

use super::Program;
use super::error::{Cause, Fault, ParseFailure};
use super::rules::Rules;
use crate::diagnostic::{Error, Source};
use crate::text::LineBreaks;

/// What the caller needs from recovery.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Malformed tokens and missing spaces.
    LexicalErrors,
    /// Every error, and the tree.
    PartialTree,
}

#[cold]
pub(super) fn recover_from_failure<'a>(
    source: &'a str,
    rules: &'static Rules,
    failure: nom::Err<ParseFailure>,
    goal: Goal,
) -> (Program<'a>, Error) {
    let (program, error) = run_pipeline(source, rules, goal);
    // Only a dialect whose rules contradict each other fails in the grammar and not here.
    let create_fallback = || {
        Error::from_error(
            &Source::new(source, LineBreaks::Ascii),
            Fault::new(Cause::Expected("a source that the dialect's rules agree on"), 0..0),
        )
    };
    let (nom::Err::Error(failure) | nom::Err::Failure(failure)) = failure else {
        unreachable!("the input is complete")
    };
    (
        program,
        error
            .unwrap_or_else(create_fallback)
            .with_incomplete(failure == ParseFailure::UnexpectedEof),
    )
}

fn run_pipeline<'a>(
    source: &'a str,
    rules: &'static Rules,
    goal: Goal,
) -> (Program<'a>, Option<Error>) {
    let mut tokens = quotes::lex_with_quote_repair(source, rules);
    offset_search::relocate_quotes(source, rules, &mut tokens);
    if goal == Goal::PartialTree {
        tokens = parens::repair_parens(source, rules, tokens);
    }
    let (program, errors) = partial_tree::build_tree(source, rules, tokens, goal);
    (program, Error::from_list(source, LineBreaks::Ascii, errors))
}

#[cfg(test)]
mod tests {
    use pretty_assertions::assert_eq;
    use proptest::prelude::*;
    use proptest::test_runner::{RngSeed, TestRunner};

    use super::*;
    use crate::sexpr::Event;
    use crate::sexpr::dialect::{Classic, Dialect, Extended, KiCad, Scheme, SmtLib, Wat};

    fn assert_agreement<D: Dialect>(source: &str) -> bool {
        let (recovered, error) =
            run_pipeline(source, crate::sexpr::monomorphize::get_rules::<D>(), Goal::PartialTree);
        let parsed = D::parse(source);
        assert_eq!(error.is_none(), parsed.is_ok(), "{source:?}: {error:?}");
        parsed.is_ok_and(|parsed| {
            let list_spans = |program: &Program<'_>| {
                program
                    .walk()
                    .map(|event| format!("{event:?}"))
                    .zip(
                        program.walk().map(|(Event::Enter(expr) | Event::Leave(expr))| expr.span()),
                    )
                    .collect::<Vec<_>>()
            };
            assert_eq!(list_spans(&recovered), list_spans(&parsed), "{source:?}");
            true
        })
    }

    #[test]
    fn recovery_gives_the_grammar_tree_and_fails_only_where_the_grammar_does() {
        let leaf = r##"[a1]|ab|12|"[a (;\n]{0,3}"|'a|#;a|\|a\||;a\n|#\|a\|#|\(;a;\)|\n#a|"\\ff"|[\\"(),\[@]"##;
        let source = leaf.prop_recursive(4, 20, 3, |inner| {
            let items = proptest::collection::vec(("| | | |\n|\n  ", inner), 0..4);
            ("a|a|a|", items).prop_map(|(name, items)| {
                format!(
                    "({name}{})",
                    items.into_iter().flat_map(<[String; 2]>::from).collect::<String>()
                )
            })
        });
        let config = ProptestConfig {
            cases: 800,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..ProptestConfig::default()
        };
        let checks = [
            assert_agreement::<Classic>,
            assert_agreement::<Extended>,
            assert_agreement::<KiCad>,
            assert_agreement::<Scheme>,
            assert_agreement::<SmtLib>,
            assert_agreement::<Wat>,
        ];
        for check in checks {
            let valid_count = std::cell::Cell::new(0);
            let count_valid = |source: String| {
                valid_count.set(valid_count.get() + u32::from(check(&source)));
                Ok(())
            };
            TestRunner::new(config.clone()).run(&source, count_valid).unwrap();
            assert!(valid_count.get() > 50);
        }
    }
}
