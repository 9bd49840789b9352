//! The counts of restored and of wrong fixes on the project's own files, with fixed seeds.

use callex::Syntax;

use crate::example_support::damage::{list_damages, run_trials};
use crate::example_support::language::{JsGoal, Reader};

const TRIAL_COUNT: usize = 20;

/// `min_restored` is the sum over all damages of the safe fixes, and of all fixes.
#[track_caller]
fn assert_accuracy(reader: Reader, source: &str, min_restored: [usize; 2], max_wrong: usize) {
    let (mut restored, mut wrong) = ([0, 0], 0);
    for &damage in list_damages(reader) {
        let tally = run_trials(reader, &[source.into()], damage, TRIAL_COUNT, 1);
        restored = [restored[0] + tally.safe.restored, restored[1] + tally.all.restored];
        wrong += tally.safe.wrong;
    }
    assert!(
        restored[0] >= min_restored[0] && restored[1] >= min_restored[1] && wrong <= max_wrong,
        "restored {restored:?}, wrong {wrong}"
    );
}

#[test]
fn sexpr_fixes_restore_enough_and_are_rarely_wrong() {
    let format_pad = |index: usize| {
        format!(
            "  (pad \"{index}\" smd rect\n    (at {index}.5 0)\n    (size 1 2)\n    (layers \"F.Cu\" \"F.Mask\"))\n"
        )
    };
    let source = format!("(footprint \"Test\"\n{})\n", (1..12).map(format_pad).collect::<String>());
    assert_accuracy(Reader::Sexpr(Syntax::KiCad), &source, [90, 95], 2);
}

#[test]
fn js_fixes_restore_enough_and_are_rarely_wrong() {
    assert_accuracy(
        Reader::Js(JsGoal::ScriptOrModule),
        include_str!("../../tools/compare_with_acorn.mjs"),
        [55, 85],
        1,
    );
}
