//! The recursive call production.

use std::ops::Range;

use nom::error::{ErrorKind, FromExternalError, ParseError};
use nom::{Err, IResult, Parser};

use super::Depth;
use crate::input::Text;
use crate::sexpr::error::{Cause, Fault};
use crate::sexpr::token::paren::{lex_close_paren, lex_open_paren};
use crate::text::TextRange;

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
pub fn call<I: Text, N, A, E>(
    depth: Depth,
    trivia: impl Parser<I, Error = E> + Copy,
    mut callee: impl Parser<I, Output = N, Error = E>,
    mut argument: impl FnMut(I, Depth) -> IResult<I, A, E>,
) -> impl Parser<I, Output = CallParts<N, A>, Error = E>
where
    E: ParseError<I> + FromExternalError<I, Fault>,
{
    move |input| {
        let skip_trivia = |input, _| ({ trivia }).parse_complete(input).map(|(rest, _)| rest);
        parse_call(
            input,
            depth,
            &mut Rules(skip_trivia, |input| callee.parse_complete(input), &mut argument),
        )
    }
}

/// The rules for the parts of a call. One value has them all, so that they can share a tree builder.
pub(super) trait CallRules<I, E> {
    type Callee;
    type Argument;

    fn skip_trivia(&mut self, input: I, depth: Depth) -> Result<I, Err<E>>;
    fn parse_callee(&mut self, input: I) -> IResult<I, Self::Callee, E>;
    fn parse_argument(&mut self, input: I, depth: Depth) -> IResult<I, Self::Argument, E>;
}

/// ```text
/// call = "(" callee argument* ")"
/// ```
#[inline(always)]
pub(super) fn parse_call<I: Text, E, R: CallRules<I, E>>(
    input: I,
    depth: Depth,
    rules: &mut R,
) -> IResult<I, CallParts<R::Callee, R::Argument>, E>
where
    E: ParseError<I> + FromExternalError<I, Fault>,
{
    let (rest, depth) = depth.enter_level(input, |input| lex_open_paren(input))?;
    let callee_input = rules.skip_trivia(rest, depth)?;
    let (mut rest, callee) = rules.parse_callee(callee_input).map_err(|error| {
        commit_error(
            error,
            callee_input,
            Cause::MissingName,
            input.get_offset(),
            TextRange::default(),
        )
    })?;
    let callee_span = (callee_input.get_offset()..rest.get_offset()).into();

    let mut arguments = Vec::new();
    loop {
        rest = rules.skip_trivia(rest, depth)?;
        if let Ok((rest, _)) = lex_close_paren::<I, ()>(rest) {
            return Ok((
                rest,
                CallParts { callee, arguments, span: input.get_offset()..rest.get_offset() },
            ));
        }
        let result = match rules.parse_argument(rest, depth) {
            Ok((after, _)) if after.input_len() == rest.input_len() => {
                Err(Err::Error(E::from_error_kind(rest, ErrorKind::Many0)))
            }
            result => result,
        };
        let cause = Cause::Expected("an argument or `)`");
        let (after, argument) = result
            .map_err(|error| commit_error(error, rest, cause, input.get_offset(), callee_span))?;
        arguments.push(argument);
        rest = after;
    }
}

/// nom's `cut` with a cause. At the end of the input, the cause is the unclosed call at `start`.
#[inline(always)]
fn commit_error<I: Text, E>(
    error: Err<E>,
    input: I,
    cause: Cause,
    start: usize,
    callee: TextRange,
) -> Err<E>
where
    E: ParseError<I> + FromExternalError<I, Fault>,
{
    let Err::Error(error) = error else { return error };
    if input.input_len() == 0 {
        let cause =
            Cause::UnclosedCall { callee, expected_offset: input.get_offset() as u32, count: 1 };
        return Fault::new(cause, start..start + 1).into_failure(input);
    }
    let own_error =
        E::from_external_error(input, ErrorKind::Fail, Fault::from_next_char(input, cause));
    // `or` keeps the rule's error if that read further, as into a delimiter of its own.
    Err::Failure(if cause == Cause::MissingName { own_error } else { error.or(own_error) })
}

/// The rules for trivia, the callee and an argument, as closures.
struct Rules<T, C, A>(T, C, A);

impl<I, E, N, O, T, C, A> CallRules<I, E> for Rules<T, C, A>
where
    T: FnMut(I, Depth) -> Result<I, Err<E>>,
    C: FnMut(I) -> IResult<I, N, E>,
    A: FnMut(I, Depth) -> IResult<I, O, E>,
{
    type Callee = N;
    type Argument = O;

    fn skip_trivia(&mut self, input: I, depth: Depth) -> Result<I, Err<E>> {
        self.0(input, depth)
    }

    fn parse_callee(&mut self, input: I) -> IResult<I, N, E> {
        self.1(input)
    }

    fn parse_argument(&mut self, input: I, depth: Depth) -> IResult<I, O, E> {
        self.2(input, depth)
    }
}
