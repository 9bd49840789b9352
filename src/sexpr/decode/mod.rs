//! Decodes a tree into serde types. It reads the flat tree directly, and borrows text where it can.
//!
//! serde tells a format the names of a struct's fields, but not their types. The mapping needs the
//! type in two cases: an absent `Vec` is empty, and a bare atom is a flag only for a `bool`. So the
//! decoder records such a [`FieldProperty`] when serde reveals it, and starts again. The number of
//! attempts depends on the types, and not on the source.

mod buffered;
mod decoder;
mod error;
mod fields;
mod flag;
mod flatten;
pub(super) mod scalar;
mod sequence;
mod spanned;
mod value;
mod variant;

use std::any::TypeId;
use std::cell::{Cell, RefCell};

use decoder::{Decoder, Input, Params};
pub(super) use flag::FLAG_NAME;
pub use flag::Flag;
use serde::Deserialize;
pub use spanned::Spanned;
pub(super) use value::{VALUE_NAME, parse_part};

use super::{Call, Expr, ExprId, Program};
use crate::diagnostic::Error;
use crate::text::TextRange;

/// What is known of a field, which the type of its struct's visitor and its own index identify.
#[derive(Clone, Copy, PartialEq, Eq)]
enum FieldProperty {
    /// serde needs a value for it even if it is absent.
    IsRequired,
    IsNotFlag,
    /// A positional field takes only the calls with these names. A scalar takes none.
    AcceptsOnly(&'static [&'static str]),
}

/// An expression that a struct read for a field. Of several calls with its name, it is the first.
pub(super) struct Origin<'p> {
    pub(super) owner: Option<ExprId>,
    pub(super) field: compact_str::CompactString,
    /// All the names that the struct accepts, if serde gave them.
    pub(super) names: &'static [&'static str],
    pub(super) expr: Expr<'p>,
}

struct DecodeSession<'p> {
    program: &'p Program<'p>,
    properties: RefCell<Vec<(TypeId, usize, FieldProperty)>>,
    /// What is known of flattened fields, by name. A later entry replaces an earlier one.
    flat_fields: RefCell<Vec<(TypeId, String, flatten::FlatField)>>,
    is_buffering: Cell<bool>,
    /// The span of the value that was decoded last, for [`Spanned`].
    latest_span: Cell<TextRange>,
    /// It is recorded only for an update.
    origins: Option<RefCell<Vec<Origin<'p>>>>,
    /// The sorted flags that are read as absent.
    hidden_flags: Vec<ExprId>,
}

impl<'p> DecodeSession<'p> {
    fn new(program: &'p Program<'p>) -> Self {
        Self {
            program,
            properties: RefCell::default(),
            flat_fields: RefCell::default(),
            is_buffering: Cell::new(false),
            latest_span: Cell::default(),
            origins: None,
            hidden_flags: Vec::new(),
        }
    }

    #[inline]
    fn has_property(
        &self,
        owner: TypeId,
        index: usize,
        is_match: impl Fn(FieldProperty) -> bool,
    ) -> bool {
        self.properties
            .borrow()
            .iter()
            .any(|known| known.1 == index && known.0 == owner && is_match(known.2))
    }

    fn is_hidden(&self, flag: Expr<'p>) -> bool {
        self.hidden_flags.binary_search(&flag.id()).is_ok()
    }

    fn add_property(&self, owner: TypeId, index: usize, property: FieldProperty) {
        if !self.has_property(owner, index, |known| known == property) {
            self.properties.borrow_mut().push((owner, index, property));
        }
    }

    #[inline]
    fn record_origin(
        &self,
        params: &Params<'p>,
        names: &'static [&'static str],
        field: &str,
        expr: Expr<'p>,
    ) {
        if let Some(origins) = &self.origins {
            let origin =
                Origin { owner: params.owner.map(Expr::id), field: field.into(), names, expr };
            origins.borrow_mut().push(origin);
        }
    }

    fn decode_input<T: Deserialize<'p>>(
        &self,
        create_input: impl Fn() -> Input<'p, 'p>,
    ) -> Result<T, Error> {
        let count_facts = || self.properties.borrow().len() + self.flat_fields.borrow().len();
        loop {
            let fact_count = count_facts();
            self.origins.iter().for_each(|origins| origins.borrow_mut().clear());
            let result = T::deserialize(Decoder::new(self, create_input()));
            value::BUFFERED_VALUE.take();
            if count_facts() == fact_count {
                return result.map_err(|error| error.into_report(self.program));
            }
        }
    }
}

fn decode_input<'p, T: Deserialize<'p>>(
    program: &'p Program<'p>,
    create_input: impl Fn() -> Input<'p, 'p>,
) -> Result<T, Error> {
    DecodeSession::new(program).decode_input(create_input)
}

/// Decodes `call` without its `hidden_flags`, and returns the origins too, sorted by owner.
pub(super) fn decode_with_origins<'p, T: Deserialize<'p>>(
    call: Call<'p>,
    hidden_flags: Vec<ExprId>,
) -> Result<(T, Vec<Origin<'p>>), Error> {
    let session = DecodeSession::new(Expr::Call(call).program());
    let session = DecodeSession { origins: Some(RefCell::default()), hidden_flags, ..session };
    let value = session.decode_input(|| Input::Root(call))?;
    let mut origins = session.origins.unwrap_or_default().into_inner();
    origins.sort_by_key(|origin| origin.owner);
    Ok((value, origins))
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
