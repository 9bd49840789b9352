//! The recursive call production.

use std::ops::Range;

use nom::combinator::cut;
use nom::error::{FromExternalError, ParseError};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Parser};

use super::Depth;
use super::open_call::OpenCall;
use crate::input::{ParseInline, Text, as_subrule, inline_rule, repeat_until};
use crate::sexpr::error::Fault;
use crate::sexpr::token::paren::{match_close_paren, match_open_paren};

/// The output of [`call`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CallParts<N, A> {
    /// The output of the rule for the name.
    pub callee: N,
    /// The output of the rule for each argument.
    pub arguments: Vec<A>,
    /// The bytes from `(` to `)`.
    pub span: Range<usize>,
}

/// Returns a parser for a call, such as `(add 2 3)`, with your rules for its parts.
///
/// ```text
/// call = "(" callee argument* ")"
/// ```
///
/// `trivia` runs between the parts. `argument` receives the depth to pass on if it recurses, which
/// holds any grammar to `MAX_DEPTH`. After the `(` the rule is committed: it returns `Err::Failure`
/// at the offset where it stopped. The [module's page](super) has an example.
#[inline(always)]
pub fn call<I: Text, N, A, E>(
    depth: Depth,
    trivia: impl Parser<I, Error = E> + Copy,
    mut callee: impl Parser<I, Output = N, Error = E>,
    mut argument: impl FnMut(I, Depth) -> IResult<I, A, E>,
) -> impl Parser<I, Output = CallParts<N, A>, Error = E>
where
    E: ParseError<I> + FromExternalError<I, Fault>,
{
    inline_rule(
        #[cfg_attr(not(debug_assertions), inline(always))]
        move |input: I| {
            let (rest, depth) = depth.enter_level(input, match_open_paren())?;
            let open_call = OpenCall::new(input);
            let callee =
                as_subrule(delimited(trivia, open_call.expect_callee(&mut callee), trivia));
            let argument = open_call.expect_argument(&mut argument, depth);
            let arguments = repeat_until(terminated(argument, trivia), match_close_paren());
            cut((callee, arguments)).parse_inline(rest).map(|(rest, (callee, arguments))| {
                let span = input.get_offset()..rest.get_offset();
                (rest, CallParts { callee, arguments, span })
            })
        },
    )
}
