//! Enums: an atom or a call that names a variant.

use serde::de::{self, DeserializeSeed, Visitor};

use super::DecodeSession;
use super::decoder::{Decoder, Input, Params};
use super::error::{DecodeError, Result};
use crate::diagnostic::quote_text;
use crate::sexpr::tree::is_same_name;
use crate::sexpr::{Call, Expr};

impl<'p> Decoder<'_, 'p> {
    pub(super) fn visit_variant<V: Visitor<'p>>(
        self,
        variants: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        let (session, is_wrapped) = (self.session, self.wrapper_depth > 0);
        let find_variant = |expr: Expr<'p>| {
            let name =
                expr.as_call().map_or_else(|| expr.text(), |call| Some(call.decoded_name()))?;
            variants.iter().copied().find(|variant| is_same_name(&name, variant))
        };
        let expr = match self.input {
            // `Value::encode` writes the variant as the one param of a call.
            Input::Root(call) if find_variant(call.into()).is_none() && call.param(1).is_none() => {
                call.param(0).filter(|&param| find_variant(param).is_some()).unwrap_or(call.into())
            }
            Input::Root(call) => call.into(),
            _ => self.into_expr()?,
        };
        let name = find_variant(expr);
        let result =
            visitor.visit_enum(Variant { session, expr, name }).map_err(|error| match name {
                None if is_wrapped => error.with_span(expr.span()).with_refusal(expr, variants),
                _ => error.with_span(expr.span()),
            });
        session.latest_span.set(expr.span().into());
        result
    }
}

/// An atom that names a unit variant, or a call that names any variant.
struct Variant<'d, 'p> {
    session: &'d DecodeSession<'p>,
    expr: Expr<'p>,
    /// `None` if no variant has its name, so that only `#[serde(other)]` can take it.
    name: Option<&'static str>,
}

impl<'d, 'p> Variant<'d, 'p> {
    fn into_payload(self) -> Result<Decoder<'d, 'p>> {
        let create_error = || {
            DecodeError::from_mismatch(
                &format!("a call, as in {}", quote_text(&format!("({} …)", self.expr.raw()))),
                self.expr,
            )
        };
        Ok(Decoder::new(
            self.session,
            Input::Params(Params::from_owner(self.expr.as_call().ok_or_else(create_error)?)),
        ))
    }
}

impl<'p> de::EnumAccess<'p> for Variant<'_, 'p> {
    type Error = DecodeError;
    type Variant = Self;

    fn variant_seed<S: DeserializeSeed<'p>>(self, seed: S) -> Result<(S::Value, Self)> {
        if let Some(name) = self.name {
            return Ok((
                seed.deserialize(de::value::BorrowedStrDeserializer::<DecodeError>::new(name))?,
                self,
            ));
        }
        let name = self.expr.as_call().and_then(Call::callee).unwrap_or(self.expr);
        Ok((seed.deserialize(Decoder::new(self.session, Input::Param(name)))?, self))
    }
}

impl<'p> de::VariantAccess<'p> for Variant<'_, 'p> {
    type Error = DecodeError;

    fn unit_variant(self) -> Result<()> {
        self.expr
            .iter_children()
            .next()
            .filter(|_| self.name.is_some())
            .map_or(Ok(()), |surplus| Err(DecodeError::from_surplus(surplus, 0)))
    }

    fn newtype_variant_seed<S: DeserializeSeed<'p>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self.into_payload()?)
    }

    fn tuple_variant<V: Visitor<'p>>(self, length: usize, visitor: V) -> Result<V::Value> {
        de::Deserializer::deserialize_tuple(self.into_payload()?, length, visitor)
    }

    fn struct_variant<V: Visitor<'p>>(
        self,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        de::Deserializer::deserialize_struct(self.into_payload()?, "", fields, visitor)
    }
}
