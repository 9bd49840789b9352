//! [`Part`]: one token of a value.

use compact_str::{CompactString, ToCompactString};

use super::copy::CopiedText;

/// A value is a list of these, so that nothing recurses on it. Short text is stored inline.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    Open,
    Close,
    Prefix(CompactString),
    Atom(CompactString),
    /// An integer, or a number as a source spells it.
    Number(CompactString),
    /// As Rust displays it.
    Float(CompactString),
    Bool(bool),
    String(CompactString),
    /// A string that is not UTF-8.
    Bytes(Box<[u8]>),
    /// The source text of the expression that follows.
    Copy(Box<CopiedText>),
}

impl Part {
    pub(crate) fn from_bytes(bytes: &[u8]) -> Self {
        str::from_utf8(bytes)
            .map_or_else(|_| Self::Bytes(bytes.into()), |text| Self::String(text.into()))
    }

    /// ryu is three times as fast as `Display`, and differs only in `.0` and in using exponents.
    pub(crate) fn from_float(number: impl ryu::Float + std::fmt::Display) -> Self {
        let mut buffer = ryu::Buffer::new();
        Self::Float(match buffer.format(number) {
            text if text.contains('e') => compact_str::format_compact!("{number}"),
            text => text.strip_suffix(".0").unwrap_or(text).into(),
        })
    }

    pub(crate) fn from_integer(number: impl std::fmt::Display) -> Self {
        Self::Number(number.to_compact_string())
    }

    /// Returns whether an expression ends with it, and updates the `depth` of the lists.
    #[cfg(feature = "serde")]
    pub(crate) fn ends_expression(&self, depth: &mut i64) -> bool {
        *depth += i64::from(*self == Self::Open) - i64::from(*self == Self::Close);
        *depth <= 0 && !matches!(self, Self::Prefix(_) | Self::Copy(_))
    }
}
