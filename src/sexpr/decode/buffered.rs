//! What serde gets if it does not say what it expects, as when it buffers a value for `untagged`
//! or `flatten`. A value is given in its most likely [`Form`], unless `flatten` has learned
//! another.

use std::borrow::Cow;

use serde::de::value::{CowStrDeserializer, UnitDeserializer};
use serde::de::{DeserializeSeed, Deserializer, MapAccess, Unexpected, Visitor};

use super::DecodeSession;
use super::decoder::{Decoder, Input, Params};
use super::error::{DecodeError, Result};
use super::flatten::Entries;
use super::scalar::{parse_bool, read_number};
use super::sequence::visit_exprs;
use super::value::{BUFFERED_VALUE, LeafCount};
use crate::sexpr::{Call, Expr, Value};

/// How a buffered value is given to serde.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Form {
    pub(super) scalar: ScalarForm,
    pub(super) layout: Layout,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum ScalarForm {
    #[default]
    Inferred,
    Text,
    /// Text was tried, and another field with the same value was the one that needed it.
    NotText,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Layout {
    #[default]
    Inferred,
    /// A sequence of the params of all matching calls.
    Params,
    /// A sequence with an element for each matching call.
    Calls,
}

impl<'p> Decoder<'_, 'p> {
    pub(super) fn visit_any<V: Visitor<'p>>(mut self, visitor: V) -> Result<V::Value> {
        let (session, form) = (self.session, self.form);
        if let Input::Field(matches) = &mut self.input {
            let layout = match form.layout {
                Layout::Inferred if matches.is_repeated() || matches.is_absent() => Layout::Calls,
                layout => layout,
            };
            if layout != Layout::Inferred {
                return matches.visit_buffered(session, Form { layout, ..form }, visitor);
            } else if matches.peek_params().is_none_or(|mut params| params.next().is_none()) {
                return self.deserialize_bool(visitor);
            }
        }
        let expr = match self.input {
            Input::Param(_) | Input::Element(_) => self.into_expr()?,
            Input::Root(call) => call.into(),
            _ => return visit_params(session, &self.into_params()?, form, visitor),
        };
        session.run_buffered(Some(expr), || visit_expr(session, expr, form, visitor))
    }
}

impl<'p> DecodeSession<'p> {
    /// Runs `visit`. If no other value is being buffered, it first stores `expr` for a `Value`.
    fn run_buffered<T>(&self, expr: Option<Expr<'p>>, visit: impl FnOnce() -> T) -> T {
        let was_buffering = self.is_buffering.replace(true);
        if !was_buffering {
            let count =
                expr.and_then(|expr| visit_expr(self, expr, Form::default(), LeafCount(0)).ok());
            BUFFERED_VALUE.set(expr.map(Value::from_tokens).zip(count));
        }
        let result = visit();
        self.is_buffering.set(was_buffering);
        result
    }
}

/// Returns `expr` if it is a call whose name is not a number.
pub(super) fn find_named_call(expr: Expr<'_>) -> Option<Call<'_>> {
    let is_number = |expr| read_number(expr).is_some();
    expr.as_call().filter(|call| !is_number(expr) && !call.callee().is_some_and(is_number))
}

fn visit_params<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    params: &Params<'p>,
    form: Form,
    visitor: V,
) -> Result<V::Value> {
    let mut exprs = params.exprs.clone();
    let only_expr = exprs.next().filter(|_| exprs.next().is_none());
    let has_call = params.exprs.clone().any(|expr| find_named_call(expr).is_some());
    session.run_buffered(only_expr, || match only_expr {
        _ if has_call => visitor.visit_map(Entries::new(session, params, None)),
        Some(expr) => visit_expr(session, expr, form, visitor),
        None => visit_exprs(session, &mut params.exprs.clone(), form, visitor),
    })
}

fn visit_expr<'p, V: Visitor<'p>>(
    session: &DecodeSession<'p>,
    expr: Expr<'p>,
    form: Form,
    visitor: V,
) -> Result<V::Value> {
    let name = match expr {
        Expr::Prefixed(prefixed) => Some(prefixed.prefix().into()),
        _ => find_named_call(expr).map(Call::decoded_name),
    };
    if name.is_some() {
        return visitor.visit_map(VariantEntry {
            session,
            name,
            payload: Params::from_owner(expr),
        });
    }
    let decoder = Decoder::new(session, Input::Param(expr));
    match (infer_scalar(expr, form), expr) {
        (Some(Unexpected::Unsigned(value)), _) => visitor.visit_u64(value),
        (Some(Unexpected::Signed(value)), _) => visitor.visit_i64(value),
        (Some(Unexpected::Float(value)), _) => visitor.visit_f64(value),
        (Some(Unexpected::Bool(value)), _) => visitor.visit_bool(value),
        (_, Expr::Call(_) | Expr::List(_)) => decoder.deserialize_seq(visitor),
        (_, Expr::Bytes(_)) => decoder.deserialize_bytes(visitor),
        _ => decoder.deserialize_str(visitor),
    }
}

/// Returns the number or the boolean that `expr` is given as.
pub(super) fn infer_scalar(expr: Expr<'_>, form: Form) -> Option<Unexpected<'static>> {
    match read_number(expr) {
        _ if form.scalar == ScalarForm::Text || matches!(expr, Expr::String(_)) => None,
        Some(decimal) => (decimal.parse().ok().map(Unexpected::Unsigned))
            .or(decimal.parse().ok().map(Unexpected::Signed))
            .or(decimal.parse().ok().map(Unexpected::Float)),
        None => parse_bool(expr).map(Unexpected::Bool),
    }
}

/// serde's form of a variant: a map with one entry.
struct VariantEntry<'d, 'p> {
    session: &'d DecodeSession<'p>,
    /// `None` once it has been read.
    name: Option<Cow<'p, str>>,
    payload: Params<'p>,
}

impl<'p> MapAccess<'p> for VariantEntry<'_, 'p> {
    type Error = DecodeError;

    fn next_key_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.name.take().map(|name| seed.deserialize(CowStrDeserializer::new(name))).transpose()
    }

    fn next_value_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<S::Value> {
        match self.payload.exprs.clone().next() {
            Some(_) => {
                seed.deserialize(Decoder::new(self.session, Input::Params(self.payload.clone())))
            }
            None => seed.deserialize(UnitDeserializer::new()),
        }
    }
}
