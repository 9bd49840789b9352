//! Serializes an [`Object`] in any serde format.

use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use super::{Fields, Object, Root, Scalar, list_all_fields};

/// Serializes a tree or a token with `start` and `end` on each object: half-open byte offsets.
///
/// ```
/// let program = callex::parse(" 42")?;
/// assert_eq!(
///     serde_json::to_string(&callex::WithSpans(&program)).unwrap(),
///     r#"{"type":"Program","body":[{"type":"NumberLiteral","value":"42","start":1,"end":3}],"start":0,"end":3}"#,
/// );
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct WithSpans<T>(pub T);

/// Implements `WriteJson` and `Serialize`, alone and in [`WithSpans`], from an expression for the
/// [`Root`]. A foreign type that serde already serializes starts with `foreign`.
macro_rules! implement_serialize {
    (foreign $type:ty, |$value:ident| $root:expr) => {
        impl $crate::json::WriteJson for $type {
            fn write_json(
                &self,
                output: &mut dyn std::io::Write,
                options: $crate::json::JsonOptions,
            ) -> std::io::Result<()> {
                let $value = self;
                $crate::json::write_root($root, output, options)
            }
        }

        impl serde::Serialize for $crate::json::WithSpans<&$type> {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self.0;
                $crate::json::serialize_root($root, true, serializer)
            }
        }
    };
    ($type:ty, |$value:ident| $root:expr) => {
        $crate::json::implement_serialize!(foreign $type, |$value| $root);

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let $value = self;
                $crate::json::serialize_root($root, false, serializer)
            }
        }
    };
}
pub(crate) use implement_serialize;

pub(crate) fn serialize_root<O: Object, S: Serializer>(
    root: Root<O, impl Iterator<Item = O> + Clone>,
    has_spans: bool,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    match root {
        Root::Object(object) => {
            SerdeObject { object: Some(object), has_spans }.serialize(serializer)
        }
        Root::Array(items) => {
            SerdeArray { items: items.map(Some), has_spans }.serialize(serializer)
        }
    }
}

struct SerdeObject<O> {
    object: Option<O>,
    has_spans: bool,
}

impl<O: Object> Serialize for SerdeObject<O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { object: Some(object), has_spans } = *self else {
            return serializer.serialize_none();
        };
        O::guard_stack(|| {
            let mut counter = FieldCounter(0);
            list_all_fields(object, has_spans, &mut counter);
            let mut entries =
                SerdeEntries { map: serializer.serialize_map(Some(counter.0)), has_spans };
            list_all_fields(object, has_spans, &mut entries);
            entries.map?.end()
        })
    }
}

struct SerdeArray<I> {
    items: I,
    has_spans: bool,
}

impl<O: Object, I: Iterator<Item = Option<O>> + Clone> Serialize for SerdeArray<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut array = serializer.serialize_seq(Some(self.items.clone().count()))?;
        for object in self.items.clone() {
            array.serialize_element(&SerdeObject { object, has_spans: self.has_spans })?;
        }
        array.end()
    }
}

impl Serialize for Scalar<'_> {
    #[inline]
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match *self {
            Self::Null => serializer.serialize_none(),
            Self::Boolean(value) => value.serialize(serializer),
            Self::Integer(value) => value.serialize(serializer),
            Self::Float(value) => value.serialize(serializer),
            Self::Text(text) | Self::Keyword(text) => text.serialize(serializer),
            Self::Bytes(bytes) => bytes.serialize(serializer),
            Self::Pair(pair) => pair.serialize(serializer),
            Self::Utf16(units) | Self::Utf16Text(units) => units.serialize(serializer),
        }
    }
}

/// A map that is being serialized, or its first error.
struct SerdeEntries<M: SerializeMap> {
    map: Result<M, M::Error>,
    has_spans: bool,
}

impl<M: SerializeMap> SerdeEntries<M> {
    fn add_entry(&mut self, key: &str, value: impl Serialize) {
        if let Ok(map) = &mut self.map
            && let Err(error) = map.serialize_entry(key, &value)
        {
            self.map = Err(error);
        }
    }
}

impl<M: SerializeMap> Fields for SerdeEntries<M> {
    fn add_scalar(&mut self, key: &'static str, value: Scalar<'_>) {
        self.add_entry(key, value);
    }

    fn add_object(&mut self, key: &'static str, object: Option<impl Object>) {
        self.add_entry(key, SerdeObject { object, has_spans: self.has_spans });
    }

    fn add_array(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = Option<impl Object>> + Clone,
    ) {
        self.add_entry(key, SerdeArray { items, has_spans: self.has_spans });
    }
}

struct FieldCounter(usize);

impl Fields for FieldCounter {
    fn add_scalar(&mut self, _: &'static str, _: Scalar<'_>) {
        self.0 += 1;
    }

    fn add_object(&mut self, _: &'static str, _: Option<impl Object>) {
        self.0 += 1;
    }

    fn add_array(&mut self, _: &'static str, _: impl Iterator<Item = Option<impl Object>> + Clone) {
        self.0 += 1;
    }
}
