//! [`Findings`]: the stored problems of an error, and the suggestions of those beyond the limit.

use std::collections::HashMap;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::snippet::NamedSource;
use super::{Describe, ErrorList, Problem, Source, Storage, Suggestion};
use crate::text::MAX_PROBLEMS;

/// A closure that an error can hold.
pub(crate) trait Shared: Send + Sync + UnwindSafe + RefUnwindSafe + 'static {}

impl<T: Send + Sync + UnwindSafe + RefUnwindSafe + 'static> Shared for T {}

pub(super) type Lazy<T> = Arc<dyn Fn() -> T + Send + Sync + UnwindSafe + RefUnwindSafe>;

#[derive(Clone, Default)]
pub(super) struct Findings {
    /// Never empty in an error.
    pub(super) problems: Vec<Problem>,
    pub(super) omitted_count: usize,
    /// The suggestions of the omitted problems, with their source. They may repeat stored ones.
    pub(super) omitted_suggestions: Vec<(Arc<Source>, Lazy<Vec<Suggestion>>)>,
}

impl Findings {
    /// `list` is the bounded result of `explain`, which runs again for the omitted suggestions.
    pub(super) fn collect_problems<E: Describe>(
        source: &Arc<Source>,
        mut list: ErrorList<E>,
        explain: impl Fn(&str, Storage) -> ErrorList<E> + Shared,
    ) -> Self {
        list.sort_and_truncate();
        let file = Arc::new(NamedSource { name: None, source: source.clone() });
        let problems = list.errors.into_iter().map(|error| Problem::new(error, file.clone()));
        let mut findings = Self {
            problems: problems.collect(),
            omitted_count: list.omitted_count,
            ..Self::default()
        };
        let source = source.clone();
        let list_suggestions = move || {
            let mut list = explain(&source.original_text(), Storage::Unbounded);
            list.sort_and_truncate();
            list.errors.iter().map(|error| error.format_message(&source).suggestion).collect()
        };
        if findings.omitted_count > 0 {
            findings.omitted_suggestions.push((file.source.clone(), Arc::new(list_suggestions)));
        }
        findings
    }

    /// Merges `parts`, and sorts the problems by file name and then by offset.
    pub(super) fn merge_all(parts: impl Iterator<Item = Self>) -> Self {
        let mut merged = Self::default();
        // The distinct sources of each name. Equal texts are merged, which frees their copies.
        let mut files_by_name: HashMap<Option<String>, Vec<Arc<NamedSource>>> = HashMap::new();
        let mut indexed_problems = Vec::new();
        for part in parts {
            merged.omitted_count += part.omitted_count;
            merged.omitted_suggestions.extend(part.omitted_suggestions);
            for problems in part.problems.chunk_by(|a, b| Arc::ptr_eq(&a.file, &b.file)) {
                let file = &problems[0].file;
                let files = files_by_name.entry(file.name.clone()).or_default();
                let known =
                    files.iter().rposition(|other| other.source.has_same_text(&file.source));
                let index = known.unwrap_or(files.len());
                files.extend(known.is_none().then(|| file.clone()));
                let problems =
                    problems.iter().map(|problem| problem.clone_into_file(&files[index]));
                indexed_problems.extend(problems.map(|problem| (index, problem)));
            }
            if indexed_problems.len() >= 2 * MAX_PROBLEMS {
                merged.sort_and_truncate(&mut indexed_problems);
            }
        }
        merged.sort_and_truncate(&mut indexed_problems);
        merged.problems = indexed_problems.into_iter().map(|(_, problem)| problem).collect();
        merged
    }

    fn sort_and_truncate(&mut self, problems: &mut Vec<(usize, Problem)>) {
        problems.sort_by(|(left_index, left), (right_index, right)| {
            let left_key = (&left.file.name, left_index, left.span().start);
            left_key.cmp(&(&right.file.name, right_index, right.span().start))
        });
        let omitted = problems.split_off(problems.len().min(MAX_PROBLEMS));
        self.omitted_count += omitted.len();
        for run in omitted.chunk_by(|a, b| Arc::ptr_eq(&a.1.file, &b.1.file)) {
            let suggestions = run.iter().map(|(_, problem)| problem.suggestion());
            let suggestions: Vec<_> =
                suggestions.filter(|other| !other.edits.is_empty()).cloned().collect();
            self.omitted_suggestions
                .push((run[0].1.file.source.clone(), Arc::new(move || suggestions.clone())));
        }
    }
}
