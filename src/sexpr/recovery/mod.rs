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
mod weights;
mod word;

use cascade::FaultCollector;

use super::token::raw::{RawKind, RawToken};

use super::Program;
use super::error::{Cause, Fault};
use super::messages::Diagnosis;
use super::rules::Rules;
use crate::diagnostic::{Applicability, ErrorList, Storage};

/// What the caller needs from recovery.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Goal {
    /// Malformed tokens and missing spaces.
    LexicalErrors,
    /// Every error, and the tree.
    PartialTree,
}

/// Returns the partial tree and at least one fault of a `source` that the grammar has refused.
pub(super) fn run_recovery<'a>(
    source: &'a str,
    rules: &'static Rules,
    goal: Goal,
    storage: Storage,
) -> (Program<'a>, ErrorList<Diagnosis>) {
    let (program, mut faults) = run_pipeline(source, rules, goal, storage);
    // Only a dialect whose rules contradict each other fails in the grammar and not here.
    if faults.count_errors() == 0 {
        let fault = Fault::new(Cause::Expected("a source that the dialect's rules agree on"), 0..0);
        faults.push_error(Diagnosis { fault, rules, repair: Applicability::Unsafe });
    }
    (program, faults)
}

fn run_pipeline<'a>(
    source: &'a str,
    rules: &'static Rules,
    goal: Goal,
    storage: Storage,
) -> (Program<'a>, ErrorList<Diagnosis>) {
    let mut tokens = quotes::lex_with_quote_repair(source, rules);
    let mut safe_repairs = offset_search::relocate_quotes(source, rules, &mut tokens);
    if goal == Goal::PartialTree {
        let (repaired, safe_parens) = parens::repair_parens(source, rules, tokens);
        // A paren and a quote that are both repaired are more likely one misread mistake.
        let is_quote = |token: &RawToken| token.kind == RawKind::UnterminatedString;
        let is_paren =
            |token: &RawToken| token.is_inserted() || token.kind == RawKind::ExtraCloseParen;
        safe_repairs.extend(safe_parens);
        if repaired.iter().any(is_quote) && repaired.iter().any(is_paren) {
            safe_repairs.clear();
        }
        tokens = repaired;
    }
    let faults = FaultCollector::new(source, rules, safe_repairs, storage);
    partial_tree::build_tree(source, rules, tokens, goal, faults)
}

/// Returns whether two repaired readings of one text have the same tree.
fn has_same_tree(first: &[RawToken], second: &[RawToken]) -> bool {
    let get_key = |token: &RawToken| {
        let span = if token.kind.depth_change() == 0 { token.span() } else { 0..0 };
        (!token.kind.is_deleted()).then_some((token.kind, span))
    };
    first.iter().filter_map(get_key).eq(second.iter().filter_map(get_key))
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
        let (recovered, faults) = run_pipeline(
            source,
            crate::sexpr::monomorphize::get_rules::<D>(),
            Goal::PartialTree,
            Storage::Bounded,
        );
        let parsed = D::parse(source);
        assert_eq!(faults.errors.is_empty(), parsed.is_ok(), "{source:?}");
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
