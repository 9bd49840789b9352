//! Every weight of the recovery model, in nats: a cost of 1 makes a reading e times less likely.
//!
//! `docs/errors.md` has the method that chose them, and the held-out counts.

use super::{RawKind, RawToken};

pub(super) struct Weights {
    /// By how much every reading with another tree must cost more than a safe one.
    pub(super) safe_margin: f32,
    /// The further margin for code, in which lists lack names or have atoms after them. The model
    /// misjudges that more often than data.
    pub(super) irregularity_margin: f32,
    /// The gain of the line that satisfies the indentation best.
    pub(super) indentation_score: f32,
    /// A line outside the search makes a repair unsafe if its indentation score is within this of
    /// the repair's, or if it scores more than `rival_score` by itself. Two adjacent lines score
    /// 492.
    pub(super) tied_score: f32,
    pub(super) rival_score: f32,

    /// The prior of a `)` at another offset than the indentation gave it.
    pub(super) moved_paren: f32,
    /// The prior of a missing `(`, where an extra `)` would also balance the source.
    pub(super) missing_open_paren: f32,
    /// The factor of the margin against it, so that a fix is not safe only because it is rarer.
    pub(super) open_paren_margin_factor: f32,
    /// A reading in which the parens do not balance.
    pub(super) imbalance: f32,
    /// A reading that is itself an error, such as a call without a name.
    pub(super) invalid_form: f32,

    /// Each word or paren that a closing quote puts inside the string.
    pub(super) word_in_string: f32,
    /// The same, for a word that the nearby code uses as an atom.
    pub(super) atom_in_string: f32,

    /// An element on the line on which a list ends that started a line.
    pub(super) after_leading_list: f32,
    /// A `)` that starts a line, and is not under its `(` or that line's first token.
    pub(super) misaligned_close: f32,
    /// A line that is not indented under its list, or a top-level line that is indented.
    pub(super) misplaced_line: f32,
    /// A line that is not aligned with its previous sibling.
    pub(super) misaligned_sibling: f32,
    /// A line that is left of its list's `(`, or far right of it without a sibling above.
    pub(super) unusual_indentation: f32,
    /// How much each earlier occurrence of an unusual layout lowers its cost.
    pub(super) layout_learning_rate: f32,

    /// The factor of the cost of a child's name, after its parent and its previous sibling.
    pub(super) class_factor: f32,
    /// The factor of the cost of a child's kind and line break, at its index in its parent.
    pub(super) shape_factor: f32,
}

pub(super) const WEIGHTS: Weights = Weights {
    safe_margin: 4.0,
    irregularity_margin: 3.5,
    indentation_score: 18.0,
    tied_score: 0.0,
    rival_score: 200.0,
    moved_paren: 3.5,
    missing_open_paren: 5.0,
    open_paren_margin_factor: 1.55,
    imbalance: 30.0,
    invalid_form: 14.0,
    word_in_string: 2.4,
    atom_in_string: 9.0,
    after_leading_list: 4.0,
    misaligned_close: 4.0,
    misplaced_line: 12.0,
    misaligned_sibling: 7.0,
    unusual_indentation: 4.0,
    layout_learning_rate: 0.2,
    class_factor: 0.5,
    shape_factor: 0.7,
};

/// Returns by how much a reading with another tree must cost more than a safe one of `tokens`.
pub(super) fn compute_safe_margin(tokens: &[RawToken]) -> f32 {
    /// The share of irregular lists from which a text counts wholly as code.
    const CODE_SHARE: f32 = 0.15;
    let is_irregular = |pair: &&[RawToken]| match pair[0].kind {
        RawKind::OpenParen => pair[1].kind != RawKind::Name,
        RawKind::CloseParen => pair[1].kind.depth_change() == 0,
        _ => false,
    };
    let list_count = tokens.iter().filter(|token| token.kind == RawKind::OpenParen).count();
    let share = tokens.windows(2).filter(is_irregular).count() as f32 / list_count.max(1) as f32;
    WEIGHTS.safe_margin + WEIGHTS.irregularity_margin * (share / CODE_SHARE).min(1.0)
}
