//! Tries corrections in the order of their cost, and decides whether the best one is safe.

use super::error_context::Imbalance;
use super::trial::{Baseline, Trial};
use super::weights::WEIGHTS;
use crate::diagnostic::Applicability;
use crate::js::TokenKind;
use crate::js::error::SyntaxError;
use crate::text::TextEdit;

/// The number of corrections of one error that are parsed.
const MAX_TRIALS: usize = 48;

/// A possible correction.
pub(super) struct Candidate {
    /// What to report, or `None` for a placeholder, whose edits are not suggested.
    pub(super) error: Option<SyntaxError>,
    pub(super) edits: Vec<TextEdit>,
    /// In nats, relative to the unchanged text.
    cost: f32,
    /// The best that it can be, whatever its margin.
    pub(super) applicability: Applicability,
    pub(super) imbalance_change: Imbalance,
}

impl Candidate {
    pub(super) fn new(error: Option<SyntaxError>, edits: Vec<TextEdit>, cost: f32) -> Self {
        Self {
            error,
            edits,
            cost,
            applicability: Applicability::Safe,
            imbalance_change: Imbalance::default(),
        }
    }

    pub(super) fn into_guess(self) -> Self {
        Self { applicability: Applicability::Unsafe, ..self }
    }

    /// Records the kinds of the tokens that it adds and removes, which may be brackets.
    pub(super) fn with_brackets(
        self,
        added: Option<TokenKind>,
        removed: Option<TokenKind>,
    ) -> Self {
        Self {
            imbalance_change: Imbalance::from_kinds(added) - Imbalance::from_kinds(removed),
            ..self
        }
    }

    pub(super) fn is_safe(&self) -> bool {
        self.error.is_some() && self.applicability == Applicability::Safe
    }

    /// Returns whether it matches a pattern that is evidence by itself.
    pub(super) fn is_distinctive(&self) -> bool {
        self.cost == WEIGHTS.distinctive_pattern
    }
}

/// Returns the cheapest of `candidates` that removes the error of `baseline`, with its
/// applicability.
pub(super) fn select_correction(
    candidates: Vec<Candidate>,
    baseline: &mut Baseline<'_>,
    imbalance: Imbalance,
) -> Option<(Candidate, Trial)> {
    let add_imbalance_cost = |candidate: Candidate| {
        let is_unpaired = imbalance + candidate.imbalance_change != Imbalance::default();
        let is_worse =
            (imbalance + candidate.imbalance_change).count_unpaired() >= imbalance.count_unpaired();
        let penalty = WEIGHTS.remaining_error * f32::from(is_unpaired && is_worse);
        (candidate.cost + penalty, candidate)
    };
    let mut ranked: Vec<_> = candidates.into_iter().map(add_imbalance_cost).collect();
    ranked.sort_by(|a, b| a.0.total_cmp(&b.0));
    ranked.dedup_by(|a, b| a.1.edits == b.1.edits);

    let mut valid: Vec<(f32, Candidate, Trial)> = Vec::new();
    let mut untried_cost = f32::INFINITY;
    for (index, (cost, candidate)) in ranked.into_iter().enumerate() {
        let is_decided = valid.iter().any(|(best, ..)| cost >= best + WEIGHTS.safe_margin);
        if is_decided || index == MAX_TRIALS || !baseline.has_budget() {
            untried_cost = cost;
            break;
        }
        if let Some(trial) = baseline.try_candidate(&candidate) {
            let error_cost =
                candidate.cost + WEIGHTS.remaining_error * f32::from(trial.reveals_error);
            valid.push((cost.max(error_cost), candidate, trial));
        }
    }
    valid.sort_by(|a, b| a.0.total_cmp(&b.0));
    // `f(a));` is better explained by an extra `)` than by a missing `(`, which gives the same
    // tree.
    let is_deletion =
        |candidate: &Candidate| candidate.edits.iter().all(|edit| edit.replacement.is_empty());
    if let Some(index) = valid
        .iter()
        .position(|other| other.2.fingerprint == valid[0].2.fingerprint && is_deletion(&other.1))
    {
        valid[index].0 = valid[0].0;
        valid.swap(0, index);
    }
    let mut valid = valid.into_iter();
    let (cost, best, trial) = valid.next()?;
    let rival_cost = valid
        .find(|other| other.2.fingerprint != trial.fingerprint)
        .map_or(untried_cost, |other| other.0.min(untried_cost));
    let is_safe =
        rival_cost >= cost + WEIGHTS.safe_margin && (!trial.reveals_error || best.is_distinctive());
    Some((if is_safe { best } else { best.into_guess() }, trial))
}
