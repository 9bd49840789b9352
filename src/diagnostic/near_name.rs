//! Finds the name that a misspelled one was meant to be.

/// Longer names are not compared, which bounds the quadratic distance.
const MAX_NAME_BYTES: usize = 64;

/// Returns the value of the candidate whose name is nearest to `name`, if it is within one edit for
/// every three characters.
pub(crate) fn find_near_name<'n, T>(
    name: &str,
    candidates: impl Iterator<Item = (&'n str, T)>,
) -> Option<T> {
    let (name, max_distance) = (name.to_lowercase(), name.len().div_ceil(4).max(name.len() / 3));
    let comparable = candidates.filter(|(other, _)| {
        other.len().max(name.len()) <= MAX_NAME_BYTES
            && other.len().abs_diff(name.len()) <= max_distance
    });
    let distances = comparable
        .map(|(other, value)| (strsim::osa_distance(&name, &other.to_lowercase()), value));
    distances
        .filter(|&(distance, _)| distance <= max_distance && distance < name.len())
        .min_by_key(|&(distance, _)| distance)
        .map(|(_, value)| value)
}
