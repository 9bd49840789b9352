//! The decoded text of a name or a string, and V8's `LiteralBuffer`, in which escapes are decoded.

use std::borrow::Cow;

/// A JavaScript string: any sequence of UTF-16 units. Each value has just one form.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Literal<'a> {
    /// Valid Unicode. It is borrowed from the source unless it was written with an escape.
    Text(Cow<'a, str>),
    /// Units among which is a lone surrogate, which no `str` can hold.
    Utf16(Box<[u16]>),
}

impl Literal<'_> {
    /// The text, unless it has a lone surrogate.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        match self {
            Self::Text(text) => Some(text),
            Self::Utf16(_) => None,
        }
    }

    /// Whether V8 would store it in one byte for each unit, because none is above 0xFF.
    pub fn is_one_byte(&self) -> bool {
        self.as_str().is_some_and(|text| text.chars().all(|character| character <= '\u{FF}'))
    }
}

/// A literal being decoded. It is one-byte until a unit above 0xFF makes it two-byte.
pub(in crate::js) enum LiteralBuffer {
    OneByte(Vec<u8>),
    TwoByte(Vec<u16>),
}

impl LiteralBuffer {
    pub(in crate::js) fn with_capacity(bytes: usize) -> Self {
        Self::OneByte(Vec::with_capacity(bytes))
    }

    pub(in crate::js) fn push_str(&mut self, text: &str) {
        match self {
            Self::OneByte(bytes) if text.is_ascii() => bytes.extend_from_slice(text.as_bytes()),
            _ => text.encode_utf16().for_each(|unit| self.push_unit(unit)),
        }
    }

    /// Adds a code point, which may be a surrogate.
    pub(in crate::js) fn push_code_point(&mut self, code: u32) {
        match char::from_u32(code).filter(|character| character.len_utf16() == 2) {
            Some(character) => self.push_str(character.encode_utf8(&mut [0; 4])),
            None => self.push_unit(code as u16),
        }
    }

    fn push_unit(&mut self, unit: u16) {
        match (&mut *self, u8::try_from(unit)) {
            (Self::OneByte(bytes), Ok(byte)) => bytes.push(byte),
            (Self::OneByte(bytes), Err(_)) => {
                *self = Self::TwoByte(bytes.iter().map(|&byte| byte.into()).chain([unit]).collect())
            }
            (Self::TwoByte(units), _) => units.push(unit),
        }
    }

    /// Surrogates that were written apart, as in `\uD83D\uDE00`, pair up here.
    pub(in crate::js) fn into_literal(self) -> Literal<'static> {
        match self {
            Self::OneByte(bytes) if bytes.is_ascii() => {
                Literal::Text(String::from_utf8(bytes).unwrap_or_default().into())
            }
            Self::OneByte(bytes) => Literal::Text(bytes.into_iter().map(char::from).collect()),
            Self::TwoByte(units) => String::from_utf16(&units)
                .map_or_else(|_| Literal::Utf16(units.into()), |text| Literal::Text(text.into())),
        }
    }
}
