//! Collects errors in bounded memory.

use super::Describe;
use crate::text::MAX_PROBLEMS;

/// The first [`MAX_PROBLEMS`] errors in source order, and the count of the others.
pub(crate) struct ErrorList<E> {
    pub(super) errors: Vec<E>,
    pub(super) omitted_count: usize,
}

impl<E> Default for ErrorList<E> {
    fn default() -> Self {
        Self { errors: Vec::new(), omitted_count: 0 }
    }
}

#[allow(dead_code, reason = "only an optional language uses some methods")]
impl<E: Describe> ErrorList<E> {
    #[inline]
    pub(crate) fn count_errors(&self) -> usize {
        self.errors.len() + self.omitted_count
    }

    /// Keeps the stored errors for which `is_kept` holds, and none of the omitted ones.
    pub(crate) fn retain_errors(&mut self, is_kept: impl FnMut(&E) -> bool) {
        self.errors.retain(is_kept);
        self.omitted_count = 0;
    }

    pub(crate) fn append_list(&mut self, other: Self) {
        self.omitted_count += other.omitted_count;
        other.errors.into_iter().for_each(|error| self.push_error(error));
    }

    #[cold]
    pub(crate) fn push_error(&mut self, error: E) {
        if self.errors.len() == 2 * MAX_PROBLEMS {
            self.sort_and_truncate();
        }
        self.errors.push(error);
    }

    /// Returns the stored errors. The last is the most recent.
    pub(crate) fn errors_mut(&mut self) -> &mut [E] {
        &mut self.errors
    }

    pub(super) fn sort_and_truncate(&mut self) {
        self.errors.sort_by_key(|error| error.span().start);
        self.omitted_count += self.errors.len().saturating_sub(MAX_PROBLEMS);
        self.errors.truncate(MAX_PROBLEMS);
    }
}
