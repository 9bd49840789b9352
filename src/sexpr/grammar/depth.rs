//! The guard that bounds recursion.

use nom::error::{FromExternalError, ParseError};
use nom::{IResult, Parser};

use crate::input::{ParseInline, Text};
use crate::sexpr::error::{Cause, Fault};
use crate::text::MAX_DEPTH;

/// The nesting depth at an offset of the source.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Depth(usize);

impl Depth {
    /// The depth outside every call.
    pub const TOP: Self = Self(0);

    /// Parses the delimiter `open`, and returns the depth inside it. A recursive rule of your own
    /// that starts with this cannot overflow the stack.
    ///
    /// ```
    /// use callex::grammar::{Depth, Fault};
    /// use callex::nom::{IResult, Parser, character::complete::char, combinator::cut, multi::many0_count};
    /// use callex::{Error, Kind, Span};
    ///
    /// /// `list = "[" list* "]"`
    /// fn parse_list(input: Span<'_>, depth: Depth) -> IResult<Span<'_>, (), Fault> {
    ///     let (rest, depth) = depth.enter_level(input, char('['))?;
    ///     (many0_count(|input| parse_list(input, depth)), cut(char(']'))).map(drop).parse(rest)
    /// }
    ///
    /// let report = |source| Error::from_nom(source, parse_list(Span::new(source), Depth::TOP).unwrap_err());
    /// let nested = "[".repeat(100_000);
    /// assert_eq!(report(&nested).problems()[0].kind(), Kind::TooDeep);
    /// assert!(report("[[]").is_incomplete());
    /// ```
    ///
    /// # Errors
    /// `open`'s own error, or `Err::Failure` if the depth would exceed `MAX_DEPTH`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn enter_level<I: Text, E>(
        self,
        input: I,
        mut open: impl Parser<I, Error = E>,
    ) -> IResult<I, Self, E>
    where
        E: ParseError<I> + FromExternalError<I, Fault>,
    {
        let (rest, _) = open.parse_inline(input)?;
        if self.0 >= MAX_DEPTH {
            return Err(Fault::new(Cause::TooDeep, input.get_offset()..rest.get_offset())
                .into_failure(input));
        }
        Ok((rest, self.increment()))
    }

    #[inline(always)]
    pub(super) fn increment(self) -> Self {
        Self(self.0 + 1)
    }
}
