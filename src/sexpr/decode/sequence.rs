//! Sequences: a run of expressions, and the calls that one field names.

use std::cell::Cell;

use serde::de::{DeserializeSeed, Error as _, SeqAccess, Visitor};

use super::DecodeSession;
use super::decoder::{Decoder, Input, Params};
use super::error::{ControlFlow, DecodeError, Result};
use crate::sexpr::{Call, Expr, Exprs};

/// Decodes `seed`, and locates an error that its own conversion raises.
#[cfg_attr(not(debug_assertions), inline(always))]
pub(super) fn decode_seed<'p, S: DeserializeSeed<'p>>(
    session: &DecodeSession<'p>,
    input: Input<'_, 'p>,
    seed: S,
) -> Result<S::Value> {
    seed.deserialize(Decoder::new(session, input))
        .map_err(|error| error.with_span(session.latest_span.get().to_range()))
}

#[inline]
pub(super) fn visit_exprs<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    exprs: &mut impl Iterator<Item = Expr<'p>>,
    visitor: V,
) -> Result<V::Value> {
    visitor.visit_seq(ExprSequence { session, exprs })
}

struct ExprSequence<'d, 'p, I> {
    session: &'d DecodeSession<'p>,
    exprs: I,
}

impl<'p, I: Iterator<Item = Expr<'p>>> SeqAccess<'p> for ExprSequence<'_, 'p, I> {
    type Error = DecodeError;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.exprs
            .next()
            .map(|expr| decode_seed(self.session, Input::Param(expr), seed))
            .transpose()
    }
}

/// The source of one field's value.
pub(super) struct Matches<'p> {
    name: &'static str,
    origin: FieldSource<'p>,
    /// The unread params of the call from which scalars are being read.
    params: Option<Exprs<'p>>,
    /// Whether the field has read all of its calls, so that a later one is no repetition.
    pub(super) is_sequence: bool,
    pub(super) is_bool: bool,
}

pub(super) enum FieldSource<'p> {
    /// The next call with the field's name, and the siblings after it.
    Calls(Option<Call<'p>>, Exprs<'p>),
    /// A bare atom with the field's name, until it is read.
    Flag(Cell<Option<Expr<'p>>>),
    /// The expressions of `$rest` or `$children`.
    Exprs(Vec<Expr<'p>>),
    Absent,
}

impl<'p> Matches<'p> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(name: &'static str, origin: FieldSource<'p>) -> Self {
        Self { name, origin, params: None, is_sequence: false, is_bool: false }
    }

    pub(super) fn peek_params(&self) -> Option<Exprs<'p>> {
        if let FieldSource::Calls(call, _) = self.origin { call.map(Call::params) } else { None }
    }

    pub(super) fn take_flag(&self) -> Option<Expr<'p>> {
        if let FieldSource::Flag(flag) = &self.origin { flag.take() } else { None }
    }

    pub(super) fn ignore_all(&mut self) {
        self.is_sequence = true;
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn take_call(&mut self) -> Result<Params<'p>> {
        match &mut self.origin {
            FieldSource::Calls(next, siblings) => {
                let call = next
                    .take()
                    .ok_or_else(|| DecodeError::from_control_flow(ControlFlow::EndOfSequence))?;
                if self.is_sequence {
                    *next =
                        siblings.filter_map(Expr::as_call).find(|call| call.name() == self.name);
                }
                Ok(Params::from_owner(call))
            }
            FieldSource::Exprs(_) => {
                Err(DecodeError::custom(format_args!("field `{}` must be a sequence", self.name)))
            }
            FieldSource::Flag(_) | FieldSource::Absent => {
                Err(DecodeError::missing_field(self.name))
            }
        }
    }

    pub(super) fn take_param(&mut self) -> Result<Expr<'p>> {
        loop {
            match self.params.as_mut().and_then(Iterator::next) {
                Some(param) => return Ok(param),
                None => self.params = Some(self.take_call()?.exprs),
            }
        }
    }

    pub(super) fn visit_sequence<V: Visitor<'p>>(
        &mut self,
        session: &DecodeSession<'p>,
        visitor: V,
    ) -> Result<V::Value> {
        self.is_sequence = true;
        let first = match &mut self.origin {
            FieldSource::Exprs(exprs) => {
                return visit_exprs(session, &mut exprs.drain(..), visitor);
            }
            FieldSource::Calls(call, _) => *call,
            FieldSource::Flag(_) | FieldSource::Absent => None,
        };
        let result = visitor.visit_seq(MatchSequence { session, matches: self });
        session.latest_span.set(first.map_or(0..0, Call::span).into());
        result
    }
}

struct MatchSequence<'d, 'p> {
    session: &'d DecodeSession<'p>,
    matches: &'d mut Matches<'p>,
}

impl<'p> SeqAccess<'p> for MatchSequence<'_, 'p> {
    type Error = DecodeError;

    fn next_element_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.matches.peek_params().is_none()
            && self.matches.params.clone().is_none_or(|mut params| params.next().is_none())
        {
            return Ok(None);
        }
        match decode_seed(self.session, Input::Element(self.matches), seed) {
            Err(error) if error.control_flow() == Some(ControlFlow::EndOfSequence) => Ok(None),
            result => result.map(Some),
        }
    }
}
