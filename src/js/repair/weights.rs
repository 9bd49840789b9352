//! Every weight of the repair model, in nats: a cost of 1 makes a reading e times less likely.
//!
//! `docs/errors.md` has the method that chose them, and the held-out counts.

pub(super) struct Weights {
    /// By how much every correction with another tree must cost more than a safe one.
    pub(super) safe_margin: f32,
    /// A correction that leaves a bracket unpaired or reveals another error.
    pub(super) remaining_error: f32,
    /// The prior of each kind of single-token correction. Deleting a repeated token has none.
    pub(super) insertion: f32,
    pub(super) deletion: f32,
    pub(super) open_brace_deletion: f32,
    pub(super) replacement: f32,
    /// A bracket inside a name that occurs once, as in `fooa)`.
    pub(super) split_name: f32,
    /// The gain for each part of such a name that occurs elsewhere.
    pub(super) known_name: f32,
    /// An insertion that also needs whitespace which the source does not have.
    pub(super) added_whitespace: f32,
    /// A line that is not indented under its bracket, or a closer that is not aligned with its
    /// opener.
    pub(super) misplaced_line: f32,
    /// A statement or an element that is not aligned with its siblings.
    pub(super) misaligned_sibling: f32,
    /// The factor of the cost of a token after the two before it.
    pub(super) sequence_factor: f32,
    /// The factor of the cost of a token in its bracket.
    pub(super) structure_factor: f32,
    /// The factor of the cost of the whitespace between two tokens.
    pub(super) spacing_factor: f32,
    /// The whole cost of a match of a distinctive pattern, such as `elif`.
    pub(super) distinctive_pattern: f32,
    /// The whole cost of a match of any other pattern.
    pub(super) common_pattern: f32,
}

pub(super) const WEIGHTS: Weights = Weights {
    safe_margin: 5.2,
    remaining_error: 12.0,
    insertion: 2.0,
    deletion: 13.0,
    open_brace_deletion: 24.0,
    replacement: 7.0,
    split_name: 3.0,
    known_name: 4.0,
    added_whitespace: 2.0,
    misplaced_line: 4.0,
    misaligned_sibling: 7.0,
    sequence_factor: 0.5,
    structure_factor: 0.3,
    spacing_factor: 1.5,
    distinctive_pattern: -40.0,
    common_pattern: -6.0,
};
