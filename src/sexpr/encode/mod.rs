//! Encodes serde types as a [`Value`]: the inverse of decoding.
//!
//! serde's calls are first collected as a [`Shape`], because how a value is written depends on its
//! position and, for a sequence, on its elements.

mod shape;

use serde::Serialize;
pub(super) use shape::{EncodeError, Field, Shape, ShapeSerializer};

use super::Value;
use super::edit::Part;
use crate::diagnostic::{Error, Kind, Message, Source};
use crate::text::LineBreaks;

pub(super) type Result<T = ()> = std::result::Result<T, EncodeError>;

impl Value {
    /// Encodes `data` as a call to `name`, which [`Call::decode`](super::Call::decode) reads back.
    /// An enum is the call's one param.
    ///
    /// ```
    /// #[derive(serde::Serialize)]
    /// struct Pad { #[serde(rename = "$0")] number: u8, size: (f64, f64), layers: Vec<&'static str> }
    ///
    /// let value = callex::Value::encode("pad", &Pad { number: 1, size: (0.5, 2.0), layers: vec!["F.Cu"] })?;
    /// assert_eq!(callex::Syntax::KiCad.format_value(&value)?, "(pad 1 (size 0.5 2) (layers \"F.Cu\"))\n");
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// If decoding could not give `data` back, as for a `None` in a sequence.
    pub fn encode(
        name: &str,
        data: &(impl Serialize + ?Sized),
    ) -> std::result::Result<Self, Error> {
        let mut writer = Writer::default();
        let result = data.serialize(ShapeSerializer::default()).and_then(|shape| match &shape {
            // The decoder reads a call that has a variant's name as that variant.
            Shape::Variant(variant, _) | Shape::UnitVariant(variant) if *variant == name => {
                writer.write_child(&shape)
            }
            _ => writer.write_call(name, &shape),
        });
        result.map(|()| Self(writer.0)).map_err(|error| {
            Error::from_error(
                &Source::new(name, LineBreaks::Ascii),
                (Kind::InvalidEdit, 0..name.len(), error.into_message()),
            )
        })
    }
}

impl EncodeError {
    pub(super) fn into_message(self) -> Message {
        Message::from_user_text(&format_args!("cannot encode the value: {self}"))
    }
}

#[derive(Default)]
pub(super) struct Writer(pub(super) Vec<Part>);

impl Writer {
    fn write_list(&mut self, name: Option<&str>, shape: &Shape) -> Result {
        self.0.push(Part::Open);
        self.0.extend(name.map(|name| Part::Atom(name.into())));
        self.write_params(shape)?;
        self.0.push(Part::Close);
        Ok(())
    }

    pub(super) fn write_call(&mut self, name: &str, shape: &Shape) -> Result {
        self.write_list(Some(name), shape).map_err(|error| error.with_field(name))
    }

    /// Writes `shape` as one expression.
    pub(super) fn write_param(&mut self, shape: &Shape) -> Result {
        match shape {
            Shape::Scalar(part) => self.0.push(part.clone()),
            Shape::Flag(value) => self.0.push(Part::Bool(*value)),
            Shape::Tokens(parts) => self.0.extend_from_slice(parts),
            Shape::UnitVariant(name) => self.0.push(Part::Atom((*name).into())),
            Shape::Some(inner) => self.write_param(inner)?,
            Shape::Variant(name, payload) => self.write_call(name, payload)?,
            Shape::Struct(name, _) if !name.is_empty() => self.write_call(name, shape)?,
            _ => self.write_list(None, shape)?,
        }
        Ok(())
    }

    /// Writes an element of `$children`.
    pub(super) fn write_child(&mut self, shape: &Shape) -> Result {
        match shape {
            Shape::UnitVariant(name) => self.write_call(name, &Shape::Tuple(Vec::new())),
            _ => self.write_param(shape),
        }
    }

    /// Writes `shape` as all the params of a call.
    pub(super) fn write_params(&mut self, shape: &Shape) -> Result {
        match shape {
            Shape::None => Err("`None` can only be the value of a field".into()),
            Shape::Some(inner) => self.write_params(inner),
            Shape::Sequence(elements) | Shape::Tuple(elements) => {
                elements.iter().try_for_each(|element| self.write_param(element))
            }
            Shape::Map(entries) => {
                entries.iter().try_for_each(|(key, value)| self.write_call(key, value))
            }
            Shape::Struct(_, fields) => self.write_struct(fields),
            _ => self.write_param(shape),
        }
    }

    fn write_struct(&mut self, fields: &[Field]) -> Result {
        if !fields.iter().any(|(name, _)| name.starts_with('$')) {
            return fields.iter().try_for_each(|(name, shape)| self.write_field(name, shape));
        }
        check_positions(fields)?;
        let mut ordered: Vec<_> = fields.iter().collect();
        ordered.sort_by_key(|(name, _)| get_field_order(name));
        for (name, shape) in ordered {
            let elements = match (&**name, shape) {
                ("$rest" | "$children", Shape::Sequence(elements)) => &elements[..],
                (_, Shape::None) => continue,
                _ if parse_position(name).is_some() => std::slice::from_ref(shape),
                _ => {
                    self.write_field(name, shape)?;
                    continue;
                }
            };
            for element in elements {
                let start = self.0.len();
                let result = if name == "$children" {
                    self.write_child(element)
                } else {
                    self.write_param(element)
                };
                result
                    .and_then(|()| check_unnamed(name, &self.0[start..], fields))
                    .map_err(|error| error.with_field(name))?;
            }
        }
        Ok(())
    }

    pub(super) fn write_field(&mut self, name: &str, shape: &Shape) -> Result {
        match shape {
            Shape::Some(inner)
                if matches!(&**inner, Shape::Sequence(elements) if elements.is_empty())
                    || **inner == Shape::None =>
            {
                Err(EncodeError::from("`Some` of an empty value reads as `None`").with_field(name))
            }
            Shape::None | Shape::Flag(false) => Ok(()),
            Shape::Flag(true) => {
                self.0.push(Part::Atom(name.into()));
                Ok(())
            }
            Shape::Some(inner) if **inner != Shape::Flag(false) => self.write_field(name, inner),
            Shape::Sequence(elements) if !elements.first().is_some_and(Shape::is_one_param) => {
                elements.iter().try_for_each(|element| self.write_call(name, element))
            }
            _ => self.write_call(name, shape),
        }
    }
}

/// Returns the index of a field such as `$0`.
pub(super) fn parse_position(name: &str) -> Option<usize> {
    name.strip_prefix('$')?.parse().ok()
}

/// Returns the key by which fields are written: the positions, `$rest`, and then the others.
pub(super) fn get_field_order(name: &str) -> usize {
    parse_position(name).unwrap_or(usize::MAX - usize::from(name == "$rest"))
}

/// Refuses a value that an earlier position without one would take when it is decoded.
pub(super) fn check_positions(fields: &[Field]) -> Result {
    let absent = fields.iter().filter(|(_, shape)| *shape == Shape::None);
    let present =
        fields.iter().filter(|(name, shape)| name.starts_with('$') && *shape != Shape::None);
    let count = present.clone().filter_map(|(name, _)| parse_position(name)).count();
    let has_absent = || absent.clone().any(|(name, _)| parse_position(name).is_some());
    let is_shifted = |(name, shape): &&Field| match (&**name, shape) {
        ("$rest", Shape::Sequence(elements)) => !elements.is_empty() && has_absent(),
        _ => parse_position(name).is_some_and(|position| position >= count),
    };
    let reason = "it has a value, and an earlier position has none";
    present
        .clone()
        .find(is_shifted)
        .map_or(Ok(()), |(name, _)| Err(EncodeError::from(reason).with_field(name)))
}

/// Refuses the `parts` of the unnamed field `name` if they would decode as one of the other
/// `fields`.
fn check_unnamed(name: &str, parts: &[Part], fields: &[Field]) -> Result {
    let find_field =
        |atom: &str| fields.iter().find(|(name, _)| name == atom).map(|(_, shape)| shape);
    let is_flag = |shape: &Shape| matches!(shape, Shape::Flag(_) | Shape::Scalar(Part::Bool(_)));
    match (name, parts) {
        ("$rest", [Part::Open, Part::Atom(_) | Part::Number(_) | Part::Float(_), ..]) => {
            Err("it cannot hold a call".into())
        }
        ("$children", [first, ..]) if *first != Part::Open => Err("it can only hold calls".into()),
        (_, [Part::Open, Part::Atom(atom), ..]) if find_field(atom).is_some() => {
            Err("it has a call with the name of a field".into())
        }
        (_, [Part::Atom(atom)]) if find_field(atom).is_some_and(is_flag) => {
            Err("it has an atom with the name of a flag".into())
        }
        _ => Ok(()),
    }
}
