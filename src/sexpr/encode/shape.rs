//! Collects serde's calls as a [`Shape`].

use std::fmt::{self, Display};

use compact_str::{CompactString, ToCompactString};
use serde::ser::{self, Serialize};

use super::Result;
use crate::sexpr::decode::{FLAG_NAME, VALUE_NAME, parse_part};
use crate::sexpr::edit::Part;
use crate::text::MAX_DEPTH;
use crate::text::stack::run_with_stack;

/// A call takes a struct, an option and a sequence at most, so every tree within `MAX_DEPTH` fits.
const MAX_SHAPE_DEPTH: usize = 3 * MAX_DEPTH;

#[derive(PartialEq, Eq, Hash)]
pub(in crate::sexpr) enum Shape {
    Scalar(Part),
    Flag(bool),
    /// The tokens of a `Value`.
    Tokens(Vec<Part>),
    None,
    Some(Box<Shape>),
    Sequence(Vec<Shape>),
    Tuple(Vec<Shape>),
    Map(Vec<Field>),
    /// The name is empty for a struct with a flattened field, which serde does not name.
    Struct(&'static str, Vec<Field>),
    UnitVariant(&'static str),
    Variant(&'static str, Box<Shape>),
}

pub(in crate::sexpr) type Field = (CompactString, Shape);

impl Shape {
    /// Returns whether the decoder reads an element of this shape from a param, and not from a
    /// call.
    pub(in crate::sexpr) fn is_one_param(&self) -> bool {
        match self {
            Self::Some(inner) => inner.is_one_param(),
            _ => matches!(
                self,
                Self::Scalar(_)
                    | Self::Flag(_)
                    | Self::Tokens(_)
                    | Self::UnitVariant(_)
                    | Self::Variant(..)
            ),
        }
    }
}

#[derive(Debug)]
pub(in crate::sexpr) struct EncodeError {
    reason: String,
    /// The names of the enclosing fields, the innermost first.
    path: Vec<String>,
}

impl EncodeError {
    pub(in crate::sexpr) fn with_field(mut self, name: &str) -> Self {
        self.path.extend((!name.is_empty() && self.path.len() < 8).then(|| name.into()));
        self
    }
}

impl From<&str> for EncodeError {
    fn from(reason: &str) -> Self {
        Self { reason: reason.into(), path: Vec::new() }
    }
}

impl Display for EncodeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let path: Vec<_> = self.path.iter().rev().map(String::as_str).collect();
        if path.is_empty() {
            f.write_str(&self.reason)
        } else {
            write!(f, "{}, in `{}`", self.reason, path.join(" > "))
        }
    }
}

impl std::error::Error for EncodeError {}

impl ser::Error for EncodeError {
    fn custom<T: Display>(reason: T) -> Self {
        reason.to_string().as_str().into()
    }
}

#[derive(Clone, Copy, Default)]
pub(in crate::sexpr) struct ShapeSerializer {
    depth: usize,
}

impl ShapeSerializer {
    fn serialize_child(self, child: &(impl Serialize + ?Sized)) -> Result<Shape> {
        if self.depth == MAX_SHAPE_DEPTH {
            return Err("it is nested too deeply".into());
        }
        let serialize = || child.serialize(Self { depth: self.depth + 1 });
        if self.depth % 4 == 3 { run_with_stack(serialize) } else { serialize() }
    }

    #[inline]
    fn start_compound(self, variant: Option<&'static str>, shape: Shape) -> Result<Compound> {
        Ok(Compound { serializer: self, variant, shape })
    }
}

macro_rules! serialize_scalars {
    ($($method:ident $type:ty),* => |$value:ident| $part:expr) => {$(
        #[inline]
        fn $method(self, $value: $type) -> Result<Shape> {
            Ok(Shape::Scalar($part))
        }
    )*};
}

impl ser::Serializer for ShapeSerializer {
    type Ok = Shape;
    type Error = EncodeError;
    type SerializeSeq = Compound;
    type SerializeTuple = Compound;
    type SerializeTupleStruct = Compound;
    type SerializeTupleVariant = Compound;
    type SerializeMap = Compound;
    type SerializeStruct = Compound;
    type SerializeStructVariant = Compound;

    serialize_scalars! {
        serialize_u8 u8, serialize_u16 u16, serialize_u32 u32, serialize_u64 u64, serialize_u128 u128,
        serialize_i8 i8, serialize_i16 i16, serialize_i32 i32, serialize_i64 i64, serialize_i128 i128
        => |number| Part::from_integer(number)
    }
    serialize_scalars!(serialize_f32 f32, serialize_f64 f64 => |number| Part::from_float(number));
    serialize_scalars!(serialize_str &str => |text| Part::String(text.into()));
    serialize_scalars!(serialize_char char => |text| Part::String(text.to_compact_string()));
    serialize_scalars!(serialize_bytes &[u8] => |bytes| Part::from_bytes(bytes));
    serialize_scalars!(serialize_bool bool => |value| Part::Bool(value));

    fn serialize_none(self) -> Result<Shape> {
        Ok(Shape::None)
    }

    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<Shape> {
        Ok(Shape::Some(self.serialize_child(value)?.into()))
    }

    fn serialize_unit(self) -> Result<Shape> {
        Ok(Shape::Tuple(Vec::new()))
    }

    fn serialize_unit_struct(self, _: &'static str) -> Result<Shape> {
        self.serialize_unit()
    }

    fn serialize_unit_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
    ) -> Result<Shape> {
        Ok(Shape::UnitVariant(variant))
    }

    fn serialize_newtype_struct<T: Serialize + ?Sized>(
        self,
        name: &'static str,
        value: &T,
    ) -> Result<Shape> {
        let parse_element = |element| match element {
            Shape::Scalar(Part::String(token)) => parse_part(&token),
            _ => None,
        };
        Ok(match (name, self.serialize_child(value)?) {
            (FLAG_NAME, Shape::Some(inner)) => {
                Shape::Flag(*inner == Shape::Scalar(Part::Bool(true)))
            }
            (VALUE_NAME, Shape::Sequence(elements)) => {
                Shape::Tokens(elements.into_iter().filter_map(parse_element).collect())
            }
            (_, shape) => shape,
        })
    }

    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        value: &T,
    ) -> Result<Shape> {
        Ok(Shape::Variant(variant, self.serialize_child(value)?.into()))
    }

    fn serialize_seq(self, length: Option<usize>) -> Result<Compound> {
        self.start_compound(None, Shape::Sequence(Vec::with_capacity(length.unwrap_or(0))))
    }

    fn serialize_tuple(self, length: usize) -> Result<Compound> {
        self.start_compound(None, Shape::Tuple(Vec::with_capacity(length)))
    }

    fn serialize_tuple_struct(self, _: &'static str, length: usize) -> Result<Compound> {
        self.serialize_tuple(length)
    }

    fn serialize_tuple_variant(
        self,
        _: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound> {
        self.start_compound(Some(variant), Shape::Tuple(Vec::new()))
    }

    /// serde gives no length for a struct with a flattened field.
    fn serialize_map(self, length: Option<usize>) -> Result<Compound> {
        self.start_compound(
            None,
            length.map_or(Shape::Struct("", Vec::new()), |_| Shape::Map(Vec::new())),
        )
    }

    fn serialize_struct(self, name: &'static str, length: usize) -> Result<Compound> {
        self.start_compound(None, Shape::Struct(name, Vec::with_capacity(length)))
    }

    fn serialize_struct_variant(
        self,
        name: &'static str,
        _: u32,
        variant: &'static str,
        _: usize,
    ) -> Result<Compound> {
        self.start_compound(Some(variant), Shape::Struct(name, Vec::new()))
    }
}

/// A shape with children that is being collected.
pub(in crate::sexpr) struct Compound {
    serializer: ShapeSerializer,
    variant: Option<&'static str>,
    shape: Shape,
}

impl Compound {
    fn push_child(&mut self, name: &'static str, child: &(impl Serialize + ?Sized)) -> Result {
        let child =
            self.serializer.serialize_child(child).map_err(|error| error.with_field(name))?;
        match &mut self.shape {
            Shape::Sequence(elements) | Shape::Tuple(elements) => elements.push(child),
            Shape::Struct(_, fields) if !name.is_empty() => {
                fields.push((CompactString::const_new(name), child))
            }
            Shape::Map(entries) | Shape::Struct(_, entries) => {
                entries.last_mut().ok_or("a map value has no key")?.1 = child
            }
            _ => {}
        }
        Ok(())
    }
}

macro_rules! implement_compound {
    ($($trait:ident::$method:ident($($name:ident)?) $({ $($extra:item)* })?)*) => {$(
        impl ser::$trait for Compound {
            type Ok = Shape;
            type Error = EncodeError;

            fn $method<T: Serialize + ?Sized>(&mut self, $($name: &'static str,)? value: &T) -> Result {
                self.push_child([$($name,)? ""][0], value)
            }

            #[inline]
            fn end(self) -> Result<Shape> {
                Ok(match self.variant {
                    Some(variant) => Shape::Variant(variant, self.shape.into()),
                    None => self.shape,
                })
            }

            $($($extra)*)?
        }
    )*};
}

implement_compound! {
    SerializeSeq::serialize_element()
    SerializeTuple::serialize_element()
    SerializeTupleStruct::serialize_field()
    SerializeTupleVariant::serialize_field()
    SerializeStruct::serialize_field(name)
    SerializeStructVariant::serialize_field(name)
    SerializeMap::serialize_value() {
        fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result {
            let name = match self.serializer.serialize_child(key)? {
                Shape::Scalar(Part::String(text) | Part::Float(text) | Part::Number(text)) => text,
                Shape::Scalar(Part::Bool(value)) => value.to_compact_string(),
                Shape::UnitVariant(name) => name.into(),
                _ => return Err("a map key must be a scalar".into()),
            };
            if let Shape::Map(entries) | Shape::Struct(_, entries) = &mut self.shape {
                entries.push((name, Shape::None));
            }
            Ok(())
        }
    }
}
