//! [`Value`] as a serde type. Any other format sees a list of tokens, such as `["(", "a:at", ")"]`.

use std::cell::RefCell;
use std::fmt;

use serde::de::{Error, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::sexpr::Value;
use crate::sexpr::edit::Part;

pub(in crate::sexpr) const VALUE_NAME: &str = "$callex::Value";

thread_local! {
    /// The expression that serde buffered last for an untagged enum. serde's buffer keeps neither
    /// quotes nor spellings, so a `Value` that is all of that expression is taken from here.
    pub(super) static BUFFERED_VALUE: RefCell<Option<(Value, LeafCount)>> =
        const { RefCell::new(None) };
}

pub(super) fn format_part(part: &Part) -> String {
    match part {
        Part::Open | Part::Copy(_) => "(".into(),
        Part::Close => ")".into(),
        Part::Prefix(text) => ["p:", text].concat(),
        Part::Atom(text) => ["a:", text].concat(),
        Part::Number(text) => ["n:", text].concat(),
        Part::Float(text) => ["f:", text].concat(),
        Part::Bool(value) => format!("b:{value}"),
        Part::String(text) => ["s:", text].concat(),
        Part::Bytes(bytes) => "x:".chars().chain(bytes.iter().copied().map(char::from)).collect(),
    }
}

pub(in crate::sexpr) fn parse_part(token: &str) -> Option<Part> {
    Some(match token.split_once(':').unwrap_or((token, "")) {
        ("(", "") => Part::Open,
        (")", "") => Part::Close,
        ("p", text) => Part::Prefix(text.into()),
        ("a", text) => Part::Atom(text.into()),
        ("n", text) => Part::Number(text.into()),
        ("f", text) => Part::Float(text.into()),
        ("b", text) => Part::Bool(text.parse().ok()?),
        ("s", text) => Part::String(text.into()),
        ("x", text) => Part::from_bytes(
            &text.chars().map(|byte| byte.try_into().ok()).collect::<Option<Vec<_>>>()?,
        ),
        _ => return None,
    })
}

fn is_one_expression(parts: &[Part]) -> bool {
    let mut depth = 0;
    let last_index = parts.iter().position(|part| part.ends_expression(&mut depth));
    last_index.is_some_and(|index| index + 1 == parts.len()) && depth == 0
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tokens: Vec<_> = self.iter_tokens().map(format_part).collect();
        serializer.serialize_newtype_struct(VALUE_NAME, &tokens)
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(VALUE_NAME, ValueVisitor)
    }
}

struct ValueVisitor;

impl<'de> Visitor<'de> for ValueVisitor {
    type Value = Value;

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .write_str("a `Value` outside `flatten`, or one that is a whole `untagged` variant")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, tokens: A) -> Result<Value, A::Error> {
        let tokens =
            Vec::<String>::deserialize(serde::de::value::SeqAccessDeserializer::new(tokens))?;
        let parts: Option<Vec<_>> = tokens.iter().map(|token| parse_part(token)).collect();
        parts.filter(|parts| is_one_expression(parts)).map(Value).ok_or_else(|| self.create_error())
    }

    fn visit_newtype_struct<D: Deserializer<'de>>(self, inner: D) -> Result<Value, D::Error> {
        let Some((value, count)) = BUFFERED_VALUE.with_borrow(Option::clone) else {
            return inner.deserialize_seq(self);
        };
        let is_whole = LeafCount::deserialize(inner)? == count;
        is_whole.then_some(value).ok_or_else(|| self.create_error())
    }
}

impl ValueVisitor {
    fn create_error<E: Error>(&self) -> E {
        E::custom(format_args!("expected {}", self as &dyn serde::de::Expected))
    }
}

/// The number of scalars and names in a buffered value.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct LeafCount(pub(super) usize);

impl<'de> Deserialize<'de> for LeafCount {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(Self(0))
    }
}

macro_rules! count_scalars {
    ($($method:ident $type:ty),*) => {$(
        fn $method<E>(self, _: $type) -> Result<Self, E> {
            Ok(Self(1))
        }
    )*};
}

impl<'de> Visitor<'de> for LeafCount {
    type Value = Self;

    count_scalars!(visit_bool bool, visit_i64 i64, visit_u64 u64, visit_f64 f64);
    count_scalars!(visit_str & str, visit_bytes & [u8]);

    fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        IgnoredAny.expecting(formatter)
    }

    fn visit_unit<E>(self) -> Result<Self, E> {
        Ok(self)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut elements: A) -> Result<Self, A::Error> {
        while let Some(Self(count)) = elements.next_element()? {
            self.0 += count;
        }
        Ok(self)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<Self, A::Error> {
        while let Some((IgnoredAny, Self(count))) = entries.next_entry()? {
            self.0 += count + 1;
        }
        Ok(self)
    }
}
