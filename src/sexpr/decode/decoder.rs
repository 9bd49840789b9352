//! The `Deserializer`. What an [`Input`] means depends on whether serde asks for a scalar, a list
//! of params or a sequence.

use std::borrow::Cow;
use std::ops::Range;

use serde::de::{self, Visitor};

use super::DecodeSession;
use super::buffered::Form;
use super::error::{DecodeError, Result};
use super::fields::{MapEntries, visit_struct};
use super::flatten::visit_flattened;
use super::scalar::{parse_bool, read_number};
use super::sequence::{Matches, visit_exprs};
use super::spanned::{SPANNED_NAME, visit_spanned};
use super::value::{VALUE_NAME, format_part};
use crate::diagnostic::{Describe, Kind, Message};
use crate::sexpr::error::Fault;
use crate::sexpr::tree::{convert_decimal, convert_number};
use crate::sexpr::{Call, Expr, Exprs, FromNumber, Value};
use crate::text::stack::run_with_stack;

/// Options and newtypes consume no input, so a recursive one needs its own limit.
const MAX_WRAPPER_DEPTH: u8 = 16;

/// The params of a call, the elements of a list, or the top level.
#[derive(Clone)]
pub(super) struct Params<'p> {
    pub(super) owner: Option<Expr<'p>>,
    pub(super) exprs: Exprs<'p>,
}

impl<'p> Params<'p> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn from_owner(owner: impl Into<Expr<'p>>) -> Self {
        let owner = owner.into();
        Self { owner: Some(owner), exprs: owner.iter_children() }
    }

    /// Returns the span at which to report a problem of the params as a whole.
    pub(super) fn label_span(&self) -> Range<usize> {
        self.owner.map_or(0..0, |owner| owner.as_call().map_or(owner.span(), Call::name_span))
    }

    #[cold]
    pub(super) fn create_count_error(&self, expected_count: usize) -> DecodeError {
        let count =
            self.owner.map_or(self.exprs.clone().count(), |owner| owner.iter_children().count());
        let text = format!(
            "expected {expected_count} value{}, found {count}",
            if expected_count == 1 { "" } else { "s" }
        );
        DecodeError::new(Kind::MissingField, Message::new(text, "too few values"))
            .with_span(self.label_span())
    }
}

pub(super) enum Input<'d, 'p> {
    /// One expression.
    Param(Expr<'p>),
    Params(Params<'p>),
    /// The call that `decode` is called on.
    Root(Call<'p>),
    /// The calls that a field names.
    Field(&'d mut Matches<'p>),
    /// The next element of a `Vec` field: a param of a matching call, or the whole call.
    Element(&'d mut Matches<'p>),
}

pub(super) struct Decoder<'d, 'p> {
    pub(super) session: &'d DecodeSession<'p>,
    pub(super) input: Input<'d, 'p>,
    /// It matters only to a visitor that does not say what it expects.
    pub(super) form: Form,
    pub(super) wrapper_depth: u8,
}

impl<'d, 'p> Decoder<'d, 'p> {
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn new(session: &'d DecodeSession<'p>, input: Input<'d, 'p>) -> Self {
        Self { session, input, form: Form::default(), wrapper_depth: 0 }
    }

    #[inline]
    pub(super) fn with_form(self, form: Form) -> Self {
        Self { form, ..self }
    }

    pub(super) fn enter_wrapper(self) -> Result<Self> {
        if self.wrapper_depth == MAX_WRAPPER_DEPTH {
            return Err(de::Error::custom(
                "the type contains itself without a field, a variant or a sequence",
            ));
        }
        Ok(Self { wrapper_depth: self.wrapper_depth + 1, ..self })
    }

    /// Returns the one expression that a scalar or an enum is read from.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn into_expr(self) -> Result<Expr<'p>> {
        let session = self.session;
        let expr = match self.input {
            Input::Param(expr) => expr,
            Input::Element(matches) => matches.take_param()?,
            _ => {
                let mut params = self.into_params()?;
                match (params.exprs.next(), params.exprs.next()) {
                    (Some(expr), None) => expr,
                    (_, Some(surplus)) => return Err(DecodeError::from_surplus(surplus, 1)),
                    (None, _) => return Err(params.create_count_error(1)),
                }
            }
        };
        session.latest_span.set(expr.span().into());
        Ok(expr)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    pub(super) fn into_params(self) -> Result<Params<'p>> {
        match self.input {
            Input::Params(params) => Ok(params),
            Input::Root(call) => Ok(Params::from_owner(call)),
            Input::Field(matches) | Input::Element(matches) => matches.take_call(),
            Input::Param(expr @ (Expr::Call(_) | Expr::List(_))) => Ok(Params::from_owner(expr)),
            Input::Param(other) => Err(DecodeError::from_mismatch("a call or a list", other)),
        }
    }

    /// Like [`Self::into_params`], but a call in a param's position is a plain list with its name.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn into_elements(self) -> Result<Params<'p>> {
        match self.input {
            Input::Param(Expr::Call(call)) => {
                Ok(Params { owner: Some(call.into()), exprs: call.iter_elements() })
            }
            _ => self.into_params(),
        }
    }

    /// Runs `visit` on `params`, and gives its error and any `Spanned` their span.
    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_params<T>(
        session: &DecodeSession<'p>,
        params: Params<'p>,
        visit: impl FnOnce(&mut Params<'p>) -> Result<T>,
    ) -> Result<T> {
        let mut params = params;
        let result = visit(&mut params).map_err(|error| error.with_span(params.label_span()));
        session
            .latest_span
            .set(params.owner.map_or(0..session.program.source().len(), Expr::span).into());
        result
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn visit_number<N: FromNumber, T>(self, visit: impl FnOnce(N) -> Result<T>) -> Result<T> {
        let (program, expr) = (self.session.program, self.into_expr()?);
        let value = match expr {
            Expr::Number(number) => convert_number(program, number.text()),
            _ => convert_decimal(
                &read_number(expr).ok_or_else(|| DecodeError::from_mismatch("a number", expr))?,
            ),
        };
        let describe = |fault: Fault| {
            DecodeError::new(fault.kind(), fault.format_message(program.shared_source()))
        };
        let value = value.map_err(|cause| describe(Fault::new(cause, expr.span())));
        value.and_then(visit).map_err(|error| error.with_span(expr.span()))
    }

    /// Returns the params that the next value would be read from, without consuming them.
    fn peek_params(&self) -> Option<Exprs<'p>> {
        match &self.input {
            Input::Param(_) => None,
            Input::Params(params) => Some(params.exprs.clone()),
            Input::Root(call) => Some(call.params()),
            Input::Field(matches) | Input::Element(matches) => matches.peek_params(),
        }
    }
}

macro_rules! deserialize_numbers {
    ($($method:ident $visit:ident)*) => {$(
        #[inline]
        fn $method<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
            self.visit_number(|value| visitor.$visit(value))
        }
    )*};
}

macro_rules! forward_methods {
    ($($method:ident)* => $target:ident) => {$(
        #[inline]
        fn $method<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
            self.$target(visitor)
        }
    )*};
}

impl<'p> de::Deserializer<'p> for Decoder<'_, 'p> {
    type Error = DecodeError;

    deserialize_numbers! {
        deserialize_u8 visit_u8 deserialize_u16 visit_u16 deserialize_u32 visit_u32
        deserialize_u64 visit_u64 deserialize_u128 visit_u128
        deserialize_i8 visit_i8 deserialize_i16 visit_i16 deserialize_i32 visit_i32
        deserialize_i64 visit_i64 deserialize_i128 visit_i128
        deserialize_f32 visit_f32 deserialize_f64 visit_f64
    }
    forward_methods!(deserialize_string deserialize_identifier => deserialize_str);
    forward_methods!(deserialize_byte_buf => deserialize_bytes);

    fn deserialize_any<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        run_with_stack(|| self.visit_any(visitor))
    }

    fn deserialize_char<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        let (session, expr) = (self.session, self.into_expr()?);
        match (session.program.rules.decode_character)(expr.raw()) {
            Some(character) => visitor.visit_char(character),
            None => Decoder::new(session, Input::Param(expr)).deserialize_str(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'p>>(mut self, visitor: V) -> Result<V::Value> {
        if let Input::Field(matches) = &mut self.input {
            matches.is_bool = true;
        }
        if !matches!(self.input, Input::Element(_))
            && self.peek_params().is_some_and(|mut params| params.next().is_none())
        {
            return Self::visit_params(self.session, self.into_params()?, |_| {
                visitor.visit_bool(true)
            });
        }
        let expr = if let Input::Field(matches) = &self.input
            && let Some(flag) = matches.take_flag()
        {
            self.session.latest_span.set(flag.span().into());
            let Some(value) = matches.flag_value() else { return visitor.visit_bool(true) };
            value
        } else {
            self.into_expr()?
        };
        let create_error = || DecodeError::from_mismatch("`yes`, `no`, `true` or `false`", expr);
        visitor.visit_bool(parse_bool(expr).ok_or_else(create_error)?)
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize_str<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        let expr = self.into_expr()?;
        let text =
            expr.text().ok_or_else(|| DecodeError::from_mismatch("an atom or a string", expr))?;
        let decode_data_text = expr.program().rules.decode_data_text;
        let text = match (expr, text) {
            (Expr::String(_), Cow::Borrowed(text)) => decode_data_text(text),
            (Expr::String(_), Cow::Owned(text)) => decode_data_text(&text).into_owned().into(),
            (_, text) => text,
        };
        let result: Result<_> = match text {
            Cow::Borrowed(text) => visitor.visit_borrowed_str(text),
            Cow::Owned(text) => visitor.visit_string(text),
        };
        result.map_err(|error| error.with_span(expr.span()))
    }

    fn deserialize_bytes<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        match self.into_expr()? {
            expr @ (Expr::String(_) | Expr::Bytes(_)) => {
                match expr.program().rules.decode_bytes(expr.raw()) {
                    Cow::Borrowed(bytes) => visitor.visit_borrowed_bytes(bytes),
                    Cow::Owned(bytes) => visitor.visit_byte_buf(bytes),
                }
            }
            other => Err(DecodeError::from_mismatch("a string", other)),
        }
    }

    fn deserialize_option<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        visitor.visit_some(self.enter_wrapper()?)
    }

    fn deserialize_newtype_struct<V: Visitor<'p>>(
        self,
        name: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        if name == SPANNED_NAME {
            return visit_spanned(self.enter_wrapper()?, visitor);
        }
        if name == VALUE_NAME {
            let expr =
                if let Input::Root(call) = self.input { call.into() } else { self.into_expr()? };
            let tokens = Value::from_tokens(expr).0.into_iter().map(|part| format_part(&part));
            return visitor.visit_seq(de::value::SeqDeserializer::new(tokens));
        }
        // A conversion such as `try_from` fails after the decoder has returned.
        let session = self.session;
        visitor
            .visit_newtype_struct(self.enter_wrapper()?)
            .map_err(|error| error.with_span(session.latest_span.get().to_range()))
    }

    fn deserialize_unit<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        Self::visit_params(self.session, self.into_elements()?, |params| {
            match params.exprs.next() {
                Some(surplus) => Err(DecodeError::from_surplus(surplus, 0)),
                None => visitor.visit_unit(),
            }
        })
    }

    fn deserialize_unit_struct<V: Visitor<'p>>(
        self,
        _: &'static str,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    fn deserialize_seq<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        let session = self.session;
        match self.input {
            Input::Field(matches) => matches.visit_sequence(session, visitor),
            _ => Self::visit_params(session, self.into_elements()?, |params| {
                visit_exprs(session, &mut params.exprs, Form::default(), visitor)
            }),
        }
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn deserialize_tuple<V: Visitor<'p>>(self, length: usize, visitor: V) -> Result<V::Value> {
        let session = self.session;
        Self::visit_params(session, self.into_elements()?, |params| {
            let mut exprs = params.exprs.clone();
            let result =
                visit_exprs(session, &mut exprs.by_ref().take(length), Form::default(), visitor);
            match exprs.next() {
                _ if result.is_err() && params.exprs.clone().count() < length => {
                    Err(params.create_count_error(length))
                }
                Some(surplus) if result.is_ok() => Err(DecodeError::from_surplus(surplus, length)),
                _ => result,
            }
        })
    }

    fn deserialize_tuple_struct<V: Visitor<'p>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        let session = self.session;
        // serde asks for a map if a struct has a flattened field. Only this text tells them apart.
        if (&visitor as &dyn de::Expected).to_string().starts_with("struct ") {
            return Self::visit_params(session, self.into_params()?, |params| {
                run_with_stack(|| visit_flattened(session, params, visitor))
            });
        }
        Self::visit_params(session, self.into_elements()?, |params| {
            visitor.visit_map(MapEntries::new(session, params.exprs.clone()))
        })
    }

    fn deserialize_struct<V: Visitor<'p>>(
        self,
        _: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let session = self.session;
        Self::visit_params(session, self.into_params()?, |params| {
            run_with_stack(|| visit_struct(session, params, fields, visitor))
        })
    }

    fn deserialize_enum<V: Visitor<'p>>(
        self,
        _: &'static str,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        run_with_stack(|| self.visit_variant(variants, visitor))
    }

    fn deserialize_ignored_any<V: Visitor<'p>>(self, visitor: V) -> Result<V::Value> {
        match self.input {
            Input::Field(matches) => matches.ignore_all(),
            Input::Element(matches) => _ = matches.take_call()?,
            _ => {}
        }
        visitor.visit_unit()
    }

    fn is_human_readable(&self) -> bool {
        true
    }
}

impl<'p> de::IntoDeserializer<'p, DecodeError> for Decoder<'_, 'p> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}
