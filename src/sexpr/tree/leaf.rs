//! The views of atoms and strings.

use std::borrow::Cow;

use super::number::convert_decimal;
use super::{FromNumber, View};
use crate::diagnostic::Error;
use crate::sexpr::error::{Cause, Fault};

/// A number, which keeps its text.
#[derive(Clone, Copy)]
pub struct Number<'p>(pub(super) View<'p>);

/// A string.
#[derive(Clone, Copy)]
pub struct Str<'p>(pub(super) View<'p>);

/// A string whose decoded bytes are not UTF-8.
#[derive(Clone, Copy)]
pub struct Bytes<'p>(pub(super) View<'p>);

/// An atom that is not a number, as a param or at the top level.
#[derive(Clone, Copy)]
pub struct Identifier<'p>(pub(super) View<'p>);

impl<'p> Number<'p> {
    /// Returns the number as it is written.
    #[inline]
    pub fn text(self) -> &'p str {
        self.0.raw()
    }

    /// Converts the number to any integer type, exactly, or to the nearest `f32` or `f64`. It reads
    /// the syntax's own spellings, such as `#xFF`, `1_000`, `0x1p-1`, `1/2` and `+inf.0`.
    ///
    /// ```
    /// # let program = callex::Syntax::Extended.parse("1.5e3")?;
    /// # let Some(callex::Expr::Number(number)) = program.body().next() else { panic!() };
    /// assert_eq!(number.text(), "1.5e3");
    /// assert_eq!(number.to::<u16>()?, 1500);
    /// assert!(number.to::<u8>().is_err());
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the value is outside the type's range, is not real, or has a fraction and the type is an
    /// integer. A finite value that would become infinite or zero is out of range.
    pub fn to<T: FromNumber>(self) -> Result<T, Error> {
        convert_number(self.0.program, self.text())
            .map_err(|cause| self.0.program.create_error(Fault::new(cause, self.span())))
    }
}

#[inline]
pub(crate) fn convert_number<T: FromNumber>(
    program: &super::Program<'_>,
    text: &str,
) -> Result<T, Cause> {
    convert_decimal(
        &(program.rules.decode_number)(text)
            .ok_or(Cause::OutOfRange { type_name: std::any::type_name::<T>() })?,
    )
}

impl<'p> Str<'p> {
    /// Returns the decoded text between the quotes. It is borrowed if there is nothing to decode.
    #[inline]
    pub fn value(self) -> Cow<'p, str> {
        self.0.program.rules.decode_text(self.raw())
    }

    /// Returns the string as it is written, with its quotes.
    #[inline]
    pub fn raw(self) -> &'p str {
        self.0.raw()
    }
}

impl<'p> Bytes<'p> {
    /// Returns the decoded bytes between the quotes.
    pub fn value(self) -> Cow<'p, [u8]> {
        self.0.program.rules.decode_bytes(self.raw())
    }

    /// Returns the string as it is written, with its quotes.
    pub fn raw(self) -> &'p str {
        self.0.raw()
    }
}

impl<'p> Identifier<'p> {
    /// Returns the identifier as it is written. `Expr::text` decodes a quoted symbol.
    #[inline]
    pub fn name(self) -> &'p str {
        self.0.raw()
    }
}
