//! [`Flag`]: a boolean that is written as a bare atom.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

pub(in crate::sexpr) const FLAG_NAME: &str = "$callex::Flag";

/// A boolean field that is written as its bare name if it is true, and not at all if it is false.
///
/// ```
/// #[derive(serde::Serialize, serde::Deserialize)]
/// struct Text { hide: callex::Flag, bold: callex::Flag }
///
/// let text: Text = callex::Syntax::KiCad.parse("hide")?.decode()?;
/// let value = callex::Value::encode("text", &text)?;
/// assert_eq!(callex::Syntax::KiCad.format_value(&value)?, "(text hide)\n");
/// # Ok::<(), callex::Error>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Flag(pub bool);

impl Serialize for Flag {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_newtype_struct(FLAG_NAME, &Some(self.0))
    }
}

/// It is read as an option, because serde lets only those be absent.
impl<'de> Deserialize<'de> for Flag {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Option::deserialize(deserializer).map(|value| Self(value == Some(true)))
    }
}
