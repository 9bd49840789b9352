//! Sequences: a run of expressions, and the calls that one field names.

use std::cell::Cell;

use serde::de::{DeserializeSeed, Error as _, SeqAccess, Visitor};

use super::DecodeSession;
use super::buffered::{Form, Layout};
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
    Decoder::new(session, input).decode_seed(seed)
}

impl<'p> Decoder<'_, 'p> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn decode_seed<S: DeserializeSeed<'p>>(self, seed: S) -> Result<S::Value> {
        let session = self.session;
        seed.deserialize(self)
            .map_err(|error| error.with_span(session.latest_span.get().to_range()))
    }
}

#[inline]
pub(super) fn visit_exprs<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    exprs: &mut impl Iterator<Item = Expr<'p>>,
    form: Form,
    visitor: V,
) -> Result<V::Value> {
    visitor.visit_seq(ExprSequence { session, exprs, form })
}

struct ExprSequence<'d, 'p, I> {
    session: &'d DecodeSession<'p>,
    exprs: I,
    form: Form,
}

impl<'p, I: Iterator<Item = Expr<'p>>> SeqAccess<'p> for ExprSequence<'_, 'p, I> {
    type Error = DecodeError;

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn next_element_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.exprs
            .next()
            .map(|expr| {
                Decoder::new(self.session, Input::Param(expr))
                    .with_form(self.form)
                    .decode_seed(seed)
            })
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
    /// The unread calls with the field's name, the last first.
    Grouped(Vec<Call<'p>>),
    /// A bare atom with the field's name, until it is read, and any value after it.
    Flag(Cell<Option<Expr<'p>>>, Option<Expr<'p>>),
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
        match &self.origin {
            FieldSource::Calls(call, _) => call.map(Call::params),
            FieldSource::Grouped(calls) => calls.last().copied().map(Call::params),
            _ => None,
        }
    }

    pub(super) fn is_repeated(&self) -> bool {
        matches!(&self.origin, FieldSource::Grouped(calls) if calls.len() > 1)
    }

    pub(super) fn is_absent(&self) -> bool {
        matches!(self.origin, FieldSource::Absent)
    }

    pub(super) fn flag_value(&self) -> Option<Expr<'p>> {
        if let FieldSource::Flag(_, value) = self.origin { value } else { None }
    }

    /// Visits the calls, or else their params, for a visitor that does not say what it expects.
    pub(super) fn visit_buffered<V: Visitor<'p>>(
        &mut self,
        session: &DecodeSession<'p>,
        form: Form,

        visitor: V,
    ) -> Result<V::Value> {
        self.is_sequence = true;
        let mut calls = std::iter::from_fn(|| self.take_call().ok());
        if form.layout == Layout::Params {
            return visit_exprs(session, &mut calls.flat_map(|params| params.exprs), form, visitor);
        }
        let create_decoder = |params| Decoder::new(session, Input::Params(params)).with_form(form);
        visitor
            .visit_seq(serde::de::value::SeqDeserializer::new(calls.by_ref().map(create_decoder)))
    }

    pub(super) fn take_flag(&self) -> Option<Expr<'p>> {
        if let FieldSource::Flag(flag, _) = &self.origin { flag.take() } else { None }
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
                        siblings.filter_map(Expr::as_call).find(|call| call.has_name(self.name));
                }
                Ok(Params::from_owner(call))
            }
            FieldSource::Grouped(calls) => calls
                .pop()
                .map(Params::from_owner)
                .ok_or_else(|| DecodeError::from_control_flow(ControlFlow::EndOfSequence)),
            FieldSource::Exprs(_) => {
                Err(DecodeError::custom(format_args!("field `{}` must be a sequence", self.name)))
            }
            // The flag stays unread, so the decoder learns that this field is not one.
            FieldSource::Flag(..) => Err(DecodeError::custom("expected a call, found a flag")),
            FieldSource::Absent => Err(DecodeError::missing_field(self.name)),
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
                return visit_exprs(session, &mut exprs.drain(..), Form::default(), visitor);
            }
            FieldSource::Calls(call, _) => *call,
            FieldSource::Grouped(calls) => calls.last().copied(),
            FieldSource::Flag(..) | FieldSource::Absent => None,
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
