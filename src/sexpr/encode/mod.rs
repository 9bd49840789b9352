//! Encodes serde types as a [`Value`]: the inverse of decoding.
//!
//! serde's calls are first collected as a [`Shape`], because how a value is written depends on its
//! position and, for a sequence, on its elements.

mod shape;

use serde::Serialize;
use shape::{EncodeError, Shape, ShapeSerializer};

use super::Value;
use super::edit::Part;
use crate::diagnostic::{Error, Kind, Message, Source};
use crate::text::LineBreaks;

type Result<T = ()> = std::result::Result<T, EncodeError>;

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
        let mut writer = Writer(Vec::new());
        let result = data
            .serialize(ShapeSerializer::default())
            .and_then(|shape| writer.write_call(name, shape));
        let create_message = |error: EncodeError| {
            Message::from_user_text(&format_args!("cannot encode the value: {error}"))
        };
        result.map(|()| Self(writer.0)).map_err(|error| {
            Error::from_error(
                &Source::new(name, LineBreaks::Ascii),
                (Kind::InvalidEdit, 0..name.len(), create_message(error)),
            )
        })
    }
}

struct Writer(Vec<Part>);

impl Writer {
    fn write_list(
        &mut self,
        name: Option<&str>,
        write_elements: impl FnOnce(&mut Self) -> Result,
    ) -> Result {
        self.0.push(Part::Open);
        self.0.extend(name.map(|name| Part::Atom(name.into())));
        write_elements(self)?;
        self.0.push(Part::Close);
        Ok(())
    }

    fn write_call(&mut self, name: &str, shape: Shape) -> Result {
        self.write_list(Some(name), |writer| writer.write_params(shape))
    }

    /// Writes `shape` as one expression.
    fn write_param(&mut self, shape: Shape) -> Result {
        match shape {
            Shape::Scalar(part) => self.0.push(part),
            Shape::UnitVariant(name) => self.0.push(Part::Atom(name.into())),
            Shape::Some(inner) => self.write_param(*inner)?,
            Shape::Variant(name, payload) => self.write_call(name, *payload)?,
            Shape::Struct(name, _) => self.write_call(name, shape)?,
            _ => self.write_list(None, |writer| writer.write_params(shape))?,
        }
        Ok(())
    }

    /// Writes `shape` as all the params of a call.
    fn write_params(&mut self, shape: Shape) -> Result {
        match shape {
            Shape::None => Err("`None` can only be the value of a field".into()),
            Shape::Some(inner) => self.write_params(*inner),
            Shape::Sequence(elements) | Shape::Tuple(elements) => {
                elements.into_iter().try_for_each(|element| self.write_param(element))
            }
            Shape::Map(entries) => {
                entries.into_iter().try_for_each(|(key, value)| self.write_call(&key, value))
            }
            Shape::Struct(_, fields) => self.write_struct(fields),
            _ => self.write_param(shape),
        }
    }

    fn write_struct(&mut self, mut fields: Vec<(&'static str, Shape)>) -> Result {
        let get_position =
            |name: &str| name.strip_prefix('$').and_then(|digits| digits.parse::<usize>().ok());
        fields.retain(|(_, shape)| !matches!(shape, Shape::None));
        fields.sort_by_key(|(name, _)| {
            get_position(name).unwrap_or(usize::MAX - usize::from(*name == "$rest"))
        });
        for (index, (name, shape)) in fields.into_iter().enumerate() {
            match (get_position(name), name, shape) {
                (Some(position), _, _) if position != index => {
                    return Err(format!(
                        "field `{name}` has a value, and an earlier position has none"
                    )
                    .as_str()
                    .into());
                }
                (Some(_), _, shape) => self.write_atom(name, shape)?,
                (_, "$rest", Shape::Sequence(elements)) => {
                    elements.into_iter().try_for_each(|element| self.write_atom(name, element))?
                }
                (_, "$children", Shape::Sequence(elements)) => {
                    elements.into_iter().try_for_each(|element| match element {
                        Shape::UnitVariant(name) => self.write_call(name, Shape::Tuple(Vec::new())),
                        _ => self.write_param(element),
                    })?
                }
                (_, _, shape) => self.write_field(name, shape)?,
            }
        }
        Ok(())
    }

    fn write_atom(&mut self, field: &str, shape: Shape) -> Result {
        let start = self.0.len();
        self.write_param(shape)?;
        if self.0.len() == start + 1 {
            Ok(())
        } else {
            Err(format!("field `{field}` must hold scalars").as_str().into())
        }
    }

    fn write_field(&mut self, name: &str, shape: Shape) -> Result {
        match shape {
            Shape::Some(inner) if matches!(&*inner, Shape::Sequence(elements) if elements.is_empty()) => {
                Err(format!("field `{name}` is `Some` of an empty sequence, which reads as `None`")
                    .as_str()
                    .into())
            }
            Shape::Some(inner) => self.write_field(name, *inner),
            Shape::Sequence(elements) if !elements.first().is_some_and(Shape::is_one_param) => {
                elements.into_iter().try_for_each(|element| self.write_call(name, element))
            }
            _ => self.write_call(name, shape),
        }
    }
}
