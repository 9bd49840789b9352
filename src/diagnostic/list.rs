//! Collects errors in bounded memory.

use super::Describe;
use crate::text::MAX_PROBLEMS;

/// How many errors a list stores.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Storage {
    /// The first [`MAX_PROBLEMS`] in source order. It counts the others.
    #[default]
    Bounded,
    /// All, so that every suggestion can be applied.
    Unbounded,
}

/// The errors of one source.
pub(crate) struct ErrorList<E> {
    pub(crate) errors: Vec<E>,
    pub(crate) omitted_count: usize,
    storage: Storage,
}

impl<E> Default for ErrorList<E> {
    fn default() -> Self {
        Self::new(Storage::Bounded)
    }
}

impl<E> ErrorList<E> {
    pub(crate) fn new(storage: Storage) -> Self {
        Self { errors: Vec::new(), omitted_count: 0, storage }
    }
}

impl<E: Describe> ErrorList<E> {
    #[inline]
    pub(crate) fn count_errors(&self) -> usize {
        self.errors.len() + self.omitted_count
    }

    #[cold]
    pub(crate) fn push_error(&mut self, error: E) {
        if self.errors.len() == 2 * MAX_PROBLEMS {
            self.sort_and_truncate();
        }
        self.errors.push(error);
    }

    pub(super) fn sort_and_truncate(&mut self) {
        self.errors.sort_by_key(|error| error.span().start);
        if self.storage == Storage::Bounded {
            self.omitted_count += self.errors.len().saturating_sub(MAX_PROBLEMS);
            self.errors.truncate(MAX_PROBLEMS);
        }
    }
}
