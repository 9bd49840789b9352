//! Decodes a tree into serde types. It reads the flat tree directly, and borrows text where it can.
//!
//! serde tells a format the names of a struct's fields, but not their types. The mapping needs the
//! type in two cases: an absent `Vec` is empty, and a bare atom is a flag only for a `bool`. So the
//! decoder records such a [`FieldProperty`] when serde reveals it, and starts again. The number of
//! attempts depends on the types, and not on the source.

mod decoder;
mod error;
mod fields;
mod sequence;
mod spanned;

use std::cell::{Cell, RefCell};

use decoder::{Decoder, Input, Params};
use serde::Deserialize;
pub use spanned::Spanned;

use super::{Call, Expr, Program};
use crate::diagnostic::Error;
use crate::text::TextRange;

/// What is known of a field, which its struct's list of fields and its own index identify.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FieldProperty {
    /// serde needs a value for it even if it is absent.
    IsRequired,
    IsNotFlag,
}

struct DecodeSession<'p> {
    program: &'p Program<'p>,
    properties: RefCell<Vec<(&'static [&'static str], usize, FieldProperty)>>,
    /// The span of the value that was decoded last, for [`Spanned`].
    latest_span: Cell<TextRange>,
}

impl DecodeSession<'_> {
    fn has_property(
        &self,
        fields: &'static [&'static str],
        index: usize,
        property: FieldProperty,
    ) -> bool {
        self.properties
            .borrow()
            .iter()
            .any(|known| std::ptr::eq(known.0, fields) && (known.1, known.2) == (index, property))
    }

    fn add_property(&self, fields: &'static [&'static str], index: usize, property: FieldProperty) {
        if !self.has_property(fields, index, property) {
            self.properties.borrow_mut().push((fields, index, property));
        }
    }
}

fn decode_input<'p, T: Deserialize<'p>>(
    program: &'p Program<'p>,
    create_input: impl Fn() -> Input<'p, 'p>,
) -> Result<T, Error> {
    let session =
        DecodeSession { program, properties: RefCell::default(), latest_span: Cell::default() };
    loop {
        let property_count = session.properties.borrow().len();
        let result = T::deserialize(Decoder::new(&session, create_input()));
        if session.properties.borrow().len() == property_count {
            return result.map_err(|error| error.into_report(program));
        }
    }
}

impl Program<'_> {
    /// Decodes the top level as the params of a call. `docs/decoding.md` has the mapping.
    ///
    /// ```
    /// #[derive(serde::Deserialize, Debug, PartialEq)]
    /// struct Server<'a> { host: &'a str, port: u16, alias: Vec<String> }
    ///
    /// let program = callex::Syntax::Extended.parse("(host example.org) (port 8080)")?;
    /// assert_eq!(program.decode::<Server>()?, Server { host: "example.org", port: 8080, alias: vec![] });
    /// # Ok::<(), callex::Error>(())
    /// ```
    ///
    /// # Errors
    /// At the first value that does not fit `T`, with its path.
    pub fn decode<'p, T: Deserialize<'p>>(&'p self) -> Result<T, Error> {
        decode_input(self, || Input::Params(Params { owner: None, exprs: self.body() }))
    }
}

impl<'p> Call<'p> {
    /// Decodes the params, or for an enum the variant that the call names.
    ///
    /// # Errors
    /// At the first value that does not fit `T`, with its path.
    pub fn decode<T: Deserialize<'p>>(self) -> Result<T, Error> {
        decode_input(Expr::Call(self).program(), || Input::Root(self))
    }
}

impl<'p> Expr<'p> {
    /// Decodes an atom, a string or a list, or a call as [`Call::decode`] does.
    ///
    /// # Errors
    /// At the first value that does not fit `T`, with its path.
    pub fn decode<T: Deserialize<'p>>(self) -> Result<T, Error> {
        decode_input(self.program(), || self.as_call().map_or(Input::Param(self), Input::Root))
    }
}
