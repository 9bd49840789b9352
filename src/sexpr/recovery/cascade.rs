//! Collects faults so that one mistake gives one problem.

use super::RawToken;
use crate::diagnostic::{Applicability, ErrorList, Storage};
use crate::sexpr::error::{Cause, Fault};
use crate::sexpr::messages::Diagnosis;
use crate::sexpr::rules::Rules;
use crate::text::find_line_end;

pub(super) struct FaultCollector<'a> {
    source: &'a str,
    rules: &'static Rules,
    safe_repairs: Vec<RawToken>,
    faults: ErrorList<Diagnosis>,
    /// Once the syntax is in doubt, only the faults that say so are meaningful.
    is_ambiguous: bool,
    /// The end of the line of the latest unterminated token. Its real end is a guess, so the parens
    /// up to here are too.
    suppress_until_offset: Option<usize>,
    is_depth_error_reported: bool,
}

impl<'a> FaultCollector<'a> {
    pub(super) fn new(
        source: &'a str,
        rules: &'static Rules,
        safe_repairs: Vec<RawToken>,
        storage: Storage,
    ) -> Self {
        Self {
            source,
            rules,
            safe_repairs,
            faults: ErrorList::new(storage),
            is_ambiguous: false,
            suppress_until_offset: None,
            is_depth_error_reported: false,
        }
    }

    pub(super) fn start_top_level_expression(&mut self) {
        self.is_depth_error_reported = false;
    }

    #[cold]
    pub(super) fn add_fault(&mut self, fault: Fault) {
        if self.is_cascade_error(fault) || self.merge_with_previous(fault) {
            return;
        }
        match fault.cause {
            Cause::Ambiguous(_) if !self.is_ambiguous => {
                self.faults.errors.clear();
                self.faults.omitted_count = 0;
                self.is_ambiguous = true;
            }
            Cause::TooDeep => self.is_depth_error_reported = true,
            Cause::UnterminatedComment | Cause::UnterminatedSymbol => {
                self.suppress_until_offset = Some(self.source.len())
            }
            Cause::UnterminatedString { expected_offset }
                if !self.is_suppressed(expected_offset) =>
            {
                self.suppress_until_offset =
                    Some(find_line_end(self.source, expected_offset as usize));
            }
            _ => {}
        }
        let repair_end = match fault.cause {
            Cause::UnclosedCall { expected_offset, .. }
            | Cause::UnterminatedString { expected_offset } => expected_offset,
            Cause::MissingOpenParen { .. } => fault.span.start,
            _ => fault.span.end,
        };
        let is_safe =
            self.safe_repairs.iter().any(|repair| repair.span().end == repair_end as usize);
        self.faults.push_error(Diagnosis {
            fault,
            rules: self.rules,
            repair: Applicability::safe_if(is_safe),
        });
    }

    pub(super) fn last_cause(&mut self) -> Option<Cause> {
        self.faults.errors.last().map(|last| last.fault.cause)
    }

    pub(super) fn into_list(self) -> ErrorList<Diagnosis> {
        self.faults
    }

    fn is_suppressed(&self, offset: u32) -> bool {
        self.suppress_until_offset.is_some_and(|end| offset as usize <= end)
    }

    fn is_cascade_error(&self, fault: Fault) -> bool {
        match fault.cause {
            Cause::Ambiguous(_) => false,
            _ if self.is_ambiguous => true,
            Cause::TooDeep => self.is_depth_error_reported,
            Cause::UnclosedCall { expected_offset, .. } => self.is_suppressed(expected_offset),
            Cause::UnmatchedParen
            | Cause::MissingOpenParen { .. }
            | Cause::ExtraOpenParen { .. }
            | Cause::MissingExpression => self.is_suppressed(fault.span.start),
            _ => false,
        }
    }

    /// Merges `fault` into the last one if they are a run of missing or of extra parens.
    fn merge_with_previous(&mut self, fault: Fault) -> bool {
        let Some(Diagnosis { fault: last, repair, .. }) = self.faults.errors.last_mut() else {
            return false;
        };
        match (&mut last.cause, fault.cause) {
            (
                Cause::UnclosedCall { expected_offset, count, .. },
                Cause::UnclosedCall { expected_offset: other, count: added, .. },
            ) if *expected_offset == other => *count += added,
            (Cause::UnmatchedParen, Cause::UnmatchedParen) if last.span.end == fault.span.start => {
                last.span.end = fault.span.end
            }
            (Cause::MissingExpression, Cause::MissingExpression)
                if last.span.start == fault.span.end =>
            {
                last.span.start = fault.span.start
            }
            _ => return false,
        }
        *repair = Applicability::Unsafe;
        true
    }
}
