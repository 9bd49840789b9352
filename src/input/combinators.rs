//! A few of nom's combinators, in forms that are always inlined.
//!
//! Under cargo's default release profile, nom's own are compiled in another codegen unit. With
//! those, the call production runs at 0.45 to 0.85 times the speed that it has with these.

use nom::error::{ErrorKind, ParseError};
use nom::{Check, Emit, Err, IResult, Input, Mode, OutputM, OutputMode, PResult, Parser};

/// nom's `parse_complete`, for a composition that is too large for the compiler to inline by
/// itself.
pub(crate) trait ParseInline<I>: Parser<I> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn parse_inline(&mut self, input: I) -> IResult<I, Self::Output, Self::Error> {
        self.process::<EmitAll>(input)
    }
}

impl<I, P: Parser<I>> ParseInline<I> for P {}

/// Makes a parser of the function `rule`, as nom does for any function. Only hot productions need
/// it: it gains 10 to 25%.
#[inline(always)]
pub(crate) fn inline_rule<I, O, E: ParseError<I>, F>(rule: F) -> InlineRule<F>
where
    F: FnMut(I) -> IResult<I, O, E>,
{
    InlineRule(rule)
}

#[derive(Clone, Copy)]
pub(crate) struct InlineRule<F>(F);

impl<I, O, E: ParseError<I>, F: FnMut(I) -> IResult<I, O, E>> Parser<I> for InlineRule<F> {
    type Output = O;
    type Error = E;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn process<M: OutputMode>(&mut self, input: I) -> PResult<M, I, O, E> {
        convert_result::<M, _, _, _>(self.0(input))
    }
}

/// It is a function of its own so that, in a debug build, its temporaries are not on the stack
/// while a recursive rule runs. So are the closures of `map` and `map_err` in recursive rules.
#[cfg_attr(not(debug_assertions), inline(always))]
fn convert_result<M: OutputMode, I, O, E>(result: IResult<I, O, E>) -> PResult<M, I, O, E> {
    match result {
        Ok((rest, output)) => Ok((rest, M::Output::bind(|| output))),
        Err(Err::Error(error)) => Err(Err::Error(M::Error::bind(|| error))),
        Err(Err::Failure(error)) => Err(Err::Failure(error)),
        Err(Err::Incomplete(needed)) => Err(Err::Incomplete(needed)),
    }
}

/// Gives `rule` a stack frame of its own in a debug build, which is gone before a later rule
/// recurses.
#[inline(always)]
pub(crate) fn as_subrule<I, P: Parser<I>>(
    mut rule: P,
) -> impl Parser<I, Output = P::Output, Error = P::Error> {
    inline_rule(
        #[cfg_attr(not(debug_assertions), inline(always))]
        move |input| rule.parse_inline(input),
    )
}

/// Runs `rule` until it does not match or consumes nothing, and discards its outputs.
///
/// It is nom's `many0_count` without the count. That one costs 20 to 40% of a parse.
#[inline(always)]
pub(crate) fn repeat_rule<I: Input, P: Parser<I>>(
    mut rule: P,
) -> impl Parser<I, Output = (), Error = P::Error> {
    inline_rule(
        #[cfg_attr(not(debug_assertions), inline(always))]
        move |mut input: I| loop {
            match rule.process::<OutputM<Emit, Check, nom::Complete>>(input.clone()) {
                Ok((rest, _)) if rest.input_len() < input.input_len() => input = rest,
                Err(Err::Failure(error)) => return Err(Err::Failure(error)),
                _ => return Ok((input, ())),
            }
        },
    )
}

/// Collects `item` until `end` matches. A `Vec<()>` allocates nothing.
///
/// It is nom's `many_till`. It tries `end` first, so no item fails on each `)`, which gains 10 to
/// 28% over [`repeat_rule`].
#[inline(always)]
pub(crate) fn repeat_until<I: Input, P: Parser<I>>(
    mut item: P,
    mut end: impl Parser<I, Error = P::Error>,
) -> impl Parser<I, Output = Vec<P::Output>, Error = P::Error> {
    inline_rule(
        #[cfg_attr(not(debug_assertions), inline(always))]
        move |mut input: I| {
            let mut items = Vec::new();
            loop {
                if let Some(rest) = skip_match(&mut end, &input) {
                    return Ok((rest, items));
                }
                let result = item.parse_inline(input.clone());
                push_item(result, &mut input, &mut items)?;
            }
        },
    )
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn skip_match<I: Clone>(rule: &mut impl Parser<I>, input: &I) -> Option<I> {
    rule.process::<CheckOnly>(input.clone()).ok().map(|(rest, ())| rest)
}

#[cfg_attr(not(debug_assertions), inline(always))]
fn push_item<I: Input, O, E: ParseError<I>>(
    result: IResult<I, O, E>,
    input: &mut I,
    items: &mut Vec<O>,
) -> Result<(), Err<E>> {
    let (rest, item) = result?;
    if rest.input_len() == input.input_len() {
        return Err(Err::Error(E::from_error_kind(rest, ErrorKind::ManyTill)));
    }
    *input = rest;
    items.push(item);
    Ok(())
}

/// Consumes nothing, and fails if `is_rejected` holds for the next character. It is nom's
/// `not(satisfy(is_rejected))`.
#[inline(always)]
pub(crate) fn reject_char<I: Input<Item = char>, E: ParseError<I>>(
    is_rejected: impl Fn(char) -> bool,
) -> impl Parser<I, Output = (), Error = E> {
    inline_rule(
        #[cfg_attr(not(debug_assertions), inline(always))]
        move |input: I| match input.iter_elements().next() {
            Some(next) if is_rejected(next) => {
                Err(Err::Error(E::from_error_kind(input, ErrorKind::Not)))
            }
            _ => Ok((input, ())),
        },
    )
}

type CheckOnly = OutputM<Check, Check, nom::Complete>;
type EmitAll = OutputM<Emit, Emit, nom::Complete>;
