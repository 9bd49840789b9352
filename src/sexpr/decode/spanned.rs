//! [`Spanned`]: a decoded value with its location.

use std::fmt;
use std::marker::PhantomData;
use std::ops::Range;

use serde::de::value::SeqDeserializer;
use serde::de::{self, Deserialize, DeserializeSeed, Deserializer, SeqAccess, Visitor};
use serde::{Serialize, Serializer};

use super::DecodeSession;
use super::decoder::Decoder;
use super::error::{DecodeError, Result};

/// The newtype name by which [`Spanned`] asks the decoder for a span.
pub(super) const SPANNED_NAME: &str = "$callex::Spanned";

/// A decoded value and the bytes that it came from, for errors of your own. Equality ignores the
/// span.
///
/// ```
/// let program = callex::Syntax::Extended.parse("(port 80)")?;
/// let port: callex::Spanned<u16> = program.require_child("port")?.decode()?;
/// assert_eq!((*port.get_ref(), port.get_span()), (80, 6..8));
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Spanned<T> {
    value: T,
    span: Range<usize>,
}

impl<T> Spanned<T> {
    /// Creates a value with a span of your own, as for encoding.
    pub fn new(value: T, span: Range<usize>) -> Self {
        Self { value, span }
    }

    /// Returns the value.
    pub fn get_ref(&self) -> &T {
        &self.value
    }

    /// Returns the bytes of a scalar, or of the call that holds any other value.
    pub fn get_span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// Returns the value without its span.
    pub fn into_inner(self) -> T {
        self.value
    }
}

impl<T: PartialEq> PartialEq for Spanned<T> {
    fn eq(&self, other: &Self) -> bool {
        self.value == other.value
    }
}

impl<T: Eq> Eq for Spanned<T> {}

impl<T: std::hash::Hash> std::hash::Hash for Spanned<T> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.value.hash(state);
    }
}

impl<T: Serialize> Serialize for Spanned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        self.value.serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Spanned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_newtype_struct(SPANNED_NAME, SpannedVisitor(PhantomData))
    }
}

struct SpannedVisitor<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for SpannedVisitor<T> {
    type Value = Spanned<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value that callex decodes directly, outside `flatten` and untagged enums")
    }

    fn visit_seq<A: SeqAccess<'de>>(
        self,
        mut parts: A,
    ) -> std::result::Result<Spanned<T>, A::Error> {
        match (parts.next_element()?, parts.next_element()?) {
            (Some(value), Some((start, end))) => Ok(Spanned { value, span: start..end }),
            _ => Err(de::Error::invalid_length(0, &self)),
        }
    }
}

/// Presents the value and then its span, which is known only once the value has been read.
pub(super) fn visit_spanned<'p, V: Visitor<'p>>(
    decoder: Decoder<'_, 'p>,
    visitor: V,
) -> Result<V::Value> {
    visitor.visit_seq(SpannedParts { session: decoder.session, decoder: Some(decoder) })
}

struct SpannedParts<'d, 'p> {
    session: &'d DecodeSession<'p>,
    decoder: Option<Decoder<'d, 'p>>,
}

impl<'p> SeqAccess<'p> for SpannedParts<'_, 'p> {
    type Error = DecodeError;

    fn next_element_seed<S: DeserializeSeed<'p>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let span = self.session.latest_span.get();
        match self.decoder.take() {
            Some(decoder) => seed.deserialize(decoder).map(Some),
            None => {
                seed.deserialize(SeqDeserializer::new([span.start, span.end].into_iter())).map(Some)
            }
        }
    }
}
