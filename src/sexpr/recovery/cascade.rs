//! Collects faults so that one mistake gives one problem.

use crate::diagnostic::ErrorList;
use crate::sexpr::error::{Cause, Fault};
use crate::text::find_line_end;

pub(super) struct FaultCollector<'a> {
    source: &'a str,
    faults: ErrorList<Fault>,
    /// Once the syntax is in doubt, only the faults that say so are meaningful.
    is_ambiguous: bool,
    /// The end of the line of the latest unterminated token. Its real end is a guess, so the parens
    /// up to here are too.
    suppress_until_offset: Option<usize>,
    is_depth_error_reported: bool,
}

impl<'a> FaultCollector<'a> {
    pub(super) fn new(source: &'a str) -> Self {
        Self {
            source,
            faults: ErrorList::default(),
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
                (self.faults, self.is_ambiguous) = (ErrorList::default(), true)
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
        self.faults.push_error(fault);
    }

    pub(super) fn last_cause(&mut self) -> Option<Cause> {
        self.faults.errors_mut().last().map(|fault| fault.cause)
    }

    pub(super) fn into_list(self) -> ErrorList<Fault> {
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
        let Some(last) = self.faults.errors_mut().last_mut() else { return false };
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
        true
    }
}
