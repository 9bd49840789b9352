//! Decides which elements of a sequence were kept, changed, moved, inserted and removed.

use std::collections::HashMap;

use imara_diff::{Algorithm, Diff, InternedInput, Interner, Token};

use crate::sexpr::encode::Shape;

/// The number of candidates with which a changed element is compared.
const MAX_CANDIDATES: usize = 64;

/// The indexes are into the old elements, except those of a new one.
pub(super) enum Step {
    /// The old element becomes the new one, which may be equal.
    Keep(usize, usize),
    Remove(usize),
    /// An old element is repeated or moved here, with all of its text.
    Copy(usize),
    Insert(usize),
}

/// Returns the steps, in the order of the new elements.
pub(super) fn align_elements(old: &[Shape], new: &[Shape]) -> Vec<Step> {
    let mut input =
        InternedInput { before: Vec::new(), after: Vec::new(), interner: Interner::new(old.len()) };
    input.update_before(old.iter());
    input.update_after(new.iter());
    let diff = Diff::compute(Algorithm::Myers, &input);
    let index_tokens = |tokens: &[Token]| -> HashMap<_, _> {
        tokens.iter().enumerate().map(|(index, token)| (token.0, index)).collect()
    };
    let (old_indexes, new_indexes) = (index_tokens(&input.before), index_tokens(&input.after));
    // A scalar has no text to keep but its spelling, so it is simply changed.
    let is_compound = |shape: &Shape| !matches!(shape, Shape::Scalar(_));
    let find_copy =
        |index: usize| old_indexes.get(&input.after[index].0).filter(|_| is_compound(&new[index]));

    let (mut steps, mut old_index, mut new_index) = (Vec::new(), 0, 0);
    for hunk in diff.hunks() {
        let [before, after] =
            [hunk.before, hunk.after].map(|range| range.start as usize..range.end as usize);
        steps.extend(
            (old_index..before.start).zip(new_index..).map(|(old, new)| Step::Keep(old, new)),
        );
        (old_index, new_index) = (before.end, after.end);
        let is_moved = |&index: &usize| {
            is_compound(&old[index]) && new_indexes.contains_key(&input.before[index].0)
        };
        let (moved, changed): (Vec<_>, Vec<_>) = before.partition(is_moved);
        let added: Vec<_> = after.clone().filter(|&index| find_copy(index).is_none()).collect();
        let partners: HashMap<_, _> = match changed.len() <= added.len() {
            true => pair_similar(&changed, &added, |a, b| count_common(&old[a], &new[b]))
                .map(|(old, new)| (new, old))
                .collect(),
            false => {
                pair_similar(&added, &changed, |a, b| count_common(&new[a], &old[b])).collect()
            }
        };
        let kept: std::collections::HashSet<_> = partners.values().collect();
        steps.extend(
            moved
                .into_iter()
                .chain(changed.into_iter().filter(|index| !kept.contains(index)))
                .map(Step::Remove),
        );
        steps.extend(after.map(|index| match (partners.get(&index), find_copy(index)) {
            (Some(&old), _) => Step::Keep(old, index),
            (None, Some(&old)) => Step::Copy(old),
            (None, None) => Step::Insert(index),
        }));
    }
    steps.extend((old_index..old.len()).zip(new_index..).map(|(old, new)| Step::Keep(old, new)));
    steps
}

/// Pairs each of `fewer` with the most similar of `more` that keeps the order.
fn pair_similar(
    fewer: &[usize],
    more: &[usize],
    count_common: impl Fn(usize, usize) -> usize,
) -> impl Iterator<Item = (usize, usize)> {
    let mut start = 0;
    fewer.iter().enumerate().map(move |(position, &index)| {
        let candidates = (start..=more.len() - fewer.len() + position).take(MAX_CANDIDATES);
        let best =
            candidates.min_by_key(|&other| std::cmp::Reverse(count_common(index, more[other])));
        start = best.unwrap_or(start) + 1;
        (index, more[start - 1])
    })
}

/// Returns the number of equal leaves at equal paths.
fn count_common(first: &Shape, second: &Shape) -> usize {
    match (first, second) {
        (Shape::Struct(_, first), Shape::Struct(_, second)) => {
            first.iter().zip(second).map(|(a, b)| count_common(&a.1, &b.1)).sum()
        }
        (Shape::Sequence(first), Shape::Sequence(second))
        | (Shape::Tuple(first), Shape::Tuple(second)) => {
            first.iter().zip(second).map(|(a, b)| count_common(a, b)).sum()
        }
        (Shape::Some(first), Shape::Some(second)) => count_common(first, second),
        (Shape::Variant(a, first), Shape::Variant(b, second)) if a == b => {
            1 + count_common(first, second)
        }
        _ => usize::from(first == second),
    }
}
