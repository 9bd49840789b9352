//! [`OpenCall`]: nom's `context` for the parts of a call, with the spans that a report needs.

use std::cell::Cell;

use nom::error::{ErrorKind, FromExternalError, ParseError};
use nom::{Err, IResult, Parser};

use super::Depth;
use crate::input::{ParseInline, Text, inline_rule};
use crate::sexpr::error::{Cause, Fault};
use crate::text::TextRange;

/// A call whose `)` is still to come.
pub(super) struct OpenCall {
    start: usize,
    callee: Cell<TextRange>,
}

impl OpenCall {
    #[inline(always)]
    pub(super) fn new(input: impl Text) -> Self {
        Self { start: input.get_offset(), callee: Cell::default() }
    }

    /// Runs `callee`, whose mismatch is a missing name.
    #[inline(always)]
    pub(super) fn expect_callee<I: Text, O, E: ParseError<I> + FromExternalError<I, Fault>>(
        &self,
        callee: &mut impl Parser<I, Output = O, Error = E>,
    ) -> impl Parser<I, Output = O, Error = E> {
        inline_rule(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |input: I| match callee.parse_inline(input) {
                Ok((rest, output)) => {
                    self.callee.set((input.get_offset()..rest.get_offset()).into());
                    Ok((rest, output))
                }
                Err(Err::Error(_)) => Err(Err::Error(self.create_error(input, Cause::MissingName))),
                Err(failure) => Err(failure),
            },
        )
    }

    /// Runs `argument` at `depth`. Its own error is kept if that has read further.
    #[inline(always)]
    pub(super) fn expect_argument<I: Text, O, E: ParseError<I> + FromExternalError<I, Fault>>(
        &self,
        argument: &mut impl FnMut(I, Depth) -> IResult<I, O, E>,
        depth: Depth,
    ) -> impl Parser<I, Output = O, Error = E> {
        inline_rule(
            #[cfg_attr(not(debug_assertions), inline(always))]
            move |input: I| {
                argument(input, depth).map_err(|error| match error {
                    Err::Error(error) => {
                        let own = self.create_error(input, Cause::Expected("an argument or `)`"));
                        Err::Error(if input.input_len() == 0 { own } else { error.or(own) })
                    }
                    failure => failure,
                })
            },
        )
    }

    /// At the end of the input, the cause is the unclosed call.
    #[inline(always)]
    fn create_error<I: Text, E: FromExternalError<I, Fault>>(&self, input: I, cause: Cause) -> E {
        let fault = if input.input_len() == 0 {
            let expected_offset = input.get_offset() as u32;
            let cause =
                Cause::UnclosedCall { callee: self.callee.get(), expected_offset, count: 1 };
            Fault::new(cause, self.start..self.start + 1)
        } else {
            Fault::from_next_char(input, cause)
        };
        E::from_external_error(input, ErrorKind::Fail, fault)
    }
}
