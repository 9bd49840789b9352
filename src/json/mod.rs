//! The JSON form that both languages use.
//!
//! A node implements [`Object`] by listing its fields once. Three [`Fields`] sinks read that list:
//! the direct writer, the serde adapter, and a counter for formats that need a map's length first.

mod serde_adapter;
mod writer;

use std::io;
use std::ops::Range;

pub use serde_adapter::WithSpans;
pub(crate) use serde_adapter::{implement_serialize, serialize_root};

/// Options for [`WriteJson::write_json`]. The default is compact, without spans.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct JsonOptions {
    /// Whether each object gets `start` and `end`, as half-open byte offsets.
    pub has_spans: bool,
    /// Whether each field and element gets an indented line.
    pub is_indented: bool,
}

/// A tree or a list of tokens that can be written as JSON.
pub trait WriteJson {
    /// Writes the same JSON as `Serialize` gives, faster, and with `\u` escapes for the characters
    /// that a terminal would interpret.
    ///
    /// ```
    /// use callex::{JsonOptions, WriteJson};
    ///
    /// let mut output = Vec::new();
    /// callex::tokenize("\"\u{202E}\"")?.write_json(&mut output, JsonOptions::default())?;
    /// assert_eq!(output, br#"[{"type":"string","value":"\u202e"}]"#);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If `output` fails.
    fn write_json(&self, output: &mut dyn io::Write, options: JsonOptions) -> io::Result<()>;
}

pub(crate) use writer::write_root;

/// A value without children.
#[derive(Clone, Copy)]
#[allow(dead_code, reason = "only an optional language uses some variants")]
pub(crate) enum Scalar<'a> {
    Null,
    Boolean(bool),
    Integer(u64),
    Float(f64),
    Text(&'a str),
    /// Text that needs no escapes.
    Keyword(&'static str),
    Bytes(&'a [u8]),
    Utf16(&'a [u16]),
    /// A string with a lone surrogate, which only the direct writer can write as one.
    Utf16Text(&'a [u16]),
    Pair([u64; 2]),
}

/// A JSON object.
pub(crate) trait Object: Copy {
    fn list_fields(self, fields: &mut impl Fields);

    /// Returns the span to add on request, or `None` for an object that is not a node.
    fn span(self) -> Option<Range<usize>>;

    /// Runs `write_object`. A type whose depth is unbounded grows the stack here.
    #[inline(always)]
    fn guard_stack<T>(write_object: impl FnOnce() -> T) -> T {
        write_object()
    }
}

/// The receiver of an object's fields. Keys need no escapes, and `None` is null.
pub(crate) trait Fields {
    fn add_scalar(&mut self, key: &'static str, value: Scalar<'_>);
    fn add_object(&mut self, key: &'static str, object: Option<impl Object>);
    fn add_array(
        &mut self,
        key: &'static str,
        items: impl Iterator<Item = Option<impl Object>> + Clone,
    );

    #[inline(always)]
    fn add_type(&mut self, name: &'static str) {
        self.add_scalar("type", Scalar::Keyword(name));
    }
}

/// The top level of a document.
pub(crate) enum Root<O, I> {
    Object(O),
    Array(I),
}

impl<O: Object> Root<O, std::iter::Empty<O>> {
    pub(crate) fn from_object(object: O) -> Self {
        Self::Object(object)
    }
}

#[inline(always)]
fn list_all_fields(object: impl Object, has_spans: bool, fields: &mut impl Fields) {
    object.list_fields(fields);
    if has_spans && let Some(span) = object.span() {
        fields.add_scalar("start", Scalar::Integer(span.start as u64));
        fields.add_scalar("end", Scalar::Integer(span.end as u64));
    }
}
